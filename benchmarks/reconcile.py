"""A paid payroll's result file, from its upload until it is matched. The gateway's statement is reported beside it."""

import time
from collections.abc import Callable

from benchmarks.harness import Benchmark, Measurement
from sandbox import paying
from sandbox.drills.half_run import order_payroll
from sandbox.stack import Stack, throwaway_stack
from sandbox.waiting import SandboxFailure


def product(size: int) -> Measurement:
    with throwaway_stack() as stack:
        order = order_payroll(stack, size, seed=1)
        paying.approve(stack, order)
        paying.wait_until_idle(stack)
        results = stack.bank.write_result_file(stack.folder / "results.csv")
        uploaded = _seconds(stack, lambda: stack.treasurer.upload("statements/upload", results)["taskId"])
        if not stack.treasurer.get(f"payment-orders/{order['id']}/checks")["hold"]:
            raise SandboxFailure("The result file did not bear out the order.")
        again = _seconds(stack, lambda: stack.treasurer.upload("statements/upload", results)["taskId"])
        fetched = _seconds(stack, lambda: stack.treasurer.post("statements/fetch")["tasks"][0]["id"])
        rates = {"importedAgain": round(size / again), "fetched": round(size / fetched)}
        return Measurement(size, uploaded, size, max(stack.peak_rss_mb().values()), rates)


def _seconds(stack: Stack, start_task: Callable[[], int]) -> float:
    started = time.monotonic()
    stack.treasurer.wait_for_task({"id": start_task()})
    return time.monotonic() - started


BENCHMARK = Benchmark(200_000, "rows", product, {})
