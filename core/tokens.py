"""Bearer tokens: issued once in clear, kept as a digest, revocable."""

import hashlib
import secrets
from collections.abc import Sequence
from datetime import datetime

from django.db import transaction

from core import audit
from core.access import Actor, Permission, Role
from core.clock import DbNow
from core.errors import InvalidInput, NotFound
from core.models import Person, Token


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


@transaction.atomic
def issue_token(
    name: str,
    roles: Sequence[Role],
    *,
    actor: Actor,
    partner_ids: Sequence[int] | None = None,
    person: Person | None = None,
    expires_at: datetime | None = None,
) -> tuple[Token, str]:
    """Returns the token and its secret, which cannot be read again."""
    actor.require(Permission.ADMIN)
    actor.require_all_partners()
    if not 1 <= len(name) <= 90 or not name.isprintable():
        raise InvalidInput("A token's name has 1 to 90 printable characters.", code="invalid_token_name")
    if person and person.tenant_id != actor.tenant_id:
        raise NotFound("There is no such record.")
    secret = "rp_" + secrets.token_urlsafe(32)
    token = Token.objects.create(
        tenant_id=actor.tenant_id,
        name=name,
        digest=_digest(secret),
        roles=list(roles),
        partner_ids=None if partner_ids is None else list(partner_ids),
        person=person,
        created_by=actor.name,
        vouched_by=_person_behind(actor),
        expires_at=expires_at,
    )
    granted = {"name": name, "roles": roles, "partnerIds": partner_ids, "person": person and person.username}
    audit.record("token.issue", actor=actor, target=token, after=granted)
    return token, secret


def _person_behind(issuer: Actor) -> str | None:
    """A token that issues another hands on whom it counts as. A command has nobody behind it."""
    if issuer.user_id is not None:
        return issuer.name
    if issuer.token_id is not None:
        return Token.objects.get(id=issuer.token_id).vouched_by or issuer.name
    return None


@transaction.atomic
def revoke_token(token: Token, *, actor: Actor, reason: str = "") -> None:
    actor.require(Permission.ADMIN)
    actor.require_all_partners()
    if actor.visible(Token.objects.filter(id=token.id, revoked_at=None), partner_field=None).update(revoked_at=DbNow()):
        audit.record("token.revoke", actor=actor, target=token, reason=reason)


def find_token(secret: str) -> Token | None:
    return Token.objects.live().filter(digest=_digest(secret)).first()
