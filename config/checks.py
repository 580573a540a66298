"""The rules that `verify` runs, the sources of the attention list, and how orders learn of breaks."""

from asynctasks import task_checks
from asynctasks.attention import Source
from asynctasks.verify import Rule
from payments.notices.results import undelivered_notices
from payments.orders import checks as order_checks
from payments.refresh import checks as billing_checks
from treasury.models import Break
from treasury.paying import attention as paying_attention
from treasury.paying import invariants as paying_invariants
from treasury.reconciliation import watch
from treasury.restore.hold import hold_needs_people

VERIFY_RULES: list[Rule] = [
    order_checks.nothing_is_paid_above_its_approval,
    order_checks.order_totals_agree,
    order_checks.locks_live_as_long_as_their_lines,
    order_checks.approvals_have_their_side_effects,
    watch.refunding_details_have_commands,
    watch.duplicate_debits_are_booked,
    task_checks.no_task_is_exhausted,
    task_checks.no_task_is_overdue,
    paying_invariants.totals_agree,
    paying_invariants.settled_details_have_their_results,
    paying_invariants.no_payout_is_paid_above_its_line,
    paying_invariants.ledger_agrees_with_details,
    paying_invariants.offline_payments_are_booked,
    paying_invariants.unsent_batches_have_their_push,
    billing_checks.stored_conclusions_are_fresh,
    billing_checks.snapshots_are_current,
]

ATTENTION_SOURCES: list[Source] = [
    order_checks.orders_awaiting_approval,
    order_checks.rejected_orders,
    order_checks.suspected_duplicates,
    order_checks.offline_orders_to_pay,
    order_checks.failed_assemblies,
    hold_needs_people,
    undelivered_notices,
    watch.open_breaks,
    watch.offline_orders_with_breaks,
    watch.unreadable_statements,
    watch.awaiting_second_person,
    watch.troubled_reversals,
    task_checks.exhausted_tasks,
    task_checks.waiting_tasks,
    task_checks.stopped_tasks,
    task_checks.overdue_tasks,
    task_checks.verify_findings,
    paying_attention.unknown_payments,
    paying_attention.stopped_batches,
    paying_attention.batches_to_download,
    paying_attention.payments_awaiting_results,
    paying_attention.held_lines,
    paying_attention.failures_to_close,
    billing_checks.skipped_accounts,
    billing_checks.overpaid_bills,
]

OPEN_BREAKS = Break.objects.blocked
