"""Bulk refreshes that replace one another, or are announced before their change."""

import pytest
from django.db import transaction

from asynctasks.runner import run_claimed
from asynctasks.states import TaskStatus
from partners.cycles import PaymentCycle
from partners.models import Partner
from payments.billing.models import AccountGuard
from payments.billing.profiles import announce_cycle_change, change_cycle
from payments.rules.strategies import BulkType
from tests.support.billing import (
    MAY_TO_AUGUST,
    make_account,
    make_partner,
    statuses,
    totals,
)
from tests.support.commands import run_command
from tests.support.races import in_background, wait_until_blocked
from tests.support.refreshes import (
    ask,
    ask_for_every_month,
    before_commit,
    claim,
    counts,
    progress,
    unrefreshed,
)

MAY, JUNE, JULY, AUGUST = MAY_TO_AUGUST


@pytest.fixture
def partner(db):
    return make_partner()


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
