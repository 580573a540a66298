"""The phases after FINALIZE. Neither the partner's notice nor the payment waits for them."""

from django.db.models import F

from asynctasks.enqueue import TaskRequest, enqueue, enqueue_many
from asynctasks.run import Run
from core import records
from core.access import Actor
from payments.billing.models import AccountGuard
from payments.orders.models import BillLock, Order, OrderLine, ReviewProgress
from payments.orders.offline import settle_offline_lines
from payments.orders.settlement import release_holds
from payments.orders.tasks import REFRESH_SHARD, RELEASE_UNQUALIFIED, ShardPayload, VerdictPayload
from payments.refresh.accounts import refresh_accounts
from payments.rules.order_states import LineType, OrderKind, PaymentType
from payments.rules.scopes import earliest_months

LINES_PER_SHARD = 10_000
LINES_PER_STEP = 2000


def enqueue_later_phases(order: Order, progress: ReviewProgress) -> None:
    """Part of FINALIZE, which saves the progress record."""
    system = Actor.system(order.tenant_id)
    progress.lock_release_total = order.unqualified_count
    if order.unqualified_count:
        enqueue(
            RELEASE_UNQUALIFIED,
            VerdictPayload(progress_id=progress.id),
            code=f"{progress.task_code}:LOCK_RELEASE",
            business_key=order.order_no,
            actor=system,
            order_id=order.id,
            partner_id=order.partner_id,
        )
    if order.kind == OrderKind.BILLS:
        shards = [
            TaskRequest(
                ShardPayload(progress.id, first, min(first + LINES_PER_SHARD - 1, order.line_count)),
                code=f"{progress.task_code}:REFRESH:{first}",
                business_key=order.order_no,
                order_id=order.id,
                partner_id=order.partner_id,
            )
            # Last lines first: they wait longest for the bank, and the first may be paid by the time of their turn.
            for first in reversed(range(1, order.line_count + 1, LINES_PER_SHARD))
        ]
        progress.refresh_shard_total = len(enqueue_many(REFRESH_SHARD, shards, actor=system))


def release_unqualified(run: Run[VerdictPayload]) -> None:
    """Each step locks the progress record, then the guards of a page of unqualified lines."""
    while not run.ending:
        with run.step() as step:
            progress = ReviewProgress.objects.lock(run.payload.progress_id)
            lines = OrderLine.objects.current(progress.order).unqualified().filter(line_no__gt=run.cursor or 0)
            page = list(lines.order_by("line_no").values_list("line_no", "scope_id", "root_line_id")[:LINES_PER_STEP])
            scope_ids = [scope for _, scope, _ in page if scope]
            accounts = earliest_months(scope_ids)
            AccountGuard.objects.lock(accounts)
            release_holds(progress.order_id, scope_ids, [root for _, _, root in page if root])
            refresh_accounts(accounts)
            progress.lock_release_success += len(page)
            progress.save(update_fields=["lock_release_success"])
            counters = {"total": progress.lock_release_total, "done": progress.lock_release_success}
            step.save(cursor=page[-1][0] if page else run.cursor, counters=counters)
            if len(page) < LINES_PER_STEP:
                step.finish()


def refresh_shard(run: Run[ShardPayload]) -> None:
    """Each step locks the guards of a page of lines; the last one locks only the progress record."""
    shard = run.payload
    order = records.get(Order, records.get(ReviewProgress, shard.progress_id).order_id)
    total = shard.last_line_no - shard.first_line_no + 1
    for first in range(run.cursor or shard.first_line_no, shard.last_line_no + 1, LINES_PER_STEP):
        last = min(first + LINES_PER_STEP - 1, shard.last_line_no)
        with run.step() as step:
            _refresh_lines(order, first, last)
            step.save(cursor=last + 1, counters={"total": total, "done": last + 1 - shard.first_line_no})
    with run.step() as step:
        ReviewProgress.objects.filter(pk=shard.progress_id).update(refresh_shard_success=F("refresh_shard_success") + 1)
        step.finish()


def _refresh_lines(order: Order, first: int, last: int) -> None:
    types = OrderLine.objects.types_by_scope(order, first, last)
    accounts = earliest_months(types)
    AccountGuard.objects.lock(accounts)
    payable = [scope for scope, line_type in types.items() if line_type == LineType.PAYABLE]
    BillLock.objects.activate(order.id, payable)
    if order.payment_type == PaymentType.OFFLINE:
        # A payment imported during the review could not settle its line then.
        settle_offline_lines(payable)
    refresh_accounts(accounts, snapshot_scopes=list(types))
