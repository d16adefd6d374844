"""What scripts rely on in an earlier release is still there: flags, keys, fields and results.

The release's own --help and output say what is expected, so today's programs may only add to it.
"""

import csv
import re

import pytest

from harness import BIN, PATIENCE, admin, json_lines
from records import GAMES
from releases import PROGRAMS
from screens import FAR_APART

# What to give a flag, by the placeholder that --help shows. The others all take "1".
SAMPLE_VALUES = {"GAME": "hunt", "KEY=VALUE": "width=9", "KEY=V1,V2": "width=9,10", "BOT": "greedy",
                 "SIDE": "snakes", "STRATEGY": "greedy", "MODE": "alone", "ADDR": "127.0.0.1:0"}


def help_entries(world, program, heading):
    """The lines under a heading of --help, each as its name, its default value and the rest."""
    text = world.run(program, "--help").stdout
    section = re.search(rf"(?ms)^{heading}[^\n]*:\n(.*?)\n\n", text + "\n")[1]
    entries = re.findall(r"(?m)^  ([\w-]+)(?:=(\S*))?(.*(?:\n   .*)*)", section)
    assert entries
    return entries


def names(entries):
    return {name for name, _, _ in entries}


def assert_extends(new, old, path="output"):
    """`new` equals `old`, except that its objects may have more fields."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old:
            assert key in new, f"{path}.{key} is gone"
            assert_extends(new[key], old[key], f"{path}.{key}")
    elif isinstance(old, list) and isinstance(new, list):
        assert len(new) == len(old), f"{path} has {len(new)} items, and had {len(old)}"
        for index, items in enumerate(zip(new, old)):
            assert_extends(*items, f"{path}[{index}]")
    else:
        assert (type(new), new) == (type(old), old), f"{path} is {new!r}, and was {old!r}"


def assert_same_matches(world, released, *arguments):
    old, new = (world.run(programs / "terrarium-sim", *arguments).states
                for programs in (released, BIN))
    assert old
    assert_extends(new, old, " ".join(map(str, arguments)))


@pytest.mark.parametrize("program", PROGRAMS)
def test_every_flag_is_still_listed_and_taken(world, released, program):
    flags = help_entries(world, released / program, "Options")
    assert names(flags) <= names(help_entries(world, program, "Options"))
    world.write("1", "greedy\n")  # --bots reads its file at once.
    world.run(program, "--no-such-flag", "--version", status=2)
    for flag, _, rest in flags:
        placeholder = re.match(r" ([A-Z]\S*)", rest)
        value = [SAMPLE_VALUES.get(placeholder[1], "1")] if placeholder else []
        world.run(program, flag, *value, "--version")
        # A flag can be cut short, so a new one must not make an old abbreviation ambiguous.
        others = names(flags) - {flag}
        for end in range(3, len(flag)):
            if not any(other.startswith(flag[:end]) for other in others):
                world.run(program, flag[:end], *value, "--version")
                break


@pytest.mark.parametrize("program", PROGRAMS)
def test_the_help_fits_a_terminal_of_80_columns(world, program):
    lines = world.run(program, "--help").stdout.splitlines()
    assert lines and [line for line in lines if len(line) > 80] == []


def test_every_mode_of_play_is_still_offered(world, released):
    old, new = ({(game, mode) for game, _, modes in help_entries(world, client, "Games")
                 for mode in re.findall(r"\w+", modes)}
                for client in (released / "terrarium", "terrarium"))
    assert old <= new


def test_every_admin_command_is_still_there(world, released):
    old, new = (names(help_entries(world, programs / "terrarium-server", "Admin commands"))
                for programs in (released, BIN))
    assert old <= new


def test_every_configuration_key_is_still_taken_from_a_file_and_a_flag(world, released):
    keys = help_entries(world, released / "terrarium-server", "Configuration keys")
    assert names(keys) <= names(help_entries(world, "terrarium-server", "Configuration keys"))
    defaults = {key: value for key, value, _ in keys if value}
    text = "".join(f"{key} = {value}\n" for key, value in defaults.items())
    world.server("--config", world.write("server.conf", f"[limits]\n{text}"), **defaults)


def test_every_metric_and_line_of_the_status_is_still_there(world, released):
    def labels(programs):
        server = world.server(programs=programs, metrics_port=0)
        status = admin(world, "status")
        found = {line.split()[0] for line in status.splitlines()} | set(server.metrics())
        server.stop()
        return found

    assert labels(released) <= labels(BIN)


@pytest.mark.parametrize("game", GAMES)
def test_every_option_keeps_its_default_and_its_range(world, released, game):
    for name, default, rest in help_entries(world, released / "terrarium-sim", game.title()):
        limits = re.search(r"\((\d+) to (\d+)\)$", rest)
        others = limits.groups() if limits else {"on": ["off"], "off": ["on"]}.get(default, [])
        for value in [default, *others]:
            arguments = [game, "--turns", 3, "--json", "--set", f"{name}={value}"]
            old = world.start(released / "terrarium-sim", *arguments)
            if old.exit_status() == 0:  # A limit may be out of reach with the other defaults.
                assert_extends(world.run("terrarium-sim", *arguments).states, old.states,
                               f"{name}={value}")
            else:
                assert value != default, old.describe()


@pytest.mark.parametrize("game", ["hunt", "snake"])
def test_every_built_in_map_gives_the_same_match(world, released, game):
    text = world.run(released / "terrarium-sim", "--help").stdout
    maps = re.search(rf"(?s){game.title()} options.*?Built-in maps: ([^\n]+)", text)[1]
    for name in maps.split():
        assert_same_matches(world, released, game, "--set", f"map={name}", "--turns", 300, "--json")


@pytest.mark.parametrize("command", [
    "hunt --bot greedy --games 5 --trace",
    "hunt --bot random --games 5 --trace",
    "hunt --bot greedy --bot random --games 200 --seed 1000 --json",
    "hunt --set map=map.txt --games 3 --trace",
    "snake --bot greedy --turns 600 --trace",
    "snake --bot random --games 5 --trace",
    "snake --bot greedy --bot random --games 30 --seed 1000 --json",
    "snake --set players=8 --set wrap=off --turns 1500 --games 3 --json",
    "snake --set players=1 --turns 3000 --games 3 --json",
    "life --turns 150 --trace",
    "life --set twin=on --set magic=on --set animals=8 --set plant_energy=5 --turns 100 --trace",
    "life --turns 1000 --games 4 --seed 1000 --json",
])
def test_a_seed_gives_the_same_match_with_the_same_json_fields(world, released, command):
    world.write("map.txt", FAR_APART)
    assert_same_matches(world, released, *command.split())


@pytest.mark.parametrize("game", ["hunt --games 2", "snake --bot random"])
def test_a_bot_program_is_sent_the_same_fields(world, released, game):
    def states_sent(programs, log):
        script = world.write(f"{log}.sh", f'while read -r state; do echo "$state" >>{log}\n'
                                          'echo "$state" | sed \'s/.*"legal":."//; s/".*//\'; done')
        partner = [] if "--bot" in game else ["--bot", "greedy"]
        world.run(programs / "terrarium-sim", *game.split(), *partner, "--bot",
                  f"mine=exec:sh {script}", "--turns", 8, "--threads", 1,
                  "--move-time", PATIENCE * 1000, "--start-time", PATIENCE * 1000)
        return json_lines((world.folder / log).read_text())

    old = states_sent(released, "old")
    assert "you" in old[0]
    assert_extends(states_sent(BIN, "new"), old)


@pytest.mark.parametrize("command", [
    "hunt --games 5",
    "snake --games 3 --bot greedy --bot random",
    "hunt --tournament --bot greedy --bot random --games 3",
    "snake --tournament --bot greedy --bot random --games 2",
    "snake --tournament --bot greedy --bot random --games 2 --set players=1 --turns 500",
    "life --turns 60",
    "life --turns 60 --set twin=on",
    "life --turns 60 --games 2 --sweep wrap=on,off --sweep plant_energy=15,60",
])
def test_csv_columns_keep_their_names_places_and_values(world, released, command):
    def table(programs, name):
        world.run(programs / "terrarium-sim", *command.split(), "--csv", name)
        with open(world.folder / name, newline="") as file:
            return list(csv.reader(file))

    old, new = table(released, "old.csv"), table(BIN, "new.csv")
    assert len(old) > 1
    assert [row[:len(old[0])] for row in new] == old


def test_the_report_of_a_load_test_keeps_its_fields(world, released):
    server = world.server()
    [old], [new] = (world.bot(server, "--clients", 2, "--seed", 7, "--json", programs=programs)
                    .wait().states for programs in (released, BIN))
    assert old.keys() <= new.keys() and old["latency_ms"].keys() <= new["latency_ms"].keys()
    assert (new["matches"], new["moves"]) == (old["matches"], old["moves"])
