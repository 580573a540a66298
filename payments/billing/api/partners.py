from django.db import transaction
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from core.access import Permission
from core.api.fields import AmountField, EnumField, MonthField
from core.api.serializers import ModelSerializer, ReasonSerializer, Serializer
from core.api.views import ApiViewSet
from partners.cycles import PaymentCycle
from partners.models import Partner
from payments.billing.profiles import (
    announce_cycle_change,
    change_cycle,
    change_profile,
    create_partner,
    set_split_amount,
)
from payments.refresh.api import RefreshSerializer, refresh_answer
from payments.refresh.history import DEFAULT_CUTOFF, preview_history, request_history
from payments.refresh.progress import progress_of

MAX_VERSION = 2**31 - 1


def _pay_months() -> serializers.ListField:
    month = serializers.IntegerField(min_value=1, max_value=12)
    return serializers.ListField(child=month, required=False, max_length=12, help_text="Empty counts from January.")


class CompositeCycleSerializer(Serializer):
    filing_mode = serializers.CharField(max_length=64)
    share_rule = serializers.CharField(max_length=64)
    cycle = EnumField(PaymentCycle)
    pay_months = _pay_months()


class PartnerSerializer(ModelSerializer):
    payment_cycle = EnumField(PaymentCycle, read_only=True)
    composite_cycles = CompositeCycleSerializer(many=True, read_only=True)
    split_amount = AmountField(source="split.split_amount", read_only=True, allow_null=True)

    class Meta:
        model = Partner
        fields = [
            *("id", "partner_no", "partner_name", "pay_without_platform_bill", "split_amount"),
            *("payment_cycle", "pay_months", "composite_cycles", "partner_config_version"),
        ]


class NewPartnerSerializer(Serializer):
    partner_no = serializers.CharField(max_length=64)
    partner_name = serializers.CharField(max_length=200)


class PartnerChangeSerializer(Serializer):
    partner_name = serializers.CharField(max_length=200, required=False)
    pay_without_platform_bill = serializers.BooleanField(required=False)
    split_amount = AmountField(required=False, allow_null=True, help_text="Null pays each line whole.")


class PartnerQuerySerializer(Serializer):
    partner_no = serializers.CharField(required=False)


class CycleSerializer(Serializer):
    payment_cycle = EnumField(PaymentCycle)
    pay_months = _pay_months()
    composite_cycles = serializers.ListField(child=CompositeCycleSerializer(), required=False, max_length=1000)
    current_month = MonthField(required=False, help_text="Default: the month last named for each account, or today's.")


class CycleChangedSerializer(Serializer):
    partner = PartnerSerializer()
    refresh = RefreshSerializer(allow_null=True, help_text="Null with no change, or no account to refresh.")


class CycleAnnouncementSerializer(Serializer):
    partner_config_version = serializers.IntegerField(min_value=1, max_value=MAX_VERSION)
    current_month = MonthField(required=False)


class HistoryQuerySerializer(Serializer):
    cutoff_month = MonthField(default=DEFAULT_CUTOFF)


class UnbalancedAccountSerializer(Serializer):
    account_id = serializers.IntegerField()
    station_no = serializers.CharField()
    balance = AmountField(help_text="Payable - deduction - paid, through the cutoff.")


class HistoryPreviewSerializer(Serializer):
    cutoff_month = MonthField()
    count = serializers.IntegerField(help_text="Bills that would be marked as paid.")
    amount = AmountField()
    left_to_rules = serializers.IntegerField(help_text="Bills with a lock or a payment, which would not be marked.")
    unbalanced_count = serializers.IntegerField()
    unbalanced_amount = AmountField(help_text="The sum of the positive balances: what might be written off.")
    unbalanced_accounts = UnbalancedAccountSerializer(many=True, help_text="The first 1,000.")


class HistoryConfirmationSerializer(HistoryQuerySerializer, ReasonSerializer):
    expected_count = serializers.IntegerField(help_text="The preview's count.")
    expected_amount = AmountField(help_text="The preview's amount.")


class PartnerViewSet(mixins.RetrieveModelMixin, ApiViewSet):
    queryset = Partner.objects.select_related("split").order_by("id")
    serializer_class = PartnerSerializer
    partner_field = "id"
    required = {
        **dict.fromkeys(["list", "retrieve", "history_preview"], Permission.VIEW),
        **dict.fromkeys(["create", "partial_update", "cycle", "history"], Permission.ADMIN),
        "announce_cycle": Permission.REFRESH,
    }

    @extend_schema(parameters=[PartnerQuerySerializer])
    def list(self, request: Request) -> Response:
        return self.page(PartnerSerializer, self.get_queryset().filter(**self.query(PartnerQuerySerializer)))

    @extend_schema(request=NewPartnerSerializer, responses={201: PartnerSerializer})
    def create(self, request: Request) -> Response:
        return self.answer(PartnerSerializer, create_partner(**self.body(NewPartnerSerializer), actor=self.actor), 201)

    @extend_schema(request=PartnerChangeSerializer)
    def partial_update(self, request: Request, pk: str) -> Response:
        partner, changes = self.get_object(), self.body(PartnerChangeSerializer)
        with transaction.atomic():
            if "split_amount" in changes:
                set_split_amount(partner, changes.pop("split_amount"), actor=self.actor)
            change_profile(partner, changes, actor=self.actor)
        return self.answer(PartnerSerializer, self.get_object())

    @extend_schema(request=CycleSerializer, responses={200: CycleChangedSerializer, 202: CycleChangedSerializer})
    @action(["put"], detail=True)
    def cycle(self, request: Request, pk: str) -> Response:
        """Change the payment cycle, and refresh the partner's accounts."""
        partner, body = self.get_object(), self.body(CycleSerializer)
        refresh = change_cycle(partner, body.pop("payment_cycle"), **body, actor=self.actor)
        changed = {"partner": partner, "refresh": progress_of([refresh])[0] if refresh else None}
        return self.answer(CycleChangedSerializer, changed, 202 if refresh else 200)

    @extend_schema(request=CycleAnnouncementSerializer, responses={202: RefreshSerializer})
    @action(["post"], detail=True, url_path="announce-cycle")
    def announce_cycle(self, request: Request, pk: str) -> Response:
        """Announce a change of cycle before committing it. The refresh is PREPARED until that version is stored."""
        partner, body = self.get_object(), self.body(CycleAnnouncementSerializer)
        version = body.pop("partner_config_version")
        return refresh_answer(self, announce_cycle_change(partner, version, **body, actor=self.actor))

    @extend_schema(parameters=[HistoryQuerySerializer], responses=HistoryPreviewSerializer)
    @action(detail=True, url_path="history-preview")
    def history_preview(self, request: Request, pk: str) -> Response:
        """What history initialisation would mark. It reads all of the partner's accounts, so it can take a while."""
        cutoff = self.query(HistoryQuerySerializer)["cutoff_month"]
        return self.answer(HistoryPreviewSerializer, preview_history(self.get_object(), cutoff, actor=self.actor))

    @extend_schema(request=HistoryConfirmationSerializer, responses={202: RefreshSerializer})
    @action(["post"], detail=True)
    def history(self, request: Request, pk: str) -> Response:
        """Mark the months before go-live as paid."""
        partner, body = self.get_object(), self.body(HistoryConfirmationSerializer)
        return refresh_answer(self, request_history(partner, body.pop("cutoff_month"), **body, actor=self.actor))
