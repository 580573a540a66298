"""Reads a statement to its end before any of it is stored, in constant memory."""

import hashlib
import re
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import date
from itertools import islice
from typing import IO

import msgspec

from treasury.rules.evidence import Says
from treasury.rules.serials import BATCH_NO_WIDTH
from treasury.statements.entries import Direction, Outcome, StatementEntry, UnreadableStatement

ROWS_PER_CHUNK = 5000
_SEEN_BITS = 2**27
_TOO_MANY_FEN = 10**18
_LONGEST_REFERENCE = 100
_REPORTS = {
    Outcome.PAID: Says.REPORTED_PAID,
    Outcome.FAILED: Says.REPORTED_FAILED,
    Outcome.RETURNED: Says.REPORTED_RETURNED,
    Outcome.ACCEPTED: Says.REPORTED_ACCEPTED,
}


class Row(msgspec.Struct, array_like=True, gc=False):
    """The columns of a `BankEntry`, in the order in which its manager reads them."""

    fingerprint: int
    occurrence: int
    batch_no: str
    reference: str
    says: int
    form: int
    amount_fen: int | None
    currency: str
    account_number: str
    payee_card: str
    payee_name: str
    bank_reference: str
    booked_on: date | None
    reason: str


class Spool:
    def __init__(self, file: IO[bytes], prefix: str, account_number: str) -> None:
        self.entry_count = self.foreign_count = 0
        self._file = file
        self._chunk_sizes: list[int] = []
        self._account_number = account_number
        self._ours = re.compile(rf"({re.escape(prefix)}[A-Z2-7]{{{BATCH_NO_WIDTH - len(prefix)}}})([0-9]{{4,5}})?")
        # Only a fingerprint whose bit was already set can be a repeat, so only those few need counting.
        self._seen = bytearray(_SEEN_BITS // 8)
        self._maybe_repeated: set[int] = set()

    def fill(self, entries: Iterable[StatementEntry]) -> None:
        rows = map(self._row, entries)
        while chunk := list(islice(rows, ROWS_PER_CHUNK)):
            self.entry_count += len(chunk)
            encoded = msgspec.json.encode(chunk)
            # What the database would refuse must be found now, not when half the statement is stored.
            if b"\\u0000" in encoded or any((row.amount_fen or 0) >= _TOO_MANY_FEN for row in chunk):
                raise UnreadableStatement("An entry has a NUL character or an impossible amount.", code="bad_entry")
            self._chunk_sizes.append(self._file.write(encoded))

    def chunks(self) -> Iterator[bytes]:
        """JSON arrays of rows, with equal entries numbered: two real, equal debits stay two."""
        occurrences: Counter[int] = Counter()
        self._file.seek(0)
        for size in self._chunk_sizes:
            chunk = msgspec.json.decode(self._file.read(size), type=list[Row])
            for row in chunk:
                if row.fingerprint in self._maybe_repeated:
                    occurrences[row.fingerprint] = row.occurrence = occurrences[row.fingerprint] + 1
            yield msgspec.json.encode(chunk)

    def _row(self, entry: StatementEntry) -> Row:
        batch_no, reference = self._place(entry)
        says, account = _says(entry), entry.account_number or self._account_number
        # The bank's number alone tells bookings apart: a notice that is repeated may carry a later day.
        day = None if entry.bank_reference else entry.booked_on
        identity = (batch_no, reference, says, entry.amount_fen, account, entry.bank_reference, day)
        packed = msgspec.msgpack.encode(identity if batch_no else (*identity, entry.payee_card, entry.payee_name))
        fingerprint = int.from_bytes(hashlib.blake2b(packed, digest_size=8).digest(), signed=True)
        byte, bit = (fingerprint % _SEEN_BITS) >> 3, 1 << (fingerprint & 7)
        if self._seen[byte] & bit:
            self._maybe_repeated.add(fingerprint)
        self._seen[byte] |= bit
        form = bool(entry.bank_reference) + 2 * bool(day) + 4 * bool(account)
        return Row(
            *(fingerprint, 1, batch_no, reference, says, form, entry.amount_fen, entry.currency, account),
            *(entry.payee_card, entry.payee_name, entry.bank_reference, entry.booked_on, entry.reason),
        )

    def _place(self, entry: StatementEntry) -> tuple[str, str]:
        """Our batch number, or nothing; and the serial, or nothing where the entry is the whole batch's."""
        if named := self._ours.fullmatch(entry.reference.upper()):
            return named[1], named[0] if named[2] else ""
        if named := self._ours.fullmatch(entry.batch_reference.upper()):
            # A booking may carry the bank's own voucher number. A report on some unknown line is not the batch's.
            return named[1], "" if entry.booked else entry.reference[:_LONGEST_REFERENCE]
        self.foreign_count += 1
        return "", entry.reference


@contextmanager
def empty_spool(prefix: str, account_number: str) -> Iterator[Spool]:
    with tempfile.TemporaryFile() as file:
        yield Spool(file, prefix, account_number)


def _says(entry: StatementEntry) -> Says:
    if entry.doubted:
        return Says.NOTHING
    if not entry.booked:
        return _REPORTS.get(entry.outcome, Says.NOTHING)
    if entry.direction is Direction.DEBIT:
        return Says.DEBITED
    return Says.REVERSED if entry.reversal_key else Says.CREDITED
