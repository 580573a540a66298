"""How often and when a batch is pushed and queried, and until when a request is valid."""

from datetime import datetime, timedelta

MAX_PUSHES = 10
MAX_QUERIES = 10
QUERY_SPAN = timedelta(hours=24)
SUSPENDED_ALERT_AGE = timedelta(hours=24)
REQUEST_LIFETIME = timedelta(minutes=10)

# The pause after each query but the last. The first query follows the push at once.
_QUERY_PAUSES_SECONDS = (15, 60, 300, 900, 3600, 2 * 3600, 4 * 3600, 8 * 3600, 12 * 3600)


def next_push_time(pushes: int, now: datetime) -> datetime:
    return now + timedelta(seconds=min(3600, 30 * 2 ** (pushes - 1)))


def next_query_time(queries: int, now: datetime) -> datetime:
    return now + timedelta(seconds=_QUERY_PAUSES_SECONDS[max(queries, 1) - 1])


def earliest_query_time(queries: int, first_query_time: datetime | None) -> datetime | None:
    """Queries run by hand use up the budget too, so its last one is kept until the span is over."""
    if queries == MAX_QUERIES - 1 and first_query_time is not None:
        return first_query_time + QUERY_SPAN
    return None


def not_after(now: datetime, open_since: datetime, drops_repeats_seconds: int) -> datetime:
    """When the bank must stop honouring a request: never later than it remembers the first one's serials."""
    if not drops_repeats_seconds:
        return now + REQUEST_LIFETIME
    return min(now + REQUEST_LIFETIME, open_since + timedelta(seconds=drops_repeats_seconds))


def may_resend(
    now: datetime, open_since: datetime | None, *, drops_repeats_seconds: int, call_seconds: float, pushes: int
) -> bool:
    """Whether a request made now would end while the bank still drops repeats of the first one."""
    if open_since is None or pushes >= MAX_PUSHES:
        return False
    return now + timedelta(seconds=call_seconds) < open_since + timedelta(seconds=drops_repeats_seconds)


def absence_is_proof(bank_time: datetime | None, last_not_after: datetime | None, *, enforced: bool) -> bool:
    """Whether "not found" means that no request, however late, can still be paid."""
    return enforced and bank_time is not None and last_not_after is not None and bank_time > last_not_after
