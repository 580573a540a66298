"""The Celery app. Start a worker with `celery -A config.celery worker -Q payments`, and another with `-Q bulk`."""

import os
from pathlib import Path

from celery import Celery, signals

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")

app = Celery("roofpay", include=["asynctasks.worker"])
app.config_from_object("django.conf:settings", namespace="CELERY")


@signals.worker_ready.connect
def _announce_readiness(**_: object) -> None:
    """A worker has no port to probe, so whoever started it may name a file to watch."""
    if path := os.environ.get("WORKER_READY_FILE"):
        Path(path).touch()
