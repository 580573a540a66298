"""Setting a partner's address and keys."""

import re
from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from typing import Any

from django.db import transaction

from core import audit, outbound
from core.access import Actor, Permission
from core.errors import InvalidInput, NotFound
from partners import keys
from partners.models import Endpoint, Partner

_KEY_READERS: dict[str, Callable[[str], object]] = {
    "aes_key": keys.read_aes_key,
    "signing_key": keys.read_private_key,
    "partner_public_key": keys.read_public_key,
}


@dataclass(frozen=True)
class EndpointSettings:
    """None keeps what is stored, so that an address can change without its keys being typed again."""

    url: str | None = None
    enabled: bool | None = None
    idempotent: bool | None = None
    org_code: str | None = None
    aes_key: str | None = field(default=None, repr=False)
    signing_key: str | None = field(default=None, repr=False)
    partner_public_key: str | None = field(default=None, repr=False)


def endpoint_of(partner_id: int, *, actor: Actor) -> Endpoint:
    """The stored endpoint, or a blank one."""
    actor.require(Permission.ADMIN, partner_id=partner_id)
    if not Partner.objects.filter(id=partner_id, tenant_id=actor.tenant_id).exists():
        raise NotFound("There is no such record.")
    blank = Endpoint(tenant_id=actor.tenant_id, partner_id=partner_id)
    return Endpoint.objects.filter(partner_id=partner_id).first() or blank


@transaction.atomic
def configure_endpoint(partner_id: int, settings: EndpointSettings, *, actor: Actor) -> Endpoint:
    """Locks the partner. With no signing key given or stored, one is made, and its public half is shown."""
    changes = {name: given for name, given in asdict(settings).items() if given is not None}
    if settings.url:
        outbound.check_address(settings.url)
    if settings.org_code is not None and not re.fullmatch(r"[!-~]{1,64}", settings.org_code):
        raise InvalidInput("An orgCode has 1 to 64 ASCII characters and no spaces.", code="bad_org_code")
    for name, read in _KEY_READERS.items():
        if changes.get(name):
            read(changes[name])
    Partner.objects.select_for_update(no_key=True).filter(id=partner_id, tenant_id=actor.tenant_id).exists()
    endpoint = endpoint_of(partner_id, actor=actor)
    before = _audited(endpoint)
    for name, given in changes.items():
        setattr(endpoint, name, given)
    endpoint.signing_key = endpoint.signing_key or keys.new_private_key()
    endpoint.save()
    after = _audited(endpoint) | {"keys_changed": sorted(changes.keys() & _KEY_READERS.keys())}
    audit.record("partner.endpoint", actor=actor, target=f"partner:{partner_id}", before=before, after=after)
    return endpoint


def _audited(endpoint: Endpoint) -> dict[str, Any]:
    return {name: getattr(endpoint, name) for name in ("url", "enabled", "idempotent", "org_code")}
