"""Every read of the API and the review callback, over HTTP, with `size` accounts and orders of `size` lines.

Actions on a whole order are timed once each. The rate is that of the reads, one after another.
"""

import statistics
import sys
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count

from benchmarks.harness import Benchmark, Measurement
from benchmarks.loaded.catalogue import reads
from benchmarks.loaded.installation import loaded_stack
from benchmarks.loaded.sample import Orders
from benchmarks.paying.shared import timed
from sandbox import paying
from sandbox.client import Client, Document, Refused
from sandbox.stack import Stack

REPEATS = 20
READ_LIMIT_MS = 150
SLOWEST_SHOWN = 5
REASON: Document = {"reason": "Timing it"}


def product(size: int) -> Measurement:
    with loaded_stack(size) as (stack, orders):
        return measure(stack, orders)


def measure(stack: Stack, orders: Orders) -> Measurement:
    p95: dict[str, int] = {}

    def time_reads() -> None:
        for path in paths:
            p95[path] = _p95_ms(partial(_read, stack.admin, path))
            print(f"{p95[path]:6} ms  GET {path}", file=sys.stderr)

    paths = reads(stack.admin, orders)
    seconds = timed(time_reads)
    slowest = sorted(p95.items(), key=lambda each: -each[1])
    details = {
        "reads": len(paths),
        "readsOverLimit": sum(ms >= READ_LIMIT_MS for ms in p95.values()),
        "slowestP95Ms": dict(slowest[:SLOWEST_SHOWN]),
        "callbackP95Ms": _callback_p95_ms(stack, orders.payroll_id),
        "actionSeconds": {name: round(timed(action), 2) for name, action in _actions(stack, orders)},
    }
    return Measurement(len(paths) * REPEATS, seconds, None, stack.processes["web"].peak_rss_mb(), details)


def _p95_ms(request: Callable[[], object]) -> int:
    seconds = [timed(request) for _ in range(REPEATS)]
    return round(statistics.quantiles(seconds, n=20, method="inclusive")[-1] * 1000)


def _read(client: Client, path: str) -> None:
    if (response := client.http.get(path)).is_error:
        raise Refused(response)


def _callback_p95_ms(stack: Stack, order_id: int) -> int:
    """No worker carries a verdict out, so the order stays in review and takes each higher attempt as a new one."""
    order, attempts = stack.reviewer.get(f"payment-orders/{order_id}"), count(1)
    return _p95_ms(lambda: paying.approve(stack, order, attempt=next(attempts)))


def _actions(stack: Stack, orders: Orders) -> Iterator[tuple[str, Callable[[], object]]]:
    """Each is run before the next is asked for. What they leave to tasks goes a batch or a page at a time."""
    answer: Document = {}

    def post(client: Client, path: str, body: Document) -> Callable[[], object]:
        return lambda: answer.update(client.post(path, body))

    (partner_id,) = paying.partner_ids(stack)
    yield "history preview", partial(stack.admin.get, f"partners/{partner_id}/history-preview")
    for action in ("resume", "pause", "cancel", "close"):
        yield (
            f"{action} preview",
            post(stack.treasurer, "payment-actions", {"action": action, "orderId": orders.rent_id}),
        )
        yield f"{action} confirm", post(stack.treasurer, f"payment-actions/{answer['id']}/confirm", REASON)
    yield "reissue preview", post(stack.maker, f"payment-orders/{orders.rent_id}/reissue-preview", {})
    expected = {"expectedCount": answer["count"], "expectedAmount": answer["amount"], **REASON}
    yield "reissue", post(stack.maker, f"payment-orders/{orders.rent_id}/reissue", expected)
    yield "order cancel", post(stack.maker, f"payment-orders/{orders.payroll_id}/cancel", REASON)


BENCHMARK = Benchmark(500_000, "requests", product, {})
