"""Tells a running sandbox bank how to behave, and reads its journal."""

import csv
from collections.abc import Iterable, Iterator
from datetime import date
from pathlib import Path
from typing import Any

import msgspec

from core import outbound
from sandbox.bank.script import Behaviour, JournalEntry, Totals
from sandbox.bank.server import CLIENT_ID, CONTROL_HEADER, MAX_REQUEST_BYTES

_LIMITS = outbound.Limits(read_seconds=120, total_seconds=120, answer_bytes=MAX_REQUEST_BYTES)


class BankControl:
    def __init__(self, url: str, secret: str) -> None:
        self.url = url
        self.secret = secret

    def gateway_settings(self, **changes: Any) -> dict[str, Any]:
        """Settings for an HTTP gateway that declare what the bank does now. Call `behave` first."""
        behaviour = self.behave()
        return {
            "url": self.url,
            "clientId": CLIENT_ID,
            "secret": self.secret,
            "dropsRepeatsSeconds": behaviour.drops_repeats_seconds,
            "enforcesNotAfter": behaviour.enforces_not_after,
            "failedLinesNotDebited": behaviour.booking != "BATCH_GROSS",
            **changes,
        }

    def behave(self, **changes: Any) -> Behaviour:
        """Change fields of the bank's `Behaviour`."""
        return self._send("behave", changes, Behaviour)

    def rule(self, **fields: Any) -> None:
        """Add a `Rule`, such as `rule(cards=[card], fate="REFUSE")` or `rule(fault="LOSE_ANSWER", times=1)`."""
        self._send("add-rule", fields)

    def clear_rules(self) -> None:
        self._send("clear-rules")

    def release_held(self) -> list[str]:
        """Let the held requests arrive now. Returns the code that each would have been answered with."""
        return self._send("release-held")

    def settle(self) -> None:
        """Pay or fail what is pending."""
        self._send("settle")

    def return_payments(self, serials: Iterable[str], reason: str = "AC04 账户已销户") -> None:
        self._send("return", {"serials": list(serials), "reason": reason})

    def pay_again(self, serials: Iterable[str]) -> None:
        """Make the bank pay serials that it knows, by its own mistake."""
        self._send("pay-again", list(serials))

    def void(self, serials: Iterable[str]) -> None:
        self._send("void", list(serials))

    def today(self) -> date:
        return self._send("today", shape=date)

    def totals(self) -> Totals:
        return self._send("totals", shape=Totals)

    def faults(self) -> dict[str, int]:
        """How many requests have met each `Fault`."""
        return self._send("faults")

    def double_payments(self) -> list[str]:
        """The serials that were paid more than once."""
        return self._send("double-payments")

    def journal(self) -> Iterator[JournalEntry]:
        after_id = 0
        while page := self._send("journal", after_id, list[JournalEntry]):
            yield from page
            after_id = page[-1].id

    def write_result_file(self, path: Path, day: date | None = None) -> Path:
        """The day's result sheet, as web banking would export it: each line that was paid or failed."""
        day, after_id = day or self.today(), 0
        with path.open("w", encoding="utf-8-sig", newline="") as file:
            writer = csv.writer(file)
            writer.writerow(["交易日", "业务参考号", "批次号", "收款账号", "金额", "状态", "失败原因"])
            while page := self._send("results", {"day": day, "after": after_id}):
                writer.writerows(
                    (day, serial, batch_no, card, f"{fen // 100}.{fen % 100:02d}", "成功" if paid else "失败", reason)
                    for _, serial, batch_no, card, fen, paid, reason in page
                )
                after_id = page[-1][0]
        return path

    def _send(self, command: str, argument: Any = None, shape: Any = Any) -> Any:
        body, headers = msgspec.json.encode(argument), {CONTROL_HEADER: self.secret}
        reply = outbound.post(f"{self.url}/control/{command}", body, headers=headers, limits=_LIMITS)
        if reply.status != 200:
            raise ValueError(f"The sandbox bank refused {command}: {reply.status} {reply.body.decode()}")
        return msgspec.json.decode(reply.body, type=shape)
