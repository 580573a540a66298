"""Tasks with one insert each, of a type that is claimed and committed in groups."""

from functools import partial

from benchmarks.harness import Benchmark
from benchmarks.queues import peers, roofpay

BENCHMARK = Benchmark(
    20_000, "tasks", product=partial(roofpay.run_tasks, roofpay.GROUPED), baselines={"pgqueuer": peers.pgqueuer}
)
