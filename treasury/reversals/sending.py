"""Carries out a confirmed reversal, in rounds, until the bank has given its last word on every item.

Every step locks one batch, then whatever settling details locks, then the gateway.
"""

from functools import partial

from django.db.models import QuerySet

from asynctasks.run import Run, Step
from asynctasks.types import NotYet
from core import clock, installation
from core.errors import Message, NotConfigured
from core.money import to_fen
from treasury.gateways import base
from treasury.gateways.base import GatewayError, NotTaken, ReversalAnswer, ReversalVerdict
from treasury.models import Batch, Break, Reversal, ReversalItem
from treasury.models.approvals import LIVE_ITEMS, ItemStatus
from treasury.models.gateways import Operation
from treasury.moves import Move, move_details
from treasury.paying import calls, gates
from treasury.reversals.requests import REVERSIBLE, ReversalPayload
from treasury.rules import serials
from treasury.rules.states import UNSETTLED, Cause, DetailStatus, Reason

S = DetailStatus
FIRST_PAUSE_SECONDS = 15
LONGEST_PAUSE_SECONDS = 900


def carry_out_reversal(run: Run[ReversalPayload]) -> None:
    reversal = Reversal.objects.get(id=run.payload.reversal_id)
    live = reversal.items.filter(status__in=LIVE_ITEMS)
    batch_ids = {serials.batch_of(detail_id) for detail_id in live.values_list("detail_id", flat=True)}
    for batch_id in sorted(each for each in batch_ids if each > (run.cursor or 0)):
        _call_bank(run, reversal, batch_id, querying=True)
        _call_bank(run, reversal, batch_id, querying=False)
        with run.step(must_record=True) as step:
            step.save(cursor=batch_id)
    with run.step() as step:
        rounds, remaining = run.counters.get("rounds", 0), live.count()
        step.save(
            cursor=0, counters={"rounds": rounds + 1, "total": reversal.count, "done": reversal.count - remaining}
        )
        if remaining:
            pause = min(FIRST_PAUSE_SECONDS * 2 ** min(rounds, 10), LONGEST_PAUSE_SECONDS)
            step.wait(Message("The bank has not given its last word yet."), seconds=pause, planned=True)
        else:
            Reversal.objects.filter(id=reversal.id).update(finished_at=clock.now())
            step.finish({"reversed": reversal.items.filter(status=ItemStatus.REVERSED).count()})


def _call_bank(run: Run[ReversalPayload], reversal: Reversal, batch_id: int, *, querying: bool) -> None:
    """Query the commands that the bank may have, or send those that it has not. Sending commits with REFUNDING."""
    with run.step():
        batch = Batch.objects.lock(batch_id)
        if not querying:
            if installation.under_restore_hold():
                raise NotYet(
                    Message("Sending waits until the hold after the restore is released."), seconds=60, planned=True
                )
            _follow_details(run, reversal, batch)
        asked = list(_items(reversal, batch).filter(status=ItemStatus.ASKED, maybe_at_bank=querying))
        if not asked:
            return
        if (route := calls.route_of(batch)) is None:
            raise NotConfigured("No gateway is configured for the paying account.")
        if (request := calls.admit(route, Operation.REVERSE, batch)) is None:
            raise NotYet(gates.GATEWAY_BUSY.reason, seconds=gates.GATEWAY_BUSY.seconds)
        _update(asked, maybe_at_bank=True)
    commands = [
        base.Reversal(item.key, item.detail.serial, item.detail.bank_reference or "", to_fen(item.detail.amount))
        for item in asked
    ]
    ask = route.gateway.query_reversals if querying else route.gateway.reverse
    reply = calls.perform(run, route, request, partial(ask, batch.paying_account, commands))
    calls.record(run, reply, partial(_record, run, batch_id, asked, reply.value, querying))


def _follow_details(run: Run[ReversalPayload], reversal: Reversal, batch: Batch) -> None:
    """Begin the items whose details are known to be paid, and end those whose details have ended another way."""
    blocked = Break.objects.blocked_details(batch.id)
    begun, reversed_, lapsed = [], [], []
    for item in _items(reversal, batch):
        status = S(item.detail.status)
        if status is S.REFUNDED:
            reversed_.append(item)
        elif status in REVERSIBLE and item.detail_id not in blocked:
            begun.append(item)
        elif status not in UNSETTLED | REVERSIBLE | {S.REFUNDING}:
            lapsed.append(item)
    _update(reversed_, status=ItemStatus.REVERSED)
    _update(lapsed, status=ItemStatus.LAPSED)
    _update(begun, status=ItemStatus.ASKED)
    if moves := [Move(item.detail_id, S(item.detail.status), S.REFUNDING) for item in begun]:
        move_details(batch, moves, cause=Cause.REVERSAL, actor=run.actor, note=reversal.reason)


def _record(
    run: Run[ReversalPayload],
    batch_id: int,
    asked: list[ReversalItem],
    answers: list[ReversalAnswer] | GatewayError,
    querying: bool,
    step: Step,
) -> None:
    """Anything short of a final word leaves the detail REFUNDING."""
    batch = Batch.objects.lock(batch_id)
    if isinstance(answers, GatewayError):
        if isinstance(answers, NotTaken) and not querying:
            _update(asked, maybe_at_bank=False)
        return
    moves = []
    for item, answer in zip(asked, answers, strict=True):
        if answer.verdict is ReversalVerdict.REVERSED:
            item.status = ItemStatus.REVERSED
            moves.append(Move(item.detail_id, S.REFUNDING, S.REFUNDED, Reason.REVERSED))
        elif answer.verdict is ReversalVerdict.REFUSED:
            item.status, item.bank_message = ItemStatus.REFUSED, answer.reason
            moves.append(Move(item.detail_id, S.REFUNDING, S.REFUND_FAILED, bank_message=answer.reason))
        item.maybe_at_bank = answer.verdict is not ReversalVerdict.NOT_FOUND
    ReversalItem.objects.write_answers(asked)
    if moves:
        move_details(batch, moves, cause=Cause.REVERSAL, actor=run.actor)


def _items(reversal: Reversal, batch: Batch) -> QuerySet[ReversalItem]:
    in_batch = reversal.items.filter(detail__id__range=serials.detail_range(batch.id), status__in=LIVE_ITEMS)
    return in_batch.select_related("detail").order_by("detail_id")


def _update(items: list[ReversalItem], **changes: object) -> None:
    if items:
        ReversalItem.objects.filter(id__in=[item.id for item in items]).update(**changes)
