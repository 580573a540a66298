from itertools import permutations

import pytest

from treasury.rules.evidence import Says
from treasury.rules.matching import BatchFacts, Entry, Ours, match_batch
from treasury.rules.states import OPEN, PAID, TRANSITIONS, DetailStatus

BATCH = BatchFacts("R7KQABCDEFGHIJK", "755900001234567", failed_lines_not_debited=True, complete=False)
SERIAL, CARD = BATCH.batch_no + "0001", "6222020000000001234"
NEWS = (Says.DEBITED, Says.DEBITED, Says.CREDITED, Says.CREDITED, Says.REPORTED_FAILED)


def entry(says, **changes):
    return Entry(SERIAL, says, 1, 100, True, "", "", "", "")._replace(**changes)


def match(status, entries):
    matching = match_batch(BATCH, [Ours(1, SERIAL, status, 100, CARD)], entries)
    for source, target in matching.changes:
        assert target in TRANSITIONS[source]
        status = target
    return status, [found for found in matching.differences if found.amount_fen > found.recovered_fen]


@pytest.mark.parametrize("start", DetailStatus)
def test_whatever_the_order_of_news_money_that_is_out_is_paid_or_on_a_break(start):
    for news in set(permutations(NEWS)):
        status = start
        for known in (news[:count] for count in range(1, len(news) + 1)):
            entries = list(map(entry, known))
            status, breaks = match(status, entries)
            assert match(status, entries) == (status, breaks)
            out = known.count(Says.DEBITED) - known.count(Says.CREDITED)
            if start in OPEN or start is DetailStatus.PAY_FAIL:
                assert breaks or out == (status in PAID)
            assert breaks or out <= 1


@pytest.mark.parametrize(
    ("changes", "fits"),
    [
        ({"payee_card": "6222****1234"}, True),
        ({"payee_card": "****1234", "account_number": "7559*******4567"}, True),
        ({"amount_fen": None}, True),
        ({"payee_card": "6222****9999"}, False),
        ({"account_number": "755900007654321"}, False),
        ({"in_our_currency": False}, False),
    ],
)
def test_an_entry_counts_only_if_all_that_it_gives_agrees(changes, fits):
    status, breaks = match(DetailStatus.SUSPENDED, [entry(Says.REPORTED_PAID, **changes)])
    assert (status in PAID, not breaks) == (fits, fits)
