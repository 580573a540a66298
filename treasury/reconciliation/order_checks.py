"""An order's three checks: its counts, its sum, and the bank's word."""

from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from django.db.models import Count, Sum

from core.money import ZERO
from payments.orders.models import Order
from treasury.models import BankBatch, Batch, Break
from treasury.models.batch_sets import BatchQuerySet, amount_of, count_of
from treasury.rules.states import MONEY_GROUPS, PAID, DetailStatus

_REVERSED = {DetailStatus.REFUNDED}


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
    batches = Batch.objects.filter(order=order)
    sums = {name: Sum(amount_of(group), default=ZERO) for name, group in MONEY_GROUPS.items()}
    parts = batches.aggregate(all_batches=Count("*"), all_details=Sum("total_count", default=0), **sums)
    counts = CountCheck(parts.pop("all_batches"), parts.pop("all_details"), Batch.objects.miscounted(order.id))
    return OrderChecks(counts, SumCheck(order.payable_amount, parts), _against_bank(order, batches))


def _against_bank(order: Order, batches: BatchQuerySet) -> BankCheck:
    """Matching opens a break for whatever only the bank has, so equal figures and no break mean equal sets."""
    stored = (count_of(PAID), amount_of(PAID), count_of(_REVERSED), amount_of(_REVERSED))
    ours = {no: _Figures(*figures) for no, *figures in batches.order_by("id").values_list("batch_no", *stored)}
    of_the_order = {"tenant_id": order.tenant_id, "batch_no__in": batches.values("batch_no")}
    sides = BankBatch.objects.filter(**of_the_order)
    theirs = {batch_no: _Figures(*figures) for batch_no, *figures in sides.values_list("batch_no", *_Figures._fields)}
    here, there = _added_up(ours.values()), _added_up(theirs.values())
    return BankCheck(
        **here._asdict(),
        **{f"bank_{name}": figure for name, figure in there._asdict().items()},
        open_breaks=Break.objects.filter(**of_the_order).unresolved().count(),
        unconfirmed_batches=[no for no, figures in ours.items() if figures != theirs.get(no, _Figures())],
    )


def _added_up(figures: Iterable[_Figures]) -> _Figures:
    return _Figures._make(map(sum, zip(_Figures(), *figures, strict=True)))
