"""Payments of orders that a restore lost are not made again by new orders."""

from datetime import timedelta

import pytest

from core import clock as business_clock
from core.errors import Conflict
from core.installation import serial_prefix
from payments.billing.models import AccountGuard, PartnerAccount
from tests.support.billing import make_company, put_bills
from tests.support.commands import run_command
from tests.support.imports import load
from tests.support.orders import approved_order, approved_payout_order
from tests.support.restores import fail_over, release
from tests.support.statements import (
    debit,
    rent_accounts,
    states,
    upload,
)
from tests.support.treasury import built, connect_bank, control, run_tasks
from treasury.bank_files import download_batch
from treasury.gateway_setup import configure_gateway
from treasury.gateways.base import GatewayKind
from treasury.models import Batch
from treasury.restore import hold

PAID, UNSENT = "PAY_SUCCESS", "WAIT_PUSH"


@pytest.mark.parametrize("known_since", ["before the order", "after the push task's look"])
def test_a_payout_that_a_lost_order_paid_is_not_downloaded_unasked(db, clock, actor, known_since):
    account, card, today = make_company().pay_account_number, "6217000000000000001", business_clock.now().date()
    configure_gateway(account, GatewayKind.MANUAL_FILE, {}, actor=actor)
    fail_over()
    hold.notice_restore()
    lost = serial_prefix().ljust(15, "A")
    period = {"period_from": today - timedelta(days=1), "period_to": today}
    lost_debit, is_early = debit(f"{lost}0001", "10.00", card=card), known_since == "before the order"
    upload(lost_debit if is_early else debit("FEE"), account_number=account, **period)
    run_command("breaks", "resolve", "--batch", lost, "--resolution=explained", "--reason=Lost", "--yes")
    release(clock)
    order = built(approved_payout_order([("张三", card, 10)]))
    if not is_early:
        run_tasks()
        upload(lost_debit)

    with pytest.raises(Conflict, match="may have been paid"):
        download_batch(Batch.objects.get().id, actor=actor)
    assert (states(), Batch.objects.get().stop_reason) == ([UNSENT], "MAYBE_PAID_BEFORE")
    control("resume", order, actor)
    assert download_batch(Batch.objects.get().id, actor=actor).count == 1


@pytest.fixture
def booked_after_the_release(bank, clock):
    """The partner, and the serial under which a lost order paid its only bill. The bank books that late."""
    partner, _ = rent_accounts(1)
    connect_bank(bank)
    fail_over()
    run_command("restore_hold", "check")
    release(clock)
    serial = serial_prefix().ljust(15, "A") + "0001"
    upload(debit(serial, card=PartnerAccount.objects.get().payee_card))
    return partner, serial


def test_rent_that_turns_up_after_the_release_is_recorded_before_its_break_ends(booked_after_the_release, actor):
    _, serial = booked_after_the_release
    explain = ("breaks", "resolve", "--batch", serial[:15], "--resolution=explained", "--reason=Lost", "--yes")
    assert run_command(*explain)[1].get("code") == "lost_payment_not_recorded"
    load(actor, "offline-payments", f"P001,S0,202607,100,{serial}")
    assert run_command(*explain)[0] == 0


def test_rent_that_turns_up_after_the_release_pauses_a_batch_that_would_repeat_it(booked_after_the_release, bank):
    approved_order(booked_after_the_release[0])
    run_tasks()
    assert (Batch.objects.get().stop_reason, bank.totals().payments) == ("MAYBE_PAID_BEFORE", 0)


def test_lost_rent_that_is_recorded_does_not_pause_another_month(booked_after_the_release, actor):
    partner, serial = booked_after_the_release
    load(actor, "offline-payments", f"P001,S0,202607,100,{serial}")
    run_command("breaks", "resolve", "--batch", serial[:15], "--resolution=explained", "--reason=Lost", "--yes")
    put_bills(AccountGuard.objects.get(), rents={202608: 100}, pre_rents={202608: 100})
    approved_order(partner, 202609)
    run_tasks()
    assert states() == [PAID]
