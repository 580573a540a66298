"""The `verify` command over `size` accounts and their orders. Its rows are the bills, order lines and payments."""

from benchmarks.file_runs import run
from benchmarks.harness import Benchmark, Measurement
from benchmarks.loaded.installation import loaded_stack
from payments.billing.models import Difference
from payments.orders.models import OrderLine
from treasury.models import Detail


def product(size: int) -> Measurement:
    with loaded_stack(size):
        rows = sum(model.objects.count() for model in (Difference, OrderLine, Detail))
        verified = run("verify")
    details = {"accountsPerSecond": round(size / verified.seconds)}
    return Measurement(rows, verified.seconds, verified.printed, verified.peak_rss_mb, details)


BENCHMARK = Benchmark(500_000, "rows", product, {})
