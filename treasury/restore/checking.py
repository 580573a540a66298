"""Asks the banks about what counts as unknown after a restore, and frees what they never received."""

from functools import partial

from asynctasks.run import Run, Step
from asynctasks.types import NotYet
from core import audit, clock
from core.errors import Message
from core.models import Installation
from treasury.gateways.base import Answer, GatewayError, Verdict
from treasury.models import BankEntry, Batch, Break, Detail, HeldBatch, RestoreHold, facts
from treasury.models.details import Part
from treasury.models.gateways import Operation
from treasury.moves import move_details, moves_to
from treasury.paying import calls, gates
from treasury.paying.answers import apply_answer
from treasury.paying.tasks import request_pushes, request_queries
from treasury.reconciliation.matching import match_with_bank
from treasury.restore.suspects import distrust_requests, suspend_if_restored
from treasury.restore.tasks import CheckPayload
from treasury.rules.limits import REQUEST_LIFETIME
from treasury.rules.states import OPEN, Cause, DetailStatus, HandleStatus, Stop

S = DetailStatus


def check_after_restore(run: Run[CheckPayload]) -> None:
    """Each step locks one batch. Once two people have confirmed, the same pass frees details and ends the hold."""
    hold = RestoreHold.objects.get(id=run.payload.hold_id)
    unfinished = Batch.objects.filter(tenant_id=hold.tenant_id, order_id__lte=hold.last_order_id).exclude(
        handle_status__in=(HandleStatus.BUILDING, HandleStatus.FINISHED)
    )
    if run.payload.batch_id:
        unfinished = unfinished.filter(id=run.payload.batch_id)
    freeing = hold.confirmed_by is not None
    if freeing and unfinished.exists():
        _wait_for_lost_requests(hold)
    was_freeing, after_id = run.cursor or (freeing, 0)
    remaining = unfinished.filter(id__gt=after_id if was_freeing == freeing else 0).order_by("id")
    for batch_id in list(remaining.values_list("id", flat=True)):
        _check_batch(run, hold, batch_id)
        with run.step(must_record=True) as step:
            step.save(cursor=(freeing, batch_id))
    with run.step() as step:
        if not run.payload.batch_id:
            _end_pass(run, hold)
        step.save(cursor=None)
        step.finish({"released": freeing})


def _wait_for_lost_requests(hold: RestoreHold) -> None:
    seconds = (hold.since + REQUEST_LIFETIME - clock.now()).total_seconds()
    if seconds > 0:
        reason = Message("A request that was made just before the restore could still reach the bank.")
        raise NotYet(reason, seconds=seconds + 1, planned=True)


def _check_batch(run: Run[CheckPayload], hold: RestoreHold, batch_id: int) -> None:
    with run.step():
        batch = Batch.objects.lock(batch_id)
        suspend_if_restored(batch, actor=run.actor)
        if hold.released_at is None:
            distrust_requests(batch, hold)
            batch.store()
        match_with_bank(batch.batch_no, actor=run.actor)
    with run.step():
        batch = Batch.objects.lock(batch_id)
        route, parts = calls.route_of(batch), _doubtful(hold, batch)
        if not parts or route is None or route.gateway.capabilities.sent_by_hand:
            # Nobody can be asked, so only the two people's word frees these.
            _free(run, hold, batch, parts if batch.batch_no in hold.never_uploaded else [])
            return
        if (request := calls.admit(route, Operation.QUERY, batch)) is None:
            raise NotYet(gates.GATEWAY_BUSY.reason, seconds=gates.GATEWAY_BUSY.seconds)
        payments = calls.payments_of(parts, facts.lines_by_id({part.line_id for part in parts}))
    reply = calls.perform(
        run, route, request, partial(route.gateway.query, batch.paying_account, batch.batch_no, payments)
    )
    calls.record(run, reply, partial(_record, run, hold, batch_id, parts, reply.value))
    if isinstance(reply.value, GatewayError):
        raise reply.value


def _record(
    run: Run[CheckPayload],
    hold: RestoreHold,
    batch_id: int,
    asked: list[Part],
    answer: Answer | GatewayError,
    step: Step,
) -> None:
    if isinstance(answer, Answer):
        batch = Batch.objects.lock(batch_id)
        apply_answer(batch, asked, answer, Cause.QUERY_ANSWER)
        absent = {line.serial for line in answer.lines if line.verdict is Verdict.NOT_FOUND}
        _free(run, hold, batch, [part for part in _doubtful(hold, batch) if part.serial in absent])


def _doubtful(hold: RestoreHold, batch: Batch) -> list[Part]:
    """The details that were unsent in the backup, and of which the bank has said nothing."""
    held = hold.batches.filter(batch=batch, cleared=False).first()
    ids = set(held.detail_ids) - Break.objects.blocked_details(batch.id) if held else set()
    return [part for part in Detail.objects.parts(batch.id, statuses=[S.SUSPENDED], ids=ids) if not part.taken]


def _free(run: Run[CheckPayload], hold: RestoreHold, batch: Batch, never_received: list[Part]) -> None:
    held = HeldBatch.objects.filter(hold=hold, batch=batch, cleared=False).first()
    if hold.confirmed_by and held:
        never_received = BankEntry.objects.silent_on(batch.tenant_id, batch.batch_no, never_received)
        moved = move_details(batch, moves_to(S.WAIT_PUSH, never_received), cause=Cause.RESTORE, actor=run.actor)
        Detail.objects.filter(id__in=held.paused_ids, status=S.WAIT_PUSH).update(paused=True)
        if len(moved) == batch.total_count and not batch.push_count:
            batch.first_push_time = batch.last_not_after = batch.outcome_time = None  # The bank has never seen it.
        if moved and (stop := held.stop_reason or (hold.keep_paused and not hold.released_at and Stop.OPERATOR)):
            batch.stop(Stop(stop), clock.now())
        held.cleared = True
        held.save(update_fields=["cleared"])
    if queried := batch.count_in(*OPEN) and (hold.confirmed_by or batch.count_in(S.WAIT_QUERY)):
        batch.grant_queries(clock.now())
    batch.store()
    if queried:
        request_queries([batch])
    if hold.released_at and batch.count_in(S.WAIT_PUSH):
        request_pushes([batch])


def _end_pass(run: Run[CheckPayload], hold: RestoreHold) -> None:
    """Locks the installation. Work goes on once every tenant has released its hold."""
    Installation.objects.select_for_update().get()
    now = clock.now()
    same = RestoreHold.objects.filter(id=hold.id, since=hold.since, released_at=None)
    if same.update(checked_at=now, released_at=now if hold.confirmed_by else None) and hold.confirmed_by:
        audit.record("restore_hold.released", actor=run.actor, target=hold)
        if not RestoreHold.objects.filter(released_at=None).exists():
            Installation.objects.update(restore_hold_since=None)
        request_pushes(list(Batch.objects.filter(tenant_id=hold.tenant_id).sendable()))
