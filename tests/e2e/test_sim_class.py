"""A class's tournament: names, folders, time budgets, going on after a stop, and states."""

import re
import signal

import pytest

from harness import ROOT, json_lines, wait_until
from simulator import ALWAYS_UP, QUICK_TOURNAMENT, enrol, rows, sim

CLASS = ("Ana Lopez", "Ben Lopez", "Ana Ruiz")


@pytest.mark.parametrize("commands, names", [
    ([f'python3 "class/{name}/bot.py"' for name in CLASS], list(CLASS)),
    ([r"python3 class/Ana\ Lopez/bot.py", "node 'class/J. Smith/main.js'"],
     ["Ana Lopez", "J. Smith"]),
    (["python3 c/ana/smart.py", "node c/ben/src/v2.js", "c/cy/build/bot"], ["ana", "ben", "cy"]),
    (["python3 c/ana/v1.py", "python3 c/ana/v2.py"], ["v1", "v2"]),
    (["python3 class/ana/bot.py --weights w.json", "python3 examples/bot.py"], ["ana", "examples"]),
    (["java -cp class/ana Bot", "sh -c 'python3 ben.py'"], ["ana", "ben"]),
    (["venv/bin/python 'class/Zoe\u0308 O'\\''Neil/bot.py'", "/"], ["Zo\u00eb O'Neil", "program"]),
])
def test_programs_are_named_as_a_person_would(world, commands, names):
    run = sim(world, "snake", "--turns", 0, "--json", *(f"--bot=exec:{each}" for each in commands))
    assert [player["name"] for player in run.states[0]["players"]] == names


@pytest.mark.parametrize("folder, typed", [
    ("ana", "ana"), ("ana", "bot"), ("Ana Lopez", " ana lopez"), ("Ana Lopez", "ANA")])
def test_losses_finds_a_bot_by_what_a_person_would_call_it(world, folder, typed):
    sim(world, *QUICK_TOURNAMENT, enrol(world, folder), "--bot=greedy", "--losses", typed)
    assert {path.name for path in (world.folder / "losses").iterdir()} == {
        f"{folder}-vs-greedy-1.replay", f"greedy-vs-{folder}-1.replay"}


def test_names_that_differ_only_by_a_slash_keep_replays_of_their_own(world):
    sim(world, *QUICK_TOURNAMENT, "--bot=a/b=greedy", "--bot=a_b=random", "--record=games")
    assert {path.name for path in (world.folder / "games").iterdir()} == {
        "a_b-vs-a_b-2-1.replay", "a_b-2-vs-a_b-1.replay"}


def test_the_manuals_list_of_a_class_keeps_any_folders_name_as_text(world):
    names = ["$(touch ran) 'a'", 'Ana "B" `id`', "Zo\u00eb"]
    for name in names:
        enrol(world, name)
    [listing] = re.findall(r"^printf .*", (ROOT / "docs/tournaments.md").read_text(), re.M)
    world.run("/bin/bash", "-c", listing.replace("python3", "sh").replace(".py", ".sh"))
    sim(world, *QUICK_TOURNAMENT, "--bots=class.txt", "--own-folder", "--csv=ranks.csv")
    assert {(row["bot"], row["forfeits"]) for row in rows(world, "ranks.csv")} == {
        (name, "0") for name in names}
    assert not list(world.folder.rglob("ran"))


def test_a_first_name_that_two_share_is_refused_with_both(world):
    bots = [enrol(world, name) for name in CLASS]
    run = sim(world, *QUICK_TOURNAMENT, *bots, "--losses=ana", status=2)
    assert "'ana' could be Ana Lopez or Ana Ruiz" in run.stderr


def test_each_program_can_run_in_its_own_folder(world):
    script = 'cat weights.txt "${1#*=}" > seen || exit 1\n' + ALWAYS_UP
    bots = [enrol(world, name, script) + " --book=class/book.txt" for name in ("O'Neil $x", "Ben")]
    bots[0] = bots[0].replace("$", r"\$")
    world.write("class/book.txt", "book")
    world.write("class/O'Neil $x/weights.txt", "1 ")
    world.write("class/Ben/weights.txt", "2 ")
    assert "--own-folder" in sim(world, *QUICK_TOURNAMENT, *bots).stderr

    run = sim(world, *QUICK_TOURNAMENT, *bots, "--own-folder", "--csv", "ranks.csv",
              env={"CDPATH": ".:/"})
    assert run.stderr == "" and {row["forfeits"] for row in rows(world, "ranks.csv")} == {"0"}
    assert sorted(path.read_text() for path in world.folder.glob("class/*/seen")) == [
        "1 book", "2 book"]


def test_a_program_with_no_folder_to_go_to_is_named(world):
    run = sim(world, "snake", "--turns", 0, "--own-folder", "--bot=exec:python3 class/cy/bot.py",
              "--bot=greedy")
    assert "the command of cy names no file that exists" in run.stderr


def test_a_program_forfeits_when_its_time_for_the_game_is_used_up(world):
    slow = enrol(world, "slow", "while read -r state; do sleep 0.05; echo up; done")
    sim(world, "snake", slow, "--bot=greedy", "--time-budget", 40, "--move-time", 60000,
        "--csv", "games.csv")
    game, = rows(world, "games.csv")
    assert game["reason"] == "slow forfeits: it used up its 40 ms for the game in 2 moves"
    assert (game["winner"], game["timeouts_0"]) == ("1", "1")


def test_a_program_that_steers_both_sides_of_hunt_has_a_copy_for_each(world):
    sim(world, "hunt", "--turns", 2, f"--bot=exec:echo started >> copies; {ALWAYS_UP}")
    assert (world.folder / "copies").read_text() == "started\n" * 2


def starts(world):
    path = world.folder / "starts"
    return path.read_text().split() if path.exists() else []


def journals(world):
    return list(world.home().glob(".local/state/terrarium/tournaments/*"))


def interrupt_a_tournament(world, number=signal.SIGINT):
    """Of 12 games, Ana and Ben each play 8. Ana hangs in her sixth, which is the ninth."""
    hold = 'if [ -e hold ] && [ "$(grep -c ana starts)" = 6 ]; then touch held; sleep 99; fi\n'
    arguments = (*QUICK_TOURNAMENT, "--games=2", "--threads=1",
                 "--start-time=90000", "--move-time=90000",
                 enrol(world, "ana", "echo ana >> starts\n" + hold + ALWAYS_UP),
                 enrol(world, "ben", "echo ben >> starts; echo hello\n" + ALWAYS_UP),
                 "--bot=greedy", "--csv=ranks.csv", "--losses=ana", "--report=cup")
    world.write("hold", "")
    run = world.start("terrarium-sim", *arguments)
    wait_until((world.folder / "held").exists, "the game that hangs")
    run.send_signal(number)
    run.wait(status=1 if number == signal.SIGINT else -number)
    for name in ("hold", "starts"):
        (world.folder / name).unlink()
    return arguments, run


def results(world, run):
    files = [*world.folder.glob("losses/*"), *world.folder.glob("cup/replays/*")]
    return (run.stdout, rows(world, "ranks.csv"), (world.folder / "cup/index.html").read_text(),
            sorted(files))


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupted_tournament_goes_on_and_ends_as_a_whole_one_does(world, number):
    arguments, first = interrupt_a_tournament(world, number)
    if number == signal.SIGINT:
        assert "after 8 of 12 games; the same command will go on" in first.stderr
        assert "stopped after 8 of 12" in (world.folder / "cup/index.html").read_text()
    second = sim(world, *arguments)
    assert "going on after 8 of 12 games" in second.stderr
    assert len(starts(world)) == 5 and journals(world) == []
    resumed = results(world, second)
    assert results(world, sim(world, *arguments)) == resumed and len(starts(world)) == 5 + 16


@pytest.mark.parametrize("change, played", [
    ("restart", 16), ("seed", 16), ("script", 14), ("replay", 7), ("torn", 6),
    ("overwritten", 13)])
def test_what_an_earlier_run_cannot_vouch_for_is_played_again(world, change, played):
    arguments, _ = interrupt_a_tournament(world)
    journal, = journals(world)
    if change == "script":
        enrol(world, "ben", "echo ben >> starts\n" + ALWAYS_UP)
    elif change == "replay":
        (world.folder / "cup/replays/ana-vs-ben-1.replay").unlink()
    elif change == "overwritten":
        sim(world, *arguments, "--games=1", "--turns=3")
        (world.folder / "starts").unlink()
    elif change == "torn":
        journal.write_bytes(journal.read_bytes()[:-3] + bytes(40))
    sim(world, *arguments, *{"restart": ["--restart"], "seed": ["--seed=2"]}.get(change, []))
    assert len(starts(world)) == played
    assert sum(int(row["games"]) for row in rows(world, "ranks.csv")) == 24


def test_a_tournament_with_nowhere_to_keep_its_place_says_so_and_plays(world):
    run = sim(world, *QUICK_TOURNAMENT, "--bot=random", "--bot=greedy",
              env={"XDG_STATE_HOME": "/dev/null"})
    assert "it may have to start again: cannot create" in run.stderr and "2 games" in run.stdout


@pytest.mark.parametrize("game", [("hunt",), ("life", "--set=animals=1", "--set=plant_energy=0")])
def test_the_states_of_a_replay_are_its_trace(world, game):
    trace = sim(world, *game, "--trace", "--record", "a.replay").stdout
    assert sim(world, "states", "a.replay").stdout == trace


@pytest.mark.parametrize("game", ["hunt", "snake"])
def test_the_states_of_one_seat_are_the_lines_that_its_bot_was_sent(world, game):
    spy = "Ana=exec:while read -r state; do printf '%s\\n' \"$state\" >> sent; echo up; done"
    sim(world, game, "--turns", 8, "--bot=greedy", "--bot", spy, "--record", "a.replay")
    sent = (world.folder / "sent").read_text()
    assert len(json_lines(sent)) > 2
    assert sim(world, "states", "a.replay", "--seat", 1).stdout == sent
    assert sim(world, "states", "--seat", " ana", "a.replay").stdout == sent
    refusal = sim(world, "states", "a.replay", "--seat=7", status=1).stderr
    assert "choose from greedy, Ana" in refusal


def test_the_states_before_a_cut_are_printed_and_the_cut_is_a_failure(world):
    sim(world, "hunt", "--turns", 6, "--record", "a.replay")
    whole = sim(world, "states", "a.replay").stdout
    world.write("cut.replay", (world.folder / "a.replay").read_bytes()[:-60])
    run = sim(world, "states", "cut.replay", status=1)
    assert run.stdout and whole.startswith(run.stdout) and "cut short after turn" in run.stderr
