from collections import Counter
from typing import Any

from django.core.management.base import CommandParser

from asynctasks.waiting import run_to_the_end
from core.access import Actor, Permission
from core.commands import Result, RoofpayCommand, positive_integer
from core.errors import InvalidInput, NotFound
from payments.orders.access import find_order, order_id_of
from treasury.api.batches import PaymentSummarySerializer
from treasury.api.controls import SelectionSerializer
from treasury.api.details import DetailHistorySerializer, DetailSerializer
from treasury.models import Detail, Selection
from treasury.paying.controls import ACTIONS, confirm_control, preview_control
from treasury.paying.listing import find_details, payment_summary
from treasury.rules.states import DetailStatus
from treasury.selections import Choice


class Command(RoofpayCommand):
    help = "Show where an order's money is, or pause, resume, cancel or close its payments after a preview."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("action", choices=["show", "list", "history", *ACTIONS, "confirm"])
        parser.add_argument("subject", help="an order's number or id; a serial for history; a preview's id for confirm")
        acting = parser.add_argument_group("pause, resume, cancel, close, confirm")
        acting.add_argument("--batch", dest="batch_nos", action="append", metavar="NO", help="only this batch")
        acting.add_argument("--serial", dest="serials", action="append", metavar="NO", help="only this payment")
        acting.add_argument("--yes", action="store_true", help="confirm the preview at once")
        acting.add_argument("--reason", default="", help="why, for the audit log")
        listing = parser.add_argument_group("list")
        listing.add_argument("--status", action="append", type=str.upper, choices=list(DetailStatus.__members__))
        listing.add_argument("--search", default="", help="a whole serial, payee name, card or station number")
        listing.add_argument("--limit", type=positive_integer, default=50)

    def run(self, actor: Actor, **options: Any) -> Result:
        actor.require(Permission.VIEW)
        action, subject = options["action"], options["subject"]
        if action not in ACTIONS and (options["batch_nos"] or options["serials"]):
            raise InvalidInput("--batch and --serial go with pause, resume, cancel and close.")
        if action not in ("list", "show") and (options["status"] or options["search"]):
            raise InvalidInput("--status and --search go with list.")
        if action == "history":
            return _history(subject, actor)
        if action == "confirm":
            if not (subject.isdecimal() and len(subject) < 19):
                raise InvalidInput("Give the id that the preview printed.")
            return _confirm(int(subject), options["reason"], actor)
        order = find_order(order_id_of(subject, actor=actor), actor=actor, permission=Permission.VIEW)
        if action == "show":
            return PaymentSummarySerializer(payment_summary(order)).data
        if action == "list":
            return _list(order.id, options, actor)
        choice = Choice(order_id=order.id, batch_nos=options["batch_nos"], serials=options["serials"])
        selection = preview_control(action, choice, actor=actor)
        return (
            _confirm(selection.id, options["reason"], actor) if options["yes"] else SelectionSerializer(selection).data
        )

    def exit_status(self, result: Result) -> int:
        return int(bool(result.get("confirmedAt")) and not result["finishedAt"])

    def describe(self, result: Result) -> str:
        if "groups" in result:
            return _describe_summary(result)
        if "previewedBy" not in result:
            return super().describe(result)
        counted = f"{result['action']}: {result['count']} payments, {result['amount']}"
        if not result["confirmedAt"]:
            return f"{counted}\nNothing has changed. To go on: roofpay payments confirm {result['id']} --reason TEXT"
        unfinished = "" if result["finishedAt"] else f" Task {result['task']['id']} has not finished."
        return f"{counted}\nApplied to {result['appliedCount']} payments, {result['appliedAmount']}.{unfinished}"


def _history(serial: str, actor: Actor) -> Result:
    visible = actor.visible(Detail.objects.all(), partner_field="batch__partner_id")
    if (detail := visible.filter(serial=serial.upper()).first()) is None:
        raise NotFound("There is no payment {serial_no}.", code="detail_missing", serial_no=serial)
    return DetailHistorySerializer(detail).data


def _list(order_id: int, options: dict[str, Any], actor: Actor) -> Result:
    statuses, limit = [DetailStatus[name] for name in options["status"] or ()], options["limit"]
    details = find_details(actor, wanted=limit, order_id=order_id, status=statuses, search=options["search"])
    return {"details": DetailSerializer(details.prefetch_related("batch", "line")[:limit], many=True).data}


def _confirm(selection_id: int, reason: str, actor: Actor) -> Result:
    if task_id := confirm_control(selection_id, reason=reason, actor=actor).task_id:
        run_to_the_end([task_id])
    return SelectionSerializer(Selection.objects.get(id=selection_id)).data


def _describe_summary(summary: Result) -> str:
    lines = [f"{summary['orderNo']}: {summary['totalCount']} payments, {summary['totalAmount']}"]
    lines += [f"  {each['status']:<14}{each['count']:>9}{each['amount']:>18}" for each in summary["states"]]
    statuses = Counter(batch["handleStatus"] for batch in summary["batches"])
    lines.append("Batches: " + (", ".join(f"{count} {status}" for status, count in statuses.items()) or "none"))
    lines += [
        f"  {batch['batchNo']}  {batch['handleStatus']:<14} unsent {batch['unsent']}, unknown {batch['unknown']}, "
        f"failed {batch['failed']}  {batch['stopReason'] or ''}".rstrip()
        for batch in summary["batches"]
        if batch["stopReason"] or batch["unknown"] or batch["failed"]
    ]
    return "\n".join(lines)
