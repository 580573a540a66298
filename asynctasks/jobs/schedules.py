"""The jobs' schedules, which django-celery-beat stores and fires. They are the same for every tenant."""

import json
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import islice
from typing import Any

import msgspec
from celery.schedules import ParseException
from django.conf import settings
from django.db import transaction
from django_celery_beat.models import CrontabSchedule, IntervalSchedule, PeriodicTask

from asynctasks.jobs.definition import Job, all_jobs
from asynctasks.jobs.parameters import read_parameters
from asynctasks.jobs.periods import fire_times
from core import audit, clock
from core.access import Actor, Permission
from core.errors import Forbidden, InvalidInput
from core.models import Tenant
from core.models.tenants import DEFAULT_TENANT

FIRE_TASK = "roofpay.fire"
FIRE_TIMES_SHOWN = 3
_CRON_FIELDS = ("minute", "hour", "day_of_month", "month_of_year", "day_of_week")


@dataclass(frozen=True)
class Schedule:
    job: Job
    enabled: bool
    every_seconds: int | None
    cron: str | None
    parameters: dict[str, Any]
    last_fired_at: datetime | None

    @property
    def next_fire_times(self) -> list[datetime]:
        now = clock.now()
        if not self.enabled:
            return []
        if self.cron:
            return list(islice(fire_times(self.cron, now), FIRE_TIMES_SHOWN))
        interval = timedelta(seconds=self.every_seconds or 0)
        # Beat writes down its last run only every few minutes, but keeps the rhythm.
        first = now + interval - (now - (self.last_fired_at or now)) % interval
        return [first + interval * number for number in range(FIRE_TIMES_SHOWN)]


@transaction.atomic
def install_schedules() -> None:
    """Add the missing schedules and keep what operators have edited. Calendar jobs follow the business zone."""
    stored = _stored()
    for job in all_jobs():
        entry = stored.get(job.name) or PeriodicTask(name=job.name, task=FIRE_TASK, args=json.dumps([job.name, {}]))
        kept = _schedule(job, entry) if entry.pk else job
        _save(entry, job, kept.every_seconds, kept.cron)


def all_schedules() -> list[Schedule]:
    stored = _stored()
    return [_schedule(job, stored[job.name]) for job in all_jobs() if job.name in stored]


@transaction.atomic
def change_schedule(
    job: Job,
    *,
    actor: Actor,
    enabled: bool | None = None,
    every_seconds: int | None = None,
    cron: str | None = None,
    parameters: object = None,
    reason: str = "",
) -> Schedule:
    """Change what is given. Locks the schedule's row."""
    _require_installation_admin(actor)
    if (cron is not None and not job.cron) or (every_seconds is not None and job.cron):
        raise InvalidInput("A calendar job takes a cron line, and any other an interval.", code="invalid_schedule")
    if every_seconds is not None and not 1 <= every_seconds <= 86400:
        raise InvalidInput("An interval is 1 to 86,400 seconds.", code="invalid_schedule")
    entry = PeriodicTask.objects.select_for_update().get(name=job.name)
    before = _schedule(job, entry)
    if parameters is not None:
        checked = read_parameters(parameters, job.parameters)
        if checked.names_tasks:
            raise InvalidInput("A schedule cannot name tasks; run the job by hand for that.", code="invalid_schedule")
        entry.args = json.dumps([job.name, msgspec.to_builtins(checked)])
    entry.enabled = before.enabled if enabled is None else enabled
    _save(entry, job, every_seconds or before.every_seconds, before.cron if cron is None else cron)
    after = _schedule(job, entry)
    audit.record(
        "schedule.change",
        actor=actor,
        target=f"job:{job.name}",
        before=_plan(before),
        after=_plan(after),
        reason=reason,
    )
    return after


def _require_installation_admin(actor: Actor) -> None:
    actor.require(Permission.ADMIN)
    actor.require_all_partners()
    if not Tenant.objects.filter(id=actor.tenant_id, code=DEFAULT_TENANT).exists():
        raise Forbidden("Schedules serve every tenant, so only an admin of the default tenant changes them.")


def _stored() -> dict[str, PeriodicTask]:
    entries = PeriodicTask.objects.filter(task=FIRE_TASK).select_related("interval", "crontab")
    return {entry.name: entry for entry in entries}


def _schedule(job: Job, entry: PeriodicTask) -> Schedule:
    return Schedule(
        job,
        entry.enabled,
        every_seconds=int(entry.interval.schedule.seconds) if entry.interval else None,
        cron=" ".join(getattr(entry.crontab, name) for name in _CRON_FIELDS) if entry.crontab else None,
        parameters=json.loads(entry.args)[1],
        last_fired_at=entry.last_run_at,
    )


def _save(entry: PeriodicTask, job: Job, every_seconds: int | None, cron: str | None) -> None:
    if cron is not None:
        fire_times(cron, clock.now())
        fields = dict(zip(_CRON_FIELDS, cron.split(), strict=True), timezone=settings.TIME_ZONE)
        try:
            CrontabSchedule(**fields).schedule  # noqa: B018 - beat reads a narrower dialect, and would skip the job
        except (ValueError, ParseException) as error:
            raise InvalidInput(
                "{cron} is not a cron line: {cause}.", code="invalid_cron", cron=cron, cause=error
            ) from None
        entry.crontab = CrontabSchedule.objects.filter(**fields).first() or CrontabSchedule.objects.create(**fields)
    else:
        interval = {"every": every_seconds, "period": IntervalSchedule.SECONDS}
        entry.interval = IntervalSchedule.objects.filter(**interval).first() or IntervalSchedule.objects.create(
            **interval
        )
        # Ticks that piled up while the workers were down are dropped unrun.
        entry.expire_seconds = max(4 * (every_seconds or 0), 300)
    entry.queue = job.queue.value
    entry.save()


def _plan(schedule: Schedule) -> dict[str, Any]:
    return {name: getattr(schedule, name) for name in ("enabled", "every_seconds", "cron", "parameters")}
