"""The accounts that every contender refreshes, and the digest of what it leaves behind."""

from django.db import transaction

from core import sql
from core.models import Tenant
from core.months import months_between
from partners.models import Partner
from payments.billing.models import ProjectCompany

CURRENT_MONTH = 202608
CUTOFF = 202607
MONTHS = months_between(202408, CUTOFF)

SCOPE_GUARDS = "fi_resident_income_payment_status_refresh_scope_guard"
ACCOUNT_GUARDS = "fi_resident_income_payment_status_refresh_account_guard"

_OWNER = "tenant_id, partner_org_id, station_id"
_STATUS = "payment_status, status_rule, paid_amount"
_TOTALS = "payment_result_paid_amount, paid_amount, withheld_unpaid_rent_amount"

# Every month has been paid, one in ten only in part; the stored rows know of the payments up to `known`.
_LOAD = [
    """INSERT INTO fi_station (id, tenant_id, station_no)
       SELECT n, %(tenant)s, 'S' || n FROM generate_series(1, %(size)s::int) AS n""",
    f"INSERT INTO {ACCOUNT_GUARDS} (id, {_OWNER}) SELECT id, tenant_id, %(partner)s, id FROM fi_station ORDER BY id",
    f"""CREATE TEMPORARY TABLE scope ON COMMIT DROP AS
        SELECT *, sum(paid_amount) OVER (PARTITION BY account_id ORDER BY month) AS cumulative,
               CASE paid_amount WHEN 0 THEN 20 WHEN rent THEN 50 ELSE 60 END AS payment_status,
               CASE paid_amount WHEN 0 THEN 10 WHEN rent THEN 7 ELSE 8 END AS status_rule
        FROM (
            SELECT guard.id * 1000000 + month AS id, guard.id AS account_id, {_OWNER}, month, rent, payment,
                   CASE WHEN month <= %(known)s THEN payment ELSE 0 END AS paid_amount
            FROM {ACCOUNT_GUARDS} AS guard, unnest(%(months)s::int[]) AS month,
            LATERAL (SELECT 100.25 + mod(guard.id, 50) AS rent) AS r,
            LATERAL (SELECT CASE WHEN mod(guard.id + month, 10) = 0 THEN 40 ELSE rent END AS payment) AS p
        ) AS facts""",
    f"""INSERT INTO fi_customer_account (
            id, {_OWNER}, company_id, payee_name, payee_card, income_start_month,
            current_payable_cutoff_month, current_payable_amount, {_TOTALS})
        SELECT account_id, {_OWNER}, %(company)s, '户主' || account_id, 6222000000000000000 + account_id, min(month),
               nullif(%(known)s, 0), sum(rent) FILTER (WHERE month < {CUTOFF}), sum(paid_amount), sum(paid_amount), 0
        FROM scope GROUP BY account_id, {_OWNER} ORDER BY account_id""",
    f"""INSERT INTO fi_customer_account_partner (id, {_OWNER}, partner_station_no, payee_name, payee_card, {_TOTALS})
        SELECT id, {_OWNER}, 'H' || id, payee_name, payee_card, {_TOTALS} FROM fi_customer_account""",
    f"""INSERT INTO fi_customer_bill (id, account_id, {_OWNER}, bill_yearmonth, rent, {_STATUS})
        SELECT id, account_id, {_OWNER}, month, rent, {_STATUS} FROM scope""",
    f"""INSERT INTO fi_customer_bill_partner (id, account_id, {_OWNER}, bill_yearmonth, pre_rent, {_STATUS})
        SELECT id, account_id, {_OWNER}, month, rent, {_STATUS} FROM scope""",
    f"""INSERT INTO fi_monthly_income_difference (
            id, account_id, {_OWNER}, share_month, bill_id, partner_bill_id, difference_amount, {_STATUS},
            cumulative_paid_amount, current_payment_amount, pre_rent_check_result, partner_query_status)
        SELECT id, account_id, {_OWNER}, month, id, id, 0, {_STATUS},
               cumulative, rent - paid_amount, 10, CASE paid_amount WHEN 0 THEN 10 ELSE 20 END FROM scope""",
    f"INSERT INTO {SCOPE_GUARDS} (id, tenant_id) SELECT id, tenant_id FROM scope",
    f"""INSERT INTO fi_resident_income_payment_result (
            scope_id, {_OWNER}, bill_yearmonth, source, idempotent_key, amount, reference)
        SELECT id, {_OWNER}, month, 'TREASURY_RESERVED', id, payment, id FROM scope""",
]

_DIGESTS = {
    "fi_customer_account": f"id, current_payable_cutoff_month, current_payable_amount, bill_missing_flag, {_TOTALS}",
    "fi_customer_account_partner": f"id, cumulative_deduction_amount, {_TOTALS}",
    "fi_customer_bill": f"id, {_STATUS}",
    "fi_customer_bill_partner": f"id, {_STATUS}",
    "fi_monthly_income_difference": f"""id, {_STATUS}, cumulative_paid_amount, current_payment_amount,
                                        pre_rent_check_result, partner_query_status""",
    SCOPE_GUARDS: "id, version",
}


def load(size: int, *, every_month: bool) -> Partner:
    """Accounts 1 to `size`, whose stored rows are behind in every month or in the last one."""
    tenant = Tenant.objects.get()
    partner = Partner.objects.create(tenant=tenant, partner_no="P001", partner_name="P001")
    company = ProjectCompany.objects.create(tenant=tenant, company_no="C001")
    known = 0 if every_month else MONTHS[-2]
    params = {"tenant": tenant.id, "partner": partner.id, "company": company.id, "size": size, "known": known}
    with transaction.atomic():
        for statement in _LOAD:
            sql.execute(statement, {**params, "months": MONTHS})
    sql.execute("VACUUM ANALYZE")
    return partner


def fingerprint() -> list[int]:
    return [
        int(sql.value(f"SELECT sum(hashtext(({columns})::text)) FROM {table}")) for table, columns in _DIGESTS.items()
    ]
