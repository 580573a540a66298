from collections.abc import Sequence
from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from core.access import Permission
from core.api.serializers import ReasonSerializer
from core.api.views import ApiViewSet
from payments.billing.account_actions import note_recovery
from payments.billing.api.bills import (
    BillHistorySerializer,
    BillQuerySerializer,
    BillSerializer,
    HistoryUndoneSerializer,
    HistoryUndoSerializer,
    ReviewedBillSerializer,
)
from payments.billing.models import AccountGuard, Difference, Overpayment, PaymentResult
from payments.billing.models.search import find_scopes
from payments.orders.models import Order, OrderLine
from payments.refresh.history import undo_history
from payments.rules.explanations import explain_status
from payments.snapshots.models import Snapshot
from treasury.models import Detail
from treasury.rules.states import DetailStatus


def _explained(bills: Sequence[Any]) -> Sequence[Any]:
    """Give each difference row what the serializer needs in order to say why it has its status."""
    orders = Order.objects.in_bulk({bill.locked_payment_order_id for bill in bills} - {None})
    locked_lines = {bill.locked_order_bill_id for bill in bills} - {None}
    suspended = Detail.objects.filter(line_id__in=locked_lines, status=DetailStatus.SUSPENDED.value)
    unknown_lines = set(suspended.values_list("line_id", flat=True))
    overpayments = Overpayment.objects.in_bulk([bill.id for bill in bills])
    for bill in bills:
        bill.locking_order = orders.get(bill.locked_payment_order_id)
        bill.outcome_unknown = bill.locked_order_bill_id in unknown_lines
        bill.overpayment = overpayments.get(bill.id)
        bill.why = explain_status(
            bill.status_rule,
            locking_order_status=bill.locking_order and bill.locking_order.status,
            outcome_unknown=bill.outcome_unknown,
            unqualified=bill.unqualified_flag,
        )
    return bills


class BillViewSet(ApiViewSet):
    """A bill here is one account in one month, with the platform's and the partner's amounts."""

    queryset = Difference.objects.prefetch_related("station", "bill", "partner_bill")
    serializer_class = BillSerializer
    required = {
        **dict.fromkeys(["list", "retrieve", "reviewed", "history"], Permission.VIEW),
        "note_recovery": Permission.ORDER,
        "undo_history": Permission.ADMIN,
    }

    @extend_schema(parameters=[BillQuerySerializer])
    def list(self, request: Request) -> Response:
        """By account, then month. A filtered page can be short or empty before the end: follow `nextCursor`."""
        bills, cursor = self._find(self.get_queryset())
        return Response({"results": BillSerializer(_explained(bills), many=True).data, "nextCursor": cursor})

    def retrieve(self, request: Request, pk: str) -> Response:
        return self.answer(BillSerializer, _explained([self.get_object()])[0])

    @extend_schema(parameters=[BillQuerySerializer], responses=ReviewedBillSerializer(many=True))
    @action(detail=False)
    def reviewed(self, request: Request) -> Response:
        """The snapshots of bills that have been through an approved review, paged like the list."""
        snapshots, cursor = self._find(Snapshot.objects.prefetch_related("station"))
        return Response({"results": ReviewedBillSerializer(snapshots, many=True).data, "nextCursor": cursor})

    @extend_schema(responses=BillHistorySerializer)
    @action(detail=True)
    def history(self, request: Request, pk: str) -> Response:
        """The orders that took the bill, and every payment fact."""
        scope = self.get_object().id
        lines = OrderLine.objects.filter(scope_id=scope).select_related("order").order_by("id")
        payments = PaymentResult.objects.filter(scope_id=scope).order_by("id")
        return self.answer(BillHistorySerializer, {"lines": lines, "payments": payments})

    @extend_schema(request=ReasonSerializer)
    @action(["post"], detail=True, url_path="note-recovery")
    def note_recovery(self, request: Request, pk: str) -> Response:
        """Say how an overpayment is recovered, which takes it off the attention list."""
        note_recovery(self.get_object().id, self.body(ReasonSerializer)["reason"], actor=self.actor)
        return self.retrieve(request, pk)

    @extend_schema(request=HistoryUndoSerializer, responses=HistoryUndoneSerializer)
    @action(["post"], detail=False, url_path="undo-history")
    def undo_history(self, request: Request) -> Response:
        """Take the history mark off these bills, so that they can be paid."""
        body = self.body(HistoryUndoSerializer)
        unmarked = undo_history(body["bill_ids"], reason=body["reason"], actor=self.actor)
        return self.answer(HistoryUndoneSerializer, {"unmarked": unmarked})

    def _find(self, rows: QuerySet[Any]) -> tuple[Sequence[Any], str | None]:
        query, accounts = self.query(BillQuerySerializer), self.actor.visible(AccountGuard.objects.all())
        if "account_id" in query:
            accounts = accounts.filter(id=query["account_id"])
        if "partner_id" in query:
            accounts = accounts.filter(partner_id=query["partner_id"])
        page = find_scopes(
            rows.model,
            accounts,
            month=query.get("month"),
            status=query["status"].value if query.get("status") else None,
            after=query.get("cursor", 0),
            limit=query["limit"],
        )
        cursor = None if page.next_after is None else str(page.next_after)
        return [*rows.filter(id__in=page.scope_ids).order_by("id")], cursor
