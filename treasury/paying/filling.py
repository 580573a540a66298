"""Fills planned batches with their details. Any number of workers can do so side by side."""

from collections.abc import Mapping, Sequence
from itertools import islice

from asynctasks.run import Run
from asynctasks.types import PermanentFailure
from core import records
from core.access import Actor
from core.errors import Message
from payments.billing.models import AccountGuard
from payments.orders.models import Order
from payments.orders.tasks import OrderPayload
from payments.rules.order_states import OrderStatus
from payments.rules.scopes import account_of
from treasury.models import Batch, Detail, facts
from treasury.models.details import Part
from treasury.moves import record_step
from treasury.paying.rechecking import hold_back, objections
from treasury.rules import serials
from treasury.rules.recheck import Payable
from treasury.rules.splitting import split
from treasury.rules.states import Cause, DetailStatus

DETAILS_PER_STEP = 5000
BATCHES_PER_STEP = 50


def fill_batches(run: Run[OrderPayload]) -> None:
    while not run.ending:
        with run.step() as step:
            if fill_some(run.payload.order_id):
                step.save()
            else:
                step.finish()


def fill_some(order_id: int) -> bool:
    """Fills batches that no other worker has, if any. Locks them, and account guards if it holds details back."""
    batch = Batch.objects.lock_next_unfilled(order_id)
    # A cancellation locks every batch, so the order stays as it is read here.
    if batch is None or (order := records.get(Order, order_id)).status != OrderStatus.WAIT_PAY:
        return False
    filled: list[tuple[Batch, list[Part]]] = []
    lines: dict[int, Payable] = {}
    while batch:
        own_lines = facts.approved_lines(order, batch.company_id, batch.first_line_no, batch.planned_count)
        lines |= {line.id: line for line in own_lines}
        filled.append((batch, _add_details(batch, own_lines, order.split_fen)))
        has_room = len(filled) < BATCHES_PER_STEP and sum(len(parts) for _, parts in filled) < DETAILS_PER_STEP
        batch = Batch.objects.lock_next_unfilled(order_id) if has_room else None
    _recheck(order, filled, lines)
    return True


def _add_details(batch: Batch, lines: Sequence[Payable], split_fen: int | None) -> list[Part]:
    batch_id, batch_no, company_id, unsent = batch.id, batch.batch_no, batch.company_id, DetailStatus.WAIT_PUSH
    all_pieces = (
        (line, part_no, len(amounts), fen)
        for line in lines
        if line.company_id == company_id
        for amounts in [split(line.fen, split_fen)]
        for part_no, fen in enumerate(amounts, 1)
    )
    in_earlier_batches = batch.first_part_no - 1
    pieces = list(islice(all_pieces, in_earlier_batches, in_earlier_batches + batch.planned_count))
    if len(pieces) != batch.planned_count:
        raise PermanentFailure(Message("The lines of batch {batch_no} are no longer as planned.", batch_no=batch_no))
    parts = [
        Part(
            serials.detail_id(batch_id, at), unsent, serials.serial_no(batch_no, at), line.id, count, line.scope_id, fen
        )
        for at, (line, _, count, fen) in enumerate(pieces, 1)
    ]
    part_nos = [piece[1] for piece in pieces]
    Detail.objects.add(batch.tenant_id, batch_id, parts, part_nos)
    batch.line_count = part_nos.count(1)
    record_step(batch, parts, None, unsent, cause=Cause.BUILD, actor=Actor.system(batch.tenant_id))
    batch.store()
    return parts


def _recheck(order: Order, filled: Sequence[tuple[Batch, list[Part]]], lines: Mapping[int, Payable]) -> None:
    parts = [part for _, batch_parts in filled for part in batch_parts]
    if not (reasons := objections(order.tenant_id, parts, lines)):
        return
    AccountGuard.objects.lock(account_of(part.scope_id) for part in parts if part.id in reasons and part.scope_id)
    for batch, batch_parts in filled:
        hold_back(batch, batch_parts, reasons)
