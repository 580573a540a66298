from django.db import models
from django.db.models import F, Q

from core import records, sql
from core.money import to_fen
from core.tables import CreatedAtField, MoneyField, MonthField, TenantModel, choices, codes, never_deleted, one_of
from payments.rules.order_states import LineCounts, OrderKind, OrderStatus, PaymentType, PushStatus
from payments.rules.side_effects import ReviewIdentity


class PaymentTotals(models.Model):
    """What is to be paid and what has been, for a whole order or one company's share of it."""

    payable_count = models.IntegerField(default=0, db_comment="Number of PAYABLE lines.")
    payable_amount = MoneyField(default=0, db_comment="Sum of the PAYABLE lines.")
    settled_count = models.IntegerField(default=0, db_comment="Payable lines that have a result.")
    paid_count = models.IntegerField(default=0, db_comment="Payable lines paid in full.")
    cancelled_count = models.IntegerField(default=0, db_comment="Payable lines whose payment was cancelled whole.")
    paid_amount = MoneyField(default=0, db_comment="Really paid on the settled lines, net of returns and reversals.")

    class Meta:
        abstract = True

    @property
    def line_counts(self) -> LineCounts:
        return LineCounts(self.payable_count, self.settled_count, self.paid_count, self.cancelled_count)


class OrderManager(models.Manager["Order"]):
    def lock(self, order_id: int, *, wait: bool = True) -> "Order":
        """Locks the order's row, without blocking inserts that only refer to it."""
        return records.lock(Order, order_id, wait=wait)

    def of_payout_file(self, tenant_id: int, file_no: str, period: int) -> "Order | None":
        """The order with this identity. Another upload of the same file waits here until the transaction ends."""
        sql.execute("SELECT pg_advisory_xact_lock(hashtextextended(%s, %s))", [f"{file_no} {period}", tenant_id])
        return self.filter(tenant_id=tenant_id, file_no=file_no, settlement_month=period, failure__isnull=True).first()


class Order(TenantModel, PaymentTotals):
    order_no = models.CharField(max_length=32, unique=True, db_comment="Number with a random part; never reused.")
    kind = models.CharField(
        max_length=8, choices=choices(OrderKind), db_comment=f"Where its lines come from: {codes(OrderKind)}."
    )
    partner = models.ForeignKey(
        "partners.Partner",
        models.PROTECT,
        null=True,
        db_column="partner_org_id",
        related_name="+",
        db_comment="The partner whose bills it pays; null for a payout order.",
    )
    partner_no = models.TextField(default="", db_comment="The partner's number, frozen for all lines; or empty.")
    partner_name = models.TextField(default="", db_comment="The partner's name, frozen for all lines; or empty.")
    settlement_month = MonthField(db_comment="yyyymm that decides the cutoff; the pay period of a payout order.")
    payment_type = models.SmallIntegerField(
        choices=choices(PaymentType), db_comment=f"How it is paid: {codes(PaymentType)}."
    )
    status = models.SmallIntegerField(
        choices=choices(OrderStatus), default=OrderStatus.ASSEMBLING, db_comment=f"{codes(OrderStatus)}."
    )
    data_version = models.IntegerField(default=1, db_comment="Version of its lines, from 1.")
    submit_round = models.IntegerField(default=1, db_comment="How many times it was put up for review, from 1.")
    review_plan_id = models.CharField(max_length=200, db_comment="Names this round at the review service.")
    approval_attempt = models.IntegerField(
        null=True, db_comment="Highest attempt taken in this round, which fences lower ones; null before any."
    )
    line_count = models.IntegerField(default=0, db_comment="Lines of the current version, numbered 1 to this.")
    unqualified_count = models.IntegerField(default=0, db_comment="Number of UNQUALIFIED lines.")
    unqualified_amount = MoneyField(default=0, db_comment="Sum of the UNQUALIFIED lines.")
    largest_amount = MoneyField(default=0, db_comment="Its largest payable line, which bounds how finely it splits.")
    warning_count = models.IntegerField(default=0, db_comment="Lines that are pointed out to the reviewer.")
    left_out_count = models.IntegerField(default=0, db_comment="Entries of its left-out report.")
    push_status = models.SmallIntegerField(
        choices=choices(PushStatus),
        default=PushStatus.NOT_PUSHED,
        db_comment=f"What the bank took, which is not what it paid: {codes(PushStatus)}.",
    )
    pushed_amount = MoneyField(default=0, db_comment="Sum that the bank took for payment.")
    pay_not_before = models.DateTimeField(null=True, db_comment="Nothing is sent before this time; null for at once.")
    split_amount = MoneyField(null=True, db_comment="Largest single payment, frozen at approval; null for no split.")
    batch_size = models.IntegerField(null=True, db_comment="Details per batch, frozen at approval; null before.")
    follow_up_of = models.ForeignKey(
        "self",
        models.PROTECT,
        null=True,
        related_name="follow_ups",
        db_comment="The order whose unpaid lines it re-issues; null for a first order.",
    )
    file_no = models.CharField(max_length=100, null=True, db_comment="The caller's payout file number, or null.")
    file_digest = models.TextField(null=True, db_comment="SHA-256 of the payout file and its company's id, or null.")
    payee_digest = models.CharField(
        max_length=32, null=True, db_comment="Digest of a payout file's cards and amounts in any order, or null."
    )
    duplicate_of = models.ForeignKey(
        "self",
        models.PROTECT,
        null=True,
        db_index=False,
        related_name="+",
        db_comment="An earlier order with the same payees, amounts and period; null when there is none.",
    )
    duplicate_confirmed_by = models.TextField(
        null=True, db_comment="Who confirmed that a suspected duplicate is meant; null until then."
    )
    file_notes = models.JSONField(default=list, db_comment="Messages about what was in the payout file but not read.")
    failure = models.JSONField(null=True, db_comment="Why assembly was given up, as a message; null when it was not.")
    created_by = models.TextField(db_comment="Name of the person or token that made it.")
    created_at = CreatedAtField()
    submitted_at = models.DateTimeField(null=True, db_comment="When it last entered review; null before that.")
    approved_at = models.DateTimeField(null=True, db_comment="When its approval was finalized; null before that.")

    objects = OrderManager()

    class Meta:
        db_table = "fi_resident_income_payment_order"
        db_table_comment = "A payment order: lines that are reviewed together and then paid."
        indexes = [
            models.Index(fields=["tenant", "status", "id"], name="order_by_status"),
            models.Index(fields=["payee_digest"], condition=Q(payee_digest__isnull=False), name="order_by_payees"),
        ]
        constraints = [
            one_of("order_kind_known", "kind", OrderKind),
            one_of("order_status_known", "status", OrderStatus),
            one_of("order_payment_type_known", "payment_type", PaymentType),
            one_of("order_push_status_known", "push_status", PushStatus),
            models.CheckConstraint(
                name="order_of_bills_has_partner", condition=Q(kind=OrderKind.PAYOUT) | Q(partner__isnull=False)
            ),
            models.CheckConstraint(
                name="order_pushed_only_when_approved",
                condition=Q(push_status=PushStatus.NOT_PUSHED) | Q(approved_at__isnull=False),
            ),
            models.CheckConstraint(
                name="order_paid_within_payable",
                condition=Q(paid_amount__range=(0, F("payable_amount")), settled_count__lte=F("payable_count")),
            ),
            # A file that could not be read gives its number back, so that the corrected file can use it.
            models.UniqueConstraint(
                name="order_one_per_payout_file",
                fields=["tenant", "file_no", "settlement_month"],
                condition=Q(file_no__isnull=False, failure__isnull=True),
            ),
        ]
        triggers = [never_deleted()]

    @property
    def review_identity(self) -> ReviewIdentity:
        """Of the attempt that was taken last, or else of a first one."""
        attempt = self.approval_attempt or 1
        return ReviewIdentity(self.id, self.data_version, self.review_plan_id, self.submit_round, attempt)

    @property
    def split_fen(self) -> int | None:
        return to_fen(self.split_amount) if self.split_amount else None

    @property
    def assembly_task_code(self) -> str:
        """A small order is assembled at once, and has no such task."""
        return f"ORDER_ASSEMBLE:{self.order_no}:{self.submit_round}"

    @property
    def is_held_as_duplicate(self) -> bool:
        return self.status == OrderStatus.ASSEMBLING and self.duplicate_of_id is not None and self.submitted_at is None


class OrderCompanyManager(models.Manager["OrderCompany"]):
    def of(self, order_id: int, company_id: int) -> "OrderCompany | None":
        return records.first(OrderCompany, "WHERE order_id = %s AND company_id = %s", [order_id, company_id])


class OrderCompany(TenantModel, PaymentTotals):
    order = models.ForeignKey(Order, models.CASCADE, db_index=False, related_name="companies", db_comment="Its order.")
    company = models.ForeignKey(
        "payments.ProjectCompany", models.PROTECT, db_index=False, related_name="+", db_comment="The paying company."
    )
    company_no = models.TextField(db_comment="The company's number when the order was submitted.")
    company_name = models.TextField(db_comment="The company's name when the order was submitted.")
    pay_account_number = models.TextField(db_comment="Its paying account when the order was submitted.")
    pay_account_name = models.TextField(db_comment="Holder of that account.")
    pay_open_bank = models.TextField(db_comment="Bank of that account.")

    objects = OrderCompanyManager()

    class Meta:
        db_table = "fi_resident_income_payment_order_project_payment"
        db_table_comment = "One project company's share of an order's current version, and the account that pays it."
        constraints = [models.UniqueConstraint(name="order_company_once", fields=["order", "company"])]
