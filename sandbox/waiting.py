"""Bounded waits for things that happen in other processes."""

import time
from collections.abc import Callable
from typing import TypeVar

from core.errors import RoofpayError

T = TypeVar("T")

LONGEST_PAUSE_SECONDS = 0.25


class SandboxFailure(RoofpayError):
    """A local server or process did not do what was asked of it."""


def wait_until(condition: Callable[[], T | None], what: str, *, seconds: float = 60) -> T:
    """Return the condition's first true value. `what` completes "waited for ..."."""
    started = time.monotonic()
    while not (result := condition()):
        waited = time.monotonic() - started
        if waited > seconds:
            raise SandboxFailure(
                "Waited {seconds} s for {what}, in vain.", code="wait_timed_out", seconds=round(seconds), what=what
            )
        # Short waits are noticed quickly, and long ones take little from the work that they watch.
        time.sleep(min(0.005 + waited / 20, LONGEST_PAUSE_SECONDS))
    return result
