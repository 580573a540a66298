"""The exports of details, failures, breaks, the ledger and month-end reports."""

from django.db.models import Max, Min, Q

from payments.exports.definition import Export, amount, by, card, code, moment, named, number, text
from treasury.models import Batch, Break, Detail, LedgerEntry, MonthEndRow
from treasury.models.ledger import ACCOUNTS
from treasury.rules.serials import detail_range
from treasury.rules.states import FAILED, DetailStatus


def _details_of_order(order_id: int) -> Q:
    """Bounded by id, since details have no index on their batch."""
    batches = Batch.objects.filter(order_id=order_id).aggregate(first=Min("id", default=0), last=Max("id", default=0))
    return Q(batch__order_id=order_id, id__range=(detail_range(batches["first"])[0], detail_range(batches["last"])[1]))


def _details(name: str, condition: Q) -> Export:
    return Export(
        name,
        Detail.objects.filter(condition).order_by("pk"),
        (
            *(code("order_no", "batch__order__order_no"), code("batch_no", "batch__batch_no"), code("serial")),
            *(code("partner_no", "batch__order__partner_no"), code("company_no", "batch__company__company_no")),
            *(number("line_no", "line__line_no"), number("part_no"), number("source_row", "line__source_row")),
            *(code("station_no", "line__station_no"), code("month", "line__bill_yearmonth")),
            *(text("payee_name", "line__payee_name"), card("payee_card", "line__payee_card")),
            *(text("payee_bank", "line__payee_bank"), amount("amount"), text("memo", "line__memo")),
            *(named("status", DetailStatus), text("reason"), text("bank_message"), code("bank_reference")),
        ),
        partner_field="batch__partner_id",
        filters={"order": _details_of_order, "month": by("batch__order__settlement_month")},
    )


TREASURY_EXPORTS = [
    _details("details", Q()),
    _details("failures", Q(status__in=sorted(FAILED | {DetailStatus.RETURNED, DetailStatus.CANCELLED}))),
    Export(
        "breaks",
        Break.objects.order_by("pk"),
        (
            *(number("id"), text("kind"), code("order_no", "batch__order__order_no"), code("batch_no")),
            *(code("reference"), amount("amount"), amount("recovered_amount"), text("evidence"), moment("opened_at")),
            *(text("resolution"), text("resolved_by"), moment("resolved_at"), text("note")),
        ),
        partner_field="batch__partner_id",
        filters={"order": by("batch__order_id")},
    ),
    Export(
        "ledger",
        LedgerEntry.objects.order_by("pk"),
        (
            *(number("entry", "id"), moment("booked_at", "created_at"), text("kind")),
            *(code("company_no", "company__company_no"), code("partner_no", "partner__partner_no")),
            *(code("batch_no", "step__batch__batch_no"), named("to_status", DetailStatus, "step__to_status")),
            *(number("details", "step__count"), text("source_key"), *map(amount, ACCOUNTS), text("red_letter")),
        ),
        filters={
            "order": by("step__batch__order_id"),
            "month": lambda month: Q(created_at__year=month // 100, created_at__month=month % 100),
        },
    ),
    Export(
        "month-end",
        MonthEndRow.objects.order_by("report__month", "company_no", "partner_no"),
        (
            *(code("month", "report__month"), code("company_no"), text("company_name")),
            *(code("partner_no"), text("partner_name")),
            *map(amount, ("opening", "rent", "deductions", "paid", "returned", "closing")),
            moment("frozen_at", "report__frozen_at"),
        ),
        filters={"month": by("report__month")},
    ),
]
