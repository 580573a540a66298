from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from core.access import Permission
from core.api.fields import MonthField
from core.api.serializers import ModelSerializer, ReasonSerializer, Serializer
from core.api.views import ApiViewSet
from treasury.models import MonthEndReport, MonthEndRow
from treasury.month_end import freeze_report, request_report


class MonthEndRowSerializer(ModelSerializer):
    class Meta:
        model = MonthEndRow
        fields = [
            *("company_no", "company_name", "partner_no", "partner_name"),
            *("opening", "rent", "deductions", "paid", "returned", "closing"),
        ]


class MonthEndSerializer(ModelSerializer):
    class Meta:
        model = MonthEndReport
        fields = ["id", "month", "task_id", "computed_at", "frozen_at", "frozen_by"]


class MonthEndWithRowsSerializer(MonthEndSerializer):
    rows = serializers.ListField(child=MonthEndRowSerializer(), source="ordered_rows", read_only=True)

    class Meta(MonthEndSerializer.Meta):
        fields = [*MonthEndSerializer.Meta.fields, "rows"]


class NewMonthEndSerializer(Serializer):
    month = MonthField()


class MonthEndViewSet(ApiViewSet):
    """Per company and partner: opening + rent - deductions - paid + returns and reversals = closing."""

    queryset = MonthEndReport.objects.order_by("-month")
    partner_field = None
    all_partners_only = True
    required = {
        "list": Permission.VIEW,
        "retrieve": Permission.VIEW,
        "create": Permission.PAY,
        "freeze": Permission.PAY,
    }

    @extend_schema(responses=MonthEndSerializer(many=True))
    def list(self, request: Request) -> Response:
        return self.page(MonthEndSerializer, self.get_queryset())

    @extend_schema(responses=MonthEndWithRowsSerializer)
    def retrieve(self, request: Request, pk: str) -> Response:
        return self.answer(MonthEndWithRowsSerializer, self.get_object())

    @extend_schema(request=NewMonthEndSerializer, responses={202: MonthEndSerializer})
    def create(self, request: Request) -> Response:
        """Work the month's draft out anew; poll its task. A frozen report stays as it is."""
        return self.answer(
            MonthEndSerializer, request_report(actor=self.actor, **self.body(NewMonthEndSerializer)), 202
        )

    @extend_schema(request=ReasonSerializer, responses=MonthEndWithRowsSerializer)
    @action(detail=True, methods=["post"])
    def freeze(self, request: Request, pk: str) -> Response:
        report = freeze_report(self.get_object().month, actor=self.actor, **self.body(ReasonSerializer))
        return self.answer(MonthEndWithRowsSerializer, report)
