"""The order's own cancel, once its batches are released."""

from datetime import timedelta

import pytest

from asynctasks.models import Task
from core import clock as business_clock
from core.errors import Conflict
from payments.orders.models import BillLock
from tests.support.billing import make_account, make_partner, statuses
from tests.support.commands import run_command
from tests.support.orders import approved_order, approved_payout_order
from tests.support.races import together
from tests.support.treasury import built, connect_bank, control, findings, ledger, pay, states_of
from treasury.cancellation import cancel_order
from treasury.paying.controls import confirm_control, preview_control
from treasury.paying.tasks import PUSH
from treasury.selections import Choice


def test_an_order_that_waits_for_its_time_is_cancelled_and_frees_its_bills(bank, api, drain):
    account = make_account(make_partner(), rents={202605: 100, 202606: 50})
    order = pay(approved_order(account.partner, pay_not_before=business_clock.now() + timedelta(days=1)), bank)

    operator, address = api("operator"), f"/api/v1/payment-orders/{order.id}/cancel"
    assert [operator.post(address, {"reason": "Wrong month"}).json()["status"] for _ in range(2)] == ["CANCELLED"] * 2
    drain()

    assert (states_of(order), ledger(), BillLock.objects.count()) == ({"CANCELLED": 2}, {}, 0)
    assert (set(statuses(account).values()), findings(order.tenant_id)) == ({20}, [])
    assert (Task.objects.unfinished().count(), bank.totals().payments) == (0, 0)


def test_a_resume_that_was_previewed_before_the_cancel_sends_nothing(bank, actor, drain):
    order = built(approved_payout_order([10, 20]))
    connect_bank(bank)
    control("pause", order, actor)
    resume = preview_control("resume", Choice(order_id=order.id), actor=actor)

    assert run_command("orders", "cancel", order.id, "--reason", "Wrong file")[0] == 0
    confirm_control(resume.id, reason="Go on", actor=actor)
    drain(PUSH)
    drain()

    assert (states_of(order), bank.totals().payments, findings(order.tenant_id)) == ({"CANCELLED": 2}, 0, [])


def test_an_order_with_an_unknown_payment_is_not_cancelled(bank, actor):
    bank.rule(telling="SILENT")
    order = pay(approved_payout_order([10]), bank)

    with pytest.raises(Conflict, match="may have reached the bank"):
        cancel_order(order.id, reason="Too late", actor=actor)


def test_the_orders_cancel_races_its_push_and_one_side_wins(bank, actor, drain):
    order = built(approved_payout_order([10, 20]))
    connect_bank(bank)

    cancelled, _ = together(lambda: cancel_order(order.id, reason="Stop", actor=actor), lambda: drain(PUSH))
    drain()

    expected = ({"PAY_SUCCESS": 2}, 2) if isinstance(cancelled, Conflict) else ({"CANCELLED": 2}, 0)
    assert (states_of(order), bank.totals().payments, findings(order.tenant_id)) == (*expected, [])
