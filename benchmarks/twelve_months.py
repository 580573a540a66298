"""Twelve months in a row on one database, each from the import of its bills until all is paid and in the snapshots."""

import sys
from functools import partial

from benchmarks.harness import Benchmark, Measurement, ResultsDiffer
from benchmarks.paying.shared import MONTH, timed
from core.months import add_months
from sandbox import paying
from sandbox.data.billing import Shape, write_billing_files
from sandbox.stack import Stack, throwaway_stack

MONTHS = [add_months(MONTH, offset) for offset in range(-11, 1)]
MONTHLY_KINDS = ("bills", "partner-bills")


def product(size: int) -> Measurement:
    with throwaway_stack() as stack:
        seconds, lines = [], 0
        for month in MONTHS:
            lines += write_billing_files(stack.folder / "files", Shape(month=month, accounts=size, months=1)).lines
            if month == MONTHS[0]:
                _open_accounts(stack)
            seconds.append(_pay_month(stack, month))
            print(month, seconds[-1], file=sys.stderr)
        if (paid := stack.bank.totals().payments) != lines:
            raise ResultsDiffer("The bank paid {paid} of {lines} lines.", paid=paid, lines=lines)
        totals = [round(sum(each.values()), 2) for each in seconds]
        details = {"monthSeconds": totals, "twelfthToSecond": round(totals[11] / totals[1], 2)}
        return Measurement(lines, sum(totals), lines, max(stack.peak_rss_mb().values()), details)


def _open_accounts(stack: Stack) -> None:
    for kind, path in paying.files_in(stack.folder / "files").items():
        if kind not in MONTHLY_KINDS:
            paying.import_file(stack, kind, path)
    stack.connect_sandbox()
    paying.wait_until_idle(stack)


def _pay_month(stack: Stack, month: int) -> dict[str, float]:
    """The seconds of each stage, up to the end of the work that it leaves to tasks."""
    (partner_id,) = paying.partner_ids(stack)
    stages = {
        "refresh": partial(stack.maker.post, "refreshes", {"partnerId": partner_id, "currentMonth": str(month)}),
        **{
            kind: partial(paying.import_file, stack, kind, stack.folder / "files" / f"{kind}.csv")
            for kind in MONTHLY_KINDS
        },
        "order": partial(paying.order_bills, stack, partner_id, month),
        "pay": lambda: paying.approve(stack, next(stack.maker.each("payment-orders", status="IN_REVIEW"))),
    }
    return {
        name: round(timed(start) + timed(partial(paying.wait_until_idle, stack)), 2) for name, start in stages.items()
    }


BENCHMARK = Benchmark(5_000, "lines", product, {})
