"""The pure rules: the status table, cycles, cutoff windows, replacement and PREPARED."""

import pytest

from core.errors import InvalidInput
from partners.cycles import PaymentCycle
from payments.rules.conclusions import conclude, order_facts
from payments.rules.cycles import Cycle, PartnerCycles, checked_pay_months, cutoff_month
from payments.rules.order_states import LineResult, LineStatus, LineType, OrderStatus
from payments.rules.prepared import Readiness, judge_prepared
from payments.rules.strategies import Selection, Strategy
from payments.rules.totals import AccountFacts, Series

MAY = 202605


def account(*, paid=0, offline=False, cycle="MONTHLY_PREVIOUS", income_start=MAY):
    payments = Series([MAY], [paid])
    return AccountFacts(
        cycle=cycle and Cycle.of(cycle),
        income_start=income_start,
        income_end=None,
        opening_paid=0,
        partner_opening_paid=0,
        opening_deduction=0,
        rents=Series([MAY], [100]),
        deductions=Series(),
        payments=payments,
        offline_payments=payments if offline else Series(),
    )


def line(order_status, *, locked=False, result=None, unqualified=False, version=1):
    approved = order_status not in (OrderStatus.ASSEMBLING, OrderStatus.IN_REVIEW, OrderStatus.REJECTED)
    kind = LineType.UNQUALIFIED if unqualified else LineType.PAYABLE
    verdict = LineStatus.UNQUALIFIED_EFFECTIVE if unqualified else LineStatus.REVIEW_APPROVED
    status = verdict if approved else LineStatus.UNREVIEWED
    return (1, 2, 3, order_status, approved, kind, status, result, locked, version, "PAYEE_MISSING", None)


def concluded(*lines, pre_rent=100, history=False, version=1, **facts):
    return conclude(
        account(**facts),
        MAY,
        has_platform_bill=True,
        pre_rent=pre_rent,
        bill_version=version,
        history=history,
        orders=order_facts(lines),
    )


FAILED_LINE = line(OrderStatus.PAY_FAILED, result=LineResult.FAILED)

STATUS_TABLE = {
    "history wins over a lock": (concluded(line(OrderStatus.IN_REVIEW, locked=True), history=True), 0, 50),
    "being assembled": (concluded(line(OrderStatus.ASSEMBLING, locked=True)), 1, 30),
    "in review, even if paid": (concluded(line(OrderStatus.IN_REVIEW, locked=True), paid=100), 1, 30),
    "rejected": (concluded(line(OrderStatus.REJECTED, locked=True)), 1, 30),
    "approved, one part paid": (concluded(line(OrderStatus.WAIT_PAY, locked=True), paid=40), 2, 40),
    "platform only, paid offline": (concluded(pre_rent=None, paid=1, offline=True), 3, 50),
    "platform only": (concluded(pre_rent=None), 4, 99),
    "platform only, paid otherwise": (concluded(pre_rent=None, paid=1), 4, 99),
    "zero rent": (concluded(pre_rent=0, paid=5), 5, 10),
    "awaiting without a lock": (concluded(line(OrderStatus.WAIT_PAY)), 6, 40),
    "paid exactly": (concluded(FAILED_LINE, paid=100), 7, 50),
    "partly paid wins over a failure": (concluded(FAILED_LINE, paid=99), 8, 60),
    "failed": (concluded(FAILED_LINE), 9, 70),
    "untouched": (concluded(), 10, 20),
    "reversed is not failed": (concluded(line(OrderStatus.PAY_FAILED, result=LineResult.REVERSED)), 10, 20),
    "the lock of a cancelled order": (concluded(line(OrderStatus.CANCELLED, locked=True)), 10, 20),
    "the lock of an unqualified line": (concluded(line(OrderStatus.WAIT_PAY, locked=True, unqualified=True)), 10, 20),
}


@pytest.mark.parametrize("case", STATUS_TABLE)
def test_first_matching_rule_gives_the_status(case):
    conclusions, rule, status = STATUS_TABLE[case]
    assert (conclusions.rule, conclusions.status) == (rule, status)


def test_unqualified_verdict_stands_until_the_bill_is_pushed_again_or_passed():
    refused = line(OrderStatus.NO_NEED_PAY, unqualified=True)

    standing = concluded(refused)
    assert (standing.unqualified.reason, standing.query_status) == ("PAYEE_MISSING", 30)
    pushed_again = concluded(refused, version=2, pre_rent=500)
    assert (pushed_again.unqualified, pushed_again.check, pushed_again.query_status) == (None, 20, 10)
    passed_later = concluded(refused, line(OrderStatus.WAIT_PAY, locked=True))
    assert (passed_later.unqualified, passed_later.query_status) == (None, 20)
    assert concluded(refused, line(OrderStatus.IN_REVIEW, locked=True)).unqualified


def test_rent_check_is_empty_where_the_cycle_is_unknown():
    assert concluded(cycle=None).check is None


@pytest.mark.parametrize(
    ("cycle", "pay_months", "cutoff"),
    [
        ("MONTHLY_PREVIOUS", (), 202607),
        ("MONTHLY_CURRENT", (), 202608),
        ("QUARTERLY", (), 202606),
        ("HALF_YEARLY", (), 202606),
        ("YEARLY", (), 202512),
        ("QUARTERLY", (2, 5, 8, 11), 202607),
        ("YEARLY", (9,), 202508),
        ("GENERATED_BILLS", (), 202611),
    ],
)
def test_cycle_turns_august_into_its_cutoff(cycle, pay_months, cutoff):
    assert cutoff_month(Cycle.of(cycle, pay_months), 202608, None, 202611) == cutoff
    assert cutoff_month(Cycle.of(cycle, pay_months), 202608, 202501, 202611) == 202501


def test_composite_cycle_needs_both_filing_mode_and_share_rule():
    cycles = PartnerCycles.of("COMPOSITE", [], [{"filing_mode": "A", "share_rule": "X", "cycle": "YEARLY"}])

    assert cycles.for_account("A", "X").kind == "YEARLY"
    assert [cycles.for_account("A", None), cycles.for_account(None, "X"), cycles.for_account("B", "X")] == [None] * 3


@pytest.mark.parametrize("months", [[1, 4, 7], [1, 1, 7, 10], [0, 4, 7, 10], [1, 4, 7, 13]])
def test_quarterly_cycle_refuses_anything_but_four_pay_months(months):
    with pytest.raises(InvalidInput):
        checked_pay_months(PaymentCycle.QUARTERLY, months)


MONTHS = [202605, 202606, 202607, 202608, 202609]


@pytest.mark.parametrize(
    ("facts", "old", "months", "takes_nothing_to_pay"),
    [
        ({}, None, MONTHS[:3], True),
        ({"cycle": None}, 202606, MONTHS[:2], False),
        ({}, 202605, [202606, 202607], True),
        ({}, 202609, [202608, 202609], False),
        ({}, 202607, MONTHS[:3], False),
        ({"cycle": None}, None, [], False),
        ({"income_start": None}, None, MONTHS[:4], False),
    ],
    ids=["no old", "no new", "forward", "back", "same", "neither", "partner only"],
)
def test_cutoff_change_selects_its_window(facts, old, months, takes_nothing_to_pay):
    window = Selection().window(1, account(**facts), current_month=202608, old_cutoff=old)

    assert [month for month in MONTHS if window.first <= month <= window.last] == months
    if months:
        assert window.statuses - {None} == {20, 30, 40, 60, 70, 99} | ({10} if takes_nothing_to_pay else set())


def test_options_add_paid_scopes_and_drop_those_with_nothing_to_pay():
    selection = Selection(include_paid=True, include_nothing_to_pay=False)
    statuses = selection.window(1, account(), current_month=202608, old_cutoff=None).statuses
    assert (50 in statuses, 10 in statuses) == (True, False)


def test_cycle_change_selects_up_to_the_current_month():
    selection = Selection(Strategy.PARTNER_PAYMENT_CYCLE_CHANGE)
    window = selection.window(1, account(), current_month=202608, old_cutoff=202605)
    assert (window.last, 10 in window.statuses, 50 in window.statuses) == (202608, True, False)


def test_a_selection_covers_another_only_when_it_takes_all_its_scopes():
    every, from_june = Selection(Strategy.FROM_MONTH), Selection(Strategy.FROM_MONTH, 202606)
    by_cutoff, cycle = Selection(), Selection(Strategy.PARTNER_PAYMENT_CYCLE_CHANGE)
    july = Selection(Strategy.EXACT_FACT_CHANGE, fact_months={1: {202607}})

    assert all(every.covers(older, same_month=False) for older in (every, from_june, by_cutoff, july))
    assert from_june.covers(july, same_month=False)
    assert by_cutoff.covers(by_cutoff, same_month=True)
    assert not by_cutoff.covers(by_cutoff, same_month=False)
    not_covered = [(from_june, every), (from_june, by_cutoff), (by_cutoff, every), (every, cycle), (cycle, cycle)]
    assert not any(newer.covers(older, same_month=True) for newer, older in not_covered)
    assert not by_cutoff.covers(Selection(include_paid=True), same_month=True)


@pytest.mark.parametrize(
    ("stored", "age", "verdict"),
    [
        (5, 9999, Readiness.ACTIVATE),
        (6, 0, Readiness.OVERTAKEN),
        (4, 3600, Readiness.WAIT),
        (4, 3601, Readiness.NEVER_COMMITTED),
        (None, 999_999, Readiness.WAIT),
    ],
)
def test_prepared_refresh_is_judged_by_version_then_age(stored, age, verdict):
    assert judge_prepared(expected_version=5, stored_version=stored, age_seconds=age) is verdict
