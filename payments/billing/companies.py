"""Keeping the archives of project companies. Submitted orders keep the paying account that they froze."""

from collections.abc import Mapping

from django.db import transaction

from core import audit
from core.access import Actor, Permission
from core.errors import Conflict
from payments.billing.models import ProjectCompany


@transaction.atomic
def create_company(company_no: str, archive: Mapping[str, str], *, actor: Actor) -> ProjectCompany:
    actor.require(Permission.ADMIN)
    actor.require_all_partners()
    company, created = ProjectCompany.objects.get_or_create(
        tenant_id=actor.tenant_id, company_no=company_no, defaults=dict(archive)
    )
    if not created:
        raise Conflict("The company {company_no} exists already.", code="company_exists", company_no=company_no)
    audit.record("company.create", actor=actor, target=company, after=archive)
    return company


@transaction.atomic
def change_company(company: ProjectCompany, changes: Mapping[str, str], *, actor: Actor) -> None:
    """Locks the company."""
    actor.require(Permission.ADMIN)
    actor.require_all_partners()
    company.refresh_from_db(from_queryset=ProjectCompany.objects.select_for_update(no_key=True))
    before = {name: getattr(company, name) for name in changes}
    if before != changes:
        ProjectCompany.objects.filter(id=company.id).update(**changes)
        audit.record("company.change", actor=actor, target=company, before=before, after=changes)
        company.refresh_from_db()
