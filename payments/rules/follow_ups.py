"""Which lines may be re-issued, and for how much. Amounts are whole fen."""

from collections.abc import Container
from typing import NamedTuple

from payments.rules.order_lines import NewLine
from payments.rules.order_states import REISSUABLE_RESULTS, LeftOutReason, LineType, LineWarning
from payments.rules.ordering import Payee


class OldLine(NamedTuple):
    line_no: int
    root_line_id: int  # its own id unless it is itself a follow-up
    scope_id: int | None
    station_no: str
    company_id: int
    payee_name: str
    payee_card: str
    payee_bank: str
    memo: str
    line_type: int
    result: int | None
    unpaid_rest: int  # of the first line's amount, across the whole chain; what was reversed is not owed
    has_live_follow_up: bool
    has_later_approval: bool  # of a follow-up, or of any line for its bill


def why_not_reissued(line: OldLine, blocked_root_ids: Container[int]) -> LeftOutReason | None:
    if line.line_type == LineType.PAYABLE and line.result is None:
        return LeftOutReason.NOT_SETTLED
    if line.result not in REISSUABLE_RESULTS:
        return LeftOutReason.NOTHING_TO_PAY
    if line.has_live_follow_up or line.has_later_approval:
        return LeftOutReason.FOLLOWED_UP
    if line.root_line_id in blocked_root_ids:
        return LeftOutReason.OPEN_BREAK
    return LeftOutReason.NOTHING_TO_PAY if line.unpaid_rest <= 0 else None


def payout_follow_up(line: OldLine, corrected: Payee | None) -> NewLine:
    earlier = Payee(line.payee_name, line.payee_card, line.payee_bank)
    payee = corrected or earlier
    warning = None if payee == earlier else LineWarning.PAYEE_CORRECTED.value
    return NewLine(
        line.unpaid_rest, line.company_id, *payee, line.memo, root_line_id=line.root_line_id, warning=warning
    )
