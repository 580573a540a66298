"""`./dev bench NAME [--size N] [--runs N] [--json]`: the product against its baselines."""

import argparse
import importlib
import json
from pathlib import Path
from typing import Any

from benchmarks.harness import Benchmark, compare
from config.console import load_django, run_reporting_errors
from sandbox.servers.home import servers_unless_configured


def benchmark_names() -> list[str]:
    """Found without importing, because the modules need Django, which needs the servers."""
    folder = Path(__file__).parent
    modules = [path for path in folder.glob("*.py") if "\nBENCHMARK = " in path.read_text()]
    return sorted(path.stem.replace("_", "-") for path in modules)


def positive(text: str) -> int:
    if (number := int(text)) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return number


def describe(report: dict[str, Any]) -> str:
    lines = [f"{'product':14}{report['product']:>12,.0f} {report['unit']}, peak memory {report['peakRssMb']} MB"]
    for name, rate in report["baselines"].items():
        lines.append(f"{name:14}{rate:>12,.0f} {report['unit']}, product at {report['ratios'][name]}x")
    shown = {"product", "unit", "peakRssMb", "baselines", "ratios"}
    return "\n".join(lines + [f"{name}: {value}" for name, value in report.items() if name not in shown])


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev bench", description="Compare the product with its baselines.")
    parser.add_argument("name", choices=benchmark_names())
    parser.add_argument("--size", type=positive, help="how many items (default: the benchmark's full size)")
    parser.add_argument("--runs", type=positive, default=1, help="repeat, and report the median rates")
    parser.add_argument("--json", action="store_true", help="print one JSON document")
    options = parser.parse_args()
    with servers_unless_configured():
        load_django()
        benchmark: Benchmark = importlib.import_module(f"benchmarks.{options.name.replace('-', '_')}").BENCHMARK
        report = compare(benchmark, options.size or benchmark.default_size, options.runs)
    print(json.dumps(report) if options.json else describe(report))


if __name__ == "__main__":
    run_reporting_errors(main)
