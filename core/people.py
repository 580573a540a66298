"""Tenants and the people who log in to them."""

import re
import secrets
from collections.abc import Sequence
from typing import Any

from django.contrib.auth import password_validation
from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext

from core import audit
from core.access import Actor, Permission, Role, same_person
from core.errors import Conflict, Forbidden, InvalidInput, NotFound
from core.models import Person, Tenant, Token

# The audit log gives these names to actors that are not people.
RESERVED_NAMES = {"system", "console"}


def generate_password() -> str:
    return secrets.token_urlsafe(12)


@transaction.atomic
def create_tenant(code: str, name: str) -> Tenant:
    if not re.fullmatch(r"[a-z0-9-]{1,40}", code) or not 1 <= len(name) <= 200:
        raise InvalidInput("A tenant needs a name, and a code of up to 40 small letters, digits and dashes.")
    tenant, created = Tenant.objects.get_or_create(code=code, defaults={"name": name})
    if not created:
        raise Conflict("The tenant {tenant} exists already.", code="tenant_exists", tenant=code)
    audit.record("tenant.create", actor=Actor(tenant.id, "console"), target=tenant, after={"code": code, "name": name})
    return tenant


@transaction.atomic
def create_person(
    username: str,
    roles: Sequence[Role],
    password: str,
    *,
    actor: Actor,
    display_name: str = "",
    partner_ids: Sequence[int] | None = None,
) -> Person:
    actor.require(Permission.ADMIN)
    actor.require_all_partners()
    username = Person.normalize_username(username)
    if not re.fullmatch(r"[\w.@+-]{1,100}", username) or username.lower() in RESERVED_NAMES:
        raise InvalidInput("{username} cannot be a login.", code="invalid_username", username=username)
    if len(display_name) > 100:
        raise InvalidInput("A name has at most 100 characters.")
    if Person.objects.filter(username__iexact=username).exists():
        raise Conflict("The login {username} is taken.", code="username_taken", username=username)
    person = Person(
        tenant_id=actor.tenant_id,
        username=username,
        display_name=display_name,
        roles=list(roles),
        partner_ids=None if partner_ids is None else list(partner_ids),
    )
    _set_password(person, password)
    person.save()
    audit.record("person.create", actor=actor, target=person, after=_rights(person))
    return person


@transaction.atomic
def change_person(person_id: int, changes: dict[str, Any], *, actor: Actor, reason: str = "") -> Person:
    """Change any of display_name, roles, partner_ids, is_active and password. Locks the tenant's people."""
    actor.require(Permission.ADMIN)
    actor.require_all_partners()
    people = Person.objects.filter(tenant_id=actor.tenant_id).order_by("id").select_for_update(no_key=True)
    by_id = {person.id: person for person in people}
    if (person := by_id.get(person_id)) is None:
        raise NotFound("There is no such record.")
    before, was_admin = _rights(person), _administers(person)
    for field, new_value in changes.items():
        if field == "password":
            _set_password(person, new_value)
        else:
            setattr(person, field, new_value)
    if was_admin and not any(map(_administers, by_id.values())):
        raise Conflict("{username} is the last admin.", code="last_admin", username=person.username)
    person.save()
    after = {**_rights(person), "passwordChanged": "password" in changes}
    audit.record("person.change", actor=actor, target=person, before=before, after=after, reason=reason)
    return person


@transaction.atomic
def change_own_password(person: Person, old_password: str, new_password: str) -> None:
    if not person.check_password(old_password):
        raise InvalidInput("The current password is wrong.", code="wrong_password")
    _set_password(person, new_password)
    person.save(update_fields=["password"])
    audit.record("person.password", actor=person.as_actor(), target=person)


def find_person(username: str) -> Person:
    person = Person.objects.filter(username__iexact=username).first()
    if person is None:
        raise NotFound("There is no person with the login {username}.", code="person_missing", username=username)
    return person


def current_rights(actor: Actor) -> Actor:
    """The same actor with the rights that they have now, which may be none."""
    if actor.token_id is not None:
        token = Token.objects.live().filter(id=actor.token_id).first()
        return token.as_actor() if token else Actor(actor.tenant_id, actor.name, frozenset())
    if actor.user_id is not None:
        return Person.objects.get(id=actor.user_id).as_actor()
    return actor


def require_other_person(actor: Actor, first_person: str) -> None:
    """For the second of two people. A service's token counts as whoever issued it, too."""
    first, second = ({name, *Token.objects.vouchers(actor.tenant_id, [name])} for name in (first_person, actor.name))
    if both := [name for name in sorted(first) if any(same_person(name, other) for other in second)]:
        raise Forbidden("{name} asked for this, so someone else must approve it.", code="same_person", name=both[0])


def _administers(person: Person) -> bool:
    return person.is_active and Role.ADMIN in person.roles and person.partner_ids is None


def _rights(person: Person) -> dict[str, Any]:
    return {
        "username": person.username,
        "roles": person.roles,
        "partnerIds": person.partner_ids,
        "isActive": person.is_active,
    }


class LongEnoughPassword(password_validation.MinimumLengthValidator):
    """Django 5.2 has no Chinese for its own sentence."""

    def get_error_message(self) -> str:
        return gettext("A password has at least {length} characters.").format(length=self.min_length)


def _set_password(person: Person, password: str) -> None:
    try:
        password_validation.validate_password(password, person)
    except ValidationError as error:
        raise InvalidInput("{cause}", code="weak_password", cause=" ".join(error.messages)) from None
    person.set_password(password)
