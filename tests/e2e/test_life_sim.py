"""Life as an experiment tool: the CSV, the summary and sweeps."""

import os
import re
import signal
import statistics

import pytest

from harness import ROOT, wait_until
from simulator import ENDLESS_LIFE, line_of, rows

COLUMNS = ["era", "animals", "plants", "mean_energy", "mean_lifespan", "mean_children", "genome"]
LATER_COLUMNS = ["predators", "mean_vigilance", "births", "deaths", "genomes",
                 *(f"gene_{gene}" for gene in range(8))]


def life(world, *arguments, **options):
    return world.run("terrarium-sim", "life", *arguments, **options)


def test_the_csv_has_a_row_for_each_era_and_the_summary_averages_them(world):
    summary = life(world, "--turns", 200, "--csv", "out.csv").stdout
    table = rows(world)
    assert list(table[0]) == COLUMNS + LATER_COLUMNS
    assert [int(row["era"]) for row in table] == list(range(201))
    assert list(table[0].values())[:6] == ["0", "40", "0", "60.00", "", "0.00"]
    for column in COLUMNS[1:6]:
        values = [float(row[column]) for row in table if row[column]]
        expected = [statistics.mean(values), min(values), max(values), values[-1]]
        printed = [float(word) for word in line_of(summary, column)[1:]]
        assert printed == pytest.approx(expected, abs=0.006)
    assert summary.count("era 0") == 2 and "####" in summary


def test_the_csv_agrees_with_the_trace(world):
    states = life(world, "--turns", 30, "--trace", "--csv", "out.csv").states
    assert len(states) == len(rows(world)) == 31
    for state, row in zip(states, rows(world)):
        energies = [each["energy"] for each in state["entities"] if each["kind"] == "animal"]
        assert int(row["animals"]) == len(energies)
        assert int(row["plants"]) == len(state["entities"]) - len(energies)
        assert float(row["mean_energy"]) == pytest.approx(statistics.mean(energies), abs=0.006)


def test_the_later_columns_agree_with_the_trace(world):
    states = life(world, "--preset", "savanna", "--turns", 12, "--trace", "--csv", "out.csv").states
    for state, row in zip(states, rows(world), strict=True):
        animals = [each for each in state["entities"] if each["kind"] == "animal"]
        genes = "".join(each["genome"][1:] for each in animals)
        assert int(row["predators"]) == [e["kind"] for e in state["entities"]].count("predator")
        assert int(row["genomes"]) == len({each["genome"] for each in animals})
        assert float(row["gene_4"]) == pytest.approx(100 * genes.count("4") / len(genes), abs=0.006)
        assert float(row["mean_vigilance"]) == pytest.approx(
            statistics.mean(each["vigilance"] for each in animals), abs=0.006)


@pytest.mark.parametrize("page, preset", [("life", "savanna"), ("safari", "safari")])
def test_the_manual_names_every_field_of_a_state(world, page, preset):
    [state] = life(world, "--preset", preset, "--turns", 3, "--json").states
    manual = (ROOT / f"docs/{page}.md").read_text() + (ROOT / "docs/life.md").read_text()
    records = [state["info"], *state["entities"], *state.get("hunters", [])]
    names = {re.sub(r"^walled_|(?<=^track)\d", "", name).replace("track_", "track0_")
             for record in records for name in record}
    assert [name for name in names if f"`{name}`" not in manual] == []


def test_extinction_ends_the_run(world):
    run = life(world, "--set", "animals=1", "--set", "plant_energy=0", "--csv", "out.csv")
    assert "30 eras: no animal is left" in run.stdout
    last = rows(world)[-1]
    assert [last[key] for key in ("era", "animals", "mean_energy", "genome")] == ["30", "0", "", ""]


def test_twin_worlds_add_the_walled_columns(world):
    life(world, "--turns", 50, "--set", "twin=on", "--csv", "out.csv")
    life(world, "--turns", 50, "--set", "wrap=off", "--csv", "walled.csv")
    walled = [{key: row[f"walled_{key}"] for key in COLUMNS + LATER_COLUMNS} for row in rows(world)]
    assert walled == rows(world, "walled.csv")


def test_a_sweep_runs_every_combination_on_every_seed_whatever_the_threads(world):
    sweep = ["--sweep", "wrap=on,off", "--sweep", "Plant-Energy= 0, 60,", "--games", 3,
             "--seed", 7, "--turns", 120]
    one = life(world, *sweep, "--threads", 1, "--csv", "one.csv")
    many = life(world, *sweep, "--threads", 5, "--csv", "out.csv")
    assert one.stdout == many.stdout and rows(world, "one.csv") == rows(world)
    table = rows(world)
    assert [(row["wrap"], row["plant_energy"], row["seed"]) for row in table] == [
        (wrap, energy, seed) for wrap in ("on", "off") for energy in ("0", "60") for seed in "789"]

    assert line_of(one.stdout, "on", "0")[2:4] == ["3", "100.0%"]
    animals = [int(row["last_animals"]) for row in table[9:]]
    assert line_of(one.stdout, "off", "60")[2:6] == [
        "3", "0.0%", f"{statistics.mean(animals):.1f}", f"({statistics.stdev(animals):.1f})"]

    life(world, "--set", "wrap=off", "--seed", 9, "--turns", 120, "--csv", "alone.csv")
    last = {key: table[-1][f"last_{key}"] for key in COLUMNS + LATER_COLUMNS}
    assert last == rows(world, "alone.csv")[-1]


@pytest.mark.parametrize("arguments, advice", [
    (["--set", "animals=501"], "at most 500"),
    (["--set", "jungle_ratio=10"], "10%"),
    (["--sweep", "width=30,1"], "with width=1: 40 animals do not fit"),
    (["--sweep", "widht=3"], "the nearest is 'width'"),
    (["--sweep", "width"], "KEY=V1,V2"),
    (["--sweep", "width=,"], "list the values"),
    (["--sweep", "width=30,30"], "twice"),
    (["--sweep", "width=30", "--sweep", "width=40"], "swept twice"),
    (["--sweep", "width=30", "--json"], "--set"),
])
def test_an_impossible_experiment_is_refused_before_the_csv_is_touched(world, arguments, advice):
    kept = world.write("out.csv", "earlier results")
    assert advice in life(world, *arguments, "--csv", kept, status=2).stderr
    assert kept.read_text() == "earlier results"


def test_a_full_disk_is_reported(world):
    assert "No space left" in life(world, "--csv", "/dev/full", status=1).stderr


def interrupt_once_written(world, *arguments):
    path = world.folder / "out.csv"
    run = world.start("terrarium-sim", "life", *arguments, "--csv", path)
    wait_until(lambda: path.exists() and path.stat().st_size > 0, "the first rows")
    run.send_signal(signal.SIGINT)
    return run.wait(status=1)


def test_ctrl_c_keeps_the_finished_eras(world):
    run = interrupt_once_written(world, *ENDLESS_LIFE)
    table = rows(world)
    assert f"interrupted after {len(table) - 1} of" in run.stderr
    assert table[-1]["era"] == str(len(table) - 1) and len(table[-1]["genome"]) == 33


def test_ctrl_c_keeps_the_finished_runs(world):
    run = interrupt_once_written(world, "--games", 10_000_000, "--turns", 5)
    table = rows(world)
    assert f"interrupted after {len(table)} of" in run.stderr
    assert table[-1]["seed"] == str(len(table)) and table[-1]["average_mean_children"]


def test_a_long_run_shows_progress_on_a_terminal(world):
    ours, theirs = os.openpty()
    os.set_blocking(ours, False)
    with open(ours, "rb", buffering=0) as terminal, open(theirs, "wb"):
        run = world.start("terrarium-sim", "life", *ENDLESS_LIFE,
                          preexec_fn=lambda: os.dup2(theirs, 2))
        wait_until(lambda: b"/2000000000 turns" in (terminal.read(4096) or b""), "the bar")
        run.send_signal(signal.SIGINT)
        run.wait(status=1)


def test_a_recording_stops_at_a_rooms_limit_and_keeps_its_csv(world):
    crowded = ["width=100", "height=100", "animals=10000", "move_energy=0"]
    run = life(world, *(f"--set={pair}" for pair in crowded), "--record", "a.replay",
               "--csv", "out.csv")
    assert "limited to 20000 animals" in run.stdout
    before, last = (int(row["animals"]) for row in rows(world)[-2:])
    assert before <= 20000 < last
    world.run("terrarium-sim", "verify", "a.replay")
