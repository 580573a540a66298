"""An adapter is written from docs/bank-protocol.md alone, so the page must say what the gateway does."""

import re
from datetime import datetime
from pathlib import Path

import msgspec

from core import outbound
from tests.support.gateways import ACCOUNT, BATCH_NO
from treasury.gateways import protocol, signed_http, verdicts
from treasury.gateways.base import LineAnswer, Payment, Submission, Verdict
from treasury.gateways.registry import open_gateway

PAGE = (Path(__file__).parents[2] / "docs" / "bank-protocol.md").read_text(encoding="utf-8")
VECTORS = dict(re.findall(r"^([a-z ]+): (.+)$", PAGE.partition("```text")[2], re.MULTILINE))


def test_the_gateway_sends_and_accepts_the_test_vectors_byte_for_byte(monkeypatch):
    sent = []

    def post(address, body, *, headers, limits):
        sent.append((address, body.decode(), headers["X-Signature"]))
        return outbound.Reply(200, {"X-Signature": VECTORS["answer signature"]}, VECTORS["answer body"].encode())

    monkeypatch.setattr(outbound, "post", post)
    monkeypatch.setattr(signed_http.secrets, "token_hex", lambda size: VECTORS["request id"])
    settings = {"url": "http://127.0.0.1/v1/", "clientId": VECTORS["client id"], "secret": VECTORS["secret"]}
    payment = Payment(f"{BATCH_NO}0001", 120050, "张三", "6222020000000000001", "中国工商银行", "S1 202607")
    moment = datetime.fromisoformat("2026-08-03T10:10:00+08:00")
    submission = Submission(batch_no=BATCH_NO, account=ACCOUNT, payments=[payment], sent_at=moment, not_after=moment)

    answer = open_gateway("TJB_PAYMENT", settings).submit(submission)

    assert sent == [("http://127.0.0.1/v1/submit", VECTORS["request body"], VECTORS["request signature"])]
    assert answer.lines == [LineAnswer(payment.serial, Verdict.PAID, "B0001")]


def test_the_page_names_every_operation_field_code_and_status():
    messages = [each for each in vars(protocol).values() if isinstance(each, type) and issubclass(each, protocol.Wire)]
    fields = {field.encode_name for message in messages for field in msgspec.structs.fields(message)}
    codes = {*protocol.Operation, *signed_http.ACCOUNT_FAULTS, *signed_http.PASSING_REFUSALS, *verdicts.AFTER_QUERY}
    assert sorted(name for name in fields | codes if f"`{name}`" not in PAGE) == []
