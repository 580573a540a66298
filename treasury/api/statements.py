from typing import Any

from django.utils.translation import gettext
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from asynctasks.api.serializers import TaskSerializer
from asynctasks.models import Task
from core.access import Permission
from core.api.fields import AmountField, CardField, EnumField, MessageField
from core.api.files import UploadParser
from core.api.serializers import ModelSerializer, Serializer
from core.api.views import ApiViewSet
from payments.orders.models import Order
from treasury.gateway_setup import account_of_company
from treasury.models import BankEntry, BankStatement
from treasury.models.statements import StatementStatus
from treasury.reconciliation.fetching import request_statements
from treasury.reconciliation.importing import upload_statement
from treasury.reconciliation.order_checks import check_order
from treasury.rules.evidence import Says
from treasury.rules.states import MONEY_GROUPS


class StatementRowErrorSerializer(Serializer):
    row = serializers.IntegerField(allow_null=True)
    column = serializers.CharField(allow_null=True)
    message = MessageField()


class StatementSerializer(ModelSerializer):
    status = EnumField(StatementStatus, read_only=True)
    account_number = CardField(read_only=True)
    error = MessageField(allow_null=True)
    row_errors = serializers.SerializerMethodField()
    warnings = serializers.ListField(child=MessageField(), read_only=True)
    changes = serializers.DictField(child=serializers.IntegerField(), read_only=True, help_text="By new state.")

    class Meta:
        model = BankStatement
        fields = [
            *("id", "name", "gateway_id", "account_number", "period_from", "period_to", "status", "error"),
            *("row_errors", "warnings", "entry_count", "foreign_count", "added_count", "changes", "breaks_opened"),
            *("task_id", "created_by", "created_at", "finished_at"),
        ]

    @extend_schema_field(StatementRowErrorSerializer(many=True))
    def get_row_errors(self, statement: BankStatement) -> Any:
        errors = [dict(zip(("row", "column", "message"), error, strict=True)) for error in statement.row_errors]
        return StatementRowErrorSerializer(errors, many=True).data


class BankEntrySerializer(ModelSerializer):
    says = EnumField(Says, read_only=True)
    account_number = CardField(read_only=True)
    payee_card = CardField(read_only=True)

    class Meta:
        model = BankEntry
        fields = [
            *("id", "statement_id", "batch_no", "reference", "says", "amount", "currency", "account_number"),
            *("payee_card", "payee_name", "bank_reference", "booked_on", "reason"),
        ]


class StatementUploadSerializer(Serializer):
    file = serializers.FileField(help_text="CSV, Excel, camt.053, camt.054 or pain.002.")
    account_number = serializers.CharField(
        required=False, max_length=64, help_text="The paying account. Its gateway's saved columns apply."
    )
    company_no = serializers.CharField(required=False, max_length=64, help_text="Stands for its paying account.")
    period_from = serializers.DateField(required=False, help_text="The file has every booking from this day on.")
    period_to = serializers.DateField(required=False)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if "account_number" in attrs and "company_no" in attrs:
            raise serializers.ValidationError(gettext("Give either accountNumber or companyNo."))
        return attrs


class StatementFetchSerializer(Serializer):
    account_number = serializers.CharField(required=False, max_length=64, help_text="Left out: every paying account.")
    since = serializers.DateField(required=False, help_text="Left out: the first day that is not covered yet.")
    until = serializers.DateField(required=False, help_text="Left out: today.")


class StartedTasksSerializer(Serializer):
    tasks = TaskSerializer(many=True)


class StatementViewSet(ApiViewSet):
    """What banks have said. Importing a statement again, or one that overlaps another, adds nothing."""

    queryset = BankStatement.objects.all()
    partner_field = None
    all_partners_only = True
    required = {
        **dict.fromkeys(("list", "retrieve", "entries"), Permission.VIEW),
        **dict.fromkeys(("upload", "fetch"), Permission.PAY),
    }

    @extend_schema(responses=StatementSerializer(many=True))
    def list(self, request: Request) -> Response:
        return self.page(StatementSerializer, self.get_queryset())

    @extend_schema(responses=StatementSerializer)
    def retrieve(self, request: Request, pk: str) -> Response:
        return self.answer(StatementSerializer, self.get_object())

    @extend_schema(responses=BankEntrySerializer(many=True))
    @action(detail=True)
    def entries(self, request: Request, pk: str) -> Response:
        """The entries that no earlier statement had."""
        return self.page(BankEntrySerializer, self.get_object().entries.order_by("id"))

    @extend_schema(request=StatementUploadSerializer, responses={202: StatementSerializer})
    @action(detail=False, methods=["post"], parser_classes=[UploadParser])
    def upload(self, request: Request) -> Response:
        """Poll the statement, or its task, until it is DONE or REFUSED."""
        fields = self.body(StatementUploadSerializer)
        file = fields.pop("file")
        if "company_no" in fields:
            fields["account_number"] = account_of_company(fields.pop("company_no"), actor=self.actor)
        return self.answer(StatementSerializer, upload_statement(file.file, file.name, actor=self.actor, **fields), 202)

    @extend_schema(request=StatementFetchSerializer, responses={202: StartedTasksSerializer})
    @action(detail=False, methods=["post"])
    def fetch(self, request: Request) -> Response:
        """One task for each gateway that serves statements."""
        task_ids = request_statements(actor=self.actor, **self.body(StatementFetchSerializer))
        return self.answer(StartedTasksSerializer, {"tasks": Task.objects.filter(id__in=task_ids)}, 202)


class CountCheckSerializer(Serializer):
    holds = serializers.BooleanField()
    batches = serializers.IntegerField()
    details = serializers.IntegerField()
    wrong_batches = serializers.ListField(child=serializers.CharField())


MoneyPartsSerializer = type("MoneyPartsSerializer", (Serializer,), {name: AmountField() for name in MONEY_GROUPS})


class SumCheckSerializer(Serializer):
    holds = serializers.BooleanField()
    order_amount = AmountField()
    parts = MoneyPartsSerializer()
    difference = AmountField()


class BankCheckSerializer(Serializer):
    holds = serializers.BooleanField()
    paid_count = serializers.IntegerField()
    paid_amount = AmountField()
    bank_paid_count = serializers.IntegerField()
    bank_paid_amount = AmountField()
    reversed_count = serializers.IntegerField()
    reversed_amount = AmountField()
    bank_reversed_count = serializers.IntegerField()
    bank_reversed_amount = AmountField()
    open_breaks = serializers.IntegerField()
    unconfirmed_batches = serializers.ListField(
        child=serializers.CharField(), help_text="The statements imported so far do not bear these out."
    )


class OrderChecksSerializer(Serializer):
    built = serializers.BooleanField(help_text="False while the order has no batches; the checks then say nothing.")
    hold = serializers.BooleanField(help_text="All three hold.")
    counts = CountCheckSerializer()
    total = SumCheckSerializer()
    bank = BankCheckSerializer()


class OrderChecksViewSet(ApiViewSet):
    queryset = Order.objects.all()
    required = {"checks": Permission.VIEW}

    @extend_schema(responses=OrderChecksSerializer)
    @action(detail=True)
    def checks(self, request: Request, pk: str) -> Response:
        """Counts by batch and state, the order's sum, and our paid and reversed details against the bank's."""
        return self.answer(OrderChecksSerializer, check_order(self.get_object()))
