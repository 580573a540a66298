"""What the server says reaches a Chinese page in Chinese."""

import ast
from string import Formatter

from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import translation

import translations
from tests.support.billing import make_account, make_company, make_partner, record_payment
from tests.support.imports import content
from tests.support.orders import approved_order

CHINESE = {"Accept-Language": "zh-hans"}


def parameters(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name is not None}


def test_every_template_has_a_translation_with_the_same_parameters():
    entries = {entry.id: entry.string for entry in translations.updated_catalogue() if entry.id}

    assert len(entries) > 500
    assert [english for english, chinese in entries.items() if not chinese] == [], "run ./dev translations"
    assert [english for english, chinese in entries.items() if parameters(english) != parameters(chinese)] == []
    with translation.override("zh-hans"):
        assert {english: translation.gettext(english) for english in entries} == entries, "./dev test compiles them"


def test_no_template_is_put_together_at_run_time():
    def is_built(argument):
        formats = isinstance(argument, ast.Call) and getattr(argument.func, "attr", None) in ("format", "join")
        combines = isinstance(argument, ast.JoinedStr | ast.BinOp | ast.IfExp)
        return formats or (combines and any(isinstance(part, ast.Constant) for part in ast.walk(argument)))

    built = [f"{path}:{argument.lineno}" for path, argument in translations.first_arguments() if is_built(argument)]

    assert built == []


def test_an_error_is_in_chinese_down_to_the_states_that_it_names(api):
    partner = make_partner()
    make_account(partner, rents={202607: 100, 202608: 100}, pre_rents={202608: 100})
    body = {"partnerId": partner.id, "settlementMonth": "202608"}

    chinese, english = (api().post("/api/v1/payment-orders", body, headers=each).json() for each in (CHINESE, {}))
    mistyped = api().post("/api/v1/payment-orders", {**body, "month": 1}, headers=CHINESE).json()

    assert chinese["detail"] == "没有可制单的账单。未纳入的有：晚于截止账期 1 笔、合作方未推送 1 笔。"
    assert english["detail"] == "Nothing can be ordered. Left out: 1 AFTER_CUTOFF, 1 PARTNER_BILL_MISSING."
    assert mistyped["errors"] == [{"field": "month", "message": "无法识别此字段。"}]


def test_what_the_libraries_say_is_in_chinese_too(api):
    person = {"username": "li", "roles": ["viewer"], "password": "x7!kq"}

    assert api().post("/api/v1/people", person, headers=CHINESE).json()["detail"] == "密码至少要有 10 个字符。"
    assert "整数" in api().get("/api/v1/tasks?limit=x", headers=CHINESE).json()["detail"]


def test_the_errors_of_a_file_are_in_chinese(api, drain):
    client, company = api(), make_company()
    bills = SimpleUploadedFile("bills.csv", content("bills", "P1,S1,202607,1.005"))
    payroll = SimpleUploadedFile("payroll.csv", "户名,卡号,金额\n张三,6222020200112233,-1\n".encode())
    payout = {"file": payroll, "fileNo": "F1", "payPeriod": "202608", "companyNo": company.company_no}

    uploaded = client.post("/api/v1/imports", {"kind": "bills", "file": bills}, format="multipart").json()
    drain()
    stored = client.get(f"/api/v1/imports/{uploaded['id']}/errors", headers=CHINESE).json()["results"]
    refused = client.post("/api/v1/payment-orders/payout-files", payout, format="multipart", headers=CHINESE).json()

    assert "超过两位小数" in stored[0]["message"]
    assert "是负数" in refused["detail"]
    assert "是负数" in refused["errors"][0]["message"]


def test_stored_sentences_are_shown_in_chinese(api, drain):
    partner = make_partner()
    account = make_account(partner, "S1", rents={202606: 100, 202607: 100}, pre_rents={202606: 100, 202607: 100})
    record_payment(account, 202606, 120)
    make_account(partner, "S2", rents={202607: 100}, pre_rents={202607: 100})
    approved_order(partner)
    api().post("/api/v1/maintenance", {"on": True, "reason": "new rules"})
    drain()

    def shown(path, key):
        listed = api().get(f"/api/v1/{path}", headers=CHINESE).json()
        return [each[key] for each in (listed if path == "attention" else listed["results"])]

    assert "合作方账单已付清。" in shown(f"bills?accountId={account.pk}", "why")
    assert "电站 S1 在 202606 的已付金额超过了账单。" in shown("attention", "message")
    assert "维护结束后才会生成批次。" in shown("tasks", "message")
