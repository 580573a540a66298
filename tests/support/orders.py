"""Builds orders through the real use cases. Amounts are yuan, as numbers or text."""

import io
import itertools
from decimal import Decimal

from django.db import transaction

from asynctasks.draining import run_due_tasks
from asynctasks.states import Trigger
from config.checks import VERIFY_RULES
from core.access import Actor
from payments.billing.models import AccountGuard, PaymentFact, PaymentResult, ResultSource
from payments.orders import tasks
from payments.orders.callback import Verdict, receive_verdict
from payments.orders.from_bills import order_bills
from payments.orders.from_file import PayoutFile, order_payout
from payments.orders.models import OrderLine
from payments.orders.requests import BillRequest, Terms
from payments.orders.settlement import LineOutcome, roll_up, settle_lines
from payments.refresh.accounts import refresh_accounts
from payments.rules.order_states import PaymentType
from payments.rules.scopes import account_of
from tests.support.billing import CURRENT_MONTH, fen, make_company

_numbers = itertools.count(1)


def run_order_tasks():
    """Assembly, review, lock release, refresh shards and roll-up; the side effects are left waiting."""
    own = [tasks.ASSEMBLE, tasks.APPLY_VERDICT, tasks.RELEASE_UNQUALIFIED, tasks.REFRESH_SHARD]
    tally = run_due_tasks([*own, tasks.RELEASE_CANCELLED, tasks.ROLL_UP], Trigger.SCHEDULE)
    if tally.last_error:
        raise tally.last_error


def maker(tenant_id):
    return Actor(tenant_id, "maker")


def make_order(partner, month=CURRENT_MONTH, *, offline=False, review_plan_id=None, pay_not_before=None, **choice):
    """An order of the partner's due bills, in review. `choice` is any of BillRequest's fields."""
    payment_type = PaymentType.OFFLINE if offline else PaymentType.SIKU_PAYMENT
    terms = Terms(payment_type=payment_type, review_plan_id=review_plan_id, pay_not_before=pay_not_before)
    return _after_tasks(order_bills(partner.id, month, BillRequest(**choice), terms, actor=maker(partner.tenant_id)))


def payout_csv(amounts):
    """A row for each amount, with payees that differ from row to row. A tuple gives a whole row."""
    rows = (row if isinstance(row, tuple) else (f"员工{no}", f"6217{no:015}", row) for no, row in enumerate(amounts, 1))
    return "\n".join(["payee_name,payee_card,amount", *(",".join(map(str, row)) for row in rows)]).encode()


def make_payout_order(amounts, *, company=None, file_no=None, month=CURRENT_MONTH, pay_not_before=None, **options):
    """A payout order, in review. The same amounts twice in one month are held as a suspected duplicate."""
    company = company or make_company()
    file = PayoutFile(
        source=io.BytesIO(amounts if isinstance(amounts, bytes) else payout_csv(amounts)),
        name="payout.csv",
        file_no=file_no or f"F{next(_numbers)}",
        pay_period=month,
        company_no=company.company_no,
        **options,
    )
    return _after_tasks(order_payout(file, Terms(pay_not_before=pay_not_before), actor=maker(company.tenant_id)).order)


def give_verdict(order, passed=True, *, attempt=1, excluded=None):
    """Only the callback; returns the progress record. `excluded` maps line numbers to reasons."""
    excluded = excluded or {}
    taken_off = sum(line.amount for line in OrderLine.objects.current(order).filter(line_no__in=excluded))
    identity = order.review_identity._replace(approval_attempt=attempt)
    verdict = Verdict(identity, passed, "checker", Decimal(order.payable_amount) - taken_off, excluded)
    return receive_verdict(verdict, actor=Actor(order.tenant_id, "checker"))


def approve(order, *, excluded=None):
    """Callback, FINALIZE and the later phases. `drain()` then runs the side effects."""
    give_verdict(order, excluded=excluded)
    return _after_tasks(order)


def reject(order):
    give_verdict(order, passed=False)
    return _after_tasks(order)


def approved_order(partner, month=CURRENT_MONTH, **options):
    return approve(make_order(partner, month, **options))


def approved_payout_order(amounts, **options):
    return approve(make_payout_order(amounts, **options))


def lines_of(order):
    return list(OrderLine.objects.current(order).order_by("line_no"))


@transaction.atomic
def settle(order, paid):
    """Stands in for the treasury's write-back: `paid` maps line numbers to what was paid, and the rest failed."""
    lines = [line for line in lines_of(order) if line.line_no in paid]
    AccountGuard.objects.lock(account_of(line.scope_id) for line in lines if line.scope_id)
    facts = [
        PaymentFact(
            f"T{next(_numbers)}", line.scope_id, fen(paid[line.line_no] - line.paid_amount), "R", order.id, line.id
        )
        for line in lines
    ]
    PaymentResult.objects.record(facts, tenant_id=order.tenant_id, source=ResultSource.TREASURY_RESERVED)
    outcomes = [LineOutcome(line.id, fen(paid[line.line_no]), fen(line.amount - paid[line.line_no])) for line in lines]
    refresh_accounts(settle_lines(order, outcomes))
    roll_up(order.id)
    order.refresh_from_db()


def order_findings(tenant_id):
    """What `verify` finds, but for the treasury's rules: `settle` and `record_payment` pay behind its back."""
    rules = [rule for rule in VERIFY_RULES if not rule.__module__.startswith("treasury.")]
    return [finding.rule for rule in rules for finding in rule(tenant_id)]


def _after_tasks(order):
    run_order_tasks()
    order.refresh_from_db()
    return order
