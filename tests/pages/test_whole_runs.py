"""What an operator does without a terminal, against real workers and the sandbox bank."""

import re

import pytest
from playwright.sync_api import expect

from asynctasks.verify import verify
from core.clock import current_month
from core.money import from_fen
from payments.orders.models import Order
from sandbox import paying, scenes
from sandbox.data.billing import Shape, write_billing_files
from sandbox.stack import throwaway_stack
from tests.conftest import PASSWORD
from treasury.models import Batch, Detail
from treasury.rules.states import DetailStatus

pytestmark = [pytest.mark.browser, pytest.mark.stack]

BATCH_SIZE = 100
PEOPLE = {"olivia": ["operator"], "rita": ["reviewer"], "tom": ["treasurer"], "tina": ["treasurer"]}
FILES = {
    "partners": "Partners",
    "companies": "Project companies",
    "accounts": "Platform accounts",
    "partner-accounts": "Partner accounts",
    "bills": "Platform bills",
    "partner-bills": "Partner bills",
}


@pytest.fixture(scope="module")
def stack(chromium):
    with throwaway_stack(environment={"PAYMENT_BATCH_SIZE": str(BATCH_SIZE)}) as running:
        for username, roles in PEOPLE.items():
            running.admin.post("people", {"username": username, "password": PASSWORD, "roles": roles})
        yield running


@pytest.fixture
def address(stack):
    return stack.address


def test_a_month_goes_from_upload_to_paid(stack, visit, tmp_path):
    expected = write_billing_files(tmp_path, Shape(current_month(), accounts=4, companies=1))
    paid_before = stack.bank.totals().paid_fen
    olivia = visit("olivia", "/imports")
    for kind, name in FILES.items():
        olivia.press("Upload a file")
        olivia.choose("Kind", name)
        olivia.dialog.get_by_label("File").set_input_files(tmp_path / f"{kind}.csv")
        olivia.confirm()
        olivia.act("Import it")
        expect(olivia.heading).to_contain_text("Imported")
    stack.connect_sandbox()

    olivia.follow("Orders")
    olivia.press("Order from bills")
    olivia.choose("Partner", "P001")
    olivia.confirm()
    expect(olivia.region("Review")).to_contain_text("Awaits review")
    expect(olivia.page.get_by_role("button", name="Approve")).to_have_count(0)

    rita = visit("rita")
    rita.row(Order.objects.get(kind="BILLS").order_no).get_by_role("link").click()
    excluded = Order.objects.get(kind="BILLS").lines.get(line_no=1).amount
    total = from_fen(expected.amount_fen) - excluded
    rita.page.get_by_role("checkbox", name="Choose", exact=True).first.check()
    rita.press("Approve")
    expect(rita.dialog.get_by_role("status")).to_have_text(re.compile(f"{expected.lines - 1}.*{total:,}"))
    rita.dialog.get_by_label("Why line 1").fill("The roof was sold")
    rita.give_reason("Checked against the contracts")
    rita.confirm()

    expect(olivia.heading).to_contain_text("Paid")
    expect(olivia.region("Review")).to_contain_text("Approved")
    expect(olivia.region("Partner notice")).to_contain_text("Delivered")
    expect(olivia.region("Payment")).to_contain_text(f"Paid{total:,}")
    assert from_fen(stack.bank.totals().paid_fen - paid_before) == total


def test_a_broken_run_goes_from_its_pause_to_three_green_checks(stack, visit, settings, tmp_path):
    settings.PAYMENT_BATCH_SIZE = BATCH_SIZE
    scenes.broken_payroll(stack, current_month(), lambda progress: None)
    order = Order.objects.get(file_no="PAYROLL")
    tom = visit("tom", f"/orders/{order.id}")
    expect(tom.region("Payment")).to_contain_text("Paused")
    expect(tom.step("The outcome is unknown")).to_contain_text("30 payments")
    expect(tom.step("Sending is paused")).to_contain_text("1,200 payments")

    tom.press("Upload a statement", tom.step("The outcome is unknown"))
    tom.dialog.get_by_label("File", exact=True).set_input_files(stack.bank.write_result_file(tmp_path / "results.csv"))
    tom.confirm()
    expect(tom.heading).to_contain_text("Matched")
    tom.page.go_back()
    expect(tom.step("no money left")).to_contain_text("80 payments")
    with tom.page.expect_download() as failures:
        tom.follow("Download the list")
    assert failures.value.suggested_filename == "failures.xlsx"
    tom.act("Close them", tom.step("no money left"), shows=["80"], reason="Reported to the employer")

    broken = Batch.objects.filter(order=order).order_by("id")[37]
    mistaken = Detail.objects.in_batch(broken.id).filter(status=DetailStatus.PAY_SUCCESS).first()
    tom.search(mistaken.serial)
    tom.row(mistaken.serial).get_by_role("checkbox").check()
    tom.act("Ask for a reversal", shows=["1", f"{mistaken.amount:,}"], reason="He had left")
    expect(tom.step("A reversal by tom").get_by_role("button")).to_have_text(["Decline"])
    visit("tina", f"/orders/{order.id}").act("Countersign", reason="The employer agrees")

    tom.page.get_by_role("link", name="Batch 50 · Paused").click()
    tom.act("Cancel unsent", tom.page.locator("#records"), shows=["100"], reason="The employer withdrew it")
    expect(tom.step("Sending is paused")).to_contain_text("1,100 payments")
    tom.act("Resume", tom.step("Sending is paused"), shows=["1,100"], reason="The bank works again")
    expect(tom.heading).to_contain_text("Partly paid")
    paying.wait_until_idle(stack)
    tom.act("Fetch statements")

    expect(tom.region("The three checks").get_by_text("Agrees")).to_have_count(3)
    expect(tom.page.get_by_role("listitem")).to_have_count(0)
    states = stack.admin.get(f"payment-orders/{order.id}/payments")["states"]
    ended_as = {state["status"]: state["count"] for state in states}
    assert ended_as == {"PAY_SUCCESS": 4819, "CLOSED": 80, "REFUNDED": 1, "CANCELLED": 100}
    assert (stack.bank.double_payments(), verify(stack.actor.tenant_id)) == ([], [])
