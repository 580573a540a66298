"""The product's own run, with what is checked and reported of it."""

from collections.abc import Callable

from benchmarks.harness import Measurement, ResultsDiffer
from benchmarks.paying import shared
from sandbox.data.billing import Expected
from sandbox.paying import wait_until_idle
from sandbox.stack import Stack


def measure(stack: Stack, expected: Expected, start: Callable[[], object]) -> Measurement:
    """From `start` until no task is left, which the bank's own journal must bear out."""
    seconds = shared.timed(lambda: (start(), wait_until_idle(stack)))
    at_bank = stack.bank.totals()
    if (at_bank.payments, at_bank.paid_fen) != (expected.lines, expected.amount_fen):
        raise ResultsDiffer("The bank paid {paid} of {lines} lines.", paid=at_bank.payments, lines=expected.lines)
    return Measurement(expected.lines, seconds, shared.fingerprint(), max(stack.peak_rss_mb().values()))
