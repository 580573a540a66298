from types import SimpleNamespace

from sandbox.drills import witness
from tests.support.statements import sent_order, serials


def test_a_drill_counts_double_and_lost_payments_from_the_banks_journal(bank, actor):
    bank.rule(positions=[3, 3], fate="REFUSE")
    sent_order(bank)
    stack = SimpleNamespace(bank=bank, actor=actor, peak_rss_mb=dict)
    assert witness.report(stack, {})["passed"]

    paid_twice, returned, refused = serials()
    bank.pay_again([paid_twice, refused])
    bank.return_payments([returned])
    report = witness.report(stack, {})
    assert (report["doublePayments"], report["lostPayments"], report["passed"]) == (2, 1, False)
