"""The durable tasks of reconciliation. Their handlers are joined to them in config/handlers.py."""

from datetime import date

from asynctasks.types import Payload, Queue, TaskType
from core.errors import Message


class ImportPayload(Payload, frozen=True):
    statement_id: int


class FetchPayload(Payload, frozen=True):
    gateway_id: int
    since: date | None = None  # None: from the first day that is not covered yet
    until: date | None = None  # None: today


class HelpPayload(Payload, frozen=True):
    task_id: int  # the import or fetch whose batches it helps to match


IMPORT_STATEMENT = TaskType(
    "RESIDENT_INCOME_PAYMENT_STATEMENT_IMPORT",
    ImportPayload,
    queue=Queue.BULK,
    cancel_instead=Message("What the bank has said cannot be unsaid. Stop the task if it has to wait."),
)
FETCH_STATEMENTS = TaskType("RESIDENT_INCOME_PAYMENT_STATEMENT_FETCH", FetchPayload, queue=Queue.BULK)
HELP_MATCH = TaskType("RESIDENT_INCOME_PAYMENT_STATEMENT_MATCH", HelpPayload, queue=Queue.BULK)
