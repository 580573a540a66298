"""Runs claimed tasks and turns whatever their handler does into an outcome."""

import math
import os
import random
import socket
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import msgspec
import structlog
from django.conf import settings
from django.db import Error, connection

from asynctasks import registry
from asynctasks.models import Task
from asynctasks.models.lifecycle import Claim
from asynctasks.run import Run
from asynctasks.states import Ending, Outcome, backoff_seconds
from asynctasks.types import RUN_BUDGET_SECONDS, AttemptEnded, FencedOut, PermanentFailure, TaskType
from core import sql
from core.access import Actor
from core.errors import Message, RoofpayError
from core.people import current_rights

CONTENTION_WAIT_SECONDS = 1

log = structlog.get_logger(__name__)


@dataclass(frozen=True, slots=True)
class Attempted:
    ending: Ending | None  # None where the attempt was fenced out, or the database could not be told
    error: Exception | None = None


class _GroupFailed(Exception):
    pass


def worker_name() -> str:
    return f"{socket.gethostname()[:80]}:{os.getpid()}"


def run_claimed(claim: Claim, *, budgeted: bool = True) -> Attempted:
    return run_group([claim], budgeted=budgeted)[0]


def run_group(claims: Sequence[Claim], *, budgeted: bool = True) -> list[Attempted]:
    """Run tasks of one lane together. A group that does not get through is halved until the cause stands alone."""
    first = claims[0]
    context = structlog.contextvars.bind_contextvars(
        source="task",
        task=first.task_id,
        task_type=first.task_type,
        attempt=first.attempt,
        tenant=first.tenant_id,
        actor=first.actor,
        correlation_id=first.correlation_id,
    )
    try:
        return [_attempt(claims, budgeted)] * len(claims)
    except (FencedOut, _GroupFailed):
        if len(claims) == 1:
            log.warning("Another attempt owns the task; this one wrote nothing more.")
            return [Attempted(None)]
    except Error as error:
        log.exception("The attempt's end was not recorded; the task is taken over when its lease expires.")
        connection.close()
        return [Attempted(None, error)] * len(claims)
    finally:
        structlog.contextvars.reset_contextvars(**context)
    half = len(claims) // 2
    return run_group(claims[:half], budgeted=budgeted) + run_group(claims[half:], budgeted=budgeted)


def _attempt(claims: Sequence[Claim], budgeted: bool) -> Attempted:
    error = None
    try:
        run = _call_handler(claims, budgeted)
        if run.ending:
            return Attempted(run.ending)
        ending = Ending(Outcome.DONE)
    except (AttemptEnded, Exception) as raised:
        connection.close_if_unusable_or_obsolete()
        if sql.is_contention(raised):
            seconds = CONTENTION_WAIT_SECONDS * random.random()
            ending = Ending(Outcome.BLOCKED, Message("Waiting for records that other work holds."), seconds)
        elif len(claims) > 1:
            raise _GroupFailed from raised
        elif isinstance(raised, AttemptEnded):
            ending = raised.ending
            if ending.outcome == Outcome.REFUSED:
                log.error("The task was refused.", reason=str(ending.reason))
        else:
            log.exception("The task failed.")
            error, ending = raised, _failure(claims[0], raised)
    Task.objects.end(claims, ending)
    return Attempted(ending, error)


def _call_handler(claims: Sequence[Claim], budgeted: bool) -> Run[Any]:
    task_type = _task_type(claims[0])
    budget = (task_type.budget_seconds or RUN_BUDGET_SECONDS[task_type.queue]) if budgeted else math.inf
    run = Run(claims, [_payload(claim, task_type) for claim in claims], _actor(claims[0], task_type), budget)
    registry.handler_of(task_type)(run)
    return run


def _failure(claim: Claim, error: Exception) -> Ending:
    # Only the first line: a database error goes on to quote the row.
    cause = f"{type(error).__name__}: {str(error).partition(chr(10))[0][:500]}"
    reason = error.message if isinstance(error, RoofpayError) else Message("Unexpected error: {cause}", cause=cause)
    seconds = backoff_seconds(claim.retry_count + 1, settings.TASK_RETRY_BASE_SECONDS, random.random())
    return Ending(Outcome.FAILED, reason, seconds)


def _task_type(claim: Claim) -> TaskType[Any]:
    if task_type := registry.task_types().get(claim.task_type):
        return task_type
    raise PermanentFailure(Message("There is no handler for {task_type}.", task_type=claim.task_type))


def _payload(claim: Claim, task_type: TaskType[Any]) -> Any:
    if claim.data_version != task_type.version:
        raise PermanentFailure(Message("The payload has the unknown version {version}.", version=claim.data_version))
    try:
        return msgspec.json.decode(claim.data_json, type=task_type.payload)
    except msgspec.DecodeError as error:
        raise PermanentFailure(Message("The payload is broken: {cause}", cause=error)) from None


def _actor(claim: Claim, task_type: TaskType[Any]) -> Actor:
    """Work that follows from a committed decision goes on in its author's name, whatever became of their rights."""
    if task_type.group_size > 1:
        return Actor.system(claim.tenant_id)
    if task_type.permission is None:
        return Actor(claim.tenant_id, claim.actor)
    asker = Actor(claim.tenant_id, claim.actor, user_id=claim.actor_user_id, token_id=claim.actor_token_id)
    actor = current_rights(asker)
    if not actor.can(task_type.permission) or (claim.partner_id and not actor.sees_partner(claim.partner_id)):
        raise PermanentFailure(Message("{name} asked for this task, but no longer has the right.", name=claim.actor))
    return actor
