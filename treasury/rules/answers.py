"""What a bank's answer for one payment means for its detail. Anything short of a final word is unknown."""

from functools import cache
from typing import NamedTuple

from treasury.gateways.base import Verdict
from treasury.rules.states import FAILED, OPEN, PAID, DetailStatus, Reason

S = DetailStatus


class Reading(NamedTuple):
    status: DetailStatus
    reason: Reason | None = None


_FINAL = {
    Verdict.PAID: Reading(S.PAY_SUCCESS),
    Verdict.FAILED: Reading(S.PAY_FAIL, Reason.BANK_FAILED),
    # Debited and credited before we knew it as paid.
    Verdict.RETURNED: Reading(S.PAY_FAIL, Reason.BANK_RETURNED),
}
_NOT_FINAL = {
    Verdict.ACCEPTED: Reading(S.WAIT_QUERY),
    Verdict.NOT_FOUND: Reading(S.SUSPENDED, Reason.NOT_FOUND),
    Verdict.UNKNOWN: Reading(S.SUSPENDED, Reason.NO_ANSWER),
    Verdict.MISMATCH: Reading(S.SUSPENDED, Reason.ANSWER_MISMATCH),
}
_FIRST_REQUEST = _FINAL | _NOT_FINAL | {Verdict.REFUSED: Reading(S.PUSH_PAY_FAIL, Reason.BANK_REFUSED)}
# A refused resend says nothing of the request before it.
_LATER_REQUEST = _FINAL | _NOT_FINAL


@cache
def read_answer(status: DetailStatus, verdict: Verdict, *, never_arrived: bool) -> Reading | None:
    """The state that an answer calls for, or None if it changes nothing.

    `never_arrived`: the bank has never acknowledged the serial, and can no longer take any request for it.
    """
    if status is S.SENDING:
        return _FIRST_REQUEST[verdict]
    if status in OPEN:
        if verdict is Verdict.NOT_FOUND and never_arrived:
            return Reading(S.PAY_FAIL, Reason.NEVER_RECEIVED)
        return _LATER_REQUEST.get(verdict)
    if status in PAID and verdict is Verdict.RETURNED:
        return Reading(S.RETURNED, Reason.BANK_RETURNED)
    return None


@cache
def contradicts(status: DetailStatus, verdict: Verdict) -> bool:
    """Whether an answer goes against what is already settled."""
    if verdict is Verdict.PAID:
        return status in FAILED or status in (S.WAIT_PUSH, S.CANCELLED)
    return verdict is Verdict.FAILED and status in PAID
