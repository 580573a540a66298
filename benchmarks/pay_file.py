"""A payroll: from the upload of its file until all is paid."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from benchmarks.harness import Benchmark, Measurement
from benchmarks.paying import shared, with_orm, with_sql
from benchmarks.paying.product import measure
from sandbox import paying
from sandbox.data.billing import Expected, Shape, company_no, write_billing_files
from sandbox.data.payouts import write_payout_file
from sandbox.stack import Stack, throwaway_stack

ORM_SAMPLE = 30_000


@contextmanager
def payroll(size: int) -> Iterator[tuple[Stack, Path, Expected]]:
    with throwaway_stack() as stack:
        write_billing_files(stack.folder, Shape(month=shared.MONTH, accounts=1, companies=1))
        paying.import_file(stack, "companies", stack.folder / "companies.csv")
        stack.connect_sandbox()
        path = stack.folder / "payroll.csv"
        yield stack, path, write_payout_file(path, size)


def product(size: int) -> Measurement:
    with payroll(size) as (stack, path, expected):
        return measure(
            stack,
            expected,
            lambda: paying.approve(stack, paying.order_payout(stack, path, company_no(0), shared.MONTH)),
        )


def baseline(pay_file: Callable[[Path], None], size: int) -> Measurement:
    with payroll(size) as (_, path, _):
        return Measurement(size, shared.timed(partial(pay_file, path)), shared.fingerprint())


BENCHMARK = Benchmark(
    default_size=500_000,
    unit="lines",
    product=product,
    baselines={
        "orm": lambda size: baseline(with_orm.pay_file, min(size, ORM_SAMPLE)),
        "sql": partial(baseline, with_sql.pay_file),
    },
)
