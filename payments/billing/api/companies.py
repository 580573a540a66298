from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from core.access import Permission
from core.api.fields import CardField
from core.api.serializers import ModelSerializer, Serializer
from core.api.views import ApiViewSet
from payments.billing.companies import change_company, create_company
from payments.billing.models import ProjectCompany


class CompanySerializer(ModelSerializer):
    pay_account_number = CardField(read_only=True)

    class Meta:
        model = ProjectCompany
        fields = [
            *("id", "company_no", "company_name", "asset_manager"),
            *("pay_account_number", "pay_account_name", "pay_open_bank"),
        ]


class CompanyChangeSerializer(Serializer):
    company_name = serializers.CharField(max_length=200, required=False)
    asset_manager = serializers.CharField(max_length=200, required=False, allow_blank=True)
    pay_account_number = serializers.RegexField(r"^[0-9A-Za-z]+\Z", max_length=64, required=False)
    pay_account_name = serializers.CharField(max_length=200, required=False)
    pay_open_bank = serializers.CharField(max_length=200, required=False)


class NewCompanySerializer(CompanyChangeSerializer):
    company_no = serializers.CharField(max_length=64)
    company_name = serializers.CharField(max_length=200)
    pay_account_number = serializers.RegexField(r"^[0-9A-Za-z]+\Z", max_length=64)
    pay_account_name = serializers.CharField(max_length=200)
    pay_open_bank = serializers.CharField(max_length=200)


class CompanyViewSet(mixins.ListModelMixin, mixins.RetrieveModelMixin, ApiViewSet):
    queryset = ProjectCompany.objects.order_by("id")
    serializer_class = CompanySerializer
    partner_field = None
    required = {
        **dict.fromkeys(["list", "retrieve"], Permission.VIEW),
        **dict.fromkeys(["create", "partial_update"], Permission.ADMIN),
    }

    @extend_schema(request=NewCompanySerializer, responses={201: CompanySerializer})
    def create(self, request: Request) -> Response:
        archive = self.body(NewCompanySerializer)
        return self.answer(CompanySerializer, create_company(archive.pop("company_no"), archive, actor=self.actor), 201)

    @extend_schema(request=CompanyChangeSerializer)
    def partial_update(self, request: Request, pk: str) -> Response:
        company = self.get_object()
        change_company(company, self.body(CompanyChangeSerializer), actor=self.actor)
        return self.answer(CompanySerializer, company)
