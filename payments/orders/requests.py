"""What an order can be asked to be made of. A request is kept with the order until its lines are complete."""

from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal

import msgspec

from payments.rules.order_states import PaymentType
from payments.rules.ordering import Payee


@dataclass(frozen=True, kw_only=True)
class Terms:
    """What every kind of order is told, apart from its lines."""

    payment_type: PaymentType = PaymentType.SIKU_PAYMENT
    review_plan_id: str | None = None  # generated unless the caller has one
    pay_not_before: datetime | None = None


class Request(msgspec.Struct, frozen=True, kw_only=True, tag=True):
    # Control totals: where given, the payable lines must come to exactly this.
    declared_count: int | None = None
    declared_total: Decimal | None = None


class BillRequest(Request, frozen=True, kw_only=True):
    """A partner's bills. None puts no limit on a field; an empty list is refused, and never means all."""

    scope_ids: list[int] | None = None
    station_nos: list[str] | None = None
    company_nos: list[str] | None = None
    from_month: int | None = None
    to_month: int | None = None


class PayoutRequest(Request, frozen=True, kw_only=True):
    upload_id: int
    company_id: int
    skip_bad_rows: bool = False


class ReissueRequest(Request, frozen=True, kw_only=True):
    line_nos: list[int] | None = None  # None takes every line that can be re-issued
    payees: dict[int, Payee] = {}  # corrections for payout lines, by line number


class RevisionRequest(Request, frozen=True, kw_only=True):
    """The bills of a rejected order, as they are now."""


AnyRequest = BillRequest | PayoutRequest | ReissueRequest | RevisionRequest
