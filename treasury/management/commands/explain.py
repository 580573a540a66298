from typing import Any

from django.core.management.base import CommandParser

from core.access import Actor
from core.commands import Result, positive_integer
from treasury.api.breaks import shown_preview
from treasury.api.proposals import ExplanationSerializer
from treasury.management.commands._proposals import ProposalCommand
from treasury.models import Explanation
from treasury.models.approvals import Decision
from treasury.reconciliation.explaining import decide_explanation, propose_explanation
from treasury.reconciliation.resolving import chosen_breaks
from treasury.rules.breaks import BreakKind


class Command(ProposalCommand):
    help = "Explain breaks on payments that the bank may have made. One person proposes, and another confirms."
    model = Explanation
    serializer = ExplanationSerializer

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--break", action="extend", nargs="+", type=positive_integer, default=[], metavar="ID")
        parser.add_argument("--batch", default="", metavar="NO", help="every open break of this batch")
        parser.add_argument("--kind", type=str.upper, choices=[kind.value for kind in BreakKind])

    def ask(self, actor: Actor, options: dict[str, Any]) -> Result:
        chosen = chosen_breaks(actor=actor, break_ids=options["break"], batch_no=options["batch"], kind=options["kind"])
        if options["verb"] == "preview":
            return shown_preview(chosen)
        return self.shown(propose_explanation(chosen, actor=actor, reason=options["reason"]))

    def decide(self, actor: Actor, proposal_id: int, decision: Decision, reason: str) -> Explanation:
        return decide_explanation(proposal_id, decision, actor=actor, reason=reason)
