import sys
from pathlib import Path
from typing import Any

import msgspec
from django.core.management.base import CommandParser

from core.access import Actor, Permission
from core.commands import Result, RoofpayCommand
from core.errors import InvalidInput
from treasury import gateway_setup
from treasury.api.gateways import GatewaySerializer
from treasury.gateways.base import GatewayKind
from treasury.models import GatewayConfig


class Command(RoofpayCommand):
    help = "List, set or retire the gateways through which paying accounts reach their banks."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("action", nargs="?", choices=["list", "set", "retire"], default="list")
        parser.add_argument("--company", metavar="NO", help="a company; it stands for its paying account")
        setting = parser.add_argument_group("set")
        setting.add_argument("--kind", choices=list(map(str, GatewayKind)), help="default: as it is, or TJB_PAYMENT")
        setting.add_argument("--settings-file", metavar="FILE", help="a JSON object; - reads standard input")
        setting.add_argument("--same-bank", action="store_true", help="only the address moved: sent batches follow it")
        for name in gateway_setup.LIMITS:
            setting.add_argument(f"--{name.replace('_', '-')}", type=int, metavar="N")
        parser.add_argument_group("retire").add_argument("--reason")

    def run(self, actor: Actor, **options: Any) -> Result:
        actor.require(Permission.ADMIN)
        actor.require_all_partners()
        if options["action"] == "list":
            configs = GatewayConfig.objects.filter(tenant_id=actor.tenant_id).order_by("id")
            return {"gateways": GatewaySerializer(configs, many=True).data}
        if not options["company"]:
            raise InvalidInput("Name the paying account by one of its companies, with --company.")
        account = gateway_setup.account_of_company(options["company"], actor=actor)
        current = GatewayConfig.objects.for_account(actor.tenant_id, account)
        if options["action"] == "retire":
            if current is None or not options["reason"]:
                raise InvalidInput("Retiring needs a gateway in use, and a --reason.")
            return GatewaySerializer(
                gateway_setup.retire_gateway(current.id, actor=actor, reason=options["reason"])
            ).data
        kind = GatewayKind(options["kind"] or (current.kind if current else GatewayKind.TJB_PAYMENT))
        limits = {name: options[name] for name in gateway_setup.LIMITS if options[name] is not None}
        settings = _read_settings(options["settings_file"]) if options["settings_file"] else {}
        config = gateway_setup.configure_gateway(
            account, kind, settings, actor=actor, same_bank=options["same_bank"], **limits
        )
        return GatewaySerializer(config).data


def _read_settings(name: str) -> dict[str, Any]:
    """From a file, because a secret on the command line shows in the process list."""
    try:
        text = sys.stdin.read() if name == "-" else Path(name).read_text(encoding="utf-8-sig")
        return msgspec.json.decode(text, type=dict[str, Any])
    except (OSError, UnicodeError, msgspec.DecodeError) as error:
        raise InvalidInput("The settings cannot be read: {cause}", cause=error) from None
