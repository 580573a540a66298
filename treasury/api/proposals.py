"""Manual settlements, explanations and reversals: previewed, proposed by one person, and confirmed by another."""

from collections.abc import Callable
from typing import Any

from django.db.models import Count
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from core.access import Permission
from core.api.fields import AmountField, EnumField, IdField, MessageField
from core.api.serializers import ModelSerializer, ReasonSerializer, Serializer
from core.api.views import ApiViewSet
from treasury.api.breaks import PreviewedBreaksSerializer
from treasury.models import Break, Explanation, Reversal, ReversalItem, Settlement
from treasury.models.approvals import Decision, ItemStatus, Proposal, SettledAs
from treasury.reconciliation.explaining import decide_explanation, propose_explanation
from treasury.reconciliation.proposals import MAX_DETAILS
from treasury.reconciliation.resolving import chosen_breaks
from treasury.reconciliation.settling import decide_settlement, preview_settlement, propose_settlement
from treasury.reversals.requests import decide_reversal, preview_reversal, propose_reversal
from treasury.rules.states import DetailStatus

_PROPOSAL_FIELDS = [
    *("id", "order_id", "order_no", "count", "amount", "reason", "decision"),
    *("proposed_by", "created_at", "decided_by", "decided_at"),
]
_SERIALS_SHOWN = 10
_REQUIRED = {
    **dict.fromkeys(("list", "retrieve", "items"), Permission.VIEW),
    **dict.fromkeys(("preview", "create", "confirm", "decline"), Permission.PAY),
}


class RefusedPaymentSerializer(Serializer):
    serial = serializers.CharField()
    reason = MessageField()


class ProposalPreviewSerializer(Serializer):
    count = serializers.IntegerField()
    amount = AmountField()
    refused_count = serializers.IntegerField(help_text="With any, the proposal is refused: choose again without them.")
    refused = RefusedPaymentSerializer(many=True, help_text="The first hundred.")


class ProposalQuery(Serializer):
    decision = EnumField(Decision, required=False)
    order_id = IdField(required=False)


class ChosenPaymentsSerializer(Serializer):
    serials = serializers.ListField(child=serializers.CharField(max_length=40), required=False, max_length=MAX_DETAILS)
    detail_ids = serializers.ListField(child=IdField(), required=False, max_length=MAX_DETAILS)


class _Proposing(ReasonSerializer):
    expected_amount = AmountField(required=False, help_text="As the preview showed it.")


class _Shown(ModelSerializer):
    order_no = serializers.CharField(source="order.order_no", read_only=True)
    decision = EnumField(Decision, read_only=True)


class SettlementChoiceSerializer(ChosenPaymentsSerializer):
    outcome = EnumField(SettledAs)
    batch_no = serializers.CharField(required=False, help_text="In place of payments: all of this batch that are open.")


class NewSettlementSerializer(SettlementChoiceSerializer, _Proposing):
    """`reason` cites the bank's evidence."""


class SettlementSerializer(_Shown):
    outcome = EnumField(SettledAs, read_only=True)
    batch_no = serializers.CharField(source="batch.batch_no", read_only=True)

    class Meta:
        model = Settlement
        fields = [*_PROPOSAL_FIELDS, "outcome", "batch_id", "batch_no", "detail_ids", "settled_count"]


class ExplanationSerializer(_Shown):
    batch_no = serializers.CharField(source="batch.batch_no", read_only=True)
    serials = serializers.SerializerMethodField(help_text="Of the first ten breaks.")

    class Meta:
        model = Explanation
        fields = [*_PROPOSAL_FIELDS, "batch_id", "batch_no", "break_ids", "serials"]

    def get_serials(self, explanation: Explanation) -> list[str]:
        first = Break.objects.filter(id__in=explanation.break_ids[:_SERIALS_SHOWN])
        return list(first.order_by("id").values_list("reference", flat=True))


class NewReversalSerializer(ChosenPaymentsSerializer, _Proposing):
    pass


class ReversalSerializer(_Shown):
    item_counts = serializers.SerializerMethodField(help_text="By the items' status.")

    class Meta:
        model = Reversal
        fields = [*_PROPOSAL_FIELDS, "task_id", "finished_at", "item_counts"]

    def get_item_counts(self, reversal: Reversal) -> dict[str, int]:
        return dict(reversal.items.values_list("status").annotate(count=Count("id")))


class ReversalItemSerializer(ModelSerializer):
    status = EnumField(ItemStatus, read_only=True)
    serial = serializers.CharField(source="detail.serial", read_only=True)
    amount = AmountField(source="detail.amount", read_only=True)
    detail_status = EnumField(DetailStatus, source="detail.status", read_only=True)

    class Meta:
        model = ReversalItem
        fields = ["id", "detail_id", "serial", "amount", "detail_status", "key", "status", "bank_message"]


def _terms(fields: dict[str, Any]) -> dict[str, Any]:
    return {"reason": fields.pop("reason"), "expected_amount": fields.pop("expected_amount", None)}


class _ProposalViewSet(ApiViewSet):
    serializer_class: type[_Shown]
    decide: Callable[..., Proposal]
    required = _REQUIRED

    @extend_schema(parameters=[ProposalQuery])
    def list(self, request: Request) -> Response:
        return self.page(self.serializer_class, self.get_queryset().filter(**self.query(ProposalQuery)))

    def retrieve(self, request: Request, pk: str) -> Response:
        return self.answer(self.serializer_class, self.get_object())

    @extend_schema(request=ReasonSerializer)
    @action(detail=True, methods=["post"])
    def confirm(self, request: Request, pk: str) -> Response:
        return self._decided(pk, Decision.CONFIRMED)

    @extend_schema(request=ReasonSerializer)
    @action(detail=True, methods=["post"])
    def decline(self, request: Request, pk: str) -> Response:
        return self._decided(pk, Decision.DECLINED)

    def _decided(self, pk: str, decision: Decision, status: int = 200) -> Response:
        proposal = self.decide(int(pk), decision, actor=self.actor, **self.body(ReasonSerializer))
        return self.answer(self.serializer_class, proposal, status)


class SettlementViewSet(_ProposalViewSet):
    """Settling unknown payments by hand, on the bank's evidence."""

    queryset = Settlement.objects.select_related("order", "batch")
    serializer_class = SettlementSerializer
    decide = staticmethod(decide_settlement)

    @extend_schema(request=SettlementChoiceSerializer, responses=ProposalPreviewSerializer)
    @action(detail=False, methods=["post"])
    def preview(self, request: Request) -> Response:
        preview = preview_settlement(actor=self.actor, **self.body(SettlementChoiceSerializer))
        return self.answer(ProposalPreviewSerializer, preview)

    @extend_schema(request=NewSettlementSerializer, responses={201: SettlementSerializer})
    def create(self, request: Request) -> Response:
        fields = self.body(NewSettlementSerializer)
        terms = _terms(fields)
        preview = preview_settlement(actor=self.actor, **fields)
        return self.answer(
            SettlementSerializer, propose_settlement(preview, fields["outcome"], actor=self.actor, **terms), 201
        )


class ExplanationViewSet(_ProposalViewSet):
    """Resolving breaks as EXPLAINED where that would let money which the bank may have paid be paid again."""

    queryset = Explanation.objects.select_related("order", "batch")
    serializer_class = ExplanationSerializer
    decide = staticmethod(decide_explanation)

    @extend_schema(request=PreviewedBreaksSerializer, responses={201: ExplanationSerializer})
    def create(self, request: Request) -> Response:
        """`reason` cites the bank's evidence. `breaks/preview` counts the choice."""
        fields = self.body(PreviewedBreaksSerializer)
        terms = {"reason": fields.pop("reason"), "expected_count": fields.pop("expected_count", None)}
        chosen = chosen_breaks(actor=self.actor, **fields)
        return self.answer(ExplanationSerializer, propose_explanation(chosen, actor=self.actor, **terms), 201)


class ReversalViewSet(_ProposalViewSet):
    """Taking back chosen payments of one order."""

    queryset = Reversal.objects.select_related("order")
    serializer_class = ReversalSerializer
    decide = staticmethod(decide_reversal)

    @extend_schema(responses=ReversalItemSerializer(many=True))
    @action(detail=True)
    def items(self, request: Request, pk: str) -> Response:
        return self.page(ReversalItemSerializer, self.get_object().items.select_related("detail").order_by("id"))

    @extend_schema(request=ChosenPaymentsSerializer, responses=ProposalPreviewSerializer)
    @action(detail=False, methods=["post"])
    def preview(self, request: Request) -> Response:
        preview = preview_reversal(actor=self.actor, **self.body(ChosenPaymentsSerializer))
        return self.answer(ProposalPreviewSerializer, preview)

    @extend_schema(request=NewReversalSerializer, responses={201: ReversalSerializer})
    def create(self, request: Request) -> Response:
        fields = self.body(NewReversalSerializer)
        terms = _terms(fields)
        preview = preview_reversal(actor=self.actor, **fields)
        return self.answer(ReversalSerializer, propose_reversal(preview, actor=self.actor, **terms), 201)

    @extend_schema(request=ReasonSerializer, responses={202: ReversalSerializer})
    @action(detail=True, methods=["post"])
    def confirm(self, request: Request, pk: str) -> Response:  # type: ignore[override]
        """The answer names the task that carries it out."""
        return self._decided(pk, Decision.CONFIRMED, 202)
