from typing import Any

from core.access import Actor
from treasury.api.proposals import ReversalSerializer
from treasury.management.commands._proposals import PaymentsProposalCommand
from treasury.models import Reversal
from treasury.models.approvals import Decision
from treasury.reconciliation.proposals import Preview
from treasury.reversals.requests import decide_reversal, preview_reversal, propose_reversal


class Command(PaymentsProposalCommand):
    help = "Take chosen payments back. One person proposes, another confirms, and a worker asks the bank."
    model = Reversal
    serializer = ReversalSerializer

    def preview(self, actor: Actor, serials: list[str], options: dict[str, Any]) -> Preview:
        return preview_reversal(actor=actor, serials=serials)

    def propose(self, actor: Actor, preview: Preview, options: dict[str, Any]) -> Reversal:
        return propose_reversal(preview, actor=actor, reason=options["reason"])

    def decide(self, actor: Actor, proposal_id: int, decision: Decision, reason: str) -> Reversal:
        return decide_reversal(proposal_id, decision, actor=actor, reason=reason)
