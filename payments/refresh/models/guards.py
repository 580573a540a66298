"""The two leases of a running bulk task: its partner's guard, and one slot of the quota."""

from typing import Final, NamedTuple

from django.db import models

from core import sql
from core.clock import DbNow
from core.tables import TenantModel, choices, codes
from partners.models import Partner
from payments.refresh.models.requests import Refresh
from payments.rules.strategies import BulkType

_GUARDS: Final = "fi_resident_income_payment_status_refresh_partner_guard"
_SLOTS: Final = "fi_resident_income_payment_status_refresh_quota_slot"

_NEW_LEASE: Final = "roofpay_now() + %(lease_seconds)s::int * interval '1 second'"
_HEARTBEAT: Final = f"""
    task_id = %(task_id)s, attempt = %(attempt)s, worker = %(worker)s,
    heartbeat_at = roofpay_now(), lease_expires_at = {_NEW_LEASE}
"""
_FREE: Final = dict.fromkeys(["refresh", "task_id", "attempt", "worker", "lease_expires_at"])


class Holder(NamedTuple):
    """One attempt at one task of a refresh."""

    tenant_id: int
    partner_id: int
    bulk_type: str
    refresh_id: int
    task_id: int
    attempt: int
    worker: str
    lease_seconds: int


class PartnerGuardManager(models.Manager["PartnerGuard"]):
    def take(self, holder: Holder) -> bool:
        """Lease the guard unless another refresh has it. Siblings share their refresh's lease."""
        return bool(
            sql.execute(
                f"""
                INSERT INTO {_GUARDS} AS guard (
                    tenant_id, partner_org_id, bulk_type, refresh_id, task_id, attempt, worker,
                    heartbeat_at, lease_expires_at
                )
                VALUES (%(tenant_id)s, %(partner_id)s, %(bulk_type)s, %(refresh_id)s, %(task_id)s, %(attempt)s,
                        %(worker)s, roofpay_now(), {_NEW_LEASE})
                ON CONFLICT (partner_org_id, bulk_type) DO UPDATE SET refresh_id = excluded.refresh_id, {_HEARTBEAT}
                WHERE guard.refresh_id IS NULL OR guard.refresh_id = excluded.refresh_id
                   OR guard.lease_expires_at <= roofpay_now()
                """,
                holder._asdict(),
            )
        )

    def renew(self, holder: Holder) -> bool:
        """Extend both leases, and say whether they were still held.

        A locked guard is being renewed by a sibling, so it is passed over rather than waited for.
        """
        held = "partner_org_id = %(partner_id)s AND bulk_type = %(bulk_type)s AND refresh_id = %(refresh_id)s"
        return bool(
            sql.execute(
                f"""
                WITH heartbeat AS (
                    UPDATE {_GUARDS} SET {_HEARTBEAT}
                    WHERE id = (SELECT id FROM {_GUARDS} WHERE {held} FOR NO KEY UPDATE SKIP LOCKED)
                )
                UPDATE {_SLOTS} SET lease_expires_at = {_NEW_LEASE}
                WHERE task_id = %(task_id)s AND attempt = %(attempt)s AND EXISTS (SELECT FROM {_GUARDS} WHERE {held})
                """,
                holder._asdict(),
                prepare=True,
            )
        )

    def give_back(self, holder: Holder) -> bool:
        """Free the slot, and the guard too unless a sibling is still running. Says whether the guard is free."""
        held = self.filter(partner_id=holder.partner_id, bulk_type=holder.bulk_type, refresh_id=holder.refresh_id)
        list(held.select_for_update(no_key=True).values_list("id"))
        RefreshSlot.objects.filter(task_id=holder.task_id, attempt=holder.attempt).delete()
        if RefreshSlot.objects.filter(refresh_id=holder.refresh_id, lease_expires_at__gt=DbNow()).exists():
            return False
        held.update(**_FREE)
        return True

    def free_expired(self, tenant_id: int) -> int:
        expired = self.filter(tenant_id=tenant_id, lease_expires_at__lte=DbNow())
        return self.filter(id__in=expired.select_for_update(skip_locked=True, no_key=True)).update(**_FREE)


class PartnerGuard(TenantModel):
    partner = models.ForeignKey(
        Partner, models.PROTECT, related_name="+", db_column="partner_org_id", db_index=False, db_comment="The partner."
    )
    bulk_type = models.CharField(max_length=40, choices=choices(BulkType), db_comment=codes(BulkType))
    refresh = models.ForeignKey(
        Refresh,
        models.PROTECT,
        null=True,
        related_name="+",
        db_index=False,
        db_comment="The refresh that holds the lease; null when it is free.",
    )
    task_id = models.BigIntegerField(null=True, db_comment="Its task that last renewed the lease; null when free.")
    attempt = models.IntegerField(null=True, db_comment="That task's attempt; null when free.")
    worker = models.CharField(max_length=100, null=True, db_comment="That attempt's host and process; null when free.")
    lease_expires_at = models.DateTimeField(null=True, db_comment="When another refresh may take it; null when free.")
    heartbeat_at = models.DateTimeField(db_comment="When the lease was last taken or renewed.")
    last_success_at = models.DateTimeField(
        null=True, db_comment="When a refresh last ended with every account done; null before that."
    )

    objects = PartnerGuardManager()

    class Meta:
        db_table = _GUARDS
        db_table_comment = "One lease per partner and bulk type, so that one refresh of them runs at a time."
        constraints = [models.UniqueConstraint(name="partner_guard_once", fields=["partner", "bulk_type"])]


class RefreshSlotManager(models.Manager["RefreshSlot"]):
    def take(self, holder: Holder, quota: int) -> bool:
        """Take one of the slots 1 to `quota`. The primary key settles a race, and the loser tries the next."""
        self.filter(task_id=holder.task_id).delete()
        statement = f"""
            INSERT INTO {_SLOTS} AS slot (slot_no, refresh_id, task_id, attempt, lease_expires_at)
            SELECT %(slot_no)s, %(refresh_id)s, %(task_id)s, %(attempt)s, {_NEW_LEASE}
            WHERE NOT EXISTS (SELECT FROM {_SLOTS} WHERE slot_no = %(slot_no)s AND lease_expires_at > roofpay_now())
            ON CONFLICT (slot_no) DO UPDATE SET refresh_id = excluded.refresh_id, task_id = excluded.task_id,
                attempt = excluded.attempt, lease_expires_at = excluded.lease_expires_at
            WHERE slot.lease_expires_at <= roofpay_now()
        """
        return any(sql.execute(statement, {**holder._asdict(), "slot_no": number + 1}) for number in range(quota))


class RefreshSlot(models.Model):
    slot_no = models.SmallIntegerField(primary_key=True, db_comment="From 1 to BULK_REFRESH_QUOTA.")
    refresh_id = models.BigIntegerField(db_comment="The refresh that the task serves.")
    task_id = models.BigIntegerField(unique=True, db_comment="The running task.")
    attempt = models.IntegerField(db_comment="That task's attempt.")
    lease_expires_at = models.DateTimeField(db_comment="When another task may take the slot.")

    objects = RefreshSlotManager()

    class Meta:
        db_table = _SLOTS
        db_table_comment = "A running bulk task. There are only so many slot numbers, for all tenants together."
