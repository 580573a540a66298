"""A round of matching: every batch with news or open ends, one a step.

The statement's task goes up the batch numbers. In a long round a helper comes down them on another worker, until
they meet. Nothing waits for the helper: the task does whatever the helper has not committed, and a batch that both
take is matched twice to the same effect.
"""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from django.db.models import QuerySet

from asynctasks.enqueue import enqueue
from asynctasks.models import Task
from asynctasks.run import Run, Step
from asynctasks.states import TaskStatus
from core import clock, records
from treasury.models import BankBatch, BankStatement
from treasury.models.statements import StatementStatus
from treasury.reconciliation.matching import match_with_bank
from treasury.reconciliation.tasks import HELP_MATCH, HelpPayload

BATCHES_WORTH_A_HELPER = 20
_NOTHING_YET: Mapping[str, Any] = {"matched": 0, "changes": {}, "breaksOpened": 0}


def match_pending(run: Run[Any]) -> None:
    """Match, and finish the task with its statements. Each step locks the task, then what `match_with_bank` locks."""
    if run.cursor is None:
        _begin(run)
    for batch_no in _pending(run).filter(batch_no__gt=run.cursor).order_by("batch_no"):
        with run.step() as step:
            reached, helped = _helpers_progress(run)
            if reached and batch_no >= reached:
                break
            _match(run, step, batch_no)
            step.save(counters={"done": min(run.counters["matched"] + 1 + helped["matched"], run.counters["total"])})
    with run.step() as step:
        _, helped = _helpers_progress(run)
        changes = dict(Counter(run.counters["changes"]) + Counter(helped["changes"]))
        breaks_opened = run.counters["breaksOpened"] + helped["breaksOpened"]
        own = _statements(run)
        ids = list(own.values_list("id", flat=True))
        own.update(status=StatementStatus.DONE, finished_at=clock.now(), changes=changes, breaks_opened=breaks_opened)
        step.save(cursor=None, counters={"done": run.counters["total"]})
        step.finish({"statementIds": ids, "changes": changes, "breaksOpened": breaks_opened})


def help_match(run: Run[HelpPayload]) -> None:
    """Goes on only while the task that asked for it runs this round. It locks what that task's steps lock."""
    pending = _pending(run).filter(batch_no__lt=run.cursor) if run.cursor else _pending(run)
    for batch_no in pending.order_by("-batch_no"):
        with run.step() as step:
            asker = records.get(Task, run.payload.task_id)
            wanted = asker.task_status == TaskStatus.RUNNING and asker.counters.get("helperId") == run.task_id
            if not wanted or asker.cursor is None or batch_no <= asker.cursor:
                break
            _match(run, step, batch_no)


def _begin(run: Run[Any]) -> None:
    with run.step() as step:
        total, helper_id = _pending(run).count(), None
        if total >= BATCHES_WORTH_A_HELPER:
            key = f"STATEMENT_MATCH:{run.task_id}"
            code = f"{key}:{run.attempt}"
            helper_id = enqueue(HELP_MATCH, HelpPayload(run.task_id), code=code, business_key=key, actor=run.actor)
        step.save(cursor="", counters={**_NOTHING_YET, "done": 0, "total": total, "helperId": helper_id})


def _match(run: Run[Any], step: Step, batch_no: str) -> None:
    effects, so_far = match_with_bank(batch_no, actor=run.actor), {**_NOTHING_YET, **run.counters}
    counters = {
        "matched": so_far["matched"] + 1,
        "changes": dict(Counter(so_far["changes"]) + effects.changes),
        "breaksOpened": so_far["breaksOpened"] + effects.breaks_opened,
    }
    step.save(cursor=batch_no, counters=counters)


def _helpers_progress(run: Run[Any]) -> tuple[str | None, Mapping[str, Any]]:
    """The lowest batch that the helper has matched, and what it found."""
    helper_id = run.counters["helperId"]
    helper = records.get(Task, helper_id) if helper_id else None
    return (helper.cursor, helper.counters) if helper and helper.cursor else (None, _NOTHING_YET)


def _pending(run: Run[Any]) -> QuerySet[BankBatch, str]:
    return BankBatch.objects.filter(tenant_id=run.actor.tenant_id, pending=True).values_list("batch_no", flat=True)


def _statements(run: Run[Any]) -> QuerySet[BankStatement]:
    matching = BankStatement.objects.filter(tenant_id=run.actor.tenant_id, status=StatementStatus.MATCHING)
    return matching.filter(task_id=run.task_id)
