import csv
import io
from decimal import Decimal

import pytest

from core.models import AuditEntry, Tenant
from partners.models import Partner
from payments.exports.definition import all_exports
from payments.imports.importing import LOADERS
from tests.support.commands import run_command
from tests.support.imports import CARD, exported, load
from tests.support.orders import approved_order, approved_payout_order
from tests.support.treasury import details_of, pay
from treasury.models import Break
from treasury.month_end import request_report
from treasury.rules.breaks import BreakKind

pytestmark = pytest.mark.usefixtures("august")


def downloaded(client, address):
    answer = client.get(f"/api/v1/exports/{address}&format=csv")
    assert answer.streaming, answer.content
    return list(csv.DictReader(io.StringIO(answer.getvalue().decode("utf-8-sig"))))


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
def test_what_was_exported_imports_as_unchanged(actor, tmp_path, suffix):
    load(actor, "offline-payments", "P1,007,202605,40,000123")
    for kind in LOADERS:
        file = tmp_path / f"{kind}.{suffix}"
        count = run_command("export", kind, "--output", file)[1]["rows"]
        status, printed = run_command("import", kind, file)
        assert (status, printed["unchanged"], printed["warnings"]) == (0, count, []), printed
        assert count > 0


def test_cards_are_masked_unless_asked_for_with_the_right_and_then_audited(api):
    assert downloaded(api("treasurer"), "accounts?")[0]["payee_card"] == "****0123"
    assert api("operator").get("/api/v1/exports/accounts?showCards=true").status_code == 403
    assert not AuditEntry.objects.filter(action="cards.export").exists()
    assert downloaded(api("treasurer"), "accounts?showCards=true")[0]["payee_card"] == f'="{CARD}"'
    assert AuditEntry.objects.get(action="cards.export").target == "export:accounts"


def test_the_command_masks_cards_for_a_person_without_the_right(person):
    person("li", "operator")
    assert [row["payee_card"] for row in exported("accounts", "--as", "li")] == ["****0123", "****5432"]


def test_an_export_keeps_to_the_tenant_and_the_partners_of_who_asks(api):
    limited = api("viewer", partner_ids=[Partner.objects.get(partner_no="P2").id])
    stranger = api("admin", tenant_id=Tenant.objects.create(code="other", name="Other").id)
    assert {export.name for export in all_exports() if downloaded(limited, f"{export.name}?")} == {
        "partners",
        "companies",
    }
    assert not any(downloaded(stranger, f"{export.name}?") for export in all_exports())
    assert limited.get("/api/v1/exports/bills?partnerNo=P1").status_code == 404


def test_an_export_is_narrowed_as_asked_or_refused():
    assert len(exported("bills", "--partner", "P1", "--month", "2026-07")) == 2
    assert exported("statuses", "--partner", "P2") == []
    for mistake in (
        ["--partner", "P9"],
        ["--month", "202607"],
        ["--output", "totals.pdf"],
        ["--output", "/no/such.csv"],
    ):
        assert run_command("export", "totals", *mistake)[0] == 2


def test_a_paid_month_is_exported_from_its_order_down_to_the_ledger(actor, bank, drain):
    order, payroll = approved_order(Partner.objects.get(partner_no="P1")), approved_payout_order([7])
    bank.rule(cards=["0098765432"], fate="REFUSE")
    pay(order, bank)
    only = ("--order", order.order_no)
    [row] = exported("orders", *only)
    assert (row["status"], row["payable_amount"], row["paid_amount"]) == ("PARTLY_PAID", "600.00", "300.00")
    assert row["created_at"] == "2026-08-10 08:00:00"
    assert sorted(line["result"] for line in exported("lines", *only)) == ["FAILED"] * 3 + ["PAID"] * 3
    assert [row["serial"] for row in exported("details", *only)] == [detail.serial for detail in details_of(order)]
    assert [row["amount"] for row in exported("details", "--order", payroll.order_no)] == ["7.00"]
    assert {(row["payee_name"], row["status"]) for row in exported("failures")} == {("'=李四", "PUSH_PAY_FAIL")}
    assert sum(Decimal(entry["bank"]) for entry in exported("ledger", "--partner", "P1", "--month", "202608")) == -300
    Break.objects.open_on(details_of(order)[0].id, BreakKind.NOT_AT_BANK)
    assert [(row["kind"], row["order_no"]) for row in exported("breaks", *only)] == [("NOT_AT_BANK", order.order_no)]
    request_report(202608, actor=actor)
    drain()
    [report] = exported("month-end", "--partner", "P1", "--month", "202608")
    assert [report[name] for name in ("opening", "rent", "paid", "closing")] == ["600.00", "200.00", "300.00", "500.00"]


def test_a_program_gets_identifiers_as_they_are_and_excel_gets_them_guarded(api):
    assert [row["station_no"] for row in exported("totals")] == ["S1", "007"]
    assert [row["payee_card"] for row in exported("accounts")] == [f'="{CARD}"', '="0098765432"']
    assert [row["station_no"] for row in downloaded(api(), "totals?")] == ["S1", '="007"']
