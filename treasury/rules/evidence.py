"""Adding up what the bank's entries say of one payment, and what that means for its detail."""

from collections import Counter
from collections.abc import Sequence
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from treasury.rules.breaks import BreakKind
from treasury.rules.states import OPEN, PAID, DetailStatus

S = DetailStatus


class Says(IntEnum):
    DEBITED = 1
    CREDITED = 2
    REVERSED = 3  # the credit that carries out a reversal of ours
    REPORTED_PAID = 4
    REPORTED_FAILED = 5
    REPORTED_RETURNED = 6
    REPORTED_ACCEPTED = 7
    NOTHING = 8


class Evidence(NamedTuple):
    """What the entries that agree with a detail in amount and accounts say of it."""

    debits: int = 0
    credits: int = 0
    in_batch_debit: bool = False  # the bank's one line for the batch includes it, which alone settles nothing
    by_reversal: bool = False
    failed: bool = False
    accepted: bool = False


class Judgement(NamedTuple):
    status: DetailStatus
    kind: BreakKind | None = None
    times: int = 1  # the break is for this many times the detail's amount
    recovered_times: int = 0
    confirmed: bool = False  # the bank's entries bear out that it is paid, or reversed


@lru_cache(maxsize=1024)
def weigh(entries: Sequence[tuple[int, int]]) -> Evidence:
    """`entries` holds (says, form) of each entry, where the form tells which identifying fields it has.

    One movement of money can be told in several forms: on a result sheet, on a statement with the bank's number, in
    an export without it. Only entries of one form are surely different movements, so the forms are not added up.
    """
    counts = Counter(entries)
    said = {says for says, _ in entries}

    def most(*kinds: Says) -> int:
        return max((count for (says, _), count in counts.items() if says in kinds), default=0)

    credits_by_form = Counter(form for says, form in entries if says in (Says.CREDITED, Says.REVERSED))
    returned = int(Says.REPORTED_RETURNED in said)
    return Evidence(
        debits=max(most(Says.DEBITED, Says.REPORTED_PAID), returned),
        credits=max([returned, *credits_by_form.values()]),
        by_reversal=Says.REVERSED in said,
        failed=Says.REPORTED_FAILED in said,
        accepted=Says.REPORTED_ACCEPTED in said,
    )


@lru_cache(maxsize=1024)
def judge(status: DetailStatus, evidence: Evidence, *, complete: bool, held_as_failed: bool = False) -> Judgement:
    """`complete` says that statements cover the batch's whole life, so that a paid detail must be on them.

    A RETURNED detail that is `held_as_failed` was never paid, in two people's word: no credit is on its way.
    """
    if status is S.RETURNED and held_as_failed and not evidence.credits:
        return _judge_unpaid(status, evidence)
    if status in OPEN:
        return _judge_open(status, evidence)
    if status in PAID or status in (S.REFUNDED, S.RETURNED):
        return _judge_once_paid(status, evidence, complete)
    return _judge_unpaid(status, evidence)


def _judge_open(status: DetailStatus, evidence: Evidence) -> Judgement:
    debits = max(evidence.debits, evidence.in_batch_debit)
    if debits and evidence.credits >= debits:
        return _judge_unpaid(S.PAY_FAIL, evidence)
    if evidence.debits and evidence.failed:
        return Judgement(status, BreakKind.CONFLICTING_ENTRIES)
    if evidence.debits:
        return _judge_once_paid(S.PAY_SUCCESS, evidence, complete=False)
    if evidence.failed:
        return _judge_unpaid(S.PAY_FAIL, evidence)
    if evidence.credits:
        return Judgement(status, BreakKind.UNMATCHED_CREDIT, evidence.credits)
    # An old "accepted" must not take a detail off the attention list that was suspended since.
    return Judgement(S.WAIT_QUERY if evidence.accepted and status is S.SENDING else status)


def _judge_unpaid(status: DetailStatus, evidence: Evidence) -> Judgement:
    out = max(evidence.debits, evidence.in_batch_debit) - evidence.credits
    if out == 0:
        return Judgement(status)
    return Judgement(status, BreakKind.PAID_AT_BANK if out > 0 else BreakKind.UNMATCHED_CREDIT, abs(out))


def _judge_once_paid(status: DetailStatus, evidence: Evidence, complete: bool) -> Judgement:
    """Credits first make good duplicate debits. Only the one after them takes the payment itself back."""
    debited = bool(evidence.debits or evidence.in_batch_debit)
    duplicates = max(evidence.debits - 1, 0)
    credits = evidence.credits
    if status in PAID and credits > duplicates:
        status = S.REFUNDED if status is S.REFUNDING and evidence.by_reversal else S.RETURNED
    taken_back = status not in PAID
    spare_credits = max(credits - (taken_back or evidence.by_reversal), 0)
    confirmed = credits > 0 if taken_back else debited and not evidence.failed
    if spare_credits > duplicates:
        return Judgement(status, BreakKind.UNMATCHED_CREDIT, spare_credits - duplicates, confirmed=confirmed)
    if duplicates:
        return Judgement(status, BreakKind.PAID_TWICE, duplicates, spare_credits, confirmed)
    if not taken_back and (evidence.failed or (complete and not debited)):
        return Judgement(status, BreakKind.NOT_AT_BANK)
    return Judgement(status, confirmed=confirmed)
