"""Batches that a person takes to web banking. Handing out a batch's file is what sends it."""

from django.db import transaction

from core import audit, clock, installation
from core.access import Actor, Permission
from core.errors import Conflict, InvalidInput, NotFound, code_word
from core.money import format_fen
from treasury.gateways.base import GatewayKind
from treasury.gateways.manual_file import BankFile, ManualFileGateway
from treasury.models import BankEntry, Batch, Detail
from treasury.models.batch_sets import SENDABLE, BatchQuerySet
from treasury.paying import calls, gates, pushing
from treasury.paying.rechecking import fit_to_repeat
from treasury.paying.tasks import request_pushes
from treasury.restore.suspects import repeats_lost_payments
from treasury.rules.states import OPEN, DetailStatus, HandleStatus, Stop


def batches_sent_by_hand(actor: Actor) -> BatchQuerySet:
    """Those that wait to be downloaded, or for their result."""
    by_hand = Batch.objects.filter(gateway__kind=GatewayKind.MANUAL_FILE).exclude(handle_status=HandleStatus.BUILDING)
    return actor.visible(by_hand.holding({DetailStatus.WAIT_PUSH, *OPEN}))


def download_batch(batch_id: int, *, actor: Actor) -> BankFile:
    """Recheck the unsent details and commit them as SENDING. Locks the batch, then the account guards."""
    with transaction.atomic():
        batch, route, gateway = _lock(batch_id, actor)
        _require_sendable(batch)
        if repeats_lost_payments(batch, now := clock.now()):
            batch.stop(Stop.MAYBE_PAID_BEFORE, now)
            batch.store()
        elif file := _hand_out(batch, route, gateway, actor):
            return file
    # Raised after the commit, so that what was stopped or held back stays so.
    if batch.stop_reason == Stop.MAYBE_PAID_BEFORE:
        raise Conflict(
            "Batch {batch_no} is paused: some of it may have been paid by an order that the restore lost. "
            "Cancel what was paid, and resume the rest.",
            code="maybe_paid_before",
            batch_no=batch.batch_no,
        )
    raise Conflict(
        "Every unsent payment of batch {batch_no} is paused or was held back.",
        code="nothing_to_send",
        batch_no=batch.batch_no,
    )


def _hand_out(batch: Batch, route: calls.Route, gateway: ManualFileGateway, actor: Actor) -> BankFile | None:
    parts, payments = pushing.recheck_unsent(batch)
    if not parts:
        return None
    pushing.mark_sending(batch, route, parts, payments, actor=actor)
    file = gateway.render(batch.paying_account, batch.batch_no, payments)
    audit.record("batch.download", actor=actor, target=batch, after=_totals(file))
    # Its task has only been waiting for this, and would also notice by itself. It may be waiting for our lock now.
    transaction.on_commit(lambda: request_pushes([batch]), robust=True)
    return file


@transaction.atomic
def download_batch_again(batch_id: int, *, reason: str, actor: Actor) -> BankFile:
    """The payments that were handed out, and of which the bank has said nothing. Locks the batch, then the guards."""
    batch, _, gateway = _lock(batch_id, actor)
    if not reason.strip():
        raise InvalidInput("Say why the file is needed again.", code="reason_missing")
    handed_out = Detail.objects.parts(batch.id, statuses=OPEN)
    unheard_of = BankEntry.objects.silent_on(batch.tenant_id, batch.batch_no, handed_out)
    parts, lines = fit_to_repeat(batch.tenant_id, unheard_of)
    if not parts:
        raise Conflict(
            "No payment of batch {batch_no} can go out again: the bank has reported on it, or it fails the recheck.",
            code="nothing_open",
            batch_no=batch.batch_no,
        )
    payments = calls.payments_of(parts, lines)
    file = gateway.render(batch.paying_account, batch.batch_no, payments, again=True)
    audit.record("batch.download_again", actor=actor, target=batch, after=_totals(file), reason=reason)
    return file


def _lock(batch_id: int, actor: Actor) -> tuple[Batch, calls.Route, ManualFileGateway]:
    actor.require(Permission.PAY)
    actor.require(Permission.VIEW_CARDS)
    if not actor.visible(Batch.objects.filter(id=batch_id)).exists():
        raise NotFound("There is no such record.")
    installation.require_no_restore_hold()
    batch = Batch.objects.lock(batch_id)
    route = calls.route_of(batch)
    if route is None or not isinstance(route.gateway, ManualFileGateway):
        raise Conflict("Batch {batch_no} is not sent by hand.", code="not_sent_by_hand", batch_no=batch.batch_no)
    return batch, route, route.gateway


def _require_sendable(batch: Batch) -> None:
    if batch.handle_status in SENDABLE:
        if wait := gates.wait_for_time(batch, clock.now()):
            raise Conflict(wait.reason, code="not_due")
    elif batch.count_in(*OPEN):
        raise Conflict(
            "Batch {batch_no} has been downloaded already. Uploading it twice pays everyone twice. "
            "Download it again only if web banking shows that it never arrived.",
            code="already_downloaded",
            batch_no=batch.batch_no,
        )
    else:
        raise Conflict(
            "Batch {batch_no} is {status}, so it cannot be downloaded.",
            code="batch_not_sendable",
            batch_no=batch.batch_no,
            status=code_word(HandleStatus(batch.handle_status)),
        )


def _totals(file: BankFile) -> dict[str, object]:
    return {"file": file.name, "count": file.count, "amount": format_fen(file.total_fen)}
