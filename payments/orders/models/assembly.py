from collections.abc import Sequence

from django.db import models

from core import sql
from core.tables import TenantModel, choices, codes
from payments.orders.models.order import Order
from payments.rules.order_lines import Omission
from payments.rules.order_states import LeftOutReason


class Assembly(TenantModel):
    order = models.OneToOneField(Order, models.CASCADE, related_name="+", db_comment="The order being assembled.")
    request = models.JSONField(db_comment="What was asked for: the chosen bills, the payout file or the old lines.")
    position = models.BigIntegerField(default=0, db_comment="The last account id, line number or file row handled.")
    done = models.IntegerField(default=0, db_comment="How many accounts, lines or rows have been handled.")
    total = models.IntegerField(db_comment="About how many there are.")
    notes = models.JSONField(default=dict, db_comment="What else the next step needs to know.")

    class Meta:
        db_table = "fi_resident_income_payment_order_assembly"
        db_table_comment = "How far an order's lines have been put together. It is deleted when they are complete."


class LeftOutManager(models.Manager["LeftOut"]):
    def append(self, order: Order, omissions: Sequence[Omission]) -> None:
        """The caller holds the order's lock and saves its `left_out_count`."""
        if omissions:
            rows = ((order.tenant_id, order.id, *omission) for omission in omissions)
            sql.copy_rows(self.model._meta.db_table, ("tenant_id", "order_id", *Omission._fields), rows)
            order.left_out_count += len(omissions)


class LeftOut(TenantModel):
    order = models.ForeignKey(Order, models.CASCADE, db_index=False, related_name="left_out", db_comment="The order.")
    reason = models.TextField(choices=choices(LeftOutReason), db_comment=f"{codes(LeftOutReason)}.")
    scope_id = models.BigIntegerField(null=True, db_comment="The bill's scope; null for a row or a payout line.")
    station_no = models.TextField(db_comment="The bill's station number; empty when there is none.")
    source_row = models.IntegerField(
        null=True, db_comment="Row of the payout file, or number of the line to re-issue; otherwise null."
    )
    source_column = models.TextField(db_comment="The column of a bad row; otherwise empty.")
    message = models.JSONField(null=True, db_comment="What is wrong with a bad row, as a message; otherwise null.")

    objects = LeftOutManager()

    class Meta:
        db_table = "fi_resident_income_payment_order_left_out"
        db_table_comment = "A bill, file row or old line that was asked for and did not become a line, and why."
        indexes = [models.Index(fields=["order", "id"], name="left_out_by_order")]
