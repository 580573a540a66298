"""A task type whose handler each test scripts, and whose effects are rows that can be counted."""

from asynctasks.enqueue import enqueue
from asynctasks.models import Task
from asynctasks.runner import worker_name
from asynctasks.states import Trigger
from asynctasks.types import Payload, Queue, TaskType
from config import handlers
from core import audit
from core.access import Permission
from core.errors import Message
from core.models import AuditEntry


class Note(Payload):
    text: str = ""


SCRIPTED = TaskType("SCRIPTED", Note)
SCRIPTED_BULK = TaskType("SCRIPTED_BULK", Note, queue=Queue.BULK, permission=Permission.REFRESH)
SCRIPTED_MONEY = TaskType("SCRIPTED_MONEY", Note, cancel_instead=Message("Cancel the order instead."))
SCRIPTED_GROUP = TaskType("SCRIPTED_GROUP", Note, group_size=8)


def leave_effect(run):
    audit.record("effect", actor=run.actor, target=run.code)


def one_effect(run):
    with run.step() as step:
        leave_effect(run)
        step.finish()


class Script:
    handler = staticmethod(one_effect)


HANDLERS = {
    **handlers.HANDLERS,
    **dict.fromkeys([SCRIPTED, SCRIPTED_BULK, SCRIPTED_MONEY, SCRIPTED_GROUP], lambda run: Script.handler(run)),
}


def effects():
    return list(AuditEntry.objects.filter(action="effect").order_by("id").values_list("target", flat=True))


def add_task(actor, code="one", task_type=SCRIPTED, text="", **options):
    options.setdefault("business_key", f"key-{code}")
    return Task.objects.get(id=enqueue(task_type, Note(text), code=code, actor=actor, **options))


def claim(task, worker=None):
    return Task.objects.claim(task.id, worker or worker_name(), Trigger.KICK)


def fresh(task):
    return Task.objects.get(id=task.id)


def outcomes(task):
    return list(task.attempts.order_by("attempt").values_list("outcome", flat=True))
