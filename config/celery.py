"""The Celery app. Start a worker with `celery -A config.celery worker -Q payments`, and another with `-Q bulk`."""

import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")

app = Celery("roofpay", include=["asynctasks.worker"])
app.config_from_object("django.conf:settings", namespace="CELERY")
