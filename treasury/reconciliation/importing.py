"""Takes in a statement: read whole, stored, and only then matched."""

from datetime import date, datetime, time, timedelta
from typing import Any

from django.db import transaction

from asynctasks.enqueue import enqueue
from asynctasks.run import Run
from core import audit, clock
from core.access import Actor, Permission
from core.errors import InvalidInput, NotFound, RoofpayError
from core.installation import serial_prefix
from core.sheets.reader import Source
from core.uploads import discard_upload, open_upload, store_upload
from treasury.gateways.registry import parse_settings
from treasury.models import BankBatch, BankEntry, BankStatement, GatewayConfig
from treasury.models.statements import StatementStatus
from treasury.reconciliation.rounds import match_pending
from treasury.reconciliation.spool import Spool, empty_spool
from treasury.reconciliation.tasks import IMPORT_STATEMENT, ImportPayload
from treasury.statements.entries import Statement, UnreadableStatement
from treasury.statements.reader import read_statement

READ_SECONDS = 1800
KEPT_ROW_ERRORS = 100


def require_treasurer(actor: Actor) -> None:
    """A statement settles payments of any partner, so it takes more than the right to import bills."""
    actor.require(Permission.PAY)
    actor.require_all_partners()


@transaction.atomic
def upload_statement(
    source: Source,
    name: str,
    *,
    actor: Actor,
    account_number: str = "",
    period_from: date | None = None,
    period_to: date | None = None,
) -> BankStatement:
    """Keep the file and ask for its import. Takes no locks.

    With a period, the caller vouches that the file has every booking of that account in those days.
    """
    require_treasurer(actor)
    if (period_from or period_to) and not (account_number and period_from and period_to and period_from <= period_to):
        raise InvalidInput("A period needs the paying account, a first day and a last day.", code="bad_period")
    upload = store_upload(source, name, actor=actor)
    statement = BankStatement.objects.create(
        tenant_id=actor.tenant_id,
        name=upload.name,
        upload_id=upload.id,
        account_number=account_number,
        period_from=period_from,
        period_to=period_to,
        created_by=actor.name,
    )
    audit.record(
        "statement.upload", actor=actor, target=statement, after={"name": upload.name, "sha256": upload.sha256}
    )
    request_import(statement, actor=actor)
    return statement


def request_import(statement: BankStatement, *, actor: Actor) -> None:
    key = f"STATEMENT_IMPORT:{statement.id}"
    statement.task_id = enqueue(IMPORT_STATEMENT, ImportPayload(statement.id), code=key, business_key=key, actor=actor)
    statement.save(update_fields=["task_id"])


def import_statement(run: Run[ImportPayload]) -> None:
    statement = BankStatement.objects.get(id=run.payload.statement_id)
    if statement.status == StatementStatus.READING:
        with empty_spool(serial_prefix(), statement.account_number) as spool:
            try:
                with run.remote_call(seconds=READ_SECONDS):
                    read = _read_upload(statement, spool)
            except (InvalidInput, NotFound) as error:
                with run.step() as step:
                    refuse(statement, error)
                    step.finish({"statementId": statement.id, "status": statement.status})
                return
            store(run, statement, read, spool)
    match_pending(run)


def _read_upload(statement: BankStatement, spool: Spool) -> Statement:
    with open_upload(statement.upload_id, tenant_id=statement.tenant_id) as file:
        read = read_statement(
            file, name=statement.name, mapping=saved_columns(statement.tenant_id, statement.account_number)
        )
        spool.fill(read.entries)
    return read


def saved_columns(tenant_id: int, account_number: str) -> dict[str, str]:
    """The headers saved with the account's gateway. With one gateway in all, the account need not be named."""
    configs = GatewayConfig.objects.filter(tenant_id=tenant_id, active=True)
    found = list((configs.filter(pay_account_number=account_number) if account_number else configs)[:2])
    return parse_settings(found[0].kind, found[0].decoded_settings()).statement_columns if len(found) == 1 else {}


def refuse(statement: BankStatement, error: RoofpayError) -> None:
    row_errors = error.errors[:KEPT_ROW_ERRORS] if isinstance(error, UnreadableStatement) else []
    statement.row_errors = [(each.row, each.column, each.message.stored()) for each in row_errors]
    statement.status, statement.error, statement.finished_at = (
        StatementStatus.REFUSED,
        error.message.stored(),
        clock.now(),
    )
    statement.save()
    discard_upload(statement.upload_id)


def store(run: Run[Any], statement: BankStatement, read: Statement, spool: Spool) -> None:
    """Each step locks the tenant's turn to add entries, then the bank side of the batches that it has news for.

    No progress is saved: after an interruption the file is read again, and what is stored already adds nothing.
    """
    for chunk in spool.chunks():
        with run.step():
            BankBatch.objects.mark_pending(statement.tenant_id, BankEntry.objects.add_new(statement, chunk))
    with run.step():
        _note_period(statement)
        statement.entry_count, statement.foreign_count = spool.entry_count, spool.foreign_count
        statement.warnings = [warning.stored() for warning in read.warnings]
        statement.status = StatementStatus.MATCHING
        statement.save()
        discard_upload(statement.upload_id)


def _note_period(statement: BankStatement) -> None:
    if statement.period_from and statement.period_to:
        now = clock.now()
        # Today is not over, so nothing can be missing from it yet.
        after = min(statement.period_to, now.date() - timedelta(days=1)) + timedelta(days=1)
        start, end = (datetime.combine(day, time.min, now.tzinfo) for day in (statement.period_from, after))
        BankBatch.objects.cover(statement.tenant_id, statement.account_number, start, end)
