"""What one person asks for and another must confirm: manual settlements, explanations and reversals."""

from collections.abc import Sequence
from enum import StrEnum

from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models import F, Q
from django.db.models.functions import Lower
from django.db.models.lookups import Exact

from core import sql
from core.tables import CreatedAtField, MoneyField, TenantModel, choices, codes, one_of


class Decision(StrEnum):
    PROPOSED = "PROPOSED"
    CONFIRMED = "CONFIRMED"
    DECLINED = "DECLINED"


class Proposal(TenantModel):
    order = models.ForeignKey("payments.Order", models.PROTECT, related_name="+", db_comment="The details' order.")
    partner = models.ForeignKey(
        "partners.Partner",
        models.PROTECT,
        null=True,
        related_name="+",
        db_column="partner_org_id",
        db_index=False,
        db_comment="The order's partner; null for a payout file.",
    )
    count = models.IntegerField(db_comment="Details that it is about; for an explanation, breaks.")
    amount = MoneyField(db_comment="Their amount.")
    reason = models.TextField(db_comment="Why, and the bank's evidence, in the first person's words; cards masked.")
    decision = models.CharField(
        max_length=10, choices=choices(Decision), default=Decision.PROPOSED.value, db_comment=f"{codes(Decision)}."
    )
    proposed_by = models.TextField(db_comment="The first person.")
    created_at = CreatedAtField()
    decided_by = models.TextField(null=True, db_comment="Who confirmed or declined it; null while it is proposed.")
    decided_at = models.DateTimeField(null=True, db_comment="When; null while it is proposed.")

    class Meta:
        abstract = True
        constraints = [
            one_of("%(class)s_decision", "decision", Decision),
            models.CheckConstraint(
                name="%(class)s_takes_two_people",
                condition=~Q(decision=Decision.CONFIRMED.value)
                | (Q(decided_by__isnull=False) & ~Q(Exact(Lower("decided_by"), Lower(F("proposed_by"))))),
            ),
        ]


class SettledAs(StrEnum):
    PAID = "PAID"
    FAILED = "FAILED"


class Settlement(Proposal):
    batch = models.ForeignKey("treasury.Batch", models.PROTECT, related_name="+", db_comment="The details' batch.")
    detail_ids = ArrayField(models.BigIntegerField(), db_comment="Exactly the details that were proposed.")
    outcome = models.CharField(max_length=6, choices=choices(SettledAs), db_comment=f"{codes(SettledAs)}.")
    settled_count = models.IntegerField(
        default=0,
        db_comment="Details that it moved. Those that the bank settled the same way meanwhile are not counted.",
    )

    class Meta(Proposal.Meta):
        db_table = "fi_resident_income_payment_manual_settlement"
        db_table_comment = "Two people's word, on the bank's evidence, for what became of unknown payments."


class Explanation(Proposal):
    batch = models.ForeignKey("treasury.Batch", models.PROTECT, related_name="+", db_comment="The breaks' batch.")
    break_ids = ArrayField(models.BigIntegerField(), db_comment="Exactly the breaks that were proposed.")

    class Meta(Proposal.Meta):
        db_table = "fi_resident_income_payment_break_explanation"
        db_table_comment = "Two people's word that breaks need no longer keep their payments from being made again."


class Reversal(Proposal):
    task_id = models.BigIntegerField(null=True, db_comment="The task that carries it out; null unless confirmed.")
    finished_at = models.DateTimeField(null=True, db_comment="When its last item ended; null before.")

    class Meta(Proposal.Meta):
        db_table = "fi_resident_income_payment_reversal"
        db_table_comment = "A request to take back chosen payments."


class ItemStatus(StrEnum):
    WAITING = "WAITING"  # for the second person, or to learn whether the detail was paid
    ASKED = "ASKED"  # the detail is REFUNDING
    REVERSED = "REVERSED"
    REFUSED = "REFUSED"
    LAPSED = "LAPSED"  # declined, or the payment failed or came back by itself


LIVE_ITEMS = (ItemStatus.WAITING.value, ItemStatus.ASKED.value)


class ReversalItemManager(models.Manager["ReversalItem"]):
    def write_answers(self, items: Sequence["ReversalItem"]) -> None:
        sql.update_rows(
            self.model._meta.db_table,
            {"status": "text", "maybe_at_bank": "boolean", "bank_message": "text"},
            [(item.id, str(item.status), item.maybe_at_bank, item.bank_message) for item in items],
        )


class ReversalItem(TenantModel):
    reversal = models.ForeignKey(Reversal, models.CASCADE, related_name="items", db_comment="Its request.")
    detail = models.ForeignKey("treasury.Detail", models.PROTECT, related_name="+", db_comment="The payment.")
    key = models.CharField(max_length=32, db_comment="What the bank knows the command by; the same at every sending.")
    status = models.CharField(
        max_length=10, choices=choices(ItemStatus), default=ItemStatus.WAITING.value, db_comment=f"{codes(ItemStatus)}."
    )
    maybe_at_bank = models.BooleanField(default=False, db_comment="A request may have arrived, so it is queried first.")
    bank_message = models.TextField(default="", db_comment="Why the bank refused, cards masked; else empty.")

    objects = ReversalItemManager()

    class Meta:
        db_table = "fi_resident_income_payment_reversal_item"
        db_table_comment = "The durable command to reverse one detail."
        constraints = [
            one_of("reversal_item_status", "status", ItemStatus),
            models.UniqueConstraint(name="one_live_reversal", fields=["detail"], condition=Q(status__in=LIVE_ITEMS)),
        ]
