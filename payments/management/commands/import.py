from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from asynctasks.models import Task
from asynctasks.states import TaskStatus
from asynctasks.waiting import run_to_the_end
from core.access import Actor
from core.commands import Result, RoofpayCommand
from core.errors import InvalidInput
from payments.imports.kinds import FileKind, ImportCall, all_kinds, find_kind


class Command(RoofpayCommand):
    help = "Load a CSV, xlsx or xls file: all of it or, with any error, none of it."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("kind", choices=[kind.name for kind in all_kinds()])
        parser.add_argument("file", type=Path)
        parser.add_argument("--dry-run", action="store_true", help="check the file and count what would change")
        parser.add_argument("--wait", action="store_true", help="see the queued work through, here if no worker runs")
        for kind in all_kinds():
            kind.add_options(parser.add_argument_group(f"options for {kind.name}"))

    def run(self, actor: Actor, **options: Any) -> Result:
        kind = find_kind(options["kind"])
        with self.progress_bar("Reading") as bar:

            def show_progress(done: int, total: int) -> None:
                bar.total = total
                bar.update(done - bar.n)

            call = ImportCall(options["file"], actor, options["dry_run"], _own_options(kind, options), show_progress)
            result = dict(kind.load(call))
        if task_ids := result.get("taskIds"):
            result["queuedWork"] = self._wait(task_ids) if options["wait"] else "QUEUED"
        return result

    def _wait(self, task_ids: list[int]) -> str:
        with self.progress_bar("Queued work", len(task_ids), " tasks") as bar:

            def show_progress(tasks: list[Task]) -> None:
                bar.update(sum(task.is_finished for task in tasks) - bar.n)

            tasks = run_to_the_end(task_ids, on_poll=show_progress)
        return "DONE" if all(task.task_status == TaskStatus.SUCCESS for task in tasks) else "UNFINISHED"

    def exit_status(self, result: Result) -> int:
        return int(result.get("queuedWork") == "UNFINISHED")

    def describe(self, result: Result) -> str:
        advice = {
            "QUEUED": "\nThe rest, such as refreshing statuses, is queued for a worker. --wait would have run it here.",
            "UNFINISHED": "\nThe file is imported, but the work it queued has not finished. See the command `tasks`.",
        }
        return super().describe(result) + advice.get(result.get("queuedWork", ""), "")


def _defaults(kind: FileKind) -> dict[str, Any]:
    parser = ArgumentParser()
    kind.add_options(parser)
    return vars(parser.parse_args([]))


def _own_options(kind: FileKind, options: dict[str, Any]) -> dict[str, Any]:
    own = {name: options[name] for name in _defaults(kind)}
    for other in all_kinds():
        if any(name not in own and options[name] != default for name, default in _defaults(other).items()):
            raise InvalidInput("An option for {other} does not apply to {kind}.", other=other.name, kind=kind.name)
    return own
