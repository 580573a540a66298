"""The rarer forms: those that follow a restore, a doubtful payment, a wrong file or a typing error."""

import pytest
from django.utils.timezone import localdate
from playwright.sync_api import expect

from core.clock import now
from core.models import Installation
from payments.orders.models import Order
from tests.support.billing import make_company, make_partner
from tests.support.orders import approved_payout_order, make_payout_order, payout_csv
from tests.support.statements import BOOKINGS, debit, open_breaks, sent_order, serials, states, treasurer, upload
from treasury.gateway_setup import configure_gateway
from treasury.gateways.base import GatewayKind
from treasury.models import Batch
from treasury.restore import hold

pytestmark = pytest.mark.browser


@pytest.fixture
def restored_batch(db, drain):
    """The number of a batch for web banking that was not yet downloaded in the backup."""
    configure_gateway(make_company().pay_account_number, GatewayKind.MANUAL_FILE, {}, actor=treasurer())
    approved_payout_order([10])
    drain()
    Installation.objects.update(database_identity="another")
    hold.notice_restore()
    drain()
    return Batch.objects.get().batch_no


def upload_complete_statement(visitor):
    today = str(localdate(now()))
    visitor.press("Upload a statement")
    visitor.attach(f"{BOOKINGS}\n{debit('FEE', '2.00')}".encode())
    visitor.choose("Paying company (optional)", "C001")
    first_day, last_day = visitor.dialog.locator(".el-range-input").all()
    first_day.fill("2026-01-01")
    last_day.fill(today)
    visitor.click_aside()
    visitor.confirm()


def test_two_people_release_the_hold_after_a_restore(visit, person, clock, drain, restored_batch):
    tom = visit(person("tom", "treasurer").name, "/settings/maintenance")
    expect(tom.main).to_contain_text("needs a statement")
    expect(tom.page.get_by_role("button", name="Propose the release")).to_have_count(0)
    upload_complete_statement(tom)
    drain()
    tom.page.go_back()
    tom.act("Propose the release", reason="Compared with the bank")
    expect(tom.main).to_contain_text("awaits a second person")

    tina = visit(person("tina", "treasurer").name, "/settings/maintenance")
    tina.press("Countersign")
    tina.give_reason("Agreed")
    tom.press("Propose the release")
    tom.choose("Batches never uploaded in web banking", restored_batch)
    tom.click_aside()
    tom.give_reason("Web banking does not have it")
    tom.confirm()
    tina.press("Confirm")
    expect(tina.dialog.get_by_role("alert")).to_contain_text("Both people must name the same batches")
    expect(tina.main).to_contain_text(restored_batch)
    with tina.page.expect_response("**/restore-hold/confirm") as insisted:
        tina.press("Confirm")
    assert insisted.value.status == 409

    tina.press("Back")
    tina.act("Countersign", shows=[restored_batch])
    clock.advance(minutes=11)
    drain()

    expect(tina.main).not_to_contain_text("The database was restored")
    assert states() == ["WAIT_PUSH"]
    tina.forgive_failed_requests()


def test_an_unknown_payment_is_settled_by_two_people_and_a_break_is_resolved(visit, person, bank, drain):
    bank.rule(positions=[1, 1], fate="REFUSE")
    bank.rule(positions=[2, 2], telling="SILENT")
    order, _ = sent_order(bank, 2)
    refused, unknown = serials()
    upload(debit(refused, number="B1"))
    tom = visit(person("tom", "treasurer").name, f"/orders/{order.id}")

    tom.row(unknown).get_by_role("checkbox").check()
    tom.press("Settle by hand", tom.page.locator("#records"))
    tom.choose("The evidence shows that", "The bank paid")
    tom.give_reason("Receipt 7")
    tom.confirm()
    tina = visit(person("tina", "treasurer").name, "/reconciliation/suspended")
    tina.act("Countersign", shows=[unknown, "Receipt 7"], reason="Seen")
    tina.follow("Breaks")
    tina.follow("Paid at the bank, not here")
    tina.press("Resolve")
    tina.choose("Resolution", "The bank is right")
    tina.give_reason("Receipt 8")
    tina.confirm()
    drain()

    assert (states(), open_breaks()) == (["PAY_SUCCESS"] * 2, {})


def test_a_debit_on_a_failed_payment_is_explained_by_two_people(visit, person, bank):
    bank.rule(fate="REFUSE")
    sent_order(bank, 1)
    upload(debit(serials()[0]))
    tom = visit(person("tom", "treasurer").name, "/reconciliation/breaks")
    tom.follow("Paid at the bank, not here")
    tom.press("Resolve")
    tom.choose("Resolution", "Explained")
    expect(tom.dialog).to_contain_text("a second person must countersign")
    tom.give_reason("Letter 9")
    tom.confirm()
    assert open_breaks() == {"PAID_AT_BANK": 1}

    tina = visit(person("tina", "treasurer").name, "/reconciliation/breaks")
    tina.act("Countersign", shows=[serials()[0], "Letter 9"], reason="Seen")
    assert open_breaks() == {}


def test_a_refused_statement_names_its_columns_in_chinese(visit, person):
    without_header, without_amount = upload("1,2", header="3,4"), upload("R1,成功", header="参考号,状态")
    tom = visit(person("tom", "treasurer").name, f"/reconciliation/statements/{without_header.id}")
    tom.press("中文")
    expect(tom.main).to_contain_text("借方金额")
    tom.open(f"/reconciliation/statements/{without_amount.id}")
    expect(tom.main.get_by_role("cell", name="金额", exact=True)).to_be_visible()


def test_a_repeated_payout_file_is_confirmed_rejected_resubmitted_and_cancelled_once_approved(visit, person, drain):
    make_payout_order([1000, 250], month=202608)
    olivia = visit(person("olivia", "operator").name, "/orders")
    olivia.press("Order from a payout file")
    olivia.attach(payout_csv([1000, 250]))
    olivia.type_in("File number", "BONUS")
    olivia.type_in("Pay period", "2026-08")
    olivia.type_in("Expected total", "1,250.00")
    olivia.choose("Paying company", "C001")
    olivia.confirm()
    drain()
    expect(olivia.heading).to_contain_text("Held as a duplicate")
    olivia.open("/orders")
    expect(olivia.row("BONUS")).to_contain_text("Held as a duplicate")
    olivia.row("BONUS").get_by_role("link").click()
    olivia.act("It is not a duplicate", reason="A bonus of the same size")
    drain()

    order = Order.objects.get(file_no="BONUS")
    rita = visit(person("rita", "reviewer").name, f"/orders/{order.id}")
    rita.act("Reject", reason="Who agreed to it?")
    drain()
    olivia.act("Resubmit", olivia.step("Who agreed to it?"))
    rita.page.reload()
    rita.act("Approve", reason="The board did")
    drain()
    olivia.page.reload()
    expect(olivia.step("Sending is paused")).to_be_visible()
    olivia.act("Cancel the order", shows=["1,250.00"], reason="Withdrawn")
    drain()

    expect(olivia.heading).to_contain_text("Cancelled")


def test_a_refused_field_is_named_in_chinese_and_so_is_the_change_in_the_audit_log(visit, person):
    make_partner()
    ada = visit(person("ada", "admin").name, "/settings/partners")
    ada.press("中文")
    ada.press("修改")
    ada.type_in("拆分金额", "5万")
    ada.press("确认")
    expect(ada.dialog.get_by_role("alert")).to_contain_text("拆分金额: ")
    ada.type_in("拆分金额", "50,000.00")
    ada.press("确认")
    expect(ada.row("P001")).to_contain_text("50,000.00")

    ada.follow("审计日志")

    expect(ada.row("修改拆分金额")).to_contain_text("拆分金额 – → 50000.00")
    ada.forgive_failed_requests()
