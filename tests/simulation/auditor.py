"""Compares the bank's records with what people decided. It imports nothing of the product, and only reads.

A debt is what a payee is owed once: a station's month, or a row of a payout file. The bank's memo names it.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

UNSENT, SENDING, ACCEPTED, UNKNOWN, CANCELLED = 20, 25, 30, 35, 90
OPEN = {SENDING, ACCEPTED, UNKNOWN}
PAID = {40, 70, 74}
NOT_PAID = {UNSENT, 50, 55, 60, 72, 80, CANCELLED}
AT_REST = (PAID | NOT_PAID) - {UNSENT, 70}

_CLAIMS = """
    SELECT external_request_serial_no, order_bill_id, status, (amount * 100)::bigint
    FROM fi_resident_income_payment_push_batch_detail ORDER BY id
"""
_LEFT_OVER = {
    "task": "SELECT task_type || ' ' || coalesce(message::text, '') FROM fi_async_task WHERE task_status IN (0, 1, 3)",
    "order": "SELECT order_no || ' ' || status FROM fi_resident_income_payment_order WHERE status <= 40",
    "bill lock": "SELECT scope_id FROM fi_resident_income_payment_bill_lock",
    "follow-up lock": "SELECT root_line_id FROM fi_resident_income_payment_follow_up_lock",
    "break": "SELECT kind FROM fi_resident_income_payment_break WHERE resolved_at IS NULL",
    "reversal": "SELECT id FROM fi_resident_income_payment_reversal WHERE finished_at IS NULL",
}


class Approved(NamedTuple):
    """A line as the reviewer saw it."""

    order_id: int
    debt: str
    card: str
    fen: int
    by_bank: bool


class Claim(NamedTuple):
    """What the product says of a payment."""

    serial: str
    line_id: int
    status: int
    fen: int


@dataclass
class Book:
    """What people told the product, written down by the people."""

    owed: dict[str, int] = field(default_factory=dict)
    most_owed: Counter = field(default_factory=Counter)
    cards: dict[str, str] = field(default_factory=dict)
    on_hold: set[str] = field(default_factory=set)
    paid_offline: Counter = field(default_factory=Counter)
    approved: dict[int, Approved] = field(default_factory=dict)  # by line
    # A person cancelled, excluded or reversed these, or lowered what their account may get.
    given_up: set[str] = field(default_factory=set)

    def owe(self, debt, fen, card):
        self.owed[debt], self.cards[debt] = fen, card
        self.most_owed[debt] = max(self.most_owed[debt], fen)

    def withdraw_approval(self, order_id):
        self.approved = {key: line for key, line in self.approved.items() if line.order_id != order_id}


class Auditor:
    def __init__(self, book, ask_database, ask_bank):
        self.book, self._ask_database, self._ask_bank = book, ask_database, ask_bank
        self.findings = {}  # the first example of each rule that was broken
        self.statuses_seen = set()
        self._last_status = {}

    def claims(self):
        return [Claim(*row) for row in self._ask_database(_CLAIMS)]

    def watch(self):
        """After every commit and call, because a wrong claim may be put right before the end."""
        claims = self.claims()
        held = self.held_by_payees()
        pending = {serial for (serial,) in self._ask_bank("SELECT serial FROM instruction WHERE state = 'WILL_PAY'")}
        for claim in claims:
            is_news = self._last_status.get(claim.serial) != claim.status
            if is_news and claim.status == SENDING:
                self._check_sending(claim, claims)
            if claim.status in PAID and claim.serial not in held:
                self._report("guessed outcome", f"{claim} counts as paid, and the bank never paid it")
            if claim.status in NOT_PAID and (held.get(claim.serial) or claim.serial in pending):
                self._report("guessed outcome", f"{claim} counts as not paid, and the bank pays it")
            self._last_status[claim.serial] = claim.status
            self.statuses_seen.add(claim.status)

    def conclude(self):
        """Once everything should have settled."""
        self.watch()
        claims = self.claims()
        self._check_journal({claim.serial: claim for claim in claims})
        self._check_nothing_is_lost(claims)
        for claim in claims:
            if claim.status not in AT_REST:
                self._report("stuck", claim)
        for name, query in _LEFT_OVER.items():
            for (what,) in self._ask_database(query):
                self._report("stuck", f"{name} {what}")
        return self.findings

    def journal(self):
        """(serial, debt, card, fen), in order. Money that came back is negative."""
        return self._ask_bank(
            """SELECT serial, memo, card, iif(type = 'PAYMENT', 1, -1) * event.amount_fen
               FROM event JOIN instruction ON instruction.id = instruction_id
               WHERE type IN ('PAYMENT', 'RETURN', 'REVERSAL') ORDER BY event.id"""
        )

    def held_by_payees(self):
        """By serial, for each that was ever paid."""
        held = defaultdict(int)
        for serial, _, _, fen in self.journal():
            held[serial] += fen
        return dict(held)

    def received(self):
        """By debt."""
        received = Counter()
        for _, debt, _, fen in self.journal():
            received[debt] += fen
        return received

    def _check_sending(self, claim, claims):
        book, line = self.book, self.book.approved.get(claim.line_id)
        if line is None:
            self._report("not approved", claim)
            return
        same_debt = {line_id for line_id, other in book.approved.items() if other.debt == line.debt}
        out = sum(each.fen for each in claims if each.line_id in same_debt and each.status in OPEN | PAID)
        if out + book.paid_offline[line.debt] > book.owed[line.debt]:
            self._report("sent what was not owed", f"{claim} for {line.debt}")
        if line.debt in book.on_hold or line.card != book.cards[line.debt]:
            self._report("sent to a barred payee", f"{claim} for {line.debt}")

    def _check_journal(self, claims):
        times_paid, by_debt, by_line = Counter(), Counter(), Counter()
        for serial, debt, card, fen in self.journal():
            by_debt[debt] += fen
            if fen < 0:
                continue
            times_paid[serial] += 1
            if times_paid[serial] > 1 or by_debt[debt] > self.book.most_owed[debt]:
                self._report("double payment", f"{serial} brings {debt} to {by_debt[debt]} fen")
            line_id = claims[serial].line_id if serial in claims else None
            line = self.book.approved.get(line_id)
            by_line[line_id] += fen
            if not line or not line.by_bank or (line.debt, line.card) != (debt, card) or by_line[line_id] > line.fen:
                self._report("not approved", f"{serial} paid {fen} fen to {card} for {debt}")

    def _check_nothing_is_lost(self, claims):
        held, received, book = self.held_by_payees(), self.received(), self.book
        for claim in claims:
            if claim.status in PAID and held.get(claim.serial) != claim.fen:
                self._report("lost payment", f"{claim} counts as paid, and the payee has {held.get(claim.serial)}")
        for line_id, line in book.approved.items():
            if line.by_bank and sum(claim.fen for claim in claims if claim.line_id == line_id) != line.fen:
                self._report("lost payment", f"the payments of {line} do not come to its amount")
            if line.debt not in book.given_up and received[line.debt] + book.paid_offline[line.debt] < line.fen:
                self._report("lost payment", f"{line} got {received[line.debt]} fen")

    def _report(self, rule, example):
        self.findings.setdefault(rule, str(example))
