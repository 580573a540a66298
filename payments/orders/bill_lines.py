"""Turns bills into lines, from fresh facts. First orders, resubmissions and follow-ups all come through here."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import TypeVar

from partners.models import Partner
from payments.orders.blocks import find_blocked
from payments.orders.models import BillLock, LeftOut, Order, OrderLine
from payments.orders.models.parties import read_parties
from payments.refresh.accounts import ScopeStanding, assess_accounts, refresh_accounts
from payments.rules.order_lines import Omission, Plan
from payments.rules.order_states import LeftOutReason
from payments.rules.ordering import AccountState, BillState, Hold, Wish, plan_account
from payments.rules.scopes import FIRST_MONTH, LAST_MONTH, account_of, earliest_months, scope_id

T = TypeVar("T")


def read_accounts(order: Order, account_ids: Collection[int], named: Iterable[int]) -> dict[int, AccountState]:
    """Those of the accounts that belong to the order's partner. To act on them, lock their guards first.

    Their bills include the `named` scopes and all that are open or held, but not the settled months before those.
    """
    parties = read_parties(order.partner_id or 0, account_ids)
    ranges = [(scope_id(account, FIRST_MONTH), scope_id(account, LAST_MONTH)) for account in parties]
    cards = OrderLine.objects.cards_last_paid(ranges)
    holds: dict[int, dict[int, Hold]] = defaultdict(dict)
    for scope, order_id, claimed in BillLock.objects.claims_within(ranges):
        holds[account_of(scope)][scope] = Hold(order_id, claimed)
    wanted = [*named, *(scope for held in holds.values() for scope in held)]
    standings = assess_accounts(parties, order.settlement_month, scope_ids=wanted) if parties else []
    blocked = find_blocked(order.tenant_id, scope_ids=[bill.scope_id for *_, bills in standings for bill in bills])
    return {
        account: AccountState(
            parties[account],
            cutoff,
            room,
            {scope.scope_id: _bill_state(scope) for scope in scopes},
            holds[account],
            cards.get(scope_id(account, FIRST_MONTH)),
            blocked.scope_ids,
        )
        for account, cutoff, room, scopes in standings
    }


def plan_bills(order: Order, accounts: Mapping[int, AccountState], wishes: Mapping[int, Wish]) -> Plan:
    by_account: dict[int, dict[int, Wish]] = defaultdict(dict)
    for scope, wish in wishes.items():
        by_account[account_of(scope)][scope] = wish
    allowed = Partner.objects.filter(pk=order.partner_id or 0, pay_without_platform_bill=True).exists()
    plan = Plan()
    for account, wished in sorted(by_account.items()):
        if account in accounts:
            plan_account(plan, accounts[account], wished, order_id=order.id, without_platform_bill=allowed)
        else:
            plan.omissions += [Omission(LeftOutReason.NO_SUCH_BILL.value, scope) for scope in wished]
    return plan


def write_bills(order: Order, plan: Plan, *, replacing: Collection[int] = ()) -> None:
    """Appends the lines and locks their bills. `replacing` are scopes that the order's last version held."""
    if replacing:
        BillLock.objects.release(order.id, replacing)
    OrderLine.objects.append(order, plan.lines)
    BillLock.objects.reserve(order, plan.claims)
    LeftOut.objects.append(order, plan.omissions)
    refresh_accounts(earliest_months([*replacing, *(claim.scope_id for claim in plan.claims)]))


def whole_accounts(page: Sequence[T], limit: int, scope_of: Callable[[T], int | None]) -> Sequence[T]:
    """A full page of lines without its last account, which may go on: an account's cap is decided in one step."""
    last_scope = scope_of(page[-1]) if len(page) == limit else None
    if last_scope is None:
        return page
    return [line for line in page if account_of(scope_of(line) or 0) != account_of(last_scope)] or page


def _bill_state(scope: ScopeStanding) -> BillState:
    found, version = scope.conclusions, scope.partner_bill.version if scope.partner_bill else None
    return BillState(found.status, found.to_pay, found.paid, found.check, version)
