import pytest

from asynctasks.jobs.definition import find_job
from asynctasks.jobs.schedules import change_schedule
from asynctasks.models import Task
from sandbox import paying
from sandbox.data.billing import Shape, write_billing_files
from sandbox.stack import throwaway_stack

MONTH = 202608


@pytest.mark.stack
def test_a_verdict_that_arrives_while_valkey_is_down_is_answered_and_paid_when_it_is_back(db):
    with throwaway_stack(private_servers=True) as stack:
        change_schedule(find_job("sweep"), every_seconds=1, actor=stack.actor)
        expected = write_billing_files(stack.folder / "files", Shape(MONTH, accounts=5))
        paying.import_folder(stack, stack.folder / "files", month=MONTH)
        stack.connect_sandbox()
        order = paying.order_bills(stack, paying.partner_ids(stack)[0], MONTH)
        paying.wait_until_idle(stack)

        stack.servers.valkey.stop()
        paying.approve(stack, order)
        assert Task.objects.unfinished().filter(order_id=order["id"]).exists()
        assert stack.bank.totals().payments == 0

        stack.servers.valkey.start()
        paying.wait_until_idle(stack, seconds=120)
        bank = stack.bank.totals()
        assert (bank.payments, bank.paid_fen) == (expected.lines, expected.amount_fen)
        assert stack.admin.get(f"payment-orders/{order['id']}")["status"] == "PAID"
