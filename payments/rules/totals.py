"""An account's facts and the totals that follow from them. Amounts are whole fen."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

from core.months import count_months, months_between
from payments.rules.cycles import Cycle, cutoff_month
from payments.rules.scopes import LAST_MONTH


class Series:
    """Amounts by month, oldest first, as running sums. A month may repeat."""

    __slots__ = ("months", "sums")

    def __init__(self, months: Sequence[int] = (), amounts: Sequence[int] = ()) -> None:
        self.months = months
        self.sums = [0, *accumulate(amounts)]

    def through(self, month: int) -> int:
        return self.sums[bisect_right(self.months, month)]

    def between(self, first: int, last: int) -> int:
        if last < first:
            return 0
        return self.sums[bisect_right(self.months, last)] - self.sums[bisect_left(self.months, first)]


@dataclass(slots=True)
class AccountFacts:
    """Everything about one station under one partner that its totals and running sums depend on."""

    cycle: Cycle | None
    income_start: int | None  # None for a partner-only account
    income_end: int | None
    opening_paid: int  # the platform's, or on a partner-only account the partner's
    partner_opening_paid: int
    opening_deduction: int
    rents: Series
    deductions: Series  # only months with a deduction
    payments: Series
    offline_payments: Series  # those of the payments that were imported

    def cutoff(self, current_month: int) -> int | None:
        latest_bill_month = self.rents.months[-1] if self.rents.months else None
        return cutoff_month(self.cycle, current_month, self.income_end, latest_bill_month)

    def rent_through(self, month: int | None) -> int:
        """The rent of the income period up to and including `month`."""
        if month is None or self.income_start is None:
            return 0
        if self.income_end is not None and self.income_end < month:
            month = self.income_end
        return self.rents.between(self.income_start, month)

    def room_for_orders(self, cutoff: int | None) -> int:
        """Payable - deductions through the cutoff - all that is paid: the most that orders may hold."""
        deducted = self.opening_deduction + self.deductions.through(cutoff or 0)
        return self.rent_through(cutoff) - deducted - self.opening_paid - self.payments.through(LAST_MONTH)

    def first_open_month(self, claims: Mapping[int, int]) -> int:
        """Before this month, the partner has billed every month and has been paid its claim for each."""
        unpaid = (month for month, claim in claims.items() if claim > self.payments.between(month, month))
        return min([*unpaid, *set(self.rents.months).difference(claims)], default=LAST_MONTH)

    def balance_through(self, month: int) -> int:
        """Rent - paid - deductions, each up to and including `month`."""
        settled = self.opening_paid + self.payments.through(month)
        return self.rent_through(month) - settled - self.opening_deduction - self.deductions.through(month)


class PlatformTotals(NamedTuple):
    cutoff: int | None
    payable: int
    deduction: int
    result_paid: int
    paid: int
    withheld: int
    missing_months: str | None


class PartnerTotals(NamedTuple):
    deduction: int
    latest_deduction_month: int | None
    result_paid: int
    paid: int
    withheld: int


def platform_totals(account: AccountFacts, cutoff: int | None) -> PlatformTotals:
    payable = account.rent_through(cutoff)
    deduction = account.opening_deduction + account.deductions.sums[-1]
    result_paid = account.payments.sums[-1]
    paid = account.opening_paid + result_paid
    withheld = _withheld(payable, deduction, paid)
    return PlatformTotals(cutoff, payable, deduction, result_paid, paid, withheld, _missing_months(account, cutoff))


def partner_totals(account: AccountFacts, cutoff: int | None, stored_withheld: int) -> PartnerTotals:
    """With no platform account there is no payable to withhold from, so the stored amount is left alone."""
    deduction = account.opening_deduction + account.deductions.sums[-1]
    latest_deduction_month = account.deductions.months[-1] if account.deductions.months else None
    result_paid = account.payments.sums[-1]
    paid = account.partner_opening_paid + result_paid
    partner_only = account.income_start is None
    withheld = stored_withheld if partner_only else _withheld(account.rent_through(cutoff), deduction, paid)
    return PartnerTotals(deduction, latest_deduction_month, result_paid, paid, withheld)


def _withheld(payable: int, deduction: int, paid: int) -> int:
    return max(payable - deduction - paid, 0)


def _missing_months(account: AccountFacts, cutoff: int | None) -> str | None:
    start, billed = account.income_start, account.rents.months
    if cutoff is None or start is None:
        return None
    if bisect_right(billed, cutoff) - bisect_left(billed, start) >= count_months(start, cutoff):
        return None
    return ",".join(map(str, sorted(set(months_between(start, cutoff)).difference(billed))))
