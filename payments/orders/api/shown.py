"""How orders, their lines and their reviews are shown."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from asynctasks.api.serializers import TaskSerializer
from asynctasks.models import Task
from core.api.fields import AmountField, CardField, EnumField, MessageField, MonthField
from core.api.serializers import ModelSerializer, Serializer
from payments.orders.models import LeftOut, Order, OrderCompany, OrderLine, ReviewLog, ReviewProgress
from payments.rules import order_states as states
from payments.rules.scopes import month_of

_TOTALS = ("payable_count", "payable_amount", "settled_count", "paid_count", "cancelled_count", "paid_amount")
_ROUND = ("data_version", "review_plan_id", "submit_round")


def _task(tenant_id: int, code: str) -> dict[str, Any] | None:
    task = Task.objects.filter(tenant_id=tenant_id, task_code=code).first()
    return TaskSerializer(task).data if task else None


class ReviewProgressSerializer(ModelSerializer):
    payment_order_id = serializers.IntegerField(source="order_id", read_only=True)
    phase = EnumField(states.ReviewPhase, read_only=True, help_text="The first phase that is not complete.")
    excluded_count = serializers.SerializerMethodField()
    task = serializers.SerializerMethodField(help_text="The task that carries the verdict out, up to FINALIZE.")

    class Meta:
        model = ReviewProgress
        fields = [
            *("id", "payment_order_id", *_ROUND, "approval_attempt"),
            *("passed", "approver", "comment", "expected_amount", "excluded_count", "received_from", "created_at"),
            *("phase", "main_task_status", "finalize_time", "line_total", "line_success"),
            *("lock_release_total", "lock_release_success", "refresh_shard_total", "refresh_shard_success", "task"),
        ]

    def get_excluded_count(self, progress: ReviewProgress) -> int:
        return len(progress.excluded_lines)

    @extend_schema_field(TaskSerializer(allow_null=True))
    def get_task(self, progress: ReviewProgress) -> dict[str, Any] | None:
        return _task(progress.tenant_id, progress.task_code)


class OrderSerializer(ModelSerializer):
    status = EnumField(states.OrderStatus, read_only=True)
    payment_type = EnumField(states.PaymentType, read_only=True)
    push_status = EnumField(states.PushStatus, read_only=True, help_text="What the bank took, not what it paid.")
    held_as_duplicate = serializers.BooleanField(source="is_held_as_duplicate", read_only=True)
    failure = MessageField(allow_null=True, help_text="Why its assembly was given up.")
    failure_code = serializers.CharField(
        source="failure.code", read_only=True, allow_null=True, help_text="As a small order's request is refused with."
    )

    class Meta:
        model = Order
        fields = [
            *("id", "order_no", "kind", "partner_id", "partner_no", "partner_name", "settlement_month", "payment_type"),
            *("status", *_ROUND, "approval_attempt", "line_count", *_TOTALS, "unqualified_count", "unqualified_amount"),
            *("warning_count", "left_out_count", "push_status", "pushed_amount", "pay_not_before", "split_amount"),
            *("follow_up_of_id", "file_no", "duplicate_of_id", "held_as_duplicate", "duplicate_confirmed_by"),
            *("failure", "failure_code", "created_by", "created_at", "submitted_at", "approved_at"),
        ]


class OrderDetailSerializer(OrderSerializer):
    file_notes = serializers.ListField(child=MessageField(), read_only=True, help_text="What the file held unread.")
    follow_up_ids = serializers.SerializerMethodField()
    review = serializers.SerializerMethodField(help_text="The latest verdict of the current round.")
    task = serializers.SerializerMethodField(help_text="The task that assembles it; null for a small order.")

    class Meta(OrderSerializer.Meta):
        fields = [*OrderSerializer.Meta.fields, "file_notes", "follow_up_ids", "review", "task"]

    def get_follow_up_ids(self, order: Order) -> list[int]:
        return list(order.follow_ups.order_by("id").values_list("id", flat=True))

    @extend_schema_field(ReviewProgressSerializer(allow_null=True))
    def get_review(self, order: Order) -> dict[str, Any] | None:
        attempts = ReviewProgress.objects.filter(order=order, submit_round=order.submit_round)
        latest = attempts.order_by("approval_attempt").last()
        return ReviewProgressSerializer(latest).data if latest else None

    @extend_schema_field(TaskSerializer(allow_null=True))
    def get_task(self, order: Order) -> dict[str, Any] | None:
        return _task(order.tenant_id, order.assembly_task_code)


class OrderLineSerializer(ModelSerializer):
    type = EnumField(states.LineType, source="line_type", read_only=True)
    status = EnumField(states.LineStatus, source="line_status", read_only=True)
    result = EnumField(states.LineResult, read_only=True, allow_null=True)
    month = MonthField(source="bill_yearmonth", read_only=True, allow_null=True)
    payee_card = CardField(read_only=True)

    class Meta:
        model = OrderLine
        fields = [
            *("id", "line_no", "data_version", "type", "status", "amount", "company_id"),
            *("payee_name", "payee_card", "payee_bank", "memo", "source_row"),
            *("scope_id", "station_no", "partner_station_no", "month", "root_line_id"),
            *("unqualified_reason", "reviewer_reason", "warning", "result", "paid_amount", "result_reason"),
        ]


class OrderCompanySerializer(ModelSerializer):
    pay_account_number = CardField(read_only=True)

    class Meta:
        model = OrderCompany
        fields = [
            *("id", "company_id", "company_no", "company_name"),
            *("pay_account_number", "pay_account_name", "pay_open_bank", *_TOTALS),
        ]


class LeftOutSerializer(ModelSerializer):
    month = serializers.SerializerMethodField()
    row = serializers.IntegerField(
        source="source_row", read_only=True, allow_null=True, help_text="Of the file, or the old line's number."
    )
    column = serializers.CharField(source="source_column", read_only=True)
    message = MessageField(allow_null=True)

    class Meta:
        model = LeftOut
        fields = ["id", "reason", "scope_id", "station_no", "month", "row", "column", "message"]

    def get_month(self, left_out: LeftOut) -> str | None:
        return str(month_of(left_out.scope_id)) if left_out.scope_id else None


class ReviewLogSerializer(ModelSerializer):
    class Meta:
        model = ReviewLog
        fields = ["id", "action", *_ROUND, "person", "comment", "payable_amount", "created_at"]


class SubmissionSerializer(ModelSerializer):
    payment_order_id = serializers.IntegerField(source="order_id", read_only=True)
    payable_amount = AmountField(read_only=True)
    submitted_by = serializers.CharField(source="person", read_only=True)
    order = OrderSerializer(read_only=True)

    class Meta:
        model = ReviewLog
        fields = ["payment_order_id", *_ROUND, "payable_amount", "submitted_by", "order"]


class FeedSerializer(Serializer):
    results = SubmissionSerializer(many=True)
    next_cursor = serializers.CharField(help_text="Keep it for the next call, also when there are no results.")
