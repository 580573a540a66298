"""Services send a bearer token; pages have a session. Either way `request.auth` is the `Actor`."""

from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.utils.translation import gettext
from drf_spectacular.authentication import SessionScheme
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework import authentication, exceptions
from rest_framework.request import Request

from core.access import Actor
from core.tokens import find_token


class BearerAuthentication(authentication.TokenAuthentication):
    keyword = "Bearer"

    def authenticate_credentials(self, key: str) -> tuple[Any, Actor]:
        token = find_token(key)
        if token is None:
            raise exceptions.AuthenticationFailed(gettext("The token is unknown, expired or revoked."))
        return AnonymousUser(), token.as_actor()


class SessionAuthentication(authentication.SessionAuthentication):
    def authenticate(self, request: Request) -> tuple[Any, Actor] | None:
        found = super().authenticate(request)
        return (found[0], found[0].as_actor()) if found else None


class BearerScheme(OpenApiAuthenticationExtension):
    target_class = BearerAuthentication
    name = "bearerToken"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}


class PageSessionScheme(SessionScheme):
    target_class = "core.api.authentication.SessionAuthentication"
