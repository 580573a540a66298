import pytest
from django.db import OperationalError, transaction

from asynctasks.attention import attention_list
from asynctasks.controls import control_task
from asynctasks.models import Task
from core import clock as business_clock
from core import sql
from core.models import Installation
from payments.orders.models import BillLock
from tests.support.billing import make_account, make_partner, statuses
from tests.support.orders import approved_order, approved_payout_order
from tests.support.races import in_background
from tests.support.treasury import (
    batches_of,
    built,
    connect_bank,
    control,
    details_of,
    findings,
    ledger,
    pay,
    run_tasks,
    states_of,
)
from treasury.gateways.base import GatewayKind
from treasury.gateways.signed_http import PerLineGateway, SignedHttpGateway
from treasury.models import Batch, Break, Detail
from treasury.moves import move_details, moves_to
from treasury.paying import pushing
from treasury.paying.tasks import PUSH, QUERY, request_pushes
from treasury.rules.breaks import BreakKind
from treasury.rules.states import Cause, DetailStatus


def submits(bank):
    return bank.totals().requests.get("submit", 0)


def let_days_pass(clock, drain):
    for _ in range(12):
        clock.advance(hours=13)
        drain()


@pytest.mark.parametrize("drops_repeats", [True, False])
@pytest.mark.parametrize("fault", ["LOSE_ANSWER", "ERROR_AFTER", "GARBAGE"])
def test_a_lost_answer_is_suspended_and_a_retry_pays_nobody_twice(bank, actor, drain, fault, drops_repeats):
    partner = make_partner()
    account = make_account(partner, rents={202605: 100})
    order = built(approved_order(partner))
    bank.behave(drops_repeats_seconds=86400 * drops_repeats)
    connect_bank(bank)
    bank.rule(fault=fault, times=1)

    drain(PUSH)
    assert states_of(order) == {"SUSPENDED": 1}
    assert (statuses(account)[202605], BillLock.objects.count()) == (40, 1)
    assert ledger() == {"rent": 100, "suspense": -100}

    control("resume", order, actor)
    request_pushes(batches_of(order))
    drain()
    assert states_of(order) == {"PAY_SUCCESS": 1}
    assert (submits(bank), bank.totals().payments, statuses(account)[202605]) == (1, 1, 50)
    assert findings(actor.tenant_id) == []


def test_the_database_is_lost_after_the_bank_accepts_and_recovery_only_queries(bank, clock, drain, monkeypatch):
    order = built(approved_payout_order([10, 20]))
    bank.behave(drops_repeats_seconds=0)
    connect_bank(bank)
    submit = PerLineGateway.submit

    def submit_then_lose_the_connection(gateway, submission):
        answer = submit(gateway, submission)
        backend = sql.value("SELECT pg_backend_pid()")
        in_background(lambda: sql.value("SELECT pg_terminate_backend(%s, 5000)", [backend])).result()
        return answer

    with monkeypatch.context() as patch:
        patch.setattr(PerLineGateway, "submit", submit_then_lose_the_connection)
        assert isinstance(drain(PUSH, failures=True).last_error, OperationalError)
    assert states_of(order) == {"SENDING": 2}

    clock.advance(minutes=2)
    drain()
    assert states_of(order) == {"PAY_SUCCESS": 2}
    assert (submits(bank), bank.totals().payments) == (1, 2)


@pytest.mark.parametrize("drops_repeats", [True, False])
def test_a_request_that_arrives_after_not_found_is_paid_once(bank, clock, drain, drops_repeats):
    order = approved_payout_order([10])
    bank.rule(fault="HOLD_REQUEST", times=1)
    bank.behave(drops_repeats_seconds=86400 * drops_repeats)
    pay(order, bank)
    assert states_of(order) == {"PAY_SUCCESS" if drops_repeats else "SUSPENDED": 1}

    bank.release_held()
    clock.advance(seconds=20)
    drain()

    assert states_of(order) == {"PAY_SUCCESS": 1}
    assert (bank.totals().payments, bank.double_payments()) == (1, [])


def test_not_found_fails_a_payment_only_once_no_request_can_be_honoured(bank, tenant, clock, drain):
    order = approved_payout_order([10])
    bank.rule(fault="HOLD_REQUEST", times=1)
    bank.behave(drops_repeats_seconds=0)
    pay(order, bank)
    clock.advance(minutes=9)
    drain()
    assert [(detail.reason, detail.taken) for detail in details_of(order)] == [("NOT_FOUND", False)]

    clock.advance(minutes=2)
    drain()
    bank.release_held()

    assert (states_of(order), details_of(order)[0].reason) == ({"PAY_FAIL": 1}, "NEVER_RECEIVED")
    assert bank.totals().payments == 0
    assert findings(tenant.id) == []


def test_at_a_bank_that_promises_nothing_an_unknown_payment_waits_for_a_person(bank, actor, clock, drain):
    order = approved_payout_order([10])
    bank.rule(fault="LOSE_REQUEST", times=1)
    bank.behave(drops_repeats_seconds=0, enforces_not_after=False)
    pay(order, bank)

    let_days_pass(clock, drain)

    assert states_of(order) == {"SUSPENDED": 1}
    assert (submits(bank), bank.totals().requests["query"]) == (1, 10)
    assert [item.amount for item in attention_list(actor) if item.kind == "unknown_payments"] == [10]


def test_a_refused_resend_proves_nothing(bank, drain):
    order = approved_payout_order([10])
    bank.rule(fault="LOSE_REQUEST", nth=1)
    bank.rule(fate="REFUSE")

    pay(order, bank)

    assert (submits(bank), states_of(order)) == (2, {"SUSPENDED": 1})


def test_nothing_is_sent_again_for_an_account_that_went_on_hold(bank, drain):
    partner = make_partner()
    account = make_account(partner, rents={202605: 100})
    order = built(approved_order(partner))
    connect_bank(bank)
    bank.rule(fault="LOSE_REQUEST", times=1)
    drain(PUSH)
    type(account).objects.filter(id=account.id).update(hold_reason="a death")

    drain()

    assert (submits(bank), states_of(order)) == (1, {"SUSPENDED": 1})


def test_under_a_restore_hold_nothing_is_sent_and_absence_proves_nothing(bank, clock, drain):
    lost = built(approved_payout_order([10]))
    connect_bank(bank)
    bank.rule(fault="LOSE_REQUEST", times=1)
    drain(PUSH)
    unsent = built(approved_payout_order([20]))
    Installation.objects.update(restore_hold_since=business_clock.now())

    clock.advance(hours=1)
    drain(PUSH, QUERY)

    assert (states_of(lost), states_of(unsent), submits(bank)) == ({"SUSPENDED": 1}, {"WAIT_PUSH": 1}, 1)


def test_a_worker_that_wakes_after_the_takeover_pays_nobody_and_writes_nothing(bank, tenant, clock, drain, monkeypatch):
    order = built(approved_payout_order([10]))
    bank.behave(drops_repeats_seconds=0)
    connect_bank(bank)
    submit = PerLineGateway.submit

    def frozen_before_the_call(gateway, submission):
        clock.advance(minutes=11)
        Task.objects.take_over_expired(tenant.id)
        in_background(run_tasks).result()
        assert states_of(order) == {"PAY_FAIL": 1}
        return submit(gateway, submission)

    monkeypatch.setattr(PerLineGateway, "submit", frozen_before_the_call)
    drain(PUSH)

    assert (states_of(order), submits(bank), bank.totals().payments) == ({"PAY_FAIL": 1}, 1, 0)
    assert findings(tenant.id) == []


def test_an_answer_is_kept_when_recording_it_meets_a_busy_lock(bank, drain, monkeypatch):
    order = built(approved_payout_order([10]))
    connect_bank(bank)
    bank.rule(fate="REFUSE")
    apply_answer, tries = pushing.apply_answer, []

    def busy_once(*arguments):
        if not tries:
            tries.append(1)
            sql.execute("DO $$ BEGIN RAISE lock_not_available; END $$")
        apply_answer(*arguments)

    monkeypatch.setattr(pushing, "apply_answer", busy_once)
    drain(PUSH)

    assert states_of(order) == {"PUSH_PAY_FAIL": 1}


@pytest.mark.parametrize("telling", ["OTHER_AMOUNT", "OTHER_PAYEE"])
def test_an_answer_about_another_payment_opens_a_break(bank, telling):
    order = approved_payout_order([10, 20])
    bank.rule(positions=[1, 1], telling=telling)

    pay(order, bank)

    assert states_of(order) == {"SUSPENDED": 1, "PAY_SUCCESS": 1}
    assert list(Break.objects.values_list("kind", "detail")) == [(BreakKind.ANSWER_DIFFERS, details_of(order)[0].id)]


def test_an_answer_that_contradicts_a_settled_payment_opens_a_break(bank, actor, drain, monkeypatch):
    order = built(approved_payout_order([10]))
    connect_bank(bank, GatewayKind.BATCH_PAYMENT)
    drain(PUSH)
    query = SignedHttpGateway.query

    def settled_during_the_call(gateway, *arguments):
        with transaction.atomic():
            batch = Batch.objects.lock(batches_of(order)[0].id)
            moves = moves_to(DetailStatus.PAY_FAIL, Detail.objects.parts(batch.id))
            move_details(batch, moves, cause=Cause.MANUAL_SETTLEMENT, actor=actor)
        return query(gateway, *arguments)

    monkeypatch.setattr(SignedHttpGateway, "query", settled_during_the_call)
    drain()

    assert states_of(order) == {"PAY_FAIL": 1}
    assert Break.objects.get().kind == BreakKind.ANSWER_CONTRADICTS


def test_ten_queries_span_a_day_even_when_run_by_hand_and_resuming_grants_more(bank, actor, clock, drain):
    order = approved_payout_order([10])
    bank.rule(fate="PAY_LATER")
    pay(order, bank)
    task = Task.objects.get(task_type=QUERY.name)
    for _ in range(11):
        control_task("trigger", task.id, actor=actor, reason="impatient")
        drain()
    assert (bank.totals().requests["query"], states_of(order)) == (9, {"WAIT_QUERY": 1})

    clock.advance(hours=24)
    drain()
    assert (bank.totals().requests["query"], details_of(order)[0].reason) == (10, "QUERY_LIMIT")

    bank.settle()
    control("resume", order, actor)
    drain()
    assert states_of(order) == {"PAY_SUCCESS": 1}
