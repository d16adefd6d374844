"""Hunt on real terminals, with real keys."""

import re
import signal

from harness import EXAMPLE_BOT, wait_until
from screens import (FAR_APART, QUICK_WIN, exit_status, hunt_board, map_option, play_hunt,
                     two_players, wait_for_shell)
from terminal import Terminal
from wire import Wire

STEPS = {"Up": (0, -1), "Right": (1, 0), "Down": (0, 1), "Left": (-1, 0)}
FOOD = {"snake": ("bug", "worm"), "scorpion": ("bug", "ant")}


def greedy_key(creatures, at, size):
    prey = [cell for cell, kind in creatures.items() if kind in FOOD[creatures[at]]]
    cells = {key: (at[0] + x, at[1] + y) for key, (x, y) in STEPS.items()}
    legal = [key for key, cell in cells.items()
             if cell not in creatures and 0 <= min(cell) and max(cell) < size]
    return min(legal, key=lambda key: min(
        (abs(x - cells[key][0]) + abs(y - cells[key][1]) for x, y in prey), default=0))


def board_of(state):
    creatures = {(each["x"], each["y"]): each["kind"] for each in state["entities"]}
    prompted = [(each["x"], each["y"]) for each in state["entities"]
                if state["prompt"] and each["id"] == state["prompt"]["id"]]
    return creatures, prompted[0] if prompted else None


def test_two_people_play_a_whole_game_while_a_third_watches(world):
    server = world.server("--seed", 3, "--set", "width=7", "--set", "height=7",
                          *(f"--set={prey}=2" for prey in ("bugs", "ants", "worms")))
    truth = world.bot(server, "--watch", "--trace", user="referee")
    wait_until(lambda: truth.states, "the referee")
    players = two_players(world, server)
    watcher = Terminal(world, "terrarium", "join", server.address, user="cy")
    watcher.wait_for("every seat is taken, so you are in the")
    watcher.press("Up")
    watcher.wait_for("You are watching, so you cannot move")

    state = wait_until(lambda: truth.states[-1]["status"] == "playing" and truth.states[-1], "play")
    while not state["result"]:
        board = board_of(state)
        player = players[state["prompt"]["seat"]]
        creatures, prompted = board
        if set(FOOD[creatures[prompted]]) & set(creatures.values()):  # Or it steps on its own.
            player.wait_for(lambda screen: "Your move" in screen and hunt_board(screen) == board)
            player.press(greedy_key(*board, size=7))
        state = wait_until(lambda: board_of(truth.states[-1]) != board and truth.states[-1],
                           "the move")

    assert state["result"]["outcome"] == "won" and state["turn"] > 2
    for terminal, headline in zip([*players, watcher], ["You win!", "You win!", "The players win"]):
        screen = terminal.wait_for(headline)
        assert "No prey is left." in screen and "Top hunter" in screen
        assert hunt_board(screen) == board_of(state)

    watcher.press("u")  # Out of the queue, so that the same two play again.
    players[0].wait_for("r rematch")
    players[0].press("r")
    players[0].wait_for("Waiting for ben to agree")
    players[1].wait_for("ana wants a rematch")
    players[1].press("r")
    players[0].wait_for("Your move")
    watcher.press("q")
    watcher.wait_for("Lobby")
    watcher.press("q")
    assert exit_status(watcher) == 0


def test_a_first_game_is_two_keys_from_the_start_menu_and_explains_itself(world):
    terminal = Terminal(world, "terrarium")
    terminal.wait_for("Play Hunt")
    terminal.press("Enter", "Enter")
    # The board is random, and a snake that starts boxed in is passed over.
    screen = terminal.wait_for(re.compile("Your move: snake [12] of 2"))
    for fact in ["[S]", "Step next to a bug or a worm", "starves in 12", "breeds in 24",
                 "4 bugs", "arrows move", "? help", "q leave"]:
        assert fact in screen
    terminal.press("?")
    terminal.wait_for("Snakes eat bugs (b) and worms (w)")
    terminal.press("End")
    terminal.wait_for("Leave the match")
    terminal.press("Escape")
    terminal.wait_for("Your move")


def test_every_set_of_keys_moves_and_a_refusal_says_why(world):
    terminal = play_hunt(world)
    terminal.press("Up")
    terminal.wait_for("That is off the board.")
    terminal.press("d", "k", "Right", "J")  # Snake, scorpion; scorpion, snake. Caps Lock is on.
    screen = terminal.wait_for("turn 3")
    creatures, prompted = hunt_board(screen)
    assert (prompted, creatures[1, 1], creatures[1, 2]) == ((1, 1), "snake", "scorpion")
    assert "off the board" not in screen


def test_keys_typed_ahead_are_kept_only_for_your_own_prompts(world):
    two_snakes = "S" + "." * 10 + "w\nS" + "." * 11 + "\n" + "." * 12 + "\nC" + "." * 10 + "a\n"
    server = world.server("--set", map_option(world, two_snakes))
    ana, ben = two_players(world, server)

    # While the server is stopped, the first move stays in flight. The help page shows that the
    # keys before it have been read.
    server.send_signal(signal.SIGSTOP)
    ana.press("Right", "Right", "Down", "?")
    ana.wait_for("Snakes eat bugs")
    server.send_signal(signal.SIGCONT)
    ana.press("Escape")
    ana.wait_for("Waiting for ben")
    ana.press("Down", "?")
    ana.wait_for("Snakes eat bugs")
    ana.press("Escape")

    ben.wait_for("Your move")
    ben.press("Right", "Right")
    creatures, prompted = hunt_board(ana.wait_for(re.compile(r"(?s)turn 2.*Your move: snake 1")))
    assert [cell for cell, kind in creatures.items() if kind == "snake"] == [(1, 0), (1, 1)]
    assert prompted == (1, 0)


def test_a_lost_hunt_says_why(world):
    terminal = Terminal(world, "terrarium", "play", "hunt", "--set", map_option(world, FAR_APART),
                        "--set", "starve=1")
    terminal.wait_for("starves in 1")
    terminal.press("Right", "Right")
    screen = terminal.wait_for("The hunt is lost")
    assert "Every predator has starved." in screen
    assert "A snake and a scorpion starved." in screen


def test_a_hint_is_shown_after_a_warning_and_ends_the_ranking(world):
    terminal = Terminal(world, "terrarium", "play", "hunt")
    terminal.wait_for(re.compile(r"(?s)ranked.*Your move"))
    terminal.press("i")
    terminal.wait_for("a hint gives it up")
    terminal.press("y")
    terminal.wait_for(re.compile(r"Hint: go (up|down|left|right)"))
    terminal.wait_for(lambda screen: "ranked" not in screen.split("\n")[0])


def test_a_board_larger_than_the_window_follows_the_prompt(world):
    wide = "S" + "." * 48 + "w\n" + ("." * 50 + "\n") * 38 + "a" + "." * 48 + "C\n"
    terminal = Terminal(world, "terrarium", "play", "hunt", "--set", map_option(world, wide))
    terminal.wait_for(lambda screen: "[S]" in screen and "▾" in screen)
    terminal.press("Down")
    terminal.wait_for(lambda screen: "[C]" in screen and "◂" in screen)


def test_a_bot_takes_the_other_side(world):
    terminal = Terminal(world, "terrarium", "play", "hunt", "--bot", "hard", "--side", "scorpions",
                        "--set", map_option(world, QUICK_WIN))
    screen = terminal.wait_for("Your move: scorpion")
    assert re.search(r"snakes +cpu-hard.*\(bot\)", screen)


def test_a_program_plays_and_its_stderr_reaches_its_author_as_plain_text(world):
    command = rf"printf 'debug\033[2Jline\n' >&2; exec {EXAMPLE_BOT}"
    terminal = Terminal(world, "terrarium", "play", "hunt", "--bot", f"exec:{command}",
                        "--set", map_option(world, FAR_APART))
    terminal.wait_for("Your move")
    terminal.press("Right")
    screen = terminal.wait_for(re.compile(r"(?s)turn 2.*Your move.*program: debug\?\[2Jline"))
    assert "terrarium-bot" not in screen
    terminal.press("q", "n")
    wait_for_shell(terminal)
    assert "\n[program] debug?[2Jline\n" in terminal.screen()


def test_the_move_clock_runs_down_and_a_bot_moves_for_whoever_walked_away(world):
    server = world.server("--set", "move_clock=2", "--set", map_option(world, FAR_APART))
    Wire(world, server).login("ben").join(side="scorpions")
    terminal = Terminal(world, "terrarium", "join", server.address)
    terminal.wait_for(re.compile(r"clock +1 s"))
    terminal.wait_for("ana ran out of time")
