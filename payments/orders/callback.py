"""Takes a reviewer's verdict. Carrying it out is a task, so the answer is as quick for any size of order."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from decimal import Decimal

from django.db import transaction

from asynctasks.enqueue import enqueue
from core import audit
from core.access import Actor, Permission, same_person
from core.errors import Conflict, Forbidden, InvalidInput, code_word
from core.masking import mask_cards_in
from core.models import Person, Token
from core.money import ZERO, format_amount
from payments.orders.access import find_order
from payments.orders.models import Order, OrderLine, ReviewLog, ReviewProgress
from payments.orders.superseding import supersede_idle_work
from payments.orders.tasks import APPLY_VERDICT, VerdictPayload
from payments.rules.order_states import OrderStatus, UnqualifiedReason
from payments.rules.side_effects import ReviewIdentity

MAX_EXCLUDED_LINES = 5000
MAX_ATTEMPT = 2**31 - 1


@dataclass(frozen=True)
class Verdict:
    identity: ReviewIdentity
    passed: bool
    approver: str
    expected_amount: Decimal | None = None  # what is to be paid once the excluded lines are taken off
    excluded_lines: Mapping[int, str] = field(default_factory=dict)  # the reviewer's reason by line number
    comment: str = ""


@transaction.atomic
def receive_verdict(verdict: Verdict, *, actor: Actor) -> ReviewProgress:
    """Records the verdict and starts its task, or returns the record of the same verdict. Locks the order."""
    order = find_order(verdict.identity.payment_order_id, actor=actor, permission=Permission.REVIEW)
    verdict = _without_cards(verdict)
    _require_complete(verdict)
    _require_entitled(verdict, order, actor)
    # A repeat is answered without the lock, which the first delivery's task may be holding.
    if repeated := _same_verdict(verdict, order):
        return repeated
    order = Order.objects.lock(order.id)
    if repeated := _same_verdict(verdict, order):
        return repeated
    _require_open_to(verdict, order)
    _require_expected_amount(verdict, order)
    return _record(verdict, order, actor)


def _without_cards(verdict: Verdict) -> Verdict:
    reasons = {line_no: mask_cards_in(reason) for line_no, reason in verdict.excluded_lines.items()}
    return replace(verdict, excluded_lines=reasons, comment=mask_cards_in(verdict.comment))


def _require_complete(verdict: Verdict) -> None:
    if not verdict.approver.strip():
        raise InvalidInput("Name the person who gave the verdict.", code="approver_missing")
    if not 1 <= verdict.identity.approval_attempt <= MAX_ATTEMPT:
        raise InvalidInput("The attempt must be between 1 and {limit}.", limit=MAX_ATTEMPT)
    if verdict.passed and verdict.expected_amount is None:
        raise InvalidInput("An approval must state the amount that it approves.", code="expected_amount_missing")
    if verdict.excluded_lines and not verdict.passed:
        raise InvalidInput("Lines can be excluded only from an approval.", code="exclusions_in_rejection")
    if len(verdict.excluded_lines) > MAX_EXCLUDED_LINES:
        raise InvalidInput(
            "At most {limit} lines can be excluded; reject the order instead.",
            code="too_many_exclusions",
            limit=MAX_EXCLUDED_LINES,
        )


def _require_entitled(verdict: Verdict, order: Order, actor: Actor) -> None:
    """A person speaks for themselves. A service speaks for the approver it names, and neither may be a maker.

    A token counts as its issuer too, except between two services: one admin may well have connected both.
    """
    if actor.user_id is not None and not same_person(verdict.approver, actor.name):
        raise Forbidden("{name} cannot give a verdict in another's name.", code="not_the_approver", name=actor.name)
    if not verdict.passed:
        return
    makers = ReviewLog.objects.makers(order)
    approving = [verdict.approver, actor.name] if actor.token_id is not None else [verdict.approver]
    approving += Token.objects.vouchers(order.tenant_id, [actor.name]) & makers
    makers |= Token.objects.vouchers(order.tenant_id, makers)
    if actor.user_id is None:  # A review service may know people by their names, and not by our logins.
        people = Person.objects.filter(tenant_id=order.tenant_id, username__in=makers).exclude(display_name="")
        makers |= set(people.values_list("display_name", flat=True))
    for maker in makers:
        if any(same_person(maker, name) for name in approving):
            raise Forbidden(
                "{name} made order {order_no}, so someone else must approve it.",
                code="same_person",
                name=maker,
                order_no=order.order_no,
            )


def _same_verdict(verdict: Verdict, order: Order) -> ReviewProgress | None:
    """The record of an earlier delivery. Raises when the round is over, or the identity already has another verdict."""
    identity = verdict.identity
    current = (order.data_version, order.review_plan_id, order.submit_round)
    if (identity.data_version, identity.review_plan_id, identity.submit_round) != current:
        raise Conflict(
            "Order {order_no} is at version {version}, round {round}, plan {plan_no}; this verdict is for another.",
            code="review_outdated",
            order_no=order.order_no,
            version=order.data_version,
            round=order.submit_round,
            plan_no=order.review_plan_id,
        )
    earlier = ReviewProgress.objects.filter(
        order=order, submit_round=identity.submit_round, approval_attempt=identity.approval_attempt
    ).first()
    if earlier is None:
        return None
    if earlier.passed != verdict.passed:
        raise Conflict("This attempt already has the opposite verdict.", code="opposite_verdict")
    if earlier.expected_amount != verdict.expected_amount:
        raise Conflict("This attempt was already given with another amount.", code="amount_differs")
    if earlier.exclusions != verdict.excluded_lines or not same_person(earlier.approver, verdict.approver):
        raise Conflict("This attempt was already given with another approver or exclusions.", code="verdict_differs")
    return earlier


def _require_open_to(verdict: Verdict, order: Order) -> None:
    if order.status != OrderStatus.IN_REVIEW:
        raise Conflict(
            "Order {order_no} is {status}, so it takes no verdict.",
            code="order_not_in_review",
            order_no=order.order_no,
            status=code_word(OrderStatus(order.status)),
        )
    if order.approval_attempt is not None and verdict.identity.approval_attempt < order.approval_attempt:
        raise Conflict(
            "Attempt {attempt} has already been taken, and only a higher one can replace it.",
            code="attempt_outdated",
            attempt=order.approval_attempt,
        )


def _require_expected_amount(verdict: Verdict, order: Order) -> None:
    excluded = _excluded_amount(verdict, order)
    if verdict.expected_amount is not None and verdict.expected_amount != order.payable_amount - excluded:
        raise Conflict(
            "The verdict expects {expected}, but the order would pay {net}: {payable} less {excluded} excluded.",
            code="amount_differs",
            expected=format_amount(verdict.expected_amount),
            net=format_amount(order.payable_amount - excluded),
            payable=format_amount(order.payable_amount),
            excluded=format_amount(excluded),
        )


def _excluded_amount(verdict: Verdict, order: Order) -> Decimal:
    unknown = [line_no for line_no in verdict.excluded_lines if not 1 <= line_no <= order.line_count]
    if unknown:
        raise InvalidInput(
            "Order {order_no} has no line {line}.", code="line_missing", order_no=order.order_no, line=unknown[0]
        )
    lines = OrderLine.objects.current(order).filter(line_no__in=verdict.excluded_lines)
    # What an earlier attempt excluded is payable again as far as this one is concerned.
    payable = (None, UnqualifiedReason.EXCLUDED_BY_REVIEWER)
    return sum((amount for amount, why in lines.values_list("amount", "unqualified_reason") if why in payable), ZERO)


def _record(verdict: Verdict, order: Order, actor: Actor) -> ReviewProgress:
    follows_attempt = order.approval_attempt is not None
    if follows_attempt:
        supersede_idle_work(order)
    order.approval_attempt = verdict.identity.approval_attempt
    order.save(update_fields=["approval_attempt"])
    progress = ReviewProgress.objects.create(
        tenant_id=order.tenant_id,
        order=order,
        data_version=order.data_version,
        review_plan_id=order.review_plan_id,
        submit_round=order.submit_round,
        approval_attempt=order.approval_attempt,
        passed=verdict.passed,
        approver=verdict.approver.strip(),
        received_from=actor.name,
        comment=verdict.comment,
        expected_amount=verdict.expected_amount,
        excluded_lines=dict(verdict.excluded_lines),
        follows_attempt=follows_attempt,
        line_total=order.line_count,
        # A first rejection finds the lines unreviewed, as it wants them.
        line_success=0 if verdict.passed or follows_attempt else order.line_count,
    )
    given = {"passed": verdict.passed, "approver": progress.approver, "excluded": len(verdict.excluded_lines)}
    audit.record("order.review", actor=actor, target=order, after=given, reason=verdict.comment)
    enqueue(
        APPLY_VERDICT,
        VerdictPayload(progress_id=progress.id),
        code=progress.task_code,
        business_key=order.order_no,
        actor=actor,
        order_id=order.id,
        partner_id=order.partner_id,
    )
    return progress
