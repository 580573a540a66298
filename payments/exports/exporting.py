"""Exporting rows: those of one moment, within the actor's partners, in constant memory."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from django.core.exceptions import EmptyResultSet
from django.db.models import QuerySet

from core import audit, sql
from core.access import Actor, Permission
from core.errors import InvalidInput, NotFound
from core.masking import mask_card
from core.sheets.styles import Heading, Style
from partners.models import Partner
from payments.exports.definition import Export, Field
from payments.orders.models import Order

ROWS_PER_FETCH = 5_000


class Exported(NamedTuple):
    headings: list[Heading]
    rows: Iterator[Sequence[Any]]


def export_rows(
    export: Export,
    *,
    actor: Actor,
    full_cards: bool,
    partner_no: str | None = None,
    order_no: str | None = None,
    month: int | None = None,
) -> Exported:
    """Checks and audits at once; the rows are fetched as they are read. Takes no locks."""
    actor.require(Permission.VIEW)
    full_cards = full_cards and any(field.style is Style.CARD for field in export.fields)
    if full_cards:
        actor.require(Permission.VIEW_CARDS)
    narrowed = {
        "partner": None if partner_no is None else _partner_id(partner_no, actor),
        "order": None if order_no is None else _order_id(order_no, actor),
        "month": month,
    }
    rows = actor.visible(export.rows.all(), partner_field=export.partner_field)
    for name, value in narrowed.items():
        if value is not None:
            if name not in export.all_filters:
                raise InvalidInput("The export {kind} cannot be narrowed by {name}.", kind=export.name, name=name)
            rows = rows.filter(export.all_filters[name](value))
    asked = {"partner": partner_no, "order": order_no, "month": month}
    audit.record("cards.export" if full_cards else "export", actor=actor, target=f"export:{export.name}", after=asked)
    return Exported([Heading(field.title, field.style) for field in export.fields], _fetch(rows, export, full_cards))


def _partner_id(partner_no: str, actor: Actor) -> int:
    partner = actor.visible(Partner.objects.filter(partner_no=partner_no), partner_field="id").first()
    if partner is None:
        raise NotFound("There is no partner {partner_no}.", code="partner_missing", partner_no=partner_no)
    return partner.id


def _order_id(order_no: str, actor: Actor) -> int:
    order = actor.visible(Order.objects.filter(order_no=order_no)).first()
    if order is None:
        raise NotFound("There is no order {order_no}.", code="order_missing", order_no=order_no)
    return order.id


def _fetch(rows: QuerySet[Any], export: Export, full_cards: bool) -> Iterator[Sequence[Any]]:
    converters = [
        (place, convert) for place, field in enumerate(export.fields) if (convert := _converter(field, full_cards))
    ]
    try:
        statement, params = rows.values_list(*(field.source for field in export.fields)).query.sql_with_params()
    except EmptyResultSet:
        return
    for batch in sql.batches(statement, params, size=ROWS_PER_FETCH):
        columns: list[Sequence[Any]] = list(zip(*batch, strict=True))
        for place, convert in converters:
            converted = {value: convert(value) for value in set(columns[place]) if value is not None}
            columns[place] = list(map(converted.get, columns[place]))
        yield from zip(*columns, strict=True)


def _converter(field: Field, full_cards: bool) -> Callable[[Any], Any] | None:
    return mask_card if field.style is Style.CARD and not full_cards else field.convert
