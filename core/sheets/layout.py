"""The declaration of a kind of sheet: its columns, and the headers they go by."""

import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from core.sheets.cells import Cell, CellType
from core.sheets.errors import FileRefused

Row = tuple[Any, ...]
"""The row's number in the file, then one value per column of the layout, None where blank or absent."""

# A unit that changes the meaning, such as (万元), is not listed, so such a header is not recognised.
_DECORATION = re.compile(r"\((?:单位:)?(?:元|人民币|cny|rmb|yuan|¥|必填|选填|可选|required|optional|yyyy-?mm)\)|[\W_]")

PAYEE_NAME_HEADERS = (
    "户名",
    "姓名",
    "收款人",
    "收款户名",
    "收款人姓名",
    "收款人名称",
    "收款人户名",
    "账户名称",
    "开户名",
)
PAYEE_CARD_HEADERS = (
    *("卡号", "账号", "帐号", "银行卡号", "银行账号", "银行帐号"),
    *("收款账号", "收款帐号", "收款卡号", "收款人账号", "收款人帐号", "收款人卡号"),
)
PAYEE_BANK_HEADERS = ("开户行", "开户银行", "开户行名称", "收款银行", "收款人开户行", "收款开户行", "银行")


def header_key(header: Cell) -> str:
    """What is left of a header without case, width, spaces, punctuation and harmless notes."""
    return _DECORATION.sub("", unicodedata.normalize("NFKC", str(header)).casefold())


@dataclass(frozen=True)
class Column:
    name: str
    type: CellType
    headers: tuple[str, ...] = ()
    """Other headers it goes by. The first is the Chinese one of the templates."""
    optional: bool = False
    """The column may be absent, and its cells blank."""
    may_be_blank: bool = False
    """The column must be there, but its cells may be blank."""
    loose_headers: tuple[str, ...] = ()
    """Headers that count only where the sheet has no better one: 电站 beside 电站编号 holds the station's name."""


@dataclass(frozen=True)
class Layout:
    columns: tuple[Column, ...]
    key: tuple[str, ...] = ()
    """Columns whose values together may appear only once in a file."""
    check: Callable[[Row], None] | None = None
    """A rule across the cells of a row. It raises BadCell."""
    ignore: Callable[[Sequence[Cell]], bool] | None = None
    """Says whether a row that cannot be read is no data at all, such as a statement's closing balance."""

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(column.name for column in self.columns)

    @cached_property
    def by_header(self) -> dict[str, Column]:
        return {
            header_key(header): column
            for column in self.columns
            for header in (column.name, *column.headers, *column.loose_headers)
        }

    def column_under(self, header: Cell, row: Sequence[Cell]) -> Column | None:
        column = self.by_header.get(header_key(header))
        if column and header_key(header) in column.loose_headers:
            others = [cell for cell in row if header_key(cell) not in column.loose_headers]
            return None if column.name in self.recognise(others) else column
        return column

    def recognise(self, cells: Sequence[Cell]) -> set[str]:
        """The names of the columns whose headers are among the cells."""
        return {self.by_header[key].name for key in map(header_key, cells) if key in self.by_header}

    def missing_from(self, cells: Sequence[Cell]) -> list[Column]:
        found = self.recognise(cells)
        return [column for column in self.columns if not column.optional and column.name not in found]

    def with_headers(self, headers: Mapping[str, str]) -> "Layout":
        """This layout for a file that calls some columns otherwise: {column name: its header in that file}."""
        if unknown := sorted(set(headers) - set(self.names)):
            raise FileRefused.because(
                "The column mapping names {unknown}, but the columns are {names}.",
                unknown=", ".join(unknown),
                names=", ".join(self.names),
            )
        taken = set(map(header_key, headers.values()))
        columns = tuple(
            replace(column, headers=(headers[column.name],), optional=False, may_be_blank=_may_be_blank(column))
            if column.name in headers
            else replace(column, headers=tuple(name for name in column.headers if header_key(name) not in taken))
            for column in self.columns
        )
        return replace(self, columns=columns)

    def show(self, row: Row) -> dict[str, str | None]:
        """The row under the English names, as `read` prints it."""
        return {
            column.name: None if value is None else column.type.show(value)
            for column, value in zip(self.columns, row[1:], strict=True)
        }


def _may_be_blank(column: Column) -> bool:
    return column.optional or column.may_be_blank
