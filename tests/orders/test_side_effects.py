import hashlib

import msgspec
import pytest

from asynctasks.enqueue import enqueue, enqueue_many
from asynctasks.models import Task
from asynctasks.states import TaskStatus
from core.errors import Message
from payments.orders.cancellation import cancel_order
from payments.orders.models import Order, ReviewProgress
from payments.orders.side_effects import requests_for
from payments.orders.tasks import SIDE_EFFECT, SideEffectPayload
from payments.rules.order_states import OrderStatus
from payments.rules.side_effects import WRITTEN_BY_FINALIZE, ReviewIdentity, SideEffectType, side_effect_keys
from tests.support.billing import make_account, make_partner
from tests.support.commands import run_command
from tests.support.orders import (
    approve,
    approved_order,
    approved_payout_order,
    give_verdict,
    make_order,
    order_findings,
    reject,
)
from treasury.models import Batch

NOTICE, BUILD, UNQUALIFIED = SideEffectType


@pytest.fixture
def partner(db):
    return make_account(make_partner(), rents={202605: 100, 202606: 100}).partner


def task_of(effect):
    return Task.objects.get(task_type=SIDE_EFFECT.name, task_data__sideEffectType=effect)


def said(task):
    return str(Message.from_stored(task.message or task.cancel_reason))


def plant(progress, actor, *, code=None, **changes):
    """A batch-building task that FINALIZE did not write."""
    payload = msgspec.structs.replace(SideEffectPayload(*progress.identity, BUILD, progress.id), **changes)
    keys = side_effect_keys(payload.identity, BUILD)
    return enqueue(SIDE_EFFECT, payload, code=code or keys.task_code, business_key=keys.business_key, actor=actor)


@pytest.mark.parametrize("length", [128, 129])
def test_a_key_of_128_characters_is_stored_whole_and_a_longer_one_as_its_digest(partner, length):
    order = make_order(partner)
    around = len(side_effect_keys(ReviewIdentity(order.id, 1, "", 1, 1), NOTICE).key)
    Order.objects.update(review_plan_id="P" * (length - around))
    order.refresh_from_db()

    approve(order)

    key = f"REVIEW_CALLBACK_SIDE_EFFECT:{order.id}:1:{order.review_plan_id}:1:1:PARTNER_BILL_REVIEW_RESULT_PUSH"
    digest = hashlib.md5(key.encode()).hexdigest()
    assert (len(key), task_of(NOTICE).task_code) == (length, f"RIPRCSE:{digest}")
    assert task_of(NOTICE).business_key == (key if length == 128 else f"RIPRCSE_BK:{digest}")


def test_a_payout_tells_no_partner_and_an_offline_order_builds_no_batches(partner, actor, drain):
    payout, offline = approved_payout_order([10]), approved_order(partner, offline=True)
    assert (task_of(BUILD).order_id, task_of(NOTICE).order_id) == (payout.id, offline.id)
    Task.objects.filter(task_type=SIDE_EFFECT.name).delete()

    plant(offline.approval.progress, actor)
    drain(SIDE_EFFECT)

    assert (task_of(BUILD).result, Batch.objects.count()) == ({"outcome": "NOT_APPLICABLE"}, 0)


def test_the_gate_waits_for_finalize_and_refuses_a_wrong_identity_or_key(partner, actor, drain):
    progress = give_verdict(make_order(partner))
    early, other_round = plant(progress, actor), plant(progress, actor, submit_round=2)
    other_code = plant(progress, actor, code="RIPRCSE:0")

    drain(SIDE_EFFECT)

    tasks = Task.objects.in_bulk()
    assert (tasks[early].task_status, tasks[early].retry_count) == (TaskStatus.PENDING, 0)
    assert "not been finalized" in said(tasks[early])
    assert (tasks[other_round].is_exhausted, tasks[other_code].is_exhausted) == (True, True)
    assert Batch.objects.count() == 0


def test_a_rejection_never_has_an_effect(partner, actor, drain):
    reject(make_order(partner))
    plant(ReviewProgress.objects.get(), actor)

    drain(SIDE_EFFECT)

    assert (task_of(BUILD).is_exhausted, "did not pass" in said(task_of(BUILD))) == (True, True)


@pytest.mark.parametrize("cause", ["CANCELLED", "version 2"])
def test_an_outdated_task_is_cancelled_with_its_reason(partner, actor, drain, cause):
    order = approved_order(partner)
    if cause == "CANCELLED":
        cancel_order(order.id, reason="Not this month", actor=actor)
    else:
        Order.objects.update(data_version=2)

    drain(SIDE_EFFECT)

    assert (task_of(BUILD).task_status, Batch.objects.count()) == (TaskStatus.CANCELLED, 0)
    assert cause in said(task_of(BUILD))


def test_5000_old_approvals_have_their_tasks_and_one_rebuild_finds_the_newest(partner, actor, clock):
    shared = {"tenant_id": actor.tenant_id, "review_plan_id": "P", "data_version": 1, "submit_round": 1}
    paid = {"kind": "PAYOUT", "payment_type": 2, "settlement_month": 202001, "status": OrderStatus.PAID}
    old = Order.objects.bulk_create(Order(order_no=no, payable_count=1, **paid, **shared) for no in range(5000))
    finalized = {"passed": True, "main_task_status": "SUCCESS", "finalize_time": partner.created_at, "line_total": 1}
    approvals = ReviewProgress.objects.bulk_create(
        ReviewProgress(order=order, approval_attempt=1, excluded_lines={}, follows_attempt=False, **finalized, **shared)
        for order in old
    )
    requests = [each for approval in approvals for each in requests_for(approval.order, approval, WRITTEN_BY_FINALIZE)]
    enqueue_many(SIDE_EFFECT, requests, actor=actor)
    Task.objects.update(task_status=TaskStatus.FAILED, retry_count=3)
    newest = approved_order(partner)
    lost = Task.objects.get(order_id=newest.id, task_data__sideEffectType=BUILD)
    Task.objects.filter(pk=lost.pk).delete()

    _, first = run_command("run_job", "residentIncomePaymentReviewCallbackSideEffectRebuildTask")
    _, second = run_command("run_job", "rebuild-side-effects")

    assert (first["approvals"], first["rebuilt"], second["rebuilt"]) == (5001, 1, 0)
    assert Task.objects.get(task_code=lost.task_code).task_data == lost.task_data
    assert Task.objects.filter(retry_count=3).count() == 5000


def test_the_unqualified_bills_effect_exists_only_when_the_rebuild_job_is_asked_for_it(partner, drain):
    order = approve(make_order(partner), excluded={1: "Sold"})
    assert run_command("run_job", "rebuild-side-effects")[1]["rebuilt"] == 0
    assert run_command("run_job", "rebuild-side-effects", '{"sideEffectType": "UNQUALIFIED"}')[0] == 2

    _, report = run_command("run_job", "rebuild-side-effects", f'{{"sideEffectType": "{UNQUALIFIED}"}}')
    drain(SIDE_EFFECT)

    assert (report["rebuilt"], task_of(UNQUALIFIED).result) == (1, {"outcome": "RECORDED_ONLY"})
    assert order_findings(order.tenant_id) == []
