"""What a handler works with: one attempt at a task, and its fenced transactions."""

import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import Any, Generic

import msgspec
from django.conf import settings
from django.db import Error, connection, transaction

from asynctasks import shutdown
from asynctasks.models import Task
from asynctasks.models.lifecycle import Claim, Progress, Requests
from asynctasks.states import Ending, Outcome
from asynctasks.types import FencedOut, NotYet, Outdated, P, waiting
from core.access import Actor
from core.errors import Message

OTHERS_TURN = Message("Giving other tasks a turn.")

_KEEP: Any = object()


class Step:
    """One fenced transaction. What is said here commits together with the handler's writes, or not at all."""

    def __init__(self, cursor: Any, counters: Mapping[str, Any]) -> None:
        self._cursor, self._counters = cursor, counters
        self.progress: Progress | None = None
        self.ending: Ending | None = None

    def save(self, *, cursor: Any = _KEEP, counters: Mapping[str, Any] | None = None) -> None:
        """Record progress, so that losing this attempt is no failure. Counters replace those of the same name.

        Pages show the counters `done` and `total` as a progress bar.
        """
        if cursor is not _KEEP:
            self._cursor = msgspec.to_builtins(cursor)
        self._counters = {**self._counters, **(counters or {})}
        self.progress = Progress(self._cursor, self._counters)

    def finish(self, result: object = None) -> None:
        self.ending = Ending(Outcome.DONE, result=result)

    def wait(self, reason: Message, *, seconds: float = 15, planned: bool = False) -> None:
        """Like raising `NotYet`, but the step commits."""
        self.ending = waiting(reason, seconds, planned)


class Run(Generic[P]):
    def __init__(self, claims: Sequence[Claim], payloads: list[P], actor: Actor, budget_seconds: float) -> None:
        self.claims, self.payloads = claims, payloads
        self.claim = claim = claims[0]
        self.payload = payloads[0]
        self.actor = actor
        self.task_id, self.attempt, self.worker = claim.task_id, claim.attempt, claim.worker
        self.code, self.business_key = claim.task_code, claim.business_key
        self.cursor: Any = claim.cursor_json and msgspec.json.decode(claim.cursor_json)
        self.counters: dict[str, Any] = msgspec.json.decode(claim.counters_json)
        self.ending: Ending | None = None
        self._budget_ends_at = time.monotonic() + budget_seconds
        self._has_progressed = False

    @contextmanager
    def step(self, *, must_record: bool = False, seconds: float | None = None) -> Iterator[Step]:
        """A transaction that locks the task first and lands only while this attempt owns it.

        Entering is the safe point for stop, cancel, shutdown and the run's budget, unless the step `must_record`
        what has already happened outside. `seconds` (default: the lease) limits each statement and each pause.
        After an exception the step is rolled back, and the run can go on with another.
        """
        if self.ending:
            raise FencedOut
        step = Step(self.cursor, self.counters)
        with transaction.atomic(durable=True):
            requests = Task.objects.fence(self.claims, seconds or settings.TASK_LEASE_SECONDS)
            if not must_record:
                self._stop_if_asked(requests)
            yield step
            if step.ending:
                Task.objects.end(self.claims, step.ending, step.progress)
            else:
                Task.objects.renew(self.claims, step.progress)
        self.ending = step.ending
        if step.progress:
            self.cursor, self.counters = step.progress  # type: ignore[assignment]
            self._has_progressed = True

    def _stop_if_asked(self, requests: Requests) -> None:
        if requests.cancel:
            raise Outdated(Message("Cancelled while it was running."))
        if requests.stop:
            raise NotYet(Message("Stopped by an operator."), seconds=0, planned=True)
        if shutdown.is_requested():
            raise NotYet(Message("The worker was shutting down."), seconds=0, planned=True)
        # Without saved progress the next run would only repeat this one.
        if self._has_progressed and time.monotonic() > self._budget_ends_at:
            raise NotYet(OTHERS_TURN, seconds=0, planned=True)

    @contextmanager
    def remote_call(self, *, seconds: float) -> Iterator[None]:
        """Keep the lease during work outside any transaction, but for `seconds` at most: a hung call is taken over."""
        if connection.in_atomic_block:
            raise RuntimeError("No transaction may stay open across a remote call.")
        returned = threading.Event()
        threading.Thread(target=self._beat, args=(returned, time.monotonic() + seconds), daemon=True).start()
        try:
            yield
        finally:
            returned.set()

    def _beat(self, returned: threading.Event, deadline: float) -> None:
        with suppress(FencedOut):
            while not returned.wait(settings.TASK_LEASE_SECONDS / 3) and time.monotonic() < deadline:
                try:
                    Task.objects.renew(self.claims)
                except Error:  # the next beat may get through; if none does, the fence has the last word
                    continue
                finally:
                    connection.close()
