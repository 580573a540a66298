"""The audit log. An entry is written in the transaction of the change that it describes."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any

from django.db import models

from core.access import Actor, Permission
from core.logs import correlation_id
from core.masking import mask_cards_in, storable
from core.models import AuditEntry


def record(
    action: str,
    *,
    actor: Actor,
    target: models.Model | str,
    before: Mapping[str, Any] | None = None,
    after: Mapping[str, Any] | None = None,
    reason: str = "",
) -> None:
    """`action` reads like "order.cancel"; `target` is a row, or text like "order:12"."""
    AuditEntry.objects.create(
        tenant_id=actor.tenant_id,
        actor=actor.name,
        action=action,
        target=storable(target)[:200] if isinstance(target, str) else f"{target._meta.model_name}:{target.pk}",
        before=_masked(before),
        after=_masked(after),
        reason=_masked(reason),
        correlation_id=correlation_id(),
    )


def search_audit_log(
    actor: Actor,
    *,
    by: str | None = None,
    action: str | None = None,
    target: str | None = None,
    since: datetime | None = None,
    until: datetime | None = None,
) -> models.QuerySet[AuditEntry]:
    """Newest first. `action` may be the start of one."""
    actor.require(Permission.ADMIN)
    actor.require_all_partners()
    conditions = {
        "actor": by,
        "action__startswith": action,
        "target": target,
        "created_at__gte": since,
        "created_at__lt": until,
    }
    given = {lookup: wanted for lookup, wanted in conditions.items() if wanted is not None}
    return AuditEntry.objects.filter(tenant_id=actor.tenant_id, **given).order_by("-id")


def _masked(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {storable(str(name)): _masked(inner) for name, inner in value.items()}
    if isinstance(value, list | tuple):
        return [_masked(inner) for inner in value]
    return mask_cards_in(storable(value)) if isinstance(value, str) else value
