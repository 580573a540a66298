from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models import Q

from core import records
from core.tables import TenantModel, choices, codes
from treasury.rules.states import Stop


class RestoreHoldManager(models.Manager["RestoreHold"]):
    def latest_of(self, tenant_id: int) -> "RestoreHold | None":
        return records.first(RestoreHold, "WHERE tenant_id = %s ORDER BY id DESC LIMIT 1", [tenant_id])


class RestoreHold(TenantModel):
    since = models.DateTimeField(db_comment="When the restore was noticed. The lost database sent nothing later.")
    known_until = models.DateTimeField(db_comment="This database knows of everything that was sent before this time.")
    last_order_id = models.BigIntegerField(db_comment="Orders up to this id may have been paid without our knowing.")
    checked_at = models.DateTimeField(null=True, db_comment="When the banks were last asked; null before they are.")
    proposed_by = models.TextField(null=True, db_comment="The first person to release it; null until one has.")
    reason = models.TextField(default="", db_comment="That person's words; empty until then.")
    never_uploaded = ArrayField(
        models.TextField(), default=list, db_comment="Batches sent by hand that they vouch the bank never got."
    )
    keep_paused = models.BooleanField(default=False, db_comment="What goes out again first waits to be resumed.")
    confirmed_by = models.TextField(null=True, db_comment="The second person; null until one has confirmed.")
    released_at = models.DateTimeField(null=True, db_comment="When the last check had ended; null while it holds.")

    objects = RestoreHoldManager()

    class Meta:
        db_table = "fi_resident_income_payment_restore_hold"
        db_table_comment = "One restore of the database, and how a tenant has made sure of what was paid meanwhile."
        constraints = [
            models.UniqueConstraint(name="one_hold_at_a_time", fields=["tenant"], condition=Q(released_at=None)),
            models.CheckConstraint(
                name="hold_released_by_two",
                condition=Q(released_at=None) | Q(proposed_by__isnull=False, confirmed_by__isnull=False),
            ),
        ]


class HeldBatch(TenantModel):
    hold = models.ForeignKey(
        RestoreHold, models.CASCADE, related_name="batches", db_index=False, db_comment="The hold."
    )
    batch = models.ForeignKey(
        "treasury.Batch", models.PROTECT, related_name="+", db_index=False, db_comment="The batch."
    )
    detail_ids = ArrayField(models.BigIntegerField(), db_comment="Its details that were unsent in the backup.")
    paused_ids = ArrayField(models.BigIntegerField(), db_comment="Those of them that were paused one by one.")
    stop_reason = models.CharField(
        max_length=20, null=True, choices=choices(Stop), db_comment=f"Why they were waiting: {codes(Stop)}; or null."
    )
    cleared = models.BooleanField(default=False, db_comment="Those that the bank never received may be sent again.")

    class Meta:
        db_table = "fi_resident_income_payment_restore_hold_batch"
        db_table_comment = "A batch whose unsent details count as unknown after a restore."
        constraints = [models.UniqueConstraint(name="held_batch_once", fields=["hold", "batch"])]
