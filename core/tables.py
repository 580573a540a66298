"""The building blocks that the tables of every app share."""

from collections.abc import Iterable
from datetime import datetime
from decimal import Decimal
from enum import Enum
from typing import TYPE_CHECKING, Any

import pgtrigger
from django.db import models

from core.clock import DbNow
from core.encryption import decrypt, encrypt

if TYPE_CHECKING:
    _Decimal = models.DecimalField[Any, Decimal]
    _Integer = models.IntegerField[Any, int]
    _DateTime = models.DateTimeField[Any, datetime]
    _Text = models.TextField[Any, str]
    _Binary = models.BinaryField[Any, bytes]
else:
    _Binary = models.BinaryField
    _Decimal, _Integer, _DateTime, _Text = (
        models.DecimalField,
        models.IntegerField,
        models.DateTimeField,
        models.TextField,
    )


class MoneyField(_Decimal):
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **{"max_digits": 18, "decimal_places": 2, **options})


class MonthField(_Integer):
    """The integer yyyymm."""


class CreatedAtField(_DateTime):
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **{"db_default": DbNow(), "db_comment": "When the row was written.", **options})


class EncryptedField:
    """Marks the columns that `rotate_keys` rewrites."""


class EncryptedTextField(EncryptedField, _Text):
    """Text that the database holds only as ciphertext. It cannot be searched."""

    def get_prep_value(self, value: str | None) -> str | None:
        return encrypt(value.encode()).decode() if value else value

    def from_db_value(self, value: str | None, expression: object, connection: object) -> str | None:
        return decrypt(value.encode()).decode() if value else value


class EncryptedBinaryField(EncryptedField, _Binary):
    def get_prep_value(self, value: bytes) -> bytes:
        return encrypt(value)

    def from_db_value(self, value: bytes, expression: object, connection: object) -> bytes:
        return decrypt(bytes(value))


class TenantModel(models.Model):
    id = models.BigAutoField(primary_key=True, db_comment="Primary key.")
    # Tenants are never deleted, and a checked key would make every insert share a lock on one row.
    tenant = models.ForeignKey(
        "core.Tenant",
        models.DO_NOTHING,
        related_name="+",
        db_index=False,
        db_constraint=False,
        db_comment="The tenant that owns the row.",
    )

    class Meta:
        abstract = True


class Storage(models.BaseConstraint):
    """A table's storage parameters, in `Meta.constraints`. A low fillfactor keeps updates heap-only."""

    def __init__(self, *, name: str, **parameters: int) -> None:
        super().__init__(name=name)
        self.parameters = parameters

    def constraint_sql(self, model: Any, schema_editor: Any) -> Any:
        schema_editor.deferred_sql.append(self.create_sql(model, schema_editor))

    def create_sql(self, model: Any, schema_editor: Any) -> Any:
        assignments = ", ".join(f"{name} = {number:d}" for name, number in self.parameters.items())
        return f"ALTER TABLE {model._meta.db_table} SET ({assignments})"

    def remove_sql(self, model: Any, schema_editor: Any) -> Any:
        return f"ALTER TABLE {model._meta.db_table} RESET ({', '.join(self.parameters)})"

    def validate(self, *args: Any, **kwargs: Any) -> None:
        pass

    def deconstruct(self) -> Any:
        path, args, kwargs = super().deconstruct()
        return path, args, {**kwargs, **self.parameters}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Storage) and self.deconstruct() == other.deconstruct()


def append_only() -> pgtrigger.Trigger:
    """Goes in `Meta.triggers`."""
    return pgtrigger.Protect(name="append_only", operation=pgtrigger.Update | pgtrigger.Delete)


def one_of(name: str, field: str, members: Iterable[Enum]) -> models.CheckConstraint:
    return models.CheckConstraint(name=name, condition=models.Q(**{f"{field}__in": [each.value for each in members]}))


def choices(members: Iterable[Enum]) -> list[tuple[Any, str]]:
    return [(member.value, member.name) for member in members]


def codes(members: Iterable[Enum]) -> str:
    """The stored codes, for a column's comment."""
    return ", ".join(each.name if isinstance(each.value, str) else f"{each.value} {each.name}" for each in members)
