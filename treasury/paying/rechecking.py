"""Gathers the facts for the recheck, and holds back the details that fail it."""

from collections import Counter
from collections.abc import Mapping, Sequence

from core.access import Actor
from payments.billing.models import AccountGuard
from payments.rules.scopes import account_of
from treasury.models import Batch, Break, facts
from treasury.models.details import Part
from treasury.moves import Move, move_details
from treasury.rules.recheck import Facts, Payable, recheck
from treasury.rules.states import OPEN, PAID, Cause, DetailStatus, Reason


def objections(tenant_id: int, parts: Sequence[Part], lines: Mapping[int, Payable]) -> dict[int, Reason]:
    """The details that must not be sent, by id. The answer holds for as long as the account guards do."""
    own_lines = [lines[line_id] for line_id in {part.line_id for part in parts}]
    payout_roots = {line.root_line_id for line in own_lines if line.root_line_id and line.scope_id is None}
    scope_ids = [line.scope_id for line in own_lines if line.scope_id]
    root_line_ids = [line.root_line_id or line.id for line in own_lines]
    broken_scopes, broken_root_lines = Break.objects.blocked(
        tenant_id, scope_ids=scope_ids, root_line_ids=root_line_ids
    )
    known = Facts(
        bills=facts.bill_facts(scope_ids),
        committed_fen=_committed_fen(parts, lines),
        original_fen={line.id: line.fen for line in facts.lines_by_id(payout_roots).values()},
        broken_scopes=broken_scopes,
        broken_root_lines=broken_root_lines,
    )
    return recheck(((part.id, lines[part.line_id], part.fen) for part in parts), known)


def fit_to_repeat(tenant_id: int, parts: Sequence[Part]) -> tuple[list[Part], Mapping[int, Payable]]:
    """Those of a batch's open details that may go out a second time, with their lines. Locks the account guards.

    A bank that has acknowledged a serial and now misses it has lost the very record that would drop the repeat.
    """
    parts = [part for part in parts if not part.taken]
    AccountGuard.objects.lock({account_of(part.scope_id) for part in parts if part.scope_id})
    lines = facts.lines_by_id({part.line_id for part in parts})
    objected = objections(tenant_id, parts, lines)
    return [part for part in parts if part.id not in objected], lines


def hold_back(batch: Batch, parts: Sequence[Part], reasons: Mapping[int, Reason]) -> None:
    held = [part for part in parts if part.id in reasons]
    if not held:
        return
    moves = [Move(part.id, part.status, DetailStatus.CANCELLED, reasons[part.id]) for part in held]
    move_details(batch, moves, cause=Cause.RECHECK, actor=Actor.system(batch.tenant_id))


def _committed_fen(parts: Sequence[Part], lines: Mapping[int, Payable]) -> dict[int, int]:
    """Money that other details already hold against each line's limit.

    Only a split line or a follow-up has such details: a bill's lock is not released before all parts are settled.
    """
    related = [lines[part.line_id] for part in parts if part.part_count > 1 or lines[part.line_id].root_line_id]
    line_by_root = {line.root_line_id or line.id: line for line in related}
    own_ids = {part.id for part in parts} if related else set()
    committed: Counter[int] = Counter()
    for root_id, detail_id, status, fen in facts.chain_details(line_by_root):
        line = line_by_root[root_id]
        # What is paid on a bill is already in its results.
        if detail_id not in own_ids and (status in OPEN or (status in PAID and line.scope_id is None)):
            committed[line.id] += fen
    return committed
