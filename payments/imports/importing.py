"""Importing a billing file: all of it, or none of it."""

from typing import Any

from django.db import transaction

from core import audit
from core.access import Actor, Permission
from core.clock import now
from core.errors import Message
from core.money import from_fen
from core.sheets.errors import FileRefused
from core.sheets.limits import MAX_ERRORS
from core.sheets.reader import Sheet, Source
from payments.imports.kinds import FileKind, ImportCall
from payments.imports.loaders.accounts import AccountLoader, PartnerAccountLoader
from payments.imports.loaders.base import Loader
from payments.imports.loaders.bills import BillLoader, PartnerBillLoader
from payments.imports.loaders.offline import OfflinePaymentLoader
from payments.imports.loaders.parties import CompanyLoader, PartnerLoader
from payments.imports.models import FileImport, ImportStatus
from payments.imports.staging import Progress, staged

# In the order in which a new installation imports them.
LOADERS: dict[str, type[Loader]] = {
    loader.kind: loader
    for loader in (
        PartnerLoader,
        CompanyLoader,
        AccountLoader,
        PartnerAccountLoader,
        BillLoader,
        PartnerBillLoader,
        OfflinePaymentLoader,
    )
}


def import_file(
    kind: str,
    source: Source,
    *,
    actor: Actor,
    name: str = "",
    dry_run: bool = False,
    on_progress: Progress = lambda done, total: None,
) -> FileImport:
    """Read the file outside any transaction, then check and write it in one. A dry run's record is not stored."""
    actor.require(Permission.IMPORT)
    record = FileImport(tenant_id=actor.tenant_id, kind=kind, file_name=name[-255:], created_by=actor.name)
    with staged(source, LOADERS[kind].layout, on_progress) as sheet, transaction.atomic():
        load_staged(record, sheet, actor=actor, dry_run=dry_run)
    return record


def load_staged(record: FileImport, sheet: Sheet, *, actor: Actor, dry_run: bool) -> None:
    """Check the staged rows and, unless it is a dry run, write them, in the caller's transaction.

    Locks the tenant's turn to import, then the partners or the account guards of the rows that change.
    """
    if not dry_run:
        FileImport.objects.take_turn(actor.tenant_id)
    loader = LOADERS[record.kind](actor, sheet.columns)
    counts = loader.plan(sheet.row_count)
    loader.require_rights()
    if errors := sheet.errors + loader.errors():
        raise FileRefused(sorted(errors, key=lambda error: error.row or 0)[:MAX_ERRORS])
    record.status = ImportStatus.CHECKED
    record.rows = sheet.row_count
    record.created, record.updated, record.unchanged = counts
    record.amount = from_fen(sheet.sums[loader.summed]) if loader.summed else None
    record.warnings = [warning.stored() for warning in (*sheet.warnings, *loader.warnings())]
    if dry_run:
        return
    record.status, record.imported_at = ImportStatus.IMPORTED, now()
    record.save()
    if counts.created or counts.updated:
        loader.audit_updates(record)  # first, since it needs no guards and payments may be waiting for them
        record.queued_task_ids = loader.write(record)
        record.save(update_fields=["queued_task_ids"])
    after = {"kind": record.kind, "file": record.file_name, **counts._asdict()}
    audit.record("import.load", actor=actor, target=record, after=after)


def _billing_kind(loader: type[Loader]) -> FileKind:
    def load(call: ImportCall) -> dict[str, Any]:
        record = import_file(
            loader.kind,
            call.path,
            actor=call.actor,
            name=call.path.name.encode(errors="replace").decode(),
            dry_run=call.dry_run,
            on_progress=call.on_progress,
        )
        return {
            "kind": record.kind,
            "dryRun": call.dry_run,
            **{name: getattr(record, name) for name in ("rows", "created", "updated", "unchanged", "amount")},
            "warnings": [str(Message.from_stored(warning)) for warning in record.warnings],
            "taskIds": record.queued_task_ids,
        }

    return FileKind(loader.kind, loader.layout, load)


BILLING_KINDS = [_billing_kind(loader) for loader in LOADERS.values()]
