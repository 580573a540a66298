"""The cells of an xlsx or xls workbook, read by a process of its own (see workbook_process)."""

import io
import pickle
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Generator, Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import IO, Any

from core.sheets import limits
from core.sheets.cells import Cell
from core.sheets.errors import FileRefused, too_many_rows
from core.sheets.grid import Grid

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_PROGRAM = Path(__file__).with_name("workbook_process.py")


def read_workbook(stream: IO[bytes]) -> Generator[Grid, None, None]:
    """Each sheet that has cells, in order."""
    with ExitStack() as stack:
        process = stack.enter_context(
            subprocess.Popen(
                [sys.executable, "-P", _PROGRAM, str(limits.MAX_BYTES)],
                stdin=_on_disk(stream, stack),
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
            )
        )
        stack.callback(process.kill)
        assert process.stdout is not None
        while sheet := _receive(process.stdout):
            name, height = sheet
            if height > limits.MAX_ROWS + limits.MAX_ROWS_ABOVE_HEADER:
                raise too_many_rows()
            rows = _rows(process.stdout)
            yield Grid(name, height, rows)
            for _ in rows:
                pass


def _on_disk(stream: IO[bytes], stack: ExitStack) -> IO[bytes]:
    if isinstance(stream, io.BufferedReader | io.BufferedRandom):
        return stream
    copy = stack.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
    shutil.copyfileobj(stream, copy)
    copy.flush()
    return copy


def _rows(pipe: IO[bytes]) -> Iterator[Sequence[Cell]]:
    while rows := _receive(pipe):
        yield from rows


def _receive(pipe: IO[bytes]) -> Any:
    try:
        message = pickle.load(pipe)
    except (EOFError, pickle.UnpicklingError):
        message = "exhausted"
    match message:
        case "too_large":
            raise FileRefused.because(
                "The workbook unpacks to more than {limit} MB. Split it, or save it as CSV.",
                limit=limits.MAX_BYTES // limits.MEGABYTE,
            )
        case "entities":
            raise FileRefused.because("The workbook declares XML entities, which no spreadsheet program writes.")
        case "password":
            raise FileRefused.because("The workbook is protected by a password. Save a copy without one.")
        case "damaged":
            raise FileRefused.because("The file is damaged, or is not an xlsx or xls workbook.")
        case "exhausted":
            raise FileRefused.because(
                "The workbook needs far more memory or time than its size explains: it is damaged, or has cells "
                "far outside its table. Copy the table into a new workbook, or save it as CSV."
            )
    return message
