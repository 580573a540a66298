"""Applies to one batch whatever the bank has said of it so far. Doing it again changes nothing."""

from collections import Counter
from dataclasses import dataclass, field

from django.conf import settings

from core import clock, records
from core.access import Actor
from core.money import from_fen
from treasury.gateways.registry import parse_settings
from treasury.models import BankBatch, BankEntry, Batch, GatewayConfig
from treasury.moves import Move, move_details
from treasury.paying.tasks import request_queries
from treasury.reconciliation.breaks import follow_differences
from treasury.restore.suspects import suspend_if_restored
from treasury.rules.matching import BatchFacts, Matching, match_batch
from treasury.rules.states import OPEN, Cause, DetailStatus, Reason

_REASONS = {
    DetailStatus.PAY_FAIL: Reason.BANK_FAILED,
    DetailStatus.RETURNED: Reason.BANK_RETURNED,
    DetailStatus.REFUNDED: Reason.REVERSED,
}


@dataclass
class Effects:
    changes: Counter[str] = field(default_factory=Counter)  # details moved, by the name of their new state
    breaks_opened: int = 0


def match_with_bank(batch_no: str, *, actor: Actor) -> Effects:
    """In the caller's transaction. Locks the batch, then its bank side, then whatever settling details locks."""
    batch = Batch.objects.lock_built(actor.tenant_id, batch_no)
    bank = BankBatch.objects.lock(actor.tenant_id, batch_no)
    entries = BankEntry.objects.of_batch(actor.tenant_id, batch_no, settings.CURRENCY)
    if batch and entries:
        suspend_if_restored(batch, actor=actor)
    effects = Effects()
    while True:
        details = BankBatch.objects.our_side(batch.id) if batch else []
        matching = match_batch(_facts(batch, bank), details, entries)
        if batch and matching.changes:
            moved = move_details(batch, _moves(matching), cause=Cause.STATEMENT, actor=actor)
            effects.changes.update(each.target.name for each in moved)
        if not (matching.changes and matching.has_batch_lines):
            break  # With a line for the whole batch, each detail that settles can explain others.
    effects.breaks_opened, still_open = follow_differences(actor.tenant_id, batch_no, batch, matching.differences)
    bank.pending = matching.waiting or still_open
    bank.paid_count, bank.paid_amount = matching.paid_count, from_fen(matching.paid_fen)
    bank.reversed_count, bank.reversed_amount = matching.reversed_count, from_fen(matching.reversed_fen)
    bank.matched_at = clock.now()
    records.update(bank)
    if batch and batch.query_count and effects.changes and not batch.count_in(*OPEN):
        request_queries([batch])  # It finds nothing left to ask, and ends.
    return effects


def _facts(batch: Batch | None, bank: BankBatch) -> BatchFacts:
    if batch is None:
        return BatchFacts(bank.batch_no, "", failed_lines_not_debited=False, complete=False)
    gateway = batch.gateway_id and records.get(GatewayConfig, batch.gateway_id)
    declared = gateway and parse_settings(gateway.kind, gateway.decoded_settings()).failed_lines_not_debited
    complete = bank.covered_until and batch.outcome_time and batch.outcome_time < bank.covered_until
    return BatchFacts(bank.batch_no, batch.pay_account_number, bool(declared), bool(complete))


def _moves(matching: Matching) -> list[Move]:
    return [
        # A reversal quotes the payment's own reference, which a credit must not replace.
        Move(detail_id, source, target, _REASONS[target], None, bank_reason)
        if target in _REASONS
        else Move(detail_id, source, target, None, bank_reference)
        for (source, target), changes in matching.changes.items()
        for detail_id, bank_reference, bank_reason in changes
    ]
