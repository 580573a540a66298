"""Works out, from current facts, what should be stored for some scopes of a group of accounts. It writes nothing."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from core.errors import Message
from payments.refresh.models.account_facts import StoredAccount
from payments.refresh.models.corrections import Corrections
from payments.refresh.models.scope_facts import STATUS_END, VERDICT_END, StoredScopes, read_scopes
from payments.rules.conclusions import NO_ORDERS, Conclusions, conclude
from payments.rules.scopes import MONTHS_PER_ACCOUNT, month_of, scope_id
from payments.rules.strategies import Window


class PartnerBillFacts(NamedTuple):
    pre_rent: int
    version: int
    history: bool


@dataclass(slots=True)
class Assessment:
    accounts: Sequence[StoredAccount]
    stored: StoredScopes
    concluded: dict[int, Conclusions]  # by scope id, in order

    def partner_bill(self, scope: int) -> PartnerBillFacts | None:
        row = self.stored.partner_bills.get(scope)
        return PartnerBillFacts(*row[STATUS_END:]) if row else None

    def contradiction(self) -> Message | None:
        """Names a difference row that has no bill, or does not link exactly the bills that exist."""
        bills, partner_bills, differences, _ = self.stored
        for scope, difference in differences.items():
            links = (scope if scope in bills else None, scope if scope in partner_bills else None)
            if difference[VERDICT_END:] != links or links == (None, None):
                return Message(
                    "The difference row {row} of {month} does not link the bills that exist.",
                    row=scope,
                    month=month_of(scope),
                )
        return None

    def corrections(self, cutoffs: Mapping[int, int | None] | None) -> Corrections:
        """What differs from the stored rows. Without `cutoffs` (by account), account totals are left out."""
        corrections = Corrections()
        corrections.compare_scopes(self.concluded, self.stored)
        if cutoffs is not None:
            for account in self.accounts:
                corrections.compare_totals(account, cutoffs[account.id])
        return corrections


def assess(
    accounts: Sequence[StoredAccount], windows: Sequence[Window], *, bill_deductions: int | None = None
) -> Assessment:
    """Conclude the scopes in each account's window. Earlier months are not read: they are in the running sums."""
    by_id = {account.id: (account.facts, window) for account, window in zip(accounts, windows, strict=True)}
    stored = read_scopes(
        [scope_id(account_id, window.first) for account_id, (_, window) in by_id.items()],
        [scope_id(account_id, window.last) for account_id, (_, window) in by_id.items()],
    )
    bills, partner_bills, _, orders = stored
    concluded = {}
    for scope in sorted({*bills, *partner_bills}):
        account_id, month = divmod(scope, MONTHS_PER_ACCOUNT)
        facts, (_, _, statuses, months) = by_id[account_id]
        if (months and month not in months) or (statuses and not stored.has_status(scope, statuses)):
            continue
        partner_bill = partner_bills.get(scope)
        pre_rent, version, history = partner_bill[STATUS_END:] if partner_bill else (None, None, False)
        concluded[scope] = conclude(
            facts,
            month,
            has_platform_bill=scope in bills,
            pre_rent=pre_rent,
            bill_version=version,
            history=history,
            orders=orders.get(scope, NO_ORDERS),
            bill_deductions=bill_deductions,
        )
    return Assessment(accounts, stored, concluded)
