"""Orders made from a partner's bills."""

from collections.abc import Iterable, Mapping

from django.db import transaction
from django.db.models import Q, QuerySet

from core.access import Actor, Permission
from core.errors import InvalidInput, NotFound
from partners.models import Partner
from payments.billing.models import AccountGuard, ProjectCompany
from payments.orders import assembly
from payments.orders.assembly import Steps
from payments.orders.bill_lines import plan_bills, read_accounts, write_bills
from payments.orders.models import Order
from payments.orders.requests import BillRequest, Terms
from payments.rules.order_states import OrderKind
from payments.rules.ordering import AccountState, Wish
from payments.rules.scopes import FIRST_MONTH, LAST_MONTH, account_of, month_of

ACCOUNTS_PER_STEP = 500
MAX_NAMED = 50_000

_MET_BY_FILTER = Wish(named=False)


@transaction.atomic
def order_bills(partner_id: int, month: int, request: BillRequest, terms: Terms, *, actor: Actor) -> Order:
    """An order of the chosen bills that are due in the settlement month. Each step locks it, then a page of guards."""
    actor.require(Permission.ORDER, partner_id=partner_id)
    partner = Partner.objects.filter(tenant_id=actor.tenant_id, pk=partner_id).first()
    if partner is None:
        raise NotFound("There is no partner {partner}.", code="partner_missing", partner=partner_id)
    _require_clear_choice(partner, request)
    order = assembly.open_order(
        terms,
        month=month,
        actor=actor,
        kind=OrderKind.BILLS,
        partner=partner,
        partner_no=partner.partner_no,
        partner_name=partner.partner_name,
    )
    total = len(set(map(account_of, request.scope_ids))) if request.scope_ids else _guards(order, request).count()
    return assembly.start(order, request, assemble_bills, total=total, at_once=total <= ACCOUNTS_PER_STEP, actor=actor)


def assemble_bills(steps: Steps, request: BillRequest) -> None:
    named: dict[int, list[int]] = {}
    for scope in sorted(set(request.scope_ids or ())):
        named.setdefault(account_of(scope), []).append(scope)
    while True:
        with steps.next() as (order, progress):
            account_ids = _next_accounts(order, request, named, after=progress.position)
            if account_ids:
                AccountGuard.objects.lock(account_ids)
                wishes = {scope: Wish() for account in account_ids for scope in named.get(account, ())}
                accounts = read_accounts(order, account_ids, wishes)
                write_bills(order, plan_bills(order, accounts, wishes or _filtered(accounts, request)))
                progress.position = account_ids[-1]
                progress.done += len(account_ids)
        if len(account_ids) < ACCOUNTS_PER_STEP:
            return steps.complete(request)


def _next_accounts(order: Order, request: BillRequest, named: Iterable[int], *, after: int) -> list[int]:
    if request.scope_ids:
        return [account for account in named if account > after][:ACCOUNTS_PER_STEP]
    later = _guards(order, request).filter(id__gt=after).order_by("id")
    return list(later.values_list("id", flat=True)[:ACCOUNTS_PER_STEP])


def _filtered(accounts: Mapping[int, AccountState], request: BillRequest) -> dict[int, Wish]:
    first, last = request.from_month or FIRST_MONTH, request.to_month or LAST_MONTH
    scopes = (scope for account in accounts.values() for scope in account.bills)
    return {scope: _MET_BY_FILTER for scope in scopes if first <= month_of(scope) <= last}


def _guards(order: Order, request: BillRequest) -> QuerySet[AccountGuard]:
    guards = AccountGuard.objects.filter(partner_id=order.partner_id or 0)
    if request.station_nos:
        guards = guards.filter(station__station_no__in=request.station_nos)
    if request.company_nos:
        guards = guards.filter(
            Q(account__company__company_no__in=request.company_nos)
            | Q(account__isnull=True, partner_account__company__company_no__in=request.company_nos)
        )
    return guards


def _require_clear_choice(partner: Partner, request: BillRequest) -> None:
    for named in (request.scope_ids, request.station_nos, request.company_nos):
        if named is not None and not 0 < len(named) <= MAX_NAMED:
            raise InvalidInput(
                "A list of bills, stations or companies needs 1 to {limit} entries. Leave it out to take all.",
                code="invalid_selection",
                limit=MAX_NAMED,
            )
    if request.scope_ids and (request.station_nos or request.company_nos or request.from_month or request.to_month):
        raise InvalidInput("Choose bills by id or by filter, not both.", code="invalid_selection")
    if request.from_month and request.to_month and request.from_month > request.to_month:
        raise InvalidInput("The first month is after the last.", code="invalid_selection")
    stations = AccountGuard.objects.filter(partner=partner, station__station_no__in=request.station_nos or [])
    if unknown := set(request.station_nos or []).difference(stations.values_list("station__station_no", flat=True)):
        raise InvalidInput(
            "Partner {partner_no} has no station {station_no}.",
            code="station_missing",
            partner_no=partner.partner_no,
            station_no=min(unknown),
        )
    companies = ProjectCompany.objects.filter(tenant_id=partner.tenant_id, company_no__in=request.company_nos or [])
    if unknown := set(request.company_nos or []).difference(companies.values_list("company_no", flat=True)):
        raise InvalidInput("There is no company {company_no}.", code="company_missing", company_no=min(unknown))
