"""The ways in which the bank's word and ours can differ, and how each difference may end."""

from collections.abc import Mapping
from enum import StrEnum

from treasury.rules.states import PAID, DetailStatus


class BreakKind(StrEnum):
    NOT_AT_BANK = "NOT_AT_BANK"  # paid here; the bank reports a failure, or its statement has no such debit
    PAID_AT_BANK = "PAID_AT_BANK"  # debited at the bank; failed, unsent or cancelled here
    ABSENT_HERE = "ABSENT_HERE"  # debited under our prefix; no such detail here
    UNMATCHED_CREDIT = "UNMATCHED_CREDIT"
    OTHER_AMOUNT = "OTHER_AMOUNT"
    OTHER_ACCOUNT = "OTHER_ACCOUNT"  # another payee's card, or another paying account
    PAID_TWICE = "PAID_TWICE"
    CONFLICTING_ENTRIES = "CONFLICTING_ENTRIES"  # both a debit and a failure, for a detail that is still open

    ANSWER_DIFFERS = "ANSWER_DIFFERS"  # a gateway's answer names another amount or payee
    ANSWER_CONTRADICTS = "ANSWER_CONTRADICTS"  # a gateway's answer contradicts its earlier final one
    OUTDATED_ORDER = "OUTDATED_ORDER"  # money moved for an older version of the order


# Matching neither opens these nor closes them.
FROM_ANSWERS = frozenset({BreakKind.ANSWER_DIFFERS, BreakKind.ANSWER_CONTRADICTS, BreakKind.OUTDATED_ORDER})


class Resolution(StrEnum):
    PAID = "PAID"  # the bank is right: the failed detail becomes paid
    RECOVERED = "RECOVERED"  # the duplicate debit came back, and that is booked
    EXPLAINED = "EXPLAINED"  # a person's note, confirmed by another where needed; no detail changes
    SETTLED_BY_HAND = "SETTLED_BY_HAND"  # two people settled the detail
    MATCHED = "MATCHED"  # later entries or answers removed the difference


# What a person may choose. Turning a paid detail into an unpaid one always takes two, as a manual settlement.
CHOICES: Mapping[Resolution, frozenset[BreakKind]] = {
    Resolution.PAID: frozenset({BreakKind.PAID_AT_BANK, BreakKind.ANSWER_CONTRADICTS}),
    Resolution.RECOVERED: frozenset({BreakKind.PAID_TWICE}),
    Resolution.EXPLAINED: frozenset(BreakKind),
}


def takes_two_to_explain(kind: BreakKind, status: DetailStatus) -> bool:
    """Whether a break on a detail may be all that keeps money which the bank has paid from being paid again."""
    return status not in PAID and kind is not BreakKind.UNMATCHED_CREDIT
