"""Keeps a batch's breaks in step with what matching finds."""

from collections.abc import Sequence
from decimal import Decimal

from django.db import transaction

from core import clock
from core.money import ZERO, from_fen, to_fen
from treasury.models import BankBatch, Batch, Break, LedgerEntry
from treasury.paying.tasks import request_queries
from treasury.rules.breaks import FROM_ANSWERS, BreakKind, Resolution
from treasury.rules.matching import Difference
from treasury.rules.postings import EntryKind, break_posting
from treasury.rules.states import DetailStatus


def follow_differences(
    tenant_id: int, batch_no: str, batch: Batch | None, differences: Sequence[Difference]
) -> tuple[int, bool]:
    """The caller holds the batch's bank side. Returns how many breaks were opened, and whether any is still open."""
    if not differences and not Break.objects.any_on(tenant_id, batch_no):
        return 0, False
    breaks = Break.objects.filter(tenant_id=tenant_id, batch_no=batch_no).exclude(kind__in=FROM_ANSWERS)
    stored = {(each.reference, each.kind): each for each in breaks.select_for_update()}
    new = [found for found in differences if (found.reference, found.kind) not in stored]
    opened = _create(tenant_id, batch_no, batch, new)
    for found in differences:
        if known := stored.pop((found.reference, found.kind), None):
            opened += _follow(known, batch, found)
    gone = [each.id for each in stored.values() if each.resolved_at is None]
    if breaks.filter(id__in=gone).resolve(Resolution.MATCHED, by="system") and batch:
        query_unblocked(batch)
    return opened, breaks.unresolved().exists()


def query_unblocked(batch: Batch) -> None:
    """The query task ends when breaks block all that is open. If it is running, it may be waiting for our lock."""
    if batch.count_in(DetailStatus.WAIT_QUERY, DetailStatus.SUSPENDED):
        transaction.on_commit(lambda: request_queries([batch]), robust=True)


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
        book_duplicate(stored, batch, amount, max(recovered, stored.recovered_amount))
    stored.amount = amount
    stored.save()
    if stored.recovered_amount == amount:
        Break.objects.filter(id=stored.id).resolve(Resolution.RECOVERED, by="system")
        stored.refresh_from_db()
    return reopens and stored.resolved_at is None


def book_duplicate(stored: Break, batch: Batch, debited: Decimal, recovered: Decimal) -> None:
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
