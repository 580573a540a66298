"""Every scheduled job. `migrate` creates a schedule for each; the aliases are the names known from XXL-Job."""

from datetime import timedelta

from asynctasks.alerts import announce_new_items, store_findings
from asynctasks.jobs.definition import Job
from asynctasks.jobs.durable import enqueue_due_periods
from asynctasks.jobs.upkeep import prune_history, take_over_expired_leases
from asynctasks.types import Queue
from payments.imports.uploaded import expire_uploads
from payments.orders.rebuild import RebuildParameters, rebuild_side_effects
from payments.orders.tasks import SIDE_EFFECT
from payments.refresh.jobs import check_prepared_refreshes, request_monthly_refreshes
from payments.refresh.leases import free_expired_guards
from payments.refresh.tasks import BULK_REFRESH
from payments.snapshots.requests import SNAPSHOT_REFRESH
from treasury.paying.tasks import PUSH, QUERY
from treasury.reconciliation.fetching import finish_abandoned_statements, read_inboxes, reconcile_daily
from treasury.reconciliation.tasks import FETCH_STATEMENTS
from treasury.restore.hold import watch_for_restore

JOBS: list[Job] = [
    Job(
        "side-effects",
        every_seconds=30,
        task_types=(SIDE_EFFECT,),
        aliases=("residentIncomePaymentReviewCallbackSideEffectTask",),
    ),
    Job(
        "rebuild-side-effects",
        every_seconds=600,
        actions=(rebuild_side_effects,),
        parameters=RebuildParameters,
        queue=Queue.BULK,
        aliases=("residentIncomePaymentReviewCallbackSideEffectRebuildTask",),
    ),
    Job(
        "sweep",
        every_seconds=15,
        actions=(
            take_over_expired_leases,
            free_expired_guards,
            enqueue_due_periods,
            watch_for_restore,
            finish_abandoned_statements,
        ),
        takes_other_types=True,
    ),
    Job(
        "bulk-refresh",
        every_seconds=30,
        actions=(check_prepared_refreshes,),
        task_types=(BULK_REFRESH,),
        queue=Queue.BULK,
        aliases=("residentIncomePaymentStatusRefreshBulkTask",),
        default_task_count=50,
        max_task_count=50,
    ),
    Job(
        "snapshot-refresh",
        every_seconds=30,
        task_types=(SNAPSHOT_REFRESH,),
        aliases=("residentIncomePaymentBillDimensionSnapshotRefreshAsyncTask",),
    ),
    Job(
        "monthly-refresh",
        cron="30 0 1 * *",
        actions=(request_monthly_refreshes,),
        aliases=("residentIncomeMonthlyFullStatRefresh",),
        period_format="%Y%m",
        catch_up=timedelta(days=35),
    ),
    Job("push-retry", every_seconds=30, task_types=(PUSH,), aliases=("paymentPushBatchPushRetry",)),
    Job("query-retry", every_seconds=30, task_types=(QUERY,), aliases=("paymentPushBatchQueryRetry",)),
    Job("reconcile", cron="0 4 * * *", actions=(reconcile_daily,), task_types=(FETCH_STATEMENTS,), queue=Queue.BULK),
    Job("bank-inboxes", every_seconds=60, actions=(read_inboxes,), task_types=(FETCH_STATEMENTS,), queue=Queue.BULK),
    Job("alerts", every_seconds=60, actions=(announce_new_items,)),
    Job("verify", cron="0 5 * * *", actions=(store_findings,)),
    Job("expire-uploads", cron="15 3 * * *", actions=(expire_uploads,)),
    Job("prune-history", cron="30 3 * * *", actions=(prune_history,)),
]
