"""People, tokens, the audit log and the maintenance switch: for a tenant's admins."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from core import people, tokens
from core.access import Permission, Role
from core.api.fields import IdField, MomentField
from core.api.serializers import ModelSerializer, ReasonSerializer, Serializer
from core.api.views import ApiViewSet
from core.audit import search_audit_log
from core.installation import set_maintenance
from core.models import AuditEntry, Person, Token


def _roles(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.ChoiceField(list(map(str, Role))), max_length=len(Role), **options)


def _partner_ids() -> serializers.ListField:
    return serializers.ListField(
        child=IdField(), required=False, allow_null=True, max_length=1000, help_text="Null is every partner."
    )


class PersonSerializer(ModelSerializer):
    roles = _roles(read_only=True)

    class Meta:
        model = Person
        fields = ["id", "username", "display_name", "roles", "partner_ids", "is_active", "last_login", "created_at"]


class NewPersonSerializer(Serializer):
    username = serializers.CharField(max_length=100)
    display_name = serializers.CharField(max_length=100, required=False, allow_blank=True)
    password = serializers.CharField(max_length=1000, trim_whitespace=False)
    roles = _roles(allow_empty=False)
    partner_ids = _partner_ids()


class PersonChangeSerializer(Serializer):
    display_name = serializers.CharField(max_length=100, required=False, allow_blank=True)
    password = serializers.CharField(max_length=1000, trim_whitespace=False, required=False)
    roles = _roles(required=False)
    partner_ids = _partner_ids()
    is_active = serializers.BooleanField(required=False)
    reason = serializers.CharField(max_length=500, required=False, allow_blank=True)


class TokenSerializer(ModelSerializer):
    roles = _roles(read_only=True)

    class Meta:
        model = Token
        fields = [
            *("id", "name", "roles", "partner_ids", "person_id"),
            *("created_by", "created_at", "expires_at", "revoked_at"),
        ]


class NewTokenSerializer(Serializer):
    name = serializers.CharField(max_length=90)
    roles = _roles(allow_empty=False)
    partner_ids = _partner_ids()
    expires_at = MomentField(required=False, allow_null=True)


class IssuedTokenSerializer(Serializer):
    token = TokenSerializer()
    secret = serializers.CharField(help_text="Shown only now.")


class AuditEntrySerializer(ModelSerializer):
    class Meta:
        model = AuditEntry
        fields = ["id", "created_at", "actor", "action", "target", "before", "after", "reason", "correlation_id"]


class AuditQuerySerializer(Serializer):
    by = serializers.CharField(required=False, help_text="The actor's name.")
    action = serializers.CharField(required=False, help_text="An action, or its start, such as `order.`.")
    target = serializers.CharField(required=False, help_text="Such as `order:12`.")
    since = MomentField(required=False)
    until = MomentField(required=False)


class MaintenanceSerializer(ReasonSerializer):
    on = serializers.BooleanField()


class _AdminViewSet(ApiViewSet):
    partner_field = None
    all_partners_only = True


class PersonViewSet(mixins.ListModelMixin, mixins.RetrieveModelMixin, _AdminViewSet):
    queryset = Person.objects.order_by("id")
    serializer_class = PersonSerializer
    required = dict.fromkeys(["list", "retrieve", "create", "partial_update"], Permission.ADMIN)

    @extend_schema(request=NewPersonSerializer)
    def create(self, request: Request) -> Response:
        person = people.create_person(actor=self.actor, **self.body(NewPersonSerializer))
        return self.answer(PersonSerializer, person, 201)

    @extend_schema(request=PersonChangeSerializer)
    def partial_update(self, request: Request, pk: str) -> Response:
        person_id, changes = self.get_object().id, self.body(PersonChangeSerializer)
        reason = changes.pop("reason", "")
        return self.answer(PersonSerializer, people.change_person(person_id, changes, actor=self.actor, reason=reason))


class TokenViewSet(mixins.ListModelMixin, _AdminViewSet):
    queryset = Token.objects.all()
    serializer_class = TokenSerializer
    required = dict.fromkeys(["list", "create", "revoke"], Permission.ADMIN)

    @extend_schema(request=NewTokenSerializer, responses={201: IssuedTokenSerializer})
    def create(self, request: Request) -> Response:
        """Issue a service's token."""
        token, secret = tokens.issue_token(actor=self.actor, **self.body(NewTokenSerializer))
        return self.answer(IssuedTokenSerializer, {"token": token, "secret": secret}, 201)

    @extend_schema(request=ReasonSerializer)
    @action(["post"], detail=True)
    def revoke(self, request: Request, pk: str) -> Response:
        tokens.revoke_token(self.get_object(), actor=self.actor, **self.body(ReasonSerializer))
        return self.answer(TokenSerializer, self.get_object())


class AuditViewSet(_AdminViewSet):
    queryset = AuditEntry.objects.all()
    serializer_class = AuditEntrySerializer
    required = {"list": Permission.ADMIN}

    @extend_schema(parameters=[AuditQuerySerializer])
    def list(self, request: Request) -> Response:
        return self.page(AuditEntrySerializer, search_audit_log(self.actor, **self.query(AuditQuerySerializer)))


class MaintenanceViewSet(_AdminViewSet):
    serializer_class = MaintenanceSerializer
    required = {"create": Permission.ADMIN}

    @extend_schema(responses={200: MaintenanceSerializer})
    def create(self, request: Request) -> Response:
        """While it is on, bulk refresh and new batch building wait. `GET /session` shows the switch."""
        switch = self.body(MaintenanceSerializer)
        set_maintenance(actor=self.actor, **switch)
        return self.answer(MaintenanceSerializer, switch)
