"""Writes a payout file, such as a payroll."""

import csv
import random
from pathlib import Path

from core.money import from_fen
from sandbox.data import people
from sandbox.data.billing import Expected


def write_payout_file(path: Path, lines: int, *, seed: int = 1) -> Expected:
    """Every line has its own card. The same arguments always give the same bytes."""
    chance = random.Random(seed)
    expected = Expected(lines=lines)
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(("payee_name", "payee_card", "payee_bank", "amount", "memo"))
        for index in range(lines):
            amount_fen = chance.randint(2_800_00, 12_000_00)
            writer.writerow((*people.payee(index, chance), from_fen(amount_fen), "工资"))
            expected.amount_fen += amount_fen
    return expected
