"""Orders paid from approval to write-back through the two file gateways."""

import csv
import io
import shutil
from datetime import timedelta

import openpyxl
import pytest

from asynctasks.attention import attention_list
from core import clock as business_clock
from core.errors import Conflict
from core.models import AuditEntry, IdempotencyKey
from payments.billing.models import PartnerAccount, ProjectCompany
from tests.support import iso20022 as iso
from tests.support.billing import make_account, make_partner, statuses
from tests.support.commands import run_command
from tests.support.imports import load
from tests.support.orders import approved_order, approved_payout_order
from tests.support.races import together
from tests.support.treasury import batches_of, beside_a_step, control, findings, states_of
from treasury.bank_files import download_batch
from treasury.gateway_setup import configure_gateway, retire_gateway
from treasury.gateways import folders
from treasury.models import Break
from treasury.paying.tasks import PUSH


@pytest.fixture
def account(db):
    return make_account(make_partner(), rents={202605: 100, 202606: 200, 202607: 300})


@pytest.fixture
def through(actor):
    def connect(kind, **settings):
        return configure_gateway(ProjectCompany.objects.get().pay_account_number, kind, settings, actor=actor)

    return connect


@pytest.fixture
def by_hand(account, through, drain):
    """The only batch of an approved order, waiting to be downloaded."""
    order = approved_order(account.partner)
    through("MANUAL_FILE")
    drain()
    return batches_of(order)[0]


def download(client, batch, **body):
    return client.post(f"/api/v1/bank-files/{batch.id}/download", body)


def rows_of(response):
    return list(openpyxl.load_workbook(io.BytesIO(response.getvalue())).active.iter_rows(values_only=True))


def import_sheet(path, *rows):
    path.write_text("\n".join(rows), encoding="gb18030")
    assert run_command("import", "statement", path)[0] == 0


def read_inbox(folder, **files):
    for name, content in files.items():
        (folder / "inbox" / f"{name}.xml").write_bytes(content)
    return run_command("run_job", "bank-inboxes")


def test_an_order_is_paid_by_hand_with_a_refusal_and_a_late_return(account, by_hand, api, drain, clock, tmp_path):
    treasurer, order = api("treasurer"), by_hand.order
    (waiting,) = treasurer.get("/api/v1/bank-files").json()["results"]
    assert (waiting["unsentCount"], waiting["unsentAmount"], states_of(order)) == (3, "600.00", {"WAIT_PUSH": 3})

    response = download(treasurer, by_hand)
    _, may, june, july, total = rows_of(response)
    assert (total[2], total[4], total[5], response["X-Control-Amount"]) == ("合计", 600, "共3笔", "600.00")
    drain()
    assert states_of(order) == {"SENDING": 3}

    results = zip([may, june, july], ["成功,", "失败,户名不符", "成功,"], strict=True)
    rows = [f"{row[1]},{row[4]},{row[5]},{result}" for row, result in results]
    import_sheet(tmp_path / "results.csv", "收款账号,金额,附言,状态,失败原因", *rows)
    drain()
    assert statuses(account) == {202605: 50, 202606: 70, 202607: 50}

    clock.advance(days=3)
    returned = f"{business_clock.now().date()},,300,退票 {july[5]},T9"
    for _ in range(2):
        import_sheet(tmp_path / "statement.csv", "交易日,借方金额,贷方金额,摘要,流水号", returned)
    drain()
    assert states_of(order) == {"PAY_SUCCESS": 1, "PAY_FAIL": 1, "RETURNED": 1}
    assert statuses(account) == {202605: 50, 202606: 70, 202607: 70}
    assert (findings(order.tenant_id), Break.objects.count()) == ([], 0)


def test_a_second_download_warns_and_is_audited_with_its_reason(by_hand, api):
    treasurer = api("treasurer")
    first = rows_of(download(treasurer, by_hand))
    assert download(treasurer, by_hand).json()["code"] == "already_downloaded"
    assert download(treasurer, by_hand, again=True).json()["code"] == "reason_missing"
    second = download(treasurer, by_hand, again=True, reason="the laptop died")
    assert (rows_of(second), "_COPY" in second["Content-Disposition"]) == (first, True)
    audited = AuditEntry.objects.filter(action__startswith="batch.download").order_by("id")
    assert [(entry.action, entry.reason) for entry in audited] == [
        ("batch.download", ""),
        ("batch.download_again", "the laptop died"),
    ]


def test_of_two_people_who_download_at_once_one_gets_the_file(by_hand, actor):
    def attempt():
        try:
            return download_batch(by_hand.id, actor=actor).count
        except Conflict as conflict:
            return conflict.code

    assert set(together(attempt, attempt)) == {3, "already_downloaded"}


@pytest.mark.parametrize("headers", [{}, {"Idempotency-Key": "K1"}], ids=["without a key", "with a key"])
def test_a_card_that_changed_after_approval_is_in_no_file(by_hand, api, headers):
    PartnerAccount.objects.update(payee_card="6222020000009999999")
    refusal = api("treasurer").post(f"/api/v1/bank-files/{by_hand.id}/download", {}, headers=headers)
    assert (refusal.json()["code"], states_of(by_hand.order)) == ("nothing_to_send", {"CANCELLED": 3})
    assert not IdempotencyKey.objects.exists()


def test_a_download_does_not_deadlock_with_the_batchs_push_task(by_hand, actor):
    file = beside_a_step(PUSH, by_hand, lambda: download_batch(by_hand.id, actor=actor))
    assert file.count == 3


def test_a_paused_batch_and_a_person_without_the_right_get_no_file(by_hand, api, actor):
    assert download(api("operator"), by_hand).status_code == 403
    assert download(api("treasurer", partner_ids=[make_partner("P002").id]), by_hand).status_code == 404
    control("pause", by_hand.order, actor)
    assert download(api("treasurer"), by_hand).json()["code"] == "batch_not_sendable"


def test_an_order_that_is_not_due_gets_no_file(through, api, drain):
    order = approved_payout_order([5], pay_not_before=business_clock.now() + timedelta(days=1))
    through("MANUAL_FILE")
    drain()
    assert download(api("treasurer"), batches_of(order)[0]).json()["code"] == "not_due"


def test_the_command_writes_the_banks_own_columns_and_keeps_a_formula_as_text(through, drain, tmp_path):
    order = approved_payout_order([("=1+1", "0062220200000000001", "12.30")])
    fields = {"Card": "PAYEE_CARD", "Name": "PAYEE_NAME", "Sum": "AMOUNT", "Note": "REMARK"}
    columns = [{"header": header, "field": field} for header, field in fields.items()]
    columns.append({"header": "Kind", "field": "TEXT", "text": "工资"})
    through("MANUAL_FILE", format="csv", totalRow=False, remarkLength=20, columns=columns)
    drain()
    batch_no = run_command("bank_files")[1]["batches"][0]["batchNo"]
    assert run_command("bank_files", "--download", batch_no, "--folder", tmp_path / "missing")[0] == 2
    assert states_of(order) == {"WAIT_PUSH": 1}
    assert run_command("bank_files", "--download", batch_no, "--folder", tmp_path)[0] == 0
    assert list(csv.reader((tmp_path / f"{batch_no}_1_12.30.csv").read_text("utf-8-sig").splitlines())) == [
        ["Card", "Name", "Sum", "Note", "Kind"],
        ["0062220200000000001", "'=1+1", "12.30", f"{batch_no}0001", "工资"],
    ]


def test_an_order_is_paid_by_iso_files_with_a_refusal_and_a_late_return(account, through, drain, clock, tmp_path):
    order = approved_order(account.partner)
    paying_account = through("ISO20022", folder=str(tmp_path), quietSeconds=0).pay_account_number
    drain()
    (file,) = (tmp_path / "outbox").iterdir()
    may, june, july = (line[0] for line in iso.lines_in(file.read_bytes()))
    file.unlink()

    read_inbox(tmp_path, report=iso.status_report(file.stem, [(may, "ACSP"), (june, "RJCT", "AC01"), (july, "ACSP")]))
    assert states_of(order) == {"WAIT_QUERY": 2, "PAY_FAIL": 1}
    booked = iso.entry("400", iso.transaction(may, "100"), iso.transaction(july, "300"))
    read_inbox(tmp_path, statement=iso.statement(paying_account, booked))
    drain()
    assert statuses(account) == {202605: 50, 202606: 70, 202607: 50}

    clock.advance(days=3)
    returned = iso.entry(
        "300", iso.transaction(july), direction="CRDT", day="2026-08-06", extra="<RvslInd>true</RvslInd>"
    )
    read_inbox(
        tmp_path, notice=iso.statement(paying_account, returned), both=iso.statement(paying_account, booked, returned)
    )
    drain()
    assert states_of(order) == {"PAY_SUCCESS": 1, "PAY_FAIL": 1, "RETURNED": 1}
    assert statuses(account) == {202605: 50, 202606: 70, 202607: 70}
    assert (findings(order.tenant_id), Break.objects.count()) == ([], 0)
    assert [*(tmp_path / "outbox").iterdir(), *(tmp_path / "inbox").iterdir()] == []


@pytest.mark.parametrize("published", [False, True], ids=["before publishing", "after publishing"])
def test_a_worker_that_dies_while_sending_leaves_the_bank_one_file(
    through, drain, clock, tmp_path, monkeypatch, published
):
    order = approved_payout_order([5, 6])
    through("ISO20022", folder=str(tmp_path))
    publish, at_bank = folders.OutgoingFile.publish, []

    def die(file, content):
        if published:
            publish(file, content)
        raise RuntimeError("the worker died")

    with monkeypatch.context() as patch:
        patch.setattr(folders.OutgoingFile, "publish", die)
        drain(failures=True)
    for _ in range(4):
        for file in (tmp_path / "outbox").iterdir():
            at_bank.append(file.name)
            file.unlink()
        clock.advance(minutes=5)
        drain()
    assert (len(at_bank), states_of(order)) == (1, {"WAIT_QUERY": 2})


def test_an_unreadable_file_in_the_inbox_is_set_aside_for_a_person(account, through, api, tmp_path):
    through("ISO20022", folder=str(tmp_path), quietSeconds=0)
    read_inbox(tmp_path, broken=iso.status_report("B")[:-9], good=iso.statement("755"))
    assert (len([*(tmp_path / "read").iterdir()]), len([*(tmp_path / "unreadable").glob("*broken.xml")])) == (1, 1)
    assert [item["subject"] for item in api("treasurer").get("/api/v1/attention").json()] == ["STATEMENT"]


def test_a_retired_gateways_inbox_is_read_for_the_batches_that_it_sent(through, drain, actor, tmp_path):
    order = approved_payout_order([5])
    gateway = through("ISO20022", folder=str(tmp_path), quietSeconds=0)
    drain()
    retire_gateway(gateway.id, actor=actor, reason="we changed banks")
    batch_no = batches_of(order)[0].batch_no
    read_inbox(tmp_path, report=iso.status_report(batch_no, [(f"{batch_no}0001", "ACSC")]))
    assert states_of(order) == {"PAY_SUCCESS": 1}


def test_a_second_download_omits_what_the_bank_has_or_the_recheck_stops(account, by_hand, api, actor, tmp_path):
    treasurer = api("treasurer")
    _, may, _, july, _ = rows_of(download(treasurer, by_hand))
    import_sheet(tmp_path / "results.csv", "金额,附言,状态", f"100,{may[5]},处理中")
    load(actor, "offline-payments", f"P001,{account.station.station_no},202606,200,R1")

    _, only, _ = rows_of(download(treasurer, by_hand, again=True, reason="the laptop died"))
    assert only[1:] == july[1:]


def test_a_file_that_went_out_is_not_published_again_when_its_record_is_lost(through, drain, clock, tmp_path):
    order = approved_payout_order([5])
    through("ISO20022", folder=str(tmp_path))
    drain()
    (file,) = (tmp_path / "outbox").iterdir()
    file.unlink()
    shutil.rmtree(tmp_path / "sent" / file.stem)

    clock.advance(minutes=5)
    drain()

    assert ([*(tmp_path / "outbox").iterdir()], states_of(order)) == ([], {"SUSPENDED": 1})


def test_an_inbox_that_stays_out_of_reach_comes_to_a_person(account, through, actor, clock, tmp_path):
    through("ISO20022", folder=str(tmp_path))
    (tmp_path / "inbox").rmdir()
    for _ in range(6):
        read_inbox(tmp_path)
        clock.advance(seconds=70)
    assert "exhausted_task" in [item.kind for item in attention_list(actor)]
