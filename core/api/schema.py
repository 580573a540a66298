"""Adds to each operation of the OpenAPI schema what `ApiViewSet` does for all of them."""

from typing import Any

from drf_spectacular import openapi
from drf_spectacular.utils import OpenApiParameter

from core.api import idempotency
from core.api.problems import MEDIA_TYPE, ProblemSerializer

_IDEMPOTENCY_KEY = OpenApiParameter(
    idempotency.HEADER,
    {"type": "string", "minLength": 1, "maxLength": idempotency.MAX_KEY_LENGTH},
    "header",
    description="A repeat with the same key and content returns the first answer.",
)
_ID = OpenApiParameter("id", {"type": "integer", "format": "int64", "minimum": 1}, "path")
_SHOW_CARDS = OpenApiParameter("showCards", bool, description="Show cards in full; needs the right, and is audited.")


class AutoSchema(openapi.AutoSchema):
    def get_override_parameters(self) -> list[Any]:
        if not hasattr(self.view, "required"):
            return []
        in_path = [_ID] if "{id}" in self.path else []
        return [*in_path, _SHOW_CARDS if self.method == "GET" else _IDEMPOTENCY_KEY]

    def get_operation(self, *args: Any, **kwargs: Any) -> dict[str, Any] | None:
        operation = super().get_operation(*args, **kwargs)
        if operation is None:
            return None
        problem = self.resolve_serializer(ProblemSerializer(), "response").ref
        operation["responses"]["4XX"] = {"description": "Refused.", "content": {MEDIA_TYPE: {"schema": problem}}}
        if permission := getattr(self.view, "required", {}).get(getattr(self.view, "action", None)):
            operation["x-permission"] = permission.value
        return operation
