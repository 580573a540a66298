"""Asks gateways for their statements: on request, daily, and every minute where a bank fills an inbox."""

import uuid
from collections.abc import Iterable
from datetime import date, timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone

from asynctasks.enqueue import enqueue
from asynctasks.jobs.definition import JobCall
from asynctasks.models import Task
from asynctasks.run import Run
from asynctasks.states import TaskStatus
from core import audit, clock
from core.access import Actor
from core.errors import InvalidInput, Message, NotConfigured
from core.installation import serial_prefix
from treasury.gateways.base import Gateway, GatewayKind, PayingAccount
from treasury.gateways.registry import open_gateway
from treasury.models import BankBatch, BankStatement, GatewayConfig
from treasury.models.statements import StatementStatus
from treasury.reconciliation import importing
from treasury.reconciliation.rounds import match_pending
from treasury.reconciliation.spool import empty_spool
from treasury.reconciliation.tasks import FETCH_STATEMENTS, FetchPayload
from treasury.statements.entries import Statement

OVERLAP = timedelta(days=1)  # for what a bank books late
LONGEST_LOOK_BACK = timedelta(days=92)
SCHEDULED = "SCHEDULED"


def gateways_with_statements(tenant_id: int) -> list[GatewayConfig]:
    configs = GatewayConfig.objects.in_use(tenant_id)
    return [config for config in configs if _open(config).capabilities.serves_statements]


@transaction.atomic
def request_statements(
    *, actor: Actor, account_number: str = "", since: date | None = None, until: date | None = None
) -> list[int]:
    """One task for each paying account whose gateway serves statements. Takes no locks."""
    importing.require_treasurer(actor)
    if since and since > (until or clock.now().date()):
        raise InvalidInput("The first day is after the last.", code="bad_period")
    configs = [
        each for each in gateways_with_statements(actor.tenant_id) if account_number in ("", each.pay_account_number)
    ]
    if not configs:
        raise NotConfigured("No such gateway serves statements. Upload the bank's file instead.", code="no_statements")
    period = {"since": since and str(since), "until": until and str(until)}
    audit.record("statement.fetch", actor=actor, target=f"gateways:{[each.id for each in configs]}", after=period)
    return enqueue_fetches(configs, uuid.uuid4().hex, actor, since, until)


def reconcile_daily(call: JobCall) -> dict[str, int]:
    configs = gateways_with_statements(call.actor.tenant_id)
    return {"gateways": len(enqueue_fetches(configs, SCHEDULED, call.actor))}


def read_inboxes(call: JobCall) -> dict[str, int]:
    """A fetch that has failed keeps its own tries: asked for anew each minute, it would never reach a person."""
    tenant_id = call.actor.tenant_id
    fetches = Task.objects.unfinished().filter(tenant_id=tenant_id, task_type=FETCH_STATEMENTS.name)
    failing = set(fetches.filter(task_status=TaskStatus.FAILED).values_list("task_code", flat=True))
    inboxes = GatewayConfig.objects.in_use(tenant_id).filter(kind=GatewayKind.ISO20022)
    configs = [config for config in inboxes if _code(config, SCHEDULED) not in failing]
    return {"gateways": len(enqueue_fetches(configs, SCHEDULED, call.actor))}


@transaction.atomic
def finish_abandoned_statements(call: JobCall) -> dict[str, int]:
    """Has what a cancelled fetch stored matched by a task that cannot be cancelled. Locks those statements."""
    abandoned = BankStatement.objects.filter(
        ~Exists(Task.objects.unfinished().filter(id=OuterRef("task_id"))),
        tenant_id=call.actor.tenant_id,
        gateway__isnull=False,
        status__in=(StatementStatus.READING, StatementStatus.MATCHING),
    ).select_for_update(skip_locked=True, no_key=True)
    for statement in abandoned:
        if statement.status == StatementStatus.READING:
            warning = Message("Its fetch ended before all of it was stored. The next fetch brings the rest.")
            statement.period_from = statement.period_to = None
            statement.status, statement.warnings = StatementStatus.MATCHING, [warning.stored()]
            statement.save()
        importing.request_import(statement, actor=call.actor)
    return {"statementsTakenOver": len(abandoned)}


def enqueue_fetches(
    configs: Iterable[GatewayConfig], occasion: str, actor: Actor, since: date | None = None, until: date | None = None
) -> list[int]:
    return [
        enqueue(
            FETCH_STATEMENTS,
            FetchPayload(config.id, since, until),
            code=_code(config, occasion),
            business_key=f"STATEMENT_FETCH:{config.id}",
            actor=actor,
            rearm=True,
        )
        for config in configs
    ]


def fetch_statements(run: Run[FetchPayload]) -> None:
    """A gateway that does not answer fails the task, and nothing of a half-fetched statement is stored."""
    config = GatewayConfig.objects.get(id=run.payload.gateway_id)
    if run.cursor is None:
        gateway = _open(config)
        until = run.payload.until or clock.now().date()
        since = run.payload.since or _first_day_needed(config, until)
        period = {} if config.kind == GatewayKind.ISO20022 else {"period_from": since, "period_to": until}
        for offered in gateway.statements(PayingAccount(config.pay_account_number, "", ""), since, until):
            _take(run, config, gateway, offered, period)
    if BankStatement.objects.filter(tenant_id=config.tenant_id, status=StatementStatus.MATCHING, task_id=run.task_id):
        match_pending(run)


def _take(
    run: Run[FetchPayload], config: GatewayConfig, gateway: Gateway, offered: Statement, period: dict[str, date]
) -> None:
    with empty_spool(serial_prefix(), config.pay_account_number) as spool:
        try:
            with run.remote_call(seconds=importing.READ_SECONDS):
                spool.fill(offered.entries)
        except InvalidInput as error:
            with run.step():
                importing.refuse(_statement_row(run, config, offered, period), error)
            gateway.set_aside(offered, error.message)
            return
        with run.step():
            statement = _statement_row(run, config, offered, period)
        importing.store(run, statement, offered, spool)
    gateway.acknowledge(offered)


def _statement_row(
    run: Run[FetchPayload], config: GatewayConfig, offered: Statement, period: dict[str, date]
) -> BankStatement:
    """The row that an interrupted attempt left, or a new one."""
    statement, _ = BankStatement.objects.update_or_create(
        tenant_id=config.tenant_id,
        gateway=config,
        task_id=run.task_id,
        status=StatementStatus.READING,
        defaults={"name": offered.name, "account_number": config.pay_account_number, "created_by": run.actor.name}
        | period,
    )
    return statement


def _first_day_needed(config: GatewayConfig, until: date) -> date:
    """Goes on from the last statement, so that no return is missed, or from the oldest batch not yet covered."""
    done = BankStatement.objects.filter(gateway=config, status=StatementStatus.DONE).exclude(period_to=None)
    last_day = done.order_by("-period_to").values_list("period_to", flat=True).first()
    earliest = until - LONGEST_LOOK_BACK
    uncovered = BankBatch.objects.first_uncovered(config.tenant_id, config.pay_account_number, after=earliest)
    days = [until, last_day, uncovered and timezone.localdate(uncovered, timezone.get_default_timezone())]
    return max(min(filter(None, days)) - OVERLAP, earliest)


def _code(config: GatewayConfig, occasion: str) -> str:
    return f"STATEMENT_FETCH:{config.id}:{occasion}"


def _open(config: GatewayConfig) -> Gateway:
    return open_gateway(config.kind, config.decoded_settings())
