"""From order lines to their parts and batches, and from the parts' states back to the line."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import msgspec

from treasury.rules.states import FAILED, PAID, UNSETTLED, DetailStatus


def split(amount_fen: int, split_fen: int | None) -> list[int]:
    """Full parts first, then the rest."""
    if split_fen is None or amount_fen <= split_fen:
        return [amount_fen]
    full_parts, rest = divmod(amount_fen, split_fen)
    return [split_fen] * full_parts + ([rest] if rest else [])


class BatchStart(NamedTuple):
    """The part with which a batch begins, and the batch's place among its company's."""

    company_id: int
    line_no: int
    part_no: int
    batch_index: int


def cut_into_batches(
    lines: Iterable[tuple[int, int, int]], start: BatchStart, *, split_fen: int | None, size: int
) -> Iterator[tuple[BatchStart, int]]:
    """Each batch's start and number of details, for (company, line number, fen) lines that begin at `start`."""
    batch, count = start, 0
    for company_id, line_no, fen in lines:
        parts = len(split(fen, split_fen))
        part_no = start.part_no if line_no == start.line_no else 1
        while part_no <= parts:
            if count == size or company_id != batch.company_id:
                if count:
                    yield batch, count
                index = batch.batch_index + 1 if company_id == batch.company_id else 1
                batch, count = BatchStart(company_id, line_no, part_no, index), 0
            taken = min(parts - part_no + 1, size - count)
            count, part_no = count + taken, part_no + taken
    if count:
        yield batch, count


def bank_memo(station_no: str, month: int | None, own_memo: str) -> str:
    """What the payee reads on their statement."""
    return f"电站{station_no} {month}租金" if month else own_memo


class LineTotals(msgspec.Struct, frozen=True, gc=False):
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
