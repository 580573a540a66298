"""Orders made from a payout file, such as a payroll."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import dropwhile
from typing import NamedTuple

from django.db import transaction

from core import audit, sql
from core.access import Actor, Permission
from core.errors import Conflict, InvalidInput
from core.installation import require_no_restore_hold
from core.sheets.errors import RowError
from core.sheets.reader import Sheet, Source, open_sheet
from core.uploads import discard_upload, open_upload, store_upload
from payments.billing.models import ProjectCompany
from payments.orders import assembly
from payments.orders.access import lock_order
from payments.orders.assembly import Steps
from payments.orders.models import LeftOut, Order, OrderLine, ReviewLog
from payments.orders.payout_sheet import PAYOUT, PayeeDigest, in_lazy_pages, in_pages, lines_of
from payments.orders.requests import PayoutRequest, Terms
from payments.rules.order_lines import NewLine, Omission
from payments.rules.order_states import LeftOutReason, LineWarning, OrderKind, OrderStatus

AT_ONCE_BYTES = 128 * 1024


@dataclass(frozen=True, kw_only=True)
class PayoutFile:
    source: Source
    name: str
    file_no: str  # with the pay period, the file's identity
    pay_period: int
    company_no: str
    declared_count: int | None = None
    declared_total: Decimal | None = None
    skip_bad_rows: bool = False


class Placed(NamedTuple):
    order: Order
    is_new: bool


def order_payout(file: PayoutFile, terms: Terms, *, actor: Actor) -> Placed:
    """The file's order; for a file that was sent before, the first one. Locks the file's identity, then the order."""
    actor.require(Permission.ORDER)
    actor.require_all_partners()
    company = ProjectCompany.objects.filter(tenant_id=actor.tenant_id, company_no=file.company_no).first()
    if company is None:
        raise InvalidInput("There is no company {company_no}.", code="company_missing", company_no=file.company_no)
    with transaction.atomic():
        upload = store_upload(file.source, file.name, actor=actor)
        request = PayoutRequest(
            upload_id=upload.id,
            company_id=company.id,
            skip_bad_rows=file.skip_bad_rows,
            declared_count=file.declared_count,
            declared_total=file.declared_total,
        )
        identity = {"file_no": file.file_no, "file_digest": f"{upload.sha256}:{company.id}"}
        first = Order.objects.of_payout_file(actor.tenant_id, file.file_no, file.pay_period)
        if first is None:
            order = assembly.open_order(terms, month=file.pay_period, actor=actor, kind=OrderKind.PAYOUT, **identity)
            at_once = upload.size <= AT_ONCE_BYTES
            order = assembly.start(order, request, assemble_payout, total=0, at_once=at_once, actor=actor)
            return Placed(order, is_new=True)
        discard_upload(upload.id)
    if first.file_digest != identity["file_digest"]:
        _require_same_rows(first, file.source, request)
    if first.payable_count:
        assembly.require_control_totals(request, first.payable_count, first.payable_amount)
    return Placed(first, is_new=False)


def assemble_payout(steps: Steps, request: PayoutRequest) -> None:
    """Nothing read takes effect before the last step: the end of a file can still refuse all of it."""
    with steps.next() as (_, progress):
        rows_done, is_read = progress.position, progress.notes.get("read", False)
    with steps.outside():
        if not is_read:
            with (
                open_upload(request.upload_id, tenant_id=steps.order.tenant_id) as file,
                open_sheet(file, PAYOUT) as sheet,
            ):
                _load(steps, sheet, request, rows_done)
        _point_out_equal_rows(steps)
    steps.complete(request, hold=_hold_if_duplicate)


@transaction.atomic
def confirm_duplicate(order_id: int, *, reason: str, person: str | None = None, actor: Actor) -> Order:
    """Sends a suspected duplicate on to review. A service names the person who decided. Locks the order."""
    order = lock_order(order_id, actor=actor, permission=Permission.ORDER)
    if order.duplicate_confirmed_by:
        return order
    require_no_restore_hold()
    if not order.is_held_as_duplicate:
        raise Conflict("Order {order_no} is not held as a duplicate.", code="order_not_held", order_no=order.order_no)
    if actor.user_id is None and actor.token_id is not None and not person:
        raise InvalidInput("Name the person who confirms that this payment is meant.", code="person_missing")
    order.duplicate_confirmed_by = actor.name if actor.user_id else person or actor.name
    after = {"confirmedBy": order.duplicate_confirmed_by, "duplicateOf": order.duplicate_of_id}
    audit.record("order.confirm_duplicate", actor=actor, target=order, after=after, reason=reason)
    assembly.submit(order, actor=actor)
    return order


def list_bad_rows(order: Order, errors: Sequence[RowError]) -> None:
    reason = LeftOutReason.BAD_ROW.value
    LeftOut.objects.append(
        order, [Omission(reason, None, "", row, column or "", sql.json(why.stored())) for row, column, why in errors]
    )


def _load(steps: Steps, sheet: Sheet, request: PayoutRequest, rows_done: int) -> None:
    lines = dropwhile(lambda line: (line.source_row or 0) <= rows_done, lines_of(sheet, request.company_id))
    for unread in in_lazy_pages(lines):
        if sheet.errors and not request.skip_bad_rows:
            continue  # reading on only to list every bad row
        # The database takes in the first rows of a page while the later ones are still being read.
        with steps.next() as (order, progress):
            digest = PayeeDigest(order.payee_digest)
            OrderLine.objects.append(order, digest.adding(unread))
            order.payee_digest = str(digest)
            progress.position = progress.done = digest.last_row
            progress.total = max(sheet.height, progress.done)
    if not request.skip_bad_rows:
        sheet.require_no_errors()
    with steps.next() as (order, progress):
        list_bad_rows(order, sheet.errors)
        order.file_notes = [warning.stored() for warning in sheet.warnings]
        progress.notes, progress.total = {"read": True}, progress.done
        discard_upload(request.upload_id)


def _point_out_equal_rows(steps: Steps) -> None:
    lines = OrderLine.objects.current(steps.order)
    for line_ids in in_pages(lines.with_an_equal_line().values_list("id", flat=True).iterator()):
        with steps.next():
            OrderLine.objects.filter(id__in=line_ids).update(warning=LineWarning.EQUAL_ROWS)


def _hold_if_duplicate(order: Order) -> bool:
    # Two such files that finish together take turns here, so the second sees the first.
    ReviewLog.objects.queue_for_submission(order.tenant_id)
    same = Order.objects.filter(
        tenant_id=order.tenant_id, settlement_month=order.settlement_month, payee_digest=order.payee_digest
    )
    # An approved order that was cancelled still counts: its lines can be re-issued.
    dropped = same.filter(status=OrderStatus.CANCELLED, approved_at=None)
    order.duplicate_of = same.filter(payable_count__gt=0).exclude(id__in=dropped).order_by("id").first()
    return order.duplicate_of is not None


def _require_same_rows(first: Order, source: Source, request: PayoutRequest) -> None:
    """The same rows are the same content, however the file was saved."""
    if not first.payable_count:
        raise Conflict(
            "File {file_no} is still being read into order {order_no}, and this one is not the same file.",
            code="file_conflict",
            file_no=first.file_no,
            order_no=first.order_no,
        )
    compared, same = 0, True
    with open_sheet(source, PAYOUT) as sheet:
        for page in in_pages(lines_of(sheet, request.company_id)):
            stored = OrderLine.objects.as_assembled(first, first.data_version, compared + 1, compared + len(page))
            compared += len(page)
            if not (same := list(map(_content, page)) == list(map(_content, stored))):
                break
        if same and not request.skip_bad_rows:
            sheet.require_no_errors()
    if not same or compared != first.line_count:
        raise Conflict(
            "File {file_no} of this period already made order {order_no}, with other content. Use a new file number.",
            code="file_conflict",
            file_no=first.file_no,
            order_no=first.order_no,
        )


def _content(line: NewLine) -> tuple[object, ...]:
    return line.amount_fen, line.company_id, line.payee_name, line.payee_card, line.payee_bank, line.memo
