from decimal import Decimal

import pytest
from django.db import IntegrityError
from hypothesis import given, settings
from hypothesis import strategies as st

from core.errors import Conflict, InvalidInput
from payments.billing.models import AccountGuard, PartnerAccount
from payments.orders import from_bills
from payments.orders.from_bills import order_bills
from payments.orders.models import Assembly, BillLock, Order
from payments.orders.requests import BillRequest, Terms
from payments.orders.tasks import ASSEMBLE
from payments.rules.order_lines import Plan
from payments.rules.order_states import LockStatus, OrderStatus
from payments.rules.ordering import AccountState, BillState, Hold, Party, Wish, plan_account
from payments.rules.scopes import month_of, scope_id
from payments.rules.status import PaymentStatus, RentCheck
from tests.support.billing import (
    MAY_TO_AUGUST,
    make_account,
    make_accounts,
    make_company,
    make_partner,
    put_bills,
    record_payment,
    scope,
    statuses,
)
from tests.support.orders import approved_order, lines_of, make_order, settle
from tests.support.races import together

MAY, JUNE, JULY, AUGUST = MAY_TO_AUGUST


@pytest.fixture
def partner(db):
    return make_partner()


def verdicts(order):
    return [(line.bill_yearmonth, line.amount, line.unqualified_reason) for line in lines_of(order)]


def left_out(order):
    return [(month_of(entry.scope_id), entry.reason) for entry in order.left_out.order_by("id")]


def test_a_plain_order_pays_may_to_july_and_leaves_august(partner):
    account = make_account(partner, rents=MAY_TO_AUGUST)

    order = make_order(partner)

    assert (order.status, order.payable_amount) == (OrderStatus.IN_REVIEW, 300)
    assert left_out(order) == [(AUGUST, "AFTER_CUTOFF")]
    assert statuses(account) == {MAY: 30, JUNE: 30, JULY: 30, AUGUST: 20}
    assert set(BillLock.objects.values_list("lock_status", flat=True)) == {LockStatus.RESERVED}
    line = lines_of(order)[0]
    assert (scope(account, MAY).locked_payment_order_id, scope(account, MAY).locked_order_bill_id) == (
        order.id,
        line.id,
    )
    assert line.payee_card == account.partner_account.payee_card


@pytest.mark.parametrize(("month", "paid"), [(JULY, 270), (AUGUST, 300)])
def test_a_deduction_counts_only_up_to_the_cutoff(partner, month, paid):
    make_account(partner, rents=MAY_TO_AUGUST, pre_rents=MAY_TO_AUGUST | {month: 70}, deductions={month: 30})

    order = make_order(partner)

    assert (order.payable_count, order.payable_amount, order.unqualified_count) == (3, paid, 0)


def test_one_balance_claimed_twice_pays_only_the_older_month(partner):
    make_account(partner, rents={MAY: 100, JUNE: 100}, pre_rents={MAY: 100, JUNE: 200})

    assert verdicts(make_order(partner)) == [(MAY, 100, None), (JUNE, 200, "ACCOUNT_CAP_EXCEEDED")]


def test_what_another_open_order_holds_comes_off_the_cap(partner):
    make_account(partner, rents={MAY: 100, JUNE: 100}, pre_rents={MAY: 100, JUNE: 200})

    assert verdicts(make_order(partner, from_month=JUNE)) == [(JUNE, 200, None)]
    second = make_order(partner)

    assert verdicts(second) == [(MAY, 100, "ACCOUNT_CAP_EXCEEDED")]
    assert left_out(second) == [(JUNE, "IN_ANOTHER_ORDER")]


def test_a_partly_paid_bill_is_ordered_for_the_rest_and_an_overpaid_one_not_at_all(partner):
    partly, overpaid = make_accounts(partner, 2, rents={MAY: 100})
    record_payment(partly, MAY, 40)
    record_payment(overpaid, MAY, 120)

    assert verdicts(make_order(partner)) == [(MAY, 60, None)]


def test_settled_months_are_passed_over_unless_named_or_opened_again(partner):
    settled, raised, unpushed = make_accounts(partner, 3, rents={MAY: 100, JUNE: 100})
    for account in (settled, raised, unpushed):
        record_payment(account, MAY, 100)
        record_payment(account, JUNE, 100)
    put_bills([raised], rents={MAY: 130}, pre_rents={MAY: 130}, refreshed=False)
    put_bills([unpushed], rents={JULY: 100})
    put_bills([settled], rents={JULY: 100}, pre_rents={JULY: 100})

    named = make_order(partner, scope_ids=[scope_id(settled.id, MAY), scope_id(settled.id, JULY)])
    rest = make_order(partner)

    assert (verdicts(named), left_out(named)) == ([(JULY, 100, None)], [(MAY, "NOTHING_TO_PAY")])
    assert verdicts(rest) == [(MAY, 30, None)]
    assert left_out(rest) == [(JULY, "IN_ANOTHER_ORDER"), (JULY, "PARTNER_BILL_MISSING")]


def test_each_kind_of_fault_makes_a_line_unqualified_with_its_reason(partner):
    make_account(partner, rents={MAY: 100}, pre_rents={MAY: 101})
    make_account(partner, pre_rents={MAY: 100}, platform=False)
    other_card, no_name = make_accounts(partner, 2, rents={MAY: 100})
    PartnerAccount.objects.filter(pk=other_card.id).update(payee_card="6222000011112222")
    PartnerAccount.objects.filter(pk=no_name.id).update(payee_name="")

    order = make_order(partner)

    reasons = [reason for _, _, reason in verdicts(order)]
    assert reasons == ["RENT_CHECK_FAILED", "SMALL_BILL_MISSING", "PAYEE_MISMATCH", "PAYEE_MISSING"]
    assert (order.payable_count, order.unqualified_amount, BillLock.objects.count()) == (0, 401, 4)


def test_a_partner_may_be_paid_without_a_platform_bill_up_to_its_cutoff(db):
    partner = make_partner(pay_without_platform_bill=True)
    own_company = make_company("C002")
    make_account(partner, pre_rents={JULY: 80, AUGUST: 80}, platform=False, company=own_company)
    make_account(partner, rents={MAY: 100, JULY: 100}, pre_rents={MAY: 100, JUNE: 100, JULY: 100})
    no_company = make_account(partner, pre_rents={JULY: 5}, platform=False)
    PartnerAccount.objects.filter(pk=no_company.id).update(company=None)

    order = make_order(partner)

    assert dict(order.companies.values_list("company_no", "payable_amount")) == {"C002": 80, "C001": 300}
    assert verdicts(order)[-1] == (JULY, 5, "COMPANY_MISSING")


def test_bills_named_by_id_are_each_taken_or_reported(partner):
    account = make_account(partner, rents=MAY_TO_AUGUST, pre_rents={MAY: 100, JUNE: 100})
    record_payment(account, MAY, 100)
    held = make_account(partner, rents={MAY: 100})
    AccountGuard.objects.filter(pk=held.id).update(hold_reason="A dispute")
    foreign = make_account(make_partner("P002"), rents={MAY: 100})
    named = [scope_id(account.id, month) for month in (202604, MAY, JUNE, JULY)]

    order = make_order(partner, scope_ids=[*named, scope_id(held.id, MAY), scope_id(foreign.id, MAY)])

    assert verdicts(order) == [(JUNE, 100, None)]
    reasons = [reason for _, reason in left_out(order)]
    assert reasons == ["NO_SUCH_BILL", "NOTHING_TO_PAY", "PARTNER_BILL_MISSING", "ACCOUNT_ON_HOLD", "NO_SUCH_BILL"]


def test_a_filter_takes_only_its_stations_or_companies(partner):
    make_accounts(partner, ["A", "B"], rents={MAY: 100})
    make_account(partner, "C", rents={MAY: 100}, company=make_company("C002"))

    assert [line.station_no for line in lines_of(make_order(partner, station_nos=["B"]))] == ["B"]
    assert [line.station_no for line in lines_of(make_order(partner, company_nos=["C002"]))] == ["C"]


def test_an_order_is_decided_from_facts_that_no_refresh_has_stored_yet(partner):
    account = make_account(partner, rents={MAY: 100})
    put_bills(account, pre_rents={MAY: 55}, refreshed=False)

    assert verdicts(make_order(partner)) == [(MAY, 55, None)]


def test_a_card_other_than_the_one_last_paid_is_pointed_out(partner):
    moved, _ = make_accounts(partner, 2, rents=MAY_TO_AUGUST)
    settle(approved_order(partner, to_month=MAY), {1: 100, 2: 100})
    for side in (moved.account, moved.partner_account):
        type(side).objects.filter(pk=moved.id).update(payee_card="6222000011112222")

    order = make_order(partner, to_month=JUNE)

    assert [(line.warning, line.unqualified_reason) for line in lines_of(order)] == [
        ("CARD_CHANGED", None),
        (None, None),
    ]
    assert order.warning_count == 1


@pytest.mark.parametrize(
    ("choice", "code"),
    [
        ({"station_nos": []}, "invalid_selection"),
        ({"scope_ids": [1], "from_month": MAY}, "invalid_selection"),
        ({"from_month": JULY, "to_month": MAY}, "invalid_selection"),
        ({"station_nos": ["S1", "typo"]}, "station_missing"),
        ({"company_nos": ["typo"]}, "company_missing"),
        ({"from_month": AUGUST}, "nothing_to_order"),
    ],
)
def test_an_unclear_or_empty_choice_makes_no_order(partner, choice, code):
    make_account(partner, "S1", rents=MAY_TO_AUGUST)

    with pytest.raises((InvalidInput, Conflict)) as refusal:
        make_order(partner, **choice)

    assert (refusal.value.code, Order.objects.count()) == (code, 0)


def test_a_line_of_more_than_1000_parts_is_refused_when_the_order_is_made(db):
    partner = make_partner(split_amount=Decimal("0.10"))
    account = make_account(partner, rents={MAY: "100.01"})

    with pytest.raises(InvalidInput, match="more than 1000 payments"):
        make_order(partner)
    assert (statuses(account), BillLock.objects.count()) == ({MAY: 20}, 0)

    put_bills(account, pre_rents={MAY: 100})
    assert make_order(partner).payable_amount == 100


def test_two_orders_ask_for_the_same_bill_at_once_and_one_gets_it(partner):
    make_account(partner, rents={MAY: 100})

    results = together(lambda: make_order(partner), lambda: make_order(partner))

    (winner,) = [result for result in results if isinstance(result, Order)]
    (refusal,) = [result for result in results if isinstance(result, Conflict)]
    assert "1 IN_ANOTHER_ORDER" in str(refusal)
    lock = BillLock.objects.get()
    assert lock.order_id == winner.id
    with pytest.raises(IntegrityError):
        lock.save(force_insert=True)


def test_a_large_order_goes_on_after_a_crash_without_repeating_a_line(partner, actor, drain, clock, monkeypatch):
    make_accounts(partner, 7, rents=MAY_TO_AUGUST)
    monkeypatch.setattr(from_bills, "ACCOUNTS_PER_STEP", 2)
    write_bills = from_bills.write_bills

    def crash_in_the_third_step(order, plan):
        write_bills(order, plan)
        if order.line_count > 12:
            raise ConnectionError

    order = order_bills(partner.id, AUGUST, BillRequest(), Terms(), actor=actor)
    with monkeypatch.context() as patched:
        patched.setattr(from_bills, "write_bills", crash_in_the_third_step)
        assert drain(ASSEMBLE, failures=True).failed == 1
    order.refresh_from_db()
    assert (order.status, order.line_count) == (OrderStatus.ASSEMBLING, 12)

    clock.advance(seconds=120)
    drain(ASSEMBLE)

    order.refresh_from_db()
    assert (order.status, order.payable_amount, order.left_out_count) == (OrderStatus.IN_REVIEW, 2100, 7)
    assert [line.line_no for line in lines_of(order)] == list(range(1, 22))
    assert (BillLock.objects.count(), Assembly.objects.count()) == (21, 0)


def test_a_large_order_that_must_be_refused_is_cancelled_with_the_cause_and_frees_its_bills(db, monkeypatch):
    partner = make_partner(split_amount=Decimal("0.01"))
    accounts = make_accounts(partner, 3, rents={MAY: 100})
    monkeypatch.setattr(from_bills, "ACCOUNTS_PER_STEP", 2)

    order = make_order(partner)

    assert order.status == OrderStatus.CANCELLED
    assert "more than {limit} payments" in order.failure["template"]
    assert (BillLock.objects.count(), statuses(accounts[0])) == (0, {MAY: 20})


@settings(max_examples=200, derandomize=True, deadline=None, database=None)
@given(st.integers(-100, 900), st.lists(st.tuples(st.integers(1, 400), st.booleans()), max_size=8))
def test_payable_lines_and_other_orders_never_hold_more_than_the_balance(room, months):
    bills = {
        MAY + index: BillState(PaymentStatus.UNPAID, fen, 0, RentCheck.PASSED, 1)
        for index, (fen, _) in enumerate(months)
    }
    holds = {MAY + index: Hold(7, fen) for index, (fen, held) in enumerate(months) if held}
    party = Party(1, "S1", None, "张三", "62221", 1, "H1", "张三", "62221", "", None)
    plan = Plan()

    account = AccountState(party, 202612, room, bills, holds, None)
    plan_account(plan, account, dict.fromkeys(bills, Wish()), order_id=8, without_platform_bill=False)

    paid = sum(line.amount_fen for line in plan.lines if not line.unqualified_reason)
    left = room - sum(hold.claimed for hold in holds.values())
    assert paid <= max(left, 0)
    assert all(line.amount_fen > left - paid for line in plan.lines if line.unqualified_reason)
    assert len(plan.lines) + len(plan.omissions) == len(months)
