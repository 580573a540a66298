"""Turns a request for a bulk refresh into sibling tasks."""

import math
import secrets
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Final

import msgspec
from django.conf import settings
from django.db import transaction

from asynctasks.enqueue import TaskRequest, enqueue_many
from asynctasks.models import Task
from asynctasks.signalling import activate_tasks, cancel_tasks
from core import audit, clock
from core.access import Actor, Permission
from core.errors import InvalidInput
from partners.models import Partner
from payments.billing.models import AccountGuard
from payments.refresh.models import Refresh, RefreshPart
from payments.refresh.tasks import ACCOUNTS_PER_LIST, BULK_REFRESH, Shard, business_key, superseded, task_code
from payments.rules.strategies import BulkType, StationFilter, Strategy

DEFAULT_GROUP_SIZE: Final = 200
MAX_GROUP_SIZE: Final = 500
ACCOUNTS_PER_RANGE: Final = 25_000


def request_cause() -> str:
    return f"REQUEST:{secrets.token_hex(8)}"


@dataclass(frozen=True)
class RefreshRequest:
    partner: Partner
    current_month: int | None = None  # None leaves each account at the month last named for it
    cause: str = field(default_factory=request_cause)  # the same cause, targets and month are the same request
    bulk_type: BulkType = BulkType.ACCOUNT_STAT_RECALCULATE
    station_filter: StationFilter = StationFilter.PARTNER_ALL
    account_ids: Collection[int] | None = None  # None is every account of the partner
    strategy: Strategy = Strategy.BY_CUTOFF_CHANGE
    from_month: int | None = None
    include_paid: bool = False
    include_no_need_pay_when_expand: bool = True
    difference_fact_ids: Collection[int] = ()
    station_bill_deduction_after_batch: Decimal | None = None
    commit_group_size: int = DEFAULT_GROUP_SIZE
    cutoff_month: int | None = None
    expected_config_version: int | None = None  # makes it PREPARED
    rerun_of: Refresh | None = None


def request_refresh(request: RefreshRequest, *, actor: Actor) -> Refresh:
    """Submit a refresh that a person or a service asked for. It stops if they lose the right."""
    actor.require(Permission.REFRESH, partner_id=request.partner.id)
    if request.bulk_type is BulkType.HISTORY_BILL_STATUS_INITIALIZE:
        raise InvalidInput("History is initialised through its own action, which shows a preview first.")
    return submit(request, actor=actor)


@transaction.atomic
def submit(request: RefreshRequest, *, actor: Actor) -> Refresh:
    """Store the request with its tasks, or return the same request made earlier.

    Locks the listed accounts' guards if it names a month, then the older tasks that it replaces.
    """
    _check(request)
    account_ids = None if request.account_ids is None else sorted(set(request.account_ids))
    refresh, created = _store(request, account_ids, actor)
    if not created:
        return refresh
    if refresh.names_month and account_ids:
        AccountGuard.objects.lock(account_ids)
        AccountGuard.objects.filter(id__in=account_ids).update(named_refresh=refresh)
    _enqueue(refresh, _shards(refresh, account_ids), actor)
    if refresh.active:
        _replace_older(refresh, account_ids)
    audit.record("refresh.request", actor=actor, target=refresh, after={"key": refresh.request_key})
    return refresh


def activate(refresh: Refresh) -> bool:
    """Let a PREPARED refresh run, if it still waits. Only now does its month count for the partner's accounts."""
    activated = activate_tasks(list(refresh.parts.values_list("task_id", flat=True))) > 0
    if activated:
        Refresh.objects.filter(id=refresh.id).update(active=True)
    return activated


def _check(request: RefreshRequest) -> None:
    listed = request.account_ids
    exact = request.strategy is Strategy.EXACT_FACT_CHANGE
    if listed is None and request.station_filter is not StationFilter.PARTNER_ALL:
        raise InvalidInput("This station filter needs a list of stations or accounts.", code="empty_target")
    if listed is not None and not listed and request.station_filter is not StationFilter.CONFIG_CHANGE_QUERY:
        raise InvalidInput("The list of stations or accounts is empty. It never means all.", code="empty_target")
    if exact != bool(request.difference_fact_ids):
        raise InvalidInput("EXACT_FACT_CHANGE needs differenceFactIds, and no other strategy takes them.")
    if request.station_bill_deduction_after_batch is not None and not (exact and listed and len(listed) == 1):
        raise InvalidInput("stationBillDeductionAfterBatch is for EXACT_FACT_CHANGE of a single account.")
    if request.from_month is not None and request.strategy is not Strategy.FROM_MONTH:
        raise InvalidInput("Only the strategy FROM_MONTH takes fromMonth.")
    if not 1 <= request.commit_group_size <= MAX_GROUP_SIZE:
        raise InvalidInput("commitGroupSize is from 1 to {most}.", most=MAX_GROUP_SIZE)


def _store(request: RefreshRequest, account_ids: Sequence[int] | None, actor: Actor) -> tuple[Refresh, bool]:
    columns = {
        "partner": request.partner,
        "bulk_type": request.bulk_type.value,
        "cause": request.cause,
        "station_filter_mode": request.station_filter.value,
        "whole_partner": account_ids is None,
        "current_month": request.current_month or clock.current_month(),
        "names_month": request.current_month is not None,
        "active": request.expected_config_version is None,
        "strategy": request.strategy.value,
        "from_month": request.from_month,
        "include_paid": request.include_paid,
        "include_no_need_pay_when_expand": request.include_no_need_pay_when_expand,
        "difference_fact_ids": sorted(set(request.difference_fact_ids)),
        "station_bill_deduction_after_batch": request.station_bill_deduction_after_batch,
        "commit_group_size": request.commit_group_size,
        "cutoff_month": request.cutoff_month,
        "expected_config_version": request.expected_config_version,
        "rerun_of": request.rerun_of,
        "requested_by": actor.name,
    }
    key = business_key(Refresh(**columns), account_ids)
    return Refresh.objects.get_or_create(tenant_id=actor.tenant_id, request_key=key, defaults=columns)


def _shards(refresh: Refresh, account_ids: Sequence[int] | None) -> dict[Shard, int]:
    """Each sibling with its number of accounts. There is always one, so that there is a task to look at."""
    if account_ids is not None:
        starts = range(0, len(account_ids) or 1, ACCOUNTS_PER_LIST)
        lists = [tuple(account_ids[start : start + ACCOUNTS_PER_LIST]) for start in starts]
        return {Shard(refresh.id, listed): len(listed) for listed in lists}
    total = AccountGuard.objects.filter(partner_id=refresh.partner_id).count()
    count = max(math.ceil(total / ACCOUNTS_PER_RANGE), min(settings.BULK_REFRESH_QUOTA, total // ACCOUNTS_PER_LIST))
    if count <= 1 or refresh.bulk_type == BulkType.HISTORY_BILL_STATUS_INITIALIZE:
        return {Shard(refresh.id): total}
    last_ids, sizes = zip(*AccountGuard.objects.ranges(refresh.partner_id, count), strict=True)
    # The last range stays open, for accounts that are added before it runs.
    bounds = zip([0, *last_ids[:-1]], [*last_ids[:-1], None], sizes, strict=True)
    return {Shard(refresh.id, after_id=after_id, last_id=last_id): size for after_id, last_id, size in bounds}


def _enqueue(refresh: Refresh, shards: dict[Shard, int], actor: Actor) -> None:
    requests = []
    for shard in shards:
        key = business_key(refresh, shard)
        requests.append(TaskRequest(shard, task_code(key), key, partner_id=refresh.partner_id))
    task_ids = enqueue_many(BULK_REFRESH, requests, actor=actor, prepared=not refresh.active)
    RefreshPart.objects.bulk_create(
        RefreshPart(task_id=task_id, tenant_id=refresh.tenant_id, refresh=refresh, account_count=size)
        for task_id, size in zip(task_ids, shards.values(), strict=True)
    )


def _replace_older(refresh: Refresh, account_ids: Sequence[int] | None) -> None:
    """Cancel the unfinished tasks, of the same partner and type, whose whole work this refresh does too."""
    if refresh.bulk_type == BulkType.HISTORY_BILL_STATUS_INITIALIZE:
        return
    unfinished = Task.objects.unfinished().filter(task_type=BULK_REFRESH.name, partner_id=refresh.partner_id)
    shards = {task_id: msgspec.convert(data, Shard) for task_id, data in unfinished.values_list("id", "task_data")}
    older = Refresh.objects.filter(
        id__in={shard.refresh_id for shard in shards.values()}, id__lt=refresh.id, bulk_type=refresh.bulk_type
    )
    selection = refresh.selection()
    covered = {each.id for each in older if selection.covers(each.selection(), same_month=_same_month(refresh, each))}
    listed = set(account_ids or ())
    replaced = [
        task_id
        for task_id, shard in shards.items()
        if shard.refresh_id in covered
        and (account_ids is None or (shard.account_ids is not None and listed.issuperset(shard.account_ids)))
    ]
    # A running task may be waiting for account guards that the caller holds, so it is left to notice for itself.
    RefreshPart.objects.filter(task_id__in=replaced).update(superseded_by=refresh)
    idle = Task.objects.filter(id__in=replaced).select_for_update(skip_locked=True, no_key=True)
    cancel_tasks(list(idle.values_list("id", flat=True)), superseded(refresh.id))


def _same_month(newer: Refresh, older: Refresh) -> bool:
    return (newer.current_month, newer.names_month) == (older.current_month, older.names_month)
