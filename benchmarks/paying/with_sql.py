"""Only the writes, as set-based SQL that already knows the outcome. No bank, rules, recheck or notice."""

import csv
from itertools import islice
from pathlib import Path

from django.db import transaction

from benchmarks.paying import shared
from core import sql
from payments.billing.models import (
    Account,
    Bill,
    Difference,
    PartnerAccount,
    PartnerBill,
    PaymentResult,
    ProjectCompany,
    ScopeGuard,
)
from payments.orders.models import BillLock, Order, OrderLine
from payments.snapshots.models import Snapshot
from treasury.models import Detail
from treasury.rules import serials
from treasury.rules.states import DetailStatus

S = DetailStatus
LINES, DETAILS, LOCKS = (model._meta.db_table for model in (OrderLine, Detail, BillLock))

_OWN_LINES = "order_id = %(order)s AND data_version = 1 AND line_no BETWEEN %(first)s AND %(last)s"
_OWN_DETAILS = "id BETWEEN %(base)s + 1 AND %(base)s + 10000"
# Lines follow their scopes' order, and all bills are ordered, so a batch is a range of scopes and of accounts.
_OWN_SCOPES = "BETWEEN %(first_scope)s AND %(last_scope)s"
_OWN_ACCOUNTS = "BETWEEN %(first_scope)s / 1000000 AND %(last_scope)s / 1000000"
_RAISE_VERSIONS = f"UPDATE {ScopeGuard._meta.db_table} SET version = version + 1 WHERE id {_OWN_SCOPES}"
_AWAITING = "payment_status = 40, status_rule = 2, payment_status_time = now()"
_PAID = """payment_status = 50, status_rule = 7, payment_status_time = now(),
           locked_payment_order_id = NULL, locked_order_bill_id = NULL"""

_APPROVE_BILLS = [
    f"UPDATE {LOCKS} SET lock_status = 20 WHERE scope_id {_OWN_SCOPES}",
    *(f"UPDATE {model._meta.db_table} SET {_AWAITING} WHERE id {_OWN_SCOPES}" for model in (Bill, PartnerBill)),
    f"""UPDATE {Difference._meta.db_table} SET {_AWAITING}, partner_query_status = 20,
            latest_payment_order_id = %(order)s
        WHERE id {_OWN_SCOPES}""",
    _RAISE_VERSIONS,
]
_BUILD = f"""
    INSERT INTO {DETAILS} (id, tenant_id, batch_id, external_request_serial_no, order_bill_id, part_no, part_count,
                           scope_id, amount)
    SELECT %(base)s + at, tenant_id, %(batch)s, %(batch_no)s || to_char(at, 'FM90000'), id, 1, 1, scope_id, amount
    FROM {LINES}, LATERAL (SELECT line_no - %(first)s + 1) AS position (at) WHERE {_OWN_LINES}
"""
_SETTLE = [
    f"""UPDATE {DETAILS} SET status = 40, taken = true, result_synced = true, bank_reference = 'B' || id
        WHERE {_OWN_DETAILS}""",
    f"""INSERT INTO {PaymentResult._meta.db_table} (tenant_id, source, idempotent_key, reference, scope_id,
            partner_org_id, station_id, bill_yearmonth, amount, payment_order_id, order_bill_id)
        SELECT tenant_id, 'TREASURY_RESERVED', serial || ':PAY_SUCCESS', serial, scope_id,
            partner_org_id, station_id, bill_yearmonth, amount, order_id, id
        FROM {LINES}, LATERAL (SELECT %(batch_no)s || to_char(line_no - %(first)s + 1, 'FM90000')) AS own (serial)
        WHERE {_OWN_LINES}""",
    f"UPDATE {LINES} SET result = 10, paid_amount = amount WHERE {_OWN_LINES}",
]
_SETTLE_BILLS = [
    f"DELETE FROM {LOCKS} WHERE scope_id {_OWN_SCOPES}",
    f"UPDATE {Bill._meta.db_table} SET {_PAID}, paid_amount = rent WHERE id {_OWN_SCOPES}",
    f"UPDATE {PartnerBill._meta.db_table} SET {_PAID}, paid_amount = pre_rent WHERE id {_OWN_SCOPES}",
    f"""UPDATE {Difference._meta.db_table} SET {_PAID}, paid_amount = current_payment_amount,
            cumulative_paid_amount = current_payment_amount, current_payment_amount = 0
        WHERE id {_OWN_SCOPES}""",
    *(
        f"""UPDATE {model._meta.db_table} SET paid_amount = withheld_unpaid_rent_amount,
                payment_result_paid_amount = withheld_unpaid_rent_amount, withheld_unpaid_rent_amount = 0
            WHERE id {_OWN_ACCOUNTS}"""
        for model in (Account, PartnerAccount)
    ),
    _RAISE_VERSIONS,
    f"""UPDATE {Snapshot._meta.db_table} SET payment_status = 50, paid_amount = pre_rent, current_payment_amount = 0,
            scope_version = scope_version + 1, refreshed_at = now()
        WHERE id {_OWN_SCOPES}""",
]


def pay_file(path: Path) -> None:
    order, company_id = shared.new_payout_order(), ProjectCompany.objects.get().id
    with path.open(encoding="utf-8", newline="") as file:
        reader = csv.reader(file)
        header, rows = next(reader), enumerate(reader, 1)
        pages = iter(lambda: list(islice(rows, 5000)), [])
        shared.in_parallel(_add_lines, ((order, company_id, header, page) for page in pages))
    order.line_count = OrderLine.objects.count()
    sql.analyze(LINES)
    pay_order(order)


def pay_order(order: Order) -> None:
    shared.in_parallel(_approve, shared.pages(order))
    shared.mark_approved(order)
    shared.in_parallel(_pay, shared.pages(order))
    shared.mark_paid(order)


def _add_lines(order: Order, company_id: int, header: list[str], rows: list[tuple[int, list[str]]]) -> None:
    columns = ["tenant_id", "order_id", "company_id", "data_version", "line_type", "station_no", "partner_station_no"]
    same = (order.tenant_id, order.id, company_id, 1, 10, "", "")
    sql.copy_rows(LINES, [*columns, "line_no", *header], ((*same, line_no, *row) for line_no, row in rows))


@transaction.atomic
def _approve(order: Order, first: int, last: int) -> None:
    keys = {"order": order.id, "first": first, "last": last}
    scope_ids = sql.column(f"UPDATE {LINES} SET line_status = 20 WHERE {_OWN_LINES} RETURNING scope_id", keys)
    if order.partner_id:
        for statement in _APPROVE_BILLS:
            sql.execute(statement, keys | {"first_scope": min(scope_ids), "last_scope": max(scope_ids)})
        Snapshot.objects.show(scope_ids)


def _pay(order: Order, first: int, last: int) -> None:
    keys: dict[str, object] = {"order": order.id, "first": first, "last": last}
    with transaction.atomic():
        batch = shared.new_batch(order, first)
        keys |= {"batch": batch.id, "batch_no": batch.batch_no, "base": serials.detail_id(batch.id, 0)}
        sql.execute(_BUILD, keys)
        summary = f"SELECT count(*), sum(amount), min(scope_id), max(scope_id) FROM {DETAILS} WHERE {_OWN_DETAILS}"
        ((count, amount, keys["first_scope"], keys["last_scope"]),) = sql.rows(summary, keys)
        shared.book(batch, None, S.WAIT_PUSH, count, amount)
    with transaction.atomic():
        sql.execute(f"UPDATE {DETAILS} SET status = 25 WHERE {_OWN_DETAILS}", keys)
        shared.book(batch, S.WAIT_PUSH, S.SENDING, count, amount)
    with transaction.atomic():
        for statement in _SETTLE + (_SETTLE_BILLS if order.partner_id else []):
            sql.execute(statement, keys)
        shared.book(batch, S.SENDING, S.PAY_SUCCESS, count, amount)
