"""Batches are planned by one worker, and filled by any."""

import pytest
from django.db import transaction
from hypothesis import given, settings
from hypothesis import strategies as st

from asynctasks.models import Task
from payments.orders.tasks import SIDE_EFFECT
from payments.rules.order_states import PushStatus
from tests.support.orders import approved_payout_order
from tests.support.races import in_background, wait_until_blocked
from tests.support.treasury import batches_of, built, details_of, findings, ledger, states_of
from treasury.cancellation import cancel_order
from treasury.paying import filling
from treasury.paying.tasks import FILL_BATCHES
from treasury.rules.splitting import BatchStart, cut_into_batches, split


@pytest.fixture
def planned(db, clock, drain, settings, monkeypatch):
    """An order of three batches, all still empty, whose build is due."""
    settings.PAYMENT_BATCH_SIZE = 2
    monkeypatch.setattr(filling, "DETAILS_PER_STEP", 2)
    order = approved_payout_order([10, 20, 30, 40, 50])
    with monkeypatch.context() as patch:
        patch.setattr(filling, "fill_some", lambda order_id: 1 / 0)
        drain(SIDE_EFFECT, failures=True)
    clock.advance(minutes=2)
    assert [(batch.planned_count, batch.total_count) for batch in batches_of(order)] == [(2, 0), (2, 0), (1, 0)]
    return order


def test_other_workers_fill_the_batches_and_only_the_build_releases_them(planned, drain):
    assert Task.objects.filter(task_type=FILL_BATCHES.name).count() == 2
    drain(FILL_BATCHES)
    planned.refresh_from_db()
    assert (states_of(planned), planned.push_status) == ({"WAIT_PUSH": 5}, PushStatus.NOT_PUSHED)

    assert built(planned).push_status == PushStatus.PUSHING
    assert [detail.amount for detail in details_of(planned)] == [10, 20, 30, 40, 50]


@pytest.mark.parametrize("filler_dies", [False, True])
def test_the_build_waits_for_a_busy_filler_and_does_what_a_dead_one_left(planned, drain, filler_dies):
    with transaction.atomic():
        assert filling.fill_some(planned.id)
        build = in_background(lambda: drain(SIDE_EFFECT))
        wait_until_blocked()
        transaction.set_rollback(filler_dies)
    assert build.result(30).succeeded == 1
    drain(FILL_BATCHES)

    assert [detail.amount for detail in details_of(planned)] == [10, 20, 30, 40, 50]
    assert findings(planned.tenant_id) == []


def test_a_cancellation_waits_for_a_busy_filler_and_stops_the_others(planned, actor, drain):
    with transaction.atomic():
        assert filling.fill_some(planned.id)
        cancelled = in_background(lambda: cancel_order(planned.id, reason="wrong file", actor=actor))
        wait_until_blocked()
    cancelled.result(30)
    drain(FILL_BATCHES)
    drain()

    assert (states_of(planned), ledger(), findings(planned.tenant_id)) == ({"CANCELLED": 2}, {}, [])


@settings(derandomize=True, max_examples=200, database=None)
@given(st.lists(st.tuples(st.integers(1, 3), st.integers(1, 50)), min_size=1), st.integers(1, 60), st.integers(1, 7))
def test_batches_are_cut_alike_from_whichever_of_them_planning_goes_on(amounts, split_fen, size):
    lines = sorted((company, line_no, fen) for line_no, (company, fen) in enumerate(amounts, 1))
    expected = []
    for company in sorted({line[0] for line in lines}):
        own = [(no, part) for c, no, fen in lines if c == company for part, _ in enumerate(split(fen, split_fen), 1)]
        for index, at in enumerate(range(0, len(own), size), 1):
            expected.append((BatchStart(company, *own[at], index), len(own[at : at + size])))

    assert list(cut_into_batches(lines, BatchStart(0, 0, 1, 0), split_fen=split_fen, size=size)) == expected
    middle = len(expected) // 2
    start = expected[middle][0]
    rest = [line for line in lines if line[:2] >= start[:2]]
    assert list(cut_into_batches(rest, start, split_fen=split_fen, size=size)) == expected[middle:]
