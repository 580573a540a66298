"""An xlsx workbook as a stream.

Spreadsheet libraries collect the sheet in a temporary file and pack it at the end. That would leave cards on disk in
clear, and keep a download silent until its last row. A table of plain cells needs only the few parts written here.
"""

import io
import re
import zipfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any

from core.sheets import limits
from core.sheets.styles import FORMULA_START, Heading, Style

_ROWS_PER_CHUNK = 1000
_XML = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
_MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
_PACKAGE = "http://schemas.openxmlformats.org/package/2006"
_RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml"
# Cell formats by index: 0 general, 1 text ("@"), 2 two decimals ("0.00"), 3 bold text.
_STYLES = (
    f'<styleSheet xmlns="{_MAIN}"><fonts count="2"><font><sz val="11"/><name val="Calibri"/></font>'
    '<font><b/><sz val="11"/><name val="Calibri"/></font></fonts><fills count="2">'
    '<fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>'
    '<borders count="1"><border/></borders>'
    '<cellStyleXfs count="1"><xf/></cellStyleXfs><cellXfs count="4"><xf/><xf numFmtId="49" applyNumberFormat="1"/>'
    '<xf numFmtId="2" applyNumberFormat="1"/><xf numFmtId="49" fontId="1" applyNumberFormat="1" applyFont="1"/>'
    '</cellXfs><cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>'
)
_FORMATS = {Style.TEXT: 1, Style.CODE: 1, Style.CARD: 1, Style.AMOUNT: 2, Style.NUMBER: 0}
_HEADER_FORMAT = 3
_SPECIAL = re.compile("[&<>\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
_ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;"}


class _Outlet(io.RawIOBase):
    """Collects what the archive writes until it is taken."""

    def __init__(self) -> None:
        self._parts: list[bytes] = []

    def write(self, data: Any) -> int:
        self._parts.append(bytes(data))
        return len(data)

    def take(self) -> bytes:
        parts, self._parts = self._parts, []
        return b"".join(parts)


def write_xlsx(headings: Sequence[Heading], rows: Iterable[Sequence[Any]]) -> Iterator[bytes]:
    """Rows past Excel's limit go on in further sheets, each with the header. The reader joins them again."""
    outlet, remaining, sheets = _Outlet(), iter(rows), 0
    with zipfile.ZipFile(outlet, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        while (first := list(islice(remaining, 1))) or not sheets:
            sheets += 1
            with archive.open(f"xl/worksheets/sheet{sheets}.xml", "w") as part:
                for xml in _sheet(headings, islice(chain(first, remaining), limits.EXCEL_ROWS_PER_SHEET - 1)):
                    part.write(xml.encode())
                    yield outlet.take()
        for name, xml in _other_parts(range(1, sheets + 1)).items():
            archive.writestr(name, _XML + xml)
    yield outlet.take()


def _sheet(headings: Sequence[Heading], rows: Iterator[Sequence[Any]]) -> Iterator[str]:
    # A column's format also holds for cells typed in later, which keeps cards whole in a template.
    columns = "".join(
        f'<col min="{place}" max="{place}" width="22" style="{_FORMATS[style]}" customWidth="1"/>'
        for place, (_, style) in enumerate(headings, 1)
    )
    letters = [_column_letters(place) for place in range(len(headings))]
    header = "".join(
        f'<c r="{letter}1"{_text(title, _HEADER_FORMAT)}' for letter, (title, _) in zip(letters, headings, strict=True)
    )
    yield (
        f'{_XML}<worksheet xmlns="{_MAIN}"><sheetViews><sheetView workbookViewId="0">'
        '<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>'
        f'<cols>{columns}</cols><sheetData><row r="1">{header}</row>'
    )
    writers = [(letter, _WRITERS.get(style, _text)) for letter, (_, style) in zip(letters, headings, strict=True)]
    numbered = enumerate(rows, 2)
    while chunk := list(islice(numbered, _ROWS_PER_CHUNK)):
        parts = []
        for number, row in chunk:
            parts.append(f'<row r="{number}">')
            parts += [
                f'<c r="{letter}{number}"{write(value)}'
                for (letter, write), value in zip(writers, row, strict=True)
                if value is not None
            ]
            parts.append("</row>")
        yield "".join(parts)
    yield "</sheetData></worksheet>"


def _column_letters(place: int) -> str:
    return (_column_letters(place // 26 - 1) if place >= 26 else "") + chr(ord("A") + place % 26)


def _text(value: object, cell_format: int = 1) -> str:
    text = str(value)
    if text.isalnum():
        return f' s="{cell_format}" t="inlineStr"><is><t>{text}</t></is></c>'
    if text.startswith("'") and FORMULA_START.match(text):
        text = "'" + text  # the reader takes one off
    text = _SPECIAL.sub(lambda match: _ENTITIES.get(match[0]) or f"_x{ord(match[0]):04X}_", text)
    return f' s="{cell_format}" t="inlineStr"><is><t xml:space="preserve">{text}</t></is></c>'


_WRITERS: dict[Style, Callable[[Any], str]] = {
    Style.AMOUNT: lambda amount: f' s="2"><v>{amount}</v></c>',
    Style.NUMBER: lambda number: f"><v>{number}</v></c>",
}


def _other_parts(sheets: range) -> dict[str, str]:
    def relations(*targets: tuple[str, str]) -> str:
        entries = "".join(
            f'<Relationship Id="rId{number}" Type="{_RELATIONS}/{kind}" Target="{target}"/>'
            for number, (kind, target) in enumerate(targets, 1)
        )
        return f'<Relationships xmlns="{_PACKAGE}/relationships">{entries}</Relationships>'

    worksheets = [("worksheet", f"worksheets/sheet{number}.xml") for number in sheets]
    overrides = "".join(
        f'<Override PartName="/xl/{part}" ContentType="{_TYPE}.{kind}+xml"/>'
        for kind, part in [("sheet.main", "workbook.xml"), ("styles", "styles.xml"), *worksheets]
    )
    names = "".join(f'<sheet name="Sheet{number}" sheetId="{number}" r:id="rId{number}"/>' for number in sheets)
    return {
        "[Content_Types].xml": (
            f'<Types xmlns="{_PACKAGE}/content-types"><Default Extension="xml" ContentType="application/xml"/>'
            '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
            f"{overrides}</Types>"
        ),
        "_rels/.rels": relations(("officeDocument", "xl/workbook.xml")),
        "xl/_rels/workbook.xml.rels": relations(*worksheets, ("styles", "styles.xml")),
        "xl/workbook.xml": (
            f'<workbook xmlns="{_MAIN}" xmlns:r="{_RELATIONS}"><bookViews><workbookView/></bookViews>'
            f"<sheets>{names}</sheets></workbook>"
        ),
        "xl/styles.xml": _STYLES,
    }
