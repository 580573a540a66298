"""The product's own run, with what is checked and reported of it."""

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

from django.db import connection

from benchmarks.harness import Measurement, ResultsDiffer
from benchmarks.paying import shared
from core import sql
from sandbox.data.billing import Expected
from sandbox.paying import wait_until_idle
from sandbox.stack import Stack

SAMPLE_SECONDS = 0.1
_OLDEST_TRANSACTION = """
    SELECT extract(epoch FROM max(clock_timestamp() - xact_start))::float FROM pg_stat_activity
    WHERE datname = current_database() AND backend_type = 'client backend'
"""


def measure(stack: Stack, expected: Expected, start: Callable[[], object]) -> Measurement:
    """From `start` until no task is left, which the bank's own journal must bear out."""
    with _transaction_ages() as ages:
        seconds = shared.timed(lambda: (start(), wait_until_idle(stack)))
    at_bank = stack.bank.totals()
    if (at_bank.payments, at_bank.paid_fen) != (expected.lines, expected.amount_fen):
        raise ResultsDiffer("The bank paid {paid} of {lines} lines.", paid=at_bank.payments, lines=expected.lines)
    details = {"longestTransactionSeconds": round(max(ages), 2)}
    return Measurement(expected.lines, seconds, shared.fingerprint(), max(stack.peak_rss_mb().values()), details)


@contextmanager
def _transaction_ages() -> Iterator[list[float]]:
    """The age of the oldest open transaction, sampled throughout the block."""
    ages, over = [0.0], threading.Event()

    def sample() -> None:
        with closing(connection):
            while not over.wait(SAMPLE_SECONDS):
                ages.append(sql.value(_OLDEST_TRANSACTION, prepare=True))

    with ThreadPoolExecutor(1) as pool:
        sampling = pool.submit(sample)
        try:
            yield ages
        finally:
            over.set()
        sampling.result()
