"""What a notice says: every line's verdict, in pages."""

import math

import msgspec
from django.db.models import TextField
from django.db.models.functions import Cast

from asynctasks.types import PermanentFailure
from core.errors import Message
from core.masking import mask_cards_in
from partners.models.external_log import request_no_of
from payments.orders.models import Order, OrderLine
from payments.rules.order_states import LineStatus, LineType

LINES_PER_PAGE = 5000
PARTNER_QUERY_STATUS = {
    (LineType.PAYABLE.value, LineStatus.REVIEW_APPROVED.value): 20,
    (LineType.UNQUALIFIED.value, LineStatus.UNQUALIFIED_EFFECTIVE.value): 30,
}


class BillVerdict(msgspec.Struct, rename="camel", omit_defaults=True, gc=False):
    seq_no: int
    partner_station_no: str
    bill_month: str
    amount: str
    partner_query_status: int
    reason: str | None = None
    remark: str | None = None


class Page(msgspec.Struct, rename="camel"):
    request_no: str
    payment_order_no: str
    data_version: int
    submit_round: int
    partner_no: str
    partner_name: str
    page_no: int
    page_count: int
    bill_list: list[BillVerdict]


def page_count_of(order: Order) -> int:
    return math.ceil(order.line_count / LINES_PER_PAGE)


def page_key(order: Order, page_no: int) -> str:
    key = f"PARTNER_BILL_REVIEW_RESULT:{order.id}:{order.data_version}:{order.submit_round}:{order.partner_id}"
    return key if page_no == 1 else f"{key}:{page_no}"


def read_page(order: Order, page_no: int) -> Page:
    """Fails the task for good if a line could not be told truthfully."""
    return Page(
        request_no=request_no_of(page_key(order, page_no)),
        payment_order_no=order.order_no,
        data_version=order.data_version,
        submit_round=order.submit_round,
        partner_no=order.partner_no,
        partner_name=order.partner_name,
        page_no=page_no,
        page_count=page_count_of(order),
        bill_list=_verdicts(order, (page_no - 1) * LINES_PER_PAGE + 1, min(page_no * LINES_PER_PAGE, order.line_count)),
    )


def _verdicts(order: Order, first: int, last: int) -> list[BillVerdict]:
    lines = OrderLine.objects.current(order).numbered(first, last).order_by("line_no")
    columns = lines.values_list(
        *("line_no", "partner_org_id", "partner_station_no", "bill_yearmonth", Cast("amount", TextField())),
        *("line_type", "line_status", "unqualified_reason", "reviewer_reason"),
    )
    verdicts = []
    for line_no, partner_id, station_no, month, amount, line_type, line_status, reason, remark in columns:
        status = PARTNER_QUERY_STATUS.get((line_type, line_status))
        if status is None:
            raise PermanentFailure(Message("Line {line} has no verdict, so nothing was sent.", line=line_no))
        if partner_id != order.partner_id:
            raise PermanentFailure(Message("Line {line} is another partner's, so nothing was sent.", line=line_no))
        if not station_no or not month:
            raise PermanentFailure(
                Message("Line {line} lacks the partner's station number or a month, so nothing was sent.", line=line_no)
            )
        remark = remark and mask_cards_in(remark)
        verdicts.append(BillVerdict(line_no, station_no, str(month), amount, status, reason, remark))
    if len(verdicts) != last - first + 1:
        raise PermanentFailure(Message("Lines {first} to {last} are not all there.", first=first, last=last))
    return verdicts
