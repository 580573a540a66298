"""What a kind of file is. `config` lists the kinds, which is how those of higher apps join `read` and `import`."""

from argparse import _ActionsContainer
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from django.conf import settings
from django.utils.module_loading import import_string

from core.access import Actor
from core.errors import Message, NotFound
from core.sheets.layout import Layout
from core.sheets.reader import open_sheet
from core.sheets.styles import Heading


@dataclass(frozen=True)
class ImportCall:
    path: Path
    actor: Actor
    dry_run: bool
    options: Mapping[str, Any]  # those that the kind's `add_options` declared
    on_progress: Callable[[int, int], None] = lambda done, total: None


@dataclass(frozen=True)
class FileKind:
    name: str
    layout: Layout
    load: Callable[[ImportCall], Mapping[str, Any]]
    """Imports the file, and returns what the command prints. `--wait` sees the tasks under "taskIds" through."""
    add_options: Callable[[_ActionsContainer], object] = lambda group: None
    """Declares the kind's own options for `import`, none of them required of argparse."""
    read_rows: Callable[[Path, Callable[[Message], None]], Iterator[Mapping[str, Any]]] | None = None
    """What `read` prints, where that is not the layout's rows. It raises FileRefused."""

    def read(self, path: Path, warn: Callable[[Message], None]) -> Iterator[Mapping[str, Any]]:
        if self.read_rows:
            yield from self.read_rows(path, warn)
            return
        with open_sheet(path, self.layout) as sheet:
            yield from map(self.layout.show, sheet)
            for warning in sheet.warnings:
                warn(warning)
            sheet.require_no_errors()

    def template_headings(self, *, chinese: bool) -> list[Heading]:
        return [
            Heading(
                column.headers[0] + "（选填）" * column.optional if chinese and column.headers else column.name,
                column.type.style,
            )
            for column in self.layout.columns
        ]


def all_kinds() -> list[FileKind]:
    return import_string(settings.FILE_KINDS)


def find_kind(name: str) -> FileKind:
    for kind in all_kinds():
        if kind.name == name:
            return kind
    known = ", ".join(kind.name for kind in all_kinds())
    raise NotFound("There is no kind {name}. The kinds are: {known}.", code="kind_missing", name=name, known=known)
