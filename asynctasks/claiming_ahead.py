"""A claim is a commit of its own, which costs as much as a quick task. So a lane of those is claimed ahead."""

import threading
import time
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import suppress

from django.db import Error, connection

from asynctasks import kicks, registry
from asynctasks.models import Task
from asynctasks.models.lifecycle import Claim, Lane
from asynctasks.run import OTHERS_TURN
from asynctasks.runner import Attempted, run_claimed
from asynctasks.states import Outcome
from asynctasks.types import FencedOut, waiting

QUICK_TASK_SECONDS = 0.005
MOST_CLAIMED_AHEAD = 32
HELD_AHEAD_SECONDS = 0.25


class Pace:
    """How many tasks to claim at once: twice as many for as long as a lane's are quick and succeed."""

    def __init__(self) -> None:
        self._claim_sizes: dict[Lane, int] = {}

    def claim_size(self, lane: Lane) -> int:
        return self._claim_sizes.get(lane, 1)

    def run(self, lane: Lane, claims: list[Claim]) -> list[Attempted]:
        started = time.monotonic()
        attempts = run_in_turn(claims, seconds=HELD_AHEAD_SECONDS)
        quick = time.monotonic() - started < len(attempts) * QUICK_TASK_SECONDS
        done = all(each.ending and each.ending.outcome == Outcome.DONE for each in attempts)
        self._claim_sizes[lane] = min(2 * len(attempts), MOST_CLAIMED_AHEAD) if quick and done else 1
        return attempts


def run_in_turn(claims: Sequence[Claim], *, seconds: float) -> list[Attempted]:
    """Run tasks one by one, each in its own transactions. Those that have not begun within `seconds` are given back."""
    # One that has failed before goes first: it may have no try to spare, or only the one that a person granted.
    first, *others = sorted(claims, key=lambda claim: not claim.retry_count)
    if not others:
        return [run_claimed(first)]
    held = deque(others)
    # From a thread, because a slow task can outlast the leases of those behind it.
    timer = threading.Timer(seconds, _give_back, [held])
    timer.start()
    try:
        return [run_claimed(first), *map(run_claimed, _taken_from(held))]
    finally:
        timer.cancel()
        timer.join()


def _give_back(held: deque[Claim]) -> None:
    if claims := list(_taken_from(held)):
        with suppress(FencedOut, Error):  # then their leases end, or already have
            Task.objects.end(claims, waiting(OTHERS_TURN, 0, planned=True))
        connection.close()
        kicks.kick(registry.task_types()[claims[0].task_type].queue)


def _taken_from(held: deque[Claim]) -> Iterator[Claim]:
    """Each claim goes to only one of the threads that take from it."""
    with suppress(IndexError):
        while True:
            yield held.popleft()
