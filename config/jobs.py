"""Every scheduled job. `migrate` creates a schedule for each; the aliases are the names known from XXL-Job."""

from asynctasks.alerts import announce_new_items, store_findings
from asynctasks.jobs.definition import Job
from asynctasks.jobs.durable import enqueue_due_periods
from asynctasks.jobs.upkeep import prune_history, take_over_expired_leases
from treasury.paying.tasks import PUSH, QUERY

JOBS: list[Job] = [
    Job(
        "sweep",
        every_seconds=15,
        actions=(
            take_over_expired_leases,
            enqueue_due_periods,
        ),
        takes_other_types=True,
    ),
    Job("push-retry", every_seconds=30, task_types=(PUSH,), aliases=("paymentPushBatchPushRetry",)),
    Job("query-retry", every_seconds=30, task_types=(QUERY,), aliases=("paymentPushBatchQueryRetry",)),
    Job("alerts", every_seconds=60, actions=(announce_new_items,)),
    Job("verify", cron="0 5 * * *", actions=(store_findings,)),
    Job("prune-history", cron="30 3 * * *", actions=(prune_history,)),
]
