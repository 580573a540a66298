"""What goes wrong at a point: the process dies or freezes, or the bank or the partner misbehaves."""

from sandbox.bank.script import Fate, Fault, Telling
from sandbox.partner.server import Behaviour
from tests.simulation.points import AFTER, BEFORE, CALL, Crash
from treasury.gateways.protocol import Operation

# A process has far more commits than calls, and the calls are where money is at stake.
CRASH_AT_COMMIT, CRASH_AT_CALL = 0.012, 0.06
FREEZE_AT_COMMIT, FREEZE_AT_CALL = 0.02, 0.12
MAX_FROZEN = 2


class Faults:
    def __init__(self, world, partner_server, meanwhile):
        """`meanwhile` is what the rest of the world does while a worker is frozen in the middle of its handler."""
        self._world, self._partner_server, self._meanwhile = world, partner_server, meanwhile
        self._frozen = 0
        self._unreliability = world.random.choice([0.15, 0.4, 0.7])

    def __call__(self, point):
        world, is_call = self._world, point.kind == CALL
        if world.chance(CRASH_AT_CALL if is_call else CRASH_AT_COMMIT):
            world.note(f"crash {point.side} {point.kind}", point)
            raise Crash
        # The database ends a transaction that freezes before its commit, which makes that a crash.
        can_freeze = point.process.isupper() and (is_call or point.side == AFTER) and self._frozen < MAX_FROZEN
        if can_freeze and world.chance(FREEZE_AT_CALL if is_call else FREEZE_AT_COMMIT):
            world.note(f"freeze {point.side} {point.kind}", point)
            self._frozen += 1
            self._meanwhile()
            self._frozen -= 1
            world.note("wakes", point)
        if is_call and point.side == BEFORE:
            self._spoil_notice() if point.what == "notices" else self._spoil_bank_call(Operation(point.what))

    def _spoil_notice(self):
        if self._world.chance(self._unreliability):
            behaviour = self._world.random.choice([Behaviour.LOSE_ANSWER, Behaviour.SERVER_ERROR, Behaviour.REFUSE])
            self._world.note("partner misbehaves", behaviour)
            self._partner_server.behave(behaviour)

    def _spoil_bank_call(self, operation):
        world, choose = self._world, self._world.random.choice
        world.tell_bank("clear-rules")
        if world.chance(self._unreliability / (3 if operation is Operation.BALANCE else 1)):
            self._rule(operation, fault=choose(list(Fault)))
        for position in (1, 2, 3):
            rule = {}
            if operation in (Operation.SUBMIT, Operation.REVERSE) and world.chance(0.4):
                rule["fate"] = choose([fate for fate in Fate if fate is not Fate.PAY])
            if operation not in (Operation.BALANCE, Operation.STATEMENT) and world.chance(self._unreliability / 4):
                rule["telling"] = choose([telling for telling in Telling if telling is not Telling.TRUTH])
            if rule:
                self._rule(operation, positions=(position, position), **rule)

    def _rule(self, operation, positions=None, **how):
        self._world.tell_bank("add-rule", {"operation": operation, "positions": positions, "times": 1, **how})
        for each in how.values():
            self._world.note(f"bank {each}", f"{operation} {positions or ''}")
