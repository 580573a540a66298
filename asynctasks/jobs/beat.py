"""Beat's scheduler."""

import time
from typing import Any

import structlog
from django.db import InterfaceError, OperationalError, connection
from django_celery_beat.schedulers import DatabaseScheduler

RETRY_SECONDS = 1

log = structlog.get_logger(__name__)


class PatientScheduler(DatabaseScheduler):
    """The library's ends if the database is down when it reads the schedules: at its start, and every five minutes."""

    def all_as_schedule(self) -> dict[str, Any]:
        while True:
            try:
                return super().all_as_schedule()
            except (OperationalError, InterfaceError) as error:
                log.warning("The scheduler waits for the database.", cause=str(error))
                connection.close()
                time.sleep(RETRY_SECONDS)
