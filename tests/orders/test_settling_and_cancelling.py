import pytest
from django.db import IntegrityError, transaction

from asynctasks.attention import attention_list
from asynctasks.models import Task
from core.errors import Conflict
from payments.billing.models import ResultSource
from payments.orders import cancellation, from_bills
from payments.orders.cancellation import cancel_order
from payments.orders.from_bills import order_bills
from payments.orders.models import BillLock, FollowUpLock, Order, OrderCompany, OrderLine, Tally
from payments.orders.offline import mark_failed
from payments.orders.requests import BillRequest, Terms
from payments.orders.settlement import LineOutcome, settle_lines
from payments.orders.tasks import ROLL_UP, SIDE_EFFECT
from payments.rules.order_states import LineResult, OrderStatus, PushStatus
from tests.support.billing import (
    MAY_TO_AUGUST,
    make_account,
    make_accounts,
    make_company,
    make_partner,
    record_payment,
    statuses,
)
from tests.support.imports import load
from tests.support.orders import (
    approve,
    approved_order,
    approved_payout_order,
    give_verdict,
    lines_of,
    make_order,
    make_payout_order,
    order_findings,
    reject,
    run_order_tasks,
    settle,
)
from tests.support.races import together
from treasury.models import Detail
from treasury.rules.states import DetailStatus

MAY, JUNE, JULY, AUGUST = MAY_TO_AUGUST


@pytest.fixture
def account(db):
    return make_account(make_partner(), "S1", rents=MAY_TO_AUGUST)


def results(order):
    return [line.result and LineResult(line.result).name for line in lines_of(order)]


def test_an_order_is_paid_only_when_its_last_line_is_and_a_return_reopens_it(account):
    make_account(account.partner, rents={MAY: 50}, company=make_company("C002"))
    order = approved_order(account.partner)

    settle(order, {1: 100, 2: 100, 4: 50})
    assert (order.status, order.paid_amount, BillLock.objects.count()) == (OrderStatus.WAIT_PAY, 250, 1)
    settle(order, {3: 100, 4: 50})
    assert (order.status, order.paid_amount) == (OrderStatus.PAID, 350)
    settle(order, {1: 0, 2: 60})

    assert (order.status, results(order)) == (OrderStatus.PARTLY_PAID, ["FAILED", "PARTLY_PAID", "PAID", "PAID"])
    assert dict(order.companies.values_list("company_no", "paid_amount")) == {"C001": 160, "C002": 50}
    assert statuses(account) == {MAY: 70, JUNE: 60, JULY: 50, AUGUST: 20}
    assert order_findings(order.tenant_id) == []


def test_lines_settled_side_by_side_and_twice_are_rolled_up_once_each(db, drain):
    order = approved_payout_order([1, 2, 3, 4])

    def paying(line):
        return transaction.atomic(lambda: settle_lines(order, [LineOutcome(line.id, int(line.amount * 100))]))

    assert together(*map(paying, lines_of(order) * 2)) == [{}] * 8
    assert order_findings(order.tenant_id) == []
    drain(ROLL_UP)

    order.refresh_from_db()
    assert (order.status, order.settled_count, order.paid_amount, Tally.objects.count()) == (OrderStatus.PAID, 4, 10, 0)


def test_the_database_refuses_a_result_above_the_amount_or_before_approval(db):
    unreviewed, approved = make_payout_order([1]), approved_payout_order([2])

    for order, paid_fen in [(unreviewed, 100), (approved, 201)]:
        with pytest.raises(IntegrityError), transaction.atomic():
            settle_lines(order, [LineOutcome(lines_of(order)[0].id, paid_fen)])


def test_offline_lines_are_settled_by_imported_payments_or_marked_failed(account, actor, api):
    record_payment(account, JUNE, 30)
    order = approved_order(account.partner, offline=True)
    load(actor, "offline-payments", "P001,S1,202605,120,R1", "P001,S1,202606,40,R2")
    assert [line.paid_amount for line in lines_of(order)] == [100, 40, 0]
    with pytest.raises(Conflict, match="Mark its other lines"):
        cancel_order(order.id, reason="Too late", actor=actor)
    with pytest.raises(Conflict, match="Line 1 is not awaiting"):
        mark_failed(order.id, [1, 3], reason="A slip", actor=actor)

    path = f"/api/v1/payment-orders/{order.id}/fail-lines"
    shown = api("treasurer").post(path, {"lineNos": [3], "reason": "Card closed"}).json()

    assert (shown["status"], results(order)) == ("PARTLY_PAID", ["PAID", "PARTLY_PAID", "FAILED"])
    assert (statuses(account), BillLock.objects.count()) == ({MAY: 50, JUNE: 60, JULY: 70, AUGUST: 20}, 0)


def test_an_offline_payment_imported_during_review_settles_its_line_at_approval(account, actor):
    order = make_order(account.partner, offline=True, to_month=MAY)
    load(actor, "offline-payments", "P001,S1,202605,100,R1")
    assert results(order) == [None]

    assert approve(order).status == OrderStatus.PAID


@pytest.mark.parametrize("reach", [lambda order: order, give_verdict, reject, approve])
def test_cancelling_frees_the_bills_of_an_order_of_any_size(account, actor, monkeypatch, reach):
    monkeypatch.setattr(cancellation, "LINES_PER_STEP", 2)
    order = make_order(account.partner)
    reach(order)

    cancel_order(order.id, reason="Not this month", actor=actor)
    assert (BillLock.objects.count(), order_findings(order.tenant_id)) == (1, [])
    run_order_tasks()

    assert cancel_order(order.id, reason="Again", actor=actor).status == OrderStatus.CANCELLED
    assert (set(statuses(account).values()), BillLock.objects.count(), order_findings(order.tenant_id)) == ({20}, 0, [])
    assert make_order(account.partner).payable_amount == 300


def test_an_order_that_is_cancelled_halfway_through_assembly_stops_and_holds_nothing(account, actor, monkeypatch):
    make_accounts(account.partner, 2, rents=MAY_TO_AUGUST)
    monkeypatch.setattr(from_bills, "ACCOUNTS_PER_STEP", 1)
    order = order_bills(account.partner_id, AUGUST, BillRequest(), Terms(), actor=actor)
    write_bills = from_bills.write_bills

    def cancel_after_this_step(*arguments):
        write_bills(*arguments)
        transaction.on_commit(lambda: cancel_order(order.id, reason="Wrong month", actor=actor))

    monkeypatch.setattr(from_bills, "write_bills", cancel_after_this_step)
    run_order_tasks()

    order.refresh_from_db()
    assert (order.status, order.line_count, BillLock.objects.count()) == (OrderStatus.CANCELLED, 3, 0)


def test_cancel_races_batch_building_and_one_side_wins(account, actor, drain):
    order = approved_order(account.partner)

    cancelled, _ = together(lambda: cancel_order(order.id, reason="Stop", actor=actor), lambda: drain(SIDE_EFFECT))

    order.refresh_from_db()
    unsent = Detail.objects.filter(status=DetailStatus.WAIT_PUSH).count()
    found = (order.status, order.push_status, unsent, BillLock.objects.count())
    if isinstance(cancelled, Conflict):
        assert found == (OrderStatus.WAIT_PAY, PushStatus.PUSHING, 3, 3)
    else:
        assert found == (OrderStatus.CANCELLED, PushStatus.NOT_PUSHED, 0, 0)


def test_each_rule_of_verify_sees_its_own_kind_of_damage(account):
    order = approved_order(account.partner)
    may, june, july = lines_of(order)
    damages = [
        ("order_totals_differ", lambda: OrderLine.objects.filter(pk=june.pk).update(amount=99)),
        ("order_totals_differ", lambda: OrderCompany.objects.update(paid_amount=1)),
        ("order_totals_differ", lambda: Order.objects.update(settled_count=1)),
        ("lock_outlives_line", lambda: Order.objects.update(status=OrderStatus.CANCELLED)),
        ("lock_outlives_line", lambda: FollowUpLock.objects.create(root_line=may, order=order)),
        ("line_without_lock", lambda: BillLock.objects.filter(line=july).delete()),
        ("side_effect_missing", lambda: Task.objects.filter(task_type=SIDE_EFFECT.name).delete()),
        ("paid_above_approval", lambda: record_payment(account, AUGUST, 1, source=ResultSource.TREASURY_RESERVED)),
    ]

    assert order_findings(order.tenant_id) == []
    for rule, damage in damages:
        with transaction.atomic():
            damage()
            assert rule in order_findings(order.tenant_id)
            transaction.set_rollback(True)


def test_orders_that_need_a_person_are_on_the_attention_list_until_dealt_with(account, actor):
    def kinds():
        return sorted((item.kind, item.amount) for item in attention_list(actor) if item.kind.startswith("order_"))

    rejected = reject(make_order(account.partner, to_month=MAY))
    approved_order(account.partner, offline=True)
    make_payout_order([5])
    duplicate = make_payout_order([5])
    assert kinds() == [
        ("order_awaits_approval", 5),
        ("order_awaits_offline_payment", 200),
        ("order_rejected", 100),
        ("order_suspected_duplicate", 5),
    ]

    for order in (rejected, duplicate):
        cancel_order(order.id, reason="Dropped", actor=actor)
    assert [kind for kind, _ in kinds()] == ["order_awaits_approval", "order_awaits_offline_payment"]
