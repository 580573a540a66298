"""Gives lines their results, and rolls those up into the company entries and the order."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping

import msgspec
from django.db import transaction

from asynctasks.enqueue import enqueue
from asynctasks.run import Run
from core import records
from core.access import Actor
from core.money import from_fen
from payments.orders.models import BillLock, FollowUpLock, Order, OrderCompany, OrderLine, Tally
from payments.orders.models.order import PaymentTotals
from payments.orders.models.tally import TALLIED
from payments.orders.tasks import ROLL_UP, OrderPayload
from payments.rules.order_states import LineResult, OrderStatus, line_result, status_after_approval
from payments.rules.scopes import earliest_months


class LineOutcome(msgspec.Struct, frozen=True, gc=False):
    """The sums of a line's parts. A return counts as failed; what is missing to the line's amount was cancelled."""

    line_id: int
    paid_fen: int
    failed_fen: int = 0
    reversed_fen: int = 0
    reason: str | None = None


def settle_lines(order: Order, outcomes: Iterable[LineOutcome]) -> dict[int, int]:
    """Settles approved lines whose parts are all settled, and releases what they hold.

    Runs in the caller's transaction, which holds the guards of the lines' accounts; the order's lock is not needed.
    The figures are absolute, so a repeat changes nothing, and a return or reversal is just another call.
    Returns the month from which the caller must refresh each account.
    """
    by_line = {outcome.line_id: outcome for outcome in outcomes}
    if not by_line:
        return {}
    results, scope_ids, root_ids = [], [], []
    moves: Counter[tuple[int, int | None, int]] = Counter()
    paid_change: Counter[int] = Counter()
    states = OrderLine.objects.lock_states(order, by_line)
    for line_id, company_id, scope_id, root_id, amount, old_result, old_paid, old_reversed in states:
        outcome = by_line[line_id]
        paid, reversed_fen = outcome.paid_fen, outcome.reversed_fen
        result = line_result(amount, paid, outcome.failed_fen, reversed_fen)
        if (result, paid, reversed_fen) == (old_result, old_paid, old_reversed):
            continue
        results.append((line_id, int(result), paid, reversed_fen, None if paid >= amount else outcome.reason or ""))
        moves[company_id, old_result, result] += 1
        paid_change[company_id] += paid - old_paid
        if scope_id is not None:
            scope_ids.append(scope_id)
        if root_id is not None:
            root_ids.append(root_id)
    if results:
        OrderLine.objects.write_results(results)
        release_holds(order.id, scope_ids, root_ids)
        _queue_roll_up(order, moves, paid_change)
    return earliest_months(scope_ids)


def release_holds(order_id: int, scope_ids: Collection[int], root_line_ids: Collection[int]) -> None:
    """Frees bills, and lines that were being re-issued, for other orders. The caller holds the accounts' guards."""
    if scope_ids:
        BillLock.objects.release(order_id, scope_ids)
    if root_line_ids:
        FollowUpLock.objects.release(order_id, root_line_ids)


def _queue_roll_up(
    order: Order, moves: Mapping[tuple[int, int | None, int], int], paid_change: Mapping[int, int]
) -> None:
    tallies = {
        company_id: Tally(order_id=order.id, company_id=company_id, paid_amount=from_fen(fen))
        for company_id, fen in paid_change.items()
    }
    for (company_id, old, new), count in moves.items():
        tally = tallies[company_id]
        tally.settled_count += count * (old is None)
        tally.paid_count += count * ((new == LineResult.PAID) - (old == LineResult.PAID))
        tally.cancelled_count += count * ((new == LineResult.CANCELLED) - (old == LineResult.CANCELLED))
    written = [records.insert(tally) for tally in tallies.values()]
    enqueue(
        ROLL_UP,
        OrderPayload(order_id=order.id),
        code=f"ORDER_ROLL_UP:{order.order_no}:{written[0].id}",
        business_key=order.order_no,
        actor=Actor.system(order.tenant_id),
        order_id=order.id,
        partner_id=order.partner_id,
    )


def run_roll_up(run: Run[OrderPayload]) -> None:
    with run.step() as step:
        for order_id in sorted({payload.order_id for payload in run.payloads}):
            roll_up(order_id)
        step.finish()


@transaction.atomic(savepoint=False)
def roll_up(order_id: int) -> Order:
    """Adds what has been settled since the last time to the company entries and the order. Locks the order."""
    order = Order.objects.lock(order_id)
    tallies = Tally.objects.take(order_id)
    if not tallies:
        return order
    for tally in tallies:
        _add(order, tally)
        if entry := OrderCompany.objects.of(order_id, tally.company_id):
            _add(entry, tally)
            records.update(entry, TALLIED)
    if order.status != OrderStatus.CANCELLED:
        order.status = status_after_approval(order.line_counts, anything_paid=order.paid_amount > 0)
    records.update(order, [*TALLIED, "status"])
    return order


def _add(totals: PaymentTotals, tally: Tally) -> None:
    for name in TALLIED:
        setattr(totals, name, getattr(totals, name) + getattr(tally, name))
