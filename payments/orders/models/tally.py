from django.db import models

from core import sql
from core.tables import MoneyField
from payments.orders.models.order import Order

TABLE = "fi_resident_income_payment_order_tally"
TALLIED = ("settled_count", "paid_count", "cancelled_count", "paid_amount")


class TallyManager(models.Manager["Tally"]):
    def take(self, order_id: int) -> list["Tally"]:
        """Removes the order's committed tallies, and returns their sums by company. The caller locks the order."""
        taken = sql.rows(
            f"""
            WITH taken AS (DELETE FROM {TABLE} WHERE order_id = %s RETURNING *)
            SELECT company_id, {", ".join(f"sum({name})" for name in TALLIED)} FROM taken GROUP BY company_id
            """,
            [order_id],
            prepare=True,
        )
        return [Tally(order_id=order_id, **dict(zip(("company_id", *TALLIED), row, strict=True))) for row in taken]


class Tally(models.Model):
    """Lets write-backs of one order run side by side: each leaves its difference here instead of locking the order."""

    id = models.BigAutoField(primary_key=True, db_comment="Row id.")
    order = models.ForeignKey(Order, models.DO_NOTHING, db_constraint=False, related_name="+", db_comment="The order.")
    company_id = models.BigIntegerField(db_comment="The project company of the lines.")
    settled_count = models.IntegerField(default=0, db_comment="Change in the number of settled lines.")
    paid_count = models.IntegerField(default=0, db_comment="Change in the number of lines paid in full.")
    cancelled_count = models.IntegerField(default=0, db_comment="Change in the number of cancelled lines.")
    paid_amount = MoneyField(default=0, db_comment="Change in the paid sum; negative after a return or reversal.")

    objects = TallyManager()

    class Meta:
        db_table = TABLE
        db_table_comment = "A change to an order's paid totals that is still to be rolled up. Deleted once it is."
