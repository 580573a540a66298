"""Collects the rows whose stored values differ from fresh ones, and writes just those, by primary key."""

from dataclasses import dataclass, field
from typing import Final

from core import sql
from payments.billing.models import Account, Bill, Difference, Overpayment, PartnerAccount, PartnerBill, ScopeGuard
from payments.refresh.models.account_facts import PARTNER_TOTALS, PLATFORM_TOTALS, StoredAccount
from payments.refresh.models.scope_facts import (
    CHECKS,
    CHECKS_END,
    STATUS,
    STATUS_END,
    VERDICT,
    VERDICT_END,
    Row,
    StoredScopes,
)
from payments.rules.conclusions import Conclusions
from payments.rules.totals import partner_totals, platform_totals

_NO_VERDICT: Final = (None, None, None)
_TO_PAY: Final = STATUS_END + list(CHECKS).index("current_payment_amount")

_STATUS_TIME: Final = """
    payment_status_time = CASE WHEN t.payment_status = v.payment_status THEN t.payment_status_time
                               ELSE (SELECT roofpay_now()) END
"""


@dataclass(slots=True)
class Corrections:
    accounts: list[Row] = field(default_factory=list)
    partner_accounts: list[Row] = field(default_factory=list)
    bills: list[Row] = field(default_factory=list)
    partner_bills: list[Row] = field(default_factory=list)
    differences: list[Row] = field(default_factory=list)
    verdicts: list[Row] = field(default_factory=list)
    overpayments: list[tuple[int, int]] = field(default_factory=list)

    def compare_totals(self, account: StoredAccount, cutoff: int | None) -> None:
        if account.platform_totals and (platform := platform_totals(account.facts, cutoff)) != account.platform_totals:
            self.accounts.append((account.id, *platform))
        stored = account.partner_totals
        if stored and (partner := partner_totals(account.facts, cutoff, stored_withheld=stored[-1])) != stored:
            self.partner_accounts.append((account.id, *partner))

    def compare_scopes(self, concluded: dict[int, Conclusions], stored: StoredScopes) -> None:
        bills, partner_bills, differences, _ = stored
        for scope, conclusions in concluded.items():
            fresh = (scope, *conclusions)
            status = fresh[:STATUS_END]
            if (bill := bills.get(scope)) and bill != status:
                self.bills.append(status)
            if (partner_bill := partner_bills.get(scope)) and partner_bill[:STATUS_END] != status:
                self.partner_bills.append(status)
            if (difference := differences.get(scope)) is None:
                continue
            if difference[:CHECKS_END] != (checked := fresh[:CHECKS_END]):
                self.differences.append(checked)
                to_pay = conclusions.to_pay or 0
                if to_pay < 0 or (difference[_TO_PAY] or 0) < 0:
                    self.overpayments.append((scope, max(-to_pay, 0)))
            if difference[CHECKS_END:VERDICT_END] != (verdict := conclusions.unqualified or _NO_VERDICT):
                self.verdicts.append((scope, *verdict))

    def changed_scopes(self) -> list[int]:
        tables = (self.bills, self.partner_bills, self.differences, self.verdicts)
        return sorted({row[0] for rows in tables for row in rows})

    def write(self, tenant_id: int) -> list[int]:
        """Write the rows, raise the versions of the scopes that changed, and return those scopes."""
        missing_flag = "bill_missing_flag = v.bill_missing_months IS NOT NULL"
        unqualified_flag = "unqualified_flag = v.unqualified_payment_order_id IS NOT NULL"
        sql.update_rows(Account._meta.db_table, PLATFORM_TOTALS, self.accounts, also_set=missing_flag)
        sql.update_rows(PartnerAccount._meta.db_table, PARTNER_TOTALS, self.partner_accounts)
        sql.update_rows(Bill._meta.db_table, STATUS, self.bills, also_set=_STATUS_TIME)
        sql.update_rows(PartnerBill._meta.db_table, STATUS, self.partner_bills, also_set=_STATUS_TIME)
        sql.update_rows(Difference._meta.db_table, STATUS | CHECKS, self.differences, also_set=_STATUS_TIME)
        sql.update_rows(Difference._meta.db_table, VERDICT, self.verdicts, also_set=unqualified_flag)
        if self.overpayments:
            Overpayment.objects.keep_up(self.overpayments)
        if changed := self.changed_scopes():
            ScopeGuard.objects.raise_versions(changed, tenant_id=tenant_id)
        return changed
