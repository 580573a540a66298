"""What both baselines share: the per-batch bookkeeping, the worker processes, and the rows that are compared."""

import multiprocessing
import time
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from decimal import Decimal
from typing import Any

from django.conf import settings
from django.db import connections
from django.db.models import Count, Sum

from core import clock, sql
from core.installation import serial_prefix
from core.money import to_fen
from payments.billing.models import (
    Account,
    Bill,
    Difference,
    PartnerAccount,
    PartnerBill,
    PaymentResult,
    ProjectCompany,
)
from payments.orders.models import BillLock, Order, OrderLine
from payments.rules.order_states import OrderKind, OrderStatus, PaymentType, PushStatus
from payments.snapshots.models import Snapshot
from treasury.models import Batch, BatchStep, Detail, LedgerEntry
from treasury.models.steps import positions_of
from treasury.rules import serials
from treasury.rules.postings import EntryKind, posting_for
from treasury.rules.states import Cause, DetailStatus, HandleStatus

MONTH = 202608
BATCH_SIZE = settings.PAYMENT_BATCH_SIZE
PROCESSES = settings.PAYMENT_WORKERS + settings.BULK_WORKERS

_STATUS = "id, payment_status, status_rule, paid_amount, locked_payment_order_id"
_TOTALS = "id, paid_amount, payment_result_paid_amount, withheld_unpaid_rent_amount"
# Order numbers are random, so serials and whatever is made of them are left out, as are times and versions.
_COMPARED = {
    Order: "status, push_status, payable_amount, pushed_amount, paid_amount, paid_count",
    OrderLine: "line_no, scope_id, payee_name, payee_card, amount, line_status, result, paid_amount",
    BillLock: "scope_id",
    Batch: "batch_index, handle_status, push_status, total_amount, pay_success_count, pay_success_amount",
    BatchStep: "from_status, to_status, positions, amount",
    Detail: "mod(id, 100000), scope_id, amount, status, result_synced, bank_reference IS NULL",
    PaymentResult: "scope_id, station_id, amount, source",
    LedgerEntry: "rent, payable, in_transit, suspense, bank",
    Bill: _STATUS,
    PartnerBill: _STATUS,
    Difference: f"{_STATUS}, cumulative_paid_amount, current_payment_amount, partner_query_status",
    Account: _TOTALS,
    PartnerAccount: _TOTALS,
    Snapshot: "id, payment_status, rent, pre_rent, paid_amount, current_payment_amount",
}


def fingerprint() -> dict[str, object]:
    """Each table's row count and a checksum of its business columns."""
    return {
        model.__name__: sql.row(f"SELECT count(*), sum(hashtext(ROW({columns})::text)) FROM {model._meta.db_table}")
        for model, columns in _COMPARED.items()
    }


def in_parallel(work: Callable[..., None], jobs: Iterable[Sequence[Any]]) -> None:
    connections.close_all()
    with ProcessPoolExecutor(PROCESSES, multiprocessing.get_context("fork")) as pool:
        for future in [pool.submit(work, *job) for job in jobs]:
            future.result()


def timed(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def pages(order: Order) -> list[tuple[Order, int, int]]:
    """(order, first line number, last line number) of each batch."""
    return [(order, first, first + BATCH_SIZE - 1) for first in range(1, order.line_count + 1, BATCH_SIZE)]


def new_payout_order() -> Order:
    return Order.objects.create(
        tenant_id=ProjectCompany.objects.get().tenant_id,
        order_no="BASELINE",
        kind=OrderKind.PAYOUT,
        settlement_month=MONTH,
        payment_type=PaymentType.SIKU_PAYMENT,
    )


def mark_approved(order: Order) -> None:
    totals = OrderLine.objects.filter(order=order).aggregate(count=Count("*"), amount=Sum("amount"))
    order.payable_count, order.payable_amount = totals["count"], totals["amount"]
    order.status, order.approved_at = OrderStatus.WAIT_PAY, clock.now()
    order.save()


def mark_paid(order: Order) -> None:
    totals = Batch.objects.aggregate(count=Sum("pay_success_count"), amount=Sum("pay_success_amount"))
    order.settled_count = order.paid_count = totals["count"]
    order.paid_amount = order.pushed_amount = totals["amount"]
    order.status, order.push_status = OrderStatus.PAID, PushStatus.PUSHED
    order.save()


def new_batch(order: Order, first_line_no: int) -> Batch:
    company, index = ProjectCompany.objects.get(), first_line_no // BATCH_SIZE + 1
    return Batch.objects.create(
        tenant_id=order.tenant_id,
        order=order,
        partner_id=order.partner_id,
        company=company,
        data_version=1,
        submit_round=1,
        batch_index=index,
        batch_no=serials.batch_no(serial_prefix(), order.order_no, 1, 1, company.company_no, index),
        pay_account_number=company.pay_account_number,
        handle_status=HandleStatus.WAIT_PUSH,
    )


def book(batch: Batch, source: DetailStatus | None, target: DetailStatus, count: int, amount: Decimal) -> None:
    """The batch's counts, one history row and one ledger entry for a move of all its details."""
    batch.shift(source, target, count, to_fen(amount))
    if target is DetailStatus.PAY_SUCCESS:
        batch.push_success_count, batch.push_success_amount = count, amount
    batch.store()
    step = BatchStep.objects.create(
        tenant_id=batch.tenant_id,
        batch=batch,
        from_status=source,
        to_status=target,
        positions=positions_of(range(1, count + 1)),
        count=count,
        amount=amount,
        cause=Cause.PUSH,
    )
    owner = {"tenant_id": batch.tenant_id, "company_id": batch.company_id, "partner_id": batch.partner_id}
    LedgerEntry.of(posting_for(source, target, to_fen(amount)), kind=EntryKind.DETAILS, step=step, **owner).save()
