"""A scope is one account in one month. Its id sorts an account's months together, so one index serves both."""

from collections.abc import Iterable
from typing import Final

MONTHS_PER_ACCOUNT: Final = 1_000_000

# Bounds below and above every real yyyymm.
FIRST_MONTH: Final = 0
LAST_MONTH: Final = MONTHS_PER_ACCOUNT - 1


def scope_id(account_id: int, month: int) -> int:
    return account_id * MONTHS_PER_ACCOUNT + month


def account_of(scope: int) -> int:
    return scope // MONTHS_PER_ACCOUNT


def month_of(scope: int) -> int:
    return scope % MONTHS_PER_ACCOUNT


def earliest_months(scopes: Iterable[int]) -> dict[int, int]:
    """The earliest of the given months of each account: what a refresh needs to hear after these scopes changed."""
    return dict(divmod(scope, MONTHS_PER_ACCOUNT) for scope in sorted(scopes, reverse=True))
