"""The folders that a file gateway shares with the bank's transfer client.

outbox/      the client takes our files from here
inbox/       and puts the bank's files here
sent/        our record of each batch; never clear it
read/        inbox files that were imported
unreadable/  inbox files that were set aside, each with its reason
"""

import contextlib
import fcntl
import os
import secrets
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

SUBFOLDERS = ("outbox", "inbox", "sent", "read", "unreadable")
UNFINISHED_SUFFIXES = {".tmp", ".temp", ".part", ".partial", ".filepart", ".crdownload"}
REASON_SUFFIX = ".reason.txt"


class OutgoingFile:
    """A batch's file, which appears in the outbox at most once, whole.

    The file waits as `pending` from before its `copy` exists, and the one rename that publishes it also removes
    `pending`. So "a copy and no pending file" means published, after any crash and after the bank has taken it away.
    """

    def __init__(self, folder: Path, batch_no: str) -> None:
        self._record = folder / "sent" / batch_no
        self._pending = self._record / "pending"
        self._target = folder / "outbox" / f"{batch_no}.xml"
        self.copy = self._record / f"{batch_no}.xml"

    def is_published(self) -> bool:
        self._record.parent.stat()  # A folder that is gone is not an empty record.
        return self.copy.exists() and not self._pending.exists()

    @contextlib.contextmanager
    def locked(self) -> Iterator[None]:
        """Raises `BlockingIOError` while another worker holds the batch."""
        self._record.mkdir(mode=0o700, exist_ok=True)
        with (self._record / "lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            yield

    def publish(self, content: bytes) -> None:
        """Call it under the lock, for a batch that is not published."""
        _write(self._pending, content)
        _sync(self._record)
        _write(self.copy, content)
        _sync(self._record)
        _sync(self._record.parent)
        self._pending.rename(self._target)
        _sync(self._target.parent)
        _sync(self._record)


@dataclass(frozen=True)
class IncomingFile:
    path: Path
    size: int
    written_at: float

    @classmethod
    def at(cls, path: Path) -> "IncomingFile":
        status = path.stat()
        return cls(path, status.st_size, status.st_mtime)

    def file_under(self, subfolder: str) -> Path | None:
        """Move the file out of the inbox, unless it is gone or has been written to since it was listed."""
        stamp = f"{time.strftime('%Y%m%dT%H%M%SZ', time.gmtime())}-{secrets.token_hex(3)}"
        with contextlib.suppress(FileNotFoundError):
            if self == IncomingFile.at(self.path):
                return self.path.rename(self.path.parent.parent / subfolder / f"{stamp}-{self.path.name[-60:]}")
        return None


def finished_files(inbox: Path, quiet_seconds: float) -> list[IncomingFile]:
    """The files that nobody is still writing, oldest first."""
    files = []
    for path in inbox.iterdir():
        if not path.name.startswith(".") and path.suffix.lower() not in UNFINISHED_SUFFIXES:
            with contextlib.suppress(FileNotFoundError):
                if path.is_file() and not path.is_symlink():
                    files.append(IncomingFile.at(path))
    finished = [file for file in files if abs(time.time() - file.written_at) >= quiet_seconds]
    return sorted(finished, key=lambda file: (file.written_at, file.path))


def _write(path: Path, content: bytes) -> None:
    with path.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())


def _sync(folder: Path) -> None:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
