"""Set-based SQL on Django's connection, for managers that work on many rows as plain tuples.

Values are always bound, on the server: a parameter whose type PostgreSQL cannot infer needs a cast (`%s::bigint`),
and a call takes one statement. Table and column names come from code, never from input.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence, Sized
from functools import lru_cache
from typing import Any
from uuid import uuid4

import msgspec
import psycopg
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper

Params = Sequence[Any] | Mapping[str, Any] | None

PREPARED_STATEMENTS = 256
FEW_KEYS = 100

# For `key = ...` with an `int_array`. The index is walked once, three times faster than a probe for each key. The
# subquery hides the array's length, so that no statistics make the planner scan the table instead.
ANY_KEY = "ANY((SELECT %s::bigint[])::bigint[])"


class RowCountMismatch(Exception):
    """A write by primary key did not reach exactly the rows it named."""


def _connection(database: BaseDatabaseWrapper) -> psycopg.Connection:
    database.ensure_connection()
    database.validate_no_broken_transaction()
    return database.connection


@lru_cache(maxsize=PREPARED_STATEMENTS)
def _kept_cursor(connection: psycopg.Connection, statement: str) -> tuple[psycopg.Cursor[tuple[Any, ...]], str]:
    """A cursor that runs the very same string again need not look its adapters up anew."""
    connection.prepared_max = PREPARED_STATEMENTS
    return psycopg.Cursor(connection), statement


def _run(statement: str, params: Params, prepare: bool) -> psycopg.Cursor[tuple[Any, ...]]:
    database = connections[DEFAULT_DB_ALIAS]
    with database.wrap_database_errors:
        connection = _connection(database)
        cursor, statement = _kept_cursor(connection, statement) if prepare else (psycopg.Cursor(connection), statement)
        return cursor.execute(statement, params, prepare=prepare)


def rows(statement: str, params: Params = None, *, prepare: bool = False) -> list[tuple[Any, ...]]:
    """Every row. `prepare` keeps the plan, for small statements that run very often. jsonb arrives as text."""
    return _run(statement, params, prepare).fetchall()


def row(statement: str, params: Params = None, *, prepare: bool = False) -> tuple[Any, ...] | None:
    return _run(statement, params, prepare).fetchone()


def value(statement: str, params: Params = None, *, prepare: bool = False) -> Any:
    """The first column of the first row, or None."""
    found = row(statement, params, prepare=prepare)
    return found[0] if found else None


def column(statement: str, params: Params = None, *, prepare: bool = False) -> list[Any]:
    return [found[0] for found in rows(statement, params, prepare=prepare)]


def are_few(keys: Sized) -> bool:
    """Whether to `prepare` a look-up of these keys: planning is most of its cost, and a stale plan little harm."""
    return len(keys) <= FEW_KEYS


def by_key(table: str, columns: str, keys: Collection[int], *, key: str = "id") -> dict[int, tuple[Any, ...]]:
    """The rows that have these keys. Each starts with its key."""
    statement = f"SELECT {key}, {columns} FROM {table} WHERE {key} = {ANY_KEY}"
    return {found[0]: found for found in rows(statement, [int_array(keys)], prepare=are_few(keys))}


def batches(statement: str, params: Params = None, *, size: int) -> Iterator[list[tuple[Any, ...]]]:
    """The rows of one snapshot, `size` at a time; other statements may run in between.

    Outside a transaction the server sets the whole result aside first, so a slow reader holds nothing up.
    """
    database = connections[DEFAULT_DB_ALIAS]
    database.ensure_connection()
    held = not database.in_atomic_block
    with (
        database.wrap_database_errors,
        psycopg.ServerCursor(database.connection, f"batches_{uuid4().hex}", withhold=held) as cursor,
    ):
        cursor.execute(statement, params)
        while some := cursor.fetchmany(size):
            yield some


def execute(statement: str, params: Params = None, *, prepare: bool = False) -> int:
    """Run a statement and return how many rows it wrote."""
    return _run(statement, params, prepare).rowcount


def int_array(values: Iterable[int | bool | None]) -> str:
    """An array parameter for `%s::bigint[]`, written many times faster than the driver adapts a list."""
    listed = values if isinstance(values, list | tuple) else list(values)
    return "{" + msgspec.json.encode(listed)[1:-1].decode() + "}"


def amount(fen: int) -> str:
    """An amount for `copy_rows`, written many times faster than a Decimal."""
    return f"{fen}e-2"


def json(document: object) -> str | None:
    """A parameter for `%s::jsonb`; None stays NULL."""
    return None if document is None else msgspec.json.encode(document).decode()


def copy_rows(table: str, columns: Sequence[str], new_rows: Iterable[Sequence[Any]]) -> int:
    """Insert through COPY and return the count. `new_rows` must not query the database while it is read."""
    database = connections[DEFAULT_DB_ALIAS]
    with database.wrap_database_errors:
        cursor = psycopg.Cursor(_connection(database))
        with cursor.copy(f"COPY {table} ({', '.join(columns)}) FROM STDIN") as copy:
            for new_row in new_rows:
                copy.write_row(new_row)
        return cursor.rowcount


_WHOLE_TYPES = frozenset({"smallint", "int", "integer", "bigint", "boolean", "bool", "fen"})


def unnest(columns: Mapping[str, str], source_rows: Sequence[Sequence[Any]]) -> tuple[str, list[Any]]:
    """A FROM item named `v` that holds the rows, and its parameters.

    `columns` maps each name to its PostgreSQL type. "fen" takes whole fen and gives an amount.
    """
    by_column = zip(*source_rows, strict=True) if source_rows else [() for _ in columns]
    # The driver adapts a list of texts many times slower than they are written as JSON.
    params = [
        int_array(values) if kind in _WHOLE_TYPES else json(values)
        for kind, values in zip(columns.values(), by_column, strict=True)
    ]
    selected = ", ".join(f"{_unpacked(kind)} AS {name}" for name, kind in columns.items())
    return f"(SELECT {selected}) AS v", params


def _unpacked(kind: str) -> str:
    if kind == "fen":
        return "unnest(%s::bigint[]) * 0.01"
    return f"unnest(%s::{kind}[])" if kind in _WHOLE_TYPES else f"json_array_elements_text(%s::json)::{kind}"


def update_rows(
    table: str,
    columns: Mapping[str, str],
    changed_rows: Sequence[Sequence[Any]],
    *,
    key: str = "id",
    also_set: str = "",
) -> None:
    """Write rows of `(key, *columns)` by primary key, and raise unless each one was there.

    `also_set` adds fixed assignments, such as "version = t.version + 1".
    """
    if not changed_rows:
        return
    source, params = unnest({key: "bigint", **columns}, changed_rows)
    assignments = ", ".join(filter(None, [*(f"{name} = v.{name}" for name in columns), also_set]))
    keys = [changed[0] for changed in changed_rows]
    # The range keeps the planner from scanning the whole table for each group.
    written = execute(
        f"UPDATE {table} AS t SET {assignments} FROM {source} WHERE t.{key} = v.{key} AND t.{key} BETWEEN %s AND %s",
        [*params, min(keys), max(keys)],
    )
    if written != len(changed_rows):
        raise RowCountMismatch(f"{table}: wrote {written} of {len(changed_rows)} rows")


def reserve_ids(table: str, count: int) -> list[int]:
    """Fresh primary keys, ascending, for rows that are about to be copied in."""
    sequence = value("SELECT pg_get_serial_sequence(%s, 'id')", [table])
    return column("SELECT nextval(%s::regclass) FROM generate_series(1, %s::int)", [sequence, count])


def analyze(*tables: str) -> None:
    """Refresh the planner's statistics after a large load, unless a vacuum is already at it."""
    execute(f"ANALYZE (SKIP_LOCKED) {', '.join(tables)}")


def rows_last_counted(table: str) -> float:
    """As of the table's statistics; negative if it has none."""
    return value("SELECT reltuples FROM pg_class WHERE oid = %s::regclass", [table])


def is_contention(error: BaseException) -> bool:
    """Whether the database gave up on a lock, so that the same work may well succeed a moment later."""
    contention = psycopg.errors.LockNotAvailable | psycopg.errors.DeadlockDetected | psycopg.errors.SerializationFailure
    return isinstance(error.__cause__, contention)
