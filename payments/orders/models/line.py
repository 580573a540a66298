from collections.abc import Collection, Iterable, Mapping, Sequence
from decimal import Decimal
from typing import Any, NamedTuple

from django.db import models
from django.db.models import Count, F, Max, Q, Sum, Window

from core import sql
from core.tables import MoneyField, MonthField, Storage, TenantModel, child_of, choices, codes, one_of
from payments.orders.models.order import Order
from payments.rules.order_lines import NewLine
from payments.rules.order_states import (
    LineResult,
    LineStatus,
    LineType,
    LineWarning,
    UnqualifiedReason,
    reviewed_status,
)

TABLE = "fi_resident_income_payment_order_bill"


class LineGroup(NamedTuple):
    company_id: int | None
    line_type: int
    line_status: int
    lines: int
    total: Decimal
    largest: Decimal
    warnings: int


class LineHold(NamedTuple):
    id: int
    data_version: int
    line_no: int
    line_status: int
    scope_id: int | None
    root_line_id: int | None


class OrderLineQuerySet(models.QuerySet["OrderLine"]):
    def current(self, order: Order) -> "OrderLineQuerySet":
        return self.filter(order_id=order.id, data_version=order.data_version)

    def numbered(self, first: int, last: int) -> "OrderLineQuerySet":
        return self.filter(line_no__range=(first, last))

    def approved_for_payment(self) -> "OrderLineQuerySet":
        return self.filter(line_status=LineStatus.REVIEW_APPROVED, order__approved_at__isnull=False)

    def unqualified(self) -> "OrderLineQuerySet":
        return self.filter(unqualified_reason__isnull=False)

    def not_paid_in_full(self) -> "OrderLineQuerySet":
        """Settled lines with a shortfall."""
        return self.filter(result_reason__isnull=False)

    def groups(self) -> list[LineGroup]:
        """Counts and sums by company, type and status, in one pass."""
        grouped = self.values_list("company_id", "line_type", "line_status").annotate(
            lines=Count("*"), total=Sum("amount"), largest=Max("amount"), warnings=Count("warning")
        )
        return [LineGroup(*group) for group in grouped]

    def with_an_equal_line(self) -> "OrderLineQuerySet":
        twins = Window(Count("*"), partition_by=[F("payee_card"), F("amount"), F("payee_name")])
        return self.annotate(twins=twins).filter(twins__gt=1)

    def set_reviewed(self) -> None:
        statuses = [models.When(line_type=kind, then=reviewed_status(kind).value) for kind in LineType]
        self.update(line_status=models.Case(*statuses))

    def undo_review(self) -> None:
        """Puts lines back as they were assembled, after an attempt that did not finalize."""
        self.filter(unqualified_reason=UnqualifiedReason.EXCLUDED_BY_REVIEWER).update(
            line_type=LineType.PAYABLE, line_status=LineStatus.UNREVIEWED, unqualified_reason=None, reviewer_reason=None
        )
        self.exclude(line_status=LineStatus.UNREVIEWED).update(line_status=LineStatus.UNREVIEWED)


class OrderLineManager(models.Manager["OrderLine"]):
    def append(self, order: Order, lines: Iterable[NewLine]) -> None:
        """Writes lines after the order's last one. The caller holds the order's lock and saves its `line_count`."""
        shared = (order.tenant_id, order.id, order.data_version, order.partner_id)
        columns = ("tenant_id", "order_id", "data_version", "partner_org_id", "line_no", "line_type", "amount")
        rows = (
            (*shared, line_no, int(line.line_type), sql.amount(line.amount_fen), *line[1:])
            for line_no, line in enumerate(lines, order.line_count + 1)
        )
        order.line_count += sql.copy_rows(TABLE, (*columns, *NewLine._fields[1:]), rows)

    def as_assembled(self, order: Order, data_version: int, first: int, last: int) -> list[NewLine]:
        rows = sql.rows(
            f"""SELECT (amount * 100)::bigint, {", ".join(NewLine._fields[1:])} FROM {TABLE}
                WHERE order_id = %s AND data_version = %s AND line_no BETWEEN %s AND %s ORDER BY line_no""",
            [order.id, data_version, first, last],
        )
        return [NewLine(*row) for row in rows]

    def types_by_scope(self, order: Order, first: int, last: int) -> dict[int, int]:
        return dict(
            sql.rows(
                f"""SELECT scope_id, line_type FROM {TABLE}
                    WHERE order_id = %s AND data_version = %s AND line_no BETWEEN %s AND %s""",
                [order.id, order.data_version, first, last],
            )
        )

    def page_of_all_versions(self, order: Order, after: tuple[int, int], limit: int) -> list[LineHold]:
        rows = sql.rows(
            f"""SELECT {", ".join(LineHold._fields)} FROM {TABLE}
                WHERE order_id = %s AND (data_version, line_no) > (%s, %s) ORDER BY data_version, line_no LIMIT %s""",
            [order.id, *after, limit],
        )
        return [LineHold(*row) for row in rows]

    def exclude_by_reviewer(self, order: Order, reasons: Mapping[int, str]) -> None:
        sql.execute(
            f"""UPDATE {TABLE} line SET line_type = %s, unqualified_reason = %s, reviewer_reason = excluded.reason
                FROM unnest(%s::bigint[], %s::text[]) AS excluded (line_no, reason)
                WHERE line.order_id = %s AND line.data_version = %s AND line.line_no BETWEEN %s AND %s
                  AND line.line_no = excluded.line_no AND line.line_type = %s""",
            [
                *(LineType.UNQUALIFIED.value, UnqualifiedReason.EXCLUDED_BY_REVIEWER.value),
                *(sql.int_array(list(reasons)), list(reasons.values())),
                *(order.id, order.data_version, min(reasons), max(reasons), LineType.PAYABLE.value),
            ],
        )

    def lock_states(self, order: Order, line_ids: Collection[int]) -> list[tuple[Any, ...]]:
        """(id, company id, scope id, root line id, amount, result, paid, reversed), in fen, of the order's lines."""
        rows = sql.rows(
            f"""SELECT id, company_id, scope_id, root_line_id, (amount * 100)::bigint,
                       result, (paid_amount * 100)::bigint, (reversed_amount * 100)::bigint
                FROM {TABLE} WHERE id = {sql.ANY_KEY}
                  AND (order_id, data_version) IS NOT DISTINCT FROM (%s, %s)  -- a filter that no index can serve
                ORDER BY id FOR NO KEY UPDATE""",
            [sql.int_array(line_ids), order.id, order.data_version],
            prepare=sql.are_few(line_ids),
        )
        if len(rows) != len(line_ids):
            raise sql.RowCountMismatch(f"{len(line_ids) - len(rows)} lines are not current in order {order.id}")
        return rows

    def write_results(self, results: Sequence[tuple[int, int, int, int, str | None]]) -> None:
        """Each result is (line id, result, paid fen, reversed fen, reason)."""
        columns = {"result": "smallint", "paid_amount": "fen", "reversed_amount": "fen", "result_reason": "text"}
        sql.update_rows(TABLE, columns, results)

    def cards_last_paid(self, scope_ranges: Iterable[tuple[int, int]]) -> dict[int, str]:
        """For each (first, last) range of scope ids with a paid line, the latest such line's card, by `first`."""
        ranges = list(scope_ranges)
        return dict(
            sql.rows(
                f"""SELECT account.first, latest.payee_card
                    FROM unnest(%s::bigint[], %s::bigint[]) AS account (first, last)
                    CROSS JOIN LATERAL (
                        SELECT payee_card FROM (
                            SELECT id, payee_card FROM {TABLE}
                            WHERE scope_id BETWEEN account.first AND account.last AND paid_amount > 0
                            OFFSET 0  -- keeps the planner from walking the whole primary key backwards
                        ) paid ORDER BY id DESC LIMIT 1
                    ) latest""",
                [sql.int_array([first for first, _ in ranges]), sql.int_array([last for _, last in ranges])],
            )
        )


class OrderLine(TenantModel):
    order = models.ForeignKey(
        Order, models.DO_NOTHING, db_index=False, db_constraint=False, related_name="lines", db_comment="Its order."
    )
    data_version = models.IntegerField(db_comment="The version of the order that it belongs to.")
    line_no = models.IntegerField(db_comment="Position within that version, from 1, without gaps.")
    line_type = models.SmallIntegerField(choices=choices(LineType), db_comment=f"{codes(LineType)}.")
    line_status = models.SmallIntegerField(
        choices=choices(LineStatus),
        db_default=LineStatus.UNREVIEWED.value,
        db_comment=f"{codes(LineStatus)}. It is a verdict only once the order has an approved_at.",
    )
    amount = MoneyField(db_comment="What is to be paid; for an UNQUALIFIED line, what was asked.")
    company = models.ForeignKey(
        "payments.ProjectCompany",
        models.DO_NOTHING,
        null=True,
        db_index=False,
        db_constraint=False,
        related_name="+",
        db_comment="The paying company; null only on an UNQUALIFIED line.",
    )
    payee_name = models.TextField(db_collation="C", db_comment="The payee's name, frozen at assembly.")
    payee_card = models.TextField(db_collation="C", db_comment="The payee's card, frozen at assembly.")
    payee_bank = models.TextField(db_comment="The payee's bank, frozen at assembly; empty when not given.")
    memo = models.TextField(db_comment="A payout line's text for the bank; otherwise empty.")
    source_row = models.IntegerField(null=True, db_comment="Row of the payout file; null for other lines.")
    scope_id = models.BigIntegerField(null=True, db_comment="The bill's scope; null for a payout line.")
    partner_org_id = models.BigIntegerField(null=True, db_comment="The bill's partner; null for a payout line.")
    station_id = models.BigIntegerField(null=True, db_comment="The bill's station; null for a payout line.")
    station_no = models.TextField(db_comment="Our number of that station; empty for a payout line.")
    partner_station_no = models.TextField(db_comment="The partner's number of that station; empty for a payout line.")
    bill_yearmonth = MonthField(null=True, db_comment="The bill's month, yyyymm; null for a payout line.")
    partner_bill_version = models.IntegerField(
        null=True, db_comment="Version of the partner bill that was judged; null for a payout line."
    )
    root_line_id = models.BigIntegerField(
        null=True, db_comment="First line of the chain that this line re-issues; null unless it is a follow-up."
    )
    unqualified_reason = models.TextField(
        null=True, choices=choices(UnqualifiedReason), db_comment=f"{codes(UnqualifiedReason)}; null when PAYABLE."
    )
    reviewer_reason = models.TextField(null=True, db_comment="The reviewer's words for excluding it, or null.")
    warning = models.TextField(
        null=True, choices=choices(LineWarning), db_comment=f"For the reviewer: {codes(LineWarning)}; or null."
    )
    result = models.SmallIntegerField(
        null=True, choices=choices(LineResult), db_comment=f"{codes(LineResult)}; null until all its parts are settled."
    )
    paid_amount = MoneyField(db_default=0, db_comment="Paid, net of returns and reversals; 0 until it is settled.")
    reversed_amount = MoneyField(db_default=0, db_comment="Taken back on purpose, and so never re-issued.")
    result_reason = models.TextField(
        null=True, db_comment="Why it was not paid in full, possibly empty; null while unsettled and when PAID."
    )

    objects = OrderLineManager.from_queryset(OrderLineQuerySet)()

    class Meta:
        db_table = TABLE
        db_table_comment = "A line of a payment order: one bill or one payout, with its payee frozen."
        # No indexed column changes on the way from unreviewed to paid, so those updates stay heap-only.
        indexes = [
            models.Index(fields=["scope_id"], condition=Q(scope_id__isnull=False), name="line_by_scope"),
            models.Index(fields=["root_line_id"], condition=Q(root_line_id__isnull=False), name="line_by_root"),
            # Partial, so that only a search can use them: on stale statistics a page of lines would pick them too.
            models.Index(fields=["order", "payee_card"], condition=Q(payee_card__gt=""), name="line_by_card"),
            models.Index(fields=["order", "payee_name"], condition=Q(payee_name__gt=""), name="line_by_name"),
            # A payout file has one company, so its lines need no such index.
            models.Index(
                fields=["order", "data_version", "company", "line_no"],
                condition=Q(company__gt=0, source_row=None),
                name="line_by_company",
            ),
            models.Index(
                fields=["order", "data_version", "line_no"],
                condition=Q(unqualified_reason__isnull=False)
                | Q(warning__isnull=False)
                | Q(result_reason__isnull=False),
                name="line_exceptions",
            ),
        ]
        constraints = [
            Storage(name="line_storage", fillfactor=45),
            models.UniqueConstraint(name="line_number_once", fields=["order", "data_version", "line_no"]),
            one_of("line_status_known", "line_status", LineStatus),
            models.CheckConstraint(
                name="line_paid_within_amount",
                condition=Q(amount__gt=0, paid_amount__gte=0, paid_amount__lte=F("amount") - F("reversed_amount")),
            ),
            models.CheckConstraint(
                name="line_payable_or_explained",
                condition=Q(line_type=LineType.PAYABLE, unqualified_reason__isnull=True, company__isnull=False)
                | Q(line_type=LineType.UNQUALIFIED, unqualified_reason__isnull=False),
            ),
            models.CheckConstraint(
                name="line_settled_only_when_approved",
                condition=Q(result__isnull=True, paid_amount=0)
                | Q(result__isnull=False, line_type=LineType.PAYABLE, line_status=LineStatus.REVIEW_APPROVED),
            ),
        ]
        triggers = child_of(Order._meta.db_table, "order_id")
