"""Checking a sheet's own total rows against the rows above them."""

import re
from collections.abc import Iterator, Mapping, Sequence

from core.errors import Message
from core.money import format_fen
from core.sheets.cells import Cell
from core.sheets.errors import RowError
from core.sheets.layout import header_key

_LABEL = re.compile(r"[合总小共]\s*计|(?i:(?:grand|sub)?[ -]?total)")
_LABEL_END = re.compile("计|tal|TAL")
_TOTAL = re.compile(
    r"(?:金额|本月|本期)?(?:总?合计|总计|共计|汇总|总金额|总额)(?:金额|\d.*|共.*)?|(?:grand)?totals?|sum"
)
_SUBTOTAL = re.compile(r".{0,20}小计|本页合计|subtotal")


def labelled_as_totals(column: Sequence[Cell], *, of_identifiers: bool) -> list[int]:
    """The places of the cells that make their row a total however much it looks like data. TOTAL may be a code."""
    if not _LABEL_END.search("".join(map(str, column))):
        return []
    labels = (str(cell).strip().rstrip(":：") for cell in column)
    return [
        place
        for place, label in enumerate(labels)
        if _LABEL.fullmatch(label) and not (of_identifiers and label.isascii())
    ]


def is_total(cells: Sequence[Cell]) -> bool:
    return any(_TOTAL.fullmatch(header_key(cell)) for cell in cells)


def is_subtotal(cells: Sequence[Cell]) -> bool:
    return any(_SUBTOTAL.fullmatch(header_key(cell)) for cell in cells)


class Totals:
    """Sums in fen, by column. A column with an unreadable amount has no sum, and its totals go unchecked."""

    def __init__(self, columns: Sequence[str]) -> None:
        self.sums = dict.fromkeys(columns, 0)
        self.unreadable: set[str] = set()
        self._at_last_subtotal = dict(self.sums)
        self._declared: list[tuple[int, Mapping[str, int]]] = []
        self._errors: list[RowError] = []

    def declare_total(self, row: int, amounts: Mapping[str, int]) -> None:
        """A total covers the whole file, wherever it stands, so that rows added below it are noticed."""
        self._declared.append((row, amounts))

    def declare_subtotal(self, row: int, amounts: Mapping[str, int]) -> None:
        since = {name: total - self._at_last_subtotal[name] for name, total in self.sums.items()}
        self._errors += self._differences(row, amounts, since)
        self._at_last_subtotal = dict(self.sums)

    def errors(self) -> list[RowError]:
        return self._errors + [
            error for row, amounts in self._declared for error in self._differences(row, amounts, self.sums)
        ]

    def _differences(self, row: int, declared: Mapping[str, int], sums: Mapping[str, int]) -> Iterator[RowError]:
        for name, amount in declared.items():
            if name not in self.unreadable and amount != sums[name]:
                message = Message(
                    "The total says {declared}, but the rows add up to {actual}.",
                    declared=format_fen(amount),
                    actual=format_fen(sums[name]),
                )
                yield RowError(row, name, message)
