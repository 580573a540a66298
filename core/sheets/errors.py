"""What can be wrong with a file, and where."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from core.errors import InvalidInput, Message
from core.sheets import limits


class RowError(NamedTuple):
    """`row` counts from 1, as a spreadsheet does. It is None when the fault lies with the file as a whole."""

    row: int | None
    column: str | None
    message: Message

    def placed(self) -> Message:
        if self.row is None:
            return self.message
        if self.column is None:
            return Message("Row {row}: {cause}", row=self.row, cause=self.message)
        return Message("Row {row}, {column}: {cause}", row=self.row, column=self.column, cause=self.message)

    def as_json(self) -> dict[str, object]:
        """The message is left for whoever shows it to put into their language."""
        return {"row": self.row, "column": self.column, "message": self.message}


class BadCell(Exception):
    """Raised by a cell type or a row check. The reader adds the row, and the column unless one is named."""

    def __init__(self, template: str, *, column: str | None = None, **params: object) -> None:
        super().__init__(template)
        self.message = Message(template, **params)
        self.column = column


class FileRefused(InvalidInput):
    """Nothing of the file can be used."""

    def __init__(self, errors: Sequence[RowError]) -> None:
        self.errors = sorted(errors, key=lambda error: error.row or 0)
        super().__init__(
            "The file was refused, with {count} error(s). The first: {first}",
            code="file_refused",
            count=len(self.errors),
            first=self.errors[0].placed(),
        )

    def details(self) -> dict[str, Any]:
        return {"errors": [error.as_json() for error in self.errors]}

    @classmethod
    def because(cls, template: str, *, row: int | None = None, **params: object) -> "FileRefused":
        return cls([RowError(row, None, Message(template, **params))])


def file_too_large() -> FileRefused:
    return FileRefused.because(
        "The file is larger than {limit} MB. Split it.", limit=limits.MAX_BYTES // limits.MEGABYTE
    )


def too_many_rows() -> FileRefused:
    return FileRefused.because("The file has more than {limit} rows. Split it.", limit=limits.MAX_ROWS)
