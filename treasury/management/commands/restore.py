from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from core.commands import PlainCommand, Result
from core.errors import NotConfigured
from core.installation import serial_prefix, under_restore_hold
from partners.models import Endpoint
from treasury.models import GatewayConfig
from treasury.restore.archives import restore


class Command(PlainCommand):
    help = (
        "Put a backup in the database's place, and hold all sending. The present database is kept under another name."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def result(self, **options: Any) -> Result:
        kept = restore(options["file"])
        return {
            "serialPrefix": serial_prefix(),
            "previousDatabase": kept,
            "keysReadable": _keys_readable(),
            "held": under_restore_hold(),
            "next": "Nothing is ordered, sent or cancelled until the hold is released. Run `restore_hold check`.",
        }

    def describe(self, result: Result) -> str:
        advice = (
            "\nSet ENCRYPTION_KEYS as it was at the backup: the banks' and partners' keys cannot be read without it."
        )
        return super().describe(result) + ("" if result["keysReadable"] else advice)


def _keys_readable() -> bool:
    try:
        GatewayConfig.objects.first()
        Endpoint.objects.first()
    except NotConfigured:
        return False
    return True
