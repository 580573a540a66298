"""Pays orders through the real tasks and the sandbox bank."""

from collections import Counter

from django.db import transaction

from asynctasks.draining import run_due_tasks
from asynctasks.models import Task
from asynctasks.states import Trigger
from asynctasks.verify import verify
from core.access import Actor
from payments.billing.models import ProjectCompany
from payments.orders.tasks import SIDE_EFFECT
from sandbox.waiting import wait_until
from tests.support.orders import approved_order, approved_payout_order
from tests.support.races import in_background, is_blocking
from treasury.gateway_setup import LIMITS, configure_gateway
from treasury.gateways.base import GatewayKind
from treasury.models import Batch, Detail, LedgerEntry
from treasury.models.ledger import ACCOUNTS
from treasury.paying.controls import confirm_control, preview_control
from treasury.rules.states import DetailStatus
from treasury.selections import Choice


def run_tasks(*task_types):
    tally = run_due_tasks(task_types or None, Trigger.SCHEDULE, max_tasks=100_000)
    if tally.last_error:
        raise tally.last_error


def connect_bank(bank, kind=GatewayKind.TJB_PAYMENT, **options):
    """Give every company's account a gateway to this bank. `options` are the gateway's limits and settings."""
    limits = {"max_per_second": 10_000} | {name: options.pop(name) for name in LIMITS if name in options}
    for company in ProjectCompany.objects.all():
        admin = Actor.system(company.tenant_id)
        configure_gateway(company.pay_account_number, kind, bank.gateway_settings(**options), actor=admin, **limits)


def built(order):
    """Build an approved order's batches, and send nothing."""
    run_tasks(SIDE_EFFECT)
    order.refresh_from_db()
    return order


def pay(order, bank, **gateway_options):
    """Run all that is due for an approved order. Rules given to the bank beforehand decide how it goes."""
    connect_bank(bank, **gateway_options)
    run_tasks()
    order.refresh_from_db()
    return order


def paid_order(bank, partner, **gateway_options):
    return pay(approved_order(partner), bank, **gateway_options)


def paid_payout_order(bank, amounts, **gateway_options):
    return pay(approved_payout_order(amounts), bank, **gateway_options)


def batches_of(order):
    return list(Batch.objects.filter(order=order).order_by("id"))


def details_of(order):
    return list(Detail.objects.filter(batch__order=order).select_related("line").order_by("id"))


def states_of(order):
    return dict(Counter(DetailStatus(detail.status).name for detail in details_of(order)))


def control(action, order, actor, **choice):
    """Preview and confirm a pause, resume, cancel or close. Its task, if any, is left waiting."""
    selection = preview_control(action, Choice(order_id=order.id, **choice), actor=actor)
    return confirm_control(selection.id, reason="a test", actor=actor)


def beside_a_step(task_type, batch, work):
    """Do `work` between the two locks that a step of the batch's task takes: its own row, and then the batch."""
    with transaction.atomic():
        Task.objects.select_for_update(no_key=True).get(task_type=task_type.name, business_key=batch.batch_no)
        working = in_background(work)
        wait_until(lambda: working.done() or is_blocking(), "the work to end or to wait", seconds=30)
        Batch.objects.lock(batch.id)
    if isinstance(outcome := working.result(30), Exception):
        raise outcome
    return outcome


def ledger():
    """The balances that are not zero, over all companies."""
    rows = list(LedgerEntry.objects.balances("tenant_id"))
    sums = {account: sum(row[f"{account}_balance"] for row in rows) for account in ACCOUNTS}
    return {account: balance for account, balance in sums.items() if balance}


def findings(tenant_id):
    return [finding.rule for finding in verify(tenant_id)]
