import pytest

from sandbox.drills.chaos import CHAOS
from sandbox.drills.definition import Rehearsal
from sandbox.stack import throwaway_stack
from tests.support.commands import run_command


@pytest.mark.stack
def test_an_order_is_paid_exactly_once_while_processes_servers_and_connections_fail(db):
    report = CHAOS.run(Rehearsal(400, 1, throwaway_stack))
    assert report["states"] == {"PAY_SUCCESS": 400}
    assert (report["doublePayments"], report["lostPayments"], report["findings"]) == (0, 0, [])
    assert [name for name, holds in report["checks"].items() if not holds] == []
    assert sum(report["faults"].values()) >= 20
    assert {"killWorker", "freezeChild", "crashPostgres", "flushValkey", "bankLoseAnswer"} <= report["faults"].keys()
    assert report["resumption"]["longestSeconds"] is not None
    assert report["passed"]


@pytest.mark.parametrize("lines", [0, 396, 401, 500_004])
def test_a_size_that_the_drill_cannot_make_is_refused_before_anything_starts(lines):
    assert run_command("drill", "chaos", "--lines", lines)[0] == 2
