"""The rules that `verify` runs, and the sources of the attention list."""

from asynctasks import task_checks
from asynctasks.attention import Source
from asynctasks.verify import Rule
from payments.notices.results import undelivered_notices
from treasury.reconciliation import watch
from treasury.restore.hold import hold_needs_people

VERIFY_RULES: list[Rule] = [
    watch.refunding_details_have_commands,
    watch.duplicate_debits_are_booked,
    task_checks.no_task_is_exhausted,
    task_checks.no_task_is_overdue,
]

ATTENTION_SOURCES: list[Source] = [
    hold_needs_people,
    undelivered_notices,
    watch.open_breaks,
    watch.unreadable_statements,
    watch.awaiting_second_person,
    watch.troubled_reversals,
    task_checks.exhausted_tasks,
    task_checks.waiting_tasks,
    task_checks.stopped_tasks,
    task_checks.overdue_tasks,
    task_checks.verify_findings,
]
