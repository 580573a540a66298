from collections.abc import Sequence

from django.db import models

from core import sql
from core.tables import CreatedAtField, MoneyField, MonthField, Storage, child_of, choices, codes, one_of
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
        Account,
        models.DO_NOTHING,
        related_name="+",
        db_index=False,
        db_constraint=False,
        db_comment="The platform account.",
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
        triggers = child_of(Account._meta.db_table, "account_id")


class PartnerBill(_WithStatus):
    account = models.ForeignKey(
        PartnerAccount,
        models.DO_NOTHING,
        related_name="+",
        db_index=False,
        db_constraint=False,
        db_comment="The partner account.",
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
        triggers = child_of(PartnerAccount._meta.db_table, "account_id")


class DifferenceManager(models.Manager["Difference"]):
    def link(self, scope_ids: Sequence[int]) -> None:
        """Create or update the difference rows of scopes that have a bill."""
        sql.execute(
            f"""
            INSERT INTO {self.model._meta.db_table} (
                id, tenant_id, partner_org_id, station_id, account_id, share_month,
                bill_id, partner_bill_id, difference_amount
            )
            SELECT wanted.id, coalesce(b.tenant_id, p.tenant_id), coalesce(b.partner_org_id, p.partner_org_id),
                   coalesce(b.station_id, p.station_id), coalesce(b.account_id, p.account_id),
                   coalesce(b.bill_yearmonth, p.bill_yearmonth), b.id, p.id, b.rent - p.pre_rent - p.deduction_amount
            FROM unnest(%s::bigint[]) AS wanted (id)
            LEFT JOIN LATERAL (SELECT * FROM {Bill._meta.db_table} WHERE id = wanted.id LIMIT 1) AS b ON true
            LEFT JOIN LATERAL (SELECT * FROM {PartnerBill._meta.db_table} WHERE id = wanted.id LIMIT 1) AS p ON true
            WHERE b.id IS NOT NULL OR p.id IS NOT NULL
            ON CONFLICT (id) DO UPDATE SET bill_id = excluded.bill_id, partner_bill_id = excluded.partner_bill_id,
                                           difference_amount = excluded.difference_amount
            """,
            [sql.int_array(scope_ids)],
        )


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

    objects = DifferenceManager()

    class Meta:
        db_table = "fi_monthly_income_difference"
        db_table_comment = "One scope: both bills, their difference, and the checks on what is to be paid."
        constraints = [
            id_is_scope("difference_id_is_scope", "share_month"),
            one_of("difference_status_known", "payment_status", PaymentStatus),
            Storage(name="difference_storage", fillfactor=45),
        ]


class ScopeGuardManager(models.Manager["ScopeGuard"]):
    def raise_versions(self, scope_ids: Sequence[int], *, tenant_id: int) -> None:
        """The caller holds the account guards, so nobody else can be adding the rows that are missing."""
        table = self.model._meta.db_table
        raised = sql.column(
            f"UPDATE {table} SET version = version + 1 WHERE id = {sql.ANY_KEY} RETURNING id",
            [sql.int_array(scope_ids)],
        )
        if len(raised) < len(scope_ids):
            sql.execute(
                f"INSERT INTO {table} (id, tenant_id) SELECT unnest(%s::bigint[]), %s::bigint",
                [sql.int_array(sorted(set(scope_ids).difference(raised))), tenant_id],
            )


class ScopeGuard(models.Model):
    id = models.BigIntegerField(primary_key=True, db_comment="The scope: account id * 1,000,000 + yyyymm.")
    tenant = copied_key("core.Tenant", "The tenant that owns the row.")
    version = models.BigIntegerField(db_default=1, db_comment="Raised when the scope's amounts or conclusions change.")

    objects = ScopeGuardManager()

    class Meta:
        db_table = "fi_resident_income_payment_status_refresh_scope_guard"
        db_table_comment = "The version of a scope, by which a snapshot knows that it is behind."
        constraints = [Storage(name="scope_guard_storage", fillfactor=45)]


class OverpaymentManager(models.Manager["Overpayment"]):
    def unnoted(self) -> models.QuerySet["Overpayment"]:
        return self.filter(amount__gt=models.F("noted_amount"))

    def keep_up(self, overpaid: Sequence[tuple[int, int]]) -> None:
        """Each pair is a scope and the fen by which it is overpaid now; 0 removes it."""
        given, params = sql.unnest({"id": "bigint", "amount": "fen"}, [pair for pair in overpaid if pair[1]])
        sql.execute(
            f"""
            INSERT INTO {self.model._meta.db_table} (id, tenant_id, partner_org_id, station_id, amount)
            SELECT id, tenant_id, partner_org_id, station_id, v.amount
            FROM {given} JOIN {Difference._meta.db_table} USING (id)
            ON CONFLICT (id) DO UPDATE SET amount = excluded.amount
            """,
            params,
        )
        self.filter(id__in=[scope for scope, fen in overpaid if not fen]).delete()


class Overpayment(ScopeModel):
    amount = MoneyField(db_comment="How much was paid above pre_rent, in yuan.")
    created_at = CreatedAtField()
    noted_amount = MoneyField(db_default=0, db_comment="The amount that the recovery note covers, in yuan.")
    recovery_note = models.TextField(null=True, db_comment="How the money is recovered; null until someone says.")
    noted_by = models.CharField(max_length=150, null=True, db_comment="Who wrote the note; null with none.")
    noted_at = models.DateTimeField(null=True, db_comment="When the note was written; null with none.")

    objects = OverpaymentManager()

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
