"""The durable task of a restore. Its handler is joined to it in config/handlers.py."""

from asynctasks.enqueue import enqueue
from asynctasks.types import Payload, TaskType
from core.access import Actor
from core.errors import Message
from treasury.models import RestoreHold


class CheckPayload(Payload, frozen=True):
    hold_id: int
    batch_id: int | None = None  # None: every batch that the hold concerns


CHECK_AFTER_RESTORE = TaskType(
    "RESIDENT_INCOME_PAYMENT_RESTORE_CHECK",
    CheckPayload,
    cancel_instead=Message("Nothing can be sent until the bank has been asked. Stop the task if it has to wait."),
    max_failures=10,
)


def request_check(hold: RestoreHold, batch_id: int | None = None) -> int:
    key = f"RESTORE_CHECK:{hold.id}:{batch_id or 'ALL'}"
    actor = Actor.system(hold.tenant_id)
    payload = CheckPayload(hold.id, batch_id)
    return enqueue(CHECK_AFTER_RESTORE, payload, code=key, business_key=key, actor=actor, rearm=batch_id is None)
