"""Real Celery workers and beat, on a Valkey of their own that the tests stop and flush."""

import signal
from contextlib import contextmanager

import pytest
import redis
from celery import Celery
from django.conf import settings as django_settings
from django.db import connection

from asynctasks import kicks
from asynctasks.jobs.definition import find_job
from asynctasks.jobs.schedules import change_schedule
from asynctasks.states import TaskStatus
from asynctasks.types import Queue
from core.installation import under_restore_hold
from sandbox.stack import throwaway_stack
from sandbox.waiting import wait_until
from tests.support.clock import Clock
from tests.support.gated_tasks import gate_closed
from tests.support.races import wait_until_blocked
from tests.support.tasks import add_task, effects, fresh, outcomes

pytestmark = pytest.mark.stack


@pytest.fixture(scope="module")
def running(django_db_setup):
    environment = {"DJANGO_SETTINGS_MODULE": "tests.support.worker_settings"}
    with throwaway_stack(environment=environment, only={"payments"}, private_servers=True) as stack:
        change_schedule(find_job("sweep"), every_seconds=1, actor=stack.actor)
        stack.processes["beat"].start()
        yield stack, Clock()


@pytest.fixture
def stack(running, settings):
    settings.KICKS_ENABLED = True
    return running[0]


@pytest.fixture
def clock(running):
    return running[1]


def succeeds(task):
    wait_until(lambda: fresh(task).task_status == TaskStatus.SUCCESS, f"the task {task.task_code}")
    return effects().count(task.task_code) == 1


def broker():
    return redis.Redis.from_url(django_settings.CELERY_BROKER_URL.replace("redis+socket", "unix"))


def test_the_sweep_runs_a_task_whose_process_died_before_the_kick(stack, settings):
    settings.KICKS_ENABLED = False
    assert succeeds(add_task(stack.actor, "never kicked"))


def test_a_message_delivered_three_times_has_one_effect(stack):
    task = add_task(stack.actor, "thrice")
    options = django_settings.CELERY_BROKER_TRANSPORT_OPTIONS
    with Celery(
        broker=django_settings.CELERY_BROKER_URL, set_as_current=False, broker_transport_options=options
    ) as app:
        for _ in range(3):
            app.send_task(kicks.WAKE_TASK, ["payments"], queue="payments")
    assert succeeds(task)
    assert outcomes(task) == ["DONE"]


def test_a_killed_worker_restarts_under_its_name_and_its_task_is_taken_over_when_the_lease_ends(stack, clock):
    with gate_closed():
        task = add_task(stack.actor, "killed")
        wait_until_blocked()
        stack.processes["payments"].restart()
    assert succeeds(add_task(stack.actor, "after the restart"))
    assert fresh(task).task_status == TaskStatus.RUNNING
    clock.advance(seconds=61)
    assert succeeds(task)
    assert (outcomes(task), fresh(task).retry_count) == (["LEASE_EXPIRED", "DONE"], 0)


def test_a_frozen_worker_that_wakes_after_the_takeover_writes_nothing(stack, clock):
    worker = stack.processes["payments"]
    with gate_closed():
        task = add_task(stack.actor, "frozen")
        wait_until_blocked()
        (frozen,) = (each for each in worker.members() if fresh(task).worker.endswith(f":{each.pid}"))
        frozen.suspend()
    clock.advance(seconds=61)
    assert succeeds(task)
    frozen.resume()
    wait_until(lambda: "Another attempt owns the task" in worker.log.read_text(), "the frozen worker to be fenced out")
    assert effects().count("frozen") == 1


@pytest.mark.parametrize("whole_group", [False, True])
def test_sigterm_in_the_middle_of_a_task_gives_it_back(stack, whole_group):
    worker = stack.processes["payments"]
    with gate_closed():
        task = add_task(stack.actor, f"terminated {whole_group}")
        wait_until_blocked()
        told = worker.log.read_text().count("Shutting down")
        if whole_group:
            worker.send(signal.SIGTERM)
        else:
            worker.members()[0].terminate()
        wait_until(lambda: worker.log.read_text().count("Shutting down") > told, "the worker to hear the signal")
    wait_until(worker.has_died, "the worker to end")
    given_back = fresh(task)
    assert (given_back.task_status, given_back.cursor, given_back.retry_count) == (TaskStatus.PENDING, "halfway", 0)
    worker.restart()
    assert succeeds(task)


def test_work_that_was_queued_when_valkey_was_flushed_still_runs(stack):
    worker = stack.processes["payments"]
    worker.kill()
    tasks = [add_task(stack.actor, f"flushed {number}") for number in range(50)]
    broker().flushall()
    worker.start()
    assert all(map(succeeds, tasks))


def test_kicks_merge_while_no_worker_takes_them(stack):
    for _ in range(20):
        kicks.wake(Queue.BULK)
    queue = django_settings.CELERY_BROKER_TRANSPORT_OPTIONS["global_keyprefix"] + "bulk"
    assert broker().llen(queue)
    assert sum(b"roofpay.wake" in message for message in broker().lrange(queue, 0, -1)) <= 1


def test_work_asked_for_while_valkey_is_down_runs_when_it_is_back(stack):
    stack.servers.valkey.stop()
    task = add_task(stack.actor, "broker down")
    stack.servers.valkey.start()
    assert succeeds(task)


def test_a_scheduler_that_starts_while_postgres_is_down_waits_for_it(stack, settings):
    beat = stack.processes["beat"]
    connection.close()
    stack.servers.postgres.stop(signal.SIGQUIT)
    try:
        beat.restart()
        wait_until(lambda: beat.has_died() or "waits for the database" in beat.log.read_text(), "beat's first read")
    finally:
        stack.servers.postgres.start()
    beat.require_alive()
    settings.KICKS_ENABLED = False
    assert succeeds(add_task(stack.actor, "after the crash"))


def test_crash_recovery_is_not_taken_for_a_restore(stack):
    connection.close()
    stack.servers.postgres.stop(signal.SIGQUIT)
    stack.servers.postgres.start()
    assert "automatic recovery in progress" in stack.servers.postgres.log.read_text()
    assert not under_restore_hold()


@contextmanager
def every_pool_process_busy(stack, name):
    with gate_closed():
        tasks = [add_task(stack.actor, f"{name} {number}") for number in range(django_settings.PAYMENT_WORKERS)]
        wait_until(lambda: all(fresh(task).task_status == TaskStatus.RUNNING for task in tasks), "a full pool")
        yield
    assert all(map(succeeds, tasks))


def test_every_pool_process_that_was_idle_when_postgres_crashed_works_again(stack):
    with every_pool_process_busy(stack, "before the crash"):
        pass
    connection.close()
    stack.servers.postgres.stop(signal.SIGQUIT)
    stack.servers.postgres.start()
    with every_pool_process_busy(stack, "after the recovery"):
        pass


def test_a_full_pool_that_finishes_while_valkey_is_down_keeps_all_its_places(stack):
    with every_pool_process_busy(stack, "before the outage"):
        stack.servers.valkey.stop()
    stack.servers.valkey.start()
    with every_pool_process_busy(stack, "after the outage"):
        pass


def test_a_worker_goes_on_after_sigterm_to_one_of_its_processes(stack):
    worker = stack.processes["payments"]
    with gate_closed():
        task = add_task(stack.actor, "process terminated")
        wait_until_blocked()
        (busy,) = (each for each in worker.members() if fresh(task).worker.endswith(f":{each.pid}"))
        busy.terminate()
    assert succeeds(task)
    assert outcomes(task) == ["PAUSED", "DONE"]
