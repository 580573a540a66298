from django.contrib.postgres.fields import ArrayField
from django.db import models

from core.tables import CreatedAtField, MoneyField, MonthField, TenantModel, choices, codes, one_of
from partners.models import Partner
from payments.rules.strategies import BulkType, StationFilter, Strategy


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
                condition=models.Q(names_month=True, whole_partner=True),
            )
        ]
