"""Asking for chosen payments to be taken back, and the second person's decision."""

from collections import Counter
from collections.abc import Sequence
from decimal import Decimal

from django.db import IntegrityError, transaction

from asynctasks.enqueue import enqueue
from asynctasks.types import Payload, TaskType
from core import clock
from core.access import Actor
from core.errors import Conflict, Message, code_word
from treasury.models import Batch, Break, Detail, Reversal, ReversalItem
from treasury.models.approvals import LIVE_ITEMS, Decision, ItemStatus
from treasury.paying.calls import route_of
from treasury.reconciliation import proposals
from treasury.reconciliation.proposals import Preview, Refusal
from treasury.rules.states import DetailStatus

REVERSIBLE = frozenset({DetailStatus.PAY_SUCCESS, DetailStatus.REFUND_FAILED})


class ReversalPayload(Payload, frozen=True):
    reversal_id: int


REVERSE = TaskType(
    "RESIDENT_INCOME_PAYMENT_REVERSAL",
    ReversalPayload,
    cancel_instead=Message("The bank may already have the command. Only its answer ends a reversal."),
    max_failures=10,
)


def preview_reversal(*, actor: Actor, serials: Sequence[str] = (), detail_ids: Sequence[int] = ()) -> Preview:
    details = proposals.find_details(actor=actor, serials=serials, detail_ids=detail_ids)
    live = ReversalItem.objects.filter(detail__in=details, status__in=LIVE_ITEMS)
    taken = set(live.values_list("detail_id", flat=True))
    blocked = set(Break.objects.unresolved().filter(detail__in=details).values_list("detail_id", flat=True))
    reverses = {batch: _reverses(batch) for batch in {detail.batch for detail in details}}
    preview = Preview([], [])
    for detail in details:
        if reason := _objection(detail, detail.id in taken, detail.id in blocked, reverses[detail.batch]):
            preview.refusals.append(Refusal(detail.serial, reason))
        else:
            preview.details.append(detail)
    return preview


def _reverses(batch: Batch) -> bool:
    route = route_of(batch)
    return route is not None and route.gateway.capabilities.reverses


def _objection(detail: Detail, taken: bool, blocked: bool, gateway_reverses: bool) -> Message | None:
    status = DetailStatus(detail.status)
    if taken:
        return Message("The payment {serial_no} is already in a reversal.", serial_no=detail.serial)
    if status not in REVERSIBLE and status is not DetailStatus.SUSPENDED:
        return Message(
            "The payment {serial_no} is {status}, so it cannot be reversed.",
            serial_no=detail.serial,
            status=code_word(status),
        )
    if blocked:
        return Message("The payment {serial_no} has an open break. Resolve that first.", serial_no=detail.serial)
    if not gateway_reverses:
        return Message(
            "The gateway of {serial_no} cannot reverse. Ask the bank; its credit on a statement returns the payment.",
            serial_no=detail.serial,
        )
    return None


@transaction.atomic
def propose_reversal(
    preview: Preview, *, actor: Actor, reason: str, expected_amount: Decimal | None = None
) -> Reversal:
    """Takes no locks: of two people who ask for one detail at once, the database lets one through."""
    reversal = Reversal.objects.create(
        **preview.as_proposal(actor=actor, reason=reason, expected_amount=expected_amount)
    )
    # The key follows from the serial, so that a reversal that is asked for again after a restore is the same one.
    refused = ReversalItem.objects.filter(detail__in=preview.details, status=ItemStatus.REFUSED)
    refusals = Counter(refused.values_list("detail_id", flat=True))
    items = [
        ReversalItem(
            tenant_id=actor.tenant_id,
            reversal=reversal,
            detail=detail,
            key=f"{detail.serial}R{refusals[detail.id] + 1}",
        )
        for detail in preview.details
    ]
    try:
        ReversalItem.objects.bulk_create(items, batch_size=1000)
    except IntegrityError:
        raise Conflict(
            "Someone has just asked to reverse one of these payments.", code="not_allowed_in_state"
        ) from None
    proposals.note_in_audit(reversal, actor=actor, reason=reason)
    return reversal


@transaction.atomic
def decide_reversal(reversal_id: int, decision: Decision, *, actor: Actor, reason: str) -> Reversal:
    """Locks the reversal."""
    reversal = proposals.lock_proposal(Reversal, reversal_id, actor=actor)
    if not proposals.decide(reversal, decision, actor=actor, reason=reason):
        return reversal
    if decision is Decision.CONFIRMED:
        key, payload = f"REVERSAL:{reversal.id}", ReversalPayload(reversal.id)
        reversal.task_id = enqueue(
            REVERSE,
            payload,
            code=key,
            business_key=key,
            actor=actor,
            order_id=reversal.order_id,
            partner_id=reversal.partner_id,
        )
    else:
        reversal.items.update(status=ItemStatus.LAPSED)
        reversal.finished_at = clock.now()
    reversal.save()
    return reversal
