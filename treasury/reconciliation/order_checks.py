"""An order's three checks: its counts, its sum, and the bank's word."""

from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from core.money import ZERO
from payments.orders.models import Order
from treasury.models import BankBatch, Batch, Break
from treasury.rules.states import MONEY_GROUPS, PAID, DetailStatus

_REVERSED = DetailStatus.REFUNDED


class _Figures(NamedTuple):
    paid_count: int = 0
    paid_amount: Decimal = ZERO
    reversed_count: int = 0
    reversed_amount: Decimal = ZERO


@dataclass(frozen=True)
class CountCheck:
    """Each batch's count and amount in each state equal those of its details."""

    batches: int
    details: int
    wrong_batches: list[str]

    @property
    def holds(self) -> bool:
        return not self.wrong_batches


@dataclass(frozen=True)
class SumCheck:
    """The approved total equals the sum of its parts, to the fen."""

    order_amount: Decimal
    parts: dict[str, Decimal]

    @property
    def difference(self) -> Decimal:
        return self.order_amount - sum(self.parts.values())

    @property
    def holds(self) -> bool:
        return not self.difference


@dataclass(frozen=True)
class BankCheck:
    """What is paid or reversed here is on the bank's statements, and they hold nothing else of this order's."""

    paid_count: int
    paid_amount: Decimal
    bank_paid_count: int
    bank_paid_amount: Decimal
    reversed_count: int
    reversed_amount: Decimal
    bank_reversed_count: int
    bank_reversed_amount: Decimal
    open_breaks: int
    unconfirmed_batches: list[str]

    @property
    def holds(self) -> bool:
        return not self.unconfirmed_batches and not self.open_breaks


@dataclass(frozen=True)
class OrderChecks:
    counts: CountCheck
    total: SumCheck
    bank: BankCheck

    @property
    def built(self) -> bool:
        return self.counts.batches > 0

    @property
    def hold(self) -> bool:
        return self.counts.holds and self.total.holds and self.bank.holds


def check_order(order: Order) -> OrderChecks:
    batches = list(Batch.objects.filter(order=order).order_by("id"))
    parts = {name: sum((batch.amount_in(*group) for batch in batches), ZERO) for name, group in MONEY_GROUPS.items()}
    details = sum(batch.total_count for batch in batches)
    counts = CountCheck(len(batches), details, Batch.objects.miscounted(order.id))
    return OrderChecks(counts, SumCheck(order.payable_amount, parts), _against_bank(order, batches))


def _against_bank(order: Order, batches: list[Batch]) -> BankCheck:
    """Matching opens a break for whatever only the bank has, so equal figures and no break mean equal sets."""
    ours = {
        batch.batch_no: _Figures(
            batch.count_in(*PAID), batch.amount_in(*PAID), batch.count_in(_REVERSED), batch.amount_in(_REVERSED)
        )
        for batch in batches
    }
    sides = BankBatch.objects.filter(tenant_id=order.tenant_id, batch_no__in=ours)
    theirs = {batch_no: _Figures(*figures) for batch_no, *figures in sides.values_list("batch_no", *_Figures._fields)}
    here, there = _added_up(ours.values()), _added_up(theirs.values())
    return BankCheck(
        **here._asdict(),
        **{f"bank_{name}": figure for name, figure in there._asdict().items()},
        open_breaks=Break.objects.filter(tenant_id=order.tenant_id, batch_no__in=ours).unresolved().count(),
        unconfirmed_batches=[no for no, figures in ours.items() if figures != theirs.get(no, _Figures())],
    )


def _added_up(figures: Iterable[_Figures]) -> _Figures:
    return _Figures._make(map(sum, zip(_Figures(), *figures, strict=True)))
