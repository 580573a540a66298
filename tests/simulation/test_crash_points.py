"""A clean run of each path records its points. The path is then run again until it has been crashed at every one.

To be quick, a run crashes at each recorded point that it reaches and that is still left. With CRASH_POINTS=alone, every
point gets a run of its own.
"""

import os

import pytest

from tests.simulation.auditor import PAID, SENDING
from tests.simulation.healing import heal
from tests.simulation.office import Office
from tests.simulation.points import AFTER, BEFORE, CALL, Crash
from tests.simulation.world import fresh_world
from tests.support.billing import put_bills
from tests.support.partner import connect

ALONE = os.environ.get("CRASH_POINTS") == "alone"


def paying(world, partner_server):
    """From the callback to the write-back, with the notice, a split line and a payment that takes a query."""
    office = Office(world, stations=1, split_amount=60)
    connect(office.partner, partner_server)
    world.bank.rule(positions=(2, 2), fate="FAIL", times=1)
    order = office.order_bills()
    return office, lambda: office.review(order)


def paying_where_repeats_are_paid(world, partner_server):
    world.bank.behave(drops_repeats_seconds=0, enforces_not_after=False)
    office = Office(world, stations=0)
    order = office.order_payout([70_00, 80_00])
    return office, lambda: office.review(order)


def refreshing(world, partner_server):
    """The stored statuses and snapshots are out of date, so `verify` notices a refresh that is lost."""
    office = _paid_office(world)
    put_bills(list(office.accounts.values()), rents={202607: 120}, pre_rents={202607: 120}, refreshed=False)
    return office, office.refresh


def reversing(world, partner_server):
    office = _paid_office(world)
    serial = world.auditor.claims()[0].serial
    world.bank.rule(operation="reverse", fault="LOSE_ANSWER", times=1)

    def reverse():
        if reversal := office.propose_reversal([serial]):
            office.decide_reversal(reversal.id)

    return office, reverse


def reconciling(world, partner_server):
    """Only the statement tells that one payment was made, and that the other came back."""
    world.bank.rule(positions=(1, 1), telling="SILENT", times=1)
    office = _paid_office(world)
    world.bank.return_payments([world.auditor.claims()[1].serial])
    return office, lambda: (office.fetch_statement(), office.upload_results())


def _paid_office(world):
    office = Office(world)
    office.review(office.order_bills())
    world.work()
    return office


def run(path, partner_server, fault):
    """Returns what the payees have in the end."""
    with fresh_world() as world:
        office, begin = path(world, partner_server)
        world.fault = fault
        begin()
        _work_until_only_waits_are_left(world)
        findings = heal(office, patience=())
        assert (findings, world.errors) == ({}, []), "\n".join(world.trace)
        return world.auditor.received()


def _work_until_only_waits_are_left(world):
    for wait_seconds in (20, 0):
        world.work()
        while world.tasks_running():
            world.outlast_leases()
            world.work()
        world.advance(wait_seconds)


@pytest.mark.parametrize(
    ("path", "calls"),
    [
        (paying, {"notices", "balance", "submit", "query"}),
        (paying_where_repeats_are_paid, {"balance", "submit"}),
        (refreshing, set()),
        (reversing, {"reverse", "query-reversals"}),
        (reconciling, {"statement"}),
    ],
)
def test_a_crash_on_either_side_of_any_commit_or_call_changes_nothing_for_the_payees(db, partner_server, path, calls):
    recorded = set()
    received = run(path, partner_server, recorded.add)
    for side in (BEFORE, AFTER):
        assert {point.what for point in recorded if (point.kind, point.side) == (CALL, side)} >= calls

    left, runs = set(recorded), 0
    while left:
        crashed = []

        def crash_once_at_each(point, crashed=crashed):
            if point in left and not (ALONE and crashed):
                left.remove(point)
                crashed.append(point)
                raise Crash

        assert run(path, partner_server, crash_once_at_each) == received, crashed
        assert crashed, f"These points of the clean run were not reached again: {left}"
        runs += 1
    print(f"{path.__name__}: crashed at {len(recorded)} points in {runs} runs")


def test_a_dead_workers_task_is_done_after_one_lease_and_one_sweep(db):
    with fresh_world() as world:
        office = Office(world)
        office.review(office.order_bills())
        world.fault = _crash_after_submitting
        world.work()
        assert ({claim.status for claim in world.auditor.claims()}, world.tasks_running()) == ({SENDING}, True)

        world.outlast_leases()
        world.work()

        assert {claim.status for claim in world.auditor.claims()} <= PAID


def _crash_after_submitting(point):
    if (point.what, point.side) == ("submit", AFTER):
        raise Crash
