"""Holds a bulk task's partner guard and quota slot for as long as its attempt runs."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any, Final

from django.conf import settings
from django.db import Error, transaction

from asynctasks.jobs.definition import JobCall
from asynctasks.models import Task
from asynctasks.run import Run, Step
from asynctasks.signalling import wake_tasks
from asynctasks.states import TaskStatus
from asynctasks.types import AttemptEnded, NotYet, Outdated
from core.clock import DbNow
from core.errors import Message
from core.installation import in_maintenance
from payments.refresh.models import Listing, PartnerGuard, Refresh, RefreshPart, RefreshSlot
from payments.refresh.models.guards import Holder
from payments.refresh.tasks import BULK_REFRESH, Shard, superseded

STEP_SECONDS: Final = 30


@dataclass(frozen=True)
class Lease:
    run: Run[Shard]
    refresh: Refresh
    holder: Holder

    @contextmanager
    def step(self) -> Iterator[Step]:
        """A fenced, time-limited transaction. It first checks replacement and maintenance, and renews the leases."""
        with self.run.step(seconds=STEP_SECONDS) as step:
            _give_way(self.holder)
            if not PartnerGuard.objects.renew(self.holder):
                raise NotYet(Message("The refresh lost its partner's guard, and waits for it again."), seconds=1)
            yield step

    def finish(self, result: dict[str, Any]) -> None:
        """Succeed and give the leases back in one commit. The guard's lock lets the last sibling know that it is."""
        with self.run.step() as step:
            self.give_back()
            siblings = self.refresh.tasks().exclude(id=self.run.task_id)
            if not (
                siblings.exclude(task_status=TaskStatus.SUCCESS.value).exists()
                or self.refresh.listed.filter(listing=Listing.SKIPPED).exists()
            ):
                guard = PartnerGuard.objects.filter(partner_id=self.holder.partner_id, bulk_type=self.holder.bulk_type)
                guard.update(last_success_at=DbNow())
            step.finish(result)

    @transaction.atomic(savepoint=False)
    def give_back(self) -> None:
        guard_is_free = PartnerGuard.objects.give_back(self.holder)
        waiting = Task.objects.unfinished().filter(
            task_type=BULK_REFRESH.name, waiting_since__isnull=False, next_execute_time__gt=DbNow()
        )
        wake_tasks(Task.objects.filter(id__in=waiting.order_by("next_execute_time")[: settings.BULK_REFRESH_QUOTA]))
        if guard_is_free:
            wake_tasks(waiting.filter(partner_id=self.holder.partner_id))


@contextmanager
def leased(run: Run[Shard], refresh: Refresh) -> Iterator[Lease]:
    """Wait for the partner's guard and a slot. An attempt that is fenced out or lost leaves both to expire."""
    identity = (refresh.tenant_id, refresh.partner_id, refresh.bulk_type, refresh.id)
    lease = Lease(run, refresh, Holder(*identity, run.task_id, run.attempt, run.worker, settings.TASK_LEASE_SECONDS))
    with run.step():
        _give_way(lease.holder)
        if not PartnerGuard.objects.take(lease.holder):
            raise NotYet(Message("Another refresh of this partner is running."))
        if not RefreshSlot.objects.take(lease.holder, settings.BULK_REFRESH_QUOTA):
            raise NotYet(Message("As many refreshes are running as the quota allows."))
    try:
        yield lease
    except (Exception, AttemptEnded):
        with suppress(Error):
            lease.give_back()
        raise


def _give_way(holder: Holder) -> None:
    if newer_id := RefreshPart.objects.superseded_by(holder.task_id):
        raise Outdated(superseded(newer_id))
    if in_maintenance(holder.tenant_id):
        raise NotYet(Message("Waiting for maintenance to end."))


@transaction.atomic
def free_expired_guards(call: JobCall) -> dict[str, int]:
    return {"guardsFreed": PartnerGuard.objects.free_expired(call.actor.tenant_id)}
