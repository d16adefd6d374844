"""Running terrarium-sim, reading what it writes, and small programs that play in it."""

import csv

SMALL = ("--set", "width=10", "--set", "height=8")
QUICK_TOURNAMENT = ("snake", *SMALL, "--tournament", "--games", 1, "--turns", 60)
ENDLESS_LIFE = ["--turns", 2_000_000_000, "--set", "move_energy=0", "--set", "animals=1"]

ALWAYS_UP = "while read -r state; do echo up; done\n"

# Appends each state to the file that its argument names, and answers with the first legal move.
FIRST_LEGAL = r"""
while read -r line; do
    printf '%s\n' "$line" >> "$1"
    way=${line#*\"legal\":[\"}
    echo "${way%%\"*}"
done
"""


def sim(world, *arguments, **options):
    return world.run("terrarium-sim", *arguments, **options)


def rows(world, name="out.csv"):
    with open(world.folder / name, newline="") as sheet:
        return list(csv.DictReader(sheet, strict=True))


def line_of(text, *start):
    """The words of the first line that starts with these."""
    return next(line.split() for line in text.splitlines()
                if tuple(line.split()[:len(start)]) == start)


def enrol(world, name, script=ALWAYS_UP):
    """Writes a pupil's bot into their folder, and returns the flag that enters it."""
    (world.folder / "class" / name).mkdir(parents=True, exist_ok=True)
    world.write(f"class/{name}/bot.sh", script)
    return f'--bot=exec:sh "class/{name}/bot.sh"'
