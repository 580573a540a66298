"""The cells of a CSV file, in whatever encoding and with whatever separator it was saved."""

import csv
import io
from collections.abc import Generator, Iterator
from itertools import islice
from typing import IO

import charset_normalizer

from core.sheets import limits
from core.sheets.errors import FileRefused, too_many_rows
from core.sheets.grid import Grid
from core.sheets.layout import Layout

SEPARATORS = ",;\t|，"
_BLOCK_BYTES = 64 * 1024


def read_text_file(stream: IO[bytes], layout: Layout) -> Generator[Grid, None, None]:
    lines, sample = _survey(stream)
    match = charset_normalizer.from_bytes(
        sample, cp_isolation=["utf_8", "gb18030", "utf_16"], threshold=1.0, preemptive_behaviour=False
    ).best()
    if match is None:
        raise FileRefused.because("The file is neither a workbook nor text in UTF-8, GB18030 or UTF-16.")
    stream.seek(0)
    # A damaged byte becomes U+FFFD, which every cell type refuses with its row and column.
    text = io.TextIOWrapper(stream, encoding=match.encoding, errors="replace", newline=None)
    try:
        head = text.read(limits.MAX_ROW_CHARACTERS)
        separator = max(SEPARATORS, key=lambda candidate: _headers_found(head, candidate, layout))
        text.seek(0)
        if head.startswith("\ufeff"):
            text.read(1)
        yield Grid("", lines, _rows(text, separator))
    finally:
        if not stream.closed:
            text.detach()


def _survey(stream: IO[bytes]) -> tuple[int, bytes]:
    """Count the lines, and find the first whole lines that are not plain ASCII, since only they tell the encoding."""
    lines, sample = 1, b""
    while block := stream.read(_BLOCK_BYTES) + stream.readline(_BLOCK_BYTES):
        if len(block) >= _BLOCK_BYTES and b"\0" in block:
            block += stream.read(len(block) % 2)  # the second byte of a UTF-16 line end
        lines += block.count(b"\n") or block.count(b"\r")
        if not sample and not block.isascii():
            sample = block
        # In UTF-16 the byte of a line end is also half of some characters; there the rows are counted as they are read.
        if lines > limits.MAX_ROWS + limits.MAX_ROWS_ABOVE_HEADER and b"\0" not in sample:
            raise too_many_rows()
    return lines, sample


def _headers_found(head: str, separator: str, layout: Layout) -> int:
    lines = islice(head.split("\n"), limits.MAX_ROWS_ABOVE_HEADER + 1)
    return max(len(layout.recognise(line.split(separator))) for line in lines)


def _rows(text: IO[str], separator: str) -> Iterator[list[str]]:
    number = 1
    room = limits.MAX_ROW_CHARACTERS

    def lines() -> Iterator[str]:
        nonlocal room
        while line := text.readline(room):
            room -= len(line)
            if not room:
                raise FileRefused.because(
                    "The row is longer than {limit} characters. A quote may have been left open.",
                    row=number,
                    limit=limits.MAX_ROW_CHARACTERS,
                )
            yield line

    try:
        for cells in csv.reader(lines(), delimiter=separator, skipinitialspace=True, strict=True):
            yield cells
            number += 1
            room = limits.MAX_ROW_CHARACTERS
    except csv.Error:
        raise FileRefused.because("A quote is left open, or text follows a closing quote.", row=number) from None
