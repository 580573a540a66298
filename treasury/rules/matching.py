"""Matching all that the bank has said of one batch with its details. The order of arrival plays no part."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from treasury.rules.breaks import BreakKind
from treasury.rules.evidence import Evidence, Says, judge, weigh
from treasury.rules.states import FAILED, OPEN, PAID, UNSETTLED, DetailStatus, Reason

S = DetailStatus
_STATUS = {status.value: status for status in DetailStatus}
_NEVER_SENT = (S.WAIT_PUSH, S.CANCELLED)
_DEBITS = (Says.DEBITED, Says.REPORTED_PAID)
_CREDITS = (Says.CREDITED, Says.REVERSED)
_NO_NEWS = (Says.NOTHING, Says.REPORTED_ACCEPTED)


class Entry(NamedTuple):
    serial: str  # empty when it speaks of the batch as a whole
    says: int
    form: int
    amount_fen: int | None
    in_our_currency: bool
    account_number: str
    payee_card: str
    bank_reference: str
    reason: str


class Ours(NamedTuple):
    id: int
    serial: str
    status: int
    amount_fen: int
    payee_card: str
    reason: str | None = None


class BatchFacts(NamedTuple):
    batch_no: str
    account_number: str
    failed_lines_not_debited: bool
    complete: bool


class Change(NamedTuple):
    detail_id: int
    bank_reference: str
    bank_reason: str


class Difference(NamedTuple):
    reference: str  # a serial, or the batch's number
    kind: BreakKind
    detail_id: int | None
    amount_fen: int
    recovered_fen: int = 0


@dataclass
class Matching:
    changes: dict[tuple[DetailStatus, DetailStatus], list[Change]] = field(default_factory=lambda: defaultdict(list))
    differences: list[Difference] = field(default_factory=list)
    paid_count: int = 0
    paid_fen: int = 0
    reversed_count: int = 0
    reversed_fen: int = 0
    waiting: bool = False  # later news of the details could change the result
    has_batch_lines: bool = False


@dataclass
class _WholeBatch:
    """What the entries without a serial mean for single details."""

    debited: set[int] = field(default_factory=set)
    settles: bool = False
    credited: set[int] = field(default_factory=set)
    suspected: set[int] = field(default_factory=set)  # unpaid here, but a debit that is too large could include them
    reports: list[Entry] = field(default_factory=list)


def match_batch(batch: BatchFacts, details: Sequence[Ours], entries: Iterable[Entry]) -> Matching:
    by_serial: dict[str, list[Entry]] = defaultdict(list)
    for entry in entries:
        by_serial[entry.serial].append(entry)
    matching = Matching(has_batch_lines="" in by_serial)
    whole = _read_batch_lines(batch, details, by_serial, matching) if matching.has_batch_lines else _WholeBatch()
    for detail in details:
        _match_detail(batch, detail, by_serial.pop(detail.serial, []), whole, matching)
    for serial, strays in by_serial.items():
        _match_absent(serial or batch.batch_no, strays, matching)
    return matching


def _match_detail(batch: BatchFacts, detail: Ours, own: list[Entry], whole: _WholeBatch, matching: Matching) -> None:
    detail_id, serial, code, amount_fen, _, reason = detail
    status = _STATUS[code]
    if whole.reports and status not in _NEVER_SENT and all(entry.says in _NO_NEWS for entry in own):
        own = own + whole.reports
    said = []
    objections = {}
    if detail_id in whole.suspected:
        objections[BreakKind.OTHER_AMOUNT] = Difference(serial, BreakKind.OTHER_AMOUNT, detail_id, amount_fen)
    bank_reference = bank_reason = ""
    for entry in own:
        if kind := _objection(batch, detail, entry):
            objections[kind] = Difference(serial, kind, detail_id, entry.amount_fen or amount_fen)
        else:
            said.append((entry.says, entry.form))
            bank_reference, bank_reason = bank_reference or entry.bank_reference, entry.reason or bank_reason
    evidence = weigh(tuple(said))
    if detail_id in whole.debited:
        evidence = _with_batch_lines(evidence, settles=whole.settles, credited=detail_id in whole.credited)
    target, kind, times, recovered_times, confirmed = judge(
        status, evidence, complete=batch.complete and not objections, held_as_failed=reason == Reason.BANK_FAILED
    )
    if objections:
        matching.differences.extend(objections.values())
    if kind:
        matching.differences.append(
            Difference(serial, kind, detail_id, times * amount_fen, recovered_times * amount_fen)
        )
    if target is not status:
        matching.changes[status, target].append(Change(detail_id, bank_reference, bank_reason))
    if confirmed and target in PAID:
        matching.paid_count += 1
        matching.paid_fen += amount_fen
    elif confirmed and target is S.REFUNDED:
        matching.reversed_count += 1
        matching.reversed_fen += amount_fen
    elif target in UNSETTLED:
        matching.waiting = True


def _with_batch_lines(evidence: Evidence, *, settles: bool, credited: bool) -> Evidence:
    return evidence._replace(
        in_batch_debit=True, debits=max(evidence.debits, settles), credits=max(evidence.credits, credited)
    )


def _objection(batch: BatchFacts, detail: Ours, entry: Entry) -> BreakKind | None:
    """Why an entry that names the detail's serial is no evidence for it."""
    _, says, _, amount_fen, in_our_currency, account_number, payee_card, _, _ = entry
    if not in_our_currency or (amount_fen != detail.amount_fen and amount_fen is not None):
        return BreakKind.OTHER_AMOUNT
    if account_number and not _same_account(account_number, batch.account_number):
        return BreakKind.OTHER_ACCOUNT
    # A credit may come from the bank's own suspense account, so only a debit must name the payee.
    if payee_card and says in _DEBITS and not _same_account(payee_card, detail.payee_card):
        return BreakKind.OTHER_ACCOUNT
    return None


def _same_account(at_bank: str, ours: str) -> bool:
    """Banks often print only the ends of a number, with stars between."""
    if at_bank == ours:
        return True
    parts = at_bank.split("*")
    return len(parts) > 1 and ours.startswith(parts[0]) and ours.endswith(parts[-1])


def _match_absent(reference: str, entries: list[Entry], matching: Matching) -> None:
    """Entries under our prefix for which there is no detail. After a restore there may come to be one."""
    matching.waiting = True
    out_fen = _total(entries, *_DEBITS) - _total(entries, *_CREDITS)
    if any(entry.says == Says.REPORTED_RETURNED for entry in entries):
        out_fen = 0
    if out_fen:
        kind = BreakKind.ABSENT_HERE if out_fen > 0 else BreakKind.UNMATCHED_CREDIT
        matching.differences.append(Difference(reference, kind, None, abs(out_fen)))


def _total(entries: Iterable[Entry], *kinds: Says) -> int:
    """The sum of these entries in the form that tells the most. See `weigh`."""
    by_form: Counter[tuple[bool, int]] = Counter()
    for entry in entries:
        if entry.says in kinds:
            by_form[entry.says == Says.REPORTED_PAID, entry.form] += entry.amount_fen or 0
    return max(by_form.values(), default=0)


def _read_batch_lines(
    batch: BatchFacts, details: Sequence[Ours], by_serial: dict[str, list[Entry]], matching: Matching
) -> _WholeBatch:
    if not details:
        return _WholeBatch()
    sent = _sent(details)
    credited = {serial for serial, own in by_serial.items() if any(entry.says in _CREDITS for entry in own)}
    whole = _WholeBatch()
    lines = []
    for line in by_serial.pop(""):
        if line.account_number and not _same_account(line.account_number, batch.account_number):
            _note(matching, batch, BreakKind.OTHER_ACCOUNT, line.amount_fen or 0)
        elif line.says in (Says.DEBITED, *_CREDITS) and line.in_our_currency:
            lines.append(line)
        elif line.amount_fen in (None, _sum(sent)) and line.in_our_currency:
            whole.reports.append(line._replace(amount_fen=None, payee_card=""))
        elif line.says not in _NO_NEWS:
            _note(matching, batch, BreakKind.OTHER_AMOUNT, line.amount_fen or 0)
    if debit_fen := _total(lines, Says.DEBITED):
        _explain_debit(batch, details, credited, debit_fen, whole, matching)
    if credit_fen := _total(lines, *_CREDITS):
        owed = [d for d in sent if d.status in FAILED and d.id in whole.debited and d.serial not in credited]
        if _sum(owed) == credit_fen:
            whole.credited = {detail.id for detail in owed}
        else:
            _note(matching, batch, BreakKind.UNMATCHED_CREDIT, credit_fen)
    return whole


def _explain_debit(
    batch: BatchFacts,
    details: Sequence[Ours],
    credited: set[str],
    debit_fen: int,
    whole: _WholeBatch,
    matching: Matching,
) -> None:
    """Find the details that the bank's one line for the batch is the sum of."""
    sent = _sent(details)
    not_failed = [detail for detail in sent if detail.status not in FAILED]
    came_back = [detail for detail in sent if detail.status not in FAILED or detail.serial in credited]
    taken = [detail for detail in sent if detail.status != S.PUSH_PAY_FAIL]
    for included in (not_failed, came_back, taken, sent):
        if _sum(included) == debit_fen:
            whole.debited = {detail.id for detail in included}
            whole.settles = batch.failed_lines_not_debited and included is not_failed
            return
    once_paid = [detail for detail in not_failed if detail.status not in OPEN]
    if len(once_paid) < len(not_failed) and _sum(once_paid) <= debit_fen < _sum(sent):
        whole.debited = {detail.id for detail in once_paid}  # Which open details make up the rest is not known yet.
    else:
        _note(matching, batch, BreakKind.OTHER_AMOUNT, debit_fen)
        excess_fen, counted = debit_fen - _sum(came_back), {detail.id for detail in came_back}
        whole.suspected = {each.id for each in details if each.id not in counted and each.amount_fen <= excess_fen}


def _note(matching: Matching, batch: BatchFacts, kind: BreakKind, amount_fen: int) -> None:
    if not any(found.reference == batch.batch_no and found.kind is kind for found in matching.differences):
        matching.differences.append(Difference(batch.batch_no, kind, None, amount_fen))


def _sent(details: Iterable[Ours]) -> list[Ours]:
    return [detail for detail in details if detail.status not in _NEVER_SENT]


def _sum(details: Iterable[Ours]) -> int:
    return sum(detail.amount_fen for detail in details)
