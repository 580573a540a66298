from django.contrib.postgres.fields import ArrayField
from django.db import models

from core.money import ZERO
from core.tables import CreatedAtField, MoneyField, TenantModel
from treasury.rules import serials


class Selection(TenantModel):
    action = models.CharField(max_length=20, db_comment="What is to be done, such as pause, resume, cancel or close.")
    order = models.ForeignKey("payments.Order", models.PROTECT, related_name="+", db_comment="The details' order.")
    count = models.PositiveIntegerField(default=0, db_comment="Details that the preview showed.")
    amount = MoneyField(default=ZERO, db_comment="Their amount.")
    previewed_by = models.TextField(db_comment="Who asked for the preview.")
    created_at = CreatedAtField()
    confirmed_by = models.TextField(null=True, db_comment="Who confirmed it; null while it is only a preview.")
    confirmed_at = models.DateTimeField(null=True, db_comment="When; null while it is only a preview.")
    reason = models.TextField(default="", db_comment="Why, in that person's words.")
    task_id = models.BigIntegerField(null=True, db_comment="The task that carries it out; null if it needs none.")
    applied_count = models.PositiveIntegerField(
        default=0, db_comment="Details changed so far. One that left its state since the preview is passed over."
    )
    applied_amount = MoneyField(default=ZERO, db_comment="Their amount.")
    finished_at = models.DateTimeField(null=True, db_comment="When it was carried out in full; null until then.")

    class Meta:
        db_table = "fi_resident_income_payment_selection"
        db_table_comment = "The exact details that a person saw counted before confirming an action on them."


class SelectedPart(TenantModel):
    selection = models.ForeignKey(
        Selection, models.CASCADE, related_name="parts", db_index=False, db_comment="The selection."
    )
    batch = models.ForeignKey(
        "treasury.Batch", models.PROTECT, related_name="+", db_index=False, db_comment="The batch of the details."
    )
    positions = ArrayField(models.SmallIntegerField(), db_comment="The positions of the details in the batch.")
    whole = models.BooleanField(db_comment="The batch was chosen as a whole, not detail by detail.")

    class Meta:
        db_table = "fi_resident_income_payment_selection_part"
        db_table_comment = "A selection's details in one batch."
        constraints = [models.UniqueConstraint(name="selection_part_once", fields=["selection", "batch"])]

    @property
    def detail_ids(self) -> set[int]:
        return {serials.detail_id(self.batch_id, position) for position in self.positions}
