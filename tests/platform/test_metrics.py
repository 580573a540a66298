import pytest
from prometheus_client.parser import text_string_to_metric_families

from asynctasks.models import Task
from core.people import create_tenant
from payments.billing.models import ProjectCompany
from tests.support.orders import approved_payout_order
from tests.support.tasks import add_task, claim
from treasury.gateway_setup import configure_gateway
from treasury.gateways.base import GatewayKind
from treasury.models import Break, Detail
from treasury.rules.breaks import BreakKind


def scrape(client):
    families = text_string_to_metric_families(client.get("/metrics").content.decode())
    samples = [sample for family in families for sample in family.samples]
    return {(sample.name.removeprefix("roofpay_"), *sample.labels.values()): sample.value for sample in samples}


def test_metrics_need_a_token_that_sees_every_partner(api, client):
    assert client.get("/metrics").status_code == 401
    assert api("viewer", partner_ids=[1]).get("/metrics").status_code == 403
    assert api("viewer").get("/metrics").status_code == 200


def test_the_backlog_its_age_and_takeovers_come_from_the_task_table(api, actor, clock, settings):
    settings.TASK_HANDLERS = "tests.support.tasks.HANDLERS"
    claim(add_task(actor, "lost"))
    add_task(actor, "waiting")
    clock.advance(seconds=1000)
    assert scrape(api("viewer"))["task_backlog", "SCRIPTED"] == 1
    Task.objects.take_over_expired(actor.tenant_id)

    figures = scrape(api("viewer"))

    assert figures["task_backlog_age_seconds", "SCRIPTED"] == pytest.approx(1000, abs=60)
    assert figures["task_takeovers_last_hour",] == 1


def test_unknown_payments_and_breaks_are_shown_to_their_own_tenant_only(api, actor, bank, drain):
    order = approved_payout_order(["100.50", "20"])
    account = ProjectCompany.objects.get().pay_account_number
    configure_gateway(account, GatewayKind.TJB_PAYMENT, bank.gateway_settings(), actor=actor)
    bank.rule(telling="SILENT")
    drain()
    detail = Detail.objects.get(amount=20)
    Break.objects.open_on(detail.id, BreakKind.PAID_TWICE)

    figures = scrape(api("viewer"))
    others = scrape(api("viewer", tenant_id=create_tenant("other", "Other").id))

    assert (figures["suspended_details",], figures["suspended_amount",]) == (2, float(order.payable_amount))
    assert (figures["open_breaks",], figures["open_break_amount",]) == (1, 20)
    assert any(name == "attention_items" for name, *_ in figures)
    assert not any(others.values())
