from drf_spectacular.utils import extend_schema
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from core.access import Permission
from core.api.files import UploadParser
from core.api.views import ApiViewSet
from payments.orders import offline
from payments.orders.api import asked, shown
from payments.orders.api.shown import OrderDetailSerializer
from payments.orders.from_bills import order_bills
from payments.orders.from_file import PayoutFile, confirm_duplicate, order_payout
from payments.orders.models import Order, ReviewLog
from payments.orders.requests import BillRequest
from payments.orders.resubmission import resubmit_order
from payments.orders.scheduling import set_pay_not_before
from payments.orders.search import find_lines, find_orders
from payments.rules.order_states import OrderStatus

MADE = {201: OrderDetailSerializer, 202: OrderDetailSerializer}


def status_for(order: Order, when_ready: int) -> int:
    """202 while a task is assembling the order."""
    return 202 if order.status == OrderStatus.ASSEMBLING and not order.is_held_as_duplicate else when_ready


class PaymentOrderViewSet(ApiViewSet):
    queryset = Order.objects.all()
    required = {
        **dict.fromkeys(["list", "retrieve", "lines", "companies", "left_out", "review_log"], Permission.VIEW),
        **dict.fromkeys(["create", "payout_files", "resubmit"], Permission.ORDER),
        **dict.fromkeys(["confirm_duplicate", "pay_not_before"], Permission.ORDER),
        "fail_lines": Permission.PAY,
    }

    @extend_schema(parameters=[asked.OrderQuery], responses=shown.OrderSerializer(many=True))
    def list(self, request: Request) -> Response:
        """Payment orders, newest first."""
        return self.page(shown.OrderSerializer, find_orders(actor=self.actor, **self.query(asked.OrderQuery)))

    @extend_schema(responses=OrderDetailSerializer)
    def retrieve(self, request: Request, pk: str) -> Response:
        return self.answer(OrderDetailSerializer, self.get_object())

    @extend_schema(request=asked.BillOrderSerializer, responses=MADE)
    def create(self, request: Request) -> Response:
        """Make an order of a partner's bills that are due. A large one is answered with 202 and its `task`."""
        body = self.body(asked.BillOrderSerializer)
        partner_id, month, terms = body.pop("partner_id"), body.pop("settlement_month"), asked.take_terms(body)
        order = order_bills(partner_id, month, BillRequest(**body), terms, actor=self.actor)
        return self.answer(OrderDetailSerializer, order, status_for(order, 201))

    @extend_schema(request=asked.PayoutOrderSerializer, responses={200: OrderDetailSerializer, **MADE})
    @action(["post"], detail=False, url_path="payout-files", parser_classes=[UploadParser])
    def payout_files(self, request: Request) -> Response:
        """Make an order of a payout file. A file that was sent before is answered with 200 and its first order."""
        body = self.body(asked.PayoutOrderSerializer)
        upload, terms = body.pop("file"), asked.take_terms(body)
        order, is_new = order_payout(PayoutFile(source=upload, name=upload.name, **body), terms, actor=self.actor)
        return self.answer(OrderDetailSerializer, order, status_for(order, 201 if is_new else 200))

    @extend_schema(parameters=[asked.LineQuery], responses=shown.OrderLineSerializer(many=True))
    @action(detail=True)
    def lines(self, request: Request, pk: str) -> Response:
        """The lines by number; the cursor is the number of the last line seen."""
        return self.page(shown.OrderLineSerializer, find_lines(self.get_object(), **self.query(asked.LineQuery)))

    @extend_schema(responses=shown.OrderCompanySerializer(many=True))
    @action(detail=True)
    def companies(self, request: Request, pk: str) -> Response:
        """Each project company's total and paying account."""
        return self.page(shown.OrderCompanySerializer, self.get_object().companies.order_by("id"))

    @extend_schema(parameters=[asked.LeftOutQuery], responses=shown.LeftOutSerializer(many=True))
    @action(detail=True, url_path="left-out")
    def left_out(self, request: Request, pk: str) -> Response:
        """The bills, file rows or old lines that did not become lines, with the reason."""
        entries = self.get_object().left_out.filter(**self.query(asked.LeftOutQuery))
        return self.page(shown.LeftOutSerializer, entries.order_by("id"))

    @extend_schema(responses=shown.ReviewLogSerializer(many=True))
    @action(detail=True, url_path="review-log")
    def review_log(self, request: Request, pk: str) -> Response:
        """Every submission, verdict and cancellation, oldest first."""
        return self.page(shown.ReviewLogSerializer, ReviewLog.objects.filter(order=self.get_object()).order_by("id"))

    @extend_schema(request=asked.ResubmitSerializer, responses={200: OrderDetailSerializer, 202: OrderDetailSerializer})
    @action(["post"], detail=True)
    def resubmit(self, request: Request, pk: str) -> Response:
        """Put a rejected order up for the next round, with its bills as they are now."""
        order = resubmit_order(int(pk), **self.body(asked.ResubmitSerializer), actor=self.actor)
        return self.answer(OrderDetailSerializer, order, status_for(order, 200))

    @extend_schema(request=asked.ConfirmDuplicateSerializer, responses=OrderDetailSerializer)
    @action(["post"], detail=True, url_path="confirm-duplicate")
    def confirm_duplicate(self, request: Request, pk: str) -> Response:
        """Confirm that a suspected duplicate is meant, and send it on to review."""
        order = confirm_duplicate(int(pk), **self.body(asked.ConfirmDuplicateSerializer), actor=self.actor)
        return self.answer(OrderDetailSerializer, order)

    @extend_schema(request=asked.PayNotBeforeSerializer, responses=OrderDetailSerializer)
    @action(["post"], detail=True, url_path="pay-not-before")
    def pay_not_before(self, request: Request, pk: str) -> Response:
        """Change the time before which nothing is sent."""
        body = self.body(asked.PayNotBeforeSerializer)
        order = set_pay_not_before(int(pk), body["pay_not_before"], reason=body["reason"], actor=self.actor)
        return self.answer(OrderDetailSerializer, order)

    @extend_schema(request=asked.FailLinesSerializer, responses=OrderDetailSerializer)
    @action(["post"], detail=True, url_path="fail-lines")
    def fail_lines(self, request: Request, pk: str) -> Response:
        """Mark lines of an offline order as failed, which frees their bills."""
        order = offline.mark_failed(int(pk), **self.body(asked.FailLinesSerializer), actor=self.actor)
        return self.answer(OrderDetailSerializer, order)
