"""The types of cell. Each turns what a person typed into one exact value, None when blank, or says why it cannot."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import date, time, timedelta
from decimal import Decimal
from functools import lru_cache
from typing import Any, NamedTuple

from core.masking import mask_card
from core.money import format_fen
from core.sheets.errors import BadCell
from core.sheets.styles import FORMULA_START, Style

Cell = str | float | int | bool | date | time | timedelta

EXCEL_DIGITS = 15
MAX_YUAN_DIGITS = 13
YEARS = range(1990, 2100)

_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200e\u200f\u202a\u202c\u202d\u2060\ufeff"))
# Full-width punctuation is left alone: it is part of company names, which banks compare exactly.
_HALF_WIDTH = (
    {code: chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F) if chr(code).isalnum()}
    | dict.fromkeys(map(ord, "\u3000\xa0\t\r\n"), " ")
    | _INVISIBLE
)
_TEXT_LETTER, _CODE_START, _CODE_LETTER = "[0-9A-Za-z\u4e00-\u9fff（）·]", "[0-9A-Za-z]", "[-0-9A-Za-z_/]"
_CLEAN_TEXT = re.compile(f"{_TEXT_LETTER}*")
_CLEAN_CODE = re.compile(f"{_CODE_START}{_CODE_LETTER}*")
# Only accents are composed: normalising all the text would also replace rare characters that names are spelled with.
_DECOMPOSED = re.compile(".[\u0300-\u036f]+")
_DAMAGED = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ufffd-\uffff]")
_SPREADSHEET_ERROR = re.compile(r"#(N/A|[A-Z/0_]+[!?]|GETTING_DATA|#{2,})")
_LONG_NUMBER = re.compile(r"(?<![.\d])\d(?:[\s,-]?\d){8,}")
_SCIENTIFIC = re.compile(r"\d+(?:[.,]\d+)?[eE]\+\d+|\d[.,]\d+[eE]\d+")
_WRITTEN_AS_NUMBER = re.compile(r"\d+\.00?|\d{1,3}(?:,\d{3})+(?:\.00?)?")
_CARD = re.compile(r"[0-9]{5,34}|[A-Z]{2,3}[0-9]{2}[A-Z0-9]{4,29}")
_CLEAN_AMOUNT = re.compile(r"([0-9]{1,13})(?:\.([0-9]{1,2}))?")
_CURRENCY = re.compile(r"^([-+(]?)\s*(?:¥|RMB|CNY|人民币)\s*|\s*(?:元|RMB|CNY)$", re.IGNORECASE)
_NUMBER = re.compile(r"([0-9]*|[1-9][0-9]{0,2}(?:,[0-9]{3})+|[1-9][0-9]{0,2}(?: [0-9]{3})+)(?:\.([0-9]*))?")
_EXPONENT = re.compile(r"[0-9]+(?:\.[0-9]+)?[eE][-+]?[0-9]{1,2}")
_MONTH = re.compile(r"(?P<year>\d{4})(?:[-/年](?P<month>\d\d?)(?:月份?)?|\.?(?P<padded>\d\d)(?:\.00?)?)", re.ASCII)
_MONTH_FIRST = re.compile(r"(?P<month>\d\d?)[-/](?P<year>\d{4})", re.ASCII)
_DAY = re.compile(
    r"(\d{4})(?:[-/.年](\d\d?)[-/.月](\d\d?)日?|(\d\d)(\d\d))(?:[ T]?\d\d?:\d\d[:.\d]*(?:Z|\+[:\d]+)?)?", re.ASCII
)


class Clean(NamedTuple):
    """The usual spelling of a type, which needs no tidying and is never blank or bad."""

    pattern: str
    values: Callable[[str], list[Any]] | None = None
    """The values of such cells, given one on each line. With None, each cell is its own value."""


@dataclass(frozen=True)
class CellType:
    parse: Callable[[Cell], Any]
    style: Style = Style.TEXT
    show: Callable[[Any], str] = str
    clean: Clean | None = None


def quoted(cell: Cell) -> str:
    """A cell as an error may show it: short, and with anything that could be a card masked."""
    shown = f"{cell:.{EXCEL_DIGITS}g}" if isinstance(cell, float) else str(cell).strip()
    shown = _DAMAGED.sub("?", _LONG_NUMBER.sub(lambda number: mask_card(number[0]), shown))
    return f'"{shown[:40]}…"' if len(shown) > 40 else f'"{shown}"'


def plain_text(cell: Cell) -> str:
    """The cell as a person sees it, without padding or the marks that keep it text in a spreadsheet."""
    if not isinstance(cell, str):
        return _number_as_text(cell)
    if _CLEAN_TEXT.fullmatch(cell):
        return cell
    value = _DECOMPOSED.sub(lambda letter: unicodedata.normalize("NFC", letter[0]), cell.translate(_HALF_WIDTH)).strip()
    if _DAMAGED.search(value):
        raise BadCell("{value} has unreadable characters; the file's encoding may be damaged.", value=quoted(cell))
    if _SPREADSHEET_ERROR.fullmatch(value):
        raise BadCell("The cell holds the spreadsheet error {value}.", value=quoted(value))
    if value.startswith("'") and FORMULA_START.match(value):
        return value[1:]
    if value.startswith('="') and value.endswith('"') and value.count('"') == 2:
        return value[2:-1].strip()
    return value


def _number_as_text(cell: Cell) -> str:
    if isinstance(cell, bool) or not isinstance(cell, int | float):
        raise BadCell("The cell holds the date, time or truth value {value}, which does not fit.", value=quoted(cell))
    if not abs(cell) < 10**EXCEL_DIGITS:
        raise BadCell(
            "A number cell keeps only 15 digits, so this one lost some. Format the column as text and enter it again."
        )
    # Excel shows 15 digits. What lies beyond is the noise of binary fractions, as in 0.1 + 0.2.
    return f"{cell:.{EXCEL_DIGITS}g}"


def _symbols(cell: Cell) -> str:
    """The text of a number, a date or an identifier, where full-width punctuation and a leading quote mean nothing."""
    return unicodedata.normalize("NFKC", plain_text(cell)).lstrip("'‘’`").strip()


def _within(value: str, max_length: int) -> str | None:
    if len(value) > max_length:
        raise BadCell("{value} is longer than {limit} characters.", value=quoted(value), limit=max_length)
    return value or None


def _refuse_scientific(value: str) -> None:
    if _SCIENTIFIC.fullmatch(value):
        raise BadCell(
            "{value} is in scientific notation, so digits were lost. Format the column as text and enter it again.",
            value=quoted(value),
        )


def text(max_length: int = 128) -> CellType:
    """A name or a remark."""

    def parse(cell: Cell) -> str | None:
        return None if cell == "" else _within(plain_text(cell), max_length)

    return CellType(parse, clean=Clean(f"{_TEXT_LETTER}{{1,{max_length}}}"))


def code(max_length: int = 64) -> CellType:
    """An identifier, such as a station's number. Leading zeros count."""

    def parse(cell: Cell) -> str | None:
        if isinstance(cell, str) and len(cell) <= max_length and (not cell or _CLEAN_CODE.fullmatch(cell)):
            return cell or None
        value = _symbols(cell)
        if (isinstance(cell, float) and not cell.is_integer()) or _WRITTEN_AS_NUMBER.fullmatch(value):
            raise BadCell("{value} is a number, not an identifier. Format the column as text.", value=quoted(cell))
        _refuse_scientific(value)
        return _within(value, max_length)

    return CellType(parse, Style.CODE, clean=Clean(f"{_CODE_START}{_CODE_LETTER}{{0,{max_length - 1}}}"))


def choice(spellings: Mapping[str, tuple[str, ...]]) -> CellType:
    """One of the mapping's keys, written as that key in any case or as one of its other spellings."""

    def simplified(spelling: str) -> str:
        return re.sub(r"[\s_-]", "", spelling).casefold()

    known = {simplified(spelling): value for value, others in spellings.items() for spelling in (value, *others)}

    def parse(cell: Cell) -> str | None:
        if not (value := _symbols(cell)):
            return None
        if simplified(value) not in known:
            raise BadCell("{value} is not one of {choices}.", value=quoted(value), choices=", ".join(spellings))
        return known[simplified(value)]

    return CellType(parse)


def parse_card(cell: Cell) -> str | None:
    if isinstance(cell, str) and cell.isascii() and _CARD.fullmatch(cell):
        return cell
    if not (value := _symbols(cell)):
        return None
    _refuse_scientific(value)
    if "*" in value:
        raise BadCell("The card number is masked. The full number is needed.")
    card = re.sub(r"(?<=\w)[ -]+", "", value).upper()
    if not _CARD.fullmatch(card):
        raise BadCell("{value} is not a card or account number of 5 to 34 digits.", value=quoted(value))
    return card


def parse_signed_amount(cell: Cell) -> int | None:
    """Whole fen."""
    if isinstance(cell, str):
        if clean := _CLEAN_AMOUNT.fullmatch(cell):
            return int(clean[1] + (clean[2] or "").ljust(2, "0"))
        if not cell:
            return None
    elif isinstance(cell, float) and abs(cell) < 10**MAX_YUAN_DIGITS and round(cell * 100) / 100 == cell:
        return round(cell * 100)
    if not (written := _symbols(cell)):
        return None
    value = _CURRENCY.sub(r"\1", written.replace("−", "-"))
    if value.startswith("(") and value.endswith(")"):
        return -_unsigned_fen(value[1:-1].strip(), cell)
    if value.startswith("-"):
        return -_unsigned_fen(value[1:].strip(), cell)
    return _unsigned_fen(value.removeprefix("+"), cell)


def _unsigned_fen(value: str, cell: Cell) -> int:
    if _EXPONENT.fullmatch(value):
        value = f"{Decimal(value):f}"
        # A spreadsheet that shows 1.23E+05 has rounded away whatever the digits do not reach.
        if len(value.partition(".")[2]) < 2:
            raise BadCell("{value} is in scientific notation and may be rounded. Write it out.", value=quoted(cell))
    number = _NUMBER.fullmatch(value)
    if not number or not (number[1] or number[2]):
        raise BadCell("{value} is not an amount. Write it like 1234.50, with a decimal point.", value=quoted(cell))
    yuan, decimals = re.sub("[, ]", "", number[1]), number[2] or ""
    could_be_thousands = len(decimals) == 3 and re.fullmatch("[1-9][0-9]{0,2}", yuan)
    if decimals[2:].strip("0") or could_be_thousands:
        raise BadCell("{value} has more than two decimals, and amounts are never rounded.", value=quoted(cell))
    if len(yuan) > MAX_YUAN_DIGITS:
        raise BadCell("{value} is too large for an amount.", value=quoted(cell))
    return int(yuan + decimals[:2].ljust(2, "0"))


def parse_amount(cell: Cell) -> int | None:
    fen = parse_signed_amount(cell)
    if fen is not None and fen < 0:
        raise BadCell("{value} is negative.", value=quoted(cell))
    return fen


def parse_payment(cell: Cell) -> int | None:
    fen = parse_amount(cell)
    if fen == 0:
        raise BadCell("The amount must be above zero.")
    return fen


def parse_day(cell: Cell) -> date | None:
    if isinstance(cell, date):
        return date(cell.year, cell.month, cell.day)
    if not (value := _symbols(cell)):
        return None
    if day := _as_day(value):
        return day
    raise BadCell("{value} is not a date. Write it year first, like 2026-07-31.", value=quoted(cell))


def _as_day(value: str) -> date | None:
    parts = _DAY.fullmatch(value)
    try:
        return date(*(int(part) for part in parts.groups() if part)) if parts else None
    except ValueError:
        return None


@lru_cache(maxsize=1024, typed=True)
def parse_month(cell: Cell) -> int | None:
    """yyyymm. A file holds few different months, so each spelling is worked out once."""
    if isinstance(cell, date):
        return _month(cell.year, cell.month, cell)
    if not (value := _symbols(cell)):
        return None
    if re.fullmatch(r"\d{4}\.\d", value) or (isinstance(cell, float) and not cell.is_integer()):
        raise BadCell(
            "The month {value} is a number, where 2026.1 can be January or October. Write it like 2026-01.",
            value=quoted(cell),
        )
    compact = value.replace(" ", "")
    if parts := _MONTH.fullmatch(compact) or _MONTH_FIRST.fullmatch(compact):
        return _month(int(parts["year"]), int(parts["month"] or parts["padded"]), cell)
    if day := _as_day(value):
        return _month(day.year, day.month, cell)
    raise BadCell("{value} is not a month. Write it year first, like 2026-07.", value=quoted(cell))


def _month(year: int, month: int, cell: Cell) -> int:
    if year not in YEARS or not 1 <= month <= 12:
        raise BadCell("{value} is not a month between 1990-01 and 2099-12.", value=quoted(cell))
    return year * 100 + month


_WITH_FEN = Clean(
    rf"[1-9][0-9]{{0,{MAX_YUAN_DIGITS - 1}}}\.[0-9][0-9]", lambda lines: list(map(int, lines.replace(".", "").split()))
)

CARD = CellType(parse_card, Style.CARD, clean=Clean(_CARD.pattern))
SIGNED_AMOUNT = CellType(parse_signed_amount, Style.AMOUNT, format_fen, _WITH_FEN)
AMOUNT = CellType(parse_amount, Style.AMOUNT, format_fen, _WITH_FEN)
PAYMENT = CellType(parse_payment, Style.AMOUNT, format_fen, _WITH_FEN)
MONTH = CellType(parse_month, Style.CODE)
DAY = CellType(parse_day)
