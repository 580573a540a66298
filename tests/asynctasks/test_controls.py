import pytest

from asynctasks.attention import attention_list
from asynctasks.controls import control_task
from asynctasks.models import Task
from asynctasks.runner import run_claimed
from asynctasks.states import TaskStatus
from asynctasks.types import PermanentFailure
from core.errors import Conflict, Message
from core.models import AuditEntry
from core.people import change_person
from tests.support.commands import run_command
from tests.support.races import in_background, wait_until_blocked
from tests.support.tasks import (
    SCRIPTED_BULK,
    SCRIPTED_MONEY,
    add_task,
    claim,
    effects,
    fresh,
    leave_effect,
    one_effect,
    outcomes,
)


def three_steps(after_first=lambda: None):
    def handler(run):
        for number in range((run.cursor or 0) + 1, 4):
            with run.step() as step:
                leave_effect(run)
                step.save(cursor=number)
            if number == 1:
                after_first()

    return handler


def refuse(run):
    raise PermanentFailure(Message("No."))


def test_a_stop_pauses_at_the_next_safe_point_and_holds_until_triggered(actor, drain, script):
    task = add_task(actor)
    script(three_steps(lambda: control_task("stop", task.id, actor=actor)))
    drain()
    assert (len(effects()), fresh(task).task_status, drain().selected) == (1, TaskStatus.PENDING, 0)
    assert [item.kind for item in attention_list(actor)] == ["stopped_task"]
    with pytest.raises(Conflict, match="stopped"):
        control_task("rerun", task.id, actor=actor)

    control_task("trigger", task.id, actor=actor)
    drain()
    assert (len(effects()), fresh(task).task_status) == (3, TaskStatus.SUCCESS)


def test_a_running_task_shows_as_cancelling_until_its_next_safe_point(actor, api, drain, script):
    task, answers = add_task(actor), []
    script(three_steps(lambda: answers.append(api("operator").post(f"/api/v1/tasks/{task.id}/cancel").json())))
    drain()
    assert (answers[0]["status"], answers[0]["cancelling"]) == ("RUNNING", True)
    assert (len(effects()), fresh(task).task_status) == (1, TaskStatus.CANCELLED)


def test_a_task_that_finishes_during_a_cancel_stays_a_success(actor, script):
    task, cancels = add_task(actor), []

    @script
    def finish_under_a_cancel(run):
        with run.step() as step:
            cancels.append(in_background(lambda: control_task("cancel", task.id, actor=actor)))
            wait_until_blocked()
            step.finish()

    run_claimed(claim(task))
    assert cancels[0].result(30).code == "task_finished"
    assert (fresh(task).task_status, fresh(task).cancel_reason) == (TaskStatus.SUCCESS, None)


def test_a_cancel_that_would_strand_money_names_the_action_to_use(actor):
    with pytest.raises(Conflict, match="Cancel the order instead"):
        control_task("cancel", add_task(actor, task_type=SCRIPTED_MONEY).id, actor=actor)


def test_a_cancelled_task_is_replaced_by_a_repeated_request(actor, drain):
    first = add_task(actor, rearm=True)
    control_task("cancel", first.id, actor=actor)
    assert add_task(actor, rearm=True).id != first.id
    drain()
    assert (effects(), fresh(first).task_status) == (["one"], TaskStatus.CANCELLED)


def test_a_rerun_is_one_run_past_the_limit_and_a_retry_clears_the_failures(actor, api, drain, script):
    task = add_task(actor)
    script(refuse)
    drain()
    assert api("operator").post(f"/api/v1/tasks/{task.id}/rerun", {"reason": "mended"}).status_code == 202
    assert drain().selected == 1
    assert fresh(task).retry_count == 4
    attempts = api("viewer").get(f"/api/v1/tasks/{task.id}/attempts").json()["results"]
    assert [(each["trigger"], each["message"]) for each in attempts] == [("MANUAL", "No."), ("SCHEDULE", "No.")]
    assert AuditEntry.objects.get(action="task.rerun").reason == "mended"

    script(one_effect)
    status, shown = run_command("tasks", "retry", task.task_code, "--wait")
    assert (status, shown["status"], shown["retryCount"]) == (0, "SUCCESS", 0)


def test_whoever_retries_lends_their_right_to_a_task_whose_asker_lost_it(actor, person, drain):
    asker = person("li", "operator")
    task = add_task(asker, task_type=SCRIPTED_BULK)
    change_person(asker.user_id, {"is_active": False}, actor=actor)
    drain()
    control_task("retry", task.id, actor=person("wang", "operator"))
    drain()
    assert outcomes(task) == ["REFUSED", "DONE"]


def test_a_shutdown_gives_the_task_back_at_a_safe_point(actor, drain, script, monkeypatch):
    script(three_steps(lambda: monkeypatch.setattr("asynctasks.shutdown.is_requested", lambda: True)))
    task = add_task(actor)
    run_claimed(claim(task))
    assert (fresh(task).task_status, fresh(task).cursor, fresh(task).retry_count) == (TaskStatus.PENDING, 1, 0)


def test_lists_filter_and_page_by_key(actor, api):
    tasks = [add_task(actor, f"code-{number}") for number in range(5)]
    Task.objects.filter(id=tasks[0].id).update(task_status=TaskStatus.FAILED, retry_count=3)
    client = api("viewer")
    first = client.get("/api/v1/tasks?limit=3").json()
    last = client.get(f"/api/v1/tasks?limit=3&cursor={first['nextCursor']}").json()
    assert [each["id"] for each in first["results"] + last["results"]] == [task.id for task in reversed(tasks)]
    assert last["nextCursor"] is None
    assert [each["id"] for each in client.get("/api/v1/tasks?exhausted=true").json()["results"]] == [tasks[0].id]
    assert [each["id"] for each in run_command("tasks", "--search", "key-code-3")[1]["tasks"]] == [tasks[3].id]
