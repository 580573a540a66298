from collections.abc import Iterable
from typing import ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models.functions import Lower

from core.access import Actor, Role, permissions_of
from core.clock import DbNow
from core.tables import CreatedAtField, TenantModel

TOKEN_PREFIX = "token:"  # of the name under which a service acts


class Grant(TenantModel):
    roles = ArrayField(models.CharField(max_length=20), db_comment=f"Any of {', '.join(Role)}.")
    partner_ids = ArrayField(
        models.BigIntegerField(), null=True, db_comment="The partners that the roles apply to; null is all."
    )
    created_at = CreatedAtField()

    class Meta:
        abstract = True

    @property
    def partner_limit(self) -> frozenset[int] | None:
        return None if self.partner_ids is None else frozenset(self.partner_ids)


class PersonManager(BaseUserManager["Person"]):
    def get_by_natural_key(self, username: str | None) -> "Person":
        return self.get(username__iexact=username)


class Person(Grant, AbstractBaseUser):
    username = models.CharField(max_length=100, unique=True, db_comment="The login, unique across tenants.")
    display_name = models.CharField(max_length=100, db_default="", db_comment="The name that pages show.")
    password = models.CharField(max_length=128, db_comment="Salted hash, in Django's format.")
    last_login = models.DateTimeField(null=True, db_comment="The latest login; null before the first.")
    is_active = models.BooleanField(default=True, db_comment="False ends the person's logins and tokens.")

    objects: ClassVar[PersonManager] = PersonManager()
    USERNAME_FIELD = "username"

    class Meta:
        db_table = "sys_person"
        db_table_comment = "Someone who logs in. Never deleted, because the audit log names them."
        constraints = [models.UniqueConstraint(Lower("username"), name="person_username_any_case")]

    def as_actor(self) -> Actor:
        permissions = permissions_of(self.roles if self.is_active else [])
        return Actor(self.tenant_id, self.username, permissions, self.partner_limit, user_id=self.id)


class TokenManager(models.Manager["Token"]):
    def live(self) -> models.QuerySet["Token"]:
        return (
            self.filter(revoked_at=None)
            .exclude(expires_at__lte=DbNow())
            .exclude(person__is_active=False)
            .select_related("person")
        )

    def vouchers(self, tenant_id: int, actor_names: Iterable[str]) -> set[str]:
        """Those who issued the service tokens among these actors."""
        names = [name.removeprefix(TOKEN_PREFIX) for name in actor_names if name.startswith(TOKEN_PREFIX)]
        tokens = self.filter(tenant_id=tenant_id, name__in=names, person=None)
        return {name for name in tokens.values_list("vouched_by", flat=True) if name}


class Token(Grant):
    name = models.CharField(max_length=90, db_comment="What the token is for.")
    digest = models.CharField(max_length=64, unique=True, db_comment="SHA-256 of the secret, in hex.")
    person = models.ForeignKey(
        Person, models.PROTECT, null=True, db_comment="Whom the token acts as; null for a service."
    )
    created_by = models.CharField(max_length=100, db_comment="Who issued it.")
    vouched_by = models.CharField(
        max_length=100, null=True, db_comment="Who has seen its secret, and so counts as its user; null from a command."
    )
    expires_at = models.DateTimeField(null=True, db_comment="When it stops working; null is never.")
    revoked_at = models.DateTimeField(null=True, db_comment="When it was revoked; null while it is not.")

    objects: ClassVar[TokenManager] = TokenManager()

    class Meta:
        db_table = "sys_token"
        db_table_comment = "A bearer token. Only its digest is kept."

    def as_actor(self) -> Actor:
        """A person's token never allows more than that person may do now."""
        permissions, partners = permissions_of(self.roles), self.partner_limit
        if self.person is None:
            return Actor(self.tenant_id, TOKEN_PREFIX + self.name, permissions, partners, token_id=self.id)
        owner = self.person.as_actor()
        if owner.partner_ids is not None:
            partners = owner.partner_ids if partners is None else partners & owner.partner_ids
        return Actor(self.tenant_id, owner.name, permissions & owner.permissions, partners, owner.user_id, self.id)
