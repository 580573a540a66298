"""The one table that joins each task type to its handler. This is how a lower app reaches a higher one."""

from collections.abc import Callable

from asynctasks.alerts import DELIVER_ALERTS, deliver_alerts
from asynctasks.jobs.durable import CALENDAR_JOB, REQUESTED_JOB, run_job_task
from asynctasks.registry import Handlers
from payments.snapshots.requests import SNAPSHOT_REFRESH
from payments.snapshots.worker import refresh_snapshots

HANDLERS: Handlers = {
    SNAPSHOT_REFRESH: refresh_snapshots,
    CALENDAR_JOB: run_job_task,
    REQUESTED_JOB: run_job_task,
    DELIVER_ALERTS: deliver_alerts,
}

KAFKA_RECEIVERS: dict[str, Callable[[bytes], None]] = {}
