"""The rows about the speed of the rules themselves: from Python, and in the simulator."""

import csv
import os
import resource
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path

from contenders import BUILD, BenchError
from estimates import ROUNDS_MIN, paired_ratio
from rows import Line, Plan, Target, line

HERE = Path(__file__).resolve().parent
DUELS = ["snake", "--bot=random", "--threads=1", "--set=width=11", "--set=height=11",
         "--set=wrap=off", "--set=specials=off", "--set=bricks=0", "--set=fruit=1"]
DUELS_PER_SECOND = 10_000  # Of the plan's seconds. The release plays several times as many.


def output_of(*command: str | Path, **variables: str) -> str:
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True,
                          env=os.environ | variables).stdout


def python_rounds(plan: Plan, measurement: str) -> list[tuple[float, ...]]:
    """Builds the library as pip does. Returns the rounds of each of the measurement's figures."""
    folder = BUILD / "library"
    output_of("cmake", "-S", HERE.parents[1], "-B", folder, "-G", "Ninja",
              "-DTERRARIUM_LIBRARY_ONLY=ON")
    output_of("cmake", "--build", folder, "--target", "python_library")
    rounds = (output_of(sys.executable, "-B", HERE / "library_speed.py", measurement,
                        str(plan.seconds / 8), PYTHONPATH=str(folder / "python"))
              for _ in range(plan.rounds))
    return list(zip(*(map(float, figures.split()) for figures in rounds)))


def batches(plan: Plan) -> list[Line]:
    """Four snakes on 11x11 with an 11x11 window, stepped in batches from Python"""
    per_cpu_second, one_thread, two_threads = python_rounds(plan, "batches")
    return [line("agent-steps per CPU-second", per_cpu_second, Target(least=4_000_000)),
            line("agent-steps per second on two threads", two_threads),
            Line("two threads / one", paired_ratio(two_threads, one_thread), Target(least=1.8),
                 has_enough_rounds=plan.rounds >= ROUNDS_MIN)]


def search(plan: Plan) -> list[Line]:
    """Game.clone and Game.step from Python, in a duel on 11x11"""
    [rates] = python_rounds(plan, "search")
    return [line("clones and steps per CPU-second", rates, Target(least=300_000))]


def cpu_seconds(*command: str | Path) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    output_of(*command)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def simulators() -> list[Path]:
    """This build's terrarium-sim and that of release 1.0.0, which is built if need be."""
    release = output_of(sys.executable, "-B", HERE.parent / "e2e/releases.py", "1.0.0").strip()
    return [BUILD / "bin/terrarium-sim", Path(release, "terrarium-sim")]


def time_in_turns(programs: list[Path], arguments: list[str], rounds: int) -> list[list[float]]:
    """Each program's CPU seconds in each round. Every other round runs in reverse order."""
    times: dict[Path, list[float]] = {program: [] for program in programs}
    for number in range(rounds):
        for program in reversed(programs) if number % 2 else programs:
            times[program].append(cpu_seconds(program, *arguments))
    return list(times.values())


def count_steps(*command: str | Path) -> int:
    """In a step of a duel, each snake makes one move."""
    with tempfile.TemporaryDirectory() as folder:
        output_of(*command, f"--csv={folder}/games.csv")
        with open(f"{folder}/games.csv", newline="") as table:
            return sum(int(row["moves_0"]) for row in csv.DictReader(table))


def simulator(plan: Plan) -> list[Line]:
    """Random duels on 11x11 in terrarium-sim, beside release 1.0.0"""
    programs = simulators()
    duels = [*DUELS, f"--games={DUELS_PER_SECOND * plan.seconds}"]
    steps, released_steps = (count_steps(program, *duels) for program in programs)
    if steps != released_steps:
        raise BenchError("the release plays other matches than this build does")

    ours, released = ([steps / seconds for seconds in times]
                      for times in time_in_turns(programs, duels, plan.rounds))
    return [line("steps per CPU-second, Terrarium", ours),
            line("steps per CPU-second, the release", released),
            Line("Terrarium / the release", paired_ratio(ours, released), Target(least=4),
                 has_enough_rounds=plan.rounds >= ROUNDS_MIN)]


LIBRARY_ROWS: dict[str, Callable[[Plan], Iterable[Line]]] = {
    row.__name__: row for row in [batches, search, simulator]}
