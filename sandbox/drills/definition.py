"""What a drill is. The command `drill` lists them."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass

from sandbox.client import Document
from sandbox.stack import Stack


@dataclass(frozen=True)
class Rehearsal:
    lines: int
    seed: int
    open_stack: Callable[..., AbstractContextManager[Stack]]  # takes the options of `throwaway_stack`
    say: Callable[[str], None] = lambda text: None


@dataclass(frozen=True)
class Drill:
    name: str
    summary: str
    default_lines: int
    # Returns `witness.report` with its own figures added; "passed" says whether everything was as it should be.
    run: Callable[[Rehearsal], Document]
