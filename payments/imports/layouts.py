"""The columns of the seven billing files, with the headers that people give them."""

from dataclasses import replace

from core.sheets import cells
from core.sheets.errors import BadCell
from core.sheets.layout import PAYEE_BANK_HEADERS, PAYEE_CARD_HEADERS, PAYEE_NAME_HEADERS, Column, Layout, Row
from partners.cycles import PaymentCycle

_NAME = cells.text(200)
_CYCLE = cells.choice(
    {
        PaymentCycle.MONTHLY_PREVIOUS.value: ("月付上月", "次月付", "月付(上月)", "按月(上月)", "月付,付到上月"),
        PaymentCycle.MONTHLY_CURRENT.value: ("月付当月", "当月付", "月付(当月)", "按月(当月)", "月付,付到当月"),
        PaymentCycle.QUARTERLY.value: ("季付", "按季", "季度"),
        PaymentCycle.HALF_YEARLY.value: ("半年付", "按半年", "半年"),
        PaymentCycle.YEARLY.value: ("年付", "按年", "年度"),
        PaymentCycle.GENERATED_BILLS.value: ("按已出账单", "已出账单"),
        PaymentCycle.COMPOSITE.value: ("组合", "组合周期", "按备案方式和分成规则"),
    }
)


def _numbered(*subjects: str) -> tuple[str, ...]:
    return tuple(subject + word for subject in subjects for word in ("编号", "编码", "代码", "号"))


_PARTNER = Column(
    "partner_no", cells.code(), (*_numbered("合作方", "合作商"), "partner_number"), loose_headers=("合作方",)
)
_STATION = Column("station_no", cells.code(), (*_numbered("电站", "站点"), "station_number"), loose_headers=("电站",))
_COMPANY = Column(
    "company_no", cells.code(), (*_numbered("项目公司", "公司"), "company_number"), loose_headers=("项目公司",)
)
_MONTH = Column(
    "month", cells.MONTH, ("账期", "帐期", "月份", "年月", "账单月份", "账单年月", "所属月份", "bill_yearmonth")
)
_OPENING_PAID = Column("opening_paid", cells.AMOUNT, ("期初已付", "期初已付金额", "期初已付租金"), optional=True)
# An account may wait for its payee's details: no order pays it until they are there.
_PAYEE = (
    Column("payee_name", _NAME, PAYEE_NAME_HEADERS, may_be_blank=True),
    Column("payee_card", cells.CARD, PAYEE_CARD_HEADERS, may_be_blank=True),
    Column("payee_bank", _NAME, PAYEE_BANK_HEADERS, optional=True),
)


def _check_income_period(row: Row) -> None:
    start, end = row[4:6]
    if end is not None and end < start:
        raise BadCell("Income ends in {end}, before it starts in {start}.", column="income_end", start=start, end=end)


PARTNERS = Layout(
    (
        _PARTNER,
        Column("partner_name", _NAME, ("合作方名称", "合作商名称", "名称")),
        Column("payment_cycle", _CYCLE, ("付款周期", "支付周期", "结算周期"), optional=True),
        Column("split_amount", cells.PAYMENT, ("拆分金额", "单笔限额"), optional=True),
    ),
    key=("partner_no",),
)
COMPANIES = Layout(
    (
        _COMPANY,
        Column("company_name", _NAME, ("项目公司名称", "公司名称", "名称")),
        Column("pay_account_number", cells.CARD, ("付款账号", "付款帐号", "付款银行账号", "账号", "帐号", "银行账号")),
        Column("pay_account_name", _NAME, ("付款户名", "付款账户名称", "付款账户名", "户名", "账户名称")),
        Column("pay_open_bank", _NAME, ("付款开户行", "付款银行", "开户行", "开户银行")),
        Column("asset_manager", _NAME, ("资产管理方", "资产管理人", "资管方"), optional=True),
    ),
    key=("company_no",),
)
ACCOUNTS = Layout(
    (
        _PARTNER,
        _STATION,
        _COMPANY,
        Column(
            "income_start",
            cells.MONTH,
            ("收益开始月份", "收益开始", "收益起始月份", "收益起始", "收益开始账期", "起始账期", "起租月份"),
        ),
        Column(
            "income_end",
            cells.MONTH,
            ("收益结束月份", "收益结束", "收益截止月份", "收益截止", "收益结束账期", "结束账期"),
            optional=True,
        ),
        *_PAYEE,
        _OPENING_PAID,
        Column("opening_deduction", cells.AMOUNT, ("期初抵扣", "期初抵扣金额"), optional=True),
        Column("filing_mode", cells.text(64), ("备案方式", "备案模式"), optional=True),
        Column("share_rule", cells.text(64), ("分享规则", "分成规则"), optional=True),
    ),
    key=("partner_no", "station_no"),
    check=_check_income_period,
)
PARTNER_ACCOUNTS = Layout(
    (
        _PARTNER,
        _STATION,
        Column("partner_station_no", cells.code(), _numbered("合作方电站", "合作商电站")),
        *_PAYEE,
        _OPENING_PAID,
        replace(_COMPANY, optional=True),
    ),
    key=("partner_no", "station_no"),
)
BILLS = Layout(
    (
        _PARTNER,
        _STATION,
        _MONTH,
        Column("rent", cells.AMOUNT, ("租金", "小单租金", "租金金额", "应付租金", "账单金额", "金额")),
    ),
    key=("partner_no", "station_no", "month"),
)
PARTNER_BILLS = Layout(
    (
        _PARTNER,
        _STATION,
        _MONTH,
        Column("pre_rent", cells.AMOUNT, ("拟付租金", "拟付金额", "金额")),
        Column("deduction", cells.AMOUNT, ("抵扣", "抵扣金额", "扣款", "扣款金额", "deduction_amount"), optional=True),
    ),
    key=("partner_no", "station_no", "month"),
)
OFFLINE_PAYMENTS = Layout(
    (
        _PARTNER,
        _STATION,
        _MONTH,
        Column("amount", cells.PAYMENT, ("金额", "付款金额", "支付金额", "实付金额")),
        Column("reference", cells.code(128), ("流水号", "凭证号", "参考号", "业务参考号", "付款凭证号", "银行流水号")),
    ),
    key=("reference",),
)
