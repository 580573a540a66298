"""The two Celery tasks. Both only make a worker look at the database."""

from typing import Any

import structlog
from celery import shared_task, signals
from django.db import close_old_connections

from asynctasks import kicks, pool, registry, shutdown
from asynctasks.draining import drain_queue
from asynctasks.jobs import firing, schedules
from asynctasks.jobs.definition import all_jobs, find_job
from asynctasks.states import Trigger
from asynctasks.types import Queue

log = structlog.get_logger(__name__)


@shared_task(name=kicks.WAKE_TASK)
def wake(queue: str) -> None:
    with shutdown.sigterm_at_a_safe_point():
        drain_queue(Queue(queue), Trigger.KICK)


@shared_task(name=schedules.FIRE_TASK)
def fire(job_name: str, parameters: object) -> None:
    job = find_job(job_name)
    with shutdown.sigterm_at_a_safe_point():
        try:
            firing.fire(job, parameters)
        finally:
            # Kicks were merged into this message while it waited, so it is a wake-up too.
            drain_queue(job.queue, Trigger.SCHEDULE)


@signals.task_prerun.connect
def _check_the_connection(**_: Any) -> None:
    """Celery reuses it unchecked, so after a restart of PostgreSQL this process would fail every message for good."""
    close_old_connections()


@signals.worker_shutting_down.connect
def _tell_the_pool(**_: Any) -> None:
    shutdown.request_of_whole_worker()
    log.info("Shutting down; tasks are given back at their next safe point.")


@signals.worker_init.connect
def _prepare_before_forking(**_: Any) -> None:
    pool.watch_sockets_without_epoll()
    registry.task_types()
    all_jobs()


@signals.worker_ready.connect
def _look_for_waiting_work(**_: Any) -> None:
    for queue in Queue:
        kicks.wake(queue)


@signals.setup_logging.connect
def _keep_the_logging_of_the_settings(**_: Any) -> None:
    """Celery sets up its own logging unless this signal has a receiver."""
