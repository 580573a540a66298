"""An uploaded billing file: checked by a task, shown to a person, and imported by another task once confirmed."""

from django.db import transaction

from asynctasks.enqueue import enqueue
from asynctasks.jobs.definition import JobCall
from asynctasks.models import Task
from asynctasks.run import Run
from asynctasks.types import Outdated, Payload, Queue, TaskType
from core import audit
from core.access import Actor, Permission
from core.errors import Conflict, Message, RoofpayError, code_word
from core.sheets.errors import FileRefused, RowError
from core.sheets.reader import Source
from core.uploads import discard_expired_uploads, discard_upload, open_upload, store_upload
from payments.imports.importing import LOADERS, load_staged
from payments.imports.models import OPEN_STATUSES, FileImport, ImportRowError, ImportStatus
from payments.imports.staging import staged

# The largest file is read in one go and written in one transaction, so either may outlast an ordinary lease.
LONGEST_PHASE_SECONDS = 900


class ImportPayload(Payload, frozen=True):
    import_id: int
    phase: ImportStatus


IMPORT_FILE = TaskType(
    "FILE_IMPORT",
    ImportPayload,
    queue=Queue.BULK,
    cancel_instead=Message("Discard the import instead; that also deletes its file."),
    permission=Permission.IMPORT,
)


@transaction.atomic
def receive_file(kind: str, source: Source, name: str, *, actor: Actor, confirmed: bool = False) -> FileImport:
    """Store the file and queue its preview or, if it is `confirmed` already, its import. Takes no locks."""
    actor.require(Permission.IMPORT)
    upload = store_upload(source, name, actor=actor)
    record = FileImport.objects.create(
        tenant_id=actor.tenant_id,
        kind=kind,
        file_name=upload.name,
        status=ImportStatus.IMPORTING if confirmed else ImportStatus.CHECKING,
        upload=upload,
        created_by=actor.name,
    )
    _queue(record, actor)
    after = {"kind": kind, "file": upload.name, "sha256": upload.sha256}
    audit.record("import.upload", actor=actor, target=record, after=after)
    return record


@transaction.atomic
def confirm_import(import_id: int, *, actor: Actor) -> FileImport:
    """Locks the import. Confirming twice queues one task."""
    record = _lock(import_id, actor)
    if record.status == ImportStatus.CHECKED:
        record.status = ImportStatus.IMPORTING
        _queue(record, actor)
        audit.record("import.confirm", actor=actor, target=record)
    elif record.status not in (ImportStatus.IMPORTING, ImportStatus.IMPORTED):
        raise Conflict(
            "The import is {status}; only one that passed its check can be confirmed.",
            code="import_not_checked",
            status=code_word(ImportStatus(record.status)),
        )
    return record


@transaction.atomic
def discard_import(import_id: int, *, actor: Actor) -> FileImport:
    """Locks the import. Its task, if any, ends when it next looks."""
    record = _lock(import_id, actor)
    if record.status == ImportStatus.IMPORTED:
        raise Conflict("The file has been imported already.", code="import_done")
    if record.status in OPEN_STATUSES:
        _close(record, ImportStatus.DISCARDED)
        audit.record("import.discard", actor=actor, target=record)
    return record


def run_import(run: Run[ImportPayload]) -> None:
    """Locks its task, the import, then what `load_staged` locks. A new attempt starts the file afresh."""
    with run.step():
        record = _lock_in_phase(run)

    def show_progress(done: int, total: int) -> None:
        # Not `step.save`: the run's budget would hand the task back, and the next attempt cannot go on from here.
        with run.step():
            _lock_in_phase(run)
            Task.objects.filter(id=run.task_id).update(counters={"done": done, "total": total})

    try:
        with (
            run.remote_call(seconds=LONGEST_PHASE_SECONDS),
            open_upload(record.upload_id, tenant_id=record.tenant_id) as file,
            staged(file, LOADERS[record.kind].layout, show_progress) as sheet,
            run.step(seconds=LONGEST_PHASE_SECONDS) as step,
        ):
            record = _lock_in_phase(run)
            dry_run = record.status == ImportStatus.CHECKING
            load_staged(record, sheet, actor=run.actor, dry_run=dry_run)
            if dry_run:
                record.save()
            else:
                _close(record, ImportStatus.IMPORTED)
            step.save(counters={"done": sheet.height, "total": sheet.height})
            step.finish({"importId": record.id, "status": record.status})
    except RoofpayError as error:
        _refuse(run, error.errors if isinstance(error, FileRefused) else [RowError(None, None, error.message)])


def expire_uploads(call: JobCall) -> dict[str, int]:
    """Delete the uploads that nobody came back to, and close the imports that waited on them."""
    with transaction.atomic():
        expired = discard_expired_uploads(call.actor.tenant_id)
        abandoned = call.actor.visible(
            FileImport.objects.filter(status__in=OPEN_STATUSES, upload=None), partner_field=None
        )
        abandoned.update(status=ImportStatus.DISCARDED)
    return {"expiredUploads": expired}


def _refuse(run: Run[ImportPayload], errors: list[RowError]) -> None:
    """Finding a file's errors is the task's work done, so it succeeds, and it is the import that is refused."""
    with run.step() as step:
        record = _lock_in_phase(run)
        ImportRowError.objects.bulk_create(
            ImportRowError(
                tenant_id=record.tenant_id, file_import=record, row=row, column=column, message=message.stored()
            )
            for row, column, message in errors
        )
        record.rows = record.created = record.updated = record.unchanged = record.amount = None
        record.error_count = len(errors)
        _close(record, ImportStatus.REFUSED)
        step.finish({"importId": record.id, "status": record.status})


def _queue(record: FileImport, actor: Actor) -> None:
    payload = ImportPayload(record.id, ImportStatus(record.status))
    key = f"FILE_IMPORT:{record.id}"
    record.task_id = enqueue(IMPORT_FILE, payload, code=f"{key}:{record.status}", business_key=key, actor=actor)
    record.save()


def _close(record: FileImport, status: ImportStatus) -> None:
    upload_id, record.upload, record.status = record.upload_id, None, status
    record.save()
    discard_upload(upload_id)


def _lock(import_id: int, actor: Actor) -> FileImport:
    actor.require(Permission.IMPORT)
    return FileImport.objects.visible_to(actor).select_for_update(no_key=True).get(id=import_id)


def _lock_in_phase(run: Run[ImportPayload]) -> FileImport:
    record = FileImport.objects.select_for_update(no_key=True).get(id=run.payload.import_id)
    if record.status != run.payload.phase:
        raise Outdated(Message("The import is {status}.", status=code_word(ImportStatus(record.status))))
    return record
