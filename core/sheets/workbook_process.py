"""Reads the workbook on standard input, and writes its cells to standard output as a series of pickles.

Calamine lays a sheet out as one rectangle, so two cells far apart ask for gigabytes, and a failed allocation aborts
the process. Here that costs nothing but this process, whose memory and time are bounded by the workbook's size.

Per sheet it sends (name, height), lists of rows, then None. A last None ends the workbook; a word refuses it.
"""

import contextlib
import copyreg
import pickle
import resource
import sys
import zipfile
from itertools import islice
from typing import IO

from python_calamine import CalamineWorkbook, CellError, PasswordError, SheetTypeEnum

BASE_MEMORY_BYTES = 256 * 1024 * 1024
MEMORY_PER_BYTE = 12
BASE_CPU_SECONDS = 10
BYTES_PER_CPU_SECOND = 1_000_000
ROWS_PER_MESSAGE = 500
PROLOG_BYTES = 4096


def send(message: object) -> None:
    pickle.dump(message, sys.stdout.buffer)
    sys.stdout.buffer.flush()


def allow_for(size: int) -> None:
    for kind, amount in (
        (resource.RLIMIT_CORE, 0),
        (resource.RLIMIT_CPU, BASE_CPU_SECONDS + size // BYTES_PER_CPU_SECOND),
        (resource.RLIMIT_DATA, BASE_MEMORY_BYTES + size * MEMORY_PER_BYTE),
    ):
        with contextlib.suppress(ValueError):  # the system has a lower limit already, or none of this kind
            resource.setrlimit(kind, (amount, resource.getrlimit(kind)[1]))


def declares_entities(archive: zipfile.ZipFile) -> bool:
    for member in archive.infolist():
        if member.filename.endswith((".xml", ".rels")):
            with archive.open(member) as part:
                if b"<!DOCTYPE" in part.read(PROLOG_BYTES).replace(b"\0", b""):
                    return True
    return False


def send_workbook(file: IO[bytes], max_bytes: int) -> str | None:
    allow_for(0)
    size = file.seek(0, 2)
    file.seek(0)
    if file.read(2) == b"PK":
        archive = zipfile.ZipFile(file)
        size = sum(member.file_size for member in archive.infolist())
        if size > max_bytes:
            return "too_large"
        if declares_entities(archive):
            return "entities"
    allow_for(size)
    file.seek(0)
    workbook = CalamineWorkbook.from_filelike(file)
    for about in workbook.sheets_metadata:
        if about.typ == SheetTypeEnum.WorkSheet:
            send_sheet(workbook, about.name)
    return None


def send_sheet(workbook: CalamineWorkbook, name: str) -> None:
    sheet = workbook.get_sheet_by_name(name, load_merged_cells=False)
    if sheet.end is None:
        return
    send((name, sheet.end[0] + 1))
    # Without preserve_errors, a cell such as #N/A would read as blank.
    rows = sheet.iter_rows(preserve_errors=True)
    while some := list(islice(rows, ROWS_PER_MESSAGE)):
        send(some)
    send(None)


def main() -> None:
    copyreg.pickle(CellError, lambda error: (str, (error.value,)))  # type: ignore[arg-type, return-value]
    try:
        send(send_workbook(sys.stdin.buffer, max_bytes=int(sys.argv[1])))
    except PasswordError:
        send("password")
    except MemoryError:
        send("exhausted")
    except BaseException as error:  # a panic in calamine is not an Exception
        send("exhausted" if "Cell limit exceeded" in str(error) else "damaged")


if __name__ == "__main__":
    main()
