from datetime import datetime
from typing import ClassVar

from django.db import models
from django.db.models import F, Q
from django.db.models.lookups import Exact

from asynctasks.models.intake import TaskIntake
from asynctasks.models.lifecycle import TaskManager
from asynctasks.states import UNFINISHED, Outcome, TaskStatus, Trigger
from core import sql
from core.clock import DbNow
from core.tables import CreatedAtField, Storage, TenantModel, codes

MAX_CODE_LENGTH = 200
MAX_BUSINESS_KEY_LENGTH = 128
PRUNE_TASKS = 20_000


class Task(TenantModel):
    task_type = models.CharField(max_length=80, db_collation="C", db_comment="Picks the handler from a fixed table.")
    task_code = models.TextField(db_collation="C", db_comment="From the business identity: one request, one task.")
    business_key = models.CharField(
        max_length=MAX_BUSINESS_KEY_LENGTH, db_collation="C", db_comment="What operators search by; not unique."
    )
    task_data = models.JSONField(db_comment="The typed payload, at most 16 KiB.")
    task_data_version = models.SmallIntegerField(db_default=1, db_comment="The version of the payload's type.")
    order_id = models.BigIntegerField(null=True, db_comment="The payment order that the task serves; null if none.")
    partner_id = models.BigIntegerField(
        null=True, db_column="partner_org_id", db_comment="The partner that the task serves; null if none or several."
    )

    task_status = models.SmallIntegerField(db_default=0, db_comment=codes(TaskStatus))
    next_execute_time = models.DateTimeField(db_default=DbNow(), db_comment="Due from this time on.")
    retry_count = models.IntegerField(db_default=0, db_comment="Failures so far.")
    max_retry_count = models.IntegerField(db_default=3, db_comment="Failures in all after which a person is needed.")
    prepared = models.BooleanField(db_default=False, db_comment="PREPARED: not to be claimed until it is activated.")
    stop_requested = models.BooleanField(db_default=False, db_comment="Pauses at the next safe point until cleared.")
    cancel_reason = models.JSONField(null=True, db_comment="Why it is or was to be cancelled; null if it is not.")
    rerun_requested = models.BooleanField(db_default=False, db_comment="A person allowed one run past the limit.")
    request_generation = models.IntegerField(db_default=1, db_comment="Raised by each repeated request.")
    running_generation = models.IntegerField(db_default=0, db_comment="The request that the cursor belongs to.")

    running_attempt = models.IntegerField(db_default=0, db_comment="The fencing token: +1 at each claim, never reset.")
    progress_attempt = models.IntegerField(db_default=0, db_comment="The last attempt that committed progress.")
    worker = models.CharField(max_length=100, db_default="", db_comment="Host and process of the latest attempt.")
    trigger = models.CharField(max_length=10, db_default="", db_comment=f"Of the latest attempt: {codes(Trigger)}.")
    claimed_at = models.DateTimeField(null=True, db_comment="When the latest attempt began; null before the first.")
    lease_expires_at = models.DateTimeField(null=True, db_comment="When it may be taken over; null unless RUNNING.")
    waiting_since = models.DateTimeField(null=True, db_comment="Since when it is blocked; null if it is not.")

    cursor = models.JSONField(null=True, db_comment="Where the handler goes on; null at the start.")
    counters = models.JSONField(db_default={}, db_comment="Progress, counted in the commits that made it.")
    result = models.JSONField(null=True, db_comment="What the handler reported; null until then.")
    message = models.JSONField(null=True, db_comment="The masked error or the reason for waiting; null if none.")

    actor = models.CharField(max_length=100, db_comment="Who asked for the task.")
    actor_user_id = models.BigIntegerField(null=True, db_comment="That person; null for a service or the system.")
    actor_token_id = models.BigIntegerField(null=True, db_comment="The token that was used; null if none.")
    source = models.CharField(max_length=40, db_default="", db_comment="The way in: rest, command, schedule or task.")
    correlation_id = models.CharField(max_length=64, db_default="", db_comment="Of the request that caused it.")
    created_at = CreatedAtField()
    finished_at = models.DateTimeField(null=True, db_comment="When it succeeded or was cancelled; null until then.")

    objects: ClassVar[TaskManager] = TaskManager()
    intake: ClassVar[TaskIntake] = TaskIntake()

    class Meta:
        db_table = "fi_async_task"
        db_table_comment = "The only record of what has to be done. Finished rows stay: their codes stop repeats."
        constraints = [
            models.UniqueConstraint(name="task_code_once", fields=["task_code", "tenant"]),
            # PostgreSQL parses these anew for each statement, so they are as short as they can be.
            models.CheckConstraint(name="task_status_known", condition=Q(task_status__range=(0, 4))),
            models.CheckConstraint(
                name="task_leased_while_running", condition=Exact(Q(task_status=1), Q(lease_expires_at__isnull=False))
            ),
            models.CheckConstraint(
                name="task_finish_is_dated", condition=Exact(Q(task_status__in=[2, 4]), Q(finished_at__isnull=False))
            ),
            # Claims walk over dead index entries, so vacuum by their number, however many finished rows there are.
            Storage(
                name="task_storage",
                fillfactor=85,
                autovacuum_vacuum_scale_factor=0,
                autovacuum_vacuum_threshold=20_000,
                vacuum_index_cleanup=1,
            ),
        ]
        indexes = [
            models.Index(
                name="task_claimable",
                fields=["task_type", "tenant", "next_execute_time", "retry_count", "id"],
                condition=Q(task_status__in=[0, 3], stop_requested=False, prepared=False)
                & (Q(retry_count__lt=F("max_retry_count")) | Q(rerun_requested=True)),
            ),
            models.Index(name="task_unfinished", fields=["task_status", "id"], condition=Q(task_status__in=[0, 1, 3])),
            models.Index(name="task_by_business_key", fields=["business_key"]),
            models.Index(name="task_by_order", fields=["order_id"], condition=Q(order_id__isnull=False)),
        ]

    @property
    def is_finished(self) -> bool:
        return self.task_status not in UNFINISHED

    @property
    def is_exhausted(self) -> bool:
        return self.task_status == TaskStatus.FAILED and self.retry_count >= self.max_retry_count

    @property
    def is_cancelling(self) -> bool:
        return self.task_status == TaskStatus.RUNNING and self.cancel_reason is not None


class AttemptManager(models.Manager["TaskAttempt"]):
    def prune(self, tenant_id: int, before: datetime) -> int:
        """Delete the attempts that ended before that time, in short transactions."""
        ids = self.aggregate(first=models.Min("task_id", default=0), last=models.Max("task_id", default=0))
        return sum(
            sql.execute(
                """
                DELETE FROM fi_async_task_attempt a USING fi_async_task t
                WHERE a.task_id BETWEEN %(first)s AND %(last)s AND t.id BETWEEN %(first)s AND %(last)s
                  AND t.id = a.task_id AND t.tenant_id = %(tenant_id)s AND a.ended_at < %(before)s
                """,
                {"first": first, "last": first + PRUNE_TASKS - 1, "tenant_id": tenant_id, "before": before},
            )
            for first in range(ids["first"], ids["last"] + 1, PRUNE_TASKS)
        )


class TaskAttempt(models.Model):
    pk = models.CompositePrimaryKey("task_id", "attempt")
    task = models.ForeignKey(
        Task, models.DO_NOTHING, related_name="attempts", db_index=False, db_constraint=False, db_comment="The task."
    )
    attempt = models.IntegerField(db_comment="The task's running_attempt at the time.")
    trigger = models.CharField(max_length=10, db_comment=codes(Trigger))
    worker = models.CharField(max_length=100, db_comment="Host and process.")
    started_at = models.DateTimeField(db_comment="When it was claimed.")
    ended_at = models.DateTimeField(db_default=DbNow(), db_comment="When it ended, or was found lost.")
    outcome = models.CharField(max_length=20, db_comment=codes(Outcome))
    message = models.JSONField(null=True, db_comment="The masked error or the reason; null if none.")

    objects: ClassVar[AttemptManager] = AttemptManager()

    class Meta:
        db_table = "fi_async_task_attempt"
        db_table_comment = "One ended attempt at a task, kept for TASK_ATTEMPT_RETENTION_DAYS."
        indexes = [models.Index(name="attempt_lost", fields=["ended_at"], condition=Q(outcome="LEASE_EXPIRED"))]
