"""The auditor can fail: each story ends well, and ends badly once one protection is taken out of the product."""

from contextlib import suppress

import pytest

from asynctasks.models import Task
from asynctasks.models.lifecycle import Requests, TaskManager
from asynctasks.states import TaskStatus
from asynctasks.types import FencedOut
from payments.orders.models.locks import BillLockManager
from payments.orders.tasks import APPLY_VERDICT, SIDE_EFFECT
from tests.simulation.healing import heal
from tests.simulation.office import RENT_FEN, Office
from tests.simulation.points import AFTER, Crash
from tests.simulation.world import fresh_world
from treasury.paying import pushing
from treasury.paying.tasks import APPLY_SELECTION, PUSH
from treasury.rules import recheck
from treasury.rules.states import DetailStatus, Reason


def a_stale_worker_wakes_with_an_old_refusal(world):
    """It learns that the bank took nothing, and freezes. By the time it says so, another payment has gone out."""
    world.bank.behave(drops_repeats_seconds=0, enforces_not_after=False)
    office = Office(world)
    order = _built(office)
    second = world.auditor.claims()[1].serial
    office.control("pause", order.id, [second])
    world.bank.rule(fault="BUSY", times=1)

    def freeze():
        world.outlast_leases()
        world.work(PUSH)
        office.control("resume", order.id, [second])
        world.work(APPLY_SELECTION)
        _after_next_submit(world, _crash)
        world.work(PUSH)

    _after_next_submit(world, freeze)
    world.work(PUSH)
    return office


def two_people_order_the_same_bills(world):
    office = Office(world)
    world.bank.rule(fate="PAY_LATER")
    for order in filter(None, [office.order_bills(), office.order_bills()]):
        office.review(order)
    world.work()
    return office


def the_bank_pays_and_its_answer_never_comes(world):
    office = Office(world, timeoutSeconds=0.5)
    _built(office)
    world.bank.rule(delay_seconds=1, times=1)
    world.work()
    return office


def a_bill_is_paid_by_cheque_while_its_batch_waits(world):
    office = Office(world)
    _built(office)
    office.pay_offline("S1", 202607, RENT_FEN)
    return office


def no_fence(patch):
    end = TaskManager.end

    def end_or_go_on(*args):
        with suppress(FencedOut):
            end(*args)

    patch.setattr(TaskManager, "fence", lambda *args: Requests(stop=False, cancel=False))
    patch.setattr(TaskManager, "renew", lambda *args: None)
    patch.setattr(TaskManager, "end", end_or_go_on)


def no_live_lock(patch):
    objection = recheck._objection
    patch.setattr(BillLockManager, "reserve", lambda *args: None)
    patch.setattr(recheck, "_objection", lambda *args: None if (why := objection(*args)) is Reason.LOCK_LOST else why)


def a_timeout_is_a_failure(patch):
    moves_to = pushing.moves_to

    def guess(target, parts, reason=None):
        return moves_to(DetailStatus.PUSH_PAY_FAIL if reason is Reason.NO_ANSWER else target, parts, reason)

    patch.setattr(pushing, "moves_to", guess)


def no_recheck_at_sending(patch):
    patch.setattr(pushing, "objections", lambda *args: {})


@pytest.mark.parametrize(
    ("story", "take_away", "reported"),
    [
        (a_stale_worker_wakes_with_an_old_refusal, no_fence, {"guessed outcome", "double payment"}),
        (two_people_order_the_same_bills, no_live_lock, {"sent what was not owed", "double payment"}),
        (the_bank_pays_and_its_answer_never_comes, a_timeout_is_a_failure, {"guessed outcome", "double payment"}),
        (a_bill_is_paid_by_cheque_while_its_batch_waits, no_recheck_at_sending, {"sent what was not owed"}),
    ],
)
def test_the_auditor_reports_what_a_protection_prevents(db, story, take_away, reported):
    with fresh_world() as world:
        assert heal(story(world), patience=()) == {}
    with fresh_world() as world:
        take_away(world.patch)
        assert heal(story(world), patience=()).keys() >= reported


def test_the_auditor_reports_a_payment_that_is_dropped_without_a_word(db):
    with fresh_world() as world:
        office = Office(world)
        _built(office)
        Task.objects.filter(task_type=PUSH.name).update(task_status=TaskStatus.CANCELLED.value, finished_at=world.now)
        assert heal(office, patience=()).keys() >= {"lost payment", "stuck"}


def _built(office):
    office.review(order := office.order_bills())
    office.world.work(APPLY_VERDICT, SIDE_EFFECT)
    return order


def _after_next_submit(world, happens):
    def at_point(point):
        if (point.what, point.side) == ("submit", AFTER):
            world.fault = lambda point: None
            happens()

    world.fault = at_point


def _crash():
    raise Crash
