"""Serializers are written in snake_case; the wire is camelCase."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext
from rest_framework import serializers

from core import tables
from core.api.fields import AmountField, MonthField


def camel_case(name: str) -> str:
    first, *rest = name.split("_")
    return first + "".join(word.capitalize() for word in rest)


class Serializer(serializers.Serializer[Any]):
    """`validated_data` keeps snake_case. A check of one field belongs in that field's `validators`."""

    def get_fields(self) -> dict[str, Any]:
        fields = {}
        for name, field in super().get_fields().items():
            wire_name = camel_case(name)
            if isinstance(field, serializers.SerializerMethodField):
                field.method_name = field.method_name or f"get_{name}"
            field.source = None if (source := field.source or name) == wire_name else source
            fields[wire_name] = field
        return fields

    def to_internal_value(self, data: Any) -> Any:
        # A mistyped key must not silently widen a selection or drop an exclusion.
        if isinstance(data, Mapping) and not self.context.get("query"):
            unknown = [name for name in data if name not in self.fields]
            if unknown:
                raise serializers.ValidationError({name: [gettext("This field is unknown.")] for name in unknown[:20]})
        return super().to_internal_value(data)


class ModelSerializer(Serializer, serializers.ModelSerializer[Any]):
    serializer_field_mapping = {
        **serializers.ModelSerializer.serializer_field_mapping,
        tables.MoneyField: AmountField,
        tables.MonthField: MonthField,
    }

    def get_extra_kwargs(self) -> dict[str, Any]:
        """A model serializer only shows rows, so the schema marks each of its fields as always present."""
        return {name: {"read_only": True} for name in self.Meta.fields}

    def get_validators(self) -> list[Any]:
        return []


class ReasonSerializer(Serializer):
    reason = serializers.CharField(max_length=500, help_text="Why; it goes into the audit log.")
