"""The platform's and the partner's bills. A bill that comes again with the same amounts is left as it is."""

from collections.abc import Mapping
from typing import ClassVar

from core import sql
from core.errors import Message
from payments.billing.differences import link_bills
from payments.billing.models import Account, Bill, Difference, PartnerAccount, PartnerBill, ScopeGuard
from payments.imports import layouts
from payments.imports.loaders.base import (
    FROM_ROWS_AND_THEIR_ACCOUNTS,
    ROWS_PER_BATCH,
    UNKNOWN_PARTNER,
    Check,
    Loader,
)
from payments.imports.models import FileImport
from payments.rules.scopes import MONTHS_PER_ACCOUNT

_NO_ACCOUNT = "partner_id IS NOT NULL AND account_id IS NULL"


class _BillLoader(Loader):
    table: ClassVar[str]
    account_table: ClassVar[str]
    amounts: ClassVar[Mapping[str, str]]
    """The table's column for each of the file's."""
    also_set: ClassVar[tuple[str, ...]] = ()

    def select(self) -> str:
        amounts = ", ".join(
            f"coalesce(given.{name}, 0) * 0.01 AS {column}, stored.{column} AS old_{column}"
            for name, column in self.amounts.items()
        )
        scope = f"account.id * {MONTHS_PER_ACCOUNT} + given.month"
        return f"""
            SELECT given.row_no, given.partner_no, given.station_no, given.month, stored.id IS NULL AS is_new,
                   partner.id AS partner_id, station.id AS station_id, account.id AS account_id, {scope} AS scope_id,
                   stored.locked_payment_order_id, {amounts}
            {FROM_ROWS_AND_THEIR_ACCOUNTS}
            LEFT JOIN {self.account_table} AS account ON account.id = guard.id
            LEFT JOIN {self.table} AS stored ON stored.id = {scope}
        """

    def write(self, record: FileImport) -> list[int]:
        self.lock_accounts()
        listed = ", ".join(self.compared)
        sql.execute(
            f"""
            INSERT INTO {self.table} (id, tenant_id, partner_org_id, station_id, account_id, bill_yearmonth, {listed})
            SELECT scope_id, %(tenant_id)s::bigint, partner_id, station_id, account_id, month, {listed}
            FROM import_plan WHERE is_new ORDER BY scope_id
            """,
            self.params,
        )
        assignments = ", ".join([*(f"{column} = plan.{column}" for column in self.compared), *self.also_set])
        sql.execute(
            f"UPDATE {self.table} SET {assignments} FROM import_plan AS plan WHERE id = scope_id AND NOT plan.is_new"
        )
        for rows in sql.batches("SELECT scope_id FROM import_plan ORDER BY scope_id", size=ROWS_PER_BATCH):
            link_bills([scope for (scope,) in rows], tenant_id=self.actor.tenant_id)
        self.analyze(self.table, Difference._meta.db_table, ScopeGuard._meta.db_table)
        return self.refresh(record, from_month="month")


class BillLoader(_BillLoader):
    kind = "bills"
    layout = layouts.BILLS
    table = Bill._meta.db_table
    account_table = Account._meta.db_table
    amounts = {"rent": "rent"}
    compared = tuple(amounts.values())
    summed = "rent"
    checks = (
        UNKNOWN_PARTNER,
        Check(
            "station_no",
            _NO_ACCOUNT,
            Message("The station {station_no} has no account under {partner_no}. Import it first."),
        ),
    )


class PartnerBillLoader(_BillLoader):
    kind = "partner-bills"
    layout = layouts.PARTNER_BILLS
    table = PartnerBill._meta.db_table
    account_table = PartnerAccount._meta.db_table
    amounts = {"pre_rent": "pre_rent", "deduction": "deduction_amount"}
    compared = tuple(amounts.values())
    summed = "pre_rent"
    also_set = ("version = version + 1",)
    checks = (
        UNKNOWN_PARTNER,
        Check(
            "station_no",
            _NO_ACCOUNT,
            Message("The station {station_no} has no partner account under {partner_no}. Import it first."),
        ),
    )
    cautions = {
        "locked_payment_order_id IS NOT NULL": Message(
            "{count} bill(s), from row {row} on, change while an order holds them. The order keeps its own amounts."
        )
    }
