"""One generated month goes through real processes, with a bank that misbehaves. The tests look at what it left."""

import re
from decimal import Decimal
from types import SimpleNamespace

import httpx
import msgspec
import pytest
from prometheus_client.parser import text_string_to_metric_families

from core import sql
from core.access import Role
from core.money import from_fen
from core.tokens import issue_token
from sandbox import demo, paying
from sandbox.data.billing import Shape, write_billing_files
from sandbox.data.people import CARD_PREFIX
from sandbox.partner.store import credentials_in
from sandbox.stack import throwaway_stack

pytestmark = pytest.mark.stack

MONTH = 202608
CARD = re.compile(CARD_PREFIX + r"\d{15}")
# What the product has to keep in order to pay.
CARD_COLUMNS = ["payee_card", "pay_account_number", "account_number"]


@pytest.fixture(scope="module")
def month(django_db_setup):
    with throwaway_stack(environment={"LOG_LEVEL": "DEBUG"}) as stack:
        files = stack.folder / "files"
        expected = write_billing_files(files, Shape(MONTH, accounts=60, partners=2, awkward_share=0.4))
        closed_card = CARD.search((files / "partner-accounts.csv").read_text(encoding="utf-8"))[0]
        stack.bank.rule(cards=[closed_card], fate="REFUSE", reason=f"账号 {closed_card} 已销户")
        stack.bank.rule(fault="LOSE_ANSWER", times=1)
        demo.pay_month(stack, files, MONTH, say=lambda _: None)

        (files / "bills.csv").write_text(f"partner_no,station_no,month,rent\nP001,ST00000001,{closed_card},1\n")
        with pytest.raises(paying.FileNotImported) as refusal:
            paying.import_file(stack, "bills", files / "bills.csv")
        stack.treasurer.upload("statements/upload", stack.bank.write_result_file(stack.folder / "result.csv"))
        paying.wait_until_idle(stack)

        _, token = issue_token("viewer", [Role.VIEWER], actor=stack.actor)
        headers = {"Authorization": f"Bearer {token}"}
        with httpx.Client(base_url=stack.address, headers=headers, trust_env=False, timeout=60) as viewer:
            yield SimpleNamespace(
                stack=stack, expected=expected, closed_card=closed_card, refusal=refusal.value, viewer=viewer
            )


def leaks(stack, text):
    keys = credentials_in(stack.simulators.partner_folder)
    secrets = [stack.bank.secret, stack.admin.token, keys.aes_key, keys.roofpay_private_key.splitlines()[3]]
    return CARD.findall(text) + [secret for secret in secrets if secret in text]


def test_all_that_the_generator_made_payable_is_paid_once_except_to_the_closed_card(month):
    refused = sql.value(
        "SELECT sum(amount) FROM fi_resident_income_payment_order_bill WHERE payee_card = %s AND line_type = 10",
        [month.closed_card],
    )

    outcome = demo.outcome(month.stack)

    assert Decimal(outcome["payableAmount"]) == from_fen(month.expected.amount_fen)
    assert Decimal(outcome["paidAmount"]) == from_fen(month.expected.amount_fen) - refused
    assert outcome["bankPaidAmount"] == outcome["paidAmount"]
    assert outcome["findings"] == month.stack.bank.double_payments() == []


def test_a_damaged_file_is_bad_input_that_names_the_file_and_row_and_no_card(month):
    assert month.refusal.exit_status == 2
    assert str(month.refusal).startswith("bills.csv was refused")
    assert [(error["row"], error["column"]) for error in month.refusal.errors] == [(2, "month")]
    assert leaks(month.stack, str(month.refusal.errors)) == []


def test_no_table_holds_a_card_outside_the_card_columns_or_a_key_in_clear(month):
    tables = sql.column("SELECT tablename FROM pg_tables WHERE schemaname = 'public'")
    stored = {
        table: " ".join(sql.column(f"SELECT (to_jsonb(t) - %s::text[])::text FROM {table} t", [CARD_COLUMNS]))
        for table in tables
    }

    assert "已销户" in stored["fi_resident_income_payment_push_batch_detail"]
    assert {table: found for table, text in stored.items() if (found := leaks(month.stack, text))} == {}


def test_nothing_that_a_viewer_can_fetch_shows_a_card_or_a_key(month):
    paths = month.viewer.get("/api/v1/schema", headers={"Accept": "application/json"}).json()["paths"]
    answers = {}
    for path in sorted(path for path, operations in paths.items() if "get" in operations):
        collection, _, rest = path.partition("/{")
        addresses = [path]
        if rest:
            listed = month.viewer.get(collection)
            rows = listed.json() if listed.is_success else []
            name, _, tail = rest.partition("}")
            rows = rows.get("results", []) if isinstance(rows, dict) else rows
            addresses = [f"{collection}/{row[name]}{tail}" for row in rows[:20] if name in row][
                : 2 if name == "id" else 20
            ]
        answers |= {address: month.viewer.get(address) for address in addresses}

    assert [address for address, answer in answers.items() if answer.is_server_error] == []
    assert any(month.closed_card[-4:] in answer.text for answer in answers.values())
    assert {address: found for address, answer in answers.items() if (found := leaks(month.stack, answer.text))} == {}


def test_the_logs_name_task_attempt_and_request_and_no_card_or_key(month):
    logs = "".join(process.log.read_text(encoding="utf-8") for process in month.stack.processes.values())
    events = [msgspec.json.decode(line) for line in logs.splitlines() if line.startswith("{")]

    assert any({"task", "attempt", "correlation_id"} <= event.keys() for event in events)
    assert leaks(month.stack, logs) == []


def test_the_metrics_count_the_call_whose_answer_was_lost(month):
    text = month.viewer.get("/metrics", headers={"Accept": "text/plain;version=0.0.4"}).raise_for_status().text

    samples = [sample for family in text_string_to_metric_families(text) for sample in family.samples]
    calls = [sample for sample in samples if sample.name == "roofpay_gateway_request_seconds_count"]
    assert [call.value for call in calls if call.labels["outcome"] == "UNKNOWN"] == [1]
