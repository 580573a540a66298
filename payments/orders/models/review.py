from django.db import models
from django.db.models import F, Q

from core import records, sql
from core.masking import mask_cards_in
from core.tables import CreatedAtField, MoneyField, TenantModel, append_only, choices, codes, one_of
from payments.orders.models.order import Order
from payments.rules.order_states import MainTaskStatus, OrderStatus, ReviewAction, ReviewPhase
from payments.rules.side_effects import ReviewIdentity


class OfOneRound(TenantModel):
    order = models.ForeignKey(Order, models.CASCADE, db_index=False, related_name="+", db_comment="The order.")
    data_version = models.IntegerField(db_comment="The version of its lines.")
    review_plan_id = models.CharField(max_length=200, db_comment="Names the round at the review service.")
    submit_round = models.IntegerField(db_comment="The round of review, from 1.")
    created_at = CreatedAtField()

    class Meta:
        abstract = True


class ReviewProgressManager(models.Manager["ReviewProgress"]):
    def lock(self, progress_id: int) -> "ReviewProgress":
        return records.lock(ReviewProgress, progress_id)

    def of_tenant(self, tenant_id: int, progress_id: int) -> "ReviewProgress | None":
        return records.first(ReviewProgress, "WHERE id = %s AND tenant_id = %s", [progress_id, tenant_id])

    def finalized_approvals(self) -> models.QuerySet["ReviewProgress"]:
        return self.filter(passed=True, main_task_status=MainTaskStatus.SUCCESS)


class ReviewProgress(OfOneRound):
    approval_attempt = models.IntegerField(db_comment="The reviewer's attempt; a higher one fences a lower one.")
    passed = models.BooleanField(db_comment="The verdict: true approves, false rejects.")
    approver = models.TextField(db_comment="The person who gave the verdict.")
    received_from = models.TextField(db_comment="The token or person that delivered it.")
    comment = models.TextField(db_comment="The reviewer's words; may be empty.")
    expected_amount = MoneyField(null=True, db_comment="What the reviewer agreed to pay; may be null on a rejection.")
    excluded_lines = models.JSONField(db_comment="The reviewer's reason by line number, for lines not to be paid.")
    follows_attempt = models.BooleanField(db_comment="Whether an earlier attempt may have changed the round's lines.")
    main_task_status = models.TextField(
        choices=choices(MainTaskStatus),
        default=MainTaskStatus.PROCESSING,
        db_comment=f"{codes(MainTaskStatus)}. SUCCESS means that FINALIZE has committed.",
    )
    finalize_time = models.DateTimeField(null=True, db_comment="When FINALIZE committed; null before.")
    line_total = models.IntegerField(db_comment="Lines of the order.")
    line_success = models.IntegerField(default=0, db_comment="Lines that are in their target state.")
    lock_release_total = models.IntegerField(default=0, db_comment="Unqualified lines whose locks must be released.")
    lock_release_success = models.IntegerField(default=0, db_comment="How many of those have been.")
    refresh_shard_total = models.IntegerField(default=0, db_comment="Refresh shards written by FINALIZE.")
    refresh_shard_success = models.IntegerField(default=0, db_comment="How many of those have finished.")

    objects = ReviewProgressManager()

    class Meta:
        db_table = "fi_resident_income_payment_review_callback_progress"
        db_table_comment = "One verdict for one review identity, and how far it has been carried out."
        constraints = [
            one_of("review_main_status_known", "main_task_status", MainTaskStatus),
            models.UniqueConstraint(name="review_attempt_once", fields=["order", "submit_round", "approval_attempt"]),
            models.UniqueConstraint(
                name="review_round_finalized_once",
                fields=["order", "submit_round"],
                condition=Q(main_task_status=MainTaskStatus.SUCCESS),
            ),
            models.CheckConstraint(
                name="review_success_has_time",
                condition=Q(main_task_status=MainTaskStatus.SUCCESS, finalize_time__isnull=False)
                | (~Q(main_task_status=MainTaskStatus.SUCCESS) & Q(finalize_time__isnull=True)),
            ),
        ]

    @property
    def identity(self) -> ReviewIdentity:
        return ReviewIdentity(
            self.order_id, self.data_version, self.review_plan_id, self.submit_round, self.approval_attempt
        )

    @property
    def task_code(self) -> str:
        """Of the task that carries it out."""
        return f"REVIEW_CALLBACK:{self.order_id}:{self.submit_round}:{self.approval_attempt}"

    @property
    def exclusions(self) -> dict[int, str]:
        return {int(line_no): reason for line_no, reason in self.excluded_lines.items()}

    @property
    def is_finalized(self) -> bool:
        return self.main_task_status == MainTaskStatus.SUCCESS and self.finalize_time is not None

    @property
    def phase(self) -> ReviewPhase:
        """The first phase that is not complete."""
        if not self.is_finalized:
            return ReviewPhase.LINES if self.line_success < self.line_total else ReviewPhase.FINALIZE
        if self.lock_release_success < self.lock_release_total:
            return ReviewPhase.LOCK_RELEASE
        return ReviewPhase.REFRESH if self.refresh_shard_success < self.refresh_shard_total else ReviewPhase.DONE


class ApprovalRecord(TenantModel):
    order = models.OneToOneField(Order, models.CASCADE, related_name="approval", db_comment="The approved order.")
    progress = models.OneToOneField(
        ReviewProgress, models.CASCADE, related_name="approval", db_comment="The verdict, with its review identity."
    )
    approver = models.TextField(db_comment="The person who approved it.")
    payable_count = models.IntegerField(db_comment="Lines approved for payment.")
    payable_amount = MoneyField(db_comment="Sum approved for payment.")
    unqualified_count = models.IntegerField(db_comment="Lines found unqualified.")
    unqualified_amount = MoneyField(db_comment="Sum of the unqualified lines.")
    created_at = CreatedAtField()

    class Meta:
        db_table = "fi_resident_income_payment_approval_record"
        db_table_comment = "What exactly was approved, and by whom. Append-only; at most one for an order."
        triggers = [append_only()]


class ReviewLogManager(models.Manager["ReviewLog"]):
    def queue_for_submission(self, tenant_id: int) -> None:
        """Makes a tenant's submissions commit in the order of their ids, so that a feed cursor never passes one."""
        sql.execute("SELECT pg_advisory_xact_lock(hashtextextended('review feed', %s))", [tenant_id])

    def note(self, order: Order, action: ReviewAction, *, person: str, comment: str = "") -> None:
        self.create(
            tenant_id=order.tenant_id,
            order=order,
            data_version=order.data_version,
            review_plan_id=order.review_plan_id,
            submit_round=order.submit_round,
            action=action,
            person=person,
            comment=mask_cards_in(comment),
            payable_amount=order.payable_amount,
        )

    def awaiting_review(self) -> models.QuerySet["ReviewLog"]:
        return self.filter(
            action=ReviewAction.SUBMITTED,
            order__status=OrderStatus.IN_REVIEW,
            order__submit_round=F("submit_round"),
            order__approval_attempt=None,
        )

    def makers(self, order: Order) -> set[str]:
        """Everyone who made the order or put it up for review."""
        submissions = self.filter(order=order, action=ReviewAction.SUBMITTED)
        people = [order.created_by, order.duplicate_confirmed_by, *submissions.values_list("person", flat=True)]
        return {person for person in people if person}


class ReviewLog(OfOneRound):
    action = models.TextField(choices=choices(ReviewAction), db_comment=f"{codes(ReviewAction)}.")
    person = models.TextField(db_comment="Who did it.")
    comment = models.TextField(db_comment="Their words; may be empty.")
    payable_amount = MoneyField(db_comment="The order's payable sum at that moment.")

    objects = ReviewLogManager()

    class Meta:
        db_table = "fi_resident_income_payment_review_log"
        db_table_comment = "An order's way through review. Append-only; its SUBMITTED rows are the review feed."
        triggers = [append_only()]
        constraints = [
            one_of("review_log_action_known", "action", ReviewAction),
            models.UniqueConstraint(name="review_log_action_once", fields=["order", "submit_round", "action"]),
        ]
