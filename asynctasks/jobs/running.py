"""Runs a job: its actions, then one round of its tasks, or just the tasks that the parameters name."""

import math
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from django.db.models import Q

from asynctasks import kicks, registry
from asynctasks.controls import why_not_rerun
from asynctasks.draining import Tally, run_due_tasks, seconds_until_due
from asynctasks.jobs.definition import Job, JobCall, all_jobs
from asynctasks.jobs.parameters import JobParameters
from asynctasks.models import Task
from asynctasks.runner import run_claimed, worker_name
from asynctasks.states import TaskStatus, Trigger
from asynctasks.types import Queue, TaskType
from core import audit
from core.access import Actor, Permission
from core.errors import InvalidInput, Message


@dataclass
class JobReport:
    job: str
    tally: Tally = field(default_factory=Tally)
    from_actions: dict[str, Any] = field(default_factory=dict)
    tasks: list[dict[str, Any]] = field(default_factory=list)
    unmatched: list[str] = field(default_factory=list)

    def as_json(self) -> dict[str, Any]:
        counts = {name: getattr(self.tally, name) for name in ("selected", "succeeded", "failed", "skipped")}
        return {"job": self.job, **counts, "tasks": self.tasks, "unmatched": self.unmatched, **self.from_actions}


def types_of(job: Job) -> list[TaskType[Any]]:
    if not job.takes_other_types:
        return list(job.task_types)
    named = {task_type for other in all_jobs() for task_type in other.task_types}
    return [task_type for task_type in registry.task_types().values() if task_type not in named]


def named_tasks(job: Job, parameters: JobParameters, actor: Actor) -> list[Task]:
    """The job's tasks with any of the codes or keys. More than the limit is refused, never cut."""
    if not parameters.names_tasks:
        return []
    if not (task_types := types_of(job)):
        raise InvalidInput(
            "The job {job} takes no task codes or business keys.", code="invalid_parameters", job=job.name
        )
    codes, keys = parameters.selected_codes, parameters.selected_keys
    limit = parameters.task_limit(job.default_task_count, job.max_task_count)
    matching = actor.visible(Task.objects.filter(task_type__in=[task_type.name for task_type in task_types]))
    tasks = list(matching.filter(Q(task_code__in=codes) | Q(business_key__in=keys)).order_by("id")[: limit + 1])
    if max(len(tasks), len(codes) + len(keys)) > limit:
        raise InvalidInput(
            "The selectors name more than {limit} tasks. Name fewer, or raise maxTaskCount (at most {most}).",
            code="too_many_selectors",
            limit=limit,
            most=job.max_task_count,
        )
    return tasks


def check_may_run(actor: Actor) -> None:
    actor.require(Permission.CONTROL_TASKS)
    actor.require_all_partners()


def run_by_hand(job: Job, parameters: JobParameters, period: datetime, *, actor: Actor) -> JobReport:
    check_may_run(actor)
    tasks = named_tasks(job, parameters, actor)
    audit.record("job.run", actor=actor, target=f"job:{job.name}", after={"tasks": [task.id for task in tasks]})
    if parameters.names_tasks:
        report = rerun_here(job.name, tasks)
        report.unmatched = [
            *(code for code in parameters.selected_codes if all(task.task_code != code for task in tasks)),
            *(key for key in parameters.selected_keys if all(task.business_key != key for task in tasks)),
        ]
    else:
        # The job's own work is the system's, whoever starts it early.
        report = JobReport(
            job.name, from_actions=call_actions(job, JobCall(Actor(actor.tenant_id, actor.name), parameters, period))
        )
        report.tally = run_round(job, parameters, types_of(job), tenant_id=actor.tenant_id)
    wake_queues_with_work()
    return report


def call_actions(job: Job, call: JobCall) -> dict[str, Any]:
    return {name: figure for action in job.actions for name, figure in (action(call) or {}).items()}


def run_round(
    job: Job,
    parameters: JobParameters,
    task_types: list[TaskType[Any]],
    *,
    tenant_id: int | None = None,
    seconds: float = math.inf,
) -> Tally:
    limit = parameters.task_limit(job.default_task_count, job.max_task_count)
    return run_due_tasks(task_types, Trigger.SCHEDULE, tenant_id=tenant_id, max_tasks=limit, seconds=seconds)


def rerun_here(job_name: str, tasks: list[Task]) -> JobReport:
    """A manual rerun ignores due time and limit, and still passes every check, gate and guard of the handler."""
    report = JobReport(job_name)
    for task in tasks:
        Task.objects.take_over_expired(task.tenant_id)
        if claim := Task.objects.claim(task.id, worker_name(), Trigger.MANUAL):
            report.tally.add(run_claimed(claim, budgeted=False))
            task.refresh_from_db()
            reason = Message.from_stored(task.message) if task.message else None
        else:
            report.tally.selected += 1
            report.tally.skipped += 1
            task.refresh_from_db()
            reason = why_not_rerun(task) or Message("Another worker took the task first.")
        status = TaskStatus(task.task_status).name
        report.tasks.append(
            {"id": task.id, "taskCode": task.task_code, "status": status, "reason": reason and str(reason)}
        )
    return report


def wake_queues_with_work() -> None:
    for queue in Queue:
        if seconds_until_due(queue) <= 0:
            kicks.wake(queue)
