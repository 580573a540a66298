import re

import pytest
from playwright.sync_api import expect

from asynctasks.types import PermanentFailure
from core.errors import Message
from payments.billing.models import Difference
from tests.support import tasks
from tests.support.billing import make_account, make_accounts, make_partner, put_bills, statuses
from tests.support.orders import approved_payout_order, lines_of, make_order
from tests.support.treasury import paid_order, paid_payout_order

pytestmark = pytest.mark.browser

MAY, JUNE = 202605, 202606


@pytest.fixture
def scripted(settings):
    settings.TASK_HANDLERS = "tests.support.tasks.HANDLERS"


def test_a_failed_task_is_rerun(visit, person, actor, drain, scripted, monkeypatch):
    def refuse(run):
        raise PermanentFailure(Message("The archive is missing."))

    tasks.add_task(actor)
    monkeypatch.setattr(tasks.Script, "handler", staticmethod(refuse))
    drain(failures=True)
    monkeypatch.setattr(tasks.Script, "handler", staticmethod(tasks.one_effect))
    olivia = visit(person("olivia", "operator").name)

    olivia.follow("Deal with it")
    expect(olivia.heading).to_contain_text("Failed; needs a person")
    expect(olivia.row("Cannot be done")).to_contain_text("The archive is missing.")
    olivia.act("Rerun", shows=["Steps that are done are not done again."])
    drain()

    expect(olivia.heading).to_contain_text("Finished")
    expect(olivia.row("By a person")).to_contain_text("Finished")
    assert tasks.effects() == ["one"]


def test_a_task_is_stopped_continued_and_cancelled(visit, person, actor, drain, scripted):
    olivia = visit(person("olivia", "operator").name, f"/tasks/{tasks.add_task(actor).id}")

    olivia.act("Stop", reason="Wrong month")
    drain()
    expect(olivia.heading).to_contain_text("Stopped")
    olivia.act("Continue")
    expect(olivia.heading).to_contain_text("Waiting")
    olivia.act("Cancel the task")
    drain()

    expect(olivia.main).to_contain_text("Cancelled by olivia.")
    assert tasks.effects() == []


def test_skipped_accounts_are_listed_and_rerun_alone(visit, person, drain):
    _, broken = make_accounts(make_partner(), ["S1", "S2"], rents={MAY: 100}, refreshed=False)
    Difference.objects.filter(account=broken).update(bill=None)
    olivia = visit(person("olivia", "operator").name, "/accounts")
    olivia.press("Refresh statuses")
    olivia.choose("Partner", "P001")
    olivia.confirm()
    drain()
    expect(olivia.heading).to_contain_text("Finished, with accounts skipped")
    expect(olivia.row("S2")).to_contain_text("Skipped")

    put_bills(broken, rents={MAY: 100}, refreshed=False)
    olivia.act("Rerun skipped accounts")
    drain()

    expect(olivia.main).to_contain_text("Accounts1Succeeded1Skipped0")
    assert statuses(broken) == {MAY: 20}


def test_a_resident_is_told_where_the_rent_is(visit, person, bank):
    partner = make_partner()
    make_account(partner, "S1", rents={MAY: 100}, payee_name="李四")
    make_account(partner, "S2", rents={MAY: 1234, JUNE: 50}, payee_name="王小明", payee_card="6222020000000001234")
    bank.rule(positions=[3, 3], telling="SILENT")
    paid_order(bank, partner)
    vera = visit(person("vera", "viewer").name, "/accounts")

    vera.search("王小")
    expect(vera.row("李四")).to_have_count(0)
    vera.page.reload()
    expect(vera.main.get_by_role("textbox").first).to_have_value("王小")
    vera.follow("S2")
    expect(vera.row("2026-06")).to_contain_text(re.compile("Awaiting payment.*unknown"))
    vera.row("2026-05").get_by_role("link", name="History").click()
    vera.dialog.get_by_role("row").filter(has_text="****1234").get_by_role("link").click()

    expect(vera.main).to_contain_text("1,234.00")
    expect(vera.region("History").get_by_role("row")).to_contain_text(["Became", "Unsent", "Being sent", "Paid"])
    assert "6222020000000001234" not in vera.page.content()


def test_a_viewer_sees_every_page_and_is_offered_no_action(visit, person, bank):
    partner = make_partner()
    account = make_account(partner, rents={MAY: 100})
    bank.rule(fate="REFUSE")
    failed, in_review = paid_payout_order(bank, [10, 20]), make_order(partner)
    vera = visit(person("vera", "viewer").name)
    paths = ["/", "/orders", f"/orders/{failed.id}", f"/orders/{in_review.id}", "/accounts", f"/accounts/{account.id}"]
    paths += ["/imports", "/tasks", "/settings/partners", "/settings/companies", "/settings/maintenance"]
    paths += [f"/reconciliation/{tab}" for tab in ("breaks", "suspended", "reversals", "statements", "month-end")]

    for path in paths:
        vera.open(path)
        expect(vera.heading).to_be_visible()
        expect(vera.page.get_by_role("status", name="Loading")).to_have_count(0)
        assert set(vera.main.get_by_role("button").all_inner_texts()) <= {"Export"}, path
        expect(vera.main.get_by_role("table").get_by_role("checkbox")).to_have_count(0)


def test_a_failed_payout_is_reissued_to_a_corrected_card(visit, person, bank):
    bank.rule(positions=[2, 2], fate="REFUSE")
    order = paid_payout_order(bank, [10, 20])
    olivia = visit(person("olivia", "operator").name, f"/orders/{order.id}?tab=lines")

    olivia.row("Failed").get_by_role("checkbox").check()
    olivia.press("Re-issue these")
    olivia.dialog.get_by_text("Correct the payee").click()
    olivia.dialog.get_by_label("Card").fill("6222 0200 0000 0009 876")
    olivia.give_reason("The card was closed")
    olivia.confirm()

    expect(olivia.row("****9876")).to_contain_text("The payee was corrected")
    assert [(line.amount, line.payee_card) for line in lines_of(order.follow_ups.get())] == [
        (20, "6222020000000009876")
    ]


def test_an_account_is_set_up_for_web_banking_and_its_file_is_downloaded(visit, person, drain):
    order = approved_payout_order([10, 20])
    ada = visit(person("ada", "admin").name, "/settings/gateways")
    ada.press("Add a gateway")
    ada.choose("Paying company", "C001")
    ada.choose("Kind", "Files for web banking")
    ada.choose("File format", "csv")
    ada.confirm()
    drain()

    ada.open(f"/orders/{order.id}")
    with ada.page.expect_download() as file:
        ada.act("Download the file", shows=["2", "30.00"])

    assert file.value.suggested_filename.endswith(".csv")
    assert "30.00" in file.value.path().read_text(encoding="utf-8-sig")
    expect(ada.page.get_by_role("button", name="Download again")).to_be_visible()


def test_the_pages_start_in_chinese_and_remember_the_switch(visit, db):
    stranger = visit(None, language=None)
    expect(stranger.page.get_by_role("button", name="登录")).to_be_visible()

    stranger.press("English")
    stranger.page.reload()

    expect(stranger.page.get_by_role("button", name="Log in")).to_be_visible()


def test_a_name_with_html_in_it_is_shown_as_text(visit, person):
    markup = '<img src=x onerror="alert(1)"><b>张三</b> {count} @:open | x'
    partner = make_partner(partner_name=markup)
    make_account(partner, "S1", rents={MAY: 100}, payee_name=markup)
    rita = visit(person("rita", "reviewer").name, f"/orders/{make_order(partner).id}")

    expect(rita.main.get_by_text(markup, exact=True)).to_have_count(2)
    rita.row("S1").get_by_role("checkbox").check()
    rita.press("Approve")

    expect(rita.dialog).to_contain_text(f"({markup}, 100.00)")
    expect(rita.page.locator("b, img[onerror]")).to_have_count(0)
