"""Payments that need a person, one item for each order and cause."""

from collections.abc import Iterator
from datetime import timedelta
from typing import Any

from django.db.models import Exists, F, Min, OuterRef, Sum
from django.db.models.expressions import Combinable

from asynctasks.attention import MAX_ITEMS_PER_SOURCE, AttentionItem, Subject
from asynctasks.models import Task
from core.access import Actor
from core.errors import Message
from treasury.gateways.base import GatewayKind
from treasury.models import Batch
from treasury.models.batch_sets import TO_CLOSE, BatchQuerySet, amount_of, count_of
from treasury.rules.limits import SUSPENDED_ALERT_AGE
from treasury.rules.states import IN_FLIGHT, DetailStatus, HandleStatus, Stop

S = DetailStatus

_RESUME_OR_CANCEL = Message("Find out why, then resume or cancel the unsent payments.")
_STOPS = {
    Stop.OPERATOR: (Message("a person paused them"), Message("Resume or cancel the unsent payments.")),
    Stop.BREAKER: (Message("too many payments failed or have an unknown outcome"), _RESUME_OR_CANCEL),
    Stop.GATEWAY_FAILING: (Message("the gateway has stopped answering"), _RESUME_OR_CANCEL),
    Stop.PUSH_LIMIT: (Message("the bank took none of ten pushes"), _RESUME_OR_CANCEL),
    Stop.NO_GATEWAY: (Message("the paying account has no gateway"), Message("Configure a gateway, then resume.")),
    Stop.FUNDS: (Message("the paying account holds too little"), Message("Fund the account, then resume.")),
    Stop.MAYBE_PAID_BEFORE: (
        Message("an order that was lost in a restore paid the same amounts to the same cards"),
        Message("Cancel the payments that were already made, then resume."),
    ),
    Stop.ACCOUNT_FAULT: (
        Message("the bank reports a fault in the paying account"),
        Message("Fund or correct the paying account, then resume."),
    ),
}


def _by_order(batches: BatchQuerySet, count: Combinable, amount: Combinable, since: str, *also_by: str) -> list[Any]:
    grouped = batches.values("order_id", *also_by, order_no=F("order__order_no"))
    summed = grouped.annotate(count=Sum(count), amount=Sum(amount), since=Min(since)).filter(count__gt=0)
    return list(summed.order_by("since")[:MAX_ITEMS_PER_SOURCE])


def _in_states(batches: BatchQuerySet, statuses: set[DetailStatus], since: str, *also_by: str) -> list[Any]:
    return _by_order(batches.holding(statuses), count_of(statuses), amount_of(statuses), since, *also_by)


def _item(
    kind: str, row: dict[str, Any], message: Message, next_action: Message, alert_after: timedelta | None = timedelta()
) -> AttentionItem:
    return AttentionItem(
        kind=kind,
        key=f"{row['order_id']}:{row.get('stop_reason', '')}",
        message=message,
        next_action=next_action,
        since=row["since"],
        subject=Subject.ORDER,
        subject_id=row["order_id"],
        count=row["count"],
        amount=row["amount"],
        alert_after=alert_after,
    )


def _unfinished(actor: Actor) -> BatchQuerySet:
    return actor.visible(Batch.objects.unfinished())


def unknown_payments(actor: Actor) -> Iterator[AttentionItem]:
    next_action = Message(
        "Do not pay them again. Resume to ask the bank again, import its statement, or settle them with its evidence."
    )
    for row in _in_states(_unfinished(actor), {S.SUSPENDED}, "suspended_since"):
        message = Message("Order {order_no} has payments with an unknown outcome.", order_no=row["order_no"])
        yield _item("unknown_payments", row, message, next_action, SUSPENDED_ALERT_AGE)


def stopped_batches(actor: Actor) -> Iterator[AttentionItem]:
    for row in _in_states(_unfinished(actor).exclude(stop_reason=None), {S.WAIT_PUSH}, "stop_time", "stop_reason"):
        cause, next_action = _STOPS[row["stop_reason"]]
        message = Message(
            "Payments of order {order_no} are not being sent: {cause}.", order_no=row["order_no"], cause=cause
        )
        alert_after = SUSPENDED_ALERT_AGE if row["stop_reason"] == Stop.OPERATOR else timedelta()
        yield _item("paused_order", row, message, next_action, alert_after)


def batches_to_download(actor: Actor) -> Iterator[AttentionItem]:
    by_hand = _unfinished(actor).sendable().filter(gateway__kind=GatewayKind.MANUAL_FILE)
    next_action = Message("Download the batches and upload them in web banking.")
    for row in _in_states(by_hand, {S.WAIT_PUSH}, "created_at"):
        message = Message("Order {order_no} has batches that are sent by hand.", order_no=row["order_no"])
        yield _item("batches_to_download", row, message, next_action, SUSPENDED_ALERT_AGE)


def payments_awaiting_results(actor: Actor) -> Iterator[AttentionItem]:
    """Sent payments that no task is following, such as those of a downloaded file."""
    tasks = Task.objects.unfinished().filter(tenant_id=actor.tenant_id, business_key=OuterRef("batch_no"))
    unfollowed = _unfinished(actor).exclude(first_push_time=None).exclude(Exists(tasks))
    next_action = Message("Import the bank's result sheet or statement.")
    for row in _in_states(unfollowed.exclude(handle_status=HandleStatus.BUILDING), set(IN_FLIGHT), "first_push_time"):
        message = Message("Order {order_no} has sent payments that wait for their result.", order_no=row["order_no"])
        yield _item("awaiting_results", row, message, next_action, SUSPENDED_ALERT_AGE)


def held_lines(actor: Actor) -> Iterator[AttentionItem]:
    batches = actor.visible(Batch.objects.filter(TO_CLOSE))
    next_action = Message("Read each one's reason and mend it, order or re-issue what is still owed, then close them.")
    for row in _by_order(batches, F("held_count"), F("held_amount"), "created_at"):
        message = Message(
            "Order {order_no} has payments that were held back before sending, or that the bank returned.",
            order_no=row["order_no"],
        )
        yield _item("held_lines", row, message, next_action)


def failures_to_close(actor: Actor) -> Iterator[AttentionItem]:
    batches = actor.visible(Batch.objects.filter(TO_CLOSE))
    next_action = Message("Download the failures and report them, re-issue what is still owed, then close them.")
    for row in _in_states(batches, {S.PUSH_PAY_FAIL, S.PAY_FAIL}, "outcome_time"):
        message = Message("Order {order_no} has failed payments.", order_no=row["order_no"])
        yield _item("failed_payments", row, message, next_action, None)
