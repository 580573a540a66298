"""How far bulk refreshes have come, counted from what their tasks have committed."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, NamedTuple

from asynctasks.models import Task
from asynctasks.states import TaskStatus
from payments.refresh.models import ListedAccount, Listing, Refresh, RefreshPart
from payments.rules.strategies import FinalResult, final_result
from payments.snapshots.requests import snapshot_key


class RefreshStatus(StrEnum):
    """A refresh has the first of these that any of its tasks has."""

    RUNNING = "RUNNING"
    FAILED = "FAILED"
    PREPARED = "PREPARED"
    STOPPED = "STOPPED"
    PENDING = "PENDING"
    CANCELLED = "CANCELLED"
    SUCCESS = "SUCCESS"


class _Sibling(NamedTuple):
    task_id: int
    task_status: int
    prepared: bool
    stop_requested: bool
    account_count: int
    counters: dict[str, Any]

    @property
    def status(self) -> RefreshStatus:
        if self.task_status == TaskStatus.PENDING and (self.prepared or self.stop_requested):
            return RefreshStatus.PREPARED if self.prepared else RefreshStatus.STOPPED
        return RefreshStatus[TaskStatus(self.task_status).name]

    @property
    def accounts(self) -> dict[str, int]:
        """History counts no accounts as it goes: it has done them all when it ends."""
        skipped, succeeded = self.counters.get("skipped", 0), self.counters.get("succeeded")
        done = self.task_status == TaskStatus.SUCCESS
        if succeeded is None:
            succeeded = self.account_count - skipped if done else 0
        remaining = 0 if done else max(self.account_count - succeeded - skipped, 0)
        total = succeeded + skipped + remaining
        return {"total": total, "succeeded": succeeded, "skipped": skipped, "remaining": remaining}


@dataclass(frozen=True)
class RefreshProgress:
    refresh: Refresh
    status: RefreshStatus
    task: Task  # the sibling that gives the refresh its status
    task_ids: list[int]
    counters: Counter[str]
    can_rerun: bool
    snapshots_caught_up: bool

    @property
    def finished(self) -> bool:
        return self.status in (RefreshStatus.SUCCESS, RefreshStatus.CANCELLED)

    @property
    def final_result(self) -> FinalResult | None:
        return final_result(self.counters["skipped"]) if self.status is RefreshStatus.SUCCESS else None


def progress_of(refreshes: Sequence[Refresh]) -> list[RefreshProgress]:
    siblings = _siblings(refreshes)
    precedence = list(RefreshStatus)
    leading = {key: min(group, key=lambda each: precedence.index(each.status)) for key, group in siblings.items()}
    tasks = Task.objects.defer("task_data").in_bulk([sibling.task_id for sibling in leading.values()])
    open_skips = ListedAccount.objects.filter(refresh__in=refreshes, listing=Listing.SKIPPED, rerun_done=False)
    with_skips = set(open_skips.values_list("refresh_id", flat=True).distinct())
    snapshots = Task.objects.filter(business_key__in=[snapshot_key(each.snapshot_origin) for each in refreshes])
    behind = set(snapshots.exclude(task_status=TaskStatus.SUCCESS.value).values_list("business_key", flat=True))
    return [
        RefreshProgress(
            refresh,
            leading[refresh.id].status,
            tasks[leading[refresh.id].task_id],
            [sibling.task_id for sibling in siblings[refresh.id]],
            _summed(siblings[refresh.id]),
            can_rerun=refresh.id in with_skips,
            snapshots_caught_up=snapshot_key(refresh.snapshot_origin) not in behind,
        )
        for refresh in refreshes
    ]


def _siblings(refreshes: Sequence[Refresh]) -> dict[int, list[_Sibling]]:
    parts = RefreshPart.objects.filter(refresh__in=refreshes).order_by("task_id")
    columns = ("task_id", "task__task_status", "task__prepared", "task__stop_requested", "account_count")
    siblings = defaultdict(list)
    for refresh_id, *sibling in parts.values_list("refresh_id", *columns, "task__counters"):
        siblings[refresh_id].append(_Sibling(*sibling))
    return siblings


def _summed(siblings: Sequence[_Sibling]) -> Counter[str]:
    counters: Counter[str] = Counter()
    for sibling in siblings:
        counters.update(sibling.counters | sibling.accounts)
    return counters
