import csv
import io
from datetime import date

import openpyxl
import pytest

from core.installation import serial_prefix
from tests.support.commands import run_command
from treasury.rules import serials
from treasury.statements.entries import UnreadableStatement
from treasury.statements.reader import read_statement

BATCH = "R7KQABCDEFGHIJK"
FIRST, SECOND = f"{BATCH}0001", f"{BATCH}0002"
STATEMENT = f"""账户交易明细
账号：,7559 0000 1234 567,币种：,人民币
户名：,晴川新能源有限公司

交易日,借方金额,贷方金额,余额,对方账号,对方户名,业务参考号,摘要,流水号
,,,9000.00,,,,期初余额,
2026-08-03,"1,200.50",,7799.50,6222020000000000001,张三,{FIRST},屋顶租金,C001
20260803,300,0.00,7499.50,6222****0002,李四,,{SECOND} S2 202607,C002
2026/8/6,-,"1,200.50",8700.00,,,{FIRST},退票 账户已销户,C003
2026年8月6日,,15.00,8715.00,内部户,,,结息,C004
合计,"1,500.50","1,215.50",,,,,,
"""
ROWS = [
    (FIRST, 120050, "DEBIT", "PAID"),
    (SECOND, 30000, "DEBIT", "PAID"),
    (FIRST, 120050, "CREDIT", "RETURNED"),
    ("", 1500, "CREDIT", "OTHER"),
]


def entries(content, mapping=None):
    content = content.encode() if isinstance(content, str) else content
    return list(read_statement(io.BytesIO(content), mapping=mapping).entries)


def read(content, mapping=None):
    return [(each.reference, each.amount_fen, each.direction, each.outcome) for each in entries(content, mapping)]


def as_workbook(text):
    workbook = openpyxl.Workbook()
    for row in csv.reader(io.StringIO(text)):
        workbook.active.append(row)
    workbook.save(content := io.BytesIO())
    return content.getvalue()


@pytest.mark.parametrize(
    "save", [str.encode, lambda text: text.encode("gb18030"), as_workbook], ids=["UTF-8", "GB18030", "xlsx"]
)
def test_a_statement_with_account_rows_balances_and_a_total(save):
    assert read(save(STATEMENT)) == ROWS


def test_a_booking_keeps_what_tells_it_from_an_equal_one():
    first, second, *_ = entries(STATEMENT)
    assert (first.account_number, first.booked_on, first.bank_reference) == (
        "755900001234567",
        date(2026, 8, 3),
        "C001",
    )
    assert (first.booked, first.payee_card, second.payee_card) == (True, "6222020000000000001", "6222****0002")


def test_a_saved_mapping_reads_another_banks_headers():
    other = STATEMENT.replace("借方金额,贷方金额", "付出,存入").replace("业务参考号", "凭证号")
    assert read(other, {"debit": "付出", "credit": "存入", "reference": "凭证号"}) == ROWS
    with pytest.raises(UnreadableStatement, match="column is missing"):
        read(other)


def test_one_amount_column_is_read_by_its_direction_or_its_sign():
    expected = [(FIRST, 500, "DEBIT", "PAID"), ("", 700, "CREDIT", "OTHER")]
    assert read(f"日期,金额,借贷标志,摘要\n2026-08-03,5,借,{FIRST}\n2026-08-03,7,贷,结息") == expected
    assert read(f"日期,金额,摘要\n2026-08-03,-5,{FIRST}\n2026-08-03,7,结息") == expected


def test_a_red_letter_debit_is_money_coming_back():
    assert read(f"交易日,借方金额,贷方金额,摘要\n2026-08-03,-5,,冲正{FIRST}") == [(FIRST, 500, "CREDIT", "RETURNED")]


def test_a_line_for_a_whole_batch_names_the_batch_and_no_serial():
    (line,) = entries(f"交易日,借方金额,贷方金额,摘要\n2026-08-03,5,,代发{BATCH}")
    assert (line.reference, line.batch_reference) == ("", BATCH)


def test_the_serials_that_we_make_are_found_in_a_remark(db):
    serial = serials.serial_no(serials.batch_no(serial_prefix(), "PO1", 1, 1, "C1", 1), 10_000)
    assert read(f"金额,状态,附言\n5,成功,代发{serial}租金")[0][0] == serial


@pytest.mark.parametrize(
    ("status", "reason", "direction", "outcome"),
    [
        ("交易成功", "", "DEBIT", "PAID"),
        ("失败", "户名不符", "DEBIT", "FAILED"),
        ("失败", "重复提交", "DEBIT", "UNKNOWN"),
        ("提交成功", "", "DEBIT", "ACCEPTED"),
        ("未成功", "", "DEBIT", "UNKNOWN"),
        ("", "", "DEBIT", "UNKNOWN"),
        ("退票", "", "CREDIT", "RETURNED"),
    ],
)
def test_a_result_sheets_status_is_taken_only_for_what_it_surely_says(status, reason, direction, outcome):
    (row,) = entries(f"收款账号,金额,附言,状态,失败原因\n6222020000000000001,5,{FIRST} S1,{status},{reason}")
    assert (row.reference, row.direction, row.outcome, row.booked) == (FIRST, direction, outcome, False)


def test_a_total_under_the_reference_column_is_checked_and_is_no_payment():
    sheet = f"reference,amount,status\n{FIRST},5,paid\n{SECOND},6,failed\nTotal,11,"
    assert [row[0] for row in read(sheet)] == [FIRST, SECOND]
    with pytest.raises(UnreadableStatement, match="add up"):
        read(sheet.replace(",11,", ",12,"))


def test_our_serial_comes_before_any_that_the_memo_quotes():
    assert read(f"金额,状态,附言\n5,成功,{FIRST} 补发{BATCH}10000")[0][0] == FIRST


def test_a_failed_row_with_no_serial_does_not_fail_its_batch():
    assert read(f"批次号,金额,附言,状态\n{BATCH},5,租金,失败") == [("", 500, "DEBIT", "UNKNOWN")]


@pytest.mark.parametrize(
    ("good", "damaged", "row", "column"),
    [
        ("20260803,300,0.00", "20260803,300.005,0.00", 8, "debit"),
        ("20260803,300,0.00", "20260803,300,1.00", 8, "credit"),
        ("20260803,300,0.00", "20260803,-300,0.00", 8, "debit"),
        ("20260803,300,0.00", "20260803,,", 8, "credit"),
        ("20260803", "03/08/2026", 8, "day"),
        ("6222020000000000001", "6.22202E+18", 7, "payee_card"),
        ("1,500.50", "1,500.51", 11, "debit"),
    ],
)
def test_a_damaged_value_refuses_the_statement_with_its_row_and_column(good, damaged, row, column):
    with pytest.raises(UnreadableStatement) as refusal:
        read(STATEMENT.replace(good, damaged))
    assert refusal.value.errors[0][:2] == (row, column)


def test_a_list_of_payments_is_not_taken_for_a_list_of_credits():
    with pytest.raises(UnreadableStatement, match="cannot be told"):
        read(f"日期,金额,附言\n2026-08-03,5,{FIRST}")


def test_read_prints_the_rows_and_exits_with_2_on_a_damaged_file(tmp_path):
    (path := tmp_path / "statement.csv").write_text(STATEMENT, encoding="utf-8")
    status, printed = run_command("read", "statement", path)
    assert (status, len(printed["rows"]), printed["errors"]) == (0, 4, [])
    assert printed["rows"][2] == {
        "reference": FIRST,
        "batch_reference": None,
        "amount": "1200.50",
        "currency": None,
        "direction": "CREDIT",
        "outcome": "RETURNED",
        "reason": "退票 账户已销户",
    }
    path.write_text(STATEMENT.replace(",300,", ",3OO,"), encoding="utf-8")
    status, printed = run_command("read", "statement", path)
    assert (status, printed["errors"][0]["row"], printed["errors"][0]["column"]) == (2, 8, "debit")


def test_a_result_sheet_may_give_our_serial_where_the_banks_own_number_usually_is():
    sheet = f"流水号,金额,状态\n{FIRST},1200.50,成功\nC002,300,成功\n"
    assert read(sheet) == [(FIRST, 120050, "DEBIT", "PAID"), ("", 30000, "DEBIT", "UNKNOWN")]


@pytest.mark.parametrize("written", ["03/08/2026 09:30", "3 Aug 2026", "46237.39"])
def test_an_unreadable_time_is_refused_only_where_it_is_the_rows_one_day(written):
    with pytest.raises(UnreadableStatement, match=r"Row 2, time: .* is not a date"):
        entries(as_workbook(f"交易时间,交易金额,附言\n{written},-100,{FIRST}"))
    beside_a_day = entries(as_workbook(f"交易日,交易时间,交易金额,附言\n2026-08-03,{written},-100,{FIRST}"))
    assert [each.booked_on for each in beside_a_day] == [date(2026, 8, 3)]


@pytest.mark.parametrize("written", ["9:30", "09:30:05", "093005", "-", ""])
def test_a_bare_time_of_day_names_no_day(written):
    assert [each.booked_on for each in entries(f"交易时间,交易金额,附言\n{written},-100,{FIRST}")] == [None]
