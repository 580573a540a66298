"""Keeps a batch's breaks in step with what matching finds, and lets a person resolve them."""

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
from core.money import ZERO, from_fen, to_fen
from payments.billing.models import PartnerAccount, PaymentResult
from treasury.models import BankBatch, BankEntry, Batch, Break, Detail, LedgerEntry
from treasury.models.breaks import BreakQuerySet
from treasury.moves import move_details, moves_to
from treasury.rules.breaks import CHOICES, FROM_ANSWERS, BreakKind, Resolution
from treasury.rules.matching import Difference
from treasury.rules.postings import EntryKind, break_posting
from treasury.rules.states import FAILED, Cause, DetailStatus


class Total(NamedTuple):
    breaks: int
    amount: Decimal


def follow_differences(
    tenant_id: int, batch_no: str, batch: Batch | None, differences: Sequence[Difference]
) -> tuple[int, bool]:
    """The caller holds the batch's bank side. Returns how many breaks were opened, and whether any is still open."""
    breaks = Break.objects.filter(tenant_id=tenant_id, batch_no=batch_no).exclude(kind__in=FROM_ANSWERS)
    stored = {(each.reference, each.kind): each for each in breaks.select_for_update()}
    if not stored and not differences:
        return 0, False
    new = [found for found in differences if (found.reference, found.kind) not in stored]
    opened = _create(tenant_id, batch_no, batch, new)
    for found in differences:
        if known := stored.pop((found.reference, found.kind), None):
            opened += _follow(known, batch, found)
    gone = [each.id for each in stored.values() if each.resolved_at is None]
    breaks.filter(id__in=gone).resolve(Resolution.MATCHED, by="system")
    return opened, breaks.unresolved().exists()


def _create(tenant_id: int, batch_no: str, batch: Batch | None, differences: list[Difference]) -> int:
    blocked = BankBatch.objects.blocked_by([found.detail_id for found in differences if found.detail_id])
    created = []
    for found in differences:
        scope_id, root_line_id = blocked[found.detail_id] if found.detail_id else (None, None)
        place = {"batch_no": batch_no, "batch": batch, "reference": found.reference, "detail_id": found.detail_id}
        # A duplicate starts from nothing, so that its first debit is booked like any later one.
        amount = ZERO if found.kind is BreakKind.PAID_TWICE else from_fen(found.amount_fen)
        created.append(
            Break(
                tenant_id=tenant_id,
                kind=found.kind,
                amount=amount,
                scope_id=scope_id,
                root_line_id=root_line_id,
                **place,
            )
        )
    Break.objects.bulk_create(created, batch_size=1000)
    for stored, found in zip(created, differences, strict=True):
        if found.kind is BreakKind.PAID_TWICE:
            _follow(stored, batch, found)
    return sum(stored.resolved_at is None for stored in created)


def _follow(stored: Break, batch: Batch | None, found: Difference) -> bool:
    """Returns whether it was opened again. What a person has resolved stays so, unless the difference grows."""
    amount, recovered = from_fen(found.amount_fen), from_fen(found.recovered_fen)
    recurred = stored.resolution == Resolution.MATCHED and recovered < amount
    reopens = stored.resolved_at is not None and (amount > stored.amount or recurred)
    if not reopens and amount == stored.amount and recovered <= stored.recovered_amount:
        return False
    if reopens:
        stored.resolution = stored.resolved_by = stored.resolved_at = None
        stored.opened_at, stored.note = clock.now(), ""
    if found.kind is BreakKind.PAID_TWICE and batch:
        _book(stored, batch, amount, max(recovered, stored.recovered_amount))
    stored.amount = amount
    stored.save()
    if stored.recovered_amount == amount:
        Break.objects.filter(id=stored.id).resolve(Resolution.RECOVERED, by="system")
        stored.refresh_from_db()
    return reopens and stored.resolved_at is None


def _book(stored: Break, batch: Batch, debited: Decimal, recovered: Decimal) -> None:
    """Book what is new of a duplicate debit and of its recovery. The detail stays paid."""
    owner = {"tenant_id": batch.tenant_id, "company_id": batch.company_id, "partner_id": batch.partner_id}
    news = {
        f"debited:{debited}": debited - stored.amount,
        f"recovered:{recovered}": stored.recovered_amount - recovered,
    }
    for event, amount in news.items():
        if amount:
            posting = break_posting(to_fen(amount))
            LedgerEntry.of(posting, kind=EntryKind.BREAK, source_key=f"break:{stored.id}:{event}", **owner).save()
    stored.recovered_amount = recovered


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


@transaction.atomic
def resolve_breaks(
    chosen: BreakQuerySet, resolution: Resolution, *, actor: Actor, reason: str, expected_count: int | None = None
) -> Total:
    """Resolve open breaks of one batch. Locks the batch, the breaks, then whatever settling details locks."""
    actor.require(Permission.PAY)
    batch_nos = list(chosen.values_list("batch_no", flat=True).distinct()[:2])
    if len(batch_nos) > 1:
        raise Conflict("Resolve the breaks of one batch at a time.", code="several_batches")
    batch = next(iter(Batch.objects.filter(tenant_id=actor.tenant_id, batch_no__in=batch_nos).locked()), None)
    breaks = list(chosen.select_for_update(of=["self"]).order_by("id"))
    total = Total(len(breaks), sum((each.amount for each in breaks), ZERO))
    if not breaks:
        return total
    if expected_count not in (None, len(breaks)):
        raise Conflict("There are now {count} open breaks. Look again.", code="selection_changed", count=len(breaks))
    if unfit := next((each for each in breaks if each.kind not in CHOICES.get(resolution, ())), None):
        raise Conflict(
            "A {kind} break cannot be resolved as {resolution}.",
            code="resolution_unfit",
            kind=code_word(BreakKind(unfit.kind)),
            resolution=code_word(resolution),
        )
    _require_rent_recorded(actor.tenant_id, batch_nos[0], breaks)
    Break.objects.filter(id__in=[each.id for each in breaks]).resolve(
        resolution, by=actor.name, note=mask_cards_in(reason)
    )
    if batch:
        _carry_out(batch, breaks, resolution, actor, reason)
    after = {"resolution": resolution.value, "count": len(breaks), "amount": str(total.amount)}
    target = breaks[0] if len(breaks) == 1 else f"batch:{batch_nos[0]}"
    audit.record("break.resolve", actor=actor, target=target, after=after, reason=reason)
    return total


def _require_rent_recorded(tenant_id: int, batch_no: str, breaks: list[Break]) -> None:
    """A payment that a restore lost may have paid a bill that is open here, and that a new order would pay again."""
    absent = [each.reference for each in breaks if each.kind == BreakKind.ABSENT_HERE]
    if not absent or not under_restore_hold():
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


def _carry_out(batch: Batch, breaks: list[Break], resolution: Resolution, actor: Actor, reason: str) -> None:
    debited = {each.detail_id for each in breaks if each.detail_id and each.kind in CHOICES[Resolution.PAID]}
    parts = Detail.objects.parts(batch.id, ids=debited)
    if unsent := next((part for part in parts if part.status is DetailStatus.WAIT_PUSH), None):
        raise Conflict(
            "The bank has paid {serial_no}, which is still waiting to be sent. Cancel it first.",
            code="detail_would_be_sent",
            serial_no=unsent.serial,
        )
    if resolution is Resolution.PAID:
        if unfit := next((part for part in parts if part.status not in FAILED), None):
            raise Conflict(
                "The payment {serial_no} is {status}; only a failed one can become paid.",
                code="move_not_allowed",
                serial_no=unfit.serial,
                status=code_word(unfit.status),
            )
        moves = moves_to(DetailStatus.PAY_SUCCESS, parts)
        move_details(batch, moves, cause=Cause.BREAK_RESOLVED, actor=actor, note=mask_cards_in(reason))
    if resolution is Resolution.RECOVERED:
        for each in breaks:
            _book(each, batch, each.amount, each.amount)
            each.save(update_fields=["recovered_amount"])
