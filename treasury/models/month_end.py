from datetime import datetime
from decimal import Decimal
from typing import NamedTuple

import pgtrigger
from django.db import models

from core import sql
from core.money import ZERO
from core.tables import MoneyField, MonthField, TenantModel
from payments.rules.scopes import MONTHS_PER_ACCOUNT
from treasury.rules.postings import offline_source_key

REPORTS = "fi_resident_income_payment_month_end_report"


class ToDate(NamedTuple):
    """Sums from the very beginning to the end of a month."""

    rent: Decimal = ZERO
    deductions: Decimal = ZERO
    paid: Decimal = ZERO
    returned: Decimal = ZERO

    @property
    def balance(self) -> Decimal:
        return self.rent - self.deductions - self.paid + self.returned


Owner = tuple[int | None, int | None]  # company and partner

# Bills count in the month that they are for, money in the month in which it moved. An opening payment is in no ledger,
# so it comes off the rent. A payout has no bill: it is owed while the ledger holds it as an expense.
# Money counts for the company in whose ledger it is. Where that is not the account's company any more, as much rent
# goes with it, so that the former company owes nothing and the present one owes the rest.
_TO_DATE = f"""
    WITH owner AS (
        SELECT g.id, coalesce(a.company_id, p.company_id) AS company_id, g.partner_org_id,
               a.income_start_month, a.income_end_month,
               coalesce(a.opening_paid_amount, p.opening_paid_amount) AS opening_paid,
               coalesce(a.opening_deduction_amount, 0) AS opening_deduction
        FROM fi_resident_income_payment_status_refresh_account_guard g
        LEFT JOIN fi_customer_account a ON a.id = g.id
        LEFT JOIN fi_customer_account_partner p ON p.id = g.id
        WHERE g.tenant_id = %(tenant)s
    ), money AS (
        SELECT o.company_id, o.partner_org_id, coalesce(l.company_id, e.company_id, o.company_id) AS payer_id,
               sum(greatest(r.amount, 0)) AS paid, sum(greatest(-r.amount, 0)) AS returned
        FROM fi_resident_income_payment_result r JOIN owner o ON o.id = r.scope_id / {MONTHS_PER_ACCOUNT}
        LEFT JOIN fi_resident_income_payment_order_bill l ON l.id = r.order_bill_id
        LEFT JOIN fi_resident_income_payment_ledger_entry e
            ON e.tenant_id = r.tenant_id AND e.source_key = %(offline_key)s || r.id
        WHERE r.created_at < %(end)s AND r.amount <> 0
        GROUP BY 1, 2, 3
    ), facts (company_id, partner_id, rent, deductions, paid, returned) AS (
        SELECT company_id, partner_org_id, -opening_paid, opening_deduction, 0, 0 FROM owner
        UNION ALL
        SELECT o.company_id, o.partner_org_id, b.rent, 0, 0, 0
        FROM fi_customer_bill b JOIN owner o ON o.id = b.id / {MONTHS_PER_ACCOUNT}
        WHERE b.bill_yearmonth BETWEEN o.income_start_month AND least(%(month)s::int, o.income_end_month)
        UNION ALL
        SELECT o.company_id, o.partner_org_id, 0, b.deduction_amount, 0, 0
        FROM fi_customer_bill_partner b JOIN owner o ON o.id = b.id / {MONTHS_PER_ACCOUNT}
        WHERE b.bill_yearmonth <= %(month)s::int AND b.deduction_amount <> 0
        UNION ALL
        SELECT payer_id, partner_org_id, paid - returned, 0, paid, returned FROM money
        UNION ALL
        SELECT company_id, partner_org_id, returned - paid, 0, 0, 0 FROM money
        UNION ALL
        SELECT company_id, NULL, rent, 0, greatest(-bank, 0), greatest(bank, 0)
        FROM fi_resident_income_payment_ledger_entry
        WHERE tenant_id = %(tenant)s AND partner_org_id IS NULL AND kind <> 'BREAK' AND created_at < %(end)s
    )
    SELECT company_id, partner_id, sum(rent), sum(deductions), sum(paid), sum(returned) FROM facts GROUP BY 1, 2
"""


class MonthEndReportManager(models.Manager["MonthEndReport"]):
    def sums_to_date(self, tenant_id: int, month: int, end: datetime) -> dict[Owner, ToDate]:
        found = sql.rows(
            _TO_DATE, {"tenant": tenant_id, "month": month, "end": end, "offline_key": offline_source_key("")}
        )
        return {(company_id, partner_id): ToDate(*sums) for company_id, partner_id, *sums in found}


class MonthEndReport(TenantModel):
    month = MonthField(db_comment="The month reported, yyyymm.")
    task_id = models.BigIntegerField(null=True, db_comment="The task that works it out; null for a moment.")
    computed_at = models.DateTimeField(null=True, db_comment="When its rows were read; null while that is under way.")
    frozen_at = models.DateTimeField(null=True, db_comment="From when it never changes; null for a draft.")
    frozen_by = models.TextField(null=True, db_comment="Who froze it; null for a draft.")

    objects = MonthEndReportManager()

    class Meta:
        db_table = REPORTS
        db_table_comment = "A month's statement of what is owed to payees, as a draft or frozen."
        constraints = [models.UniqueConstraint(name="month_end_report_once", fields=["tenant", "month"])]
        triggers = [
            pgtrigger.Protect(
                name="frozen_for_good",
                operation=pgtrigger.Update | pgtrigger.Delete,
                condition=pgtrigger.Q(old__frozen_at__isnull=False),
            )
        ]

    @property
    def ordered_rows(self) -> list["MonthEndRow"]:
        return list(self.rows.order_by("id"))


class MonthEndRow(TenantModel):
    report = models.ForeignKey(MonthEndReport, models.CASCADE, related_name="rows", db_comment="Its report.")
    company_id = models.BigIntegerField(null=True, db_comment="The company; null for accounts that name none.")
    company_no = models.TextField(db_comment="Its number at the time; empty with no company.")
    company_name = models.TextField(db_comment="Its name at the time; empty with no company.")
    partner_id = models.BigIntegerField(null=True, db_column="partner_org_id", db_comment="Null for payout files.")
    partner_no = models.TextField(db_comment="The partner's number at the time; empty for payout files.")
    partner_name = models.TextField(db_comment="The partner's name at the time; empty for payout files.")
    opening = MoneyField(db_comment="Owed at the start of the month.")
    rent = MoneyField(db_comment="The month's rent, and changes to frozen months' rent.")
    deductions = MoneyField(db_comment="The month's deductions, and changes to frozen months' deductions.")
    paid = MoneyField(db_comment="Paid in the month.")
    returned = MoneyField(db_comment="Returns and reversals in the month.")
    closing = MoneyField(db_comment="Owed at the end of the month.")
    to_date = models.JSONField(db_comment="Rent, deductions, paid and returned since the beginning, as four texts.")

    class Meta:
        db_table = "fi_resident_income_payment_month_end_row"
        db_table_comment = "One company and partner in a month-end report."
        constraints = [
            models.CheckConstraint(
                name="month_end_row_adds_up",
                condition=models.Q(
                    closing=models.F("opening")
                    + models.F("rent")
                    - models.F("deductions")
                    - models.F("paid")
                    + models.F("returned")
                ),
            )
        ]
        triggers = [
            pgtrigger.Trigger(
                name="frozen_with_its_report",
                when=pgtrigger.After,
                operation=pgtrigger.Insert | pgtrigger.Update | pgtrigger.Delete,
                func=f"""
                    IF EXISTS (
                        SELECT FROM {REPORTS} WHERE id IN (OLD.report_id, NEW.report_id) AND frozen_at IS NOT NULL
                    ) THEN
                        RAISE check_violation USING MESSAGE = 'A frozen report never changes';
                    END IF;
                    RETURN NULL;
                """,
            )
        ]
