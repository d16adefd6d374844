"""Life's speed beside the release's, what predators cost, its memory, and a safari's load."""

import json
import math
import time
from collections.abc import Iterator
from contextlib import ExitStack

from contenders import BUILD, LOOPBACK, BenchError, Load, Terrarium, running
from estimates import estimate, paired_ratio
from library_rows import output_of, simulators, time_in_turns
from rows import Line, Plan, Target, line

ROUNDS_FOR_EACH = 3  # These rounds are short, so there are this many for each one of the plan's.
SAFARI_PLAYERS = 8

# The plants are those that keep each population near where it starts.
SMALL = "width=45 height=45 animals=500 jungle_plants=8 steppe_plants=9"
MIDDLE = "width=200 height=200 animals=10000 jungle_plants=167 steppe_plants=167"
LARGE = "width=1000 height=1000 animals=100000 jungle_plants=1380 steppe_plants=1380"


def savanna(scale: float) -> str:
    """The preset, with that many times the cells, animals and plants."""
    side = math.sqrt(scale)
    counts = {"width": 76 * side, "height": 40 * side, "animals": 300 * scale,
              "predators": 20 * scale, "jungle_plants": 8 * scale, "steppe_plants": 25 * scale}
    words = [f"{key}={round(value)}" for key, value in counts.items()]
    return " ".join([*words, "plant_energy=30 mutation=0.2 vigilance=on"])


def beside_the_release(plan: Plan) -> Iterator[Line]:
    """A seed gives both programs the same run, so their times compare directly."""
    programs = simulators()
    for name, settings, eras in [("the default world", "", 400_000),
                                 ("10,000 animals", MIDDLE, 2500), ("100,000 animals", LARGE, 250)]:
        run = ["life", f"--turns={eras}", *(f"--set={word}" for word in settings.split())]
        times = time_in_turns(programs, run, ROUNDS_FOR_EACH * plan.rounds)
        yield Line(f"CPU time against 1.0.0's, {name}", paired_ratio(*times), Target(most=1.05))


def with_predators(plan: Plan) -> Iterator[Line]:
    for name, default, scale in [("500", SMALL, 1.45), ("10,000", MIDDLE, 23),
                                 ("100,000", LARGE, 225)]:
        text = output_of(BUILD / "tests/life_speed", str(ROUNDS_FOR_EACH * plan.rounds), default,
                         savanna(scale))
        rounds = [json.loads(each) for each in text.splitlines()]
        worlds = {"default rules": rounds[0::2], "savanna": rounds[1::2]}
        for world, results in worlds.items():
            what = f"{name}, {world}:"
            yield line(f"{what} animals", (each["animals"] for each in results))
            yield line(f"{what} million steps a CPU-s", (each["rate"] / 1e6 for each in results))
            yield line(f"{what} bytes an animal", (each["bytes"] for each in results),
                       Target(most=64))
        slow, fast = ([each["rate"] for each in worlds[world]] for world in reversed(worlds))
        yield Line(f"{name}: savanna's share of that speed", paired_ratio(slow, fast),
                   Target(least=0.4))


def safari(plan: Plan) -> Iterator[Line]:
    """Each round is a stretch of one match, the first of which has the most animals."""
    cores, kilobytes = [], []
    with Terrarium().started(Load(SAFARI_PLAYERS, plan.seconds)) as server, ExitStack() as bots:
        for seat in range(SAFARI_PLAYERS):
            bots.enter_context(running(
                server.home, BUILD / "bin/terrarium-bot", f"{LOOPBACK}:{server.port}",
                "--room=safari", "--preset=safari", "--set=seconds=0", f"--name=hunter{seat}"))
        time.sleep(2)
        for _ in range(plan.rounds):
            before, cpu, began = server.metrics(), server.process.cpu_seconds(), time.monotonic()
            time.sleep(plan.seconds)
            cpu, seconds = server.process.cpu_seconds() - cpu, time.monotonic() - began
            rose = {name: value - before[name] for name, value in server.metrics().items()}
            if rose["terrarium_moves_total"] < SAFARI_PLAYERS * seconds:
                raise BenchError("the safari's players are not all playing")
            cores.append(100 * cpu / seconds)
            kilobytes.append(rose["terrarium_sent_bytes_total"] / SAFARI_PLAYERS / seconds / 1000)
    yield Line("a safari of eight: percent of a core", estimate(cores), Target(most=5))
    yield Line("a safari of eight: KB a second to each", estimate(kilobytes), Target(most=20))


def life(plan: Plan) -> Iterator[Line]:
    """Life beside release 1.0.0, with predators, and as a safari of eight"""
    yield from beside_the_release(plan)
    yield from with_predators(plan)
    yield from safari(plan)
