"""Unsent details of orders that were in the backup count as unknown, however late their batches are built.

An order that was still in review may have been approved and paid in the database that was lost. Approved again, it
gets the same serials, so the bank can be asked about them before any is sent.
"""

from datetime import datetime, timedelta

from core.access import Actor
from treasury.models import Batch, Break, Detail, HeldBatch, RestoreHold
from treasury.moves import move_details, moves_to
from treasury.paying.calls import route_of
from treasury.restore.tasks import request_check
from treasury.rules.limits import REQUEST_LIFETIME
from treasury.rules.states import Cause, DetailStatus, Reason

LOST_PAYMENTS_FEARED_FOR = timedelta(days=31)


def hold_over(*batches: Batch) -> RestoreHold | None:
    """The restore that still casts doubt on the unsent details of any of these batches of one order, if one does."""
    hold = RestoreHold.objects.latest_of(batches[0].tenant_id)
    if hold is None or batches[0].order_id > hold.last_order_id:
        return None
    return hold if hold.batches.filter(batch__in=batches, cleared=True).count() < len(batches) else None


def awaits_check(batch: Batch) -> bool:
    """Ask this before a batch is sent. It also sees to it that the check happens."""
    if hold := hold_over(batch):
        request_check(hold, batch.id)
    return hold is not None


def recent_hold(tenant_id: int, now: datetime) -> RestoreHold | None:
    """The restore whose lost payments may still turn up at the bank, if there is one."""
    hold = RestoreHold.objects.latest_of(tenant_id)
    return hold if hold and (hold.released_at is None or now <= hold.since + LOST_PAYMENTS_FEARED_FOR) else None


def repeats_lost_payments(batch: Batch, now: datetime) -> bool:
    """Whether a batch looks like what a lost order paid. True only once, so that a resume sends it.

    Rent is alike from month to month, so it counts only until its break is resolved, which puts it on its bill.
    """
    hold = recent_hold(batch.tenant_id, now)
    if hold is None or hold.batches.filter(batch=batch).exists():
        return False
    if not Break.objects.has_lost_payment_like(batch.tenant_id, batch.id, explained_too=batch.partner_id is None):
        return False
    hold.batches.create(tenant_id=batch.tenant_id, batch=batch, detail_ids=[], paused_ids=[], cleared=True)
    return True


def suspend_if_restored(batch: Batch, *, actor: Actor) -> None:
    """The caller holds the batch's lock."""
    if not batch.count_in(DetailStatus.WAIT_PUSH) or (hold := hold_over(batch)) is None:
        return
    parts = Detail.objects.parts(batch.id, statuses=[DetailStatus.WAIT_PUSH])
    fresh = {"tenant_id": batch.tenant_id, "detail_ids": [], "paused_ids": [], "stop_reason": batch.stop_reason}
    held, _ = HeldBatch.objects.get_or_create(hold=hold, batch=batch, defaults=fresh)
    held.detail_ids += [part.id for part in parts]
    held.paused_ids += [part.id for part in parts if part.paused]
    held.save()
    route_of(batch)
    batch.first_push_time = batch.first_push_time or hold.known_until
    distrust_requests(batch, hold)
    move_details(batch, moves_to(DetailStatus.SUSPENDED, parts, Reason.RESTORED), cause=Cause.RESTORE, actor=actor)
    if hold.released_at:
        request_check(hold, batch.id)


def distrust_requests(batch: Batch, hold: RestoreHold) -> None:
    """The lost database may have made requests until the restore, and when it made the first is not known."""
    batch.open_since = None
    batch.last_not_after = max(filter(None, [batch.last_not_after, hold.since + REQUEST_LIFETIME]))
