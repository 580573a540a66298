"""An action on many details is previewed first, and then applies to exactly the details that were counted."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from django.db import transaction

from core import audit, clock
from core.access import Actor, Permission
from core.errors import Conflict, InvalidInput, Message, NotFound, code_word, counted
from core.masking import mask_cards_in
from core.money import format_amount, from_fen
from payments.orders.access import find_order
from payments.orders.models import Order
from treasury.models import Batch, Break, Detail, Selection
from treasury.models.details import Part
from treasury.models.steps import positions_of
from treasury.rules import serials
from treasury.rules.states import DetailStatus, HandleStatus

MAX_NAMED = 10_000


@dataclass(frozen=True)
class Action:
    name: str
    statuses: frozenset[DetailStatus]
    takes: Callable[[Batch, Part], bool] = lambda batch, part: True  # narrows the details in those states
    blocked_by_breaks: bool = True


@dataclass(frozen=True, kw_only=True)
class Choice:
    """An order, narrowed to some batches or details. An empty list is refused, and never means all."""

    order_id: int
    batch_nos: Sequence[str] | None = None
    serials: Sequence[str] | None = None


@transaction.atomic
def preview(action: Action, choice: Choice, *, actor: Actor) -> Selection:
    """Count and store what the action would take. It changes no payment and takes no lock.

    Of an order or a batch it takes the details that it can. A detail that is named must be one of them.
    """
    order = find_order(choice.order_id, actor=actor, permission=Permission.PAY)
    selection = Selection.objects.create(
        tenant_id=order.tenant_id, action=action.name, order=order, previewed_by=actor.name
    )
    batches = _chosen_batches(order, choice)
    for batch, named in _named_details(batches, choice):
        if parts := eligible(action, batch, named):
            positions = positions_of(part.id for part in parts)
            selection.parts.create(tenant_id=order.tenant_id, batch=batch, positions=positions, whole=named is None)
            selection.count += len(parts)
            selection.amount += from_fen(sum(part.fen for part in parts))
        if named and (refused := named - {part.id for part in parts}):
            raise _refusal(action, batch, min(refused))
    if not selection.count:
        raise _nothing_to_do(action, batches)
    selection.save()
    return selection


def eligible(action: Action, batch: Batch, ids: set[int] | None) -> list[Part]:
    """Those of a batch's details that the action takes as they are now."""
    if not batch.count_in(*action.statuses):
        return []
    blocked = Break.objects.blocked_details(batch.id) if action.blocked_by_breaks else set()
    parts = Detail.objects.parts(batch.id, statuses=action.statuses, ids=ids)
    return [part for part in parts if part.id not in blocked and action.takes(batch, part)]


def lock_selection(selection_id: int, *, actor: Actor) -> Selection:
    actor.require(Permission.PAY)
    visible = actor.visible(Selection.objects.all(), partner_field="order__partner_id")
    selection = visible.select_for_update(no_key=True, of=["self"]).filter(id=selection_id).first()
    if selection is None:
        raise NotFound("There is no preview {selection}.", code="selection_missing", selection=selection_id)
    return selection


def mark_confirmed(selection: Selection, *, reason: str, actor: Actor) -> None:
    """Record and audit the confirmation of a locked selection, in the transaction that acts on it."""
    if not reason.strip():
        raise InvalidInput("Give a reason; it goes into the audit log.", code="reason_missing")
    selection.confirmed_by, selection.confirmed_at, selection.reason = actor.name, clock.now(), mask_cards_in(reason)
    selection.save()
    counted = {"selectionId": selection.id, "count": selection.count, "amount": format_amount(selection.amount)}
    audit.record(f"payments.{selection.action}", actor=actor, target=selection.order, after=counted, reason=reason)


def count_applied(selection: Selection, parts: Sequence[Part]) -> None:
    selection.applied_count += len(parts)
    selection.applied_amount += from_fen(sum(part.fen for part in parts))


def _chosen_batches(order: Order, choice: Choice) -> list[Batch]:
    for named in (choice.batch_nos, choice.serials):
        if named is not None and not 0 < len(named) <= MAX_NAMED:
            raise InvalidInput(
                "A list of batches or serials needs 1 to {limit} entries. Leave it out to take all.",
                code="invalid_selection",
                limit=MAX_NAMED,
            )
    batches = Batch.objects.filter(order=order).order_by("id")
    if batches.filter(handle_status=HandleStatus.BUILDING).exists() or not batches.exists():
        raise Conflict(
            "Order {order_no} has no finished batches yet.", code="batches_not_built", order_no=order.order_no
        )
    if choice.batch_nos is None:
        return list(batches)
    chosen = list(batches.filter(batch_no__in=choice.batch_nos))
    if missing := set(choice.batch_nos) - {batch.batch_no for batch in chosen}:
        raise NotFound("The order has no batch {batch_no}.", code="batch_missing", batch_no=min(missing))
    return chosen


def _named_details(batches: Sequence[Batch], choice: Choice) -> Iterator[tuple[Batch, set[int] | None]]:
    if choice.serials is None:
        return ((batch, None) for batch in batches)
    batch_ids = {batch.id for batch in batches}
    found = dict(Detail.objects.filter(serial__in=choice.serials).values_list("serial", "id"))
    named = defaultdict(set)
    for serial in choice.serials:
        if serials.batch_of(found.get(serial, 0)) not in batch_ids:
            raise NotFound("The chosen batches have no payment {serial_no}.", code="detail_missing", serial_no=serial)
        named[serials.batch_of(found[serial])].add(found[serial])
    return ((batch, named[batch.id]) for batch in batches if batch.id in named)


def _refusal(action: Action, batch: Batch, detail_id: int) -> Conflict:
    (part,) = Detail.objects.parts(batch.id, ids={detail_id})
    if action.blocked_by_breaks and detail_id in Break.objects.blocked_details(batch.id):
        return Conflict("The payment {serial_no} has an open break.", code="open_break", serial_no=part.serial)
    return Conflict(
        "The payment {serial_no} is {status}, and '{action}' does not apply to it as it is now.",
        code="wrong_state",
        serial_no=part.serial,
        status=code_word(part.status),
        action=Message(action.name),
    )


def _nothing_to_do(action: Action, batches: Sequence[Batch]) -> Conflict:
    counts = {status: sum(batch.count_in(status) for batch in batches) for status in DetailStatus}
    return Conflict(
        "'{action}' applies to none of these payments as they are now: {states}.",
        code="wrong_state",
        action=Message(action.name),
        states=counted(counts.items()),
    )
