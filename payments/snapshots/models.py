from collections.abc import Sequence

from django.db import models

from core import sql
from core.clock import DbNow
from core.tables import MoneyField, MonthField, Storage, choices, codes
from payments.billing.models import Bill, Difference, PartnerBill, ScopeGuard
from payments.billing.models.columns import ScopeModel, copied_key
from payments.rules.status import PaymentStatus, RentCheck

_SHOWN = (
    "scope_version",
    "rent",
    "pre_rent",
    "deduction_amount",
    "paid_amount",
    "current_payment_amount",
    "payment_status",
    "pre_rent_check_result",
    "latest_payment_order_id",
)

# One statement reads a scope's rows and its version together, so the version is that of what is shown.
_CURRENT_SCOPES = f"""
    SELECT scope.* FROM unnest((SELECT %s::bigint[])) AS wanted (id), LATERAL (
        SELECT d.id, d.tenant_id, d.partner_org_id, d.station_id, d.share_month, guard.version AS scope_version,
               bill.rent, partner_bill.pre_rent, partner_bill.deduction_amount, d.paid_amount,
               d.current_payment_amount, d.payment_status, d.pre_rent_check_result, d.latest_payment_order_id
        FROM {Difference._meta.db_table} AS d
        JOIN {ScopeGuard._meta.db_table} AS guard ON guard.id = d.id
        LEFT JOIN {Bill._meta.db_table} AS bill ON bill.id = d.id
        LEFT JOIN {PartnerBill._meta.db_table} AS partner_bill ON partner_bill.id = d.id
        WHERE d.id = wanted.id LIMIT 1
    ) AS scope
"""


class SnapshotManager(models.Manager["Snapshot"]):
    def show(self, scope_ids: Sequence[int]) -> int:
        """Write the scopes' snapshots, creating those that are missing, and return how many were written.

        The rows are locked in key order, and one that already shows a later version is left alone.
        """
        table = self.model._meta.db_table
        return sql.execute(
            f"""
            INSERT INTO {table} AS shown
                (id, tenant_id, partner_org_id, station_id, bill_yearmonth, {", ".join(_SHOWN)})
            {_CURRENT_SCOPES}
            ON CONFLICT (id) DO UPDATE
            SET {", ".join(f"{name} = excluded.{name}" for name in _SHOWN)}, refreshed_at = excluded.refreshed_at
            WHERE shown.scope_version < excluded.scope_version
            """,
            [sql.int_array(sorted(scope_ids))],
            prepare=sql.are_few(scope_ids),
        )

    def existing(self, scope_ids: Sequence[int]) -> list[int]:
        table = self.model._meta.db_table
        return sql.column(f"SELECT id FROM {table} WHERE id = {sql.ANY_KEY}", [sql.int_array(scope_ids)])

    def behind(self, scope_ids: Sequence[int]) -> list[int]:
        """Those of the scopes that have a snapshot of an older version."""
        return sql.column(
            f"""
            SELECT id FROM {self.model._meta.db_table} AS shown
            WHERE id = {sql.ANY_KEY}
              AND scope_version < (SELECT version FROM {ScopeGuard._meta.db_table} WHERE id = shown.id)
            ORDER BY id
            """,
            [sql.int_array(scope_ids)],
            prepare=sql.are_few(scope_ids),
        )

    def out_of_date(self, tenant_id: int, *, apart_from: Sequence[int], limit: int) -> list[int]:
        return sql.column(
            f"""
            SELECT id FROM {self.model._meta.db_table} AS shown
            JOIN {ScopeGuard._meta.db_table} AS guard USING (id) JOIN {Difference._meta.db_table} AS d USING (id)
            WHERE shown.tenant_id = %s AND (scope_version, shown.payment_status, shown.paid_amount)
                  IS DISTINCT FROM (guard.version, d.payment_status, d.paid_amount)
            EXCEPT SELECT unnest(%s::bigint[]) ORDER BY 1 LIMIT %s
            """,
            [tenant_id, sql.int_array(apart_from), limit],
        )


class Snapshot(ScopeModel):
    scope_version = models.BigIntegerField(db_comment="The version of the scope that is shown.")
    latest_payment_order_id = models.BigIntegerField(null=True, db_comment="The latest approved order; or null.")
    refreshed_at = models.DateTimeField(db_default=DbNow(), db_comment="When the row was last written.")
    bill_yearmonth = MonthField(db_comment="The month, yyyymm.")
    payment_status = models.SmallIntegerField(
        null=True, choices=choices(PaymentStatus), db_comment=f"{codes(PaymentStatus)}; null with none yet."
    )
    pre_rent_check_result = models.SmallIntegerField(
        null=True, choices=choices(RentCheck), db_comment=f"{codes(RentCheck)}; null where there is no check."
    )
    rent = MoneyField(null=True, db_comment="The platform's rent, in yuan; null with no platform bill.")
    pre_rent = MoneyField(null=True, db_comment="The partner's amount, in yuan; null with no partner bill.")
    deduction_amount = MoneyField(null=True, db_comment="The partner's deduction, in yuan; null with no partner bill.")
    paid_amount = MoneyField(db_comment="The net payment results of this month, in yuan.")
    current_payment_amount = MoneyField(null=True, db_comment="pre_rent - paid, in yuan; null with no partner bill.")

    objects = SnapshotManager()

    class Meta:
        db_table = "fi_resident_income_payment_bill_dimension_snapshot"
        db_table_comment = "What the bill list shows for a scope that has been through an approved review."
        constraints = [Storage(name="snapshot_storage", fillfactor=45)]


class SnapshotProgressManager(models.Manager["SnapshotProgress"]):
    def scopes_done(self, task_id: int, generation: int) -> int:
        """Where the task goes on. A new generation starts from the beginning."""
        statement = (
            f"SELECT scopes_done FROM {self.model._meta.db_table} WHERE task_id = %s AND running_generation = %s"
        )
        return sql.value(statement, [task_id, generation]) or 0

    def advance(self, task_id: int, tenant_id: int, generation: int, scopes_done: int) -> None:
        sql.execute(
            f"""
            INSERT INTO {self.model._meta.db_table} (task_id, tenant_id, running_generation, scopes_done)
            VALUES (%s, %s, %s, %s)
            ON CONFLICT (task_id) DO UPDATE
            SET running_generation = excluded.running_generation, scopes_done = excluded.scopes_done
            """,
            [task_id, tenant_id, generation, scopes_done],
        )


class SnapshotProgress(models.Model):
    task_id = models.BigIntegerField(primary_key=True, db_comment="The snapshot task.")
    tenant = copied_key("core.Tenant", "The tenant that owns the row.")
    running_generation = models.IntegerField(db_comment="The generation of the request that the cursor belongs to.")
    scopes_done = models.IntegerField(db_comment="The cursor: how many of the task's scopes that generation has done.")

    objects = SnapshotProgressManager()

    class Meta:
        db_table = "fi_resident_income_payment_snapshot_refresh_progress"
        db_table_comment = "How far a snapshot task has come."
