"""Writing a sheet to a path."""

import os
import tempfile
from collections.abc import Iterable
from pathlib import Path

from core.errors import InvalidInput
from core.sheets.writer import Format


def format_of(path: Path) -> Format:
    try:
        return Format(path.suffix.lower().removeprefix("."))
    except ValueError:
        raise InvalidInput(
            "The name {name} must end in .csv or .xlsx.", code="unknown_format", name=path.name
        ) from None


def save(path: Path, content: Iterable[bytes]) -> None:
    """The file appears whole or not at all, and only its owner may read it, since it may hold cards."""
    try:
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=".writing-") as folder:
            unfinished = Path(folder, path.name)
            unfinished.touch(mode=0o600)
            with unfinished.open("wb") as file:
                file.writelines(content)
            os.replace(unfinished, path)
    except OSError as error:
        raise InvalidInput("{path} cannot be written: {cause}.", path=path, cause=error.strerror) from None
