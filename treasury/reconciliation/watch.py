"""What reconciliation puts on the attention list, and its rules for `verify`."""

from collections.abc import Iterator
from datetime import timedelta

from django.db.models import Count, Exists, F, Min, OuterRef, Q, Sum

from asynctasks.attention import MAX_ITEMS_PER_SOURCE, AttentionItem, Subject
from asynctasks.verify import MAX_FINDINGS_PER_RULE, Finding
from core.access import Actor
from core.clock import DbNow
from core.errors import Message
from core.money import ZERO
from payments.orders.models import BillLock, Order
from payments.rules.order_states import PaymentType
from treasury.models import (
    BankStatement,
    Batch,
    Break,
    Detail,
    Explanation,
    LedgerEntry,
    Reversal,
    ReversalItem,
    Settlement,
)
from treasury.models.approvals import Decision, ItemStatus, Proposal
from treasury.models.statements import StatementStatus
from treasury.rules.breaks import BreakKind
from treasury.rules.postings import EntryKind
from treasury.rules.states import DetailStatus

SLOW_REVERSAL = timedelta(hours=24)
REFUSAL_SHOWN_FOR = timedelta(days=7)


def open_breaks(actor: Actor) -> Iterator[AttentionItem]:
    breaks = actor.visible(Break.objects.unresolved(), partner_field="batch__partner_id")
    by_batch = breaks.values_list("batch_no").annotate(
        first=Min("id"), count=Count("id"), owed=Sum(F("amount") - F("recovered_amount")), since=Min("opened_at")
    )
    for batch_no, first_id, count, amount, since in by_batch.order_by("since")[:MAX_ITEMS_PER_SOURCE]:
        yield AttentionItem(
            kind="open_breaks",
            key=batch_no,
            message=Message("The bank's word on batch {batch_no} differs from ours.", batch_no=batch_no),
            next_action=Message("Compare with the bank's statement, and resolve the breaks."),
            since=since,
            subject=Subject.BREAK,
            subject_id=first_id,
            count=count,
            amount=amount,
        )


def offline_orders_with_breaks(actor: Actor) -> Iterator[AttentionItem]:
    """A break that opens after ordering is met by the recheck. People pay an offline order, and must be told."""
    disputed = Break.objects.unresolved().filter(tenant_id=actor.tenant_id).values("scope_id")
    offline = actor.visible(Order.objects.filter(payment_type=PaymentType.OFFLINE))
    held = BillLock.objects.filter(scope_id__in=disputed, order__in=offline)
    by_order = held.values_list("order_id", "order__order_no", "order__created_at")
    summed = by_order.annotate(count=Count("scope_id"), amount=Sum("line__amount")).order_by("order_id")
    for order_id, order_no, since, count, amount in summed[:MAX_ITEMS_PER_SOURCE]:
        yield AttentionItem(
            kind="offline_order_with_breaks",
            key=str(order_id),
            message=Message("Offline order {order_no} has bills that the bank may have paid.", order_no=order_no),
            next_action=Message("Do not pay them until their breaks are resolved."),
            since=since,
            subject=Subject.ORDER,
            subject_id=order_id,
            count=count,
            amount=amount,
        )


def unreadable_statements(actor: Actor) -> Iterator[AttentionItem]:
    """Those that a gateway brought; whoever uploads a file sees its refusal at once."""
    statements = actor.visible(BankStatement.objects.all(), partner_field=None)
    mended = statements.filter(status=StatementStatus.DONE, name=OuterRef("name"), id__gt=OuterRef("id"))
    refused = statements.filter(
        ~Exists(mended),
        status=StatementStatus.REFUSED,
        gateway__isnull=False,
        created_at__gt=DbNow() - REFUSAL_SHOWN_FOR,
    )
    for statement in refused.order_by("id")[: MAX_ITEMS_PER_SOURCE if actor.partner_ids is None else 0]:
        yield AttentionItem(
            kind="unreadable_statement",
            key=str(statement.id),
            message=Message(
                "The statement {name} could not be read: {cause}",
                name=statement.name,
                cause=Message.from_stored(statement.error or {}),
            ),
            next_action=Message("Get a readable copy from the bank, and upload it under the same name."),
            since=statement.created_at,
            subject=Subject.STATEMENT,
            subject_id=statement.id,
        )


def awaiting_second_person(actor: Actor) -> Iterator[AttentionItem]:
    kinds: dict[Subject, type[Proposal]] = {
        Subject.SETTLEMENT: Settlement,
        Subject.EXPLANATION: Explanation,
        Subject.REVERSAL: Reversal,
    }
    for subject, model in kinds.items():
        undecided = actor.visible(model._default_manager.filter(decision=Decision.PROPOSED))
        for proposal in undecided[: MAX_ITEMS_PER_SOURCE // len(kinds)]:
            yield AttentionItem(
                kind=f"{subject.lower()}_to_confirm",
                key=str(proposal.pk),
                message=_request(subject, proposal.proposed_by),
                next_action=Message("A second person confirms or declines it."),
                since=proposal.created_at,
                subject=subject,
                subject_id=proposal.pk,
                count=proposal.count,
                amount=proposal.amount,
                alert_after=None,
            )


def _request(subject: Subject, name: str) -> Message:
    return {
        Subject.SETTLEMENT: Message("{name} asks to settle payments by hand.", name=name),
        Subject.EXPLANATION: Message("{name} asks to unblock payments that the bank may have made.", name=name),
        Subject.REVERSAL: Message("{name} asks to reverse payments.", name=name),
    }[subject]


def troubled_reversals(actor: Actor) -> Iterator[AttentionItem]:
    confirmed = actor.visible(Reversal.objects.filter(decision=Decision.CONFIRMED))
    slow = Q(finished_at=None, decided_at__lt=DbNow() - SLOW_REVERSAL)
    refused_items = ReversalItem.objects.filter(
        reversal=OuterRef("id"), status=ItemStatus.REFUSED, detail__status=DetailStatus.REFUND_FAILED
    )
    refused = Q(Exists(refused_items), finished_at__gt=DbNow() - REFUSAL_SHOWN_FOR)
    for reversal in confirmed.filter(slow | refused)[:MAX_ITEMS_PER_SOURCE]:
        yield AttentionItem(
            kind="reversal_refused" if reversal.finished_at else "reversal_unfinished",
            key=str(reversal.id),
            message=Message("The bank refused to reverse some payments; they stay paid.")
            if reversal.finished_at
            else Message("A reversal has had no final answer for a day."),
            next_action=Message("Ask the bank about the payments that were not reversed."),
            since=reversal.decided_at or reversal.created_at,
            subject=Subject.REVERSAL,
            subject_id=reversal.id,
            count=reversal.count,
            amount=reversal.amount,
        )


def refunding_details_have_commands(tenant_id: int) -> Iterator[Finding]:
    commands = ReversalItem.objects.filter(detail=OuterRef("id"), status=ItemStatus.ASKED)
    for batch in Batch.objects.filter(tenant_id=tenant_id).holding([DetailStatus.REFUNDING]):
        orphans = Detail.objects.in_batch(batch.id).filter(~Exists(commands), status=DetailStatus.REFUNDING)
        for detail in orphans[:MAX_FINDINGS_PER_RULE]:
            message = Message(
                "The payment {serial_no} is REFUNDING with no command to reverse it.", serial_no=detail.serial
            )
            yield Finding("refunding_without_command", message, {"detailId": detail.id})


def duplicate_debits_are_booked(tenant_id: int) -> Iterator[Finding]:
    duplicates = Break.objects.filter(tenant_id=tenant_id, kind=BreakKind.PAID_TWICE)
    out = duplicates.aggregate(out=Sum(F("amount") - F("recovered_amount"), default=ZERO))["out"]
    entries = LedgerEntry.objects.filter(tenant_id=tenant_id, kind=EntryKind.BREAK)
    booked = entries.aggregate(booked=Sum("suspense", default=ZERO))["booked"]
    if out != booked:
        message = Message(
            "Duplicate debits of {out} are not recovered, but the ledger has {booked}.", out=out, booked=booked
        )
        yield Finding("duplicate_debit_not_booked", message)
