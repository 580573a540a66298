"""Writes the seven billing files, one account at a time, and says what an order for the month should pay."""

import csv
import random
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path

from core.money import from_fen
from core.months import add_months
from sandbox.data import people

# In the order in which they must be imported.
HEADERS = {
    "partners": ("partner_no", "partner_name", "payment_cycle", "split_amount"),
    "companies": ("company_no", "company_name", "pay_account_number", "pay_account_name", "pay_open_bank"),
    "accounts": ("partner_no", "station_no", "company_no", "income_start", "payee_name", "payee_card", "payee_bank"),
    "partner-accounts": ("partner_no", "station_no", "partner_station_no", "payee_name", "payee_card", "payee_bank"),
    "bills": ("partner_no", "station_no", "month", "rent"),
    "partner-bills": ("partner_no", "station_no", "month", "pre_rent", "deduction"),
    "offline-payments": ("partner_no", "station_no", "month", "amount", "reference"),
}
KINDS = tuple(HEADERS)

Writers = dict[str, Callable[[Iterable[object]], object]]


@dataclass(frozen=True)
class Shape:
    """Each account is billed for the `months` months before `month`, so that all of them are due in `month`."""

    month: int
    accounts: int = 200
    months: int = 3
    partners: int = 1
    companies: int = 2
    awkward_share: float = 0.0
    seed: int = 1


@dataclass
class Expected:
    """What is payable, worked out from how each account was made and not by the product's rules."""

    lines: int = 0
    amount_fen: int = 0


class Quirk(Enum):
    """What is awkward about an account. All but a changed card concern its last month."""

    DEDUCTION = auto()
    PARTLY_PAID_OFFLINE = auto()
    PAID_OFFLINE = auto()
    CLAIMS_TOO_MUCH = auto()
    NOT_PUSHED = auto()
    NO_PLATFORM_BILL = auto()
    CHANGED_CARD = auto()


def partner_no(index: int) -> str:
    return f"P{index + 1:03d}"


def company_no(index: int) -> str:
    return f"C{index + 1:03d}"


def station_no(index: int) -> str:
    return f"ST{index + 1:08d}"


def write_billing_files(folder: Path, shape: Shape) -> Expected:
    """Write `<kind>.csv` for every kind that has rows. The same shape always gives the same bytes."""
    chance = random.Random(shape.seed)
    months = [add_months(shape.month, offset) for offset in range(-shape.months, 0)]
    expected = Expected()
    with _writers(folder) as write:
        _write_organisations(write, shape, chance)
        for index in range(shape.accounts):
            quirk = chance.choice(list(Quirk)) if chance.random() < shape.awkward_share else None
            key = (partner_no(index % shape.partners), station_no(index))
            _write_account(write, key, index, company_no(chance.randrange(shape.companies)), months[0], quirk, chance)
            rent_fen = chance.randint(18, 90) * chance.randrange(3000, 6500, 250) // 12  # Panels, at a yearly price.
            for month in months:
                due_fen = _write_month(write, key, month, rent_fen, quirk if month == months[-1] else None)
                if due_fen and quirk is not Quirk.CHANGED_CARD:
                    expected.lines += 1
                    expected.amount_fen += due_fen
    return expected


@contextmanager
def _writers(folder: Path) -> Iterator[Writers]:
    folder.mkdir(parents=True, exist_ok=True)
    with ExitStack() as stack:
        files = {
            kind: stack.enter_context((folder / f"{kind}.csv").open("w", encoding="utf-8", newline=""))
            for kind in KINDS
        }
        writers: Writers = {kind: csv.writer(file).writerow for kind, file in files.items()}
        for kind, header in HEADERS.items():
            writers[kind](header)
        header_ends = {kind: file.tell() for kind, file in files.items()}
        yield writers
        for kind, file in files.items():
            if file.tell() == header_ends[kind]:
                Path(file.name).unlink()


def _write_organisations(write: Writers, shape: Shape, chance: random.Random) -> None:
    for index in range(shape.partners):
        split_amount = "300.00" if shape.awkward_share and index % 3 == 1 else ""
        write["partners"]((partner_no(index), people.partner_name(index), "MONTHLY_PREVIOUS", split_amount))
    for index in range(shape.companies):
        name = people.company_name(index)
        account = people.card_number(99_000_000 + index, chance)
        write["companies"]((company_no(index), name, account, name, f"中国工商银行{name[:2]}支行"))


def _write_account(
    write: Writers,
    key: tuple[str, str],
    index: int,
    company: str,
    income_start: int,
    quirk: Quirk | None,
    chance: random.Random,
) -> None:
    payee = people.payee(index, chance)
    write["accounts"]((*key, company, income_start, *payee))
    if quirk is Quirk.CHANGED_CARD:
        payee = payee._replace(card=people.card_number(50_000_000 + index, chance))
    write["partner-accounts"]((*key, f"{key[0]}-{index + 1:07d}", *payee))


def _write_month(write: Writers, key: tuple[str, str], month: int, rent_fen: int, quirk: Quirk | None) -> int:
    """Return what is payable for the month, in fen."""
    deduction_fen = rent_fen // 5 if quirk is Quirk.DEDUCTION else 0
    claimed_fen = rent_fen * 20 if quirk is Quirk.CLAIMS_TOO_MUCH else rent_fen - deduction_fen
    paid_fen = rent_fen if quirk is Quirk.PAID_OFFLINE else rent_fen // 2 if quirk is Quirk.PARTLY_PAID_OFFLINE else 0
    if quirk is not Quirk.NO_PLATFORM_BILL:
        write["bills"]((*key, month, from_fen(rent_fen)))
    if quirk is not Quirk.NOT_PUSHED:
        write["partner-bills"]((*key, month, from_fen(claimed_fen), from_fen(deduction_fen)))
    if paid_fen:
        write["offline-payments"]((*key, month, from_fen(paid_fen), f"OFF-{key[1]}-{month}"))
    unpayable = quirk in (Quirk.CLAIMS_TOO_MUCH, Quirk.NOT_PUSHED, Quirk.NO_PLATFORM_BILL)
    return 0 if unpayable else claimed_fen - paid_fen
