"""What an open break keeps out of every order. Breaks belong to the treasury; the settings say whom to ask."""

from collections.abc import Collection
from typing import NamedTuple

from django.conf import settings
from django.utils.module_loading import import_string


class Blocked(NamedTuple):
    scope_ids: set[int]
    root_line_ids: set[int]


def find_blocked(tenant_id: int, *, scope_ids: Collection[int] = (), root_line_ids: Collection[int] = ()) -> Blocked:
    """Which of these bills and chains of lines have an open break now."""
    return import_string(settings.OPEN_BREAKS)(tenant_id, scope_ids=scope_ids, root_line_ids=root_line_ids)
