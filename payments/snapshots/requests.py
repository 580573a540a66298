"""Asking for snapshots to follow their scopes."""

from collections.abc import Sequence
from hashlib import md5
from typing import Final, Literal

from asynctasks.enqueue import TaskRequest, enqueue_many
from asynctasks.types import Payload, TaskType
from core.access import Actor
from payments.snapshots.models import Snapshot

SCOPES_PER_TASK: Final = 1000
FACT_CHANGE: Final = "FACT_CHANGE"


class SnapshotRequest(Payload, frozen=True):
    scope_ids: tuple[int, ...]
    mode: Literal["EXISTING_ONLY_REFRESH"] = "EXISTING_ONLY_REFRESH"


SNAPSHOT_REFRESH = TaskType("RESIDENT_INCOME_PAYMENT_BILL_DIMENSION_SNAPSHOT_REFRESH", SnapshotRequest)


def snapshot_key(origin: str) -> str:
    return f"SNAPSHOT_REFRESH:{origin}"


def follow_scopes(scope_ids: Sequence[int], *, tenant_id: int, origin: str = FACT_CHANGE) -> None:
    """Ask, in the caller's transaction, for a refresh of those of these scopes' snapshots that are behind.

    A task is named after its scopes, so writers of different accounts never wait for one task row.
    """
    behind = Snapshot.objects.behind(scope_ids) if scope_ids else []
    requests = []
    for start in range(0, len(behind), SCOPES_PER_TASK):
        scopes = tuple(behind[start : start + SCOPES_PER_TASK])
        digest = md5(f"{origin}:{scopes}".encode(), usedforsecurity=False).hexdigest()
        requests.append(TaskRequest(SnapshotRequest(scopes), snapshot_key(digest), snapshot_key(origin)))
    enqueue_many(SNAPSHOT_REFRESH, requests, actor=Actor.system(tenant_id), rearm=True)
