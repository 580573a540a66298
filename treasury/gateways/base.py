"""The contract between the treasury and a bank. Amounts are whole fen."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from datetime import date, datetime
from enum import StrEnum
from typing import ClassVar

import msgspec

from core.errors import Conflict, Message, RoofpayError
from treasury.statements.entries import Statement
from treasury.statements.sheet_layout import BANK_SHEET


class GatewayKind(StrEnum):
    TJB_PAYMENT = "TJB_PAYMENT"
    BATCH_PAYMENT = "BATCH_PAYMENT"
    MANUAL_FILE = "MANUAL_FILE"
    ISO20022 = "ISO20022"


class GatewaySettings(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, rename="camel"):
    """What an admin configures. Each kind adds its own fields."""

    SECRETS: ClassVar[tuple[str, ...]] = ()  # names of the fields that are never shown again

    # Where the bank books one line per batch, that line holds only the payments that were made.
    failed_lines_not_debited: bool = False
    # For sheets of this account's bank that use other headers: our name for a column, and the bank's.
    statement_columns: dict[str, str] = {}

    def __post_init__(self) -> None:
        if self.statement_columns:
            BANK_SHEET.with_headers(self.statement_columns)

    @property
    def destination(self) -> tuple[str, ...]:
        """The settings that decide who answers for a serial that was sent."""
        return ()


class Capabilities(msgspec.Struct, frozen=True, kw_only=True):
    """What a gateway and its bank can be relied on for. The defaults promise nothing."""

    drops_repeats_seconds: int = 0  # a serial sent again within this period is not paid again; 0: never send again
    enforces_not_after: bool = False
    failed_lines_not_debited: bool = False
    sent_by_hand: bool = False  # a person downloads each batch: workers neither submit nor query it
    reverses: bool = False
    reports_balance: bool = False
    serves_statements: bool = False


class PayingAccount(msgspec.Struct, frozen=True):
    number: str
    name: str
    bank: str


class Payment(msgspec.Struct, frozen=True, gc=False):
    serial: str
    amount_fen: int
    payee_name: str
    payee_card: str
    payee_bank: str
    memo: str


class Submission(msgspec.Struct, frozen=True, kw_only=True):
    batch_no: str
    account: PayingAccount
    payments: Sequence[Payment]
    sent_at: datetime
    not_after: datetime


class Verdict(StrEnum):
    ACCEPTED = "ACCEPTED"  # taken, not yet paid
    PAID = "PAID"
    REFUSED = "REFUSED"  # this request's line was turned down; of an earlier request it proves nothing
    FAILED = "FAILED"  # final for the serial: rejected, failed or voided, and never to be paid
    RETURNED = "RETURNED"  # was paid, and the money has come back
    NOT_FOUND = "NOT_FOUND"  # unknown outcome: a request may still be on its way
    UNKNOWN = "UNKNOWN"  # left out of the answer, "duplicate", or a code that we do not know
    MISMATCH = "MISMATCH"  # the bank names another amount or payee: unknown, and a break


class LineAnswer(msgspec.Struct, frozen=True, gc=False):
    serial: str
    verdict: Verdict
    bank_reference: str = ""
    reason: str = ""  # the bank's code and words, with cards masked, at most 200 characters
    bank_amount_fen: int | None = None  # with MISMATCH: the amount that the bank named


class Answer(msgspec.Struct, frozen=True):
    lines: list[LineAnswer]  # exactly one for each payment asked about, in the same order
    # The bank's own clock. NOT_FOUND is proof only if this is past every `not_after`, and the bank enforces them.
    bank_time: datetime | None = None


class Reversal(msgspec.Struct, frozen=True, gc=False):
    key: str  # stable; the bank carries out one key at most once
    serial: str
    bank_reference: str
    amount_fen: int


class ReversalVerdict(StrEnum):
    ACCEPTED = "ACCEPTED"  # under way: query it
    REVERSED = "REVERSED"
    REFUSED = "REFUSED"  # final: the payment stands
    NOT_FOUND = "NOT_FOUND"  # send it again under the same key
    UNKNOWN = "UNKNOWN"


class ReversalAnswer(msgspec.Struct, frozen=True, gc=False):
    key: str
    verdict: ReversalVerdict
    bank_reference: str = ""
    reason: str = ""


class GatewayError(RoofpayError):
    """A call gave no answer for its lines. Unless it is a `NotTaken`, the bank may have acted on it."""


class OutcomeUnknown(GatewayError):
    """A timeout, a broken connection, a 5xx, or an answer that is unreadable or not the bank's."""


class NotTaken(GatewayError):
    """This request provably had no effect. It says nothing of earlier requests for the same serials."""


class AccountFault(NotTaken):
    """Not taken, for a fault that a person must mend: funds, a wrong paying account, a missing folder."""


class Unsupported(Conflict):
    """The caller asked for something that the gateway does not declare."""


class Gateway(ABC):
    """One way of reaching a bank.

    A gateway touches no database, never repeats a request by itself, and ends each call within `call_seconds`.
    Call it outside any transaction. Every call may raise a `GatewayError`; after any other exception from `submit`
    or `reverse` the outcome is unknown too.
    """

    kind: ClassVar[GatewayKind]
    capabilities: Capabilities
    call_seconds: float = 60

    def prepare(self) -> None:  # noqa: B027
        """Called when an admin saves the settings. Sets up what the gateway needs, or raises `InvalidInput`."""

    @abstractmethod
    def submit(self, submission: Submission) -> Answer:
        """Hand over a batch's payments, once they are committed as SENDING."""

    @abstractmethod
    def query(self, account: PayingAccount, batch_no: str, payments: Sequence[Payment]) -> Answer:
        """Ask what became of payments. It moves no money, and never answers REFUSED."""

    def reverse(self, account: PayingAccount, reversals: Sequence[Reversal]) -> list[ReversalAnswer]:
        """Ask for paid amounts back. One answer for each reversal, in order. Needs `reverses`."""
        raise self._unsupported(Message("reversals"))

    def query_reversals(self, account: PayingAccount, reversals: Sequence[Reversal]) -> list[ReversalAnswer]:
        """Ask what became of reversals. One answer for each, in order. Needs `reverses`."""
        raise self._unsupported(Message("reversals"))

    def balance(self, account: PayingAccount) -> int:
        """The fen that the account can still pay out. Needs `reports_balance`."""
        raise self._unsupported(Message("a balance"))

    def statements(self, account: PayingAccount, since: date, until: date) -> Iterator[Statement]:
        """What the bank has to say of these days, both included. Needs `serves_statements`.

        A gateway with an inbox gives whatever waits there, whatever its days. Finish each statement with
        `acknowledge` or `set_aside`; one that gets neither is given again.
        """
        raise self._unsupported(Message("statements"))

    def acknowledge(self, statement: Statement) -> None:  # noqa: B027
        """Called once the statement's entries are committed."""

    def set_aside(self, statement: Statement, reason: Message) -> None:  # noqa: B027
        """Called when the statement's entries raised `UnreadableStatement`."""

    def _unsupported(self, operation: Message) -> Unsupported:
        return Unsupported(
            "The {kind} gateway does not offer {operation}.",
            code="gateway_unsupported",
            kind=self.kind.value,
            operation=operation,
        )
