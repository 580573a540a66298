"""Carries settled details to their payment results, lines, bills and accounts, in the transaction that settles them."""

from collections.abc import Iterator, Sequence

import msgspec

from core import records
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

_STATUS_NAMES = {status: status.name for status in DetailStatus}  # an enum is slow to give its name


class Moved(msgspec.Struct, frozen=True, gc=False):
    part: Part  # as it was before the move
    target: DetailStatus
    reason: Reason | None


def result_key(serial: str, target: DetailStatus) -> str:
    """A detail settles into each state at most once."""
    return f"{serial}:{_STATUS_NAMES[target]}"


def write_back(batch: Batch, settled: Sequence[Moved]) -> None:
    """Locks the account guards, then the lines. It needs no lock on the order, so batches settle side by side."""
    if not settled:
        return
    changed_from = earliest_months({each.part.scope_id for each in settled if each.part.scope_id})
    if changed_from:
        AccountGuard.objects.lock(changed_from)
    PaymentResult.objects.record(
        _payment_facts(batch.order_id, settled),
        tenant_id=batch.tenant_id,
        source=ResultSource.TREASURY_RESERVED,
    )
    order = records.get(Order, batch.order_id)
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


def _payment_facts(order_id: int, settled: Sequence[Moved]) -> list[PaymentFact]:
    payment_facts = []
    for each in settled:
        part, target = each.part, each.target
        key, fen = result_key(part.serial, target), part.fen * paid_change(part.status, target)
        payment_facts.append(PaymentFact(key, part.scope_id, fen, part.serial, order_id, part.line_id, each.reason))
    return payment_facts


def _line_outcomes(settled: Sequence[Moved]) -> Iterator[LineOutcome]:
    """The lines whose parts are now all settled."""
    part_counts = {each.part.line_id: each.part.part_count for each in settled}
    parts_by_line: dict[int, list[tuple[int, int, str | None]]] = {
        each.part.line_id: [(each.target, each.part.fen, each.reason)] for each in settled if each.part.part_count == 1
    }
    if split_lines := [line_id for line_id, count in part_counts.items() if count > 1]:
        # Two batches may each settle a part; whichever gets the lock last sees them all.
        facts.lock_lines(part_counts)
        for line_id, _, status, fen, stored_reason in Detail.objects.of_lines(split_lines):
            parts_by_line.setdefault(line_id, []).append((status, fen, stored_reason))
    for line_id, parts in parts_by_line.items():
        if totals := line_totals(parts, part_counts[line_id]):
            yield LineOutcome(line_id, totals.paid_fen, totals.failed_fen, totals.reversed_fen, totals.reason)


def _open_breaks(settled: Sequence[Moved]) -> None:
    for each in settled:
        if paid_change(each.part.status, each.target):
            Break.objects.open_on(each.part.id, BreakKind.OUTDATED_ORDER)
