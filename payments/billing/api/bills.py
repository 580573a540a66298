"""How bills are shown. Their view is in `treasury`, which knows whether a payment's outcome is unknown."""

from rest_framework import serializers

from core.api.fields import AmountField, EnumField, IdField, MessageField, MonthField
from core.api.paging import DEFAULT_PAGE_SIZE, MAX_PAGE_SIZE
from core.api.serializers import ModelSerializer, ReasonSerializer, Serializer
from payments.billing.models import Difference, Overpayment, PaymentResult, ResultSource
from payments.orders.models import OrderLine
from payments.rules.order_states import LineResult, LineStatus, LineType, OrderStatus, UnqualifiedReason
from payments.rules.scopes import account_of
from payments.rules.status import PaymentStatus, QueryStatus, RentCheck, StatusRule
from payments.snapshots.models import Snapshot


class OverpaymentSerializer(ModelSerializer):
    class Meta:
        model = Overpayment
        fields = ["amount", "noted_amount", "recovery_note", "noted_by", "noted_at"]


class BillSerializer(ModelSerializer):
    station_no = serializers.CharField(source="station.station_no", read_only=True)
    month = MonthField(source="share_month", read_only=True)
    rent = AmountField(source="bill.rent", read_only=True, allow_null=True, help_text="Null with no platform bill.")
    pre_rent = AmountField(
        source="partner_bill.pre_rent", read_only=True, allow_null=True, help_text="Null with no partner bill."
    )
    deduction_amount = AmountField(source="partner_bill.deduction_amount", read_only=True, allow_null=True)
    partner_bill_version = serializers.IntegerField(source="partner_bill.version", read_only=True, allow_null=True)
    payment_status = EnumField(PaymentStatus, read_only=True, allow_null=True)
    status_rule = EnumField(StatusRule, read_only=True, allow_null=True)
    why = MessageField(help_text="Why it has its status, in words.")
    outcome_unknown = serializers.BooleanField(read_only=True)
    locked_order_no = serializers.CharField(source="locking_order.order_no", read_only=True, allow_null=True)
    locked_order_status = EnumField(OrderStatus, source="locking_order.status", read_only=True, allow_null=True)
    pre_rent_check_result = EnumField(RentCheck, read_only=True, allow_null=True)
    partner_query_status = EnumField(QueryStatus, read_only=True, allow_null=True)
    unqualified_reason = EnumField(UnqualifiedReason, read_only=True, allow_null=True)
    overpayment = OverpaymentSerializer(read_only=True, allow_null=True)

    class Meta:
        model = Difference
        fields = [
            *("id", "account_id", "partner_id", "station_no", "month"),
            *("rent", "pre_rent", "deduction_amount", "difference_amount", "partner_bill_version"),
            *("payment_status", "status_rule", "why", "outcome_unknown", "payment_status_time"),
            *("paid_amount", "cumulative_paid_amount", "current_payment_amount", "overpayment"),
            *("pre_rent_check_result", "partner_query_status", "latest_payment_order_id"),
            *("locked_payment_order_id", "locked_order_bill_id", "locked_order_no", "locked_order_status"),
            *("unqualified_flag", "unqualified_reason", "unqualified_payment_order_id", "unqualified_time"),
        ]


class ReviewedBillSerializer(ModelSerializer):
    account_id = serializers.SerializerMethodField()
    station_no = serializers.CharField(source="station.station_no", read_only=True)
    month = MonthField(source="bill_yearmonth", read_only=True)
    payment_status = EnumField(PaymentStatus, read_only=True, allow_null=True)
    pre_rent_check_result = EnumField(RentCheck, read_only=True, allow_null=True)

    class Meta:
        model = Snapshot
        fields = [
            *("id", "account_id", "partner_id", "station_no", "month", "rent", "pre_rent", "deduction_amount"),
            *("paid_amount", "current_payment_amount", "payment_status", "pre_rent_check_result"),
            *("latest_payment_order_id", "refreshed_at"),
        ]

    def get_account_id(self, snapshot: Snapshot) -> int:
        return account_of(snapshot.id)


class PaymentSerializer(ModelSerializer):
    source = EnumField(ResultSource, read_only=True)  # type: ignore[assignment]

    class Meta:
        model = PaymentResult
        fields = ["id", "source", "amount", "reference", "reason", "payment_order_id", "order_bill_id", "created_at"]


class BillLineSerializer(ModelSerializer):
    order_no = serializers.CharField(source="order.order_no", read_only=True)
    order_status = EnumField(OrderStatus, source="order.status", read_only=True)
    line_type = EnumField(LineType, read_only=True)
    line_status = EnumField(LineStatus, read_only=True)
    result = EnumField(LineResult, read_only=True, allow_null=True)
    unqualified_reason = EnumField(UnqualifiedReason, read_only=True, allow_null=True)

    class Meta:
        model = OrderLine
        fields = [
            *("id", "order_id", "order_no", "order_status", "line_no", "amount", "line_type", "line_status"),
            *("unqualified_reason", "reviewer_reason", "result", "paid_amount", "result_reason"),
        ]


class BillHistorySerializer(Serializer):
    lines = BillLineSerializer(many=True, help_text="Each order that took the bill, oldest first.")
    payments = PaymentSerializer(many=True, help_text="Oldest first. A failure is 0; a return or reversal is negative.")


class BillQuerySerializer(Serializer):
    account_id = IdField(required=False)
    partner_id = IdField(required=False)
    month = MonthField(required=False)
    status = EnumField(PaymentStatus, required=False)
    cursor = IdField(required=False, max_value=2**62, help_text="The last `nextCursor`.")
    limit = serializers.IntegerField(default=DEFAULT_PAGE_SIZE, min_value=1, max_value=MAX_PAGE_SIZE)


class HistoryUndoSerializer(ReasonSerializer):
    bill_ids = serializers.ListField(child=IdField(), min_length=1, max_length=5000)


class HistoryUndoneSerializer(Serializer):
    unmarked = serializers.IntegerField(help_text="How many of the bills had the mark.")
