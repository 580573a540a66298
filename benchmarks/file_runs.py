"""What the import and export benchmarks share: generated files, and the commands as users run them."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks.harness import Measurement
from core.errors import RoofpayError
from sandbox.data.billing import Shape, write_billing_files
from sandbox.databases import ROOT, throwaway_database

MONTHS = 4
KILOBYTES_PER_MB = 1024 if sys.platform == "linux" else 1024 * 1024  # macOS counts in bytes


class CommandRun(NamedTuple):
    printed: dict[str, Any]
    seconds: float
    peak_rss_mb: int

    @property
    def rate(self) -> int:
        return round(self.printed["rows"] / self.seconds)

    def measurement(self, **details: object) -> Measurement:
        rows = self.printed["rows"]
        return Measurement(rows, self.seconds, rows, self.peak_rss_mb, details)


def run(*arguments: str | Path) -> CommandRun:
    """Timed from the start of the process. The peak memory is that of the command or of its largest child."""
    started = time.perf_counter()
    command = subprocess.Popen([sys.executable, ROOT / "manage.py", *arguments, "--json"], stdout=subprocess.PIPE)
    assert command.stdout is not None
    printed = command.stdout.read()
    _, status, usage = os.wait4(command.pid, 0)
    if status:
        raise RoofpayError("The command failed: {output}", output=printed[:500].decode(errors="replace"))
    return CommandRun(json.loads(printed), time.perf_counter() - started, usage.ru_maxrss // KILOBYTES_PER_MB)


@contextmanager
def billing_files(bills: int) -> Iterator[Path]:
    """A folder of generated files, and a database that has their partners and companies."""
    with tempfile.TemporaryDirectory(prefix="roofpay-") as name, throwaway_database():
        folder = Path(name)
        write_billing_files(folder, Shape(month=202608, accounts=max(bills // MONTHS, 1), months=MONTHS, partners=2))
        for kind in ("partners", "companies"):
            run("import", kind, folder / f"{kind}.csv")
        yield folder
