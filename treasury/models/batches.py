from datetime import datetime
from decimal import Decimal

from django.db import models
from django.db.models import Q

from core import records
from core.money import ZERO, from_fen
from core.tables import (
    CreatedAtField,
    MoneyField,
    Storage,
    TenantModel,
    choices,
    codes,
    never_deleted,
    one_of,
)
from treasury.gateways.base import PayingAccount
from treasury.models.batch_sets import (
    COUNT_COLUMNS,
    SENDABLE,
    TABLE,
    TO_CLOSE,
    BatchQuerySet,
    amount_column,
    amount_of,
    count_column,
    count_of,
)
from treasury.rules import serials, states
from treasury.rules.states import BatchPushStatus, DetailStatus, HandleStatus, Stop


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
        counts = {status: getattr(self, column) for status, column in COUNT_COLUMNS.items()}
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
