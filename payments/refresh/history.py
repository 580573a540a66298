"""History initialisation: marks the months before go-live as paid, without looking at money."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any, Final, NamedTuple

from django.db import transaction

from asynctasks.types import PermanentFailure
from core import audit
from core.access import Actor, Permission
from core.errors import Conflict, NotFound
from core.money import ZERO, format_amount, from_fen
from partners.models import Partner
from payments.billing.models import AccountGuard, PartnerBill
from payments.refresh.accounts import refresh_accounts, store
from payments.refresh.assessment import assess
from payments.refresh.leases import Lease
from payments.refresh.models import Refresh
from payments.refresh.models.account_facts import read_accounts, read_balances
from payments.refresh.models.history import HistoryPhase, count_markable, history_page, mark_as_history
from payments.refresh.submit import RefreshRequest, submit
from payments.rules.scopes import LAST_MONTH, account_of, earliest_months, scope_id
from payments.rules.status import StatusRule
from payments.rules.strategies import BulkType, Strategy, Window, final_result, months_by_account

DEFAULT_CUTOFF: Final = 202607
PAGE_SIZE: Final = 5000
MAX_ACCOUNTS_SHOWN: Final = 1000

_PHASES: Final = list(HistoryPhase)


class Unbalanced(NamedTuple):
    account_id: int
    station_no: str
    balance: Decimal


@dataclass
class HistoryPreview:
    cutoff_month: int
    count: int = 0
    amount: Decimal = ZERO
    left_to_rules: int = 0
    unbalanced_count: int = 0
    unbalanced_amount: Decimal = ZERO  # what would still be owed; accounts that are paid ahead do not lower it
    unbalanced_accounts: list[Unbalanced] = field(default_factory=list)


def preview_history(partner: Partner, cutoff: int, *, actor: Actor, with_balances: bool = True) -> HistoryPreview:
    """What would be marked, and the accounts whose payable - deduction - paid through the cutoff is not zero."""
    actor.require(Permission.VIEW, partner_id=partner.id)
    preview, after_id = HistoryPreview(cutoff), 0
    while page := AccountGuard.objects.page(partner.id, after_id=after_id, limit=PAGE_SIZE):
        markable = count_markable(page, cutoff)
        preview.count += markable.bills
        preview.amount += markable.amount
        preview.left_to_rules += markable.left_to_rules
        if with_balances:
            _add_unbalanced(preview, page)
        after_id = page[-1]
    return preview


def _add_unbalanced(preview: HistoryPreview, account_ids: Sequence[int]) -> None:
    balances = {account: fen for account, fen in read_balances(account_ids, preview.cutoff_month).items() if fen}
    preview.unbalanced_count += len(balances)
    preview.unbalanced_amount += from_fen(sum(fen for fen in balances.values() if fen > 0))
    shown = sorted(balances)[: MAX_ACCOUNTS_SHOWN - len(preview.unbalanced_accounts)]
    stations = AccountGuard.objects.filter(id__in=shown).order_by("id").values_list("id", "station__station_no")
    preview.unbalanced_accounts += [Unbalanced(each, number, from_fen(balances[each])) for each, number in stations]


def request_history(
    partner: Partner, cutoff: int, *, expected_count: int, expected_amount: Decimal, reason: str, actor: Actor
) -> Refresh:
    """Submit the task, if what it would mark is still what the person confirmed."""
    actor.require(Permission.ADMIN, partner_id=partner.id)
    preview = preview_history(partner, cutoff, actor=actor, with_balances=False)
    if (preview.count, preview.amount) != (expected_count, expected_amount):
        raise Conflict(
            "It would now mark {count} bills of {amount} in all. Look at the preview again.",
            code="preview_outdated",
            count=preview.count,
            amount=format_amount(preview.amount),
        )
    request = RefreshRequest(
        partner, bulk_type=BulkType.HISTORY_BILL_STATUS_INITIALIZE, strategy=Strategy.FROM_MONTH, cutoff_month=cutoff
    )
    confirmed = {"cutoffMonth": cutoff, "count": preview.count, "amount": format_amount(preview.amount)}
    with transaction.atomic():
        audit.record("history.confirm", actor=actor, target=partner, after=confirmed, reason=reason)
        return submit(request, actor=actor)


def initialise_history(lease: Lease) -> dict[str, Any]:
    """Go through the phases in pages. Each locks the task, the partner's guard, then its accounts' guards."""
    refresh, run = lease.refresh, lease.run
    cutoff = refresh.cutoff_month or DEFAULT_CUTOFF
    cursor = run.cursor or {"phase": HistoryPhase.PARTNER_BILL, "after": 0}
    phase, after = HistoryPhase(cursor["phase"]), cursor["after"]
    while phase is not HistoryPhase.COMPLETED:
        with lease.step() as step:
            counters = Counter(run.counters)
            accounts = AccountGuard.objects.page(
                refresh.partner_id, after_id=account_of(after + 1) - 1, limit=PAGE_SIZE
            )
            scopes = history_page(phase, accounts, cutoff=cutoff, after=after, limit=PAGE_SIZE)
            if scopes:
                counters.update(_initialise_page(lease, phase, scopes))
            if len(scopes) == PAGE_SIZE:
                after = scopes[-1]
            elif len(accounts) == PAGE_SIZE:
                after = scope_id(accounts[-1], LAST_MONTH)
            else:
                phase, after = _PHASES[_PHASES.index(phase) + 1], 0
            progress = {"done": _PHASES.index(phase), "total": len(_PHASES) - 1}
            step.save(cursor={"phase": phase, "after": after}, counters={**counters, **progress})
    return {"finalResult": final_result(skipped=0), "refreshId": refresh.id}


def _initialise_page(lease: Lease, phase: HistoryPhase, scopes: Sequence[int]) -> dict[str, int]:
    months = months_by_account(scopes)
    AccountGuard.objects.lock(months)
    marked = mark_as_history(scopes) if phase is HistoryPhase.PARTNER_BILL else 0
    accounts = read_accounts(months)
    windows = [Window.of_months(months[account.id]) for account in accounts]
    assessment = assess(accounts, windows)
    if contradiction := assessment.contradiction():
        raise PermanentFailure(contradiction)
    stored = store(assessment, cutoffs=None, origin=lease.refresh.snapshot_origin)
    if stored.changed_scopes:
        page = {"firstScopeId": scopes[0], "lastScopeId": scopes[-1], "marked": marked}
        audit.record("history.mark", actor=lease.run.actor, target=lease.refresh, after=page)
    rules = Counter(conclusions.rule for conclusions in assessment.concluded.values())
    not_pushed = rules[StatusRule.NO_PARTNER_BILL]
    return {
        "marked": marked,
        "notPushed": not_pushed,
        "leftToRules": rules.total() - rules[StatusRule.HISTORY] - not_pushed,
        "scopesSeen": len(scopes),
        "scopesChanged": len(stored.changed_scopes),
    }


@transaction.atomic
def undo_history(scope_ids: Collection[int], *, reason: str, actor: Actor) -> int:
    """Take the mark off these scopes, and return how many had it. Locks their account guards."""
    actor.require(Permission.ADMIN)
    bills = actor.visible(PartnerBill.objects.filter(id__in=scope_ids))
    if unknown := set(scope_ids).difference(bills.values_list("id", flat=True)):
        raise NotFound("There is no partner bill {bill}.", code="bill_missing", bill=min(unknown))
    AccountGuard.objects.lock(map(account_of, scope_ids))
    marked = sorted(bills.filter(history_paid=True).values_list("id", flat=True))
    if marked:
        bills.filter(id__in=marked).update(history_paid=False)
        audit.record("history.undo", actor=actor, target="bills", before={"scopeIds": marked}, reason=reason)
        refresh_accounts(earliest_months(marked))
    return len(marked)
