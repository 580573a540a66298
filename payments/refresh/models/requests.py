from enum import StrEnum

from django.contrib.postgres.fields import ArrayField
from django.db import models

from asynctasks.models import Task
from core import sql
from core.money import to_fen
from core.tables import CreatedAtField, MoneyField, MonthField, TenantModel, choices, codes, one_of
from partners.models import Partner
from payments.billing.models.columns import copied_key, partner_key
from payments.rules.strategies import BulkType, Selection, StationFilter, Strategy, months_by_account


class Refresh(TenantModel):
    """One request for a bulk refresh. Its work is done by sibling tasks, each on accounts of its own."""

    partner = models.ForeignKey(
        Partner, models.PROTECT, related_name="+", db_column="partner_org_id", db_comment="The partner."
    )
    request_key = models.CharField(max_length=128, db_comment="Type, partner, month, digest of the targets and cause.")
    bulk_type = models.CharField(max_length=40, choices=choices(BulkType), db_comment=codes(BulkType))
    cause = models.CharField(max_length=60, db_comment="The period, import, config version or request behind it.")
    station_filter_mode = models.CharField(
        max_length=20, choices=choices(StationFilter), db_comment=codes(StationFilter)
    )
    whole_partner = models.BooleanField(db_comment="Whether it takes every account of the partner.")
    current_month = MonthField(db_comment="The month it works from, yyyymm, fixed when it was requested.")
    names_month = models.BooleanField(db_comment="Whether later refreshes of its accounts keep to current_month.")
    active = models.BooleanField(db_default=True, db_comment="False for a PREPARED refresh until it is activated.")
    strategy = models.CharField(max_length=30, choices=choices(Strategy), db_comment=codes(Strategy))
    from_month = MonthField(null=True, db_comment="For FROM_MONTH, yyyymm; null is every month.")
    include_paid = models.BooleanField(db_comment="Whether paid scopes are candidates too.")
    include_no_need_pay_when_expand = models.BooleanField(
        db_comment="Whether scopes with nothing to pay are candidates in months that become due."
    )
    difference_fact_ids = ArrayField(
        models.BigIntegerField(), default=list, db_comment="For EXACT_FACT_CHANGE: the difference rows that changed."
    )
    station_bill_deduction_after_batch = MoneyField(
        null=True, db_comment="Stands in for the bills' deductions in the rent check, in yuan; or null."
    )
    cutoff_month = MonthField(null=True, db_comment="The last month of history, yyyymm; null for other types.")
    expected_config_version = models.IntegerField(
        null=True, db_comment="The partner_config_version that a PREPARED refresh waits for; or null."
    )
    commit_group_size = models.IntegerField(db_default=200, db_comment="How many accounts share one commit.")
    rerun_of = models.ForeignKey(
        "self",
        models.PROTECT,
        null=True,
        related_name="reruns",
        db_comment="Whose skipped accounts it reruns; or null.",
    )
    requested_by = models.CharField(max_length=150, db_comment="Who asked for it.")
    created_at = CreatedAtField()

    class Meta:
        db_table = "fi_resident_income_payment_status_refresh_request"
        db_table_comment = "A request for a bulk status refresh or a history initialisation."
        constraints = [
            models.UniqueConstraint(name="refresh_request_once", fields=["tenant", "request_key"]),
            one_of("refresh_type_known", "bulk_type", BulkType),
            one_of("refresh_strategy_known", "strategy", Strategy),
        ]
        indexes = [
            models.Index(
                name="refresh_naming_month",
                fields=["partner", "-id"],
                condition=models.Q(names_month=True, active=True, whole_partner=True),
            )
        ]

    def selection(self) -> Selection:
        deductions = self.station_bill_deduction_after_batch
        return Selection(
            Strategy(self.strategy),
            self.from_month,
            self.include_paid,
            self.include_no_need_pay_when_expand,
            months_by_account(self.difference_fact_ids),
            None if deductions is None else to_fen(deductions),
        )

    @property
    def snapshot_origin(self) -> str:
        """What its snapshot tasks are found by."""
        return f"REFRESH:{self.id}"

    def tasks(self) -> models.QuerySet[Task]:
        return Task.objects.filter(id__in=self.parts.values("task_id"))


class RefreshPartManager(models.Manager["RefreshPart"]):
    def superseded_by(self, task_id: int) -> int | None:
        statement = f"SELECT superseded_by_id FROM {self.model._meta.db_table} WHERE task_id = %s::bigint"
        return sql.value(statement, [task_id], prepare=True)


class RefreshPart(models.Model):
    task = models.OneToOneField(
        Task, models.PROTECT, primary_key=True, related_name="+", db_constraint=False, db_comment="The sibling task."
    )
    tenant = copied_key("core.Tenant", "The tenant that owns the row.")
    refresh = models.ForeignKey(Refresh, models.PROTECT, related_name="parts", db_comment="The request it serves.")
    account_count = models.IntegerField(db_comment="How many accounts it had when it was requested.")
    superseded_by = copied_key("payments.Refresh", "A newer refresh that does all of its work; or null.", null=True)

    objects = RefreshPartManager()

    class Meta:
        db_table = "fi_resident_income_payment_status_refresh_shard"
        db_table_comment = "One of the sibling tasks that share a bulk refresh."


class Listing(StrEnum):
    RETRYING = "RETRYING"
    SKIPPED = "SKIPPED"
    NO_CUTOFF = "NO_CUTOFF"


class ListedAccount(TenantModel):
    refresh = models.ForeignKey(
        Refresh, models.PROTECT, related_name="listed", db_index=False, db_comment="The bulk refresh."
    )
    task_id = models.BigIntegerField(db_comment="The sibling task that has the account.")
    partner = partner_key()
    account = copied_key("payments.AccountGuard", "The account.")
    listing = models.CharField(
        max_length=10, choices=choices(Listing), db_comment=f"{codes(Listing)}; a NO_CUTOFF account was refreshed."
    )
    tries = models.SmallIntegerField(db_comment="How many times it has failed on its own.")
    reason = models.JSONField(db_comment="Why it is listed, as a message.")
    rerun_done = models.BooleanField(db_default=False, db_comment="Whether a rerun has dealt with it since.")
    created_at = CreatedAtField()

    class Meta:
        db_table = "fi_resident_income_payment_status_refresh_listed_account"
        db_table_comment = "An account that a bulk refresh is retrying, has skipped, or found without a cutoff."
        constraints = [
            models.UniqueConstraint(name="refresh_lists_account_once", fields=["refresh", "account"]),
            one_of("refresh_listing_known", "listing", Listing),
        ]
        indexes = [
            models.Index(
                name="refresh_skip_open", fields=["refresh"], condition=models.Q(listing="SKIPPED", rerun_done=False)
            )
        ]
