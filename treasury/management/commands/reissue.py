from pathlib import Path
from typing import Any

import msgspec
from django.core.management.base import CommandParser

from core.access import Actor
from core.commands import Result, RoofpayCommand, positive_integer
from core.errors import InvalidInput
from payments.orders import follow_ups, terminal
from payments.orders.access import order_id_of
from payments.orders.payout_sheet import read_corrections
from payments.orders.requests import ReissueRequest, Terms
from payments.rules.order_states import PaymentType
from treasury.api.reissue import ReissuePreviewSerializer


class Command(RoofpayCommand):
    help = "Re-issue the unpaid rest of an order's failed, cancelled or returned lines. Without --yes, only a preview."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("order", metavar="ORDER", help="its number or id")
        parser.add_argument("--line", dest="line_nos", nargs="+", action="extend", type=positive_integer, metavar="NO")
        parser.add_argument(
            "--payees", type=Path, metavar="FILE", help="corrections: line_no, payee_name, payee_card, [payee_bank]"
        )
        parser.add_argument("--offline", action="store_true", help="people pay it, and import the payments")
        terminal.add_terms(parser)
        parser.add_argument("--yes", action="store_true", help="make the follow-up order; it still needs approval")
        parser.add_argument("--expected-amount", type=terminal.amount, help="refuse unless it comes to this")
        parser.add_argument("--reason", help="why, for the audit log")

    def run(self, actor: Actor, **options: Any) -> Result:
        order_id = order_id_of(options["order"], actor=actor)
        payees = read_corrections(options["payees"]) if options["payees"] else {}
        request = ReissueRequest(line_nos=options["line_nos"], payees=payees)
        if not options["yes"]:
            return ReissuePreviewSerializer(follow_ups.preview_reissue(order_id, request, actor=actor)).data
        if not options["reason"]:
            raise InvalidInput("Say why, with --reason.")
        request = msgspec.structs.replace(request, declared_total=options["expected_amount"])
        terms = Terms(
            payment_type=PaymentType.OFFLINE if options["offline"] else PaymentType.SIKU_PAYMENT,
            review_plan_id=options["review_plan_id"],
            pay_not_before=options["pay_not_before"],
        )
        order = follow_ups.reissue(order_id, request, terms, reason=options["reason"], actor=actor)
        return terminal.shown(order, wait=True)

    def describe(self, result: Result) -> str:
        if "orderNo" in result:
            return terminal.summary(result)
        return f"{super().describe(result)}\nNothing was changed. Add --yes and --reason to re-issue these lines."
