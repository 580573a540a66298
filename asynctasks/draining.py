"""Picks due tasks fairly and runs them in this process."""

import math
import time
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from typing import Any

from asynctasks import kicks, registry
from asynctasks.models import Task
from asynctasks.models.lifecycle import Claim, Lane
from asynctasks.run import shutting_down
from asynctasks.runner import Attempted, run_claimed, worker_name
from asynctasks.states import Outcome, Trigger
from asynctasks.types import Queue, TaskType

DRAIN_SECONDS = 2  # then the worker returns to Celery, where a sweep may be waiting
RELIST_LANES_SECONDS = 0.1
LONGEST_TIMER_SECONDS = 15  # anything later is left to the sweep

_last_served: dict[Lane, float] = {}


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
    tally, deadline = Tally(), time.monotonic() + seconds
    Task.objects.forget_plans()
    claims = _claims(
        lambda lane: (names is None or lane.task_type in names) and tenant_id in (None, lane.tenant_id), trigger
    )
    while tally.selected < max_tasks and time.monotonic() < deadline and not shutting_down.value:
        if (claim := next(claims, None)) is None:
            break
        if not tally.selected:
            on_first_claim()
        tally.add(run_claimed(claim))
    return tally


def _claims(is_wanted: Callable[[Lane], bool], trigger: Trigger) -> Iterator[Claim]:
    """Claim from the lane that has waited longest for this worker, again and again."""
    worker, claimed_any = worker_name(), True
    while claimed_any:
        claimed_any, listed_at = False, time.monotonic()
        due = {lane for lane, seconds in Task.objects.lanes().items() if seconds <= 0 and is_wanted(lane)}
        while due and not (claimed_any and time.monotonic() - listed_at > RELIST_LANES_SECONDS):
            lane = min(due, key=lambda each: (_last_served.get(each, 0), each))
            if claim := Task.objects.claim_next(lane, worker, trigger):
                claimed_any, _last_served[lane] = True, time.monotonic()
                yield claim
            else:
                due.remove(lane)


def drain_queue(queue: Queue, trigger: Trigger) -> Tally:
    """What a worker does with each wake-up. It calls another worker to help, and leaves a wake-up for what remains."""
    task_types = registry.types_in(queue)
    tally = run_due_tasks(task_types, trigger, seconds=DRAIN_SECONDS, on_first_claim=lambda: kicks.wake(queue))
    seconds = seconds_until_due(queue)
    if seconds <= 0 and tally.selected:
        kicks.wake(queue)
    elif seconds < LONGEST_TIMER_SECONDS:
        # A due task that could not be claimed is locked for a moment; do not spin on it.
        kicks.kick(queue, in_seconds=max(seconds, 0.05))
    return tally


def seconds_until_due(queue: Queue) -> float:
    names = {task_type.name for task_type in registry.types_in(queue)}
    waits = (seconds for lane, seconds in Task.objects.lanes().items() if lane.task_type in names)
    return min(waits, default=math.inf)
