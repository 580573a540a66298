"""The job that finds finalized approvals with a side-effect task missing. It never touches a task that exists."""

from collections.abc import Collection, Iterator
from typing import Annotated

import msgspec
from django.db.models import QuerySet

from asynctasks.enqueue import TaskRequest, enqueue_many
from asynctasks.jobs.definition import JobCall
from asynctasks.jobs.parameters import JobParameters
from asynctasks.models import Task
from core.access import Actor
from core.errors import NotFound
from payments.orders.models import ReviewProgress
from payments.orders.side_effects import requests_for
from payments.orders.tasks import SIDE_EFFECT, SideEffectPayload
from payments.rules.side_effects import WRITTEN_BY_FINALIZE, SideEffectType

APPROVALS_PER_PAGE = 1000
_READ = (
    *("data_version", "review_plan_id", "submit_round", "approval_attempt", "order__kind", "order__partner"),
    *("order__payment_type", "order__payable_count", "order__unqualified_count"),
)


class RebuildParameters(JobParameters, frozen=True):
    side_effect_type: SideEffectType | None = None  # by default, the effects that FINALIZE writes
    payment_order_id: Annotated[int, msgspec.Meta(ge=1)] | None = None


def rebuild_side_effects(call: JobCall) -> dict[str, int]:
    """Looks at every approval of the tenant, however old. Each page of new tasks is its own transaction."""
    tenant_id, asked = call.actor.tenant_id, call.parameters
    effects = [asked.side_effect_type] if asked.side_effect_type else WRITTEN_BY_FINALIZE
    approvals = ReviewProgress.objects.finalized_approvals().filter(tenant_id=tenant_id)
    if asked.payment_order_id:
        approvals = approvals.filter(order_id=asked.payment_order_id)
        if not approvals.exists():
            raise NotFound(
                "Order {order} has no finalized approval.", code="order_missing", order=asked.payment_order_id
            )
    rebuilt = 0
    for missing in missing_tasks(tenant_id, approvals, effects):
        rebuilt += len(enqueue_many(SIDE_EFFECT, missing, actor=Actor.system(tenant_id)))
    return {"approvals": approvals.count(), "rebuilt": rebuilt}


def missing_tasks(
    tenant_id: int, approvals: QuerySet[ReviewProgress], effects: Collection[SideEffectType]
) -> Iterator[list[TaskRequest[SideEffectPayload]]]:
    """A page at a time."""
    ordered, last_id = approvals.select_related("order").only(*_READ).order_by("id"), 0
    while page := list(ordered.filter(id__gt=last_id)[:APPROVALS_PER_PAGE]):
        wanted = [request for approval in page for request in requests_for(approval.order, approval, effects)]
        stored = Task.objects.filter(tenant_id=tenant_id, task_code__in=[request.code for request in wanted])
        present = set(stored.values_list("task_code", flat=True))
        yield [request for request in wanted if request.code not in present]
        last_id = page[-1].id
