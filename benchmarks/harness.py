"""What a benchmark is made of, and how the product is compared with its baselines."""

import statistics
import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from core.errors import RoofpayError


@dataclass(frozen=True)
class Measurement:
    """One timed run. A slow baseline may do a sample, so `items` can be fewer than the size asked for."""

    items: int
    seconds: float
    # What the run left in the database. Runs over the same number of items must agree on it.
    fingerprint: object
    peak_rss_mb: int = 0
    # Further figures of the product's run, such as latencies.
    details: Mapping[str, object] = field(default_factory=dict)

    @property
    def rate(self) -> float:
        return self.items / self.seconds


Contender = Callable[[int], Measurement]


@dataclass(frozen=True)
class Benchmark:
    """A module `benchmarks/some_name.py` that defines `BENCHMARK` is run by `./dev bench some-name`."""

    default_size: int
    unit: str
    product: Contender
    baselines: Mapping[str, Contender]


class ResultsDiffer(RoofpayError):
    """A faster run means nothing if it did other work."""


def compare(benchmark: Benchmark, size: int, runs: int) -> dict[str, object]:
    """Run the contenders in turn, so that a noisy minute hits them alike, and report median rates per second."""
    contenders = {"product": benchmark.product, **benchmark.baselines}
    measured: dict[str, list[Measurement]] = {name: [] for name in contenders}
    for _ in range(runs):
        for name, contender in contenders.items():
            run = contender(size)
            print(f"{name}: {run.items:,} {benchmark.unit} in {run.seconds:.2f} s", file=sys.stderr)
            measured[name].append(run)
    _require_same_results(benchmark, measured)
    rates = {name: statistics.median(run.rate for run in its_runs) for name, its_runs in measured.items()}
    product = rates.pop("product")
    return {
        "product": round(product, 1),
        "baselines": {name: round(rate, 1) for name, rate in rates.items()},
        "ratios": {name: round(product / rate, 2) for name, rate in rates.items()},
        "peakRssMb": max(run.peak_rss_mb for run in measured["product"]),
        "size": size,
        "unit": f"{benchmark.unit}/s",
        "runs": runs,
        **measured["product"][-1].details,
    }


def _require_same_results(benchmark: Benchmark, measured: Mapping[str, list[Measurement]]) -> None:
    """A baseline that ran on a sample is checked against an untimed run of the product on that sample."""
    expected = {run.items: run.fingerprint for run in measured["product"]}
    for name, runs in measured.items():
        for run in runs:
            if run.items not in expected:
                expected[run.items] = benchmark.product(run.items).fingerprint
            if run.fingerprint != expected[run.items]:
                raise ResultsDiffer(
                    "{name} ended with {found}, and the product with {expected}.",
                    code="results_differ",
                    name=name,
                    found=str(run.fingerprint),
                    expected=str(expected[run.items]),
                )
