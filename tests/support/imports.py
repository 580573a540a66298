"""Billing files, written inline and imported through the real use case."""

import csv
import io

import pytest
from django.core.management import call_command

from core.sheets.errors import FileRefused
from payments.imports.importing import import_file

HEADERS = {
    "partners": "partner_no,partner_name,payment_cycle,split_amount",
    "companies": "company_no,company_name,pay_account_number,pay_account_name,pay_open_bank",
    "accounts": "partner_no,station_no,company_no,income_start,payee_name,payee_card,income_end,opening_paid",
    "partner-accounts": "partner_no,station_no,partner_station_no,payee_name,payee_card,opening_paid,company_no",
    "bills": "partner_no,station_no,month,rent",
    "partner-bills": "partner_no,station_no,month,pre_rent,deduction",
    "offline-payments": "partner_no,station_no,month,amount,reference",
}
CARD = "6222021234567890123"
# Two stations of one partner, billed 100 a month from May to August 2026.
MONTH_OF_RENT = {
    "partners": ["P1,晴川新能源", "P2,北岭光伏,季付,1000"],
    "companies": ["C1,晴川（安阳）项目公司,0012345678901,晴川（安阳）项目公司,工商银行"],
    "accounts": [f"P1,S1,C1,202605,张三,{CARD}", "P1,007,C1,202605,=李四,0098765432"],
    "partner-accounts": [f"P1,S1,A1,张三,{CARD}", "P1,007,A2,=李四,0098765432"],
    "bills": [f"P1,{station},{month},100" for station in ("S1", "007") for month in range(202605, 202609)],
    "partner-bills": [f"P1,{station},{month},100" for station in ("S1", "007") for month in range(202605, 202609)],
}


def content(kind, *lines, header=None):
    return "\n".join([header or HEADERS[kind], *lines]).encode()


def load(actor, kind, *lines, header=None, **options):
    return import_file(kind, io.BytesIO(content(kind, *lines, header=header)), actor=actor, **options)


def load_a_month(actor):
    return [load(actor, kind, *lines) for kind, lines in MONTH_OF_RENT.items()]


def refusal(actor, kind, *lines, **options):
    """(row, column, message) of each error."""
    with pytest.raises(FileRefused) as refused:
        load(actor, kind, *lines, **options)
    return [(error.row, error.column, str(error.message)) for error in refused.value.errors]


def exported(kind, *arguments):
    output = io.StringIO()
    call_command("export", kind, *arguments, stdout=output, stderr=io.StringIO())
    return list(csv.DictReader(io.StringIO(output.getvalue())))
