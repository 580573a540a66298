"""`import statement FILE`: the same task as an upload, seen through to its end."""

from argparse import _ActionsContainer
from collections.abc import Mapping
from typing import Any

from asynctasks.models import Task
from asynctasks.waiting import run_to_the_end
from core import commands
from core.errors import Message, RoofpayError
from core.installation import serial_prefix
from core.sheets.errors import RowError
from payments.imports.kinds import ImportCall
from treasury.api.statements import StatementSerializer
from treasury.models.statements import StatementStatus
from treasury.reconciliation.importing import require_treasurer, saved_columns, upload_statement
from treasury.reconciliation.spool import empty_spool
from treasury.statements.entries import UnreadableStatement
from treasury.statements.reader import read_statement


def add_statement_options(group: _ActionsContainer) -> None:
    day: dict[str, Any] = {"type": commands.day, "metavar": "YYYY-MM-DD"}
    group.add_argument("--account", default="", help="the paying account; its gateway's saved columns apply")
    group.add_argument("--since", **day, help="with --until: the file has every booking of the account in these days")
    group.add_argument("--until", **day)


def load_statement(call: ImportCall) -> Mapping[str, Any]:
    if call.dry_run:
        return _count(call)
    statement = upload_statement(
        call.path,
        call.path.name,
        actor=call.actor,
        account_number=call.options["account"],
        period_from=call.options["since"],
        period_to=call.options["until"],
    )

    def show_progress(tasks: list[Task]) -> None:
        call.on_progress(tasks[0].counters.get("done", 0), tasks[0].counters.get("total", 0))

    run_to_the_end([statement.task_id or 0], on_poll=show_progress)
    statement.refresh_from_db()
    if statement.error:
        errors = [RowError(row, column, Message.from_stored(cause)) for row, column, cause in statement.row_errors]
        raise UnreadableStatement(Message.from_stored(statement.error), code="statement_refused", errors=errors)
    if statement.status != StatementStatus.DONE:
        raise RoofpayError("The import has not finished. See `tasks show {task}`.", task=statement.task_id)
    return StatementSerializer(statement).data


def _count(call: ImportCall) -> Mapping[str, Any]:
    require_treasurer(call.actor)
    read = read_statement(call.path, mapping=saved_columns(call.actor.tenant_id, call.options["account"]))
    with empty_spool(serial_prefix(), call.options["account"]) as spool:
        spool.fill(read.entries)
    counts = {"entryCount": spool.entry_count, "foreignCount": spool.foreign_count}
    return {"dryRun": True, **counts, "warnings": list(map(str, read.warnings))}
