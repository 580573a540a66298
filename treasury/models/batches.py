import operator
from collections.abc import Iterable
from datetime import datetime
from decimal import Decimal
from functools import cache, reduce
from typing import NamedTuple

from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models import F, Q, Sum
from django.db.models.expressions import Combinable

from core import records, sql
from core.money import ZERO, from_fen
from core.tables import (
    CreatedAtField,
    MoneyField,
    Storage,
    TenantModel,
    append_only,
    choices,
    codes,
    never_deleted,
    one_of,
)
from treasury.gateways.base import PayingAccount
from treasury.rules import serials, states
from treasury.rules.breaker import RECENT_BATCHES
from treasury.rules.states import BatchPushStatus, Cause, DetailStatus, HandleStatus, Reason, Stop

TABLE = "fi_resident_income_payment_push_batch"
SENDABLE = (HandleStatus.WAIT_PUSH, HandleStatus.PUSH_FAIL)
TO_CLOSE = Q(held_count__gt=0) | Q(push_pay_fail_count__gt=0) | Q(pay_fail_count__gt=0)


@cache
def count_column(status: DetailStatus) -> str:
    return f"{status.name.lower()}_count"


@cache
def amount_column(status: DetailStatus) -> str:
    return f"{status.name.lower()}_amount"


_COUNT_COLUMNS = {status: count_column(status) for status in DetailStatus}


def count_of(statuses: Iterable[DetailStatus]) -> Combinable:
    return reduce(operator.add, (F(count_column(status)) for status in sorted(statuses)))


def amount_of(statuses: Iterable[DetailStatus]) -> Combinable:
    return reduce(operator.add, (F(amount_column(status)) for status in sorted(statuses)))


def positions_of(detail_ids: Iterable[int]) -> str:
    """A value for a column of positions. The ORM would prepare a list element by element."""
    return sql.int_array([each % serials.IDS_PER_BATCH for each in detail_ids])


def _sum_in_sql(statuses: Iterable[DetailStatus]) -> str:
    return " + ".join(count_column(status) for status in sorted(statuses))


class PushTotals(NamedTuple):
    """Of an order's batches: what the bank took, and how many details there are in all, unsent and unknown."""

    taken_amount: Decimal
    taken: int
    total: int
    unsent: int
    unknown: int


class BatchQuerySet(models.QuerySet["Batch"]):
    def lock(self, batch_id: int) -> "Batch":
        """Every change to a batch or to its details is made under this lock."""
        return records.lock(Batch, batch_id)

    def lock_built(self, tenant_id: int, batch_no: str) -> "Batch | None":
        built = "tenant_id = %s AND batch_no = %s AND handle_status <> %s"
        return records.first(
            Batch, f"WHERE {built} FOR NO KEY UPDATE", [tenant_id, batch_no, HandleStatus.BUILDING.value]
        )

    def lock_next_unfilled(self, order_id: int) -> "Batch | None":
        """Passes over those that another worker is filling."""
        unfilled = f"order_id = %s AND total_count = 0 AND handle_status = {HandleStatus.BUILDING:d}"
        return records.first(Batch, f"WHERE {unfilled} ORDER BY id LIMIT 1 FOR NO KEY UPDATE SKIP LOCKED", [order_id])

    def locked(self, *, skip_busy: bool = False) -> list["Batch"]:
        return list(self.select_for_update(no_key=True, skip_locked=skip_busy).order_by("id"))

    def holding(self, statuses: Iterable[DetailStatus]) -> "BatchQuerySet":
        """Batches with a detail in one of these states."""
        return self.filter(reduce(operator.or_, (Q(**{f"{count_column(each)}__gt": 0}) for each in statuses)))

    def unfinished(self) -> "BatchQuerySet":
        return self.exclude(handle_status=HandleStatus.FINISHED)

    def sendable(self) -> "BatchQuerySet":
        return self.filter(handle_status__in=SENDABLE)

    def totals(self) -> dict[DetailStatus, tuple[int, Decimal]]:
        """Count and amount of the details in each state."""
        columns = [column(status) for status in DetailStatus for column in (count_column, amount_column)]
        sums = self.aggregate(**{f"all_{column}": Sum(column, default=0) for column in columns})
        return {each: (sums[f"all_{count_column(each)}"], sums[f"all_{amount_column(each)}"]) for each in DetailStatus}

    def miscounted(self, order_id: int) -> list[str]:
        """The numbers of the order's batches whose count or amount in some state is not that of their details."""
        stored = ", ".join(f"({each:d}, b.{count_column(each)}, b.{amount_column(each)})" for each in DetailStatus)
        return sql.column(
            f"""
            SELECT batch_no FROM {TABLE} b
            WHERE order_id = %s AND EXISTS (
                SELECT FROM (VALUES {stored}) AS stored (status, count, amount)
                LEFT JOIN (
                    SELECT status, count(*), sum(amount) AS amount FROM fi_resident_income_payment_push_batch_detail
                    WHERE id BETWEEN b.id * {serials.IDS_PER_BATCH} AND (b.id + 1) * {serials.IDS_PER_BATCH} - 1
                    GROUP BY status
                ) AS counted USING (status)
                WHERE (stored.count, stored.amount) <> (coalesce(counted.count, 0), coalesce(counted.amount, 0))
            )
            ORDER BY id
            """,
            [order_id],
        )

    def recent_outcomes(self, order_id: int) -> list[tuple[int, int]]:
        """(bad, good) for the order's batches, latest news first, without what a person has resumed past."""
        return sql.rows(
            f"""SELECT {_sum_in_sql(states.BAD_OUTCOMES)} - accepted_bad_count, pay_success_count FROM {TABLE}
                WHERE order_id = %s AND outcome_time IS NOT NULL ORDER BY outcome_time DESC LIMIT {RECENT_BATCHES}""",
            [order_id],
            prepare=True,
        )

    def push_totals(self, order_id: int) -> PushTotals:
        unsent = _sum_in_sql([DetailStatus.WAIT_PUSH, DetailStatus.SENDING])
        summed = ("push_success_amount", "push_success_count", "total_count", unsent, "suspended_count")
        sums = ", ".join(f"coalesce(sum({each}), 0)" for each in summed)
        return PushTotals(*sql.rows(f"SELECT {sums} FROM {TABLE} WHERE order_id = %s", [order_id], prepare=True)[0])

    def has_drawn_on(self, order_id: int, pay_account_number: str) -> bool:
        """Whether a request for the order may have reached the bank of that account."""
        sent = "order_id = %s AND pay_account_number = %s AND first_push_time IS NOT NULL"
        return sql.value(
            f"SELECT EXISTS (SELECT FROM {TABLE} WHERE {sent})", [order_id, pay_account_number], prepare=True
        )

    def still_to_draw(self, order_id: int, pay_account_number: str) -> Decimal:
        """The order's unsent amount on that account, without what a person or another fault has stopped."""
        return sql.value(
            f"""SELECT coalesce(sum(wait_push_amount), 0) FROM {TABLE}
                WHERE order_id = %s AND pay_account_number = %s AND (stop_reason IS NULL OR stop_reason = %s)""",
            [order_id, pay_account_number, Stop.FUNDS.value],
            prepare=True,
        )

    def waiting_for(self, gateway_id: int, limit: int) -> list[str]:
        """The numbers of the first batches that are due, and have found that gateway busy."""
        return sql.column(
            f"""SELECT batch_no FROM {TABLE}
                WHERE gateway_id = %s AND handle_status IN ({", ".join(f"{each:d}" for each in SENDABLE)})
                  AND (next_handle_time IS NULL OR next_handle_time <= roofpay_now())
                ORDER BY id LIMIT %s""",
            [gateway_id, limit],
            prepare=True,
        )

    def accept_outcomes(self) -> None:
        """A person has seen these batches' failed and unknown outcomes: they trip the breaker no more."""
        self.holding(states.BAD_OUTCOMES).update(accepted_bad_count=count_of(states.BAD_OUTCOMES))


class Batch(TenantModel):
    order = models.ForeignKey(
        "payments.Order", models.PROTECT, related_name="+", db_index=False, db_comment="The order that it pays."
    )
    partner = models.ForeignKey(
        "partners.Partner",
        models.PROTECT,
        null=True,
        related_name="+",
        db_column="partner_org_id",
        db_index=False,
        db_constraint=False,
        db_comment="The order's partner; null for a payout file.",
    )
    company = models.ForeignKey(
        "payments.ProjectCompany",
        models.PROTECT,
        related_name="+",
        db_index=False,
        db_constraint=False,
        db_comment="The project company that pays.",
    )
    data_version = models.PositiveIntegerField(db_comment="The version of the order that it was built from.")
    submit_round = models.PositiveIntegerField(db_comment="The review round that it was built from.")
    batch_index = models.PositiveIntegerField(db_comment="Its place among the company's batches of the order, from 1.")
    first_line_no = models.PositiveIntegerField(default=1, db_comment="The line of its first detail.")
    first_part_no = models.PositiveSmallIntegerField(default=1, db_comment="Which part of that line it is, from 1.")
    planned_count = models.PositiveIntegerField(default=0, db_comment="The details that it holds once it is filled.")
    batch_no = models.CharField(
        max_length=serials.BATCH_NO_WIDTH, db_comment="Derived from the order, version, round, company and index."
    )
    pay_account_number = models.CharField(max_length=64, db_comment="The account that the money leaves.")
    pay_account_name = models.TextField(db_comment="That account's holder.")
    pay_open_bank = models.TextField(db_comment="That account's bank.")
    gateway = models.ForeignKey(
        "treasury.GatewayConfig",
        models.PROTECT,
        null=True,
        related_name="+",
        db_index=False,
        db_constraint=False,
        db_comment="Its gateway, fixed from the first request that the bank may have taken; null until one is chosen.",
    )
    handle_status = models.SmallIntegerField(
        choices=choices(HandleStatus),
        default=HandleStatus.BUILDING.value,
        db_comment=f"What it is waiting for: {codes(HandleStatus)}.",
    )
    stop_reason = models.CharField(
        max_length=20,
        null=True,
        choices=choices(Stop),
        db_comment=f"Why its unsent details wait for a person: {codes(Stop)}; null if they do not.",
    )
    stop_time = models.DateTimeField(null=True, db_comment="When that wait began; null with no stop_reason.")
    last_error = models.JSONField(
        null=True, db_comment="Why the latest request got no answer or was not made, as a stored message; else null."
    )
    push_status = models.SmallIntegerField(
        choices=choices(BatchPushStatus),
        default=BatchPushStatus.NOT_PUSHED.value,
        db_comment=f"What the bank took, paid or not: {codes(BatchPushStatus)}.",
    )
    push_success_count = models.PositiveIntegerField(default=0, db_comment="Details that the bank took.")
    push_success_amount = MoneyField(default=ZERO, db_comment="The amount that the bank took.")
    push_count = models.PositiveSmallIntegerField(default=0, db_comment="Pushes since it was built or resumed.")
    query_count = models.PositiveSmallIntegerField(default=0, db_comment="Queries since it was sent or resumed.")
    next_handle_time = models.DateTimeField(null=True, db_comment="When the next push or query is due; else null.")
    first_push_time = models.DateTimeField(
        null=True, db_comment="When the first request that the bank may have taken was made; null if none."
    )
    open_since = models.DateTimeField(
        null=True, db_comment="When the oldest request that may still be open was made; resends count from here."
    )
    last_not_after = models.DateTimeField(null=True, db_comment="The latest notAfter of any request; null if none.")
    first_query_time = models.DateTimeField(null=True, db_comment="When the first of query_count was made.")
    outcome_time = models.DateTimeField(
        null=True, db_comment="When a detail last became paid, failed or unknown; null if none has."
    )
    suspended_since = models.DateTimeField(null=True, db_comment="Since when it holds unknown outcomes; else null.")
    accepted_bad_count = models.PositiveIntegerField(
        default=0, db_comment="Failed and unknown outcomes that a person has resumed past; the breaker leaves them out."
    )
    held_count = models.PositiveIntegerField(
        default=0, db_comment="Details that were held back or returned, and that no person has closed yet."
    )
    held_amount = MoneyField(default=ZERO, db_comment="Their amount.")
    line_count = models.PositiveIntegerField(default=0, db_comment="Lines whose first part is in it.")
    total_count = models.PositiveIntegerField(default=0, db_comment="All its details.")
    total_amount = MoneyField(default=ZERO, db_comment="The amount of all its details.")
    created_at = CreatedAtField()

    objects = BatchQuerySet.as_manager()

    class Meta:
        db_table = TABLE
        db_table_comment = "Details of one order and company that go to the bank in one request, counted by state."
        indexes = [
            models.Index(name="batch_recent_outcomes", fields=["order", "outcome_time"]),
            models.Index(
                name="batch_unfinished",
                fields=["tenant", "id"],
                condition=~Q(handle_status=HandleStatus.FINISHED.value),
            ),
            models.Index(name="batch_by_account", fields=["order", "pay_account_number"]),
            models.Index(name="batch_unfilled", fields=["order", "id"], condition=Q(total_count=0)),
            models.Index(
                name="batch_waiting_for_gateway",
                fields=["gateway", "id"],
                condition=Q(gateway__isnull=False, handle_status__in=[each.value for each in SENDABLE]),
            ),
            models.Index(name="batch_to_close", fields=["tenant", "id"], condition=TO_CLOSE),
        ]
        constraints = [
            Storage(name="batch_storage", fillfactor=50),
            models.UniqueConstraint(name="batch_no_unique", fields=["batch_no"]),
            models.UniqueConstraint(
                name="batch_built_once", fields=["order", "data_version", "submit_round", "company", "batch_index"]
            ),
            one_of("batch_handle_status", "handle_status", HandleStatus),
            one_of("batch_push_status", "push_status", BatchPushStatus),
            one_of("batch_stop_reason", "stop_reason", Stop),
            models.CheckConstraint(name="batch_no_shape", condition=Q(batch_no__regex=r"^[A-Z0-9]{15}$")),
            models.CheckConstraint(name="batch_size", condition=Q(total_count__lte=serials.MAX_BATCH_SIZE)),
            models.CheckConstraint(name="batch_counts_add_up", condition=Q(total_count=count_of(DetailStatus))),
            models.CheckConstraint(name="batch_amounts_add_up", condition=Q(total_amount=amount_of(DetailStatus))),
        ]
        triggers = [never_deleted()]

    @property
    def paying_account(self) -> PayingAccount:
        return PayingAccount(self.pay_account_number, self.pay_account_name, self.pay_open_bank)

    def count_in(self, *statuses: DetailStatus) -> int:
        return sum(getattr(self, count_column(status)) for status in statuses)

    def amount_in(self, *statuses: DetailStatus) -> Decimal:
        return sum((getattr(self, amount_column(status)) for status in statuses), ZERO)

    def shift(self, source: DetailStatus | None, target: DetailStatus, count: int, fen: int) -> None:
        """Count details as moved, or as new when `source` is None."""
        amount = from_fen(fen)
        if source is None:
            self.total_count += count
            self.total_amount += amount
        else:
            setattr(self, count_column(source), self.count_in(source) - count)
            setattr(self, amount_column(source), self.amount_in(source) - amount)
        setattr(self, count_column(target), self.count_in(target) + count)
        setattr(self, amount_column(target), self.amount_in(target) + amount)

    def stop(self, reason: Stop, now: datetime) -> None:
        self.stop_reason, self.stop_time = reason, now

    def grant_queries(self, now: datetime) -> None:
        self.query_count, self.first_query_time, self.next_handle_time = 0, None, now

    def store(self) -> None:
        """Save a locked batch, with the statuses that follow from its counts."""
        counts = {status: getattr(self, column) for status, column in _COUNT_COLUMNS.items()}
        if not counts[DetailStatus.WAIT_PUSH] and not counts[DetailStatus.SENDING]:
            self.stop_reason = self.stop_time = None
        if not counts[DetailStatus.SUSPENDED]:
            self.suspended_since = None
        self.accepted_bad_count = min(self.accepted_bad_count, self.count_in(*states.BAD_OUTCOMES))
        if self.handle_status != HandleStatus.BUILDING:
            stop = Stop(self.stop_reason) if self.stop_reason else None
            self.handle_status = states.handle_status(counts, stop=stop, pushes=self.push_count)
        if self.handle_status == HandleStatus.FINISHED:
            self.next_handle_time = None
        self.push_status = states.push_status(counts, taken=self.push_success_count)
        records.update(self)


for _status in DetailStatus:
    models.PositiveIntegerField(default=0, db_comment=f"Details in {_status.name}.").contribute_to_class(
        Batch, count_column(_status)
    )
    MoneyField(default=ZERO, db_comment=f"The amount in {_status.name}.").contribute_to_class(
        Batch, amount_column(_status)
    )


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
