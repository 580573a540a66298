from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from core.access import Permission
from core.api.serializers import Serializer
from core.api.views import ApiViewSet
from partners.endpoints import EndpointSettings, configure_endpoint, endpoint_of
from partners.keys import public_half
from partners.models import Endpoint, Partner

MAX_PEM_LENGTH = 16_384


class EndpointSerializer(Serializer):
    url = serializers.CharField(allow_blank=True)
    enabled = serializers.BooleanField()
    idempotent = serializers.BooleanField()
    org_code = serializers.CharField(allow_blank=True)
    has_keys = serializers.BooleanField(help_text="The orgCode and all three keys are set. No secret is ever shown.")
    our_public_key = serializers.SerializerMethodField(help_text="For the partner, to check our signatures with.")

    def get_our_public_key(self, endpoint: Endpoint) -> str | None:
        return public_half(endpoint.signing_key) if endpoint.signing_key else None


class EndpointSettingsSerializer(Serializer):
    """A field that is left out keeps its stored value."""

    url = serializers.CharField(required=False, allow_blank=True, max_length=2000, help_text="https, unless loopback.")
    enabled = serializers.BooleanField(required=False)
    idempotent = serializers.BooleanField(required=False, help_text="The partner drops a repeated requestNo.")
    org_code = serializers.CharField(required=False, help_text="Our name in the envelope.")
    aes_key = serializers.CharField(required=False, max_length=100, help_text="32 bytes in base64.")
    signing_key = serializers.CharField(
        required=False,
        max_length=MAX_PEM_LENGTH,
        help_text="Our RSA private key in PEM. Made for you if there is none.",
    )
    partner_public_key = serializers.CharField(required=False, max_length=MAX_PEM_LENGTH, help_text="RSA, in PEM.")


class EndpointViewSet(ApiViewSet):
    """Where a partner takes notices, and the keys for them."""

    queryset = Partner.objects.all()
    partner_field = "id"
    required = {"endpoint": Permission.ADMIN, "configure": Permission.ADMIN}

    @extend_schema(responses=EndpointSerializer)
    @action(detail=True)
    def endpoint(self, request: Request, pk: str) -> Response:
        return self.answer(EndpointSerializer, endpoint_of(int(pk), actor=self.actor))

    @extend_schema(request=EndpointSettingsSerializer, responses=EndpointSerializer)
    @endpoint.mapping.put
    def configure(self, request: Request, pk: str) -> Response:
        settings = EndpointSettings(**self.body(EndpointSettingsSerializer))
        return self.answer(EndpointSerializer, configure_endpoint(int(pk), settings, actor=self.actor))
