from django.db import models

from core import sql
from core.tables import MoneyField
from payments.orders.models.order import Order

TABLE = "fi_resident_income_payment_order_tally"


class TallyManager(models.Manager["Tally"]):
    def take(self, order_id: int) -> list["Tally"]:
        """Removes and returns the order's committed tallies. The caller holds the order's lock."""
        names = [field.attname for field in self.model._meta.concrete_fields]
        rows = sql.rows(f"DELETE FROM {TABLE} WHERE order_id = %s RETURNING {', '.join(names)}", [order_id])
        return [self.model.from_db(self.db, names, row) for row in rows]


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
