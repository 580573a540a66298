import io
import random
import zipfile
from datetime import date
from decimal import Decimal
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.sheets import cells, limits, table
from core.sheets.columns import parse_column
from core.sheets.errors import BadCell
from core.sheets.layout import PAYEE_CARD_HEADERS, PAYEE_NAME_HEADERS, Column, Layout
from core.sheets.reader import open_sheet
from core.sheets.styles import Heading, Style
from core.sheets.writer import Format, write_sheet
from payments.imports.layouts import BILLS
from tests.support.sheets import read, workbook

LAYOUT = Layout(
    (
        Column("payee_name", cells.text(), PAYEE_NAME_HEADERS),
        Column("payee_card", cells.CARD, PAYEE_CARD_HEADERS),
        Column("month", cells.MONTH, ("账期",)),
        Column("amount", cells.PAYMENT, ("金额",)),
        Column("deduction", cells.AMOUNT, ("抵扣",), optional=True),
    ),
    key=("payee_card", "month"),
)
HEADER = "payee_name,payee_card,month,amount\n"
CLEAN = HEADER + "张三,6222021234567890123,202607,1234.50\n李四,0012345678,202607,100\n"
CELLS = [line.split(",") for line in CLEAN.splitlines()]
ROWS = [("张三", "6222021234567890123", 202607, 123450, None), ("李四", "0012345678", 202607, 10000, None)]

SAVED_OTHERWISE = {
    "bom": CLEAN.encode("utf-8-sig"),
    "bom before a quote": CLEAN.replace("payee_name", '"payee_name"').encode("utf-8-sig"),
    "gb18030": CLEAN.encode("gb18030"),
    "gb18030 far down": (HEADER + ("," * 900 + "\n") * 200 + CLEAN.removeprefix(HEADER)).encode("gb18030"),
    "excel unicode text": CLEAN.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
    "long unicode text": (CLEAN + (" " * 900 + "\n") * 200).encode("utf-16"),
    "semicolons and old line ends": CLEAN.replace(",", ";").replace("\n", "\r"),
    "title, blank rows, total and signature": f'七月租金,,\n\n{CLEAN},,,\n合 计,2,,"¥1,334.50"\n制表人：王五\n',
    "subtotals": CLEAN.replace("李四", "小计,,,1234.5\n李四") + "小计,,,100\nTotal,,,1334.5\n",
    "header on every page": CLEAN.replace("李四", HEADER + "李四"),
    "separator after each row": HEADER + CLEAN.removeprefix(HEADER).replace("\n", ",\n"),
    "chinese and padded": (
        "序号,金额（元）, 账期 ,*帐号,收款人\n"
        '1,"￥1,234.50",2026年7月,6222 0212 3456 7890 123,　张三 \n'
        '2,１００．００,2026/7,="0012345678",李四\n'
    ),
    "apostrophe": CLEAN.replace(",00", ",'00").upper(),
    "xls": Path(__file__).with_name("clean.xls").read_bytes(),
    "workbook": workbook(
        [["说明"]],
        [
            [],
            ["七月"],
            [None, *CELLS[0]],
            [None, *CELLS[1][:2], date(2026, 7, 1), 1234.5],
            [None, *CELLS[2][:2], 202607, 100],
        ],
    ),
}


@pytest.mark.parametrize("form", SAVED_OTHERWISE)
def test_a_file_as_people_save_it_reads_like_the_clean_one(form):
    assert read(SAVED_OTHERWISE[form], LAYOUT) == (ROWS, [])


@pytest.mark.parametrize(
    ("line", "column", "cause"),
    [
        ("王五,6.22202E+18,202607,1", "payee_card", "scientific"),
        ("王五,****0123,202607,1", "payee_card", "masked"),
        ("王五,1234567,2026.1,1", "month", "January or October"),
        ("王五,1234567,Jul-26,1", "month", "year first"),
        ("王五,1234567,202613,1", "month", "not a month"),
        ("王五,1234567,202607,1.005", "amount", "two decimals"),
        ("王五,1234567,202607,1.500", "amount", "two decimals"),
        ('王五,1234567,202607,"12,5"', "amount", "not an amount"),
        ("王五,1234567,202607,1.23E+05", "amount", "scientific"),
        ("王五,1234567,202607,-1", "amount", "negative"),
        ("王五,1234567,202607,(1.00)", "amount", "negative"),
        ("王五,1234567,202607,", "amount", "empty"),
        ("#N/A,1234567,202607,1", "payee_name", "spreadsheet error"),
        ("王\ufffd,1234567,202607,1", "payee_name", "encoding"),
        ("王五,1234567,202607,1,234.50", None, "do not line up"),
        ('"王五,1234567,202607,1\n赵六,7654321,202607,1', None, "quote"),
        ("王五,0012345678,2026-07,1", "month", "Row 3 has the same"),
        ("合计,,,1334.51", "amount", "add up to 1334.50"),
    ],
)
def test_a_damaged_or_ambiguous_row_is_refused_with_row_column_and_cause(line, column, cause):
    [(row, found_column, message)] = read(CLEAN + line, LAYOUT)[1]
    assert (row, found_column) == (4, column)
    assert cause in message


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        (CLEAN.replace("amount", "金额(万元)"), "column is missing"),
        ("单位：万元\n" + CLEAN, "in yuan"),
        (CLEAN.replace("amount", "amount,金额"), "could be this column"),
        (CLEAN.replace("amount", "amount,deducton"), "is close to"),
        (HEADER.replace("amount", "amount,deduction") + "王五,1234567,202607,1,234.50,\n", "do not line up"),
        (HEADER.replace("amount", "amount,") + "王五,1234567,202607,1,234.50\n", "do not line up"),
        (HEADER.replace("amount", "amount,bank,memo") + "王五,1234567,202607,1,234.50\n", "do not line up"),
        ("<html><table></table></html>", "web page"),
        (b"PK\x03\x04 cut short", "damaged"),
        (HEADER + "x" * 200_000, "longer than"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_file_that_cannot_be_trusted_is_refused_whole(content, cause):
    assert cause in read(content, LAYOUT)[1][0][2]


def test_number_cells_that_lost_something_are_refused():
    content = workbook(
        [CELLS[0], ["甲", 6222021234567890123, 2026.1, 0.1 + 0.2], ["乙", 123456789012345, 202607, "#DIV/0!"]]
    )
    assert [error[:2] for error in read(content, LAYOUT)[1]] == [(2, "payee_card"), (2, "month"), (3, "amount")]
    assert cells.parse_amount(0.1 + 0.2) == 30


def test_an_identifier_that_was_saved_as_a_number_is_refused():
    for damaged in ("1001.0", "1,001", "1.00123E+15", 10.5):
        with pytest.raises(BadCell):
            cells.code().parse(damaged)
    assert [cells.code().parse(cell) for cell in (1001.0, "ＳＴ－01", "1.2")] == ["1001", "ST-01", "1.2"]


def test_a_name_is_the_same_however_its_accents_are_stored_and_keeps_its_rare_characters():
    assert cells.text().parse("Mu\u0308ller \uf92c") == "M\xfcller \uf92c"


def test_an_error_never_shows_a_card():
    [(_, _, message)] = read(HEADER + "王五,1234567,202607,6222 0212 3456 7890 123", LAYOUT)[1]
    assert "0212" not in message


@pytest.mark.parametrize(
    "second", [CELLS, CELLS[1:], [CELLS[0][:3], CELLS[1][:3]]], ids=["copy", "headless", "partial"]
)
def test_a_second_sheet_of_rows_is_never_passed_over(second):
    assert "both hold rows" in read(workbook(CELLS, second), LAYOUT)[1][0][2]


def test_what_is_not_read_is_named():
    content = workbook([["账号", "123"], [*CELLS[0], "电话"], CELLS[1]], [["请于月底前付款"]])
    with open_sheet(io.BytesIO(content), LAYOUT) as sheet:
        assert [row[0] for row in sheet] == [3]
    assert sheet.rows_above[0][:2] == ["账号", "123"]
    assert [str(warning).split('"')[1] for warning in sheet.warnings] == ["电话", "表2"]


def test_a_callers_own_headers_replace_the_usual_ones():
    content = CLEAN.replace("amount", "实发,金额").replace(".50", ".50,9").replace(",100", ",100,9")
    assert read(content, LAYOUT.with_headers({"amount": "实发"})) == (ROWS, [])


def repacked(content, change):
    packed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as source, zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as target:
        for name in source.namelist():
            target.writestr(name, change(source.read(name)) if "worksheets/" in name else source.read(name))
    return packed.getvalue()


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda xml: xml.replace(b'r="D3"', b'r="XFD1048576"'), "far outside"),
        (lambda xml: xml.replace(b'r="D3"', b'r="CA1048576"'), "far outside"),
        (lambda xml: b'<!DOCTYPE a [<!ENTITY b "c">]>' + xml, "entities"),
        (lambda xml: xml + b" " * 2_000_000, "unpacks to more"),
    ],
)
def test_a_workbook_built_to_exhaust_memory_is_refused(monkeypatch, change, cause):
    monkeypatch.setattr(limits, "MAX_BYTES", limits.MEGABYTE)
    assert cause in read(repacked(workbook(CELLS), change), LAYOUT)[1][0][2]


def test_too_many_rows_are_refused_before_any_is_read():
    rows, errors = read(CLEAN + "a\n" * (limits.MAX_ROWS + 200), LAYOUT)
    assert (rows, errors) == ([], [(None, None, "The file has more than 2000000 rows. Split it.")])


HEADINGS = [Heading(column.name, column.type.style) for column in LAYOUT.columns]


def written(file_format, names):
    cards = ["6222021234567890123", "0012345678"]
    rows = [(name, cards[n % 2], 202601 + n, Decimal("1234.50"), None) for n, name in enumerate(names)]
    return b"".join(write_sheet(file_format, HEADINGS, rows)), [(*row[:3], 123450, None) for row in rows]


@pytest.mark.parametrize("file_format", Format)
def test_cards_and_names_like_formulas_survive_export_and_import(file_format):
    content, rows = written(file_format, ["=1+1", "@王", "-甲", "'=乙", "'t Hart", '<b>&"x",', "a_x0041_（一）"])
    assert read(content, LAYOUT) == (rows, [])


def test_a_spreadsheet_program_finds_text_where_it_could_run_or_round():
    assert written(Format.CSV, ["=1+1"])[0].endswith(b'\'=1+1,"=""6222021234567890123""",202601,1234.50,\r\n')
    name, card, _, amount, _ = openpyxl.load_workbook(io.BytesIO(written(Format.XLSX, ["=1+1"])[0])).active[2]
    assert [(cell.value, cell.data_type) for cell in (name, card, amount)] == [
        ("=1+1", "s"),
        ("6222021234567890123", "s"),
        (1234.5, "n"),
    ]


def test_rows_past_excels_limit_go_on_in_the_next_sheet_and_are_read_back(monkeypatch):
    monkeypatch.setattr(limits, "EXCEL_ROWS_PER_SHEET", 3)
    content, rows = written(Format.XLSX, "甲乙丙丁戊")
    assert len(openpyxl.load_workbook(io.BytesIO(content)).sheetnames) == 3
    assert read(content, LAYOUT) == (rows, [])


def test_a_template_keeps_typed_cards_as_text():
    sheet = openpyxl.load_workbook(
        io.BytesIO(b"".join(write_sheet(Format.XLSX, [Heading("卡号", Style.CARD)], [])))
    ).active
    assert (sheet["A1"].value, sheet.column_dimensions["A"].number_format) == ("卡号", "@")


def test_days_are_read_year_first_only():
    assert {cells.parse_day(day) for day in ("2026/7/3", "20260703", 20260703.0, "2026-07-03 08:00:00")} == {
        date(2026, 7, 3)
    }
    with pytest.raises(BadCell):
        cells.parse_day("03/07/2026")


def test_damage_anywhere_gives_rows_or_errors_and_never_a_crash():
    rng = random.Random(6)
    samples = [content for content in SAVED_OTHERWISE.values() if isinstance(content, str)]
    for _ in range(300):
        content = bytearray(rng.choice(samples).encode())
        for _ in range(rng.randint(1, 4)):
            content[rng.randrange(len(content))] = rng.choice(b'\0",.\n-e9\xff{')
        rows, errors = read(bytes(content), LAYOUT)
        assert rows or errors


@pytest.mark.parametrize(
    "sheet",
    [
        "合作方,电站,账期,小单租金\nP1,S1,202607,1",
        "电站,合作方,合作方编号,电站编号,账期,租金\n东村,晴川,P1,S1,202607,1",
    ],
)
def test_a_bare_subject_heads_the_number_unless_another_column_does(sheet):
    assert read(sheet, BILLS) == ([("P1", "S1", 202607, 100)], [])


@pytest.mark.parametrize(
    "kind", [cells.text(3), cells.code(3), cells.CARD, cells.SIGNED_AMOUNT, cells.AMOUNT, cells.PAYMENT]
)
@given(st.data())
def test_a_column_reads_as_its_cells_do_one_by_one(kind, data):
    clean = st.from_regex(kind.clean.pattern, fullmatch=True)
    nearly = st.tuples(clean, st.sampled_from(["\n", "0", " ", "."]), clean | st.just("")).map("".join)
    column = data.draw(st.lists(clean | nearly | st.sampled_from(["", "0.00", 1.0, True]), min_size=1, max_size=3))

    values, bad = parse_column(kind, column, required=False)

    for place, cell in enumerate(column):
        if place in bad:
            with pytest.raises(BadCell):
                kind.parse(cell)
        else:
            assert values[place] == kind.parse(cell)


@pytest.mark.parametrize("cells_per_page", [1, 4, 8, 12, 2000])
def test_rows_keep_their_numbers_and_sums_wherever_a_page_ends(monkeypatch, cells_per_page):
    monkeypatch.setattr(table, "_CELLS_PER_PAGE", cells_per_page)
    more = (
        '小计,,,1334.50\n\n王五,11111,202607,1,234.50\n赵六,22222,202607,x\n孙七,33333,202607,1.00\n钱八,44444\n"open'
    )

    rows, errors = read(CLEAN + more, LAYOUT)

    assert rows == [*ROWS, ("孙七", "33333", 202607, 100, None)]
    assert [error[:2] for error in errors] == [(6, None), (7, "amount"), (9, "month"), (9, "amount"), (10, None)]


@pytest.mark.parametrize("label", ["合计", "合 计：", "Total", "GRAND TOTAL", "Sub-total"])
def test_a_total_row_that_added_up_the_cards_too_is_not_taken_for_a_payee(label):
    rows, errors = read(f"{CLEAN}{label},6222021234580235801,202607,1334.50\n", LAYOUT)

    assert (rows, errors) == (ROWS, [(4, None, "The row is labelled as a total, but names a card.")])


def test_a_partner_may_have_the_number_total():
    assert read("partner_no,station_no,month,rent\nTOTAL,S1,202607,1\n", BILLS) == ([("TOTAL", "S1", 202607, 100)], [])
