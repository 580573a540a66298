import pytest

from asynctasks.controls import control_task
from asynctasks.models import Task
from asynctasks.models.lifecycle import Lane
from asynctasks.runner import run_group
from asynctasks.states import TaskStatus, Trigger
from core import audit
from tests.support.tasks import SCRIPTED_GROUP, add_task, claim, effects, fresh, outcomes


@pytest.fixture
def group_sizes(script):
    sizes = []

    @script
    def note_each(run):
        with run.step() as step:
            for note in run.payloads:
                audit.record("effect", actor=run.actor, target=note.text)
                assert note.text != "bad"
            step.finish()
        sizes.append(len(run.payloads))

    return sizes


def add_group(actor, texts):
    return [add_task(actor, text, SCRIPTED_GROUP, text) for text in texts]


def claim_group(actor):
    return Task.objects.claim_next(Lane(SCRIPTED_GROUP.name, actor.tenant_id), "worker", Trigger.KICK, 8)


def test_tiny_tasks_share_a_commit_and_each_leaves_its_attempt(actor, drain, group_sizes):
    tasks = add_group(actor, "abcdefghij")
    assert drain().succeeded == 10
    assert (group_sizes, sorted(effects())) == ([8, 2], list("abcdefghij"))
    assert [outcomes(task) for task in tasks] == [["DONE"]] * 10


def test_a_failing_task_is_split_off_and_the_others_succeed_once(actor, drain, group_sizes):
    tasks = add_group(actor, [*"abcde", "bad", *"fg"])
    tally = drain(failures=True)
    assert (tally.succeeded, tally.failed, sorted(effects())) == (7, 1, list("abcdefg"))
    assert [fresh(task).retry_count for task in tasks] == [0, 0, 0, 0, 0, 1, 0, 0]


def test_a_stopped_or_lost_member_is_left_out(actor, group_sizes):
    _, stopped, lost, _ = add_group(actor, "abcd")
    claims = claim_group(actor)
    control_task("stop", stopped.id, actor=actor)
    Task.objects.filter(id=lost.id).update(task_status=TaskStatus.PENDING, lease_expires_at=None)
    claim(lost)
    run_group(claims)
    assert sorted(effects()) == ["a", "d"]
    assert [fresh(task).task_status for task in (stopped, lost)] == [TaskStatus.PENDING, TaskStatus.RUNNING]


def test_after_a_group_kills_its_worker_each_member_runs_alone(actor, clock, drain, group_sizes):
    add_group(actor, "abc")
    claim_group(actor)
    clock.advance(seconds=61)
    Task.objects.take_over_expired(actor.tenant_id)
    drain()
    assert group_sizes == [1, 1, 1]
