"""What becomes of a refresh that was announced ahead of the cycle change it serves."""

from enum import StrEnum
from typing import Final

PATIENCE_SECONDS: Final = 3600


class Readiness(StrEnum):
    ACTIVATE = "ACTIVATE"
    WAIT = "WAIT"
    OVERTAKEN = "OVERTAKEN"
    NEVER_COMMITTED = "NEVER_COMMITTED"


def judge_prepared(*, expected_version: int, stored_version: int | None, age_seconds: float) -> Readiness:
    """An unknown stored version proves nothing, so it never cancels the refresh, however old."""
    if stored_version is None:
        return Readiness.WAIT
    if stored_version == expected_version:
        return Readiness.ACTIVATE
    if stored_version > expected_version:
        return Readiness.OVERTAKEN
    return Readiness.NEVER_COMMITTED if age_seconds > PATIENCE_SECONDS else Readiness.WAIT
