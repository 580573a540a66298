import json
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from django_celery_beat.models import PeriodicTask

from asynctasks.jobs import firing
from asynctasks.jobs.definition import Job, find_job
from asynctasks.jobs.durable import enqueue_due_periods
from asynctasks.jobs.periods import periods_between
from asynctasks.jobs.schedules import install_schedules
from asynctasks.jobs.upkeep import prune_history, take_over_expired_leases
from asynctasks.models import Task, TaskAttempt
from asynctasks.states import TaskStatus
from core.models import Tenant
from core.people import create_tenant
from tests.support.commands import run_command
from tests.support.races import together
from tests.support.tasks import SCRIPTED, SCRIPTED_MONEY, add_task, claim, effects, fresh

SHANGHAI = ZoneInfo("Asia/Shanghai")
periods_run = []


def note_period(call):
    periods_run.append(f"{call.period:%Y-%m-%d %H:%M}")


JOBS = [
    Job("sweep", every_seconds=15, actions=(take_over_expired_leases, enqueue_due_periods), takes_other_types=True),
    Job(
        "scripted",
        every_seconds=30,
        task_types=(SCRIPTED,),
        aliases=("oldHandlerName",),
        default_task_count=3,
        max_task_count=4,
    ),
    Job("monthly", cron="30 0 1 * *", actions=(note_period,), period_format="%Y%m", catch_up=timedelta(days=35)),
    Job("prune", cron="0 0 1 1 *", actions=(prune_history,)),
]


@pytest.fixture(autouse=True)
def jobs(db, settings):
    settings.JOBS = f"{__name__}.JOBS"
    periods_run.clear()
    install_schedules()


def installed_at(moment, clock):
    clock.set(moment)
    Tenant.objects.update(created_at=moment)


def fire(name):
    firing.fire(find_job(name), {})


@pytest.mark.parametrize(
    "given",
    [
        '{"taskCode": "a", "businessKeys": ["key-b", " ", "key-b"]}',
        '{"data": {"taskCodes": ["a", null], "businessKey": " key-b "}}',
        json.dumps({"data": json.dumps({"taskCodes": ["a", "b"], "businessKey": "key-a"})}),
    ],
)
def test_every_form_of_parameters_reruns_just_the_named_tasks(actor, given):
    for code in "abc":
        add_task(actor, code)
    Task.objects.update(task_status=TaskStatus.FAILED, retry_count=3)
    status, report = run_command("run_job", "oldHandlerName", given)
    assert (status, report["selected"], report["succeeded"], effects()) == (0, 2, 2, ["a", "b"])
    assert set(Task.objects.values_list("retry_count", flat=True)) == {3}


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ('{"taskCode": "a"', "broken JSON"),
        ('{"taskcode": "a"}', "unknown field `taskcode`"),
        ('{"data": {"taskCode": "a"}, "maxTaskCount": 1}', "unknown field `data`"),
        ('{"taskCodes": [" ", ""]}', "blank"),
        ('{"taskCodes": []}', "blank"),
        ('{"businessKey": null}', "blank"),
        ('{"taskCodes": "a"}', "taskCodes"),
        ('{"taskCode": "a", "taskCode": ""}', "twice"),
        ('{"data": ""}', "broken JSON"),
        ('["a"]', "JSON object"),
        ('{"maxActivationCount": 101}', "maxActivationCount"),
        ('{"taskCodes": ["a", "b", "c", "d"]}', "more than 3"),
        ('{"businessKey": "shared"}', "more than 3"),
    ],
)
def test_a_mistyped_parameter_exits_2_with_the_cause_and_runs_nothing(actor, given, cause):
    for code in "abcd":
        add_task(actor, code, business_key="shared")
    status, report = run_command("run_job", "scripted", given)
    assert (status, effects()) == (2, [])
    assert cause in report["error"]


@pytest.mark.parametrize(("given", "selected"), [("{}", 3), ('{"maxTaskCount": 0}', 3), ('{"maxTaskCount": 99}', 4)])
def test_a_round_is_bounded(actor, given, selected):
    for number in range(6):
        add_task(actor, f"task-{number}")
    assert run_command("run_job", "scripted", given)[1]["selected"] == selected


def test_a_rerun_says_why_it_skips_and_what_matched_nothing(actor, drain):
    add_task(actor, "done")
    drain()
    claim(add_task(actor, "live"), "worker-7")
    status, report = run_command("run_job", "scripted", "--task-code", "done", "live", "--business-key", "absent")
    assert (status, report["skipped"], report["unmatched"], effects()) == (1, 2, ["absent"], ["done"])
    assert ["succeeded" in report["tasks"][0]["reason"], "worker-7" in report["tasks"][1]["reason"]] == [True, True]


def test_a_failure_makes_the_command_exit_1(actor, script):
    script(lambda run: 1 / 0)
    add_task(actor)
    status, report = run_command("run_job", "scripted")
    assert (status, report["failed"]) == (1, 1)


def test_a_job_runs_over_rest_as_a_task(actor, api, drain):
    add_task(actor)
    Task.objects.update(task_status=TaskStatus.FAILED, retry_count=3)
    client = api("operator")
    assert client.post("/api/v1/jobs/scripted/run", {"parameters": {"taskCod": "one"}}).status_code == 400
    started = client.post("/api/v1/jobs/scripted/run", {"parameters": {"taskCode": "one"}})
    drain()
    assert (started.status_code, effects()) == (202, ["one"])
    assert client.get(f"/api/v1/tasks/{started.json()['id']}").json()["result"]["succeeded"] == 1


def test_the_sweep_runs_a_task_whose_kick_was_lost_and_takes_over_a_dead_worker(actor, clock):
    add_task(actor, "never kicked", SCRIPTED_MONEY)
    claim(add_task(actor, "worker died", SCRIPTED_MONEY))
    clock.advance(seconds=61)
    fire("sweep")
    assert sorted(effects()) == ["never kicked", "worker died"]


def test_two_schedulers_fire_the_month_and_it_runs_once(clock, drain):
    installed_at(datetime(2026, 7, 20, tzinfo=SHANGHAI), clock)
    clock.set(datetime(2026, 8, 1, 0, 30, 1, tzinfo=SHANGHAI))
    assert together(lambda: fire("monthly"), lambda: fire("monthly")) == [None, None]
    drain()
    fire("sweep")
    drain()
    assert periods_run == ["2026-08-01 00:30"]


def test_a_month_missed_in_a_downtime_runs_once_late_for_that_month(clock, drain):
    installed_at(datetime(2026, 7, 31, 16, 0, tzinfo=UTC), clock)  # midnight in Shanghai, and still July in UTC
    fire("sweep")
    drain()
    assert periods_run == []
    clock.advance(hours=5)
    for _ in range(2):
        fire("sweep")
        drain()
    assert periods_run == ["2026-08-01 00:30"]


def test_catching_up_is_bounded(clock, drain):
    installed_at(datetime(2026, 2, 20, tzinfo=SHANGHAI), clock)
    clock.set(datetime(2026, 9, 2, tzinfo=SHANGHAI))
    fire("sweep")
    drain()
    assert periods_run == ["2026-08-01 00:30", "2026-09-01 00:30"]


@pytest.mark.parametrize(
    ("start", "expected"),
    [
        (datetime(2026, 3, 28, 23, 10, tzinfo=UTC), "2026-03-29 03:00"),  # 02:30 is skipped
        (datetime(2026, 10, 24, 23, 10, tzinfo=UTC), "2026-10-25 02:30"),  # 02:30 comes twice
    ],
)
def test_a_daylight_saving_change_neither_drops_nor_repeats_a_run(clock, drain, settings, start, expected):
    settings.TIME_ZONE = "Europe/Berlin"
    JOBS.append(Job("nightly", cron="30 2 * * *", actions=(note_period,)))
    try:
        install_schedules()
        installed_at(start, clock)
        for _ in range(8):
            clock.advance(minutes=30)
            fire("nightly")
            drain()
    finally:
        JOBS.pop()
    assert periods_run == [expected]


def test_a_repeated_hour_is_not_due_before_its_time():
    berlin = ZoneInfo("Europe/Berlin")
    since = datetime(2026, 10, 24, 23, 0, tzinfo=UTC)
    assert periods_between("30 2 * * *", since, datetime(2026, 10, 25, 2, 10, tzinfo=berlin)) == []
    assert len(periods_between("30 2 * * *", since, datetime(2026, 10, 25, 2, 10, fold=1, tzinfo=berlin))) == 1


def test_an_edited_schedule_survives_the_next_migrate(api, clock):
    clock.set(datetime(2026, 8, 10, tzinfo=SHANGHAI))
    assert run_command("schedules", "monthly", "--cron", "0 2 5 * *")[0] == 0
    assert api("admin").patch("/api/v1/jobs/scripted", {"everySeconds": 5, "enabled": False}).status_code == 200
    install_schedules()
    shown = {each["name"]: each for each in run_command("schedules")[1]["schedules"]}
    assert shown["monthly"]["nextFireTimes"][:2] == ["2026-09-05T02:00:00+08:00", "2026-10-05T02:00:00+08:00"]
    assert (shown["scripted"]["everySeconds"], shown["scripted"]["nextFireTimes"]) == (5, [])
    assert PeriodicTask.objects.get(name="scripted").interval.every == 5


@pytest.mark.parametrize(
    "change",
    [
        ("monthly", "--cron", "61 * * * *"),
        ("monthly", "--cron", "0 0 L * *"),
        ("monthly", "--every", "5"),
        ("scripted", "--parameters", '{"taskCode": "a"}'),
    ],
)
def test_a_bad_schedule_is_refused(change):
    before = list(PeriodicTask.objects.order_by("id").values())
    assert run_command("schedules", *change)[0] == 2
    assert list(PeriodicTask.objects.order_by("id").values()) == before


def test_another_tenants_admin_cannot_change_a_schedule(api):
    other = api("admin", tenant_id=create_tenant("other", "Other").id)
    assert other.patch("/api/v1/jobs/sweep", {"enabled": False}).status_code == 403


def test_old_attempts_are_pruned_and_the_task_code_still_stops_a_repeat(actor, clock, drain):
    old = add_task(actor, "old")
    drain()
    clock.advance(days=91)
    recent = add_task(actor, "recent")
    drain()
    assert run_command("run_job", "prune")[1]["attemptsPruned"] == 1
    assert [attempt.task_id for attempt in TaskAttempt.objects.all()] == [recent.id]
    assert fresh(add_task(actor, "old")).id == old.id
