"""Reads lines that may be re-issued, together with their chains of follow-ups."""

from collections.abc import Sequence

from core import sql
from payments.orders.models.line import TABLE as LINES
from payments.orders.models.locks import FOLLOW_UP_LOCKS
from payments.orders.models.order import Order
from payments.rules.follow_ups import OldLine
from payments.rules.order_states import LineStatus


def read_shortfalls(order: Order, after: int, limit: int, line_nos: Sequence[int] | None) -> list[OldLine]:
    """A page of the named lines, or else of those not paid in full, with what became of them since."""
    chosen = "line.result_reason IS NOT NULL" if line_nos is None else "line.line_no = ANY(%(named)s::int[])"
    # One statement, so a follow-up is seen either as open or with what it paid. OFFSET 0 and "+ 0" keep each
    # look-up on its own index.
    rows = sql.rows(
        f"""SELECT line.line_no, root.id, line.scope_id, line.station_no, line.company_id,
                   line.payee_name, line.payee_card, line.payee_bank, line.memo, line.line_type, line.result,
                   ((root.amount - root.paid_amount - root.reversed_amount - chain.used) * 100)::bigint,
                   EXISTS (SELECT FROM {FOLLOW_UP_LOCKS} WHERE root_line_id = root.id OFFSET 0),
                   EXISTS (
                       SELECT FROM {LINES} later JOIN {Order._meta.db_table} o ON o.id = later.order_id
                       WHERE (later.root_line_id = root.id OR later.scope_id = line.scope_id)
                         AND later.id + 0 > line.id AND later.line_status = %(approved)s
                         AND o.approved_at IS NOT NULL
                   )
            FROM (
                SELECT * FROM {LINES} line
                WHERE order_id = %(order)s AND data_version = %(version)s AND line_no > %(after)s AND {chosen}
                ORDER BY line_no LIMIT %(limit)s
            ) line
            CROSS JOIN LATERAL (SELECT * FROM {LINES} WHERE id = coalesce(line.root_line_id, line.id) OFFSET 0) root
            CROSS JOIN LATERAL (
                SELECT coalesce(sum(paid_amount + reversed_amount), 0) AS used
                FROM {LINES} WHERE root_line_id = root.id
            ) chain
            ORDER BY line.line_no""",
        {
            "order": order.id,
            "version": order.data_version,
            "after": after,
            "limit": limit,
            "named": sql.int_array(line_nos or []),
            "approved": LineStatus.REVIEW_APPROVED.value,
        },
    )
    return [OldLine(*row) for row in rows]
