"""The SQL of history initialisation: its pages, and which partner bills it marks."""

from collections.abc import Sequence
from decimal import Decimal
from enum import StrEnum
from typing import Final, NamedTuple

from core import sql
from payments.billing.models import Bill, Difference, PartnerBill, PaymentResult
from payments.billing.models.search import scopes_among
from payments.orders.models import BillLock
from payments.rules.scopes import FIRST_MONTH, MONTHS_PER_ACCOUNT

_PARTNER_BILLS: Final = PartnerBill._meta.db_table


class HistoryPhase(StrEnum):
    PARTNER_BILL = "PARTNER_BILL"
    DIFF = "DIFF"
    SMALL_BILL = "SMALL_BILL"
    COMPLETED = "COMPLETED"


def _absent(table: str, scope: str = "id") -> str:
    # OFFSET 0 keeps it an index probe per row, however large the table is.
    return f"NOT EXISTS (SELECT FROM {table} WHERE {scope} = own.id OFFSET 0)"


# A scope is written in all three tables at once, so each phase takes only what the earlier ones have not.
_ROWS_OF_PHASE: Final = {
    HistoryPhase.PARTNER_BILL: (_PARTNER_BILLS, "true"),
    HistoryPhase.DIFF: (Difference._meta.db_table, _absent(_PARTNER_BILLS)),
    HistoryPhase.SMALL_BILL: (
        Bill._meta.db_table,
        f"{_absent(_PARTNER_BILLS)} AND {_absent(Difference._meta.db_table)}",
    ),
}
_UNTOUCHED: Final = (
    f"{_absent(BillLock._meta.db_table, 'scope_id')} AND {_absent(PaymentResult._meta.db_table, 'scope_id')}"
)
_THROUGH_CUTOFF: Final = (
    f"own.id BETWEEN account.id * {MONTHS_PER_ACCOUNT} AND account.id * {MONTHS_PER_ACCOUNT} + %(cutoff)s"
)


class Markable(NamedTuple):
    bills: int
    amount: Decimal
    left_to_rules: int


def history_page(phase: HistoryPhase, account_ids: Sequence[int], *, cutoff: int, after: int, limit: int) -> list[int]:
    """The phase's next scopes among these accounts, which are in key order."""
    table, condition = _ROWS_OF_PHASE[phase]
    window = {"first": FIRST_MONTH, "last": cutoff, "after": after, "limit": limit}
    return scopes_among(table, account_ids, condition, window)


def count_markable(account_ids: Sequence[int], cutoff: int) -> Markable:
    (found,) = sql.rows(
        f"""
        SELECT count(*) FILTER (WHERE untouched), coalesce(sum(pre_rent) FILTER (WHERE untouched), 0),
               count(*) FILTER (WHERE NOT untouched)
        FROM unnest(%(accounts)s::bigint[]) AS account (id), LATERAL (
            SELECT pre_rent, {_UNTOUCHED} AS untouched FROM {_PARTNER_BILLS} AS own
            WHERE {_THROUGH_CUTOFF} AND NOT history_paid OFFSET 0
        ) AS found
        """,
        {"accounts": sql.int_array(account_ids), "cutoff": cutoff},
    )
    return Markable(*found)


def mark_as_history(scope_ids: Sequence[int]) -> int:
    """Mark those that have neither a lock nor a payment result. The caller holds the account guards."""
    return sql.execute(
        f"""UPDATE {_PARTNER_BILLS} AS own SET history_paid = true
            WHERE id = ANY(%s::bigint[]) AND NOT history_paid AND {_UNTOUCHED}""",
        [sql.int_array(scope_ids)],
    )
