"""One call to a bank: admitted within its gateway's limits, made outside any transaction, and recorded."""

import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import structlog
from django.db import OperationalError

from asynctasks.run import Run, Step
from core import records, sql
from treasury.gateways.base import Gateway, GatewayError, GatewayKind, NotTaken, Payment
from treasury.gateways.registry import open_gateway
from treasury.models import Batch, GatewayConfig, GatewayRequest
from treasury.models.details import Part
from treasury.models.gateways import AdmittedRequest, Operation, RequestOutcome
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
    request: AdmittedRequest
    value: T | GatewayError
    seconds: float


def route_of(batch: Batch) -> Route | None:
    """The batch's own gateway once the bank may have seen it; before that, its paying account's current one."""
    if batch.first_push_time and batch.gateway_id:
        config: GatewayConfig | None = records.get(GatewayConfig, batch.gateway_id)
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


def admit(route: Route, operation: Operation, batch: Batch | None) -> AdmittedRequest | None:
    """Take one of the gateway's places, or None if it is at a limit. Locks the gateway until the commit."""
    GatewayConfig.objects.lock(route.config.id)
    seconds = route.gateway.call_seconds + RECORDING_SECONDS
    return GatewayRequest.objects.admit(route.config, operation, batch.id if batch else None, seconds=seconds)


def perform(run: Run[Any], route: Route, request: AdmittedRequest, call: Callable[[], T]) -> Reply[T]:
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


def _close(reply: Reply[Any]) -> None:
    error = reply.value if isinstance(reply.value, GatewayError) else None
    outcome = RequestOutcome.ANSWERED
    if error is not None:
        outcome = RequestOutcome.NOT_TAKEN if isinstance(error, NotTaken) else RequestOutcome.UNKNOWN
    GatewayRequest.objects.close(reply.request.id, outcome, reply.seconds, error.message if error else None)
    # Spares the batches that wait for a place the rest of their wait.
    gateway = reply.request.gateway
    wake_pushes(Batch.objects.waiting_for(gateway.id, gateway.max_in_flight), gateway.tenant_id)
