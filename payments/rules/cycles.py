"""Payment cycles: which months are due, and which months are settled together."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, Final, NamedTuple

from core.errors import InvalidInput, code_word
from core.months import add_months
from partners.cycles import PaymentCycle

DEFAULT_PAY_MONTHS: Final = {
    PaymentCycle.QUARTERLY: (1, 4, 7, 10),
    PaymentCycle.HALF_YEARLY: (1, 7),
    PaymentCycle.YEARLY: (1,),
}


class Cycle(NamedTuple):
    """The cycle of one account; never COMPOSITE. Only cycles longer than a month have pay months."""

    kind: PaymentCycle
    pay_months: tuple[int, ...] = ()

    @classmethod
    def of(cls, name: str, pay_months: Iterable[int] = ()) -> "Cycle":
        kind = PaymentCycle(name)
        if kind not in DEFAULT_PAY_MONTHS:
            return cls(kind)
        return cls(kind, tuple(pay_months) or DEFAULT_PAY_MONTHS[kind])


@dataclass(frozen=True, slots=True)
class PartnerCycles:
    """A partner's one cycle, or under COMPOSITE its table from (filing mode, share rule) to cycle."""

    single: Cycle | None = None
    composite: Mapping[tuple[str | None, str | None], Cycle] = field(default_factory=dict)

    @classmethod
    def of(cls, name: str, pay_months: Iterable[int], composite: Iterable[Mapping[str, Any]]) -> "PartnerCycles":
        if name != PaymentCycle.COMPOSITE:
            return cls(single=Cycle.of(name, pay_months))
        return cls(
            composite={
                (entry["filing_mode"], entry["share_rule"]): Cycle.of(entry["cycle"], entry.get("pay_months", ()))
                for entry in composite
            }
        )

    def for_account(self, filing_mode: str | None, share_rule: str | None) -> Cycle | None:
        return self.single or self.composite.get((filing_mode, share_rule))


def checked_pay_months(kind: PaymentCycle, pay_months: Iterable[int]) -> list[int]:
    """Pay months as they are stored. They divide the year into as many periods as the cycle has."""
    given = sorted(pay_months)
    periods = len(DEFAULT_PAY_MONTHS.get(kind, ()))
    if given and not (1 <= given[0] <= given[-1] <= 12 and len(set(given)) == len(given) == periods):
        raise InvalidInput(
            "The cycle {cycle} takes {count} different pay months from 1 to 12.",
            code="invalid_pay_months",
            cycle=code_word(kind),
            count=periods,
        )
    return given


def checked_composite(kind: PaymentCycle, entries: Iterable[Mapping[str, Any]]) -> list[dict[str, Any]]:
    """A COMPOSITE cycle's table as it is stored."""
    table = {}
    for entry in entries:
        key, cycle = (entry["filing_mode"], entry["share_rule"]), PaymentCycle(entry["cycle"])
        if kind is not PaymentCycle.COMPOSITE or cycle is PaymentCycle.COMPOSITE or key in table:
            raise InvalidInput(
                "Only COMPOSITE has a table of cycles. It gives each filing mode and share rule one plain cycle.",
                code="invalid_composite_cycles",
            )
        pay_months = checked_pay_months(cycle, entry.get("pay_months", ()))
        table[key] = {"filing_mode": key[0], "share_rule": key[1], "cycle": cycle.value, "pay_months": pay_months}
    return [table[key] for key in sorted(table)]


@lru_cache(maxsize=4096)
def period_start(pay_months: tuple[int, ...], month: int) -> int:
    """The latest pay month up to `month`: the first month of the period that holds it."""
    while pay_months and month % 100 not in pay_months:
        month = add_months(month, -1)
    return month


@lru_cache(maxsize=4096)
def period_end(pay_months: tuple[int, ...], month: int) -> int:
    while pay_months and add_months(month, 1) % 100 not in pay_months:
        month = add_months(month, 1)
    return month


@lru_cache(maxsize=4096)
def cutoff_month(
    cycle: Cycle | None, current_month: int, income_end: int | None, latest_bill_month: int | None
) -> int | None:
    """The last month that is due, or None where it cannot be worked out."""
    if cycle is None:
        return None
    if cycle.kind is PaymentCycle.GENERATED_BILLS:
        cutoff = latest_bill_month
    elif cycle.kind is PaymentCycle.MONTHLY_CURRENT:
        cutoff = current_month
    else:
        cutoff = add_months(period_start(cycle.pay_months, current_month), -1)
    return cutoff if cutoff is None or income_end is None else min(cutoff, income_end)
