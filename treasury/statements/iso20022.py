"""Reads whichever of pain.002, camt.053 and camt.054 a file holds, in any version or national namespace."""

from collections.abc import Iterable, Iterator
from typing import IO

from core.errors import Message
from core.sheets.limits import MAX_ROWS
from treasury.statements import camt, pain002
from treasury.statements.entries import StatementEntry, UnreadableStatement
from treasury.statements.xml_records import read_records


def iso_entries(stream: IO[bytes], warnings: list[Message]) -> Iterator[StatementEntry]:
    bookings, count, doubted = camt.CamtReader(warnings), 0, 0
    for record in read_records(stream, camt.MESSAGES | pain002.MESSAGES):
        entries: Iterable[StatementEntry]
        if record.kind in pain002.KINDS:
            entries = filter(None, [pain002.entry_of(record, count + 1)])
        else:
            entries = bookings.entries_of(record, count + 1)
        for entry in entries:
            count += 1
            if count > MAX_ROWS:
                raise UnreadableStatement("The file has more than {limit} rows.", code="too_many_rows", limit=MAX_ROWS)
            doubted += entry.doubted
            yield entry
    if doubted:
        warnings.append(
            Message("{count} rejections are worded as a repeat or a timeout, so they settle nothing.", count=doubted)
        )
