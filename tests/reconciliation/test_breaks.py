import io
from datetime import timedelta

import pytest

from asynctasks.attention import attention_list
from core import clock as business_clock
from core.errors import Conflict, Forbidden
from payments.orders.models import LeftOut
from payments.orders.resubmission import resubmit_order
from tests.support.billing import make_company, statuses
from tests.support.commands import run_command
from tests.support.iso20022 import status_report
from tests.support.orders import approve, approved_order, lines_of, make_order, reject
from tests.support.statements import (
    RESULTS,
    credit,
    debit,
    fetch,
    findings,
    open_breaks,
    rent_accounts,
    sent_order,
    serials,
    states,
    treasurer,
    upload,
)
from tests.support.treasury import built, control, run_tasks
from treasury.models import Batch, BatchStep, Break, LedgerEntry
from treasury.models.approvals import Decision, SettledAs
from treasury.reconciliation.importing import upload_statement
from treasury.reconciliation.settling import decide_settlement, preview_settlement, propose_settlement

PAID, UNKNOWN = "PAY_SUCCESS", "SUSPENDED"


def booked_on_breaks():
    return list(LedgerEntry.objects.filter(kind="BREAK").order_by("id").values_list("suspense", flat=True))


def propose(outcome, **choice):
    preview = preview_settlement(outcome, actor=treasurer("li"), **choice)
    return propose_settlement(preview, outcome, actor=treasurer("li"), reason="The bank's letter of 5 August")


def confirm(settlement, name="wang"):
    return decide_settlement(settlement.id, Decision.CONFIRMED, actor=treasurer(name), reason="Seen")


@pytest.mark.parametrize(
    ("entry", "kind"),
    [
        (lambda serial: debit(serial, "100.01"), "OTHER_AMOUNT"),
        (lambda serial: debit(serial, card="6200000000009999"), "OTHER_ACCOUNT"),
        (lambda serial: credit(serial), "UNMATCHED_CREDIT"),
        (lambda serial: credit("", "7.00", batch=serial[:15]), "UNMATCHED_CREDIT"),
        (lambda serial: debit("", "300.01", batch=serial[:15]), "OTHER_AMOUNT"),
        (lambda serial: debit(serial[:15] + "0099"), "ABSENT_HERE"),
        (lambda serial: debit(serial[:4] + "A" * 11 + "0001"), "ABSENT_HERE"),
    ],
)
def test_an_entry_that_does_not_fit_opens_one_break_and_settles_nothing(bank, actor, entry, kind):
    bank.rule(telling="SILENT")
    sent_order(bank, 3)
    assert [upload(entry(serials()[0])).breaks_opened for _ in range(2)] == [1, 0]
    assert (states(), open_breaks()) == ([UNKNOWN] * 3, {kind: 1})
    assert [item.count for item in attention_list(actor) if item.kind == "open_breaks"] == [1]


def test_a_failed_payment_that_the_bank_made_blocks_its_bill_until_it_is_resolved_as_paid(bank, api):
    bank.rule(fate="REFUSE", times=1)
    order, (account,) = sent_order(bank, 1)
    ordered_again = make_order(order.partner)
    bank.pay_again(serials())
    fetch()
    assert (states(), open_breaks()) == (["PUSH_PAY_FAIL"], {"PAID_AT_BANK": 1})

    approve(ordered_again)
    run_tasks()
    assert (states(), bank.totals().payments) == (["PUSH_PAY_FAIL", "CANCELLED"], 1)

    client = api("treasurer")
    (shown,) = client.get("/api/v1/breaks", {"open": "true"}).json()["results"]
    assert client.get(f"/api/v1/breaks/{shown['id']}/entries").json()["results"][-1]["payeeCard"].startswith("****")
    body = {"breakIds": [shown["id"]], "reason": "It is on the statement"}
    assert (
        client.post("/api/v1/breaks/resolve", body | {"resolution": "RECOVERED"}).json()["code"] == "resolution_unfit"
    )
    answers = [client.post("/api/v1/breaks/resolve", body | {"resolution": "PAID"}).json()["count"] for _ in range(2)]
    run_tasks()
    assert (answers, states()[0], statuses(account)[202607], findings()) == ([1, 0], PAID, 50, [])


def test_a_duplicate_debit_and_its_recovery_are_booked_and_the_detail_stays_paid(bank):
    sent_order(bank, 1)
    (serial,) = serials()
    upload(debit(serial), debit(serial))
    assert (states(), open_breaks(), booked_on_breaks(), findings()) == ([PAID], {"PAID_TWICE": 1}, [100], [])

    upload(debit(serial), debit(serial), credit(serial))
    assert (states(), open_breaks(), booked_on_breaks(), findings()) == ([PAID], {}, [100, -100], [])

    upload(debit(serial, day="2026-08-09"))
    assert (open_breaks(), booked_on_breaks()) == ({"PAID_TWICE": 1}, [100, -100, 100])
    arguments = ("breaks", "resolve", Break.objects.get().id, "--resolution", "recovered", "--reason", "Repaid in cash")
    assert (run_command(*arguments)[1]["count"], open_breaks()) == (1, {"PAID_TWICE": 1})
    run_command(*arguments, "--yes")
    upload(debit("FEE"))
    assert (states(), open_breaks(), booked_on_breaks(), findings()) == ([PAID], {}, [100, -100, 100, -100], [])

    Break.objects.update(recovered_amount=0)
    assert "duplicate_debit_not_booked" in findings()


def test_an_explained_break_stays_resolved_at_later_imports(bank):
    sent_order(bank, 1)
    stray = credit("", "7.00", batch=Batch.objects.get().batch_no)
    upload(stray)
    run_command(
        "breaks", "resolve", "--batch", Batch.objects.get().batch_no, "--resolution=explained", "--reason=Fee", "--yes"
    )
    upload(stray, debit(serials()[0]))
    assert (open_breaks(), run_command("breaks", "show", Break.objects.get().id)[1]["entries"][0]["amount"]) == (
        {},
        "7.00",
    )


def test_a_payment_missing_from_a_complete_statement_is_a_break_and_two_people_reopen_its_bill(bank, clock):
    _, accounts = sent_order(bank, 3)
    first, second, third = serials()
    upload(debit(first))
    assert open_breaks() == {}
    with pytest.raises(Conflict, match="PAY_SUCCESS"):
        propose(SettledAs.FAILED, serials=[third])

    clock.advance(days=2)
    today = business_clock.now().date()
    period = {"period_from": today - timedelta(days=5), "period_to": today}
    upload(debit("FEE"), account_number=make_company().pay_account_number, **period)
    assert (states(), open_breaks()) == ([PAID] * 3, {"NOT_AT_BANK": 2})
    upload(debit(second))
    assert open_breaks() == {"NOT_AT_BANK": 1}

    confirm(propose(SettledAs.FAILED, serials=[third]))
    upload(debit("FEE", "3.00"))
    assert (states(), open_breaks(), statuses(accounts[2])[202607]) == ([PAID, PAID, "RETURNED"], {}, 70)


def test_a_manual_settlement_takes_a_second_person(bank, api, person, actor):
    bank.rule(telling="SILENT")
    sent_order(bank)
    li, wang = api(person("li", "treasurer")), api(person("wang", "treasurer"))
    choice = {"batchNo": Batch.objects.get().batch_no, "outcome": "PAID"}
    assert li.post("/api/v1/settlements/preview", choice).json()["amount"] == "300.00"
    stale = li.post("/api/v1/settlements", choice | {"reason": "Letter", "expectedAmount": "200.00"})
    assert stale.json()["code"] == "selection_changed"
    proposed = li.post("/api/v1/settlements", choice | {"reason": "Letter 17", "expectedAmount": "300.00"}).json()
    address = f"/api/v1/settlements/{proposed['id']}/confirm"
    assert (li.post(address, {"reason": "Seen"}).json()["code"], states()) == ("same_person", [UNKNOWN] * 3)
    assert "settlement_to_confirm" in [item.kind for item in attention_list(actor)]

    upload(debit(serials()[0]))
    assert [wang.post(address, {"reason": "Seen"}).json()["settledCount"] for _ in range(2)] == [2, 2]
    step = BatchStep.objects.latest("id")
    assert (states(), step.cause, step.actor, step.note) == ([PAID] * 3, "MANUAL_SETTLEMENT", "wang", "li: Letter 17")


def test_a_settlement_that_the_bank_has_since_contradicted_is_refused(bank):
    bank.rule(telling="SILENT")
    sent_order(bank, 2)
    settlement = propose(SettledAs.FAILED, serials=serials())
    with pytest.raises(Forbidden):
        confirm(settlement, " LI ")
    upload(f"{serials()[0]},100,paid", header=RESULTS)
    with pytest.raises(Conflict, match="PAY_SUCCESS"):
        confirm(settlement)
    assert states() == [PAID, UNKNOWN]
    assert run_command("settle", "decline", settlement.id, "--reason", "Overtaken")[1]["decision"] == "DECLINED"


def test_settling_as_failed_what_the_bank_has_debited_opens_a_break_at_once(bank):
    bank.rule(telling="SILENT")
    sent_order(bank, 1)
    upload(f"{serials()[0]},100,paid", f"{serials()[0]},100,failed", header=RESULTS)
    assert (states(), open_breaks()) == ([UNKNOWN], {"CONFLICTING_ENTRIES": 1})
    confirm(propose(SettledAs.FAILED, serials=serials()))
    assert (states(), open_breaks()) == (["PAY_FAIL"], {"PAID_AT_BANK": 1})


def test_a_debit_that_turns_up_after_two_people_called_the_payment_failed_is_a_break(bank):
    sent_order(bank, 1)
    upload(f"{serials()[0]},100,failed", header=RESULTS)
    confirm(propose(SettledAs.FAILED, serials=serials()))
    assert (states(), open_breaks()) == (["RETURNED"], {})

    upload(debit(serials()[0]))
    assert open_breaks() == {"PAID_AT_BANK": 1}
    upload(credit(serials()[0]))
    assert (open_breaks(), findings()) == ({}, [])


def test_a_payment_that_was_made_twice_cannot_be_settled_as_failed(bank):
    sent_order(bank, 1)
    upload(debit(serials()[0]), debit(serials()[0]))
    with pytest.raises(Conflict, match="PAY_SUCCESS"):
        propose(SettledAs.FAILED, serials=serials())


def test_a_paused_payment_that_the_bank_has_made_can_be_cancelled_and_stays_blocked(bank, actor):
    order = built(approved_order(rent_accounts(1)[0]))
    control("pause", order, actor)
    upload(debit(serials()[0]))

    control("cancel", order, actor)
    run_tasks()

    assert (states(), open_breaks()) == (["CANCELLED"], {"PAID_AT_BANK": 1})


@pytest.mark.parametrize("words", ["Already exists", "ALREADY_PROCESSED", "流水号已存在", "交易超时", "结果未知"])
def test_a_failure_whose_reason_leaves_doubt_settles_nothing(bank, words):
    bank.rule(telling="SILENT")
    sent_order(bank, 2)
    doubtful, closed = serials()
    upload(f"{doubtful},100,失败,{words}", f"{closed},100,失败,Account already closed", header=f"{RESULTS},reason")
    assert states() == [UNKNOWN, "PAY_FAIL"]


def test_a_rejected_instruction_that_already_exists_settles_nothing(bank):
    bank.rule(telling="SILENT")
    sent_order(bank, 2)
    repeated, closed = serials()
    report = status_report(
        Batch.objects.get().batch_no, [(repeated, "RJCT", "already exist"), (closed, "RJCT", "AC04")]
    )
    upload_statement(io.BytesIO(report), "status.xml", actor=treasurer())
    run_tasks()
    assert states() == [UNKNOWN, "PAY_FAIL"]


def test_a_payment_that_is_not_found_is_not_failed_by_hand_while_its_request_can_arrive(bank, clock):
    bank.behave(drops_repeats_seconds=0, enforces_not_after=False)
    bank.rule(fault="HOLD_REQUEST", times=1)
    sent_order(bank, 1)
    with pytest.raises(Conflict, match="on its way"):
        propose(SettledAs.FAILED, serials=serials())

    clock.advance(minutes=11)
    confirm(propose(SettledAs.FAILED, serials=serials()))
    assert states() == ["PAY_FAIL"]


def test_an_offline_order_that_holds_a_bill_with_an_open_break_needs_a_person(bank, actor):
    bank.rule(fate="REFUSE")
    order, _ = sent_order(bank, 2)
    approved_order(order.partner, offline=True)
    upload(debit(serials()[0]))

    found = [(item.count, item.amount) for item in attention_list(actor) if item.kind == "offline_order_with_breaks"]
    assert found == [(1, 100)]


@pytest.mark.parametrize("offline", [False, True])
def test_no_order_takes_a_bill_with_an_open_break(bank, offline):
    bank.rule(fate="REFUSE")
    order, _ = sent_order(bank, 2)
    upload(debit(serials()[0]))

    second = make_order(order.partner, offline=offline)

    assert [line.station_no for line in lines_of(second)] == ["S1"]
    assert list(LeftOut.objects.filter(order=second).values_list("station_no", "reason")) == [("S0", "OPEN_BREAK")]


def test_a_resubmitted_order_drops_a_bill_on_which_a_break_has_opened(bank, actor):
    bank.rule(fate="REFUSE")
    order, _ = sent_order(bank, 2)
    rejected = reject(make_order(order.partner, offline=True))
    upload(debit(serials()[0]))

    assert [line.station_no for line in lines_of(resubmit_order(rejected.id, actor=actor))] == ["S1"]
