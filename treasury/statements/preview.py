"""How `read statement` shows a file, and the template of a statement sheet."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from core.errors import Message
from core.money import format_fen
from core.sheets.errors import FileRefused
from core.sheets.layout import Layout
from treasury.statements.entries import UnreadableStatement
from treasury.statements.reader import read_statement
from treasury.statements.sheet_layout import BANK_SHEET

_TEMPLATE_COLUMNS = ("day", "debit", "credit", "payee_card", "payee_name", "reference", "summary", "bank_reference")
STATEMENT_TEMPLATE = Layout(
    tuple(replace(BANK_SHEET.columns[BANK_SHEET.names.index(name)], optional=False) for name in _TEMPLATE_COLUMNS)
)


def statement_rows(path: Path, warn: Callable[[Message], None]) -> Iterator[dict[str, str | None]]:
    statement = read_statement(path)
    try:
        for entry in statement.entries:
            yield {
                "reference": entry.reference or None,
                "batch_reference": entry.batch_reference or None,
                "amount": None if entry.amount_fen is None else format_fen(entry.amount_fen),
                "currency": entry.currency or None,
                "direction": entry.direction,
                "outcome": entry.outcome,
                "reason": entry.reason or None,
            }
    except UnreadableStatement as error:
        raise FileRefused(error.errors) from None
    for warning in statement.warnings:
        warn(warning)
