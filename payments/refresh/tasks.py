"""The bulk refresh task, and the keys that make the same request give the same tasks."""

from dataclasses import replace
from hashlib import md5
from typing import Final

import msgspec

from asynctasks.types import Payload, Queue, TaskType
from core.access import Permission
from core.errors import Message
from payments.refresh.models import Refresh

ACCOUNTS_PER_LIST: Final = 1000


class Shard(Payload, frozen=True, omit_defaults=True):
    """One sibling's accounts: a list, or else the partner's accounts in a range of ids."""

    refresh_id: int
    account_ids: tuple[int, ...] | None = None
    after_id: int = 0
    last_id: int | None = None


BULK_REFRESH = TaskType(
    "RESIDENT_INCOME_PAYMENT_STATUS_BULK_REFRESH", Shard, queue=Queue.BULK, permission=Permission.REFRESH
)


def superseded(newer_id: int) -> Message:
    return Message("SUPERSEDED by the refresh {refresh}, which covers its work.", refresh=newer_id)


def _md5(data: bytes) -> str:
    return md5(data, usedforsecurity=False).hexdigest()


def business_key(refresh: Refresh, targets: object) -> str:
    """Type, partner, month, a digest of which scopes are taken, and cause."""
    selection = replace(refresh.selection(), fact_months={})
    options = (selection, refresh.difference_fact_ids, refresh.cutoff_month, refresh.station_filter_mode)
    digest = _md5(msgspec.json.encode((options, targets)))[:16]
    return f"{refresh.bulk_type}:{refresh.partner_id}:{refresh.current_month}:{digest}:{refresh.cause}"


def task_code(key: str) -> str:
    return f"BULK_STATUS_REFRESH:{_md5(key.encode())}"
