"""Reads the scopes in some ranges of ids: their stored rows, and what orders have done with them."""

from collections.abc import Container, Sequence
from functools import partial
from itertools import groupby
from operator import itemgetter
from typing import Any, Final, NamedTuple

from core import sql
from payments.billing.models import Bill, Difference, PartnerBill
from payments.orders.models import BillLock, Order, OrderLine
from payments.refresh.models.account_facts import selected
from payments.rules.conclusions import order_facts
from payments.rules.status import OrderFacts

Row = tuple[Any, ...]

# In the order of Conclusions. Every stored row starts with its id and STATUS.
STATUS: Final = {
    "payment_status": "smallint",
    "status_rule": "smallint",
    "paid_amount": "fen",
    "locked_payment_order_id": "bigint",
    "locked_order_bill_id": "bigint",
}
CHECKS: Final = {
    "cumulative_paid_amount": "fen",
    "current_payment_amount": "fen",
    "pre_rent_check_result": "smallint",
    "partner_query_status": "smallint",
    "latest_payment_order_id": "bigint",
}
VERDICT: Final = {
    "unqualified_reason": "text",
    "unqualified_payment_order_id": "bigint",
    "unqualified_time": "timestamptz",
}
_PARTNER_FACTS: Final = {"pre_rent": "fen", "version": "int", "history_paid": "boolean"}
_LINKS: Final = {"bill_id": "bigint", "partner_bill_id": "bigint"}

STATUS_END: Final = 1 + len(STATUS)
CHECKS_END: Final = STATUS_END + len(CHECKS)
VERDICT_END: Final = CHECKS_END + len(VERDICT)


def _in_ranges(select: str, scope: str) -> str:
    # OFFSET 0 keeps it one index probe per range, whatever the planner's statistics say.
    return f"""
        SELECT found.* FROM unnest((SELECT %s::bigint[]), (SELECT %s::bigint[])) AS wanted (first, last),
        LATERAL ({select} WHERE {scope} BETWEEN wanted.first AND wanted.last OFFSET 0) AS found
    """


_BILLS: Final = _in_ranges(f"SELECT id, {selected(STATUS)} FROM {Bill._meta.db_table}", "id")
_PARTNER_BILLS: Final = _in_ranges(
    f"SELECT id, {selected(STATUS | _PARTNER_FACTS)} FROM {PartnerBill._meta.db_table}", "id"
)
_DIFFERENCES: Final = _in_ranges(
    f"SELECT id, {selected(STATUS | CHECKS | VERDICT | _LINKS)} FROM {Difference._meta.db_table}", "id"
)
_LINES: Final = _in_ranges(
    f"""
    SELECT line.scope_id, line.id, line.order_id, head.status, head.approved_at IS NOT NULL, line.line_type,
           line.line_status, line.result,
           (SELECT line_id FROM {BillLock._meta.db_table} WHERE scope_id = line.scope_id) = line.id,
           line.partner_bill_version, line.unqualified_reason,
           CASE WHEN line.unqualified_reason IS NOT NULL THEN head.approved_at END
    FROM {OrderLine._meta.db_table} AS line,
    LATERAL (SELECT status, approved_at FROM {Order._meta.db_table} WHERE id = line.order_id LIMIT 1) AS head
    """,
    "line.scope_id",
)


class StoredScopes(NamedTuple):
    """Each by scope id."""

    bills: dict[int, Row]  # id, STATUS
    partner_bills: dict[int, Row]  # id, STATUS, pre_rent, version, history_paid
    differences: dict[int, Row]  # id, STATUS, CHECKS, VERDICT, bill_id, partner_bill_id
    orders: dict[int, OrderFacts]

    def has_status(self, scope: int, statuses: Container[int | None]) -> bool:
        """Whether any of the scope's three rows has one of the statuses."""
        for table in (self.differences, self.partner_bills, self.bills):
            if (row := table.get(scope)) and row[1] in statuses:
                return True
        return False


def read_scopes(first_ids: Sequence[int], last_ids: Sequence[int]) -> StoredScopes:
    ranges = [sql.int_array(first_ids), sql.int_array(last_ids)]
    read = partial(sql.rows, params=ranges, prepare=sql.are_few(first_ids))
    lines = sorted(read(_LINES))
    return StoredScopes(
        {row[0]: row for row in read(_BILLS)},
        {row[0]: row for row in read(_PARTNER_BILLS)},
        {row[0]: row for row in read(_DIFFERENCES)},
        {scope: order_facts(its_lines) for scope, its_lines in groupby(lines, itemgetter(0))},
    )
