import os
import time
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from core.clock import current_month
from core.commands import PlainCommand, Result
from core.errors import InvalidInput
from core.months import parse_month
from sandbox import demo, paying
from sandbox.servers.home import Home
from sandbox.stack import throwaway_stack

MAX_ACCOUNTS = 500_000


class Command(PlainCommand):
    help = "Pay one month in a throwaway database, with a sandbox bank and partner, and print the totals."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--accounts", type=int, metavar="N", help=f"to make up (default: {demo.DEFAULT_ACCOUNTS})")
        parser.add_argument("--seed", type=int, default=1, metavar="S", help="the same seed makes the same people")
        parser.add_argument(
            "--from", dest="folder", type=Path, metavar="DIR", help="your own files, named <kind>.csv or <kind>.xlsx"
        )
        parser.add_argument("--month", type=parse_month, metavar="M", help="the current month (default: today's)")

    def result(self, **options: Any) -> Result:
        started = time.monotonic()
        folder, accounts = options["folder"], options["accounts"]
        self._check(folder, accounts)
        # Only on its own server does the demo leave a template behind, to start faster next time.
        is_local = os.environ["DATABASE_URL"] == Home.current().addresses()["DATABASE_URL"]
        self.say("Starting a throwaway installation")
        with throwaway_stack(keep_template=is_local) as stack:
            month = options["month"] or current_month()
            if folder is None:
                folder = stack.folder / "files"
                demo.write_demo_files(folder, month, accounts or demo.DEFAULT_ACCOUNTS, options["seed"])
            demo.pay_month(stack, folder, month, self.say)
            outcome = demo.outcome(stack)
        return {**outcome, "seconds": round(time.monotonic() - started, 1)}

    def exit_status(self, result: Result) -> int:
        all_paid = result["payableAmount"] == result["paidAmount"] == result["bankPaidAmount"]
        return 0 if all_paid and not result["findings"] else 1

    def _check(self, folder: Path | None, accounts: int | None) -> None:
        if accounts is not None and not 1 <= accounts <= MAX_ACCOUNTS:
            raise InvalidInput("--accounts must be from 1 to {limit}.", code="bad_usage", limit=MAX_ACCOUNTS)
        if folder is None:
            return
        if accounts is not None:
            raise InvalidInput("--accounts makes up files, so it cannot go with --from.", code="bad_usage")
        used = paying.files_in(folder).values()
        for path in sorted(folder.iterdir()):
            if path.suffix.lower() in paying.SUFFIXES and path not in used:
                self.say(f"Leaving out {path.name}: its name is not a kind of file.")
