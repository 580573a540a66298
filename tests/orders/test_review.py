import hashlib
from decimal import Decimal

import pytest
from django.db import transaction

from asynctasks.models import Task
from asynctasks.states import TaskStatus
from core.errors import Conflict
from core.people import change_person
from payments.billing.models import SplitConfig
from payments.orders import after_approval, finalize, resubmission
from payments.orders.cancellation import cancel_order
from payments.orders.from_bills import order_bills
from payments.orders.models import ApprovalRecord, BillLock, OrderLine, ReviewLog, ReviewProgress
from payments.orders.requests import BillRequest, Terms
from payments.orders.resubmission import resubmit_order
from payments.orders.tasks import APPLY_VERDICT, SIDE_EFFECT
from payments.rules.order_states import LineStatus, LineType, LockStatus, OrderStatus
from payments.snapshots.models import Snapshot
from tests.support.billing import (
    MAY_TO_AUGUST,
    make_account,
    make_accounts,
    make_partner,
    put_bills,
    record_payment,
    scope,
    statuses,
)
from tests.support.orders import approve, give_verdict, lines_of, make_order, order_findings, reject, run_order_tasks
from tests.support.races import in_background, together, wait_until_blocked

MAY, JUNE, JULY, AUGUST = MAY_TO_AUGUST
CALLBACKS = "/api/v1/review-callbacks"


@pytest.fixture
def account(db):
    return make_account(make_partner(), rents=MAY_TO_AUGUST)


@pytest.fixture
def order(account):
    return make_order(account.partner)


def callback(order, **changes):
    body = {
        "paymentOrderId": order.id,
        "dataVersion": order.data_version,
        "reviewPlanId": order.review_plan_id,
        "submitRound": order.submit_round,
        "approvalAttempt": 1,
        "passed": True,
        "approver": "李审核",
        "expectedAmount": str(order.payable_amount),
    }
    return {name: value for name, value in (body | changes).items() if value is not None}


def effects():
    tasks = Task.objects.filter(task_type=SIDE_EFFECT.name).order_by("id")
    return [task.task_data["sideEffectType"] for task in tasks]


def fail_on_call(number, function):
    calls = []

    def failing(*arguments):
        function(*arguments)
        calls.append(arguments)
        if len(calls) == number:
            raise ConnectionError

    return failing


def test_an_approval_runs_every_phase_and_leaves_its_records(account, order, api, monkeypatch):
    monkeypatch.setattr(finalize, "LINES_PER_STEP", 2)
    monkeypatch.setattr(after_approval, "LINES_PER_SHARD", 2)
    monkeypatch.setattr(after_approval, "LINES_PER_STEP", 1)
    service = api("reviewer")
    excluded = [{"lineNo": 3, "reason": "Not 6222020200001111222"}]

    answer = service.post(CALLBACKS, callback(order, expectedAmount="200.00", excludedLines=excluded))
    assert (answer.status_code, answer.json()["phase"], effects()) == (202, "LINES", [])
    run_order_tasks()

    shown = service.get(f"/api/v1/payment-orders/{order.id}").json()
    assert (shown["status"], shown["payableAmount"], shown["unqualifiedAmount"]) == ("WAIT_PAY", "200.00", "100.00")
    review = shown["review"]
    assert (review["phase"], review["mainTaskStatus"], review["task"]["status"]) == ("DONE", "SUCCESS", "SUCCESS")
    assert (review["lockReleaseSuccess"], review["refreshShardSuccess"]) == (1, 2)
    assert [(line.line_status, line.reviewer_reason) for line in lines_of(order)] == [
        *[(LineStatus.REVIEW_APPROVED, None)] * 2,
        (LineStatus.UNQUALIFIED_EFFECTIVE, "Not ****1222"),
    ]
    assert statuses(account) == {MAY: 40, JUNE: 40, JULY: 20, AUGUST: 20}
    assert scope(account, JULY).unqualified_reason == "EXCLUDED_BY_REVIEWER"
    assert list(BillLock.objects.values_list("lock_status", flat=True)) == [LockStatus.ACTIVE] * 2
    assert (ApprovalRecord.objects.get().approver, order.companies.get().payable_amount) == ("李审核", 200)
    assert Snapshot.objects.count() == 3
    assert effects() == ["PARTNER_BILL_REVIEW_RESULT_PUSH", "PAYMENT_RESULT_BASE_DATA_BUILD"]
    task = Task.objects.filter(task_type=SIDE_EFFECT.name).earliest("id")
    key = f"REVIEW_CALLBACK_SIDE_EFFECT:{order.id}:1:{order.review_plan_id}:1:1:PARTNER_BILL_REVIEW_RESULT_PUSH"
    assert (task.business_key, task.task_code) == (key, "RIPRCSE:" + hashlib.md5(key.encode()).hexdigest())
    assert order_findings(order.tenant_id) == []


def test_with_nothing_payable_the_order_needs_no_payment_and_only_the_partner_is_told(order):
    approve(order, excluded=dict.fromkeys([1, 2, 3], "Sold"))

    assert (order.status, BillLock.objects.count(), order.companies.count()) == (OrderStatus.NO_NEED_PAY, 0, 0)
    assert effects() == ["PARTNER_BILL_REVIEW_RESULT_PUSH"]


def test_passed_arrives_twice_and_then_a_verdict_for_an_older_round(order, api, actor):
    service, older = api("reviewer"), callback(order, passed=False)
    service.post(CALLBACKS, older)
    run_order_tasks()
    order = resubmit_order(order.id, actor=actor)

    first, second = together(*[lambda: service.post(CALLBACKS, callback(order)).json()] * 2)
    run_order_tasks()
    third = service.post(CALLBACKS, callback(order)).json()
    late = service.post(CALLBACKS, older)

    assert first["id"] == second["id"] == third["id"]
    assert (late.status_code, late.json()["code"]) == (409, "review_outdated")
    order.refresh_from_db()
    assert (order.status, len(effects())) == (OrderStatus.WAIT_PAY, 2)


def test_a_bad_callback_names_its_cause_and_changes_nothing(order, api):
    service, june = api("reviewer"), {"lineNo": 2, "reason": "No"}
    refused = [
        ({"dataVersion": 2}, 409, "review_outdated"),
        ({"submitRound": 2}, 409, "review_outdated"),
        ({"reviewPlanId": "other"}, 409, "review_outdated"),
        ({"expectedAmount": "299.99"}, 409, "amount_differs"),
        ({"excludedLines": [june]}, 409, "amount_differs"),
        ({"expectedAmount": None}, 400, "expected_amount_missing"),
        ({"expectedAmount": "300.001"}, 400, "invalid_input"),
        ({"approver": None}, 400, "approver_missing"),
        ({"approver": " MAKER "}, 403, "same_person"),
        ({"passed": None}, 400, "invalid_input"),
        ({"approvalAttempt": 2**40}, 400, "invalid_input"),
        ({"excludedLine": [june]}, 400, "invalid_input"),
        ({"excludedLines": [june, june]}, 400, "invalid_input"),
        ({"excludedLines": [{"lineNo": 4, "reason": "No"}]}, 400, "line_missing"),
        ({"excludedLines": [june], "passed": False}, 400, "exclusions_in_rejection"),
        ({"paymentOrderId": order.id + 1}, 404, "order_missing"),
    ]

    answers = [(changes, service.post(CALLBACKS, callback(order, **changes))) for changes, _, _ in refused]

    assert [(changes, answer.status_code, answer.json()["code"]) for changes, answer in answers] == refused
    assert api("operator").post(CALLBACKS, callback(order)).status_code == 403
    assert api("reviewer", partner_ids=[make_partner("P002").id]).post(CALLBACKS, callback(order)).status_code == 404
    order.refresh_from_db()
    assert (order.approval_attempt, ReviewProgress.objects.count()) == (None, 0)


def test_one_identity_keeps_its_first_verdict(order, api):
    service = api("reviewer")

    def code(**changes):
        return service.post(CALLBACKS, callback(order, **{"approvalAttempt": 2} | changes)).json().get("code")

    assert code() is None
    assert code(passed=False) == "opposite_verdict"
    assert code(expectedAmount="200", excludedLines=[{"lineNo": 1, "reason": "No"}]) == "amount_differs"
    assert code(approver="Someone else") == "verdict_differs"
    assert code(approvalAttempt=1) == "attempt_outdated"
    run_order_tasks()
    assert code(approvalAttempt=3, passed=False) == "order_not_in_review"


def test_whoever_made_or_resubmitted_an_order_cannot_approve_it(account, api, person):
    both, wang, zhao = api("operator", "reviewer"), person("wang", "admin"), person("zhao", "reviewer")
    made = both.post("/api/v1/payment-orders", {"partnerId": account.partner_id, "settlementMonth": "202608"})
    order = reject(ReviewLog.objects.get(order_id=made.json()["id"]).order)
    order = resubmit_order(order.id, actor=wang)

    def code(client, approver):
        return client.post(CALLBACKS, callback(order, approver=approver)).json().get("code")

    assert code(both, "zhao") == "same_person"
    assert code(api("reviewer"), "Wang") == "same_person"
    change_person(wang.user_id, {"display_name": "王芳"}, actor=wang)
    assert code(api("reviewer"), "王芳") == "same_person"
    assert code(api(wang), None) == "same_person"
    assert code(api(wang), "zhao") == "not_the_approver"
    assert code(api(zhao), None) is None
    assert ReviewProgress.objects.get(passed=True).approver == "zhao"


@pytest.mark.parametrize("passed", [True, False])
def test_a_higher_attempt_fences_a_half_done_one_and_undoes_its_exclusions(order, drain, clock, monkeypatch, passed):
    monkeypatch.setattr(finalize, "LINES_PER_STEP", 2)
    monkeypatch.setattr(finalize, "_review_next_lines", fail_on_call(2, finalize._review_next_lines))
    first = give_verdict(order, excluded={1: "A slip"})
    drain(APPLY_VERDICT, failures=True)
    assert lines_of(order)[0].line_type == LineType.UNQUALIFIED
    assert order_findings(order.tenant_id) == []

    give_verdict(order, passed, attempt=2, excluded={2: "This one"} if passed else None)
    clock.advance(seconds=120)
    run_order_tasks()

    first.refresh_from_db()
    order.refresh_from_db()
    assert first.main_task_status == "SUPERSEDED"
    assert Task.objects.get(task_code=first.task_code).task_status == TaskStatus.CANCELLED
    assert order.status == (OrderStatus.WAIT_PAY if passed else OrderStatus.REJECTED)
    expected = [(10, 20), (20, 50), (10, 20)] if passed else [(10, 10)] * 3
    assert [(line.line_type, line.line_status) for line in lines_of(order)] == expected
    assert order_findings(order.tenant_id) == []


def test_finalize_commits_whole_or_not_at_all(order, drain, clock, monkeypatch):
    monkeypatch.setattr(after_approval, "enqueue_later_phases", fail_on_call(1, after_approval.enqueue_later_phases))
    progress = give_verdict(order)

    drain(APPLY_VERDICT, failures=True)
    progress.refresh_from_db()
    assert (progress.phase, effects(), ApprovalRecord.objects.count()) == ("FINALIZE", [], 0)

    clock.advance(seconds=120)
    drain(APPLY_VERDICT)
    assert (len(effects()), ApprovalRecord.objects.count()) == (2, 1)


def test_finalize_refuses_lines_that_are_not_what_was_approved(order, drain, actor):
    progress = give_verdict(order)
    OrderLine.objects.filter(line_no=1).update(amount=1000)

    drain(APPLY_VERDICT)

    assert Task.objects.get(task_code=progress.task_code).is_exhausted
    assert (effects(), ApprovalRecord.objects.count()) == ([], 0)
    cancel_order(order.id, reason="Damaged", actor=actor)
    assert order_findings(order.tenant_id) == []


def test_a_running_attempt_stops_at_its_next_step_once_a_higher_one_is_taken(order, monkeypatch):
    monkeypatch.setattr(finalize, "LINES_PER_STEP", 1)
    review_next_lines, first = finalize._review_next_lines, give_verdict(order)

    def overtaken_after_the_last_page(progress):
        review_next_lines(progress)
        if progress.id == first.id and progress.line_success == 3:
            transaction.on_commit(lambda: give_verdict(order, passed=False, attempt=2))

    monkeypatch.setattr(finalize, "_review_next_lines", overtaken_after_the_last_page)
    run_order_tasks()

    first.refresh_from_db()
    order.refresh_from_db()
    assert (first.main_task_status, order.status, effects()) == ("SUPERSEDED", OrderStatus.REJECTED, [])
    assert {line.line_status for line in lines_of(order)} == {LineStatus.UNREVIEWED}


def test_finalize_freezes_the_split_amount_and_waits_while_it_is_too_fine(order, drain, clock):
    split = SplitConfig.objects.create(tenant_id=order.tenant_id, partner=order.partner, split_amount=Decimal("0.01"))
    assert approve(order).status == OrderStatus.IN_REVIEW

    SplitConfig.objects.filter(pk=split.pk).update(split_amount=60)
    clock.advance(seconds=61)
    drain(APPLY_VERDICT)

    order.refresh_from_db()
    assert (order.status, order.split_amount, order.batch_size) == (OrderStatus.WAIT_PAY, 60, 1000)


def test_a_rejected_order_keeps_its_bills_and_is_resubmitted_in_the_same_version(account, order, actor):
    reject(order)
    assert (order.status, BillLock.objects.count(), effects()) == (OrderStatus.REJECTED, 3, [])
    assert statuses(account)[MAY] == 30

    again = resubmit_order(order.id, review_plan_id="PLAN-2", actor=actor)

    assert (again.status, again.review_identity[1:4]) == (OrderStatus.IN_REVIEW, (1, "PLAN-2", 2))
    assert OrderLine.objects.count() == 3
    log = ReviewLog.objects.order_by("id").values_list("action", "submit_round")
    assert list(log) == [("SUBMITTED", 1), ("REJECTED", 1), ("SUBMITTED", 2)]
    with pytest.raises(Conflict, match="only a rejected order"):
        resubmit_order(order.id, actor=actor)


@pytest.mark.parametrize("lines_per_step", [4, 1500])
def test_changed_bills_make_a_new_version_at_resubmission(db, actor, monkeypatch, lines_per_step):
    monkeypatch.setattr(resubmission, "LINES_PER_STEP", lines_per_step)
    _, corrected, paid = make_accounts(make_partner(), 3, rents=MAY_TO_AUGUST)
    order = reject(make_order(paid.partner))
    put_bills(corrected, pre_rents={JULY: 80})
    record_payment(paid, MAY, 100)

    resubmit_order(order.id, actor=actor)
    run_order_tasks()

    order.refresh_from_db()
    assert (order.data_version, order.submit_round, order.payable_count, order.payable_amount) == (2, 2, 8, 780)
    assert set(BillLock.objects.values_list("line_id", flat=True)) == {line.id for line in lines_of(order)}
    assert statuses(paid) == {MAY: 50, JUNE: 30, JULY: 30, AUGUST: 20}
    assert approve(order).status == OrderStatus.WAIT_PAY
    assert order_findings(order.tenant_id) == []


def test_the_feed_lists_what_awaits_a_verdict_and_never_passes_a_late_commit(api, actor):
    slow, quick, decided = (make_account(make_partner(no), rents={MAY: 100}).partner for no in "ABC")
    service = api("reviewer")
    give_verdict(make_order(decided))

    def read(cursor):
        page = service.get("/api/v1/review-feed", {"cursor": cursor, "limit": 1}).json()
        return [entry["order"]["partnerNo"] for entry in page["results"]], page["nextCursor"]

    with transaction.atomic():
        order_bills(slow.id, AUGUST, BillRequest(), Terms(), actor=actor)
        overtaking = in_background(lambda: make_order(quick))
        wait_until_blocked()
        assert in_background(lambda: read(0)).result() == ([], "0")
    overtaking.result()

    first, cursor = read(0)
    second, cursor = read(cursor)
    assert (first, second, read(cursor)) == (["A"], ["B"], ([], cursor))
