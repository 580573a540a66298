"""What can keep a batch from being pushed now: a time, its turn, the breaker, or the account's funds."""

from datetime import datetime
from typing import NamedTuple

from core import installation, records
from core.errors import Message
from core.money import from_fen
from payments.orders.models import Order
from treasury.models import Batch, GatewayConfig, GatewayRequest
from treasury.models.batch_sets import BatchQuerySet
from treasury.restore.suspects import awaits_check
from treasury.rules import breaker
from treasury.rules.states import Stop


class Wait(NamedTuple):
    reason: Message
    seconds: float
    planned: bool = True
    until: datetime | None = None  # where the wait is for a set time, so that nothing need wake it sooner


GATEWAY_BUSY = Wait(Message("The gateway is at its limit of requests."), 2, planned=False)
AWAITING_FIRST_QUERY = Wait(Message("Unknown outcomes of this order are being queried first."), 5, planned=False)


def wait_for_time(batch: Batch, now: datetime) -> Wait | None:
    if installation.under_restore_hold():
        return Wait(Message("Sending waits until the hold after the restore is released."), 60)
    if awaits_check(batch):
        return Wait(Message("The order is older than a restore, so the bank is asked about the batch first."), 60)
    not_before = records.get(Order, batch.order_id).pay_not_before
    if not_before and not_before > now:
        return Wait(Message("The order is not to be paid yet."), (not_before - now).total_seconds(), until=not_before)
    return None


def wait_for_turn(batch: Batch, config: GatewayConfig) -> Wait | None:
    """A first look without the gateway's lock, which saves a recheck that would be thrown away."""
    if config.max_in_flight == 1 and _same_account(batch).sendable().filter(id__lt=batch.id).exists():
        return Wait(Message("An earlier batch goes first."), 15)
    if not GatewayRequest.objects.has_room(config):
        return GATEWAY_BUSY._replace(seconds=10)  # whoever frees a place wakes it sooner
    return None


def tripped_breaker(batch: Batch, config: GatewayConfig, now: datetime) -> Stop | None:
    """Judged by each batch before it goes, from committed rows, so that no crash can skip it."""
    outcomes = Batch.objects.recent_outcomes(batch.order_id)
    if breaker.gateway_trips(GatewayRequest.objects.latest_pushes_unanswered(config, now)):
        return Stop.GATEWAY_FAILING
    if breaker.order_trips(outcomes, percent=config.breaker_percent, minimum=config.breaker_minimum):
        return Stop.BREAKER
    return None


def first_answer_is_near(batch: Batch, now: datetime) -> bool:
    """Whether unknown outcomes of the order are about to be queried for the first time, which may clear them up."""
    unknown = Batch.objects.filter(order_id=batch.order_id, suspended_count__gt=0)
    return unknown.filter(query_count__lte=1, next_handle_time__lte=now).exists()


def has_started(batch: Batch) -> bool:
    """Whether the order has begun to draw on this batch's paying account."""
    return Batch.objects.has_drawn_on(batch.order_id, batch.pay_account_number)


def shortfall(batch: Batch, balance_fen: int) -> Message | None:
    # If another batch went first, it passed this check, and the balance may already be lower for it.
    needed = Batch.objects.still_to_draw(batch.order_id, batch.pay_account_number)
    if from_fen(balance_fen) >= needed or has_started(batch):
        return None
    return Message(
        "The paying account holds {balance}, and the order needs {needed}.",
        balance=from_fen(balance_fen),
        needed=needed,
    )


def stop_with_others(batch: Batch, reason: Stop, now: datetime) -> None:
    """Stop the locked batch and those that share its cause. One that is busy now finds the cause by itself."""
    sharing = Batch.objects.filter(order_id=batch.order_id) if reason is Stop.BREAKER else _same_account(batch)
    for each in [batch, *sharing.sendable().exclude(id=batch.id).locked(skip_busy=True)]:
        each.stop(reason, now)
        each.last_error = batch.last_error
        each.store()


def _same_account(batch: Batch) -> BatchQuerySet:
    return Batch.objects.filter(order_id=batch.order_id, pay_account_number=batch.pay_account_number)
