import json
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from asynctasks.models import Task
from asynctasks.states import TaskStatus
from core.access import Actor, Permission
from core.commands import Result, RoofpayCommand
from core.months import parse_month
from core.sheets.saving import format_of, save
from core.sheets.writer import write_csv, write_sheet
from payments.exports.definition import all_exports, find_export
from payments.exports.exporting import Exported, export_rows
from payments.refresh.tasks import BULK_REFRESH


class Command(RoofpayCommand):
    help = "Write records as CSV to standard output, or to an xlsx or CSV file."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("kind", choices=[export.name for export in all_exports()])
        parser.add_argument("--partner", metavar="NO", help="only this partner's")
        parser.add_argument("--order", metavar="NO", help="only this payment order's")
        parser.add_argument("--month", metavar="M", help="only this month's")
        parser.add_argument("--output", type=Path, metavar="F", help="an .xlsx or .csv file")
        parser.add_argument("--mask-cards", action="store_true", help="even for someone who may see them")

    def run(self, actor: Actor, **options: Any) -> Result | None:
        export, path = find_export(options["kind"]), options["output"]
        file_format = path and format_of(path)
        exported = export_rows(
            export,
            actor=actor,
            full_cards=actor.can(Permission.VIEW_CARDS) and not options["mask_cards"],
            partner_no=options["partner"],
            order_no=options["order"],
            month=parse_month(options["month"]) if options["month"] is not None else None,
        )
        if export.shows_conclusions and _refresh_is_queued(actor):
            self.stderr.write("Note: a refresh has not finished, so some rows are behind. See `run_job bulk-refresh`.")
        if path:
            self.written = 0
            save(path, write_sheet(file_format, exported.headings, self._counted(exported.rows)))
            return {"file": str(path), "rows": self.written}
        self._print(_as_json(exported) if options["json"] else map(bytes.decode, write_csv(*exported, plain=True)))
        return None

    def _counted(self, rows: Iterable[Sequence[Any]]) -> Iterator[Sequence[Any]]:
        with self.progress_bar("Writing") as bar:
            for self.written, row in enumerate(rows, 1):
                if self.written % 10_000 == 0:
                    bar.update(10_000)
                yield row

    def _print(self, pieces: Iterable[str]) -> None:
        for piece in pieces:
            self.stdout.write(piece, ending="")


def _refresh_is_queued(actor: Actor) -> bool:
    unfinished = (TaskStatus.PENDING, TaskStatus.RUNNING, TaskStatus.FAILED)
    return actor.visible(Task.objects.filter(task_type=BULK_REFRESH.name, task_status__in=unfinished)).exists()


def _as_json(exported: Exported) -> Iterator[str]:
    titles = [heading.title for heading in exported.headings]
    yield '{"rows": ['
    for number, row in enumerate(exported.rows):
        yield (
            "," * bool(number) + "\n" + json.dumps(dict(zip(titles, row, strict=True)), default=str, ensure_ascii=False)
        )
    yield "\n]}\n"
