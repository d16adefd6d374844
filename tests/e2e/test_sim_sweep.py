"""Ranges in a sweep, sweeps of Hunt and Snake, --every, and the lesson in the manual."""

import re
import statistics
import subprocess

import pytest

from harness import BIN, ROOT
from simulator import SMALL, line_of, rows, sim


@pytest.mark.parametrize("typed, values", [
    ("plant_energy=10:50:10", "10 20 30 40 50"),
    ("plant_energy= 10 : 35 : 10 ,0, 100:102", "10 20 30 0 100 101 102"),
    ("plant_energy=30:10:10", "30 20 10"),
    ("jungle_ratio=0:0.3:0.1", "0 0.1 0.2 0.3"),
    ("jungle_ratio=10%:20%:5%", "0.1 0.15 0.2"),
])
def test_a_range_gives_every_step_up_to_its_end(world, typed, values):
    sim(world, "life", "--turns", 1, "--sweep", typed, "--csv", "out.csv")
    assert [row[typed.split("=")[0]] for row in rows(world, "out.csv")] == values.split()


@pytest.mark.parametrize("arguments, advice", [
    ("life --sweep width=10:20:50", "a range is FIRST:LAST:STEP"),
    ("life --sweep width=10:50:0", "step must be a whole number from 1"),
    ("life --sweep width=10:", "width must be a whole number"),
    ("life --sweep width=10:50:10:2", "not '10:2'"),
    ("life --sweep width=10:30:10,20", "the value 20 twice"),
    ("life --sweep jungle_ratio=0:1", "needs a step"),
    ("life --sweep jungle_ratio=0:1:0", "above 0"),
    ("life --sweep wrap=off:on", "write wrap=on,off"),
    ("life --sweep plant_energy=0:1000000", "at most 10000 combinations"),
    ("life --sweep plant_energy=1,000:3,000:500", "'1,000' looks like one number"),
    ("snake --sweep players=2,3 --bot greedy --bot random", "with players=3: 2 bots are too few"),
    ("snake --sweep width=10,12 --tournament --bot greedy --bot random", "use --set"),
    ("hunt --sweep width=10,12 --record a.replay", "choose one combination"),
    ("hunt --every 5 --csv out.csv", "--every is for life"),
    ("life --every 5", "add --csv"),
    ("life --every 1 --games 2 --turns 200000 --csv out.csv", "raise --every"),
])
def test_a_sweep_that_cannot_be_is_refused_with_the_reason(world, arguments, advice):
    assert advice in sim(world, *arguments.split(), status=2).stderr


@pytest.mark.parametrize("game, key, values", [
    (("hunt", "--bot=normal"), "rivals", ("off", "on")),
    (("snake", *SMALL, "--turns=200"), "players", ("1", "3")),
])
def test_each_combination_plays_as_it_would_with_set(world, game, key, values):
    summary = sim(world, *game, "--games=6", f"--sweep={key}={','.join(values)}", "--csv=all.csv")
    swept = rows(world, "all.csv")
    assert [row[key] for row in swept] == [value for value in values for _ in range(6)]
    for value in values:
        sim(world, *game, "--games=6", f"--set={key}={value}", "--csv=one.csv")
        alone = rows(world, "one.csv")
        blank = dict.fromkeys(swept[0], "")
        assert [row for row in swept if row[key] == value] == [
            {**blank, **row, key: value} for row in alone]
        turns = [int(row["turns"]) for row in alone]
        assert f"{statistics.mean(turns):.1f} ({statistics.stdev(turns):.1f})" in " ".join(
            line_of(summary.stdout, value, "6"))
    wins = sum(row["winner"] == "0" for row in alone)
    assert line_of(summary.stdout, values[1])[2] == f"{100 * wins / 6:.1f}%"


def test_a_fault_in_a_sweep_names_its_combination(world):
    run = sim(world, "snake", "--sweep=width=10,12", "--bot=exec:false", "--bot=greedy")
    assert "with width=10: seed 1, turn 0: false crashed" in run.stderr


def test_every_gives_rows_from_each_run_and_its_last_era_whatever_the_threads(world):
    sweep = ("life", "--sweep=animals=1,30", "--sweep=twin=off,on", "--set=plant_energy=0",
             "--set=start_energy=50", "--games=3", "--turns=45", "--every=10")
    sim(world, *sweep, "--threads=1", "--csv=one.csv")
    sim(world, *sweep, "--threads=5", "--csv=out.csv")
    table = rows(world, "out.csv")
    assert table == rows(world, "one.csv")
    assert list(table[0])[:5] == ["start_animals", "twin", "seed", "era", "animals"]
    assert [row["era"] for row in table[:5]] == ["0", "10", "20", "25", "0"]

    sim(world, "life", "--set=animals=30", "--set=plant_energy=0", "--set=start_energy=50",
        "--seed=2", "--turns=45", "--csv=alone.csv")
    alone = rows(world, "alone.csv")
    run = {"start_animals": "30", "twin": "off", "seed": "2"}
    assert [row for row in table if run.items() <= row.items()] == [
        {**dict.fromkeys(table[0], ""), **run, **row} for row in [*alone[:-1:10], alone[-1]]]


def test_every_thins_a_single_run(world):
    sim(world, "life", "--turns=25", "--csv=all.csv")
    sim(world, "life", "--turns=25", "--csv=some.csv", "--every=10")
    assert rows(world, "some.csv") == [rows(world, "all.csv")[era] for era in (0, 10, 20, 25)]


@pytest.mark.skipif(BIN.parent.name in ("sanitizers", "coverage"), reason="too slow in this build")
def test_the_lesson_shows_what_its_commands_print(world):
    lesson = (ROOT / "docs/lesson.md").read_text()
    blocks = re.findall(r"```\n\$ (.*?[^\\])\n(.*?)```", lesson, re.S)
    assert len(blocks) == 3
    for command, shown in blocks:
        printed = subprocess.check_output(command, shell=True, cwd=world.folder, env=world.env())
        assert printed.decode() == shown


@pytest.mark.parametrize("game", ["hunt", "life"])
def test_a_preset_has_the_values_that_the_manual_gives_it(world, game):
    manual = (ROOT / f"docs/{game}.md").read_text()
    presets = re.findall(r"^\| `(\w+)` \|(?:.*\|)? `(\w+=[^`]*)` \|$", manual, re.M)
    assert len(presets) >= 3
    for name, settings in presets:
        typed = [f"--set={setting}" for setting in settings.split()]
        assert (sim(world, game, "--turns=3", "--json", f"--preset={name}").stdout
                == sim(world, game, "--turns=3", "--json", *typed).stdout), name
