import math
import threading

import pytest

from asynctasks import claiming_ahead, kicks
from asynctasks.claiming_ahead import run_in_turn
from asynctasks.models import Task
from asynctasks.models.lifecycle import Lane
from asynctasks.signalling import release
from asynctasks.states import TaskStatus, Trigger
from core import sql
from tests.support.tasks import SCRIPTED, add_task, effects, fresh, leave_effect, outcomes


@pytest.fixture
def seen(script):
    """For each task that ran: how many tasks were claimed at the time, and its transaction."""
    notes = []

    @script
    def note_each(run):
        with run.step() as step:
            notes.append(
                (Task.objects.filter(task_status=TaskStatus.RUNNING).count(), sql.value("SELECT txid_current()"))
            )
            leave_effect(run)
            assert run.code != "bad"
            step.finish()

    return notes


def test_quick_tasks_are_claimed_ahead_and_still_commit_one_by_one(actor, drain, seen, monkeypatch):
    monkeypatch.setattr(claiming_ahead, "QUICK_TASK_SECONDS", math.inf)
    monkeypatch.setattr(claiming_ahead, "HELD_AHEAD_SECONDS", 3600)
    for code in [*"abcd", "bad", *"efgh"]:
        add_task(actor, code)
    drain(failures=True)
    # The failure in the third claim brings the fourth back to a single task.
    assert [claimed for claimed, _ in seen] == [1, 2, 1, 4, 3, 2, 1, 1, 1]
    assert (effects(), len({transaction for _, transaction in seen})) == (list("abcdefgh"), 9)


def test_slow_tasks_are_claimed_singly(actor, drain, seen, monkeypatch):
    monkeypatch.setattr(claiming_ahead, "QUICK_TASK_SECONDS", 0)
    for code in "abcd":
        add_task(actor, code)
    drain()
    assert [claimed for claimed, _ in seen] == [1, 1, 1, 1]


def claim_three(actor):
    return Task.objects.claim_next(Lane(SCRIPTED.name, actor.tenant_id), "worker", Trigger.KICK, 3)


def test_tasks_behind_a_slow_one_go_to_other_workers_while_it_runs_and_with_no_failure(
    actor, drain, script, monkeypatch
):
    slow, *behind = [add_task(actor, code) for code in "abc"]
    others_called = threading.Event()
    monkeypatch.setattr(kicks, "kick", lambda queue, **_: others_called.set())

    @script
    def wait_for_a_slow_bank(run):
        assert run.code != "a" or others_called.wait(5)

    run_in_turn(claim_three(actor), seconds=0.05)
    assert outcomes(slow) == ["DONE"]
    assert [(fresh(task).task_status, fresh(task).retry_count) for task in behind] == [(TaskStatus.PENDING, 0)] * 2

    drain()
    assert [outcomes(task) for task in behind] == [["PAUSED", "DONE"]] * 2


def test_a_rerun_past_the_limit_goes_first_and_so_is_never_given_back_unused(actor, clock, seen):
    *others, exhausted = [add_task(actor, code) for code in "abc"]
    failed = {"task_status": TaskStatus.FAILED, "retry_count": 3, "next_execute_time": others[0].next_execute_time}
    clock.advance(seconds=1)
    release(Task.objects.filter(id__in=[task.id for task in others]))
    Task.objects.filter(id=exhausted.id).update(**failed, rerun_requested=True)

    run_in_turn(claim_three(actor), seconds=3600)
    assert effects() == ["c", "a", "b"]
