"""Writes the audit log, in the transaction of the change that it describes."""

from collections.abc import Mapping
from typing import Any

from django.db import models

from core.access import Actor
from core.logs import correlation_id
from core.masking import mask_cards_in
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
        target=target[:200] if isinstance(target, str) else f"{target._meta.model_name}:{target.pk}",
        before=_masked(before),
        after=_masked(after),
        reason=mask_cards_in(reason),
        correlation_id=correlation_id(),
    )


def _masked(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {name: _masked(inner) for name, inner in value.items()}
    if isinstance(value, list | tuple):
        return [_masked(inner) for inner in value]
    return mask_cards_in(value) if isinstance(value, str) else value
