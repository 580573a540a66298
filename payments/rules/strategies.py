"""Which scopes of an account a refresh takes, and when one refresh does all the work of another."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Final, NamedTuple

from payments.rules.cycles import period_start
from payments.rules.scopes import FIRST_MONTH, LAST_MONTH, account_of, month_of
from payments.rules.status import PaymentStatus
from payments.rules.totals import AccountFacts


class BulkType(StrEnum):
    ACCOUNT_STAT_RECALCULATE = "ACCOUNT_STAT_RECALCULATE"
    PAYMENT_FACT_CHANGE = "PAYMENT_FACT_CHANGE"
    HISTORY_BILL_STATUS_INITIALIZE = "HISTORY_BILL_STATUS_INITIALIZE"


class StationFilter(StrEnum):
    PARTNER_ALL = "PARTNER_ALL"
    SMALL_LIST = "SMALL_LIST"
    CONFIG_CHANGE_QUERY = "CONFIG_CHANGE_QUERY"


class Strategy(StrEnum):
    BY_CUTOFF_CHANGE = "BY_CUTOFF_CHANGE"
    PARTNER_PAYMENT_CYCLE_CHANGE = "PARTNER_PAYMENT_CYCLE_CHANGE"
    FROM_MONTH = "FROM_MONTH"
    EXACT_FACT_CHANGE = "EXACT_FACT_CHANGE"


class FinalResult(StrEnum):
    FULL_SUCCESS = "FULL_SUCCESS"
    PARTIAL_SUCCESS = "PARTIAL_SUCCESS"


def final_result(skipped: int) -> FinalResult:
    return FinalResult.PARTIAL_SUCCESS if skipped else FinalResult.FULL_SUCCESS


# None stands for a row that has never been refreshed.
_CANDIDATES: Final[frozenset[int | None]] = frozenset(
    {
        None,
        PaymentStatus.UNPAID,
        PaymentStatus.IN_REVIEW,
        PaymentStatus.AWAITING_PAYMENT,
        PaymentStatus.PARTLY_PAID,
        PaymentStatus.FAILED,
        PaymentStatus.PARTNER_NOT_PUSHED,
    }
)


class Window(NamedTuple):
    """The scopes from month `first` to month `last`, narrowed to some stored statuses or some months."""

    first: int = FIRST_MONTH
    last: int = LAST_MONTH
    statuses: frozenset[int | None] | None = None
    months: set[int] | None = None

    @classmethod
    def of_months(cls, months: set[int]) -> "Window":
        return cls(min(months), max(months), months=months)


NO_SCOPES: Final = Window(LAST_MONTH, FIRST_MONTH)


def since_change(account: AccountFacts, month: int | None) -> Window:
    """A changed fact reaches back to the start of its period, whose months share one rent check."""
    if not month:
        return Window()
    return Window(period_start(account.cycle.pay_months, month) if account.cycle else month)


def months_by_account(scope_ids: Iterable[int]) -> dict[int, set[int]]:
    months: dict[int, set[int]] = {}
    for scope in scope_ids:
        months.setdefault(account_of(scope), set()).add(month_of(scope))
    return months


@dataclass(frozen=True, slots=True)
class Selection:
    """A bulk refresh's strategy with its options."""

    strategy: Strategy = Strategy.BY_CUTOFF_CHANGE
    from_month: int | None = None
    include_paid: bool = False
    include_nothing_to_pay: bool = True
    fact_months: dict[int, set[int]] = field(default_factory=dict)  # by account, for EXACT_FACT_CHANGE
    bill_deductions: int | None = None

    def window(self, account_id: int, account: AccountFacts, *, current_month: int, old_cutoff: int | None) -> Window:
        if self.strategy is Strategy.FROM_MONTH:
            return since_change(account, self.from_month)
        if self.strategy is Strategy.EXACT_FACT_CHANGE:
            months = self.fact_months.get(account_id)
            return Window.of_months(months) if months else NO_SCOPES
        if self.strategy is Strategy.PARTNER_PAYMENT_CYCLE_CHANGE:
            return Window(last=current_month, statuses=self._statuses(expanding=True))
        if account.income_start is None:
            return Window(last=current_month, statuses=self._statuses(expanding=False))
        return self._between_cutoffs(old_cutoff, account.cutoff(current_month))

    def covers(self, older: "Selection", *, same_month: bool) -> bool:
        """Whether, on the same accounts, this takes every scope that `older` would."""
        if Strategy.PARTNER_PAYMENT_CYCLE_CHANGE in (self.strategy, older.strategy):
            return False
        if older.bill_deductions is not None:
            return False
        if self.strategy is Strategy.FROM_MONTH:
            return (self.from_month or FIRST_MONTH) <= older._earliest_month()
        if self.strategy is Strategy.BY_CUTOFF_CHANGE and older.strategy is Strategy.BY_CUTOFF_CHANGE:
            return same_month and self._statuses(expanding=True) >= older._statuses(expanding=True)
        return False

    def _earliest_month(self) -> int:
        if self.strategy is Strategy.EXACT_FACT_CHANGE:
            return min(map(min, self.fact_months.values()), default=FIRST_MONTH)
        return self.from_month or FIRST_MONTH

    def _between_cutoffs(self, old: int | None, new: int | None) -> Window:
        if old is None:
            return NO_SCOPES if new is None else Window(last=new, statuses=self._statuses(expanding=True))
        if new is None or new == old:
            return Window(last=old, statuses=self._statuses(expanding=False))
        # yyyymm + 1 is not always a month, but it is always above this one and not above the next.
        return Window(min(old, new) + 1, max(old, new), self._statuses(expanding=new > old))

    def _statuses(self, *, expanding: bool) -> frozenset[int | None]:
        statuses = _CANDIDATES
        if self.include_paid:
            statuses |= {PaymentStatus.PAID}
        if expanding and self.include_nothing_to_pay:
            statuses |= {PaymentStatus.NOTHING_TO_PAY}
        return statuses
