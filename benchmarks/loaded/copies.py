"""Makes a small real run large, by copying its rows in SQL. `verify` finds nothing wrong with the result."""

from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.models import Model

from asynctasks.models import Task
from benchmarks.loaded.sample import SAMPLE_SIZE
from core import sql
from payments.billing.models import (
    Account,
    AccountGuard,
    Bill,
    Difference,
    PartnerAccount,
    PartnerBill,
    PaymentResult,
    ScopeGuard,
    Station,
)
from payments.orders.models import ApprovalRecord, BillLock, Order, OrderCompany, OrderLine, ReviewProgress, Tally
from payments.rules.scopes import MONTHS_PER_ACCOUNT
from payments.snapshots.models import Snapshot
from treasury.models import BankBatch, BankEntry, Batch, BatchStep, Detail, GatewayRequest, LedgerEntry
from treasury.rules.serials import BATCH_NO_WIDTH, IDS_PER_BATCH

CONNECTIONS = 3
MARK_WIDTH = 4
MAX_COPIES = 10**MARK_WIDTH
ONLY_COPIED: Mapping[type[Model], str] = {Task: "finished_at IS NOT NULL", LedgerEntry: "step_id IS NOT NULL"}


class Rewrite(NamedTuple):
    """The SQL for a column of copy number `copy`, where `{}` is the column."""

    template: str
    columns: str


def multiply(copies: int) -> None:
    """Every account, line, batch and task is there `copies` times afterwards, in the same orders."""
    own_ids = _own_ids()
    rewrites = {name: rewrite.template for rewrite in _rewrites() for name in rewrite.columns.split()}
    statements = [_insert(model, {**rewrites, **own}, copies) for model, own in own_ids.items()]
    with ThreadPoolExecutor(CONNECTIONS) as pool:
        list(pool.map(_run_without_triggers, [*statements, *_scaled_totals(copies)]))
    for statement in connection.ops.sequence_reset_sql(no_style(), list(own_ids)):
        sql.execute(statement)
    sql.execute("ANALYZE")


def _shifted(model: type[Model], factor: int = 1) -> str:
    """Past the table's highest id."""
    highest = sql.value(f"SELECT coalesce(max({model._meta.pk.column}), 0) FROM {model._meta.db_table}")
    return f"{{}} + copy * {highest * factor}"


def _marked(start: int) -> str:
    return f"overlay({{}} PLACING lpad(copy::text, {MARK_WIDTH}, '0') FROM {start})"


def _rewrites() -> list[Rewrite]:
    """By column name, which means the same in every table."""
    serials = "batch_no external_request_serial_no reference idempotent_key"
    return [
        Rewrite(_shifted(Station), "station_id"),
        Rewrite(_shifted(AccountGuard), "account_id"),
        Rewrite(_shifted(AccountGuard, MONTHS_PER_ACCOUNT), "scope_id bill_id partner_bill_id"),
        Rewrite(_shifted(OrderLine), "line_id order_bill_id locked_order_bill_id"),
        Rewrite(_shifted(Batch), "batch_id batch_index"),
        Rewrite(_shifted(BatchStep), "step_id"),
        Rewrite(f"{{}} + copy * {SAMPLE_SIZE}", "line_no source_row"),
        Rewrite("{} || '-' || copy", "station_no partner_station_no task_code"),
        Rewrite(_marked(7), "payee_card"),
        Rewrite(_marked(BATCH_NO_WIDTH - MARK_WIDTH + 1), serials),
    ]


def _own_ids() -> dict[type[Model], dict[str, str]]:
    """The tables to copy, the slowest first, and how each one's `id` changes."""
    account, scope = _shifted(AccountGuard), _shifted(AccountGuard, MONTHS_PER_ACCOUNT)
    plain = (Station, PaymentResult, BankEntry, BankBatch, Batch, BatchStep, LedgerEntry, GatewayRequest, Task)
    return {
        OrderLine: {"id": _shifted(OrderLine)},
        Detail: {"id": _shifted(Batch, IDS_PER_BATCH)},
        **{model: {"id": account} for model in (Account, PartnerAccount, AccountGuard)},
        **{model: {"id": scope} for model in (Bill, PartnerBill, Difference, Snapshot, ScopeGuard)},
        **{model: {"id": _shifted(model)} for model in plain},
        BillLock: {},
    }


def _insert(model: type[Model], rewrites: Mapping[str, str], copies: int) -> str:
    columns = [field.column for field in model._meta.concrete_fields if field.column]
    values = [rewrites.get(name, "{}").format(f'original."{name}"') for name in columns]
    table = model._meta.db_table
    originals = ONLY_COPIED.get(model, "true")
    # LATERAL keeps the copies in key order on disk, as a real run would leave them.
    return f"""
        WITH sample AS MATERIALIZED (SELECT * FROM {table} WHERE {originals} ORDER BY {model._meta.pk.column})
        INSERT INTO {table} ({", ".join(f'"{name}"' for name in columns)})
        SELECT copied.* FROM generate_series(1::bigint, {copies - 1}) AS copy,
            LATERAL (SELECT {", ".join(values)} FROM sample AS original OFFSET 0) AS copied
    """


def _scaled_totals(copies: int) -> list[str]:
    statements = []
    for model in (Order, OrderCompany, Tally, ApprovalRecord, ReviewProgress):
        columns = {field.column or "" for field in model._meta.concrete_fields} - {"largest_amount", "split_amount"}
        totals = [name for name in columns if name.endswith(("_count", "_amount")) or name.startswith("line_")]
        scaled = ", ".join(f"{name} = {name} * {copies}" for name in totals)
        statements.append(f"UPDATE {model._meta.db_table} SET {scaled}")
    return statements


def _run_without_triggers(statement: str) -> None:
    """A copy refers to rows that another connection is still writing, so foreign keys cannot be checked."""
    try:
        with transaction.atomic():
            sql.execute("SET LOCAL session_replication_role = replica")
            sql.execute(statement)
    finally:
        connection.close()
