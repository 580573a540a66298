"""Explaining away a break frees money that the bank may have paid, so it takes two people."""

import pytest

from asynctasks.attention import attention_list
from tests.support.commands import run_command
from tests.support.statements import credit, debit, open_breaks, sent_order, serials, states, upload
from treasury.models import Break

REASON = {"reason": "The bank's letter says that this debit is another customer's"}


@pytest.fixture
def refused(bank):
    """The serial of a payment that the bank refused."""
    bank.rule(fate="REFUSE", times=1)
    sent_order(bank, 1)
    return serials()[0]


@pytest.fixture
def li(api, person):
    return api(person("li", "treasurer"))


@pytest.fixture
def wang(api, person):
    return api(person("wang", "treasurer"))


def chosen():
    return {"breakIds": list(Break.objects.unresolved().values_list("id", flat=True))}


def propose(client):
    return f"/api/v1/explanations/{client.post('/api/v1/explanations', chosen() | REASON).json()['id']}"


@pytest.mark.parametrize(
    ("entry", "kind"),
    [({}, "PAID_AT_BANK"), ({"amount": "99.00"}, "OTHER_AMOUNT"), ({"card": "6200000000009999"}, "OTHER_ACCOUNT")],
)
def test_one_person_cannot_explain_away_a_debit_on_a_failed_payment(refused, li, entry, kind):
    upload(debit(refused, **entry))
    answer = li.post("/api/v1/breaks/resolve", chosen() | REASON | {"resolution": "EXPLAINED"}).json()
    assert (answer.get("code"), open_breaks()) == ("second_person_needed", {kind: 1})
    assert li.post("/api/v1/breaks/preview", chosen()).json()["explainingTakesTwo"] is True


def test_the_break_blocks_until_a_second_person_confirms_the_explanation(refused, li, wang, actor):
    upload(debit(refused))
    address = propose(li)
    assert (li.post(f"{address}/confirm", REASON).json()["code"], open_breaks()) == ("same_person", {"PAID_AT_BANK": 1})
    assert [item.amount for item in attention_list(actor) if item.kind == "explanation_to_confirm"] == [100]

    assert [wang.post(f"{address}/confirm", REASON).json()["decision"] for _ in range(2)] == ["CONFIRMED"] * 2
    ended = Break.objects.get()
    assert (ended.resolution, ended.resolved_by, ended.note) == ("EXPLAINED", "wang", f"li: {REASON['reason']}")
    assert states() == ["PUSH_PAY_FAIL"]


@pytest.mark.parametrize("credits", [0, 1], ids=["a second debit", "a credit, then a new debit"])
def test_an_explanation_does_not_cover_what_the_bank_has_said_since(refused, li, wang, credits):
    upload(debit(refused))
    address = propose(li)
    if credits:
        upload(credit(refused))
    upload(debit(refused, day="2026-08-09"))

    assert wang.post(f"{address}/confirm", REASON).json()["code"] == "selection_changed"
    assert wang.post(f"{address}/decline", REASON).json()["decision"] == "DECLINED"
    assert open_breaks() == {"PAID_AT_BANK": 1}


def test_one_person_explains_a_break_on_a_paid_payment(bank, li):
    sent_order(bank, 1)
    upload(debit(serials()[0], "99.00"))
    assert li.post("/api/v1/explanations", chosen() | REASON).json()["code"] == "second_person_not_needed"
    li.post("/api/v1/breaks/resolve", chosen() | REASON | {"resolution": "EXPLAINED"})
    assert open_breaks() == {}


def test_two_people_explain_with_commands(refused, li, wang):
    upload(debit(refused))
    proposed = run_command("explain", "propose", "--break", Break.objects.get().id, "--reason=Letter", "--as=li")[1]
    assert (proposed["serials"], open_breaks()) == ([refused], {"PAID_AT_BANK": 1})
    run_command("explain", "confirm", proposed["id"], "--reason=Seen", "--as=wang")
    assert open_breaks() == {}
