"""Explaining breaks on money that the bank may have paid: one person cites the evidence, and a second confirms."""

from django.db import transaction

from core.access import Actor
from core.errors import Conflict
from treasury.models import Break, Explanation
from treasury.models.approvals import Decision
from treasury.models.breaks import BreakQuerySet
from treasury.reconciliation import proposals
from treasury.reconciliation.resolving import close_breaks, explaining_takes_two, lock_breaks
from treasury.rules.breaks import Resolution


@transaction.atomic
def propose_explanation(
    chosen: BreakQuerySet, *, actor: Actor, reason: str, expected_count: int | None = None
) -> Explanation:
    """The breaks go on blocking until it is confirmed. Locks the batch, then the breaks."""
    held = lock_breaks(chosen, Resolution.EXPLAINED, actor=actor, expected_count=expected_count)
    if held.batch is None or not explaining_takes_two(chosen):
        raise Conflict("None of these is an open break that needs a second person.", code="second_person_not_needed")
    explanation = Explanation.objects.create(
        **proposals.fields_of_new(held.batch, *held.total, actor=actor, reason=reason),
        batch=held.batch,
        break_ids=[each.id for each in held.breaks],
    )
    proposals.note_in_audit(explanation, actor=actor, reason=reason)
    return explanation


@transaction.atomic
def decide_explanation(explanation_id: int, decision: Decision, *, actor: Actor, reason: str) -> Explanation:
    """Locks the explanation, the batch, then the breaks."""
    explanation = proposals.lock_proposal(Explanation, explanation_id, actor=actor)
    if proposals.decide(explanation, decision, actor=actor, reason=reason) and decision is Decision.CONFIRMED:
        _carry_out(explanation, actor)
    return explanation


def _carry_out(explanation: Explanation, actor: Actor) -> None:
    """The evidence was for the breaks as they stood, and not for one that has grown or opened again since."""
    as_proposed = Break.objects.unresolved().filter(id__in=explanation.break_ids, opened_at__lte=explanation.created_at)
    held = lock_breaks(as_proposed, Resolution.EXPLAINED, actor=actor, expected_count=None)
    if held.total != (explanation.count, explanation.amount):
        raise Conflict(
            "These breaks have changed since the explanation was proposed. Decline it, and look again.",
            code="selection_changed",
        )
    close_breaks(held, Resolution.EXPLAINED, actor=actor, reason=f"{explanation.proposed_by}: {explanation.reason}")
