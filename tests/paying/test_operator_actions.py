import pytest
from django.db import transaction

from asynctasks.attention import attention_list
from asynctasks.draining import run_due_tasks
from asynctasks.states import Trigger
from core import clock as business_clock
from core.errors import Conflict
from core.models import AuditEntry, Installation, Tenant
from payments.billing.models import AccountGuard
from payments.orders.models import BillLock, Order
from payments.rules.order_states import OrderStatus
from tests.support.billing import make_account, make_accounts, make_partner, statuses
from tests.support.commands import run_command
from tests.support.orders import approved_order, approved_payout_order
from tests.support.races import in_background, together
from tests.support.statements import fetch
from tests.support.treasury import (
    batches_of,
    beside_a_step,
    built,
    connect_bank,
    control,
    details_of,
    findings,
    ledger,
    paid_order,
    paid_payout_order,
    pay,
    run_tasks,
    states_of,
)
from treasury.models.gateways import GatewayRequest, Operation
from treasury.paying.controls import confirm_control, preview_control
from treasury.paying.tasks import APPLY_SELECTION, PUSH, QUERY, ROLL_UP_PUSHES, request_push_roll_up
from treasury.rules.states import DetailStatus
from treasury.selections import Choice


def test_cancelling_is_previewed_confirmed_once_and_reopens_the_bills(bank, api, drain):
    partner = make_partner()
    account = make_account(partner, rents={202605: 100, 202606: 50})
    order = built(approved_order(partner))
    treasurer = api("treasurer")

    preview = treasurer.post("/api/v1/payment-actions", {"action": "cancel", "orderId": order.id}).json()
    assert (preview["count"], preview["amount"], states_of(order)) == (2, "150.00", {"WAIT_PUSH": 2})
    confirm = f"/api/v1/payment-actions/{preview['id']}/confirm"
    assert api("operator").post(confirm, {"reason": "no"}).status_code == 403
    assert treasurer.post(confirm, {"reason": " "}).status_code == 400
    assert treasurer.post(confirm, {"reason": "wrong month"}).status_code == 202
    pay(order, bank)
    repeated = treasurer.post(confirm, {"reason": "double click"})

    assert (repeated.status_code, repeated.json()["appliedAmount"]) == (200, "150.00")
    assert (order.status, bank.totals().payments, ledger()) == (OrderStatus.CANCELLED, 0, {})
    assert (statuses(account), BillLock.objects.count()) == ({202605: 20, 202606: 20}, 0)
    assert list(AuditEntry.objects.filter(action="payments.cancel").values_list("reason", flat=True)) == ["wrong month"]
    history = treasurer.get(f"/api/v1/details/{details_of(order)[0].id}").json()["history"]
    assert [(step["toStatus"], step["note"]) for step in history] == [("WAIT_PUSH", ""), ("CANCELLED", "wrong month")]


def test_cancel_races_a_push_and_each_detail_is_cancelled_or_sent_never_both(bank, actor, drain, settings):
    settings.PAYMENT_BATCH_SIZE = 2
    partner = make_partner()
    make_accounts(partner, 8, rents={202605: 1, 202606: 2, 202607: 3})
    order = built(approved_order(partner))
    connect_bank(bank)
    preview = preview_control("cancel", Choice(order_id=order.id), actor=actor)

    def cancel():
        confirm_control(preview.id, reason="stop", actor=actor)
        run_tasks(APPLY_SELECTION)

    assert together(cancel, lambda: run_tasks(PUSH), lambda: run_tasks(PUSH)) == [None] * 3
    drain()

    preview.refresh_from_db()
    cancelled = {detail.serial for detail in details_of(order) if detail.status == DetailStatus.CANCELLED}
    paid = {entry.serial for entry in bank.journal()}
    assert (len(cancelled | paid), cancelled & paid, preview.applied_count) == (24, set(), len(cancelled))
    assert findings(actor.tenant_id) == []


def test_an_action_passes_over_what_changed_and_never_takes_what_was_not_previewed(bank, actor, drain, settings):
    settings.PAYMENT_BATCH_SIZE = 1
    order = built(approved_payout_order([10, 20]))
    first, second = batches_of(order)
    cancel = preview_control("cancel", Choice(order_id=order.id, batch_nos=[first.batch_no]), actor=actor)
    control("pause", order, actor, batch_nos=[second.batch_no])
    bank.rule(fate="REFUSE")
    pay(order, bank)
    close = preview_control("close", Choice(order_id=order.id), actor=actor)
    control("resume", order, actor)
    drain()

    for selection in (cancel, close):
        confirm_control(selection.id, reason="late", actor=actor)
    drain()

    cancel.refresh_from_db()
    assert (cancel.count, cancel.applied_count) == (1, 0)
    assert [(DetailStatus(detail.status).name, detail.reason) for detail in details_of(order)] == [
        ("CLOSED", "BANK_REFUSED"),
        ("PUSH_PAY_FAIL", "BANK_REFUSED"),
    ]


def test_single_details_can_be_paused_resumed_and_cancelled(bank, actor, drain):
    order = built(approved_payout_order([1, 2, 3, 4]))
    serials = [detail.serial for detail in details_of(order)]
    control("pause", order, actor, serials=serials[:2])
    control("cancel", order, actor, serials=serials[3:])
    pay(order, bank)
    assert [entry.amount_fen for entry in bank.journal()] == [300]

    control("resume", order, actor, serials=serials[1:2])
    drain()

    assert [entry.amount_fen for entry in bank.journal()] == [300, 200]
    assert [item.amount for item in attention_list(actor) if item.kind == "paused_order"] == [1]
    assert findings(actor.tenant_id) == []


@pytest.mark.parametrize("action", ["pause", "cancel", "close"])
def test_an_unknown_payment_refuses_every_action_with_its_state(bank, actor, action):
    bank.rule(telling="SILENT")
    order = pay(approved_payout_order([10]), bank)

    for choice in ({}, {"serials": [details_of(order)[0].serial]}):
        with pytest.raises(Conflict, match="SUSPENDED"):
            control(action, order, actor, **choice)


def test_nothing_is_cancelled_under_a_restore_hold(actor):
    order = built(approved_payout_order([10]))
    preview = preview_control("cancel", Choice(order_id=order.id), actor=actor)
    Installation.objects.update(restore_hold_since=business_clock.now())

    with pytest.raises(Conflict, match="restored"):
        confirm_control(preview.id, reason="hurry", actor=actor)


def test_a_returned_payout_is_on_the_attention_list_until_it_is_closed(bank, actor):
    order = paid_payout_order(bank, [70, 80])
    bank.return_payments([details_of(order)[1].serial])
    fetch()
    assert [(item.kind, item.count, item.amount) for item in attention_list(actor)] == [("held_lines", 1, 80)]

    control("close", order, actor)
    run_tasks()

    assert (attention_list(actor), states_of(order)) == ([], {"PAY_SUCCESS": 1, "RETURNED": 1})


def test_closing_takes_failed_and_held_payments_off_the_attention_list(bank, actor):
    partner = make_partner()
    held, _ = make_accounts(partner, 2, rents={202605: 100})
    order = approved_order(partner)
    AccountGuard.objects.filter(id=held.id).update(hold_reason="a dispute")
    bank.rule(fate="REFUSE")
    pay(order, bank)
    assert {"held_lines", "failed_payments"} <= {item.kind for item in attention_list(actor)}

    status, preview = run_command("payments", "close", order.order_no)
    assert (status, preview["count"], states_of(order)) == (0, 2, {"CANCELLED": 1, "PUSH_PAY_FAIL": 1})
    status, done = run_command("payments", "confirm", preview["id"], "--reason", "partner told")

    assert (status, done["appliedCount"], states_of(order)) == (0, 2, {"CANCELLED": 1, "CLOSED": 1})
    assert not {"held_lines", "failed_payments"} & {item.kind for item in attention_list(actor)}
    assert run_command("payments", "close", order.order_no, "--yes", "--reason", "again")[1]["code"] == "wrong_state"


def test_payments_are_summed_up_paged_and_searched(bank, api, settings):
    settings.PAYMENT_BATCH_SIZE = 2
    partner = make_partner()
    make_accounts(partner, ["S1", "S2", "S3"], rents={202605: 1, 202606: 2, 202607: 3})
    bank.rule(positions=[2, 2], fate="REFUSE")
    order = paid_order(bank, partner)
    details, viewer = details_of(order), api("viewer")

    def found(**query):
        page = viewer.get("/api/v1/details", {"limit": 3, **query}).json()
        rest = found(**query | {"cursor": page["nextCursor"]}) if page["nextCursor"] else []
        return [detail["id"] for detail in page["results"]] + rest

    ids = [detail.id for detail in details]
    assert found(orderId=order.id) == ids
    assert found(status="PUSH_PAY_FAIL") == ids[1::2]
    assert found(status=["PUSH_PAY_FAIL", "PAY_SUCCESS"], batchId=details[0].batch_id) == ids[:2]
    assert found(search=details[4].serial) == found(lineId=details[4].line_id) == ids[4:5]
    for text in ("S2", details[3].line.payee_name, details[3].line.payee_card):
        assert found(search=text) == ids[3:6]
    assert details[0].line.payee_card not in viewer.get("/api/v1/details").content.decode()

    summary = viewer.get(f"/api/v1/payment-orders/{order.id}/payments").json()
    assert (summary["totalAmount"], summary["groups"]["failed"]) == ("18.00", {"count": 4, "amount": "8.00"})
    assert [(tile["paid"], tile["failed"]) for tile in summary["batches"]] == [(1, 1)] * 4 + [(1, 0)]
    assert run_command("payments", "show", order.order_no)[1] == summary
    batch = viewer.get("/api/v1/batches", {"orderId": order.id}).json()["results"][0]
    assert (batch["handleStatus"], batch["pushStatus"], batch["gatewayKind"]) == (
        "FINISHED",
        "PARTLY_PUSHED",
        "TJB_PAYMENT",
    )
    requests = viewer.get(f"/api/v1/batches/{batch['id']}/requests").json()["results"]
    assert [request["operation"] for request in requests] == ["BALANCE", "PUSH"]
    (balances,) = viewer.get("/api/v1/ledger/balances").json()
    assert (balances["rent"], balances["bank"]) == ("10.00", "-10.00")
    assert run_command("ledger")[1] == {"balances": [balances]}
    assert viewer.get("/api/v1/ledger").json()["results"][0]["positions"] == [1]


def test_another_tenant_or_partner_finds_and_changes_nothing(api):
    partner = make_partner()
    make_account(partner, "S1", rents={202605: 100})
    order = built(approved_order(partner))
    (detail,) = details_of(order)
    strangers = [
        api("treasurer", tenant_id=Tenant.objects.create(code="other", name="Other").id),
        api("treasurer", partner_ids=[make_partner("P002").id]),
    ]
    preview = api("treasurer").post("/api/v1/payment-actions", {"action": "cancel", "orderId": order.id}).json()

    for stranger in strangers:
        for path in (
            "batches",
            "details",
            "ledger",
            f"details?search={detail.serial}",
            f"details?lineId={detail.line_id}",
        ):
            assert stranger.get(f"/api/v1/{path}").json()["results"] == []
        for path in (f"details/{detail.id}", f"batches/{detail.batch_id}", f"payment-orders/{order.id}/payments"):
            assert stranger.get(f"/api/v1/{path}").status_code == 404
        assert stranger.post("/api/v1/payment-actions", {"action": "pause", "orderId": order.id}).status_code == 404
        assert stranger.post(f"/api/v1/payment-actions/{preview['id']}/confirm", {"reason": "x"}).status_code == 404


def test_a_pause_in_a_live_run_does_not_deadlock_with_a_worker_and_the_roll_up(db):
    (batch,) = batches_of(built(approved_payout_order([10])))
    request_push_roll_up(batch)

    with transaction.atomic():
        Order.objects.lock(batch.order_id)  # as a pause does, while it waits for a worker's batch
        roll_up = in_background(lambda: run_due_tasks([ROLL_UP_PUSHES], Trigger.KICK, max_tasks=1))
        assert roll_up.result(5).skipped == 1  # so the worker can ask for the roll-up, and finish


def test_a_resume_does_not_deadlock_with_a_running_query(bank, actor):
    bank.rule(telling="SILENT")
    order = paid_payout_order(bank, [5])
    (batch,) = batches_of(order)

    resumed = beside_a_step(QUERY, batch, lambda: control("resume", order, actor))
    run_tasks()

    assert resumed.applied_count == 1
    assert GatewayRequest.objects.filter(operation=Operation.QUERY).count() == 2


def test_a_resumed_batch_is_not_taken_for_stranded_before_its_push_is_asked_for(bank, actor):
    order = built(approved_payout_order([5]))
    control("pause", order, actor)
    run_tasks()
    control("resume", order, actor)
    assert findings(order.tenant_id) == []
    assert states_of(pay(order, bank)) == {"PAY_SUCCESS": 1}
