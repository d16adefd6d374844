"""What browsers cost the server."""

import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from contenders import Load, Result, Terrarium, running
from rows import OURS, SPECTATED_PACE, Line, Plan, Target, compare, errors, line, take_turns

ROOM = "arena"


class WebServer(Terrarium):
    def server_command(self, home: str, load: Load) -> list[object]:
        """Browsers have no exemption on loopback, and this crowd answers no pings."""
        return [*super().server_command(home, load), "--web", "--option=heartbeat_ms=600000",
                "--option=connections_per_address=10000"]


def watched(plan: Plan, count: int, game: str, kind: str) -> Result:
    room = (f"--room={ROOM}", f"--game={game}")
    players = Load(2, plan.seconds, SPECTATED_PACE if game == "hunt" else 0, flags=room)
    opener = Load(1, 3600, flags=(*room, "--watch"))
    with WebServer().started(players) as server, server.loaded(opener):
        with running(server.home, sys.executable, Path(__file__).with_name("crowd.py"),
                     server.port, count, ROOM, kind) as crowd:
            crowd.wait_until_measuring()
            result = server.measure(players)
            crowd.stop()
            result.report["errors"] += crowd.report()["errors"]
    return result


def browsers(plan: Plan) -> Iterator[Line]:
    """Server CPU for 2,000 browser spectators, beside terminal ones"""
    count = 2000 // plan.divisor
    for game in ["hunt", "snake"]:
        rounds = take_turns(plan, {kind: partial(watched, plan, count, game, kind)
                                   for kind in ["browser", "terminal"]})
        yield from compare(f"{game}: server CPU ms a second", rounds,
                           lambda run: 1000 * run.cpu_seconds / float(run.report["seconds"]),
                           {"terminal": Target(most=2)})
        yield from compare(f"{game}: bytes a second to each", rounds,
                           lambda run: run.rates["terrarium_sent_bytes_total"] / count, {})
        yield from compare(f"{game}: bytes of memory for each", rounds,
                           lambda run: run.grown_bytes / count, {})
        yield line(f"{game}: JSON messages made per diff",
                   (run.rates["terrarium_json_encoded_total"]
                    / run.rates["terrarium_diffs_encoded_total"] for run in rounds["browser"]))
        yield errors(rounds)


def terminals(plan: Plan) -> Iterator[Line]:
    """Server CPU for terminal players with --web on, beside --baseline or no --web"""
    load = Load(100, plan.seconds)
    other = "baseline" if plan.baseline else "no --web"
    without = Terrarium(plan.baseline or Terrarium.program)
    rounds = take_turns(plan, {OURS: partial(WebServer().run, load),
                               other: partial(without.run, load)})
    yield from compare("CPU microseconds per terminal move", rounds,
                       lambda run: run.cpu_us_per_move, {other: Target(most=1.05)})
    yield errors(rounds)
