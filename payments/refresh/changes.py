from collections.abc import Mapping
from typing import Final

from django.db import transaction

from core.access import Actor
from partners.models import Partner
from payments.billing.models import AccountGuard
from payments.refresh.accounts import refresh_accounts
from payments.refresh.submit import RefreshRequest, submit
from payments.rules.strategies import BulkType, StationFilter, Strategy

MOST_ACCOUNTS_AT_ONCE: Final = 500


@transaction.atomic(savepoint=False)
def facts_changed(
    changes: Mapping[int, int | None],
    *,
    cause: str,
    actor: Actor,
    bulk_type: BulkType = BulkType.ACCOUNT_STAT_RECALCULATE,
) -> list[int]:
    """Refresh accounts from the month that changed (None: every month), and return the tasks that are left to do it.

    A few are refreshed at once, under their guards; many go to bulk tasks. `cause` names the change, such as
    "IMPORT:12": the same cause for the same accounts is the same request.
    """
    if len(changes) <= MOST_ACCOUNTS_AT_ONCE:
        AccountGuard.objects.lock(changes)
        refresh_accounts(changes)
        return []
    task_ids: list[int] = []
    for partner_id, account_ids in AccountGuard.objects.by_partner(changes).items():
        request = RefreshRequest(
            Partner.objects.get(id=partner_id),
            cause=cause,
            bulk_type=bulk_type,
            station_filter=StationFilter.SMALL_LIST,
            account_ids=account_ids,
            strategy=Strategy.FROM_MONTH,
            from_month=min(changes[account_id] or 0 for account_id in account_ids) or None,
        )
        # The change is committed, so its refresh goes on whatever becomes of its author's rights.
        refresh = submit(request, actor=Actor(actor.tenant_id, actor.name))
        task_ids += refresh.parts.values_list("task_id", flat=True)
    return task_ids
