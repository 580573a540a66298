"""The one table that joins each task type to its handler. This is how a lower app reaches a higher one."""

from collections.abc import Callable

from asynctasks.alerts import DELIVER_ALERTS, deliver_alerts
from asynctasks.jobs.durable import CALENDAR_JOB, REQUESTED_JOB, run_job_task
from asynctasks.registry import Handlers
from payments.imports.tasks import BOOK_OFFLINE_PAYMENTS
from payments.imports.uploaded import IMPORT_FILE, run_import
from payments.notices.telling import record_unqualified_bills, tell_partner
from payments.orders import after_approval, assembly_task, cancellation, finalize, settlement, side_effects
from payments.orders import tasks as order_tasks
from payments.orders.tasks import SIDE_EFFECT
from payments.refresh.bulk import run_bulk_refresh
from payments.refresh.tasks import BULK_REFRESH
from payments.rules.side_effects import SideEffectType
from payments.snapshots.requests import SNAPSHOT_REFRESH
from payments.snapshots.worker import refresh_snapshots
from treasury.cancellation import discard_batches
from treasury.month_end import COMPUTE_REPORT, compute_report
from treasury.paying.building import build_batches
from treasury.paying.controls import apply_selection
from treasury.paying.filling import fill_batches
from treasury.paying.notify import BATCHES_BUILT_TOPIC, receive_batches_built
from treasury.paying.offline_booking import book_offline_payments
from treasury.paying.pushing import push_batch
from treasury.paying.querying import query_batch
from treasury.paying.roll_up import roll_up_pushes
from treasury.paying.tasks import APPLY_SELECTION, DISCARD_BATCHES, FILL_BATCHES, PUSH, QUERY, ROLL_UP_PUSHES
from treasury.reconciliation.fetching import fetch_statements
from treasury.reconciliation.importing import import_statement
from treasury.reconciliation.rounds import help_match
from treasury.reconciliation.tasks import FETCH_STATEMENTS, HELP_MATCH, IMPORT_STATEMENT
from treasury.restore.checking import check_after_restore
from treasury.restore.tasks import CHECK_AFTER_RESTORE
from treasury.reversals.requests import REVERSE
from treasury.reversals.sending import carry_out_reversal

SIDE_EFFECTS = {
    SideEffectType.PARTNER_BILL_REVIEW_RESULT_PUSH: tell_partner,
    SideEffectType.UNQUALIFIED_PARTNER_BILL_PUSH: record_unqualified_bills,
    SideEffectType.PAYMENT_RESULT_BASE_DATA_BUILD: build_batches,
}

HANDLERS: Handlers = {
    BULK_REFRESH: run_bulk_refresh,
    order_tasks.ASSEMBLE: assembly_task.assemble,
    order_tasks.APPLY_VERDICT: finalize.apply_verdict,
    order_tasks.RELEASE_UNQUALIFIED: after_approval.release_unqualified,
    order_tasks.REFRESH_SHARD: after_approval.refresh_shard,
    order_tasks.RELEASE_CANCELLED: cancellation.release_cancelled,
    order_tasks.ROLL_UP: settlement.run_roll_up,
    SNAPSHOT_REFRESH: refresh_snapshots,
    IMPORT_FILE: run_import,
    CALENDAR_JOB: run_job_task,
    REQUESTED_JOB: run_job_task,
    DELIVER_ALERTS: deliver_alerts,
    SIDE_EFFECT: side_effects.dispatch(SIDE_EFFECTS),
    FILL_BATCHES: fill_batches,
    PUSH: push_batch,
    QUERY: query_batch,
    ROLL_UP_PUSHES: roll_up_pushes,
    APPLY_SELECTION: apply_selection,
    DISCARD_BATCHES: discard_batches,
    IMPORT_STATEMENT: import_statement,
    FETCH_STATEMENTS: fetch_statements,
    HELP_MATCH: help_match,
    REVERSE: carry_out_reversal,
    CHECK_AFTER_RESTORE: check_after_restore,
    COMPUTE_REPORT: compute_report,
    BOOK_OFFLINE_PAYMENTS: book_offline_payments,
}

KAFKA_RECEIVERS: dict[str, Callable[[bytes], None]] = {
    BATCHES_BUILT_TOPIC: receive_batches_built,
}
