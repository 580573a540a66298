"""Claim, fence, renew, end and take over: each is one statement, conditional on what it expects to find.

They work on a group of claims; most tasks are a group of one.
"""

from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple

from django.conf import settings
from django.db import connection, models

from asynctasks.states import STATUS_AFTER, UNFINISHED, Ending, Outcome, Trigger
from asynctasks.types import FencedOut
from core import sql
from core.errors import Message

if TYPE_CHECKING:
    from asynctasks.models.task import Task

LOCK_TIMEOUT_MS = 10_000


class Claim(NamedTuple):
    task_id: int
    attempt: int
    tenant_id: int
    task_type: str
    task_code: str
    business_key: str
    data_json: str
    data_version: int
    cursor_json: str | None
    counters_json: str
    retry_count: int
    request_generation: int
    running_generation: int
    actor: str
    actor_user_id: int | None
    actor_token_id: int | None
    correlation_id: str
    worker: str
    partner_id: int | None


class Lane(NamedTuple):
    """The claimable tasks of one type and tenant. Workers take turns between lanes, so none starves another."""

    task_type: str
    tenant_id: int


class Requests(NamedTuple):
    """What people have asked of a running task."""

    stop: bool
    cancel: bool


class Progress(NamedTuple):
    cursor: object
    counters: object


# Statuses are literals, as in the partial indexes, or the planner could not use them.
_IDLE = "task_status IN (0, 3) AND NOT stop_requested AND NOT prepared"
_CLAIMABLE = f"{_IDLE} AND (retry_count < max_retry_count OR rerun_requested)"
_ONE_CLAIM = "(SELECT %(ids)s::bigint, %(attempts)s::int, %(generations)s::int) AS claim (task_id, attempt, generation)"
# The subqueries hide the arrays' lengths; knowing them, PostgreSQL would plan the statement anew at every call.
_CLAIMS = """unnest((SELECT %(ids)s::bigint[]), (SELECT %(attempts)s::int[]), (SELECT %(generations)s::int[]))
             AS claim (task_id, attempt, generation)"""
# IS TRUE keeps the planner on the primary key, and off the index of running tasks with its dead entries.
_OWNED = "id = claim.task_id AND (task_status = 1) IS TRUE AND running_attempt = claim.attempt"
_NEW_LEASE = "roofpay_now() + %(lease_seconds)s::int * interval '1 second'"

_CLAIM = f"""
    UPDATE fi_async_task SET
        task_status = 1, running_attempt = running_attempt + 1, worker = %(worker)s,
        trigger = CASE WHEN rerun_requested THEN 'MANUAL' ELSE %(trigger)s END, rerun_requested = false,
        claimed_at = roofpay_now(), lease_expires_at = {_NEW_LEASE},
        running_generation = CASE WHEN cursor IS NULL THEN request_generation ELSE running_generation END
    WHERE {{which}}
    RETURNING id, running_attempt, tenant_id, task_type, task_code, business_key, task_data, task_data_version, cursor,
        counters, retry_count, request_generation, running_generation, actor, actor_user_id, actor_token_id,
        correlation_id, worker, partner_org_id
"""
_NEXT_IN_LANE = f"""
    SELECT id, retry_count FROM fi_async_task
    WHERE {_CLAIMABLE} AND task_type = %(task_type)s AND tenant_id = %(tenant_id)s
        AND next_execute_time <= roofpay_now()
    ORDER BY next_execute_time, retry_count, id LIMIT {{limit:d}} FOR NO KEY UPDATE SKIP LOCKED
"""
# A task that has failed before only ever leads a group, or one that kills its worker would use up the others' tries.
_CLAIM_NEXT = _CLAIM.format(
    which=f"""id = ANY(ARRAY(
        SELECT id FROM (SELECT *, row_number() OVER () AS place FROM ({_NEXT_IN_LANE}) due) placed
        WHERE retry_count = 0 OR place = 1
    ))"""
)
_CLAIM_DUE = _CLAIM.format(which=f"id = %(task_id)s AND {_CLAIMABLE} AND next_execute_time <= roofpay_now()")
_CLAIM_BY_HAND = _CLAIM.format(which=f"id = %(task_id)s AND {_IDLE}")

# Hops from lane to lane in the index, whatever their length.
_LANES = f"""
    WITH RECURSIVE lane AS (
        (SELECT task_type, tenant_id, next_execute_time FROM fi_async_task WHERE {_CLAIMABLE} ORDER BY 1, 2, 3 LIMIT 1)
        UNION ALL
        SELECT following.* FROM lane, LATERAL (
            SELECT task_type, tenant_id, next_execute_time FROM fi_async_task
            WHERE {_CLAIMABLE} AND (task_type, tenant_id) > (lane.task_type, lane.tenant_id) ORDER BY 1, 2, 3 LIMIT 1
        ) following
    )
    SELECT task_type, tenant_id, extract(epoch FROM next_execute_time - roofpay_now())::float FROM lane
"""

_RECORD_ATTEMPT = """
    INSERT INTO fi_async_task_attempt (task_id, attempt, trigger, worker, started_at, outcome, message)
    SELECT id, running_attempt, trigger, worker, claimed_at, '{outcome}', message FROM ended
"""

# The row lock rechecks the condition, so a task that finishes meanwhile stays finished.
_TAKE_OVER = f"""
    WITH lost AS MATERIALIZED (
        SELECT id AS lost_id, progress_attempt <> running_attempt AS failed FROM fi_async_task
        WHERE task_status = 1 AND lease_expires_at <= roofpay_now() AND tenant_id = %(tenant_id)s
        FOR NO KEY UPDATE SKIP LOCKED
    ), ended AS (
        UPDATE fi_async_task SET
            task_status = CASE WHEN cancel_reason IS NOT NULL THEN 4 WHEN failed THEN 3 ELSE 0 END,
            finished_at = CASE WHEN cancel_reason IS NOT NULL THEN roofpay_now() END,
            retry_count = retry_count + failed::int, lease_expires_at = NULL, message = %(message)s::jsonb
        FROM lost WHERE id = lost_id
        RETURNING id, running_attempt, trigger, worker, claimed_at, message
    ) {_RECORD_ATTEMPT.format(outcome=Outcome.LEASE_EXPIRED)} RETURNING task_id
"""


@cache
def _fence(claims: str, server_version: int) -> str:
    # Only transaction_timeout (PostgreSQL 17) also ends a session that froze while sending or receiving.
    whole = ", set_config('transaction_timeout', %(twice_ms)s, true)" if server_version >= 170000 else ""
    return f"""
        SELECT count(*), bool_or(stop_requested), bool_or(cancel_reason IS NOT NULL),
            set_config('lock_timeout', '{LOCK_TIMEOUT_MS}', true),
            set_config('statement_timeout', %(limit_ms)s, true),
            set_config('idle_in_transaction_session_timeout', %(limit_ms)s, true) {whole}
        FROM (SELECT stop_requested, cancel_reason FROM {claims} JOIN fi_async_task ON {_OWNED} FOR NO KEY UPDATE) owned
    """


@cache
def _end(claims: str, outcome: Outcome, *, saved: bool) -> str:
    """The outcome is a constant in it, so that the plan keeps only the branches that can apply."""
    status = STATUS_AFTER[outcome].value
    # A request that arrived during the run starts a finished task afresh; a cancel never overwrites a success.
    asked_again = f"({status} = 2 AND request_generation > running_generation)"
    next_status = f"""CASE WHEN {status} = 2 AND NOT {asked_again} THEN 2 WHEN cancel_reason IS NOT NULL THEN 4
                           WHEN {asked_again} THEN 0 ELSE {status} END"""
    return f"""
        WITH ended AS (
            UPDATE fi_async_task SET
                task_status = {next_status}, finished_at = CASE WHEN {next_status} IN (2, 4) THEN roofpay_now() END,
                lease_expires_at = NULL, message = %(message)s::jsonb, result = coalesce(%(result)s::jsonb, result),
                cursor = CASE WHEN {asked_again} THEN NULL ELSE {"%(cursor)s::jsonb" if saved else "cursor"} END,
                counters = {"%(counters)s::jsonb" if saved else "counters"},
                retry_count = CASE '{outcome}' WHEN 'FAILED' THEN retry_count + 1
                    WHEN 'REFUSED' THEN greatest(retry_count + 1, max_retry_count) ELSE retry_count END,
                next_execute_time = roofpay_now() + interval '1 second'
                    * CASE WHEN request_generation > claim.generation THEN 0 ELSE %(due_in_seconds)s::float END,
                waiting_since = CASE WHEN '{outcome}' <> 'BLOCKED' THEN NULL WHEN {saved} THEN roofpay_now()
                    ELSE coalesce(waiting_since, roofpay_now()) END
            FROM {claims} WHERE {_OWNED}
            RETURNING id, running_attempt, trigger, worker, claimed_at, message
        ) {_RECORD_ATTEMPT.format(outcome=outcome)}
    """


class TaskManager(models.Manager["Task"]):
    def unfinished(self) -> models.QuerySet["Task"]:
        return self.filter(task_status__in=[status.value for status in UNFINISHED])

    def backlog(self, tenant_id: int) -> list[tuple[str, int, float]]:
        """By type: how many tasks are due and unclaimed, and for how many seconds the oldest has been."""
        return sql.rows(
            f"""SELECT task_type, count(*), extract(epoch FROM roofpay_now() - min(next_execute_time))::float
                FROM fi_async_task WHERE {_CLAIMABLE} AND tenant_id = %s AND next_execute_time <= roofpay_now()
                GROUP BY task_type""",
            [tenant_id],
        )

    def lanes(self) -> dict[Lane, float]:
        """Each lane that has a claimable task, and the seconds until its first is due."""
        return {Lane(name, tenant_id): seconds for name, tenant_id, seconds in sql.rows(_LANES, prepare=True)}

    def claim_next(self, lane: Lane, worker: str, trigger: Trigger, limit: int = 1) -> list[Claim]:
        return self._claim(_CLAIM_NEXT.format(limit=limit), lane._asdict(), worker, trigger)

    def claim(self, task_id: int, worker: str, trigger: Trigger) -> Claim | None:
        """None for the loser of a race. A manual claim ignores the due time and the limit on failures."""
        statement = _CLAIM_BY_HAND if trigger == Trigger.MANUAL else _CLAIM_DUE
        return next(iter(self._claim(statement, {"task_id": task_id}, worker, trigger)), None)

    def _claim(self, statement: str, which: dict[str, Any], worker: str, trigger: Trigger) -> list[Claim]:
        params = {**which, "worker": worker, "trigger": trigger.value, "lease_seconds": settings.TASK_LEASE_SECONDS}
        return list(map(Claim._make, sql.rows(statement, params, prepare=True)))

    def fence(self, claims: Sequence[Claim], seconds: float) -> Requests:
        """Lock the tasks for this transaction, or raise `FencedOut`. The timeouts free the rows of a frozen worker."""
        source, params = _as_source(claims)
        params["limit_ms"], params["twice_ms"] = f"{seconds * 1000:.0f}", f"{seconds * 2000:.0f}"
        statement = _fence(source, connection.pg_version)  # type: ignore[attr-defined]
        ((owned, stop, cancel, *_),) = sql.rows(statement, params, prepare=True)
        if owned != len(claims):
            raise FencedOut
        return Requests(stop, cancel)

    def renew(self, claims: Sequence[Claim], progress: Progress | None = None) -> None:
        """Extend the owner's lease, and store its progress if it has any."""
        saved = """, cursor = %(cursor)s::jsonb, counters = %(counters)s::jsonb,
                   progress_attempt = running_attempt, waiting_since = NULL"""
        source, params = _as_source(claims)
        renewed = sql.execute(
            f"""
            UPDATE fi_async_task SET lease_expires_at = {_NEW_LEASE} {saved if progress else ""}
            FROM {source} WHERE {_OWNED}
            """,
            {**params, **_progress(progress), "lease_seconds": settings.TASK_LEASE_SECONDS},
            prepare=True,
        )
        if renewed != len(claims):
            raise FencedOut

    def end(self, claims: Sequence[Claim], ending: Ending, progress: Progress | None = None) -> None:
        """End the attempts and leave their rows, or raise `FencedOut`."""
        source, params = _as_source(claims)
        params |= {
            **_progress(progress),
            "message": sql.json(ending.reason and ending.reason.stored()),
            "result": sql.json(ending.result),
            "due_in_seconds": float(ending.due_in_seconds),
        }
        if sql.execute(_end(source, ending.outcome, saved=bool(progress)), params, prepare=True) != len(claims):
            raise FencedOut

    def leases_ending(self, within_seconds: float) -> list[tuple[int, float]]:
        """The tenant of each lease that ends so soon, and the seconds that it has left; negative once it has ended."""
        return sql.rows(
            """SELECT DISTINCT tenant_id, extract(epoch FROM lease_expires_at - roofpay_now())::float FROM fi_async_task
               WHERE task_status = 1 AND lease_expires_at < roofpay_now() + %s::float * interval '1 second'""",
            [within_seconds],
        )

    def take_over_expired(self, tenant_id: int) -> list[int]:
        """Free the tasks whose lease has ended. That is a failure unless the lost attempt had committed progress."""
        reason = Message("The worker's lease expired.")
        return sql.column(_TAKE_OVER, {"tenant_id": tenant_id, "message": sql.json(reason.stored())})

    def forget_plans(self) -> None:
        """A plan that was kept while a table was tiny, ours or a foreign key's, would scan it once it has grown."""
        sql.execute("DISCARD PLANS")


def _as_source(claims: Sequence[Claim]) -> tuple[str, dict[str, Any]]:
    """A FROM item named `claim`, and its parameters."""
    if len(claims) == 1:
        (claim,) = claims
        return _ONE_CLAIM, {"ids": claim.task_id, "attempts": claim.attempt, "generations": claim.request_generation}
    return _CLAIMS, {
        "ids": sql.int_array([claim.task_id for claim in claims]),
        "attempts": sql.int_array([claim.attempt for claim in claims]),
        "generations": sql.int_array([claim.request_generation for claim in claims]),
    }


def _progress(progress: Progress | None) -> dict[str, Any]:
    return {"cursor": sql.json(progress.cursor), "counters": sql.json(progress.counters)} if progress else {}
