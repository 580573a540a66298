from typing import Any

from django.core.management.base import CommandParser

from asynctasks.waiting import run_to_the_end
from core.access import Actor
from core.commands import Result, RoofpayCommand
from core.errors import RoofpayError
from core.months import parse_month
from treasury.api.month_end import MonthEndWithRowsSerializer
from treasury.month_end import freeze_report, request_report


class Command(RoofpayCommand):
    help = "Work out a month-end report as a draft, or show it if it is frozen. --freeze freezes the last draft."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("month", metavar="MONTH", help="such as 202607")
        parser.add_argument("--freeze", metavar="REASON", help="from now on it reads the same")

    def run(self, actor: Actor, **options: Any) -> Result:
        month = parse_month(options["month"])
        if options["freeze"] is not None:
            return MonthEndWithRowsSerializer(freeze_report(month, actor=actor, reason=options["freeze"])).data
        report = request_report(month, actor=actor)
        run_to_the_end([report.task_id or 0])
        report.refresh_from_db()
        if report.computed_at is None:
            raise RoofpayError("The report has not been worked out. See `tasks show {task}`.", task=report.task_id)
        return MonthEndWithRowsSerializer(report).data
