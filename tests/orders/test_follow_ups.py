import pytest
from django.db import IntegrityError, transaction

from core.errors import Conflict
from payments.orders import follow_ups
from payments.orders.cancellation import cancel_order
from payments.orders.models import FollowUpLock, Order
from payments.orders.requests import ReissueRequest, Terms
from payments.orders.resubmission import resubmit_order
from payments.orders.settlement import LineOutcome, settle_lines
from payments.rules.order_states import OrderStatus
from payments.rules.ordering import Payee
from tests.support.billing import MAY_TO_AUGUST, make_account, make_partner, record_payment, statuses
from tests.support.orders import (
    approve,
    approved_order,
    approved_payout_order,
    lines_of,
    make_order,
    order_findings,
    reject,
    run_order_tasks,
    settle,
)
from tests.support.races import together
from tests.support.treasury import findings, ledger, paid_payout_order, pay
from treasury.models import Break

MAY, JUNE, JULY, AUGUST = MAY_TO_AUGUST


@pytest.fixture
def again(actor):
    def follow_up(order, *line_nos):
        request = ReissueRequest(line_nos=list(line_nos) or None)
        made = follow_ups.reissue(order.id, request, Terms(), reason="Try again", actor=actor)
        run_order_tasks()
        return Order.objects.get(pk=made.pk)

    return follow_up


@pytest.fixture
def payroll(db):
    """Line 1 is paid, 2 has failed, 3 is paid in part, and nothing is known of 4."""
    order = approved_payout_order([100, 200, 300, 400])
    settle(order, {1: 100, 2: 0, 3: 250})
    return order


def amounts(order):
    return [line.amount for line in lines_of(order)]


def test_the_unpaid_rest_is_previewed_and_reissued_to_a_corrected_payee(payroll, api):
    operator, path = api("operator"), f"/api/v1/payment-orders/{payroll.id}/reissue"
    choice = {"payees": [{"lineNo": 2, "payeeName": "员工2", "payeeCard": "6222 0000 1111 2222"}]}

    preview = operator.post(f"{path}-preview", choice).json()
    assert (preview["count"], preview["amount"], Order.objects.count()) == (2, "250.00", 1)
    confirmed = choice | {"expectedCount": 2, "expectedAmount": "250.00", "reason": "New card"}
    assert operator.post(path, confirmed | {"expectedAmount": "200"}).json()["code"] == "total_differs"
    made = operator.post(path, confirmed).json()

    assert (made["status"], made["followUpOfId"]) == ("IN_REVIEW", payroll.id)
    corrected, rest = lines_of(Order.objects.get(pk=made["id"]))
    assert (corrected.amount, corrected.payee_card, corrected.warning) == (200, "6222000011112222", "PAYEE_CORRECTED")
    assert (rest.amount, rest.payee_card, rest.warning) == (50, lines_of(payroll)[2].payee_card, None)
    assert operator.post(path, confirmed).status_code == 409
    assert operator.post(f"{path}-preview", {}).json()["leftOut"] == {"FOLLOWED_UP": 2}


def test_a_line_that_is_paid_unknown_reversed_or_disputed_is_refused_with_the_reason(payroll, again):
    _, failed, partly, _ = lines_of(payroll)
    with transaction.atomic():
        settle_lines(payroll, [LineOutcome(partly.id, 25000, reversed_fen=5000)])
    Break.objects.create(
        tenant_id=payroll.tenant_id, kind="PAID_TWICE", batch_no="B", reference="B1", root_line_id=failed.id, amount=1
    )

    for line_no, reason in enumerate(["NOTHING_TO_PAY", "OPEN_BREAK", "NOTHING_TO_PAY", "NOT_SETTLED"], 1):
        with pytest.raises(Conflict, match=f"Line {line_no} cannot be re-issued: {reason}"):
            again(payroll, line_no)
    assert Order.objects.count() == 1


def test_two_people_reissue_one_line_at_once_and_it_has_one_follow_up(payroll, again):
    made = together(lambda: again(payroll, 2), lambda: again(payroll, 2))

    assert sorted(type(each).__name__ for each in made) == ["Conflict", "Order"]
    with pytest.raises(IntegrityError):
        FollowUpLock.objects.take(payroll.id, [lines_of(payroll)[1].id])


def test_a_chain_of_follow_ups_never_pays_more_than_its_first_line(payroll, again, actor, monkeypatch):
    monkeypatch.setattr(follow_ups, "LINES_PER_STEP", 1)
    cancel_order(again(payroll).id, reason="Wrong card", actor=actor)
    second = approve(again(payroll), excluded={2: "Has left"})
    settle(second, {1: 120})
    monkeypatch.undo()

    third = approve(again(second))
    assert (amounts(third), amounts(again(payroll))) == ([80], [50])
    settle(third, {1: 80})

    for order, line_no in [(payroll, 2), (second, 1), (third, 1)]:
        with pytest.raises(Conflict):
            again(order, line_no)
    assert order_findings(payroll.tenant_id) == []


def test_a_line_fails_a_new_order_pays_its_bill_and_the_old_line_is_refused(again):
    partner = make_account(make_partner(), rents={MAY: 100}).partner
    old = approved_order(partner)
    settle(old, {1: 0})
    new = make_order(partner)
    with pytest.raises(Conflict, match="IN_ANOTHER_ORDER"):
        again(old, 1)

    settle(approve(new), {1: 100})

    with pytest.raises(Conflict, match="FOLLOWED_UP"):
        again(old, 1)
    with pytest.raises(Conflict, match="Nothing can be ordered"):
        again(old)


def test_failed_bills_go_through_their_locks_and_review_for_what_is_still_owed(again, actor):
    account = make_account(make_partner(), rents=MAY_TO_AUGUST)
    old = approved_order(account.partner)
    settle(old, {1: 0, 2: 0, 3: 30})
    record_payment(account, MAY, 25)

    follow_up = reject(again(old))
    assert (amounts(follow_up), statuses(account)[JUNE]) == ([75, 100, 70], 30)
    record_payment(account, JUNE, 100)
    follow_up = approve(resubmit_order(follow_up.id, actor=actor))
    assert (amounts(follow_up), FollowUpLock.objects.count()) == ([75, 70], 2)
    settle(follow_up, {1: 75, 2: 70})

    assert (follow_up.status, FollowUpLock.objects.count()) == (OrderStatus.PAID, 0)
    assert (statuses(account), order_findings(old.tenant_id)) == ({MAY: 50, JUNE: 50, JULY: 50, AUGUST: 20}, [])


def test_a_payment_that_the_bank_refused_reaches_the_corrected_card_once(bank, actor):
    closed_card = "6222020200003333444"
    bank.rule(cards=[closed_card], fate="REFUSE")
    first = paid_payout_order(bank, [100, ("李四", closed_card, 200)])
    request = ReissueRequest(payees={2: Payee("李四", "6222000011112222", "")})

    follow_up = pay(approve(follow_ups.reissue(first.id, request, Terms(), reason="New card", actor=actor)), bank)

    assert (first.status, follow_up.status, follow_up.paid_amount) == (OrderStatus.PARTLY_PAID, OrderStatus.PAID, 200)
    assert follow_ups.preview_reissue(first.id, ReissueRequest(), actor=actor).count == 0
    assert (ledger()["bank"], findings(actor.tenant_id)) == (-300, [])
