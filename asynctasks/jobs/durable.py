"""A job run as a task: once per calendar period, or when someone asks for it over REST."""

import uuid
from datetime import datetime
from typing import Any

import msgspec
from django.utils import timezone

from asynctasks.enqueue import enqueue
from asynctasks.jobs.definition import Job, JobCall, find_job
from asynctasks.jobs.parameters import JobParameters, read_parameters
from asynctasks.jobs.periods import latest_period, periods_between
from asynctasks.jobs.running import call_actions, check_may_run, named_tasks, run_by_hand
from asynctasks.jobs.schedules import all_schedules
from asynctasks.models import Task
from asynctasks.run import Run
from asynctasks.types import Payload, Queue, TaskType
from core import clock
from core.access import Actor, Permission
from core.models import Tenant

LONGEST_JOB_SECONDS = 2 * 3600


class JobRun(Payload, frozen=True):
    job: str
    period: datetime
    parameters: dict[str, Any]


CALENDAR_JOB = TaskType("CALENDAR_JOB", JobRun, queue=Queue.BULK)
REQUESTED_JOB = TaskType("REQUESTED_JOB", JobRun, queue=Queue.BULK, permission=Permission.CONTROL_TASKS)


def enqueue_due_periods(call: JobCall) -> dict[str, int]:
    """Beat and every sweep ask for the same codes, so no period runs twice or is lost with a message."""
    now, started = clock.now(), 0
    tenant_since = Tenant.objects.get(id=call.actor.tenant_id).created_at
    for schedule in all_schedules():
        job = schedule.job
        if not (schedule.enabled and schedule.cron):
            continue
        periods = periods_between(schedule.cron, max(tenant_since, now - job.catch_up), now)
        by_code = {f"JOB:{job.name}:{period:{job.period_format}}": period for period in periods}
        known = set(call.actor.visible(Task.objects.filter(task_code__in=by_code)).values_list("task_code", flat=True))
        for code, period in by_code.items():
            if code not in known:
                payload = JobRun(job.name, period, schedule.parameters)
                enqueue(CALENDAR_JOB, payload, code=code, business_key=code, actor=Actor.system(call.actor.tenant_id))
                started += 1
    return {"periodsStarted": started}


def current_period(job: Job) -> datetime:
    """The period that a run by hand belongs to: a calendar job's latest, or now."""
    cron = next((schedule.cron for schedule in all_schedules() if schedule.job is job), job.cron)
    return latest_period(cron, clock.now()) if cron else clock.now()


def request_job(job: Job, parameters: JobParameters, *, actor: Actor) -> int:
    check_may_run(actor)
    named_tasks(job, parameters, actor)  # refuses now what the task would refuse later
    payload = JobRun(job.name, current_period(job), msgspec.to_builtins(parameters))
    code = f"JOB:{job.name}:{uuid.uuid4().hex}"
    return enqueue(REQUESTED_JOB, payload, code=code, business_key=f"JOB:{job.name}", actor=actor)


def run_job_task(run: Run[JobRun]) -> None:
    job = find_job(run.payload.job)
    parameters = read_parameters(run.payload.parameters, job.parameters)
    period = timezone.localtime(run.payload.period, timezone.get_default_timezone())
    with run.remote_call(seconds=LONGEST_JOB_SECONDS):
        if run.claim.task_type == REQUESTED_JOB.name:
            report = run_by_hand(job, parameters, period, actor=run.actor).as_json()
        else:
            report = call_actions(job, JobCall(run.actor, parameters, period))
    with run.step(must_record=True) as step:
        step.finish(report)
