from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from django.db import DatabaseError

from tests.support.billing import make_account, make_partner, put_bills
from tests.support.commands import run_command
from tests.support.orders import approved_order, approved_payout_order
from tests.support.statements import fetch, serials
from tests.support.treasury import connect_bank, run_tasks
from treasury.models import MonthEndReport, MonthEndRow

FIGURES = ("opening", "rent", "deductions", "paid", "returned", "closing")


def on(month, day):
    return datetime(2026, month, day, 12, tzinfo=ZoneInfo("Asia/Shanghai"))


def figures(month):
    rows = run_command("month_end", month)[1]["rows"]
    return {row["partnerNo"]: [int(row[name].removesuffix(".00")) for name in FIGURES] for row in rows}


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
