"""`verify`'s rules for batches, details and the ledger."""

from collections import defaultdict
from collections.abc import Iterator

from django.db.models import Exists, OuterRef, Sum

from asynctasks.models import Task
from asynctasks.verify import MAX_FINDINGS_PER_RULE, Finding
from core.errors import Message
from core.money import format_fen, to_fen
from payments.imports.tasks import BOOK_OFFLINE_PAYMENTS
from treasury.models import Batch, LedgerEntry, audits
from treasury.models.batch_sets import amount_column
from treasury.models.ledger import ACCOUNTS
from treasury.paying.tasks import APPLY_SELECTION, PUSH
from treasury.rules.postings import EntryKind, standing
from treasury.rules.states import DetailStatus


def totals_agree(tenant_id: int) -> Iterator[Finding]:
    for order_id in Batch.objects.filter(tenant_id=tenant_id).values_list("order_id", flat=True).distinct():
        for batch_no in Batch.objects.miscounted(order_id):
            message = Message("The counts of batch {batch_no} are not those of its payments.", batch_no=batch_no)
            yield Finding("batch_totals_differ", message, {"batchNo": batch_no})
    for order_no, approved, built in audits.orders_unlike_their_batches(tenant_id):
        message = Message(
            "The batches of order {order_no} ({built}) are not its approved lines ({approved}).",
            order_no=order_no,
            built=built,
            approved=approved,
        )
        yield Finding("order_batches_differ", message, {"orderNo": order_no})
    for order_id, line_no in audits.lines_unlike_their_details(tenant_id):
        message = Message("Line {line} of order {order} disagrees with its payments.", line=line_no, order=order_id)
        yield Finding("line_details_differ", message, {"orderId": order_id, "lineNo": line_no})


def settled_details_have_their_results(tenant_id: int) -> Iterator[Finding]:
    for (serial,) in audits.details_unlike_their_results(tenant_id):
        message = Message("The payment {serial_no} and its payment results disagree.", serial_no=serial)
        yield Finding("detail_results_differ", message, {"serial": serial})


def no_payout_is_paid_above_its_line(tenant_id: int) -> Iterator[Finding]:
    for order_id, line_no, amount, paid in audits.payouts_paid_above_their_line(tenant_id):
        message = Message(
            "Line {line} of order {order} is for {amount}, and {paid} has been paid with its follow-ups.",
            line=line_no,
            order=order_id,
            amount=amount,
            paid=paid,
        )
        yield Finding("payout_overpaid", message, {"orderId": order_id, "lineNo": line_no})


def ledger_agrees_with_details(tenant_id: int) -> Iterator[Finding]:
    """Per company and partner, each account holds what the details' states call for, and so the five balance."""
    differences: dict[tuple[int | None, int | None, str], int] = defaultdict(int)
    owners = Batch.objects.filter(tenant_id=tenant_id).values("company_id", "partner_id")
    for row in owners.annotate(**{status.name: Sum(amount_column(status)) for status in DetailStatus}):
        for status in DetailStatus:
            for account, fen in standing(status, to_fen(row[status.name]))._asdict().items():
                differences[row["company_id"], row["partner_id"], account] -= fen
    entries = LedgerEntry.objects.filter(tenant_id=tenant_id, kind=EntryKind.DETAILS)
    for row in entries.balances("company_id", "partner_id"):
        for account in ACCOUNTS:
            differences[row["company_id"], row["partner_id"], account] += to_fen(row[f"{account}_balance"])
    for (company_id, partner_id, account), fen in differences.items():
        if fen:
            message = Message(
                "The ledger's {account} account of company {company} is off from the payments by {amount}.",
                account=account,
                company=company_id,
                amount=format_fen(fen),
            )
            yield Finding("ledger_differs", message, {"companyId": company_id, "partnerId": partner_id})


def offline_payments_are_booked(tenant_id: int) -> Iterator[Finding]:
    pending = Task.objects.unfinished().filter(tenant_id=tenant_id, task_type=BOOK_OFFLINE_PAYMENTS.name).exists()
    for result_id, reference in audits.offline_payments_unlike_the_ledger(tenant_id, booking_is_pending=pending):
        message = Message("The offline payment {reference_no} is not in the ledger as paid.", reference_no=reference)
        yield Finding("offline_payment_unbooked", message, {"resultId": result_id})


def unsent_batches_have_their_push(tenant_id: int) -> Iterator[Finding]:
    pushes = Task.objects.unfinished().filter(task_type=PUSH.name, business_key=OuterRef("batch_no"))
    resuming = Task.objects.unfinished().filter(task_type=APPLY_SELECTION.name, order_id=OuterRef("order_id"))
    stranded = Batch.objects.sendable().filter(~Exists(pushes), ~Exists(resuming), tenant_id=tenant_id)
    for batch_no in stranded.values_list("batch_no", flat=True)[:MAX_FINDINGS_PER_RULE]:
        message = Message("No task is going to send batch {batch_no}. Pause and resume it.", batch_no=batch_no)
        yield Finding("batch_stranded", message, {"batchNo": batch_no})
