"""What terrarium-sim makes of signals, closed pipes, "-" and input as people type it."""

import csv
import io
import signal
import subprocess

import pytest

from harness import BIN, PATIENCE, wait_until
from simulator import ENDLESS_LIFE, rows, sim

ENDLESS = {
    "series": ["hunt", "--games", 9999999],
    "eras": ["life", *ENDLESS_LIFE],
    "sweep": ["life", "--sweep", "wrap=on,off", "--games", 9999999, "--turns", 5],
}


def whole_rows(world):
    text = (world.folder / "out.csv").read_text()
    header, *table = csv.reader(io.StringIO(text))
    assert text.endswith("\n") and table and {len(row) for row in table} == {len(header)}
    return table


def written(world):
    path = world.folder / "out.csv"
    return path.stat().st_size if path.exists() else 0


def start_writing(world, *arguments, **options):
    run = world.start("terrarium-sim", *arguments, "--csv", "out.csv", **options)
    wait_until(lambda: written(world), "the first rows")
    return run


@pytest.mark.parametrize("number", [signal.SIGHUP, signal.SIGTERM, signal.SIGINT])
@pytest.mark.parametrize("kind", ENDLESS)
def test_a_signal_keeps_every_finished_row_whole(world, kind, number):
    run = start_writing(world, *ENDLESS[kind])
    run.send_signal(number)
    run.wait(status=1)
    finished = len(whole_rows(world)) - (kind == "eras")
    assert f"interrupted after {finished} of" in run.stderr


def test_a_hang_up_keeps_a_tournaments_table_and_replays(world):
    run = world.start("terrarium-sim", "hunt", "--tournament", "--bot=easy", "--bot=normal",
                      "--games", 9999999, "--csv", "out.csv", "--record", "kept")
    wait_until(lambda: list(world.folder.glob("kept/*.replay")), "a replay")
    run.send_signal(signal.SIGHUP)
    run.wait(status=1)
    games = sum(int(row["games"]) for row in rows(world, "out.csv"))
    assert len(list(world.folder.glob("kept/*"))) == games > 0


def test_a_slow_runs_rows_are_on_disk_as_soon_as_they_are_finished(world):
    bot = "exec:mkdir first || sleep 99; while read -r state; do echo up; done"
    start_writing(world, "snake", "--games=2", "--turns=3", "--threads=1", "--start-time=99000",
                  "--bot", bot, "--bot", "easy").kill()
    assert [row[0] for row in whole_rows(world)] == ["1"]


@pytest.mark.parametrize("number", [signal.SIGHUP, signal.SIGINT])
def test_an_ignored_signal_stays_ignored(world, number):
    run = start_writing(world, *ENDLESS["series"],
                        preexec_fn=lambda: signal.signal(number, signal.SIG_IGN))
    run.send_signal(number)
    size = written(world)
    wait_until(lambda: written(world) > size + 100_000 or not run.running, "more rows")
    assert run.running


@pytest.mark.parametrize("flag", ["--json", "--trace"])
def test_a_closed_pipe_ends_it_quietly_and_keeps_the_finished_rows(world, flag):
    with subprocess.Popen([BIN / "terrarium-sim", "hunt", "--games=9999999", "--csv=out.csv", flag],
                          cwd=world.folder, env=world.env(), text=True, stdout=subprocess.PIPE,
                          stderr=subprocess.PIPE) as run:
        world.closers.append(run.kill)
        ends = (line for line in run.stdout if '"status":"over"' in line)
        for _ in range(3):
            next(ends)
        run.stdout.readline()
        run.stdout.close()
        assert run.wait(PATIENCE) == -signal.SIGPIPE and run.stderr.read() == ""
    assert len(whole_rows(world)) >= 3


@pytest.mark.parametrize("arguments", [
    "hunt --games 3", "hunt --tournament --bot easy --bot normal --games 2 --turns 9",
    "life --turns 4", "life --turns 4 --sweep wrap=on,off", "life --turns 4 --record a.replay",
])
def test_a_csv_named_dash_is_all_that_goes_to_stdout(world, arguments):
    sim(world, *arguments.split(), "--csv", "out.csv")
    printed = sim(world, *arguments.split(), "--csv", "-").stdout
    assert printed == (world.folder / "out.csv").read_text()
    assert not (world.folder / "-").exists()


@pytest.mark.parametrize("game", ["hunt", "life"])
def test_a_replay_named_dash_goes_to_stdout_and_verifies_from_stdin(world, game):
    run = sim(world, game, "--turns", 5, "--record", "-", "--csv", "out.csv")
    with open(run.stdout_path, "rb") as replay:
        assert "verified" in sim(world, "verify", "-", stdin=replay).stdout


@pytest.mark.parametrize("arguments, message", [
    ("hunt --csv - --json", "either --json or --csv -"),
    ("hunt --csv - --record -", "either --csv - or --record -"),
    ("hunt --record - --games 2", "one replay"),
    ("hunt --tournament --bot easy --bot hard --record -", "name a folder"),
    ("life --sweep plant_energy=500,1,000", "'1,000' looks like one number"),
    ("life --sweep plant_energy=500,1,500", "'1,500' counts as two values"),
    ("life --sweep plant_energy=2,050", "'2,050' looks like one number"),
    ("life --sweep jungle_ratio=0,01", "'0,01' looks like one number"),
])
def test_what_is_ambiguous_is_refused_with_the_reason(world, arguments, message):
    run = sim(world, *arguments.split(), status=2)
    assert message in run.stderr and run.stdout == ""


@pytest.mark.parametrize("typed, values", [("1,500,0", [1, 500, 0]), ("005,010,100", [5, 10, 100])])
def test_a_sweep_of_plain_or_padded_numbers_runs_them_all(world, typed, values):
    sim(world, "life", "--turns", 1, "--sweep", f"plant_energy={typed}", "--csv", "out.csv")
    assert [int(row["plant_energy"]) for row in rows(world, "out.csv")] == values


@pytest.mark.parametrize("typed, doubted", [
    ("900,1,200", "1,200"), ("1,200,2,400", "2,400"), ("800,12,500", "12,500"),
    ("50,100,200", None), ("200,100,50", None), ("900, 1, 200", None), ("900,0,200", None),
    ("900,1,20", None), ("900,1,2000", None), ("500,100,300", None),
])
def test_a_sweep_that_may_hold_thousands_runs_as_typed_with_a_warning(world, typed, doubted):
    run = sim(world, "life", "--turns", 1, "--sweep", f"plant_energy={typed}", "--csv", "out.csv")
    ran = [int(row["plant_energy"]) for row in rows(world, "out.csv")]
    assert ran == [int(value) for value in typed.split(",")]
    assert f"'{doubted}' counts as two values" in run.stderr if doubted else run.stderr == ""


def names(run):
    return [player["name"] for player in run.states[0]["players"]]


@pytest.mark.parametrize("text", [
    "# class\rana=greedy\rben=novice\r",
    "\ufeffana=greedy\r\n\r\n  # class\r\nben=novice",
    "\u00a0ana\u00a0=\u00a0Normal\u00a0\n\tben = EASY \n",
])
def test_a_file_of_bots_is_read_however_it_was_saved(world, text):
    world.write("class.txt", text)
    arguments = ("snake", "--turns", 30, "--json")
    run = sim(world, *arguments, "--bots", "class.txt")
    assert run.states == sim(world, *arguments, "--bot=ana=greedy", "--bot=ben=novice").states


@pytest.mark.parametrize("contents, message", [
    ("greedy\n".encode("utf-16"), "UTF-16"),
    (b"greedy\rclever\r", "class.txt, line 2: there is no strategy 'clever'"),
    (b"\nexec:\n", "class.txt, line 2: exec: needs a command"),
    (b"# nobody\n", "class.txt lists no bots"),
])
def test_a_bad_file_of_bots_is_named_with_the_cause(world, contents, message):
    world.write("class.txt", contents)
    run = sim(world, "snake", "--bots", "class.txt", status=2)
    assert message in run.stderr and "class.txt" in run.stderr


def test_a_level_is_the_strategy_that_the_game_names_for_it(world):
    run = sim(world, "snake", "--turns=3", "--json", "--bot=easy", "--bot=Normal", "--bot=HARD")
    assert names(run) == ["novice", "greedy", "expert"]


@pytest.mark.parametrize("text, mode", [("ana,hard", ["--tournament"]), ("a,b\neasy\neasy", [])])
def test_a_bad_line_is_reported_before_a_wrong_number_of_bots(world, text, mode):
    world.write("class.txt", text)
    assert "class.txt, line 1" in sim(world, "hunt", "--bots=class.txt", *mode, status=2).stderr


def test_the_csv_and_the_replay_cannot_share_a_file(world):
    world.write("old.x", "kept")
    for name in ("old.x", "new.x"):
        run = sim(world, "hunt", "--csv", name, "--record", f"./{name}", status=2)
        assert f"both name {name}" in run.stderr
    assert (world.folder / "old.x").read_text() == "kept"
    sim(world, "hunt", "--csv=a.x", "--record=a.x", "--games=2")
    assert len(rows(world, "a.x")) == 2 and (world.folder / "a-2.x").exists()
