"""Settling by hand what no statement has: one person cites the bank's evidence, and a second confirms."""

from collections.abc import Sequence
from datetime import datetime
from decimal import Decimal

from django.db import transaction

from core import clock
from core.access import Actor, Permission
from core.errors import Conflict, InvalidInput, Message, NotFound, code_word
from treasury.gateways.base import GatewayKind
from treasury.models import BankBatch, Batch, Break, Detail, Settlement
from treasury.models.approvals import Decision, SettledAs
from treasury.models.breaks import BreakQuerySet
from treasury.moves import Move, move_details
from treasury.reconciliation import proposals
from treasury.reconciliation.matching import match_with_bank
from treasury.reconciliation.proposals import Preview, Refusal
from treasury.rules.breaks import BreakKind, Resolution
from treasury.rules.states import FAILED, OPEN, PAID, Cause, DetailStatus, Reason

S = DetailStatus
_ALREADY = {SettledAs.PAID: PAID, SettledAs.FAILED: FAILED | {S.RETURNED}}


def preview_settlement(
    outcome: SettledAs, *, actor: Actor, batch_no: str = "", serials: Sequence[str] = (), detail_ids: Sequence[int] = ()
) -> Preview:
    """Chosen details of one batch, or all of a batch's details whose outcome is open."""
    if batch_no and (serials or detail_ids):
        raise InvalidInput("Name a batch or payments, not both.", code="bad_selection")
    details = (
        _open_in(batch_no, actor)
        if batch_no
        else proposals.find_details(actor=actor, serials=serials, detail_ids=detail_ids)
    )
    if len({detail.batch_id for detail in details}) > 1:
        raise InvalidInput("Settle the payments of one batch at a time.", code="several_batches")
    return _judge(details, outcome)


@transaction.atomic
def propose_settlement(
    preview: Preview, outcome: SettledAs, *, actor: Actor, reason: str, expected_amount: Decimal | None = None
) -> Settlement:
    """`reason` cites the bank's evidence. Nothing moves yet, and no lock is taken."""
    settlement = Settlement.objects.create(
        **preview.as_proposal(actor=actor, reason=reason, expected_amount=expected_amount),
        batch=preview.details[0].batch,
        detail_ids=[detail.id for detail in preview.details],
        outcome=outcome,
    )
    proposals.note_in_audit(settlement, actor=actor, reason=reason)
    return settlement


@transaction.atomic
def decide_settlement(settlement_id: int, decision: Decision, *, actor: Actor, reason: str) -> Settlement:
    """Locks the settlement, the batch, its bank side, its breaks, then whatever settling details locks."""
    settlement = proposals.lock_proposal(Settlement, settlement_id, actor=actor)
    if proposals.decide(settlement, decision, actor=actor, reason=reason) and decision is Decision.CONFIRMED:
        _carry_out(settlement, actor)
    return settlement


def _carry_out(settlement: Settlement, actor: Actor) -> None:
    batch, outcome = Batch.objects.lock(settlement.batch_id), SettledAs(settlement.outcome)
    details = list(Detail.objects.filter(id__in=settlement.detail_ids).exclude(status__in=_ALREADY[outcome]))
    for detail in details:
        detail.batch = batch
    now = _judge(details, outcome)
    if now.refusals:
        raise Conflict(now.refusals[0].reason, code="not_allowed_in_state")
    note = f"{settlement.proposed_by}: {settlement.reason}"
    on_statements = BankBatch.objects.filter(tenant_id=batch.tenant_id, batch_no=batch.batch_no).update(pending=True)
    _disputes(details).resolve(Resolution.SETTLED_BY_HAND, by=actor.name, note=note)
    moves = [_move(detail, outcome) for detail in details]
    settlement.settled_count = len(move_details(batch, moves, cause=Cause.MANUAL_SETTLEMENT, actor=actor, note=note))
    settlement.save(update_fields=["settled_count"])
    if on_statements:  # A new break opens wherever the bank's entries go against this.
        match_with_bank(batch.batch_no, actor=actor)


def _move(detail: Detail, outcome: SettledAs) -> Move:
    status = S(detail.status)
    if outcome is SettledAs.PAID:
        return Move(detail.id, status, S.PAY_SUCCESS)
    return Move(detail.id, status, S.RETURNED if status in PAID else S.PAY_FAIL, Reason.BANK_FAILED)


def _judge(details: list[Detail], outcome: SettledAs) -> Preview:
    """A paid detail can be settled as failed only where a break disputes it."""
    disputed = set(_disputes(details).values_list("detail_id", flat=True))
    preview, now = Preview([], []), clock.now()
    for detail in details:
        if reason := _objection(detail, outcome, now, is_disputed=detail.id in disputed):
            preview.refusals.append(Refusal(detail.serial, reason))
        else:
            preview.details.append(detail)
    return preview


def _objection(detail: Detail, outcome: SettledAs, now: datetime, *, is_disputed: bool) -> Message | None:
    status, as_failed = S(detail.status), outcome is SettledAs.FAILED
    if not (_is_open(status, detail.batch) or (status in PAID and as_failed and is_disputed)):
        return Message(
            "The payment {serial_no} is {status}, so it cannot be settled by hand.",
            serial_no=detail.serial,
            status=code_word(status),
        )
    if as_failed and detail.reason == Reason.NOT_FOUND and now < (detail.batch.last_not_after or now):
        return Message(
            "A request for {serial_no} may still be on its way to the bank. Ask the bank again in ten minutes.",
            serial_no=detail.serial,
        )
    return None


def _disputes(details: list[Detail]) -> BreakQuerySet:
    """A second debit casts no doubt on the first."""
    return Break.objects.unresolved().filter(detail__in=details).exclude(kind=BreakKind.PAID_TWICE)


def _is_open(status: DetailStatus, batch: Batch) -> bool:
    """Elsewhere than in web banking, SENDING means that a request is under way and will bring its own answer."""
    by_hand = batch.gateway is not None and batch.gateway.kind == GatewayKind.MANUAL_FILE
    return status in OPEN and (status is not S.SENDING or by_hand)


def _open_in(batch_no: str, actor: Actor) -> list[Detail]:
    actor.require(Permission.PAY)
    batch = actor.visible(Batch.objects.filter(batch_no=batch_no.strip().upper())).first()
    if batch is None:
        raise NotFound("There is no batch {batch_no}.", code="batch_missing", batch_no=batch_no)
    details = list(Detail.objects.in_batch(batch.id).filter(status__in=OPEN).order_by("id"))
    for detail in details:
        detail.batch = batch
    return details
