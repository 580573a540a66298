"""The same payments with bulk_create and bulk_update, a batch to a transaction. No bank, recheck or notice."""

import csv
from decimal import Decimal
from itertools import count, islice
from pathlib import Path

from django.db import transaction
from django.db.models import F

from benchmarks.paying import shared
from core import clock
from payments.billing.models import (
    Account,
    AccountGuard,
    Bill,
    Difference,
    PartnerAccount,
    PartnerBill,
    PaymentResult,
    ProjectCompany,
    ResultSource,
    ScopeGuard,
)
from payments.orders.models import BillLock, Order, OrderLine
from payments.rules.order_states import LineResult, LineStatus, LineType, LockStatus
from payments.rules.scopes import account_of
from payments.rules.status import PaymentStatus, QueryStatus, StatusRule
from payments.snapshots.models import Snapshot
from treasury.models import Batch, Detail
from treasury.rules import serials
from treasury.rules.states import DetailStatus

S = DetailStatus


def pay_file(path: Path) -> None:
    order, company_id = shared.new_payout_order(), ProjectCompany.objects.get().id
    with path.open(encoding="utf-8", newline="") as file:
        rows = enumerate(csv.DictReader(file), 1)
        pages = iter(lambda: list(islice(rows, shared.BATCH_SIZE)), [])
        shared.in_parallel(_add_lines, ((order, company_id, page) for page in pages))
    order.line_count = OrderLine.objects.count()
    pay_order(order)


def pay_order(order: Order) -> None:
    shared.in_parallel(_approve, shared.pages(order))
    shared.mark_approved(order)
    shared.in_parallel(_pay, shared.pages(order))
    shared.mark_paid(order)


def _add_lines(order: Order, company_id: int, rows: list[tuple[int, dict[str, str]]]) -> None:
    same = {"tenant_id": order.tenant_id, "order": order, "data_version": 1, "line_type": LineType.PAYABLE}
    OrderLine.objects.bulk_create(
        OrderLine(**same, **row | {"amount": Decimal(row["amount"])}, company_id=company_id, line_no=line_no)
        for line_no, row in rows
    )


def _lines(order: Order, first: int, last: int) -> list[OrderLine]:
    return list(OrderLine.objects.current(order).numbered(first, last).order_by("line_no"))


@transaction.atomic
def _approve(order: Order, first: int, last: int) -> None:
    OrderLine.objects.current(order).numbered(first, last).update(line_status=LineStatus.REVIEW_APPROVED)
    if order.partner_id is None:
        return
    scope_ids = list(OrderLine.objects.current(order).numbered(first, last).values_list("scope_id", flat=True))
    _lock_accounts(scope_ids)
    BillLock.objects.filter(scope_id__in=scope_ids).update(lock_status=LockStatus.ACTIVE)
    awaiting = {
        "payment_status": PaymentStatus.AWAITING_PAYMENT,
        "status_rule": StatusRule.LOCKED_FOR_PAYMENT,
        "payment_status_time": clock.now(),
    }
    Bill.objects.filter(id__in=scope_ids).update(**awaiting)
    PartnerBill.objects.filter(id__in=scope_ids).update(**awaiting)
    Difference.objects.filter(id__in=scope_ids).update(
        **awaiting, partner_query_status=QueryStatus.PASSED, latest_payment_order_id=order.id
    )
    _show(scope_ids)


def _pay(order: Order, first: int, last: int) -> None:
    with transaction.atomic():
        lines, batch = _lines(order, first, last), shared.new_batch(order, first)
        details = Detail.objects.bulk_create(map(_new_detail, [batch] * len(lines), lines, count(1)))
        totals = (len(lines), sum(line.amount for line in lines))
        shared.book(batch, None, S.WAIT_PUSH, *totals)
    with transaction.atomic():
        Detail.objects.in_batch(batch.id).update(status=S.SENDING)
        shared.book(batch, S.WAIT_PUSH, S.SENDING, *totals)
    with transaction.atomic():
        for detail in details:
            detail.bank_reference = f"B{detail.id}"
        Detail.objects.bulk_update(details, ["bank_reference"])
        Detail.objects.in_batch(batch.id).update(status=S.PAY_SUCCESS, taken=True, result_synced=True)
        shared.book(batch, S.SENDING, S.PAY_SUCCESS, *totals)
        PaymentResult.objects.bulk_create(map(_new_result, lines, details))
        OrderLine.objects.current(order).numbered(first, last).update(result=LineResult.PAID, paid_amount=F("amount"))
        if order.partner_id:
            _write_back({line.scope_id: line.amount for line in lines})


def _new_detail(batch: Batch, line: OrderLine, position: int) -> Detail:
    return Detail(
        id=serials.detail_id(batch.id, position),
        tenant_id=batch.tenant_id,
        batch=batch,
        line=line,
        scope_id=line.scope_id,
        part_no=1,
        part_count=1,
        amount=line.amount,
        serial=serials.serial_no(batch.batch_no, position),
    )


def _new_result(line: OrderLine, detail: Detail) -> PaymentResult:
    return PaymentResult(
        tenant_id=line.tenant_id,
        scope_id=line.scope_id,
        partner_id=line.partner_org_id,
        station_id=line.station_id,
        bill_yearmonth=line.bill_yearmonth,
        payment_order_id=line.order_id,
        order_bill_id=line.id,
        source=ResultSource.TREASURY_RESERVED,
        idempotent_key=f"{detail.serial}:PAY_SUCCESS",
        reference=detail.serial,
        amount=line.amount,
    )


def _write_back(paid: dict[int, Decimal]) -> None:
    _lock_accounts(list(paid))
    BillLock.objects.filter(scope_id__in=paid).delete()
    now = clock.now()
    for model in (Bill, PartnerBill, Difference):
        rows = list(model.objects.filter(id__in=paid))
        fields = ["paid_amount", "payment_status", "status_rule"]
        for row in rows:
            row.paid_amount += paid[row.id]
            row.payment_status, row.status_rule = PaymentStatus.PAID, StatusRule.PAID_IN_FULL
            if model is Difference:
                row.cumulative_paid_amount += paid[row.id]
                row.current_payment_amount -= paid[row.id]
        model.objects.bulk_update(
            rows, fields + ["cumulative_paid_amount", "current_payment_amount"] * (model is Difference)
        )
        unlocked = {"locked_payment_order_id": None, "locked_order_bill_id": None, "payment_status_time": now}
        model.objects.filter(id__in=paid).update(**unlocked)
    by_account = {account_of(scope): amount for scope, amount in paid.items()}
    for model in (Account, PartnerAccount):
        accounts = list(model.objects.filter(pk__in=by_account))
        for account in accounts:
            account.paid_amount += by_account[account.pk]
            account.payment_result_paid_amount += by_account[account.pk]
            account.withheld_unpaid_rent_amount = max(account.withheld_unpaid_rent_amount - by_account[account.pk], 0)
        model.objects.bulk_update(
            accounts, ["paid_amount", "payment_result_paid_amount", "withheld_unpaid_rent_amount"]
        )
    _show(list(paid))


def _lock_accounts(scope_ids: list[int]) -> None:
    guards = AccountGuard.objects.filter(id__in=map(account_of, scope_ids)).order_by("id")
    list(guards.select_for_update().values_list("id"))


def _show(scope_ids: list[int]) -> None:
    ScopeGuard.objects.filter(id__in=scope_ids).update(version=F("version") + 1)
    versions = dict(ScopeGuard.objects.filter(id__in=scope_ids).values_list("id", "version"))
    changing = ["payment_status", "paid_amount", "current_payment_amount", "pre_rent_check_result"]
    scopes = Difference.objects.filter(id__in=scope_ids).values(
        *("id", "tenant_id", "partner_id", "station_id", "latest_payment_order_id", *changing),
        bill_yearmonth=F("share_month"),
        rent=F("bill__rent"),
        pre_rent=F("partner_bill__pre_rent"),
        deduction_amount=F("partner_bill__deduction_amount"),
    )
    Snapshot.objects.bulk_create(
        (Snapshot(**scope, scope_version=versions[scope["id"]]) for scope in scopes),
        update_conflicts=True,
        unique_fields=["id"],
        update_fields=[*changing, "scope_version"],
    )
