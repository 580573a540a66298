"""Re-issues the unpaid rest of an order's lines as a follow-up order, which goes through review like any other."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal

from django.db import transaction

from core import audit
from core.access import Actor, Permission
from core.errors import Conflict, InvalidInput, code_word
from core.money import ZERO, from_fen
from payments.billing.models import AccountGuard
from payments.orders import assembly
from payments.orders.access import find_order
from payments.orders.assembly import Steps
from payments.orders.bill_lines import plan_bills, read_accounts, whole_accounts, write_bills
from payments.orders.blocks import find_blocked
from payments.orders.models import FollowUpLock, LeftOut, Order, OrderLine
from payments.orders.models.shortfalls import read_shortfalls
from payments.orders.requests import ReissueRequest, Terms
from payments.rules.follow_ups import OldLine, payout_follow_up, why_not_reissued
from payments.rules.order_lines import Omission, Plan
from payments.rules.order_states import LeftOutReason, OrderKind
from payments.rules.ordering import Wish
from payments.rules.scopes import account_of

LINES_PER_STEP = 1500
MAX_NAMED_LINES = 20_000


@dataclass
class Preview:
    count: int = 0
    amount: Decimal = ZERO
    unqualified: Counter[str] = field(default_factory=Counter)  # lines by reason
    left_out: Counter[str] = field(default_factory=Counter)


def preview_reissue(order_id: int, request: ReissueRequest, *, actor: Actor) -> Preview:
    """What `reissue` would pay now. It takes no locks."""
    source = _source(order_id, request, actor)
    draft = Order(tenant_id=source.tenant_id, settlement_month=source.settlement_month, **_follow_up_fields(source))
    preview, position = Preview(), 0
    while old_lines := _next_lines(source, request, after=position):
        plan = _plan(draft, old_lines, request)
        payable = [line.amount_fen for line in plan.lines if line.unqualified_reason is None]
        preview.count += len(payable)
        preview.amount += from_fen(sum(payable))
        preview.unqualified.update(line.unqualified_reason for line in plan.lines if line.unqualified_reason)
        preview.left_out.update(omission.reason for omission in plan.omissions)
        position = old_lines[-1].line_no
    return preview


@transaction.atomic
def reissue(order_id: int, request: ReissueRequest, terms: Terms, *, reason: str, actor: Actor) -> Order:
    """Each step locks the new order, the old one, then a page of guards."""
    source = _source(order_id, request, actor)
    order = assembly.open_order(terms, month=source.settlement_month, actor=actor, **_follow_up_fields(source))
    after = {"followUp": order.order_no, "correctedLines": sorted(request.payees)}
    audit.record("order.reissue", actor=actor, target=source, after=after, reason=reason)
    total = len(request.line_nos or ()) or source.settled_count - source.paid_count
    return assembly.start(order, request, assemble_follow_up, total=total, at_once=total < LINES_PER_STEP, actor=actor)


def assemble_follow_up(steps: Steps, request: ReissueRequest) -> None:
    while True:
        with steps.next() as (order, progress):
            # Follow-ups of one order take turns, so each sees what the other holds.
            source = Order.objects.lock(order.follow_up_of_id or 0)
            if old_lines := _next_lines(source, request, after=progress.position):
                AccountGuard.objects.lock(account_of(line.scope_id) for line in old_lines if line.scope_id)
                _write(order, _plan(order, old_lines, request))
                progress.position = old_lines[-1].line_no
                progress.done += len(old_lines)
        if not old_lines:
            return steps.complete(request)


def _source(order_id: int, request: ReissueRequest, actor: Actor) -> Order:
    source = find_order(order_id, actor=actor, permission=Permission.ORDER)
    if source.approved_at is None:
        raise Conflict("Order {order_no} was never approved.", code="order_not_approved", order_no=source.order_no)
    if request.line_nos is not None and not 0 < len(request.line_nos) <= MAX_NAMED_LINES:
        raise InvalidInput("Name between 1 and {limit} lines.", code="invalid_lines", limit=MAX_NAMED_LINES)
    if request.payees and source.kind == OrderKind.BILLS:
        raise InvalidInput(
            "A bill is paid to its account's payee. Import the corrected accounts, then re-issue.",
            code="payee_comes_from_account",
        )
    if unknown := [no for no in (*(request.line_nos or ()), *request.payees) if not 1 <= no <= source.line_count]:
        raise InvalidInput(
            "Order {order_no} has no line {line}.", code="line_missing", order_no=source.order_no, line=unknown[0]
        )
    chosen = OrderLine.objects.current(source).not_paid_in_full().filter(line_no__in=request.payees)
    taken = set(request.line_nos or chosen.values_list("line_no", flat=True))
    if stray := request.payees.keys() - taken:
        raise InvalidInput("Line {line} has a correction, but is not re-issued.", code="invalid_lines", line=min(stray))
    return source


def _follow_up_fields(source: Order) -> dict[str, object]:
    names = ("kind", "partner_id", "partner_no", "partner_name")
    return {"follow_up_of": source, **{name: getattr(source, name) for name in names}}


def _next_lines(source: Order, request: ReissueRequest, *, after: int) -> Sequence[OldLine]:
    page = read_shortfalls(source, after, LINES_PER_STEP, request.line_nos)
    return whole_accounts(page, LINES_PER_STEP, lambda line: line.scope_id)


def _plan(order: Order, old_lines: Sequence[OldLine], request: ReissueRequest) -> Plan:
    blocked = find_blocked(order.tenant_id, root_line_ids=[line.root_line_id for line in old_lines])
    taken, refused = [], []
    for line in old_lines:
        if reason := why_not_reissued(line, blocked.root_line_ids):
            refused.append(Omission(reason.value, line.scope_id, line.station_no, line.line_no))
        else:
            taken.append(line)
    if order.kind == OrderKind.PAYOUT:
        plan = Plan([payout_follow_up(line, request.payees.get(line.line_no)) for line in taken])
    else:
        plan = _plan_bills(order, taken)
    plan.omissions += refused
    # A line that was named is re-issued or the request is refused; it is never passed over.
    for omission in plan.omissions:
        if request.line_nos or omission.source_row in request.payees:
            raise Conflict(
                "Line {line} cannot be re-issued: {reason}.",
                code="line_not_reissuable",
                line=omission.source_row,
                reason=code_word(LeftOutReason(omission.reason)),
            )
    return plan


def _plan_bills(order: Order, old_lines: Sequence[OldLine]) -> Plan:
    by_scope = {line.scope_id: line for line in old_lines if line.scope_id}
    wishes = {scope: Wish(limit=line.unpaid_rest, root_line_id=line.root_line_id) for scope, line in by_scope.items()}
    plan = plan_bills(order, read_accounts(order, set(map(account_of, wishes)), wishes), wishes)
    plan.omissions = [left._replace(source_row=by_scope[left.scope_id or 0].line_no) for left in plan.omissions]
    return plan


def _write(order: Order, plan: Plan) -> None:
    FollowUpLock.objects.take(order.id, [line.root_line_id for line in plan.lines if line.root_line_id])
    if order.kind == OrderKind.BILLS:
        write_bills(order, plan)
    else:
        OrderLine.objects.append(order, plan.lines)
        LeftOut.objects.append(order, plan.omissions)
