"""Columns that several billing tables repeat."""

from typing import Any

from django.db import models

from core.tables import TenantModel
from payments.rules.scopes import MONTHS_PER_ACCOUNT


def copied_key(to: str, comment: str, **options: Any) -> Any:
    """A reference repeated for readers of the table. The row's parent already vouches for it."""
    return models.ForeignKey(
        to, models.DO_NOTHING, related_name="+", db_index=False, db_constraint=False, db_comment=comment, **options
    )


def partner_key(**options: Any) -> Any:
    return copied_key("partners.Partner", "The partner.", db_column="partner_org_id", **options)


def station_key(**options: Any) -> Any:
    return copied_key("payments.Station", "The station.", **options)


class ScopeModel(TenantModel):
    id = models.BigIntegerField(primary_key=True, db_comment="The scope: account id * 1,000,000 + yyyymm.")
    partner = partner_key()
    station = station_key()

    class Meta:
        abstract = True


def id_is_scope(name: str, month_field: str) -> models.CheckConstraint:
    scope = models.F("account") * MONTHS_PER_ACCOUNT + models.F(month_field)
    return models.CheckConstraint(name=name, condition=models.Q(id=scope))
