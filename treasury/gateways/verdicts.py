"""What the bank protocol's answers prove. Whatever is missing, repeated or not understood is unknown."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache

from treasury.gateways import protocol
from treasury.gateways.base import LineAnswer, Payment, Reversal, ReversalAnswer, ReversalVerdict, Verdict
from treasury.statements.entries import Direction, Outcome, StatementEntry, bank_words, leaves_doubt

MAX_REFERENCE_LENGTH = 64

_OF_ANY_LINE = {"ACCEPTED": Verdict.ACCEPTED, "PAID": Verdict.PAID}
AFTER_SUBMIT = _OF_ANY_LINE | {"REFUSED": Verdict.REFUSED, "FAILED": Verdict.REFUSED}
AFTER_QUERY = _OF_ANY_LINE | {
    "REFUSED": Verdict.FAILED,
    "FAILED": Verdict.FAILED,
    "VOIDED": Verdict.FAILED,
    "RETURNED": Verdict.RETURNED,
    "NOT_FOUND": Verdict.NOT_FOUND,
}
_OF_BATCH = {"ACCEPTED": Verdict.ACCEPTED, "REFUSED": Verdict.REFUSED}
_MONEY_MOVED = (Verdict.PAID, Verdict.RETURNED)
_NOT_PAID = (Verdict.REFUSED, Verdict.FAILED)
_OUTCOMES = {
    ("PAYMENT", "DEBIT"): Outcome.PAID,
    ("FAILURE", "DEBIT"): Outcome.FAILED,
    ("RETURN", "CREDIT"): Outcome.RETURNED,
    ("REVERSAL", "CREDIT"): Outcome.RETURNED,
}


def of_lines(
    payments: Sequence[Payment], lines: Sequence[protocol.LineStatus], meanings: Mapping[str, Verdict]
) -> list[LineAnswer]:
    by_serial = {line.serial: line for line in lines}
    if len(by_serial) < len(lines):
        for serial, times in Counter(line.serial for line in lines).items():
            if times > 1:
                by_serial[serial] = protocol.LineStatus(serial, "ANSWERED_TWICE")
    return [_of_line(payment, by_serial.get(payment.serial), meanings) for payment in payments]


def _of_line(payment: Payment, line: protocol.LineStatus | None, meanings: Mapping[str, Verdict]) -> LineAnswer:
    if line is None:
        return LineAnswer(payment.serial, Verdict.UNKNOWN, reason="LEFT_OUT")
    verdict, reference = meanings.get(line.status), _reference(line.bank_reference)
    if verdict is None or (line.reason and verdict in _NOT_PAID and leaves_doubt(line.reason)):
        return LineAnswer(payment.serial, Verdict.UNKNOWN, reason=bank_words(line.status, line.reason))
    if line.amount_fen != payment.amount_fen or line.payee_card != payment.payee_card:
        if line.amount_fen not in (None, payment.amount_fen):
            return LineAnswer(payment.serial, Verdict.MISMATCH, reference, "OTHER_AMOUNT", line.amount_fen)
        if line.payee_card not in (None, payment.payee_card):
            return LineAnswer(payment.serial, Verdict.MISMATCH, reference, "OTHER_PAYEE", payment.amount_fen)
        if verdict in _MONEY_MOVED:
            return LineAnswer(payment.serial, Verdict.UNKNOWN, reason="AMOUNT_OR_PAYEE_LEFT_OUT")
    return LineAnswer(payment.serial, verdict, reference, line.reason and bank_words(line.reason))


def of_batch(payments: Sequence[Payment], batch: protocol.BatchStatus | None) -> list[LineAnswer]:
    if batch is None:
        verdict, reason = Verdict.UNKNOWN, "LEFT_OUT"
    elif batch.status not in _OF_BATCH or leaves_doubt(batch.reason):
        verdict, reason = Verdict.UNKNOWN, bank_words(batch.status, batch.reason)
    elif (batch.count, batch.total_fen) != (len(payments), sum(payment.amount_fen for payment in payments)):
        # The query that follows shows which line differs, and opens the break on that one.
        verdict, reason = Verdict.UNKNOWN, "OTHER_TOTAL"
    else:
        verdict, reason = _OF_BATCH[batch.status], bank_words(batch.reason)
    return [LineAnswer(payment.serial, verdict, reason=reason) for payment in payments]


def of_reversals(reversals: Sequence[Reversal], statuses: Sequence[protocol.ReversalStatus]) -> list[ReversalAnswer]:
    times = Counter(status.key for status in statuses)
    by_key = {status.key: status for status in statuses if times[status.key] == 1}
    return [_of_reversal(reversal, by_key.get(reversal.key)) for reversal in reversals]


def _of_reversal(reversal: Reversal, status: protocol.ReversalStatus | None) -> ReversalAnswer:
    if status is None:
        return ReversalAnswer(reversal.key, ReversalVerdict.UNKNOWN, reason="LEFT_OUT")
    verdict = ReversalVerdict.__members__.get(status.status, ReversalVerdict.UNKNOWN)
    if verdict is ReversalVerdict.REFUSED and leaves_doubt(status.reason):
        verdict = ReversalVerdict.UNKNOWN
    if verdict is ReversalVerdict.REVERSED and status.amount_fen != reversal.amount_fen:
        return ReversalAnswer(reversal.key, ReversalVerdict.UNKNOWN, reason="OTHER_AMOUNT")
    return ReversalAnswer(reversal.key, verdict, _reference(status.bank_reference), bank_words(status.reason))


def of_entry(entry: protocol.Entry, account_number: str, currency: str, row: int) -> StatementEntry:
    direction, outcome, booked = _kind_of_entry(entry.type, entry.direction, bool(entry.serial), entry.reason)
    return StatementEntry(
        reference=entry.serial,
        batch_reference=entry.batch_no,
        amount_fen=entry.amount_fen,
        currency=currency,
        direction=direction,
        outcome=outcome,
        booked=booked,
        reason=entry.reason and bank_words(entry.reason),
        bank_reference=_reference(entry.entry_id),
        booked_on=entry.day,
        account_number=account_number,
        payee_card=entry.payee_card,
        reversal_key=entry.reversal_key,
        row=row,
    )


@lru_cache(maxsize=256)
def _kind_of_entry(kind: str, direction: str, has_serial: bool, reason: str) -> tuple[Direction, Outcome, bool]:
    """Its direction, its outcome, and whether money moved."""
    outcome = _OUTCOMES.get((kind, direction), Outcome.OTHER if kind == "OTHER" else Outcome.UNKNOWN)
    if outcome is Outcome.FAILED and (not has_serial or leaves_doubt(reason)):
        outcome = Outcome.UNKNOWN
    return Direction(direction), outcome, outcome not in (Outcome.FAILED, Outcome.UNKNOWN)


def _reference(text: str) -> str:
    return text[:MAX_REFERENCE_LENGTH].replace("\0", "")
