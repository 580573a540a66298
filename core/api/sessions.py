"""Logging in and out of the pages."""

from typing import Any

from django.conf import settings
from django.contrib import auth
from django.http import HttpRequest, JsonResponse
from django.middleware.csrf import get_token
from drf_spectacular.utils import extend_schema
from rest_framework import exceptions, serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from core import audit
from core.access import Actor, Permission
from core.api.authentication import SessionAuthentication
from core.api.fields import EnumField
from core.api.problems import problem
from core.api.serializers import Serializer
from core.errors import InvalidInput, Message
from core.installation import under_restore_hold
from core.models import Person, Tenant
from core.people import change_own_password


class CallerSerializer(Serializer):
    name = serializers.CharField()
    display_name = serializers.CharField()
    tenant_name = serializers.CharField()
    permissions = serializers.ListField(child=EnumField(Permission))
    all_partners = serializers.BooleanField()
    maintenance = serializers.BooleanField()
    restore_hold = serializers.BooleanField()


class SessionSerializer(Serializer):
    caller = CallerSerializer(allow_null=True, help_text="Null when nobody is logged in.")
    csrf_token = serializers.CharField(help_text="A session sends this as X-CSRFToken with each write.")
    time_zone = serializers.CharField()
    currency = serializers.CharField()


class LoginSerializer(Serializer):
    username = serializers.CharField(max_length=100)
    password = serializers.CharField(max_length=1000, trim_whitespace=False)


class PasswordChangeSerializer(Serializer):
    old_password = serializers.CharField(max_length=1000, trim_whitespace=False)
    new_password = serializers.CharField(max_length=1000, trim_whitespace=False)


class SessionView(APIView):
    @extend_schema(responses=SessionSerializer)
    def get(self, request: Request) -> Response:
        """Who is calling, and what they may do."""
        return _session(request, request.auth if isinstance(request.auth, Actor) else None)

    @extend_schema(request=LoginSerializer, responses=SessionSerializer)
    def post(self, request: Request) -> Response:
        """Log in. Five wrong passwords lock a login for 15 minutes."""
        SessionAuthentication().enforce_csrf(request)
        login = LoginSerializer(data=request.data)
        login.is_valid(raise_exception=True)
        username = Person.normalize_username(login.validated_data["username"]).upper().lower()
        person = auth.authenticate(request._request, username=username, password=login.validated_data["password"])
        if not isinstance(person, Person):
            raise InvalidInput("The login or the password is wrong.", code="login_failed")
        auth.login(request._request, person)
        audit.record("person.login", actor=person.as_actor(), target=person)
        return _session(request, person.as_actor())

    @extend_schema(responses={200: SessionSerializer})
    def delete(self, request: Request) -> Response:
        """Log out."""
        auth.logout(request._request)
        return _session(request, None)


class PasswordView(APIView):
    @extend_schema(request=PasswordChangeSerializer, responses={204: None})
    def post(self, request: Request) -> Response:
        """Change one's own password. Other sessions of the person end."""
        if not isinstance(request.user, Person):
            raise exceptions.NotAuthenticated
        change = PasswordChangeSerializer(data=request.data)
        change.is_valid(raise_exception=True)
        change_own_password(request.user, **change.validated_data)
        auth.update_session_auth_hash(request._request, request.user)
        return Response(status=204)


def locked_out(request: HttpRequest, *_: Any) -> JsonResponse:
    return problem(429, "login_locked", Message("Too many wrong passwords. Try again in 15 minutes."))


def _session(request: Request, actor: Actor | None) -> Response:
    session = {
        "caller": actor and _caller(actor),
        "csrf_token": get_token(request._request),
        "time_zone": settings.TIME_ZONE,
        "currency": settings.CURRENCY,
    }
    return Response(SessionSerializer(session).data)


def _caller(actor: Actor) -> dict[str, Any]:
    tenant = Tenant.objects.get(id=actor.tenant_id)
    display_name = actor.user_id and Person.objects.get(id=actor.user_id).display_name
    return {
        "name": actor.name,
        "display_name": display_name or actor.name,
        "tenant_name": tenant.name,
        "permissions": sorted(actor.permissions),
        "all_partners": actor.partner_ids is None,
        "maintenance": tenant.maintenance,
        "restore_hold": under_restore_hold(),
    }
