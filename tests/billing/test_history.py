from decimal import Decimal

import pytest

from asynctasks.controls import control_task
from asynctasks.models import Task
from asynctasks.states import Outcome
from core.errors import Conflict
from core.models import AuditEntry
from payments.billing.models import Bill, Difference, PartnerBill
from payments.orders.models import OrderLine
from payments.refresh import history, leases
from payments.refresh.history import preview_history, request_history, undo_history
from payments.refresh.models.account_facts import read_accounts, read_balances
from payments.rules.scopes import scope_id
from tests.support.billing import (
    MAY_TO_AUGUST,
    make_account,
    make_accounts,
    make_partner,
    put_bills,
    record_payment,
    scope,
    statuses,
    totals,
)
from tests.support.commands import run_command
from tests.support.orders import make_order
from tests.support.refreshes import ask_for_every_month, progress, run_once

MAY, JUNE, JULY, AUGUST = MAY_TO_AUGUST


@pytest.fixture
def partner(db):
    return make_partner()


@pytest.fixture
def confirm(partner, actor):
    def confirmed(cutoff=JULY):
        preview = preview_history(partner, cutoff, actor=actor)
        expected = {"expected_count": preview.count, "expected_amount": preview.amount}
        return request_history(partner, cutoff, **expected, reason="go-live", actor=actor)

    return confirmed


def history_counts(refresh):
    return [progress(refresh).counters[name] for name in ("marked", "notPushed", "leftToRules")]


@pytest.mark.parametrize("page_size", [1, 2, 5000])
def test_each_kind_of_month_gets_its_status_and_totals_are_not_touched(partner, confirm, drain, monkeypatch, page_size):
    monkeypatch.setattr(history, "PAGE_SIZE", page_size)
    bills = {"rents": {202604: 100, MAY: 100, JULY: 100, AUGUST: 100}, "pre_rents": {MAY: 100, JUNE: 100, AUGUST: 100}}
    accounts = make_accounts(partner, 3, **bills, refreshed=False)
    Difference.objects.filter(share_month=202604).delete()
    refresh = confirm()
    drain()

    for account in accounts:
        assert statuses(account) == {MAY: 50, JUNE: 50, JULY: 99, AUGUST: None}
        assert [scope(account, month).pre_rent_check_result for month in (MAY, JUNE, JULY)] == [None, 30, 40]
        assert totals(account).current_payable_cutoff_month is None
    assert set(Bill.objects.values_list("bill_yearmonth", "payment_status")) == {
        *((202604, 99), (MAY, 50), (JULY, 99), (AUGUST, None))
    }
    assert set(PartnerBill.objects.filter(history_paid=True).values_list("payment_status", "status_rule")) == {(50, 0)}
    assert (history_counts(refresh), progress(refresh).task.cursor["phase"]) == ([6, 6, 0], "COMPLETED")


def test_bills_with_a_lock_or_a_payment_are_left_to_the_ordinary_rules(partner, confirm, drain):
    account = make_account(partner, rents=MAY_TO_AUGUST)
    make_order(partner, JUNE)
    record_payment(account, JUNE, 40)
    refresh = confirm()
    drain()

    assert statuses(account) == {MAY: 30, JUNE: 60, JULY: 50, AUGUST: 20}
    assert history_counts(refresh) == [1, 0, 2]


@pytest.mark.parametrize("removed", [[Bill], [Bill, PartnerBill]], ids=["a link to nothing", "neither bill"])
def test_rows_that_contradict_fail_the_task_and_are_named(partner, confirm, removed):
    account = make_account(partner, rents={MAY: 100})
    for model in removed:
        model.objects.all().delete()
    ending = run_once(confirm()).ending

    assert ending.outcome == Outcome.REFUSED
    assert str(scope_id(account.id, MAY)) in str(ending.reason)
    assert not PartnerBill.objects.filter(history_paid=True).exists()


def test_marked_bill_stays_paid_when_it_is_pushed_again_and_no_order_takes_it(partner, confirm, drain):
    account = make_account(partner, rents=MAY_TO_AUGUST)
    confirm(JUNE)
    drain()
    put_bills(account, pre_rents={MAY: 150})
    ask_for_every_month(partner)
    drain()
    assert statuses(account) == {MAY: 50, JUNE: 50, JULY: 20, AUGUST: 20}

    make_order(partner)
    assert list(OrderLine.objects.values_list("bill_yearmonth", flat=True)) == [JULY]


def test_mark_can_be_taken_off_chosen_bills(partner, actor, confirm, drain):
    account = make_account(partner, rents=MAY_TO_AUGUST)
    confirm()
    drain()
    chosen = [scope_id(account.id, JUNE), scope_id(account.id, AUGUST)]

    assert undo_history(chosen, reason="never paid", actor=actor) == 1
    assert statuses(account) == {MAY: 50, JUNE: 20, JULY: 50, AUGUST: 20}
    assert AuditEntry.objects.get(action="history.undo").before == {"scopeIds": chosen[:1]}


def test_preview_points_out_debts_and_a_stale_confirmation_is_refused(partner, actor):
    make_account(partner, rents=MAY_TO_AUGUST, opening_paid=290, opening_deduction=10)
    owed = make_account(partner, "S-OWED", rents=MAY_TO_AUGUST, opening_paid=200)
    preview = preview_history(partner, JULY, actor=actor)
    assert (preview.count, preview.amount, preview.unbalanced_accounts) == (6, 600, [(owed.id, "S-OWED", 100)])

    put_bills(owed, pre_rents={MAY: 101})
    with pytest.raises(Conflict, match="601"):
        request_history(partner, JULY, expected_count=6, expected_amount=Decimal(600), reason="", actor=actor)


@pytest.mark.parametrize("cutoff", [202604, MAY, JULY, 202612])
def test_previews_balances_are_those_of_the_accounts_full_facts(partner, cutoff):
    bills = {"rents": MAY_TO_AUGUST, "deductions": {JUNE: 7, AUGUST: 30}}
    accounts = [
        make_account(partner, "S-PLAIN", **bills, opening_paid=11, opening_deduction=3),
        make_account(partner, "S-SHORT", **bills, income_start=JUNE, income_end=JULY),
        make_account(partner, "S-PARTNER", pre_rents={MAY: 100}, platform=False, partner_opening_paid=5),
    ]
    for account in accounts:
        record_payment(account, MAY, 40)
    record_payment(accounts[0], AUGUST, 9)
    ids = [account.id for account in accounts]

    assert read_balances(ids, cutoff) == {each.id: each.facts.balance_through(cutoff) for each in read_accounts(ids)}


def test_stale_worker_cannot_write_its_page(partner, actor, confirm, clock, monkeypatch):
    make_account(partner, rents=MAY_TO_AUGUST)
    refresh, step = confirm(), leases.Lease.step

    def frozen_past_the_lease(lease):
        clock.advance(seconds=61)
        control_task("stop", lease.run.task_id, actor=actor)
        return step(lease)

    monkeypatch.setattr(leases.Lease, "step", frozen_past_the_lease)
    assert run_once(refresh).ending is None
    assert not PartnerBill.objects.filter(history_paid=True).exists()
    assert progress(refresh).task.cursor is None


def test_command_marks_nothing_until_it_is_confirmed(partner):
    account = make_account(partner, rents=MAY_TO_AUGUST)
    status, report = run_command("init_history", "--partner", "P001", "--wait")
    assert (status, report["preview"]["amount"], report["preview"]["unbalancedCount"]) == (2, "300.00", 1)
    assert not Task.objects.exists()

    status, report = run_command("init_history", "--partner", "P001", "--cutoff", JUNE, "--yes", "--wait")
    assert (status, report["marked"], statuses(account)) == (0, 2, {MAY: 50, JUNE: 50, JULY: 20, AUGUST: 20})
