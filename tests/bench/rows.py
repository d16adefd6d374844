"""What is measured, and against which target. Each row takes turns between its contenders, so
that all of them meet the same noise, and reports the medians of its rounds."""

import math
import operator
import re
import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from statistics import median

from contenders import BenchError, Colyseus, Load, Relay, Result, Terrarium

TICK_MS = 40
SPECTATED_PACE = 25  # Snake's rate of ticks, which is the most that a spectator is usually sent.
COMPARISONS = {"at least": operator.ge, "at most": operator.le}


@dataclass
class Effort:
    rounds: int
    seconds: int
    divisor: int  # Of the crowds' sizes.


@dataclass
class Line:
    what: str
    value: float
    bound: str = ""  # One of COMPARISONS, if there is a target.
    target: float = 0
    rounds: tuple[float, ...] = ()

    @property
    def missed(self) -> bool:
        return bool(self.bound) and not COMPARISONS[self.bound](self.value, self.target)


def middle(what: str, values: Iterable[float], bound: str = "", target: float = 0) -> Line:
    rounds = tuple(values)
    return Line(what, median(rounds), bound, target, rounds)


def errors(*series: list[Result]) -> Line:
    return Line("errors", sum(result.report["errors"] for results in series for result in results),
                "at most", 0)


def take_turns(effort: Effort, *contenders: Callable[[], Result]) -> list[list[Result]]:
    results: list[list[Result]] = [[] for _ in contenders]
    for number in range(1, effort.rounds + 1):
        print(f"  round {number} of {effort.rounds}", file=sys.stderr)
        for series, contender in zip(results, contenders):
            series.append(contender())
    return results


def throughput(effort: Effort) -> list[Line]:
    """Hunt in 50 rooms flat out, beside a bare relay and Colyseus"""
    load = Load(100, math.ceil(effort.seconds / 2))
    ours, relay, peer = take_turns(effort, lambda: Terrarium.run(load), lambda: Relay.run(load),
                                   lambda: Colyseus.run(load))
    speeds = [middle(f"moves per server CPU-second, {name}",
                     (result.moves_per_cpu_second for result in results))
              for name, results in [("Terrarium", ours), ("relay", relay), ("Colyseus", peer)]]
    sizes = [middle(f"bytes per move to each client, {name}",
                    (result.report["bytes_per_move"] for result in results))
             for name, results in [("Terrarium", ours), ("Colyseus", peer)]]
    return [*speeds,
            Line("Terrarium / relay", speeds[0].value / speeds[1].value, "at least", 0.7),
            Line("Terrarium / Colyseus", speeds[0].value / speeds[2].value, "at least", 4),
            *sizes, Line("Terrarium / Colyseus", sizes[0].value / sizes[1].value, "at most", 0.5),
            errors(ours, relay, peer)]


def memory(effort: Effort) -> list[Line]:
    """Server memory with 10,000 seated Hunt players in mid-match"""
    load = Load(10_000 // effort.divisor, math.ceil(effort.seconds / 2), pace=1)
    plain, encrypted = take_turns(replace(effort, rounds=1), lambda: Terrarium.run(load),
                                  lambda: Terrarium.run(replace(load, flags=("--tls",))))
    return [Line("bytes per player, room included", plain[0].grown_bytes / load.clients,
                 "at most", 4096),
            Line("the same with TLS", encrypted[0].grown_bytes / load.clients),
            errors(plain, encrypted)]


def latency(effort: Effort) -> list[Line]:
    """10,000 Hunt players at one move a second in each room"""
    load = Load(10_000 // effort.divisor, effort.seconds, pace=1)
    ours, relay = take_turns(effort, lambda: Terrarium.run(load), lambda: Relay.run(load))
    own = middle("p99 ms from intent to diff, Terrarium", (result.p99_ms for result in ours))
    limit = middle("p99 ms from intent to diff, relay", (result.p99_ms for result in relay))
    return [own, limit, Line("Terrarium / relay", own.value / limit.value, "at most", 2),
            core_share(ours), errors(ours, relay)]


def core_share(results: list[Result]) -> Line:
    return middle("share of a core that Terrarium used",
                  (result.cpu_seconds / result.report["seconds"] for result in results))


def p99_lateness_ms(result: Result) -> float:
    """The upper edge of the histogram's bucket that holds the 99th percentile."""
    pattern = re.compile(r'terrarium_tick_lateness_seconds_bucket\{le="(.*)"\}')
    buckets = {float(found[1]): ticks for name, ticks in result.rates.items()
               if (found := pattern.fullmatch(name))}
    if not buckets.get(math.inf):
        raise BenchError("the server's metrics show no ticks")
    return 1000 * min(edge for edge, ticks in buckets.items() if ticks >= 0.99 * buckets[math.inf])


def ticks(effort: Effort) -> list[Line]:
    """1,000 two-player Snake rooms"""
    load = Load(2000 // effort.divisor, effort.seconds, flags=("--game=snake",))
    [ours] = take_turns(effort, lambda: Terrarium.run(load))
    return [middle("p99 tick lateness in ms is under", map(p99_lateness_ms, ours),
                   "at most", TICK_MS / 4),
            middle("ticks a second", (result.rates["terrarium_tick_lateness_seconds_count"]
                                      for result in ours)),
            core_share(ours), errors(ours)]


def spectators(effort: Effort) -> list[Line]:
    """One Hunt room with 2,000 spectators"""
    players = Load(2, effort.seconds, SPECTATED_PACE, ("--room=arena",))
    audience = Load(2000 // effort.divisor, 3600, flags=("--room=arena", "--game=hunt", "--watch"))

    def watched() -> Result:
        with Terrarium.started() as server, server.loaded(audience) as watchers:
            result = server.measure(players)
            watchers.interrupt()
            report = watchers.report()
        result.report["errors"] += report["errors"]
        result.report["diffs_per_spectator"] = report["diffs"] / audience.clients
        return result

    crowded, alone = take_turns(effort, watched, lambda: Terrarium.run(players))
    slow = middle("players' p99 ms with spectators", (result.p99_ms for result in crowded))
    fast = middle("players' p99 ms with none", (result.p99_ms for result in alone))
    encodings = (result.rates["terrarium_diffs_encoded_total"]
                 / result.rates["terrarium_moves_total"] for result in crowded)
    delivered = (result.report["diffs_per_spectator"] / result.report["moves"]
                 for result in crowded)
    return [middle("diffs encoded per move", encodings, "at most", 1),
            middle("diffs each spectator got per move", delivered),
            slow, fast, Line("with / without", slow.value / fast.value, "at most", 2),
            errors(crowded, alone)]


def scaling(effort: Effort) -> list[Line]:
    """CPU per Hunt move at 5,000 rooms and at 500, flat out"""
    many, few = take_turns(
        effort, lambda: Terrarium.run(Load(10_000 // effort.divisor, effort.seconds)),
        lambda: Terrarium.run(Load(1000 // effort.divisor, effort.seconds)))
    large, small = (middle(f"microseconds per move at {results[0].report['rooms']:,} rooms",
                           (1e6 / result.moves_per_cpu_second for result in results))
                    for results in (many, few))
    return [large, small, Line("many / few", large.value / small.value, "at most", 1.5),
            errors(many, few)]


ROWS = {row.__name__: row for row in [throughput, memory, latency, ticks, spectators, scaling]}
