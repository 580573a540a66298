import pytest

from core.models import Tenant
from payments.orders.models import Order
from tests.support.billing import MAY_TO_AUGUST, make_account, make_company, make_partner
from tests.support.commands import run_command
from tests.support.orders import approve, make_order, payout_csv, settle

ORDERS = "/api/v1/payment-orders"


@pytest.fixture
def partner(db):
    partner = make_partner()
    make_account(partner, "S1", rents=MAY_TO_AUGUST, payee_name="张三", payee_card="6222020200001111222")
    make_account(partner, "S2", rents={202605: 100, 202606: 100}, pre_rents={202605: 100, 202606: 500})
    return partner


def test_lines_are_paged_searched_and_narrowed_with_cards_masked(partner, api):
    order = approve(make_order(partner))
    settle(order, {1: 100, 2: 0})
    viewer = api("viewer")

    def line_nos(**query):
        return [line["lineNo"] for line in viewer.get(f"{ORDERS}/{order.id}/lines", query).json()["results"]]

    assert (line_nos(limit=2), line_nos(cursor=2)) == ([1, 2], [3, 4, 5])
    assert line_nos(search="张三") == line_nos(search="6222 0202 0000 1111 222") == line_nos(search="S1") == [1, 2, 3]
    assert (line_nos(search="H-S2"), line_nos(search="4"), line_nos(search="%")) == ([4, 5], [4], [])
    assert (line_nos(only="UNQUALIFIED"), line_nos(only="NOT_PAID_IN_FULL"), line_nos(only="WARNINGS")) == (
        [5],
        [2],
        [],
    )
    assert viewer.get(f"{ORDERS}/{order.id}/lines").json()["results"][0]["payeeCard"] == "****1222"
    assert viewer.get(f"{ORDERS}/{order.id}/companies").json()["results"][0]["paidAmount"] == "100.00"
    assert viewer.get(f"{ORDERS}/{order.id}/left-out").json()["results"][0]["month"] == "202608"
    log = viewer.get(f"{ORDERS}/{order.id}/review-log").json()["results"]
    assert [(entry["action"], entry["person"]) for entry in log] == [("SUBMITTED", "maker"), ("APPROVED", "checker")]
    found = [len(viewer.get(ORDERS, query).json()["results"]) for query in ({"status": "WAIT_PAY"}, {"kind": "PAYOUT"})]
    assert found == [1, 0]


def test_an_order_is_made_once_per_key_rescheduled_and_cancelled(partner, api):
    operator = api("operator")
    body = {"partnerId": partner.id, "settlementMonth": "202608", "reviewPlanId": "OA-7", "stationNos": ["S1"]}

    made, repeated = (operator.post(ORDERS, body, headers={"Idempotency-Key": "k"}) for _ in range(2))
    path = f"{ORDERS}/{made.json()['id']}"
    later = operator.post(f"{path}/pay-not-before", {"payNotBefore": "2026-08-10T09:00:00+08:00", "reason": "Payday"})
    cancelled = operator.post(f"{path}/cancel", {"reason": "Wrong month"})

    assert (made.status_code, made.json()["reviewPlanId"], repeated.json()["id"]) == (201, "OA-7", made.json()["id"])
    assert (later.json()["payNotBefore"], cancelled.json()["status"]) == ("2026-08-10T09:00:00+08:00", "CANCELLED")


def test_another_tenants_or_partners_order_does_not_exist(partner, api):
    order = make_order(partner)
    other_tenant = api(tenant_id=Tenant.objects.create(code="other", name="Other").id)

    for stranger in (other_tenant, api("operator", "reviewer", partner_ids=[make_partner("P002").id])):
        assert stranger.get(ORDERS).json()["results"] == stranger.get("/api/v1/review-feed").json()["results"] == []
        answers = [
            *(stranger.get(f"{ORDERS}/{order.id}{part}") for part in ("", "/lines", "/left-out", "/review-log")),
            *(stranger.post(f"{ORDERS}/{order.id}/{action}", {}) for action in ("resubmit", "reissue-preview")),
            stranger.post(f"{ORDERS}/{order.id}/cancel", {"reason": "Mine"}),
            stranger.post(ORDERS, {"partnerId": partner.id, "settlementMonth": "202608"}),
        ]
        assert {answer.status_code for answer in answers} == {404}


def test_on_a_terminal_an_order_is_made_rejected_resubmitted_approved_and_cancelled(partner, person):
    person("li", "reviewer")
    status, order = run_command("orders", "make", "--partner", "P001", "--month", "2026-08")
    number = order["orderNo"]
    assert (status, order["payableAmount"]) == (0, "400.00")
    assert run_command("orders", "approve", number, "--expected-amount", "400")[1]["code"] == "approver_missing"
    assert run_command("orders", "reject", number, "--approver", "wang", "--wait")[1]["status"] == "REJECTED"
    assert run_command("orders", "resubmit", number)[1]["submitRound"] == 2

    arguments = ("--expected-amount", "300", "--exclude", "1=Sold", "--wait")
    _, approved = run_command("orders", "--as", "li", "approve", order["id"], *arguments)

    assert (approved["status"], approved["review"]["approver"], approved["review"]["phase"]) == (
        "WAIT_PAY",
        "li",
        "DONE",
    )
    assert len(run_command("orders", "lines", number, "--only", "unqualified")[1]["lines"]) == 2
    assert run_command("orders", "left-out", number)[1]["leftOut"][0]["reason"] == "AFTER_CUTOFF"
    assert run_command("orders", "cancel", number, "--reason", "Stop", "--as", "li")[1]["code"] == "forbidden"
    assert run_command("orders", "cancel", number, "--reason", "Stop")[1]["status"] == "CANCELLED"
    assert len(run_command("orders", "show", number)[1]["reviewLog"]) == 5
    assert len(run_command("orders", "list", "--partner", "P001", "--status", "cancelled")[1]["orders"]) == 1
    assert run_command("orders", "show", "PO-NONE")[0] == 2


def test_on_a_terminal_a_payout_file_is_checked_imported_and_reissued(db, tmp_path):
    payroll, corrections = tmp_path / "payroll.csv", tmp_path / "corrections.csv"
    payroll.write_bytes(payout_csv([100, 200]))
    corrections.write_text("line_no,payee_name,payee_card\n2,员工2,6222000011112222\n")
    identity = ("--file-no", "PR-1", "--pay-period", "202608", "--company", make_company().company_no)

    assert run_command("read", "payout", payroll)[1]["rows"][1]["amount"] == "200.00"
    assert run_command("import", "payout", payroll)[0] == 2
    assert run_command("import", "payout", payroll, "--dry-run")[1]["amount"] == "300.00"
    assert [run_command("import", "payout", payroll, *identity)[1]["sentBefore"] for _ in range(2)] == [False, True]
    order = approve(Order.objects.get())
    settle(order, {1: 100, 2: 0})

    assert run_command("reissue", order.order_no)[1]["amount"] == "200.00"
    _, made = run_command("reissue", order.order_no, "--payees", corrections, "--yes", "--reason", "New card")
    assert (made["status"], made["warningCount"], Order.objects.count()) == ("IN_REVIEW", 1, 2)
