"""The queries behind `verify`'s treasury rules. Each returns the rows that disagree, up to a limit."""

from collections.abc import Iterable
from typing import Any

from asynctasks.verify import MAX_FINDINGS_PER_RULE
from core import sql
from payments.billing.models import PaymentResult, ResultSource
from payments.orders.models import Order
from payments.rules.order_states import PushStatus
from treasury.models.batches import Batch
from treasury.models.details import TABLE as DETAILS
from treasury.models.facts import LINES
from treasury.models.ledger import LedgerEntry
from treasury.rules.postings import offline_source_key
from treasury.rules.states import PAID, UNSETTLED, DetailStatus

BATCHES = Batch._meta.db_table
ORDERS = Order._meta.db_table
RESULTS = PaymentResult._meta.db_table

Rows = list[tuple[Any, ...]]


def _codes(statuses: Iterable[DetailStatus]) -> str:
    return sql.int_array([status.value for status in statuses])


def _rows(statement: str, tenant_id: int, **params: object) -> Rows:
    shared = {"tenant": tenant_id, "paid": _codes(PAID), "unsettled": _codes(UNSETTLED)}
    return sql.rows(f"{statement} LIMIT {MAX_FINDINGS_PER_RULE}", shared | params)


def orders_unlike_their_batches(tenant_id: int) -> Rows:
    """(order number, approved amount, amount in batches) of released orders."""
    return _rows(
        f"""
        SELECT order_no, payable_amount, coalesce(sum(batch.total_amount), 0)
        FROM {ORDERS} AS o LEFT JOIN {BATCHES} AS batch
            ON (batch.order_id, batch.data_version, batch.submit_round) = (o.id, o.data_version, o.submit_round)
        WHERE o.tenant_id = %(tenant)s AND o.push_status <> %(not_pushed)s GROUP BY o.id
        HAVING payable_amount <> coalesce(sum(batch.total_amount), 0)
            OR payable_count <> coalesce(sum(batch.line_count), 0)
        """,
        tenant_id,
        not_pushed=PushStatus.NOT_PUSHED.value,
    )


def lines_unlike_their_details(tenant_id: int) -> Rows:
    """(order id, line number) where the amount, the paid amount, or being settled disagree."""
    return _rows(
        f"""
        SELECT line.order_id, line.line_no
        FROM (
            SELECT order_bill_id, sum(amount) AS amount, bool_or(status = ANY(%(unsettled)s::smallint[])) AS is_open,
                   coalesce(sum(amount) FILTER (WHERE status = ANY(%(paid)s::smallint[])), 0) AS paid
            FROM {DETAILS} WHERE tenant_id = %(tenant)s GROUP BY 1
        ) AS parts
        LEFT JOIN {LINES} AS line ON line.id = parts.order_bill_id
        LEFT JOIN {ORDERS} AS o ON o.id = line.order_id
        WHERE line.id IS NULL OR (
            line.data_version = o.data_version AND o.push_status <> %(not_pushed)s
            AND (line.amount <> parts.amount OR (line.result IS NULL) <> is_open
                 OR (NOT is_open AND line.paid_amount <> paid))
        )
        """,
        tenant_id,
        not_pushed=PushStatus.NOT_PUSHED.value,
    )


def details_unlike_their_results(tenant_id: int) -> Rows:
    """(serial,) of a settled detail without results or with another net amount, or of results with no such detail."""
    return _rows(
        f"""
        SELECT coalesce(detail.serial, result.serial)
        FROM (
            SELECT external_request_serial_no AS serial, result_synced,
                   CASE WHEN status = ANY(%(paid)s::smallint[]) THEN amount ELSE 0 END AS paid
            FROM {DETAILS} WHERE tenant_id = %(tenant)s AND status <> ALL(%(unsettled)s::smallint[])
        ) AS detail
        FULL JOIN (
            SELECT reference COLLATE "C" AS serial, sum(amount) AS paid FROM {RESULTS}
            WHERE tenant_id = %(tenant)s AND source = %(source)s AND order_bill_id IS NOT NULL GROUP BY 1
        ) AS result ON result.serial = detail.serial
        WHERE detail.paid IS DISTINCT FROM result.paid OR NOT result_synced
        """,
        tenant_id,
        source=ResultSource.TREASURY_RESERVED.value,
    )


def payouts_paid_above_their_line(tenant_id: int) -> Rows:
    """(order id, line number, amount, paid) of first lines that their follow-ups have overpaid."""
    return _rows(
        f"""
        SELECT root.order_id, root.line_no, root.amount, root.paid_amount + later.paid
        FROM (
            SELECT root_line_id, sum(paid_amount) AS paid FROM {LINES}
            WHERE tenant_id = %(tenant)s AND root_line_id IS NOT NULL AND scope_id IS NULL GROUP BY 1
        ) AS later JOIN {LINES} AS root ON root.id = later.root_line_id
        WHERE root.paid_amount + later.paid > root.amount
        """,
        tenant_id,
    )


def offline_payments_unlike_the_ledger(tenant_id: int, *, booking_is_pending: bool) -> Rows:
    """(result id, reference)"""
    return _rows(
        f"""
        SELECT result.id, reference FROM {RESULTS} AS result
        LEFT JOIN {LedgerEntry._meta.db_table} AS entry
            ON entry.tenant_id = result.tenant_id AND entry.source_key = %(key_start)s || result.id
        WHERE result.tenant_id = %(tenant)s AND source = %(source)s
          AND CASE WHEN entry.id IS NULL THEN NOT %(pending)s ELSE entry.bank <> -result.amount END
        """,
        tenant_id,
        key_start=offline_source_key(""),
        source=ResultSource.OFFLINE_IMPORT.value,
        pending=booking_is_pending,
    )
