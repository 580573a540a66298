from collections.abc import Collection, Sequence
from enum import StrEnum
from typing import Any, NamedTuple

from django.db import models

from core import sql
from core.tables import CreatedAtField, MoneyField, MonthField, TenantModel, append_only, choices, codes, one_of
from payments.billing.models.accounts import AccountGuard
from payments.billing.models.columns import partner_key, station_key
from payments.rules.scopes import MONTHS_PER_ACCOUNT


class ResultSource(StrEnum):
    TREASURY_RESERVED = "TREASURY_RESERVED"
    OFFLINE_IMPORT = "OFFLINE_IMPORT"


class PaymentFact(NamedTuple):
    key: str
    scope_id: int | None  # None for a payout line
    amount_fen: int  # negative for a reversal or return, 0 for a failure
    reference: str  # the serial, or the offline payment's own reference
    order_id: int | None = None
    line_id: int | None = None
    reason: str | None = None


_FACT_COLUMNS = {
    "key": "text",
    "scope_id": "bigint",
    "amount": "fen",
    "reference": "text",
    "order_id": "bigint",
    "line_id": "bigint",
    "reason": "text",
}


class PaymentResultManager(models.Manager["PaymentResult"]):
    def record(self, facts: Sequence[PaymentFact], *, tenant_id: int, source: ResultSource) -> None:
        """Write facts whose keys cannot have been seen. The caller holds the account guards, and refreshes them."""
        if facts:
            sql.execute(*self._insertion(facts, tenant_id, source), prepare=sql.are_few(facts))

    def record_unseen(self, facts: Sequence[PaymentFact], *, tenant_id: int, source: ResultSource) -> list[int]:
        """Like `record`, but passes over keys that are stored, and returns the ids of the new results."""
        statement, params = self._insertion(facts, tenant_id, source)
        return sql.column(f"{statement} ON CONFLICT (tenant_id, idempotent_key) DO NOTHING RETURNING id", params)

    def paid_fen(self, scope_ids: Collection[int]) -> dict[int, int]:
        """The net sum of each scope that has results."""
        return dict(
            sql.rows(
                f"""SELECT scope_id, (sum(amount) * 100)::bigint FROM {self.model._meta.db_table}
                    WHERE scope_id = {sql.ANY_KEY} GROUP BY scope_id""",
                [sql.int_array(scope_ids)],
                prepare=sql.are_few(scope_ids),
            )
        )

    def _insertion(self, facts: Sequence[PaymentFact], tenant_id: int, source: ResultSource) -> tuple[str, list[Any]]:
        given, params = sql.unnest(_FACT_COLUMNS, facts)
        statement = f"""
            INSERT INTO {self.model._meta.db_table} (
                tenant_id, source, idempotent_key, scope_id, partner_org_id, station_id, bill_yearmonth,
                amount, reference, payment_order_id, order_bill_id, reason
            )
            SELECT %s::bigint, %s::text, v.key, v.scope_id, guard.partner_org_id, guard.station_id,
                   mod(v.scope_id, {MONTHS_PER_ACCOUNT}), v.amount, v.reference, v.order_id, v.line_id, v.reason
            FROM {given} LEFT JOIN LATERAL (
                SELECT partner_org_id, station_id FROM {AccountGuard._meta.db_table}
                WHERE v.scope_id IS NOT NULL AND id = v.scope_id / {MONTHS_PER_ACCOUNT} LIMIT 1
            ) AS guard ON true
        """
        return statement, [tenant_id, source.value, *params]


class PaymentResult(TenantModel):
    scope_id = models.BigIntegerField(null=True, db_comment="The scope paid; null for a payout line.")
    partner = partner_key(null=True)
    station = station_key(null=True)
    payment_order_id = models.BigIntegerField(null=True, db_comment="The order; null for a payment outside any.")
    order_bill_id = models.BigIntegerField(null=True, db_comment="The order's line; null with no order.")
    created_at = CreatedAtField()
    bill_yearmonth = MonthField(null=True, db_comment="The month paid, yyyymm; null for a payout line.")
    source = models.CharField(max_length=20, choices=choices(ResultSource), db_comment=codes(ResultSource))
    idempotent_key = models.CharField(max_length=200, db_collation="C", db_comment="The same fact has the same key.")
    amount = MoneyField(db_comment="In yuan: paid if positive, reversed or returned if negative, 0 for a failure.")
    reference = models.CharField(max_length=128, db_comment="The serial, or the reference of an offline payment.")
    reason = models.TextField(null=True, db_comment="Why it failed or came back; null for a payment.")

    objects = PaymentResultManager()

    class Meta:
        db_table = "fi_resident_income_payment_result"
        db_table_comment = "Every payment fact, append-only. A reversal or return is a negative row."
        constraints = [
            models.UniqueConstraint(name="payment_result_once", fields=["tenant", "idempotent_key"]),
            one_of("payment_result_source_known", "source", ResultSource),
            models.CheckConstraint(
                name="payment_result_has_account",
                condition=models.Q(scope_id__isnull=True) | models.Q(station__isnull=False),
            ),
        ]
        indexes = [
            models.Index(
                name="payment_result_by_scope", fields=["scope_id"], condition=models.Q(scope_id__isnull=False)
            )
        ]
        triggers = [append_only()]
