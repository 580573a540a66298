from datetime import timedelta

import msgspec
import pytest

from core.errors import InvalidInput
from tests.support.bank import running_bank
from tests.support.gateways import ACCOUNT, BATCH_NO, payments, submission, verdicts
from treasury.gateways import protocol
from treasury.gateways.base import AccountFault, NotTaken, OutcomeUnknown, Reversal
from treasury.gateways.registry import open_gateway, public_settings
from treasury.gateways.verdicts import AFTER_QUERY, of_lines, of_reversals
from treasury.statements.reader import read_statement

LINES = payments(3)
SERIALS = [line.serial for line in LINES]
TOTAL_FEN = sum(line.amount_fen for line in LINES)


@pytest.fixture
def bank(lone_bank):
    return lone_bank


@pytest.fixture
def gateway(bank):
    return open_gateway("TJB_PAYMENT", bank.gateway_settings())


@pytest.fixture
def whole(bank):
    return open_gateway("BATCH_PAYMENT", bank.gateway_settings())


def query(gateway):
    return verdicts(gateway.query(ACCOUNT, BATCH_NO, LINES))


def statement(gateway, bank):
    (only,) = gateway.statements(ACCOUNT, bank.today() - timedelta(days=5), bank.today())
    return [(e.reference, e.direction, e.outcome, e.amount_fen) for e in only.entries]


def test_each_line_gets_its_own_verdict_and_the_reason_hides_the_card(gateway, bank):
    bank.rule(cards=[LINES[1].payee_card], fate="REFUSE", reason=f"AC01 {LINES[1].payee_card} 不存在")
    bank.rule(positions=[3, 3], fate="PAY_LATER")
    answer = gateway.submit(submission(LINES))
    assert verdicts(answer) == ["PAID", "REFUSED", "ACCEPTED"]
    assert answer.lines[1].reason == "AC01 ****0002 不存在"
    bank.settle()
    assert query(gateway) == ["PAID", "FAILED", "PAID"]
    assert [entry.serial for entry in bank.journal()] == [SERIALS[0], SERIALS[2]]


def test_one_bad_line_makes_a_whole_batch_bank_refuse_all(whole, bank):
    bank.rule(serials=[SERIALS[1]], fate="REFUSE")
    assert verdicts(whole.submit(submission(LINES))) == ["REFUSED"] * 3
    assert bank.totals().payments == 0


@pytest.mark.parametrize("telling", ["LEFT_OUT", "OTHER_AMOUNT", "UNKNOWN_CODE"])
def test_a_doubtful_answer_for_a_whole_batch_is_unknown_until_the_query(whole, bank, telling):
    bank.rule(telling=telling)
    assert verdicts(whole.submit(submission(LINES))) == ["UNKNOWN"] * 3
    assert query(whole) == ["PAID"] * 3


@pytest.mark.parametrize(
    ("fault", "truth"),
    [
        ("LOSE_REQUEST", "NOT_FOUND"),
        ("ERROR_BEFORE", "NOT_FOUND"),
        ("LOSE_ANSWER", "PAID"),
        ("ERROR_AFTER", "PAID"),
        ("GARBAGE", "PAID"),
        ("REPEAT_ANSWER", "PAID"),
    ],
)
def test_a_call_with_no_good_answer_is_unknown_and_is_not_repeated(gateway, bank, fault, truth):
    gateway.balance(ACCOUNT)
    bank.rule(fault=fault)
    with pytest.raises(OutcomeUnknown):
        gateway.submit(submission(LINES))
    assert bank.totals().requests["submit"] == 1
    assert query(gateway) == [truth] * 3


def test_an_answer_that_comes_too_late_is_unknown(bank):
    bank.rule(delay_seconds=5)
    with pytest.raises(OutcomeUnknown):
        open_gateway("TJB_PAYMENT", bank.gateway_settings(timeoutSeconds=0.3)).submit(submission(LINES))


@pytest.mark.parametrize(
    ("telling", "verdict"),
    [("LEFT_OUT", "UNKNOWN"), ("UNKNOWN_CODE", "UNKNOWN"), ("OTHER_AMOUNT", "MISMATCH"), ("OTHER_PAYEE", "MISMATCH")],
)
def test_a_doubtful_line_spoils_only_itself(gateway, bank, telling, verdict):
    bank.rule(serials=[SERIALS[1]], telling=telling)
    assert verdicts(gateway.submit(submission(LINES))) == ["PAID", verdict, "PAID"]


@pytest.mark.parametrize(
    "said",
    [
        [{"status": "PAID"}],
        [{"status": "FAILED"}, {"status": "PAID", "amountFen": LINES[0].amount_fen, "payeeCard": LINES[0].payee_card}],
        [{"status": "REFUSED", "reason": "流水号重复"}],
    ],
    ids=["paid with no amount", "answered twice", "refused as a duplicate"],
)
def test_an_answer_that_proves_nothing_is_unknown(said):
    lines = msgspec.convert([{"serial": SERIALS[0], **line} for line in said], list[protocol.LineStatus])
    assert of_lines(LINES[:1], lines, AFTER_QUERY)[0].verdict == "UNKNOWN"


def test_a_reversal_that_is_refused_as_a_duplicate_is_unknown():
    refused = protocol.ReversalStatus("K1", "REFUSED", reason="Duplicate key")
    assert of_reversals([Reversal("K1", SERIALS[0], "", 100)], [refused])[0].verdict == "UNKNOWN"


def test_a_request_that_is_invalid_as_a_duplicate_may_have_been_taken(gateway, monkeypatch):
    answer = b'{"code": "INVALID_REQUEST", "message": "batch already exists", "bankTime": "2026-08-03T00:00:00Z"}'
    monkeypatch.setattr(gateway, "_exchange", lambda operation, body: answer)
    with pytest.raises(OutcomeUnknown):
        gateway.submit(submission(LINES))


def test_a_bank_that_is_down_provably_took_nothing(tmp_path):
    with running_bank(tmp_path) as bank:
        gateway = open_gateway("TJB_PAYMENT", bank.gateway_settings())
    with pytest.raises(NotTaken):
        gateway.submit(submission(LINES))


@pytest.mark.parametrize("behaviour", [{"available_fen": TOTAL_FEN - 1}, {"closed_accounts": [ACCOUNT.number]}])
def test_a_fault_in_the_paying_account_leaves_the_serials_unused(gateway, bank, behaviour):
    bank.behave(**behaviour)
    with pytest.raises(AccountFault):
        gateway.submit(submission(LINES))
    bank.behave(available_fen=TOTAL_FEN + 5, closed_accounts=[])
    assert verdicts(gateway.submit(submission(LINES))) == ["PAID"] * 3
    assert gateway.balance(ACCOUNT) == 5


def test_a_wrong_secret_pays_nobody_and_says_what_to_check(bank):
    with pytest.raises(OutcomeUnknown, match="secret"):
        open_gateway("TJB_PAYMENT", bank.gateway_settings(secret="x" * 32)).submit(submission(LINES))
    assert bank.totals().payments == 0


def test_the_journal_exposes_a_bank_that_pays_a_repeated_serial(gateway, bank):
    bank.behave(drops_repeats_seconds=0)
    gateway.submit(submission(LINES))
    gateway.submit(submission(LINES[:1]))
    assert bank.double_payments() == SERIALS[:1]


@pytest.mark.parametrize(("enforces", "code", "paid"), [(True, "EXPIRED", 0), (False, "OK", 3)])
def test_a_request_that_arrives_after_its_not_after(gateway, bank, enforces, code, paid):
    bank.rule(fault="HOLD_REQUEST")
    sent = submission(LINES)
    with pytest.raises(OutcomeUnknown):
        gateway.submit(sent)
    bank.behave(enforces_not_after=enforces, clock_offset_seconds=601)
    assert gateway.query(ACCOUNT, BATCH_NO, LINES).bank_time > sent.not_after
    assert bank.release_held() == [code]
    assert bank.totals().payments == paid


def test_a_voided_serial_is_failed_for_good_even_if_its_request_then_arrives(gateway, bank):
    bank.behave(drops_repeats_seconds=0)
    bank.void(SERIALS[:1])
    gateway.submit(submission(LINES))
    assert query(gateway) == ["FAILED", "PAID", "PAID"]


def test_a_rule_for_the_nth_request_spares_the_others(gateway, bank):
    bank.rule(nth=2, fate="REFUSE")
    assert [verdicts(gateway.submit(submission([line])))[0] for line in LINES] == ["PAID", "REFUSED", "PAID"]


def test_a_reversal_is_made_once_per_key_and_can_be_refused_or_deferred(gateway, bank):
    paid = gateway.submit(submission(LINES)).lines
    asked = [
        Reversal(f"K{p.serial}", p.serial, a.bank_reference, p.amount_fen) for p, a in zip(LINES, paid, strict=True)
    ]
    bank.rule(operation="reverse", serials=[SERIALS[1]], fate="REFUSE")
    bank.rule(operation="reverse", serials=[SERIALS[2]], fate="PAY_LATER")
    assert [a.verdict for a in gateway.query_reversals(ACCOUNT, asked)] == ["NOT_FOUND"] * 3
    for _ in range(2):
        assert [a.verdict for a in gateway.reverse(ACCOUNT, asked)] == ["REVERSED", "REFUSED", "ACCEPTED"]
    bank.settle()
    assert [a.verdict for a in gateway.query_reversals(ACCOUNT, asked)] == ["REVERSED", "REFUSED", "REVERSED"]
    assert bank.totals().reversals == 2


def test_only_the_statement_and_the_result_file_tell_of_silent_lines(gateway, bank, tmp_path):
    bank.rule(positions=[1, 1], telling="SILENT", fate="FAIL")
    bank.rule(telling="SILENT")
    assert verdicts(gateway.submit(submission(LINES))) == query(gateway) == ["UNKNOWN"] * 3
    results = read_statement(bank.write_result_file(tmp_path / "results.csv")).entries
    expected = [
        (SERIALS[0], "DEBIT", "FAILED", 10_001),
        (SERIALS[1], "DEBIT", "PAID", 10_002),
        (SERIALS[2], "DEBIT", "PAID", 10_003),
    ]
    assert (
        [(e.reference, e.direction, e.outcome, e.amount_fen) for e in results] == statement(gateway, bank) == expected
    )


def test_a_bank_that_debits_the_whole_batch_credits_the_failed_line_the_next_day(gateway, bank):
    bank.behave(booking="BATCH_GROSS")
    bank.rule(positions=[2, 2], fate="FAIL")
    gateway.submit(submission(LINES))
    assert statement(gateway, bank) == [("", "DEBIT", "PAID", TOTAL_FEN)]
    bank.behave(clock_offset_seconds=86400)
    assert statement(gateway, bank)[1:] == [(SERIALS[1], "CREDIT", "RETURNED", 10_002)]


def test_a_long_statement_and_journal_come_in_pages(gateway, bank):
    gateway.submit(submission(payments(5001)))
    assert len(statement(gateway, bank)) == sum(1 for _ in bank.journal()) == 5001


def test_the_bank_remembers_its_payments_after_a_restart(tmp_path):
    with running_bank(tmp_path) as bank:
        open_gateway("TJB_PAYMENT", bank.gateway_settings()).submit(submission(LINES))
        bank.return_payments(SERIALS[:1])
    with running_bank(tmp_path) as bank:
        assert query(open_gateway("TJB_PAYMENT", bank.gateway_settings())) == ["RETURNED", "PAID", "PAID"]


@pytest.mark.parametrize(
    "change", [{"url": "http://bank.example"}, {"secret": "short"}, {"timeout": 3}, {"statementColumns": {"x": "y"}}]
)
def test_unsafe_or_mistyped_settings_are_refused(change):
    good = {"url": "https://bank.example/v1", "clientId": "roofpay", "secret": "s" * 32}
    assert "secret" not in public_settings("TJB_PAYMENT", good)
    with pytest.raises(InvalidInput):
        public_settings("TJB_PAYMENT", good | change)
