"""Asks the bank what became of a batch's open details, and sends again those that it safely may.

Every step locks the batch, then account guards, then the gateway.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import partial

from asynctasks.run import Run, Step
from core import clock, installation
from core.access import Actor
from core.errors import Message
from treasury.gateways.base import Answer, GatewayError, Payment, Submission, Verdict
from treasury.models import Batch, Break, Detail, GatewayRequest, facts
from treasury.models.details import Part
from treasury.models.gateways import AdmittedRequest, Operation
from treasury.moves import move_details, moves_to
from treasury.paying import calls, gates
from treasury.paying.answers import apply_answer
from treasury.paying.calls import Reply, Route
from treasury.paying.rechecking import fit_to_repeat
from treasury.paying.tasks import BatchPayload
from treasury.rules import limits
from treasury.rules.states import Cause, DetailStatus, HandleStatus, Reason, Stop

S = DetailStatus
QUERIED = (S.WAIT_QUERY, S.SUSPENDED)


@dataclass(frozen=True)
class _Call:
    batch: Batch
    route: Route
    request: AdmittedRequest
    parts: Sequence[Part]
    payments: Sequence[Payment]


def query_batch(run: Run[BatchPayload]) -> None:
    with run.step() as step:
        query = _begin_query(Batch.objects.lock(run.payload.batch_id), step)
    if query is None:
        return
    batch, route = query.batch, query.route
    ask = partial(route.gateway.query, batch.paying_account, batch.batch_no, query.payments)
    reply = calls.perform(run, route, query.request, ask)
    if not_found := calls.record(run, reply, partial(_record_query, query, reply)):
        _resend(run, route, not_found)


def _begin_query(batch: Batch, step: Step) -> _Call | None:
    now = clock.now()
    GatewayRequest.objects.abandon(batch.id, [Operation.QUERY, Operation.RESEND])
    route = calls.route_of(batch)
    blocked = Break.objects.blocked_details(batch.id)
    parts = [part for part in Detail.objects.parts(batch.id, statuses=QUERIED) if part.id not in blocked]
    if not parts or route is None or route.gateway.capabilities.sent_by_hand:
        _finish(batch, step)
        return None
    earliest = limits.earliest_query_time(batch.query_count, batch.first_query_time)
    if batch.query_count >= limits.MAX_QUERIES or (earliest and earliest > now):
        _plan_next_query(batch, step, at=earliest)
        return None
    payments = calls.payments_of(parts, facts.lines_by_id({part.line_id for part in parts}))
    if (request := calls.admit(route, Operation.QUERY, batch)) is None:
        step.wait(gates.GATEWAY_BUSY.reason, seconds=gates.GATEWAY_BUSY.seconds)
        return None
    # Counted before the call, so that crashes cannot stretch the limit.
    batch.query_count += 1
    batch.first_query_time = batch.first_query_time or now
    batch.store()
    return _Call(batch, route, request, parts, payments)


def _record_query(query: _Call, reply: Reply[Answer], step: Step) -> set[int]:
    """Returns the details that the bank did not find and that may be sent again."""
    batch = Batch.objects.lock(query.batch.id)
    answer = reply.value
    if isinstance(answer, GatewayError):
        batch.last_error = answer.message.stored()
        _plan_next_query(batch, step)
        return set()
    not_found = {
        part.id for part, line in zip(query.parts, answer.lines, strict=True) if line.verdict is Verdict.NOT_FOUND
    }
    # A restored database does not know of every request that was made, so absence proves and permits nothing.
    trusts_absence = bool(not_found) and not installation.under_restore_hold()
    enforced = trusts_absence and query.route.gateway.capabilities.enforces_not_after
    # The batch's notAfter as it is now: it only grows, and covers every request that can still arrive.
    proof = limits.absence_is_proof(answer.bank_time, batch.last_not_after, enforced=enforced)
    resend = trusts_absence and _may_resend(batch, query.route, clock.now())
    batch.last_error = None
    apply_answer(batch, query.parts, answer, Cause.QUERY_ANSWER, absence_is_proof=proof and not resend)
    if resend:
        return not_found
    _plan_next_query(batch, step)
    return set()


def _may_resend(batch: Batch, route: Route, now: datetime) -> bool:
    return batch.stop_reason != Stop.OPERATOR and limits.may_resend(
        now,
        batch.open_since,
        drops_repeats_seconds=route.gateway.capabilities.drops_repeats_seconds,
        call_seconds=route.gateway.call_seconds,
        pushes=batch.push_count,
    )


def _resend(run: Run[BatchPayload], route: Route, not_found: set[int]) -> None:
    with run.step() as step:
        batch = Batch.objects.lock(run.payload.batch_id)
        begun = _begin_resend(batch, route, not_found)
        if begun is None:
            _plan_next_query(batch, step)
            return
    resend, submission = begun
    reply = calls.perform(run, route, resend.request, partial(route.gateway.submit, submission))
    calls.record(run, reply, partial(_record_resend, resend, reply))


def _begin_resend(batch: Batch, route: Route, not_found: set[int]) -> tuple[_Call, Submission] | None:
    """The details stay SUSPENDED. What commits here is the new notAfter, which absence must outlast to be proof."""
    parts, lines = fit_to_repeat(batch.tenant_id, Detail.objects.parts(batch.id, statuses=[S.SUSPENDED], ids=not_found))
    now = clock.now()
    if not parts or batch.open_since is None or not _may_resend(batch, route, now):
        return None
    if (request := calls.admit(route, Operation.RESEND, batch)) is None:
        return None
    not_after = limits.not_after(now, batch.open_since, route.gateway.capabilities.drops_repeats_seconds)
    batch.last_not_after = max(not_after, batch.last_not_after or not_after)
    batch.push_count += 1
    batch.store()
    payments = calls.payments_of(parts, lines)
    submission = Submission(
        batch_no=batch.batch_no, account=batch.paying_account, payments=payments, sent_at=now, not_after=not_after
    )
    return _Call(batch, route, request, parts, payments), submission


def _record_resend(resend: _Call, reply: Reply[Answer], step: Step) -> None:
    batch = Batch.objects.lock(resend.batch.id)
    if isinstance(reply.value, GatewayError):
        batch.last_error = reply.value.message.stored()
    else:
        apply_answer(batch, resend.parts, reply.value, Cause.RESEND_ANSWER)
    _plan_next_query(batch, step)


def _plan_next_query(batch: Batch, step: Step, at: datetime | None = None) -> None:
    if not batch.count_in(*QUERIED):
        _finish(batch, step)
    elif batch.query_count >= limits.MAX_QUERIES:
        accepted = Detail.objects.parts(batch.id, statuses=[S.WAIT_QUERY])
        moves = moves_to(S.SUSPENDED, accepted, Reason.QUERY_LIMIT)
        move_details(batch, moves, cause=Cause.QUERY_LIMIT, actor=Actor.system(batch.tenant_id))
        _finish(batch, step)
    else:
        now = clock.now()
        batch.next_handle_time = at or limits.next_query_time(batch.query_count, now)
        batch.store()
        seconds = (batch.next_handle_time - now).total_seconds()
        step.wait(Message("The bank has not given its last word yet."), seconds=seconds, planned=True)


def _finish(batch: Batch, step: Step) -> None:
    if batch.next_handle_time and not batch.count_in(S.WAIT_PUSH):
        batch.next_handle_time = None
        batch.store()
    step.finish({"batchNo": batch.batch_no, "handleStatus": HandleStatus(batch.handle_status).name})
