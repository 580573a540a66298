from typing import Any

from django.utils.translation import gettext
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from core.access import Permission
from core.api.fields import CardField, EnumField
from core.api.serializers import ModelSerializer, ReasonSerializer, Serializer
from core.api.views import ApiViewSet
from treasury import gateway_setup
from treasury.gateways.base import GatewayKind
from treasury.gateways.registry import public_settings, settings_schema
from treasury.models import GatewayConfig


class GatewaySerializer(ModelSerializer):
    pay_account_number = CardField(read_only=True)
    company_nos = serializers.SerializerMethodField(help_text="The companies that pay from the account.")
    kind = EnumField(GatewayKind, read_only=True)
    settings = serializers.SerializerMethodField(help_text="Without the secrets.")

    class Meta:
        model = GatewayConfig
        fields = ["id", "pay_account_number", "company_nos", "kind", "settings", "active", *gateway_setup.LIMITS]

    def get_company_nos(self, config: GatewayConfig) -> list[str]:
        return gateway_setup.company_numbers(config)

    def get_settings(self, config: GatewayConfig) -> dict[str, Any]:
        return public_settings(config.kind, config.decoded_settings())


def _limit_field(name: str) -> serializers.IntegerField:
    allowed = gateway_setup.LIMITS[name]
    return serializers.IntegerField(required=False, min_value=allowed[0], max_value=allowed[-1])


class ConfigureGatewaySerializer(Serializer):
    pay_account_number = serializers.CharField(required=False, max_length=64, help_text="Give this or companyNo.")
    company_no = serializers.CharField(required=False, max_length=64, help_text="Stands for its paying account.")
    kind = EnumField(GatewayKind, default=GatewayKind.TJB_PAYMENT)
    settings = serializers.DictField(default=dict, help_text="See gateways/kinds. What is left out stays as it is.")
    same_bank = serializers.BooleanField(default=False, help_text="Only the address moved: sent batches follow it.")
    max_in_flight = _limit_field("max_in_flight")
    max_per_second = _limit_field("max_per_second")
    breaker_percent = _limit_field("breaker_percent")
    breaker_minimum = _limit_field("breaker_minimum")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if ("pay_account_number" in attrs) == ("company_no" in attrs):
            raise serializers.ValidationError(gettext("Give either payAccountNumber or companyNo."))
        return attrs


class GatewayKindSerializer(Serializer):
    kind = EnumField(GatewayKind)
    schema = serializers.DictField(help_text="The JSON Schema of its settings; secrets are writeOnly.")


class GatewayViewSet(ApiViewSet):
    queryset = GatewayConfig.objects.all()
    serializer_class = GatewaySerializer
    partner_field = None
    all_partners_only = True
    required = dict.fromkeys(["list", "retrieve", "create", "retire", "kinds"], Permission.ADMIN)

    def list(self, request: Request) -> Response:
        return self.page(GatewaySerializer, self.get_queryset())

    def retrieve(self, request: Request, pk: str) -> Response:
        return self.answer(GatewaySerializer, self.get_object())

    @extend_schema(request=ConfigureGatewaySerializer, responses=GatewaySerializer)
    def create(self, request: Request) -> Response:
        """Give a paying account a gateway, or change the one that it has."""
        body = self.body(ConfigureGatewaySerializer)
        if "company_no" in body:
            body["pay_account_number"] = gateway_setup.account_of_company(body.pop("company_no"), actor=self.actor)
        return self.answer(GatewaySerializer, gateway_setup.configure_gateway(**body, actor=self.actor))

    @extend_schema(request=ReasonSerializer, responses=GatewaySerializer)
    @action(detail=True, methods=["post"])
    def retire(self, request: Request, pk: str) -> Response:
        """Send no new batch through this gateway."""
        retired = gateway_setup.retire_gateway(int(pk), actor=self.actor, **self.body(ReasonSerializer))
        return self.answer(GatewaySerializer, retired)

    @extend_schema(responses=GatewayKindSerializer(many=True))
    @action(detail=False, pagination_class=None)
    def kinds(self, request: Request) -> Response:
        kinds = [{"kind": kind, "schema": settings_schema(kind)} for kind in GatewayKind]
        return self.answer(GatewayKindSerializer, kinds, many=True)
