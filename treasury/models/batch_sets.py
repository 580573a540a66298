"""Finding, locking and adding up batches. A batch has a count and an amount column for each state of a detail."""

import operator
from collections.abc import Iterable
from decimal import Decimal
from functools import cache, reduce
from typing import TYPE_CHECKING, NamedTuple

from django.db import models
from django.db.models import F, Q, Sum
from django.db.models.expressions import Combinable

from core import records, sql
from treasury.rules import serials, states
from treasury.rules.breaker import RECENT_BATCHES
from treasury.rules.states import DetailStatus, HandleStatus, Stop

if TYPE_CHECKING:
    from treasury.models.batches import Batch

TABLE = "fi_resident_income_payment_push_batch"
SENDABLE = (HandleStatus.WAIT_PUSH, HandleStatus.PUSH_FAIL)
TO_CLOSE = Q(held_count__gt=0) | Q(push_pay_fail_count__gt=0) | Q(pay_fail_count__gt=0)


@cache
def count_column(status: DetailStatus) -> str:
    return f"{status.name.lower()}_count"


@cache
def amount_column(status: DetailStatus) -> str:
    return f"{status.name.lower()}_amount"


COUNT_COLUMNS = {status: count_column(status) for status in DetailStatus}


def count_of(statuses: Iterable[DetailStatus]) -> Combinable:
    return reduce(operator.add, (F(count_column(status)) for status in sorted(statuses)))


def amount_of(statuses: Iterable[DetailStatus]) -> Combinable:
    return reduce(operator.add, (F(amount_column(status)) for status in sorted(statuses)))


def _sum_in_sql(statuses: Iterable[DetailStatus]) -> str:
    return " + ".join(count_column(status) for status in sorted(statuses))


class PushTotals(NamedTuple):
    """Of an order's batches: what the bank took, and how many details there are in all, unsent and unknown."""

    taken_amount: Decimal
    taken: int
    total: int
    unsent: int
    unknown: int


class BatchQuerySet(models.QuerySet["Batch"]):
    def lock(self, batch_id: int) -> "Batch":
        """Every change to a batch or to its details is made under this lock."""
        return records.lock(self.model, batch_id)

    def lock_built(self, tenant_id: int, batch_no: str) -> "Batch | None":
        built = "tenant_id = %s AND batch_no = %s AND handle_status <> %s"
        return records.first(
            self.model, f"WHERE {built} FOR NO KEY UPDATE", [tenant_id, batch_no, HandleStatus.BUILDING.value]
        )

    def lock_next_unfilled(self, order_id: int) -> "Batch | None":
        """Passes over those that another worker is filling."""
        unfilled = f"order_id = %s AND total_count = 0 AND handle_status = {HandleStatus.BUILDING:d}"
        return records.first(
            self.model, f"WHERE {unfilled} ORDER BY id LIMIT 1 FOR NO KEY UPDATE SKIP LOCKED", [order_id]
        )

    def locked(self, *, skip_busy: bool = False) -> list["Batch"]:
        return list(self.select_for_update(no_key=True, skip_locked=skip_busy).order_by("id"))

    def holding(self, statuses: Iterable[DetailStatus]) -> "BatchQuerySet":
        """Batches with a detail in one of these states."""
        return self.filter(reduce(operator.or_, (Q(**{f"{count_column(each)}__gt": 0}) for each in statuses)))

    def unfinished(self) -> "BatchQuerySet":
        return self.exclude(handle_status=HandleStatus.FINISHED)

    def sendable(self) -> "BatchQuerySet":
        return self.filter(handle_status__in=SENDABLE)

    def totals(self) -> dict[DetailStatus, tuple[int, Decimal]]:
        """Count and amount of the details in each state."""
        columns = [column(status) for status in DetailStatus for column in (count_column, amount_column)]
        sums = self.aggregate(**{f"all_{column}": Sum(column, default=0) for column in columns})
        return {each: (sums[f"all_{count_column(each)}"], sums[f"all_{amount_column(each)}"]) for each in DetailStatus}

    def miscounted(self, order_id: int) -> list[str]:
        """The numbers of the order's batches whose count or amount in some state is not that of their details."""
        stored = ", ".join(f"({each:d}, b.{count_column(each)}, b.{amount_column(each)})" for each in DetailStatus)
        return sql.column(
            f"""
            SELECT batch_no FROM {TABLE} b
            WHERE order_id = %s AND EXISTS (
                SELECT FROM (VALUES {stored}) AS stored (status, count, amount)
                LEFT JOIN (
                    SELECT status, count(*), sum(amount) AS amount FROM fi_resident_income_payment_push_batch_detail
                    WHERE id BETWEEN b.id * {serials.IDS_PER_BATCH} AND (b.id + 1) * {serials.IDS_PER_BATCH} - 1
                    GROUP BY status
                ) AS counted USING (status)
                WHERE (stored.count, stored.amount) <> (coalesce(counted.count, 0), coalesce(counted.amount, 0))
            )
            ORDER BY id
            """,
            [order_id],
        )

    def recent_outcomes(self, order_id: int) -> list[tuple[int, int]]:
        """(bad, good) for the order's batches, latest news first, without what a person has resumed past."""
        return sql.rows(
            f"""SELECT {_sum_in_sql(states.BAD_OUTCOMES)} - accepted_bad_count, pay_success_count FROM {TABLE}
                WHERE order_id = %s AND outcome_time IS NOT NULL ORDER BY outcome_time DESC LIMIT {RECENT_BATCHES}""",
            [order_id],
            prepare=True,
        )

    def push_totals(self, order_id: int) -> PushTotals:
        unsent = _sum_in_sql([DetailStatus.WAIT_PUSH, DetailStatus.SENDING])
        summed = ("push_success_amount", "push_success_count", "total_count", unsent, "suspended_count")
        sums = ", ".join(f"coalesce(sum({each}), 0)" for each in summed)
        return PushTotals(*sql.rows(f"SELECT {sums} FROM {TABLE} WHERE order_id = %s", [order_id], prepare=True)[0])

    def has_drawn_on(self, order_id: int, pay_account_number: str) -> bool:
        """Whether a request for the order may have reached the bank of that account."""
        sent = "order_id = %s AND pay_account_number = %s AND first_push_time IS NOT NULL"
        return sql.value(
            f"SELECT EXISTS (SELECT FROM {TABLE} WHERE {sent})", [order_id, pay_account_number], prepare=True
        )

    def still_to_draw(self, order_id: int, pay_account_number: str) -> Decimal:
        """The order's unsent amount on that account, without what a person or another fault has stopped."""
        return sql.value(
            f"""SELECT coalesce(sum(wait_push_amount), 0) FROM {TABLE}
                WHERE order_id = %s AND pay_account_number = %s AND (stop_reason IS NULL OR stop_reason = %s)""",
            [order_id, pay_account_number, Stop.FUNDS.value],
            prepare=True,
        )

    def waiting_for(self, gateway_id: int, limit: int) -> list[str]:
        """The numbers of the first batches that are due, and have found that gateway busy."""
        return sql.column(
            f"""SELECT batch_no FROM {TABLE}
                WHERE gateway_id = %s AND handle_status IN ({", ".join(f"{each:d}" for each in SENDABLE)})
                  AND (next_handle_time IS NULL OR next_handle_time <= roofpay_now())
                ORDER BY id LIMIT %s""",
            [gateway_id, limit],
            prepare=True,
        )

    def accept_outcomes(self) -> None:
        """A person has seen these batches' failed and unknown outcomes: they trip the breaker no more."""
        self.holding(states.BAD_OUTCOMES).update(accepted_bad_count=count_of(states.BAD_OUTCOMES))
