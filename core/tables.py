"""The building blocks that the tables of every app share."""

from collections.abc import Iterable
from enum import Enum
from typing import Any, TypeVar

import django_stubs_ext
import pgtrigger
from django.db import models

from core.clock import DbNow
from core.encryption import decrypt, encrypt

django_stubs_ext.monkeypatch()  # lets Django's classes be subscripted

# What a field takes and gives; django-stubs fills them in, with None where it is nullable.
_Set = TypeVar("_Set", contravariant=True)
_Get = TypeVar("_Get", covariant=True)


class MoneyField(models.DecimalField[_Set, _Get]):
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **{"max_digits": 18, "decimal_places": 2, **options})


class MonthField(models.IntegerField[_Set, _Get]):
    """The integer yyyymm."""


class CreatedAtField(models.DateTimeField[_Set, _Get]):
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **{"db_default": DbNow(), "db_comment": "When the row was written.", **options})


class EncryptedField:
    """Marks the columns that `rotate_keys` rewrites."""


class EncryptedTextField(EncryptedField, models.TextField[_Set, _Get]):
    """Text that the database holds only as ciphertext. It cannot be searched."""

    def get_prep_value(self, value: str | None) -> str | None:
        return encrypt(value.encode()).decode() if value else value

    def from_db_value(self, value: str | None, expression: object, connection: object) -> str | None:
        return decrypt(value.encode()).decode() if value else value


class EncryptedBinaryField(EncryptedField, models.BinaryField[_Set, _Get]):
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


def child_of(parent_table: str, column: str) -> list[pgtrigger.Trigger]:
    """A foreign key that is checked once for each statement, where PostgreSQL's own runs a query for each row.

    Goes in `Meta.triggers`. The parent must be `never_deleted`.
    """
    return [
        pgtrigger.Trigger(
            name="parent_exists",
            when=pgtrigger.After,
            operation=pgtrigger.Insert,
            level=pgtrigger.Statement,
            referencing=pgtrigger.Referencing(new="added"),
            func=f"""
                IF EXISTS (
                    SELECT FROM (SELECT DISTINCT {column} FROM added) AS named
                    WHERE (SELECT id FROM {parent_table} WHERE id = named.{column}) IS NULL
                ) THEN
                    RAISE foreign_key_violation USING MESSAGE = 'The {column} names no row of {parent_table}';
                END IF;
                RETURN NULL;
            """,
        ),
        pgtrigger.Protect(
            name="parent_is_fixed",
            when=pgtrigger.After,
            operation=pgtrigger.UpdateOf(column),
            condition=pgtrigger.Condition(f"OLD.{column} <> NEW.{column}"),
        ),
    ]


def never_deleted() -> pgtrigger.Trigger:
    """Goes in `Meta.triggers`. After, not before: a BEFORE trigger would lock each updated row first."""
    operation = pgtrigger.UpdateOf("id") | pgtrigger.Delete
    return pgtrigger.Protect(name="never_deleted", when=pgtrigger.After, operation=operation)


def one_of(name: str, field: str, members: Iterable[Enum]) -> models.CheckConstraint:
    return models.CheckConstraint(name=name, condition=models.Q(**{f"{field}__in": [each.value for each in members]}))


def choices(members: Iterable[Enum]) -> list[tuple[Any, str]]:
    return [(member.value, member.name) for member in members]


def codes(members: Iterable[Enum]) -> str:
    """The stored codes, for a column's comment."""
    return ", ".join(each.name if isinstance(each.value, str) else f"{each.value} {each.name}" for each in members)
