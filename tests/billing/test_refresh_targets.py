"""Which accounts, scopes and month a bulk refresh takes, also when a command asks for it."""

from datetime import datetime
from decimal import Decimal
from zoneinfo import ZoneInfo

import pytest

from asynctasks.models import Task
from core.errors import InvalidInput
from payments.billing.models import Bill, Difference, PartnerBill
from payments.refresh.models import Refresh
from payments.refresh.tasks import BULK_REFRESH
from payments.rules.scopes import scope_id
from payments.rules.strategies import StationFilter, Strategy
from tests.support.billing import (
    MAY_TO_AUGUST,
    make_account,
    make_accounts,
    make_partner,
    record_payment,
    scope,
    statuses,
    totals,
)
from tests.support.commands import run_command
from tests.support.refreshes import (
    ask,
    ask_for_every_month,
    progress,
    unrefreshed,
)

MAY, JUNE, JULY, AUGUST = MAY_TO_AUGUST


@pytest.fixture
def partner(db):
    return make_partner()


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
