from typing import Any

from django.core.management.base import CommandParser

from core.access import Actor
from core.commands import Result, RoofpayCommand
from core.installation import in_maintenance, set_maintenance


class Command(RoofpayCommand):
    help = "Show or set the switch that makes bulk refresh and new batch building wait."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("switch", nargs="?", choices=["on", "off"])
        parser.add_argument("--reason", default="", help="why, for the audit log")

    def run(self, actor: Actor, **options: Any) -> Result:
        if options["switch"]:
            set_maintenance(options["switch"] == "on", actor=actor, reason=options["reason"])
        return {"maintenance": in_maintenance(actor.tenant_id)}
