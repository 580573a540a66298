from decimal import Decimal

import pytest

from core import sql
from core.access import Actor
from core.errors import Forbidden
from core.models import AuditEntry, Tenant
from core.sheets.errors import FileRefused
from partners.models import Partner
from payments.billing.models import (
    Account,
    Bill,
    Difference,
    OpeningPaid,
    PartnerAccount,
    PartnerBill,
    PaymentResult,
    ScopeGuard,
    ShareRule,
    SplitConfig,
)
from payments.imports.loaders import base
from payments.refresh import changes
from tests.support.commands import run_command
from tests.support.imports import CARD, content, exported, load, load_a_month, refusal
from tests.support.orders import approved_order
from tests.support.races import together
from tests.support.treasury import findings
from treasury.models import LedgerEntry

pytestmark = pytest.mark.usefixtures("august")


def of_s1(kind, *columns):
    return [tuple(row[name] for name in columns) for row in exported(kind) if row["station_no"] == "S1"]


def row_versions():
    models = (
        Partner,
        SplitConfig,
        Account,
        PartnerAccount,
        Bill,
        PartnerBill,
        Difference,
        ScopeGuard,
        PaymentResult,
        OpeningPaid,
    )
    return [sql.column(f"SELECT xmin::text FROM {model._meta.db_table} ORDER BY id") for model in models]


def test_imported_files_leave_statuses_and_totals_true(august):
    assert [(record.created, record.amount) for record in august[-2:]] == [(8, Decimal(800))] * 2
    assert of_s1("totals", "cutoff", "payable", "deduction", "paid", "withheld") == [
        ("202607", "300.00", "0.00", "0.00", "300.00")
    ]
    assert set(of_s1("statuses", "payment_status", "current_payment_amount", "pre_rent_check_result")) == {
        ("20", "100.00", "10")
    }


def test_importing_the_same_files_again_writes_no_row(actor):
    load(actor, "offline-payments", "P1,S1,202605,40,R1")
    before = row_versions()
    again = [*load_a_month(actor), load(actor, "offline-payments", "P1,S1,202605,40.00,R1")]
    assert {(record.created, record.updated) for record in again} == {(0, 0)}
    assert row_versions() == before


def test_a_re_push_replaces_the_amounts_and_raises_only_that_version(actor):
    record = load(actor, "partner-bills", "P1,S1,202606,100", "P1,S1,202607,70,30")
    assert (record.updated, record.unchanged) == (1, 1)
    assert list(PartnerBill.objects.filter(version=2).values_list("bill_yearmonth", "pre_rent")) == [(202607, 70)]
    assert of_s1("totals", "deduction", "withheld") == [("30.00", "270.00")]
    assert AuditEntry.objects.get(action="import.replace").before == {
        "P1/S1/202607 pre_rent": "100.00",
        "P1/S1/202607 deduction_amount": "0.00",
    }


def test_every_bad_row_is_named_and_no_good_row_is_written(actor):
    errors = refusal(actor, "bills", "P1,S1,202609,100", "P9,S1,202609,100", "P1,S9,202609,100", "P1,007,202609,1.001")
    assert [error[:2] for error in errors] == [(3, "partner_no"), (4, "station_no"), (5, "rent")]
    assert Bill.objects.count() == 8


def test_a_failure_while_writing_leaves_nothing(actor, monkeypatch):
    before = row_versions()
    monkeypatch.setattr(base, "facts_changed", lambda *_, **__: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        load(actor, "partner-bills", "P1,S1,202609,100", "P1,S1,202607,70,30")
    assert row_versions() == before


def test_a_dry_run_counts_and_writes_nothing(actor):
    before = row_versions()
    record = load(actor, "bills", "P1,S1,202609,100", "P1,S1,202608,90", "P1,S1,202607,100", dry_run=True)
    assert (record.created, record.updated, record.unchanged, record.amount, record.id) == (1, 1, 1, 290, None)
    assert row_versions() == before


def test_an_unknown_company_is_refused_even_where_nothing_else_differs(actor):
    [error] = refusal(actor, "partner-accounts", f"P1,S1,A1,张三,{CARD},,C9")
    assert error == (2, "company_no", "There is no project company C9. Import it first.")


def test_a_station_moves_to_another_partner_only_after_its_income_ends(actor):
    new, ended = "P2,S1,C1,202609,张三,1234567", f"P1,S1,C1,202605,张三,{CARD},202608"
    [(row, _, message)] = refusal(actor, "accounts", new)
    assert (row, "another partner in 202609" in message) == (2, True)
    assert [
        error[0] for error in refusal(actor, "accounts", "P1,N,C1,202601,甲,12345,202603", "P2,N,C1,202603,甲,12345")
    ] == [2, 3]
    record = load(actor, "accounts", new, ended)
    assert (record.created, record.updated) == (1, 1)


def test_two_imports_at_once_cannot_both_give_a_station_its_income(actor):
    def give_to(partner_no):
        def attempt():
            try:
                return load(actor, "accounts", f"{partner_no},N,C1,202601,甲,12345").created
            except FileRefused:
                return 0

        return attempt

    assert sorted(together(give_to("P1"), give_to("P2"))) == [0, 1]


def test_an_opening_balance_is_an_entry_that_only_a_written_amount_changes(actor):
    for opening, paid in (("50", "50.00"), ("", "50.00"), ("50", "50.00"), ("0", "0.00")):
        load(actor, "accounts", f"P1,S1,C1,202605,张三,{CARD},,{opening}")
        assert of_s1("totals", "paid") == [(paid,)]
    assert list(OpeningPaid.objects.order_by("id").values_list("amount", flat=True)) == [50, 0]


def test_an_absent_column_keeps_its_field_and_a_blank_cell_clears_it(actor):
    short, row = "partner_no,station_no,company_no,income_start,payee_name,payee_card", f"P1,S1,C1,202605,张三,{CARD}"
    load(actor, "accounts", row + ",202606,固定", header=short + ",income_end,share_rule")
    assert load(actor, "accounts", row, header=short).unchanged == 1
    assert of_s1("accounts", "income_end", "share_rule") == [("202606", "固定")]
    assert "stored end" in refusal(actor, "accounts", row.replace("202605", "202607"), header=short)[0][2]
    load(actor, "accounts", row + ",,", header=short + ",income_end,share_rule")
    assert (of_s1("accounts", "income_end"), ShareRule.objects.count()) == ([("",)], 0)


def test_a_changed_card_is_pointed_out_and_audited_masked(actor):
    record = load(actor, "partner-accounts", "P1,007,A2,=李四,0011112222")
    assert "another card" in record.warnings[0]["template"]
    entry = AuditEntry.objects.get(action="import.replace")
    assert (entry.before, entry.after) == ({"P1/007 payee_card": "****5432"}, {"P1/007 payee_card": "****2222"})


def test_offline_payments_are_recorded_and_booked_even_when_they_overpay(actor, drain):
    load(actor, "offline-payments", "P1,S1,202605,40,R1", "P1,S1,202606,120,R2")
    drain()
    assert of_s1("statuses", "payment_status", "current_payment_amount")[:2] == [("60", "60.00"), ("50", "-20.00")]
    assert sum(LedgerEntry.objects.values_list("bank", flat=True)) == -160


def test_offline_payments_settle_the_lines_of_an_offline_order(actor, drain):
    order = approved_order(Partner.objects.get(partner_no="P1"), offline=True)
    load(actor, "offline-payments", "P1,S1,202605,60,R1", "P1,S1,202605,40,R2", "P1,S1,202606,30,R3")
    drain()
    assert of_s1("lines", "result", "paid_amount") == [("PAID", "100.00"), ("PARTLY_PAID", "30.00"), ("", "0.00")]
    assert of_s1("statuses", "payment_status")[:3] == [("50",), ("60",), ("40",)]
    assert findings(order.tenant_id) == []


@pytest.mark.parametrize("other", ["P1,S1,202605,41,R1", "P1,S1,202606,40,R1", "P1,007,202605,40,R1"])
def test_an_offline_reference_cannot_be_used_for_another_payment(actor, other):
    load(actor, "offline-payments", "P1,S1,202605,40,R1")
    assert [error[:2] for error in refusal(actor, "offline-payments", other)] == [(2, "reference")]


def test_a_changed_cycle_raises_the_config_version_and_moves_the_cutoff(actor, drain):
    load(actor, "partners", "P1,晴川,MONTHLY_CURRENT,500")
    drain()
    partner = Partner.objects.get(partner_no="P1")
    assert (partner.partner_name, partner.partner_config_version, partner.split.split_amount) == ("晴川", 2, 500)
    assert of_s1("totals", "cutoff") == [("202608",)]


def test_an_operator_adds_companies_but_cannot_redirect_a_paying_account(person):
    operator = person("li", "operator")
    assert load(operator, "companies", "C2,乙,7654321,乙,农行").created == 1
    with pytest.raises(Forbidden):
        load(operator, "companies", "C1,乙,7654321,乙,农行")


def test_other_tenants_and_partners_outside_ones_limit_do_not_exist(person):
    limited = person("li", "operator", partner_ids=[Partner.objects.get(partner_no="P2").id])
    stranger = Actor.system(Tenant.objects.create(code="other", name="Other").id)
    for outsider in (limited, stranger):
        assert "no partner P1" in refusal(outsider, "bills", "P1,S1,202605,100")[0][2]


def test_the_command_says_when_a_refresh_is_queued_and_wait_runs_it(tmp_path, monkeypatch):
    monkeypatch.setattr(changes, "MOST_ACCOUNTS_AT_ONCE", 1)
    file = tmp_path / "bills.csv"
    file.write_bytes(content("bills", "P1,S1,202605,110", "P1,007,202605,110"))
    status, printed = run_command("import", "bills", file)
    assert (status, printed["updated"], printed["queuedWork"], of_s1("totals", "payable")) == (
        0,
        2,
        "QUEUED",
        [("300.00",)],
    )
    file.write_bytes(content("bills", "P1,S1,202605,120", "P1,007,202605,120"))
    assert run_command("import", "bills", file, "--wait")[1]["queuedWork"] == "DONE"
    assert of_s1("totals", "payable") == [("320.00",)]


def test_bad_input_exits_with_2_and_lists_its_errors(tmp_path):
    file = tmp_path / "bills.csv"
    assert run_command("import", "bills", file)[0] == 2
    file.write_bytes(content("bills", 'P1,S1,2026年7月,"¥1,234.5"', "P1,S1,2026.1,5"))
    status, printed = run_command("read", "bills", file)
    assert (status, printed["rows"]) == (
        2,
        [{"partner_no": "P1", "station_no": "S1", "month": "202607", "rent": "1234.50"}],
    )
    assert [(error["row"], error["column"]) for error in printed["errors"]] == [(3, "month")]
    assert run_command("import", "bills", file)[1]["errors"] == printed["errors"]
