"""The installation's identity, and the two switches that make work wait."""

import secrets
import string

from django.db import transaction

from core import audit, records
from core.access import Actor, Permission
from core.errors import Conflict
from core.models import Installation, Tenant
from core.models.tenants import DEFAULT_TENANT


def ensure_installation() -> None:
    # A random prefix keeps two installations that share a bank account from claiming each other's payments.
    prefix = "R" + "".join(secrets.choice(string.ascii_uppercase + string.digits) for _ in range(3))
    identity = {"serial_prefix": prefix, "database_identity": Installation.objects.database_identity()}
    Installation.objects.get_or_create(id=1, defaults=identity)
    Tenant.objects.get_or_create(code=DEFAULT_TENANT, defaults={"name": "Roofpay"})


def serial_prefix() -> str:
    return records.get(Installation, 1).serial_prefix


def in_maintenance(tenant_id: int) -> bool:
    return Tenant.objects.filter(id=tenant_id, maintenance=True).exists()


@transaction.atomic
def set_maintenance(on: bool, *, actor: Actor, reason: str) -> None:
    actor.require(Permission.ADMIN)
    actor.require_all_partners()
    if Tenant.objects.filter(id=actor.tenant_id).exclude(maintenance=on).update(maintenance=on):
        audit.record(
            "maintenance.switch",
            actor=actor,
            target=f"tenant:{actor.tenant_id}",
            before={"maintenance": not on},
            after={"maintenance": on},
            reason=reason,
        )


def under_restore_hold() -> bool:
    return Installation.objects.is_held()


def require_no_restore_hold() -> None:
    if under_restore_hold():
        raise Conflict(
            "The database was restored. Ordering, sending and cancelling wait until two people release the hold.",
            code="restore_hold",
        )
