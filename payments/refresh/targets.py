"""Which accounts a person means. What is unknown is refused, and nothing is ever widened."""

from collections.abc import Collection

from django.db import transaction

from asynctasks.models import Task
from core.access import Actor
from core.errors import Conflict, InvalidInput, NotFound
from partners.models import Partner
from payments.billing.models import AccountGuard
from payments.refresh.models import Listing, Refresh
from payments.refresh.submit import RefreshRequest, request_refresh
from payments.rules.strategies import BulkType, StationFilter, Strategy


def find_partner(partner_no: str, *, actor: Actor) -> Partner:
    partner = actor.visible(Partner.objects.filter(partner_no=partner_no), partner_field="id").first()
    if partner is None:
        raise NotFound("There is no partner {partner_no}.", code="partner_missing", partner_no=partner_no)
    return partner


def chosen_accounts(
    partner: Partner,
    station_filter: StationFilter,
    station_nos: Collection[str] | None,
    account_ids: Collection[int] | None,
) -> set[int] | None:
    """The stations' accounts, narrowed by the account ids. None is every account of the partner."""
    accounts = AccountGuard.objects.filter(partner=partner)
    chosen = None
    if station_nos is not None:
        if station_filter is StationFilter.PARTNER_ALL:
            raise InvalidInput("PARTNER_ALL takes no list of stations.")
        stations = accounts.filter(station__tenant_id=partner.tenant_id, station__station_no__in=station_nos)
        by_station = dict(stations.values_list("station__station_no", "id"))
        if unknown := set(station_nos).difference(by_station):
            raise InvalidInput(
                "The partner has no station {station_no}.", code="unknown_target", station_no=min(unknown)
            )
        chosen = set(by_station.values())
    if account_ids is not None:
        if strangers := set(account_ids).difference(accounts.filter(id__in=account_ids).values_list("id", flat=True)):
            raise InvalidInput("The partner has no account {account}.", code="unknown_target", account=min(strangers))
        chosen = set(account_ids) if chosen is None else chosen.intersection(account_ids)
    return chosen


@transaction.atomic
def rerun_skipped(refresh: Refresh, *, actor: Actor) -> Refresh:
    """Do the same refresh for just its skipped accounts. Locks the refresh, so that two clicks give one rerun."""
    refresh = Refresh.objects.select_for_update(no_key=True).get(id=refresh.id)
    if running := refresh.reruns.filter(parts__task__in=Task.objects.unfinished()).first():
        return running
    skipped = refresh.listed.filter(listing=Listing.SKIPPED, rerun_done=False).values_list("account_id", flat=True)
    if not skipped:
        raise Conflict("The refresh has no skipped accounts left to rerun.", code="nothing_to_rerun")
    request = RefreshRequest(
        refresh.partner,
        cause=f"RERUN:{refresh.id}:{refresh.reruns.count() + 1}",
        bulk_type=BulkType(refresh.bulk_type),
        station_filter=StationFilter.SMALL_LIST,
        account_ids=list(skipped),
        strategy=Strategy(refresh.strategy),
        from_month=refresh.from_month,
        include_paid=refresh.include_paid,
        include_no_need_pay_when_expand=refresh.include_no_need_pay_when_expand,
        difference_fact_ids=refresh.difference_fact_ids,
        station_bill_deduction_after_batch=refresh.station_bill_deduction_after_batch,
        commit_group_size=refresh.commit_group_size,
        rerun_of=refresh,
    )
    return request_refresh(request, actor=actor)
