from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from core.access import Permission
from core.api.fields import AmountField, CardField, IdField
from core.api.serializers import ModelSerializer, ReasonSerializer, Serializer
from core.api.views import ApiViewSet
from payments.billing.account_actions import set_hold, withdraw_opening
from payments.billing.models import Account, AccountGuard, PartnerAccount
from payments.billing.models.openings import OPENING_DEDUCTION, OPENING_PAID, PARTNER_OPENING_PAID
from payments.billing.models.search import matching_accounts

_BALANCES = {"PAID": OPENING_PAID, "PARTNER_PAID": PARTNER_OPENING_PAID, "DEDUCTION": OPENING_DEDUCTION}

_ON_BOTH_SIDES = [
    *("payee_name", "payee_card", "payee_bank", "company_no", "company_name", "opening_paid_amount"),
    *("cumulative_deduction_amount", "payment_result_paid_amount", "paid_amount", "withheld_unpaid_rent_amount"),
]


class _AccountSideSerializer(ModelSerializer):
    payee_card = CardField(read_only=True)
    company_no = serializers.CharField(source="company.company_no", read_only=True, allow_null=True)
    company_name = serializers.CharField(source="company.company_name", read_only=True, allow_null=True)


class PlatformAccountSerializer(_AccountSideSerializer):
    share_rule = serializers.CharField(source="share.share_rule", read_only=True, allow_null=True)
    bill_missing_months = serializers.SerializerMethodField()

    class Meta:
        model = Account
        fields = [
            *_ON_BOTH_SIDES,
            *("income_start_month", "income_end_month", "filing_mode", "share_rule", "opening_deduction_amount"),
            *("current_payable_cutoff_month", "current_payable_amount", "bill_missing_flag", "bill_missing_months"),
        ]

    def get_bill_missing_months(self, account: Account) -> list[str]:
        return account.bill_missing_months.split(",") if account.bill_missing_months else []


class PartnerAccountSerializer(_AccountSideSerializer):
    class Meta:
        model = PartnerAccount
        fields = [*_ON_BOTH_SIDES, "partner_station_no", "latest_deduction_month"]


class AccountSerializer(ModelSerializer):
    station_no = serializers.CharField(source="station.station_no", read_only=True)
    partner_no = serializers.CharField(source="partner.partner_no", read_only=True)
    partner_name = serializers.CharField(source="partner.partner_name", read_only=True)
    platform_account = PlatformAccountSerializer(source="account", read_only=True, allow_null=True)
    partner_account = PartnerAccountSerializer(read_only=True, allow_null=True)

    class Meta:
        model = AccountGuard
        fields = [
            *("id", "station_no", "partner_id", "partner_no", "partner_name"),
            *("hold_reason", "held_by", "held_at", "platform_account", "partner_account"),
        ]


class AccountQuerySerializer(Serializer):
    search = serializers.CharField(
        required=False,
        max_length=200,
        help_text="The start of a station number or payee name, or a whole card. At most 1,000 matches of each.",
    )
    partner_id = IdField(required=False)
    on_hold = serializers.BooleanField(required=False)


class OpeningEntrySerializer(Serializer):
    id = serializers.IntegerField()
    kind = serializers.ChoiceField(list(_BALANCES))
    amount = AmountField()
    valid = serializers.BooleanField()
    created_by = serializers.CharField()
    created_at = serializers.DateTimeField()


class OpeningWithdrawalSerializer(ReasonSerializer):
    kind = serializers.ChoiceField(list(_BALANCES))
    entry_id = IdField()


class AccountViewSet(mixins.RetrieveModelMixin, ApiViewSet):
    # Joining all of these to a page would leave its speed to the planner's guess.
    queryset = AccountGuard.objects.order_by("id").prefetch_related(
        "station", "partner", "account__company", "account__share", "partner_account__company"
    )
    serializer_class = AccountSerializer
    required = {
        **dict.fromkeys(["list", "retrieve", "openings"], Permission.VIEW),
        **dict.fromkeys(["hold", "release"], Permission.ORDER),
        "withdraw_opening": Permission.IMPORT,
    }

    @extend_schema(parameters=[AccountQuerySerializer])
    def list(self, request: Request) -> Response:
        query, accounts = self.query(AccountQuerySerializer), self.get_queryset()
        partner_ids = self.actor.partner_ids
        if "partner_id" in query:
            partner_ids = frozenset([query["partner_id"]])
            accounts = accounts.filter(partner_id=query["partner_id"])
        if "on_hold" in query:
            accounts = accounts.filter(hold_reason__isnull=not query["on_hold"])
        if "search" in query:
            found = matching_accounts(query["search"], tenant_id=self.actor.tenant_id, partner_ids=partner_ids)
            accounts = accounts.filter(id__in=found)
        return self.page(AccountSerializer, accounts)

    @extend_schema(request=ReasonSerializer)
    @action(["post"], detail=True)
    def hold(self, request: Request, pk: str) -> Response:
        """No order takes the account and nothing is sent for it, until it is released."""
        set_hold(self.get_object(), True, **self.body(ReasonSerializer), actor=self.actor)
        return self.retrieve(request)

    @extend_schema(request=ReasonSerializer)
    @action(["post"], detail=True)
    def release(self, request: Request, pk: str) -> Response:
        """Take the account off hold."""
        set_hold(self.get_object(), False, **self.body(ReasonSerializer), actor=self.actor)
        return self.retrieve(request)

    @extend_schema(responses=OpeningEntrySerializer(many=True))
    @action(detail=True, pagination_class=None)
    def openings(self, request: Request, pk: str) -> Response:
        """The account's opening balances as they were entered. Of each kind, the latest valid entry counts."""
        account = self.get_object()
        entries = [
            {"kind": kind, **entry}
            for kind, balance in _BALANCES.items()
            for entry in balance.entries.objects.filter(account=account, side=balance.side).order_by("-id").values()
        ]
        return self.answer(OpeningEntrySerializer, entries, many=True)

    @extend_schema(request=OpeningWithdrawalSerializer)
    @action(["post"], detail=True, url_path="withdraw-opening")
    def withdraw_opening(self, request: Request, pk: str) -> Response:
        """Withdraw an opening entry, so that the one before it counts again."""
        account, body = self.get_object(), self.body(OpeningWithdrawalSerializer)
        withdraw_opening(account, _BALANCES[body.pop("kind")], **body, actor=self.actor)
        return self.retrieve(request)
