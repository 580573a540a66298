"""Pushes a batch: commit SENDING, call the bank outside any transaction, record its answer behind the fence.

Every step locks the batch, then account guards, then the gateway.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import partial

from asynctasks.run import Run, Step
from core import clock, records
from core.access import Actor
from core.errors import Message
from payments.billing.models import AccountGuard
from payments.rules.scopes import account_of
from treasury.gateways.base import AccountFault, Answer, GatewayError, NotTaken, Payment, Submission
from treasury.models import Batch, Detail, GatewayRequest, facts
from treasury.models.batch_sets import SENDABLE
from treasury.models.details import Part
from treasury.models.gateways import AdmittedRequest, Operation
from treasury.moves import move_details, moves_to
from treasury.paying import calls, gates
from treasury.paying.answers import apply_answer
from treasury.paying.calls import Reply, Route
from treasury.paying.rechecking import hold_back, objections
from treasury.paying.tasks import BatchPayload, request_queries
from treasury.restore.suspects import repeats_lost_payments
from treasury.rules import limits
from treasury.rules.states import OPEN, Cause, DetailStatus, HandleStatus, Reason, Stop

S = DetailStatus


@dataclass(frozen=True)
class _Call:
    batch: Batch
    route: Route
    request: AdmittedRequest
    parts: Sequence[Part] = ()
    submission: Submission | None = None  # None asks for the balance


def push_batch(run: Run[BatchPayload]) -> None:
    funds_checked = False
    while not run.ending:
        with run.step() as step:
            call = _begin(Batch.objects.lock(run.payload.batch_id), step, funds_checked)
        if call is None:
            continue
        gateway = call.route.gateway
        if call.submission is None:
            balance = calls.perform(run, call.route, call.request, partial(gateway.balance, call.batch.paying_account))
            calls.record(run, balance, partial(_record_balance, call, balance))
            funds_checked = True
        else:
            reply = calls.perform(run, call.route, call.request, partial(gateway.submit, call.submission))
            calls.record(run, reply, partial(_record_push, call, reply))


def recheck_unsent(batch: Batch) -> tuple[list[Part], list[Payment]]:
    """Under the account guards, hold back what may no longer be sent, and return the rest."""
    parts = [part for part in Detail.objects.parts(batch.id, statuses=[S.WAIT_PUSH]) if not part.paused]
    AccountGuard.objects.lock({account_of(part.scope_id) for part in parts if part.scope_id})
    lines = facts.lines_by_id({part.line_id for part in parts})
    if reasons := objections(batch.tenant_id, parts, lines):
        hold_back(batch, parts, reasons)
        parts = [part for part in parts if part.id not in reasons]
    return parts, calls.payments_of(parts, lines)


def mark_sending(
    batch: Batch, route: Route, parts: Sequence[Part], payments: Sequence[Payment], *, actor: Actor
) -> Submission:
    """Move rechecked details to SENDING, in the transaction of their recheck. Commit it before anything leaves."""
    now = clock.now()
    not_after = limits.not_after(now, now, route.gateway.capabilities.drops_repeats_seconds)
    batch.first_push_time = batch.first_push_time or now
    batch.open_since = batch.open_since if batch.count_in(*OPEN) else now
    batch.last_not_after = max(not_after, batch.last_not_after or not_after)
    batch.push_count += 1
    batch.next_handle_time = None
    move_details(batch, moves_to(S.SENDING, parts), cause=Cause.PUSH, actor=actor, just_read=parts)
    return Submission(
        batch_no=batch.batch_no, account=batch.paying_account, payments=payments, sent_at=now, not_after=not_after
    )


def _begin(batch: Batch, step: Step, funds_checked: bool) -> _Call | None:
    """The call to make once this step has committed; None if the step has settled what happens next by itself."""
    route = calls.route_of(batch)
    now = clock.now()
    if batch.count_in(S.SENDING) and not (route and route.gateway.capabilities.sent_by_hand):
        _suspend_interrupted(batch)
    elif batch.handle_status not in SENDABLE:
        _finish(batch, step)
    elif wait := gates.wait_for_time(batch, now):
        _wait(batch, step, wait)
    elif repeats_lost_payments(batch, now):
        batch.stop(Stop.MAYBE_PAID_BEFORE, now)
        batch.store()
    elif route is None:
        batch.last_error = Message("No gateway is configured for the paying account.").stored()
        gates.stop_with_others(batch, Stop.NO_GATEWAY, now)
    elif route.gateway.capabilities.sent_by_hand:
        _wait(batch, step, gates.Wait(Message("The batch waits for a person to download it."), 300))
    elif batch.push_count >= limits.MAX_PUSHES:
        batch.stop(Stop.PUSH_LIMIT, now)
        batch.store()
    elif wait := gates.wait_for_turn(batch, route.config):
        _wait(batch, step, wait)
    elif stop := gates.tripped_breaker(batch, route.config, now):
        if stop is Stop.BREAKER and gates.first_answer_is_near(batch, now):
            _wait(batch, step, gates.AWAITING_FIRST_QUERY)
        else:
            gates.stop_with_others(batch, stop, now)
    elif route.gateway.capabilities.reports_balance and not funds_checked and not gates.has_started(batch):
        request = _admit(batch, route, Operation.BALANCE, step)
        return _Call(batch, route, request) if request else None
    else:
        return _begin_sending(batch, route, step, now)
    return None


def _begin_sending(batch: Batch, route: Route, step: Step, now: datetime) -> _Call | None:
    parts, payments = recheck_unsent(batch)
    if not parts:
        batch.stop(Stop.OPERATOR, now)  # whatever is still unsent was paused one by one
        batch.store()
        return None
    if (request := _admit(batch, route, Operation.PUSH, step)) is None:
        return None
    submission = mark_sending(batch, route, parts, payments, actor=Actor.system(batch.tenant_id))
    step.save()
    return _Call(batch, route, request, parts, submission)


def _admit(batch: Batch, route: Route, operation: Operation, step: Step) -> AdmittedRequest | None:
    GatewayRequest.objects.abandon(batch.id, [Operation.BALANCE])
    if (request := calls.admit(route, operation, batch)) is None:
        _wait(batch, step, gates.GATEWAY_BUSY)
    return request


def _suspend_interrupted(batch: Batch) -> None:
    """An earlier attempt committed SENDING and recorded nothing. Its request may have gone out, or may still."""
    batch.grant_queries(clock.now())
    moves = moves_to(S.SUSPENDED, _sending(batch), Reason.INTERRUPTED)
    move_details(batch, moves, cause=Cause.INTERRUPTED, actor=Actor.system(batch.tenant_id))
    GatewayRequest.objects.abandon(batch.id, [Operation.PUSH])
    request_queries([batch])


def _record_balance(call: _Call, reply: Reply[int], step: Step) -> None:
    batch = Batch.objects.lock(call.batch.id)
    if isinstance(reply.value, GatewayError):
        batch.push_count += 1
        _after_refusal(batch, reply.value, step)
    elif message := gates.shortfall(batch, reply.value):
        batch.last_error = message.stored()
        gates.stop_with_others(batch, Stop.FUNDS, clock.now())


def _record_push(call: _Call, reply: Reply[Answer], step: Step) -> None:
    batch = Batch.objects.lock(call.batch.id)
    system = Actor.system(batch.tenant_id)
    if isinstance(reply.value, NotTaken):
        if call.submission and batch.first_push_time == call.submission.sent_at:
            batch.first_push_time = None
        move_details(batch, moves_to(S.WAIT_PUSH, _sending(batch)), cause=Cause.PUSH_ANSWER, actor=system)
        _after_refusal(batch, reply.value, step)
        return
    batch.grant_queries(clock.now())
    if isinstance(reply.value, GatewayError):
        batch.last_error = reply.value.message.stored()
        moves = moves_to(S.SUSPENDED, _sending(batch), Reason.NO_ANSWER)
        move_details(batch, moves, cause=Cause.PUSH_ANSWER, actor=system)
    else:
        batch.last_error = None
        apply_answer(batch, call.parts, reply.value, Cause.PUSH_ANSWER)
    if batch.count_in(*OPEN):
        request_queries([batch])
    if batch.handle_status not in SENDABLE:
        _finish(batch, step)


def _sending(batch: Batch) -> list[Part]:
    return Detail.objects.parts(batch.id, statuses=[S.SENDING])


def _after_refusal(batch: Batch, error: GatewayError, step: Step) -> None:
    """Nothing reached the bank: try again later, or wait for a person."""
    now = clock.now()
    batch.last_error = error.message.stored()
    if isinstance(error, AccountFault):
        batch.stop(Stop.ACCOUNT_FAULT, now)
    elif batch.push_count >= limits.MAX_PUSHES:
        batch.stop(Stop.PUSH_LIMIT, now)
    else:
        batch.next_handle_time = limits.next_push_time(batch.push_count, now)
        step.wait(error.message, seconds=(batch.next_handle_time - now).total_seconds(), planned=True)
    batch.store()


def _wait(batch: Batch, step: Step, wait: gates.Wait) -> None:
    batch.next_handle_time = wait.until
    records.update(batch, ["gateway_id", "next_handle_time"])
    step.wait(wait.reason, seconds=wait.seconds, planned=wait.planned)


def _finish(batch: Batch, step: Step) -> None:
    step.finish({"batchNo": batch.batch_no, "handleStatus": HandleStatus(batch.handle_status).name})
