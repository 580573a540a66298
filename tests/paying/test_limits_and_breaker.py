import threading
from datetime import timedelta

import pytest

from asynctasks.attention import attention_list
from asynctasks.models import Task
from core import clock as business_clock
from payments.billing.models import ProjectCompany
from payments.rules.order_states import OrderStatus, PushStatus
from tests.support.billing import make_company
from tests.support.orders import approved_payout_order
from tests.support.races import in_background
from tests.support.treasury import (
    batches_of,
    built,
    connect_bank,
    control,
    findings,
    ledger,
    pay,
    run_tasks,
    states_of,
)
from treasury.gateways.signed_http import PerLineGateway
from treasury.models import GatewayConfig, GatewayRequest
from treasury.paying.tasks import PUSH
from treasury.rules import breaker
from treasury.rules.states import BatchPushStatus, HandleStatus, Stop


def stops(order):
    return [batch.stop_reason for batch in batches_of(order)]


def test_without_a_gateway_nothing_is_sent_until_one_is_configured(bank, actor, drain):
    order = approved_payout_order([10])
    drain()
    (batch,) = batches_of(order)
    assert (batch.handle_status, batch.stop_reason) == (HandleStatus.WAIT_DATA_FIX, Stop.NO_GATEWAY)
    assert [item.amount for item in attention_list(actor) if item.kind == "paused_order"] == [10]

    control("resume", order, actor)
    assert pay(order, bank).status == OrderStatus.PAID


def test_an_order_does_not_start_on_a_balance_that_covers_only_part_of_it(bank, actor, drain, settings):
    settings.PAYMENT_BATCH_SIZE = 1
    bank.behave(available_fen=25_00)
    order = pay(approved_payout_order([10, 20]), bank)
    assert (stops(order), bank.totals().payments) == ([Stop.FUNDS] * 2, 0)

    bank.behave(available_fen=30_00)
    control("resume", order, actor)
    drain()
    assert states_of(order) == {"PAY_SUCCESS": 2}


def test_a_wrong_paying_account_leaves_details_unsent_until_it_is_corrected(bank, actor, drain):
    company = make_company()
    bank.behave(closed_accounts=[company.pay_account_number])
    order = pay(approved_payout_order([10]), bank, reportsBalance=False)
    assert (states_of(order), stops(order)) == ({"WAIT_PUSH": 1}, [Stop.ACCOUNT_FAULT])
    assert ledger() == {"rent": 10, "payable": -10}

    ProjectCompany.objects.update(pay_account_number="110099990000")
    control("resume", order, actor)
    pay(order, bank)
    assert [entry.account for entry in bank.journal()] == ["110099990000"]


def test_a_batch_is_pushed_ten_times_and_then_waits_for_a_new_budget(bank, actor, clock, drain):
    bank.rule(fault="BUSY")
    order = pay(approved_payout_order([10]), bank)
    drain()
    assert (batches_of(order)[0].handle_status, bank.totals().requests["submit"]) == (HandleStatus.PUSH_FAIL, 1)

    for _ in range(12):
        clock.advance(hours=1, seconds=1)
        drain()
    assert (stops(order), states_of(order), bank.totals().requests["submit"]) == (
        [Stop.PUSH_LIMIT],
        {"WAIT_PUSH": 1},
        10,
    )
    assert Task.objects.get(task_type=PUSH.name).retry_count == 0

    bank.clear_rules()
    control("resume", order, actor)
    drain()
    assert states_of(order) == {"PAY_SUCCESS": 1}


def test_one_bad_batch_after_many_good_ones_pauses_the_rest_of_the_order(bank, actor, drain, settings):
    settings.PAYMENT_BATCH_SIZE = 4
    order = built(approved_payout_order([10] * 32))
    bad = batches_of(order)[5].batch_no
    bank.rule(batch_no=bad, positions=[1, 2], fate="REFUSE")
    bank.rule(batch_no=bad, positions=[3, 3], telling="SILENT")

    pay(order, bank, max_in_flight=1, breaker_minimum=3)
    assert states_of(order) == {"PAY_SUCCESS": 21, "PUSH_PAY_FAIL": 2, "SUSPENDED": 1, "WAIT_PUSH": 8}
    assert stops(order) == [None] * 6 + [Stop.BREAKER] * 2
    assert batches_of(order)[5].push_status == BatchPushStatus.PARTLY_PUSHED
    assert bank.totals().requests["query"] == 1

    control("resume", order, actor)
    drain()
    order.refresh_from_db()
    assert states_of(order) == {"PAY_SUCCESS": 29, "PUSH_PAY_FAIL": 2, "SUSPENDED": 1}
    assert (order.status, order.push_status, order.pushed_amount) == (
        OrderStatus.WAIT_PAY,
        PushStatus.PARTLY_PUSHED,
        290,
    )
    assert findings(actor.tenant_id) == []


def test_a_lost_answer_that_the_first_query_clears_up_pauses_nothing(bank, drain, settings):
    settings.PAYMENT_BATCH_SIZE = 2
    order = built(approved_payout_order([10] * 4))
    connect_bank(bank, breaker_minimum=1)
    bank.rule(fault="LOSE_ANSWER", times=1)

    drain(PUSH)
    assert (states_of(order), stops(order)) == ({"SUSPENDED": 2, "WAIT_PUSH": 2}, [None, None])

    drain()
    assert states_of(order) == {"PAY_SUCCESS": 4}


@pytest.mark.parametrize(
    ("outcomes", "trips"),
    [
        ([(19, 0)], False),
        ([(20, 80)], False),
        ([(21, 79)], True),
        ([(0, 1000), (500, 500)], True),
        ([(5, 0)] * 4 + [(0, 1000)], True),
        ([(10, 990)] * 50, False),
    ],
)
def test_the_breaker_needs_both_enough_bad_outcomes_and_their_share(outcomes, trips):
    assert breaker.order_trips(outcomes, percent=20, minimum=20) is trips


def test_a_gateway_that_stops_answering_pauses_other_orders_too(bank, actor, drain, settings):
    settings.PAYMENT_BATCH_SIZE = 1
    bank.behave(drops_repeats_seconds=0)
    bank.rule(fault="ERROR_AFTER")
    first = pay(approved_payout_order([1, 2, 3, 4]), bank)
    second = pay(approved_payout_order([5]), bank)
    assert states_of(first) == {"PAY_SUCCESS": 3, "WAIT_PUSH": 1}
    assert stops(first)[3:] == stops(second) == [Stop.GATEWAY_FAILING]

    bank.clear_rules()
    control("resume", second, actor)
    drain()
    assert (states_of(second), stops(first)[3]) == ({"PAY_SUCCESS": 1}, Stop.GATEWAY_FAILING)


def test_with_one_request_in_flight_other_workers_wait_and_batches_go_in_order(bank, drain, settings, monkeypatch):
    settings.PAYMENT_BATCH_SIZE = 1
    order = built(approved_payout_order([1, 2, 3]))
    connect_bank(bank, max_in_flight=1)
    at_the_bank, go_on, submit = threading.Event(), threading.Event(), PerLineGateway.submit

    def slow_submit(gateway, submission):
        at_the_bank.set()
        assert go_on.wait(30)
        return submit(gateway, submission)

    monkeypatch.setattr(PerLineGateway, "submit", slow_submit)
    first_worker = in_background(run_tasks)
    assert at_the_bank.wait(30)
    drain(PUSH)
    assert states_of(order) == {"SENDING": 1, "WAIT_PUSH": 2}

    go_on.set()
    assert first_worker.result(30) is None
    assert [entry.amount_fen for entry in bank.journal()] == [100, 200, 300]


def test_requests_beyond_the_rate_wait_their_turn(bank, drain):
    order = built(approved_payout_order([1]))
    connect_bank(bank, max_per_second=1, reportsBalance=False)
    gateway = GatewayConfig.objects.get()
    now = business_clock.now()
    recent = {"operation": "QUERY", "outcome": "ANSWERED", "deadline": now, "wall_time": now + timedelta(minutes=1)}
    GatewayRequest.objects.create(tenant_id=order.tenant_id, gateway=gateway, **recent)

    drain()
    assert states_of(order) == {"WAIT_PUSH": 1}

    GatewayRequest.objects.update(wall_time=now - timedelta(seconds=2))
    Task.objects.filter(task_type=PUSH.name).update(next_execute_time=now)
    drain()
    assert states_of(order) == {"PAY_SUCCESS": 1}
    assert [(row["operation"], row["count"]) for row in GatewayRequest.objects.latency(order.tenant_id)] == [
        ("PUSH", 1)
    ]
