import threading
from datetime import timedelta

import pytest
from django.db import connection, transaction

from asynctasks import kicks
from asynctasks.draining import drain_queue
from asynctasks.models import Task
from asynctasks.runner import run_claimed
from asynctasks.states import TaskStatus, Trigger, backoff_seconds
from asynctasks.types import NotYet, Outdated, PermanentFailure, Queue
from core import sql
from core.access import Actor
from core.clock import now
from core.errors import Conflict, InvalidInput, Message
from core.people import change_person, create_tenant
from tests.support.races import in_background, together
from tests.support.tasks import SCRIPTED_BULK, add_task, claim, effects, fresh, leave_effect, outcomes


@pytest.fixture
def wake_ups(settings, monkeypatch):
    settings.KICKS_ENABLED = True
    sent = []
    monkeypatch.setattr(kicks, "wake", lambda queue, **_: sent.append(queue))
    return sent


def test_a_rolled_back_enqueue_leaves_no_task_and_no_wake_up(actor, wake_ups):
    with transaction.atomic():
        add_task(actor)
        transaction.set_rollback(True)
    assert not Task.objects.exists()
    assert wake_ups == []

    with transaction.atomic():
        add_task(actor)
        assert wake_ups == []
    assert wake_ups == ["payments"]


def test_a_lease_that_ends_between_two_sweeps_is_taken_over_as_it_ends(actor, clock, settings, monkeypatch):
    task = add_task(actor)
    claim(task, "a dead worker")
    settings.KICKS_ENABLED = True
    timers = []
    monkeypatch.setattr(kicks, "wake", lambda queue, in_seconds: timers.append(in_seconds))
    drain_queue(Queue.PAYMENTS, Trigger.SCHEDULE)
    assert timers == []

    clock.advance(seconds=46)
    drain_queue(Queue.PAYMENTS, Trigger.SCHEDULE)
    assert outcomes(task) == []
    (seconds,) = timers
    assert 0 < seconds <= 14

    clock.advance(seconds=seconds)
    drain_queue(Queue.PAYMENTS, Trigger.KICK)
    assert outcomes(task) == ["LEASE_EXPIRED"]
    assert 0 in timers


def test_the_same_request_is_the_same_task_and_other_parameters_conflict(actor, drain):
    task = add_task(actor)
    drain()
    assert add_task(actor).id == task.id
    assert fresh(task).task_status == TaskStatus.SUCCESS
    with pytest.raises(Conflict):
        add_task(actor, text="other")
    with pytest.raises(InvalidInput):
        add_task(actor, "large", text="x" * 16 * 1024)


def test_eight_workers_claim_one_task_and_one_runs_it(actor):
    task = add_task(actor)
    claims = together(*[lambda: claim(task)] * 8)
    (won,) = filter(None, claims)
    run_claimed(won)
    assert effects() == ["one"]
    assert (fresh(task).running_attempt, outcomes(task)) == (1, ["DONE"])


def test_a_killed_worker_that_restarts_under_its_name_waits_for_the_lease(actor, clock, drain):
    task = add_task(actor)
    claim(task, "worker-1")
    assert claim(task, "worker-1") is None
    clock.advance(seconds=50)
    assert Task.objects.take_over_expired(actor.tenant_id) == []

    clock.advance(seconds=11)
    assert Task.objects.take_over_expired(actor.tenant_id) == [task.id]
    drain()
    assert outcomes(task) == ["LEASE_EXPIRED", "DONE"]
    assert fresh(task).retry_count == 1


def test_a_takeover_goes_on_from_the_cursor_and_progress_is_no_failure(actor, clock, drain, script):
    @script
    def count_to_three(run):
        for number in range((run.cursor or 0) + 1, 4):
            with run.step() as step:
                leave_effect(run)
                step.save(cursor=number)
            if run.attempt == 1:
                raise SystemExit

    task = add_task(actor)
    with pytest.raises(SystemExit):
        drain()
    clock.advance(seconds=61)
    Task.objects.take_over_expired(actor.tenant_id)
    drain()
    assert len(effects()) == 3
    assert (fresh(task).task_status, fresh(task).retry_count) == (TaskStatus.SUCCESS, 0)


def test_a_worker_that_wakes_after_the_takeover_writes_nothing(actor, clock):
    task = add_task(actor)
    stale = claim(task)
    clock.advance(seconds=61)
    Task.objects.take_over_expired(actor.tenant_id)
    current = claim(task)

    assert run_claimed(stale).ending is None
    assert effects() == []
    run_claimed(current)
    assert run_claimed(stale).ending is None
    assert effects() == ["one"]


def test_a_worker_frozen_inside_a_transaction_loses_its_locks(actor, script):
    frozen, thawed = threading.Event(), threading.Event()

    @script
    def freeze(run):
        with run.step(seconds=0.2) as step:
            leave_effect(run)
            frozen.set()
            thawed.wait(30)
            step.finish()

    task = add_task(actor)
    worker = in_background(lambda: run_claimed(claim(task)))
    assert frozen.wait(30)
    with transaction.atomic():
        Task.objects.select_for_update().get(id=task.id)  # returns once the database has ended the frozen session
    thawed.set()
    worker.result(30)
    assert effects() == []
    assert fresh(task).task_status == TaskStatus.FAILED


def test_a_task_that_finishes_while_the_sweeper_looks_stays_finished(actor, clock, script):
    @script
    def finish_slowly(run):
        with run.step() as step:
            assert in_background(lambda: Task.objects.take_over_expired(actor.tenant_id)).result(30) == []
            step.finish()

    task = add_task(actor)
    overdue = claim(task)
    clock.advance(seconds=61)
    run_claimed(overdue)
    assert Task.objects.take_over_expired(actor.tenant_id) == []
    assert (fresh(task).task_status, outcomes(task)) == (TaskStatus.SUCCESS, ["DONE"])


def test_failures_back_off_and_the_third_needs_a_person(actor, clock, drain, script):
    @script
    def fail(run):
        with run.step():
            leave_effect(run)
            raise ValueError("card 6222021234567890123 was refused")

    task = add_task(actor)
    for seconds in (60, 120, 240):
        assert drain(failures=True).failed == 1
        wait = fresh(task).next_execute_time - now()
        assert timedelta(seconds=seconds - 10) < wait <= timedelta(seconds=seconds * 1.1)
        assert drain().selected == 0
        clock.advance(seconds=seconds * 1.1)
    assert drain().selected == 0
    assert fresh(task).is_exhausted
    assert str(Message.from_stored(fresh(task).message)) == "Unexpected error: ValueError: card ****0123 was refused"
    assert effects() == []


def test_backoff_stops_growing_at_an_hour():
    assert [backoff_seconds(failures, 60, 0) for failures in (1, 2, 6, 7, 5000)] == [60, 120, 1920, 3600, 3600]


@pytest.mark.parametrize(
    ("raised", "status", "failures"),
    [
        (NotYet(Message("A gate is closed.")), TaskStatus.PENDING, 0),
        (PermanentFailure(Message("A gate is closed.")), TaskStatus.FAILED, 3),
        (Outdated(Message("A gate is closed.")), TaskStatus.CANCELLED, 0),
    ],
)
def test_each_ending_leaves_its_status_and_reason(actor, drain, script, raised, status, failures):
    @script
    def end(run):
        raise raised

    task = add_task(actor)
    drain()
    task = fresh(task)
    assert (task.task_status, task.retry_count, task.message["template"]) == (status, failures, "A gate is closed.")


def test_a_lock_timeout_is_a_wait_and_no_failure(actor, script):
    @script
    def want_the_tenant(run):
        with run.step():
            sql.execute("SELECT FROM sys_tenant FOR UPDATE NOWAIT")

    task = add_task(actor)
    with transaction.atomic():
        sql.execute("SELECT FROM sys_tenant FOR UPDATE")
        in_background(lambda: run_claimed(claim(task))).result(30)
    assert (fresh(task).task_status, fresh(task).retry_count, outcomes(task)) == (TaskStatus.PENDING, 0, ["BLOCKED"])


@pytest.mark.parametrize("damage", [{"task_data": {"text": 1}}, {"task_data_version": 9}, {"task_type": "os.system"}])
def test_a_broken_task_is_exhausted_at_once(actor, drain, damage):
    task = add_task(actor)
    Task.objects.update(**damage)
    assert drain().failed == 1
    assert fresh(task).is_exhausted
    assert effects() == []


def test_a_task_rechecks_the_right_of_whoever_asked_for_it(actor, person, drain):
    operator = person("li", "operator")
    task = add_task(operator, task_type=SCRIPTED_BULK)
    change_person(operator.user_id, {"roles": ["viewer"]}, actor=actor)
    drain()
    assert fresh(task).is_exhausted
    assert effects() == []


def test_a_request_that_arrives_during_a_run_makes_it_run_again_from_the_start(actor, drain, script):
    cursors = []

    @script
    def ask_again_once(run):
        cursors.append(run.cursor)
        with run.step() as step:
            step.save(cursor="half")
        if run.attempt == 1:
            add_task(actor, rearm=True)

    task = add_task(actor, rearm=True)
    drain()
    assert cursors == [None, None]
    add_task(actor, rearm=True)
    drain()
    assert (len(cursors), fresh(task).running_generation, fresh(task).task_status) == (3, 3, TaskStatus.SUCCESS)


def test_a_backlog_starves_no_other_tenant_or_type(actor, drain):
    for number in range(20):
        add_task(actor, f"backlog-{number}")
    add_task(actor, "other type", SCRIPTED_BULK)
    add_task(Actor.system(create_tenant("other", "Other").id), "other tenant")
    drain()
    assert {"other type", "other tenant"} < set(effects()[:3])


def test_a_long_remote_call_keeps_its_lease(actor, clock, settings, script, monkeypatch):
    settings.TASK_LEASE_SECONDS = 1
    renewed, renew = threading.Event(), type(Task.objects).renew
    monkeypatch.setattr(type(Task.objects), "renew", lambda *args: (renew(*args), renewed.set()))

    @script
    def call(run):
        leased_until = Task.objects.get().lease_expires_at
        with run.remote_call(seconds=30):
            assert renewed.wait(30)
            assert not connection.in_atomic_block
        assert Task.objects.get().lease_expires_at > leased_until

    assert run_claimed(claim(add_task(actor))).ending.outcome == "DONE"


def test_sweeps_and_claims_never_scan_the_finished_tasks(actor, drain):
    sql.execute(
        """
        INSERT INTO fi_async_task
            (tenant_id, task_type, task_code, business_key, task_data, actor, task_status, finished_at)
        SELECT %s, 'SCRIPTED', n, n, '{}', 'system', 2, now() FROM generate_series(1, 20000) n
        """,
        [actor.tenant_id],
    )
    sql.analyze("fi_async_task")
    add_task(actor)

    def rows_read():
        sql.execute("SELECT pg_stat_force_next_flush()")
        return sql.value("SELECT seq_tup_read + idx_tup_fetch FROM pg_stat_user_tables WHERE relname = 'fi_async_task'")

    before = rows_read()
    Task.objects.take_over_expired(actor.tenant_id)
    assert drain().succeeded == 1
    assert 0 < rows_read() - before < 50
