"""Builds an approved order's batches, a bounded run of lines at a time, and then releases them for sending."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from asynctasks.outbox import publish
from asynctasks.run import Run, Step
from asynctasks.types import NotYet, Outdated, PermanentFailure
from core import installation
from core.access import Actor
from core.errors import Message
from core.money import format_amount, to_fen
from payments.billing.models import AccountGuard, ProjectCompany
from payments.orders.models import Order, OrderCompany
from payments.orders.side_effects import lock_current_order
from payments.orders.tasks import SideEffectPayload
from payments.rules.order_states import PushStatus
from payments.rules.scopes import account_of
from treasury.models import Batch, Detail, facts
from treasury.models.batches import BatchQuerySet
from treasury.models.details import Part
from treasury.moves import move_details, moves_to, record_step
from treasury.paying.notify import BATCHES_BUILT_TOPIC, batches_built_message
from treasury.paying.rechecking import hold_back, objections
from treasury.paying.tasks import request_push_roll_up, request_pushes, wake_pushes
from treasury.rules import serials
from treasury.rules.recheck import Payable
from treasury.rules.splitting import split
from treasury.rules.states import Cause, DetailStatus, HandleStatus, Reason

DETAILS_PER_STEP = 5000
COMPANIES_PER_STEP = 100

# A line, the number of one of its parts, how many parts it has, and that part's fen.
Piece = tuple[Payable, int, int, int]


def build_batches(run: Run[SideEffectPayload]) -> None:
    """Each step locks the order, then batches; and account guards if it holds details back."""
    try:
        while not run.ending:
            with run.step() as step:
                _build_step(run, step)
    except Outdated:
        payload = run.payload
        own = {"data_version": payload.data_version, "submit_round": payload.submit_round}
        discard_unreleased(run, Batch.objects.filter(order_id=payload.payment_order_id, **own))
        raise


def _build_step(run: Run[SideEffectPayload], step: Step) -> None:
    order = lock_current_order(run.payload)
    if order.push_status != PushStatus.NOT_PUSHED:
        step.finish({"alreadyBuilt": True})
    elif run.cursor is None and installation.in_maintenance(order.tenant_id):
        raise NotYet(Message("Batch building waits until maintenance ends."), seconds=30)
    # Company by company, or each step would come back to every company's last batch.
    elif upcoming := facts.approved_lines(order, run.cursor or (0, 0), DETAILS_PER_STEP):
        built = _build_some(order, upcoming)
        counters = {"done": run.counters.get("done", 0) + len(built), "total": order.payable_count}
        step.save(cursor=(built[-1].company_id, built[-1].line_no), counters=counters)
    else:
        step.finish(_release(order))


def _build_some(order: Order, upcoming: Sequence[Payable]) -> Sequence[Payable]:
    """Builds as many of the first lines as fit one step, and returns them."""
    split_fen = to_fen(order.split_amount) if order.split_amount else None
    lines: dict[int, Payable] = {}
    pieces_by_company: dict[int, list[Piece]] = defaultdict(list)
    piece_count = 0
    for line in upcoming:
        if piece_count >= DETAILS_PER_STEP or len(pieces_by_company) >= COMPANIES_PER_STEP:
            break
        lines[line.id] = line
        amounts = split(line.fen, split_fen)
        pieces_by_company[line.company_id] += [(line, no, len(amounts), fen) for no, fen in enumerate(amounts, 1)]
        piece_count += len(amounts)
    filled = [each for company_id, pieces in pieces_by_company.items() for each in _fill(order, company_id, pieces)]
    _recheck(order, filled, lines)
    return upcoming[: len(lines)]


def _fill(order: Order, company_id: int, pieces: Sequence[Piece]) -> list[tuple[Batch, list[Part]]]:
    """Top up the company's last batch, and open new ones for the rest."""
    share = _company_share(order, company_id)
    size = order.batch_size or serials.MAX_BATCH_SIZE
    batch = (
        _own_batches(order).filter(company_id=company_id).select_for_update(no_key=True).order_by("batch_index").last()
    )
    filled = []
    while pieces:
        if batch is None or batch.total_count >= size:
            batch = _open_batch(order, share, batch.batch_index + 1 if batch else 1)
        room = size - batch.total_count
        filled.append((batch, _add_details(batch, pieces[:room])))
        pieces = pieces[room:]
    return filled


def _own_batches(order: Order) -> BatchQuerySet:
    return Batch.objects.filter(order=order, data_version=order.data_version, submit_round=order.submit_round)


def _company_share(order: Order, company_id: int) -> OrderCompany:
    share = OrderCompany.objects.filter(order=order, company_id=company_id).first()
    if share is None:
        raise PermanentFailure(
            Message(
                "Order {order_no} has no entry for company {company_id}.",
                order_no=order.order_no,
                company_id=company_id,
            )
        )
    if not ProjectCompany.objects.filter(id=company_id).exists():
        raise PermanentFailure(Message("The archive of company {company_no} is missing.", company_no=share.company_no))
    return share


def _open_batch(order: Order, share: OrderCompany, index: int) -> Batch:
    identity = (order.order_no, order.data_version, order.submit_round, share.company_no, index)
    return Batch.objects.create(
        tenant_id=order.tenant_id,
        order=order,
        partner_id=order.partner_id,
        company_id=share.company_id,
        data_version=order.data_version,
        submit_round=order.submit_round,
        batch_index=index,
        batch_no=serials.batch_no(installation.serial_prefix(), *identity),
        pay_account_number=share.pay_account_number,
        pay_account_name=share.pay_account_name,
        pay_open_bank=share.pay_open_bank,
    )


def _add_details(batch: Batch, pieces: Sequence[Piece]) -> list[Part]:
    batch_id, batch_no, unsent = batch.id, batch.batch_no, DetailStatus.WAIT_PUSH
    parts = [
        Part(
            serials.detail_id(batch_id, at), unsent, serials.serial_no(batch_no, at), line.id, count, line.scope_id, fen
        )
        for at, (line, _, count, fen) in enumerate(pieces, batch.total_count + 1)
    ]
    part_nos = [piece[1] for piece in pieces]
    Detail.objects.add(batch.tenant_id, batch_id, parts, part_nos)
    batch.line_count += part_nos.count(1)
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


def _release(order: Order) -> dict[str, object]:
    """The last transaction: nothing can be sent before it commits."""
    batches = _own_batches(order).locked()
    amount = sum(batch.total_amount for batch in batches)
    line_count = sum(batch.line_count for batch in batches)
    if (line_count, amount) != (order.payable_count, order.payable_amount):
        raise PermanentFailure(
            Message(
                "The batches hold {built_count} lines for {built_amount}, but {count} for {amount} were approved.",
                built_count=line_count,
                built_amount=amount,
                count=order.payable_count,
                amount=order.payable_amount,
            )
        )
    unreleased = _own_batches(order)
    unreleased.filter(wait_push_count=0).update(handle_status=HandleStatus.FINISHED)
    unreleased.exclude(wait_push_count=0).update(
        handle_status=HandleStatus.WAIT_PUSH, next_handle_time=order.pay_not_before
    )
    order.push_status = PushStatus.PUSHING
    order.save(update_fields=["push_status"])
    publish(BATCHES_BUILT_TOPIC, str(order.id), batches_built_message(order.id))
    unsent = [batch for batch in batches if batch.count_in(DetailStatus.WAIT_PUSH)]
    request_pushes(unsent, due_at=order.pay_not_before)
    if batches and not unsent:
        request_push_roll_up(batches[0])
    details = sum(batch.total_count for batch in batches)
    return {"batches": len(batches), "details": details, "amount": format_amount(order.payable_amount)}


def discard_unreleased(run: Run[Any], batches: BatchQuerySet) -> None:
    """Cancels what was built for an order that is no longer to be paid. Each step locks one batch."""
    unreleased = batches.filter(handle_status=HandleStatus.BUILDING)
    for batch_id in list(unreleased.values_list("id", flat=True)):
        with run.step(must_record=True):
            batch = Batch.objects.lock(batch_id)
            unsent = Detail.objects.parts(batch_id, statuses=[DetailStatus.WAIT_PUSH])
            moves = moves_to(DetailStatus.CANCELLED, unsent, Reason.ORDER_WITHDRAWN)
            move_details(batch, moves, cause=Cause.BUILD, actor=Actor.system(batch.tenant_id))
            batch.handle_status = HandleStatus.FINISHED
            batch.store()
            wake_pushes([batch.batch_no], batch.tenant_id)  # One that waits for its time finds nothing, and ends.
