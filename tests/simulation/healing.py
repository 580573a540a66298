"""The faults have stopped. People do what the attention list asks and nothing else, and everything must settle."""

from asynctasks.attention import attention_list
from asynctasks.controls import control_task
from asynctasks.models import Task
from asynctasks.verify import verify
from payments.billing.account_actions import note_recovery
from payments.billing.models import Overpayment
from payments.notices.resending import resend_notice
from payments.orders import follow_ups
from payments.orders.models import BillLock, Order, OrderLine
from payments.orders.offline import mark_failed
from payments.orders.requests import ReissueRequest
from payments.orders.resubmission import resubmit_order
from payments.rules.order_states import LeftOutReason
from tests.simulation.auditor import OPEN, PAID
from tests.simulation.office import REASON, debt_of
from treasury.cancellation import cancel_order
from treasury.models import Break, Detail
from treasury.models.approvals import Decision, SettledAs
from treasury.reconciliation import settling
from treasury.reconciliation.explaining import decide_explanation, propose_explanation
from treasury.reconciliation.resolving import chosen_breaks, explaining_takes_two, resolve_breaks
from treasury.rules.breaks import Resolution
from treasury.rules.states import DetailStatus

MAX_ROUNDS = 25
DAY = 86400
# These only tell people something, and leave the list by themselves.
NEWS = {"reversal_refused"}


def heal(office, *, patience=(900, DAY)):
    """Returns the auditor's findings, with those of `verify`. `patience` is the waits before anyone looks."""
    world = office.world
    world.fault = lambda point: None
    world.note("the faults stop")
    for command in ("clear-rules", "release-held", "settle"):
        world.tell_bank(command)
    world.outlast_leases()
    for seconds in patience:
        world.work()
        world.advance(seconds)
    items = _work_through_the_list(office)
    findings = world.auditor.conclude()
    for item in items:
        findings.setdefault("stuck", f"the attention list still has {item.kind}: {item.message}")
    for finding in verify(world.tenant_id):
        findings.setdefault(f"verify {finding.rule}", str(finding.as_json()))
    return findings


def _work_through_the_list(office):
    world = office.world
    for round_no in range(MAX_ROUNDS):
        world.work()
        items = [item for item in attention_list(office.maker) if item.kind not in NEWS]
        for item in sorted(items, key=lambda item: (item.kind, item.key)):
            world.note(f"attention {item.kind}", item.key)
            ACTIONS.get(item.kind, _wait)(office, item)
        if round_no == 0:  # The night's statement is all that tells of returns.
            world.advance(DAY)
            world.tick("reconcile")
        if world.due_tasks():
            continue
        waiting = Task.objects.unfinished().order_by("next_execute_time").first()
        if not waiting and not items:
            break
        if waiting:
            world.advance(max((waiting.next_execute_time - world.now).total_seconds(), 60))
            world.tick("sweep")
    return items


def _wait(office, item):
    """For a task that waits for something which is on the list too."""


def _approve(office, item):
    office.review(Order.objects.get(id=item.subject_id))


def _resubmit(office, item):
    """Or cancel, as the item also offers, if its bills have left nothing to order. That gives up no debt."""
    if not office.world.request("resubmit", resubmit_order, item.subject_id, actor=office.maker):
        office.world.request("cancel order", cancel_order, item.subject_id, reason=REASON, actor=office.maker)


def _fail_offline_lines(office, item):
    order = Order.objects.get(id=item.subject_id)
    if lines := list(OrderLine.objects.current(order).approved_for_payment().filter(result=None)):
        office.book.given_up |= set(map(debt_of, lines))
        line_nos = [line.line_no for line in lines]
        office.world.request("fail lines", mark_failed, order.id, line_nos, reason=REASON, actor=office.maker)


def _resend_notice(office, item):
    office.world.request("resend notice", resend_notice, item.subject_id, reason=REASON, actor=office.maker)


def _retry_task(office, item):
    office.world.request("retry task", control_task, "retry", item.subject_id, actor=office.maker)


def _resume(office, item):
    unsent = Detail.objects.filter(batch__order_id=item.subject_id, status=DetailStatus.WAIT_PUSH)
    if serials := list(unsent.values_list("serial", flat=True)):
        office.control("resume", item.subject_id, serials)


def _confirm_reversal(office, item):
    office.decide_reversal(item.subject_id)


def _confirm_settlement(office, item):
    decide = (settling.decide_settlement, item.subject_id)
    if not office.world.request("settle by hand", *decide, Decision.CONFIRMED, reason=REASON, actor=office.checker):
        office.world.request("decline settlement", *decide, Decision.DECLINED, reason=REASON, actor=office.checker)


def _confirm_explanation(office, item):
    decide = (decide_explanation, item.subject_id)
    if not office.world.request(
        "confirm explanation", *decide, Decision.CONFIRMED, reason=REASON, actor=office.checker
    ):
        office.world.request("decline explanation", *decide, Decision.DECLINED, reason=REASON, actor=office.checker)


def _note_recovery(office, item):
    for scope in Overpayment.objects.unnoted().filter(id=item.key.partition(":")[0]).values_list("id", flat=True):
        office.world.request("note recovery", note_recovery, scope, REASON, actor=office.maker)


def _settle_unknown(office, item):
    unknown = Detail.objects.filter(batch__order_id=item.subject_id, status=DetailStatus.SUSPENDED)
    for detail in unknown.order_by("id"):
        _settle_on_the_banks_letter(office, detail.serial)


def _settle_on_the_banks_letter(office, serial):
    """The bank says in writing that it has paid, or that it has not and never will."""
    world = office.world
    world.tell_bank("void", [serial])
    outcome = SettledAs.PAID if world.auditor.held_by_payees().get(serial) else SettledAs.FAILED

    def propose():
        preview = settling.preview_settlement(outcome, actor=office.maker, serials=[serial])
        return settling.propose_settlement(preview, outcome, actor=office.maker, reason=REASON)

    world.request("propose settlement", propose)


def _resolve_breaks(office, item):
    world = office.world
    for each in Break.objects.unresolved().filter(batch_no=item.key).select_related("detail").order_by("id"):
        world.note(f"break {each.kind}")
        detail = each.detail
        payee_has_it = detail and world.auditor.held_by_payees().get(detail.serial)
        if detail and (detail.status in OPEN or (detail.status in PAID and not payee_has_it)):
            _settle_on_the_banks_letter(office, detail.serial)
        elif explaining_takes_two(chosen := chosen_breaks(actor=office.maker, break_ids=[each.id])):
            world.request("propose explanation", propose_explanation, chosen, reason=REASON, actor=office.maker)
        else:
            world.request("explain", resolve_breaks, chosen, Resolution.EXPLAINED, reason=REASON, actor=office.maker)


def _pay_what_is_still_owed(office, item):
    """Mend, order or re-issue, then close. A line that cannot be re-issued yet keeps the item on the list."""
    order = Order.objects.get(id=item.subject_id)
    for station in office.accounts:
        if office.debts_of(station) & office.book.on_hold:
            office.hold(station, False)
    preview = follow_ups.preview_reissue(order.id, ReissueRequest(), actor=office.maker)
    lines = OrderLine.objects.current(order).approved_for_payment()
    bills = list(lines.exclude(scope_id=None).values_list("scope_id", flat=True))
    in_another_order = preview.left_out and BillLock.objects.filter(scope_id__in=bills).exists()
    if preview.count:
        office.reissue(order.id)
    if in_another_order or preview.left_out[LeftOutReason.OPEN_BREAK] or lines.filter(result=None).exists():
        return
    if preview.left_out and bills:
        office.order_bills(scope_ids=bills)
    office.control("close", order.id)


ACTIONS = {
    "order_awaits_approval": _approve,
    "order_rejected": _resubmit,
    "order_awaits_offline_payment": _fail_offline_lines,
    "undelivered_notice": _resend_notice,
    "exhausted_task": _retry_task,
    "paused_order": _resume,
    "reversal_to_confirm": _confirm_reversal,
    "settlement_to_confirm": _confirm_settlement,
    "explanation_to_confirm": _confirm_explanation,
    "overpaid_bill": _note_recovery,
    "unknown_payments": _settle_unknown,
    "awaiting_results": lambda office, item: office.fetch_statement(),
    "open_breaks": _resolve_breaks,
    "held_lines": _pay_what_is_still_owed,
    "failed_payments": _pay_what_is_still_owed,
}
