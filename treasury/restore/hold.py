"""The hold after a restore: how it begins, what must be true before it ends, and the two people who end it."""

from collections.abc import Iterator, Sequence
from datetime import date, datetime

from django.db import transaction
from django.db.models import Max
from django.utils import timezone

from asynctasks.attention import AttentionItem, Subject
from asynctasks.jobs.definition import JobCall
from core import audit, clock
from core.access import Actor, Permission
from core.errors import Conflict, InvalidInput, Message
from core.models import AuditEntry, Installation, Tenant
from core.people import require_other_person
from payments.orders.models import Order
from treasury.gateways.base import GatewayKind
from treasury.models import BankStatement, BatchStep, Break, GatewayConfig, RestoreHold
from treasury.models.statements import StatementStatus
from treasury.reconciliation.fetching import enqueue_fetches, gateways_with_statements
from treasury.restore.tasks import request_check
from treasury.rules.breaks import BreakKind
from treasury.rules.states import Cause

BACKUP_ACTION = "installation.backup"


def watch_for_restore(call: JobCall) -> dict[str, bool]:
    return {"restoreNoticed": notice_restore()}


@transaction.atomic
def notice_restore() -> bool:
    """Begin the hold if this is not the database that it last was. Locks the installation."""
    identity = Installation.objects.database_identity()
    if not Installation.objects.select_for_update().exclude(database_identity=identity).first():
        return False
    now = clock.now()
    Installation.objects.update(database_identity=identity, restore_hold_since=now)
    for tenant in Tenant.objects.order_by("id"):
        hold = RestoreHold.objects.filter(tenant=tenant, released_at=None).first()
        hold = hold or RestoreHold(tenant=tenant, known_until=_known_until(tenant))
        hold.since, hold.checked_at, hold.proposed_by, hold.confirmed_by = now, None, None, None
        hold.last_order_id = Order.objects.aggregate(last=Max("id", default=0))["last"]
        hold.save()
        hold.batches.update(cleared=False)
        audit.record("restore_hold.begin", actor=Actor.system(tenant.id), target=hold)
        _ask_the_banks(hold)
    return True


def _known_until(tenant: Tenant) -> datetime:
    """The latest sign that this database was in use. Neither can be written while a restore goes unnoticed."""
    pushes = BatchStep.objects.filter(tenant=tenant, cause=Cause.PUSH).order_by("-id")
    backups = AuditEntry.objects.filter(action=BACKUP_ACTION).order_by("-id")
    times = [rows.values_list("created_at", flat=True).first() for rows in (pushes, backups)]
    return max(filter(None, [tenant.created_at, *times]))


def _ask_the_banks(hold: RestoreHold) -> list[int]:
    configs = gateways_with_statements(hold.tenant_id)
    first_day = _day(hold.known_until)
    fetches = enqueue_fetches(configs, f"RESTORE:{hold.id}", Actor.system(hold.tenant_id), since=first_day)
    return [request_check(hold), *fetches]


def current_hold(*, actor: Actor) -> RestoreHold | None:
    actor.require(Permission.VIEW)
    actor.require_all_partners()
    notice_restore()
    return RestoreHold.objects.filter(tenant_id=actor.tenant_id, released_at=None).first()


@transaction.atomic
def check_again(*, actor: Actor) -> list[int]:
    """Query the banks and fetch their statements once more. Returns the tasks."""
    return _ask_the_banks(_hold_to_act_on(actor))


def obstacles(hold: RestoreHold) -> Iterator[Message]:
    """What must be dealt with before the hold can be released."""
    if hold.checked_at is None:
        yield Message("The banks have not yet been asked about the payments that were unsent in the backup.")
    first_day, last_day = _day(hold.known_until), _day(hold.since)
    statements = BankStatement.objects.filter(
        tenant_id=hold.tenant_id,
        status=StatementStatus.DONE,
        created_at__gte=hold.since,
        period_from__lte=first_day,
        period_to__gte=last_day,
    )
    uncovered = GatewayConfig.objects.filter(tenant_id=hold.tenant_id, active=True).exclude(
        pay_account_number__in=statements.values("account_number")
    )
    for account_number in uncovered.values_list("pay_account_number", flat=True):
        yield Message(
            "The account {account} needs a statement from {first_day} to {last_day}.",
            account=account_number,
            first_day=first_day,
            last_day=last_day,
        )
    if absent := Break.objects.filter(tenant_id=hold.tenant_id, kind=BreakKind.ABSENT_HERE).unresolved().count():
        yield Message(
            "The bank made {count} payments that this database does not know. Resolve their breaks.", count=absent
        )


def batches_sent_by_hand(hold: RestoreHold) -> list[str]:
    """Held batches about which no bank can be asked."""
    held = hold.batches.filter(cleared=False, batch__suspended_count__gt=0)
    by_hand = held.filter(batch__gateway__kind=GatewayKind.MANUAL_FILE) | held.filter(batch__gateway=None)
    return list(by_hand.order_by("batch_id").values_list("batch__batch_no", flat=True))


@transaction.atomic
def propose_release(
    *, actor: Actor, reason: str, never_uploaded: Sequence[str] = (), keep_paused: bool = False
) -> RestoreHold:
    """The first person. Locks the hold."""
    hold = _hold_to_act_on(actor)
    if hold.confirmed_by:
        raise Conflict("The release is confirmed, and under way.", code="release_confirmed")
    _require_no_obstacle(hold)
    if strangers := set(never_uploaded) - set(batches_sent_by_hand(hold)):
        raise InvalidInput("{batch_no} is not a held batch that is sent by hand.", batch_no=min(strangers))
    hold.proposed_by, hold.reason = actor.name, reason
    hold.never_uploaded, hold.keep_paused = list(never_uploaded), keep_paused
    hold.save()
    after = {"never_uploaded": hold.never_uploaded, "keep_paused": keep_paused}
    audit.record("restore_hold.propose_release", actor=actor, target=hold, after=after, reason=reason)
    return hold


@transaction.atomic
def confirm_release(*, actor: Actor, reason: str, never_uploaded: Sequence[str] = ()) -> int:
    """The second person. Locks the hold, and returns the task that makes the last check and ends it."""
    hold = _hold_to_act_on(actor)
    if hold.proposed_by is None:
        raise Conflict("Nobody has proposed the release yet.", code="release_not_proposed")
    if hold.confirmed_by is None:
        require_other_person(actor, hold.proposed_by)
        _require_no_obstacle(hold)
        if differing := set(never_uploaded) ^ set(hold.never_uploaded):
            raise Conflict(
                "Both people must name the same batches as never uploaded, and only one has named {batch_no}.",
                code="selection_changed",
                batch_no=min(differing),
            )
        hold.confirmed_by = actor.name
        hold.save()
        audit.record("restore_hold.confirm_release", actor=actor, target=hold, reason=reason)
    return request_check(hold)


def hold_needs_people(actor: Actor) -> Iterator[AttentionItem]:
    for hold in RestoreHold.objects.filter(tenant_id=actor.tenant_id, released_at=None):
        yield AttentionItem(
            kind="restore_hold",
            key=str(hold.id),
            message=Message("The database was restored. Nothing is ordered, sent or cancelled."),
            next_action=next(obstacles(hold), Message("Two people release the hold.")),
            since=hold.since,
            subject=Subject.INSTALLATION,
        )


def _hold_to_act_on(actor: Actor) -> RestoreHold:
    actor.require(Permission.PAY)
    if (hold := current_hold(actor=actor)) is None:
        raise Conflict("There is no hold.", code="no_restore_hold")
    return RestoreHold.objects.select_for_update(no_key=True).get(id=hold.id)


def _require_no_obstacle(hold: RestoreHold) -> None:
    if obstacle := next(obstacles(hold), None):
        raise Conflict(obstacle, code="hold_not_reconciled")


def _day(moment: datetime) -> date:
    return timezone.localdate(moment, timezone.get_default_timezone())
