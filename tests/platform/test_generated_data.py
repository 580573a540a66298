import csv
from decimal import Decimal

from sandbox.data.billing import KINDS, Shape, write_billing_files
from sandbox.data.payouts import write_payout_file


def rows(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def passes_luhn(card):
    digits = [int(digit) for digit in reversed(card)]
    return (sum(digits[::2]) + sum(sum(divmod(2 * digit, 10)) for digit in digits[1::2])) % 10 == 0


def test_a_seed_always_gives_the_same_files_and_another_seed_other_people(tmp_path):
    for name, seed in (("first", 1), ("again", 1), ("other", 2)):
        write_billing_files(tmp_path / name, Shape(202608, accounts=60, partners=3, awkward_share=0.5, seed=seed))

    for kind in KINDS:
        assert (tmp_path / "first" / f"{kind}.csv").read_bytes() == (tmp_path / "again" / f"{kind}.csv").read_bytes()
    assert rows(tmp_path / "first/accounts.csv") != rows(tmp_path / "other/accounts.csv")


def test_plain_accounts_are_due_every_month_before_the_settlement_month(tmp_path):
    expected = write_billing_files(tmp_path, Shape(202602, accounts=10, months=3))

    bills = rows(tmp_path / "partner-bills.csv")
    assert {bill["month"] for bill in bills} == {"202511", "202512", "202601"}
    assert expected.lines == len(bills) == 30
    assert expected.amount_fen == sum(Decimal(bill["pre_rent"]) for bill in bills) * 100
    assert not (tmp_path / "offline-payments.csv").exists()


def test_every_line_of_a_payout_file_has_its_own_well_formed_card(tmp_path):
    expected = write_payout_file(tmp_path / "payroll.csv", 500)

    lines = rows(tmp_path / "payroll.csv")
    assert len({line["payee_card"] for line in lines}) == expected.lines == 500
    assert all(passes_luhn(line["payee_card"]) for line in lines)
    assert expected.amount_fen == sum(Decimal(line["amount"]) for line in lines) * 100
