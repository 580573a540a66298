"""The outcome of a drill, counted from our rows and from the bank's own journal."""

import resource
import sys
from collections.abc import Mapping

from django.db.models import Count

from asynctasks.verify import verify
from core.money import to_fen
from sandbox.client import Document
from sandbox.stack import Stack
from treasury.models import Batch, Detail
from treasury.rules.states import PAID, UNSETTLED, DetailStatus


def count_states() -> dict[str, int]:
    counted = Detail.objects.values_list("status").annotate(count=Count("id")).order_by("status")
    return {DetailStatus(status).name: count for status, count in counted}


def report(stack: Stack, faults: Mapping[str, int]) -> Document:
    double_payments, lost_payments = _compare_with_journal(stack)
    findings = [finding.as_json() for finding in verify(stack.actor.tenant_id)]
    peaks = {**stack.peak_rss_mb(), "drill": _own_peak_rss_mb()}
    return {
        "states": count_states(),
        "doublePayments": double_payments,
        "lostPayments": lost_payments,
        "faults": dict(faults),
        "findings": findings,
        "peakRssMb": max(peaks.values()),
        "peakRssMbByProcess": peaks,
        "passed": not (double_payments or lost_payments or findings),
    }


def _compare_with_journal(stack: Stack) -> tuple[int, int]:
    """Double: the bank paid a serial again, or paid what we hold as unpaid and so would pay again.

    Lost: we hold it as paid and the payee does not have that amount, or it never reached a final state.
    """
    double = lost = 0
    with_payee: dict[str, int] = {}  # by serial: a digest of the card and the amount
    for entry in stack.bank.journal():
        if entry.type == "PAYMENT":
            double += entry.serial in with_payee
            with_payee[entry.serial] = hash((entry.card, entry.amount_fen))
        else:
            with_payee[entry.serial] = 0
    for batch_id in Batch.objects.values_list("id", flat=True):
        details = Detail.objects.in_batch(batch_id).values_list("serial", "status", "line__payee_card", "amount")
        for serial, status, card, amount in details:
            if status in PAID:
                lost += with_payee.pop(serial, 0) != hash((card, to_fen(amount)))
            elif status in UNSETTLED:
                lost += 1
                with_payee.pop(serial, None)
    return double + sum(map(bool, with_payee.values())), lost


def _own_peak_rss_mb() -> int:
    units_per_mb = 2**20 if sys.platform == "darwin" else 2**10
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // units_per_mb
