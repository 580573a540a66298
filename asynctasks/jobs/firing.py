"""What a worker does when beat fires a job."""

import structlog

from asynctasks.draining import DRAIN_SECONDS
from asynctasks.jobs.definition import Job, JobCall
from asynctasks.jobs.durable import enqueue_due_periods
from asynctasks.jobs.parameters import read_parameters
from asynctasks.jobs.running import run_round, types_of, wake_queues_with_work
from core import clock
from core.access import Actor
from core.models import Tenant

log = structlog.get_logger(__name__)


def fire(job: Job, given_parameters: object) -> None:
    """One tenant's or action's failure holds up no other; the next tick tries again."""
    parameters = read_parameters(given_parameters, job.parameters)
    now = clock.now()
    with structlog.contextvars.bound_contextvars(source="schedule", job=job.name):
        for tenant_id in Tenant.objects.values_list("id", flat=True):
            for action in [enqueue_due_periods] if job.cron else job.actions:
                try:
                    action(JobCall(Actor.system(tenant_id), parameters, now))
                except Exception:
                    log.exception("A job's action failed.", tenant=tenant_id)
    wake_queues_with_work()
    # Tasks of the other queue belong to its own workers, which have just been woken.
    if own_types := [task_type for task_type in types_of(job) if task_type.queue == job.queue]:
        run_round(job, parameters, own_types, seconds=DRAIN_SECONDS)
