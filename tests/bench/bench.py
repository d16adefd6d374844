"""Measures the server against its targets, on loopback. Run it as scripts/bench."""

import argparse
import resource
import shutil
import subprocess
import sys
from pathlib import Path

from contenders import BUILD, COLYSEUS, BenchError
from rows import ROWS, Effort, Line

HERE = Path(__file__).resolve().parent
FULL = Effort(rounds=3, seconds=8, divisor=1)
QUICK = Effort(rounds=1, seconds=2, divisor=10)

# These print their own reports, and run only when named.
EXTRAS: dict[str, tuple[str, list[str | Path]]] = {
    "life": ("Life's speed beside a bare loop", [BUILD / "tests/life_speed"]),
    "snake": ("The cost of a tick of Snake", [BUILD / "tests/snake_speed"]),
    "bytes": ("Where the bytes of a Hunt move go",
              ["/usr/bin/python3", "-B", HERE / "byte_shares.py"]),
    "strength": ("How well the strategies play",
                 [sys.executable, HERE / "strength.py", "--sim", BUILD / "bin/terrarium-sim"]),
}


def parse_arguments() -> argparse.Namespace:
    def listing(titles: dict[str, str | None]) -> str:
        return "".join(f"  {name:12}{title}\n" for name, title in titles.items())

    parser = argparse.ArgumentParser(
        prog="scripts/bench", formatter_class=argparse.RawDescriptionHelpFormatter,
        description="Measure the server against its targets, in about five minutes. Needs Linux,\n"
                    "and for the throughput row Node and npm. Exits 1 if a target is missed.",
        epilog=f"rows:\n{listing({name: row.__doc__ for name, row in ROWS.items()})}\n"
               f"only when named:\n{listing({name: extra[0] for name, extra in EXTRAS.items()})}")
    parser.add_argument("rows", nargs="*", metavar="ROW", help="run only these")
    parser.add_argument("--quick", action="store_true",
                        help="one short round with a tenth of the clients, to see that it works")
    parser.add_argument("--rounds", type=int, metavar="N", help=f"default {FULL.rounds}")
    parser.add_argument("--seconds", type=int, metavar="N",
                        help=f"of each long run (default {FULL.seconds})")
    arguments = parser.parse_args()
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


def show(line: Line, judged: bool) -> None:
    remarks = []
    if len(line.rounds) > 1:
        remarks.append(f"({number(min(line.rounds))} to {number(max(line.rounds))})")
    if line.bound:
        verdict = "MISSED" if line.missed else "met"
        remarks.append(f"target: {line.bound} {number(line.target)}" + judged * f", {verdict}")
    print(f"  {line.what:44}{number(line.value):>9}  {'  '.join(remarks)}".rstrip(), flush=True)


def main() -> int:
    arguments = parse_arguments()
    usual = QUICK if arguments.quick else FULL
    effort = Effort(arguments.rounds or usual.rounds, arguments.seconds or usual.seconds,
                    usual.divisor)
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
        for line in ROWS[name](effort):
            show(line, judged=not arguments.quick)
            missed += line.missed and not arguments.quick
    return 1 if missed else 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (BenchError, OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"scripts/bench: {error}")
    except KeyboardInterrupt:
        sys.exit("scripts/bench: interrupted")
