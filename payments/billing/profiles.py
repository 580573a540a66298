"""Changing a partner's profile, cycle and split amount."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import Any

from django.db import transaction

from core import audit
from core.access import Actor, Permission
from core.errors import Conflict, InvalidInput
from partners.cycles import PaymentCycle
from partners.models import Partner
from payments.billing.models import AccountGuard, SplitConfig
from payments.refresh.models import Refresh
from payments.refresh.submit import RefreshRequest, activate, request_refresh, submit
from payments.rules.cycles import checked_composite, checked_pay_months
from payments.rules.strategies import BulkType, Strategy


@transaction.atomic
def create_partner(partner_no: str, partner_name: str, *, actor: Actor) -> Partner:
    actor.require(Permission.ADMIN)
    actor.require_all_partners()
    partner, created = Partner.objects.get_or_create(
        tenant_id=actor.tenant_id, partner_no=partner_no, defaults={"partner_name": partner_name}
    )
    if not created:
        raise Conflict("The partner {partner_no} exists already.", code="partner_exists", partner_no=partner_no)
    audit.record("partner.create", actor=actor, target=partner, after={"partnerName": partner_name})
    return partner


@transaction.atomic
def change_profile(partner: Partner, changes: Mapping[str, Any], *, actor: Actor) -> None:
    """Change the name, or whether months with no platform bill are paid. Locks the partner."""
    actor.require(Permission.ADMIN, partner_id=partner.id)
    _lock(partner)
    before = {name: getattr(partner, name) for name in changes}
    if before != changes:
        Partner.objects.filter(id=partner.id).update(**changes)
        audit.record("partner.change", actor=actor, target=partner, before=before, after=changes)
        partner.refresh_from_db()


@transaction.atomic
def set_split_amount(partner: Partner, amount: Decimal | None, *, actor: Actor) -> bool:
    """Say whether it changed. Approved orders keep the amount that they froze. Locks the partner."""
    actor.require(Permission.IMPORT, partner_id=partner.id)
    if amount is not None and amount <= 0:
        raise InvalidInput("A split amount is above zero.", code="invalid_amount")
    _lock(partner)
    config = SplitConfig.objects.filter(partner=partner)
    before = config.values_list("split_amount", flat=True).first()
    if before == amount:
        return False
    config.delete()
    if amount is not None:
        SplitConfig.objects.create(tenant_id=partner.tenant_id, partner=partner, split_amount=amount)
    audit.record(
        "partner.split", actor=actor, target=partner, before={"splitAmount": before}, after={"splitAmount": amount}
    )
    return True


@transaction.atomic
def change_cycle(
    partner: Partner,
    cycle: PaymentCycle,
    *,
    pay_months: Sequence[int] = (),
    composite_cycles: Sequence[Mapping[str, Any]] = (),
    current_month: int | None = None,
    actor: Actor,
) -> Refresh | None:
    """Store the cycle together with the refresh that it needs, if any. Locks the partner, then announced tasks."""
    actor.require(Permission.IMPORT, partner_id=partner.id)
    after = {
        "payment_cycle": cycle.value,
        "pay_months": checked_pay_months(cycle, pay_months),
        "composite_cycles": checked_composite(cycle, composite_cycles),
    }
    _lock(partner)
    before = {name: getattr(partner, name) for name in after}
    if before == after:
        return None
    version = partner.partner_config_version + 1
    Partner.objects.filter(id=partner.id).update(**after, partner_config_version=version)
    partner.refresh_from_db()
    audit.record("partner.cycle", actor=actor, target=partner, before=before, after=after)
    announced = Refresh.objects.filter(partner=partner, expected_config_version=version).order_by("id")
    if activated := [refresh for refresh in announced if activate(refresh)]:
        return activated[-1]
    if not AccountGuard.objects.filter(partner=partner).exists():
        return None
    request = _cycle_refresh(partner, f"v{version}", current_month)
    # The change is committed, so its refresh goes on whatever becomes of its author's rights.
    return submit(request, actor=Actor(actor.tenant_id, actor.name))


def announce_cycle_change(
    partner: Partner, expected_version: int, *, current_month: int | None = None, actor: Actor
) -> Refresh:
    """Store a PREPARED refresh, which runs once the partner's stored version is the expected one."""
    request = _cycle_refresh(partner, f"p{expected_version}", current_month, expected_version)
    return request_refresh(request, actor=actor)


def _cycle_refresh(
    partner: Partner, version: str, current_month: int | None, expected_version: int | None = None
) -> RefreshRequest:
    return RefreshRequest(
        partner,
        current_month,
        cause=f"FACT_CHANGE:PARTNER_PAYMENT_CYCLE_CHANGE:{version}",
        bulk_type=BulkType.PAYMENT_FACT_CHANGE,
        strategy=Strategy.PARTNER_PAYMENT_CYCLE_CHANGE,
        expected_config_version=expected_version,
    )


def _lock(partner: Partner) -> None:
    partner.refresh_from_db(from_queryset=Partner.objects.select_for_update(no_key=True))
