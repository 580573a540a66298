import pytest

from sandbox.drills.definition import Rehearsal
from sandbox.drills.half_run import HALF_RUN, Script
from sandbox.stack import throwaway_stack
from tests.support.commands import run_command


@pytest.mark.stack
def test_the_broken_payroll_ends_with_nobody_paid_twice_and_nothing_lost(db):
    report = HALF_RUN.run(Rehearsal(5000, 1, throwaway_stack))
    assert report["statesAtPause"] == {"PAY_SUCCESS": 3700, "PUSH_PAY_FAIL": 70, "SUSPENDED": 30, "WAIT_PUSH": 1200}
    assert report["states"] == {"PAY_SUCCESS": 4819, "CLOSED": 80, "REFUNDED": 1, "CANCELLED": 100}
    assert (report["doublePayments"], report["lostPayments"], report["findings"]) == (0, 0, [])
    assert report["checks"] == {"counts": True, "total": True, "bank": True}
    assert (report["earlierBatchesUntouched"], report["passed"]) == (True, True)


def test_the_script_scales_to_the_full_payroll():
    expected = {"PAY_SUCCESS": 481_900, "CLOSED": 8000, "REFUNDED": 100, "CANCELLED": 10_000}
    assert Script.scaled_to(500_000).expected_at_end == expected


@pytest.mark.parametrize("lines", [0, 4999, 505_000])
def test_a_size_that_does_not_scale_is_refused_before_anything_starts(lines):
    assert run_command("drill", "half-run", "--lines", lines)[0] == 2
