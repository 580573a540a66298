import sys
from typing import Any

from django.core.management.base import CommandParser

from core.access import Actor
from core.commands import Result
from core.money import format_amount
from core.months import parse_month
from payments.refresh.commands import BulkCommand
from payments.refresh.history import DEFAULT_CUTOFF, HistoryPreview, preview_history, request_history
from payments.refresh.targets import find_partner


class Command(BulkCommand):
    help = "Mark a partner's months before go-live as paid. It shows what it would mark, and asks first."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--cutoff", default=DEFAULT_CUTOFF, metavar="YYYYMM", help="the last month to mark")
        parser.add_argument("--yes", action="store_true", help="confirm without being asked")
        parser.add_argument("--reason", default="", help="why, for the audit log")

    def run(self, actor: Actor, **options: Any) -> Result:
        partner = find_partner(options["partner"], actor=actor)
        preview = preview_history(partner, parse_month(options["cutoff"]), actor=actor)
        shown = {"preview": _shown(preview)}
        if not (options["yes"] or (not options["json"] and self._confirmed(shown))):
            return {**shown, "confirmed": False, "message": "Nothing was marked. Confirm with --yes."}
        refresh = request_history(
            partner,
            preview.cutoff_month,
            expected_count=preview.count,
            expected_amount=preview.amount,
            reason=options["reason"],
            actor=actor,
        )
        return {**shown, "confirmed": True, **self.report(refresh, wait=options["wait"])}

    def exit_status(self, result: Result) -> int:
        return super().exit_status(result) if result["confirmed"] else 2

    def _confirmed(self, shown: Result) -> bool:
        if not sys.stdin.isatty():
            return False
        self.stdout.write(self.describe(shown) + "\nMark these bills as paid? Type yes: ", ending="")
        self.stdout.flush()
        return sys.stdin.readline().strip().lower() == "yes"


def _shown(preview: HistoryPreview) -> Result:
    return {
        "cutoffMonth": str(preview.cutoff_month),
        "count": preview.count,
        "amount": format_amount(preview.amount),
        "leftToRules": preview.left_to_rules,
        "unbalancedCount": preview.unbalanced_count,
        "unbalancedAmount": format_amount(preview.unbalanced_amount),
        "unbalancedAccounts": [
            {"stationNo": account.station_no, "balance": format_amount(account.balance)}
            for account in preview.unbalanced_accounts
        ],
    }
