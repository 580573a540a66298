"""Values as ISO 20022 messages write them. What is damaged is refused, with its entry's position."""

import re
from datetime import date

from core.sheets.cells import MAX_YUAN_DIGITS
from treasury.statements.entries import UnreadableStatement
from treasury.statements.xml_records import Record

ACCOUNT_PATHS = ("Id/IBAN", "Id/Othr/Id")
_AMOUNT = re.compile(rf"\+?(?=\.?\d)0*(\d{{0,{MAX_YUAN_DIGITS}}})(?:\.(\d{{0,2}})0*)?", re.ASCII)


def account_values(path: str, name: str) -> dict[str, str]:
    return {f"{path}/{rest}": name for rest in ACCOUNT_PATHS}


def party_values(path: str, name: str) -> dict[str, str]:
    return {f"{path}/Nm": name, f"{path}/Pty/Nm": name}


def fen_of(text: str, position: int) -> int:
    if not (found := _AMOUNT.fullmatch(text)):
        raise UnreadableStatement(
            "Entry {position}: '{value}' is not an amount, is too large, or has a third decimal.",
            code="statement_bad_amount",
            position=position,
            value=text[:40],
        )
    return int(found[1] + (found[2] or "").ljust(2, "0"))


def day_of(text: str, position: int) -> date | None:
    try:
        return date.fromisoformat(text[:10]) if text else None
    except ValueError:
        raise UnreadableStatement(
            "Entry {position}: '{value}' is not a date.", code="statement_bad_date", position=position, value=text[:40]
        ) from None


def reference_of(transaction: Record) -> str:
    end_to_end_id = transaction["end_to_end_id"]
    return transaction["instruction_id"] if end_to_end_id in ("", "NOTPROVIDED") else end_to_end_id
