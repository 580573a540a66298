"""Builds partners, accounts, bills and payments as the imports would. Amounts are yuan, as numbers or text."""

import itertools
from decimal import Decimal

from django.db import transaction

from core import sql
from core.models import Tenant
from core.models.tenants import DEFAULT_TENANT
from core.money import to_fen
from partners.models import Partner
from payments.billing.differences import link_bills
from payments.billing.models import (
    Account,
    AccountGuard,
    Bill,
    Difference,
    PartnerAccount,
    PartnerBill,
    PaymentFact,
    PaymentResult,
    ProjectCompany,
    ResultSource,
    ShareRule,
    SplitConfig,
    Station,
)
from payments.billing.models.openings import OPENING_DEDUCTION, OPENING_PAID, PARTNER_OPENING_PAID
from payments.refresh.accounts import refresh_accounts
from payments.refresh.models import Refresh
from payments.rules.scopes import scope_id
from payments.rules.strategies import BulkType, StationFilter, Strategy

CURRENT_MONTH = 202608
MAY_TO_AUGUST = dict.fromkeys([202605, 202606, 202607, 202608], 100)

_numbers = itertools.count(1)


def fen(yuan):
    return to_fen(Decimal(str(yuan)))


def make_partner(partner_no="P001", *, tenant_id=None, current_month=CURRENT_MONTH, split_amount=None, **profile):
    """The partner's accounts are refreshed as of `current_month`; with None, as of today."""
    tenant_id = tenant_id or Tenant.objects.get(code=DEFAULT_TENANT).id
    partner = Partner.objects.create(
        tenant_id=tenant_id, partner_no=partner_no, **{"partner_name": f"合作方{partner_no}", **profile}
    )
    if split_amount:
        SplitConfig.objects.create(tenant_id=tenant_id, partner=partner, split_amount=split_amount)
    if current_month:
        Refresh.objects.create(
            tenant_id=tenant_id,
            partner=partner,
            request_key=f"earlier:{partner.id}",
            bulk_type=BulkType.ACCOUNT_STAT_RECALCULATE,
            cause="EARLIER",
            station_filter_mode=StationFilter.PARTNER_ALL,
            whole_partner=True,
            current_month=current_month,
            names_month=True,
            strategy=Strategy.BY_CUTOFF_CHANGE,
            include_paid=False,
            include_no_need_pay_when_expand=True,
            requested_by="system",
        )
    return partner


def make_company(company_no="C001", *, tenant_id=None, **archive):
    """The company with this number, made if it is missing."""
    defaults = {
        "company_name": f"项目公司{company_no}",
        "pay_account_number": f"1100{next(_numbers):012}",
        "pay_account_name": f"项目公司{company_no}",
        "pay_open_bank": "天津银行",
    }
    tenant_id = tenant_id or Tenant.objects.get(code=DEFAULT_TENANT).id
    return ProjectCompany.objects.get_or_create(
        tenant_id=tenant_id, company_no=company_no, defaults=defaults | archive
    )[0]


def make_account(partner, station_no=None, **options):
    """One account, as its AccountGuard. See `make_accounts`."""
    return make_accounts(partner, [station_no or f"S{next(_numbers):07}"], **options)[0]


@transaction.atomic
def make_accounts(
    partner,
    stations,
    *,
    rents=None,
    pre_rents=None,
    deductions=None,
    income_start=202605,
    income_end=None,
    company=None,
    platform=True,
    at_partner=True,
    opening_paid=0,
    partner_opening_paid=0,
    opening_deduction=0,
    filing_mode=None,
    share_rule=None,
    refreshed=True,
    **payee,
):
    """Alike accounts for `stations` (a count, or their numbers), as AccountGuards.

    `rents`, `pre_rents` and `deductions` map months to amounts; `pre_rents` defaults to `rents`.
    `platform=False` gives partner-only accounts, and `at_partner=False` platform-only ones.
    """
    numbers = [f"S{next(_numbers):07}" for _ in range(stations)] if isinstance(stations, int) else stations
    owner = {"tenant_id": partner.tenant_id}
    company = company or make_company(**owner)
    known = {station.station_no: station for station in Station.objects.filter(station_no__in=numbers, **owner)}
    added = Station.objects.bulk_create(Station(station_no=no, **owner) for no in numbers if no not in known)
    known |= {station.station_no: station for station in added}
    guards = AccountGuard.objects.bulk_create(
        AccountGuard(station=known[no], partner=partner, **owner) for no in numbers
    )
    ids = [guard.id for guard in guards]

    def side(guard):
        defaults = {"payee_name": f"户主{guard.id}", "payee_card": f"6222{guard.id:015}", "payee_bank": "中国工商银行"}
        return {**_owned_by(guard), "guard": guard, "company": company, **defaults, **payee}

    if platform:
        terms = {"income_start_month": income_start, "income_end_month": income_end, "filing_mode": filing_mode}
        Account.objects.bulk_create(Account(**side(guard), **terms) for guard in guards)
        ShareRule.objects.bulk_create(ShareRule(pk=each, share_rule=share_rule, **owner) for each in ids if share_rule)
    if at_partner:
        PartnerAccount.objects.bulk_create(
            PartnerAccount(**side(guard), partner_station_no=f"H-{guard.station.station_no}") for guard in guards
        )
    for balance, amount in [
        (OPENING_PAID, opening_paid),
        (PARTNER_OPENING_PAID, partner_opening_paid),
        (OPENING_DEDUCTION, opening_deduction),
    ]:
        if amount:
            balance.record(dict.fromkeys(ids, fen(amount)), created_by="tester")
    pre_rents = rents if pre_rents is None else pre_rents
    put_bills(
        guards,
        rents=rents if platform else None,
        pre_rents=pre_rents if at_partner else None,
        deductions=deductions,
        refreshed=False,
    )
    if refreshed:
        refresh_accounts(dict.fromkeys(ids))
    return guards


def _owned_by(guard):
    return {"tenant_id": guard.tenant_id, "partner_id": guard.partner_id, "station_id": guard.station_id}


@transaction.atomic
def put_bills(accounts, *, rents=None, pre_rents=None, deductions=None, refreshed=True):
    """Add or replace bills of one account or several. A replaced partner bill counts as pushed again."""
    guards = accounts if isinstance(accounts, list) else [accounts]
    rents, pre_rents, deductions = rents or {}, pre_rents or {}, deductions or {}
    AccountGuard.objects.lock(guard.id for guard in guards)
    _upsert(Bill, guards, {month: [fen(rent)] for month, rent in rents.items()}, ["rent"])
    amounts = {month: [fen(amount), fen(deductions.get(month, 0))] for month, amount in pre_rents.items()}
    _upsert(PartnerBill, guards, amounts, ["pre_rent", "deduction_amount"], ", version = old.version + 1")
    if months := {*rents, *pre_rents}:
        link_bills([scope_id(guard.id, month) for guard in guards for month in months], tenant_id=guards[0].tenant_id)
        if refreshed:
            refresh_accounts({guard.id: min(months) for guard in guards})


def _upsert(model, guards, amounts_by_month, amount_columns, also_set=""):
    keys = dict.fromkeys(["id", "account_id", "bill_yearmonth", "tenant_id", "partner_org_id", "station_id"], "bigint")
    columns = keys | dict.fromkeys(amount_columns, "fen")
    given, params = sql.unnest(
        columns,
        [
            (scope_id(guard.id, month), guard.id, month, *_owned_by(guard).values(), *amounts)
            for guard in guards
            for month, amounts in amounts_by_month.items()
        ],
    )
    replaced = ", ".join(f"{name} = excluded.{name}" for name in amount_columns)
    sql.execute(
        f"INSERT INTO {model._meta.db_table} AS old ({', '.join(columns)}) SELECT * FROM {given} "
        f"ON CONFLICT (id) DO UPDATE SET {replaced}{also_set}",
        params,
    )


@transaction.atomic
def record_payment(account, month, amount, *, source=ResultSource.OFFLINE_IMPORT):
    """A payment fact outside any order. It settles no line."""
    reference = f"R{next(_numbers)}"
    AccountGuard.objects.lock([account.id])
    fact = PaymentFact(f"TEST:{reference}", scope_id(account.id, month), fen(amount), reference)
    PaymentResult.objects.record([fact], tenant_id=account.tenant_id, source=source)
    refresh_accounts({account.id: month})


def scope(account, month):
    """The stored difference row."""
    return Difference.objects.get(id=scope_id(account.id, month))


def statuses(account):
    rows = Difference.objects.filter(account_id=account.id).order_by("id")
    return dict(rows.values_list("share_month", "payment_status"))


def totals(account):
    """The stored platform account."""
    return Account.objects.get(pk=account.id)
