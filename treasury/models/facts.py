"""What the treasury reads of orders and bills, as plain tuples.

Each look-up can only go by key, so that the plans hold on tables that were loaded a moment ago.
"""

from collections.abc import Collection
from itertools import starmap
from typing import Any

from core import sql
from payments.billing.models import Account, AccountGuard, PartnerAccount, PartnerBill, PaymentResult, ResultSource
from payments.orders.models import BillLock, Order, OrderLine
from payments.rules.order_states import LineStatus, LineType
from payments.rules.scopes import MONTHS_PER_ACCOUNT, account_of
from treasury.models.details import TABLE as DETAILS
from treasury.rules.recheck import BillFacts, Payable

LINES = OrderLine._meta.db_table
_ABSENT = (None, None, None)

_PAYABLE_COLUMNS = """
    id, line_no, company_id, scope_id, root_line_id, (amount * 100)::bigint,
    payee_name, payee_card, payee_bank, memo, station_no, bill_yearmonth
"""


# The CASE hides the status from statistics that were taken before the review, when no line was approved.
_APPROVED = f"CASE WHEN line_type = {LineType.PAYABLE:d} AND line_status = {LineStatus.REVIEW_APPROVED:d} THEN true END"
# Both give the same order. A payout file has one company, and its lines are not in the index by company.
_OF_ONE_COMPANY = "line_no >= %(line_no)s ORDER BY line_no"
_BY_COMPANY = """company_id > 0 AND source_row IS NULL AND (company_id, line_no) >= (%(company)s, %(line_no)s)
                 ORDER BY company_id, line_no"""


def approved_lines(order: Order, company_id: int, line_no: int, limit: int) -> list[Payable]:
    """By company and number, from that line on."""
    return list(starmap(Payable, _read_approved(_PAYABLE_COLUMNS, order, company_id, line_no, limit)))


def approved_amounts(order: Order, company_id: int, line_no: int, limit: int) -> list[tuple[int, int, int]]:
    """(company, line number, fen) of those same lines."""
    return _read_approved("company_id, line_no, (amount * 100)::bigint", order, company_id, line_no, limit)


def _read_approved(columns: str, order: Order, company_id: int, line_no: int, limit: int) -> list[Any]:
    return sql.rows(
        f"""SELECT {columns} FROM {LINES} WHERE order_id = %(order)s AND data_version = %(version)s
            AND {_APPROVED} AND {_OF_ONE_COMPANY if order.file_no else _BY_COMPANY} LIMIT %(limit)s""",
        {"order": order.id, "version": order.data_version, "company": company_id, "line_no": line_no, "limit": limit},
    )


def lines_by_id(line_ids: Collection[int]) -> dict[int, Payable]:
    if not line_ids:
        return {}
    statement = f"SELECT {_PAYABLE_COLUMNS} FROM {LINES} WHERE id = {sql.ANY_KEY}"
    found = sql.rows(statement, [sql.int_array(line_ids)], prepare=sql.are_few(line_ids))
    return {row[0]: Payable(*row) for row in found}


def lock_lines(line_ids: Collection[int]) -> None:
    sql.execute(
        f"SELECT FROM {LINES} WHERE id = ANY(%s::bigint[]) ORDER BY id FOR NO KEY UPDATE", [sql.int_array(line_ids)]
    )


def bill_facts(scope_ids: Collection[int]) -> dict[int, BillFacts]:
    """By scope. What is paid comes from the results themselves, since a refresh may still be pending."""
    if not scope_ids:
        return {}
    account_ids = {account_of(scope) for scope in scope_ids}
    guards = sql.by_key(AccountGuard._meta.db_table, "hold_reason IS NOT NULL", account_ids)
    theirs = sql.by_key(PartnerAccount._meta.db_table, "payee_name, payee_card", account_ids)
    ours = sql.by_key(Account._meta.db_table, "payee_name, payee_card", account_ids)
    bills = sql.by_key(PartnerBill._meta.db_table, "(pre_rent * 100)::bigint", scope_ids)
    locks = sql.by_key(BillLock._meta.db_table, "line_id", scope_ids, key="scope_id")
    paid = PaymentResult.objects.paid_fen(scope_ids)
    known = {}
    for scope in scope_ids:
        if guard := guards.get(account_id := account_of(scope)):
            _, their_name, their_card = theirs.get(account_id, _ABSENT)
            _, our_name, our_card = ours.get(account_id, _ABSENT)
            pre_rent, locking_line = bills.get(scope, _ABSENT)[1], locks.get(scope, _ABSENT)[1]
            known[scope] = BillFacts(
                guard[1], their_name, their_card, our_name, our_card, pre_rent, paid.get(scope, 0), locking_line
            )
    return known


def chain_details(root_line_ids: Collection[int]) -> list[tuple[int, int, int, int]]:
    """(first line, detail, status, fen) for every detail of these lines and of their follow-ups."""
    if not root_line_ids:
        return []
    return sql.rows(
        f"""
        SELECT root.id, detail.* FROM unnest(%s::bigint[]) AS root (id),
        LATERAL (SELECT root.id UNION ALL SELECT id FROM {LINES} WHERE root_line_id = root.id OFFSET 0) AS line (id),
        LATERAL (
            SELECT id, status, (amount * 100)::bigint FROM {DETAILS} WHERE order_bill_id = line.id OFFSET 0
        ) AS detail
        """,
        [sql.int_array(root_line_ids)],
    )


def offline_payments(tenant_id: int, first_id: int, last_id: int) -> list[tuple[int, int | None, int, int]]:
    """(result, company, partner, fen) of the offline payments in a range of results."""
    return sql.rows(
        f"""
        SELECT result.id,
            coalesce(
                (SELECT company_id FROM {Account._meta.db_table} WHERE id = scope_id / {MONTHS_PER_ACCOUNT}),
                (SELECT company_id FROM {PartnerAccount._meta.db_table} WHERE id = scope_id / {MONTHS_PER_ACCOUNT})
            ),
            partner_org_id, (amount * 100)::bigint
        FROM {PaymentResult._meta.db_table} AS result
        WHERE result.id BETWEEN %s AND %s AND tenant_id = %s AND source = %s ORDER BY result.id
        """,
        [first_id, last_id, tenant_id, ResultSource.OFFLINE_IMPORT.value],
    )
