"""Carries settled details to their payment results, lines, bills and accounts, in the transaction that settles them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from payments.billing.models import AccountGuard, PaymentResult
from payments.billing.models.results import PaymentFact, ResultSource
from payments.orders.models import Order
from payments.orders.settlement import LineOutcome, settle_lines
from payments.refresh.accounts import refresh_accounts
from payments.rules.order_states import OrderStatus, PushStatus
from payments.rules.scopes import earliest_months
from treasury.models import Batch, Break, Detail, facts
from treasury.models.details import Part
from treasury.rules.breaks import BreakKind
from treasury.rules.splitting import line_totals
from treasury.rules.states import DetailStatus, Reason, paid_change


class Moved(NamedTuple):
    part: Part  # as it was before the move
    target: DetailStatus
    reason: Reason | None


def result_key(serial: str, target: DetailStatus) -> str:
    """A detail settles into each state at most once."""
    return f"{serial}:{target.name}"


def write_back(batch: Batch, settled: Sequence[Moved]) -> None:
    """Locks the account guards, then the lines. It needs no lock on the order, so batches settle side by side."""
    if not settled:
        return
    changed_from = earliest_months({each.part.scope_id for each in settled if each.part.scope_id})
    if changed_from:
        AccountGuard.objects.lock(changed_from)
    PaymentResult.objects.record(
        [_payment_fact(batch, *each) for each in settled],
        tenant_id=batch.tenant_id,
        source=ResultSource.TREASURY_RESERVED,
    )
    order = Order.objects.get(id=batch.order_id)
    if is_outdated(batch, order):
        _open_breaks(settled)
    else:
        settle_lines(order, list(_line_outcomes(settled)))
    if changed_from:
        refresh_accounts(changed_from)


def is_outdated(batch: Batch, order: Order) -> bool:
    """Whether the order has moved on since the batch was built, or was cancelled before it could be sent."""
    withdrawn = order.status == OrderStatus.CANCELLED and order.push_status == PushStatus.NOT_PUSHED
    return withdrawn or (batch.data_version, batch.submit_round) != (order.data_version, order.submit_round)


def _payment_fact(batch: Batch, part: Part, target: DetailStatus, reason: Reason | None) -> PaymentFact:
    fen = part.fen * paid_change(part.status, target)
    key = result_key(part.serial, target)
    return PaymentFact(key, part.scope_id, fen, part.serial, batch.order_id, part.line_id, reason and reason.value)


def _line_outcomes(settled: Sequence[Moved]) -> Iterator[LineOutcome]:
    """The lines whose parts are now all settled."""
    part_counts = {each.part.line_id: each.part.part_count for each in settled}
    parts_by_line: dict[int, list[tuple[int, int, str | None]]] = defaultdict(list)
    for part, target, reason in settled:
        if part.part_count == 1:
            parts_by_line[part.line_id].append((target, part.fen, reason and reason.value))
    if split_lines := [line_id for line_id, count in part_counts.items() if count > 1]:
        # Two batches may each settle a part; whichever gets the lock last sees them all.
        facts.lock_lines(part_counts)
        for line_id, _, status, fen, stored_reason in Detail.objects.of_lines(split_lines):
            parts_by_line[line_id].append((status, fen, stored_reason))
    for line_id, parts in parts_by_line.items():
        if totals := line_totals(parts, part_counts[line_id]):
            yield LineOutcome(line_id, *totals)


def _open_breaks(settled: Sequence[Moved]) -> None:
    for part, target, _ in settled:
        if paid_change(part.status, target):
            Break.objects.open_on(part.id, BreakKind.OUTDATED_ORDER)
