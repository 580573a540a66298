"""What every gateway owes the treasury. A new kind joins by adding its bank's side to `SIDES`."""

import csv
import io
from datetime import date

import pytest

from tests.support.gateways import ACCOUNT, BATCH_NO, payments, submission, verdicts
from tests.support.iso20022 import lines_in, status_report
from treasury.gateways.base import GatewayKind, NotTaken, Reversal, Unsupported
from treasury.gateways.registry import open_gateway
from treasury.statements.reader import read_statement

LINES = payments(3)
SERIALS = [line.serial for line in LINES]
ORDERED = [(line.serial, f"{line.amount_fen / 100:.2f}", line.payee_card) for line in LINES]


class HttpSide:
    def __init__(self, kind, request):
        self.bank = request.getfixturevalue("lone_bank")
        self.gateway = open_gateway(kind, self.bank.gateway_settings())

    def send(self, lines, failing=()):
        self.bank.rule(serials=list(failing), fate="FAIL")
        return self.gateway.submit(submission(lines))

    def received(self):
        return [(entry.serial, f"{entry.amount_fen / 100:.2f}", entry.card) for entry in self.bank.journal()]

    def results(self):
        return self.gateway.statements(ACCOUNT, self.bank.today(), self.bank.today())


class IsoSide:
    def __init__(self, kind, request):
        self.folder, self.lines = request.getfixturevalue("tmp_path"), []
        self.gateway = open_gateway(kind, {"folder": str(self.folder), "quietSeconds": 0})
        self.gateway.prepare()

    def send(self, lines, failing=()):
        answer = self.gateway.submit(submission(lines))
        for path in (self.folder / "outbox").iterdir():
            self.lines += [line[:3] for line in lines_in(path.read_bytes())]
            path.unlink()
        statuses = [(line[0], "RJCT" if line[0] in failing else "ACSC") for line in self.lines]
        (self.folder / "inbox" / "report.xml").write_bytes(status_report(BATCH_NO, statuses))
        return answer

    def received(self):
        return self.lines

    def results(self):
        return self.gateway.statements(ACCOUNT, date.min, date.max)


class ManualSide:
    def __init__(self, kind, request):
        self.gateway = open_gateway(kind, {"format": "csv", "totalRow": False})

    def send(self, lines, failing=()):
        content = self.gateway.render(ACCOUNT, BATCH_NO, lines).content
        self.rows, self.failing = list(csv.DictReader(io.StringIO(content.decode("utf-8-sig")))), failing

    def received(self):
        return [(row["附言"].split()[0], row["金额"], row["收款账号"]) for row in self.rows]

    def results(self):
        rows = [
            f"{row['附言']},{row['金额']},{'失败' if row['附言'][:19] in self.failing else '成功'}" for row in self.rows
        ]
        return [read_statement(io.BytesIO("\n".join(["附言,金额,状态", *rows]).encode()))]


SIDES = {"TJB_PAYMENT": HttpSide, "BATCH_PAYMENT": HttpSide, "ISO20022": IsoSide, "MANUAL_FILE": ManualSide}


@pytest.fixture(params=list(GatewayKind))
def side(request):
    return SIDES[request.param](request.param, request)


def test_the_bank_receives_exactly_what_was_sent(side):
    side.send(LINES)
    assert side.received() == ORDERED


def test_a_submission_is_answered_line_by_line_or_provably_not_taken(side):
    if side.gateway.capabilities.sent_by_hand:
        with pytest.raises(NotTaken):
            side.gateway.submit(submission(LINES))
    else:
        answer = side.send(LINES)
        assert [line.serial for line in answer.lines] == SERIALS
        assert set(verdicts(answer)) <= {"ACCEPTED", "PAID"}


def test_a_serial_that_was_never_sent_is_not_called_paid_or_failed(side):
    answer = side.gateway.query(ACCOUNT, BATCH_NO, LINES)
    assert [line.serial for line in answer.lines] == SERIALS
    assert set(verdicts(answer)) <= {"NOT_FOUND", "UNKNOWN"}


def test_a_query_neither_denies_a_payment_nor_repeats_it(side):
    side.send(LINES)
    assert set(verdicts(side.gateway.query(ACCOUNT, BATCH_NO, LINES))) <= {"ACCEPTED", "PAID", "UNKNOWN"}
    assert side.received() == ORDERED


def test_a_gateway_that_declares_it_drops_repeats_pays_once(side):
    side.send(LINES)
    if side.gateway.capabilities.drops_repeats_seconds:
        assert set(verdicts(side.send(LINES))) <= {"ACCEPTED", "PAID", "UNKNOWN"}
    assert side.received() == ORDERED


def test_every_outcome_comes_back_under_its_serial(side):
    side.send(LINES, failing=SERIALS[1:2])
    told = {entry.reference: entry.outcome for statement in side.results() for entry in statement.entries}
    assert told == dict(zip(SERIALS, ["PAID", "FAILED", "PAID"], strict=True))


def test_what_is_declared_works_and_the_rest_is_refused(side):
    gateway, declared = side.gateway, side.gateway.capabilities
    side.send(LINES)
    reversals = [Reversal("K1", SERIALS[0], "", LINES[0].amount_fen)]
    for offered, works in [
        (declared.reports_balance, lambda: gateway.balance(ACCOUNT) > 0),
        (declared.reverses, lambda: gateway.reverse(ACCOUNT, reversals)[0].verdict == "REVERSED"),
        (declared.reverses, lambda: gateway.query_reversals(ACCOUNT, reversals)[0].verdict == "REVERSED"),
        (declared.serves_statements, lambda: list(gateway.statements(ACCOUNT, date.min, date.max))),
    ]:
        if offered:
            assert works()
        else:
            with pytest.raises(Unsupported):
                works()
