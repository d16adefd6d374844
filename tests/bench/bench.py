"""Measures the server against its targets, on loopback. Run it as scripts/bench."""

import argparse
import math
import resource
import shutil
import subprocess
import sys
from pathlib import Path

from board_rows import board
from contenders import BUILD, COLYSEUS, BenchError
from estimates import CONFIDENCE, ROUNDS_MIN
from library_rows import LIBRARY_ROWS
from life_rows import life
from page_rows import page
from rows import ROWS as SERVER_ROWS, Line, Plan, Target
from web_rows import browsers, terminals

HERE = Path(__file__).resolve().parent
ROWS = SERVER_ROWS | LIBRARY_ROWS | {"browsers": browsers, "terminals": terminals, "life": life,
                                     "page": page, "board": board}
FULL = Plan(rounds=ROUNDS_MIN, seconds=8, divisor=1)
QUICK = Plan(rounds=1, seconds=2, divisor=10)
VERDICTS = {True: "met", False: "MISSED", None: "undecided"}

# These print their own reports, and run only when named.
EXTRAS: dict[str, tuple[str, list[str | Path]]] = {
    "snake": ("The cost of a tick of Snake", [BUILD / "tests/snake_speed"]),
    "rankings": ("The cost of a page of rankings at 100,000 rows",
                 [BUILD / "tests/rankings_speed"]),
    "crashes": ("What 100 kills under load lose of what was acknowledged", [HERE / "crashes.py"]),
    "presses": ("The keys that walking saves in Hunt", [BUILD / "tests/hunt_presses"]),
    "strength": ("How well the strategies play",
                 [sys.executable, HERE / "strength.py", "--sim", BUILD / "bin/terrarium-sim"]),
}


def parse_arguments() -> argparse.Namespace:
    def listing(titles: dict[str, str | None]) -> str:
        return "".join(f"  {name:12}{title}\n" for name, title in titles.items())

    parser = argparse.ArgumentParser(
        prog="scripts/bench", formatter_class=argparse.RawDescriptionHelpFormatter,
        description="Measure the server against its targets, in about 25 minutes. It needs Linux,\n"
                    "and Node and npm for the throughput row.\n\n"
                    f"A figure is the median of the rounds, with its {CONFIDENCE:.0%} confidence "
                    "interval. A target\ninside that interval is undecided, and more rounds may "
                    "settle it. The exit\nstatus is 1 if a target is missed.",
        epilog=f"rows:\n{listing({name: row.__doc__ for name, row in ROWS.items()})}\n"
               f"only when named:\n{listing({name: extra[0] for name, extra in EXTRAS.items()})}")
    parser.add_argument("rows", nargs="*", metavar="ROW", help="run only these")
    parser.add_argument("--quick", action="store_true",
                        help="one short round with a tenth of the clients, to see that it works")
    parser.add_argument("--rounds", type=int, metavar="N", help=f"default {FULL.rounds}")
    parser.add_argument("--seconds", type=int, metavar="N",
                        help=f"the length of most runs (default {FULL.seconds})")
    parser.add_argument("--baseline", type=Path, metavar="SERVER",
                        help="another build of terrarium-server, to measure beside this one in "
                             "the throughput, tls, memory, duels and terminals rows")
    arguments = parser.parse_args()
    if arguments.baseline and not shutil.which(arguments.baseline.absolute()):
        parser.error(f"--baseline must name a program, and {arguments.baseline} is not one")
    for name in arguments.rows:
        if name not in ROWS and name not in EXTRAS:
            parser.error(f"there is no row '{name}'; choose from {', '.join([*ROWS, *EXTRAS])}")
    for flag, most in [("rounds", 100), ("seconds", 120)]:
        if getattr(arguments, flag) not in [None, *range(1, most + 1)]:
            parser.error(f"--{flag} must be from 1 to {most}")
    return arguments


def install_colyseus() -> None:
    if not shutil.which("npm"):
        raise BenchError("the throughput row needs Node and npm, to run Colyseus")
    shutil.copytree(HERE / "colyseus", COLYSEUS, dirs_exist_ok=True)
    subprocess.run(["npm", "install", "--no-package-lock", "--no-audit", "--no-fund",
                    "--ignore-scripts", "--prefer-offline", "--loglevel=error"],
                   cwd=COLYSEUS, stdout=sys.stderr, check=True)


def number(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def describe_target(target: Target) -> str:
    if math.isinf(target.least):
        return f"at most {number(target.most)}"
    if math.isinf(target.most):
        return f"at least {number(target.least)}"
    return f"{number(target.least)} to {number(target.most)}"


def show(line: Line, judged: bool) -> None:
    figure = line.figure
    remarks = []
    if figure.low < figure.high:
        remarks.append(f"({number(figure.low)} to {number(figure.high)})")
    if figure.doubt:
        remarks.append(f"cannot be told: {figure.doubt}")
    if line.target and judged:
        remarks.append(f"target: {describe_target(line.target)}, {VERDICTS[line.meets_target]}")
    value = "?" if figure.doubt else number(figure.value)
    print(f"  {line.what:48}{value:>9}  {'  '.join(remarks)}".rstrip(), flush=True)


def main() -> int:
    arguments = parse_arguments()
    usual = QUICK if arguments.quick else FULL
    plan = Plan(arguments.rounds or usual.rounds, arguments.seconds or usual.seconds,
                usual.divisor, arguments.baseline and arguments.baseline.absolute())
    names = arguments.rows or list(ROWS)
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    if "throughput" in names:
        install_colyseus()
    if arguments.quick:
        print("A quick run, with a tenth of the clients: its figures are not judged.")

    missed = 0
    for name in names:
        print(f"\n{name}: {EXTRAS[name][0] if name in EXTRAS else ROWS[name].__doc__}", flush=True)
        if name in EXTRAS:
            missed += subprocess.run(EXTRAS[name][1]).returncode != 0
            continue
        for line in ROWS[name](plan):
            show(line, judged=not arguments.quick)
            missed += line.meets_target is False and not arguments.quick
    return 1 if missed else 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (BenchError, OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"scripts/bench: {error}")
    except KeyboardInterrupt:
        sys.exit("scripts/bench: interrupted")
