import json
import sys
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from core.commands import PlainCommand
from core.errors import InvalidInput
from core.sheets.errors import FileRefused, RowError
from payments.imports.kinds import all_kinds, find_kind


class Command(PlainCommand):
    help = "Print how a file is understood, as JSON. Needs no database, and changes nothing."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("kind", choices=[kind.name for kind in all_kinds()])
        parser.add_argument("file", type=Path)

    def result(self, **options: Any) -> None:
        """The rows are printed as they are read, one to a line, so that a file of any size fits."""
        errors: list[RowError] = []
        separator = "\n"
        self.stdout.write('{"rows": [', ending="")
        try:
            for row in find_kind(options["kind"]).read(
                options["file"], lambda text: self.stderr.write(f"Note: {text}")
            ):
                self.stdout.write(separator + self._json(row), ending="")
                separator = ",\n"
        except FileRefused as refusal:
            errors = refusal.errors
        except InvalidInput as error:
            errors = [RowError(None, None, error.message)]
        listed = ",".join("\n" + self._json(error.as_json()) for error in errors)
        self.stdout.write(f'\n], "errors": [{listed}]}}')
        if errors:
            sys.exit(InvalidInput.exit_status)

    def _json(self, document: object) -> str:
        return json.dumps(document, ensure_ascii=sys.stdout.encoding != "utf-8", default=str)
