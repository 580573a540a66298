"""The base of every REST view: who is calling, whether they may, and a write that happens once."""

from collections.abc import Collection, Mapping
from functools import partial
from typing import Any, ClassVar

from django.db.models import QuerySet
from rest_framework import exceptions, serializers, viewsets
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request
from rest_framework.response import Response

from core import audit
from core.access import Actor, Permission
from core.api import idempotency

SerializerClass = type[serializers.BaseSerializer[Any]]


class ApiViewSet(viewsets.GenericViewSet[Any]):
    """Give `queryset` (or build on `super().get_queryset()`), and the actor sees only their tenant and partners."""

    required: ClassVar[Mapping[str, Permission]] = {}  # by action; an action that is not listed is refused
    partner_field: ClassVar[str | None] = "partner_id"  # None where rows belong to no partner
    all_partners_only: ClassVar[bool] = False  # refuse actors who are limited to some partners
    # Actions that change nothing, though they take a body. A long one must not keep a transaction open for its key.
    read_only_actions: ClassVar[Collection[str]] = ()
    lookup_value_regex = "[0-9]{1,18}"
    actor: Actor
    show_cards = False

    def check_permissions(self, request: Request) -> None:
        if not isinstance(request.auth, Actor):
            raise exceptions.NotAuthenticated
        self.actor = request.auth
        if self.action in (None, "metadata"):
            raise exceptions.MethodNotAllowed(str(request.method))
        if self.action not in self.required:
            raise exceptions.PermissionDenied
        self.actor.require(self.required[self.action])
        if self.all_partners_only:
            self.actor.require_all_partners()

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        if request.query_params.get("showCards") == "true":
            self.actor.require(Permission.VIEW_CARDS)
            audit.record("cards.view", actor=self.actor, target=request.path, after=request.query_params.dict())
            self.show_cards = True
        writes = request.method not in SAFE_METHODS and self.action not in self.read_only_actions
        if writes and idempotency.HEADER in request.headers:
            method = str(request.method).lower()
            write = partial(getattr(self, method), request, *args, **kwargs)
            setattr(self, method, lambda *_, **__: idempotency.answer_once(request, self.actor, write))

    def get_queryset(self) -> QuerySet[Any]:
        if getattr(self, "swagger_fake_view", False):
            return super().get_queryset().none()
        return self.actor.visible(super().get_queryset(), partner_field=self.partner_field)

    def get_serializer_context(self) -> dict[str, Any]:
        return {**super().get_serializer_context(), "show_cards": self.show_cards}

    def body(self, serializer_class: SerializerClass) -> dict[str, Any]:
        """The checked request body, in snake_case."""
        serializer = serializer_class(data=self.request.data, context=self.get_serializer_context())
        serializer.is_valid(raise_exception=True)
        return dict(serializer.validated_data)

    def query(self, serializer_class: SerializerClass) -> dict[str, Any]:
        """The checked query parameters, in snake_case. Declare them with `extend_schema(parameters=[...])`."""
        serializer = serializer_class(data=self.request.query_params, context={"query": True})
        serializer.is_valid(raise_exception=True)
        given = {field.source for name, field in serializer.fields.items() if name in self.request.query_params}  # type: ignore[attr-defined]
        # DRF reads a missing checkbox as False; a missing query parameter means "any".
        return {name: found for name, found in serializer.validated_data.items() if name in given or found}

    def answer(self, serializer_class: SerializerClass, shown: Any, status: int = 200, many: bool = False) -> Response:
        return Response(serializer_class(shown, many=many, context=self.get_serializer_context()).data, status)

    def page(self, serializer_class: SerializerClass, queryset: QuerySet[Any, Any]) -> Response:
        rows = self.paginate_queryset(queryset)
        return self.get_paginated_response(self.answer(serializer_class, rows, many=True).data)
