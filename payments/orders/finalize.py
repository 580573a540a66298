"""Carries out a verdict: the lines in pages, then FINALIZE in one transaction."""

from decimal import Decimal

from django.conf import settings

from asynctasks.run import Run
from asynctasks.types import NotYet, Outdated, PermanentFailure
from core import audit, clock, records
from core.access import Actor
from core.errors import InvalidInput, Message
from payments.orders import after_approval, side_effects
from payments.orders.models import ApprovalRecord, Order, OrderLine, ReviewLog, ReviewProgress
from payments.orders.models.line import LineGroup
from payments.orders.superseding import SUPERSEDED
from payments.orders.tasks import VerdictPayload
from payments.orders.totals import checked_split_amount, total_up
from payments.rules.order_states import (
    LineType,
    MainTaskStatus,
    OrderStatus,
    ReviewAction,
    ReviewPhase,
    reviewed_status,
    status_after_approval,
)

LINES_PER_STEP = 20_000


def apply_verdict(run: Run[VerdictPayload]) -> None:
    """Each step locks the progress record, then the order."""
    while True:
        with run.step() as step:
            progress = ReviewProgress.objects.lock(run.payload.progress_id)
            if progress.phase == ReviewPhase.LINES:
                _review_next_lines(progress)
            elif not progress.is_finalized:
                _finalize(progress, run.actor)
            records.update(progress)
            step.save(counters={"total": progress.line_total, "done": progress.line_success})
            if progress.is_finalized:
                step.finish({"passed": progress.passed})
                return
        if progress.main_task_status == MainTaskStatus.SUPERSEDED:
            raise Outdated(SUPERSEDED)


def _lock_order_unless_superseded(progress: ReviewProgress) -> Order | None:
    order = Order.objects.lock(progress.order_id)
    if order.status == OrderStatus.IN_REVIEW and order.review_identity == progress.identity:
        return order
    progress.main_task_status = MainTaskStatus.SUPERSEDED
    return None


def _review_next_lines(progress: ReviewProgress) -> None:
    if (order := _lock_order_unless_superseded(progress)) is None:
        return
    first, last = progress.line_success + 1, min(progress.line_success + LINES_PER_STEP, progress.line_total)
    lines = OrderLine.objects.current(order).numbered(first, last)
    if progress.follows_attempt:
        lines.undo_review()
    if progress.passed:
        if excluded := {no: reason for no, reason in progress.exclusions.items() if first <= no <= last}:
            OrderLine.objects.exclude_by_reviewer(order, excluded)
        lines.set_reviewed()
    progress.line_success = last


def _finalize(progress: ReviewProgress, actor: Actor) -> None:
    # Counted before the order is locked, so that no callback waits for the scan. Only a later attempt or a
    # cancellation could change the lines meanwhile, and either is seen under the lock.
    lines = OrderLine.objects.filter(order_id=progress.order_id, data_version=progress.data_version)
    groups = lines.groups() if progress.passed else []
    if (order := _lock_order_unless_superseded(progress)) is None:
        return
    progress.main_task_status = MainTaskStatus.SUCCESS
    progress.finalize_time = clock.now()
    if progress.passed:
        _approve(order, progress, groups)
    else:
        order.status = OrderStatus.REJECTED
    records.update(order)
    action = ReviewAction.APPROVED if progress.passed else ReviewAction.REJECTED
    ReviewLog.objects.note(order, action, person=progress.approver, comment=progress.comment)
    after = {"status": OrderStatus(order.status).name, "approver": progress.approver}
    audit.record("order.finalize", actor=actor, target=order, before={"status": "IN_REVIEW"}, after=after)


def _approve(order: Order, progress: ReviewProgress, groups: list[LineGroup]) -> None:
    total_up(order, groups)
    _require_lines_as_approved(order, progress, groups)
    order.status = status_after_approval(order.line_counts, anything_paid=False)
    order.approved_at = progress.finalize_time
    order.split_amount = _split_amount_to_freeze(order)
    order.batch_size = settings.PAYMENT_BATCH_SIZE
    ApprovalRecord.objects.create(
        tenant_id=order.tenant_id,
        order=order,
        progress=progress,
        approver=progress.approver,
        payable_count=order.payable_count,
        payable_amount=order.payable_amount,
        unqualified_count=order.unqualified_count,
        unqualified_amount=order.unqualified_amount,
    )
    side_effects.enqueue_for_approval(order, progress)
    after_approval.enqueue_later_phases(order, progress)


def _require_lines_as_approved(order: Order, progress: ReviewProgress, groups: list[LineGroup]) -> None:
    ready = sum(group.lines for group in groups if group.line_status == reviewed_status(LineType(group.line_type)))
    if ready != order.line_count or order.payable_amount != progress.expected_amount:
        raise PermanentFailure(
            Message(
                "{ready} of {total} lines are reviewed and would pay {amount}, but {expected} was approved.",
                ready=ready,
                total=order.line_count,
                amount=order.payable_amount,
                expected=progress.expected_amount,
            )
        )


def _split_amount_to_freeze(order: Order) -> Decimal | None:
    try:
        return checked_split_amount(order, order.largest_amount)
    except InvalidInput as too_fine:
        # It was lowered during review. The approval goes on by itself once it is raised again.
        raise NotYet(too_fine.message, seconds=60) from None
