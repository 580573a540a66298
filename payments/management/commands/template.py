from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from core.commands import PlainCommand, Result
from core.sheets.saving import format_of, save
from core.sheets.writer import write_csv, write_sheet
from payments.imports.kinds import all_kinds, find_kind


class Command(PlainCommand):
    help = "Write an empty file to fill in. In xlsx, its columns keep cards and leading zeros as typed."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("kind", choices=[kind.name for kind in all_kinds()])
        parser.add_argument("--output", type=Path, metavar="F", help="an .xlsx or .csv file (default: CSV, printed)")
        parser.add_argument("--chinese", action="store_true", help="with Chinese headers")

    def result(self, **options: Any) -> Result | None:
        headings = find_kind(options["kind"]).template_headings(chinese=options["chinese"])
        if path := options["output"]:
            save(path, write_sheet(format_of(path), headings, []))
            return {"file": str(path)}
        if options["json"]:
            return {"columns": [heading.title for heading in headings]}
        self.stdout.write(b"".join(write_csv(headings, [], plain=True)).decode(), ending="")
        return None
