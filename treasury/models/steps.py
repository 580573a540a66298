from collections.abc import Iterable

from django.contrib.postgres.fields import ArrayField
from django.db import models

from core import sql
from core.tables import (
    CreatedAtField,
    MoneyField,
    TenantModel,
    append_only,
    choices,
    codes,
    one_of,
)
from treasury.models.batches import Batch
from treasury.rules import serials
from treasury.rules.states import Cause, DetailStatus, Reason


def positions_of(detail_ids: Iterable[int]) -> str:
    """A value for a column of positions. The ORM would prepare a list element by element."""
    return sql.int_array([each % serials.IDS_PER_BATCH for each in detail_ids])


class BatchStepQuerySet(models.QuerySet["BatchStep"]):
    def of_detail(self, detail_id: int) -> "BatchStepQuerySet":
        steps = self.filter(batch_id=serials.batch_of(detail_id), positions__contains=[serials.position_of(detail_id)])
        return steps.defer("positions").order_by("id")


class BatchStep(TenantModel):
    batch = models.ForeignKey(Batch, models.PROTECT, related_name="steps", db_comment="The batch of the details.")
    from_status = models.SmallIntegerField(
        null=True, choices=choices(DetailStatus), db_comment="The state that they left; null when they were built."
    )
    to_status = models.SmallIntegerField(
        choices=choices(DetailStatus), db_comment=f"The state that they entered: {codes(DetailStatus)}."
    )
    reason = models.CharField(
        max_length=24, null=True, choices=choices(Reason), db_comment="The reason that they were given; null if none."
    )
    positions = ArrayField(models.SmallIntegerField(), db_comment="The positions of the details in the batch.")
    count = models.PositiveIntegerField(db_comment="How many they are.")
    amount = MoneyField(db_comment="Their amount.")
    cause = models.CharField(max_length=20, choices=choices(Cause), db_comment=f"{codes(Cause)}.")
    actor = models.TextField(db_comment="Who moved them; 'system' for a worker.")
    note = models.TextField(db_comment="What the person gave as the reason or evidence; empty if nothing.")
    created_at = CreatedAtField()

    objects = BatchStepQuerySet.as_manager()

    class Meta:
        db_table = "fi_resident_income_payment_push_batch_step"
        db_table_comment = "The history of details: one row for those of a batch that made the same move together."
        constraints = [one_of("batch_step_cause", "cause", Cause)]
        triggers = [append_only()]
