import io

import openpyxl
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from core import sql
from core.key_rotation import rotate_keys
from core.models import Tenant, Upload
from core.sheets import limits
from core.uploads import open_upload, store_upload
from partners.models import Partner
from payments.billing.models import Bill
from payments.imports.kinds import all_kinds
from sandbox.stack import throwaway_stack
from tests.support.commands import run_command
from tests.support.imports import CARD, content
from tests.support.sheets import read, workbook


def upload(client, data, **fields):
    body = {"kind": "bills", "file": SimpleUploadedFile("九月.csv", data), **fields}
    answer = client.post("/api/v1/imports", body, format="multipart")
    assert answer.status_code == 202, answer.content
    return f"/api/v1/imports/{answer.json()['id']}"


SEPTEMBER = content("bills", "P1,S1,202609,100.50")


def test_a_file_is_previewed_then_confirmed_and_its_upload_deleted(august, api, drain):
    operator = api("operator")
    address = upload(operator, workbook([["合作方编号", "电站编号", "账期", "租金"], ["P1", "S1", 202609, 100.5]]))
    assert operator.post(f"{address}/confirm").json()["code"] == "import_not_checked"
    drain()
    preview = operator.get(address).json()
    assert [preview[key] for key in ("status", "rows", "created", "amount")] == ["CHECKED", 1, 1, "100.50"]
    assert (preview["task"]["counters"], Bill.objects.count()) == ({"done": 2, "total": 2}, 8)
    first, second = (operator.post(f"{address}/confirm").json() for _ in range(2))
    assert first["task"]["id"] == second["task"]["id"]
    drain()
    assert (operator.get(address).json()["status"], Bill.objects.count(), Upload.objects.count()) == ("IMPORTED", 9, 0)


def test_a_refused_file_has_errors_by_row_and_a_report(august, api, drain):
    operator = api("operator")
    address = upload(operator, content("bills", "P1,S9,202609,1", "P1,S1,202609,=1+1"), confirm=True)
    drain()
    assert [operator.get(address).json()[key] for key in ("status", "errorCount")] == ["REFUSED", 2]
    errors = operator.get(f"{address}/errors").json()["results"]
    assert [(error["row"], error["column"]) for error in errors] == [(2, "station_no"), (3, "rent")]
    report = openpyxl.load_workbook(io.BytesIO(operator.get(f"{address}/error-report").getvalue())).active
    assert list(report.values)[1:] == [tuple(error.values()) for error in errors]
    assert (Bill.objects.count(), Upload.objects.count()) == (8, 0)


def test_a_discarded_import_never_takes_effect(august, api, drain):
    operator = api("operator")
    address = upload(operator, SEPTEMBER, confirm=True)
    operator.post(f"{address}/discard")
    drain()
    assert (operator.get(address).json()["status"], Bill.objects.count(), Upload.objects.count()) == ("DISCARDED", 8, 0)


def test_an_upload_that_nobody_confirms_expires(august, api, drain, clock):
    address = upload(api("operator"), SEPTEMBER)
    drain()
    clock.advance(seconds=8 * 24 * 3600)
    assert run_command("run_job", "expire-uploads")[0] == 0
    assert (api("viewer").get(address).json()["status"], Upload.objects.count()) == ("DISCARDED", 0)


def test_an_import_is_hidden_from_other_tenants_and_from_people_limited_to_some_partners(august, api, person):
    address = upload(api("operator"), SEPTEMBER)
    limited = api(person("li", "operator", partner_ids=[Partner.objects.get(partner_no="P1").id]))
    for client in (limited, api("admin", tenant_id=Tenant.objects.create(code="other", name="Other").id)):
        assert [client.get(address + part).status_code for part in ("", "/errors", "/error-report")] == [404] * 3
        assert client.post(f"{address}/discard").status_code == 404
    assert api("viewer").post(f"{address}/confirm").status_code == 403


def test_an_upload_past_the_limit_is_refused_and_not_stored(api, monkeypatch):
    monkeypatch.setattr(limits, "MAX_BYTES", 10)
    for size in (100, 2 * limits.MEGABYTE):
        body = {"kind": "bills", "file": SimpleUploadedFile("a.csv", b"x" * size)}
        assert api().post("/api/v1/imports", body, format="multipart").json()["code"] == "file_refused"
    assert not Upload.objects.exists()


def test_an_upload_is_stored_encrypted_in_chunks_and_outlives_a_change_of_keys(actor, settings):
    clear = CARD.encode() * 120_000
    stored = store_upload(io.BytesIO(clear), "cards.csv", actor=actor)
    chunks = sql.column("SELECT content FROM fin_upload_chunk")
    assert len(chunks) == 3
    assert all(chunk.startswith(b"gAAAA") for chunk in chunks)  # a Fernet token
    settings.ENCRYPTION_KEYS = ["the next key", *settings.ENCRYPTION_KEYS]
    rotate_keys()
    settings.ENCRYPTION_KEYS = ["the next key"]
    with open_upload(stored.id, tenant_id=actor.tenant_id) as file:
        assert file.read() == clear


@pytest.mark.parametrize(("language", "file_format"), [("zh-hans", "xlsx"), ("en", "csv")])
def test_every_kind_has_a_template_that_the_reader_understands(api, language, file_format):
    viewer = api("viewer")
    assert [listed["kind"] for listed in viewer.get("/api/v1/templates").json()] == [kind.name for kind in all_kinds()]
    for kind in all_kinds():
        template = viewer.get(
            f"/api/v1/templates/{kind.name}?format={file_format}", headers={"Accept-Language": language}
        )
        assert read(template.getvalue(), kind.layout) == ([], [])
        assert kind.layout.recognise([title for title, _ in kind.template_headings(chinese=True)]) == set(
            kind.layout.names
        )


@pytest.mark.stack
def test_a_workbook_goes_through_a_real_server_and_worker_and_comes_back_as_a_download(db, tmp_path):
    rows = [["company_no", "company_name", "pay_account_number", "pay_account_name", "pay_open_bank"]]
    rows += [[f"{number:05}", "@晴川", CARD, "晴川", "工商银行"] for number in range(3)]
    (file := tmp_path / "公司.xlsx").write_bytes(workbook(rows))
    with throwaway_stack(only={"web", "bulk"}, environment={"BULK_WORKERS": "1"}) as stack:
        checking = stack.maker.upload("imports", file, kind="companies")
        stack.maker.wait_for_task(checking["task"])
        stack.maker.wait_for_task(stack.maker.post(f"imports/{checking['id']}/confirm")["task"])
        download = stack.treasurer.http.get("exports/companies", params={"showCards": "true"})
    assert [list(row[:5]) for row in openpyxl.load_workbook(io.BytesIO(download.content)).active.values] == rows
