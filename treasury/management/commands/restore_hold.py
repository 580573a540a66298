from typing import Any

from django.core.management.base import CommandParser

from asynctasks.api.serializers import TaskSerializer
from asynctasks.models import Task
from asynctasks.states import TaskStatus
from asynctasks.waiting import run_to_the_end
from core.access import Actor
from core.commands import Result, RoofpayCommand
from core.errors import InvalidInput, Message
from treasury.api.restore_hold import HoldStateSerializer, hold_state
from treasury.restore import hold


class Command(RoofpayCommand):
    help = "Show the hold after a restore, ask the banks again, or release it: one person proposes, another confirms."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("verb", choices=["show", "check", "propose", "confirm"], nargs="?", default="show")
        parser.add_argument("--reason", help="what was compared with the bank")
        parser.add_argument("--never-uploaded", nargs="+", default=[], metavar="BATCH", help="batches sent by hand")
        parser.add_argument("--keep-paused", action="store_true", help="what goes out again first waits to be resumed")

    def run(self, actor: Actor, **options: Any) -> Result:
        verb, reason = options["verb"], options["reason"]
        if verb in ("propose", "confirm") and not reason:
            raise InvalidInput("Say why, with --reason.")
        task_ids, never_uploaded = [], [batch_no.upper() for batch_no in options["never_uploaded"]]
        if verb == "check":
            task_ids = hold.check_again(actor=actor)
        elif verb == "propose":
            hold.propose_release(
                actor=actor, reason=reason, never_uploaded=never_uploaded, keep_paused=options["keep_paused"]
            )
        elif verb == "confirm":
            task_ids = [hold.confirm_release(actor=actor, reason=reason, never_uploaded=never_uploaded)]
        with self.progress_bar("Asking the banks", unit="") as bar:
            tasks = run_to_the_end(task_ids, on_poll=lambda all: bar.set_postfix_str(_why_waiting(all)))
        failed = TaskSerializer([task for task in tasks if task.task_status != TaskStatus.SUCCESS], many=True).data
        unfinished = [{"taskId": task["id"], "error": task["message"]} for task in failed]
        return {**HoldStateSerializer(hold_state(actor)).data, "unfinished": unfinished}

    def exit_status(self, result: Result) -> int:
        return int(bool(result["unfinished"]))


def _why_waiting(tasks: list[Task]) -> str:
    return " ".join(str(Message.from_stored(task.message)) for task in tasks if task.message)
