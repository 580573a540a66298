"""The refresh of a set of accounts. Everything here runs in the caller's transaction, under its account guards."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from core import clock
from payments.refresh.assessment import Assessment, PartnerBillFacts, assess
from payments.refresh.models.account_facts import StoredAccount, read_accounts, read_claims
from payments.rules.conclusions import Conclusions
from payments.rules.scopes import LAST_MONTH, account_of, earliest_months
from payments.rules.strategies import Window, since_change
from payments.snapshots.models import Snapshot
from payments.snapshots.requests import FACT_CHANGE, follow_scopes


def refresh_accounts(changes: Mapping[int, int | None], *, snapshot_scopes: Collection[int] = ()) -> None:
    """Bring accounts' totals up to date, and their scopes from the period of the changed month on (None: all).

    A first approval names its scopes in `snapshot_scopes`, which gives them a snapshot.
    """
    accounts = read_accounts(changes) if changes else []
    if not accounts:
        return
    assessment = assess(accounts, [since_change(account.facts, changes[account.id]) for account in accounts])
    store(assessment, _cutoffs(accounts), snapshot_scopes=snapshot_scopes)


def store(
    assessment: Assessment,
    cutoffs: Mapping[int, int | None] | None,
    *,
    snapshot_scopes: Collection[int] = (),
    origin: str = FACT_CHANGE,
) -> "Stored":
    """Write what differs, and have existing snapshots follow. Without `cutoffs`, account totals are not touched."""
    tenant_id = assessment.accounts[0].tenant_id
    corrections = assessment.corrections(cutoffs)
    changed_scopes = corrections.write(tenant_id)
    if shown := set(snapshot_scopes):
        Snapshot.objects.show(list(shown))
    follow_scopes([scope for scope in assessment.concluded if scope not in shown], tenant_id=tenant_id, origin=origin)
    return Stored(changed_scopes, [row[0] for row in (*corrections.accounts, *corrections.partner_accounts)])


class Stored(NamedTuple):
    changed_scopes: list[int]
    changed_totals: list[int]

    def changed_accounts(self) -> list[int]:
        return sorted({*self.changed_totals, *map(account_of, self.changed_scopes)})


def _cutoffs(accounts: Sequence[StoredAccount]) -> dict[int, int | None]:
    today = 0 if all(account.named.month for account in accounts) else clock.current_month()
    return {account.id: account.facts.cutoff(account.named.month or today) for account in accounts}


class ScopeStanding(NamedTuple):
    scope_id: int
    conclusions: Conclusions
    partner_bill: PartnerBillFacts | None


class AccountStanding(NamedTuple):
    account_id: int
    cutoff: int | None
    room_fen: int  # payable - deductions through the cutoff - paid; it may be negative
    scopes: list[ScopeStanding]  # oldest first


def assess_accounts(
    account_ids: Iterable[int], settlement_month: int, *, scope_ids: Iterable[int] = ()
) -> list[AccountStanding]:
    """What an order may take, from facts rather than from stored statuses, which a pending refresh may yet change.

    An account's scopes start at its first open month, or at the first of `scope_ids` if that is earlier.
    """
    accounts = read_accounts(set(account_ids))
    claims, wanted_from = read_claims([account.id for account in accounts]), earliest_months(scope_ids)
    windows = [
        Window(min(account.facts.first_open_month(claims[account.id]), wanted_from.get(account.id, LAST_MONTH)))
        for account in accounts
    ]
    assessment = assess(accounts, windows)
    standings = {}
    for account in accounts:
        cutoff = account.facts.cutoff(settlement_month)
        standings[account.id] = AccountStanding(account.id, cutoff, account.facts.room_for_orders(cutoff), [])
    for scope, conclusions in assessment.concluded.items():
        standings[account_of(scope)].scopes.append(ScopeStanding(scope, conclusions, assessment.partner_bill(scope)))
    return list(standings.values())
