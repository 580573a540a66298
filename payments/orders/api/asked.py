"""What requests about orders may say."""

from typing import Any

from django.utils.translation import gettext
from rest_framework import serializers

from core.api.fields import AmountField, EnumField, IdField, MomentField, MonthField
from core.api.paging import DEFAULT_PAGE_SIZE, MAX_PAGE_SIZE
from core.api.serializers import ReasonSerializer, Serializer
from payments.orders import callback, from_bills, offline
from payments.orders.requests import Terms
from payments.orders.search import LineChoice
from payments.rules.order_states import LeftOutReason, OrderKind, OrderStatus, PaymentType


class CounterField(serializers.IntegerField):
    def __init__(self, **options: Any) -> None:
        super().__init__(**{"min_value": 1, "max_value": 2**31 - 1, **options})


def _plan_id(**options: Any) -> serializers.CharField:
    return serializers.CharField(max_length=200, **options)


def _names(**options: Any) -> serializers.ListField:
    child = serializers.CharField(max_length=64)
    return serializers.ListField(child=child, required=False, max_length=from_bills.MAX_NAMED, **options)


class TermsSerializer(Serializer):
    payment_type = EnumField(PaymentType, required=False, help_text="SIKU_PAYMENT, the treasury, by default.")
    review_plan_id = _plan_id(required=False, help_text="Generated unless it is given.")
    pay_not_before = MomentField(required=False, allow_null=True)


def take_terms(body: dict[str, Any]) -> Terms:
    """Takes the terms out of a checked body."""
    return Terms(**{name: body.pop(name) for name in Terms.__dataclass_fields__ if name in body})


class BillOrderSerializer(TermsSerializer):
    partner_id = IdField()
    settlement_month = MonthField(help_text="The partner's cycle turns it into the last month that is due.")
    scope_ids = serializers.ListField(
        child=IdField(), required=False, max_length=from_bills.MAX_NAMED, help_text="Bills by id, instead of a filter."
    )
    station_nos = _names()
    company_nos = _names()
    from_month = MonthField(required=False)
    to_month = MonthField(required=False)


class PayoutOrderSerializer(TermsSerializer):
    file = serializers.FileField()
    file_no = serializers.CharField(max_length=100, help_text="With the pay period, the identity of the file.")
    pay_period = MonthField()
    company_no = serializers.CharField(max_length=64, help_text="The paying company.")
    declared_count = CounterField(required=False)
    declared_total = AmountField(required=False)
    skip_bad_rows = serializers.BooleanField(default=False, help_text="Go on with the valid rows, and list the others.")


class ResubmitSerializer(Serializer):
    review_plan_id = _plan_id(required=False, help_text="Generated unless it is given.")


class ConfirmDuplicateSerializer(ReasonSerializer):
    person = serializers.CharField(required=False, max_length=150, help_text="Who decided; a service must say.")


class PayNotBeforeSerializer(ReasonSerializer):
    pay_not_before = MomentField(allow_null=True, help_text="Null lets it be sent now.")


class FailLinesSerializer(ReasonSerializer):
    line_nos = serializers.ListField(child=CounterField(), max_length=offline.MAX_LINES_PER_REQUEST)


class ExcludedLineSerializer(Serializer):
    line_no = CounterField()
    reason = serializers.CharField(max_length=200, help_text="The partner is told this.")


def each_line_once(lines: list[dict[str, Any]]) -> None:
    if len({line["line_no"] for line in lines}) < len(lines):
        raise serializers.ValidationError(gettext("A line is named twice."))


class VerdictSerializer(Serializer):
    payment_order_id = IdField()
    data_version = CounterField()
    review_plan_id = _plan_id()
    submit_round = CounterField()
    approval_attempt = CounterField()
    passed = serializers.BooleanField()
    approver = serializers.CharField(max_length=150, required=False, help_text="A service must name the person.")
    expected_amount = AmountField(
        required=False,
        allow_null=True,
        help_text="What is to be paid, without the excluded lines. An approval needs it.",
    )
    excluded_lines = serializers.ListField(
        child=ExcludedLineSerializer(),
        required=False,
        max_length=callback.MAX_EXCLUDED_LINES,
        validators=[each_line_once],
    )
    comment = serializers.CharField(max_length=500, required=False, allow_blank=True)


class OrderQuery(Serializer):
    status = EnumField(OrderStatus, required=False)
    kind = EnumField(OrderKind, required=False)
    partner_id = IdField(required=False)
    settlement_month = MonthField(required=False)
    search = serializers.CharField(required=False, max_length=100, help_text="Part of an order's or a file's number.")


class LineQuery(Serializer):
    only = EnumField(LineChoice, required=False)
    search = serializers.CharField(
        required=False, max_length=128, help_text="A whole name, card, station number or line number."
    )
    data_version = CounterField(required=False, help_text="An earlier version; the current one by default.")


class LeftOutQuery(Serializer):
    reason = EnumField(LeftOutReason, required=False)


class VerdictQuery(Serializer):
    payment_order_id = IdField(required=False)


class FeedQuery(Serializer):
    cursor = IdField(min_value=0, required=False, help_text="The last `nextCursor`; without it, from the start.")
    limit = serializers.IntegerField(default=DEFAULT_PAGE_SIZE, min_value=1, max_value=MAX_PAGE_SIZE)
