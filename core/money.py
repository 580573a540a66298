"""Amounts are `Decimal` with two places, or whole fen on a hot path."""

from decimal import Decimal

from core.errors import InvalidInput

ZERO = Decimal("0.00")


def to_fen(amount: Decimal) -> int:
    fen = amount.scaleb(2)
    if not fen.is_finite() or fen != fen.to_integral_value():
        raise InvalidInput("{amount} has more than two decimals.", code="invalid_amount", amount=amount)
    return int(fen)


def from_fen(fen: int) -> Decimal:
    return Decimal(fen).scaleb(-2)


def format_amount(amount: Decimal) -> str:
    return f"{amount:.2f}"


def format_fen(fen: int) -> str:
    return format_amount(from_fen(fen))
