from typing import Any

from django.core.management.base import CommandParser

from core.access import Actor
from core.errors import InvalidInput
from treasury.api.proposals import SettlementSerializer
from treasury.management.commands._proposals import PaymentsProposalCommand
from treasury.models import Settlement
from treasury.models.approvals import Decision, SettledAs
from treasury.reconciliation.proposals import Preview
from treasury.reconciliation.settling import decide_settlement, preview_settlement, propose_settlement


class Command(PaymentsProposalCommand):
    help = "Settle unknown payments by hand, on the bank's evidence. One person proposes, and another confirms."
    model = Settlement
    serializer = SettlementSerializer

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--batch", default="", metavar="NO", help="every payment of this batch that is open")
        parser.add_argument("--outcome", type=str.upper, choices=[outcome.value for outcome in SettledAs])

    def preview(self, actor: Actor, serials: list[str], options: dict[str, Any]) -> Preview:
        if not options["outcome"]:
            raise InvalidInput("Give --outcome PAID or FAILED.")
        return preview_settlement(
            SettledAs(options["outcome"]), actor=actor, batch_no=options["batch"], serials=serials
        )

    def propose(self, actor: Actor, preview: Preview, options: dict[str, Any]) -> Settlement:
        return propose_settlement(preview, SettledAs(options["outcome"]), actor=actor, reason=options["reason"])

    def decide(self, actor: Actor, proposal_id: int, decision: Decision, reason: str) -> Settlement:
        return decide_settlement(proposal_id, decision, actor=actor, reason=reason)
