from django.db import models

from core.tables import CreatedAtField, MoneyField, MonthField, Storage, choices, codes, one_of
from payments.billing.models.accounts import Account, PartnerAccount
from payments.billing.models.columns import ScopeModel, copied_key, id_is_scope
from payments.rules.status import PaymentStatus, QueryStatus, RentCheck, StatusRule


class _WithStatus(ScopeModel):
    """The conclusions that a refresh writes to both bills and the difference row. None of them is indexed."""

    locked_payment_order_id = models.BigIntegerField(null=True, db_comment="The order with a live lock; or null.")
    locked_order_bill_id = models.BigIntegerField(null=True, db_comment="That order's line; or null.")
    payment_status_time = models.DateTimeField(null=True, db_comment="When the status last changed; null with none.")
    payment_status = models.SmallIntegerField(
        null=True, choices=choices(PaymentStatus), db_comment=f"{codes(PaymentStatus)}; null before the first refresh."
    )
    status_rule = models.SmallIntegerField(
        null=True, choices=choices(StatusRule), db_comment=f"Why: {codes(StatusRule)}; null with no status."
    )
    paid_amount = MoneyField(db_default=0, db_comment="The net payment results of this month, in yuan.")

    class Meta:
        abstract = True


class Bill(_WithStatus):
    account = models.ForeignKey(
        Account, models.PROTECT, related_name="+", db_index=False, db_comment="The platform account."
    )
    bill_yearmonth = MonthField(db_comment="The month billed, yyyymm.")
    rent = MoneyField(db_comment="The month's gross rent, in yuan.")

    class Meta:
        db_table = "fi_customer_bill"
        db_table_comment = "The platform's bill for one account and month."
        constraints = [
            id_is_scope("bill_id_is_scope", "bill_yearmonth"),
            one_of("bill_status_known", "payment_status", PaymentStatus),
            Storage(name="bill_storage", fillfactor=45),
        ]


class PartnerBill(_WithStatus):
    account = models.ForeignKey(
        PartnerAccount, models.PROTECT, related_name="+", db_index=False, db_comment="The partner account."
    )
    bill_yearmonth = MonthField(db_comment="The month billed, yyyymm.")
    pre_rent = MoneyField(db_comment="What the partner proposes to pay, net of deductions, in yuan.")
    deduction_amount = MoneyField(db_default=0, db_comment="What the partner deducts this month, in yuan.")
    version = models.IntegerField(db_default=1, db_comment="Raised each time the partner pushes other amounts.")
    history_paid = models.BooleanField(db_default=False, db_comment="Marked as paid before go-live.")

    class Meta:
        db_table = "fi_customer_bill_partner"
        db_table_comment = "The partner's bill for one account and month."
        constraints = [
            id_is_scope("partner_bill_id_is_scope", "bill_yearmonth"),
            one_of("partner_bill_status_known", "payment_status", PaymentStatus),
            Storage(name="partner_bill_storage", fillfactor=45),
        ]
        # Deductions are rare, so summing them visits few of an account's bills.
        indexes = [models.Index(name="partner_bill_deducting", fields=["id"], condition=~models.Q(deduction_amount=0))]


class Difference(_WithStatus):
    account = copied_key("payments.AccountGuard", "The account.")
    share_month = MonthField(db_comment="The month, yyyymm.")
    bill = copied_key("payments.Bill", "The platform's bill; null when there is none.", null=True)
    partner_bill = copied_key("payments.PartnerBill", "The partner's bill; null when there is none.", null=True)
    difference_amount = MoneyField(
        null=True, db_comment="rent - pre_rent - deduction_amount, in yuan; null when a bill is missing."
    )
    cumulative_paid_amount = MoneyField(db_default=0, db_comment="Opening paid + results through this month, in yuan.")
    current_payment_amount = MoneyField(
        null=True, db_comment="pre_rent - paid, in yuan; negative when overpaid, null with no partner bill."
    )
    pre_rent_check_result = models.SmallIntegerField(
        null=True, choices=choices(RentCheck), db_comment=f"{codes(RentCheck)}; null for history or an unknown cycle."
    )
    partner_query_status = models.SmallIntegerField(
        null=True, choices=choices(QueryStatus), db_comment=f"{codes(QueryStatus)}; null before the first refresh."
    )
    latest_payment_order_id = models.BigIntegerField(null=True, db_comment="The latest approved order; or null.")
    unqualified_flag = models.BooleanField(db_default=False, db_comment="Whether an unqualified verdict stands.")
    unqualified_reason = models.CharField(max_length=40, null=True, db_comment="That line's reason code; or null.")
    unqualified_payment_order_id = models.BigIntegerField(null=True, db_comment="That verdict's order; or null.")
    unqualified_time = models.DateTimeField(null=True, db_comment="When that verdict was given; or null.")

    class Meta:
        db_table = "fi_monthly_income_difference"
        db_table_comment = "One scope: both bills, their difference, and the checks on what is to be paid."
        constraints = [
            id_is_scope("difference_id_is_scope", "share_month"),
            one_of("difference_status_known", "payment_status", PaymentStatus),
            Storage(name="difference_storage", fillfactor=45),
        ]


class ScopeGuard(models.Model):
    id = models.BigIntegerField(primary_key=True, db_comment="The scope: account id * 1,000,000 + yyyymm.")
    tenant = copied_key("core.Tenant", "The tenant that owns the row.")
    version = models.BigIntegerField(db_default=1, db_comment="Raised when the scope's amounts or conclusions change.")

    class Meta:
        db_table = "fi_resident_income_payment_status_refresh_scope_guard"
        db_table_comment = "The version of a scope, by which a snapshot knows that it is behind."
        constraints = [Storage(name="scope_guard_storage", fillfactor=45)]


class Overpayment(ScopeModel):
    amount = MoneyField(db_comment="How much was paid above pre_rent, in yuan.")
    created_at = CreatedAtField()
    noted_amount = MoneyField(db_default=0, db_comment="The amount that the recovery note covers, in yuan.")
    recovery_note = models.TextField(null=True, db_comment="How the money is recovered; null until someone says.")
    noted_by = models.CharField(max_length=150, null=True, db_comment="Who wrote the note; null with none.")
    noted_at = models.DateTimeField(null=True, db_comment="When the note was written; null with none.")

    class Meta:
        db_table = "fi_resident_income_payment_overpayment"
        db_table_comment = "A scope that is paid above its pre_rent. The row goes when that is no longer so."
        indexes = [
            models.Index(
                name="overpayment_unnoted",
                fields=["tenant", "id"],
                condition=models.Q(amount__gt=models.F("noted_amount")),
            )
        ]
