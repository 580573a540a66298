"""Finds orders and lines. Every way of narrowing lines has an index, so the size of the order does not matter."""

from enum import StrEnum
from typing import Any

from django.db.models import Q, QuerySet

from core.access import Actor
from payments.billing.models import AccountGuard
from payments.orders.models import Order, OrderLine
from payments.rules.scopes import FIRST_MONTH, LAST_MONTH, scope_id


class LineChoice(StrEnum):
    UNQUALIFIED = "UNQUALIFIED"
    WARNINGS = "WARNINGS"
    NOT_PAID_IN_FULL = "NOT_PAID_IN_FULL"


def find_orders(*, actor: Actor, search: str | None = None, **equal: Any) -> QuerySet[Order]:
    orders = actor.visible(Order.objects.filter(**{name: value for name, value in equal.items() if value}))
    if search:
        orders = orders.filter(Q(order_no__icontains=search) | Q(file_no__icontains=search))
    return orders.order_by("-id")


def find_lines(
    order: Order, *, only: LineChoice | None = None, search: str | None = None, data_version: int | None = None
) -> QuerySet[OrderLine]:
    lines = OrderLine.objects.filter(order=order, data_version=data_version or order.data_version)
    if search:
        lines = lines.filter(id__in=_matching_ids(order, search))
    match only:
        case LineChoice.UNQUALIFIED:
            lines = lines.unqualified()
        case LineChoice.WARNINGS:
            lines = lines.filter(warning__isnull=False)
        case LineChoice.NOT_PAID_IN_FULL:
            lines = lines.not_paid_in_full()
    return lines.order_by("line_no")


def _matching_ids(order: Order, text: str) -> list[int]:
    """One query for each meaning of the text: joined by OR and sorted, they would walk the whole order."""
    meanings = [Q(payee_name=text), Q(payee_card=text.replace(" ", ""))]
    if text.isascii() and text.isdecimal() and len(text) < 10:
        meanings.append(Q(data_version__in=range(1, order.data_version + 1), line_no=int(text)))
    found = [OrderLine.objects.filter(meaning, order=order).values_list("id", flat=True) for meaning in meanings]
    guards = AccountGuard.objects.filter(tenant_id=order.tenant_id, partner_id=order.partner_id or 0)
    stations = (
        Q(station__tenant_id=order.tenant_id, station__station_no=text),
        Q(partner_account__partner_station_no=text),
    )
    for station in stations:
        for account in guards.filter(station).values_list("id", flat=True):
            months = (scope_id(account, FIRST_MONTH), scope_id(account, LAST_MONTH))
            found.append(OrderLine.objects.filter(scope_id__range=months).values_list("id", flat=True))
    return [line_id for ids in found for line_id in ids]
