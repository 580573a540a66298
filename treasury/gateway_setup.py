"""Admins choose how each paying account reaches its bank."""

from collections.abc import Mapping
from typing import Any

import msgspec
from django.db import transaction

from core import audit
from core.access import Actor, Permission
from core.errors import InvalidInput, NotFound
from payments.billing.models import ProjectCompany
from treasury.gateways.base import GatewayKind
from treasury.gateways.registry import open_gateway, parse_settings, public_settings
from treasury.models import GatewayConfig

LIMITS = {
    "max_in_flight": range(1, 101),
    "max_per_second": range(1, 10_001),
    "breaker_percent": range(101),
    "breaker_minimum": range(1, 1_000_001),
}


@transaction.atomic
def configure_gateway(
    pay_account_number: str,
    kind: GatewayKind,
    settings: Mapping[str, Any],
    *,
    actor: Actor,
    same_bank: bool = False,
    **limits: int,
) -> GatewayConfig:
    """Give the account a gateway, or change its gateway. Settings and limits that are left out stay as they are.

    Another kind or destination makes a new gateway, and batches that were sent stay with the old one: another bank
    would call their serials "not found". `same_bank` says that only the address moved, and takes them along.
    Locks the account's companies, then its gateway.
    """
    _require_admin(actor)
    _check_limits(limits)
    companies = ProjectCompany.objects.filter(tenant_id=actor.tenant_id, pay_account_number=pay_account_number)
    if not list(companies.select_for_update(no_key=True).order_by("id").values_list("id")):
        raise InvalidInput("No company pays from this account. Import the companies first.", code="account_unknown")
    config = _lock_active(actor, pay_account_number=pay_account_number)
    before = described(config) if config else None
    if config is not None and config.kind == kind:
        settings = config.decoded_settings() | dict(settings)
    parsed = parse_settings(kind, settings)
    open_gateway(kind, settings).prepare()
    if config is None:
        config = GatewayConfig(tenant_id=actor.tenant_id, pay_account_number=pay_account_number)
    elif config.kind != kind or not (same_bank or _destination(config) == parsed.destination):
        config = _replace(config)
    config.kind, config.settings = kind, msgspec.json.encode(parsed).decode()
    for name, limit in limits.items():
        setattr(config, name, limit)
    config.save()
    audit.record("gateway.configure", actor=actor, target=config, before=before, after=described(config))
    return config


@transaction.atomic
def retire_gateway(gateway_id: int, *, actor: Actor, reason: str) -> GatewayConfig:
    """Send no new batch through it. Those that it has sent are still queried. Locks the gateway."""
    _require_admin(actor)
    if config := _lock_active(actor, id=gateway_id):
        config.active = False
        config.save(update_fields=["active"])
        audit.record("gateway.retire", actor=actor, target=config, reason=reason)
    elif not (config := GatewayConfig.objects.filter(tenant_id=actor.tenant_id, id=gateway_id).first()):
        raise NotFound("There is no such record.")
    return config


def account_of_company(company_no: str, *, actor: Actor) -> str:
    company = ProjectCompany.objects.filter(tenant_id=actor.tenant_id, company_no=company_no).first()
    if company is None:
        raise InvalidInput("There is no company {company_no}.", code="company_missing", company_no=company_no)
    return company.pay_account_number


def company_numbers(config: GatewayConfig) -> list[str]:
    companies = ProjectCompany.objects.filter(tenant_id=config.tenant_id, pay_account_number=config.pay_account_number)
    return list(companies.order_by("company_no").values_list("company_no", flat=True))


def described(config: GatewayConfig) -> dict[str, Any]:
    """Everything that an admin has set, but the secrets."""
    return {
        "kind": config.kind,
        "settings": public_settings(config.kind, config.decoded_settings()),
        **{name: getattr(config, name) for name in LIMITS},
    }


def _require_admin(actor: Actor) -> None:
    actor.require(Permission.ADMIN)
    actor.require_all_partners()


def _check_limits(limits: Mapping[str, int]) -> None:
    for name, limit in limits.items():
        if limit not in (allowed := LIMITS[name]):
            raise InvalidInput(
                "{name} must be between {least} and {most}.", name=name, least=allowed[0], most=allowed[-1]
            )


def _lock_active(actor: Actor, **which: Any) -> GatewayConfig | None:
    active = GatewayConfig.objects.filter(tenant_id=actor.tenant_id, active=True, **which)
    return active.select_for_update(no_key=True).first()


def _destination(config: GatewayConfig) -> tuple[str, ...]:
    return parse_settings(config.kind, config.decoded_settings()).destination


def _replace(config: GatewayConfig) -> GatewayConfig:
    config.active = False
    config.save(update_fields=["active"])
    kept = {name: getattr(config, name) for name in ("tenant_id", "pay_account_number", *LIMITS)}
    return GatewayConfig(**kept)
