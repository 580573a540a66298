"""What the bank does with each request of the protocol."""

from collections.abc import Callable, Sequence
from datetime import date, datetime, timedelta, timezone
from typing import Any

import msgspec

from sandbox.bank.script import Behaviour, Fate, Rule, Telling
from sandbox.bank.store import PAGE_ROWS, Instruction, Store
from treasury.gateways import protocol
from treasury.gateways.protocol import BankAnswer, BatchStatus, LineStatus, ReversalStatus

BANK_ZONE = timezone(timedelta(hours=8))
NO_RULE = Rule()

_STATE_OF_FATE = {
    Fate.PAY: "PAID",
    Fate.REFUSE: "REFUSED",
    Fate.FAIL: "FAILED",
    Fate.PAY_LATER: "WILL_PAY",
    Fate.FAIL_LATER: "WILL_FAIL",
}
_PENDING = ("WILL_PAY", "WILL_FAIL")
_SAID_AT_SUBMIT = {"PAID": "PAID", "REFUSED": "REFUSED"}
_SAID_AT_QUERY = {"WILL_PAY": "ACCEPTED", "WILL_FAIL": "ACCEPTED", "REVERSED": "PAID"}
_SAID_OF_REVERSAL = {"PAID": "REVERSED", "WILL_PAY": "ACCEPTED", "WILL_FAIL": "ACCEPTED"}
_LISTED_AS = {"BATCH": "PAYMENT", "REFUND": "RETURN"}


class Teller:
    def __init__(self, store: Store, clock: Callable[[], datetime]) -> None:
        self.store = store
        self.behaviour = Behaviour()
        self._clock = clock

    def now(self) -> datetime:
        return (self._clock() + timedelta(seconds=self.behaviour.clock_offset_seconds)).astimezone(BANK_ZONE)

    def answer(self, code: str = "OK", **fields: Any) -> BankAnswer:
        return BankAnswer(code, self.now(), **fields)

    def submit(self, request: protocol.SubmitRequest, rules: Sequence[Rule]) -> BankAnswer:
        if code := self._refusal_of(request):
            return self.answer(code)
        barred = self._barred([line.serial for line in request.lines])
        picked = [_rule_for(rules, at, line.serial, line.payee_card) for at, line in enumerate(request.lines, 1)]
        if request.mode == "PER_LINE":
            return self.answer(lines=self._take(request, picked, barred))
        batch = BatchStatus("DUPLICATE" if barred else "ACCEPTED", request.count, request.total_fen)
        if not barred:
            if refusal := next((rule for rule in picked if rule.fate is Fate.REFUSE), None):
                batch.status, batch.reason, picked = "REFUSED", refusal.reason, [refusal] * len(picked)
            self._take(request, picked, barred)
        tellings = {rule.telling for rule in picked}
        batch.total_fen += Telling.OTHER_AMOUNT in tellings
        if Telling.UNKNOWN_CODE in tellings:
            batch.status = "E9999"
        return self.answer(batch=None if tellings & {Telling.LEFT_OUT, Telling.SILENT} else batch)

    def query(self, request: protocol.QueryRequest, rules: Sequence[Rule]) -> BankAnswer:
        known, lines = self.store.find(request.serials), []
        for position, serial in enumerate(request.serials, 1):
            found = known.get(serial)
            if found is None:
                lines.append(LineStatus(serial, "NOT_FOUND"))
            elif not found.silent:
                status = _SAID_AT_QUERY.get(found.state, found.state)
                reason = "" if found.state in _PENDING else found.reason
                line = LineStatus(serial, status, found.amount_fen, found.card, reference_of(found.id), reason)
                lines += _told(line, _rule_for(rules, position, serial, found.card or "").telling)
        return self.answer(lines=lines)

    def reverse(self, request: protocol.ReversalRequest, rules: Sequence[Rule]) -> BankAnswer:
        known = self.store.find([line.serial for line in request.reversals])
        for position, line in enumerate(request.reversals, 1):
            found = known.get(line.serial)
            rule = _rule_for(rules, position, line.serial, (found and found.card) or "")
            if rule.fate is Fate.DROP or self.store.reversal(line.key):
                continue
            if found is None or found.amount_fen != line.amount_fen:
                self.store.save_reversal(line.key, None, "REFUSED", line.amount_fen, "NO_SUCH_PAYMENT")
            else:
                self._decide_reversal(line.key, found.id, _STATE_OF_FATE[rule.fate], line.amount_fen, rule.reason)
        return self.query_reversals(request, rules)

    def query_reversals(self, request: protocol.ReversalRequest, rules: Sequence[Rule]) -> BankAnswer:
        statuses = []
        for position, line in enumerate(request.reversals, 1):
            if _rule_for(rules, position, line.serial, "").telling in (Telling.LEFT_OUT, Telling.SILENT):
                continue
            if saved := self.store.reversal(line.key):
                state, amount_fen, reason = saved
                status = _SAID_OF_REVERSAL.get(state, "REFUSED")
                reason = reason if status == "REFUSED" else ""
                statuses.append(ReversalStatus(line.key, status, amount_fen, f"R{line.serial}", reason))
            else:
                statuses.append(ReversalStatus(line.key, "NOT_FOUND"))
        return self.answer(reversals=statuses)

    def balance(self, request: protocol.Request, rules: Sequence[Rule]) -> BankAnswer:
        if request.account in self.behaviour.closed_accounts:
            return self.answer("ACCOUNT_INVALID")
        return self.answer(available_fen=self.behaviour.available_fen)

    def statement(self, request: protocol.StatementRequest, rules: Sequence[Rule]) -> BankAnswer:
        until = min(request.until, self.now().date())
        rows = self.store.statement_page(request.account, request.since, until, int(request.cursor or 0))
        entries = [_entry(*row) for row in rows]
        return self.answer(entries=entries, next_cursor=str(rows[-1][0]) if len(rows) == PAGE_ROWS else "")

    def settle(self) -> None:
        """End every pending payment and reversal as its fate says."""
        self._book(self.store.settle_pending())
        for key, instruction_id, state, amount_fen, reason in self.store.pending_reversals():
            self._decide_reversal(key, instruction_id, "PAID" if state == "WILL_PAY" else "FAILED", amount_fen, reason)

    def return_payments(self, serials: Sequence[str], reason: str) -> None:
        for found in self.store.find(serials).values():
            self._add_funds(self.store.take_back(found.id, self.now().date(), reason))

    def pay_again(self, serials: Sequence[str]) -> None:
        """The bank's own mistake: pay these serials once more, whatever it has said of them."""
        self._book([self.store.pay_again(found.id) for found in self.store.find(serials).values()])

    def void(self, serials: Sequence[str]) -> None:
        """Make sure that these serials are never paid, unless they already are."""
        known = self.store.find(serials)
        pending = [found.id for found in known.values() if found.state in _PENDING]
        for instruction_id in pending:
            self.store.set_state(instruction_id, "VOIDED", "VOIDED")
        self._book(pending)
        unseen = [serial for serial in serials if serial not in known]
        self.store.add((None, serial, "VOIDED", None, None, "VOIDED", False, "", "", "", 0) for serial in unseen)

    def _refusal_of(self, request: protocol.SubmitRequest) -> str | None:
        if (request.count, request.total_fen) != (len(request.lines), sum(line.amount_fen for line in request.lines)):
            return "INVALID_REQUEST"
        if self.behaviour.enforces_not_after and self.now() > request.not_after:
            return "EXPIRED"
        if request.account in self.behaviour.closed_accounts:
            return "ACCOUNT_INVALID"
        return "INSUFFICIENT_FUNDS" if request.total_fen > self.behaviour.available_fen else None

    def _barred(self, serials: Sequence[str]) -> dict[str, Instruction]:
        """The serials that may not be taken again."""
        period = self.behaviour.drops_repeats_seconds
        since = self.now().timestamp() - period
        return {
            serial: found
            for serial, found in self.store.find(serials).items()
            if found.state == "VOIDED" or (period and found.received_at >= since)
        }

    def _take(
        self, request: protocol.SubmitRequest, picked: Sequence[Rule], barred: dict[str, Instruction]
    ) -> list[LineStatus]:
        first_id = next_id = self.store.next_id()
        origin = (request.account, request.batch_no, self.now().timestamp())
        rows, said = [], []
        for line, rule in zip(request.lines, picked, strict=True):
            serial, amount_fen, card = line.serial, line.amount_fen, line.payee_card
            if serial in barred:
                said.append(LineStatus(serial, "DUPLICATE"))
            elif state := _STATE_OF_FATE.get(rule.fate):
                reason = "" if state in ("PAID", "WILL_PAY") else rule.reason
                silent = int(rule.telling == "SILENT")
                rows.append((next_id, serial, state, amount_fen, card, reason, silent, line.memo, *origin))
                status = _SAID_AT_SUBMIT.get(state, "ACCEPTED")
                reason = reason if state == "REFUSED" else ""
                answer = LineStatus(serial, status, amount_fen, card, reference_of(next_id), reason)
                said += [answer] if rule is NO_RULE else _told(answer, rule.telling)
                next_id += 1
        self.store.add(rows)
        self._book(list(range(first_id, next_id)))
        return said

    def _decide_reversal(self, key: str, instruction_id: int, state: str, amount_fen: int, reason: str) -> None:
        if state == "PAID":
            taken_back_fen = self.store.take_back(instruction_id, self.now().date(), "", key)
            self._add_funds(taken_back_fen)
            if not taken_back_fen:
                state, reason = "REFUSED", "NOT_PAID"
        self.store.save_reversal(key, instruction_id, state, amount_fen, reason)

    def _book(self, ids: Sequence[int]) -> None:
        self._add_funds(-self.store.book(ids, self.now().date(), self.behaviour.booking))

    def _add_funds(self, fen: int) -> None:
        self.behaviour = msgspec.structs.replace(self.behaviour, available_fen=self.behaviour.available_fen + fen)


def reference_of(instruction_id: int) -> str:
    return f"SB{instruction_id:010d}"


def _rule_for(rules: Sequence[Rule], position: int, serial: str, card: str) -> Rule:
    for rule in rules:
        if rule.picks(position, serial, card):
            return rule
    return NO_RULE


def _told(line: LineStatus, telling: Telling) -> list[LineStatus]:
    if telling is Telling.OTHER_AMOUNT:
        line.amount_fen = (line.amount_fen or 0) + 1
    elif telling is Telling.OTHER_PAYEE:
        line.payee_card = f"9{line.payee_card}"
    elif telling is Telling.UNKNOWN_CODE:
        line.status = "E9999"
    return [] if telling in (Telling.LEFT_OUT, Telling.SILENT) else [line]


def _entry(
    event_id: int, day: str, kind: str, amount_fen: int, serial: str, batch_no: str, card: str, key: str, reason: str
) -> protocol.Entry:
    if kind == "BATCH":
        serial = card = ""
    return protocol.Entry(
        entry_id=f"SE{event_id:010d}",
        day=date.fromisoformat(day),
        type=_LISTED_AS.get(kind, kind),
        direction="CREDIT" if kind in ("RETURN", "REVERSAL", "REFUND") else "DEBIT",
        amount_fen=amount_fen,
        serial=serial,
        batch_no=batch_no,
        payee_card=card,
        reversal_key=key,
        reason=reason,
    )
