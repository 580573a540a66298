"""From an order line to its parts, and from the parts' states back to the line."""

from collections.abc import Sequence
from typing import NamedTuple

from treasury.rules.states import FAILED, PAID, UNSETTLED, DetailStatus


def split(amount_fen: int, split_fen: int | None) -> list[int]:
    """Full parts first, then the rest."""
    if split_fen is None or amount_fen <= split_fen:
        return [amount_fen]
    full_parts, rest = divmod(amount_fen, split_fen)
    return [split_fen] * full_parts + ([rest] if rest else [])


def bank_memo(station_no: str, month: int | None, own_memo: str) -> str:
    """What the payee reads on their statement."""
    return f"电站{station_no} {month}租金" if month else own_memo


class LineTotals(NamedTuple):
    paid_fen: int
    failed_fen: int
    reversed_fen: int
    reason: str | None


def line_totals(parts: Sequence[tuple[int, int, str | None]], part_count: int) -> LineTotals | None:
    """Add up a line's (status, fen, reason) parts, or None while any is unsettled. A return counts as failed."""
    if len(parts) < part_count:
        return None
    paid = failed = reversed_ = 0
    first_reason = None
    for status, fen, reason in parts:
        if status in PAID:
            paid += fen
            continue
        if status in UNSETTLED:
            return None
        first_reason = first_reason or reason
        if status in FAILED or status == DetailStatus.RETURNED:
            failed += fen
        elif status == DetailStatus.REFUNDED:
            reversed_ += fen
    return LineTotals(paid, failed, reversed_, first_reason)
