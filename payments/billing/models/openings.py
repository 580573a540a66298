from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum

from django.db import models

from core import sql
from core.tables import CreatedAtField, MoneyField, TenantModel, choices, codes, one_of
from payments.billing.models.accounts import Account, AccountGuard, PartnerAccount


class Side(StrEnum):
    PLATFORM = "PLATFORM"
    PARTNER = "PARTNER"


class _OpeningEntry(TenantModel):
    account = models.ForeignKey(AccountGuard, models.PROTECT, related_name="+", db_comment="The account.")
    side = models.CharField(max_length=10, choices=choices(Side), db_comment=f"Whose account: {codes(Side)}.")
    amount = MoneyField(db_comment="The balance at go-live, in yuan.")
    valid = models.BooleanField(db_default=True, db_comment="False once the entry has been withdrawn.")
    created_by = models.CharField(max_length=150, db_comment="Who entered it.")
    created_at = CreatedAtField()

    class Meta:
        abstract = True


class OpeningPaid(_OpeningEntry):
    class Meta:
        db_table = "fi_resident_income_paid_opening_balance"
        db_table_comment = "What was paid before go-live. An account's latest valid entry counts."
        constraints = [one_of("opening_paid_side_known", "side", Side)]


class OpeningDeduction(_OpeningEntry):
    class Meta:
        db_table = "fi_customer_deduction_opening_balance"
        db_table_comment = "What was deducted before go-live. An account's latest valid entry counts."
        constraints = [one_of("opening_deduction_side_known", "side", [Side.PLATFORM])]


@dataclass(frozen=True)
class OpeningBalance:
    """One kind of opening balance: its entries, and the account column that repeats the one that counts.

    Callers hold the account guards, and refresh every month of the accounts that changed.
    """

    entries: type[OpeningPaid] | type[OpeningDeduction]
    side: Side
    accounts: type[Account] | type[PartnerAccount]
    column: str

    def record(self, fen_by_account: Mapping[int, int], *, created_by: str) -> list[int]:
        """Add an entry for each account whose balance differs, and return those accounts."""
        given, params = sql.unnest({"id": "bigint", "amount": "fen"}, list(fen_by_account.items()))
        changed = sql.column(
            f"""
            INSERT INTO {self.entries._meta.db_table} (tenant_id, account_id, side, amount, created_by)
            SELECT account.tenant_id, v.id, %s::text, v.amount, %s::text FROM {given}, LATERAL (
                SELECT tenant_id FROM {self.accounts._meta.db_table} WHERE id = v.id AND {self.column} <> v.amount
                LIMIT 1
            ) AS account
            RETURNING account_id
            """,
            [self.side.value, created_by, *params],
        )
        self.copy_to_accounts(changed)
        return changed

    def copy_to_accounts(self, account_ids: Iterable[int]) -> None:
        latest = sql.rows(
            f"""
            SELECT wanted.id, coalesce((
                SELECT (amount * 100)::bigint FROM {self.entries._meta.db_table}
                WHERE account_id = wanted.id AND side = %s AND valid ORDER BY id + 0 DESC LIMIT 1
            ), 0)
            FROM unnest(%s::bigint[]) AS wanted (id)
            """,  # "id + 0" keeps the planner on the account's few entries and off the primary key
            [self.side.value, sql.int_array(account_ids)],
        )
        sql.update_rows(self.accounts._meta.db_table, {self.column: "fen"}, latest)


OPENING_PAID = OpeningBalance(OpeningPaid, Side.PLATFORM, Account, "opening_paid_amount")
PARTNER_OPENING_PAID = OpeningBalance(OpeningPaid, Side.PARTNER, PartnerAccount, "opening_paid_amount")
OPENING_DEDUCTION = OpeningBalance(OpeningDeduction, Side.PLATFORM, Account, "opening_deduction_amount")
