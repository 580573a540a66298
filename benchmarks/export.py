"""`export statuses` to a CSV file, after a refresh. Other kinds and xlsx are reported beside it."""

from benchmarks.file_runs import billing_files, run
from benchmarks.harness import Benchmark, Measurement


def product(size: int) -> Measurement:
    with billing_files(size) as folder:
        for kind in ("accounts", "partner-accounts", "bills", "partner-bills"):
            run("import", kind, folder / f"{kind}.csv", *["--wait"] * (kind == "partner-bills"))
        runs = {
            f"{kind}.{suffix}": run("export", kind, "--output", folder / f"exported.{suffix}")
            for kind in ("statuses", "accounts")
            for suffix in ("csv", "xlsx")
        }
    return runs["statuses.csv"].measurement(
        rates={name: each.rate for name, each in runs.items()},
        highestPeakRssMb=max(each.peak_rss_mb for each in runs.values()),
    )


BENCHMARK = Benchmark(1_000_000, "rows", product, {})
