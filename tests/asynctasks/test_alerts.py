import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from asynctasks.alerts import announce_new_items
from asynctasks.attention import attention_list
from asynctasks.controls import control_task
from asynctasks.jobs.definition import JobCall
from asynctasks.models import Alert, Task
from asynctasks.states import TaskStatus
from asynctasks.types import NotYet
from asynctasks.verify import Finding
from core.clock import now
from core.errors import Message
from tests.support.commands import run_command
from tests.support.tasks import add_task, claim


@pytest.fixture
def webhook(settings):
    class Receiver(BaseHTTPRequestHandler):
        def do_POST(self):
            alerts = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["alerts"]
            server.received += alerts if server.status == 200 else []
            self.send_response(server.status)
            self.end_headers()

    server = HTTPServer(("127.0.0.1", 0), Receiver)
    server.status, server.received = 200, []
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    settings.ALERT_WEBHOOK_URL = f"http://127.0.0.1:{server.server_port}/alerts"
    yield server
    server.shutdown()
    server.server_close()


def announce(actor):
    return announce_new_items(JobCall(actor, None, now()))["newAlerts"]


def exhausted_task(actor):
    task = add_task(actor)
    Task.objects.update(task_status=TaskStatus.FAILED, retry_count=3)
    return task


def test_an_item_is_logged_and_posted_once_and_leaves_with_its_cause(actor, api, drain, webhook, caplog):
    task = exhausted_task(actor)
    assert [announce(actor), announce(actor)] == [1, 0]
    drain()
    assert [(alert["kind"], alert["subjectId"]) for alert in webhook.received] == [("exhausted_task", task.id)]
    assert caplog.text.count("Alert: Task") == 1
    assert [item["subject"] for item in api("viewer").get("/api/v1/attention").json()] == ["TASK"]

    control_task("retry", task.id, actor=actor)
    announce(actor)
    assert (attention_list(actor), Alert.objects.count()) == ([], 0)


def test_an_alert_outlasts_a_webhook_that_is_down(actor, clock, drain, webhook):
    exhausted_task(actor)
    announce(actor)
    webhook.status = 503
    for _ in range(5):
        drain()
        clock.advance(seconds=61)
    webhook.status = 200
    drain()
    assert len(webhook.received) == 1


@pytest.mark.parametrize(("planned", "kinds"), [(False, ["waiting_task"]), (True, [])])
def test_a_long_wait_raises_an_alert_unless_it_is_planned(actor, clock, drain, script, planned, kinds):
    @script
    def wait(run):
        raise NotYet(Message("A gate is closed."), planned=planned)

    add_task(actor)
    for _ in range(3):
        assert attention_list(actor) == []
        clock.advance(minutes=25)
        drain()
    clock.advance(minutes=25)
    assert [item.kind for item in attention_list(actor)] == kinds


def test_verify_finds_exhausted_and_overdue_tasks(actor, clock):
    assert run_command("verify") == (0, {"findings": []})
    exhausted_task(actor)
    add_task(actor, "never claimed")
    claim(add_task(actor, "never taken over"))
    clock.advance(hours=2)
    status, report = run_command("verify")
    assert (status, [each["rule"] for each in report["findings"]]) == (1, ["task_exhausted", *["task_overdue"] * 2])


RULES = []


def test_the_verify_job_keeps_findings_on_the_attention_list_until_they_are_gone(actor, settings):
    settings.VERIFY_RULES = f"{__name__}.RULES"
    RULES[:] = [lambda tenant_id: [Finding("totals", Message("Totals differ."))] * 2]
    assert run_command("run_job", "verify")[0] == 1
    assert [(item.kind, item.count) for item in attention_list(actor)] == [("verify_finding", 2)]
    RULES.clear()
    assert run_command("run_job", "verify")[0] == 0
    assert attention_list(actor) == []
