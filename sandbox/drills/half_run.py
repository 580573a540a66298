"""The broken payroll: fifty batches go out one at a time, and the thirty-eighth goes wrong."""

from dataclasses import dataclass
from datetime import date, timedelta

from django.db.models import Max

from core.clock import current_month
from core.errors import InvalidInput
from core.installation import serial_prefix
from sandbox import paying
from sandbox.client import Document
from sandbox.data.payouts import write_payout_file
from sandbox.drills import witness
from sandbox.drills.definition import Drill, Rehearsal
from sandbox.stack import Stack
from sandbox.waiting import SandboxFailure, wait_until
from treasury.models import Batch, BatchStep
from treasury.rules import serials
from treasury.rules.states import DetailStatus, HandleStatus

BATCHES = 50
BROKEN_BATCH = 38
LINES_STEP = 5000
MAX_LINES = BATCHES * serials.MAX_BATCH_SIZE
COMPANY_NO = "C001"
COMPANIES = f"""company_no,company_name,pay_account_number,pay_account_name,pay_open_bank
{COMPANY_NO},晴川新能源有限公司,755900001234567,晴川新能源有限公司,招商银行深圳分行
"""


@dataclass(frozen=True)
class Script:
    """In the broken batch the bank refuses the first lines, silently pays the next, and silently fails the rest."""

    batch_size: int
    refused: int
    silently_paid: int
    silently_failed: int
    reversed: int

    @classmethod
    def scaled_to(cls, lines: int) -> "Script":
        if lines % LINES_STEP or not LINES_STEP <= lines <= MAX_LINES:
            raise InvalidInput(
                "--lines must be a multiple of {step}, up to {most}.", code="bad_usage", step=LINES_STEP, most=MAX_LINES
            )
        return cls.for_batches_of(lines // BATCHES)

    @classmethod
    def for_batches_of(cls, size: int) -> "Script":
        return cls(*(percent * size // 100 for percent in (100, 70, 20, 10, 1)))

    @property
    def expected_at_pause(self) -> dict[str, int]:
        return {
            "PAY_SUCCESS": (BROKEN_BATCH - 1) * self.batch_size,
            "PUSH_PAY_FAIL": self.refused,
            "SUSPENDED": self.silently_paid + self.silently_failed,
            "WAIT_PUSH": (BATCHES - BROKEN_BATCH) * self.batch_size,
        }

    @property
    def expected_at_end(self) -> dict[str, int]:
        return {
            "PAY_SUCCESS": (BATCHES - 2) * self.batch_size + self.silently_paid - self.reversed,
            "CLOSED": self.refused + self.silently_failed,
            "REFUNDED": self.reversed,
            "CANCELLED": self.batch_size,
        }


def rehearse(rehearsal: Rehearsal) -> Document:
    script, say = Script.scaled_to(rehearsal.lines), rehearsal.say
    with rehearsal.open_stack(environment={"PAYMENT_BATCH_SIZE": str(script.batch_size)}) as stack:
        first_day = stack.bank.today()
        say(f"Ordering a payroll of {rehearsal.lines:,} lines")
        order = order_payroll(stack, rehearsal.lines, rehearsal.seed)
        say("Paying, until the breaker pauses the run")
        run_until_broken(stack, order, script)
        states_at_pause = witness.count_states()
        last_step_id = BatchStep.objects.aggregate(last=Max("id"))["last"]
        say("Settling the unknown payments from the day's result file")
        _import_results(stack, first_day)
        say("Closing the failures, reversing a few payments, cancelling the last batch and resuming the rest")
        _recover(stack, order, script)
        say("Checking against the bank's statement and journal")
        stack.treasurer.post("statements/fetch")
        paying.wait_until_idle(stack)
        checks = stack.treasurer.get(f"payment-orders/{order['id']}/checks")
        touched = BatchStep.objects.filter(id__gt=last_step_id, batch__batch_index__lt=BROKEN_BATCH).exists()
        faults = {
            "refused": script.refused,
            "silentlyPaid": script.silently_paid,
            "silentlyFailed": script.silently_failed,
        }
        report = witness.report(stack, faults)
    as_scripted = (states_at_pause, report["states"]) == (script.expected_at_pause, script.expected_at_end)
    return {
        "statesAtPause": states_at_pause,
        **report,
        "checks": {name: checks[name]["holds"] for name in ("counts", "total", "bank")},
        "earlierBatchesUntouched": not touched,
        "passed": report["passed"] and as_scripted and checks["hold"] and not touched,
    }


def order_payroll(stack: Stack, lines: int, seed: int) -> Document:
    companies, payroll = stack.folder / "companies.csv", stack.folder / "payroll.csv"
    companies.write_text(COMPANIES, encoding="utf-8")
    paying.import_file(stack, "companies", companies)
    stack.connect_sandbox(maxInFlight=1)
    write_payout_file(payroll, lines, seed=seed)
    return paying.order_payout(stack, payroll, COMPANY_NO, current_month())


def run_until_broken(stack: Stack, order: Document, script: Script, company_no: str = COMPANY_NO) -> None:
    broken, last_paid = _batch_no(order, BROKEN_BATCH, company_no), script.refused + script.silently_paid
    stack.bank.rule(batch_no=broken, positions=[1, script.refused], fate="REFUSE")
    stack.bank.rule(batch_no=broken, positions=[script.refused + 1, last_paid], telling="SILENT")
    stack.bank.rule(batch_no=broken, positions=[last_paid + 1, script.batch_size], telling="SILENT", fate="FAIL")
    paying.approve(stack, order)

    def nothing_moves() -> bool:
        paying.require_no_trouble(stack)
        batches = Batch.objects.filter(order_id=order["id"]).exclude(handle_status=HandleStatus.BUILDING)
        moving = batches.sendable() | batches.holding([DetailStatus.SENDING])
        return batches.count() == BATCHES and not moving.exists()

    wait_until(nothing_moves, "the run to stop", seconds=paying.LONGEST_STEP_SECONDS)


def _import_results(stack: Stack, first_day: date) -> None:
    """Two files, if the run went past the bank's midnight."""
    for days in range((stack.bank.today() - first_day).days + 1):
        results = stack.bank.write_result_file(stack.folder / "results.csv", first_day + timedelta(days))
        statement = stack.treasurer.upload("statements/upload", results)
        stack.treasurer.wait_for_task({"id": statement["taskId"]}, seconds=paying.LONGEST_STEP_SECONDS)
        if error := stack.treasurer.get(f"statements/{statement['id']}")["error"]:
            raise SandboxFailure("The result file was refused: {cause}", cause=error)


def _recover(stack: Stack, order: Document, script: Script) -> None:
    _act(stack, order, "close", "Reported to the employer")
    broken = _batch_no(order, BROKEN_BATCH)
    mistaken = [serials.serial_no(broken, script.refused + n) for n in range(1, script.reversed + 1)]
    reversal = stack.treasurer.post("reversals", {"serials": mistaken, "reason": "These people had left"})
    stack.second_treasurer.post(f"reversals/{reversal['id']}/confirm", {"reason": "Checked with the employer"})
    _act(stack, order, "cancel", "The employer withdrew it", batchNos=[_batch_no(order, BATCHES)])
    _act(stack, order, "resume", "The bank works again")
    paying.wait_until_idle(stack)


def _act(stack: Stack, order: Document, action: str, reason: str, **choice: list[str]) -> None:
    preview = stack.treasurer.post("payment-actions", {"action": action, "orderId": order["id"], **choice})
    if task := stack.treasurer.post(f"payment-actions/{preview['id']}/confirm", {"reason": reason})["task"]:
        stack.treasurer.wait_for_task(task)


def _batch_no(order: Document, index: int, company_no: str = COMPANY_NO) -> str:
    return serials.batch_no(
        serial_prefix(), order["orderNo"], order["dataVersion"], order["submitRound"], company_no, index
    )


HALF_RUN = Drill("half-run", "a payroll that breaks at batch 38 of 50", LINES_STEP, rehearse)
