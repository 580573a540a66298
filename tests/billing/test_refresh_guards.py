"""What makes a bulk refresh wait, pause or give up its lease."""

import pytest

from asynctasks.controls import control_task
from asynctasks.states import Outcome
from asynctasks.types import RUN_BUDGET_SECONDS, Queue
from core import sql
from core.installation import set_maintenance
from payments.refresh import bulk, submit
from payments.refresh.models import PartnerGuard, RefreshSlot
from payments.rules.strategies import BulkType
from tests.support.billing import (
    MAY_TO_AUGUST,
    make_partner,
)
from tests.support.commands import run_command
from tests.support.refreshes import (
    Killed,
    ask,
    ask_for_every_month,
    before_commit,
    counts,
    kill,
    progress,
    run_once,
    unrefreshed,
)

MAY, JUNE, JULY, AUGUST = MAY_TO_AUGUST


@pytest.fixture
def partner(db):
    return make_partner()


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
