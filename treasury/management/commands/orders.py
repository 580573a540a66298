import argparse
from collections.abc import Callable
from typing import Any

from django.core.management.base import CommandParser

from core.access import Actor, Permission
from core.commands import Result, RoofpayCommand, positive_integer
from core.errors import NotFound
from partners.models import Partner
from payments.orders import terminal
from payments.orders.access import find_order, order_id_of
from payments.orders.api import shown
from payments.orders.callback import Verdict, receive_verdict
from payments.orders.from_bills import order_bills
from payments.orders.from_file import confirm_duplicate
from payments.orders.models import Order, ReviewLog
from payments.orders.offline import mark_failed
from payments.orders.requests import BillRequest, Terms
from payments.orders.resubmission import resubmit_order
from payments.orders.scheduling import set_pay_not_before
from payments.orders.search import LineChoice, find_lines, find_orders
from payments.rules.order_states import OrderStatus, PaymentType
from treasury.cancellation import cancel_order

Options = dict[str, Any]


def _exclusion(text: str) -> tuple[int, str]:
    line_no, _, reason = text.partition("=")
    if not reason.strip():
        raise argparse.ArgumentTypeError("write it like 12=the card is closed")
    return positive_integer(line_no), terminal.name(reason)


class Command(RoofpayCommand):
    help = "Make, list, show, review and cancel payment orders. A payout file is loaded with `import payout`."

    def add_arguments(self, parser: CommandParser) -> None:
        # --json, --tenant and --as may stand before the action or after it.
        common = CommandParser(add_help=False, argument_default=argparse.SUPPRESS)
        self.add_common_arguments(common)
        actions = parser.add_subparsers(dest="action", required=True, metavar="ACTION")

        def add(name: str, help: str, *, of_order: bool = True, changes: bool = False) -> argparse.ArgumentParser:
            action = actions.add_parser(name, help=help, description=help, parents=[common], allow_abbrev=False)
            if of_order:
                action.add_argument("order", metavar="ORDER", help="its number or id")
            if changes:
                action.add_argument("--wait", action="store_true", help="see it through, here if no worker runs")
            return action

        _add_reading_actions(add)
        _add_making(add("make", "make an order of a partner's bills that are due", of_order=False, changes=True))
        _add_review_actions(add)
        _add_other_actions(add)

    def run(self, actor: Actor, **options: Any) -> Result:
        actor.require(Permission.VIEW)
        if options["action"] == "list":
            status = options["status"] and OrderStatus[options["status"]]
            orders = find_orders(actor=actor, status=status, partner_no=options["partner"], search=options["search"])
            return {"orders": shown.OrderSerializer(orders[: options["limit"]], many=True).data}
        if options["action"] == "make":
            return terminal.shown(_make(actor, options), wait=options["wait"])
        order = find_order(order_id_of(options["order"], actor=actor), actor=actor, permission=Permission.VIEW)
        if "wait" in options:
            return terminal.shown(_change(order, actor, options), wait=options["wait"])
        return _read(order, options)

    def describe(self, result: Result) -> str:
        if "orderNo" in result:
            further = {name: result[name] for name in ("fileNotes", "companies", "reviewLog") if result.get(name)}
            return f"{terminal.summary(result)}\n{super().describe(further)}".rstrip()
        if "orders" not in result:
            return super().describe(result)
        lines = (
            f"{order['id']:>6}  {order['orderNo']}  {order['status']:<11}  {order['payableCount']:>7} lines  "
            f"{order['payableAmount']:>15} payable  {order['paidAmount']:>15} paid  "
            f"{order['partnerNo'] or order['fileNo'] or ''}".rstrip()
            for order in result["orders"]
        )
        return "\n".join(lines) or "No orders."


def _add_reading_actions(add: Callable[..., argparse.ArgumentParser]) -> None:
    listing = add("list", "list orders, newest first", of_order=False)
    listing.add_argument("--status", type=str.upper, choices=[status.name for status in OrderStatus])
    listing.add_argument("--partner", metavar="NO")
    listing.add_argument("--search", help="part of an order's or a file's number")
    add("show", "show an order with its companies and its review log")
    lines = add("lines", "list an order's lines")
    lines.add_argument("--only", type=str.upper, choices=[choice.name for choice in LineChoice])
    lines.add_argument("--search", help="a whole name, card, station number or line number")
    lines.add_argument("--after", type=positive_integer, default=0, metavar="LINE")
    left_out = add("left-out", "list what did not become a line, and why")
    left_out.add_argument("--after", type=positive_integer, default=0, metavar="ID")
    for action in (listing, lines, left_out):
        action.add_argument("--limit", type=positive_integer, default=50)


def _add_making(make: argparse.ArgumentParser) -> None:
    make.add_argument("--partner", required=True, metavar="NO")
    make.add_argument("--month", required=True, type=terminal.month, metavar="M", help="the settlement month")
    make.add_argument("--offline", action="store_true", help="people pay it, and import the payments")
    make.add_argument("--station", dest="station_nos", nargs="+", action="extend", metavar="NO")
    make.add_argument("--company", dest="company_nos", nargs="+", action="extend", metavar="NO")
    make.add_argument("--bill", dest="scope_ids", nargs="+", action="extend", type=positive_integer, metavar="ID")
    make.add_argument("--from-month", type=terminal.month, metavar="M")
    make.add_argument("--to-month", type=terminal.month, metavar="M")
    terminal.add_terms(make)


def _add_review_actions(add: Callable[..., argparse.ArgumentParser]) -> None:
    approve = add("approve", "approve the current round; its maker cannot", changes=True)
    approve.add_argument("--expected-amount", required=True, type=terminal.amount, help="without the excluded lines")
    approve.add_argument("--exclude", action="append", default=[], type=_exclusion, metavar="LINE=REASON")
    reject = add("reject", "reject the current round; the order keeps its bills", changes=True)
    for verdict in (approve, reject):
        verdict.add_argument("--approver", type=terminal.name, metavar="NAME", help="who decides; or use --as")
        verdict.add_argument("--comment", default="")
        verdict.add_argument("--attempt", type=positive_integer, help="a higher one replaces an unfinished verdict")
    resubmit = add("resubmit", "put a rejected order up for review again", changes=True)
    resubmit.add_argument("--review-plan-id", type=terminal.name, metavar="ID")


def _add_other_actions(add: Callable[..., argparse.ArgumentParser]) -> None:
    cancel = add("cancel", "cancel an order of which nothing has been sent", changes=True)
    confirm = add("confirm-duplicate", "send a suspected duplicate on to review", changes=True)
    schedule = add("schedule", "change the time before which nothing is sent", changes=True)
    when = schedule.add_mutually_exclusive_group(required=True)
    when.add_argument("--pay-not-before", type=terminal.moment, metavar="TIME")
    when.add_argument("--now", action="store_true")
    fail = add("fail-lines", "mark lines of an offline order as failed", changes=True)
    fail.add_argument("line_nos", nargs="+", type=positive_integer, metavar="LINE")
    for action in (cancel, confirm, schedule, fail):
        action.add_argument("--reason", required=True, help="why, for the audit log")


def _make(actor: Actor, options: Options) -> Order:
    partner = actor.visible(Partner.objects.filter(partner_no=options["partner"]), partner_field="id").first()
    if partner is None:
        raise NotFound("There is no partner {partner_no}.", code="partner_missing", partner_no=options["partner"])
    choice = {name: options[name] for name in ("scope_ids", "station_nos", "company_nos", "from_month", "to_month")}
    terms = Terms(
        payment_type=PaymentType.OFFLINE if options["offline"] else PaymentType.SIKU_PAYMENT,
        review_plan_id=options["review_plan_id"],
        pay_not_before=options["pay_not_before"],
    )
    return order_bills(partner.id, options["month"], BillRequest(**choice), terms, actor=actor)


def _read(order: Order, options: Options) -> Result:
    if options["action"] == "lines":
        lines = find_lines(order, only=options["only"], search=options["search"]).filter(line_no__gt=options["after"])
        return {"lines": shown.OrderLineSerializer(lines[: options["limit"]], many=True).data}
    if options["action"] == "left-out":
        entries = order.left_out.filter(id__gt=options["after"]).order_by("id")
        return {"leftOut": shown.LeftOutSerializer(entries[: options["limit"]], many=True).data}
    return {
        **shown.OrderDetailSerializer(order).data,
        "companies": shown.OrderCompanySerializer(order.companies.order_by("id"), many=True).data,
        "reviewLog": shown.ReviewLogSerializer(ReviewLog.objects.filter(order=order).order_by("id"), many=True).data,
    }


def _change(order: Order, actor: Actor, options: Options) -> Order:
    match options["action"]:
        case "approve" | "reject":
            receive_verdict(_verdict(order, actor, options), actor=actor)
            return order
        case "resubmit":
            return resubmit_order(order.id, review_plan_id=options["review_plan_id"], actor=actor)
        case "cancel":
            return cancel_order(order.id, reason=options["reason"], actor=actor)
        case "confirm-duplicate":
            return confirm_duplicate(order.id, reason=options["reason"], actor=actor)
        case "schedule":
            return set_pay_not_before(order.id, options["pay_not_before"], reason=options["reason"], actor=actor)
    return mark_failed(order.id, options["line_nos"], reason=options["reason"], actor=actor)


def _verdict(order: Order, actor: Actor, options: Options) -> Verdict:
    identity = order.review_identity
    return Verdict(
        identity._replace(approval_attempt=options["attempt"] or identity.approval_attempt),
        passed=options["action"] == "approve",
        approver=options["approver"] or (actor.name if actor.user_id else ""),
        expected_amount=options.get("expected_amount"),
        excluded_lines=dict(options.get("exclude", [])),
        comment=options["comment"],
    )
