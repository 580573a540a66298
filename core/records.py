"""Reads and writes single model instances through prepared statements.

The ORM takes up to a millisecond to compile a statement for a wide row, which a step that runs for every batch would
pay dozens of times. A row is written as one JSON document, so encrypted and binary columns cannot be written here.
"""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection, models
from django.db.models.expressions import DatabaseDefault
from django.db.transaction import TransactionManagementError

from core import sql
from core.tables import EncryptedField

M = TypeVar("M", bound=models.Model)


def select(model: type[M], clauses: str, params: sql.Params) -> list[M]:
    """`clauses` is all that follows the table's name."""
    statement, names, converters = _reading(model)
    found = [model.from_db(DEFAULT_DB_ALIAS, names, row) for row in sql.rows(statement + clauses, params, prepare=True)]
    for record in found:
        for name, convert in converters:
            setattr(record, name, convert(getattr(record, name), None, connection))
    return found


def first(model: type[M], clauses: str, params: sql.Params) -> M | None:
    return next(iter(select(model, clauses, params)), None)


def get(model: type[M], record_id: int, locking: str = "") -> M:
    if (record := first(model, f"WHERE id = %s {locking}", [record_id])) is None:
        raise model.DoesNotExist(f"{model.__name__} {record_id}")  # type: ignore[attr-defined]
    return record


def lock(model: type[M], record_id: int, *, wait: bool = True) -> M:
    """Until the transaction ends, and without blocking inserts that only refer to the row."""
    if not connection.in_atomic_block:
        raise TransactionManagementError("A lock needs a transaction.")
    return get(model, record_id, "FOR NO KEY UPDATE" if wait else "FOR NO KEY UPDATE NOWAIT")


def insert(record: M) -> M:
    """Sets the record's id. What else the database filled in is not read back."""
    given = {name: value for name, value in _document(record).items() if not isinstance(value, DatabaseDefault)}
    table, columns = record._meta.db_table, ", ".join(f'"{column}"' for column in given)
    record.pk = sql.value(
        f"INSERT INTO {table} ({columns}) SELECT {columns} FROM json_populate_record(NULL::{table}, %s) RETURNING id",
        [sql.json(given)],
        prepare=True,
    )
    record._state.adding = False
    return record


def update(record: models.Model, only: Sequence[str] = ()) -> None:
    """Write all of a record that was read whole, or `only` these columns."""
    whole = _document(record)
    given = {column: whole[column] for column in only} if only else whole
    table, columns = record._meta.db_table, ", ".join(f'"{column}"' for column in given)
    source = f"SELECT {columns} FROM json_populate_record(NULL::{table}, %s)"
    if not sql.execute(
        f"UPDATE {table} SET ({columns}) = ({source}) WHERE id = %s", [sql.json(given), record.pk], prepare=True
    ):
        raise sql.RowCountMismatch(f"{table}: there is no row {record.pk}")


@cache
def _reading(model: type[models.Model]) -> tuple[str, list[str], list[tuple[str, Callable[..., Any]]]]:
    fields = model._meta.concrete_fields
    columns = ", ".join(f'"{field.column}"' for field in fields)
    converters = [(field.attname, field.from_db_value) for field in fields if hasattr(field, "from_db_value")]
    return f"SELECT {columns} FROM {model._meta.db_table} ", [field.attname for field in fields], converters


def _document(record: models.Model) -> dict[str, Any]:
    return {column: getattr(record, name) for column, name in _written(type(record))}


@cache
def _written(model: type[models.Model]) -> list[tuple[str, str]]:
    fields = [field for field in model._meta.concrete_fields if not field.primary_key]
    if any(isinstance(field, EncryptedField | models.BinaryField) for field in fields):
        raise TypeError(f"{model.__name__} has a column that JSON cannot carry.")
    return [(str(field.column), field.attname) for field in fields]
