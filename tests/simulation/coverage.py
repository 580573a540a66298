"""What a set of seeds must have done, so that a pass is not that of a world in which nothing happens."""

from sandbox.bank.script import Fate, Fault, Telling
from treasury.rules.states import Cause, DetailStatus

FEW_SEEDS, MANY_SEEDS = 8, 100

_IN_FEW = [
    *(f"crash {side} commit" for side in ("before", "after")),
    *("stale worker fenced out", "wake-up lost", "wake-up repeated"),
    *("order bills", "order payout", "approve", "re-issue", "payments", "debts held to the end"),
    *(f"state {name}" for name in ("PAY_SUCCESS", "PAY_FAIL", "SUSPENDED", "WAIT_QUERY", "CLOSED")),
    *(f"moved by {cause}" for cause in (Cause.PUSH_ANSWER, Cause.QUERY_ANSWER)),
]
_IN_MANY = [
    *(f"{fault} {side} call" for fault in ("crash", "freeze") for side in ("before", "after")),
    *("freeze after commit", "callback repeated", "Kafka message repeated", "partner misbehaves"),
    *(f"bank {each}" for each in (*Fault, *Fate, *Telling) if each not in (Fate.PAY, Telling.TRUTH)),
    *(f"bank drops repeats: {a}, enforces notAfter: {b}" for a in (True, False) for b in (True, False)),
    *("late request arrives", "bank returns", "fetch statement", "upload results"),
    *(f"import {kind}" for kind in ("accounts", "bills", "partner-bills", "offline-payments")),
    *("reject", "resubmit", "refresh", "hold", "cancel order", "cancel", "pause", "resume", "settle by hand"),
    *(f"state {status.name}" for status in DetailStatus),
    *(f"moved by {cause}" for cause in Cause if cause not in (Cause.RESTORE, Cause.BREAK_RESOLVED, Cause.QUERY_LIMIT)),
    *(f"reason {why}" for why in ("NEVER_RECEIVED", "ACCOUNT_ON_HOLD", "PAYEE_CHANGED", "OVER_LIMIT")),
    *(f"attention {kind}" for kind in ("unknown_payments", "failed_payments", "held_lines", "paused_order")),
    "attention open_breaks",
]


def expected_events(seed_count):
    return (_IN_FEW if seed_count >= FEW_SEEDS else []) + (_IN_MANY if seed_count >= MANY_SEEDS else [])
