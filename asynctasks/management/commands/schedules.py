from argparse import BooleanOptionalAction
from typing import Any

from django.core.management.base import CommandParser

from asynctasks.api.serializers import ScheduleSerializer
from asynctasks.jobs.definition import find_job
from asynctasks.jobs.schedules import all_schedules, change_schedule
from core.access import Actor, Permission
from core.commands import Result, RoofpayCommand
from core.errors import InvalidInput


class Command(RoofpayCommand):
    help = "List each job's next fire times, or change one job's schedule."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", metavar="NAME", nargs="?", help="one job")
        parser.add_argument("--every", dest="every_seconds", metavar="SECONDS", type=int)
        parser.add_argument("--cron", help='for a calendar job, in the business time zone, such as "30 0 1 * *"')
        parser.add_argument("--parameters", metavar="JSON", help="what each scheduled run is given")
        parser.add_argument("--enabled", action=BooleanOptionalAction)
        parser.add_argument("--reason", default="", help="why, for the audit log")

    def run(self, actor: Actor, **options: Any) -> Result:
        actor.require(Permission.VIEW)
        job = find_job(options["name"]) if options["name"] is not None else None
        changes = {name: options[name] for name in ("every_seconds", "cron", "parameters", "enabled")}
        if any(change is not None for change in changes.values()):
            if job is None:
                raise InvalidInput("Name the job whose schedule is to change.")
            change_schedule(job, actor=actor, reason=options["reason"], **changes)
        shown = [schedule for schedule in all_schedules() if job in (None, schedule.job)]
        return {"schedules": ScheduleSerializer(shown, many=True).data}

    def describe(self, result: Result) -> str:
        return "\n".join(
            f"{each['name']:<22}{each['cron'] or 'every {everySeconds} s'.format(**each):<16}"
            + ("  ".join(time[:19].replace("T", " ") for time in each["nextFireTimes"]) or "disabled")
            for each in result["schedules"]
        )
