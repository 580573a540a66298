import dataclasses
import hashlib
import json
import socket

import pytest

from asynctasks.attention import attention_list
from asynctasks.models import Task
from asynctasks.states import TaskStatus
from partners import delivery
from partners.models import DeliveryTry, Endpoint, ExternalLog
from partners.outcomes import LogStatus
from payments.notices import pages
from payments.notices.resending import resend_notice
from payments.notices.results import notice_of
from payments.orders.models import OrderLine, ReviewProgress
from sandbox.partner.server import Behaviour
from tests.support.billing import make_accounts, make_partner
from tests.support.commands import run_command
from tests.support.orders import approve, make_order
from tests.support.partner import connect


class WorkerDied(BaseException):
    pass


@pytest.fixture
def partner(db):
    partner = make_partner()
    make_accounts(partner, ["S1", "S2", "S3"], rents={202607: 100}, income_start=202607)
    return partner


@pytest.fixture
def order(partner):
    return approve(make_order(partner, offline=True), excluded={2: "Disputed roof"})


@pytest.fixture
def closed_port():
    """Bound and not listening, so that nothing else can be there."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


def task():
    return Task.objects.get(task_data__sideEffectType="PARTNER_BILL_REVIEW_RESULT_PUSH")


def needs_attention(actor):
    return [item.subject_id for item in attention_list(actor) if item.kind == "undelivered_notice"]


def test_the_partner_is_told_every_verdict_once(partner, order, partner_server, drain, actor, api):
    connect(partner, partner_server)
    drain()

    request_no = hashlib.sha256(f"PARTNER_BILL_REVIEW_RESULT:{order.id}:1:1:{partner.id}".encode()).hexdigest()
    (receipt,) = partner_server.receipts.all()
    assert (receipt.request_no, receipt.request_id) == (request_no, request_no[:10])
    bills = json.loads(partner_server.last_notice)["billList"]
    assert [(bill["seqNo"], bill["partnerQueryStatus"], bill["amount"]) for bill in bills] == [
        (1, 20, "100.00"),
        (2, 30, "100.00"),
        (3, 20, "100.00"),
    ]
    assert (bills[1]["reason"], bills[1]["remark"]) == ("EXCLUDED_BY_REVIEWER", "Disputed roof")
    log = ExternalLog.objects.get()
    assert (log.log_type, log.status, task().task_status, needs_attention(actor)) == (50, 20, TaskStatus.SUCCESS, [])
    again = api("operator").post(f"/api/v1/notices/{log.id}/resend", {"reason": "Once more"})
    assert (again.status_code, again.json()["code"]) == (409, "notice_delivered")


@pytest.mark.parametrize(
    ("stored", "status", "outcome"),
    [
        (None, LogStatus.SUCCESS, "SKIPPED"),
        ({"url": " "}, LogStatus.SUCCESS, "SKIPPED"),
        ({"enabled": False}, LogStatus.SUCCESS, "SKIPPED"),
        ({"url": "not an address"}, LogStatus.FAIL, "NOT_SENT"),
        ({"aes_key": ""}, LogStatus.FAIL, "NOT_SENT"),
    ],
)
def test_a_notice_with_no_usable_address_waits_for_an_operator(
    partner, order, partner_server, drain, actor, stored, status, outcome
):
    if stored:
        connect(partner, partner_server)
        Endpoint.objects.update(**stored)
    drain()
    assert (ExternalLog.objects.get().status, notice_of(order).outcome) == (status, outcome)
    assert (task().task_status, partner_server.receipts.all()) == (TaskStatus.SUCCESS, [])
    assert needs_attention(actor) == [order.id] * (status == LogStatus.FAIL)

    connect(partner, partner_server, enabled=True)
    status, shown = run_command("notices", "resend", order.order_no, "--reason", "Set up now")
    assert (status, shown["outcome"], needs_attention(actor)) == (0, "DELIVERED", [])


@pytest.mark.parametrize(
    ("behaviour", "outcome"),
    [
        (each, "REFUSED" if each is Behaviour.REFUSE else "UNKNOWN")
        for each in Behaviour
        if each is not Behaviour.ACCEPT
    ],
)
def test_a_refused_or_unknown_notice_goes_again_only_when_an_operator_asks(
    partner, order, partner_server, drain, clock, api, monkeypatch, behaviour, outcome
):
    connect(partner, partner_server)
    partner_server.behave(behaviour)
    with monkeypatch.context() as patch:
        if behaviour is Behaviour.STAY_SILENT:
            patch.setattr(delivery, "LIMITS", dataclasses.replace(delivery.LIMITS, read_seconds=0.2))
        drain()
    clock.advance(days=1)
    drain()
    client = api("operator")
    shown = client.get(f"/api/v1/payment-orders/{order.id}/notice").json()
    assert (shown["outcome"], shown["canResend"], task().task_status) == (outcome, True, TaskStatus.SUCCESS)

    address = f"/api/v1/notices/{shown['noticeId']}"
    assert api("viewer").post(f"{address}/resend", {"reason": "Agreed"}).status_code == 403
    assert [client.post(f"{address}/resend", {"reason": "Agreed"}).status_code for _ in range(2)] == [202, 202]
    drain()
    first, second = partner_server.receipts.all()
    assert first == second
    tries = client.get(f"{address}/tries").json()["results"]
    assert [(each["outcome"], each["askedBy"] == "system") for each in tries] == [(outcome, True), ("DELIVERED", False)]


def test_an_idempotent_partner_gets_an_unknown_notice_again_by_itself(partner, order, partner_server, drain, clock):
    connect(partner, partner_server, idempotent=True)
    partner_server.behave(Behaviour.LOSE_ANSWER)
    drain(failures=True)
    assert (notice_of(order).outcome, task().retry_count) == ("UNKNOWN", 1)
    clock.advance(minutes=2)
    drain()
    assert (notice_of(order).outcome, len(partner_server.receipts.all())) == ("DELIVERED", 2)


def test_a_connection_that_is_never_made_is_tried_within_the_budget(
    partner, order, partner_server, drain, clock, actor, closed_port
):
    connect(partner, partner_server, url=f"http://127.0.0.1:{closed_port}/notices")
    for _ in range(5):
        drain(failures=True)
        clock.advance(hours=2)
    assert list(DeliveryTry.objects.values_list("outcome", flat=True)) == ["NOT_SENT"] * 3
    assert (task().is_exhausted, needs_attention(actor)) == (True, [order.id])

    connect(partner, partner_server)
    resend_notice(order.id, actor=actor, reason="It is back")
    drain()
    assert (notice_of(order).outcome, task().task_status) == ("DELIVERED", TaskStatus.SUCCESS)


@pytest.mark.parametrize(("idempotent", "outcome", "arrivals"), [(False, "UNKNOWN", 1), (True, "DELIVERED", 2)])
def test_a_worker_that_dies_after_sending_leaves_an_unknown_outcome(
    partner, order, partner_server, drain, clock, monkeypatch, idempotent, outcome, arrivals
):
    def die(*_):
        raise WorkerDied

    connect(partner, partner_server, idempotent=idempotent)
    with monkeypatch.context() as patch:
        patch.setattr(delivery, "complete_try", die)
        with pytest.raises(WorkerDied):
            drain()
    assert ExternalLog.objects.get().status == LogStatus.WAIT_PROCESS
    for _ in range(3):
        clock.advance(hours=1)
        Task.objects.take_over_expired(order.tenant_id)
        drain(failures=True)
    assert (notice_of(order).outcome, len(partner_server.receipts.all())) == (outcome, arrivals)
    assert (DeliveryTry.objects.get(try_no=1).outcome, task().task_status) == ("UNKNOWN", TaskStatus.SUCCESS)


def test_a_large_notice_goes_in_pages_and_only_the_missing_page_is_sent_again(
    partner, order, partner_server, drain, actor, monkeypatch
):
    monkeypatch.setattr(pages, "LINES_PER_PAGE", 2)
    connect(partner, partner_server)
    partner_server.behave(Behaviour.REFUSE)
    drain()
    key = f"PARTNER_BILL_REVIEW_RESULT:{order.id}:1:1:{partner.id}"
    assert list(ExternalLog.objects.order_by("id").values_list("idempotent_key", flat=True)) == [key, f"{key}:2"]
    last = json.loads(partner_server.last_notice)
    assert (last["pageNo"], last["pageCount"], [bill["seqNo"] for bill in last["billList"]]) == (2, 2, [3])
    assert (notice_of(order).outcome, notice_of(order).delivered_pages) == ("REFUSED", 1)

    resend_notice(order.id, actor=actor, reason="Agreed")
    drain()
    assert [receipt.lines for receipt in partner_server.receipts.all()] == [2, 1, 2]
    assert notice_of(order).outcome == "DELIVERED"


@pytest.mark.parametrize("damage", [{"line_status": 10}, {"partner_station_no": ""}, {"partner_org_id": 0}])
def test_a_bad_line_on_the_last_page_fails_the_task_with_nothing_sent(
    partner, order, partner_server, drain, monkeypatch, damage
):
    monkeypatch.setattr(pages, "LINES_PER_PAGE", 2)
    connect(partner, partner_server)
    OrderLine.objects.filter(line_no=3).update(**damage)
    drain()
    assert (task().is_exhausted, partner_server.receipts.all()) == (True, [])


def test_the_log_of_unqualified_bills_waits_for_the_locks_and_sends_nothing(
    partner, order, partner_server, drain, clock, api
):
    connect(partner, partner_server)
    drain()
    ReviewProgress.objects.update(lock_release_success=0)
    run_command("run_job", "rebuild-side-effects", '{"sideEffectType": "UNQUALIFIED_PARTNER_BILL_PUSH"}')
    drain()
    assert not ExternalLog.objects.filter(log_type=30).exists()

    ReviewProgress.objects.update(lock_release_success=1)
    clock.advance(minutes=1)
    drain()
    recorded = api("viewer").get("/api/v1/notices", {"orderId": order.id}).json()["results"][0]
    assert (recorded["status"], recorded["outcome"], recorded["lineCount"]) == ("WAIT_PROCESS", "RECORDED_ONLY", 1)
    assert len(partner_server.receipts.all()) == 1


def test_notices_of_other_partners_are_hidden(order, drain, api):
    drain()
    outsider = api("operator", partner_ids=[make_partner("P002").id])
    assert outsider.get("/api/v1/notices").json()["results"] == []
    assert outsider.post(f"/api/v1/notices/{ExternalLog.objects.get().id}/resend", {"reason": "x"}).status_code == 404
