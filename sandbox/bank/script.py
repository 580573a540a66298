"""How the sandbox bank can be told to behave, and what it reports of itself."""

from collections.abc import Sequence
from datetime import date
from enum import StrEnum

import msgspec

from treasury.gateways.protocol import Operation


class Booking(StrEnum):
    PER_LINE = "PER_LINE"
    BATCH_NET = "BATCH_NET"  # one debit per batch, of the lines that were paid
    BATCH_GROSS = "BATCH_GROSS"  # one debit of all accepted lines; the failed ones are credited the next day


class Behaviour(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    drops_repeats_seconds: int = 7 * 86400  # 0: a repeated serial is paid again
    enforces_not_after: bool = True
    booking: Booking = Booking.PER_LINE
    available_fen: int = 10**15  # shared by all accounts; falls with each payment
    closed_accounts: frozenset[str] = frozenset()
    clock_offset_seconds: float = 0


class Fate(StrEnum):
    """What really happens to a line, or to a reversal."""

    PAY = "PAY"
    REFUSE = "REFUSE"
    FAIL = "FAIL"  # accepted, and found failed by the first query
    PAY_LATER = "PAY_LATER"  # accepted, and pending until the bank is told to settle
    FAIL_LATER = "FAIL_LATER"
    DROP = "DROP"  # neither recorded nor answered


class Telling(StrEnum):
    """What the bank says of a line."""

    TRUTH = "TRUTH"
    LEFT_OUT = "LEFT_OUT"  # of this answer
    SILENT = "SILENT"  # left out of every answer: only the statement tells
    OTHER_AMOUNT = "OTHER_AMOUNT"
    OTHER_PAYEE = "OTHER_PAYEE"
    UNKNOWN_CODE = "UNKNOWN_CODE"


class Fault(StrEnum):
    """What happens to a whole request. Only the last four let the bank act on it at once."""

    BUSY = "BUSY"  # a signed "not taken"
    LOSE_REQUEST = "LOSE_REQUEST"
    HOLD_REQUEST = "HOLD_REQUEST"  # the connection breaks, and the request arrives when it is released
    ERROR_BEFORE = "ERROR_BEFORE"
    ERROR_AFTER = "ERROR_AFTER"
    LOSE_ANSWER = "LOSE_ANSWER"
    GARBAGE = "GARBAGE"
    REPEAT_ANSWER = "REPEAT_ANSWER"  # the previous request's answer, with its signature


class Rule(msgspec.Struct, forbid_unknown_fields=True, omit_defaults=True):
    """Picks requests, and lines in them, by every condition that is given. Of two rules for a line the first wins."""

    operation: Operation = Operation.SUBMIT
    batch_no: str | None = None
    serials: frozenset[str] | None = None
    cards: frozenset[str] | None = None
    positions: tuple[int, int] | None = None  # first and last line of the request, from 1
    nth: int | None = None  # only the nth of the requests that match from now on
    times: int | None = None  # only the first so many of them

    fate: Fate = Fate.PAY
    reason: str = "AC04 账户已销户"
    telling: Telling = Telling.TRUTH
    fault: Fault | None = None
    delay_seconds: float = 0  # between acting and answering

    matches_so_far: int = 0

    def picks(self, position: int, serial: str, card: str) -> bool:
        return (
            (self.serials is None or serial in self.serials)
            and (self.cards is None or card in self.cards)
            and (self.positions is None or self.positions[0] <= position <= self.positions[1])
        )

    def fires(self, operation: Operation, batch_no: str, lines: Sequence[tuple[str, str]]) -> bool:
        """Count this request, given its serials and cards, and say whether the rule applies to it."""
        if operation != self.operation or self.batch_no not in (None, batch_no):
            return False
        if lines and not any(self.picks(position, *line) for position, line in enumerate(lines, 1)):
            return False
        self.matches_so_far += 1
        return self.nth in (None, self.matches_so_far) and (self.times is None or self.matches_so_far <= self.times)


class JournalEntry(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """Money that reached a payee (PAYMENT) or came back from one (RETURN, REVERSAL)."""

    id: int
    day: date
    type: str
    account: str
    batch_no: str
    serial: str
    card: str
    amount_fen: int
    memo: str


class Totals(msgspec.Struct, frozen=True):
    payments: int
    paid_fen: int
    returns: int
    returned_fen: int
    reversals: int
    reversed_fen: int
    pending: int
    requests: dict[str, int]  # by operation, since the bank started
