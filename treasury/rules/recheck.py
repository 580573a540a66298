"""The last look at a payment before it leaves: is what was approved still true?"""

from collections.abc import Iterable, Mapping, Set
from typing import NamedTuple

import msgspec

from core.months import is_month
from payments.rules.scopes import month_of
from treasury.rules.states import Reason


class Payable(msgspec.Struct, frozen=True, gc=False):
    """An approved order line."""

    id: int
    line_no: int
    company_id: int
    scope_id: int | None
    root_line_id: int | None
    fen: int
    payee_name: str
    payee_card: str
    payee_bank: str
    memo: str
    station_no: str
    month: int | None


class BillFacts(msgspec.Struct, frozen=True, gc=False):
    """What is known now of a line's account and bill. A payee is None where that account does not exist."""

    on_hold: bool
    partner_payee_name: str | None
    partner_payee_card: str | None
    platform_payee_name: str | None
    platform_payee_card: str | None
    pre_rent_fen: int | None
    paid_fen: int
    locking_line_id: int | None


class Facts(NamedTuple):
    bills: Mapping[int, BillFacts]  # by scope
    # By line: paid, in flight or unknown on other details, and not yet in `paid_fen`.
    committed_fen: Mapping[int, int]
    original_fen: Mapping[int, int]  # by first line of a chain of payout follow-ups
    broken_scopes: Set[int]
    broken_root_lines: Set[int]


def recheck(details: Iterable[tuple[int, Payable, int]], facts: Facts) -> dict[int, Reason]:
    """Of (id, line, fen) details, those to hold back. Each one that passes uses up its line's room."""
    held = {}
    room: dict[int, int] = {}
    for detail_id, line, fen in details:
        reason = Reason.AMOUNT_NOT_POSITIVE if fen <= 0 else _objection(line, facts)
        if reason is None:
            left = (room[line.id] if line.id in room else _room_fen(line, facts)) - fen
            if left >= 0:
                room[line.id] = left
                continue
        held[detail_id] = reason or Reason.OVER_LIMIT
    return held


def _objection(line: Payable, facts: Facts) -> Reason | None:
    if line.scope_id in facts.broken_scopes or (line.root_line_id or line.id) in facts.broken_root_lines:
        return Reason.OPEN_BREAK
    if line.scope_id is None:
        return None
    if not is_month(month_of(line.scope_id)):
        return Reason.MONTH_INVALID
    bill = facts.bills.get(line.scope_id)
    if bill is None or bill.partner_payee_card is None:
        return Reason.ACCOUNT_MISSING
    if bill.pre_rent_fen is None:
        return Reason.BILL_MISSING
    if bill.on_hold:
        return Reason.ACCOUNT_ON_HOLD
    if bill.locking_line_id != line.id:
        return Reason.LOCK_LOST
    approved = (line.payee_name, line.payee_card)
    if (bill.partner_payee_name, bill.partner_payee_card) != approved:
        return Reason.PAYEE_CHANGED
    if bill.platform_payee_card is not None and (bill.platform_payee_name, bill.platform_payee_card) != approved:
        return Reason.PAYEE_CHANGED
    return None


def _room_fen(line: Payable, facts: Facts) -> int:
    if line.scope_id is not None:
        bill = facts.bills[line.scope_id]
        limit = (bill.pre_rent_fen or 0) - bill.paid_fen
    else:
        limit = facts.original_fen.get(line.root_line_id, 0) if line.root_line_id else line.fen
    return limit - facts.committed_fen.get(line.id, 0)
