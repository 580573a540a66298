"""One seed: people and workers act in a random order while things go wrong, then the world heals."""

import msgspec

from payments.orders.callback import receive_verdict
from payments.orders.models import Order
from payments.orders.resubmission import resubmit_order
from payments.rules.order_states import OrderStatus
from sandbox.bank.script import Booking
from tests.simulation.faults import Faults
from tests.simulation.healing import DAY, heal
from tests.simulation.office import RENT_FEN, Office
from tests.simulation.world import only_sums_up
from tests.support.billing import CURRENT_MONTH
from tests.support.partner import connect
from treasury.gateways.base import GatewayKind
from treasury.models import BatchStep, Detail
from treasury.models.approvals import Decision
from treasury.paying.notify import batches_built_message, receive_batches_built
from treasury.rules.states import FAILED
from treasury.rules.states import DetailStatus as S

STEPS = 12
# (seconds for which repeats are dropped, whether notAfter is enforced). Without the second, the first must be longer
# than any request is ever delayed.
BANKS = [(0, False), (0, True), (90 * DAY, False), (90 * DAY, True), (900, True)]
PAUSES_SECONDS = [1, 20, 70, 70, 700, 700, 4000, DAY]


def simulate(world, partner_server):
    """Returns the findings."""
    run = _Run(world, partner_server)
    world.fault = Faults(world, partner_server, run.meanwhile)
    for _ in range(STEPS):
        run.step()
    findings = heal(run.office, patience=world.random.choice([(), (), (900,), (900, DAY)]))
    world.counts.update(f"state {S(status).name}" for status in world.auditor.statuses_seen)
    world.counts.update(f"moved by {cause}" for cause in set(BatchStep.objects.values_list("cause", flat=True)))
    world.counts.update(f"reason {why}" for why in set(BatchStep.objects.values_list("reason", flat=True)) if why)
    world.counts["payments"] += len(world.auditor.held_by_payees())
    world.counts["debts held to the end"] += len({a.debt for a in world.book.approved.values()} - world.book.given_up)
    return findings


class _Run:
    def __init__(self, world, partner_server):
        self.world, self.choose = world, world.random.choice
        drops, enforces = self.choose(BANKS)
        booking = self.choose([Booking.PER_LINE, *Booking])
        world.tell_bank("behave", {"drops_repeats_seconds": drops, "enforces_not_after": enforces, "booking": booking})
        setup = {
            "kind": self.choose([GatewayKind.TJB_PAYMENT, GatewayKind.TJB_PAYMENT, GatewayKind.BATCH_PAYMENT]),
            "stations": self.choose([2, 3]),
            "split_amount": self.choose([None, 60]),
            "batch_size": self.choose([2, 3, 10]),
            "max_in_flight": self.choose([1, 4]),
            "breaker_minimum": self.choose([2, 20]),
        }
        world.note(f"bank drops repeats: {bool(drops)}, enforces notAfter: {enforces}", f"{drops} {booking} {setup}")
        self.office = Office(world, months=(202606,), **setup)
        if world.chance(0.25):
            connect(self.office.partner, partner_server)
        self.callbacks = []
        self._order()

    def step(self):
        actions, weights = zip(*self._possible_actions(), strict=True)
        self.world.random.choices(actions, weights)[0]()
        self._deliver_wake_ups()
        if self.world.chance(0.5):
            self._let_time_pass()

    def meanwhile(self):
        """Mostly the lease runs out and another worker takes over; otherwise this is a race with a live worker."""
        if self.world.chance(0.7):
            self.world.advance(self.choose([0, 700, 4000]))
            self.world.outlast_leases()
            self._run_tasks(3)
        self.step()

    def _possible_actions(self):
        orders = list(Order.objects.order_by("id"))
        claims = self.world.auditor.claims()

        def orders_in(*statuses):
            return [order for order in orders if order.status in statuses]

        def serials_in(*statuses):
            return [claim.serial for claim in claims if claim.status in statuses]

        reviewable = orders_in(OrderStatus.IN_REVIEW)
        stations, unsent = list(self.office.accounts), serials_in(S.WAIT_PUSH)
        in_time = 3 if unsent else 1  # for what only matters if it gets between the build and the push
        for weight, action, targets in [
            (40, self._review, [order for order in reviewable if not order.approval_attempt]),
            (8, self._review, [order for order in reviewable if order.approval_attempt]),
            (30, self._resubmit, orders_in(OrderStatus.REJECTED)),
            (2, self.office.cancel_order, reviewable + orders_in(OrderStatus.REJECTED, OrderStatus.WAIT_PAY)),
            (2, self._repeat_callback, self.callbacks),
            (2, self._repeat_built_message, orders),
            (1 * in_time, self._push_bill_again, stations),
            (1 * in_time, self._pay_offline, stations),
            (1 * in_time, self.office.change_card, stations),
            (1 * in_time, self.office.hold, stations),
            (12, self._control, unsent),
            (3, self._query_again, serials_in(S.SUSPENDED)),
            (6, self._reissue, serials_in(*FAILED, S.CANCELLED, S.RETURNED)),
            (6, self._reverse, serials_in(S.PAY_SUCCESS, S.REFUND_FAILED, S.SUSPENDED)),
            (4, self._bank_returns, sorted(self.world.auditor.held_by_payees())),
        ]:
            if targets:
                yield lambda action=action, targets=targets: action(self.choose(targets)), weight
        yield self._order, 4 if len(orders) < 2 else 1
        yield self.office.refresh, 2
        if self.office.months[-1] + 1 < CURRENT_MONTH:
            yield self.office.import_next_month, 1
        if claims:
            yield self.office.fetch_statement, 4
            yield self.office.upload_results, 3
            yield self._bank_catches_up, 6

    def _deliver_wake_ups(self):
        queues, self.world.wake_ups = sorted(set(self.world.wake_ups)), []
        for queue in queues:
            event, copies = self.choose([("lost", 0), ("repeated", 2), *[("delivered", 1)] * 4])
            self.world.note(f"wake-up {event}")
            self._run_tasks(2 * copies, queue)

    def _let_time_pass(self):
        self.world.advance(self.choose(PAUSES_SECONDS))
        self.world.tick("sweep")
        self._run_tasks(2)

    def _run_tasks(self, count, queue=None):
        """In any order, as several workers would, but mostly those that move something."""
        for _ in range(count):
            due = [task for task in self.world.due_tasks() if queue in (None, task[1].queue)]
            if not due:
                return
            weights = [1 if only_sums_up(each) else 30 for _, each in due]
            self.world.run_task(*self.world.random.choices(due, weights)[0])

    def _order(self):
        if self.world.chance(0.35):
            self.office.order_payout([self.choose([50_00, 80_00, 123_45]) for _ in range(self.choose([2, 3, 4]))])
        else:
            self.office.order_bills(offline=self.world.chance(0.1))

    def _review(self, order):
        passed = self.world.chance(0.85)
        exclude = [1] if passed and self.world.chance(0.1) else []
        self.callbacks.append(self.office.review(order, passed=passed, exclude=exclude))

    def _repeat_callback(self, verdict):
        self.world.request("callback repeated", receive_verdict, verdict, actor=self.office.checker)

    def _repeat_built_message(self, order):
        message = msgspec.json.encode(batches_built_message(order.id))
        self.world.request("Kafka message repeated", receive_batches_built, message)

    def _resubmit(self, order):
        self.world.request("resubmit", resubmit_order, order.id, actor=self.office.maker)

    def _push_bill_again(self, station):
        self.office.push_bill_again(station, self.choose(self.office.months), self.choose([70_00, RENT_FEN, 120_00]))

    def _pay_offline(self, station):
        self.office.pay_offline(station, self.choose(self.office.months), self.choose([40_00, RENT_FEN]))

    def _control(self, serial):
        action = self.choose(["pause", "pause", "resume", "cancel"])
        self.office.control(action, _order_of(serial), self.choose([None, [serial], [serial]]))

    def _query_again(self, serial):
        self.office.control("resume", _order_of(serial))

    def _reissue(self, serial):
        self.office.reissue(_order_of(serial))

    def _reverse(self, serial):
        if reversal := self.office.propose_reversal([serial]):
            self.office.decide_reversal(reversal.id, self.choose([Decision.DECLINED, *[Decision.CONFIRMED] * 6]))

    def _bank_returns(self, serial):
        self.world.note("bank returns", serial)
        self.world.tell_bank("return", {"serials": [serial], "reason": "AC04"})

    def _bank_catches_up(self):
        self.world.tell_bank("settle")
        for code in self.world.tell_bank("release-held"):
            self.world.note("late request arrives", code)


def _order_of(serial):
    return Detail.objects.values_list("batch__order_id", flat=True).get(serial=serial)
