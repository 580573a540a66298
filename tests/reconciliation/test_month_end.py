from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from django.db import DatabaseError

from payments.billing.models import Account
from tests.support.billing import make_account, make_company, make_partner, put_bills
from tests.support.commands import run_command
from tests.support.imports import load
from tests.support.orders import approved_order, approved_payout_order
from tests.support.statements import fetch, serials
from tests.support.treasury import connect_bank, run_tasks
from treasury.models import LedgerEntry, MonthEndReport, MonthEndRow

FIGURES = ("opening", "rent", "deductions", "paid", "returned", "closing")


def on(month, day):
    return datetime(2026, month, day, 12, tzinfo=ZoneInfo("Asia/Shanghai"))


def figures(month, by="partnerNo"):
    rows = run_command("month_end", month)[1]["rows"]
    return {row[by]: [int(row[name].removesuffix(".00")) for name in FIGURES] for row in rows}


def test_a_frozen_report_reads_the_same_and_late_changes_show_in_the_next_month(bank, clock, api):
    clock.set(on(8, 5))
    partner = make_partner()
    rents = dict.fromkeys([202606, 202607, 202608], 100)
    account = make_account(
        partner, income_start=202606, rents=rents, pre_rents=rents | {202608: 70}, deductions={202608: 30}
    )
    connect_bank(bank)
    approved_order(partner)
    approved_payout_order([40])
    run_tasks()
    bank.return_payments([serial for serial in serials() if serial.endswith("0002")])
    fetch()
    august = {"P001": [200, 100, 30, 200, 100, 170], "": [0, 40, 0, 40, 0, 0]}
    assert figures(202608) == august
    assert run_command("month_end", 202608, "--freeze", "Closed")[1]["code"] == "month_not_over"

    clock.set(on(9, 2))
    assert run_command("month_end", 202608, "--freeze", "Closed")[1]["code"] == "draft_outdated"
    client = api("treasurer")
    address = f"/api/v1/month-end-reports/{client.post('/api/v1/month-end-reports', {'month': '202608'}).json()['id']}"
    run_tasks()
    frozen = client.post(f"{address}/freeze", {"reason": "Closed"}).json()

    put_bills([account], rents={202608: 105, 202609: 100})
    assert (figures(202608), client.get(address).json()) == (august, frozen)
    assert figures(202609)["P001"] == [170, 105, 0, 0, 0, 275]
    figures(202606)
    assert run_command("month_end", 202606, "--freeze", "Late")[1]["code"] == "month_out_of_order"
    for tamper in (MonthEndRow.objects.all().delete, lambda: MonthEndReport.objects.update(frozen_at=None)):
        with pytest.raises(DatabaseError):
            tamper()


@pytest.mark.parametrize("frozen", [False, True], ids=["before a freeze", "after a freeze"])
def test_payments_stay_with_the_company_that_made_them_when_their_account_moves(bank, clock, actor, frozen):
    clock.set(on(8, 5))
    rents = dict.fromkeys([202605, 202606, 202607, 202608], 100)
    account = make_account(make_partner(), income_start=202605, rents=rents, opening_paid=100)
    connect_bank(bank)
    approved_order(account.partner, from_month=202606)
    load(actor, "offline-payments", f"P001,{account.station.station_no},202608,30,R1")
    run_tasks()
    clock.set(on(9, 2))
    if frozen:
        figures(202608)
        assert run_command("month_end", 202608, "--freeze", "Closed")[0] == 0

    Account.objects.update(company=make_company("C002"))
    load(actor, "offline-payments", f"P001,{account.station.station_no},202608,20,R2")
    run_tasks()

    august, september = (figures(month, by="companyNo") for month in (202608, 202609))
    paid = {no: sum(month[no][3] for month in (august, september) if no in month) for no in september}
    booked = {row["company__company_no"]: -row["bank_balance"] for row in LedgerEntry.objects.company_balances()}
    assert paid == booked == {"C001": 230, "C002": 20}
    assert {no: row[-1] for no, row in september.items()} == {"C001": 0, "C002": 50}
