"""What `up --demo` adds to the paid month, so that every page has something real on it.

A scene that was interrupted is played again, so each first looks at what is there.
"""

from django.conf import settings

from payments.imports.models import FileImport
from payments.orders.models import Order
from sandbox import paying
from sandbox.data.billing import HEADERS, partner_no
from sandbox.data.payouts import write_payout_file
from sandbox.demo import Say
from sandbox.drills import half_run
from sandbox.stack import Stack
from treasury.models import BankStatement, Detail, Reversal
from treasury.rules.states import DetailStatus

EMPLOYER = {
    "companyNo": "C900",
    "companyName": "晴川运维服务有限公司",
    "payAccountNumber": "755900009008888",
    "payAccountName": "晴川运维服务有限公司",
    "payOpenBank": "招商银行深圳分行",
}


def news_from_the_bank(stack: Stack, month: int, say: Say) -> None:
    """The bank returns one payment and debits another twice. Someone asks to reverse a third."""
    say("Reconciling with the bank")
    serials = Detail.objects.order_by("id").values_list("serial", flat=True)
    returned, doubled, mistaken = serials[:30:10]
    if not BankStatement.objects.exists() and not stack.bank.double_payments():
        stack.bank.return_payments([returned])
        stack.bank.pay_again([doubled])
    stack.treasurer.post("statements/fetch")
    paying.wait_until_idle(stack)
    if not Reversal.objects.exists():
        stack.treasurer.post("reversals", {"serials": [mistaken], "reason": "房屋已过户，租金应付给新业主"})
    stack.treasurer.post("month-end-reports", {"month": str(month)})


def work_in_hand(stack: Stack, month: int, say: Say) -> None:
    """An account on hold, a file with mistakes, a file to confirm, and an order to review."""
    account = stack.maker.get("accounts", limit=5)["results"][-1]
    if not account["holdReason"]:
        stack.maker.post(f"accounts/{account['id']}/hold", {"reason": "户主去世，继承人尚未确定"})
    station = f"{account['partnerNo']},{account['stationNo']}"
    files = {
        f"小单账单-{month}-初稿.csv": [f"{station},{month},120.505", f"{partner_no(0)},NO-SUCH-STATION,{month},98.00"],
        f"小单账单-{month}.csv": [f"{station},{month},120.50"],
    }
    for name, rows in files.items():
        if not FileImport.objects.filter(file_name=name).exists():
            (stack.folder / name).write_text("\n".join([",".join(HEADERS["bills"]), *rows]), encoding="utf-8")
            stack.maker.upload("imports", stack.folder / name, kind="bills")
    if not Order.objects.filter(file_no="BONUS").exists():
        write_payout_file(stack.folder / "bonus.csv", 36, seed=2)
        paying.order_payout(stack, stack.folder / "bonus.csv", half_run.COMPANY_NO, month, "BONUS")
    paying.wait_until_idle(stack)


def broken_payroll(stack: Stack, month: int, say: Say) -> None:
    """The run of `drill half-run`, left where the breaker paused it."""
    if Detail.objects.filter(status=DetailStatus.SUSPENDED).exists():
        return
    say("Paying a payroll, which the bank breaks off")
    if EMPLOYER["companyNo"] not in {company["companyNo"] for company in stack.admin.each("companies")}:
        stack.admin.post("companies", EMPLOYER)
    gateway = {"companyNo": EMPLOYER["companyNo"], "settings": stack.bank.gateway_settings(), "maxInFlight": 1}
    stack.admin.post("gateways", gateway)
    size = settings.PAYMENT_BATCH_SIZE
    if not (order := next(stack.maker.each("payment-orders", search="PAYROLL"), None)):
        write_payout_file(stack.folder / "payroll.csv", half_run.BATCHES * size)
        order = paying.order_payout(stack, stack.folder / "payroll.csv", EMPLOYER["companyNo"], month, "PAYROLL")
    half_run.run_until_broken(stack, order, half_run.Script.for_batches_of(size), EMPLOYER["companyNo"])
