from collections.abc import Collection

from django.db import models
from django.db.models import F, Q

from core import sql
from core.clock import DbNow
from core.money import ZERO
from core.tables import MoneyField, TenantModel, choices, codes, one_of
from payments.orders.blocks import Blocked
from treasury.models.statements import ENTRIES, BankEntry
from treasury.rules import serials
from treasury.rules.breaks import BreakKind, Resolution

TABLE = "fi_resident_income_payment_break"


class BreakQuerySet(models.QuerySet["Break"]):
    def unresolved(self) -> "BreakQuerySet":
        return self.filter(resolved_at=None)

    def resolve(self, resolution: Resolution, *, by: str, note: str = "") -> int:
        return self.unresolved().update(resolution=resolution, resolved_by=by, resolved_at=DbNow(), note=note)

    def blocked(self, tenant_id: int, *, scope_ids: Collection[int], root_line_ids: Collection[int]) -> Blocked:
        """Which of these bills and chains of lines have an open break. A first line is its own root."""
        found = sql.rows(
            f"""SELECT scope_id, root_line_id FROM {TABLE}
                WHERE tenant_id = %s AND resolved_at IS NULL
                  AND (scope_id = ANY(%s::bigint[]) OR root_line_id = ANY(%s::bigint[]))""",
            [tenant_id, sql.int_array(scope_ids), sql.int_array(root_line_ids)],
        )
        return Blocked({scope for scope, _ in found if scope is not None}, {root for _, root in found})

    def any_on(self, tenant_id: int, batch_no: str) -> bool:
        """Resolved ones too."""
        exists = f"SELECT EXISTS (SELECT FROM {TABLE} WHERE tenant_id = %s AND batch_no = %s)"
        return sql.value(exists, [tenant_id, batch_no], prepare=True)

    def blocked_details(self, batch_id: int) -> set[int]:
        """The batch's details with an open break, which stay as they are until it is resolved."""
        open_on_details = "batch_id = %s AND resolved_at IS NULL AND detail_id IS NOT NULL"
        return set(sql.column(f"SELECT detail_id FROM {TABLE} WHERE {open_on_details}", [batch_id], prepare=True))

    def has_lost_payment_like(self, tenant_id: int, batch_id: int, *, explained_too: bool) -> bool:
        """Whether a debit with no detail here went to the same card, for the same amount, as one of this batch's."""
        return sql.value(
            f"""SELECT EXISTS (
                    SELECT e.payee_card, e.amount FROM {TABLE} lost
                    JOIN {ENTRIES} e USING (tenant_id, batch_no, reference)
                    WHERE tenant_id = %s AND lost.kind = %s
                      AND (lost.resolution IS NULL OR (%s AND lost.resolution = %s))
                    INTERSECT
                    SELECT l.payee_card, d.amount FROM fi_resident_income_payment_push_batch_detail d
                    JOIN fi_resident_income_payment_order_bill l ON l.id = d.order_bill_id
                    WHERE d.id BETWEEN %s AND %s
                )""",
            [
                tenant_id,
                BreakKind.ABSENT_HERE.value,
                explained_too,
                Resolution.EXPLAINED.value,
                *serials.detail_range(batch_id),
            ],
        )

    def open_on(self, detail_id: int, kind: BreakKind, *, bank_fen: int | None = None, evidence: str = "") -> None:
        """Open a break on a detail whose batch is locked. News that was seen before changes nothing."""
        sql.execute(
            f"""INSERT INTO {TABLE} (tenant_id, reference, batch_no, batch_id, detail_id, scope_id, root_line_id,
                                     kind, amount, evidence)
                SELECT d.tenant_id, d.external_request_serial_no, b.batch_no, b.id, d.id, d.scope_id,
                       coalesce(l.root_line_id, l.id), %s, coalesce(%s::bigint * 0.01, d.amount), %s
                FROM fi_resident_income_payment_push_batch_detail d
                JOIN fi_resident_income_payment_push_batch b ON b.id = d.batch_id
                JOIN fi_resident_income_payment_order_bill l ON l.id = d.order_bill_id
                WHERE d.id = %s
                ON CONFLICT (tenant_id, batch_no, reference, kind) DO NOTHING""",
            [kind.value, bank_fen, evidence, detail_id],
        )


class Break(TenantModel):
    kind = models.CharField(max_length=20, choices=choices(BreakKind), db_comment=f"{codes(BreakKind)}.")
    batch_no = models.TextField(db_collation="C", db_comment="The batch number under which the bank knows it.")
    reference = models.TextField(db_collation="C", db_comment="The serial; the batch number if it is about the batch.")
    batch = models.ForeignKey(
        "treasury.Batch", models.PROTECT, null=True, related_name="breaks", db_comment="Null if there is none here."
    )
    detail = models.ForeignKey(
        "treasury.Detail", models.PROTECT, null=True, related_name="breaks", db_comment="Null if it is about none."
    )
    scope_id = models.BigIntegerField(null=True, db_comment="The bill that it blocks; null with no detail or no bill.")
    root_line_id = models.BigIntegerField(
        null=True, db_comment="The first line of the chain of follow-ups that it blocks; null with no detail."
    )
    amount = MoneyField(db_comment="The amount in question, as the bank has it. For PAID_TWICE, the duplicates alone.")
    recovered_amount = MoneyField(db_default=ZERO, db_comment="How much of a duplicate debit has come back; else 0.")
    evidence = models.TextField(db_default="", db_comment="A gateway's words, cards masked; empty for a statement's.")
    opened_at = models.DateTimeField(db_default=DbNow(), db_comment="When it was last opened.")
    resolution = models.CharField(
        max_length=20, null=True, choices=choices(Resolution), db_comment=f"{codes(Resolution)}; null while open."
    )
    resolved_by = models.TextField(null=True, db_comment="Who resolved it; null while open.")
    resolved_at = models.DateTimeField(null=True, db_comment="When; null while open.")
    note = models.TextField(db_default="", db_comment="The reason that was given for the resolution; may be empty.")

    objects = BreakQuerySet.as_manager()

    class Meta:
        db_table = TABLE
        db_table_comment = "A difference between the bank's word and ours. It blocks its payment until it is resolved."
        indexes = [
            models.Index(name="break_open", fields=["tenant", "id"], condition=Q(resolved_at=None)),
            models.Index(name="break_open_by_scope", fields=["scope_id"], condition=Q(resolved_at=None)),
            models.Index(name="break_open_by_line", fields=["root_line_id"], condition=Q(resolved_at=None)),
        ]
        constraints = [
            one_of("break_kind", "kind", BreakKind),
            one_of("break_resolution", "resolution", Resolution),
            models.UniqueConstraint(name="break_once", fields=["tenant", "batch_no", "reference", "kind"]),
            models.CheckConstraint(
                name="break_resolved_whole",
                condition=Q(resolution=None, resolved_by=None, resolved_at=None)
                | Q(resolution__isnull=False, resolved_by__isnull=False, resolved_at__isnull=False),
            ),
            models.CheckConstraint(
                name="break_recovers_within_amount", condition=Q(recovered_amount__range=(0, F("amount")))
            ),
        ]

    @property
    def entries(self) -> models.QuerySet[BankEntry]:
        """What the bank has said of this payment, and of its batch as a whole."""
        of_batch = BankEntry.objects.filter(tenant_id=self.tenant_id, batch_no=self.batch_no)
        return of_batch.filter(reference__in=("", self.reference)).order_by("id")
