from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Literal

import msgspec
import pgtrigger
from django.db import models
from django.db.models import F, Q

from core import sql
from core.tables import MoneyField, Storage, TenantModel, child_of, choices, codes, one_of
from treasury.models.batches import Batch
from treasury.rules import serials
from treasury.rules.states import FAILED, TRANSITIONS, UNSETTLED, DetailStatus, Reason, is_held

TABLE = "fi_resident_income_payment_push_batch_detail"

_BUILT_COLUMNS = (
    *("id", "tenant_id", "batch_id", "external_request_serial_no"),
    *("order_bill_id", "part_no", "part_count", "scope_id", "amount"),
)


class Part(msgspec.Struct, frozen=True, gc=False, array_like=True):
    """A detail, without the cost of a model instance."""

    id: int
    status: DetailStatus
    serial: str
    line_id: int
    part_count: int
    scope_id: int | None
    fen: int
    taken: bool = False
    paused: bool = False
    held: bool = False
    reason: str | None = None


class DetailQuerySet(models.QuerySet["Detail"]):
    def in_batch(self, batch_id: int) -> "DetailQuerySet":
        """Use this, not `batch_id`, which has no index."""
        return self.filter(id__range=serials.detail_range(batch_id))

    def parts(
        self, batch_id: int, *, statuses: Iterable[DetailStatus] = DetailStatus, ids: Collection[int] | None = None
    ) -> list[Part]:
        """A batch's details in order of position."""
        if ids is not None and not ids:
            return []
        first, last = serials.detail_range(batch_id) if ids is None else (min(ids), max(ids))
        found = sql.rows(
            f"""
            SELECT id, status, external_request_serial_no, order_bill_id, part_count, scope_id,
                   (amount * 100)::bigint, taken, paused, held, reason
            FROM {TABLE}
            WHERE id BETWEEN %s AND %s AND batch_id = %s AND status = ANY(%s::smallint[])
            ORDER BY id
            """,
            [first, last, batch_id, sql.int_array([status.value for status in statuses])],
        )
        return msgspec.convert(found if ids is None else [row for row in found if row[0] in ids], list[Part])

    def add(self, tenant_id: int, batch_id: int, parts: Sequence[Part], part_nos: Sequence[int]) -> None:
        sql.copy_rows(
            TABLE,
            _BUILT_COLUMNS,
            (
                (p.id, tenant_id, batch_id, p.serial, p.line_id, no, p.part_count, p.scope_id, sql.amount(p.fen))
                for p, no in zip(parts, part_nos, strict=True)
            ),
        )

    def write_move(
        self,
        ids: Sequence[int],
        source: DetailStatus,
        target: DetailStatus,
        *,
        reason: Reason | None,
        taken: bool,
        references: Mapping[int, str],
        messages: Mapping[int, str],
    ) -> None:
        """Only `treasury.moves` calls this. The texts are looked up by id, not joined, so there is only one plan."""
        written = sql.execute(
            f"""
            UPDATE {TABLE}
            SET status = %(target)s, reason = %(reason)s, taken = taken OR %(taken)s, paused = false,
                result_synced = %(synced)s, held = %(held)s,
                bank_reference = coalesce(%(references)s::jsonb ->> id::text, bank_reference),
                bank_message = coalesce(%(messages)s::jsonb ->> id::text, CASE WHEN %(keep)s THEN bank_message END)
            WHERE id BETWEEN %(first)s AND %(last)s AND id + 0 = ANY(%(ids)s::bigint[]) AND status = %(source)s
            """,
            {
                "source": source.value,
                "target": target.value,
                "reason": reason and reason.value,
                "taken": taken,
                "held": is_held(target, reason),
                "synced": target not in UNSETTLED,
                "references": sql.json(references or None),
                "messages": sql.json(messages or None),
                "keep": reason is not None,
                "first": min(ids),
                "last": max(ids),
                "ids": sql.int_array(ids),
            },
        )
        if written != len(ids):
            raise sql.RowCountMismatch(f"{TABLE}: moved {written} of {len(ids)} details")

    def set_flag(self, flag: Literal["paused", "held"], value: bool, ids: Sequence[int]) -> None:
        if ids:
            sql.execute(f"UPDATE {TABLE} SET {flag} = %s WHERE id = ANY(%s::bigint[])", [value, sql.int_array(ids)])

    def write_reasons(self, reasons: Sequence[tuple[int, str | None]]) -> None:
        """(id, reason) of details that stay in their state."""
        ids_by_reason = defaultdict(list)
        for detail_id, reason in reasons:
            ids_by_reason[reason].append(detail_id)
        for reason, ids in ids_by_reason.items():
            self.filter(id__in=ids).update(reason=reason)

    def of_lines(self, line_ids: Collection[int]) -> list[tuple[int, int, int, int, str | None]]:
        """(line, detail, status, fen, reason) for every part of these lines, in whichever batch."""
        if not line_ids:
            return []
        return sql.rows(
            f"""
            SELECT order_bill_id, id, status, (amount * 100)::bigint, reason
            FROM {TABLE} WHERE order_bill_id = ANY(%s::bigint[]) ORDER BY order_bill_id, part_no
            """,
            [sql.int_array(line_ids)],
        )


def _forbidden_move() -> str:
    allowed = ", ".join(str(old * 100 + new) for old, targets in TRANSITIONS.items() for new in sorted(targets))
    return f"OLD.status <> NEW.status AND OLD.status * 100 + NEW.status <> ALL ('{{{allowed}}}'::int[])"


_FIXED_COLUMNS = ("id", "external_request_serial_no", "order_bill_id", "part_no", "amount")


class Detail(TenantModel):
    id = models.BigIntegerField(
        primary_key=True, db_comment=f"batch_id * {serials.IDS_PER_BATCH} + the position in the batch, from 1."
    )
    batch = models.ForeignKey(
        Batch,
        models.DO_NOTHING,
        related_name="+",
        db_index=False,
        db_constraint=False,
        db_comment="The batch that carries it.",
    )
    line = models.ForeignKey(
        "payments.OrderLine",
        models.DO_NOTHING,
        related_name="+",
        db_column="order_bill_id",
        db_index=False,
        db_constraint=False,
        db_comment="The order line that it pays, which holds the payee.",
    )
    scope_id = models.BigIntegerField(null=True, db_comment="The line's account and month; null for a payout line.")
    status = models.SmallIntegerField(
        choices=choices(DetailStatus), db_default=DetailStatus.WAIT_PUSH.value, db_comment=f"{codes(DetailStatus)}."
    )
    part_no = models.SmallIntegerField(db_comment="Which part of the line it is, from 1.")
    part_count = models.SmallIntegerField(db_comment="How many parts the line was split into.")
    taken = models.BooleanField(db_default=False, db_comment="The bank has acknowledged this serial at some time.")
    paused = models.BooleanField(db_default=False, db_comment="Unsent, and left out of pushes until it is resumed.")
    held = models.BooleanField(
        db_default=False, db_comment="Held back by the recheck or returned by the bank, and not yet closed by a person."
    )
    result_synced = models.BooleanField(
        db_default=False, db_comment="Its payment result is written, which happens in the transaction that settles it."
    )
    amount = MoneyField(db_comment="The amount to pay.")
    serial = models.CharField(
        max_length=20,
        db_column="external_request_serial_no",
        db_collation="C",
        db_comment="What the bank knows it by: batch_no and the position. It never changes.",
    )
    reason = models.CharField(
        max_length=24,
        null=True,
        choices=choices(Reason),
        db_comment=f"Why it is held back, failed or unknown: {codes(Reason)}; else null.",
    )
    bank_reference = models.TextField(null=True, db_comment="The bank's own reference; null until it gives one.")
    bank_message = models.TextField(null=True, db_comment="The bank's words on the reason, cards masked; else null.")

    objects = DetailQuerySet.as_manager()

    class Meta:
        db_table = TABLE
        db_table_comment = "One payment to one payee: an order line, or a part of one."
        constraints = [
            # A detail is rewritten three times within seconds; its page must hold the versions.
            Storage(name="detail_storage", fillfactor=33),
            models.UniqueConstraint(name="detail_serial_unique", fields=["serial"]),
            models.UniqueConstraint(name="detail_part_built_once", fields=["line", "part_no"]),
            models.CheckConstraint(name="detail_id_in_batch", condition=Q(batch=F("id") / serials.IDS_PER_BATCH)),
            one_of("detail_status", "status", DetailStatus),
        ]
        # After, not before: a BEFORE trigger locks every row first, even when its condition is false.
        triggers = [
            *child_of(Batch._meta.db_table, "batch_id"),
            pgtrigger.Trigger(
                name="allowed_moves_only",
                when=pgtrigger.After,
                operation=pgtrigger.Update,
                condition=pgtrigger.Condition(_forbidden_move()),
                func="RAISE check_violation USING MESSAGE = "
                "'A detail cannot go from state ' || OLD.status || ' to ' || NEW.status;",
            ),
            pgtrigger.Trigger(
                name="paid_after_failure_needs_break",
                when=pgtrigger.After,
                operation=pgtrigger.Update,
                condition=pgtrigger.Condition(
                    f"NEW.status = {DetailStatus.PAY_SUCCESS} AND OLD.status IN ({', '.join(map(str, sorted(FAILED)))})"
                ),
                func="""
                    IF NOT EXISTS (
                        SELECT FROM fi_resident_income_payment_break
                        WHERE detail_id = NEW.id AND resolved_at IS NOT NULL
                    ) THEN
                        RAISE check_violation USING MESSAGE = 'A failed detail is paid only through a resolved break';
                    END IF;
                    RETURN NULL;
                """,
            ),
            pgtrigger.Trigger(
                name="payment_is_fixed",
                when=pgtrigger.After,
                operation=pgtrigger.UpdateOf(*_FIXED_COLUMNS) | pgtrigger.Delete,
                func="RAISE check_violation USING MESSAGE = 'A detail keeps its serial, line and amount for good';",
            ),
        ]

    @property
    def position(self) -> int:
        return serials.position_of(self.id)
