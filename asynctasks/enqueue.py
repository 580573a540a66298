"""Asking for durable work, inside the caller's transaction: a rollback leaves no task and sends no wake-up."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Generic

import msgspec
import structlog
from django.db import transaction

from asynctasks.kicks import kick_after_commit
from asynctasks.models import Task
from asynctasks.models.intake import Origin, TaskRow
from asynctasks.models.task import MAX_BUSINESS_KEY_LENGTH, MAX_CODE_LENGTH
from asynctasks.types import P, TaskType
from core.access import Actor
from core.errors import Conflict, InvalidInput
from core.logs import correlation_id

MAX_PAYLOAD_BYTES = 16 * 1024


@dataclass(frozen=True)
class TaskRequest(Generic[P]):
    payload: P
    code: str
    business_key: str
    order_id: int | None = None
    partner_id: int | None = None
    due_at: datetime | None = None


def enqueue(
    task_type: TaskType[P],
    payload: P,
    *,
    code: str,
    business_key: str,
    actor: Actor,
    order_id: int | None = None,
    partner_id: int | None = None,
    due_at: datetime | None = None,
    prepared: bool = False,
    rearm: bool = False,
) -> int:
    request = TaskRequest(payload, code, business_key, order_id, partner_id, due_at)
    return enqueue_many(task_type, [request], actor=actor, prepared=prepared, rearm=rearm)[0]


def enqueue_many(
    task_type: TaskType[P],
    requests: Sequence[TaskRequest[P]],
    *,
    actor: Actor,
    prepared: bool = False,
    rearm: bool = False,
) -> list[int]:
    """Return the tasks' ids. An existing code is left untouched; with other parameters it is a conflict.

    With `rearm`, an existing task is asked for again: it runs, from the start, at least once after this commit.
    That locks its row, so do it last in a transaction.
    """
    if not requests:
        return []
    origin = _origin(task_type, actor, prepared)
    task_rows = list(dict.fromkeys(map(_task_row, requests)))
    with transaction.atomic(savepoint=False):
        if rearm:
            Task.intake.retire_cancelled(actor.tenant_id, [row.task_code for row in task_rows])
        ids = Task.intake.add(origin, task_rows, ask_again=rearm)
        if not prepared:
            kick_after_commit(task_type, ids)
        if len(ids) < len(task_rows):
            ids = Task.intake.same_as(origin, task_rows)
        if conflicting := [row.task_code for row in task_rows if row.task_code not in ids]:
            raise Conflict("The task {task} exists with other parameters.", code="task_conflict", task=conflicting[0])
    return [ids[request.code] for request in requests]


def _origin(task_type: TaskType[P], actor: Actor, prepared: bool) -> Origin:
    return Origin(
        tenant_id=actor.tenant_id,
        task_type=task_type.name,
        task_data_version=task_type.version,
        max_retry_count=task_type.max_failures,
        prepared=prepared,
        actor=actor.name,
        actor_user_id=actor.user_id,
        actor_token_id=actor.token_id,
        source=structlog.contextvars.get_contextvars().get("source", "command"),
        correlation_id=correlation_id(),
    )


def _task_row(request: TaskRequest[P]) -> TaskRow:
    data = msgspec.json.encode(request.payload)
    if (
        len(data) > MAX_PAYLOAD_BYTES
        or len(request.code) > MAX_CODE_LENGTH
        or len(request.business_key) > MAX_BUSINESS_KEY_LENGTH
    ):
        raise InvalidInput("The task {task} is too large to store.", code="task_too_large", task=request.code[:80])
    return TaskRow(
        request.code, request.business_key, data.decode(), request.order_id, request.partner_id, request.due_at
    )
