"""Puts a rejected order up for review again, with its bills as they are now."""

from collections.abc import Sequence

from django.db import transaction

from core import audit
from core.access import Actor, Permission
from core.errors import Conflict, code_word
from core.installation import require_no_restore_hold
from payments.billing.models import AccountGuard
from payments.orders import assembly
from payments.orders.access import lock_order
from payments.orders.assembly import Steps
from payments.orders.bill_lines import plan_bills, read_accounts, whole_accounts, write_bills
from payments.orders.models import Assembly, Order, OrderLine
from payments.orders.requests import RevisionRequest
from payments.orders.settlement import release_holds
from payments.rules.order_lines import NewLine, Plan
from payments.rules.order_states import OrderKind, OrderStatus
from payments.rules.ordering import Wish
from payments.rules.scopes import account_of

LINES_PER_STEP = 1500


@transaction.atomic
def resubmit_order(order_id: int, *, review_plan_id: str | None = None, actor: Actor) -> Order:
    """Opens the next round; lines that changed make a new version. Each step locks the order, then a page of guards."""
    order = lock_order(order_id, actor=actor, permission=Permission.ORDER)
    require_no_restore_hold()
    if order.status != OrderStatus.REJECTED:
        raise Conflict(
            "Order {order_no} is {status}; only a rejected order is resubmitted.",
            code="order_not_rejected",
            order_no=order.order_no,
            status=code_word(OrderStatus(order.status)),
        )
    order.submit_round += 1
    order.review_plan_id = review_plan_id or assembly.new_plan_id()
    order.approval_attempt = None
    audit.record("order.resubmit", actor=actor, target=order, after={"round": order.submit_round})
    if order.kind == OrderKind.PAYOUT:
        assembly.submit(order, actor=actor)
        return order
    order.status = OrderStatus.ASSEMBLING
    order.save()
    at_once = order.line_count < LINES_PER_STEP
    return assembly.start(order, RevisionRequest(), revise, total=order.line_count, at_once=at_once, actor=actor)


def revise(steps: Steps, request: RevisionRequest) -> None:
    """Compares page by page. At the first difference it starts over, and writes every line as the next version."""
    while True:
        with steps.next() as (order, progress):
            if progress.position < progress.total:
                _revise_page(order, progress)
                progress.done = progress.position
        if progress.position >= progress.total:
            return steps.complete(request)


def _revise_page(order: Order, progress: Assembly) -> None:
    rewriting = progress.notes.get("rewriting", False)
    old_version = order.data_version - 1 if rewriting else order.data_version
    page = OrderLine.objects.as_assembled(order, old_version, progress.position + 1, progress.position + LINES_PER_STEP)
    old_lines = whole_accounts(page, LINES_PER_STEP, lambda line: line.scope_id)
    plan = _decide_afresh(order, old_lines)
    if rewriting:
        write_bills(order, plan, replacing=[line.scope_id for line in old_lines if line.scope_id])
        dropped_roots = {line.root_line_id for line in old_lines} - {line.root_line_id for line in plan.lines}
        release_holds(order.id, (), [root for root in dropped_roots if root])
    elif plan.lines != list(old_lines):
        order.data_version += 1
        order.line_count = 0
        progress.notes, progress.position = {"rewriting": True}, 0
        return
    progress.position += len(old_lines)


def _decide_afresh(order: Order, old_lines: Sequence[NewLine]) -> Plan:
    wishes = {
        line.scope_id: Wish(limit=line.amount_fen, root_line_id=line.root_line_id) if line.root_line_id else Wish()
        for line in old_lines
        if line.scope_id
    }
    account_ids = set(map(account_of, wishes))
    AccountGuard.objects.lock(account_ids)
    return plan_bills(order, read_accounts(order, account_ids, wishes), wishes)
