import argparse
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from core.access import Actor
from core.commands import Result, RoofpayCommand
from core.errors import NotFound
from partners.api.endpoints import EndpointSerializer
from partners.endpoints import EndpointSettings, configure_endpoint, endpoint_of
from partners.models import Partner

SETTINGS = tuple(EndpointSettings.__dataclass_fields__)


def file_text(path: str) -> str:
    try:
        return Path(path).read_text(encoding="utf-8-sig")
    except (OSError, UnicodeError) as error:
        raise argparse.ArgumentTypeError(f"cannot read {path} as text: {error}") from None


class Command(RoofpayCommand):
    help = "Show or set the address and keys with which a partner is sent notices."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("partner_no", metavar="PARTNER")
        parser.add_argument("--url", help="https, unless it is on this machine; empty removes it")
        parser.add_argument("--org-code", help="our name in the envelope")
        parser.add_argument("--enabled", action=argparse.BooleanOptionalAction)
        parser.add_argument("--idempotent", action=argparse.BooleanOptionalAction, help="it drops a repeated requestNo")
        # Keys come from files, so that they stay out of the shell's history and the process list.
        parser.add_argument("--aes-key", type=file_text, metavar="FILE", help="32 bytes in base64")
        parser.add_argument("--signing-key", type=file_text, metavar="FILE", help="our RSA key; made if there is none")
        parser.add_argument("--partner-public-key", type=file_text, metavar="FILE")

    def run(self, actor: Actor, **options: Any) -> Result:
        partners = actor.visible(Partner.objects.filter(partner_no=options["partner_no"]), partner_field="id")
        if (partner := partners.first()) is None:
            raise NotFound("There is no partner {partner_no}.", partner_no=options["partner_no"])
        settings = EndpointSettings(**{name: options[name] for name in SETTINGS})
        if settings == EndpointSettings():
            return EndpointSerializer(endpoint_of(partner.id, actor=actor)).data
        return EndpointSerializer(configure_endpoint(partner.id, settings, actor=actor)).data
