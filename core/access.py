"""Who is acting, and what they may do."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, TypeVar

from django.db.models import QuerySet

from core.errors import Forbidden, NotFound, code_word

Rows = TypeVar("Rows", bound=QuerySet[Any, Any])


class Permission(StrEnum):
    VIEW = "VIEW"
    VIEW_CARDS = "VIEW_CARDS"
    IMPORT = "IMPORT"
    ORDER = "ORDER"
    REVIEW = "REVIEW"
    REFRESH = "REFRESH"
    CONTROL_TASKS = "CONTROL_TASKS"
    PAY = "PAY"
    ADMIN = "ADMIN"


class Role(StrEnum):
    VIEWER = "viewer"
    OPERATOR = "operator"
    REVIEWER = "reviewer"
    TREASURER = "treasurer"
    ADMIN = "admin"


ROLE_PERMISSIONS: dict[Role, set[Permission]] = {
    Role.VIEWER: {Permission.VIEW},
    Role.OPERATOR: {Permission.VIEW, Permission.IMPORT, Permission.ORDER, Permission.REFRESH, Permission.CONTROL_TASKS},
    Role.REVIEWER: {Permission.VIEW, Permission.REVIEW},
    Role.TREASURER: {Permission.VIEW, Permission.VIEW_CARDS, Permission.PAY, Permission.CONTROL_TASKS},
    Role.ADMIN: set(Permission),
}
ALL_PERMISSIONS = frozenset(Permission)


def permissions_of(roles: Iterable[str]) -> frozenset[Permission]:
    return frozenset(permission for role in roles for permission in ROLE_PERMISSIONS[Role(role)])


@dataclass(frozen=True, slots=True)
class Actor:
    tenant_id: int
    name: str
    permissions: frozenset[Permission] = ALL_PERMISSIONS
    partner_ids: frozenset[int] | None = None  # None is every partner
    user_id: int | None = None
    token_id: int | None = None

    @classmethod
    def system(cls, tenant_id: int) -> "Actor":
        return cls(tenant_id, "system")

    def can(self, permission: Permission) -> bool:
        return permission in self.permissions

    def sees_partner(self, partner_id: int | None) -> bool:
        return self.partner_ids is None or partner_id in self.partner_ids

    def require(self, permission: Permission, *, partner_id: int | None = None) -> None:
        if partner_id is not None and not self.sees_partner(partner_id):
            raise NotFound("There is no such record.")
        if not self.can(permission):
            raise Forbidden("{name} lacks the right {permission}.", name=self.name, permission=code_word(permission))

    def require_all_partners(self) -> None:
        """For what reaches across partners, such as bank statements, payroll files and settings."""
        if self.partner_ids is not None:
            raise Forbidden("{name} is limited to some partners, and this concerns all of them.", name=self.name)

    def visible(self, queryset: Rows, *, partner_field: str | None = "partner_id") -> Rows:
        """The rows of the actor's tenant and partners. A row without a partner is hidden from a limited actor."""
        queryset = queryset.filter(tenant_id=self.tenant_id)
        if self.partner_ids is None or partner_field is None:
            return queryset
        return queryset.filter(**{f"{partner_field}__in": self.partner_ids})


def same_person(one_name: str, other_name: str) -> bool:
    return one_name.strip().casefold() == other_name.strip().casefold()
