"""What a break must hold back beyond its own serial, and what must go on once it has ended."""

import pytest

from payments.orders.follow_ups import preview_reissue
from payments.orders.models import BillLock
from payments.orders.requests import ReissueRequest
from tests.support.billing import statuses
from tests.support.orders import approved_order, lines_of
from tests.support.statements import credit, debit, findings, open_breaks, sent_order, serials, states, upload
from tests.support.treasury import paid_payout_order, run_tasks
from treasury.models import Batch, Break
from treasury.models.approvals import Decision
from treasury.reconciliation.explaining import decide_explanation, propose_explanation
from treasury.reconciliation.resolving import resolve_breaks
from treasury.rules.breaks import Resolution


@pytest.fixture
def one_of_three_paid(bank):
    bank.rule(positions=(2, 3), fate="REFUSE")
    return paid_payout_order(bank, [100, 20, 500])


def test_failed_payments_that_a_batchs_debit_could_include_are_not_reissued(one_of_three_paid, actor):
    upload(debit("", "120.00", batch=Batch.objects.get().batch_no))

    preview = preview_reissue(one_of_three_paid.id, ReissueRequest(), actor=actor)
    assert (preview.amount, preview.left_out) == (500, {"OPEN_BREAK": 1})


def test_such_a_payment_is_free_again_once_the_bank_credits_it(one_of_three_paid, actor):
    upload(debit("", "120.00", batch=Batch.objects.get().batch_no))
    upload(credit(serials()[1], "20.00"))

    assert (open_breaks(), preview_reissue(one_of_three_paid.id, ReissueRequest(), actor=actor).amount) == ({}, 520)


def test_an_offline_order_no_longer_asks_for_a_bill_that_the_bank_turns_out_to_have_paid(bank, actor):
    bank.rule(fate="REFUSE")
    order, (account,) = sent_order(bank, 1)
    offline = approved_order(order.partner, offline=True)
    upload(debit(serials()[0]))

    resolve_breaks(Break.objects.unresolved(), Resolution.PAID, actor=actor, reason="It is on the statement")
    run_tasks()

    assert (lines_of(offline)[0].paid_amount, BillLock.objects.count()) == (100, 0)
    assert (statuses(account)[202607], findings()) == (50, [])


def test_a_payment_in_flight_is_queried_again_once_its_break_is_explained(bank, clock, person):
    bank.rule(fate="PAY_LATER")
    sent_order(bank, 1)
    upload(debit(serials()[0], "99.00"))
    clock.advance(hours=1)
    run_tasks()
    bank.settle()

    proposed = propose_explanation(Break.objects.unresolved(), actor=person("li", "treasurer"), reason="A fee")
    decide_explanation(proposed.id, Decision.CONFIRMED, actor=person("wang", "treasurer"), reason="Seen")
    run_tasks()

    assert states() == ["PAY_SUCCESS"]
