import io
import tracemalloc

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.iso20022 import entry, statement, status, status_report, transaction
from treasury.statements.entries import UnreadableStatement
from treasury.statements.reader import read_statement

PLAIN = statement("755", entry("30.50", transaction("A1", "10"), transaction("A2", "20.500")))


def read(content):
    entries = read_statement(io.BytesIO(content)).entries
    return [(each.reference, each.amount_fen, each.direction, each.outcome, each.booked) for each in entries]


@pytest.mark.parametrize(
    "content",
    [
        PLAIN,
        b"\xef\xbb\xbf" + PLAIN,
        PLAIN.decode().replace("UTF-8", "UTF-16").encode("utf-16"),
        PLAIN.decode().replace("UTF-8", "GB18030").replace("<Id>1<", "<Id>对账单<").encode("gb18030"),
        PLAIN.replace(b"urn:iso:std:iso:20022:tech:xsd:camt.053.001.08", b"ISO:camt.053.001.02:APC:STUZZA"),
        PLAIN.replace(b"<Document", b"<Envelope><AppHdr><Id>9</Id></AppHdr><Document") + b"</Envelope>",
        PLAIN.replace(b"BkToCstmrStmt", b"BkToCstmrDbtCdtNtfctn").replace(b"Stmt>", b"Ntfctn>"),
    ],
    ids=["plain", "BOM", "UTF-16", "GB18030", "national", "enveloped", "camt.054"],
)
def test_a_statement_reads_the_same_in_any_dress(content):
    assert read(content) == [("A1", 1000, "DEBIT", "PAID", True), ("A2", 2050, "DEBIT", "PAID", True)]


@pytest.mark.parametrize(
    ("on_entry", "on_transaction", "outcome"),
    [
        ("<RvslInd>true</RvslInd>", "", "RETURNED"),
        ("", "<RtrInf><Rsn><Cd>AC04</Cd></Rsn></RtrInf>", "RETURNED"),
        ("<BkTxCd><Domn><Fmly><SubFmlyCd>RRTN</SubFmlyCd></Fmly></Domn></BkTxCd>", "", "RETURNED"),
        ("<RvslInd>false</RvslInd>", "", "OTHER"),
    ],
)
def test_banks_mark_a_return_in_three_ways(on_entry, on_transaction, outcome):
    credit = entry("5", transaction("A1", extra=on_transaction), direction="CRDT", extra=on_entry)
    assert read(statement("755", credit)) == [("A1", 500, "CREDIT", outcome, True)]


def test_a_pending_entry_is_not_a_payment():
    pending = statement("755", entry("5", transaction("A1"), state="PDNG"))
    assert read(pending) == [("A1", 500, "DEBIT", "ACCEPTED", False)]


def test_transactions_that_do_not_add_up_settle_nobody():
    read_as_one = read_statement(io.BytesIO(PLAIN.replace(b"30.50", b"31.50")))
    assert [(each.reference, each.amount_fen) for each in read_as_one.entries] == [("", 3150)]
    assert "do not add up" in str(read_as_one.warnings[0])


def test_one_listed_transaction_does_not_take_its_whole_batchs_amount():
    batch = "<Btch><PmtInfId>B</PmtInfId><NbOfTxs>3</NbOfTxs></Btch>"
    assert read(statement("755", entry("30", batch, transaction("A1", "10"))))[0][:2] == ("", 3000)


@pytest.mark.parametrize(
    ("report", "outcomes"),
    [
        (status_report("B", [("A1", "ACSC"), ("A2", "RJCT", "AC01"), ("A3", "ACSP")]), ["PAID", "FAILED", "ACCEPTED"]),
        (status_report("B", [("A1", "RJCT", "AM05"), ("A2", "WHAT")]), ["UNKNOWN", "UNKNOWN"]),
        (status_report("B", [("A1", "RJCT")], group=status("GrpSts", "RJCT", "DU01")), ["UNKNOWN"]),
        (status_report("B", [("NOTPROVIDED", "RJCT")]), ["UNKNOWN"]),
        (status_report("B", block=status("PmtInfSts", "PART")), ["UNKNOWN"]),
        (status_report("B", group=status("GrpSts", "RJCT", "FF01")), ["FAILED"]),
    ],
    ids=["each its own", "duplicate or strange", "duplicate file", "no reference", "partly", "inherited"],
)
def test_a_report_fails_a_payment_only_when_it_surely_means_that(report, outcomes):
    assert [row[3] for row in read(report)] == outcomes


@pytest.mark.parametrize(
    ("content", "code"),
    [
        (PLAIN[:-20], "statement_broken_xml"),
        (PLAIN.replace(b"30.50", b"30.505"), "statement_bad_amount"),
        (PLAIN.replace(b"30.50", b"-30.50"), "statement_bad_amount"),
        (PLAIN.replace(b"30.50", b"9" * 16), "statement_bad_amount"),
        (PLAIN.replace(b"30.50", b""), "statement_bad_amount"),
        (PLAIN.replace(b"DBIT", b"OUT"), "statement_bad_direction"),
        (PLAIN.replace(b"2026-08-03", b"03/08/2026"), "statement_bad_date"),
        (PLAIN.replace(b"A1", b"A" * 70_000), "statement_value_too_long"),
        (PLAIN.replace(b"<Document", b'<!DOCTYPE d [<!ENTITY a "b">]><Document'), "statement_has_doctype"),
        (b"<a>" * 100 + b"</a>" * 100, "statement_too_deep"),
        (b"<html><body>Session expired</body></html>", "statement_unknown_xml"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_damaged_file_is_refused_with_its_cause(content, code):
    with pytest.raises(UnreadableStatement) as refusal:
        read(content)
    assert refusal.value.code == code


def test_a_long_statement_is_not_held_in_memory():
    source = io.BytesIO(statement("755", *[entry("1", transaction("A1"))] * 4000))
    tracemalloc.start()
    count = sum(1 for _ in read_statement(source).entries)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (count, peak < 1_500_000) == (4000, True)


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(st.integers(1, len(PLAIN) - 1))
def test_a_file_that_is_cut_anywhere_is_never_taken_for_whole(length):
    with pytest.raises(UnreadableStatement):
        read(PLAIN[:length])
