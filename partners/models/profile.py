from django.contrib.postgres.fields import ArrayField
from django.db import models

from core.tables import CreatedAtField, TenantModel, codes, one_of
from partners.cycles import PaymentCycle


class Partner(TenantModel):
    partner_no = models.CharField(max_length=64, db_comment="The partner's number, as files and notices give it.")
    partner_name = models.CharField(max_length=200, db_comment="The partner's name.")
    payment_cycle = models.CharField(
        max_length=20,
        default=PaymentCycle.MONTHLY_PREVIOUS.value,
        db_default=PaymentCycle.MONTHLY_PREVIOUS.value,
        db_comment=f"How the current month gives the last month due: {codes(PaymentCycle)}.",
    )
    pay_months = ArrayField(
        models.SmallIntegerField(),
        default=list,
        db_default=[],
        db_comment="The calendar months (1-12) in which a longer cycle pays; empty counts from January.",
    )
    composite_cycles = models.JSONField(
        default=list, db_default=[], db_comment="For COMPOSITE: a list of {filing_mode, share_rule, cycle}."
    )
    partner_config_version = models.IntegerField(default=1, db_default=1, db_comment="Raised by each change of cycle.")
    pay_without_platform_bill = models.BooleanField(
        default=False, db_default=False, db_comment="Whether a month with only the partner's bill may be paid."
    )
    created_at = CreatedAtField()

    class Meta:
        db_table = "fin_partner_profile"
        db_table_comment = "A partner that bills rent beside the platform, and its payment cycle."
        constraints = [
            models.UniqueConstraint(name="partner_no_once", fields=["tenant", "partner_no"]),
            one_of("partner_cycle_known", "payment_cycle", PaymentCycle),
        ]
