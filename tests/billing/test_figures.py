"""Worked figures. Income starts in 202605, the cycle is MONTHLY_PREVIOUS and the current month is 202608."""

from decimal import Decimal

import pytest

from payments.billing.models import Bill, Overpayment, PartnerAccount, PartnerBill
from payments.refresh.accounts import assess_accounts
from tests.support.billing import (
    MAY_TO_AUGUST,
    make_account,
    make_partner,
    put_bills,
    record_payment,
    scope,
    statuses,
    totals,
)

MAY, JUNE, JULY, AUGUST = MAY_TO_AUGUST


@pytest.fixture
def partner(db):
    return make_partner()


def checks(account, *months):
    return [scope(account, month).pre_rent_check_result for month in months]


def room(account):
    return assess_accounts([account.id], AUGUST)[0].room_fen / Decimal(100)


def test_plain_account_owes_the_months_up_to_its_cutoff(partner):
    account = make_account(partner, rents=MAY_TO_AUGUST)

    stored = totals(account)
    assert (stored.current_payable_cutoff_month, stored.current_payable_amount) == (JULY, 300)
    assert (stored.withheld_unpaid_rent_amount, stored.bill_missing_flag) == (300, False)
    assert statuses(account) == dict.fromkeys(MAY_TO_AUGUST, 20)
    assert room(account) == 300


def test_deduction_lowers_what_is_withheld_but_not_the_payable(partner):
    account = make_account(partner, rents=MAY_TO_AUGUST, pre_rents=MAY_TO_AUGUST | {JULY: 70}, deductions={JULY: 30})

    assert (totals(account).current_payable_amount, totals(account).withheld_unpaid_rent_amount) == (300, 270)
    assert PartnerAccount.objects.get().latest_deduction_month == JULY
    assert scope(account, JULY).difference_amount == 0
    assert room(account) == 270


def test_deduction_past_the_cutoff_is_withheld_but_does_not_limit_the_order(partner):
    account = make_account(
        partner, rents=MAY_TO_AUGUST, pre_rents=MAY_TO_AUGUST | {AUGUST: 70}, deductions={AUGUST: 30}
    )

    assert totals(account).withheld_unpaid_rent_amount == 270
    assert checks(account, MAY, JUNE, JULY) == [10, 10, 10]
    assert room(account) == 300


def test_two_months_can_each_pass_the_check_on_one_balance(partner):
    account = make_account(partner, rents={MAY: 100, JUNE: 100}, pre_rents={MAY: 100, JUNE: 200})

    assert checks(account, MAY, JUNE) == [10, 10]
    assert room(account) == 200


def test_bill_above_the_available_rent_fails_the_check(partner):
    account = make_account(partner, rents={MAY: 100}, pre_rents={MAY: "100.01"})

    assert (scope(account, MAY).pre_rent_check_result, scope(account, MAY).partner_query_status) == (20, 30)


def test_partly_paid_bill_shows_the_rest_on_all_three_rows(partner):
    account = make_account(partner, rents={MAY: 100})
    record_payment(account, MAY, 40)

    may = scope(account, MAY)
    assert (may.current_payment_amount, may.cumulative_paid_amount, may.pre_rent_check_result) == (60, 40, 10)
    for row in (may, Bill.objects.get(), PartnerBill.objects.get()):
        assert (row.payment_status, row.status_rule, row.paid_amount) == (60, 8, 40)


def test_overpaid_bill_is_paid_and_listed_until_the_partner_bills_the_rest(partner):
    account = make_account(partner, rents={MAY: 100})
    record_payment(account, MAY, 120)

    assert (scope(account, MAY).payment_status, scope(account, MAY).current_payment_amount) == (50, -20)
    assert totals(account).withheld_unpaid_rent_amount == 0
    assert Overpayment.objects.get().amount == 20

    put_bills(account, pre_rents={MAY: 120})
    assert not Overpayment.objects.exists()


def test_platform_bill_alone_waits_for_the_partner_until_it_is_paid_offline(partner):
    account = make_account(partner, rents={MAY: 100}, pre_rents={})

    may = scope(account, MAY)
    assert (may.payment_status, may.pre_rent_check_result, may.current_payment_amount) == (99, 40, None)
    record_payment(account, MAY, 1)
    assert statuses(account) == {MAY: 50}


def test_gap_is_listed_and_no_bill_is_made_up(partner):
    account = make_account(partner, rents={MAY: 100, JULY: 100})

    assert (totals(account).bill_missing_flag, totals(account).bill_missing_months) == (True, "202606")
    assert list(statuses(account)) == [MAY, JULY]


def test_each_account_uses_its_own_opening_paid(partner):
    account = make_account(partner, rents=MAY_TO_AUGUST, opening_paid=100, partner_opening_paid=40, opening_deduction=5)

    assert (totals(account).paid_amount, totals(account).withheld_unpaid_rent_amount) == (100, 195)
    at_partner = PartnerAccount.objects.get()
    assert (at_partner.paid_amount, at_partner.withheld_unpaid_rent_amount) == (40, 255)
    assert checks(account, MAY, JUNE, JULY) == [20, 20, 10]


def test_rent_outside_the_income_period_is_not_payable(partner):
    account = make_account(partner, rents=MAY_TO_AUGUST | {202604: 100}, income_end=JUNE)

    assert (totals(account).current_payable_cutoff_month, totals(account).current_payable_amount) == (JUNE, 200)
    assert checks(account, 202604) == [20]


def test_partner_only_account_gets_paid_totals_and_keeps_its_withheld_amount(partner):
    account = make_account(partner, pre_rents={MAY: 100}, platform=False, partner_opening_paid=7)
    PartnerAccount.objects.update(withheld_unpaid_rent_amount=55)
    record_payment(account, MAY, 10)

    stored = PartnerAccount.objects.get()
    assert (stored.paid_amount, stored.withheld_unpaid_rent_amount) == (17, 55)
    assert (scope(account, MAY).pre_rent_check_result, scope(account, MAY).cumulative_paid_amount) == (30, 17)


def test_quarterly_check_sums_the_whole_quarter_and_a_later_bill_reaches_back(db):
    account = make_account(make_partner(payment_cycle="QUARTERLY"), rents={MAY: 100}, pre_rents={MAY: 200})
    assert checks(account, MAY) == [20]

    put_bills(account, rents={JUNE: 100})
    assert checks(account, MAY) == [10]
    assert totals(account).current_payable_cutoff_month == JUNE
