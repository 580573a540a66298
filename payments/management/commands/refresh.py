from typing import Any

from django.core.management.base import CommandParser

from core.access import Actor
from core.commands import Result
from core.months import parse_month
from payments.refresh.commands import BulkCommand
from payments.refresh.submit import DEFAULT_GROUP_SIZE, RefreshRequest, request_refresh
from payments.refresh.targets import chosen_accounts, find_partner
from payments.rules.strategies import StationFilter, Strategy


class Command(BulkCommand):
    help = "Recompute a partner's account totals and bill statuses as of a month."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--month", required=True, metavar="YYYYMM", help="the current month, which gives the cutoff"
        )
        scopes = parser.add_mutually_exclusive_group()
        scopes.add_argument("--all-months", action="store_true", help="take every scope, in any status")
        scopes.add_argument("--from-month", metavar="YYYYMM", help="take every scope from this month on")
        scopes.add_argument("--include-paid", action="store_true", help="also take paid scopes of the months due")
        parser.add_argument("--station", action="append", metavar="NO", help="only this station; may be repeated")
        parser.add_argument("--group-size", type=int, default=DEFAULT_GROUP_SIZE, help="accounts in one commit")

    def run(self, actor: Actor, **options: Any) -> Result:
        partner = find_partner(options["partner"], actor=actor)
        station_filter = StationFilter.SMALL_LIST if options["station"] else StationFilter.PARTNER_ALL
        from_month = None if options["from_month"] is None else parse_month(options["from_month"])
        request = RefreshRequest(
            partner,
            parse_month(options["month"]),
            station_filter=station_filter,
            account_ids=chosen_accounts(partner, station_filter, options["station"], None),
            strategy=Strategy.FROM_MONTH if options["all_months"] or from_month else Strategy.BY_CUTOFF_CHANGE,
            from_month=from_month,
            include_paid=options["include_paid"],
            commit_group_size=options["group_size"],
        )
        return self.report(request_refresh(request, actor=actor), wait=options["wait"])
