from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from core.access import Permission
from core.api.fields import AmountField, EnumField, IdField
from core.api.serializers import ModelSerializer, ReasonSerializer, Serializer
from core.api.views import ApiViewSet
from treasury.api.statements import BankEntrySerializer
from treasury.models import Break
from treasury.models.breaks import BreakQuerySet
from treasury.reconciliation.resolving import chosen_breaks, count_and_amount, explaining_takes_two, resolve_breaks
from treasury.rules.breaks import CHOICES, BreakKind, Resolution
from treasury.rules.serials import MAX_BATCH_SIZE
from treasury.rules.states import DetailStatus

RESOLUTIONS = [resolution.value for resolution in CHOICES]


class BreakSerializer(ModelSerializer):
    kind = EnumField(BreakKind, read_only=True)
    order_id = serializers.IntegerField(source="batch.order_id", read_only=True, allow_null=True)
    detail_status = EnumField(DetailStatus, source="detail.status", read_only=True, allow_null=True)
    detail_amount = AmountField(source="detail.amount", read_only=True, allow_null=True)
    resolution = EnumField(Resolution, read_only=True, allow_null=True)
    choices = serializers.SerializerMethodField(help_text="The resolutions that fit its kind.")

    class Meta:
        model = Break
        fields = [
            *("id", "kind", "batch_no", "reference", "order_id", "batch_id", "detail_id", "detail_status"),
            *("detail_amount", "amount", "recovered_amount", "evidence", "opened_at", "choices"),
            *("resolution", "resolved_by", "resolved_at", "note"),
        ]

    def get_choices(self, shown: Break) -> list[str]:
        return [] if shown.resolved_at else [each.value for each, kinds in CHOICES.items() if shown.kind in kinds]


class BreakQuery(Serializer):
    open = serializers.BooleanField(required=False)
    kind = EnumField(BreakKind, required=False)
    batch_no = serializers.CharField(required=False)
    order_id = IdField(required=False, source="batch__order_id")
    detail_id = IdField(required=False)


class BreakChoiceSerializer(Serializer):
    break_ids = serializers.ListField(child=IdField(), required=False, max_length=MAX_BATCH_SIZE)
    batch_no = serializers.CharField(required=False, help_text="In place of ids: every open break of this batch.")
    kind = EnumField(BreakKind, required=False, help_text="Only the breaks of this kind.")


class PreviewedBreaksSerializer(BreakChoiceSerializer, ReasonSerializer):
    expected_count = serializers.IntegerField(required=False, help_text="As the preview showed it.")


class BreakResolutionSerializer(PreviewedBreaksSerializer):
    resolution = serializers.ChoiceField(RESOLUTIONS)


class BreakTotalSerializer(Serializer):
    count = serializers.IntegerField(source="breaks")
    amount = AmountField()


class BreakPreviewSerializer(BreakTotalSerializer):
    explaining_takes_two = serializers.BooleanField(help_text="If so, EXPLAINED is proposed under `explanations`.")


def shown_preview(chosen: BreakQuerySet) -> dict[str, Any]:
    counted = count_and_amount(chosen)._asdict()
    return BreakPreviewSerializer({**counted, "explaining_takes_two": explaining_takes_two(chosen)}).data


class BreakViewSet(ApiViewSet):
    """Differences between the bank's word and ours. Each blocks its payment and its bill until it is resolved."""

    queryset = Break.objects.select_related("batch", "detail")
    partner_field = "batch__partner_id"
    required = {
        **dict.fromkeys(("list", "retrieve", "entries"), Permission.VIEW),
        **dict.fromkeys(("preview", "resolve"), Permission.PAY),
    }

    @extend_schema(parameters=[BreakQuery], responses=BreakSerializer(many=True))
    def list(self, request: Request) -> Response:
        filters = self.query(BreakQuery)
        if "open" in filters:
            filters["resolved_at__isnull"] = filters.pop("open")
        return self.page(BreakSerializer, self.get_queryset().filter(**filters))

    @extend_schema(responses=BreakSerializer)
    def retrieve(self, request: Request, pk: str) -> Response:
        return self.answer(BreakSerializer, self.get_object())

    @extend_schema(responses=BankEntrySerializer(many=True))
    @action(detail=True)
    def entries(self, request: Request, pk: str) -> Response:
        """What the bank has said of this payment, and of its batch as a whole."""
        return self.page(BankEntrySerializer, self.get_object().entries)

    @extend_schema(request=BreakChoiceSerializer, responses=BreakPreviewSerializer)
    @action(detail=False, methods=["post"])
    def preview(self, request: Request) -> Response:
        return Response(shown_preview(chosen_breaks(actor=self.actor, **self.body(BreakChoiceSerializer))))

    @extend_schema(request=BreakResolutionSerializer, responses=BreakTotalSerializer)
    @action(detail=False, methods=["post"])
    def resolve(self, request: Request) -> Response:
        """Resolve open breaks of one batch. A repeat finds none, and changes nothing."""
        fields = self.body(BreakResolutionSerializer)
        resolution, reason = Resolution(fields.pop("resolution")), fields.pop("reason")
        expected_count = fields.pop("expected_count", None)
        chosen = chosen_breaks(actor=self.actor, **fields)
        total = resolve_breaks(chosen, resolution, actor=self.actor, reason=reason, expected_count=expected_count)
        return self.answer(BreakTotalSerializer, total)
