"""The rules that `verify` runs, and the sources of the attention list."""

from asynctasks import task_checks
from asynctasks.attention import Source
from asynctasks.verify import Rule

VERIFY_RULES: list[Rule] = [
    task_checks.no_task_is_exhausted,
    task_checks.no_task_is_overdue,
]

ATTENTION_SOURCES: list[Source] = [
    task_checks.exhausted_tasks,
    task_checks.waiting_tasks,
    task_checks.stopped_tasks,
    task_checks.overdue_tasks,
    task_checks.verify_findings,
]
