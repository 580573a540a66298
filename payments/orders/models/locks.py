"""What an open line holds, so that no other order can take it. A row exists only as long as it is held."""

from collections.abc import Collection, Sequence

from django.db import models

from core import sql
from core.tables import MoneyField, Storage, choices, codes, one_of
from payments.billing.models import PaymentResult
from payments.orders.models import line
from payments.orders.models.order import Order
from payments.rules.order_lines import Claim
from payments.rules.order_states import LineStatus, LockStatus, OrderStatus, PaymentType

BILL_LOCKS = "fi_resident_income_payment_bill_lock"
FOLLOW_UP_LOCKS = "fi_resident_income_payment_follow_up_lock"


class BillLockManager(models.Manager["BillLock"]):
    """Every write needs the guards of the scopes' accounts."""

    def reserve(self, order: Order, claims: Sequence[Claim]) -> None:
        """Locks the bills of the lines that were just appended to the order, one claim for each."""
        appended = line.OrderLine.objects.current(order).numbered(order.line_count - len(claims) + 1, order.line_count)
        line_ids = dict(appended.values_list("scope_id", "id"))
        sql.copy_rows(
            BILL_LOCKS,
            ("scope_id", "order_id", "line_id", "lock_status", "claimed_amount", "paid_before"),
            (
                (scope, order.id, line_ids[scope], LockStatus.RESERVED.value, sql.amount(claimed), sql.amount(paid))
                for scope, claimed, paid in claims
            ),
        )

    def activate(self, order_id: int, scope_ids: Collection[int]) -> None:
        sql.execute(
            f"UPDATE {BILL_LOCKS} SET lock_status = %s WHERE scope_id = {sql.ANY_KEY} AND order_id = %s",
            [LockStatus.ACTIVE.value, sql.int_array(list(scope_ids)), order_id],
        )

    def release(self, order_id: int, scope_ids: Collection[int]) -> None:
        sql.execute(
            f"DELETE FROM {BILL_LOCKS} WHERE scope_id = {sql.ANY_KEY} AND order_id = %s",
            [sql.int_array(list(scope_ids)), order_id],
        )

    def paid_offline(self, scope_ids: Collection[int]) -> list[tuple[int, int, int]]:
        """(order id, line id, fen) for the open lines of approved offline orders whose bills have had a payment."""
        return sql.rows(
            f"""SELECT held.order_id, held.line_id, (least(paid.amount, line.amount) * 100)::bigint
                FROM {BILL_LOCKS} held
                JOIN {Order._meta.db_table} o ON o.id = held.order_id AND o.payment_type = %s AND o.status = %s
                JOIN {line.TABLE} line ON line.id = held.line_id AND line.line_status = %s
                CROSS JOIN LATERAL (
                    SELECT sum(amount) - held.paid_before AS amount
                    FROM {PaymentResult._meta.db_table} WHERE scope_id = held.scope_id
                ) paid
                WHERE held.scope_id = ANY(%s::bigint[]) AND paid.amount > 0""",
            [
                *(PaymentType.OFFLINE.value, OrderStatus.WAIT_PAY.value, LineStatus.REVIEW_APPROVED.value),
                sql.int_array(scope_ids),
            ],
        )

    def claims_within(self, scope_ranges: Collection[tuple[int, int]]) -> list[tuple[int, int, int]]:
        """(scope id, order id, claimed fen) of every lock inside the (first, last) ranges."""
        return sql.rows(
            f"""SELECT held.* FROM unnest(%s::bigint[], %s::bigint[]) AS account (first, last)
                CROSS JOIN LATERAL (
                    SELECT scope_id, order_id, (claimed_amount * 100)::bigint FROM {BILL_LOCKS}
                    WHERE scope_id BETWEEN account.first AND account.last
                    OFFSET 0  -- one index probe per account, however empty the table looked when last analysed
                ) held""",
            [sql.int_array([first for first, _ in scope_ranges]), sql.int_array([last for _, last in scope_ranges])],
        )


class BillLock(models.Model):
    scope_id = models.BigIntegerField(primary_key=True, db_comment="The locked scope: one live lock for each.")
    order = models.ForeignKey(
        Order, models.DO_NOTHING, db_index=False, db_constraint=False, related_name="+", db_comment="The line's order."
    )
    line = models.ForeignKey(
        line.OrderLine, models.DO_NOTHING, db_index=False, related_name="+", db_comment="The line that holds the bill."
    )
    lock_status = models.SmallIntegerField(choices=choices(LockStatus), db_comment=f"{codes(LockStatus)}.")
    claimed_amount = MoneyField(db_comment="What the line claims of its account's balance; 0 when it claims none.")
    paid_before = MoneyField(db_comment="What was already paid on the bill when the line was made.")

    objects = BillLockManager()

    class Meta:
        db_table = BILL_LOCKS
        db_table_comment = "The live lock of an order line on its bill. It is deleted when released."
        constraints = [
            Storage(name="bill_lock_storage", fillfactor=45),
            one_of("bill_lock_status_known", "lock_status", LockStatus),
        ]


class FollowUpLockManager(models.Manager["FollowUpLock"]):
    def take(self, order_id: int, root_line_ids: Collection[int]) -> None:
        sql.copy_rows(FOLLOW_UP_LOCKS, ("root_line_id", "order_id"), ((root, order_id) for root in root_line_ids))

    def release(self, order_id: int, root_line_ids: Collection[int]) -> None:
        self.filter(order_id=order_id, root_line_id__in=root_line_ids).delete()


class FollowUpLock(models.Model):
    root_line = models.OneToOneField(
        line.OrderLine,
        models.DO_NOTHING,
        primary_key=True,
        related_name="+",
        db_comment="First line of a chain of follow-ups: one live follow-up for each.",
    )
    order = models.ForeignKey(
        Order, models.DO_NOTHING, db_index=False, related_name="+", db_comment="The order with the live follow-up."
    )

    objects = FollowUpLockManager()

    class Meta:
        db_table = FOLLOW_UP_LOCKS
        db_table_comment = "Marks a line whose follow-up is still open. It is deleted when that is settled or dropped."
