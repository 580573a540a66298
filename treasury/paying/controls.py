"""Pause, resume, cancel and close: what an operator can do to a run by themselves."""

from collections.abc import Iterator, Sequence

from django.db import transaction

from asynctasks.enqueue import enqueue
from asynctasks.run import Run
from asynctasks.types import NotYet
from core import audit, clock, installation
from core.access import Actor
from core.errors import Conflict, Message
from core.money import from_fen
from payments.orders.models import Order
from treasury import selections
from treasury.models import Batch, Detail, GatewayConfig, SelectedPart, Selection
from treasury.models.details import Part
from treasury.moves import Move, move_details, moves_to
from treasury.paying.tasks import APPLY_SELECTION, SelectionPayload, request_pushes, request_queries
from treasury.restore.suspects import suspend_if_restored
from treasury.rules.states import DATA_FAULTS, FAILED, Cause, DetailStatus, Reason, Stop
from treasury.selections import Action, Choice

S = DetailStatus


def _is_stopped(batch: Batch, part: Part) -> bool:
    return part.paused or batch.stop_reason is not None


PAUSE = Action(
    "pause", frozenset({S.WAIT_PUSH}), lambda batch, part: not _is_stopped(batch, part), blocked_by_breaks=False
)
RESUME = Action(
    "resume",
    frozenset({S.WAIT_PUSH, S.SUSPENDED}),
    lambda batch, part: part.status is S.SUSPENDED or _is_stopped(batch, part),
    blocked_by_breaks=False,
)
# The break goes on blocking the bill and the follow-ups, and cannot be resolved while the detail could be sent.
CANCEL = Action("cancel", frozenset({S.WAIT_PUSH}), blocked_by_breaks=False)
CLOSE = Action(
    "close",
    frozenset({S.PUSH_PAY_FAIL, S.PAY_FAIL, S.CANCELLED, S.RETURNED}),
    lambda batch, part: part.status in FAILED or part.held,
)
ACTIONS = {action.name: action for action in (PAUSE, RESUME, CANCEL, CLOSE)}


def preview_control(action: str, choice: Choice, *, actor: Actor) -> Selection:
    if ACTIONS[action] is CANCEL:
        installation.require_no_restore_hold()
    return selections.preview(ACTIONS[action], choice, actor=actor)


@transaction.atomic
def confirm_control(selection_id: int, *, reason: str, actor: Actor) -> Selection:
    """Carry out a preview; a repeat only returns it. Locks the selection, the order, then its batches in order.

    A pause or resume is done at the commit, and a resume's task then wakes the batches. A cancel pauses its details
    at once, so that no queued push gets ahead of the task that cancels them.
    """
    selection = selections.lock_selection(selection_id, actor=actor)
    action = ACTIONS.get(selection.action)
    if action is None:
        raise Conflict("This preview is for '{action}'.", code="other_action", action=Message(selection.action))
    if selection.confirmed_at:
        return selection
    Order.objects.lock(selection.order_id)
    selections.mark_confirmed(selection, reason=reason, actor=actor)
    if action is CANCEL:
        installation.require_no_restore_hold()
    if action is RESUME:
        _resume(selection, actor)
    elif action is not CLOSE:
        _pause(selection, counted=action is PAUSE)
    if action is not PAUSE:
        selection.task_id = _enqueue(selection, actor)
    if action in (PAUSE, RESUME):
        selection.finished_at = clock.now()
    selection.save()
    return selection


def apply_selection(run: Run[SelectionPayload]) -> None:
    if Selection.objects.filter(id=run.payload.selection_id, action=RESUME.name).exists():
        _wake_resumed(run)
    else:
        _cancel_or_close(run)


def _wake_resumed(run: Run[SelectionPayload]) -> None:
    """Locks the batches' tasks, and no batch: a push or query that is running holds its task, and waits for that."""
    with run.step() as step:
        chosen = SelectedPart.objects.filter(selection_id=run.payload.selection_id)
        batches = Batch.objects.filter(id__in=chosen.values("batch_id"))
        request_pushes(list(batches.sendable()))
        request_queries(list(batches.holding([S.SUSPENDED])))
        step.finish()


def _cancel_or_close(run: Run[SelectionPayload]) -> None:
    """Cancels or closes one batch's details in each step, under that batch's lock and then the account guards."""
    while not run.ending:
        with run.step() as step:
            selection = Selection.objects.get(id=run.payload.selection_id)
            chosen = selection.parts.filter(id__gt=run.cursor or 0).order_by("id").first()
            if chosen is None:
                selection.finished_at = clock.now()
                step.finish({"count": selection.applied_count, "passedOver": selection.count - selection.applied_count})
            else:
                _apply_to_batch(selection, chosen, run.actor)
                done = run.counters.get("done", 0) + len(chosen.positions)
                step.save(cursor=chosen.id, counters={"done": done, "total": selection.count})
            selection.save(update_fields=["applied_count", "applied_amount", "finished_at"])


def _apply_to_batch(selection: Selection, chosen: SelectedPart, actor: Actor) -> None:
    action = ACTIONS[selection.action]
    if action is CANCEL and installation.under_restore_hold():
        raise NotYet(
            Message("Cancelling waits until the hold after the restore is released."), seconds=60, planned=True
        )
    batch = Batch.objects.lock(chosen.batch_id)
    suspend_if_restored(batch, actor=actor)
    parts = selections.eligible(action, batch, chosen.detail_ids)
    if action is CANCEL:
        moves = moves_to(S.CANCELLED, parts, Reason.CANCELLED_BY_OPERATOR)
    else:
        _acknowledge(batch, [part for part in parts if part.held])
        failed = (part for part in parts if not part.held)
        moves = [Move(part.id, part.status, S.CLOSED, Reason(part.reason) if part.reason else None) for part in failed]
    move_details(batch, moves, cause=Cause.OPERATOR, actor=actor, note=selection.reason)
    selections.count_applied(selection, parts)


def _acknowledge(batch: Batch, held: Sequence[Part]) -> None:
    """Held details stay CANCELLED or RETURNED; closing only takes them off the attention list."""
    Detail.objects.set_flag("held", False, [part.id for part in held])
    batch.held_count -= len(held)
    batch.held_amount -= from_fen(sum(part.fen for part in held))


def _locked_parts(selection: Selection, action: Action) -> Iterator[tuple[Batch, list[Part], bool]]:
    batches = Batch.objects.filter(id__in=selection.parts.values("batch_id")).locked()
    for batch, chosen in zip(batches, selection.parts.order_by("batch_id").iterator(20), strict=True):
        if parts := selections.eligible(action, batch, chosen.detail_ids):
            yield batch, parts, chosen.whole


def _pause(selection: Selection, *, counted: bool) -> None:
    now = clock.now()
    for batch, parts, whole in _locked_parts(selection, PAUSE):
        if whole or len(parts) == batch.count_in(S.WAIT_PUSH):
            batch.stop(Stop.OPERATOR, now)
            batch.store()
        else:
            Detail.objects.set_flag("paused", True, [part.id for part in parts])
        if counted:
            selections.count_applied(selection, parts)


def _resume(selection: Selection, actor: Actor) -> None:
    """Grants a new budget of pushes to unsent details, and of queries to unknown ones."""
    now = clock.now()
    to_push = []
    for batch, parts, _ in _locked_parts(selection, RESUME):
        if unsent := [part for part in parts if part.status is S.WAIT_PUSH]:
            _release_unsent(batch, unsent, actor)
            to_push.append(batch)
        if len(unsent) < len(parts):
            batch.grant_queries(now)
        batch.push_count = 0
        batch.store()
        selections.count_applied(selection, parts)
    if to_push:
        Batch.objects.filter(order_id=selection.order_id).accept_outcomes()
        GatewayConfig.objects.forgive_failures(
            selection.tenant_id, {batch.pay_account_number for batch in to_push}, now
        )


def _release_unsent(batch: Batch, unsent: Sequence[Part], actor: Actor) -> None:
    if batch.stop_reason and len(unsent) < batch.count_in(S.WAIT_PUSH):
        chosen = {part.id for part in unsent}
        others = [part.id for part in Detail.objects.parts(batch.id, statuses=[S.WAIT_PUSH]) if part.id not in chosen]
        Detail.objects.set_flag("paused", True, others)
    Detail.objects.set_flag("paused", False, [part.id for part in unsent if part.paused])
    if batch.stop_reason in DATA_FAULTS and batch.first_push_time is None:
        _take_corrected_account(batch, actor)
    batch.stop_reason = batch.stop_time = batch.next_handle_time = batch.last_error = None


def _take_corrected_account(batch: Batch, actor: Actor) -> None:
    """No bank has seen the batch, so it can follow a correction of the company's archive."""
    before, company = batch.paying_account, batch.company
    batch.pay_account_number = company.pay_account_number
    batch.pay_account_name = company.pay_account_name
    batch.pay_open_bank = company.pay_open_bank
    if batch.paying_account != before:
        old, new = ({"payAccountNumber": account.number} for account in (before, batch.paying_account))
        audit.record("batch.paying_account", actor=actor, target=batch, before=old, after=new)


def _enqueue(selection: Selection, actor: Actor) -> int:
    return enqueue(
        APPLY_SELECTION,
        SelectionPayload(selection.id),
        code=f"SELECTION_APPLY:{selection.id}",
        business_key=selection.order.order_no,
        actor=actor,
        order_id=selection.order_id,
        partner_id=selection.order.partner_id,
    )
