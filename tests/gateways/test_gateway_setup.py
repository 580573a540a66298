import json

import pytest

from core import sql
from core.models import AuditEntry, Tenant
from payments.billing.models import ProjectCompany
from tests.support.commands import run_command
from tests.support.gateways import ACCOUNT
from treasury.models import GatewayConfig

SECRET = "k" * 40
HTTP = {"url": "https://bank.example/pay", "clientId": "roofpay", "secret": SECRET}


@pytest.fixture(autouse=True)
def company(tenant):
    return ProjectCompany.objects.create(
        tenant=tenant,
        company_no="C1",
        company_name=ACCOUNT.name,
        pay_account_number=ACCOUNT.number,
        pay_account_name=ACCOUNT.name,
        pay_open_bank=ACCOUNT.bank,
    )


def configure(client, **body):
    return client.post("/api/v1/gateways", {"companyNo": "C1", **body})


def test_the_secret_is_kept_encrypted_and_never_shown_again(api):
    admin = api("admin")
    answer = configure(admin, settings=HTTP, maxInFlight=1)
    assert (answer.json()["kind"], answer.json()["maxInFlight"]) == ("TJB_PAYMENT", 1)
    stored = sql.value("SELECT settings FROM fi_resident_income_payment_gateway")
    audited = list(AuditEntry.objects.values_list("before", "after"))
    assert SECRET not in f"{answer.content} {admin.get('/api/v1/gateways').content} {stored} {audited}"
    assert GatewayConfig.objects.get().decoded_settings()["secret"] == SECRET


def test_a_change_keeps_the_gateway_and_what_was_left_out(api):
    first = configure(api("admin"), settings=HTTP).json()
    assert configure(api("admin"), settings={"enforcesNotAfter": True}).json()["id"] == first["id"]
    assert GatewayConfig.objects.get().decoded_settings()["secret"] == SECRET


def test_another_address_is_another_gateway_unless_it_is_the_same_bank(api):
    admin = api("admin")
    first = configure(admin, settings=HTTP, maxPerSecond=7).json()
    assert configure(admin, settings={"url": "https://new.bank.example"}, sameBank=True).json()["id"] == first["id"]
    second = configure(admin, settings={"url": "https://other.example"}).json()
    assert (second["id"] != first["id"], second["maxPerSecond"]) == (True, 7)
    old = admin.get(f"/api/v1/gateways/{first['id']}").json()
    assert (old["active"], old["settings"]["url"]) == (False, "https://new.bank.example")


@pytest.mark.parametrize(
    "body",
    [
        {"settings": HTTP | {"url": "http://bank.example"}},
        {"settings": HTTP, "maxInFlight": 0},
        {"settings": HTTP, "companyNo": "C9"},
        {"kind": "ISO20022", "settings": {"folder": "relative"}},
        {"kind": "MANUAL_FILE", "settings": {"columns": [{"header": "金额", "field": "AMOUNT"}]}},
    ],
)
def test_bad_settings_change_nothing(api, body):
    assert configure(api("admin"), **body).status_code == 400
    assert not GatewayConfig.objects.exists()


@pytest.mark.parametrize(
    ("kind", "settings", "field", "words"),
    [
        ("TJB_PAYMENT", {"url": HTTP["url"], "secret": SECRET}, "clientId", "必须填写"),
        ("TJB_PAYMENT", HTTP | {"secret": "short"}, "secret", "32 至 256 个字符"),
        ("TJB_PAYMENT", HTTP | {"timeoutSeconds": 999}, "timeoutSeconds", "不超过 120"),
        ("TJB_PAYMENT", HTTP | {"clientId": "a b"}, "clientId", "字母、数字"),
        ("TJB_PAYMENT", HTTP | {"colour": "red"}, "colour", "没有这项设置"),
        ("ISO20022", {"folder": "relative"}, "folder", "以 / 开头"),
        ("MANUAL_FILE", {"format": "pdf"}, "format", "csv"),
        ("MANUAL_FILE", {"remarkLength": 5}, "remarkLength", "20 至 500"),
        ("MANUAL_FILE", {"columns": [{"header": "金额"}]}, "columns", "表头"),
        ("MANUAL_FILE", {"columns": [{"header": "金额", "field": "AMOUNT"}]}, "columns", "各一列"),
    ],
)
def test_a_bad_setting_is_named_with_what_it_takes_in_the_readers_language(api, kind, settings, field, words):
    body = {"companyNo": "C1", "kind": kind, "settings": settings}
    (error,) = api("admin").post("/api/v1/gateways", body, headers={"Accept-Language": "zh-hans"}).json()["errors"]
    assert error["field"] == field
    assert words in error["message"]


def test_a_folder_that_does_not_exist_is_refused(api, tmp_path):
    answer = configure(api("admin"), kind="ISO20022", settings={"folder": str(tmp_path / "missing")})
    assert answer.json()["code"] == "gateway_folder_unusable"


def test_only_the_tenants_own_admin_reaches_its_gateways(api):
    gateway_id = configure(api("admin"), settings=HTTP).json()["id"]
    assert configure(api("treasurer"), settings=HTTP).status_code == 403
    stranger = api("admin", tenant_id=Tenant.objects.create(code="other", name="Other").id)
    assert stranger.post(f"/api/v1/gateways/{gateway_id}/retire", {"reason": "x"}).status_code == 404
    assert api("admin").post(f"/api/v1/gateways/{gateway_id}/retire", {"reason": "x"}).json()["active"] is False


def test_each_kind_describes_its_settings(api):
    schemas = {each["kind"]: each["schema"] for each in api("admin").get("/api/v1/gateways/kinds").json()}
    assert schemas["BATCH_PAYMENT"]["properties"]["secret"]["writeOnly"]
    assert schemas["ISO20022"]["required"] == ["folder"]


def test_the_command_sets_lists_and_retires(tmp_path):
    def gateways(*arguments):
        return run_command("gateways", *arguments)[1]

    (file := tmp_path / "settings.json").write_text(json.dumps({"folder": str(tmp_path)}))
    gateways("set", "--company", "C1", "--kind", "ISO20022", "--settings-file", str(file))
    assert gateways("set", "--company", "C1", "--max-in-flight", "2")["kind"] == "ISO20022"
    assert (tmp_path / "outbox").is_dir()
    gateways("retire", "--company", "C1", "--reason", "the account was closed")
    assert [(each["companyNos"], each["active"]) for each in gateways()["gateways"]] == [(["C1"], False)]
