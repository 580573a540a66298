"""Single payments: search, and each one's history."""

from typing import Any

from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from core.access import Permission
from core.api.fields import MAX_ID, CardField, EnumField, IdField, MonthField
from core.api.paging import DEFAULT_PAGE_SIZE, MAX_PAGE_SIZE
from core.api.serializers import ModelSerializer, Serializer
from core.api.views import ApiViewSet
from treasury.models import BatchStep, Detail
from treasury.paying.listing import find_details
from treasury.rules.states import Cause, DetailStatus, Reason


class DetailSerializer(ModelSerializer):
    status = EnumField(DetailStatus, read_only=True)
    reason = EnumField(Reason, read_only=True, allow_null=True)
    order_id = serializers.IntegerField(source="batch.order_id", read_only=True)
    order_no = serializers.CharField(source="batch.order.order_no", read_only=True)
    batch_no = serializers.CharField(source="batch.batch_no", read_only=True)
    line_no = serializers.IntegerField(source="line.line_no", read_only=True)
    station_no = serializers.CharField(source="line.station_no", read_only=True)
    month = MonthField(source="line.bill_yearmonth", read_only=True, allow_null=True)
    payee_name = serializers.CharField(source="line.payee_name", read_only=True)
    payee_card = CardField(source="line.payee_card", read_only=True)
    payee_bank = serializers.CharField(source="line.payee_bank", read_only=True)

    class Meta:
        model = Detail
        fields = [
            *("id", "serial", "order_id", "batch_id", "batch_no", "line_id", "line_no", "part_no", "part_count"),
            *("scope_id", "station_no", "month", "payee_name", "payee_card", "payee_bank", "amount"),
            *("status", "reason", "paused", "held", "order_no", "bank_reference", "bank_message"),
        ]


class DetailStepSerializer(ModelSerializer):
    from_status = EnumField(DetailStatus, read_only=True, allow_null=True, help_text="Null when it was built.")
    to_status = EnumField(DetailStatus, read_only=True)
    reason = EnumField(Reason, read_only=True, allow_null=True)
    cause = EnumField(Cause, read_only=True)

    class Meta:
        model = BatchStep
        fields = ["created_at", "from_status", "to_status", "reason", "cause", "actor", "note"]


class DetailHistorySerializer(DetailSerializer):
    history = serializers.SerializerMethodField()

    class Meta(DetailSerializer.Meta):
        fields = [*DetailSerializer.Meta.fields, "history"]

    @extend_schema_field(DetailStepSerializer(many=True))
    def get_history(self, detail: Detail) -> Any:
        return DetailStepSerializer(BatchStep.objects.of_detail(detail.id), many=True).data


class DetailQuerySerializer(Serializer):
    order_id = IdField(required=False)
    batch_id = IdField(required=False)
    line_id = IdField(required=False)
    scope_id = IdField(required=False, help_text="The payments of one bill.")
    status = serializers.ListField(child=EnumField(DetailStatus), required=False, help_text="Repeat it for several.")
    held = serializers.BooleanField(required=False, help_text="Only those held back or returned, and not closed.")
    search = serializers.CharField(
        required=False,
        allow_blank=True,
        max_length=200,
        help_text="A whole serial, payee name, card or station number.",
    )


class _PageSerializer(Serializer):
    cursor = serializers.IntegerField(default=0, min_value=0, max_value=MAX_ID)
    limit = serializers.IntegerField(default=DEFAULT_PAGE_SIZE, min_value=1, max_value=MAX_PAGE_SIZE)


class DetailViewSet(ApiViewSet):
    queryset = Detail.objects.select_related("batch", "line")
    serializer_class = DetailSerializer
    partner_field = "batch__partner_id"
    required = {"list": Permission.VIEW, "retrieve": Permission.VIEW}

    @extend_schema(parameters=[DetailQuerySerializer])
    def list(self, request: Request) -> Response:
        page = self.query(_PageSerializer)
        filters = self.query(DetailQuerySerializer)
        details = find_details(self.actor, after_id=page.get("cursor", 0), wanted=page["limit"] + 1, **filters)
        return self.page(DetailSerializer, details.prefetch_related("batch__order", "line"))

    @extend_schema(responses=DetailHistorySerializer)
    def retrieve(self, request: Request, pk: str) -> Response:
        return self.answer(DetailHistorySerializer, self.get_object())
