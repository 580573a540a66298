from typing import Any

from django.db.models import QuerySet
from rest_framework import serializers
from rest_framework.pagination import BasePagination
from rest_framework.request import Request
from rest_framework.response import Response

from core.api.fields import MAX_ID
from core.api.serializers import Serializer

DEFAULT_PAGE_SIZE = 50
MAX_PAGE_SIZE = 1000


class _PageQuery(Serializer):
    cursor = serializers.IntegerField(required=False, min_value=0, max_value=MAX_ID)
    limit = serializers.IntegerField(default=DEFAULT_PAGE_SIZE, min_value=1, max_value=MAX_PAGE_SIZE)


class KeysetPagination(BasePagination):
    """Pages by the one unique integer column that the queryset is ordered by (newest first if it has no order)."""

    def paginate_queryset(self, queryset: QuerySet[Any], request: Request, view: Any = None) -> list[Any]:
        query = _PageQuery(data=request.query_params, context={"query": True})
        query.is_valid(raise_exception=True)
        cursor, limit = query.validated_data.get("cursor"), query.validated_data["limit"]
        (ordering,) = map(str, queryset.query.order_by or ["-pk"])
        key = ordering.removeprefix("-")
        if cursor is not None:
            queryset = queryset.filter(**{f"{key}__{'gt' if key == ordering else 'lt'}": cursor})
        found = list(queryset.order_by(ordering)[: limit + 1])
        self.next_cursor = None
        if len(found) > limit:
            last = found[limit - 1]
            self.next_cursor = str(last[key] if isinstance(last, dict) else getattr(last, key))
        return found[:limit]

    def get_paginated_response(self, data: Any) -> Response:
        return Response({"results": data, "nextCursor": self.next_cursor})

    def get_paginated_response_schema(self, schema: dict[str, Any]) -> dict[str, Any]:
        next_cursor = {"type": "string", "nullable": True, "description": "Null on the last page."}
        return {
            "type": "object",
            "required": ["results", "nextCursor"],
            "properties": {"results": schema, "nextCursor": next_cursor},
        }

    def get_schema_operation_parameters(self, view: Any) -> list[dict[str, Any]]:
        limit = {"type": "integer", "minimum": 1, "maximum": MAX_PAGE_SIZE, "default": DEFAULT_PAGE_SIZE}
        return [
            {"name": "cursor", "in": "query", "description": "The last `nextCursor`.", "schema": {"type": "string"}},
            {"name": "limit", "in": "query", "description": "Rows in a page.", "schema": limit},
        ]
