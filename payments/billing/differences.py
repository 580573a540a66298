from collections.abc import Iterable

from payments.billing.models import Difference, ScopeGuard
from payments.snapshots.requests import follow_scopes


def link_bills(scope_ids: Iterable[int], *, tenant_id: int) -> None:
    """Keep up the difference rows, versions and snapshots of scopes whose bills were just added or changed.

    Runs in the caller's transaction, which holds the account guards and asks for the refresh.
    """
    scopes = sorted(set(scope_ids))
    if scopes:
        Difference.objects.link(scopes)
        ScopeGuard.objects.raise_versions(scopes, tenant_id=tenant_id)
        follow_scopes(scopes, tenant_id=tenant_id)
