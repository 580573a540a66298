"""SIMULATION_SEEDS=7 replays one seed and prints all that happened in it; SIMULATION_SEEDS=1-500 runs a range."""

import os
import traceback
from collections import Counter

from tests.simulation.coverage import expected_events
from tests.simulation.seeded import simulate
from tests.simulation.world import fresh_world

QUICK_SEEDS = "1-8"


def chosen_seeds():
    first, _, last = os.environ.get("SIMULATION_SEEDS", QUICK_SEEDS).partition("-")
    return range(int(first), int(last or first) + 1)


def run_seed(seed, partner_server):
    with fresh_world(seed) as world:
        try:
            findings = simulate(world, partner_server)
        except Exception:
            findings = {"error": traceback.format_exc()}
        if world.errors:
            findings["error in a task"] = "".join(traceback.format_exception(world.errors[0]))
        return world, findings


def test_under_random_faults_nobody_is_paid_twice_nothing_is_lost_and_everything_settles(db, partner_server):
    seeds, failed, counts = chosen_seeds(), [], Counter()
    for seed in seeds:
        world, findings = run_seed(seed, partner_server)
        counts += world.counts
        if len(seeds) == 1:
            print(*world.trace, sep="\n")
        print(f"SIMULATION_SEEDS={seed}", findings or "passed", flush=True)
        if findings:
            failed.append(seed)
    print(dict(sorted(counts.items())))
    assert not failed, f"Replay one of the seeds {failed} with SIMULATION_SEEDS={failed[0]}"
    assert [event for event in expected_events(len(seeds)) if not counts[event]] == []


def test_a_seed_replays_exactly(db, partner_server):
    first, second = (run_seed(3, partner_server)[0].trace for _ in range(2))
    assert first == second
