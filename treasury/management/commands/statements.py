from typing import Any

from django.core.management.base import CommandParser

from asynctasks.api.serializers import TaskSerializer
from asynctasks.states import TaskStatus
from asynctasks.waiting import run_to_the_end
from core.access import Actor, Permission
from core.commands import Result, RoofpayCommand, day
from treasury.api.statements import StatementSerializer
from treasury.models import BankStatement
from treasury.reconciliation.fetching import request_statements

SHOWN_ROWS = 50


class Command(RoofpayCommand):
    help = "List the latest bank statements, or fetch new ones from the gateways. `import statement` takes a file."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("verb", choices=["list", "fetch"], nargs="?", default="list")
        parser.add_argument("--account", default="", help="only this paying account")
        parser.add_argument("--since", type=day, metavar="YYYY-MM-DD", help="default: what is not covered")
        parser.add_argument("--until", type=day, metavar="YYYY-MM-DD", help="default: today")

    def run(self, actor: Actor, **options: Any) -> Result:
        actor.require(Permission.VIEW)
        actor.require_all_partners()
        statements = BankStatement.objects.filter(tenant_id=actor.tenant_id).order_by("-id")
        if options["account"]:
            statements = statements.filter(account_number=options["account"])
        if options["verb"] == "list":
            return {"statements": StatementSerializer(statements[:SHOWN_ROWS], many=True).data}
        task_ids = request_statements(
            actor=actor, account_number=options["account"], since=options["since"], until=options["until"]
        )
        unfinished = [task for task in run_to_the_end(task_ids) if task.task_status != TaskStatus.SUCCESS]
        return {
            "statements": StatementSerializer(statements.filter(task_id__in=task_ids), many=True).data,
            "unfinished": [
                {"taskId": task["id"], "error": task["message"]} for task in TaskSerializer(unfinished, many=True).data
            ],
        }

    def exit_status(self, result: Result) -> int:
        return int(
            "unfinished" in result and bool(result["unfinished"] or any(s["error"] for s in result["statements"]))
        )
