"""What the simulated partner keeps in its own folder: the keys, and every notice that reached it."""

import base64
import os
import sqlite3
import threading
from pathlib import Path

import msgspec

from partners.keys import AES_KEY_BYTES, new_private_key


class Credentials(msgspec.Struct, frozen=True):
    """Both sides' keys. A real partner would never see `roofpay_private_key`."""

    org_code: str
    aes_key: str
    roofpay_private_key: str
    partner_private_key: str


class Receipt(msgspec.Struct, frozen=True):
    request_no: str
    request_id: str
    lines: int
    body_sha256: str


def credentials_in(folder: Path) -> Credentials:
    """Made on first use, so that a restarted partner still understands the configured keys."""
    path = folder / "keys.json"
    if not path.exists():
        folder.mkdir(parents=True, exist_ok=True)
        aes_key = base64.b64encode(os.urandom(AES_KEY_BYTES)).decode()
        draft = folder / f"keys.{os.getpid()}"
        draft.touch(mode=0o600)
        draft.write_bytes(msgspec.json.encode(Credentials("SANDBOX", aes_key, new_private_key(), new_private_key())))
        try:
            os.link(draft, path)
        except FileExistsError:
            pass  # The server and its user both came first; they share the winner's keys.
        finally:
            draft.unlink()
    return msgspec.json.decode(path.read_bytes(), type=Credentials)


class Receipts:
    def __init__(self, folder: Path) -> None:
        self._lock = threading.Lock()
        self._db = sqlite3.connect(folder / "receipts.sqlite3", check_same_thread=False, isolation_level=None)
        self._db.execute("PRAGMA journal_mode = WAL")
        self._db.execute("PRAGMA synchronous = NORMAL")
        self._db.execute("CREATE TABLE IF NOT EXISTS receipt (request_no, request_id, lines, body_sha256)")

    def add(self, receipt: Receipt) -> None:
        with self._lock:
            self._db.execute("INSERT INTO receipt VALUES (?, ?, ?, ?)", msgspec.structs.astuple(receipt))

    def all(self) -> list[Receipt]:
        with self._lock:
            return [Receipt(*row) for row in self._db.execute("SELECT * FROM receipt ORDER BY rowid")]

    def close(self) -> None:
        self._db.close()
