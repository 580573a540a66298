from typing import Any

from django.core.management.base import CommandParser

from core.access import Actor, Permission
from core.commands import Result, RoofpayCommand
from core.errors import InvalidInput
from treasury.api.breaks import RESOLUTIONS, BreakSerializer, BreakTotalSerializer, shown_preview
from treasury.api.statements import BankEntrySerializer
from treasury.models import Break
from treasury.reconciliation.resolving import chosen_breaks, count_and_amount, resolve_breaks
from treasury.rules.breaks import BreakKind, Resolution

SHOWN_ROWS = 200


class Command(RoofpayCommand):
    help = (
        "List open breaks, show the bank's entries for some, or resolve them. Without --yes, resolve only counts. "
        "What takes two people goes through `explain`."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("verb", choices=["list", "show", "resolve"], nargs="?", default="list")
        parser.add_argument("ids", nargs="*", type=int, metavar="ID")
        parser.add_argument("--batch", default="", metavar="NO", help="every open break of this batch")
        parser.add_argument("--kind", type=str.upper, choices=[kind.value for kind in BreakKind])
        parser.add_argument("--resolution", type=str.upper, choices=RESOLUTIONS)
        parser.add_argument("--reason", help="what the bank said, or what was done")
        parser.add_argument("--yes", action="store_true", help="do it")

    def run(self, actor: Actor, **options: Any) -> Result:
        if options["verb"] == "resolve":
            return self._resolve(actor, options)
        actor.require(Permission.VIEW)
        breaks = actor.visible(Break.objects.select_related("batch", "detail"), partner_field="batch__partner_id")
        breaks = breaks.filter(id__in=options["ids"]) if options["ids"] else breaks.unresolved()
        filters = {"batch_no": options["batch"].upper(), "kind": options["kind"]}
        breaks = breaks.filter(**{name: given for name, given in filters.items() if given})
        first = list(breaks.order_by("id")[:SHOWN_ROWS])
        shown = {
            **BreakTotalSerializer(count_and_amount(breaks)).data,
            "breaks": BreakSerializer(first, many=True).data,
        }
        if options["verb"] == "show":
            entries = {entry.id: entry for each in first for entry in each.entries}
            shown["entries"] = BankEntrySerializer(entries.values(), many=True).data
        return shown

    def _resolve(self, actor: Actor, options: dict[str, Any]) -> Result:
        chosen = chosen_breaks(actor=actor, break_ids=options["ids"], batch_no=options["batch"], kind=options["kind"])
        if not options["yes"]:
            return {**shown_preview(chosen), "next": "Add --yes to resolve these."}
        if not options["resolution"] or not options["reason"]:
            raise InvalidInput("Give --resolution and --reason.")
        total = resolve_breaks(chosen, Resolution(options["resolution"]), actor=actor, reason=options["reason"])
        return BreakTotalSerializer(total).data
