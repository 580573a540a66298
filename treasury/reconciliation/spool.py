"""Reads a statement to its end before any of it is stored, in constant memory."""

import hashlib
import re
import struct
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from itertools import islice
from typing import IO

import msgspec

from treasury.models.statements import NewEntry
from treasury.rules.evidence import Says
from treasury.rules.serials import BATCH_NO_WIDTH
from treasury.statements.entries import Direction, Outcome, StatementEntry, UnreadableStatement

ROWS_PER_CHUNK = 5000
_SEEN_BITS = 2**27
_TOO_MANY_FEN = 10**18
_LONGEST_REFERENCE = 100
_pack, _as_bigint = msgspec.msgpack.Encoder().encode, struct.Struct(">q").unpack_from
_REPORTS = {
    Outcome.PAID: Says.REPORTED_PAID,
    Outcome.FAILED: Says.REPORTED_FAILED,
    Outcome.RETURNED: Says.REPORTED_RETURNED,
    Outcome.ACCEPTED: Says.REPORTED_ACCEPTED,
}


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
            if b"\\" in encoded and b"\\u0000" in encoded:  # the first test is much the quicker
                raise _unstorable()
            self._chunk_sizes.append(self._file.write(encoded))

    def chunks(self) -> Iterator[list[NewEntry]]:
        """Equal entries are numbered: two real, equal debits stay two."""
        occurrences: Counter[int] = Counter()
        self._file.seek(0)
        for size in self._chunk_sizes:
            chunk = msgspec.json.decode(self._file.read(size), type=list[NewEntry])
            for row in chunk:
                if row.fingerprint in self._maybe_repeated:
                    occurrences[row.fingerprint] = row.occurrence = occurrences[row.fingerprint] + 1
            yield chunk

    def _row(self, entry: StatementEntry) -> NewEntry:
        batch_no, reference = self._place(entry)
        says = _says(entry.doubted, entry.booked, entry.outcome, entry.direction, bool(entry.reversal_key))
        account = entry.account_number or self._account_number
        fen, bank_reference = entry.amount_fen, entry.bank_reference
        if fen and fen >= _TOO_MANY_FEN:
            raise _unstorable()
        # The bank's number alone tells bookings apart: a notice that is repeated may carry a later day.
        day = None if bank_reference else entry.booked_on
        identity = (batch_no, reference, says, fen, account, bank_reference, day)
        packed = _pack(identity if batch_no else (*identity, entry.payee_card, entry.payee_name))
        fingerprint = _as_bigint(hashlib.blake2s(packed).digest())[0]
        byte, bit = (fingerprint % _SEEN_BITS) >> 3, 1 << (fingerprint & 7)
        if self._seen[byte] & bit:
            self._maybe_repeated.add(fingerprint)
        self._seen[byte] |= bit
        return NewEntry(
            fingerprint,
            1,
            batch_no,
            reference,
            says,
            (1 if bank_reference else 2 if day else 0) + (4 if account else 0),
            None if fen is None else f"{fen}e-2",
            entry.currency,
            account,
            entry.payee_card,
            entry.payee_name,
            bank_reference,
            entry.booked_on,
            entry.reason,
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


def _unstorable() -> UnreadableStatement:
    """What the database would refuse must be found while reading, not when half the statement is stored."""
    return UnreadableStatement("An entry has a NUL character or an impossible amount.", code="bad_entry")


@cache
def _says(doubted: bool, booked: bool, outcome: Outcome, direction: Direction, is_reversal: bool) -> int:
    if doubted:
        return Says.NOTHING.value
    if not booked:
        return _REPORTS.get(outcome, Says.NOTHING).value
    if direction is Direction.DEBIT:
        return Says.DEBITED.value
    return (Says.REVERSED if is_reversal else Says.CREDITED).value
