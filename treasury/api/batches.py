"""Batches, and an order's payments as a whole."""

from typing import Any

from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from core.access import Permission
from core.api.fields import AmountField, CardField, EnumField, IdField, MessageField
from core.api.serializers import ModelSerializer, Serializer
from core.api.views import ApiViewSet
from core.money import format_amount
from payments.orders.models import Order
from treasury.gateways.base import GatewayKind
from treasury.models import Batch, GatewayRequest
from treasury.models.gateways import Operation, RequestOutcome
from treasury.paying.listing import payment_summary
from treasury.rules.states import BatchPushStatus, DetailStatus, HandleStatus, Stop


class CountedSerializer(Serializer):
    count = serializers.IntegerField()
    amount = AmountField()


class StateTotalSerializer(CountedSerializer):
    status = EnumField(DetailStatus)


class BatchSerializer(ModelSerializer):
    handle_status = EnumField(HandleStatus, read_only=True)
    push_status = EnumField(BatchPushStatus, read_only=True, help_text="What the bank took, not what it paid.")
    stop_reason = EnumField(Stop, read_only=True, allow_null=True, help_text="Why its unsent details wait.")
    last_error = MessageField(allow_null=True)
    company_name = serializers.CharField(source="company.company_name", read_only=True)
    pay_account_number = CardField(read_only=True)
    gateway_kind = EnumField(GatewayKind, source="gateway.kind", read_only=True, allow_null=True)
    states = serializers.SerializerMethodField()

    class Meta:
        model = Batch
        fields = [
            *("id", "batch_no", "order_id", "company_id", "company_name", "pay_account_number", "gateway_kind"),
            *("handle_status", "stop_reason", "stop_time", "last_error", "push_status", "push_success_amount"),
            *("push_count", "query_count", "next_handle_time", "first_push_time", "suspended_since", "created_at"),
            *("total_count", "total_amount", "held_count", "states"),
        ]

    @extend_schema_field(StateTotalSerializer(many=True))
    def get_states(self, batch: Batch) -> list[dict[str, Any]]:
        return [
            {"status": status.name, "count": batch.count_in(status), "amount": format_amount(batch.amount_in(status))}
            for status in DetailStatus
            if batch.count_in(status)
        ]


class GatewayRequestSerializer(ModelSerializer):
    operation = EnumField(Operation, read_only=True)
    outcome = EnumField(RequestOutcome, read_only=True, allow_null=True, help_text="Null while it is in flight.")
    error = MessageField(allow_null=True)

    class Meta:
        model = GatewayRequest
        fields = ["id", "operation", "start_time", "seconds", "outcome", "error"]


class BatchQuerySerializer(Serializer):
    order_id = IdField(required=False)
    batch_no = serializers.CharField(required=False, max_length=15)
    handle_status = EnumField(HandleStatus, required=False)


class BatchViewSet(ApiViewSet):
    queryset = Batch.objects.select_related("company", "gateway").defer("gateway__settings").order_by("id")
    serializer_class = BatchSerializer
    required = {"list": Permission.VIEW, "retrieve": Permission.VIEW, "requests": Permission.VIEW}

    @extend_schema(parameters=[BatchQuerySerializer])
    def list(self, request: Request) -> Response:
        return self.page(BatchSerializer, self.get_queryset().filter(**self.query(BatchQuerySerializer)))

    def retrieve(self, request: Request, pk: str) -> Response:
        return self.answer(BatchSerializer, self.get_object())

    @extend_schema(responses=GatewayRequestSerializer(many=True))
    @action(detail=True)
    def requests(self, request: Request, pk: str) -> Response:
        """The calls that were made to the bank for this batch."""
        return self.page(GatewayRequestSerializer, self.get_object().requests.order_by("id"))


class MoneyGroupsSerializer(Serializer):
    """The terms that add up to the order's total."""

    paid = CountedSerializer()
    failed = CountedSerializer()
    unknown = CountedSerializer()
    in_flight = CountedSerializer()
    unsent = CountedSerializer()
    cancelled = CountedSerializer()
    reversed = CountedSerializer()
    returned = CountedSerializer()


class BatchTileSerializer(Serializer):
    """A batch on the map, with its count of details in each group."""

    id = serializers.IntegerField()
    batch_no = serializers.CharField()
    handle_status = EnumField(HandleStatus)
    stop_reason = EnumField(Stop, allow_null=True)
    total_count = serializers.IntegerField()
    total_amount = AmountField()
    paid = serializers.IntegerField()
    failed = serializers.IntegerField()
    unknown = serializers.IntegerField()
    in_flight = serializers.IntegerField()
    unsent = serializers.IntegerField()
    cancelled = serializers.IntegerField()
    reversed = serializers.IntegerField()
    returned = serializers.IntegerField()


class PaymentSummarySerializer(Serializer):
    order_id = serializers.IntegerField()
    order_no = serializers.CharField()
    total_count = serializers.IntegerField(help_text="Details built so far; a split line has several.")
    total_amount = AmountField()
    groups = MoneyGroupsSerializer()
    stopped = CountedSerializer(help_text="The unsent details of batches that wait for a person.")
    held = CountedSerializer(help_text="Held back by the recheck or returned, and not closed.")
    states = StateTotalSerializer(many=True)
    batches = BatchTileSerializer(many=True)


class OrderPaymentsViewSet(ApiViewSet):
    queryset = Order.objects.all()
    serializer_class = PaymentSummarySerializer
    required = {"payments": Permission.VIEW}

    @action(detail=True)
    def payments(self, request: Request, pk: str) -> Response:
        """Where the order's money is: by state, and batch by batch."""
        return self.answer(PaymentSummarySerializer, payment_summary(self.get_object()))
