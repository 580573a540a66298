"""The bank's own records, in SQLite. Not thread-safe: the bank serves one request at a time."""

import sqlite3
from collections.abc import Iterable, Sequence
from datetime import date, timedelta
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from sandbox.bank.script import Booking

PAGE_ROWS = 5000

SCHEMA = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = NORMAL;  -- a commit outlives the process; no drill cuts the machine's power
-- One row for each time a serial was taken in, so a repeat that was paid again is a second row.
CREATE TABLE IF NOT EXISTS instruction (
    id INTEGER PRIMARY KEY, serial TEXT, state TEXT, amount_fen INTEGER, card TEXT, reason TEXT, silent INTEGER,
    memo TEXT, account TEXT, batch_no TEXT, received_at REAL
);
CREATE INDEX IF NOT EXISTS instruction_serial ON instruction (serial);
-- PAYMENT, RETURN and REVERSAL are the journal. The statement shows what is `listed`.
CREATE TABLE IF NOT EXISTS event (
    id INTEGER PRIMARY KEY, day TEXT, type TEXT, listed INTEGER, instruction_id INTEGER, amount_fen INTEGER,
    reason TEXT, reversal_key TEXT DEFAULT ''
);
CREATE TABLE IF NOT EXISTS reversal (
    key TEXT PRIMARY KEY, instruction_id INTEGER, state TEXT, amount_fen INTEGER, reason TEXT
);
"""
_EVENTS = "event e JOIN instruction i ON i.id = e.instruction_id"
_JOURNAL = "e.type IN ('PAYMENT', 'RETURN', 'REVERSAL')"
_LISTED_IDS = "(SELECT value FROM json_each(:ids))"


class Instruction(NamedTuple):
    id: int
    serial: str
    state: str  # PAID, REFUSED, FAILED, WILL_PAY, WILL_FAIL, VOIDED, RETURNED or REVERSED
    amount_fen: int | None
    card: str | None
    reason: str
    silent: bool
    received_at: float


class Store:
    def __init__(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.db = sqlite3.connect(folder / "bank.sqlite3", check_same_thread=False)
        self.db.executescript(SCHEMA)

    def next_id(self) -> int:
        return self.db.execute("SELECT coalesce(max(id), 0) + 1 FROM instruction").fetchone()[0]

    def add(self, rows: Iterable[tuple[Any, ...]]) -> None:
        self.db.executemany("INSERT INTO instruction VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", rows)

    def find(self, serials: Sequence[str]) -> dict[str, Instruction]:
        """Each serial's last instruction, or the last that was paid if any was."""
        rows = self.db.execute(
            "SELECT id, serial, state, amount_fen, card, reason, silent, received_at FROM instruction"
            " WHERE serial IN (SELECT value FROM json_each(?)) ORDER BY state = 'PAID', id",
            [_json(serials)],
        )
        return {row[1]: Instruction._make(row) for row in rows}

    def set_state(self, instruction_id: int, state: str, reason: str) -> None:
        self.db.execute("UPDATE instruction SET state = ?, reason = ? WHERE id = ?", [state, reason, instruction_id])

    def settle_pending(self) -> list[int]:
        rows = self.db.execute(
            "UPDATE instruction SET state = iif(state = 'WILL_PAY', 'PAID', 'FAILED')"
            " WHERE state IN ('WILL_PAY', 'WILL_FAIL') RETURNING id"
        )
        return [row[0] for row in rows]

    def book(self, ids: Sequence[int], day: date, booking: Booking) -> int:
        """Write the events of those instructions that have ended, and return the fen that were paid."""
        values = {"ids": _json(ids), "day": str(day), "next_day": str(day + timedelta(days=1)), "booking": str(booking)}
        insert = "INSERT INTO event (day, type, listed, instruction_id, amount_fen, reason) SELECT"
        chosen = f"FROM instruction WHERE id IN {_LISTED_IDS} AND"
        self.db.execute(
            f"{insert} :day, iif(state = 'PAID', 'PAYMENT', 'FAILURE'), :booking = 'PER_LINE', id, amount_fen, reason"
            f" {chosen} state IN ('PAID', 'REFUSED', 'FAILED', 'VOIDED')",
            values,
        )
        if booking is not Booking.PER_LINE:
            self.db.execute(
                f"{insert} :day, 'BATCH', 1, min(id), sum(amount_fen), '' {chosen}"
                " (state = 'PAID' OR state = 'FAILED' AND :booking = 'BATCH_GROSS') GROUP BY account, batch_no",
                values,
            )
        if booking is Booking.BATCH_GROSS:
            self.db.execute(
                f"{insert} :next_day, 'REFUND', 1, id, amount_fen, reason {chosen} state = 'FAILED'", values
            )
        return self.db.execute(f"SELECT coalesce(sum(amount_fen), 0) {chosen} state = 'PAID'", values).fetchone()[0]

    def take_back(self, instruction_id: int, day: date, reason: str, reversal_key: str = "") -> int:
        """Credit a paid instruction as a return or, given a key, as a reversal. Returns its fen, or 0 if not paid."""
        paid = self.db.execute(
            "UPDATE instruction SET state = ?, reason = ? WHERE id = ? AND state = 'PAID' RETURNING amount_fen",
            ["REVERSED" if reversal_key else "RETURNED", reason, instruction_id],
        ).fetchone()
        if paid is None:
            return 0
        self.db.execute(
            "INSERT INTO event VALUES (NULL, ?, ?, 1, ?, ?, ?, ?)",
            [str(day), "REVERSAL" if reversal_key else "RETURN", instruction_id, paid[0], reason, reversal_key],
        )
        return paid[0]

    def pay_again(self, instruction_id: int) -> int:
        return self.db.execute(
            "INSERT INTO instruction SELECT NULL, serial, 'PAID', amount_fen, card, '', silent, memo, account,"
            " batch_no, received_at FROM instruction WHERE id = ? RETURNING id",
            [instruction_id],
        ).fetchone()[0]

    def reversal(self, key: str) -> tuple[str, int, str] | None:
        return self.db.execute("SELECT state, amount_fen, reason FROM reversal WHERE key = ?", [key]).fetchone()

    def save_reversal(self, key: str, instruction_id: int | None, state: str, amount_fen: int, reason: str) -> None:
        self.db.execute(
            "REPLACE INTO reversal VALUES (?, ?, ?, ?, ?)", [key, instruction_id, state, amount_fen, reason]
        )

    def pending_reversals(self) -> list[tuple[str, int, str, int, str]]:
        return self.db.execute("SELECT * FROM reversal WHERE state IN ('WILL_PAY', 'WILL_FAIL')").fetchall()

    def statement_page(self, account: str, since: date, until: date, after_id: int) -> list[Any]:
        return self.db.execute(
            "SELECT e.id, e.day, e.type, e.amount_fen, i.serial, i.batch_no, i.card, e.reversal_key, e.reason"
            f" FROM {_EVENTS} WHERE e.id > ? AND e.listed AND e.day BETWEEN ? AND ? AND i.account = ?"
            " ORDER BY e.id LIMIT ?",
            [after_id, str(since), str(until), account, PAGE_ROWS],
        ).fetchall()

    def results_page(self, day: date, after_id: int) -> list[Any]:
        return self.db.execute(
            "SELECT e.id, i.serial, i.batch_no, i.card, e.amount_fen, e.type = 'PAYMENT', e.reason"
            f" FROM {_EVENTS} WHERE e.id > ? AND e.day = ? AND e.type IN ('PAYMENT', 'FAILURE') ORDER BY e.id LIMIT ?",
            [after_id, str(day), PAGE_ROWS],
        ).fetchall()

    def journal_page(self, after_id: int) -> list[Any]:
        return self.db.execute(
            "SELECT e.id, e.day, e.type, i.account, i.batch_no, i.serial, i.card, e.amount_fen, i.memo"
            f" FROM {_EVENTS} WHERE e.id > ? AND {_JOURNAL} ORDER BY e.id LIMIT ?",
            [after_id, PAGE_ROWS],
        ).fetchall()

    def totals(self) -> list[int]:
        """Count and fen of payments, of returns and of reversals, then the count of pending instructions."""
        sums = ", ".join(
            f"count(*) FILTER (WHERE type = '{kind}'), coalesce(sum(amount_fen) FILTER (WHERE type = '{kind}'), 0)"
            for kind in ("PAYMENT", "RETURN", "REVERSAL")
        )
        pending = "SELECT count(*) FROM instruction WHERE state IN ('WILL_PAY', 'WILL_FAIL')"
        return list(self.db.execute(f"SELECT {sums}, ({pending}) FROM event").fetchone())

    def double_payments(self) -> list[str]:
        rows = self.db.execute(
            f"SELECT i.serial FROM {_EVENTS} WHERE e.type = 'PAYMENT' GROUP BY i.serial HAVING count(*) > 1"
        )
        return [row[0] for row in rows]


def _json(values: Sequence[Any]) -> str:
    return msgspec.json.encode(values).decode()
