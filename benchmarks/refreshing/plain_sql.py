"""The `sql` baseline: one statement per thousand accounts, with no task, fence or audit.

It has only the rules that the benchmark's data needs: both bills, a monthly cycle, no orders and no history.
"""

from collections.abc import Sequence

from django.db import transaction

from benchmarks.refreshing.accounts import ACCOUNT_GUARDS, CUTOFF, SCOPE_GUARDS
from core import sql

ACCOUNTS_PER_STATEMENT = 1000

_IN_RANGE = "BETWEEN %(first)s::bigint * 1000000 AND %(last)s::bigint * 1000000 + 999999"
_STATUS = f"""
    payment_status = fresh.status, status_rule = fresh.rule, paid_amount = fresh.paid, payment_status_time = now()
    FROM fresh WHERE t.id = fresh.id AND t.id {_IN_RANGE}
"""
_STATUS_DIFFERS = "(t.payment_status, t.paid_amount) IS DISTINCT FROM (fresh.status, fresh.paid)"
_TOTALS = """
    cumulative_deduction_amount = deducted, payment_result_paid_amount = totals.paid,
    paid_amount = opening_paid_amount + totals.paid,
    withheld_unpaid_rent_amount = greatest(payable - deducted - opening_paid_amount - totals.paid, 0)
    FROM totals WHERE t.id = totals.account_id AND t.id BETWEEN %(first)s AND %(last)s
"""

_REFRESH = f"""
    WITH facts AS (
        SELECT id, b.account_id, b.bill_yearmonth AS month, rent, pre_rent, deduction_amount, coalesce(paid, 0) AS paid
        FROM (SELECT * FROM fi_customer_bill WHERE id {_IN_RANGE}) AS b
        JOIN (SELECT * FROM fi_customer_bill_partner WHERE id {_IN_RANGE}) AS p USING (id)
        LEFT JOIN (
            SELECT scope_id AS id, sum(amount) AS paid FROM fi_resident_income_payment_result
            WHERE scope_id {_IN_RANGE} GROUP BY scope_id
        ) AS r USING (id)
    ), running AS (
        SELECT *, sum(paid) OVER so_far AS cumulative, sum(rent - deduction_amount - paid) OVER so_far AS available
        FROM facts WINDOW so_far AS (PARTITION BY account_id ORDER BY id ROWS UNBOUNDED PRECEDING)
    ), fresh AS (
        SELECT id, paid, cumulative, pre_rent - paid AS to_pay,
               CASE WHEN pre_rent = 0 THEN 10 WHEN paid >= pre_rent THEN 50 WHEN paid > 0 THEN 60 ELSE 20 END AS status,
               CASE WHEN pre_rent = 0 THEN 5 WHEN paid >= pre_rent THEN 7 WHEN paid > 0 THEN 8 ELSE 10 END AS rule,
               CASE WHEN pre_rent - paid <= greatest(available, 0) THEN 10 ELSE 20 END AS rent_check
        FROM running WHERE month >= %(from_month)s
    ), totals AS (
        SELECT account_id, sum(rent) FILTER (WHERE month <= {CUTOFF}) AS payable, sum(deduction_amount) AS deducted,
               sum(paid) AS paid
        FROM facts GROUP BY account_id
    ), bills AS (
        UPDATE fi_customer_bill AS t SET {_STATUS} AND {_STATUS_DIFFERS}
    ), partner_bills AS (
        UPDATE fi_customer_bill_partner AS t SET {_STATUS} AND {_STATUS_DIFFERS}
    ), differences AS (
        UPDATE fi_monthly_income_difference AS t
        SET cumulative_paid_amount = cumulative, current_payment_amount = to_pay, pre_rent_check_result = rent_check,
            partner_query_status = CASE WHEN status <> 20 THEN 20 WHEN rent_check = 20 THEN 30 ELSE 10 END, {_STATUS}
            AND ({_STATUS_DIFFERS} OR (cumulative_paid_amount, pre_rent_check_result) <> (cumulative, rent_check))
        RETURNING t.id
    ), accounts AS (
        UPDATE fi_customer_account AS t
        SET current_payable_cutoff_month = {CUTOFF}, current_payable_amount = payable, {_TOTALS}
    ), partner_accounts AS (
        UPDATE fi_customer_account_partner AS t SET {_TOTALS}
    )
    UPDATE {SCOPE_GUARDS} SET version = version + 1 WHERE id = ANY(ARRAY(SELECT id FROM differences))
"""


def refresh(account_ids: Sequence[int], from_month: int) -> None:
    sql.execute("SET work_mem = '64MB'")
    for start in range(0, len(account_ids), ACCOUNTS_PER_STATEMENT):
        group = account_ids[start : start + ACCOUNTS_PER_STATEMENT]
        params = {"first": group[0], "last": group[-1], "from_month": from_month}
        with transaction.atomic():
            sql.execute(f"SELECT FROM {ACCOUNT_GUARDS} WHERE id BETWEEN %(first)s AND %(last)s FOR UPDATE", params)
            sql.execute(_REFRESH, params)
