from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import date, datetime
from enum import StrEnum

import msgspec
from django.db import models
from django.db.models import Q

from core import records, sql
from core.money import ZERO
from core.tables import CreatedAtField, MoneyField, TenantModel, append_only, choices, codes, one_of
from treasury.models.details import Part
from treasury.rules import serials
from treasury.rules.evidence import Says
from treasury.rules.matching import Entry, Ours

ENTRIES = "fi_resident_income_payment_statement_entry"
BANK_BATCHES = "fi_resident_income_payment_bank_batch"


class StatementStatus(StrEnum):
    READING = "READING"
    MATCHING = "MATCHING"
    DONE = "DONE"
    REFUSED = "REFUSED"


class BankStatement(TenantModel):
    name = models.TextField(db_comment="The file's name, or what the gateway calls it.")
    gateway = models.ForeignKey(
        "treasury.GatewayConfig", models.PROTECT, null=True, related_name="+", db_comment="Null for an upload."
    )
    upload_id = models.BigIntegerField(null=True, db_comment="The uploaded file while it is kept; null when fetched.")
    account_number = models.CharField(
        max_length=64, default="", db_comment="The paying account, for entries that do not name it; may be empty."
    )
    period_from = models.DateField(null=True, db_comment="First day of which it holds every booking; or null.")
    period_to = models.DateField(null=True, db_comment="Last such day; null where it makes no such claim.")
    status = models.CharField(
        max_length=10,
        choices=choices(StatementStatus),
        default=StatementStatus.READING.value,
        db_comment=f"{codes(StatementStatus)}. A refused one has changed nothing.",
    )
    error = models.JSONField(null=True, db_comment="Why it was refused, as a stored message; else null.")
    row_errors = models.JSONField(default=list, db_comment="For a refused sheet: [row, column, stored message] each.")
    warnings = models.JSONField(default=list, db_comment="Stored messages about what was read all the same.")
    entry_count = models.IntegerField(default=0, db_comment="Entries in it.")
    foreign_count = models.IntegerField(default=0, db_comment="Those that name no serial or batch of ours.")
    added_count = models.IntegerField(default=0, db_comment="Those that no earlier statement had.")
    first_entry_id = models.BigIntegerField(null=True, db_comment="Its entries have no lower id; null with none.")
    last_entry_id = models.BigIntegerField(null=True, db_comment="Its entries have no higher id; null with none.")
    changes = models.JSONField(default=dict, db_comment="Details that its matching moved: count by new state's name.")
    breaks_opened = models.IntegerField(default=0, db_comment="Breaks that its matching opened.")
    task_id = models.BigIntegerField(null=True, db_comment="The task that reads and matches it; null for a moment.")
    created_by = models.TextField(db_comment="Who uploaded it or asked for it.")
    created_at = CreatedAtField()
    finished_at = models.DateTimeField(null=True, db_comment="When it was matched or refused; null before.")

    class Meta:
        db_table = "fi_resident_income_payment_statement"
        db_table_comment = "One import of a bank's statement, notification or result file."
        indexes = [models.Index(name="statement_by_status", fields=["tenant", "status"])]
        constraints = [one_of("statement_status", "status", StatementStatus)]

    @property
    def entries(self) -> models.QuerySet["BankEntry"]:
        """Those that it was the first to bring."""
        return BankEntry.objects.filter(id__range=(self.first_entry_id or 0, self.last_entry_id or 0), statement=self)


class NewEntry(msgspec.Struct, array_like=True, gc=False):
    """The columns of a `BankEntry` that its statement gives."""

    fingerprint: int
    occurrence: int
    batch_no: str
    reference: str
    says: int
    form: int
    amount: str | None  # as PostgreSQL reads a number
    currency: str
    account_number: str
    payee_card: str
    payee_name: str
    bank_reference: str
    booked_on: date | None
    reason: str


class BankEntryManager(models.Manager["BankEntry"]):
    def add_new(self, statement: BankStatement, entries: Sequence[NewEntry]) -> set[str]:
        """Store the entries that are not stored yet, count them on the statement, and return their batches.

        A tenant's statements take turns until the transaction ends, so that what is new stays new.
        """
        sql.execute("SELECT pg_advisory_xact_lock(hashtextextended('statement', %s::bigint))", [statement.tenant_id])
        if stored := self._stored_among(statement.tenant_id, entries):
            entries = [each for each in entries if (each.batch_no, each.fingerprint, each.occurrence) not in stored]
        if entries:
            statement.first_entry_id = statement.first_entry_id or sql.reserve_ids(ENTRIES, 1)[0]
            owner = (statement.tenant_id, statement.id)
            statement.added_count += sql.copy_rows(
                ENTRIES,
                ("tenant_id", "statement_id", *NewEntry.__struct_fields__),
                map(owner.__add__, map(msgspec.structs.astuple, entries)),
            )
            statement.last_entry_id = sql.reserve_ids(ENTRIES, 1)[0]
            statement.save(update_fields=["added_count", "first_entry_id", "last_entry_id"])
        return {each.batch_no for each in entries} - {""}

    def _stored_among(self, tenant_id: int, entries: Sequence[NewEntry]) -> set[tuple[str, int, int]]:
        by_batch: dict[str, list[int]] = defaultdict(list)
        for each in entries:
            by_batch[each.batch_no].append(each.fingerprint)
        wanted, params = sql.unnest(
            {"batch_no": "text", "fingerprints": "bigint[]"},
            [(batch_no, sql.int_array(fingerprints)) for batch_no, fingerprints in by_batch.items()],
        )
        # OFFSET 0 keeps it one walk along the index for each batch.
        found = sql.rows(
            f"""SELECT stored.* FROM {wanted}, LATERAL (
                    SELECT batch_no, fingerprint, occurrence FROM {ENTRIES}
                    WHERE tenant_id = %s AND batch_no = v.batch_no AND fingerprint = ANY(v.fingerprints) OFFSET 0
                ) AS stored""",
            [*params, tenant_id],
        )
        return set(found)

    def silent_on(self, tenant_id: int, batch_no: str, parts: Sequence[Part]) -> list[Part]:
        """Those of a batch's details that no entry names, by their serial or as part of the whole batch."""
        named = set(self.filter(tenant_id=tenant_id, batch_no=batch_no).values_list("reference", flat=True))
        return [] if "" in named else [part for part in parts if part.serial not in named]

    def of_batch(self, tenant_id: int, batch_no: str, currency: str) -> list[Entry]:
        found = sql.rows(
            f"""SELECT reference, says, form, (amount * 100)::bigint, currency IN ('', %s), account_number, payee_card,
                       bank_reference, reason
                FROM {ENTRIES} WHERE tenant_id = %s AND batch_no = %s ORDER BY id""",
            [currency, tenant_id, batch_no],
        )
        return list(map(Entry._make, found))


class BankEntry(TenantModel):
    statement = models.ForeignKey(
        BankStatement,
        models.PROTECT,
        related_name="+",
        db_index=False,
        db_constraint=False,
        db_comment="The first statement that had it.",
    )
    fingerprint = models.BigIntegerField(db_comment="A digest of what identifies it, the same in every statement.")
    amount = MoneyField(null=True, db_comment="Never negative; null in a report that leaves it out.")
    occurrence = models.IntegerField(db_comment="Counts equal entries within one statement, from 1.")
    booked_on = models.DateField(null=True, db_comment="The bank's booking day; null if it gives none.")
    says = models.SmallIntegerField(choices=choices(Says), db_comment=f"{codes(Says)}.")
    form = models.SmallIntegerField(db_comment="Sum of: 1 it has a bank reference, else 2 a day; 4 an account.")
    batch_no = models.TextField(db_collation="C", db_comment="Our batch that it belongs to; empty if it is not ours.")
    reference = models.TextField(db_collation="C", db_comment="The serial; empty if it speaks of a whole batch.")
    currency = models.TextField(db_comment="As the bank gives it; may be empty.")
    account_number = models.TextField(db_comment="The paying account; may be empty.")
    payee_card = models.TextField(db_comment="The other party's account; may be empty.")
    payee_name = models.TextField(db_comment="The other party's name; may be empty.")
    bank_reference = models.TextField(db_comment="The bank's own number; may be empty.")
    reason = models.TextField(db_comment="The bank's words, cards masked; may be empty.")

    objects = BankEntryManager()

    class Meta:
        db_table = ENTRIES
        db_table_comment = "What a bank has said of one payment or booking, kept once however often it is imported."
        constraints = [
            models.UniqueConstraint(name="entry_kept_once", fields=["tenant", "batch_no", "fingerprint", "occurrence"]),
            models.CheckConstraint(name="entry_says", condition=Q(says__range=(min(Says).value, max(Says).value))),
        ]
        triggers = [append_only()]


class BankBatchManager(models.Manager["BankBatch"]):
    def lock(self, tenant_id: int, batch_no: str) -> "BankBatch":
        """A batch that the bank has said nothing of gets its row now."""
        known = records.first(BankBatch, "WHERE tenant_id = %s AND batch_no = %s FOR UPDATE", [tenant_id, batch_no])
        return known or self.select_for_update().get_or_create(tenant_id=tenant_id, batch_no=batch_no)[0]

    def mark_pending(self, tenant_id: int, batch_nos: Collection[str]) -> None:
        sql.execute(
            f"""INSERT INTO {BANK_BATCHES} (tenant_id, batch_no) SELECT %s, unnest(%s::text[])
                ON CONFLICT (tenant_id, batch_no) DO UPDATE SET pending = true""",
            [tenant_id, sorted(batch_nos)],
        )

    def cover(self, tenant_id: int, account_number: str, start: datetime, end: datetime) -> None:
        """Every booking of this period is known, so the batches that it spans must be on the statements."""
        sql.execute(
            f"""INSERT INTO {BANK_BATCHES} AS bank (tenant_id, batch_no, covered_until)
                SELECT b.tenant_id, b.batch_no, %(end)s
                FROM fi_resident_income_payment_push_batch b
                LEFT JOIN {BANK_BATCHES} known USING (tenant_id, batch_no)
                WHERE b.tenant_id = %(tenant)s AND b.pay_account_number = %(account)s
                  AND coalesce(known.covered_until, b.first_push_time) BETWEEN %(start)s AND %(end)s
                  AND (known.covered_until IS NULL OR known.covered_until <= b.outcome_time OR known.pending)
                ORDER BY b.batch_no
                ON CONFLICT (tenant_id, batch_no) DO UPDATE SET covered_until = %(end)s, pending = true""",
            {"tenant": tenant_id, "account": account_number, "start": start, "end": end},
        )

    def first_uncovered(self, tenant_id: int, account_number: str, *, after: date) -> datetime | None:
        """From when statements are needed, for every outcome of this account's batches to be covered."""
        return sql.value(
            f"""SELECT min(coalesce(known.covered_until, b.first_push_time))
                FROM fi_resident_income_payment_push_batch b
                LEFT JOIN {BANK_BATCHES} known USING (tenant_id, batch_no)
                WHERE b.tenant_id = %s AND b.pay_account_number = %s
                  AND coalesce(known.covered_until, b.first_push_time) > %s
                  AND (known.covered_until IS NULL OR known.covered_until <= b.outcome_time)""",
            [tenant_id, account_number, after],
        )

    def our_side(self, batch_id: int) -> list[Ours]:
        found = sql.rows(
            """SELECT d.id, d.external_request_serial_no, d.status, (d.amount * 100)::bigint,
                      (SELECT payee_card FROM fi_resident_income_payment_order_bill WHERE id = d.order_bill_id),
                      d.reason
               FROM fi_resident_income_payment_push_batch_detail d WHERE d.id BETWEEN %s AND %s ORDER BY d.id""",
            serials.detail_range(batch_id),
        )
        return list(map(Ours._make, found))

    def blocked_by(self, detail_ids: Collection[int]) -> dict[int, tuple[int | None, int]]:
        """The scope and the first line of the chain, for each detail."""
        found = sql.rows(
            """SELECT d.id, d.scope_id, coalesce(l.root_line_id, l.id)
               FROM fi_resident_income_payment_push_batch_detail d
               JOIN fi_resident_income_payment_order_bill l ON l.id = d.order_bill_id WHERE d.id = ANY(%s::bigint[])""",
            [sql.int_array(detail_ids)],
        )
        return {detail_id: (scope_id, root_id) for detail_id, scope_id, root_id in found}


class BankBatch(TenantModel):
    batch_no = models.TextField(db_collation="C", db_comment="Under our prefix; after a restore it may be absent here.")
    pending = models.BooleanField(db_default=True, db_comment="It has news or open ends, and each import matches it.")
    covered_until = models.DateTimeField(
        null=True, db_comment="Statements hold every booking from its first push to this time; null if not known."
    )
    paid_count = models.IntegerField(db_default=0, db_comment="Paid details that the bank's entries bear out.")
    paid_amount = MoneyField(db_default=ZERO, db_comment="Their amount.")
    reversed_count = models.IntegerField(db_default=0, db_comment="Reversed details whose credit the bank has booked.")
    reversed_amount = MoneyField(db_default=ZERO, db_comment="Their amount.")
    matched_at = models.DateTimeField(null=True, db_comment="When it was last matched; null before.")

    objects = BankBatchManager()

    class Meta:
        db_table = BANK_BATCHES
        db_table_comment = "The bank's side of a batch, as the latest matching found it."
        indexes = [models.Index(name="bank_batch_pending", fields=["tenant", "batch_no"], condition=Q(pending=True))]
        constraints = [models.UniqueConstraint(name="bank_batch_once", fields=["tenant", "batch_no"])]
