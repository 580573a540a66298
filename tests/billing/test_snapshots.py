import pytest
from django.db import transaction
from django.db.models import F

from asynctasks.controls import control_task
from asynctasks.models import Task
from asynctasks.runner import run_claimed
from asynctasks.states import TaskStatus, Trigger
from asynctasks.verify import verify
from partners.cycles import PaymentCycle
from payments.billing.models import Account, Bill, Difference, PartnerAccount, ScopeGuard
from payments.billing.profiles import change_cycle
from payments.orders.tasks import APPLY_VERDICT
from payments.refresh.accounts import refresh_accounts
from payments.snapshots import requests, worker
from payments.snapshots.models import Snapshot, SnapshotProgress
from payments.snapshots.requests import SNAPSHOT_REFRESH
from tests.support.billing import MAY_TO_AUGUST, make_account, make_partner, put_bills, record_payment
from tests.support.orders import approve, give_verdict, make_order, reject
from tests.support.refreshes import ask, progress, run_once

MAY, JUNE, JULY, AUGUST = MAY_TO_AUGUST


@pytest.fixture
def partner(db):
    return make_partner()


@pytest.fixture
def account(partner):
    """May to July have been approved, and so have snapshots."""
    made = make_account(partner, rents=MAY_TO_AUGUST)
    approve(make_order(partner, offline=True))
    return made


def snapshot_tasks():
    return Task.objects.filter(task_type=SNAPSHOT_REFRESH.name).order_by("id")


def shown(column):
    return list(Snapshot.objects.order_by("id").values_list(column, flat=True))


def broken_rules(partner):
    return [finding.rule for finding in verify(partner.tenant_id)]


def test_only_an_approval_creates_snapshots(partner, drain):
    first = make_account(partner, rents=MAY_TO_AUGUST)
    reject(make_order(partner, JUNE))
    put_bills(first, rents={AUGUST: 1})
    assert (shown("id"), snapshot_tasks().count()) == ([], 0)

    order = approve(make_order(partner))
    assert (shown("bill_yearmonth"), shown("payment_status")) == ([JUNE, JULY], [40, 40])
    assert (shown("latest_payment_order_id"), shown("rent")) == ([order.id] * 2, [100, 100])


def test_snapshots_follow_payments_and_amounts_that_change_no_status(account, drain):
    record_payment(account, JULY, 30)
    put_bills(account, rents={MAY: 130})
    assert shown("paid_amount") == [0, 0, 0]

    drain(SNAPSHOT_REFRESH)
    assert (shown("paid_amount"), shown("rent")) == ([0, 0, 30], [130, 100, 100])


def test_large_request_is_split(account, drain, monkeypatch):
    monkeypatch.setattr(requests, "SCOPES_PER_TASK", 2)
    record_payment(account, MAY, 30)

    assert drain(SNAPSHOT_REFRESH).succeeded == 2
    assert shown("scope_version") == list(ScopeGuard.objects.order_by("id").values_list("version", flat=True)[:3])


def test_request_that_arrives_while_the_task_runs_makes_it_run_again(account, drain):
    record_payment(account, JULY, 10)
    claimed = Task.objects.claim(snapshot_tasks().get().id, "a worker", Trigger.KICK)
    record_payment(account, JULY, 20)
    assert snapshot_tasks().values_list("request_generation", "running_generation").get() == (2, 1)

    run_claimed(claimed)
    assert snapshot_tasks().get().task_status == TaskStatus.PENDING
    drain(SNAPSHOT_REFRESH)
    assert snapshot_tasks().values_list("task_status", "running_generation").get() == (TaskStatus.SUCCESS, 2)
    assert shown("paid_amount")[-1] == 30


def test_finished_task_is_reopened_and_a_cancelled_one_is_replaced(account, actor, drain):
    record_payment(account, JULY, 10)
    drain(SNAPSHOT_REFRESH)
    record_payment(account, JULY, 10)
    control_task("cancel", snapshot_tasks().get(task_status=TaskStatus.PENDING).id, actor=actor)
    record_payment(account, JULY, 10)
    drain(SNAPSHOT_REFRESH)

    assert [task.task_status for task in snapshot_tasks()] == [TaskStatus.CANCELLED, TaskStatus.SUCCESS]
    assert shown("paid_amount")[-1] == 30


def test_failure_undoes_nothing_upstream_and_the_task_goes_on_from_its_page(account, drain, clock, monkeypatch):
    monkeypatch.setattr(worker, "PAGE_SIZE", 2)
    pages, existing = [], Snapshot.objects.existing
    record_payment(account, MAY, 30)

    def fail_on_the_second_page(page):
        pages.append(len(page))
        return 1 / 0 if len(pages) == 2 else existing(page)

    monkeypatch.setattr(Snapshot.objects, "existing", fail_on_the_second_page)
    assert drain(SNAPSHOT_REFRESH, failures=True).failed == 1
    assert (SnapshotProgress.objects.get().scopes_done, Account.objects.get().paid_amount) == (2, 30)

    clock.advance(seconds=70)
    assert (drain(SNAPSHOT_REFRESH).succeeded, pages) == (1, [2, 1, 1])


def test_older_version_never_overwrites_a_newer_one(account):
    Snapshot.objects.update(scope_version=F("scope_version") + 5, paid_amount=77)

    assert Snapshot.objects.show(shown("id")) == 0
    assert shown("paid_amount") == [77] * 3


def test_cycle_change_shows_whether_its_snapshots_have_caught_up(partner, account, actor, drain):
    put_bills(account, pre_rents={MAY: 200})
    drain(SNAPSHOT_REFRESH)
    assert shown("pre_rent_check_result")[0] == 20

    refresh = change_cycle(partner, PaymentCycle.QUARTERLY, actor=actor)
    run_once(refresh)
    assert not progress(refresh).snapshots_caught_up
    drain(SNAPSHOT_REFRESH)
    assert (progress(refresh).snapshots_caught_up, shown("pre_rent_check_result")[0]) == (True, 10)


class TestVerify:
    def test_snapshot_that_is_behind_is_found_unless_its_task_is_pending(self, partner, account, actor, drain):
        record_payment(account, JULY, 10)
        assert "snapshot_behind" not in broken_rules(partner)
        control_task("cancel", snapshot_tasks().get().id, actor=actor)
        assert "snapshot_behind" in broken_rules(partner)

        with transaction.atomic():
            refresh_accounts({account.id: None})
        drain(SNAPSHOT_REFRESH)
        assert "snapshot_behind" not in broken_rules(partner)

    @pytest.mark.parametrize(
        ("model", "damage", "rule"),
        [
            (Bill, {"payment_status": 50}, "bill_status_stale"),
            (Difference, {"paid_amount": 1}, "bill_status_stale"),
            (Difference, {"bill": None}, "bill_rows_contradict"),
            (Account, {"paid_amount": 1}, "account_paid_stale"),
            (PartnerAccount, {"paid_amount": 1}, "account_paid_stale"),
        ],
    )
    def test_wrong_stored_value_is_found_unless_a_refresh_is_pending(self, partner, model, damage, rule):
        make_account(partner, rents={MAY: 100})
        assert broken_rules(partner) == []
        model.objects.update(**damage)
        assert broken_rules(partner) == [rule]

        ask(partner)
        assert broken_rules(partner) == []

    def test_approval_whose_shards_have_not_run_is_no_finding(self, partner, drain):
        make_account(partner, rents={MAY: 100})
        give_verdict(make_order(partner))
        drain(APPLY_VERDICT)

        assert (Bill.objects.get().payment_status, broken_rules(partner)) == (30, [])
