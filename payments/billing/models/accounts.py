from collections.abc import Iterable

from django.db import models

from core import sql
from core.tables import MoneyField, MonthField, Storage, TenantModel, child_of, never_deleted
from partners.models import Partner
from payments.billing.models.columns import copied_key, partner_key, station_key
from payments.billing.models.parties import ProjectCompany, Station


class AccountGuardManager(models.Manager["AccountGuard"]):
    def lock(self, account_ids: Iterable[int]) -> set[int]:
        """Lock the guards until the transaction ends, in key order, and return the accounts that are on hold.

        A transaction takes all its guards in one call, and reads the accounts' facts only afterwards.
        """
        if not (wanted := set(account_ids)):
            return set()
        locked = sql.rows(
            f"""SELECT id, hold_reason IS NOT NULL FROM {self.model._meta.db_table}
                WHERE id = {sql.ANY_KEY} ORDER BY id FOR NO KEY UPDATE""",
            [sql.int_array(wanted)],
            prepare=sql.are_few(wanted),
        )
        return {account_id for account_id, on_hold in locked if on_hold}

    def lock_selected(self, select_ids: str) -> None:
        """Like `lock`, for more accounts than a process should hold."""
        sql.execute(
            f"""
            SELECT count(*) FROM (
                SELECT FROM {self.model._meta.db_table} WHERE id IN ({select_ids}) ORDER BY id FOR NO KEY UPDATE
            ) AS locked
            """
        )

    def by_partner(self, account_ids: Iterable[int]) -> dict[int, list[int]]:
        return dict(
            sql.rows(
                f"""
                SELECT partner_org_id, array_agg(id) FROM {self.model._meta.db_table}
                WHERE id = ANY(%s::bigint[]) GROUP BY partner_org_id ORDER BY partner_org_id
                """,
                [sql.int_array(account_ids)],
            )
        )

    def page(self, partner_id: int, *, after_id: int, limit: int) -> list[int]:
        """The partner's next account ids, of both kinds, in the one order in which they are walked."""
        # Comparing rows leaves the planner only the index that starts with the partner.
        return sql.column(
            f"""
            SELECT id FROM {self.model._meta.db_table}
            WHERE (partner_org_id, id) > (%(partner)s, %(after)s) AND partner_org_id <= %(partner)s
            ORDER BY partner_org_id, id LIMIT %(limit)s
            """,
            {"partner": partner_id, "after": after_id, "limit": limit},
        )

    def ranges(self, partner_id: int, count: int) -> list[tuple[int, int]]:
        """The partner's accounts in at most `count` equal ranges, each as its last id and its size."""
        return sql.rows(
            f"""
            SELECT max(id), count(*) FROM (
                SELECT id, ntile(%s::int) OVER (ORDER BY id) AS tile FROM {self.model._meta.db_table}
                WHERE partner_org_id = %s
            ) AS tiled GROUP BY tile ORDER BY tile
            """,
            [count, partner_id],
        )


class AccountGuard(TenantModel):
    """One station under one partner. Its id is the account id of both the platform's and the partner's account."""

    station = models.ForeignKey(
        Station, models.DO_NOTHING, related_name="+", db_index=False, db_constraint=False, db_comment="The station."
    )
    partner = models.ForeignKey(
        Partner,
        models.PROTECT,
        related_name="+",
        db_column="partner_org_id",
        db_index=False,
        db_constraint=False,
        db_comment="The partner.",
    )
    hold_reason = models.TextField(null=True, db_comment="Why nothing is ordered or sent; null when not on hold.")
    held_by = models.CharField(max_length=150, null=True, db_comment="Who put it on hold; null when not on hold.")
    held_at = models.DateTimeField(null=True, db_comment="Since when it is on hold; null when not on hold.")
    named_refresh = copied_key(
        "payments.Refresh", "The latest bulk refresh that listed this account and named a month; or null.", null=True
    )

    objects = AccountGuardManager()

    class Meta:
        db_table = "fi_resident_income_payment_status_refresh_account_guard"
        db_table_comment = "One row per station and partner, locked by every writer of its bills, locks or totals."
        constraints = [
            models.UniqueConstraint(name="account_guard_once", fields=["station", "partner"]),
            Storage(name="account_guard_storage", fillfactor=90),
        ]
        indexes = [
            models.Index(name="account_guard_by_partner", fields=["partner", "id"]),
            models.Index(name="account_guard_on_hold", fields=["id"], condition=models.Q(hold_reason__isnull=False)),
        ]
        triggers = [*child_of(Station._meta.db_table, "station_id"), never_deleted()]


class _AccountSide(models.Model):
    tenant = copied_key("core.Tenant", "The tenant that owns the row.")
    partner = partner_key()
    station = station_key()
    payee_name = models.CharField(max_length=200, db_collation="C", db_comment="Who is paid; empty if not known.")
    payee_card = models.CharField(max_length=64, db_collation="C", db_comment="The payee's card; empty if not known.")
    payee_bank = models.CharField(max_length=200, db_default="", db_comment="The payee's bank; empty if not known.")
    opening_paid_amount = MoneyField(db_default=0, db_comment="The latest valid opening paid entry, in yuan.")
    cumulative_deduction_amount = MoneyField(
        db_default=0, db_comment="Opening deduction + the deductions of all partner bills, in yuan."
    )
    payment_result_paid_amount = MoneyField(db_default=0, db_comment="The net sum of payment results, in yuan.")
    paid_amount = MoneyField(db_default=0, db_comment="Opening paid + payment results, in yuan.")
    withheld_unpaid_rent_amount = MoneyField(
        db_default=0, db_comment="Payable - deduction - paid, at least 0, in yuan."
    )

    class Meta:
        abstract = True


class Account(_AccountSide):
    guard = models.OneToOneField(
        AccountGuard,
        models.DO_NOTHING,
        primary_key=True,
        db_constraint=False,
        related_name="account",
        db_column="id",
        db_comment="The account id: that of its guard.",
    )
    company = models.ForeignKey(
        ProjectCompany,
        models.PROTECT,
        related_name="+",
        db_index=False,
        db_constraint=False,
        db_comment="The project company that pays.",
    )
    income_start_month = MonthField(db_comment="The first month with rent, yyyymm.")
    income_end_month = MonthField(null=True, db_comment="The last month with rent, yyyymm; null while it runs on.")
    filing_mode = models.CharField(
        max_length=64, null=True, db_comment="How the station is filed, for COMPOSITE cycles; null if not known."
    )
    opening_deduction_amount = MoneyField(db_default=0, db_comment="The latest valid opening deduction, in yuan.")
    current_payable_cutoff_month = MonthField(
        null=True, db_comment="The last month due, yyyymm; null before a refresh or where it cannot be worked out."
    )
    current_payable_amount = MoneyField(db_default=0, db_comment="Gross rent from income start to cutoff, in yuan.")
    bill_missing_flag = models.BooleanField(db_default=False, db_comment="Whether a month due has no platform bill.")
    bill_missing_months = models.TextField(null=True, db_comment="Those months, joined by commas; null with none.")

    class Meta:
        db_table = "fi_customer_account"
        db_table_comment = "The platform's account of one station under one partner, with its totals."
        constraints = [
            models.CheckConstraint(
                name="account_income_period", condition=models.Q(income_end_month__gte=models.F("income_start_month"))
            ),
            Storage(name="account_storage", fillfactor=45),
        ]
        indexes = [
            models.Index(name="account_by_payee_name", fields=["payee_name"]),
            models.Index(name="account_by_payee_card", fields=["payee_card"]),
        ]
        triggers = [*child_of(AccountGuard._meta.db_table, "id"), never_deleted()]


class PartnerAccount(_AccountSide):
    guard = models.OneToOneField(
        AccountGuard,
        models.DO_NOTHING,
        primary_key=True,
        db_constraint=False,
        related_name="partner_account",
        db_column="id",
        db_comment="The account id: that of its guard.",
    )
    partner_station_no = models.CharField(
        max_length=64, db_collation="C", db_comment="The station's number at the partner."
    )
    company = models.ForeignKey(
        ProjectCompany,
        models.PROTECT,
        null=True,
        related_name="+",
        db_index=False,
        db_constraint=False,
        db_comment="The company that pays months with no platform bill; null if not given.",
    )
    latest_deduction_month = MonthField(null=True, db_comment="The latest month with a deduction; null with none.")

    class Meta:
        db_table = "fi_customer_account_partner"
        db_table_comment = "The partner's account of one station. Its payee is the one who is paid."
        constraints = [Storage(name="partner_account_storage", fillfactor=45)]
        indexes = [
            models.Index(name="partner_account_by_station", fields=["partner_station_no"]),
            models.Index(name="partner_account_by_name", fields=["payee_name"]),
            models.Index(name="partner_account_by_card", fields=["payee_card"]),
        ]
        triggers = [*child_of(AccountGuard._meta.db_table, "id"), never_deleted()]


class ShareRule(models.Model):
    account = models.OneToOneField(
        Account,
        models.DO_NOTHING,
        primary_key=True,
        db_constraint=False,
        related_name="share",
        db_comment="The platform account.",
    )
    tenant = copied_key("core.Tenant", "The tenant that owns the row.")
    share_rule = models.CharField(max_length=64, db_comment="The rule's name, as the partner's cycle table gives it.")

    class Meta:
        db_table = "fi_customer_share_rule"
        db_table_comment = "How an account's income is shared. With the filing mode, it picks a COMPOSITE cycle."
        triggers = child_of(Account._meta.db_table, "account_id")
