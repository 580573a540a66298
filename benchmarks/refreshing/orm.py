"""The `orm` baseline: a transaction per account, and a save per row that changed. It uses the product's rules."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Any

from django.db import models, transaction
from django.utils import timezone

from benchmarks.refreshing.accounts import CURRENT_MONTH
from core.money import from_fen, to_fen
from payments.billing.models import AccountGuard, Bill, Difference, PartnerBill, PaymentResult, ScopeGuard
from payments.orders.models import OrderLine
from payments.rules.conclusions import Conclusions, conclude
from payments.rules.cycles import Cycle
from payments.rules.scopes import FIRST_MONTH, LAST_MONTH, scope_id
from payments.rules.totals import AccountFacts, Series, partner_totals, platform_totals


def refresh(account_ids: Sequence[int], from_month: int) -> None:
    for account_id in account_ids:
        _refresh_account(account_id, from_month)


@transaction.atomic
def _refresh_account(account_id: int, from_month: int) -> None:
    guards = AccountGuard.objects.select_for_update(of=["self"]).select_related("account", "partner_account", "partner")
    guard = guards.get(id=account_id)
    every = (scope_id(account_id, FIRST_MONTH), scope_id(account_id, LAST_MONTH))
    selected = (scope_id(account_id, from_month), every[1])
    facts = _facts(guard, every)
    bills = Bill.objects.filter(id__range=selected).in_bulk()
    partner_bills = PartnerBill.objects.filter(id__range=selected).in_bulk()
    if OrderLine.objects.filter(scope_id__range=selected).exists():
        raise NotImplementedError("The benchmark's accounts have no orders.")
    for difference in Difference.objects.filter(id__range=selected):
        bill, partner_bill = bills[difference.id], partner_bills[difference.id]
        fresh = conclude(facts, difference.share_month, has_platform_bill=True, pre_rent=to_fen(partner_bill.pre_rent))
        _save_scope(bill, partner_bill, difference, fresh)
    _save_totals(guard, facts)


def _facts(guard: AccountGuard, scopes: tuple[int, int]) -> AccountFacts:
    account = guard.account
    deducting = PartnerBill.objects.filter(id__range=scopes).exclude(deduction_amount=0)
    return AccountFacts(
        Cycle.of(guard.partner.payment_cycle),
        account.income_start_month,
        account.income_end_month,
        to_fen(account.opening_paid_amount),
        to_fen(guard.partner_account.opening_paid_amount),
        to_fen(account.opening_deduction_amount),
        _series(Bill.objects.filter(id__range=scopes), "rent"),
        _series(deducting, "deduction_amount"),
        _series(PaymentResult.objects.filter(scope_id__range=scopes), "amount"),
        Series(),
    )


def _series(rows: models.QuerySet[Any], amount: str) -> Series:
    found: list[tuple[int, Decimal]] = sorted(rows.values_list("bill_yearmonth", amount))
    return Series([month for month, _ in found], [to_fen(yuan) for _, yuan in found])


def _save_scope(bill: Bill, partner_bill: PartnerBill, difference: Difference, fresh: Conclusions) -> None:
    status = {
        "payment_status": fresh.status.value,
        "status_rule": fresh.rule.value,
        "paid_amount": from_fen(fresh.paid),
    }
    if difference.payment_status != fresh.status:
        status["payment_status_time"] = timezone.now()
    checks = {
        "cumulative_paid_amount": from_fen(fresh.cumulative_paid),
        "current_payment_amount": from_fen(fresh.to_pay),
        "pre_rent_check_result": fresh.check.value,
        "partner_query_status": fresh.query_status.value,
    }
    if any([_save(bill, status), _save(partner_bill, status), _save(difference, status | checks)]):
        ScopeGuard.objects.filter(id=difference.id).update(version=models.F("version") + 1)


def _save_totals(guard: AccountGuard, facts: AccountFacts) -> None:
    cutoff = facts.cutoff(CURRENT_MONTH)
    platform = platform_totals(facts, cutoff)
    due = {
        "current_payable_cutoff_month": cutoff,
        "current_payable_amount": from_fen(platform.payable),
        "bill_missing_flag": platform.missing_months is not None,
        "bill_missing_months": platform.missing_months,
    }
    for row, totals, own in [
        (guard.account, platform, due),
        (guard.partner_account, partner_totals(facts, cutoff, 0), {}),
    ]:
        shared = {
            "cumulative_deduction_amount": from_fen(totals.deduction),
            "payment_result_paid_amount": from_fen(totals.result_paid),
            "paid_amount": from_fen(totals.paid),
            "withheld_unpaid_rent_amount": from_fen(totals.withheld),
        }
        _save(row, shared | own)


def _save(row: models.Model, values: dict[str, Any]) -> bool:
    changed = [name for name, value in values.items() if getattr(row, name) != value]
    for name in changed:
        setattr(row, name, values[name])
    row.save(update_fields=changed)
    return bool(changed)
