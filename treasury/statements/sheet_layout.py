"""The columns of banks' statement sheets and result sheets."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from functools import lru_cache

from core.sheets import cells
from core.sheets.cells import Cell, CellType
from core.sheets.errors import BadCell
from core.sheets.layout import PAYEE_CARD_HEADERS, PAYEE_NAME_HEADERS, Column, Layout

_BALANCE_ROW = re.compile(
    r"(?:期初|期末|上期|本期|上日|承前|承上|上页|昨日)\w{0,2}(?:余额|结转)|(?:opening|closing) balance", re.I
)
_TIME_OF_DAY = re.compile(r"\d\d?[:：]\d\d[:：.\d]*|(?:[01]\d|2[0-3])[0-5]\d[0-5]\d")
_NO_VALUE = ("", "-", "--", "—")


def _account(cell: Cell) -> str | None:
    """Banks put stars in the other party's account, or any text in its place. Only lost digits are an error."""
    try:
        return cells.parse_card(cell)
    except BadCell:
        text = (_CODE.parse(cell) or "").replace(" ", "")
        return text if re.fullmatch(r"[0-9]*\*+[0-9]+", text) else None


def _amount(cell: Cell) -> int | None:
    return None if cell in _NO_VALUE else cells.parse_signed_amount(cell)


def _day_in_time(cell: Cell) -> date | BadCell | None:
    """A time of day names no day. Anything else unreadable is an error only in a row that has no other day."""
    try:
        return cells.parse_day(cell)
    except BadCell as bad:
        bad.column = "time"
        return None if cell in _NO_VALUE or _TIME_OF_DAY.fullmatch(str(cell).strip()) else bad


_CODE, _TEXT = cells.code(), cells.text(1000)
_ACCOUNT, _AMOUNT = replace(cells.CARD, parse=_account), replace(cells.SIGNED_AMOUNT, parse=_amount)
_DAY = CellType(lru_cache(maxsize=1024, typed=True)(cells.parse_day))
_DIRECTION = cells.choice(
    {
        "DEBIT": ("借", "借方", "支", "支出", "付", "转出", "D", "DR", "DBIT"),
        "CREDIT": ("贷", "贷方", "收", "收入", "转入", "C", "CR", "CRDT"),
    }
)
# A bare 账号 is the paying account on a statement, and the payee's on a result sheet.
_BARE_ACCOUNT = ("账号", "帐号")
_CARD_HEADERS = tuple(header for header in PAYEE_CARD_HEADERS if header not in _BARE_ACCOUNT)
_COLUMNS: tuple[tuple[str, CellType, tuple[str, ...]], ...] = (
    ("day", _DAY, ("交易日", "交易日期", "日期", "付款日期", "date")),
    ("booking_day", _DAY, ("记账日", "记账日期", "入账日期", "booking date")),
    ("time", CellType(_day_in_time), ("交易时间",)),
    ("debit", _AMOUNT, ("借方金额", "借方发生额", "借方", "支出金额", "支出", "转出金额", "debit amount")),
    ("credit", _AMOUNT, ("贷方金额", "贷方发生额", "贷方", "收入金额", "收入", "转入金额", "credit amount")),
    ("amount", _AMOUNT, ("金额", "交易金额", "发生额", "付款金额", "转账金额", "代发金额")),
    ("direction", _DIRECTION, ("借贷标志", "借贷方向", "借贷", "收支", "收支方向")),
    ("status", _TEXT, ("状态", "交易状态", "处理状态", "处理结果", "交易结果", "结果", "outcome", "result")),
    ("reason", _TEXT, ("失败原因", "原因", "错误信息", "退票原因", "结果说明")),
    ("reference", _CODE, ("业务参考号", "企业参考号", "参考号", "企业流水号", "客户流水号", "serial")),
    ("batch_reference", _CODE, ("批次号", "批次编号", "batch_no")),
    ("bank_reference", _CODE, ("流水号", "交易流水号", "银行流水号")),
    ("payee_card", _ACCOUNT, ("对方账号", "对方帐号", "对方账户", "对方卡号", *_CARD_HEADERS)),
    ("payee_name", _TEXT, ("对方户名", "对方名称", "对方账户名称", "对方单位", *PAYEE_NAME_HEADERS[1:7])),
    ("own_account", _ACCOUNT, ("本方账号", "付款账号", "付款帐号")),
    ("account", _ACCOUNT, _BARE_ACCOUNT),
    ("currency", _CODE, ("币种", "货币")),
    ("summary", _TEXT, ("摘要", "description")),
    ("remark", _TEXT, ("附言", "交易附言", "memo", "remarks")),
    ("purpose", _TEXT, ("用途",)),
    ("note", _TEXT, ("备注", "notes")),
)
_DAYS = {"day", "booking_day", "time"}
_NAMES_A_LINE = {"reference", "bank_reference", "summary", "remark", "purpose", "note"}


class BankLayout(Layout):
    """No single column is needed, but a header must name one of the sets of columns that make a statement."""

    def missing_from(self, cells: Sequence[Cell]) -> list[Column]:
        found = self.recognise(cells)
        if "status" in found or "amount" in found:
            needed = set() if "debit" in found and "credit" in found else {"amount"}
            if not found & (_DAYS | {"status", "direction"}):
                needed.add("status")
        else:
            needed = {"debit", "credit"}
        if not found & _NAMES_A_LINE:
            needed.add("reference")
        return [
            column
            for column in self.columns
            if column.name not in found and (column.name in needed or not column.optional)
        ]


def _is_balance_row(row: Sequence[Cell]) -> bool:
    return any(_BALANCE_ROW.match(str(cell).strip()) for cell in row)


BANK_SHEET = BankLayout(tuple(Column(*column, optional=True) for column in _COLUMNS), ignore=_is_balance_row)
