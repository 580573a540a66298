import pytest
from django.db import IntegrityError

from asynctasks.attention import attention_list
from core.errors import Conflict
from tests.support.billing import statuses
from tests.support.commands import run_command
from tests.support.races import together
from tests.support.statements import (
    RESULTS,
    fetch,
    findings,
    open_breaks,
    sent_order,
    serials,
    states,
    treasurer,
    upload,
)
from tests.support.treasury import run_tasks
from treasury.models import LedgerEntry, Reversal, ReversalItem
from treasury.models.approvals import Decision
from treasury.reconciliation.order_checks import check_order
from treasury.reversals.requests import decide_reversal, preview_reversal, propose_reversal

PAID = "PAY_SUCCESS"


def propose(chosen, name="li"):
    return propose_reversal(
        preview_reversal(actor=treasurer(name), serials=chosen), actor=treasurer(name), reason="Mistake"
    )


def reverse(chosen):
    decide_reversal(propose(chosen).id, Decision.CONFIRMED, actor=treasurer("wang"), reason="Agreed")
    run_tasks()


def items():
    return list(ReversalItem.objects.order_by("id").values_list("status", flat=True))


def test_a_confirmed_reversal_takes_back_exactly_the_chosen_payment(bank, api, person):
    order, accounts = sent_order(bank)
    li, wang = api(person("li", "treasurer")), api(person("wang", "treasurer"))
    choice = {"serials": serials()[:1]}
    assert api("operator").post("/api/v1/reversals/preview", choice).status_code == 403
    assert li.post("/api/v1/reversals/preview", choice).json()["amount"] == "100.00"
    address = f"/api/v1/reversals/{li.post('/api/v1/reversals', choice | {'reason': 'Mistake'}).json()['id']}"
    assert li.post(f"{address}/confirm", {"reason": "Agreed"}).json()["code"] == "same_person"
    run_tasks()
    assert states() == [PAID] * 3

    assert [wang.post(f"{address}/confirm", {"reason": "Agreed"}).status_code for _ in range(2)] == [202, 202]
    run_tasks()
    fetch()
    assert (states(), bank.totals().reversals, open_breaks()) == (["REFUNDED", PAID, PAID], 1, {})
    assert li.get(address).json()["itemCounts"] == {"REVERSED": 1}
    assert li.get(f"{address}/items").json()["results"][0]["detailStatus"] == "REFUNDED"
    assert (statuses(accounts[0])[202607] != 50, LedgerEntry.objects.filter(red_letter=True).count()) == (True, 1)
    assert (check_order(order).hold, findings()) == (True, [])


def test_two_people_reverse_one_detail_at_once_and_there_is_one_reversal(bank):
    sent_order(bank, 1)
    previews = {name: preview_reversal(actor=treasurer(name), serials=serials()) for name in ("li", "zhao")}
    asked = together(
        *(lambda n=name: propose_reversal(previews[n], actor=treasurer(n), reason="x") for name in previews)
    )
    assert sorted(type(each).__name__ for each in asked) == ["Conflict", "Reversal"]

    reversal_id = Reversal.objects.get().id
    together(
        *(
            lambda n=name: decide_reversal(reversal_id, Decision.CONFIRMED, actor=treasurer(n), reason="y")
            for name in "ab"
        )
    )
    run_tasks()
    assert (states(), bank.totals().reversals) == (["REFUNDED"], 1)


@pytest.mark.parametrize(("fault", "sent"), [("LOSE_ANSWER", 1), ("LOSE_REQUEST", 2), ("BUSY", 2)])
def test_an_unknown_outcome_stays_refunding_and_is_queried(bank, clock, fault, sent):
    sent_order(bank, 1)
    bank.rule(operation="reverse", fault=fault, times=1)
    reverse(serials())
    assert (states(), findings()) == (["REFUNDING"], [])
    clock.advance(seconds=20)
    run_tasks()
    assert (states(), bank.totals().reversals, bank.totals().requests["reverse"]) == (["REFUNDED"], 1, sent)


def test_the_statements_credit_ends_a_reversal_whose_answer_was_lost(bank, clock):
    sent_order(bank, 1)
    bank.rule(operation="reverse", fault="LOSE_ANSWER", times=1)
    reverse(serials())
    ReversalItem.objects.update(status="LAPSED")
    assert findings() == ["refunding_without_command"]
    ReversalItem.objects.update(status="ASKED")
    fetch()
    assert states() == ["REFUNDED"]
    clock.advance(seconds=20)
    run_tasks()
    assert (items(), open_breaks(), findings()) == (["REVERSED"], {}, [])


def test_a_refused_reversal_leaves_the_payment_paid_and_can_be_asked_again(bank, actor):
    _, (account,) = sent_order(bank, 1)
    bank.rule(operation="reverse", fate="REFUSE", times=1)
    reverse(serials())
    assert (states(), statuses(account)[202607]) == (["REFUND_FAILED"], 50)
    assert "reversal_refused" in [item.kind for item in attention_list(actor)]
    reverse(serials())
    assert (states(), items()) == (["REFUNDED"], ["REFUSED", "REVERSED"])


def test_a_reversal_of_unknown_payments_waits_and_lapses_for_the_one_that_failed(bank, clock):
    bank.rule(positions=[2, 2], fate="FAIL", telling="SILENT")
    bank.rule(telling="SILENT")
    sent_order(bank, 2)
    reverse(serials())
    assert (states(), items(), bank.totals().requests.get("reverse", 0)) == (["SUSPENDED"] * 2, ["WAITING"] * 2, 0)
    upload(f"{serials()[0]},100,paid", f"{serials()[1]},100,failed", header=RESULTS)
    clock.advance(seconds=20)
    run_tasks()
    assert (states(), items()) == (["REFUNDED", "PAY_FAIL"], ["REVERSED", "LAPSED"])


def test_a_payment_that_is_not_paid_is_refused_with_the_reason(bank):
    bank.rule(positions=[2, 2], fate="REFUSE")
    sent_order(bank, 2)
    _, preview = run_command("reverse", "preview", "--serial", *serials())
    assert (preview["count"], preview["refused"][0]["serial"]) == (1, serials()[1])
    with pytest.raises(Conflict, match="PUSH_PAY_FAIL"):
        propose(serials())
    assert run_command("reverse", "preview", "--serial", "NOSUCHSERIAL")[0] == 2


def test_a_declined_reversal_frees_its_payments_and_the_database_wants_two_people(bank):
    sent_order(bank, 1)
    first = propose(serials())
    with pytest.raises(IntegrityError):
        Reversal.objects.update(decision="CONFIRMED", decided_by="LI")
    decide_reversal(first.id, Decision.DECLINED, actor=treasurer("li"), reason="Withdrawn")
    with pytest.raises(Conflict, match="DECLINED"):
        decide_reversal(first.id, Decision.CONFIRMED, actor=treasurer("wang"), reason="Agreed")
    reverse(serials())
    assert items() == ["LAPSED", "REVERSED"]


def test_two_people_reverse_on_the_command_line(bank, person, tmp_path):
    sent_order(bank, 2)
    person("li", "treasurer"), person("wang", "treasurer")
    (tmp_path / "left.txt").write_text(f"\ufeff{serials()[1].lower()}\r\n", encoding="utf-8")
    _, proposed = run_command("reverse", "propose", "--serials-from", tmp_path / "left.txt", "--reason=Left", "--as=li")
    confirmed = [
        run_command("reverse", "confirm", proposed["id"], "--reason=Yes", "--as", name)[0] for name in ("li", "wang")
    ]
    run_tasks()
    assert (confirmed, states()) == ([1, 0], [PAID, "REFUNDED"])
    assert run_command("reverse")[1]["proposals"][0]["itemCounts"] == {"REVERSED": 1}
