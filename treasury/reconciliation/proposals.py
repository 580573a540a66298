"""What manual settlements, explanations and reversals share: an exact choice, and a second person."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, TypeVar

from django.db.models import Q

from core import audit, clock
from core.access import Actor, Permission
from core.errors import Conflict, InvalidInput, Message, NotFound, code_word
from core.masking import mask_cards_in
from core.money import ZERO
from core.people import require_other_person
from treasury.models import Batch, Detail
from treasury.models.approvals import Decision, Proposal

MAX_DETAILS = 10_000
MAX_REFUSALS_SHOWN = 100

P = TypeVar("P", bound=Proposal)


@dataclass(frozen=True)
class Refusal:
    serial: str
    reason: Message


@dataclass(frozen=True)
class Preview:
    details: list[Detail]
    refusals: list[Refusal]

    @property
    def count(self) -> int:
        return len(self.details)

    @property
    def amount(self) -> Decimal:
        return sum((detail.amount for detail in self.details), ZERO)

    @property
    def refused_count(self) -> int:
        return len(self.refusals)

    @property
    def refused(self) -> list[Refusal]:
        return self.refusals[:MAX_REFUSALS_SHOWN]

    def as_proposal(self, *, actor: Actor, reason: str, expected_amount: Decimal | None) -> dict[str, Any]:
        """The fields of a `Proposal` for exactly these details."""
        if self.refusals:
            raise Conflict(self.refusals[0].reason, code="not_allowed_in_state")
        if not self.details:
            raise Conflict("There is no payment that this applies to.", code="nothing_selected")
        if expected_amount not in (None, self.amount):
            raise Conflict(
                "The selection now comes to {amount}. Look again.", code="selection_changed", amount=self.amount
            )
        return fields_of_new(self.details[0].batch, self.count, self.amount, actor=actor, reason=reason)


def fields_of_new(batch: Batch, count: int, amount: Decimal, *, actor: Actor, reason: str) -> dict[str, Any]:
    """The fields of a `Proposal` about payments of this batch's order."""
    if not reason.strip():
        raise InvalidInput("Give the reason.", code="reason_missing")
    return {
        "tenant_id": actor.tenant_id,
        "order_id": batch.order_id,
        "partner_id": batch.partner_id,
        "count": count,
        "amount": amount,
        "reason": mask_cards_in(reason),
        "proposed_by": actor.name,
    }


def find_details(*, actor: Actor, serials: Sequence[str] = (), detail_ids: Sequence[int] = ()) -> list[Detail]:
    """Each with its batch. All must exist, and belong to one order."""
    actor.require(Permission.PAY)
    named: set[str | int] = {*(serial.strip().upper() for serial in serials), *detail_ids}
    if not 1 <= len(named) <= MAX_DETAILS:
        raise InvalidInput("Choose 1 to {limit} payments.", code="bad_selection", limit=MAX_DETAILS)
    chosen = Q(serial__in=[each for each in named if isinstance(each, str)]) | Q(id__in=detail_ids)
    details = list(Detail.objects.filter(chosen, tenant_id=actor.tenant_id).order_by("id"))
    batches = actor.visible(Batch.objects.all()).in_bulk({detail.batch_id for detail in details})
    details = [detail for detail in details if detail.batch_id in batches]
    for detail in details:
        detail.batch = batches[detail.batch_id]
        named -= {detail.id, detail.serial}
    if named:
        raise NotFound("There is no payment {serial_no}.", code="detail_missing", serial_no=min(map(str, named)))
    if len({batch.order_id for batch in batches.values()}) > 1:
        raise InvalidInput("Choose payments of one order.", code="several_orders")
    return details


def lock_proposal(model: type[P], proposal_id: int, *, actor: Actor) -> P:
    actor.require(Permission.PAY)
    proposal = actor.visible(model._default_manager.select_for_update(no_key=True)).filter(id=proposal_id).first()
    if proposal is None:
        raise NotFound("There is no such record.")
    return proposal


def decide(proposal: Proposal, decision: Decision, *, actor: Actor, reason: str) -> bool:
    """Record the decision on a locked proposal. False if it was recorded before. Anyone may decline, even its maker."""
    if proposal.decision == decision:
        return False
    if proposal.decision != Decision.PROPOSED:
        raise Conflict(
            "It is already {decision}.", code="already_decided", decision=code_word(Decision(proposal.decision))
        )
    if decision is Decision.CONFIRMED:
        require_other_person(actor, proposal.proposed_by)
    proposal.decision, proposal.decided_by, proposal.decided_at = decision, actor.name, clock.now()
    proposal.save()
    note_in_audit(proposal, actor=actor, reason=reason)
    return True


def note_in_audit(proposal: Proposal, *, actor: Actor, reason: str) -> None:
    action = f"{proposal._meta.model_name}.{proposal.decision.lower()}"
    after = {"count": proposal.count, "amount": str(proposal.amount)}
    audit.record(action, actor=actor, target=proposal, after=after, reason=reason)
