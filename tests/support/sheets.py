"""Files as people save them."""

import io

import openpyxl

from core.sheets.errors import FileRefused
from core.sheets.reader import open_sheet


def workbook(*sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for number, rows in enumerate(sheets, 1):
        sheet = book.create_sheet(f"表{number}")
        for row in rows:
            sheet.append(row)
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


def read(content, layout):
    """The values of the good rows, and (row, column, message) of each error."""
    rows = []
    try:
        with open_sheet(io.BytesIO(content.encode() if isinstance(content, str) else content), layout) as sheet:
            rows.extend(row[1:] for row in sheet)
            sheet.require_no_errors()
    except FileRefused as refusal:
        return rows, [(error.row, error.column, str(error.message)) for error in refusal.errors]
    return rows, []
