"""The campaign, undo and the menus of Hunt's modes, with the real programs."""

import re

import pytest

from harness import EXAMPLE_BOT
from records import Player, verify, wait_until_stored
from screens import answer, choose, lobby, open_entry, play_hunt
from terminal import Terminal
from wire import LEFT, OVER, RIGHT, UP


def steer(terminal, initials):
    """One set of keys and then the other, so that no key looks as if it were held down."""
    for count, initial in enumerate(initials):
        terminal.press(("kljh", "wdsa")[count % 2]["urdl".index(initial)])


def play_level(world, level, *arguments):
    terminal = Terminal(world, "terrarium", "play", "hunt", "--mode", "campaign",
                        "--set", f"level={level}", *arguments)
    terminal.wait_for(re.compile(rf"(?s)Level {level} of 20.*Your move"))
    return terminal


def game_menu(world, server, key, user="ana"):
    terminal = lobby(world, server, user=user)
    terminal.press(key)
    terminal.wait_for("Which game?")
    return terminal


def test_a_newcomer_is_taught_and_goes_on_and_the_stars_are_there_next_time(world):
    terminal = Terminal(world, "terrarium")
    open_entry(terminal, "Play Hunt")
    open_entry(terminal, "Campaign")
    terminal.wait_for(re.compile(r"(?s)0 of 60 stars.*▸  1  Within reach[^\n]*next"))
    terminal.press("Enter")
    terminal.wait_for(re.compile(r"(?s)Eat both bugs.*Your move"))
    steer(terminal, "rllrrl")
    terminal.wait_for("★★★  Level won!")
    terminal.press("Enter")
    terminal.wait_for("Level 2 of 20")
    terminal.press("q")
    terminal.wait_for("3 of 60 stars")

    terminal = Terminal(world, "terrarium", "play", "hunt", "--mode", "campaign", LC_ALL="C")
    terminal.wait_for(re.compile(r"(?s)Within reach +\*\*\* .*best 3.*>  2  Each[^\n]*next"))


def test_a_hint_asks_before_it_takes_the_third_star(world):
    terminal = play_level(world, 1)
    terminal.press("i")
    assert "★★★" in terminal.wait_for("A hint costs the third star")
    terminal.press("y")
    terminal.wait_for(re.compile(r"(?s)★★·.*Hint: go right"))


def lose_level_five(terminal):
    steer(terminal, "lrrlllrr")
    terminal.wait_for(re.compile(r"(?s)The hunt is lost.*Enter retry  z undo"))


def test_after_a_loss_one_key_retries_and_another_takes_the_move_back(world):
    terminal = play_level(world, 5)
    lose_level_five(terminal)
    terminal.press("Enter")
    terminal.wait_for(re.compile(r"(?s)turn 1\n.*Your move"))
    lose_level_five(terminal)
    terminal.press("z")
    terminal.wait_for(re.compile(r"(?s)turn 4\n.*Your move"))


def test_undo_gets_past_the_moves_that_the_client_made_for_an_idle_side(world):
    board = "S" + "." * 14 + "w\n" + "." * 16 + "\nC" + "." * 15 + "\n"
    terminal = play_hunt(world, board=board)
    terminal.press("Right")
    terminal.wait_for(re.compile(r"(?s)turn 2\n.*Your move: snake"))
    terminal.press("z", "z", "z")
    terminal.wait_for(re.compile(r"(?s)turn 1\n.*Your move: snake"))


def test_a_level_is_saved_and_loaded_and_its_replay_is_taken_over_for_no_stars(world):
    terminal = play_level(world, 3)
    steer(terminal, "l")
    terminal.wait_for("Your move: scorpion")
    terminal.press("v")
    answer(terminal, "Save this match", "half")
    terminal.wait_for("Saved as")

    terminal = Terminal(world, "terrarium")
    open_entry(terminal, "Saves")
    terminal.wait_for("half")
    terminal.press("Enter")
    terminal.wait_for(re.compile(r"(?s)Level 3 of 20.*Your move: scorpion"))
    steer(terminal, "r")
    terminal.wait_for("★★★  Level won!")

    world.run("terrarium-sim", "hunt", "--set", "level=3", "--record", "level")
    terminal = Terminal(world, "terrarium", "replay", "level")
    terminal.wait_for("↑↓ speed")
    terminal.press("Left", "Home", "o")
    open_entry(terminal, "Every side")
    terminal.wait_for(re.compile(r"(?s)Level 3 of 20.*Your move"))
    steer(terminal, "lr")
    terminal.wait_for("···  Level won!")


def test_friends_open_a_level_from_the_lobby_and_go_on_together(world):
    server = world.server()
    ana = game_menu(world, server, "n")
    open_entry(ana, "Campaign")
    ana.wait_for("0 of 60 stars")
    ana.press("Left", "Down", "Down")
    ana.wait_for(re.compile(r"(?s)With a friend.*▸  3"))
    ana.press("Enter")
    room = re.search(r"/([^/]+)#", ana.wait_for("terrarium://"))[1]
    ben = Terminal(world, "terrarium", "join", server.address, "--room", room, user="ben")
    for player, move in (ana, "l"), (ben, "r"):
        player.wait_for("Your move")
        steer(player, move)
    ana.wait_for("★★★  Level won!")
    ana.press("Enter")
    ben.wait_for("ana wants level 4")
    ben.press("Enter")
    ana.wait_for("Level 4 of 20")


def test_the_lobby_opens_rivals_against_a_bot_and_finds_a_rival_for_a_quick_match(world):
    server = world.server()
    ana = game_menu(world, server, "n")
    choose(ana, "Rivals, against a bot")
    ana.press("Right", "Enter")
    ana.wait_for(re.compile(r"cpu-(hard|expert)"))
    for user, wanted in ("ben", "Waiting for 1 more player"), ("cy", "ranked"):
        terminal = game_menu(world, server, "m", user)
        assert "Campaign" not in terminal.screen()
        open_entry(terminal, "Rivals, against a person")
        terminal.wait_for(wanted)


def test_the_rankings_have_a_table_of_rivals(world):
    server = world.server("--set", "rivals=on")
    for bot in [world.bot(server, "--name", name) for name in ("rob", "hal")]:
        bot.wait()
    terminal = lobby(world, server)
    terminal.press("g", "Right", "Right")
    terminal.wait_for(re.compile(r"(?s)\[Hunt rivals\].*Rating.* rob \(bot\) +1\d{3} ±"))


def test_a_released_client_plays_a_level_and_goes_on_with_its_friend(world, released):
    server = world.server()
    ana = Terminal(world, "terrarium", "join", server.address, "--room", "den", "--set", "level=3")
    ana.wait_for("Waiting for 1 more player")
    ben = Terminal(world, released / "terrarium", "join", server.address, "--room", "den",
                   user="ben")
    for player, move in (ana, "l"), (ben, "r"):
        player.wait_for("Your move")
        steer(player, move)
    ana.wait_for("★★★  Level won!")
    ana.press("Enter")
    ben.wait_for("ana wants a rematch")
    ben.press("r")
    ana.wait_for("Level 4 of 20")


def test_the_lobby_of_a_released_server_offers_no_mode_that_it_lacks(world, released):
    screen = game_menu(world, world.server(programs=released), "n").wait_for("Life")
    assert not re.search("Campaign|Rivals|Three players", screen)


@pytest.mark.parametrize("mode, shown", [("rivals", "cpu-"), ("rivals-two", "Your move"),
                                         ("four", "Your move")])
def test_each_mode_starts_from_the_command_line(world, mode, shown):
    Terminal(world, "terrarium", "play", "hunt", "--mode", mode).wait_for(shown)


def test_a_program_is_a_partner_in_one_level_after_another(world):
    terminal = Terminal(world, "terrarium", "play", "hunt", "--mode", "campaign",
                        "--bot", f"exec:{EXAMPLE_BOT}")
    for level in 1, 2:
        terminal.wait_for(re.compile(rf"(?s)With a bot.*▸  {level}"))
        terminal.press("Enter")
        terminal.wait_for(re.compile(rf"(?s)Level {level} of 20.*Your move"))
        for turn in range(1, 4 if level == 1 else 1):
            terminal.wait_for(re.compile(rf"(?s)turn {turn}\n.*Your move"))
            terminal.press("ld"[turn % 2])
        if level == 1:
            terminal.wait_for("★★·  Level won!")
            terminal.press("q")


def test_programs_play_a_level_on_a_server_and_in_the_simulator(world):
    server = world.server()
    bots = [world.bot(server, "--room", "den", "--set", "level=1", "--json", "--exec", EXAMPLE_BOT,
                      user=user) for user in ("ana", "ben")]
    assert [bot.wait().states[-1]["result"]["outcome"] for bot in bots] == ["won", "won"]
    states = world.run("terrarium-sim", "hunt", "--set", "level=1", "--trace",
                       "--bot", f"exec:{EXAMPLE_BOT}").states
    assert states[-1]["result"]["outcome"] == "won"


def test_an_undo_survives_a_crash_and_the_replay_verifies(world):
    server = world.server()
    ana = Player(world, server).start("hunt", "den", seats=2, level=3)
    ana.ask("diff", "move", 0, UP, 0)
    ana.ask("snapshot", "undo")
    wait_until_stored(world, ana.ask("diff", "move", 0, LEFT, 2))
    server.kill()

    ana = Player(world, world.server()).join("den")
    ana.send("move", 1, RIGHT, ana.snapshot.step)
    ana.expect_phase(OVER)
    [replay] = ana.replays()
    assert replay.turn == 1 and replay.result == "won: no prey is left (level 3)"
    verify(world, ana.fetch(replay))
