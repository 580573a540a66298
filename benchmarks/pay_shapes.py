"""The work of `pay-bills` on other shapes of data, and with other numbers of workers. The rate is the plain shape's."""

import csv
import sys
from collections.abc import Callable
from dataclasses import replace
from itertools import chain
from operator import itemgetter
from typing import Any
from unittest.mock import patch

from django.conf import settings

from benchmarks.harness import Benchmark, Measurement
from benchmarks.paying import shared
from core.months import add_months
from sandbox import paying
from sandbox.data.billing import HEADERS, Shape, write_billing_files
from sandbox.stack import Stack, throwaway_stack


def _split_every_line(stack: Stack) -> None:
    (partner_id,) = paying.partner_ids(stack)
    stack.admin.patch(f"partners/{partner_id}", {"splitAmount": "100.00"})


def _pay_all_but_the_last_month(stack: Stack) -> None:
    last_month, path = str(add_months(shared.MONTH, -1)), stack.folder / "paid.csv"
    with (stack.folder / "files" / "partner-bills.csv").open(encoding="utf-8") as bills, path.open("w") as paid:
        columns = itemgetter("partner_no", "station_no", "month", "pre_rent")
        rows = ((*columns(bill), at) for at, bill in enumerate(csv.DictReader(bills)) if bill["month"] != last_month)
        csv.writer(paid).writerows(chain([HEADERS["offline-payments"]], rows))
    paying.import_file(stack, "offline-payments", path)
    paying.wait_until_idle(stack)


def _pay(
    shape: Shape, *, workers: int | None = None, prepare: Callable[[Stack], Any] = bool, **limits: int
) -> Measurement:
    with patch.object(settings, "PAYMENT_WORKERS", workers or settings.PAYMENT_WORKERS), throwaway_stack() as stack:
        write_billing_files(stack.folder / "files", shape)
        paying.import_folder(stack, stack.folder / "files", month=shape.month)
        stack.connect_sandbox(**limits)
        prepare(stack)
        orders = [paying.order_bills(stack, partner_id, shape.month) for partner_id in paying.partner_ids(stack)]
        paying.wait_until_idle(stack)
        seconds = shared.timed(
            lambda: ([paying.approve(stack, each) for each in orders], paying.wait_until_idle(stack))
        )
        details = {"bankPayments": stack.bank.totals().payments}
        return Measurement(
            sum(order["payableCount"] for order in orders), seconds, None, max(stack.peak_rss_mb().values()), details
        )


def product(size: int) -> Measurement:
    plain = Shape(month=shared.MONTH, accounts=size, months=1, companies=1)
    cases: dict[str, Callable[[], Measurement]] = {
        "plain": lambda: _pay(plain),
        "1 worker": lambda: _pay(plain, workers=1),
        "2 workers": lambda: _pay(plain, workers=2),
        "1,000 companies": lambda: _pay(replace(plain, companies=1000)),
        "ten years unpaid": lambda: _pay(replace(plain, accounts=max(size // 120, 1), months=120)),
        "ten years paid": lambda: _pay(
            replace(plain, accounts=max(size // 4, 1), months=120), prepare=_pay_all_but_the_last_month
        ),
        "every line split": lambda: _pay(plain, prepare=_split_every_line),
        "half refused": lambda: _pay(
            plain, prepare=lambda stack: stack.bank.rule(positions=(1, 500), fate="REFUSE"), breakerPercent=100
        ),
        "bank takes 200 ms": lambda: _pay(plain, prepare=lambda stack: stack.bank.rule(delay_seconds=0.2)),
        "orders of 4 lines": lambda: _pay(replace(plain, accounts=size // 20, partners=max(size // 80, 1))),
    }
    runs = {}
    for name, case in cases.items():
        runs[name] = run = case()
        print(
            f"{name}: {run.items:,} lines, {run.details['bankPayments']:,} paid, in {run.seconds:.2f} s",
            file=sys.stderr,
        )
    peak = max(run.peak_rss_mb for run in runs.values())
    return replace(
        runs["plain"], peak_rss_mb=peak, details={"rates": {name: round(run.rate) for name, run in runs.items()}}
    )


BENCHMARK = Benchmark(20_000, "lines", product, {})
