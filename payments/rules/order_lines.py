"""What assembly produces: lines, the claims of their locks, and what it leaves out."""

from dataclasses import dataclass, field
from typing import NamedTuple

from payments.rules.order_states import LineType

MAX_PARTS_PER_LINE = 1000


class NewLine(NamedTuple):
    """After the amount, the fields are named as the line's columns."""

    amount_fen: int
    company_id: int | None
    payee_name: str
    payee_card: str
    payee_bank: str
    memo: str = ""
    source_row: int | None = None
    root_line_id: int | None = None
    warning: str | None = None
    unqualified_reason: str | None = None
    scope_id: int | None = None
    station_id: int | None = None
    station_no: str = ""
    partner_station_no: str = ""
    bill_yearmonth: int | None = None
    partner_bill_version: int | None = None

    @property
    def line_type(self) -> LineType:
        return LineType.PAYABLE if self.unqualified_reason is None else LineType.UNQUALIFIED


class Omission(NamedTuple):
    """The fields are named as the columns of the left-out report; `message` is JSON text."""

    reason: str
    scope_id: int | None = None
    station_no: str = ""
    source_row: int | None = None
    source_column: str = ""
    message: str | None = None


class Claim(NamedTuple):
    """What a line's lock records."""

    scope_id: int
    claimed_fen: int
    paid_before_fen: int


@dataclass
class Plan:
    """A page of an order, before it is written. Lines that have bills have one claim each."""

    lines: list[NewLine] = field(default_factory=list)
    claims: list[Claim] = field(default_factory=list)
    omissions: list[Omission] = field(default_factory=list)


def splits_too_finely(amount_fen: int, split_fen: int | None) -> bool:
    return split_fen is not None and amount_fen > split_fen * MAX_PARTS_PER_LINE
