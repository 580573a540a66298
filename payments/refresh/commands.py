"""What the commands that submit a bulk task share: waiting for it, and reporting on it."""

from typing import Any

from django.core.management.base import CommandParser

from asynctasks.models import Task
from asynctasks.waiting import run_to_the_end
from core.commands import Result, RoofpayCommand
from core.errors import Message
from core.installation import in_maintenance
from payments.refresh.models import Listing, Refresh
from payments.refresh.progress import RefreshStatus, progress_of
from payments.refresh.tasks import BULK_REFRESH
from payments.rules.strategies import FinalResult
from payments.snapshots.requests import snapshot_key

MAX_SKIPS_SHOWN = 100


class BulkCommand(RoofpayCommand):
    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--partner", required=True, metavar="NO", help="the partner's number")
        parser.add_argument("--wait", action="store_true", help="wait for the task, and run it if no worker does")

    def report(self, refresh: Refresh, *, wait: bool) -> dict[str, Any]:
        maintenance = in_maintenance(refresh.tenant_id)
        if wait and not maintenance:
            self._see_through(refresh)
        (progress,) = progress_of([refresh])
        message = progress.task.cancel_reason or progress.task.message
        skipped = refresh.listed.filter(listing=Listing.SKIPPED).select_related("account__station").order_by("id")
        return {
            "refreshId": refresh.id,
            "taskIds": progress.task_ids,
            "waited": wait,
            "status": progress.status,
            "finalResult": progress.final_result,
            "message": "Waiting for maintenance to end." if maintenance else message and Message.from_stored(message),
            **{name: count for name, count in progress.counters.items() if name != "done"},
            "snapshotsCaughtUp": progress.snapshots_caught_up,
            "skippedAccounts": [
                {"stationNo": each.account.station.station_no, "reason": Message.from_stored(each.reason)}
                for each in skipped[:MAX_SKIPS_SHOWN]
            ],
        }

    def exit_status(self, result: Result) -> int:
        complete = result["status"] is RefreshStatus.SUCCESS and result["finalResult"] is FinalResult.FULL_SUCCESS
        return int(result["waited"] and not complete)

    def _see_through(self, refresh: Refresh) -> None:
        """The partner's earlier refreshes too, such as an import's: whoever waits wants its rows up to date."""
        tasks = Task.objects.unfinished().filter(tenant_id=refresh.tenant_id)
        bulk = tasks.filter(task_type=BULK_REFRESH.name, partner_id=refresh.partner_id)
        with self.progress_bar("Refreshing", unit=" accounts") as bar:

            def show(polled: list[Task]) -> None:
                bar.update(sum(task.counters.get("succeeded", 0) for task in polled) - bar.n)

            run_to_the_end(list(bulk.values_list("id", flat=True)), on_poll=show)
        snapshots = tasks.filter(business_key=snapshot_key(refresh.snapshot_origin))
        run_to_the_end(list(snapshots.values_list("id", flat=True)))
