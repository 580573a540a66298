"""A file's rows in a temporary table, where they can be checked and written as a set. No other session sees it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import islice

from django.db import Error

from core import sql
from core.sheets import cells
from core.sheets.layout import Column, Layout
from core.sheets.reader import Sheet, Source, open_sheet
from core.sheets.styles import Style

ROWS_PER_COPY = 20_000

Progress = Callable[[int, int], None]


@contextmanager
def staged(source: Source, layout: Layout, on_progress: Progress) -> Iterator[Sheet]:
    """Fill `import_rows` with `row_no` and the layout's columns; amounts are whole fen. Bad rows are left out."""
    columns = ", ".join(f"{column.name} {_sql_type(column)}" for column in layout.columns)
    _drop_tables()
    sql.execute(f"CREATE TEMPORARY TABLE import_rows (row_no integer, {columns})")
    try:
        with open_sheet(source, layout) as sheet:
            rows, done = iter(sheet), 0
            # The database takes in the first rows while the later ones are still being read.
            while copied := sql.copy_rows("import_rows", ("row_no", *layout.names), islice(rows, ROWS_PER_COPY)):
                done += copied
                on_progress(done, sheet.height)
        yield sheet
    finally:
        with suppress(Error):  # a lost connection takes its temporary tables with it
            _drop_tables()


def _drop_tables() -> None:
    sql.execute("DROP TABLE IF EXISTS pg_temp.import_rows, pg_temp.import_plan")


def _sql_type(column: Column) -> str:
    if column.type is cells.MONTH:
        return "integer"
    return "bigint" if column.type.style is Style.AMOUNT else "text"
