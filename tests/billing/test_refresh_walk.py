"""How a bulk refresh goes through its accounts, and past those that fail."""

import pytest
from django.db import transaction

from asynctasks.attention import attention_list
from asynctasks.models import Task
from asynctasks.runner import run_claimed
from asynctasks.states import Outcome
from core import sql
from core.errors import Conflict
from core.models import AuditEntry
from core.months import months_between
from payments.billing.models import AccountGuard, Bill, Difference, ScopeGuard
from payments.refresh import changes, submit
from payments.refresh.changes import facts_changed
from payments.refresh.models import PartnerGuard
from payments.refresh.targets import rerun_skipped
from payments.rules.scopes import scope_id
from tests.support.billing import (
    MAY_TO_AUGUST,
    make_account,
    make_accounts,
    make_partner,
    put_bills,
    record_payment,
    statuses,
    totals,
)
from tests.support.orders import approved_order
from tests.support.races import in_background, together, wait_until_blocked
from tests.support.refreshes import (
    Killed,
    ask,
    ask_for_every_month,
    before_commit,
    claim,
    counts,
    forget_conclusions,
    kill,
    progress,
    run_once,
    stored_conclusions,
    unrefreshed,
)
from tests.support.treasury import built, connect_bank, findings, run_tasks

MAY, JUNE, JULY, AUGUST = MAY_TO_AUGUST


@pytest.fixture
def partner(db):
    return make_partner()


class TestWalking:
    def test_killed_refresh_goes_on_from_its_cursor_and_ends_like_any_other(self, partner, drain, clock, monkeypatch):
        unrefreshed(partner, 7, deductions={JUNE: 5})
        unrefreshed(partner, 3, platform=False)
        refresh = ask_for_every_month(partner, commit_group_size=3)
        before_commit(monkeypatch, 3, kill)
        with pytest.raises(Killed):
            run_once(refresh)
        assert counts(refresh) == [10, 6, 0, 4]

        clock.advance(seconds=61)
        Task.objects.take_over_expired(partner.tenant_id)
        drain()
        assert (counts(refresh), progress(refresh).counters["scopesSeen"]) == ([10, 10, 0, 0], 40)
        assert progress(refresh).task.retry_count == 0
        after_the_kill = stored_conclusions()
        for size in (200, 1):
            forget_conclusions()
            ask_for_every_month(partner, commit_group_size=size)
            drain()
            assert stored_conclusions() == after_the_kill

    def test_one_broken_account_in_a_thousand_is_skipped_and_one_action_finishes_it(self, partner, actor, drain):
        broken = unrefreshed(partner, 1000, rents={MAY: 100})[617]
        Difference.objects.filter(account=broken).update(bill=None)
        refresh = ask(partner)
        drain()

        assert (counts(refresh), progress(refresh).final_result) == ([1000, 999, 1, 0], "PARTIAL_SUCCESS")
        assert progress(refresh).task.result["finalResult"] == "PARTIAL_SUCCESS"
        assert Bill.objects.filter(payment_status=20).count() == 999
        assert list(refresh.listed.values_list("account_id", "listing", "tries")) == [(broken.id, "SKIPPED", 3)]
        assert [(item.kind, item.count) for item in attention_list(actor)] == [("skipped_accounts", 1)]
        assert PartnerGuard.objects.get().last_success_at is None

        put_bills(broken, rents={MAY: 100}, refreshed=False)
        rerun = rerun_skipped(refresh, actor=actor)
        assert rerun_skipped(refresh, actor=actor) == rerun
        drain()
        assert (counts(rerun), progress(rerun).final_result) == ([1, 1, 0, 0], "FULL_SUCCESS")
        assert (statuses(broken), attention_list(actor)) == ({MAY: 20}, [])
        with pytest.raises(Conflict):
            rerun_skipped(refresh, actor=actor)

    def test_account_that_fails_in_the_database_leaves_nothing_half_written(self, partner, drain):
        good, huge = unrefreshed(partner, 2)
        put_bills(huge, rents=dict.fromkeys(MAY_TO_AUGUST, "9999999999999999.99"), refreshed=False)
        refresh = ask(partner)
        drain()

        assert counts(refresh) == [2, 1, 1, 0]
        assert "overflow" in refresh.listed.get().reason["params"]["cause"]
        assert (statuses(good)[MAY], statuses(huge)[MAY]) == (20, None)

    def test_account_that_fails_once_is_retried_after_the_others(self, partner, drain, monkeypatch):
        first, _ = unrefreshed(partner, 2)
        refresh = ask(partner, commit_group_size=1)
        before_commit(monkeypatch, 1, lambda: 1 / 0)
        drain()

        assert (counts(refresh), refresh.listed.count()) == ([2, 2, 0, 0], 0)
        last_commit = AuditEntry.objects.filter(action="refresh.accounts").latest("id")
        assert last_commit.after["accountIds"] == [first.id]

    def test_account_with_too_many_months_is_skipped_at_once(self, partner, drain):
        unrefreshed(partner, 1, rents=dict.fromkeys(months_between(192607, JULY), 1), income_start=192607)
        refresh = ask(partner)
        drain()

        assert list(refresh.listed.values_list("listing", "tries")) == [("SKIPPED", 1)]

    def test_refresh_reads_its_facts_only_after_a_write_back_lets_go(self, partner):
        account = unrefreshed(partner, 3)[1]
        claimed = claim(ask_for_every_month(partner))
        with transaction.atomic():
            AccountGuard.objects.lock([account.id])
            refreshing = in_background(lambda: run_claimed(claimed))
            wait_until_blocked()
            record_payment(account, MAY, 100)

        assert refreshing.result(30).ending.outcome == Outcome.DONE
        assert (totals(account).paid_amount, totals(account).withheld_unpaid_rent_amount) == (100, 200)
        assert statuses(account) == {MAY: 50, JUNE: 20, JULY: 20, AUGUST: 20}

    def test_refresh_and_write_back_on_the_same_accounts_both_end_with_right_totals(self, partner, bank):
        accounts = make_accounts(partner, 12, rents=MAY_TO_AUGUST)
        order = built(approved_order(partner))
        connect_bank(bank)
        claimed = claim(ask_for_every_month(partner, commit_group_size=1))
        refreshed, paid = together(lambda: run_claimed(claimed), run_tasks)
        run_tasks()

        order.refresh_from_db()
        assert (refreshed.ending.outcome, paid, order.paid_amount) == (Outcome.DONE, None, 3600)
        assert {(totals(each).paid_amount, totals(each).withheld_unpaid_rent_amount) for each in accounts} == {(300, 0)}
        assert findings(partner.tenant_id) == []

    def test_second_refresh_for_a_new_cause_really_runs_but_writes_only_what_differs(self, partner, drain):
        account = make_account(partner, rents=MAY_TO_AUGUST)
        first = ask(partner, cause="PERIOD:202608")
        drain()
        Bill.objects.filter(bill_yearmonth=JUNE).update(payment_status=50)
        row_versions = "SELECT id, xmin::text FROM fi_customer_bill_partner ORDER BY id"
        untouched, versions = sql.rows(row_versions), dict(ScopeGuard.objects.values_list("id", "version"))

        assert ask(partner, cause="PERIOD:202608") == first
        second = ask(partner, cause="IMPORT:7")
        drain()
        assert [progress(second).counters[name] for name in ("scopesSeen", "scopesChanged")] == [3, 1]
        assert Bill.objects.get(bill_yearmonth=JUNE).payment_status == 20
        assert sql.rows(row_versions) == untouched
        versions[scope_id(account.id, JUNE)] += 1
        assert dict(ScopeGuard.objects.values_list("id", "version")) == versions

    def test_long_list_and_large_partner_are_shared_among_siblings(self, partner, actor, drain, monkeypatch):
        monkeypatch.setattr(submit, "ACCOUNTS_PER_LIST", 2)
        monkeypatch.setattr(changes, "MOST_ACCOUNTS_AT_ONCE", 4)
        accounts = unrefreshed(partner, 5)
        assert len(facts_changed({account.id: JULY for account in accounts}, cause="IMPORT:1", actor=actor)) == 3
        drain()
        assert all(statuses(account) == {MAY: None, JUNE: None, JULY: 20, AUGUST: 20} for account in accounts)

        whole = ask_for_every_month(partner)
        drain()
        assert (len(progress(whole).task_ids), counts(whole)) == (2, [5, 5, 0, 0])
        assert PartnerGuard.objects.get().last_success_at

    def test_task_whose_code_does_not_fit_its_parameters_is_refused(self, partner):
        account = unrefreshed(partner, 1)[0]
        refresh = ask(partner, account_ids=[account.id])
        refresh.tasks().update(task_data={"refreshId": refresh.id})

        assert run_once(refresh).ending.outcome == Outcome.REFUSED
