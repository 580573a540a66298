"""Which of an account's bills an order takes, and which of those it may pay. Amounts are whole fen."""

from collections.abc import Container, Mapping
from typing import NamedTuple

from payments.rules.order_lines import Claim, NewLine, Omission, Plan
from payments.rules.order_states import LeftOutReason, LineWarning, UnqualifiedReason
from payments.rules.scopes import month_of
from payments.rules.status import ORDERABLE_STATUSES, PaymentStatus, RentCheck

_WITH_AN_ORDER = frozenset({PaymentStatus.IN_REVIEW, PaymentStatus.AWAITING_PAYMENT})


class Payee(NamedTuple):
    name: str
    card: str
    bank: str


class Party(NamedTuple):
    """Who is paid for an account and by whom. A side's fields are None where that side has no account."""

    station_id: int
    station_no: str
    hold_reason: str | None
    platform_name: str | None
    platform_card: str | None
    platform_company_id: int | None
    partner_station_no: str | None
    partner_name: str | None
    partner_card: str | None
    partner_bank: str | None
    partner_company_id: int | None


class BillState(NamedTuple):
    status: PaymentStatus
    to_pay: int | None
    paid: int
    check: RentCheck | None
    bill_version: int | None


class Hold(NamedTuple):
    order_id: int
    claimed: int


class AccountState(NamedTuple):
    party: Party
    cutoff: int | None
    room: int  # payable - deductions through the cutoff - paid
    bills: Mapping[int, BillState]  # by scope id, like the holds
    holds: Mapping[int, Hold]
    card_last_paid: str | None
    with_open_break: Container[int] = ()  # scope ids


class Wish(NamedTuple):
    """A bill that is asked for."""

    named: bool = True  # a filter also meets bills with nothing to pay, which are not worth reporting
    limit: int | None = None  # the unpaid rest of the line that is being re-issued
    root_line_id: int | None = None


def plan_account(
    plan: Plan, account: AccountState, wishes: Mapping[int, Wish], *, order_id: int | None, without_platform_bill: bool
) -> None:
    """Adds the wished bills to the plan, oldest first. Those that `order_id` holds already are decided afresh."""
    own = {scope for scope, hold in account.holds.items() if hold.order_id == order_id and scope in wishes}
    room = account.room - sum(_still_claimed(account, scope) for scope in account.holds.keys() - own)
    for scope, wish in sorted(wishes.items()):
        if reason := _why_left_out(account, scope, held_by_us=scope in own):
            if wish.named or reason != LeftOutReason.NOTHING_TO_PAY:
                plan.omissions.append(Omission(reason.value, scope, account.party.station_no))
            continue
        bill = account.bills[scope]
        amount = min(fen for fen in (bill.to_pay, wish.limit) if fen is not None)
        # Such a month adds no rent to the balance, so it takes nothing from it either.
        on_partners_word = without_platform_bill and bill.check == RentCheck.SMALL_BILL_MISSING
        company_id = _paying_company(account.party, on_partners_word)
        fault = _payee_fault(account.party, company_id) if on_partners_word else _fault(account.party, bill, company_id)
        claimed = 0 if fault or on_partners_word else amount
        if claimed > max(room, 0):
            fault, claimed = UnqualifiedReason.ACCOUNT_CAP_EXCEEDED, 0
        room -= claimed
        plan.lines.append(_line(account, scope, wish, amount, company_id, fault))
        plan.claims.append(Claim(scope, claimed, bill.paid))


def _still_claimed(account: AccountState, scope: int) -> int:
    """Parts of an open line that are already paid have come off the balance, and must not come off twice."""
    bill = account.bills.get(scope)
    claimed = account.holds[scope].claimed
    return claimed if bill is None or bill.to_pay is None else min(claimed, max(bill.to_pay, 0))


def _why_left_out(account: AccountState, scope: int, *, held_by_us: bool) -> LeftOutReason | None:
    bill = account.bills.get(scope)
    if bill is None:
        return LeftOutReason.NO_SUCH_BILL
    if not held_by_us and (scope in account.holds or bill.status in _WITH_AN_ORDER):
        return LeftOutReason.IN_ANOTHER_ORDER
    if bill.status == PaymentStatus.PARTNER_NOT_PUSHED:
        return LeftOutReason.PARTNER_BILL_MISSING
    orderable = bill.status in ORDERABLE_STATUSES or (held_by_us and bill.status == PaymentStatus.IN_REVIEW)
    if not orderable or bill.to_pay is None or bill.to_pay <= 0:
        return LeftOutReason.NOTHING_TO_PAY
    if account.cutoff is None:
        return LeftOutReason.NO_CUTOFF
    if month_of(scope) > account.cutoff:
        return LeftOutReason.AFTER_CUTOFF
    if scope in account.with_open_break:
        return LeftOutReason.OPEN_BREAK
    return None if account.party.hold_reason is None else LeftOutReason.ACCOUNT_ON_HOLD


def _paying_company(party: Party, on_partners_word: bool) -> int | None:
    if on_partners_word:
        return party.partner_company_id or party.platform_company_id
    return party.platform_company_id


def _fault(party: Party, bill: BillState, company_id: int | None) -> UnqualifiedReason | None:
    if bill.check == RentCheck.SMALL_BILL_MISSING:
        return UnqualifiedReason.SMALL_BILL_MISSING
    if bill.check != RentCheck.PASSED:
        return UnqualifiedReason.RENT_CHECK_FAILED
    if not (party.platform_name and party.platform_card):
        return UnqualifiedReason.PAYEE_MISSING
    if fault := _payee_fault(party, company_id):
        return fault
    if (party.platform_name, party.platform_card) != (party.partner_name, party.partner_card):
        return UnqualifiedReason.PAYEE_MISMATCH
    return None


def _payee_fault(party: Party, company_id: int | None) -> UnqualifiedReason | None:
    if not (party.partner_name and party.partner_card):
        return UnqualifiedReason.PAYEE_MISSING
    return UnqualifiedReason.COMPANY_MISSING if company_id is None else None


def _line(
    account: AccountState, scope: int, wish: Wish, amount: int, company_id: int | None, fault: UnqualifiedReason | None
) -> NewLine:
    party = account.party
    card_changed = account.card_last_paid not in (None, party.partner_card)
    return NewLine(
        amount,
        company_id,
        party.partner_name or "",
        party.partner_card or "",
        party.partner_bank or "",
        root_line_id=wish.root_line_id,
        warning=LineWarning.CARD_CHANGED.value if card_changed else None,
        unqualified_reason=fault.value if fault else None,
        scope_id=scope,
        station_id=party.station_id,
        station_no=party.station_no,
        partner_station_no=party.partner_station_no or "",
        bill_yearmonth=month_of(scope),
        partner_bill_version=account.bills[scope].bill_version,
    )
