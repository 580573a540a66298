"""Reads a statement, a notification or a result file. The content decides the format. Needs no database."""

import codecs
from collections.abc import Iterator, Mapping
from typing import IO

from core.errors import Message
from core.sheets.errors import FileRefused
from core.sheets.reader import Source, open_file
from treasury.statements.entries import Statement, StatementEntry, UnreadableStatement
from treasury.statements.iso20022 import iso_entries
from treasury.statements.sheets import sheet_entries


def read_statement(
    source: Source, name: str = "", mapping: Mapping[str, str] | None = None, *, xml_only: bool = False
) -> Statement:
    """`mapping` gives a sheet's own header for some of our column names."""
    warnings: list[Message] = []
    return Statement(name, _entries(source, mapping or {}, xml_only, warnings), warnings)


def _entries(
    source: Source, mapping: Mapping[str, str], xml_only: bool, warnings: list[Message]
) -> Iterator[StatementEntry]:
    try:
        with open_file(source) as stream:
            if xml_only or _is_xml(stream):
                yield from iso_entries(stream, warnings)
            else:
                yield from sheet_entries(stream, mapping, warnings)
    except FileRefused as refusal:
        raise UnreadableStatement(refusal.message, code=refusal.code, errors=refusal.errors) from None


def _is_xml(stream: IO[bytes]) -> bool:
    start = stream.read(256)
    stream.seek(0)
    return start.lstrip(codecs.BOM_UTF8 + codecs.BOM_UTF16 + b"\0 \t\r\n").startswith(b"<")
