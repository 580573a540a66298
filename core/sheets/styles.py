"""How a value must be written so that a spreadsheet leaves it as it is."""

import re
from enum import Enum, auto
from typing import NamedTuple

# Text that a spreadsheet would run gets an apostrophe in CSV, and so does such text that already has some.
# That way the reader can always take exactly one off.
FORMULA_START = re.compile(r"'*[=+\-@\t\r]")


class Style(Enum):
    TEXT = auto()
    CODE = auto()
    """An identifier: text, whose leading zeros and digits are kept."""
    CARD = auto()
    AMOUNT = auto()
    """A Decimal, or its text."""
    NUMBER = auto()


class Heading(NamedTuple):
    title: str
    style: Style = Style.TEXT
