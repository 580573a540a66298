"""How a try to tell a partner can end, and what follows from each ending."""

from enum import IntEnum, StrEnum


class LogType(IntEnum):
    UNQUALIFIED_BILLS = 30  # recorded only; never sent
    REVIEW_RESULT = 50


class LogStatus(IntEnum):
    WAIT_PROCESS = 10
    SUCCESS = 20
    FAIL = 30


class Outcome(StrEnum):
    DELIVERED = "DELIVERED"
    SKIPPED = "SKIPPED"
    NOT_SENT = "NOT_SENT"
    REFUSED = "REFUSED"
    UNKNOWN = "UNKNOWN"


class Shown(StrEnum):
    """What people see of a notice. Of several pages, the first of these that any page has stands for all."""

    UNKNOWN = "UNKNOWN"
    REFUSED = "REFUSED"
    NOT_SENT = "NOT_SENT"
    WAITING = "WAITING"
    SKIPPED = "SKIPPED"
    DELIVERED = "DELIVERED"
    RECORDED_ONLY = "RECORDED_ONLY"


def status_after(outcome: Outcome) -> LogStatus:
    return LogStatus.SUCCESS if outcome in (Outcome.DELIVERED, Outcome.SKIPPED) else LogStatus.FAIL


def shown(log_type: int, status: int, outcome: str | None) -> Shown:
    if log_type == LogType.UNQUALIFIED_BILLS:
        return Shown.RECORDED_ONLY
    return Shown.WAITING if status == LogStatus.WAIT_PROCESS or outcome is None else Shown(outcome)
