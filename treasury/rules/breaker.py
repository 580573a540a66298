"""When a run has gone wrong enough to stop sending."""

from collections.abc import Iterable, Sequence

RECENT_BATCHES = 50
FAILING_REQUESTS = 3


def order_trips(outcomes: Iterable[tuple[int, int]], *, percent: int, minimum: int) -> bool:
    """`outcomes` holds (bad, good) per batch, latest news first; bad is failed or unknown.

    One batch alone, or the latest ones together, can trip it: a long good start must not hide a bad end.
    """

    def too_many(bad: int, good: int) -> bool:
        return bad >= minimum and bad * 100 > (bad + good) * percent

    recent_bad = recent_good = 0
    for bad, good in outcomes:
        recent_bad += bad
        recent_good += good
        if too_many(bad, good) or too_many(recent_bad, recent_good):
            return True
    return False


def gateway_trips(unanswered: Sequence[bool]) -> bool:
    """`unanswered` says of a gateway's latest pushes whether their outcome was unknown."""
    return len(unanswered) >= FAILING_REQUESTS and all(unanswered[:FAILING_REQUESTS])
