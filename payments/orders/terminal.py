"""What the commands about orders share: arguments, waiting, and `import payout`."""

import argparse
from collections.abc import Mapping
from datetime import datetime
from decimal import Decimal
from typing import Any

from django.utils import timezone

from asynctasks.models import Task
from asynctasks.states import TaskStatus
from asynctasks.waiting import run_to_the_end
from core.commands import positive_integer
from core.errors import InvalidInput, Message, RoofpayError
from core.money import format_fen, from_fen
from core.months import parse_month
from core.sheets.cells import parse_amount
from core.sheets.errors import BadCell
from core.sheets.reader import open_sheet
from payments.imports.kinds import FileKind, ImportCall
from payments.orders import tasks
from payments.orders.api.shown import OrderDetailSerializer
from payments.orders.assembly import require_control_totals
from payments.orders.from_file import PayoutFile, order_payout
from payments.orders.models import Order
from payments.orders.payout_sheet import PAYOUT
from payments.orders.requests import Request, Terms
from payments.rules.order_states import OrderStatus

# Telling the partner and paying are left to the workers.
_OWN_TASK_TYPES = [
    task_type.name
    for task_type in (
        *(tasks.ASSEMBLE, tasks.APPLY_VERDICT, tasks.RELEASE_UNQUALIFIED),
        *(tasks.REFRESH_SHARD, tasks.RELEASE_CANCELLED, tasks.ROLL_UP),
    )
]


def amount(text: str) -> Decimal:
    try:
        fen = parse_amount(text)
    except BadCell as bad:
        raise argparse.ArgumentTypeError(str(bad.message)) from None
    if fen is None:
        raise argparse.ArgumentTypeError("an amount is needed")
    return from_fen(fen)


def month(text: str) -> int:
    try:
        return parse_month(text)
    except InvalidInput as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def moment(text: str) -> datetime:
    """ISO 8601; without an offset, in the business time zone."""
    parsed = datetime.fromisoformat(text)
    return parsed if timezone.is_aware(parsed) else timezone.make_aware(parsed, timezone.get_default_timezone())


def name(text: str) -> str:
    if not 0 < len(text.strip()) <= 100 or not text.isprintable():
        raise argparse.ArgumentTypeError("it needs 1 to 100 printable characters")
    return text.strip()


def add_terms(parser: argparse._ActionsContainer) -> None:
    parser.add_argument("--review-plan-id", type=name, metavar="ID", help="generated unless it is given")
    parser.add_argument("--pay-not-before", type=moment, metavar="TIME", help="such as 2026-08-10T09:00")


def shown(order: Order, *, wait: bool) -> dict[str, Any]:
    """The order as a command prints it; with `wait`, after its own tasks, run here if no worker does."""
    unfinished = Task.objects.unfinished().filter(order_id=order.id, task_type__in=_OWN_TASK_TYPES)
    while wait and (task_ids := list(unfinished.values_list("id", flat=True))):
        for task in run_to_the_end(task_ids):
            if task.task_status not in (TaskStatus.SUCCESS, TaskStatus.CANCELLED):
                cause = Message.from_stored(task.message) if task.message else TaskStatus(task.task_status).name
                raise RoofpayError("Task {task} did not finish: {cause}", code="task_failed", task=task.id, cause=cause)
    was_assembling = order.status == OrderStatus.ASSEMBLING
    order.refresh_from_db()
    if was_assembling and order.failure:
        cause = Message.from_stored(order.failure)
        raise InvalidInput("Order {order_no} was given up. {cause}", order_no=order.order_no, cause=cause)
    return dict(OrderDetailSerializer(order).data)


def summary(order: Mapping[str, Any]) -> str:
    """A shown order in a few lines; --json has the rest."""
    lines = [
        "{orderNo} (id {id}): {status}, version {dataVersion}, round {submitRound}",
        "  payable      {payableCount} lines, {payableAmount}",
        "  paid         {paidCount} lines in full, {paidAmount}",
    ]
    noteworthy = {
        "unqualifiedCount": "  unqualified  {unqualifiedCount} lines, {unqualifiedAmount}",
        "warningCount": "  warnings     {warningCount}; see `orders lines {id} --only warnings`",
        "leftOutCount": "  left out     {leftOutCount}; see `orders left-out {id}`",
        "payNotBefore": "  not before   {payNotBefore}",
        "review": "  verdict      by {review[approver]}: {review[mainTaskStatus]}, phase {review[phase]}",
        "heldAsDuplicate": "Held: it repeats order {duplicateOfId}. Use `orders confirm-duplicate` or `orders cancel`.",
        "failure": "Given up: {failure}",
    }
    lines += [line for name, line in noteworthy.items() if order[name]]
    return "\n".join(lines).format(**order)


def _add_payout_options(group: argparse._ActionsContainer) -> None:
    group.add_argument("--file-no", type=name, metavar="NO", help="your number of the file; needed")
    group.add_argument("--pay-period", type=month, metavar="M", help="the month that it pays for; needed")
    group.add_argument("--company", metavar="NO", help="the paying company; needed")
    group.add_argument("--declared-count", type=positive_integer, metavar="N", help="refuse another number of rows")
    group.add_argument("--declared-total", type=amount, metavar="AMOUNT", help="refuse another total")
    group.add_argument("--skip-bad-rows", action="store_true", help="go on with the valid rows, and list the others")
    add_terms(group)


def _import_payout(call: ImportCall) -> dict[str, Any]:
    options = call.options
    if call.dry_run:
        return _check_payout(call)
    if not (options["file_no"] and options["pay_period"] and options["company"]):
        raise InvalidInput("A payout file needs --file-no, --pay-period and --company.")
    own = {key: options[key] for key in ("file_no", "pay_period", "declared_count", "declared_total", "skip_bad_rows")}
    file = PayoutFile(source=call.path, name=call.path.name, company_no=options["company"], **own)
    terms = Terms(review_plan_id=options["review_plan_id"], pay_not_before=options["pay_not_before"])
    order, is_new = order_payout(file, terms, actor=call.actor)
    return {**shown(order, wait=True), "sentBefore": not is_new}


def _check_payout(call: ImportCall) -> dict[str, Any]:
    rows = total_fen = 0
    with open_sheet(call.path, PAYOUT) as sheet:
        for _, _, _, fen, *_ in sheet:
            rows, total_fen = rows + 1, total_fen + fen
        if not call.options["skip_bad_rows"]:
            sheet.require_no_errors()
    declared = Request(declared_count=call.options["declared_count"], declared_total=call.options["declared_total"])
    require_control_totals(declared, rows, from_fen(total_fen))
    return {"rows": rows, "amount": format_fen(total_fen), "errors": [error.as_json() for error in sheet.errors]}


PAYOUT_KIND = FileKind("payout", PAYOUT, _import_payout, _add_payout_options)
