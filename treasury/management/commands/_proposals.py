"""What the commands `settle`, `explain` and `reverse` share."""

from pathlib import Path
from typing import Any, ClassVar

from django.core.management.base import CommandParser

from core.access import Actor, Permission
from core.api.serializers import ModelSerializer
from core.commands import Result, RoofpayCommand
from core.errors import InvalidInput
from treasury.api.proposals import ProposalPreviewSerializer
from treasury.models.approvals import Decision, Proposal
from treasury.reconciliation.proposals import Preview

SHOWN_ROWS = 50
_DECISIONS = {"confirm": Decision.CONFIRMED, "decline": Decision.DECLINED}


class ProposalCommand(RoofpayCommand):
    model: ClassVar[type[Proposal]]
    serializer: ClassVar[type[ModelSerializer]]

    def ask(self, actor: Actor, options: dict[str, Any]) -> Result:
        """The verbs `preview` and `propose`."""
        raise NotImplementedError

    def decide(self, actor: Actor, proposal_id: int, decision: Decision, reason: str) -> Proposal:
        raise NotImplementedError

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("verb", choices=["list", "preview", "propose", *_DECISIONS], nargs="?", default="list")
        parser.add_argument("id", nargs="?", type=int, metavar="ID", help="the proposal to confirm or decline")
        parser.add_argument("--reason", help="why; it goes into the audit log")

    def run(self, actor: Actor, **options: Any) -> Result:
        verb = options["verb"]
        if verb == "list":
            actor.require(Permission.VIEW)
            latest = actor.visible(self.model._default_manager.order_by("-id"))[:SHOWN_ROWS]
            return {"proposals": [self.shown(proposal) for proposal in latest]}
        if verb != "preview" and not options["reason"]:
            raise InvalidInput("Say why, with --reason.")
        if verb not in _DECISIONS:
            return self.ask(actor, options)
        if options["id"] is None:
            raise InvalidInput("Name the proposal by its id.")
        return self.shown(self.decide(actor, options["id"], _DECISIONS[verb], options["reason"]))

    def shown(self, proposal: Proposal) -> Result:
        return {name: shown for name, shown in self.serializer(proposal).data.items() if not name.endswith("Ids")}


class PaymentsProposalCommand(ProposalCommand):
    """For a proposal about payments, which are chosen by serial."""

    def preview(self, actor: Actor, serials: list[str], options: dict[str, Any]) -> Preview:
        raise NotImplementedError

    def propose(self, actor: Actor, preview: Preview, options: dict[str, Any]) -> Proposal:
        raise NotImplementedError

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--serial", action="extend", nargs="+", default=[], help="the payments")
        parser.add_argument("--serials-from", type=Path, metavar="FILE", help="a text file with one serial a line")

    def ask(self, actor: Actor, options: dict[str, Any]) -> Result:
        preview = self.preview(actor, options["serial"] + _serials_in(options["serials_from"]), options)
        if options["verb"] == "preview":
            return ProposalPreviewSerializer(preview).data
        return self.shown(self.propose(actor, preview, options))


def _serials_in(path: Path | None) -> list[str]:
    try:
        return path.read_text(encoding="utf-8-sig").split() if path else []
    except (OSError, UnicodeError) as error:
        raise InvalidInput("Cannot read {path} as UTF-8 text: {cause}", path=path, cause=error) from None
