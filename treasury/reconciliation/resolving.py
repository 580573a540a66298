"""A person resolves breaks. What could let money be paid again is left to two: see `explaining`."""

from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from django.db import transaction
from django.db.models import Sum

from core import audit, clock
from core.access import Actor, Permission
from core.errors import Conflict, InvalidInput, NotFound, code_word
from core.installation import under_restore_hold
from core.masking import mask_cards_in
from core.money import ZERO
from payments.billing.models import PartnerAccount, PaymentResult
from payments.orders.offline import settle_offline_lines
from payments.refresh.accounts import refresh_accounts
from payments.rules.scopes import earliest_months
from treasury.models import BankEntry, Batch, Break, Detail
from treasury.models.breaks import BreakQuerySet
from treasury.models.details import Part
from treasury.moves import move_details, moves_to
from treasury.reconciliation.breaks import book_duplicate, query_unblocked
from treasury.restore.suspects import recent_hold
from treasury.rules.breaks import CHOICES, BreakKind, Resolution, takes_two_to_explain
from treasury.rules.states import FAILED, Cause, DetailStatus


class Total(NamedTuple):
    breaks: int
    amount: Decimal


class Held(NamedTuple):
    """Open breaks of one batch, under their locks."""

    batch: Batch | None
    breaks: list[Break]

    @property
    def total(self) -> Total:
        return Total(len(self.breaks), sum((each.amount for each in self.breaks), ZERO))


def chosen_breaks(
    *, actor: Actor, break_ids: Sequence[int] = (), batch_no: str = "", kind: BreakKind | None = None
) -> BreakQuerySet:
    """The open ones among these breaks, or among those of a batch."""
    actor.require(Permission.PAY)
    if bool(break_ids) == bool(batch_no):
        raise InvalidInput("Name either breaks or a batch.", code="bad_selection")
    breaks = actor.visible(Break.objects.all(), partner_field="batch__partner_id")
    breaks = breaks.filter(batch_no=batch_no.strip().upper()) if batch_no else breaks.filter(id__in=break_ids)
    if breaks.count() < max(len(set(break_ids)), 1):
        raise NotFound("There is no such break.", code="break_missing")
    return breaks.filter(kind=kind).unresolved() if kind else breaks.unresolved()


def count_and_amount(breaks: BreakQuerySet) -> Total:
    return Total(breaks.count(), breaks.aggregate(total=Sum("amount", default=ZERO))["total"])


def explaining_takes_two(breaks: BreakQuerySet) -> bool:
    on_details = breaks.exclude(detail=None).values_list("kind", "detail__status").distinct()
    return any(takes_two_to_explain(BreakKind(kind), DetailStatus(status)) for kind, status in on_details)


@transaction.atomic
def resolve_breaks(
    chosen: BreakQuerySet, resolution: Resolution, *, actor: Actor, reason: str, expected_count: int | None = None
) -> Total:
    """Resolve open breaks of one batch. Locks the batch, the breaks, then whatever settling details locks."""
    held = lock_breaks(chosen, resolution, actor=actor, expected_count=expected_count)
    if not held.breaks:
        return held.total
    if resolution is Resolution.EXPLAINED and explaining_takes_two(chosen):
        raise Conflict(
            "The bank may have paid this, and explaining it would let it be paid again. "
            "Propose the explanation, for a second person to confirm.",
            code="second_person_needed",
        )
    close_breaks(held, resolution, actor=actor, reason=reason)
    return held.total


def lock_breaks(chosen: BreakQuerySet, resolution: Resolution, *, actor: Actor, expected_count: int | None) -> Held:
    """Lock the batch, then the breaks. Raises unless all of them can end in this way."""
    actor.require(Permission.PAY)
    batch_nos = list(chosen.values_list("batch_no", flat=True).distinct()[:2])
    if len(batch_nos) > 1:
        raise Conflict("Resolve the breaks of one batch at a time.", code="several_batches")
    batch = next(iter(Batch.objects.filter(tenant_id=actor.tenant_id, batch_no__in=batch_nos).locked()), None)
    held = Held(batch, breaks := list(chosen.select_for_update(of=["self"]).order_by("id")))
    if not breaks:
        return held
    if expected_count not in (None, len(breaks)):
        raise Conflict("There are now {count} open breaks. Look again.", code="selection_changed", count=len(breaks))
    if unfit := next((each for each in breaks if each.kind not in CHOICES.get(resolution, ())), None):
        raise Conflict(
            "A {kind} break cannot be resolved as {resolution}.",
            code="resolution_unfit",
            kind=code_word(BreakKind(unfit.kind)),
            resolution=code_word(resolution),
        )
    _require_rent_recorded(actor.tenant_id, breaks[0].batch_no, breaks)
    _require_fitting_details(_debited(held), resolution)
    return held


def close_breaks(held: Held, resolution: Resolution, *, actor: Actor, reason: str) -> None:
    (batch, breaks), note = held, mask_cards_in(reason)
    Break.objects.filter(id__in=[each.id for each in breaks]).resolve(resolution, by=actor.name, note=note)
    if batch and resolution is Resolution.PAID:
        _count_as_paid(batch, _debited(held), actor, note)
    if batch and resolution is Resolution.RECOVERED:
        for each in breaks:
            book_duplicate(each, batch, each.amount, each.amount)
            each.save(update_fields=["recovered_amount"])
    if batch:
        query_unblocked(batch)
    after = {"resolution": resolution.value, "count": len(breaks), "amount": str(held.total.amount)}
    target = breaks[0] if len(breaks) == 1 else f"batch:{breaks[0].batch_no}"
    audit.record("break.resolve", actor=actor, target=target, after=after, reason=reason)


def _count_as_paid(batch: Batch, parts: list[Part], actor: Actor, note: str) -> None:
    """An offline order may have taken such a bill meanwhile, and has no recheck to keep it from being paid again."""
    move_details(batch, moves_to(DetailStatus.PAY_SUCCESS, parts), cause=Cause.BREAK_RESOLVED, actor=actor, note=note)
    if scope_ids := {part.scope_id for part in parts if part.scope_id}:
        settle_offline_lines(scope_ids)
        refresh_accounts(earliest_months(scope_ids))


def _require_rent_recorded(tenant_id: int, batch_no: str, breaks: list[Break]) -> None:
    """A payment that a restore lost may have paid a bill that is open here, and that a new order would pay again."""
    absent = [each.reference for each in breaks if each.kind == BreakKind.ABSENT_HERE]
    if not absent or not (under_restore_hold() or recent_hold(tenant_id, clock.now())):
        return
    recorded = PaymentResult.objects.filter(tenant_id=tenant_id, reference__in=absent)
    residents = PartnerAccount.objects.filter(guard__tenant_id=tenant_id).exclude(payee_card="")
    debits = BankEntry.objects.filter(tenant_id=tenant_id, batch_no=batch_no, reference__in=absent)
    rent = debits.filter(payee_card__in=residents.values("payee_card"))
    if lost := rent.exclude(reference__in=recorded.values("reference")).first():
        raise Conflict(
            "The payment {serial_no} went to a resident. Approve its order again, or import it as an offline "
            "payment with the serial as its reference, so that its bill is not paid twice.",
            code="lost_payment_not_recorded",
            serial_no=lost.reference,
        )


def _debited(held: Held) -> list[Part]:
    """The details of which these breaks say that the bank has paid them."""
    ids = {each.detail_id for each in held.breaks if each.detail_id and each.kind in CHOICES[Resolution.PAID]}
    return Detail.objects.parts(held.batch.id, ids=ids) if held.batch else []


def _require_fitting_details(debited: list[Part], resolution: Resolution) -> None:
    for part in debited:
        if part.status is DetailStatus.WAIT_PUSH:
            raise Conflict(
                "The bank has paid {serial_no}, which is still waiting to be sent. Cancel it first.",
                code="detail_would_be_sent",
                serial_no=part.serial,
            )
        if resolution is Resolution.PAID and part.status not in FAILED:
            raise Conflict(
                "The payment {serial_no} is {status}; only a failed one can become paid.",
                code="move_not_allowed",
                serial_no=part.serial,
                status=code_word(part.status),
            )
