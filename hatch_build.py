"""Puts the compiled translations and the built pages into the wheel."""

import sys
import tempfile
from pathlib import Path

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from hatchling.builders.hooks.plugin.interface import BuildHookInterface

ROOT = Path(__file__).parent
sys.path.insert(0, str(ROOT))

from sandbox.pages import build_pages_if_stale  # noqa: E402


class BuildHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, object]) -> None:
        for path in ROOT.glob("config/locale/*/LC_MESSAGES/*.po"):
            with path.open("rb") as source, path.with_suffix(".mo").open("wb") as compiled:
                write_mo(compiled, read_po(source))
        # In a checkout `roofpay up` builds the pages, so that other commands never wait for npm.
        if version != "editable":
            with tempfile.TemporaryDirectory() as scratch:
                build_pages_if_stale(Path(scratch))
