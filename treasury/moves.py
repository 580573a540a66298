"""The one way in which details change state."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

import msgspec

from core import clock, records
from core.access import Actor
from core.errors import Conflict, code_word
from core.money import from_fen
from treasury.models import Batch, BatchStep, Detail, LedgerEntry
from treasury.models.details import Part
from treasury.models.steps import positions_of
from treasury.paying.tasks import request_push_roll_up
from treasury.paying.write_back import Moved, write_back
from treasury.rules import states
from treasury.rules.postings import EntryKind, posting_for
from treasury.rules.states import Cause, DetailStatus, HandleStatus, Reason

S = DetailStatus
_OUTCOMES = frozenset({S.PAY_SUCCESS, S.PUSH_PAY_FAIL, S.PAY_FAIL, S.SUSPENDED})


class Move(msgspec.Struct, frozen=True, gc=False):
    detail_id: int
    source: DetailStatus
    target: DetailStatus
    reason: Reason | None = None
    bank_reference: str | None = None  # empty or None keeps the stored one
    bank_message: str | None = None


def move_details(
    batch: Batch,
    moves: Sequence[Move],
    *,
    cause: Cause,
    actor: Actor,
    note: str = "",
    just_read: Sequence[Part] = (),
) -> list[Moved]:
    """Move details of one batch, with their history, the batch's counts, the ledger and the write-back.

    A move whose detail is no longer in its source state is passed over; those that were made are returned.
    The caller holds the batch's lock, which this saves. Settling takes the account guards, then lines, then roll-up
    tasks, so a transaction that settles details of several batches must have taken all their guards beforehand.
    `just_read` spares a second reading of details that the caller has read under that lock.
    """
    current = just_read or Detail.objects.parts(batch.id, ids={move.detail_id for move in moves})
    parts = {part.id: part for part in current}
    groups: dict[tuple[DetailStatus, DetailStatus, Reason | None], list[tuple[Part, Move]]] = defaultdict(list)
    for move in moves:
        part = parts.get(move.detail_id)
        if part is not None and part.status == move.source:
            groups[part.status, move.target, move.reason].append((parts.pop(part.id), move))
    pushed_before = _push_figures(batch)
    moved: list[Moved] = []
    for (source, target, reason), group in groups.items():
        target = S(target)
        _move_group(batch, group, source, target, reason)
        record_step(batch, [part for part, _ in group], source, target, reason, cause=cause, actor=actor, note=note)
        moved += [Moved(part, target, reason) for part, _ in group]
    batch.store()
    write_back(batch, [each for each in moved if each.target in states.SETTLING])
    if batch.handle_status != HandleStatus.BUILDING and _push_figures(batch) != pushed_before:
        request_push_roll_up(batch)
    return moved


def moves_to(target: DetailStatus, parts: Iterable[Part], reason: Reason | None = None) -> list[Move]:
    return [Move(part.id, part.status, target, reason) for part in parts]


def record_step(
    batch: Batch,
    parts: Sequence[Part],
    source: DetailStatus | None,
    target: DetailStatus,
    reason: Reason | None = None,
    *,
    cause: Cause,
    actor: Actor,
    note: str = "",
) -> None:
    """Count, log and book details that have just moved, or been built. The caller stores the batch."""
    fen = sum(part.fen for part in parts)
    batch.shift(source, target, len(parts), fen)
    step = BatchStep(
        tenant_id=batch.tenant_id,
        batch=batch,
        from_status=source,
        to_status=target,
        reason=reason,
        positions=positions_of(part.id for part in parts),
        count=len(parts),
        amount=from_fen(fen),
        cause=cause,
        actor=actor.name,
        note=note,
    )
    records.insert(step)
    if any(posting := posting_for(source, target, fen)):
        owner = {"tenant_id": batch.tenant_id, "company_id": batch.company_id, "partner_id": batch.partner_id}
        records.insert(LedgerEntry.of(posting, kind=EntryKind.DETAILS, step=step, **owner))


def _move_group(
    batch: Batch, group: Sequence[tuple[Part, Move]], source: DetailStatus, target: DetailStatus, reason: Reason | None
) -> None:
    if target not in states.TRANSITIONS[source]:
        raise Conflict(
            "The payment {serial_no} is {source} and cannot become {target}.",
            code="move_not_allowed",
            serial_no=group[0][0].serial,
            source=code_word(source),
            target=code_word(target),
        )
    taken = target in states.TAKEN and reason is not Reason.NEVER_RECEIVED
    Detail.objects.write_move(
        [part.id for part, _ in group],
        source,
        target,
        reason=reason,
        taken=taken,
        references={move.detail_id: move.bank_reference for _, move in group if move.bank_reference},
        messages={move.detail_id: move.bank_message for _, move in group if move.bank_message},
    )
    if taken:
        newly_taken = [part.fen for part, _ in group if not part.taken]
        batch.push_success_count += len(newly_taken)
        batch.push_success_amount += from_fen(sum(newly_taken))
    if states.is_held(target, reason):
        batch.held_count += len(group)
        batch.held_amount += from_fen(sum(part.fen for part, _ in group))
    if target in _OUTCOMES:
        batch.outcome_time = clock.now()
    if target is S.SUSPENDED:
        batch.suspended_since = batch.suspended_since or batch.outcome_time


def _push_figures(batch: Batch) -> tuple[int, int]:
    """What the order's own push status is made of."""
    return batch.push_success_count, batch.count_in(S.WAIT_PUSH, S.SENDING)
