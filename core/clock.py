"""The database's clock is the only business clock, so that workers on different machines agree on what is due."""

from datetime import datetime

from django.db import models
from django.utils import timezone

from core import sql
from core.months import month_of_date


class DbNow(models.Func):
    template = "roofpay_now()"
    output_field = models.DateTimeField()
    allowed_default = True


def now() -> datetime:
    """The time in the business time zone."""
    return timezone.localtime(sql.value("SELECT roofpay_now()", prepare=True), timezone.get_default_timezone())


def current_month() -> int:
    return month_of_date(now())
