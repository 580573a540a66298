import os
import time
from argparse import ArgumentParser
from functools import partial
from typing import Any

from core.commands import PlainCommand, Result
from sandbox.drills.chaos import CHAOS
from sandbox.drills.definition import Rehearsal
from sandbox.drills.half_run import HALF_RUN
from sandbox.servers.home import Home
from sandbox.stack import throwaway_stack

DRILLS = {
    HALF_RUN.name: HALF_RUN,
    CHAOS.name: CHAOS,
}


class Command(PlainCommand):
    help = "Rehearse an incident against the sandbox bank in a throwaway database, and count what came of it."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", choices=DRILLS, help="; ".join(f"{d.name}: {d.summary}" for d in DRILLS.values()))
        parser.add_argument("--lines", type=int, metavar="N", help="how many payments (default: a quick run)")
        parser.add_argument("--seed", type=int, default=1, metavar="S", help="the same seed makes the same data")

    def result(self, **options: Any) -> Result:
        started, drill = time.monotonic(), DRILLS[options["name"]]
        lines = drill.default_lines if options["lines"] is None else options["lines"]
        # Only on its own server does a drill leave a template behind, to start faster next time.
        is_local = os.environ["DATABASE_URL"] == Home.current().addresses()["DATABASE_URL"]
        report = drill.run(
            Rehearsal(lines, options["seed"], partial(throwaway_stack, keep_template=is_local), self.say)
        )
        return {**report, "seconds": round(time.monotonic() - started, 1)}

    def exit_status(self, result: Result) -> int:
        return int(not result["passed"])
