"""Builds an approved order's batches in bounded steps: plans them, has them filled, and releases them for sending."""

import math
from collections.abc import Sequence
from itertools import islice
from typing import Any

from django.db.models import Sum

from asynctasks.outbox import publish
from asynctasks.run import Run, Step
from asynctasks.types import NotYet, Outdated, PermanentFailure
from core import installation, records
from core.access import Actor
from core.errors import Message
from core.money import format_amount
from payments.billing.models import ProjectCompany
from payments.orders.models import Order, OrderCompany
from payments.orders.side_effects import lock_current_order
from payments.orders.tasks import SideEffectPayload
from payments.rules.order_states import PushStatus
from treasury.models import Batch, Detail, facts
from treasury.models.batch_sets import BatchQuerySet
from treasury.moves import move_details, moves_to
from treasury.paying import filling
from treasury.paying.notify import BATCHES_BUILT_TOPIC, batches_built_message
from treasury.paying.tasks import request_fillers, request_push_roll_up, request_pushes, wake_pushes
from treasury.rules import serials
from treasury.rules.splitting import BatchStart, cut_into_batches
from treasury.rules.states import Cause, DetailStatus, HandleStatus, Reason

LINES_PLANNED_PER_STEP = 50_000  # more than the largest batch, so that each step plans at least one
BATCHES_PLANNED_PER_STEP = 500
MOST_FILLERS = 7

_FIRST = BatchStart(company_id=0, line_no=0, part_no=1, batch_index=0)
_PLANNED = "planned"  # the cursor once all are planned; until then it is the next `BatchStart`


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
    elif run.cursor != _PLANNED:
        following = _plan_batches(order, BatchStart(*run.cursor) if run.cursor else _FIRST)
        step.save(cursor=following or _PLANNED, counters={"total": order.payable_count})
        if run.cursor is None:
            _call_fillers(order)
    else:
        _fill_or_release(order, step)


def _fill_or_release(order: Order, step: Step) -> None:
    if not filling.fill_some(order.id):
        batches = _own_batches(order).locked()  # waits for the fillers; one that fails leaves its batches empty
        if not any(batch.handle_status == HandleStatus.BUILDING and not batch.total_count for batch in batches):
            step.save(counters={"done": order.payable_count})
            step.finish(_release(order, batches))
            return
    step.save(counters=_own_batches(order).aggregate(done=Sum("line_count")))


def _plan_batches(order: Order, start: BatchStart) -> BatchStart | None:
    """Opens the next batches, still empty, and returns the start of the one after them."""
    lines = facts.approved_amounts(order, start.company_id, start.line_no, LINES_PLANNED_PER_STEP)
    cuts = cut_into_batches(lines, start, split_fen=order.split_fen, size=order.batch_size or serials.MAX_BATCH_SIZE)
    planned = list(islice(cuts, BATCHES_PLANNED_PER_STEP + 1))
    # The last one may go on beyond the lines that were read, so the next step plans it again.
    unfinished = len(lines) == LINES_PLANNED_PER_STEP or len(planned) > BATCHES_PLANNED_PER_STEP
    following = planned.pop()[0] if unfinished else None
    shares = _company_shares(order, {first.company_id for first, _ in planned})
    prefix = installation.serial_prefix()
    for first, count in planned:
        records.insert(_empty_batch(order, shares[first.company_id], first, count, prefix))
    return following


def _call_fillers(order: Order) -> None:
    """Planning is many times quicker than filling, so they can begin after its first step."""
    steps = max(order.payable_count / filling.DETAILS_PER_STEP, _own_batches(order).count() / filling.BATCHES_PER_STEP)
    request_fillers(order, min(math.ceil(steps) - 1, MOST_FILLERS))


def _own_batches(order: Order) -> BatchQuerySet:
    return Batch.objects.filter(order=order, data_version=order.data_version, submit_round=order.submit_round)


def _company_shares(order: Order, company_ids: set[int]) -> dict[int, OrderCompany]:
    entries = OrderCompany.objects.filter(order=order, company_id__in=company_ids)
    shares = {share.company_id: share for share in entries}
    for company_id in company_ids.difference(shares):
        raise PermanentFailure(
            Message(
                "Order {order_no} has no entry for company {company_id}.",
                order_no=order.order_no,
                company_id=company_id,
            )
        )
    for company_id in company_ids.difference(ProjectCompany.objects.filter(id__in=shares).values_list("id", flat=True)):
        company_no = shares[company_id].company_no
        raise PermanentFailure(Message("The archive of company {company_no} is missing.", company_no=company_no))
    return shares


def _empty_batch(order: Order, share: OrderCompany, first: BatchStart, count: int, prefix: str) -> Batch:
    identity = (order.order_no, order.data_version, order.submit_round, share.company_no, first.batch_index)
    return Batch(
        tenant_id=order.tenant_id,
        order=order,
        partner_id=order.partner_id,
        company_id=share.company_id,
        data_version=order.data_version,
        submit_round=order.submit_round,
        batch_index=first.batch_index,
        first_line_no=first.line_no,
        first_part_no=first.part_no,
        planned_count=count,
        batch_no=serials.batch_no(prefix, *identity),
        pay_account_number=share.pay_account_number,
        pay_account_name=share.pay_account_name,
        pay_open_bank=share.pay_open_bank,
    )


def _release(order: Order, batches: Sequence[Batch]) -> dict[str, object]:
    """The last transaction: nothing can be sent before it commits."""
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
    records.update(order, ["push_status"])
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
