"""Books payments that were made outside the treasury."""

from asynctasks.run import Run
from payments.imports.tasks import OfflinePaymentsPayload
from treasury.models import LedgerEntry, facts
from treasury.rules.postings import EntryKind, offline_posting, offline_source_key


def book_offline_payments(run: Run[OfflinePaymentsPayload]) -> None:
    """Takes no locks: results never change, and the ledger's unique key books each one once."""
    tenant_id = run.actor.tenant_id
    with run.step() as step:
        payments = facts.offline_payments(tenant_id, run.payload.first_result_id, run.payload.last_result_id)
        entries = [
            LedgerEntry.of(
                offline_posting(fen),
                tenant_id=tenant_id,
                company_id=company_id,
                partner_id=partner_id,
                kind=EntryKind.OFFLINE,
                source_key=offline_source_key(result_id),
            )
            for result_id, company_id, partner_id, fen in payments
        ]
        LedgerEntry.objects.bulk_create(entries, ignore_conflicts=True)
        step.finish({"payments": len(entries)})
