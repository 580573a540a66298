"""Finds details, and sums up an order's payments, without reading more rows than are shown."""

import operator
from functools import reduce
from typing import Any

from django.db.models import F, Q, QuerySet, Sum

from core.access import Actor
from core.money import ZERO
from payments.billing.models import AccountGuard
from payments.orders.models import Order, OrderLine
from payments.rules.scopes import FIRST_MONTH, LAST_MONTH, scope_id
from treasury.models import Batch, Detail
from treasury.models.batch_sets import BatchQuerySet, count_of
from treasury.rules import serials
from treasury.rules.states import MONEY_GROUPS, DetailStatus

_NOTHING = Q(pk__in=[])


def find_details(
    actor: Actor,
    *,
    after_id: int = 0,
    wanted: int,
    order_id: int | None = None,
    batch_id: int | None = None,
    status: list[DetailStatus] | None = None,
    held: bool = False,
    search: str = "",
    line_id: int | None = None,
    scope_id: int | None = None,
) -> QuerySet[Detail]:
    """Matching details in order of id: at least the first `wanted` after `after_id`, if there are that many."""
    own_keys = {"order_id": order_id, "id": batch_id}
    batches = actor.visible(Batch.objects.filter(**{name: key for name, key in own_keys.items() if key}))
    details = Detail.objects.filter(**({"held": True} if held else {}), **({"status__in": status} if status else {}))
    if not (search or line_id or scope_id):
        return details.filter(_in_enough_batches(batches, status, held, after_id, wanted)).order_by("id")
    if line_id:
        details = details.filter(line_id=line_id)
    if scope_id:
        details = details.filter(line_id__in=_ids(OrderLine.objects.filter(scope_id=scope_id)))
    if search:
        details = details.filter(Q(serial=search.upper()) | Q(line_id__in=_lines_named(actor, batches, search)))
    # The ids are fetched first; ordered and limited in one query, the planner would walk the primary key.
    return Detail.objects.filter(id__in=_ids(details), batch__in=batches).order_by("id")


def _ids(rows: QuerySet[Any]) -> list[int]:
    return list(rows.values_list("id", flat=True))


def _in_enough_batches(
    batches: BatchQuerySet, statuses: list[DetailStatus] | None, held: bool, after_id: int, wanted: int
) -> Q:
    """The batches' own counts say where the next matches are, so the status needs no index."""
    first_batch_id = serials.batch_of(after_id)
    matches = F("held_count") if held else count_of(statuses or DetailStatus)
    holding = batches.filter(id__gte=first_batch_id).annotate(matches=matches).filter(matches__gt=0).order_by("id")
    ranges, found = [], 0
    for batch_id, count in holding.values_list("id", "matches")[: wanted + 1]:
        ranges.append(Q(id__range=serials.detail_range(batch_id)))
        found += count if batch_id > first_batch_id else 0
        if found >= wanted:
            break
    return reduce(operator.or_, ranges, _NOTHING)


def _lines_named(actor: Actor, batches: BatchQuerySet, text: str) -> list[int]:
    """Lines with this payee name, card or station number."""
    lines = OrderLine.objects.filter(order_id__in=list(batches.values_list("order_id", flat=True).distinct()))
    accounts = AccountGuard.objects.filter(station__tenant_id=actor.tenant_id, station__station_no=text)
    scopes = [(scope_id(each, FIRST_MONTH), scope_id(each, LAST_MONTH)) for each in _ids(accounts)]
    by_station = reduce(operator.or_, (Q(scope_id__range=each) for each in scopes), _NOTHING)
    return [
        *_ids(lines.filter(payee_name=text)),
        *_ids(lines.filter(payee_card=text.replace(" ", ""))),
        *_ids(OrderLine.objects.filter(by_station)),
    ]


def _counted(batches: BatchQuerySet, column: str) -> dict[str, Any]:
    return batches.aggregate(count=Sum(f"{column}_count", default=0), amount=Sum(f"{column}_amount", default=ZERO))


def payment_summary(order: Order) -> dict[str, Any]:
    """Where an order's money is, from its batches' counts."""
    batches = Batch.objects.filter(order=order)
    totals = batches.totals()
    groups = {
        name: {
            "count": sum(totals[status][0] for status in statuses),
            "amount": sum((totals[status][1] for status in statuses), ZERO),
        }
        for name, statuses in MONEY_GROUPS.items()
    }
    counts = {name: count_of(statuses) for name, statuses in MONEY_GROUPS.items()}
    shown = ("id", "batch_no", "handle_status", "stop_reason", "total_count", "total_amount")
    return {
        "order_id": order.id,
        "order_no": order.order_no,
        "total_count": sum(count for count, _ in totals.values()),
        "total_amount": sum((amount for _, amount in totals.values()), ZERO),
        "groups": groups,
        "stopped": _counted(batches.exclude(stop_reason=None), "wait_push"),
        "held": _counted(batches, "held"),
        "states": [
            {"status": status, "count": count, "amount": amount} for status, (count, amount) in totals.items() if count
        ],
        "batches": batches.order_by("id").values(*shown, **counts),
    }
