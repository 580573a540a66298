"""A fetch can be cancelled at any step. What it has stored by then is still matched."""

import pytest

from asynctasks.controls import control_task
from tests.support.commands import run_command
from tests.support.statements import findings, sent_order, states, treasurer
from tests.support.treasury import run_tasks
from treasury.models import BankStatement
from treasury.reconciliation import fetching, importing
from treasury.reconciliation.fetching import request_statements


@pytest.mark.parametrize(
    ("cancelled_before", "left", "state", "is_whole"),
    [
        ((fetching, "match_pending"), "MATCHING", "PAY_SUCCESS", True),
        ((importing, "store"), "READING", "SUSPENDED", False),
    ],
)
def test_the_statement_of_a_cancelled_fetch_is_finished(bank, monkeypatch, cancelled_before, left, state, is_whole):
    bank.rule(telling="SILENT")
    sent_order(bank, 1)
    (task_id,) = request_statements(actor=treasurer())
    go_on = getattr(*cancelled_before)

    def cancel_first(*arguments):
        control_task("cancel", task_id, actor=treasurer())
        go_on(*arguments)

    with monkeypatch.context() as patch:
        patch.setattr(*cancelled_before, cancel_first)
        run_tasks()
    assert BankStatement.objects.get().status == left

    run_command("run_job", "sweep")
    run_tasks()

    statement = BankStatement.objects.get()
    assert (statement.status, states(), findings()) == ("DONE", [state], [])
    assert (statement.period_to is not None, statement.warnings == []) == (is_whole, is_whole)
