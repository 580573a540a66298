"""A task's states, and what each way of ending an attempt does to it."""

from dataclasses import dataclass
from enum import IntEnum, StrEnum

from core.errors import Message

MAX_BACKOFF_SECONDS = 3600
MAX_JITTER = 0.1


class TaskStatus(IntEnum):
    PENDING = 0
    RUNNING = 1
    SUCCESS = 2
    FAILED = 3
    CANCELLED = 4


UNFINISHED = (TaskStatus.PENDING, TaskStatus.RUNNING, TaskStatus.FAILED)


class Trigger(StrEnum):
    SCHEDULE = "SCHEDULE"
    KICK = "KICK"
    MANUAL = "MANUAL"


class Outcome(StrEnum):
    DONE = "DONE"
    FAILED = "FAILED"
    REFUSED = "REFUSED"
    BLOCKED = "BLOCKED"  # not yet: a gate, a guard or a lock is in the way
    PAUSED = "PAUSED"  # not yet, by plan: a due time, the run's budget, a stop or a shutdown
    CANCELLED = "CANCELLED"
    LEASE_EXPIRED = "LEASE_EXPIRED"


STATUS_AFTER = {
    Outcome.DONE: TaskStatus.SUCCESS,
    Outcome.FAILED: TaskStatus.FAILED,
    Outcome.REFUSED: TaskStatus.FAILED,
    Outcome.BLOCKED: TaskStatus.PENDING,
    Outcome.PAUSED: TaskStatus.PENDING,
    Outcome.CANCELLED: TaskStatus.CANCELLED,
}


@dataclass(frozen=True, slots=True)
class Ending:
    outcome: Outcome
    reason: Message | None = None
    due_in_seconds: float = 0
    result: object = None


def backoff_seconds(failures: int, base_seconds: float, chance: float) -> float:
    """The wait after the given number of failures. `chance` is uniform in [0, 1]."""
    return min(MAX_BACKOFF_SECONDS, base_seconds * 2.0 ** min(failures - 1, 32)) * (1 + MAX_JITTER * chance)
