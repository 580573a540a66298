"""When a cron line is due in the business time zone. No database."""

from collections.abc import Iterator
from datetime import UTC, datetime
from itertools import takewhile

from cronsim import CronSim, CronSimError

from core.errors import InvalidInput


def fire_times(cron: str, after: datetime, *, backward: bool = False) -> Iterator[datetime]:
    """In the zone of `after`. As in Debian's cron, a skipped hour fires when it ends and a repeated one fires once."""
    try:
        if len(cron.split()) != 5:
            raise CronSimError("Wrong number of fields")
        return CronSim(cron, after, reverse=backward)
    except CronSimError as error:
        raise InvalidInput("{cron} is not a cron line: {cause}.", code="invalid_cron", cron=cron, cause=error) from None


def periods_between(cron: str, since: datetime, now: datetime) -> list[datetime]:
    """Oldest first. Two times of one zone compare by the wall clock, so compare them in UTC."""
    times = fire_times(cron, since.astimezone(now.tzinfo))
    return list(takewhile(lambda time: time.astimezone(UTC) <= now.astimezone(UTC), times))


def latest_period(cron: str, now: datetime) -> datetime:
    return next(fire_times(cron, now, backward=True), now)
