import socket

import pytest

from asynctasks import kicks
from asynctasks.states import TaskStatus
from tests.support.tasks import SCRIPTED, SCRIPTED_BULK, add_task

CODES = [f"task-{number}" for number in range(1000)]


def kicked(task_type):
    return {code for code in CODES if kicks.is_kicked(task_type, code)}


def test_a_stage_has_a_switch_and_a_percentage(settings):
    assert len(kicked(SCRIPTED)) == 1000
    settings.KICK_STAGE_PERCENT = {"SCRIPTED": 10}
    a_tenth = kicked(SCRIPTED)
    settings.KICK_STAGE_PERCENT = {"SCRIPTED": 50}
    assert 50 < len(a_tenth) < 150
    assert a_tenth < kicked(SCRIPTED)
    settings.KICK_STAGES_OFF = ["SCRIPTED"]
    assert (len(kicked(SCRIPTED)), len(kicked(SCRIPTED_BULK))) == (0, 1000)


@pytest.mark.parametrize("listening", [False, True], ids=["refusing", "silent"])
def test_a_broker_that_is_down_fails_no_request_and_is_not_asked_again_at_once(actor, settings, caplog, listening):
    with socket.socket() as broker:
        broker.bind(("127.0.0.1", 0))
        if listening:
            broker.listen()
        settings.KICKS_ENABLED = True
        settings.CELERY_BROKER_URL = f"redis://127.0.0.1:{broker.getsockname()[1]}"
        tasks = [add_task(actor, code) for code in "abc"]
    assert {task.task_status for task in tasks} == {TaskStatus.PENDING}
    assert caplog.text.count("The broker took no wake-up") == 1
