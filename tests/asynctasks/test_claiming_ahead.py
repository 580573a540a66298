import math

import pytest

from asynctasks import draining
from asynctasks.models import Task
from asynctasks.models.lifecycle import Lane
from asynctasks.runner import run_in_turn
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
    monkeypatch.setattr(draining, "QUICK_TASK_SECONDS", math.inf)
    monkeypatch.setattr(draining, "HELD_AHEAD_SECONDS", math.inf)
    for code in [*"abcd", "bad", *"efgh"]:
        add_task(actor, code)
    drain(failures=True)
    # The failure in the third claim brings the fourth back to a single task.
    assert [claimed for claimed, _ in seen] == [1, 2, 1, 4, 3, 2, 1, 1, 1]
    assert (effects(), len({transaction for _, transaction in seen})) == (list("abcdefgh"), 9)


def test_slow_tasks_are_claimed_singly(actor, drain, seen, monkeypatch):
    monkeypatch.setattr(draining, "QUICK_TASK_SECONDS", 0)
    for code in "abcd":
        add_task(actor, code)
    drain()
    assert [claimed for claimed, _ in seen] == [1, 1, 1, 1]


def test_tasks_that_wait_behind_a_slow_one_are_given_back_with_no_failure(actor, drain, seen):
    _, *waiting = [add_task(actor, code) for code in "abc"]
    run_in_turn(Task.objects.claim_next(Lane(SCRIPTED.name, actor.tenant_id), "worker", Trigger.KICK, 3), seconds=0)
    assert effects() == ["a"]
    assert [(fresh(task).task_status, fresh(task).retry_count) for task in waiting] == [(TaskStatus.PENDING, 0)] * 2

    drain()
    assert [outcomes(task) for task in waiting] == [["PAUSED", "DONE"]] * 2
