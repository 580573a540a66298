"""The queries behind the `verify` rules of orders. Each returns the first rows that break its rule."""

from typing import Any

from asynctasks.models import Task
from asynctasks.states import TaskStatus
from asynctasks.verify import MAX_FINDINGS_PER_RULE
from core import sql
from payments.billing.models import PaymentResult, ResultSource
from payments.orders.models import tally
from payments.orders.models.line import TABLE as LINES
from payments.orders.models.locks import BILL_LOCKS, FOLLOW_UP_LOCKS
from payments.orders.models.order import Order, OrderCompany
from payments.orders.tasks import RELEASE_CANCELLED, RELEASE_UNQUALIFIED
from payments.rules.order_states import LineResult, LineStatus, LineType, OrderStatus, UnqualifiedReason

ORDERS = Order._meta.db_table

_CODES = {
    "approved": LineStatus.REVIEW_APPROVED.value,
    "payable": LineType.PAYABLE.value,
    "excluded": UnqualifiedReason.EXCLUDED_BY_REVIEWER.value,
    "paid": LineResult.PAID.value,
    "line_cancelled": LineResult.CANCELLED.value,
    "assembling": OrderStatus.ASSEMBLING.value,
    "cancelled": OrderStatus.CANCELLED.value,
    "treasury": ResultSource.TREASURY_RESERVED.value,
    "releases": [RELEASE_CANCELLED.name, RELEASE_UNQUALIFIED.name],
    "finished": [TaskStatus.SUCCESS.value, TaskStatus.CANCELLED.value],
}
_LINE_IS_OPEN = """(
    o.status <> %(cancelled)s AND line.result IS NULL
    AND (line.data_version = o.data_version OR o.status = %(assembling)s)
    AND (line.line_type = %(payable)s OR o.approved_at IS NULL)
)"""
_NO_RELEASE_PENDING = f"""o.id NOT IN (
    SELECT order_id FROM {Task._meta.db_table}
    WHERE tenant_id = %(tenant)s AND task_type = ANY(%(releases)s) AND task_status <> ALL(%(finished)s)
)"""
_TOTALS = "payable_count, payable_amount, settled_count, paid_count, cancelled_count, paid_amount"
# Before approval, totals stand from submission on; a reviewer's exclusions come off them only at FINALIZE.
_COUNTED_ORDERS = """o.tenant_id = %(tenant)s AND o.status <> %(assembling)s
    AND (o.status <> %(cancelled)s OR o.approved_at IS NOT NULL)"""


def _rows(statement: str, tenant_id: int) -> list[tuple[Any, ...]]:
    return sql.rows(f"{statement} LIMIT {MAX_FINDINGS_PER_RULE}", {**_CODES, "tenant": tenant_id})


def paid_above_approval(tenant_id: int) -> list[tuple[Any, ...]]:
    """(line id, scope id, paid, approved), where the treasury paid more on a line than was approved for it."""
    return _rows(
        f"""SELECT * FROM (
                SELECT paid.order_bill_id, paid.scope_id, paid.amount, CASE
                    WHEN line.line_status = %(approved)s AND o.approved_at IS NOT NULL
                         AND line.scope_id IS NOT DISTINCT FROM paid.scope_id
                    THEN line.amount ELSE 0 END AS approved
                FROM (
                    SELECT order_bill_id, scope_id, sum(amount) AS amount FROM {PaymentResult._meta.db_table}
                    WHERE tenant_id = %(tenant)s AND source = %(treasury)s GROUP BY 1, 2
                ) paid
                LEFT JOIN {LINES} line ON line.id = paid.order_bill_id
                LEFT JOIN {ORDERS} o ON o.id = line.order_id
            ) compared WHERE amount > approved""",
        tenant_id,
    )


def companies_unlike_lines(tenant_id: int) -> list[tuple[Any, ...]]:
    """(order id, company id), where the entry and the tallies still to be rolled up do not add up to the lines."""
    return _rows(
        f"""SELECT order_id, company_id FROM (
                SELECT line.order_id, line.company_id, -count(*), -sum(line.amount), -count(line.result),
                       -count(*) FILTER (WHERE line.result = %(paid)s),
                       -count(*) FILTER (WHERE line.result = %(line_cancelled)s), -sum(line.paid_amount)
                FROM {LINES} line JOIN {ORDERS} o ON o.id = line.order_id AND o.data_version = line.data_version
                WHERE {_COUNTED_ORDERS} AND (
                    line.line_type = %(payable)s OR (o.approved_at IS NULL AND line.unqualified_reason = %(excluded)s)
                )
                GROUP BY 1, 2
                UNION ALL
                SELECT order_id, company_id, {_TOTALS} FROM {OrderCompany._meta.db_table}
                UNION ALL
                SELECT order_id, company_id, 0, 0, settled_count, paid_count, cancelled_count, paid_amount
                FROM {tally.TABLE}
            ) AS part (order_id, company_id, {_TOTALS})
            WHERE order_id IN (SELECT id FROM {ORDERS} o WHERE {_COUNTED_ORDERS})
            GROUP BY 1, 2 HAVING ({_summed()}) <> (0, 0, 0, 0, 0, 0)""",
        tenant_id,
    )


def orders_unlike_companies(tenant_id: int) -> list[tuple[Any, ...]]:
    """(order id,), where the order's totals are not the sum of its company entries, or do not count every line."""
    return _rows(
        f"""SELECT o.id FROM {ORDERS} o WHERE {_COUNTED_ORDERS} AND (
                o.payable_count + o.unqualified_count <> o.line_count
                OR ({_TOTALS}) <> (SELECT {_summed()} FROM {OrderCompany._meta.db_table} WHERE order_id = o.id)
            )""",
        tenant_id,
    )


def outlived_bill_locks(tenant_id: int) -> list[tuple[Any, ...]]:
    """(order id, line id, scope id)."""
    return _rows(
        f"""SELECT o.id, line.id, held.scope_id FROM {BILL_LOCKS} held
            JOIN {LINES} line ON line.id = held.line_id JOIN {ORDERS} o ON o.id = line.order_id
            WHERE o.tenant_id = %(tenant)s AND NOT {_LINE_IS_OPEN} AND {_NO_RELEASE_PENDING}""",
        tenant_id,
    )


def outlived_follow_up_locks(tenant_id: int) -> list[tuple[Any, ...]]:
    """(order id, first line's id)."""
    return _rows(
        f"""SELECT o.id, held.root_line_id FROM {FOLLOW_UP_LOCKS} held JOIN {ORDERS} o ON o.id = held.order_id
            WHERE o.tenant_id = %(tenant)s AND {_NO_RELEASE_PENDING} AND NOT EXISTS (
                SELECT FROM {LINES} line
                WHERE line.root_line_id = held.root_line_id AND line.order_id = o.id AND {_LINE_IS_OPEN}
            )""",
        tenant_id,
    )


def open_lines_without_lock(tenant_id: int) -> list[tuple[Any, ...]]:
    """(order id, line id, scope id)."""
    return _rows(
        f"""SELECT o.id, line.id, line.scope_id
            FROM {LINES} line JOIN {ORDERS} o ON o.id = line.order_id AND o.data_version = line.data_version
            WHERE o.tenant_id = %(tenant)s AND line.scope_id IS NOT NULL AND {_LINE_IS_OPEN}
              AND NOT EXISTS (SELECT FROM {BILL_LOCKS} WHERE scope_id = line.scope_id AND line_id = line.id)""",
        tenant_id,
    )


def _summed() -> str:
    return ", ".join(f"coalesce(sum({name}), 0)" for name in _TOTALS.split(", "))
