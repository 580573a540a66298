"""A month from start to end: import, order, approve, tell the partner, pay, and compare with the bank's journal."""

from collections.abc import Callable
from decimal import Decimal
from pathlib import Path

from asynctasks.verify import verify
from core.errors import InvalidInput
from core.money import ZERO, format_amount, format_fen
from payments.billing.models import ProjectCompany
from sandbox import paying
from sandbox.client import Document
from sandbox.data.billing import Shape, write_billing_files
from sandbox.stack import Stack

DEFAULT_ACCOUNTS = 200

Say = Callable[[str], None]


def write_demo_files(folder: Path, month: int, accounts: int = DEFAULT_ACCOUNTS, seed: int = 1) -> None:
    shape = Shape(month, accounts, partners=min(accounts, 2), companies=3, awkward_share=0.1, seed=seed)
    write_billing_files(folder, shape)


def pay_month(stack: Stack, folder: Path, month: int, say: Say) -> None:
    """Repeated after an interruption, it does only what is left."""
    say("Importing the files")
    paying.import_folder(stack, folder, month=month)
    stack.connect_sandbox()
    say(f"Ordering what is due in {month}")
    ordered = {order["partnerId"] for order in stack.maker.each("payment-orders")}
    for partner_id in paying.partner_ids(stack):
        if partner_id not in ordered:
            paying.order_bills(stack, partner_id, month)
    if payout := paying.files_in(folder).get("payout"):
        paying.order_payout(stack, payout, _first_company_no(), month)
    say("Approving, telling the partners and paying")
    for order in list(stack.reviewer.each("payment-orders", status="IN_REVIEW")):
        paying.approve(stack, order)
    paying.wait_until_idle(stack)


def outcome(stack: Stack) -> Document:
    """Our figures beside the bank's own."""
    orders = [order for order in stack.admin.each("payment-orders") if order["status"] != "CANCELLED"]
    bank = stack.bank.totals()
    return {
        "orders": len(orders),
        "payableAmount": format_amount(sum((Decimal(order["payableAmount"]) for order in orders), ZERO)),
        "paidAmount": format_amount(sum((Decimal(order["paidAmount"]) for order in orders), ZERO)),
        "bankPaidAmount": format_fen(bank.paid_fen),
        "bankPayments": bank.payments,
        "unqualifiedLines": sum(order["unqualifiedCount"] for order in orders),
        "noticesDelivered": sum(notice["outcome"] == "DELIVERED" for notice in stack.admin.each("notices")),
        "findings": [finding.as_json() for finding in verify(stack.actor.tenant_id)],
    }


def _first_company_no() -> str:
    company = ProjectCompany.objects.order_by("company_no").first()
    if company is None:
        raise InvalidInput("A payout file needs a companies file, whose first company pays it.", code="company_missing")
    return company.company_no
