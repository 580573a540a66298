from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from core.access import Permission
from core.api.fields import AmountField, translated
from core.api.serializers import ReasonSerializer, Serializer
from core.api.views import ApiViewSet
from core.sheets.cells import parse_card
from core.sheets.errors import BadCell
from payments.orders import follow_ups
from payments.orders.api.asked import CounterField, TermsSerializer, each_line_once, take_terms
from payments.orders.api.orders import MADE, status_for
from payments.orders.api.shown import OrderDetailSerializer
from payments.orders.follow_ups import MAX_NAMED_LINES
from payments.orders.models import Order
from payments.orders.requests import ReissueRequest
from payments.rules.ordering import Payee


class CardInput(serializers.CharField):
    """A card is read as it would be in a file."""

    def to_internal_value(self, data: Any) -> str:
        try:
            return parse_card(data if isinstance(data, str) else self.fail("invalid")) or self.fail("blank")
        except BadCell as bad:
            raise serializers.ValidationError(translated(bad.message)) from None


class CorrectedPayeeSerializer(Serializer):
    line_no = CounterField()
    payee_name = serializers.CharField(max_length=128)
    payee_card = CardInput()
    payee_bank = serializers.CharField(max_length=128, allow_blank=True, default="")


class ReissueChoiceSerializer(Serializer):
    line_nos = serializers.ListField(
        child=CounterField(), required=False, max_length=MAX_NAMED_LINES, help_text="By default, all that can be."
    )
    payees = serializers.ListField(
        child=CorrectedPayeeSerializer(),
        required=False,
        max_length=MAX_NAMED_LINES,
        validators=[each_line_once],
        help_text="For payout lines. A bill is paid to the payee that its account has now.",
    )


class ReissueSerializer(ReissueChoiceSerializer, TermsSerializer, ReasonSerializer):
    expected_count = CounterField(min_value=0, help_text="From the preview; nothing is made if it is no longer so.")
    expected_amount = AmountField(help_text="From the preview.")


class ReissuePreviewSerializer(Serializer):
    count = serializers.IntegerField(help_text="Lines that would be paid.")
    amount = AmountField()
    unqualified = serializers.DictField(child=serializers.IntegerField(), help_text="Lines taken but not payable.")
    left_out = serializers.DictField(child=serializers.IntegerField(), help_text="Lines not taken, by reason.")


def _request(body: dict[str, Any]) -> ReissueRequest:
    return ReissueRequest(
        line_nos=body.get("line_nos"),
        payees={
            each["line_no"]: Payee(each["payee_name"], each["payee_card"], each["payee_bank"])
            for each in body.get("payees", [])
        },
        declared_count=body.get("expected_count"),
        declared_total=body.get("expected_amount"),
    )


class ReissueViewSet(ApiViewSet):
    queryset = Order.objects.all()
    required = {"reissue_preview": Permission.ORDER, "reissue": Permission.ORDER}
    read_only_actions = ("reissue_preview",)

    @extend_schema(request=ReissueChoiceSerializer, responses=ReissuePreviewSerializer)
    @action(["post"], detail=True, url_path="reissue-preview")
    def reissue_preview(self, request: Request, pk: str) -> Response:
        """What re-issuing the order's failed, cancelled or returned lines would pay. It changes nothing."""
        preview = follow_ups.preview_reissue(int(pk), _request(self.body(ReissueChoiceSerializer)), actor=self.actor)
        return self.answer(ReissuePreviewSerializer, preview)

    @extend_schema(request=ReissueSerializer, responses=MADE)
    @action(["post"], detail=True)
    def reissue(self, request: Request, pk: str) -> Response:
        """Make a follow-up order of the unpaid rest of those lines. It goes to review like any other."""
        body = self.body(ReissueSerializer)
        order = follow_ups.reissue(int(pk), _request(body), take_terms(body), reason=body["reason"], actor=self.actor)
        return self.answer(OrderDetailSerializer, order, status_for(order, 201))
