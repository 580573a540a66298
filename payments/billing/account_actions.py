"""What a person can do to one account or bill."""

from django.db import transaction

from core import audit, clock
from core.access import Actor, Permission
from core.errors import Conflict, NotFound
from payments.billing.models import AccountGuard, Overpayment
from payments.billing.models.openings import OpeningBalance
from payments.refresh.accounts import refresh_accounts
from payments.rules.scopes import account_of


@transaction.atomic
def set_hold(account: AccountGuard, on_hold: bool, *, reason: str, actor: Actor) -> None:
    """A held account is still refreshed, but no order takes it and nothing is sent for it. Locks its guard."""
    actor.require(Permission.ORDER, partner_id=account.partner_id)
    AccountGuard.objects.lock([account.id])
    account.refresh_from_db()
    before = account.hold_reason
    if before == (reason if on_hold else None):
        return
    account.hold_reason, account.held_by, account.held_at = (
        (reason, actor.name, clock.now()) if on_hold else (None,) * 3
    )
    account.save(update_fields=["hold_reason", "held_by", "held_at"])
    action = "account.hold" if on_hold else "account.release"
    audit.record(action, actor=actor, target=account, before={"holdReason": before}, reason=reason)


@transaction.atomic
def withdraw_opening(
    account: AccountGuard, balance: OpeningBalance, entry_id: int, *, reason: str, actor: Actor
) -> None:
    """Make an opening entry invalid, so that the one before it counts again. Locks the account's guard."""
    actor.require(Permission.IMPORT, partner_id=account.partner_id)
    AccountGuard.objects.lock([account.id])
    entry = balance.entries.objects.filter(id=entry_id, account=account, side=balance.side)
    if not entry.exists():
        raise NotFound("The account has no opening entry {entry}.", code="opening_missing", entry=entry_id)
    if entry.filter(valid=True).update(valid=False):
        balance.copy_to_accounts([account.id])
        audit.record("opening.withdraw", actor=actor, target=entry.get(), reason=reason)
        refresh_accounts({account.id: None})


@transaction.atomic
def note_recovery(scope: int, note: str, *, actor: Actor) -> None:
    """Take an overpaid bill off the attention list, unless it is later overpaid by more. Locks its account's guard."""
    actor.require(Permission.ORDER)
    AccountGuard.objects.lock([account_of(scope)])
    overpayment = actor.visible(Overpayment.objects.filter(id=scope)).first()
    if overpayment is None:
        raise Conflict("The bill is not overpaid.", code="bill_not_overpaid")
    overpayment.noted_amount, overpayment.recovery_note = overpayment.amount, note
    overpayment.noted_by, overpayment.noted_at = actor.name, clock.now()
    overpayment.save()
    audit.record("bill.recovery", actor=actor, target=overpayment, after={"amount": overpayment.amount}, reason=note)
