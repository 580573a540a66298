from datetime import timedelta
from pathlib import Path

import pytest
from django.db import connection

from asynctasks.attention import attention_list
from core import clock as business_clock
from core import sql
from core.errors import Conflict, Forbidden
from core.installation import serial_prefix, under_restore_hold
from payments.orders.models import Order
from payments.rules.scopes import scope_id
from sandbox.servers.home import Home
from sandbox.servers.programs import SERVERS, program_folder
from tests.support.billing import make_company, statuses
from tests.support.commands import run_command
from tests.support.imports import load
from tests.support.orders import approve, approved_order, approved_payout_order, make_order
from tests.support.restores import fail_over, release
from tests.support.statements import (
    findings,
    open_breaks,
    rent_accounts,
    serials,
    states,
    treasurer,
    upload,
)
from tests.support.treasury import built, connect_bank, control, details_of, run_tasks, states_of
from treasury.cancellation import cancel_order
from treasury.gateway_setup import configure_gateway
from treasury.gateways.base import GatewayKind, OutcomeUnknown
from treasury.models import Batch, Break
from treasury.paying.tasks import APPLY_SELECTION
from treasury.restore import hold

PAID, UNKNOWN, UNSENT = "PAY_SUCCESS", "SUSPENDED", "WAIT_PUSH"


@pytest.fixture
def archives(db, settings, tmp_path):
    """Returns the path for a backup, and afterwards drops the databases that restores kept."""
    settings.PG_BIN = str(program_folder(SERVERS, Home.current().folder))
    yield tmp_path / "roofpay.backup"
    kept = sql.column(
        "SELECT datname FROM pg_database WHERE datname LIKE %s", [f"{connection.settings_dict['NAME']}_until%"]
    )
    for name in kept:
        sql.execute(f"DROP DATABASE {name}")


def wait_unsent(partner, **choice):
    """An approved order that is built, and due in an hour."""
    order = approved_order(partner, pay_not_before=business_clock.now() + timedelta(hours=1), **choice)
    run_tasks()
    return order


def test_after_a_restore_nothing_is_sent_until_released_and_nobody_is_paid_twice(bank, clock, archives, actor):
    bank.behave(drops_repeats_seconds=0)
    partner, accounts = rent_accounts(4)
    connect_bank(bank)
    scopes = [[scope_id(account.id, 202607)] for account in accounts]
    wait_unsent(partner, scope_ids=scopes[0])
    never_sent = approved_order(partner, pay_not_before=business_clock.now() + timedelta(hours=3), scope_ids=scopes[1])
    in_review = make_order(partner, scope_ids=scopes[2])
    run_tasks()
    prefix = serial_prefix()
    assert run_command("backup", archives)[0] == 0

    clock.advance(hours=2)
    approve(in_review)
    made_later = approved_order(partner, scope_ids=scopes[3])
    run_tasks()
    lost_serial = Batch.objects.get(order=made_later).batch_no + "0001"
    assert bank.totals().payments == 3

    status, restored = run_command("restore", archives)
    clock.advance(hours=2)
    assert (status, restored["held"], restored["keysReadable"], restored["serialPrefix"]) == (0, True, True, prefix)
    assert (states(), Order.objects.count()) == ([UNSENT] * 2, 3)
    for stopped in (lambda: make_order(partner), lambda: control("cancel", never_sent, actor)):
        with pytest.raises(Conflict, match="restored"):
            stopped()
    run_tasks()
    assert (states(), open_breaks(), bank.totals().payments) == ([PAID, UNKNOWN], {"ABSENT_HERE": 2}, 3)
    assert "restore_hold" in [item.kind for item in attention_list(actor)]
    with pytest.raises(Conflict, match="does not know"):
        release(clock)

    approve(Order.objects.get(id=in_review.id))
    run_tasks()
    assert run_command("restore_hold", "check")[0] == 0
    assert (states(), open_breaks()) == ([PAID, UNKNOWN, PAID], {"ABSENT_HERE": 1})
    explain = (
        "breaks",
        "resolve",
        Break.objects.unresolved().get().id,
        "--resolution=explained",
        "--reason=Lost",
        "--yes",
    )
    assert run_command(*explain)[1]["code"] == "lost_payment_not_recorded"
    load(actor, "offline-payments", f"P001,S3,202607,100,{lost_serial}")
    assert run_command(*explain)[0] == 0

    hold.propose_release(actor=treasurer("li"), reason="Compared with the bank")
    with pytest.raises(Forbidden):
        hold.confirm_release(actor=treasurer("li"), reason="Agreed")
    before = serials()
    release(clock)
    assert (states(), serials(), under_restore_hold()) == ([PAID] * 3, before, False)
    assert sorted(entry.card for entry in bank.journal()) == sorted({entry.card for entry in bank.journal()})
    assert (bank.totals().payments, [statuses(account)[202607] for account in accounts], findings()) == (
        4,
        [50] * 4,
        [],
    )


def test_a_changed_timeline_stops_sending_before_any_job_has_noticed(bank, clock, api):
    partner, _ = rent_accounts(1)
    connect_bank(bank)
    wait_unsent(partner)
    fail_over()
    clock.advance(hours=2)
    run_tasks()
    assert (states(), bank.totals().payments) == ([UNSENT], 0)

    run_command("run_job", "sweep")
    run_tasks()
    state = api("viewer").get("/api/v1/restore-hold/state").json()
    assert (states(), state["held"], state["obstacles"]) == ([UNKNOWN], True, [])
    api("treasurer").post("/api/v1/restore-hold/propose", {"reason": "Compared"})
    assert api("admin").post("/api/v1/restore-hold/confirm", {"reason": "Agreed"}).status_code == 202
    run_tasks()
    assert (states(), under_restore_hold()) == ([UNKNOWN], True)  # a request of the lost database could still arrive
    clock.advance(minutes=11)
    run_tasks()
    assert (states(), under_restore_hold(), bank.totals().payments) == ([PAID], False, 1)


def test_orders_that_come_back_after_the_release_are_not_paid_a_second_time(bank, clock, archives, actor):
    bank.behave(drops_repeats_seconds=0)
    bank.rule(fate="PAY_LATER", times=1)
    partner, _ = rent_accounts(1)
    connect_bank(bank)
    accepted = make_order(partner)
    run_command("backup", archives)
    approve(accepted)
    run_tasks()
    approved_payout_order([10, 20])
    run_tasks()
    run_command("restore", archives)
    run_tasks()
    lost = Break.objects.unresolved().first().batch_no
    run_command("breaks", "resolve", "--batch", lost, "--resolution=explained", "--reason=Lost", "--yes")
    release(clock)

    # On no statement yet, so only the query before its first push can find it.
    approve(Order.objects.get(id=accepted.id))
    run_tasks()
    assert states() == ["WAIT_QUERY"]
    bank.settle()

    uploaded_again, unrelated = approved_payout_order([10, 20, 30]), approved_payout_order([11])
    run_tasks()
    assert (Batch.objects.get(order=uploaded_again).stop_reason, states_of(unrelated)) == (
        "MAYBE_PAID_BEFORE",
        {PAID: 1},
    )
    control("cancel", uploaded_again, actor, serials=[detail.serial for detail in details_of(uploaded_again)[:2]])
    run_tasks()
    control("resume", uploaded_again, actor)
    clock.advance(minutes=5)
    run_tasks()
    assert sorted(entry.amount_fen for entry in bank.journal()) == [1000, 1100, 2000, 3000, 10_000]
    assert states_of(accepted) == {PAID: 1}


def test_what_was_paused_stays_paused_and_a_silent_bank_frees_nothing(bank, clock):
    partner, _ = rent_accounts(2)
    connect_bank(bank)
    control("pause", wait_unsent(partner), treasurer())
    bank.rule(operation="query", fault="ERROR_BEFORE", times=1)
    fail_over()
    hold.notice_restore()
    with pytest.raises(OutcomeUnknown):
        run_tasks()
    with pytest.raises(Conflict, match="not yet been asked"):
        release(clock)
    clock.advance(hours=2)
    run_tasks()
    release(clock)
    assert (states(), Batch.objects.get().stop_reason, bank.totals().payments) == ([UNSENT] * 2, "OPERATOR", 0)


@pytest.mark.parametrize(("vouched", "state"), [(False, UNKNOWN), (True, UNSENT)])
def test_a_batch_sent_by_hand_is_freed_only_on_two_peoples_word(db, clock, vouched, state):
    partner, _ = rent_accounts(1)
    account = make_company().pay_account_number
    configure_gateway(account, GatewayKind.MANUAL_FILE, {}, actor=treasurer())
    approved_order(partner)
    run_tasks()
    fail_over()
    assert "needs a statement" in run_command("restore_hold", "check")[1]["obstacles"][0]
    today = business_clock.now().date()
    upload(
        "2026-08-03,FEE,,DEBIT,2.00,,", account_number=account, period_from=today - timedelta(days=1), period_to=today
    )
    batch_nos = [Batch.objects.get().batch_no]
    hold.propose_release(actor=treasurer("li"), reason="Changed after wang had looked", never_uploaded=batch_nos)
    with pytest.raises(Conflict, match="Both people"):
        hold.confirm_release(actor=treasurer("wang"), reason="Agreed")
    release(clock, never_uploaded=batch_nos * vouched)
    assert (states(), under_restore_hold()) == ([state], False)


def test_a_bad_backup_file_changes_nothing(archives):
    assert run_command("restore", archives)[0] == run_command("restore", Path(__file__))[0] == 2
    run_command("backup", archives)
    assert (run_command("backup", archives)[1]["code"], archives.stat().st_mode & 0o077) == ("backup_exists", 0)
    archives.write_bytes(archives.read_bytes()[:-300])
    assert (run_command("restore", archives)[0], under_restore_hold()) == (1, False)


def test_an_order_approved_again_after_the_release_is_not_cancelled_before_the_bank_is_asked(bank, clock, actor):
    order = make_order(rent_accounts(1)[0])
    connect_bank(bank)
    fail_over()
    run_command("restore_hold", "check")
    release(clock)
    built(approve(order))

    with pytest.raises(Conflict, match="may have reached the bank"):
        cancel_order(order.id, reason="Not wanted", actor=actor)
    control("cancel", order, actor)
    run_tasks(APPLY_SELECTION)
    assert states() == [UNKNOWN]
