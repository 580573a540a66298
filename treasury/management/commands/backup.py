from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from core.access import Actor
from core.commands import Result, RoofpayCommand
from core.installation import serial_prefix
from treasury.restore.archives import back_up

KEYS_TO_KEEP = (
    "The file holds cards in clear; store it safely. Keep ENCRYPTION_KEYS and SECRET_KEY with it, in another place "
    "(a local installation has both in the file secret-key in ROOFPAY_HOME). Without them the banks' and partners' "
    "keys in it cannot be read."
)


class Command(RoofpayCommand):
    help = "Write the whole database, with the installation's identity, to a new file. Work can go on meanwhile."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def run(self, actor: Actor, **options: Any) -> Result:
        path = options["file"]
        back_up(path, actor=actor)
        return {"file": str(path), "bytes": path.stat().st_size, "serialPrefix": serial_prefix(), "keep": KEYS_TO_KEEP}
