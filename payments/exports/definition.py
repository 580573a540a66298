"""What an export is. `config` lists them, which is how those of higher apps join the command and the API."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import Enum
from typing import Any, NamedTuple

from django.conf import settings
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.module_loading import import_string

from core.errors import NotFound
from core.sheets.styles import Style


class Field(NamedTuple):
    title: str
    source: str
    """An ORM lookup from the export's rows."""
    style: Style = Style.TEXT
    convert: Callable[[Any], Any] | None = None
    """Applied to values that are not null."""


def _styled(style: Style) -> Callable[..., Field]:
    return lambda title, source=None: Field(title, source or title, style)


text, code, card, amount, number = map(_styled, (Style.TEXT, Style.CODE, Style.CARD, Style.AMOUNT, Style.NUMBER))


def named(title: str, members: type[Enum], source: str | None = None) -> Field:
    """A stored code, by its name."""
    return Field(title, source or title, convert=lambda value: members(value).name)


def moment(title: str, source: str | None = None) -> Field:
    """A time, in the business time zone."""
    return Field(title, source or title, convert=lambda value: f"{timezone.localtime(value):%Y-%m-%d %H:%M:%S}")


def by(lookup: str) -> Callable[[Any], Q]:
    return lambda value: Q(**{lookup: value})


@dataclass(frozen=True)
class Export:
    name: str
    rows: QuerySet[Any]
    """In the order of the file."""
    fields: tuple[Field, ...]
    partner_field: str | None = "partner_id"
    filters: Mapping[str, Callable[[Any], Q]] = field(default_factory=dict)
    """What else it can be narrowed by: "order" (given the order's id) and "month"."""
    shows_conclusions: bool = False
    """Whether it is behind while a refresh is queued."""

    @property
    def all_filters(self) -> Mapping[str, Callable[[Any], Q]]:
        return {"partner": by(self.partner_field), **self.filters} if self.partner_field else self.filters


def all_exports() -> list[Export]:
    return import_string(settings.EXPORTS)


def find_export(name: str) -> Export:
    for export in all_exports():
        if export.name == name:
            return export
    known = ", ".join(export.name for export in all_exports())
    raise NotFound("There is no export {name}. There are: {known}.", code="export_missing", name=name, known=known)
