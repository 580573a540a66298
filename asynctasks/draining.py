"""Picks due tasks fairly and runs them in this process."""

import math
import time
from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Any

import structlog

from asynctasks import kicks, registry, shutdown
from asynctasks.claiming_ahead import Pace
from asynctasks.models import Task
from asynctasks.models.lifecycle import Lane
from asynctasks.runner import Attempted, run_group, worker_name
from asynctasks.states import Outcome, Trigger
from asynctasks.types import Queue, TaskType

DRAIN_SECONDS = 2  # then the worker returns to Celery, where a sweep may be waiting
RELIST_LANES_SECONDS = 0.1
LONGEST_TIMER_SECONDS = 15  # anything later is left to the sweep

_next_turn: dict[Lane, float] = {}

log = structlog.get_logger(__name__)


@dataclass
class Tally:
    selected: int = 0
    succeeded: int = 0
    failed: int = 0
    skipped: int = 0
    last_error: Exception | None = None

    def add(self, attempted: Attempted) -> None:
        outcome = attempted.ending and attempted.ending.outcome
        self.selected += 1
        self.last_error = attempted.error or self.last_error
        if outcome == Outcome.DONE:
            self.succeeded += 1
        elif attempted.error or outcome == Outcome.REFUSED:
            self.failed += 1
        else:
            self.skipped += 1


def run_due_tasks(
    task_types: Collection[TaskType[Any]] | None,
    trigger: Trigger,
    *,
    tenant_id: int | None = None,
    max_tasks: float = math.inf,
    seconds: float = math.inf,
    on_first_claim: Callable[[], None] = lambda: None,
) -> Tally:
    """Run tasks of these types (None: all) until none is due or a bound is reached."""
    names = None if task_types is None else {task_type.name for task_type in task_types}
    tally, deadline, worker, pace = Tally(), time.monotonic() + seconds, worker_name(), Pace()
    turns = _Turns(lambda lane: (names is None or lane.task_type in names) and tenant_id in (None, lane.tenant_id))
    Task.objects.forget_plans()
    while tally.selected < max_tasks and time.monotonic() < deadline and not shutdown.is_requested():
        if (lane := turns.next_lane()) is None:
            break
        task_type = registry.task_types().get(lane.task_type)
        group_size = task_type.group_size if task_type else 1
        limit = min(group_size if group_size > 1 else pace.claim_size(lane), max_tasks - tally.selected)
        claims = Task.objects.claim_next(lane, worker, trigger, int(limit))
        turns.note(lane, claimed=bool(claims), gives_way_seconds=task_type.gives_way_seconds if task_type else 0)
        if claims:
            if not tally.selected:
                on_first_claim()
            for attempted in run_group(claims) if group_size > 1 else pace.run(lane, claims):
                tally.add(attempted)
    return tally


class _Turns:
    """Offers the due lane that has waited longest for this worker, until a fresh list of lanes yields nothing."""

    def __init__(self, is_wanted: Callable[[Lane], bool]) -> None:
        self._is_wanted = is_wanted
        self._due: set[Lane] = set()
        self._claimed_since_listing = True
        self._listed_at = 0.0

    def next_lane(self) -> Lane | None:
        if self._claimed_since_listing and (not self._due or time.monotonic() - self._listed_at > RELIST_LANES_SECONDS):
            self._due = {
                lane for lane, seconds in Task.objects.lanes().items() if seconds <= 0 and self._is_wanted(lane)
            }
            self._claimed_since_listing, self._listed_at = False, time.monotonic()
        return min(self._due, key=lambda lane: (_next_turn.get(lane, 0), lane), default=None)

    def note(self, lane: Lane, *, claimed: bool, gives_way_seconds: float) -> None:
        if claimed:
            self._claimed_since_listing, _next_turn[lane] = True, time.monotonic() + gives_way_seconds
        else:
            self._due.remove(lane)


def drain_queue(queue: Queue, trigger: Trigger) -> Tally:
    """What a worker does with each wake-up. It calls another worker to help, and leaves a wake-up for what remains."""
    task_types = registry.types_in(queue)
    noted = kicks.drained_queue.set(queue)
    try:
        tally = run_due_tasks(task_types, trigger, seconds=DRAIN_SECONDS, on_first_claim=lambda: kicks.wake(queue))
    finally:
        kicks.drained_queue.reset(noted)
    _watch_leases()
    seconds = seconds_until_due(queue)
    if seconds <= 0 and tally.selected:
        kicks.wake(queue)
    elif seconds < LONGEST_TIMER_SECONDS:
        # A due task that could not be claimed is locked for a moment; do not spin on it.
        kicks.kick(queue, in_seconds=max(seconds, 0.05))
    return tally


def take_over_expired(tenant_id: int) -> int:
    if task_ids := Task.objects.take_over_expired(tenant_id):
        log.warning("Took over tasks whose lease had expired.", tasks=task_ids)
    return len(task_ids)


def _watch_leases() -> None:
    """Come back when a lease ends. Left to the sweep, one that ends just after a tick would wait for the whole next."""
    leases = Task.objects.leases_ending(LONGEST_TIMER_SECONDS)
    if sum(map(take_over_expired, {tenant_id for tenant_id, seconds in leases if seconds <= 0})):
        for queue in Queue:
            kicks.kick(queue)
    if remaining := [seconds for _, seconds in leases if seconds > 0]:
        kicks.kick(Queue.PAYMENTS, in_seconds=min(remaining))


def seconds_until_due(queue: Queue) -> float:
    names = {task_type.name for task_type in registry.types_in(queue)}
    waits = (seconds for lane, seconds in Task.objects.lanes().items() if lane.task_type in names)
    return min(waits, default=math.inf)
