from django.db import models

from core.tables import CreatedAtField, MoneyField, TenantModel, never_deleted
from partners.models import Partner


class Station(TenantModel):
    # The "C" collation lets the unique index serve searches by prefix as well.
    station_no = models.CharField(max_length=64, db_collation="C", db_comment="The station's number on the platform.")

    class Meta:
        db_table = "fi_station"
        db_table_comment = "A solar station on a resident's roof."
        constraints = [models.UniqueConstraint(name="station_no_once", fields=["tenant", "station_no"])]
        triggers = [never_deleted()]


class ProjectCompany(TenantModel):
    company_no = models.CharField(max_length=64, db_comment="The company's number, as files give it.")
    company_name = models.CharField(max_length=200, db_comment="The company's name.")
    asset_manager = models.CharField(
        max_length=200, blank=True, default="", db_default="", db_comment="Who manages its assets; empty if unknown."
    )
    pay_account_number = models.CharField(max_length=64, db_comment="The bank account that pays the rent.")
    pay_account_name = models.CharField(max_length=200, db_comment="The holder of the paying account.")
    pay_open_bank = models.CharField(max_length=200, db_comment="The bank that keeps the paying account.")
    created_at = CreatedAtField()

    class Meta:
        db_table = "fin_project_company_archives"
        db_table_comment = "A project company, which owns stations and pays their rent."
        constraints = [models.UniqueConstraint(name="company_no_once", fields=["tenant", "company_no"])]


class SplitConfig(TenantModel):
    partner = models.OneToOneField(
        Partner, models.PROTECT, related_name="split", db_column="partner_org_id", db_comment="The partner."
    )
    split_amount = MoneyField(db_comment="The largest single payment, in yuan; a larger line is paid in parts.")

    class Meta:
        db_table = "fin_rent_payment_split_config"
        db_table_comment = "How a partner's lines are split into payments. Without a row they are paid whole."
        constraints = [models.CheckConstraint(name="split_amount_positive", condition=models.Q(split_amount__gt=0))]
