"""Tasks with one fenced transaction and one insert each."""

from functools import partial

from benchmarks.harness import Benchmark
from benchmarks.queues import peers, roofpay

BENCHMARK = Benchmark(
    20_000,
    "tasks",
    product=partial(roofpay.run_tasks, roofpay.SINGLE),
    baselines={"celery": peers.celery, "procrastinate": peers.procrastinate},
)
