"""Files that real banks wrote, from other projects."""

from collections import Counter

import pytest

from tests.support.iso20022 import PUBLIC, needs_public_files
from treasury.statements.reader import read_statement

pytestmark = needs_public_files


def read(name):
    statement = read_statement(next(PUBLIC.glob(f"samples/*/{name}.xml")))
    return list(statement.entries), [str(warning) for warning in statement.warnings]


def signed(entries):
    return [entry.amount_fen * (1 if entry.direction == "CREDIT" else -1) for entry in entries]


@pytest.mark.parametrize(
    ("name", "outcomes", "whole_batch"),
    [
        ("nordea_pain_002_v3_group_reject", ["UNKNOWN"], True),
        ("nordea_pain_002_v3_payment_reject", ["FAILED"], True),
        ("nordea_pain_002_v3_txn_reject", ["FAILED"] * 2, False),
        ("cross_river_pain_002_transaction_rejected", ["FAILED"] * 3, False),
        ("goldman_sachs_pain_002_v3_accepted", ["ACCEPTED"], False),
    ],
)
def test_a_status_report_gives_its_most_specific_statuses(name, outcomes, whole_batch):
    entries, _ = read(name)
    assert [entry.outcome for entry in entries] == outcomes
    assert all(entry.batch_reference and bool(entry.reference) != whole_batch for entry in entries)


def test_a_summary_that_miscounts_is_reported_and_every_entry_is_read():
    entries, warnings = read("goldman_sachs_camt_053_us_v2_sample")
    assert (len(entries), Counter(entry.outcome for entry in entries)["RETURNED"]) == (15, 3)
    assert "15 entries" in warnings[0]
    assert "says 14" in warnings[0]


def test_an_entry_is_not_counted_again_beside_its_transactions():
    entries, warnings = read("abn_amro_example_camt")
    assert (len(entries), sum(signed(entries)), warnings) == (29, 2800 - 92800, [])
    assert [entry.reason for entry in entries if entry.outcome == "RETURNED"] == ["MS03", "MS03"]


@pytest.mark.parametrize(
    ("name", "amounts", "currency"),
    [
        ("camt053.v2.multi.statement", [885, -700], "EUR"),
        ("camt053.v8", [885], "EUR"),
        ("camt054.v2", [-20_000_000], "SEK"),
        ("camt054.v8", [-20_000_000], "SEK"),
    ],
)
def test_the_rows_add_up_to_what_the_bank_booked(name, amounts, currency):
    entries, _ = read(name)
    assert (signed(entries), {entry.currency for entry in entries}) == (amounts, {currency})


def test_a_batch_booked_as_one_line_carries_the_batchs_reference():
    first = read("camt053_with_batch")[0][0]
    assert (first.reference, first.amount_fen) == ("", 475_374)
    assert first.batch_reference.startswith("O0OpeAYTkhjerKu3eE9asw")
