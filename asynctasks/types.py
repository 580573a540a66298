"""What an app declares in order to have durable work done, and what its handler may raise."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Generic, TypeVar

import msgspec

from asynctasks.states import Ending, Outcome
from core.access import Permission
from core.errors import Message


class Payload(msgspec.Struct, frozen=True, rename="camel", forbid_unknown_fields=True):
    """A task's parameters, at most 16 KiB as JSON."""


P = TypeVar("P", bound=msgspec.Struct)


class Queue(StrEnum):
    """Each queue has its own workers, so that long refreshes and imports never delay payments."""

    PAYMENTS = "payments"
    BULK = "bulk"


# After this long a task goes to the back of its queue, at its next safe point.
RUN_BUDGET_SECONDS = {Queue.PAYMENTS: 10, Queue.BULK: 60}


@dataclass(frozen=True, eq=False)
class TaskType(Generic[P]):
    name: str
    payload: type[P]
    queue: Queue = Queue.PAYMENTS
    cancel_instead: Message | None = None  # where cancelling would strand money or locks: the action to use
    permission: Permission | None = None  # what whoever asked for the task must still have when it runs
    max_failures: int = 3
    budget_seconds: int | None = None  # instead of the queue's, for work that is costly to resume
    group_size: int = 1  # above 1, the handler does all of `run.payloads` in one step, as the system
    gives_way_seconds: float = 0  # how long a worker may put it off for other work, so that its requests merge
    version: int = 1  # raise it when stored payloads would no longer mean the same


class FencedOut(BaseException):
    """Another attempt owns the task now. Like the endings below, it passes through a handler's `except Exception`."""


class AttemptEnded(BaseException):
    """Ends the attempt. Raised inside a step, it rolls that step back."""

    def __init__(self, ending: Ending) -> None:
        super().__init__(ending.reason)
        self.ending = ending


def waiting(reason: Message, seconds: float, planned: bool) -> Ending:
    return Ending(Outcome.PAUSED if planned else Outcome.BLOCKED, reason, seconds)


class NotYet(AttemptEnded):
    """Try again later, with no failure counted. A wait that is not `planned` raises an alert when it grows old."""

    def __init__(self, reason: Message, *, seconds: float = 15, planned: bool = False) -> None:
        super().__init__(waiting(reason, seconds, planned))


class Outdated(AttemptEnded):
    """The work is no longer wanted: the task is cancelled with this reason."""

    def __init__(self, reason: Message) -> None:
        super().__init__(Ending(Outcome.CANCELLED, reason))


class PermanentFailure(AttemptEnded):
    """Trying again cannot help: the task is failed and exhausted at once."""

    def __init__(self, reason: Message) -> None:
        super().__init__(Ending(Outcome.REFUSED, reason))
