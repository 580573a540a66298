"""A small real run that leaves payments in every common state, and a payroll in review."""

from typing import NamedTuple

from benchmarks.paying.shared import BATCH_SIZE, MONTH
from core.installation import serial_prefix
from sandbox import paying
from sandbox.client import Document
from sandbox.data.billing import Shape, company_no, write_billing_files
from sandbox.data.payouts import write_payout_file
from sandbox.stack import Stack
from sandbox.waiting import SandboxFailure
from treasury.rules import serials

SAMPLE_SIZE = 5 * BATCH_SIZE


class Orders(NamedTuple):
    rent_id: int
    payroll_id: int


def run_sample(stack: Stack) -> Orders:
    """Of the rent order's five batches two are paid but for a few, one is refused, and the breaker stops the rest."""
    write_billing_files(stack.folder / "files", Shape(month=MONTH, accounts=SAMPLE_SIZE, months=1, companies=1))
    paying.import_folder(stack, stack.folder / "files", month=MONTH)
    stack.connect_sandbox(maxInFlight=1)
    (partner_id,) = paying.partner_ids(stack)
    rent = paying.order_bills(stack, partner_id, MONTH)
    if rent is None:
        raise SandboxFailure("The generated bills gave no order.")
    stack.bank.rule(batch_no=_batch_no(rent, 1), positions=[1, 2], fate="REFUSE")
    stack.bank.rule(batch_no=_batch_no(rent, 3), fate="REFUSE")
    paying.approve(stack, rent)
    paying.wait_until_idle(stack)

    stack.bank.pay_again([serials.serial_no(_batch_no(rent, 2), 1)])
    stack.treasurer.post("statements/fetch")
    stack.treasurer.post("reversals", {"serials": [serials.serial_no(_batch_no(rent, 2), 2)], "reason": "Sold"})
    stack.treasurer.post("month-end-reports", {"month": str(MONTH)})
    write_payout_file(stack.folder / "payroll.csv", SAMPLE_SIZE)
    payroll = paying.order_payout(stack, stack.folder / "payroll.csv", company_no(0), MONTH)
    paying.wait_until_idle(stack)
    return Orders(rent["id"], payroll["id"])


def _batch_no(order: Document, index: int) -> str:
    identity = (order["orderNo"], order["dataVersion"], order["submitRound"])
    return serials.batch_no(serial_prefix(), *identity, company_no(0), index)
