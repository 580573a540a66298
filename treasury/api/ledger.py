from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from core.access import Permission
from core.api.fields import AmountField, EnumField, IdField
from core.api.serializers import ModelSerializer, Serializer
from core.api.views import ApiViewSet
from treasury.models import LedgerEntry
from treasury.models.ledger import ACCOUNTS
from treasury.rules.postings import EntryKind


class LedgerEntrySerializer(ModelSerializer):
    kind = EnumField(EntryKind, read_only=True)
    batch_id = serializers.IntegerField(source="step.batch_id", read_only=True, allow_null=True)
    positions = serializers.ListField(
        child=serializers.IntegerField(),
        source="step.positions",
        read_only=True,
        allow_null=True,
        help_text="The details that it books, by position in the batch.",
    )

    class Meta:
        model = LedgerEntry
        fields = [
            *("id", "created_at", "kind", "company_id", "partner_id", "batch_id", "positions", "source_key"),
            *("red_letter", *ACCOUNTS),
        ]


class LedgerBalanceSerializer(Serializer):
    """A debit balance is positive and a credit balance negative; the five add up to zero."""

    company_id = serializers.IntegerField(allow_null=True)
    company_no = serializers.CharField(source="company__company_no", allow_null=True)
    company_name = serializers.CharField(source="company__company_name", allow_null=True)
    rent = AmountField(source="rent_balance")
    payable = AmountField(source="payable_balance")
    in_transit = AmountField(source="in_transit_balance")
    suspense = AmountField(source="suspense_balance")
    bank = AmountField(source="bank_balance")


class LedgerQuerySerializer(Serializer):
    company_id = IdField(required=False)
    partner_id = IdField(required=False)


class LedgerViewSet(ApiViewSet):
    queryset = LedgerEntry.objects.all()
    serializer_class = LedgerEntrySerializer
    required = {"list": Permission.VIEW, "balances": Permission.VIEW}

    @extend_schema(parameters=[LedgerQuerySerializer])
    def list(self, request: Request) -> Response:
        entries = self.get_queryset().filter(**self.query(LedgerQuerySerializer))
        return self.page(LedgerEntrySerializer, entries.prefetch_related("step"))

    @extend_schema(parameters=[LedgerQuerySerializer], responses=LedgerBalanceSerializer(many=True))
    @action(detail=False, pagination_class=None)
    def balances(self, request: Request) -> Response:
        """Each company's five accounts."""
        entries = self.actor.visible(LedgerEntry.objects.filter(**self.query(LedgerQuerySerializer)))
        return self.answer(LedgerBalanceSerializer, entries.company_balances(), many=True)
