"""What all kinds of order share on their way to review: a number, bounded steps, control totals and submission."""

import secrets
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from decimal import Decimal
from typing import Any, TypeVar

import msgspec
from django.db.models import Count

from asynctasks.enqueue import enqueue
from asynctasks.run import Run
from asynctasks.types import Outdated
from core import audit, clock, records, sql
from core.access import Actor
from core.errors import Conflict, InvalidInput, counted
from core.installation import require_no_restore_hold
from core.money import format_amount
from payments.orders.models import Assembly, BillLock, LeftOut, Order, OrderLine, ReviewLog
from payments.orders.requests import Request, Terms
from payments.orders.superseding import SUPERSEDED
from payments.orders.tasks import ASSEMBLE, AssemblyPayload
from payments.orders.totals import checked_split_amount, total_up
from payments.rules.order_states import LeftOutReason, OrderKind, OrderStatus, PaymentType, ReviewAction

_NUMBER_ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"  # nothing that is misread over the phone
_LONGEST_READ_SECONDS = 900
_ANALYZE_FROM_LINES = 20_000

R = TypeVar("R", bound=Request)


class Steps:
    """The transactions of one assembly: those of its task, or for a small order the caller's own."""

    def __init__(self, order: Order, actor: Actor, run: Run[AssemblyPayload] | None = None) -> None:
        self.order = order
        self.actor = actor
        self._round = order.submit_round
        self._run = run

    @contextmanager
    def next(self) -> Iterator[tuple[Order, Assembly]]:
        """One transaction, which locks the order. Changes to the order and to its assembly are saved with it."""
        with self._run.step() if self._run else nullcontext() as step:
            order = Order.objects.lock(self.order.id)
            assembly = Assembly.objects.defer("request").filter(order=order).first()
            if assembly is None or order.submit_round != self._round:
                raise Outdated(SUPERSEDED)
            yield order, assembly
            records.update(order)
            if assembly.pk:
                assembly.save()
            if step:
                step.save(counters={"lines": order.line_count, "done": assembly.done, "total": assembly.total})
                if not assembly.pk:
                    step.finish({"lines": order.line_count})
        self.order = order

    def outside(self) -> AbstractContextManager[None]:
        """For long reads between two steps."""
        return self._run.remote_call(seconds=_LONGEST_READ_SECONDS) if self._run else nullcontext()

    def complete(self, request: Request, *, hold: Callable[[Order], bool] = lambda _: False) -> None:
        """The last step: totals, their checks, and submission unless `hold` keeps the order back."""
        with self.outside():
            if self.order.line_count >= _ANALYZE_FROM_LINES:
                sql.analyze(OrderLine._meta.db_table, BillLock._meta.db_table)
            groups = OrderLine.objects.current(self.order).groups()
        with self.next() as (order, assembly):
            total_up(order, groups)
            _require_lines(order)
            require_control_totals(request, order.payable_count, order.payable_amount)
            checked_split_amount(order, order.largest_amount)
            assembly.delete()
            if not hold(order):
                submit(order, actor=self.actor)


def open_order(terms: Terms, *, month: int, actor: Actor, **fields: Any) -> Order:
    require_no_restore_hold()
    if fields["kind"] == OrderKind.PAYOUT and terms.payment_type == PaymentType.OFFLINE:
        # An offline payment is imported against a bill, and these lines have none.
        raise InvalidInput("A payout is paid through the treasury, not offline.", code="invalid_payment_type")
    order_no = f"PO{month}-" + "".join(secrets.choice(_NUMBER_ALPHABET) for _ in range(10))
    order = Order.objects.create(
        tenant_id=actor.tenant_id,
        order_no=order_no,
        settlement_month=month,
        payment_type=terms.payment_type,
        review_plan_id=terms.review_plan_id or new_plan_id(),
        pay_not_before=terms.pay_not_before,
        created_by=actor.name,
        **fields,
    )
    audit.record("order.create", actor=actor, target=order, after={"orderNo": order_no, "kind": order.kind})
    return order


def new_plan_id() -> str:
    return "RP" + secrets.token_hex(8).upper()


def start(
    order: Order, request: R, assemble: Callable[[Steps, R], None], *, total: int, at_once: bool, actor: Actor
) -> Order:
    """A small order is assembled in the caller's transaction, where an error undoes all of it; a large one by task."""
    Assembly.objects.create(tenant_id=order.tenant_id, order=order, request=msgspec.to_builtins(request), total=total)
    if at_once:
        steps = Steps(order, actor)
        assemble(steps, request)
        return steps.order
    enqueue(
        ASSEMBLE,
        AssemblyPayload(order.id, order.submit_round),
        code=order.assembly_task_code,
        business_key=order.order_no,
        actor=actor,
        order_id=order.id,
        partner_id=order.partner_id,
    )
    return order


def submit(order: Order, *, actor: Actor) -> None:
    """Puts the order on the review feed. The caller holds its lock, and commits soon: other submissions wait."""
    ReviewLog.objects.queue_for_submission(order.tenant_id)
    order.status = OrderStatus.IN_REVIEW
    order.submitted_at = clock.now()
    order.save()
    ReviewLog.objects.note(order, ReviewAction.SUBMITTED, person=actor.name)
    after = {"version": order.data_version, "round": order.submit_round, "amount": str(order.payable_amount)}
    audit.record("order.submit", actor=actor, target=order, after=after)


def require_control_totals(request: Request, count: int, total: Decimal) -> None:
    if request.declared_count not in (None, count):
        raise InvalidInput(
            "{declared} lines were declared, but {found} would be paid.",
            code="count_differs",
            declared=request.declared_count,
            found=count,
        )
    if request.declared_total is not None and request.declared_total != total:
        raise InvalidInput(
            "A total of {declared} was declared, but {found} would be paid.",
            code="total_differs",
            declared=format_amount(request.declared_total),
            found=format_amount(total),
        )


def _require_lines(order: Order) -> None:
    if order.line_count:
        return
    reasons = LeftOut.objects.filter(order=order).values_list("reason").annotate(Count("id")).order_by("reason")
    if not reasons:
        raise Conflict("There is nothing to pay in what was chosen.", code="nothing_to_order")
    raise Conflict(
        "Nothing can be ordered. Left out: {reasons}.",
        code="nothing_to_order",
        reasons=counted((LeftOutReason(reason), count) for reason, count in reasons),
    )
