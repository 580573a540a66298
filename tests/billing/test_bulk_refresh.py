from datetime import datetime
from decimal import Decimal
from zoneinfo import ZoneInfo

import pytest
from django.db import transaction

from asynctasks.attention import attention_list
from asynctasks.controls import control_task
from asynctasks.models import Task
from asynctasks.runner import run_claimed
from asynctasks.states import Outcome, TaskStatus
from asynctasks.types import RUN_BUDGET_SECONDS, Queue
from core import sql
from core.errors import Conflict, InvalidInput
from core.installation import set_maintenance
from core.models import AuditEntry
from core.months import months_between
from partners.cycles import PaymentCycle
from partners.models import Partner
from payments.billing.models import AccountGuard, Bill, Difference, PartnerBill, ScopeGuard
from payments.billing.profiles import announce_cycle_change, change_cycle
from payments.refresh import bulk, changes, submit
from payments.refresh.changes import facts_changed
from payments.refresh.models import PartnerGuard, Refresh, RefreshSlot
from payments.refresh.targets import rerun_skipped
from payments.refresh.tasks import BULK_REFRESH
from payments.rules.scopes import scope_id
from payments.rules.strategies import BulkType, StationFilter, Strategy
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
from tests.support.orders import approved_order
from tests.support.races import in_background, together, wait_until_blocked
from tests.support.refreshes import (
    Killed,
    ask,
    ask_for_every_month,
    before_commit,
    claim,
    forget_conclusions,
    progress,
    run_once,
    stored_conclusions,
)
from tests.support.treasury import built, connect_bank, findings, run_tasks

MAY, JUNE, JULY, AUGUST = MAY_TO_AUGUST


@pytest.fixture
def partner(db):
    return make_partner()


def unrefreshed(partner, count, **options):
    return make_accounts(partner, count, **{"rents": MAY_TO_AUGUST, "refreshed": False, **options})


def counts(refresh):
    counters = progress(refresh).counters
    return [counters[name] for name in ("total", "succeeded", "skipped", "remaining")]


def kill():
    raise Killed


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


class TestTargets:
    @pytest.mark.parametrize("station_filter", [StationFilter.SMALL_LIST, StationFilter.PARTNER_ALL])
    def test_empty_list_is_refused(self, partner, station_filter):
        with pytest.raises(InvalidInput, match="never means all"):
            ask(partner, station_filter=station_filter, account_ids=[])

    def test_config_change_that_found_no_station_selects_nothing_on_either_side(self, partner, drain):
        unrefreshed(partner, 1)
        unrefreshed(partner, 1, platform=False)
        refresh = ask(partner, station_filter=StationFilter.CONFIG_CHANGE_QUERY, account_ids=[])
        drain()

        assert progress(refresh).final_result == "FULL_SUCCESS"
        assert not Difference.objects.exclude(payment_status=None).exists()

    def test_exact_change_takes_its_months_and_fails_an_account_that_has_none(self, partner, drain):
        named, other = unrefreshed(partner, 2)
        facts = [scope_id(named.id, MAY), scope_id(named.id, JULY)]
        refresh = ask(partner, strategy=Strategy.EXACT_FACT_CHANGE, difference_fact_ids=facts)
        drain()

        assert statuses(named) == {MAY: 20, JUNE: None, JULY: 20, AUGUST: None}
        assert (refresh.listed.get().account_id, set(statuses(other).values())) == (other.id, {None})

    def test_given_deduction_stands_in_for_the_bills_in_the_rent_check(self, partner, drain):
        account = make_account(partner, rents={MAY: 100})
        exact = {"strategy": Strategy.EXACT_FACT_CHANGE, "difference_fact_ids": [scope_id(account.id, MAY)]}
        ask(partner, account_ids=[account.id], station_bill_deduction_after_batch=Decimal(1), **exact)
        drain()

        assert (scope(account, MAY).pre_rent_check_result, totals(account).cumulative_deduction_amount) == (20, 0)

    def test_paid_scopes_are_taken_only_when_asked_for(self, partner, drain):
        account = make_account(partner, rents={MAY: 100})
        for model in (Bill, PartnerBill, Difference):
            model.objects.update(payment_status=50)
        for include_paid, status in [(False, 50), (True, 20)]:
            ask(partner, include_paid=include_paid)
            drain()
            assert statuses(account) == {MAY: status}

    def test_composite_account_without_a_cycle_is_refreshed_and_listed(self, db, drain):
        table = [{"filing_mode": "HOME", "share_rule": "FIXED", "cycle": "QUARTERLY"}]
        partner = make_partner(payment_cycle="COMPOSITE", composite_cycles=table)
        (known,) = unrefreshed(partner, 1, filing_mode="HOME", share_rule="FIXED")
        (unknown,) = unrefreshed(partner, 1, filing_mode="HOME")
        refresh = ask_for_every_month(partner)
        drain()

        assert [totals(each).current_payable_cutoff_month for each in (known, unknown)] == [JUNE, None]
        assert (statuses(unknown)[MAY], scope(unknown, MAY).pre_rent_check_result) == (20, None)
        assert list(refresh.listed.values_list("account_id", "listing")) == [(unknown.id, "NO_CUTOFF")]
        assert (progress(refresh).final_result, progress(refresh).counters["withoutCutoff"]) == ("FULL_SUCCESS", 1)


class TestMonths:
    def test_refresh_keeps_its_month_when_it_runs_in_a_later_one(self, db, drain, clock):
        clock.set(datetime(2026, 7, 31, 23, tzinfo=ZoneInfo("Asia/Shanghai")))
        partner = make_partner(current_month=None)
        account = make_account(partner, rents=MAY_TO_AUGUST)
        ask(partner, None)
        clock.advance(hours=2)
        drain(BULK_REFRESH)
        assert totals(account).current_payable_cutoff_month == JUNE

        record_payment(account, MAY, 1)
        assert totals(account).current_payable_cutoff_month == JULY

    def test_fact_change_uses_the_month_last_named_for_its_account(self, partner, drain):
        listed, other = make_accounts(partner, 2, rents=MAY_TO_AUGUST)

        def cutoffs():
            for account in (listed, other):
                record_payment(account, MAY, 1)
            return [totals(account).current_payable_cutoff_month for account in (listed, other)]

        ask(partner, JUNE, account_ids=[listed.id])
        assert cutoffs() == [MAY, JULY]
        ask(partner, 202609)
        assert cutoffs() == [AUGUST, AUGUST]

    def test_monthly_job_asks_once_for_each_partner(self, partner, clock, drain):
        account = make_account(partner, rents=MAY_TO_AUGUST)
        make_partner("P002")
        clock.set(datetime(2026, 9, 1, 0, 31, tzinfo=ZoneInfo("Asia/Shanghai")))
        for name in ("monthly-refresh", "residentIncomeMonthlyFullStatRefresh"):
            assert run_command("run_job", name)[0] == 0
        drain(BULK_REFRESH)

        assert Refresh.objects.filter(cause="PERIOD:202609").count() == 2
        assert totals(account).current_payable_amount == 400


class TestGuards:
    def test_another_refresh_of_the_partner_waits_for_the_guard_and_is_woken(self, partner, drain, monkeypatch):
        unrefreshed(partner, 2)
        first, second = ask(partner, JULY), ask(partner)
        other_type = ask(partner, bulk_type=BulkType.PAYMENT_FACT_CHANGE)
        outcomes = []
        before_commit(monkeypatch, 1, lambda: outcomes.extend(run_once(r).ending.outcome for r in (second, other_type)))
        run_once(first)

        assert outcomes == [Outcome.BLOCKED, Outcome.DONE]
        assert drain().succeeded == 1
        assert progress(second).task.retry_count == 0
        assert not RefreshSlot.objects.exists()
        assert not PartnerGuard.objects.exclude(refresh=None).exists()

    def test_siblings_share_their_lease_until_the_last_one_ends(self, partner, monkeypatch):
        monkeypatch.setattr(submit, "ACCOUNTS_PER_LIST", 1)
        unrefreshed(partner, 2)
        refresh, seen = ask(partner), []

        def run_the_other_sibling():
            seen.append(run_once(refresh, sibling=1).ending.outcome)
            seen.extend(PartnerGuard.objects.values_list("refresh_id", "last_success_at").get())

        before_commit(monkeypatch, 1, run_the_other_sibling)
        run_once(refresh)
        assert seen == [Outcome.DONE, refresh.id, None]
        assert PartnerGuard.objects.get().refresh_id is None

    def test_quota_bounds_running_refreshes_and_a_dead_one_gives_way(self, partner, settings, clock, monkeypatch):
        settings.BULK_REFRESH_QUOTA = 1
        unrefreshed(partner, 1)
        dead, waiting = ask(partner), ask(make_partner("P002"))
        before_commit(monkeypatch, 1, kill)
        with pytest.raises(Killed):
            run_once(dead)
        assert "quota" in str(run_once(waiting).ending.reason)

        clock.advance(seconds=61)
        assert run_once(waiting).ending.outcome == Outcome.DONE
        run_command("run_job", "sweep")
        assert PartnerGuard.objects.get(partner=partner).refresh_id is None

    def test_worker_that_lost_the_guard_writes_nothing_more(self, partner, clock, monkeypatch):
        unrefreshed(partner, 2)
        slow = ask_for_every_month(partner, commit_group_size=1)

        def be_overtaken():
            clock.advance(seconds=61)
            assert run_once(ask(partner)).ending.outcome == Outcome.DONE

        before_commit(monkeypatch, 2, be_overtaken)
        assert run_once(slow).ending.outcome == Outcome.BLOCKED
        assert counts(slow) == [2, 1, 0, 1]

    def test_stop_pauses_between_commits_and_costs_no_try(self, partner, actor, drain, monkeypatch):
        unrefreshed(partner, 3)
        refresh = ask(partner, commit_group_size=1)
        task_id = progress(refresh).task.id
        before_commit(monkeypatch, 2, lambda: control_task("stop", task_id, actor=actor))
        drain()
        assert (progress(refresh).status, counts(refresh), refresh.listed.count()) == ("STOPPED", [3, 1, 0, 2], 0)
        assert not RefreshSlot.objects.exists()

        control_task("trigger", task_id, actor=actor)
        drain()
        assert counts(refresh) == [3, 3, 0, 0]

    def test_spent_budget_gives_the_worker_back(self, partner, drain, monkeypatch):
        monkeypatch.setitem(RUN_BUDGET_SECONDS, Queue.BULK, 0)
        unrefreshed(partner, 3)
        refresh = ask(partner, commit_group_size=1)

        assert (run_once(refresh).ending.outcome, counts(refresh)) == (Outcome.PAUSED, [3, 1, 0, 2])
        drain()
        assert progress(refresh).final_result == "FULL_SUCCESS"

    def test_maintenance_makes_it_wait(self, partner, actor, monkeypatch):
        unrefreshed(partner, 2)
        refresh = ask(partner, commit_group_size=1)
        before_commit(monkeypatch, 2, lambda: set_maintenance(True, actor=actor, reason="new rules"))
        for _ in range(2):
            assert (run_once(refresh).ending.outcome, counts(refresh)) == (Outcome.BLOCKED, [2, 1, 0, 1])

        set_maintenance(False, actor=actor, reason="done")
        assert run_once(refresh).ending.outcome == Outcome.DONE

    def test_lost_connection_is_not_held_against_the_account(self, partner, monkeypatch):
        unrefreshed(partner, 1)
        refresh = ask(partner)
        monkeypatch.setattr(
            bulk, "read_accounts", lambda _: sql.execute("SELECT pg_terminate_backend(pg_backend_pid())")
        )

        assert run_once(refresh).ending.outcome == Outcome.FAILED
        assert not refresh.listed.exists()


class TestReplacement:
    def test_newer_refresh_replaces_only_what_it_covers(self, partner, actor):
        one, two = unrefreshed(partner, 2)
        covered = ask(partner, account_ids=[one.id])
        kept = [
            ask(partner, account_ids=[two.id]),
            ask(partner, JULY),
            ask(partner, account_ids=[one.id], bulk_type=BulkType.PAYMENT_FACT_CHANGE),
            ask(make_partner("P002")),
        ]
        ask_for_every_month(partner, account_ids=[one.id])

        assert "SUPERSEDED" in progress(covered).task.cancel_reason["template"]
        assert [progress(refresh).status for refresh in (covered, *kept)] == ["CANCELLED"] + ["PENDING"] * 4

    def test_running_refresh_gives_way_at_its_next_commit(self, partner, drain, monkeypatch):
        accounts = unrefreshed(partner, 3)
        older = ask(partner, commit_group_size=1)
        before_commit(monkeypatch, 2, lambda: ask_for_every_month(partner))
        drain()

        assert (progress(older).status, counts(older)) == ("CANCELLED", [3, 1, 0, 2])
        assert statuses(accounts[-1])[AUGUST] == 20

    def test_import_replaces_a_refresh_that_waits_for_its_guards_without_deadlock(self, partner, drain):
        accounts = unrefreshed(partner, 2)
        older = ask(partner, commit_group_size=1)
        claimed = claim(older)
        with transaction.atomic():
            AccountGuard.objects.lock(account.id for account in accounts)
            running = in_background(lambda: run_claimed(claimed))
            wait_until_blocked()
            ask_for_every_month(partner)

        assert "SUPERSEDED" in str(running.result(30).ending.reason)
        assert (progress(older).status, counts(older)) == ("CANCELLED", [2, 1, 0, 1])

    def test_cycle_changes_never_replace_each_other(self, partner, actor, drain):
        account = make_account(partner, rents=MAY_TO_AUGUST)
        refreshes = [
            change_cycle(partner, cycle, actor=actor) for cycle in (PaymentCycle.YEARLY, PaymentCycle.QUARTERLY)
        ]
        assert change_cycle(partner, PaymentCycle.QUARTERLY, actor=actor) is None
        drain()

        assert [progress(refresh).status for refresh in refreshes] == ["SUCCESS", "SUCCESS"]
        assert (totals(account).current_payable_cutoff_month, partner.partner_config_version) == (JUNE, 3)


class TestPrepared:
    @pytest.fixture
    def announced(self, partner, actor):
        return announce_cycle_change(partner, 2, current_month=202610, actor=actor)

    def test_it_cannot_be_claimed_and_its_month_does_not_count_yet(self, partner, announced):
        account = make_account(partner, rents=MAY_TO_AUGUST)
        run_command("run_job", "bulk-refresh")

        assert (claim(announced), progress(announced).status) == (None, "PREPARED")
        assert totals(account).current_payable_cutoff_month == JULY

    def test_job_runs_it_once_the_version_is_stored(self, partner, announced):
        account = make_account(partner, rents=MAY_TO_AUGUST)
        Partner.objects.update(payment_cycle="QUARTERLY", partner_config_version=2)
        run_command("run_job", "residentIncomePaymentStatusRefreshBulkTask")

        assert (progress(announced).status, totals(account).current_payable_cutoff_month) == ("SUCCESS", 202609)

    def test_change_made_here_activates_it_in_the_same_commit(self, partner, actor, announced):
        assert change_cycle(partner, PaymentCycle.YEARLY, actor=actor) == announced
        assert progress(announced).status == "PENDING"

    @pytest.mark.parametrize(("version", "seconds"), [(3, 0), (1, 3601)], ids=["overtaken", "never committed"])
    def test_job_cancels_it(self, announced, clock, version, seconds):
        Partner.objects.update(partner_config_version=version)
        clock.advance(seconds=seconds)
        run_command("run_job", "bulk-refresh")

        assert announced.tasks().get().task_status == TaskStatus.CANCELLED

    def test_one_round_activates_only_the_oldest_few(self, announced, actor):
        later = announce_cycle_change(make_partner("P002"), 2, actor=actor)
        Partner.objects.update(partner_config_version=2)
        run_command("run_job", "bulk-refresh", '{"maxActivationCount": 1}')

        assert [progress(refresh).status for refresh in (announced, later)] == ["SUCCESS", "PREPARED"]


class TestCommand:
    def test_it_waits_for_the_refresh_and_fails_when_an_account_is_skipped(self, partner):
        good, broken = unrefreshed(partner, ["S1", "S2"])
        Difference.objects.filter(account=broken).update(partner_bill=None)
        status, report = run_command("refresh", "--partner", "P001", "--month", "2026-07", "--all-months", "--wait")

        assert (status, report["succeeded"], report["skippedAccounts"][0]["stationNo"]) == (1, 1, "S2")
        assert (totals(good).current_payable_cutoff_month, statuses(good)[AUGUST]) == (JUNE, 20)
        assert run_command("refresh", "--partner", "P001", "--month", AUGUST, "--station", "S1", "--wait")[0] == 0

    @pytest.mark.parametrize(
        "arguments",
        [["--partner", "P404"], ["--partner", ""], ["--month", "202613"], ["--station", "S404"], ["--group-size", "0"]],
    )
    def test_unknown_target_or_bad_option_is_refused(self, partner, arguments):
        assert run_command("refresh", "--partner", "P001", "--month", AUGUST, *arguments)[0] == 2
        assert not Task.objects.exists()
