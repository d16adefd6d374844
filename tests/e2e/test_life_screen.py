"""Life in a real terminal: the form, looking, tracking, twins and export."""

import re

import pytest

from harness import wait_until
from records import Player, verify
from screens import answer, choose, open_entry
from terminal import Terminal

# Two animals on two cells soon meet, and with nothing to eat they all starve in the end.
COUPLE = ["width=2", "height=1", "animals=2", "plant_energy=0", "move_energy=1"]


def settings(*pairs):
    return [word for pair in pairs for word in ("--set", pair)]


def era_of(screen):
    return int(re.search(r"Life .*?era (\d+)", screen)[1])


def paused_world(world, *pairs, **options):
    """The long delay leaves the world near era 0 until it is paused."""
    terminal = Terminal(world, "terrarium", "play", "life", "--seed", 1,
                        *settings(*pairs, "delay=10000"), **options)
    terminal.wait_for("p pause")
    terminal.press("p")
    terminal.wait_for("paused")
    return terminal


def step_to(terminal, era):
    terminal.press(*["n"] * (era - era_of(terminal.screen())))
    return terminal.wait_for(lambda screen: era_of(screen) == era)


def export(terminal, name):
    terminal.press("e")
    terminal.wait_for("CSV file")
    terminal.type(name)
    terminal.press("Enter")


def test_the_form_checks_options_as_they_are_typed(world):
    terminal = Terminal(world, "terrarium", "play", "life")
    terminal.wait_for("steppe_plants")
    terminal.press("Down", "x")
    terminal.wait_for(re.compile("width .*4096"))
    terminal.press("BSpace", "1")
    terminal.wait_for("40 animals do not fit on the 20 cells")
    terminal.press("2")
    terminal.wait_until_gone("do not fit")
    terminal.press("Enter")
    terminal.wait_for("╰" + "─" * 24 + "╯")


def test_the_form_names_its_longest_option_in_full(world):
    terminal = Terminal(world, "terrarium", "play", "life")
    terminal.wait_for("steppe_plants")
    terminal.press(*["Down"] * 18)
    terminal.wait_for(re.compile("predator_move_energy +1"))


def test_a_preset_fills_in_the_form(world):
    terminal = Terminal(world, "terrarium", "play", "life")
    terminal.wait_for("steppe_plants")
    terminal.press("Left", "Left")
    terminal.wait_for(re.compile(r"twin +on"))
    terminal.press("Enter")
    terminal.wait_for(re.compile("wrapped .* walled"))


def test_the_menu_starts_a_preset_at_once_or_shows_it_in_the_form(world):
    terminal = Terminal(world, "terrarium")
    open_entry(terminal, "Play Life")
    terminal.wait_for("▸ An oasis")
    terminal.press("o")
    terminal.wait_for(re.compile(r"(?s)◂ oasis ▸.*jungle_plants +4"))
    terminal.press("Escape")
    open_entry(terminal, "Twin worlds")
    terminal.wait_for(re.compile("wrapped .* walled"))


def test_a_tracked_animal_shows_its_family_and_its_death(world):
    terminal = paused_world(world, *COUPLE)
    terminal.press("Enter")
    picked = int(terminal.wait_for(re.compile(r"animal \d")).split(" animal ")[1].split()[0])
    terminal.press("f")
    terminal.wait_for("tracked since era")

    states = world.run("terrarium-sim", "life", "--seed", 1, *settings(*COUPLE), "--trace").states
    alive = [each for state in states for each in state["entities"] if each["id"] == picked]
    assert alive[-1]["children"] > 0
    screen = step_to(terminal, len(alive) - 1)
    assert f"energy {alive[-1]['energy']} " in screen and alive[-1]["genome"][1:] in screen
    screen = step_to(terminal, len(alive))
    assert f"died in era {len(alive)}" in screen
    assert re.search(rf"children {alive[-1]['children']}\n.*descendants [1-9]", screen)


def test_a_click_picks_an_animal_and_escape_lets_it_go(world):
    terminal = paused_world(world, "animals=1")
    row, line = next(each for each in enumerate(terminal.screen().split("\n")) if "●" in each[1])
    terminal.type(f"\033[<0;{line.index('●') + 1};{row + 1}M")
    assert "●<" in terminal.wait_for("animal 1 ")
    terminal.press("Escape")
    terminal.wait_until_gone("animal 1 ")


def test_export_writes_every_era_and_never_replaces_a_file(world):
    kept = world.write("kept.csv", "mine")
    terminal = paused_world(world)
    step_to(terminal, 12)
    export(terminal, "kept.csv")
    terminal.wait_for("already exists")
    terminal.press("C-u")
    terminal.type("~/eras.csv")
    terminal.press("Enter")
    terminal.wait_for("13 rows")
    assert kept.read_text() == "mine"
    world.run("terrarium-sim", "life", "--seed", 1, "--turns", 12, "--csv", "sim.csv")
    assert (world.home() / "eras.csv").read_text() == (world.folder / "sim.csv").read_text()


def test_a_late_watcher_exports_from_era_0_but_cannot_step(world):
    server = world.server("--game", "life", "--seed", 1, *settings("delay=1"))
    keeper = Terminal(world, "terrarium", "join", server.address)
    keeper.wait_for(re.compile(r"era \d\d"))
    keeper.press("p")
    keeper.wait_for("paused")
    watcher = Terminal(world, "terrarium", "watch", server.address, user="ben")
    era = era_of(watcher.wait_for(re.compile(r"era \d+.*paused")))
    watcher.press("n")
    watcher.wait_for(re.compile("only|cannot", re.I))
    export(watcher, "late.csv")
    wait_until((world.folder / "late.csv").exists, "the export")
    eras = [line.split(",")[0] for line in (world.folder / "late.csv").read_text().splitlines()]
    assert eras[:era + 2] == ["era", *map(str, range(era + 1))]


def test_speed_steps_up_and_down(world):
    terminal = Terminal(world, "terrarium", "play", "life", "--seed", 1, "--set", "delay=1000")
    terminal.wait_for("· 1 a second")
    terminal.press("+")
    terminal.wait_for("· 2 a second")
    terminal.press("-")
    terminal.wait_for("· 1 a second")


def test_a_held_twin_stays_behind(world):
    terminal = paused_world(world, "twin=on")
    start = era_of(terminal.screen())
    terminal.press("2")
    terminal.wait_for(" held ")
    assert re.search(f"wrapped .* era 9 .* walled .* era {start} ", step_to(terminal, 9))


def test_a_world_that_cannot_recover_says_so(world):
    terminal = Terminal(world, "terrarium", "play", "life", "--set=animals=1",
                        "--set=move_energy=0")
    terminal.wait_for("One animal is left, and it takes two to breed.")


def test_magic_is_announced(world):
    terminal = Terminal(world, "terrarium", "play", "life", "--seed", 1,
                        *settings("animals=5", "magic=on", "move_energy=0", "delay=500"))
    terminal.wait_for("magic 1 of 3, era 1 ")


def test_the_commonest_genome_is_highlighted(world):
    terminal = paused_world(world, "animals=1")
    terminal.press("g")
    assert "●*" in terminal.wait_for("*commonest genome ×1")


@pytest.mark.parametrize("leap, hidden_side", [
    ("S-Right", "▸"), ("End", "▸"), ("Home", "◂"), ("PageUp", "▴"), ("PageDown", "▾")])
def test_a_large_world_starts_whole_and_zooms_in(world, leap, hidden_side):
    terminal = paused_world(world, "width=100", "height=80")
    assert "▸" not in terminal.wait_for(" 1:4 ")
    terminal.press("z", "z")
    terminal.wait_for(lambda screen: " 1:1 " in screen and set("◂▸▴▾") <= set(screen))
    terminal.press(*[leap] * 8)
    terminal.wait_until_gone(hidden_side)


@pytest.mark.parametrize("pairs", [[], ["twin=on"]])
def test_a_plain_terminal_tells_things_apart_at_any_size(world, pairs):
    terminal = paused_world(world, "width=18", "height=13", *pairs, TERM="vt100", LANG="C")
    step_to(terminal, 18)

    def shows_every_sign(screen):
        return set('@o":.') <= set("".join(line[:45] for line in screen.split("\n")[2:15]))
    screen = terminal.wait_for(shows_every_sign)
    assert screen.isascii() and "?" not in screen.replace("? help", "")
    terminal.press("Enter", "f")
    for size in [(5, 2), (60, 20), (200, 60), (80, 24)]:
        terminal.resize(*size)
        terminal.wait_for("tracked since" if size[0] > 5 else lambda screen: "era" not in screen)


def test_the_keepers_edits_are_marked_on_the_charts_and_kept_in_the_replay(world):
    server = world.server("--game", "life", "--seed", 1, *settings("delay=10000"))
    terminal = Terminal(world, "terrarium", "join", server.address)
    terminal.wait_for("p pause")
    terminal.press("p", "3")
    terminal.wait_for("press 3 again")
    terminal.press("3")
    terminal.wait_for(re.compile(r"plants +25\b"))  # The count does not wait for the next era.
    terminal.wait_for(lambda screen: screen.count('"') >= 15)
    step_to(terminal, 4)
    terminal.press("Home", "5")
    terminal.wait_for("▲")
    assert re.search(r'5 predators *\n.*│ ".p', step_to(terminal, 8))
    terminal.press("m", "Down", "Right", "Right")
    terminal.wait_for(re.compile("steppe_plants +◂ 3 ▸"))
    terminal.press("Escape")
    terminal.wait_until_gone("steppe_plants")
    terminal.press("i")
    terminal.wait_for(re.compile(r'(?s)".{0,5}p.{0,5}=.*lifespan'))

    terminal.press("r", "y")
    ben = Player(world, server, "ben")
    wait_until(ben.replays, "the replay")
    verify(world, ben.fetch(ben.replays()[0]))
    last = world.run("terrarium-sim", "states", "verified.replay").states[-1]
    assert last["info"]["steppe_plants"] == 3
    assert {"sowing", "new_predators", "option_change"} < {e["kind"] for e in last["entities"]}


def test_the_keepers_options_have_the_ranges_that_the_server_gives(world):
    terminal = Terminal(world, "terrarium", "play", "life", *settings("delay=10000"))
    terminal.wait_for("p pause")
    terminal.press("m")
    choose(terminal, "predator_rest")
    terminal.press("Enter")
    answer(terminal, "Its value from now on", "251")
    terminal.wait_for(re.compile(r"(?s)Its value from now on.*0 to 250"))


def test_the_savanna_shows_its_cycle_and_lets_a_predator_be_picked(world):
    terminal = Terminal(world, "terrarium", "play", "life", "--mode", "savanna", "--seed", 1,
                        *settings("delay=10000"))
    screen = terminal.wait_for("300 animals 20 predators")
    assert all(part in screen for part in ["↑predators", "→animals", "vigilance   0.1", "0↑", "4↓"])
    assert "██ predator" in screen and "●  well fed" not in screen
    terminal.press("z", "z")
    terminal.wait_for("▲  predator")
    row, line = next(each for each in enumerate(terminal.screen().split("\n"))
                     if "▲" in each[1][:50])
    terminal.type(f"\033[<0;{line.index('▲') + 1};{row + 1}M")
    terminal.wait_for(re.compile(r" predator \d+  facing"))


def test_the_legend_of_a_large_board_has_its_pictures(world):
    terminal = paused_world(world)
    terminal.resize(160, 48)
    assert "╭──╮ weak" in terminal.wait_for("▗██▖ well fed")
