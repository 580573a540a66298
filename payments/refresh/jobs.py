"""What the scheduled jobs do for bulk refresh."""

from collections import Counter
from typing import Final

from django.db import transaction
from django.db.models import Q

from asynctasks.jobs.definition import JobCall
from asynctasks.models import Task
from asynctasks.signalling import cancel_tasks
from core import clock
from core.errors import Message
from core.months import month_of_date
from partners.models import Partner
from payments.refresh.models import Refresh, RefreshPart
from payments.refresh.submit import RefreshRequest, activate, submit
from payments.refresh.tasks import BULK_REFRESH
from payments.rules.prepared import Readiness, judge_prepared

_WHY_CANCELLED: Final = {
    Readiness.OVERTAKEN: Message("The partner's cycle has changed again since this change was announced."),
    Readiness.NEVER_COMMITTED: Message("The announced change of cycle was not committed within an hour."),
}


def request_monthly_refreshes(call: JobCall) -> dict[str, int]:
    """One refresh per partner, for the month that the run belongs to. A repeat adds nothing."""
    month = month_of_date(call.period)
    partners = list(Partner.objects.filter(tenant_id=call.actor.tenant_id).order_by("id"))
    for partner in partners:
        submit(RefreshRequest(partner, month, cause=f"PERIOD:{month}"), actor=call.actor)
    return {"partners": len(partners), "currentMonth": month}


def check_prepared_refreshes(call: JobCall) -> dict[str, int]:
    """Compare each PREPARED refresh with its partner's stored version, oldest first."""
    tasks = Task.objects.unfinished().filter(tenant_id=call.actor.tenant_id, task_type=BULK_REFRESH.name, prepared=True)
    if call.parameters.names_tasks:
        named = Q(task_code__in=call.parameters.selected_codes) | Q(business_key__in=call.parameters.selected_keys)
        tasks = tasks.filter(named)
    refresh_ids = RefreshPart.objects.filter(task__in=tasks).values("refresh_id")
    verdicts: Counter[Readiness] = Counter()
    for refresh in Refresh.objects.filter(id__in=refresh_ids).order_by("id"):
        if verdicts[Readiness.ACTIVATE] == call.parameters.max_activation_count:
            break
        verdicts[_settle(refresh)] += 1
    return {
        "activated": verdicts[Readiness.ACTIVATE],
        "stillPrepared": verdicts[Readiness.WAIT],
        "cancelled": sum(verdicts[verdict] for verdict in _WHY_CANCELLED),
    }


@transaction.atomic
def _settle(refresh: Refresh) -> Readiness:
    stored = Partner.objects.filter(id=refresh.partner_id).values_list("partner_config_version", flat=True)
    verdict = judge_prepared(
        expected_version=refresh.expected_config_version or 0,
        stored_version=stored.first(),
        age_seconds=(clock.now() - refresh.created_at).total_seconds(),
    )
    if verdict is Readiness.ACTIVATE:
        activate(refresh)
    elif verdict in _WHY_CANCELLED:
        cancel_tasks(list(refresh.tasks().filter(prepared=True).values_list("id", flat=True)), _WHY_CANCELLED[verdict])
    return verdict
