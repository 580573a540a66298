"""Slow, lost and refused requests. The browser's clock is the test's, so no poll is waited for."""

import pytest
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from core.models import AuditEntry
from payments.orders.cancellation import cancel_order
from tests.support import tasks
from tests.support.billing import make_account, make_partner
from tests.support.orders import make_payout_order

pytestmark = pytest.mark.browser

A_MINUTE = 60_000


@pytest.fixture
def olivia(visit, person):
    return visit(person("olivia", "operator").name)


@pytest.fixture
def account(db):
    return make_account(make_partner(), "S1", rents={202605: 100}, payee_name="张三")


def begin_hold(olivia, account):
    olivia.open(f"/accounts/{account.id}")
    olivia.press("Put on hold")
    olivia.give_reason("The roof was sold")


def holds():
    return list(AuditEntry.objects.filter(action__contains="hold").values_list("reason", flat=True))


def count_fetches(page):
    """Counted in the page, so that the figure is exact as soon as its clock has run."""
    page.add_init_script("""
        const realFetch = fetch
        window.fetched = []
        window.fetch = (request) => (fetched.push(request.url), realFetch(request))
    """)
    return lambda ending: sum(url.endswith(ending) for url in page.evaluate("fetched"))


def test_a_slow_old_answer_does_not_replace_a_newer_one(olivia, account):
    make_account(account.partner, "S2", payee_name="李四")
    held = []
    # Without its abort signal, the old request stays alive and its answer does arrive.
    olivia.page.add_init_script("""
        const realFetch = fetch
        window.answered = []
        window.fetch = async (request) => {
            const response = await realFetch(request, { signal: null })
            await response.clone().text()
            answered.push(request.url)
            return response
        }
    """)
    olivia.page.route("**/api/v1/accounts?*search=S1*", lambda route: held.append(route))
    olivia.open("/accounts")
    with olivia.page.expect_request("**/api/v1/accounts?*search=S1*"):
        olivia.search("S1")
    olivia.search("S2")
    expect(olivia.row("张三")).to_have_count(0)

    held[0].continue_()
    olivia.page.evaluate("""async () => {
        while (!answered.some((url) => url.includes('search=S1'))) await new Promise(requestAnimationFrame)
        await new Promise(requestAnimationFrame)
    }""")

    assert [row.split()[0] for row in olivia.page.get_by_role("row").all_inner_texts()] == ["Station", "S2"]


def test_polls_never_overlap_and_stop_at_the_end_or_on_leaving(olivia, actor, drain, settings):
    settings.TASK_HANDLERS = "tests.support.tasks.HANDLERS"
    task, page, held = tasks.add_task(actor), olivia.page, []
    path = f"/api/v1/tasks/{task.id}"
    fetches = count_fetches(page)
    page.clock.install()
    olivia.open(f"/tasks/{task.id}")
    expect(olivia.heading).to_contain_text("Waiting")

    olivia.follow("Settings")
    expect(olivia.heading).to_contain_text("Settings")
    on_leaving = fetches(path)
    page.clock.run_for(A_MINUTE)
    assert fetches(path) == on_leaving

    page.go_back()
    expect(olivia.heading).to_contain_text("Waiting")
    page.route(f"**{path}", lambda route: held.append(route), times=1)
    with page.expect_request(f"**{path}"):
        page.clock.run_for(2000)
    while_unanswered = fetches(path)
    page.clock.run_for(A_MINUTE)
    assert fetches(path) == while_unanswered

    drain()
    held[0].continue_()
    expect(olivia.row("On schedule")).to_contain_text("Finished")
    expect(olivia.heading).to_contain_text("Finished")
    page.clock.run_for(2000)
    at_the_end = fetches(path)
    page.clock.run_for(A_MINUTE)
    assert fetches(path) == at_the_end


def test_an_action_whose_answer_is_lost_is_confirmed_again_and_done_once(olivia, account):
    def lose_the_answer(route):
        route.fetch()
        route.abort()

    begin_hold(olivia, account)
    olivia.page.route("**/hold", lose_the_answer, times=1)
    olivia.press("Confirm")
    expect(olivia.dialog.get_by_role("alert")).to_contain_text("It is not known whether this took effect")

    with olivia.page.expect_response("**/hold") as repeated:
        olivia.confirm()

    assert repeated.value.headers["idempotent-replayed"] == "true"
    assert holds() == ["The roof was sold"]
    olivia.forgive_failed_requests()


def test_a_double_click_sends_one_request(olivia, account):
    held = []
    begin_hold(olivia, account)
    olivia.page.route("**/hold", lambda route: held.append(route))

    with olivia.page.expect_request("**/hold"):
        olivia.dialog.get_by_role("button", name="Confirm").dblclick()
    expect(olivia.dialog).to_contain_text("another click does nothing")
    held[0].continue_()

    expect(olivia.main).to_contain_text("On hold: The roof was sold")
    assert len(held) == 1


def test_an_expired_login_is_renewed_over_the_open_dialog(olivia, account):
    begin_hold(olivia, account)
    Session.objects.all().delete()

    olivia.press("Confirm")
    expect(olivia.dialog).to_contain_text("Your login has expired")
    olivia.log_in("olivia")
    olivia.confirm()

    assert holds() == ["The roof was sold"]
    olivia.forgive_failed_requests()


def test_a_conflict_is_explained_and_keeps_what_was_typed(visit, person, actor):
    order = make_payout_order([10])
    rita = visit(person("rita", "reviewer").name, f"/orders/{order.id}")
    rita.press("Approve")
    rita.give_reason("Checked line by line")
    cancel_order(order.id, reason="Wrong file", actor=actor)

    rita.press("Confirm")

    expect(rita.dialog.get_by_role("alert")).to_contain_text("Nothing was changed")
    expect(rita.dialog.get_by_label("Reason")).to_have_value("Checked line by line")
    expect(rita.heading).to_contain_text("Cancelled")
    rita.forgive_failed_requests()


def test_a_page_says_that_the_connection_is_lost_and_recovers_by_itself(olivia, account):
    olivia.page.clock.install()
    olivia.open("/")
    expect(olivia.heading).to_contain_text("Attention")
    olivia.page.context.set_offline(True)

    olivia.follow("Accounts and bills")
    expect(olivia.main.get_by_role("alert")).to_contain_text("The server cannot be reached")
    olivia.page.context.set_offline(False)
    olivia.page.clock.run_for(5000)

    expect(olivia.row("S1")).to_be_visible()
    olivia.forgive_failed_requests()
