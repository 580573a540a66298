import json
import re
import signal
import subprocess

import httpx
import psutil
import pytest
import xlsxwriter

from sandbox.servers.home import Home
from tests.support.commands import run_command
from tests.support.console import ROOFPAY, fresh_environment, is_running, roofpay

FILES = {
    "partners": """partner_no,partner_name,split_amount
        A,甲新能源,150
        B,无账单的合作方,
        C,卡号不符的合作方,""",
    "companies": """company_no,company_name,pay_account_number,pay_account_name,pay_open_bank
        K1,一号项目公司,9900111122223333,一号项目公司,某银行""",
    "accounts": """partner_no,station_no,company_no,income_start,户名,卡号
        A,S1,K1,2026-05,王一,9900000000000011
        A,S2,K1,2026-05,李二,9900000000000022
        A,S3,K1,2026-07,张三,9900000000000033
        C,S4,K1,2026-07,赵四,9900000000000044""",
    "partner-accounts": """partner_no,station_no,partner_station_no,户名,卡号
        A,S1,A-1,王一,9900000000000011
        A,S2,A-2,李二,9900000000000022
        A,S3,A-3,张三,9900000000000033
        C,S4,C-4,赵四,9900000000000055""",
    "offline-payments": """partner_no,station_no,month,amount,reference
        A,S2,202605,40,OFF-1""",
    "payout": """户名,卡号,金额
        孙五,9900000000000066,1000.50""",
}
RENTS = [
    *(("A", "S1", month, 100) for month in ("202605", "202606", "202607", "202608")),
    ("A", "S2", "202605", 100),
    ("A", "S3", "202607", 200),
    ("C", "S4", "202607", 70),
]


@pytest.fixture
def own_files(tmp_path):
    for kind, text in FILES.items():
        (tmp_path / f"{kind}.csv").write_text(re.sub(r"\n +", "\n", text), encoding="gb18030")
    for kind, amount in (("bills", "rent"), ("partner-bills", "pre_rent")):
        with xlsxwriter.Workbook(tmp_path / f"{kind}.xlsx") as book:
            sheet = book.add_worksheet()
            for index, row in enumerate([("partner_no", "station_no", "month", amount), *RENTS]):
                sheet.write_row(index, 0, row)
    return tmp_path


@pytest.mark.stack
def test_a_users_own_files_are_paid_through_real_workers(own_files):
    done = roofpay("demo", "--from", own_files, "--month", "202608", "--json")

    assert done.returncode == 0, done.stderr
    outcome = json.loads(done.stdout)
    assert outcome.pop("seconds") > 0
    assert outcome == {
        "orders": 3,  # A, C with nothing payable, and the payout file
        "payableAmount": "1560.50",  # 300 to July, 100 - 40, 200, and 1,000.50
        "paidAmount": "1560.50",
        "bankPaidAmount": "1560.50",
        "bankPayments": 7,  # the 200 goes in two parts
        "unqualifiedLines": 1,
        "noticesDelivered": 2,
        "findings": [],
    }


@pytest.mark.parametrize(
    ("names", "cause"),
    [([], "holds none of"), (["bills.csv", "bills.xlsx"], "Keep only one of bills.csv, bills.xlsx")],
)
def test_a_folder_that_is_empty_or_ambiguous_is_refused_before_anything_starts(tmp_path, names, cause):
    for name in names:
        (tmp_path / name).touch()

    status, answer = run_command("demo", "--from", tmp_path)

    assert status == 2
    assert cause in answer["error"]


def serve_then_stop(home, stop_signal):
    """Run `up --demo`, log in, and return the orders."""
    command = [*ROOFPAY, "up", "--demo", "--port=0", "--json"]
    with subprocess.Popen(
        command, env=fresh_environment(ROOFPAY_HOME=home.folder, PAYMENT_BATCH_SIZE="100"), stdout=subprocess.PIPE
    ) as up:
        try:
            report = json.loads(up.stdout.readline())
            started = psutil.Process(up.pid).children(recursive=True)
            with httpx.Client(base_url=f"{report['address']}/api/v1/", trust_env=False) as browser:
                browser.get("session")
                login = report["logins"][1]
                credentials = {"username": login["login"], "password": login["password"]}
                browser.post("session", json=credentials, headers={"X-CSRFToken": browser.cookies["csrftoken"]})
                orders = browser.get("payment-orders").raise_for_status().json()["results"]
        finally:
            up.send_signal(stop_signal)
    assert up.returncode == 0
    assert [process for process in started if is_running(process)] == []
    return [(order["orderNo"], order["status"], order["paidAmount"]) for order in orders]


@pytest.mark.stack
def test_up_pays_a_month_once_keeps_it_and_leaves_no_process(tmp_path):
    home = Home(tmp_path / "home")

    first = serve_then_stop(home, signal.SIGINT)
    second = serve_then_stop(home, signal.SIGTERM)

    assert [status for _, status, _ in first if status == "PAID"]
    assert second == first
