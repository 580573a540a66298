"""A rent order is paid and its partner refreshed, while processes, servers and connections fail around them."""

import math
import random
import signal
import time
from collections import Counter
from collections.abc import Callable
from datetime import timedelta

import httpx
from django.db.models import F, Q
from django.test import override_settings

from asynctasks.jobs.definition import find_job
from asynctasks.jobs.schedules import change_schedule
from asynctasks.models import Task
from asynctasks.states import TaskStatus
from core.api.serializers import camel_case
from core.clock import DbNow, current_month
from core.errors import InvalidInput
from payments.refresh.tasks import BULK_REFRESH
from sandbox import paying
from sandbox.bank.script import Fault
from sandbox.client import Document
from sandbox.data.billing import Expected, Shape, write_billing_files
from sandbox.drills import witness
from sandbox.drills.definition import Drill, Rehearsal
from sandbox.drills.operator import Operator
from sandbox.drills.saboteur import Death, Running, Saboteur
from sandbox.partner.server import Behaviour
from sandbox.stack import Stack
from sandbox.waiting import SandboxFailure, wait_until
from treasury.models import Batch
from treasury.paying.tasks import request_push_roll_up

MIN_LINES, MAX_LINES = 400, 500_000
MONTHS = 4
BATCHES = 100
LEAST_FAULTS = 20
LEASE_SECONDS, SWEEP_SECONDS, RETRY_BASE_SECONDS = 5, 2, 1
BANK_DELAY_SECONDS = 1  # keeps even a small order in flight for the whole storm
PAUSE_SECONDS = (0.2, 0.9)
PHASE_SECONDS = 240  # the most that the storm, or the settling after it, may take
PHASE_SECONDS_PER_LINE = 0.002
ROLL_CALL_SECONDS = 60
LOST_PARTNER_ANSWERS = 2

TWIN_WORKERS = ("payments", "payments-2")
WORKERS = (*TWIN_WORKERS, "bulk")
SCHEDULERS = ("beat", "beat-2")

Strike = Callable[[Saboteur, Running], bool]
STRIKES: list[Strike] = [
    *[Saboteur.kill_worker, Saboteur.freeze_worker, Saboteur.kill_scheduler] * 2,
    *[Saboteur.kill_child, Saboteur.freeze_child] * 3,
    *[Saboteur.crash_postgres, Saboteur.flush_valkey, Saboteur.restart_valkey] * 2,
    Saboteur.freeze_scheduler,
]
BANK_FAULTS = [Fault.LOSE_REQUEST, Fault.LOSE_ANSWER, Fault.HOLD_REQUEST]


def rehearse(rehearsal: Rehearsal) -> Document:
    lines, say = rehearsal.lines, rehearsal.say
    if lines % MONTHS or not MIN_LINES <= lines <= MAX_LINES:
        raise InvalidInput(
            "--lines must be a multiple of {step}, from {least} to {most}.",
            code="bad_usage",
            step=MONTHS,
            least=MIN_LINES,
            most=MAX_LINES,
        )
    environment = {
        "TASK_LEASE_SECONDS": str(LEASE_SECONDS),
        "TASK_RETRY_BASE_SECONDS": str(RETRY_BASE_SECONDS),
        "PAYMENT_BATCH_SIZE": str(math.ceil(lines / BATCHES)),
    }
    with rehearsal.open_stack(environment=environment, doubled={"payments", "beat"}, private_servers=True) as stack:
        change_schedule(find_job("sweep"), every_seconds=SWEEP_SECONDS, actor=stack.actor)
        say(f"Ordering {lines:,} lines of rent")
        order, expected = _order_rent(stack, lines, rehearsal.seed)
        storm = Storm(stack, order, rehearsal)
        say("Paying and refreshing under faults")
        storm.rage()
        say("Letting the work settle")
        settled = storm.settle()
        say("Checking against the bank's journal")
        return _report(storm, expected, settled)


def _order_rent(stack: Stack, lines: int, seed: int) -> tuple[Document, Expected]:
    month, folder = current_month(), stack.folder / "files"
    expected = write_billing_files(folder, Shape(month, accounts=lines // MONTHS, months=MONTHS, seed=seed))
    paying.import_folder(stack, folder, month=month)
    stack.connect_sandbox()
    if (order := paying.order_bills(stack, paying.partner_ids(stack)[0], month)) is None:
        raise SandboxFailure("The drill's bills gave nothing to order.")
    return order, expected


class Storm:
    """The seed fixes the data and the order of the faults. What each one meets depends on timing."""

    def __init__(self, stack: Stack, order: Document, rehearsal: Rehearsal) -> None:
        assert stack.servers
        self.stack, self.order, self.say, self.chance = stack, order, rehearsal.say, random.Random(rehearsal.seed)
        self.phase_seconds = PHASE_SECONDS + rehearsal.lines * PHASE_SECONDS_PER_LINE
        workers, schedulers = ([stack.processes[name] for name in names] for names in (WORKERS, SCHEDULERS))
        self.saboteur = Saboteur(workers, schedulers, stack.servers, self.chance, lease=LEASE_SECONDS)
        self.operator = Operator(stack)
        self.last_deaths: list[Death] = []
        self._partner = f"http://127.0.0.1:{stack.simulators.ports['partner']}"
        self._attended_at = 0.0
        self._bank_faults_armed = 0

    def rage(self) -> None:
        plan: list[Strike | Fault] = [*STRIKES, *BANK_FAULTS]
        self.chance.shuffle(plan)
        self.stack.bank.rule(delay_seconds=BANK_DELAY_SECONDS)
        behaviours = [Behaviour.LOSE_ANSWER] * LOST_PARTNER_ANSWERS
        httpx.post(f"{self._partner}/behaviours", json=behaviours, trust_env=False).raise_for_status()
        paying.approve(self.stack, self.order)
        deadline = time.monotonic() + self.phase_seconds
        try:
            for number, fault in enumerate(plan):
                if number % 4 == 0:
                    self._keep_refreshing()
                self._pause(until_sent=number * BATCHES // (2 * len(plan)) + BATCHES // 4)
                if isinstance(fault, Fault):
                    self._break_a_connection(fault)
                else:
                    self._strike(fault, WORKERS, deadline)
        finally:
            self.saboteur.thaw()
        while self._goes_on(deadline) and (self._bank_faults_waiting() or not self.saboteur.workers_are_back()):
            self._watch()
        # This death stands alone and leaves a twin alive, so that neither a fault nor a restart delays the takeover.
        earlier = len(self.saboteur.deaths)
        self._strike(Saboteur.kill_worker, TWIN_WORKERS, deadline)
        self.last_deaths = self.saboteur.deaths[earlier:]

    def settle(self) -> bool:
        """Heal the bank, and say whether all work ended and the attention list emptied in time."""
        self.stack.bank.clear_rules()
        self.stack.bank.release_held()
        self._keep_refreshing()
        deadline = time.monotonic() + self.phase_seconds
        while time.monotonic() < deadline:
            if self._is_done() and not self.operator.attention():
                return True
            self._watch()
        return False

    def faults(self) -> dict[str, int]:
        """Broken connections are counted by the bank and the partner, who saw them."""
        receipts = httpx.get(f"{self._partner}/receipts", trust_env=False).json()
        at_the_bank = {f"bank_{fault.lower()}": count for fault, count in self.stack.bank.faults().items()}
        counts = {**self.saboteur.hits, **at_the_bank, "partner_lose_answer": min(len(receipts), LOST_PARTNER_ANSWERS)}
        return {camel_case(name): count for name, count in sorted(counts.items())}

    def _strike(self, strike: Strike, among: tuple[str, ...], deadline: float) -> None:
        while self._goes_on(deadline):
            if target := self.saboteur.strike(strike, among):
                self.say(f"  {strike.__name__}, while {target.worker.name} ran {target.task_type}")
                return
            self._watch()

    def _break_a_connection(self, fault: Fault) -> None:
        """The next submission that no earlier fault waits for meets this one."""
        self._bank_faults_armed += 1
        self.stack.bank.rule(fault=fault, nth=self._bank_faults_waiting())

    def _bank_faults_waiting(self) -> int:
        return self._bank_faults_armed - sum(self.stack.bank.faults().values())

    def _goes_on(self, deadline: float) -> bool:
        return time.monotonic() < deadline and not self._is_done()

    def _pause(self, *, until_sent: int) -> None:
        """Cut short once so many batches have gone, or the order would be paid before the faults are over."""
        ends_at = time.monotonic() + self.chance.uniform(*PAUSE_SECONDS)
        while time.monotonic() < ends_at and Batch.objects.exclude(first_push_time=None).count() < until_sent:
            self._watch()

    def _watch(self) -> None:
        """Nothing is started again here: a process that ends by itself fails the drill."""
        for process in self.stack.processes.values():
            process.require_alive()
        time.sleep(0.05)
        if time.monotonic() - self._attended_at > 1:
            soon = Q(retry_count__lt=F("max_retry_count"), next_execute_time__lt=DbNow() + timedelta(seconds=5))
            moving = Task.objects.unfinished().filter(Q(task_status=TaskStatus.RUNNING) | soon)
            self.operator.attend(nothing_moves=not moving.exists())
            self._attended_at = time.monotonic()

    def _keep_refreshing(self) -> None:
        if not Task.objects.unfinished().filter(task_type=BULK_REFRESH.name).exists():
            everything = {"currentMonth": self.order["settlementMonth"], "strategy": "FROM_MONTH"}
            self.stack.maker.post("refreshes", {"partnerId": self.order["partnerId"], **everything})

    def _is_done(self) -> bool:
        return not Task.objects.unfinished().exists() and not Batch.objects.unfinished().exists()


def _report(storm: Storm, expected: Expected, settled: bool) -> Document:
    stack, faults = storm.stack, storm.faults()
    bank = stack.bank.totals()
    checks = {
        "enoughFaults": sum(faults.values()) >= LEAST_FAULTS,
        "settled": settled,
        "bankPaidWhatWasBilled": (bank.payments, bank.paid_fen) == (expected.lines, expected.amount_fen),
        "orderPaid": stack.admin.get(f"payment-orders/{storm.order['id']}")["status"] == "PAID",
        "partnerTold": stack.admin.get(f"payment-orders/{storm.order['id']}/notice")["outcome"] == "DELIVERED",
        "everyProcessWorks": settled and _every_process_works(stack),
    }
    report = witness.report(stack, faults)
    return {
        **report,
        "operatorActions": dict(storm.operator.actions),
        "attention": [item["message"] for item in storm.operator.attention()],
        "unfinishedTasks": list(Task.objects.unfinished().values_list("task_code", flat=True)),
        "resumption": {
            "leaseSeconds": LEASE_SECONDS,
            "sweepSeconds": SWEEP_SECONDS,
            "longestSeconds": _longest_resumption(storm.saboteur.deaths),
            "afterLastFaultSeconds": _longest_resumption(storm.last_deaths),
            "killedTasks": dict(Counter(death.lost.task_type for death in storm.saboteur.deaths)),
        },
        "checks": checks,
        "passed": report["passed"] and all(checks.values()),
    }


def _longest_resumption(deaths: list[Death]) -> float | None:
    waits = [round(seconds, 1) for death in deaths if (seconds := death.seconds_to_resume()) is not None]
    return max(waits, default=None)


def _every_process_works(stack: Stack) -> bool:
    """A twin would hide a process that lives and has gone deaf, so each worker and scheduler must manage alone."""
    for resting in zip(TWIN_WORKERS, SCHEDULERS, strict=True):
        try:
            for name in resting:
                stack.processes[name].send(signal.SIGSTOP)
            with override_settings(KICKS_ENABLED=False):
                request_push_roll_up(Batch.objects.earliest("id"))
            wait_until(lambda: not Task.objects.unfinished().exists(), "a sweep", seconds=ROLL_CALL_SECONDS)
        except SandboxFailure:
            return False
        finally:
            for name in resting:
                stack.processes[name].send(signal.SIGCONT)
    return True


CHAOS = Drill("chaos", "a rent order paid while processes, servers and connections fail", 2000, rehearse)
