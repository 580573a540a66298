"""What a job is. `config` lists them; django-celery-beat holds their schedules."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.utils.module_loading import import_string

from asynctasks.jobs.parameters import JobParameters
from asynctasks.types import Queue, TaskType
from core.access import Actor
from core.errors import NotFound


@dataclass(frozen=True)
class JobCall:
    actor: Actor
    parameters: Any  # of the job's own parameter type
    period: datetime  # in the business zone: when a calendar job was due, or else now


# Called once per tenant, outside any transaction; safe to repeat. What it returns goes into the run's report.
Action = Callable[[JobCall], Mapping[str, Any] | None]


@dataclass(frozen=True)
class Job:
    """A run calls the `actions`, then runs one round of the due `task_types`."""

    name: str
    every_seconds: int | None = None
    cron: str | None = None  # a calendar job runs once per period, as a durable task
    actions: tuple[Action, ...] = ()
    task_types: tuple[TaskType[Any], ...] = ()
    takes_other_types: bool = False  # every type that no other job names
    queue: Queue = Queue.PAYMENTS
    aliases: tuple[str, ...] = ()
    parameters: type[JobParameters] = JobParameters
    default_task_count: int = 100
    max_task_count: int = 500
    period_format: str = "%Y%m%dT%H%M"  # runs with the same text are one run
    catch_up: timedelta = timedelta(days=1)  # how late a missed period still runs


def all_jobs() -> list[Job]:
    return import_string(settings.JOBS)


def find_job(name: str) -> Job:
    for job in all_jobs():
        if name == job.name or name in job.aliases:
            return job
    known = ", ".join(job.name for job in all_jobs())
    raise NotFound("There is no job {name}. The jobs are: {known}.", code="job_missing", name=name, known=known)
