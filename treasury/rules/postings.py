"""What a move of details posts to the ledger. Debits are positive, credits negative."""

from enum import StrEnum
from typing import NamedTuple

from treasury.rules.states import IN_FLIGHT, PAID, DetailStatus


class EntryKind(StrEnum):
    DETAILS = "DETAILS"  # a step of a batch
    OFFLINE = "OFFLINE"  # a payment made outside the treasury
    BREAK = "BREAK"  # money that the bank moved beyond our details, or its recovery


class Posting(NamedTuple):
    rent: int = 0
    payable: int = 0
    in_transit: int = 0
    suspense: int = 0
    bank: int = 0


def standing(status: DetailStatus | None, fen: int) -> Posting:
    """What the ledger holds for money in this state.

    A detail that ends unpaid holds nothing: its bill is open again, and the order that pays it books the rent anew.
    """
    if status is DetailStatus.WAIT_PUSH:
        return Posting(rent=fen, payable=-fen)
    if status in IN_FLIGHT:
        return Posting(rent=fen, in_transit=-fen)
    if status is DetailStatus.SUSPENDED:
        return Posting(rent=fen, suspense=-fen)
    if status in PAID:
        return Posting(rent=fen, bank=-fen)
    return Posting()


def posting_for(source: DetailStatus | None, target: DetailStatus, fen: int) -> Posting:
    """The entry for a move; `source` is None for new details. All zeros when the money stays where it is."""
    return Posting(
        *(after - before for before, after in zip(standing(source, fen), standing(target, fen), strict=True))
    )


def offline_posting(fen: int) -> Posting:
    return standing(DetailStatus.PAY_SUCCESS, fen)


def offline_source_key(result_id: int | str) -> str:
    return f"result:{result_id}"


def break_posting(debited_fen: int) -> Posting:
    """Money that left the bank account with no detail to explain it; negative when it comes back."""
    return Posting(suspense=debited_fen, bank=-debited_fen)


def is_red_letter(posting: Posting) -> bool:
    """An entry that takes back rent, or money that had left the bank."""
    return posting.rent < 0 or posting.bank > 0
