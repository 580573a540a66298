"""Reads a group of accounts: their facts, and the totals that are stored for them.

Each look-up is a LATERAL subquery with a LIMIT or an aggregate. That keeps it an index probe per account,
whatever the planner's statistics say.
"""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Any, Final, NamedTuple

from core import sql
from partners.models import Partner
from payments.billing.models import (
    Account,
    AccountGuard,
    Bill,
    PartnerAccount,
    PartnerBill,
    PaymentResult,
    ResultSource,
    ShareRule,
)
from payments.refresh.models.requests import Refresh
from payments.rules.cycles import PartnerCycles
from payments.rules.scopes import LAST_MONTH, MONTHS_PER_ACCOUNT
from payments.rules.totals import AccountFacts, Series

# In the order of PlatformTotals and PartnerTotals.
PLATFORM_TOTALS: Final = {
    "current_payable_cutoff_month": "int",
    "current_payable_amount": "fen",
    "cumulative_deduction_amount": "fen",
    "payment_result_paid_amount": "fen",
    "paid_amount": "fen",
    "withheld_unpaid_rent_amount": "fen",
    "bill_missing_months": "text",
}
PARTNER_TOTALS: Final = {
    "cumulative_deduction_amount": "fen",
    "latest_deduction_month": "int",
    "payment_result_paid_amount": "fen",
    "paid_amount": "fen",
    "withheld_unpaid_rent_amount": "fen",
}

_NO_AMOUNTS: Final = Series()


def selected(columns: dict[str, str]) -> str:
    """A select list that reads amounts as whole fen."""
    return ", ".join(f"({name} * 100)::bigint" if kind == "fen" else name for name, kind in columns.items())


def _months_and_fen(table: str, scope: str, amount: str, condition: str = "true") -> str:
    return f"""(
        SELECT bill_yearmonth AS month, ({amount} * 100)::bigint AS fen, * FROM {table}
        WHERE {scope} BETWEEN wanted.id * {MONTHS_PER_ACCOUNT} AND wanted.id * {MONTHS_PER_ACCOUNT} + {LAST_MONTH}
          AND {condition}
        ORDER BY {scope}
    ) AS amounts"""


_OFFLINE: Final = f"FILTER (WHERE source = '{ResultSource.OFFLINE_IMPORT}')"
_ACCOUNTS: Final = f"""
    SELECT guard.*, share.*, platform.*, partner.*, rents.*, deductions.*, payments.*
    FROM unnest((SELECT %s::bigint[])) AS wanted (id)
    CROSS JOIN LATERAL (
        SELECT id, tenant_id, partner_org_id, named_refresh_id FROM {AccountGuard._meta.db_table}
        WHERE id = wanted.id LIMIT 1
    ) AS guard
    LEFT JOIN LATERAL (
        SELECT share_rule FROM {ShareRule._meta.db_table} WHERE account_id = wanted.id LIMIT 1
    ) AS share ON true
    LEFT JOIN LATERAL (
        SELECT filing_mode, income_start_month, income_end_month, (opening_paid_amount * 100)::bigint,
               (opening_deduction_amount * 100)::bigint, {selected(PLATFORM_TOTALS)}
        FROM {Account._meta.db_table} WHERE id = wanted.id LIMIT 1
    ) AS platform ON true
    LEFT JOIN LATERAL (
        SELECT (opening_paid_amount * 100)::bigint, {selected(PARTNER_TOTALS)}
        FROM {PartnerAccount._meta.db_table} WHERE id = wanted.id LIMIT 1
    ) AS partner ON true
    CROSS JOIN LATERAL (
        SELECT array_agg(month), array_agg(fen) FROM {_months_and_fen(Bill._meta.db_table, "id", "rent")}
    ) AS rents
    CROSS JOIN LATERAL (
        SELECT array_agg(month), array_agg(fen)
        FROM {_months_and_fen(PartnerBill._meta.db_table, "id", "deduction_amount", "deduction_amount <> 0")}
    ) AS deductions
    CROSS JOIN LATERAL (
        SELECT array_agg(month), array_agg(fen), array_agg(month) {_OFFLINE}, array_agg(fen) {_OFFLINE}
        FROM {_months_and_fen(PaymentResult._meta.db_table, "scope_id", "amount")}
    ) AS payments
"""


class NamedMonth(NamedTuple):
    """The month of a bulk refresh that named one. The one with the highest id was requested last."""

    refresh_id: int
    month: int | None


_NONE_NAMED: Final = NamedMonth(0, None)


@dataclass(slots=True)
class StoredAccount:
    id: int
    tenant_id: int
    facts: AccountFacts
    named: NamedMonth
    platform_totals: tuple[Any, ...] | None  # None with no such account
    partner_totals: tuple[Any, ...] | None

    @property
    def cutoff(self) -> int | None:
        return self.platform_totals[0] if self.platform_totals else None


def read_accounts(account_ids: Collection[int]) -> list[StoredAccount]:
    """The accounts, in key order."""
    found = sql.rows(_ACCOUNTS, [sql.int_array(sorted(account_ids))], prepare=sql.are_few(account_ids))
    partners = _read_partners({row[2] for row in found})
    listed_in = _read_named_months({row[3] for row in found} - {None})
    return [_account(row, *partners[row[2]], listed_in.get(row[3], _NONE_NAMED)) for row in found]


def read_balances(account_ids: Iterable[int], month: int) -> dict[int, int]:
    """The fen of each account's balance through the month. It reads only the facts that this takes."""
    through = "bill_yearmonth <= %(month)s"
    deductions = _months_and_fen(
        PartnerBill._meta.db_table, "id", "deduction_amount", f"deduction_amount <> 0 AND {through}"
    )
    payments = _months_and_fen(PaymentResult._meta.db_table, "scope_id", "amount", through)
    found = sql.rows(
        f"""
        SELECT wanted.id, income_start_month, income_end_month, (100 * coalesce(
                   platform.opening_paid_amount,
                   (SELECT opening_paid_amount FROM {PartnerAccount._meta.db_table} WHERE id = wanted.id)
               ))::bigint, (100 * opening_deduction_amount)::bigint, rents.*,
               (SELECT sum(fen)::bigint FROM {deductions}), (SELECT sum(fen)::bigint FROM {payments})
        FROM unnest(%(accounts)s::bigint[]) AS wanted (id)
        LEFT JOIN LATERAL (SELECT * FROM {Account._meta.db_table} WHERE id = wanted.id LIMIT 1) AS platform ON true
        CROSS JOIN LATERAL (
            SELECT array_agg(month), array_agg(fen) FROM {_months_and_fen(Bill._meta.db_table, "id", "rent", through)}
        ) AS rents
        """,
        {"accounts": sql.int_array(account_ids), "month": month},
    )

    def lump(fen: int | None) -> Series:
        return Series((month,), (fen,)) if fen else _NO_AMOUNTS

    return {
        account_id: AccountFacts(
            *(None, start, end, opening_paid or 0, 0, opening_deduction or 0),
            *(Series(months, rents) if rents else _NO_AMOUNTS, lump(deducted), lump(paid), _NO_AMOUNTS),
        ).balance_through(month)
        for account_id, start, end, opening_paid, opening_deduction, months, rents, deducted, paid in found
    }


def read_claims(account_ids: Iterable[int]) -> dict[int, dict[int, int]]:
    """By account and month, the fen of the partner's bills. A month that is marked as history claims nothing."""
    claims = _months_and_fen(PartnerBill._meta.db_table, "id", "CASE WHEN history_paid THEN 0 ELSE pre_rent END")
    found = sql.rows(
        f"""
        SELECT wanted.id, claims.* FROM unnest(%s::bigint[]) AS wanted (id),
        LATERAL (SELECT array_agg(month), array_agg(fen) FROM {claims}) AS claims
        """,
        [sql.int_array(account_ids)],
    )
    return {account_id: dict(zip(months or (), fen or (), strict=True)) for account_id, months, fen in found}


def _account(row: tuple[Any, ...], cycles: PartnerCycles, for_partner: NamedMonth, own: NamedMonth) -> StoredAccount:
    share_rule, filing_mode, income_start, income_end, opening_paid, opening_deduction = row[4:10]
    platform_totals, partner_opening_paid, partner_totals = row[10:17], row[17], row[18:23]
    rent_months, rents, deduction_months, deductions, paid_months, payments, offline_months, offline = row[23:]
    facts = AccountFacts(
        cycles.for_account(filing_mode, share_rule),
        income_start,
        income_end,
        (partner_opening_paid or 0) if income_start is None else opening_paid,
        partner_opening_paid or 0,
        opening_deduction or 0,
        Series(rent_months, rents) if rents else _NO_AMOUNTS,
        Series(deduction_months, deductions) if deductions else _NO_AMOUNTS,
        Series(paid_months, payments) if payments else _NO_AMOUNTS,
        Series(offline_months, offline) if offline else _NO_AMOUNTS,
    )
    return StoredAccount(
        row[0],
        row[1],
        facts,
        own if own.refresh_id > for_partner.refresh_id else for_partner,
        None if income_start is None else platform_totals,
        None if partner_opening_paid is None else partner_totals,
    )


def _read_partners(partner_ids: Collection[int]) -> dict[int, tuple[PartnerCycles, NamedMonth]]:
    found = sql.rows(
        f"""
        SELECT partner.id, payment_cycle, pay_months, composite_cycles::json, coalesce(named.id, 0), current_month
        FROM {Partner._meta.db_table} AS partner LEFT JOIN LATERAL (
            SELECT id, current_month FROM {Refresh._meta.db_table}
            WHERE partner_org_id = partner.id AND names_month AND active AND whole_partner
            ORDER BY id DESC LIMIT 1
        ) AS named ON true
        WHERE partner.id = {sql.ANY_KEY}
        """,
        [sql.int_array(partner_ids)],
        prepare=True,
    )
    return {row[0]: (PartnerCycles.of(*row[1:4]), NamedMonth(*row[4:])) for row in found}


def _read_named_months(refresh_ids: Collection[int]) -> dict[int, NamedMonth]:
    if not refresh_ids:
        return {}
    named = Refresh.objects.filter(id__in=refresh_ids).values_list("id", "current_month")
    return {refresh_id: NamedMonth(refresh_id, month) for refresh_id, month in named}
