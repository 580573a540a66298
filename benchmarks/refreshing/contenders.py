"""What `refresh-all` and `refresh-few` share. They differ in how many months are behind."""

import math
import multiprocessing
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from django.conf import settings
from django.db import connections

from benchmarks.harness import Benchmark, Measurement
from benchmarks.refreshing import accounts, orm, plain_sql
from payments.rules.scopes import FIRST_MONTH
from payments.rules.strategies import Strategy
from sandbox.databases import throwaway_database
from sandbox.paying import wait_until_idle
from sandbox.stack import throwaway_stack

Baseline = Callable[[Sequence[int], int], None]


def refresh_benchmark(*, every_month: bool, orm_sample: int) -> Benchmark:
    baselines = {
        "orm": lambda size: _baseline(orm.refresh, every_month, min(size, orm_sample)),
        "sql": partial(_baseline, plain_sql.refresh, every_month),
    }
    return Benchmark(20_000, "accounts", partial(product, every_month), baselines)


def product(every_month: bool, size: int) -> Measurement:
    """From the request over REST until the workers have nothing left to do."""
    with throwaway_stack(only={"web", "bulk", "payments"}) as stack:
        partner = accounts.load(size, every_month=every_month)
        strategy = Strategy.FROM_MONTH if every_month else Strategy.BY_CUTOFF_CHANGE
        request = {"partnerId": partner.id, "currentMonth": str(accounts.CURRENT_MONTH), "strategy": strategy}
        stack.maker.get("refreshes")
        started = time.perf_counter()
        stack.maker.post("refreshes", request)
        wait_until_idle(stack)
        seconds = time.perf_counter() - started
        return Measurement(size, seconds, accounts.fingerprint(), max(stack.peak_rss_mb().values()))


def _baseline(refresh: Baseline, every_month: bool, size: int) -> Measurement:
    with throwaway_database():
        accounts.load(size, every_month=every_month)
        share = math.ceil(size / settings.BULK_WORKERS)
        shares = [range(first, min(first + share, size + 1)) for first in range(1, size + 1, share)]
        connections.close_all()
        with ProcessPoolExecutor(settings.BULK_WORKERS, multiprocessing.get_context("fork")) as pool:
            started = time.perf_counter()
            list(pool.map(partial(refresh, from_month=FIRST_MONTH if every_month else accounts.CUTOFF), shares))
            seconds = time.perf_counter() - started
        return Measurement(size, seconds, accounts.fingerprint())
