from typing import Any

from django.core.management.base import CommandParser
from django.db.models import Q

from asynctasks.api.serializers import AttemptSerializer, TaskSerializer
from asynctasks.controls import CONTROLS, control_task
from asynctasks.listing import find_tasks
from asynctasks.models import Task
from asynctasks.states import TaskStatus
from asynctasks.waiting import run_to_the_end
from core.access import Actor, Permission
from core.commands import Result, RoofpayCommand, positive_integer
from core.errors import InvalidInput, NotFound

ATTEMPTS_SHOWN = 50


class Command(RoofpayCommand):
    help = "List tasks, show one with its attempts, or rerun, stop, trigger, retry or cancel one."
    failed = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("action", nargs="?", default="list", choices=["list", "show", *CONTROLS])
        parser.add_argument("task", metavar="TASK", nargs="?", help="a task's id or code")
        parser.add_argument("--reason", default="", help="why, for the audit log")
        parser.add_argument("--wait", action="store_true", help="see the task through; runs it here if no worker does")
        listing = parser.add_argument_group("list")
        listing.add_argument("--status", type=str.upper, choices=[status.name for status in TaskStatus])
        listing.add_argument("--type", dest="task_type")
        listing.add_argument("--search", help="the start of a task code or a business key")
        listing.add_argument("--order", dest="order_id", type=positive_integer, help="an order's id")
        listing.add_argument("--exhausted", action="store_true", help="only tasks that need a person")
        listing.add_argument("--unfinished", action="store_true")
        listing.add_argument("--limit", type=positive_integer, default=50)

    def run(self, actor: Actor, **options: Any) -> Result:
        actor.require(Permission.VIEW)
        action = options["action"]
        if (action == "list") != (options["task"] is None):
            raise InvalidInput("Every action but list takes one task's id or code.")
        if action == "list":
            filters = {name: options[name] for name in ("task_type", "search", "order_id", "exhausted", "unfinished")}
            tasks = find_tasks(actor, status=options["status"] and TaskStatus[options["status"]], **filters)
            return {"tasks": TaskSerializer(tasks[: options["limit"]], many=True).data}
        task = _find(actor, options["task"])
        if action in CONTROLS:
            task = control_task(action, task.id, actor=actor, reason=options["reason"])
        if options["wait"]:
            (task,) = run_to_the_end([task.id])
        self.failed = options["wait"] and task.task_status == TaskStatus.FAILED
        attempts = AttemptSerializer(task.attempts.order_by("-attempt")[:ATTEMPTS_SHOWN], many=True).data
        return {**TaskSerializer(task).data, "payload": task.task_data, "cursor": task.cursor, "attempts": attempts}

    def exit_status(self, result: Result) -> int:
        return int(self.failed)

    def describe(self, result: Result) -> str:
        if "tasks" not in result:
            return super().describe(result)
        lines = (
            f"{task['id']:>8}  {task['status']:<9}  {task['retryCount']}/{task['maxRetryCount']}  {task['taskType']}  "
            f"{task['taskCode']}  {task['message'] or ''}".rstrip()
            for task in result["tasks"]
        )
        return "\n".join(lines) or "No tasks."


def _find(actor: Actor, id_or_code: str) -> Task:
    is_id = id_or_code.isascii() and id_or_code.isdigit()
    task = actor.visible(Task.objects.filter(Q(id=id_or_code) if is_id else Q(task_code=id_or_code))).first()
    if task is None:
        raise NotFound("There is no task {task}.", code="task_missing", task=id_or_code)
    return task
