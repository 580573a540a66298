"""One call to a bank: admitted within its gateway's limits, made outside any transaction, and recorded."""

import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any, Generic, TypeVar

import structlog
from django.db import OperationalError

from asynctasks.run import Run, Step
from core import clock, sql
from treasury.gateways.base import Gateway, GatewayError, GatewayKind, NotTaken, Payment
from treasury.gateways.registry import open_gateway
from treasury.models import Batch, GatewayConfig, GatewayRequest
from treasury.models.details import Part
from treasury.models.gateways import Operation, RequestOutcome
from treasury.paying.tasks import wake_pushes
from treasury.rules.recheck import Payable
from treasury.rules.splitting import bank_memo

T = TypeVar("T")

RECORDING_SECONDS = 30
RECORDING_TRIES = 5

log = structlog.get_logger(__name__)


@dataclass(frozen=True)
class Route:
    config: GatewayConfig
    gateway: Gateway


@dataclass(frozen=True)
class Reply(Generic[T]):
    request: GatewayRequest
    value: T | GatewayError
    seconds: float


def route_of(batch: Batch) -> Route | None:
    """The batch's own gateway once the bank may have seen it; before that, its paying account's current one."""
    if batch.first_push_time and batch.gateway_id:
        config: GatewayConfig | None = GatewayConfig.objects.get(id=batch.gateway_id)
    else:
        config = GatewayConfig.objects.for_account(batch.tenant_id, batch.pay_account_number)
    if config is None:
        return None
    batch.gateway = config
    return Route(config, open_gateway(GatewayKind(config.kind), config.decoded_settings()))


def payments_of(parts: Sequence[Part], lines: Mapping[int, Payable]) -> list[Payment]:
    payments = []
    for part in parts:
        line = lines[part.line_id]
        memo = bank_memo(line.station_no, line.month, line.memo)
        payments.append(Payment(part.serial, part.fen, line.payee_name, line.payee_card, line.payee_bank, memo))
    return payments


def admit(route: Route, operation: Operation, batch: Batch | None) -> GatewayRequest | None:
    """Take one of the gateway's places, or None if it is at a limit. Locks the gateway until the commit."""
    config = route.config
    GatewayConfig.objects.lock(config.id)
    now = clock.now()
    if not GatewayRequest.objects.has_room(config, now) or not GatewayRequest.objects.within_rate(config):
        return None
    deadline = now + timedelta(seconds=route.gateway.call_seconds + RECORDING_SECONDS)
    return GatewayRequest.objects.create(
        tenant_id=config.tenant_id, gateway=config, batch=batch, operation=operation, deadline=deadline
    )


def perform(run: Run[Any], route: Route, request: GatewayRequest, call: Callable[[], T]) -> Reply[T]:
    started = time.monotonic()
    value: T | GatewayError
    with run.remote_call(seconds=route.gateway.call_seconds):
        try:
            value = call()
        except GatewayError as error:
            value = error
    seconds = time.monotonic() - started
    # Before anything is recorded, so that a call leaves a trace even if the database is gone by now.
    failure = str(value) if isinstance(value, GatewayError) else None
    log.info("Called the bank.", operation=request.operation, batch=request.batch_id, seconds=seconds, error=failure)
    return Reply(request, value, seconds)


def record(run: Run[Any], reply: Reply[Any], apply: Callable[[Step], T]) -> T:
    """Apply a reply and free its place, in one fenced step. A busy lock is waited out: the reply exists only here."""
    tries = 0
    while True:
        tries += 1
        try:
            with run.step(must_record=True) as step:
                result = apply(step)
                _close(reply)
            return result
        except OperationalError as error:
            if tries >= RECORDING_TRIES or not sql.is_contention(error):
                raise


def wake_next_pushes(config: GatewayConfig, now: datetime) -> None:
    """Spares the batches that wait for a place the rest of their wait."""
    waiting = Batch.objects.sendable().filter(tenant_id=config.tenant_id, gateway=config)
    first = waiting.exclude(next_handle_time__gt=now).order_by("id")[: config.max_in_flight]
    wake_pushes(list(first.values_list("batch_no", flat=True)), config.tenant_id)


def _close(reply: Reply[Any]) -> None:
    error = reply.value if isinstance(reply.value, GatewayError) else None
    outcome = RequestOutcome.ANSWERED
    if error is not None:
        outcome = RequestOutcome.NOT_TAKEN if isinstance(error, NotTaken) else RequestOutcome.UNKNOWN
    GatewayRequest.objects.filter(id=reply.request.id).update(
        outcome=outcome, seconds=reply.seconds, **({"error": error.message.stored()} if error else {})
    )
    wake_next_pushes(reply.request.gateway, clock.now())
