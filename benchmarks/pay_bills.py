"""A month's rent, one bill for each account: from the review callback until all is paid and in the snapshots."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from benchmarks.harness import Benchmark, Measurement
from benchmarks.paying import shared, with_orm, with_sql
from benchmarks.paying.product import measure
from payments.orders.models import Order
from sandbox import paying
from sandbox.client import Document
from sandbox.data.billing import Expected, Shape, write_billing_files
from sandbox.stack import Stack, throwaway_stack

ORM_SAMPLE = 10_000


@contextmanager
def order_in_review(size: int) -> Iterator[tuple[Stack, Document, Expected]]:
    with throwaway_stack() as stack:
        shape = Shape(month=shared.MONTH, accounts=size, months=1, companies=1)
        expected = write_billing_files(stack.folder / "files", shape)
        paying.import_folder(stack, stack.folder / "files", month=shared.MONTH)
        stack.connect_sandbox()
        (partner_id,) = paying.partner_ids(stack)
        order = paying.order_bills(stack, partner_id, shared.MONTH)
        paying.wait_until_idle(stack)
        yield stack, order, expected


def product(size: int) -> Measurement:
    with order_in_review(size) as (stack, order, expected):
        return measure(stack, expected, partial(paying.approve, stack, order))


def baseline(pay_order: Callable[[Order], None], size: int) -> Measurement:
    with order_in_review(size):
        return Measurement(size, shared.timed(partial(pay_order, Order.objects.get())), shared.fingerprint())


BENCHMARK = Benchmark(
    default_size=500_000,
    unit="lines",
    product=product,
    baselines={
        "orm": lambda size: baseline(with_orm.pay_order, min(size, ORM_SAMPLE)),
        "sql": partial(baseline, with_sql.pay_order),
    },
)
