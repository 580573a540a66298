"""The work of `refresh-all` with other numbers of bulk workers. The rate is that of the default number."""

from dataclasses import replace
from unittest.mock import patch

from django.conf import settings

from benchmarks.harness import Benchmark, Measurement
from benchmarks.refreshing import contenders


def product(size: int) -> Measurement:
    runs = {}
    for workers in sorted({1, 2, 4, settings.BULK_WORKERS}):
        with patch.object(settings, "BULK_WORKERS", workers):
            runs[workers] = contenders.product(every_month=True, size=size)
    rates = {workers: round(run.rate) for workers, run in runs.items()}
    return replace(runs[settings.BULK_WORKERS], details={"ratesByWorkers": rates})


BENCHMARK = Benchmark(20_000, "accounts", product, {})
