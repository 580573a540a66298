import io

import pytest

from asynctasks.attention import attention_list
from core.errors import Conflict, InvalidInput
from core.models import Upload
from payments.orders import from_file, payout_sheet
from payments.orders.cancellation import cancel_order
from payments.orders.models import Order
from payments.orders.tasks import ASSEMBLE
from payments.rules.order_states import OrderStatus
from tests.support.billing import make_company
from tests.support.orders import lines_of, make_payout_order, payout_csv
from tests.support.races import together

ZHANG, LI = ("张三", "6222020200001111222", "1200.50"), ("李四", "6222020200003333444", 800)
BAD = ("王五", "6.22202E+18", 5)


@pytest.fixture
def upload(api):
    operator, company = api("operator"), make_company()

    def post(content, **fields):
        file = io.BytesIO(content)
        file.name = "payroll.csv"
        body = {"file": file, "fileNo": "PR-1", "payPeriod": "2026-08", "companyNo": company.company_no} | fields
        return operator.post("/api/v1/payment-orders/payout-files", body, format="multipart")

    return post


@pytest.fixture
def by_task(monkeypatch):
    """Every file counts as large, and is read two rows at a time."""
    monkeypatch.setattr(from_file, "AT_ONCE_BYTES", 0)
    monkeypatch.setattr(payout_sheet, "ROWS_PER_PAGE", 2)


def test_the_same_rows_return_the_first_order_however_saved_and_other_rows_conflict(upload):
    first = upload(payout_csv([ZHANG, LI]), declaredCount=2, declaredTotal="2000.50")
    resaved = "八月工资\n金额;姓名;卡号\n¥1,200.50;张三;6222 0202 0000 1111 222\n800.00;李四;'6222020200003333444\n"

    assert (first.status_code, first.json()["status"], first.json()["payableAmount"]) == (201, "IN_REVIEW", "2000.50")
    for content in (payout_csv([ZHANG, LI]), resaved.encode("gb18030")):
        again = upload(content)
        assert (again.status_code, again.json()["id"]) == (200, first.json()["id"])
    other_company = make_company("C002").company_no
    for rows, fields in [
        ([ZHANG], {}),
        ([ZHANG, LI, LI], {}),
        ([LI, ZHANG], {}),
        ([ZHANG, LI], {"companyNo": other_company}),
    ]:
        assert upload(payout_csv(rows), **fields).json()["code"] == "file_conflict"
    assert (Order.objects.count(), Upload.objects.count()) == (1, 0)


def test_one_file_sent_twice_at_once_makes_one_order(db):
    company = make_company()

    first, second = together(*[lambda: make_payout_order([ZHANG], file_no="PR-1", company=company)] * 2)

    assert first.id == second.id


def test_the_same_payees_under_another_number_are_held_until_a_person_confirms(upload, api):
    first = upload(payout_csv([ZHANG, LI])).json()
    operator, reviewer = api("operator"), api("reviewer")

    held = upload(payout_csv([LI, ("张 三", *ZHANG[1:])]), fileNo="PR-2").json()

    assert (held["status"], held["heldAsDuplicate"], held["duplicateOfId"]) == ("ASSEMBLING", True, first["id"])
    assert len(reviewer.get("/api/v1/review-feed").json()["results"]) == 1
    assert upload(payout_csv([ZHANG, LI]), payPeriod="202609").json()["status"] == "IN_REVIEW"
    path = f"/api/v1/payment-orders/{held['id']}/confirm-duplicate"
    assert operator.post(path, {"reason": "A bonus"}).json()["code"] == "person_missing"
    confirmed = operator.post(path, {"reason": "A bonus", "person": "赵经理"}).json()
    assert (confirmed["status"], confirmed["duplicateConfirmedBy"]) == ("IN_REVIEW", "赵经理")


def test_two_copies_that_finish_together_do_not_both_reach_review(db):
    company = make_company()

    orders = together(*[lambda: make_payout_order([ZHANG], company=company)] * 2)

    assert sorted(order.status for order in orders) == [OrderStatus.ASSEMBLING, OrderStatus.IN_REVIEW]


def test_a_cancelled_file_keeps_its_number_and_is_no_longer_a_duplicate(actor):
    cancel_order(make_payout_order([ZHANG], file_no="PR-1").id, reason="Wrong month", actor=actor)

    assert make_payout_order([ZHANG], file_no="PR-1").status == OrderStatus.CANCELLED
    assert make_payout_order([ZHANG], file_no="PR-2").status == OrderStatus.IN_REVIEW


def test_bad_rows_are_listed_and_nothing_is_paid_unless_the_caller_goes_on(upload, api):
    content = payout_csv([ZHANG, BAD, ("赵六", LI[1], -3), LI])

    refused = upload(content).json()
    assert [(error["row"], error["column"]) for error in refused["errors"]] == [(3, "payee_card"), (4, "amount")]
    assert Order.objects.count() == 0

    order = upload(content, skipBadRows=True).json()
    left_out = api("viewer").get(f"/api/v1/payment-orders/{order['id']}/left-out").json()["results"]
    assert (order["payableAmount"], [entry["row"] for entry in left_out]) == ("2000.50", [3, 4])
    assert left_out[0]["message"] == refused["errors"][0]["message"]


def test_wrong_control_totals_an_unknown_company_or_no_rows_make_no_order(upload):
    content = payout_csv([ZHANG, LI])

    assert upload(content, declaredCount=3).json()["code"] == "count_differs"
    assert upload(content, declaredTotal="2000.51").json()["code"] == "total_differs"
    assert upload(content + "\n合计,,2000".encode(), skipBadRows=True).json()["code"] == "file_refused"
    assert upload(content, companyNo="C404").json()["code"] == "company_missing"
    assert upload(content, paymentType="OFFLINE").json()["code"] == "invalid_payment_type"
    assert upload(payout_csv([])).json()["code"] == "nothing_to_order"
    assert (Order.objects.count(), Upload.objects.count()) == (0, 0)


def test_equal_rows_are_kept_and_pointed_out(by_task, db):
    order = make_payout_order([ZHANG, LI, (*LI[:2], 1), ZHANG, ZHANG])

    assert [line.line_no for line in lines_of(order) if line.warning == "EQUAL_ROWS"] == [1, 4, 5]
    assert (order.payable_count, order.warning_count) == (5, 3)


def test_a_large_file_goes_on_from_its_last_row_after_a_crash(by_task, upload, drain, clock, monkeypatch):
    read_lines, content = from_file.lines_of, payout_csv(range(1, 8))

    def crash_on_the_third_page(*file):
        for line in read_lines(*file):
            if line.source_row == 7:
                raise ConnectionError
            yield line

    answer = upload(content)
    assert (answer.status_code, answer.json()["task"]["status"]) == (202, "PENDING")
    with monkeypatch.context() as patched:
        patched.setattr(from_file, "lines_of", crash_on_the_third_page)
        drain(ASSEMBLE, failures=True)
    assert upload(content).json()["lineCount"] == 4
    with pytest.raises(Conflict, match="still being read"):
        make_payout_order([1], file_no="PR-1")

    clock.advance(seconds=120)
    drain(ASSEMBLE)

    order = Order.objects.get()
    assert (order.status, [line.amount for line in lines_of(order)]) == (OrderStatus.IN_REVIEW, [*range(1, 8)])
    assert make_payout_order(range(1, 8)).duplicate_of == order
    with pytest.raises(InvalidInput, match="8 lines were declared"):
        make_payout_order(content, file_no="PR-1", declared_count=8)


def test_a_large_file_with_a_bad_row_is_given_up_and_its_number_is_free_again(by_task, actor):
    def failures():
        return [str(item.message) for item in attention_list(actor) if item.kind == "order_assembly_failed"]

    failed = make_payout_order([1, 2, 3, 4, BAD, 6], file_no="PR-1")

    assert (failed.status, failed.left_out.get().source_row, Upload.objects.count()) == (OrderStatus.CANCELLED, 6, 0)
    assert "Row 6, payee_card" in failures()[0]
    assert make_payout_order([1, 2, 3, 4, 5, 6], file_no="PR-1").status == OrderStatus.IN_REVIEW
    assert failures() == []
