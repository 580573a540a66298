import json
from datetime import timedelta

import pytest

from asynctasks.attention import attention_list
from asynctasks.models import OutboxRecord, Task
from core import clock as business_clock
from core.errors import InvalidInput, NotFound
from core.installation import serial_prefix, set_maintenance
from payments.billing.models import AccountGuard, PartnerAccount, PaymentResult
from payments.imports.importing import import_file
from payments.orders.cancellation import cancel_order
from payments.orders.models import BillLock, OrderCompany
from payments.orders.tasks import SIDE_EFFECT
from payments.rules.order_states import LineResult, OrderStatus, PushStatus
from tests.support.billing import (
    make_account,
    make_accounts,
    make_company,
    make_partner,
    put_bills,
    record_payment,
    statuses,
)
from tests.support.orders import approved_order, approved_payout_order, lines_of
from tests.support.treasury import (
    batches_of,
    built,
    connect_bank,
    details_of,
    findings,
    ledger,
    paid_order,
    pay,
    states_of,
)
from treasury.gateways.base import GatewayKind
from treasury.models import BatchStep, Detail
from treasury.paying import building, filling
from treasury.paying.notify import BATCHES_BUILT_TOPIC, receive_batches_built
from treasury.paying.tasks import PUSH
from treasury.rules import serials
from treasury.rules.states import DetailStatus, HandleStatus


@pytest.mark.parametrize("kind", [GatewayKind.TJB_PAYMENT, GatewayKind.BATCH_PAYMENT])
def test_a_month_is_paid_and_written_back(bank, tenant, kind):
    partner = make_partner()
    account = make_account(partner, "S1", rents={202605: 100, 202606: 100, 202607: 100, 202608: 100})

    order = paid_order(bank, partner, kind=kind)

    assert (order.status, order.paid_amount) == (OrderStatus.PAID, 300)
    assert (order.push_status, order.pushed_amount) == (PushStatus.PUSHED, 300)
    assert statuses(account) == {202605: 50, 202606: 50, 202607: 50, 202608: 20}
    assert [entry.memo for entry in bank.journal()] == [f"电站S1 {month}租金" for month in (202605, 202606, 202607)]
    assert ledger() == {"rent": 300, "bank": -300}
    assert not BillLock.objects.exists()
    steps = BatchStep.objects.of_detail(details_of(order)[0].id)
    accepted = ["WAIT_QUERY"] if kind is GatewayKind.BATCH_PAYMENT else []
    assert [DetailStatus(step.to_status).name for step in steps] == ["WAIT_PUSH", "SENDING", *accepted, "PAY_SUCCESS"]
    assert findings(tenant.id) == []


@pytest.mark.parametrize("batch_size", [1000, 1])
def test_a_split_line_is_settled_only_after_all_its_parts(bank, tenant, clock, drain, settings, batch_size):
    settings.PAYMENT_BATCH_SIZE = batch_size
    partner = make_partner(split_amount=1000)
    account = make_account(partner, rents={202605: 1200, 202606: 500})
    order = built(approved_order(partner))
    details = details_of(order)
    assert [detail.amount for detail in details] == [1000, 200, 500]
    bank.rule(serials=[details[1].serial], fate="FAIL_LATER")

    pay(order, bank)
    assert [line.result for line in lines_of(order)] == [None, LineResult.PAID]
    assert statuses(account)[202605] == 40

    bank.settle()
    clock.advance(minutes=1)
    drain()
    first = lines_of(order)[0]
    assert (first.result, first.paid_amount, first.result_reason) == (LineResult.PARTLY_PAID, 1000, "BANK_FAILED")
    assert statuses(account) == {202605: 60, 202606: 50}
    assert sorted(PaymentResult.objects.values_list("amount", flat=True)) == [0, 500, 1000]
    assert findings(tenant.id) == []


def test_a_build_that_breaks_off_goes_on_with_the_same_serials(tenant, clock, drain, settings, monkeypatch):
    settings.PAYMENT_BATCH_SIZE = 4
    monkeypatch.setattr(building, "LINES_PLANNED_PER_STEP", 5)
    monkeypatch.setattr(filling, "DETAILS_PER_STEP", 3)
    partner = make_partner()
    for company_no in ("C1", "C2", "C1"):
        make_account(partner, rents={202605: 1, 202606: 2, 202607: 3}, company=make_company(company_no))
    order = approved_order(partner)
    with monkeypatch.context() as patch:
        patch.setattr(building, "_release", lambda order, batches: 1 / 0)
        drain(SIDE_EFFECT, failures=True)
    assert {batch.handle_status for batch in batches_of(order)} == {HandleStatus.BUILDING}
    assert not Task.objects.filter(task_type=PUSH.name).exists()

    clock.advance(minutes=2)
    assert built(order).push_status == PushStatus.PUSHING

    def batch_no(company_no, index):
        return serials.batch_no(serial_prefix(), order.order_no, 1, 1, company_no, index)

    expected = [(batch_no("C1", 1), 4), (batch_no("C1", 2), 2), (batch_no("C2", 1), 3)]
    assert [detail.serial for detail in details_of(order)] == [
        f"{number}{position:04d}" for number, size in expected for position in range(1, size + 1)
    ]
    assert findings(tenant.id) == []


def test_an_order_cancelled_halfway_through_its_build_leaves_nothing_to_send(actor, clock, drain, monkeypatch):
    order = approved_payout_order([10, 20])
    with monkeypatch.context() as patch:
        patch.setattr(building, "_release", lambda order, batches: 1 / 0)
        drain(SIDE_EFFECT, failures=True)

    cancel_order(order.id, reason="wrong file", actor=actor)
    clock.advance(minutes=2)
    drain()

    assert states_of(order) == {"CANCELLED": 2}
    assert ledger() == {}
    assert findings(actor.tenant_id) == []


def test_a_missing_company_entry_fails_the_build_and_says_so(db, drain):
    order = approved_payout_order([10])
    OrderCompany.objects.all().delete()

    drain()

    task = Task.objects.get(task_type=SIDE_EFFECT.name)
    assert task.is_exhausted
    assert "no entry for company" in task.message["template"]
    assert batches_of(order) == []


def test_building_waits_for_maintenance_and_sending_for_its_time(bank, actor, clock, drain):
    order = approved_payout_order([10], pay_not_before=business_clock.now() + timedelta(days=1))
    set_maintenance(True, actor=actor, reason="new rules")
    assert states_of(pay(order, bank)) == {}

    set_maintenance(False, actor=actor, reason="done")
    clock.advance(minutes=1)
    drain()
    (record,) = OutboxRecord.objects.filter(topic=BATCHES_BUILT_TOPIC)
    assert record.message == {"requestparams": {"sourcePaymentOrderId": order.id}}
    receive_batches_built(json.dumps(record.message).encode())
    Task.objects.filter(task_type=PUSH.name).update(next_execute_time=business_clock.now())
    drain()
    assert states_of(order) == {"WAIT_PUSH": 1}

    clock.advance(days=1)
    drain()
    assert states_of(order) == {"PAY_SUCCESS": 1}


def test_a_kafka_message_wakes_the_orders_pushes_and_a_broken_one_is_refused(bank, drain):
    order = built(approved_payout_order([10]))
    connect_bank(bank)
    Task.objects.filter(task_type=PUSH.name).update(next_execute_time=business_clock.now() + timedelta(hours=1))
    with pytest.raises(InvalidInput):
        receive_batches_built(b'{"requestparams": {}}')
    with pytest.raises(NotFound):
        receive_batches_built(b'{"requestparams": {"sourcePaymentOrderId": 999999}}')

    receive_batches_built(b'{"requestparams": {"sourcePaymentOrderId": "%d"}}' % order.id)
    drain()

    assert states_of(order) == {"PAY_SUCCESS": 1}


CHANGES = {
    "PAYEE_CHANGED": lambda account: PartnerAccount.objects.filter(pk=account.id).update(payee_card="6222999999999999"),
    "ACCOUNT_ON_HOLD": lambda account: AccountGuard.objects.filter(id=account.id).update(hold_reason="a dispute"),
    "OVER_LIMIT": lambda account: record_payment(account, 202605, 1),
    "LOCK_LOST": lambda account: BillLock.objects.filter(line__station_id=account.station_id).delete(),
}


@pytest.mark.parametrize(("reason", "after_build"), [*((reason, True) for reason in CHANGES), ("PAYEE_CHANGED", False)])
def test_what_changes_between_approval_and_sending_holds_that_payment_back(bank, actor, reason, after_build):
    partner = make_partner()
    changed, other = make_accounts(partner, 2, rents={202605: 100})
    order = approved_order(partner)
    if after_build:
        built(order)
    CHANGES[reason](changed)

    pay(order, bank)

    held, paid = details_of(order)
    assert (held.status, held.reason, held.position) == (DetailStatus.CANCELLED, reason, 1)
    assert [entry.serial for entry in bank.journal()] == [paid.serial]
    assert (statuses(other)[202605], order.status) == (50, OrderStatus.PARTLY_PAID)
    assert not BillLock.objects.exists()
    assert [(item.count, item.amount) for item in attention_list(actor) if item.kind == "held_lines"] == [(1, 100)]


def test_parts_are_sent_only_as_far_as_a_lowered_bill_has_room(bank, clock, settings):
    settings.PAYMENT_BATCH_SIZE = 1
    partner = make_partner(split_amount=100)
    account = make_account(partner, rents={202605: 300})
    order = built(approved_order(partner))
    put_bills(account, pre_rents={202605: 250})
    bank.rule(fate="PAY_LATER")

    pay(order, bank)

    assert states_of(order) == {"WAIT_QUERY": 2, "CANCELLED": 1}
    assert Detail.objects.get(status=DetailStatus.CANCELLED).reason == "OVER_LIMIT"


def test_an_offline_payment_is_booked_once(actor, drain, tmp_path):
    make_account(make_partner(), "S1", rents={202605: 100})
    file = tmp_path / "paid.csv"
    file.write_text("partner_no,station_no,month,amount,reference\nP001,S1,202605,40,R1\n")

    for _ in range(2):
        import_file("offline-payments", file, actor=actor)
        drain()

    assert ledger() == {"rent": 40, "bank": -40}
    assert findings(actor.tenant_id) == []
