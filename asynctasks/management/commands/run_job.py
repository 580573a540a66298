from typing import Any

from django.core.management.base import CommandParser

from asynctasks.jobs.definition import find_job
from asynctasks.jobs.durable import current_period
from asynctasks.jobs.parameters import read_parameters
from asynctasks.jobs.running import run_by_hand
from core.access import Actor
from core.commands import Result, RoofpayCommand


class Command(RoofpayCommand):
    help = "Run a job now, or rerun just the tasks that are named."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", metavar="NAME", help="the job's name, or its name in XXL-Job")
        parser.add_argument("parameters", metavar="JSON", nargs="?", help='such as {"maxTaskCount": 20}')
        parser.add_argument(
            "--task-code", metavar="C", nargs="+", action="extend", help="rerun the task with this code"
        )
        parser.add_argument("--business-key", metavar="K", nargs="+", action="extend", help="rerun tasks with this key")

    def run(self, actor: Actor, **options: Any) -> Result:
        job = find_job(options["name"])
        parameters = read_parameters(
            options["parameters"],
            job.parameters,
            task_codes=options["task_code"],
            business_keys=options["business_key"],
        )
        return run_by_hand(job, parameters, current_period(job), actor=actor).as_json()

    def exit_status(self, result: Result) -> int:
        return 1 if result["failed"] or result["unmatched"] or result.get("findings") else 0
