"""Applies a bank's answer to the details that it is about."""

from collections.abc import Sequence

from msgspec.structs import replace

from core.access import Actor
from treasury.gateways.base import Answer, Verdict
from treasury.models import Batch, Break, Detail
from treasury.models.details import Part
from treasury.moves import Move, move_details
from treasury.rules.answers import contradicts, read_answer
from treasury.rules.breaks import BreakKind
from treasury.rules.states import Cause, DetailStatus

_SENDING = DetailStatus.SENDING


def apply_answer(
    batch: Batch, asked: Sequence[Part], answer: Answer, cause: Cause, *, absence_is_proof: bool = False
) -> None:
    """The caller holds the batch's lock. States are read again: a statement may have come first during the call."""
    answers = {part.id: line for part, line in zip(asked, answer.lines, strict=True) if line.serial == part.serial}
    if len(answers) != len(asked):
        raise ValueError(f"The gateway's answer for batch {batch.batch_no} is out of order.")
    mismatch, blocked = Verdict.MISMATCH, Break.objects.blocked_details(batch.id)
    moves, explained = [], []
    parts = _as_they_are_now(batch, asked, cause)
    for part in parts:
        line = answers[part.id]
        if line.verdict is mismatch:
            Break.objects.open_on(
                part.id, BreakKind.ANSWER_DIFFERS, bank_fen=line.bank_amount_fen, evidence=line.reason
            )
        elif contradicts(part.status, line.verdict):
            Break.objects.open_on(part.id, BreakKind.ANSWER_CONTRADICTS, evidence=line.reason)
        never_arrived = absence_is_proof and not part.taken
        reading = read_answer(part.status, line.verdict, never_arrived=never_arrived)
        if reading is None or (part.id in blocked and cause is not Cause.PUSH_ANSWER):
            continue
        if reading.status is not part.status:
            moves.append(Move(part.id, part.status, *reading, line.bank_reference, line.reason))
        elif reading.reason != part.reason:
            explained.append((part.id, reading.reason and reading.reason.value))
    Detail.objects.write_reasons(explained)
    move_details(batch, moves, cause=cause, actor=Actor.system(batch.tenant_id), just_read=parts)


def _as_they_are_now(batch: Batch, asked: Sequence[Part], cause: Cause) -> list[Part]:
    # Only the batch's one push puts details in SENDING, so this count shows that none of them has moved since.
    if cause is Cause.PUSH_ANSWER and batch.count_in(_SENDING) == len(asked):
        return [replace(part, status=_SENDING, reason=None) for part in asked]
    return Detail.objects.parts(batch.id, ids={part.id for part in asked})
