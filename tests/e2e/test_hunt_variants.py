"""Rivals, rocks, skittish prey and teams in the real programs, and with the released ones."""

import re

import pytest

from harness import EXAMPLE_BOT, wait_until
from records import FEWEST_TURNS, RATINGS, Player, operations, verify, wait_until_stored
from screens import open_entry
from terminal import Terminal
from wire import NEW, OVER, PLAYING, QUICK

EVERYTHING = dict(map="warren", rivals="on", skittish=0.5, players=4, max_turns=500, starve=500)

# The snake of seat 2 starves on turn 1, and it is handed another.
HAND_OVER = "players=3 starve=1\nS.w#S.#S.w#C.a#b\n"


def flags(settings):
    return [f"--set={key}={value}" for key, value in settings.items()]


def start(world, server, name="ana", **how):
    return Player(world, server, name).start("hunt", seats=4, seed=5, **EVERYTHING, **how)


def test_a_save_and_a_recovered_match_go_on_as_the_original_would(world):
    server = world.server()
    twin = start(world, server, "twin")
    expected = operations(twin.advance(30))
    # The twin's diffs are the same, so they must leave the journal before hers are awaited there.
    twin.leave()
    wait_until(twin.replays, "the end of the twin's match")
    ana = start(world, server, room="den")
    played = ana.advance(10)
    save = ana.save("ten")
    played += ana.advance(10)
    wait_until_stored(world, played[-1])
    server.kill()

    ana = Player(world, world.server()).join("den")
    ana.game = "hunt"
    assert operations(played + ana.advance(10)) == expected
    ana.load(save).expect_phase(PLAYING)
    assert operations(ana.advance(20)) == expected[10:]
    assert ana.legal >> ana.ask("hinted", "hint").direction & 1


def test_a_hand_over_reaches_the_players_and_the_replay(world):
    ana = Player(world, world.server()).start("hunt", seats=3, map=HAND_OVER)
    ana.advance(3)
    ana.send("move", 1, 1, ana.step)
    ana.expect("snapshot")
    assert [piece.seat for piece in ana.pieces.values() if piece.seat >= 0] == [0, 2, 1]
    ana.play_out()
    verify(world, ana.fetch(wait_until(ana.replays, "the replay")[0]))


def test_a_program_is_shown_the_rules_and_its_match_can_be_taken_over(world):
    settings = EVERYTHING | dict(max_turns=6)
    states = world.run("terrarium-sim", "hunt", *flags(settings), "--trace", "--record", "a",
                       "--bot", f"exec:{EXAMPLE_BOT}", *["--bot", "normal"] * 3,
                       "--move-time", 60000, "--start-time", 60000).states
    assert states[0]["info"] == dict(
        prey_breed=12, predator_breed=24, starve=500, skittish=0.5, rivals=True, max_turns=6,
        bug_points=2, turns_left=6, herds_double_in=0)
    assert states[0]["entities"][0] == dict(id=1, kind="rock", x=3, y=0)
    assert {state["prompt"]["seat"] for state in states[:-1]} == {0, 1, 2, 3}
    assert states[-1]["result"]["reason"] == "the last turn is over"
    world.run("terrarium-sim", "verify", "a")

    ana = Player(world, world.server("--branch", "a", "--step", 9)).join(seats=4)
    assert ({number: (piece.x, piece.y) for number, piece in ana.pieces.items()}
            == {each["id"]: (each["x"], each["y"]) for each in states[9]["entities"]})
    assert ana.play_out().phase == OVER


def test_a_side_is_any_free_seat_of_it(world):
    server = world.server()
    ana = Player(world, server).start("hunt", room="den", side="scorpions", players=4)
    others = [Player(world, server, name).join("den", side="Scorpions") for name in ("ben", "cat")]
    assert [player.seats for player in (ana, *others)] == [0b0010, 0b1000, 0b0001]
    assert not any("are taken" in notice for notice in others[0].notices)
    others[1].expect_notice("the scorpions are taken, so you have the snakes")


def test_quick_match_and_the_lobby_tell_rivals_apart_and_rivals_are_rated(world):
    server = world.server()
    ana = Player(world, server).join(mode=QUICK, game="hunt", rivals="on")
    ben = Player(world, server, "ben").join(mode=QUICK, game="hunt")
    assert ana.entered.room != ben.entered.room
    lobby = Terminal(world, "terrarium", "lobby", server.address, user="dan")
    assert lobby.wait_for("Hunt rivals").count("Hunt rivals") == 1

    cat = Player(world, server, "cat").join(mode=QUICK, game="hunt", rivals="on")
    assert cat.entered.room == ana.entered.room and cat.expect_phase(PLAYING).ranked
    while not ana.result:
        mover, other = (ana, cat) if ana.prompted_seat == 0 else (cat, ana)
        step = mover.move_any().step
        other.expect("diff", lambda diff: diff.step == step)
    ana.expect_phase(OVER)
    assert {row.name for row in ana.table("hunt", RATINGS)} == {"ana", "cat"}
    assert ana.table("hunt", FEWEST_TURNS) == []


@pytest.mark.parametrize("level, strategy", [("easy", "greedy"), ("normal", "herder")])
def test_a_level_is_the_same_rival_in_every_program(world, level, strategy):
    def last_board(process):
        return process.wait().states[-1]["entities"], process.states[-1]["result"]

    rules = ["--set=rivals=on", "--seed", 4, "--json"]
    simulated = world.start("terrarium-sim", "hunt", *rules, "--bot", strategy)
    played = world.bot(world.server(), "--room", "den", *rules,
                       "--strategy", level, "--bots", level)
    assert last_board(played) == last_board(simulated)


def test_a_tournament_of_rivals_is_in_pairs_and_a_broken_bot_loses_for_its_team(world):
    table = world.run("terrarium-sim", "hunt", "--preset", "rivals", "--tournament", "--games", 20,
                      "--bot", "easy", "--bot", "normal").stdout
    assert "every pair in both seats" in table and "1 herder" in table
    state, = world.run("terrarium-sim", "hunt", "--preset", "rivals", "--json",
                       *["--bot", "greedy"] * 2, "--bot", "exec:true", "--bot", "greedy").states
    assert (state["result"]["outcome"], state["result"]["winner"]) == ("won", 1)


def test_the_form_shows_a_maps_options_and_the_players_own_win(world):
    world.write("level.txt", "starve=13\nS....b\n")
    terminal = Terminal(world, "terrarium")
    open_entry(terminal, "Play Hunt")
    terminal.wait_for("options first")
    terminal.press("o")
    terminal.wait_for("prey_breed")
    terminal.press(*["Down"] * 11)
    terminal.type("level.txt")
    terminal.wait_for(re.compile(r"starve +13"))
    terminal.press("Up", "Left", "Enter")
    terminal.wait_for("starves in 12")


def test_a_level_is_spelled_out_for_a_released_server(world, released):
    state, = world.bot(world.server(programs=released), "--room", "den", "--bots", "Normal",
                       "--json").wait().states
    assert state["players"][1]["name"] == "cpu-greedy"


def test_released_programs_play_rivals_and_are_told_of_rocks(world, released):
    server = world.server()
    bot = world.bot(server, "--room", "den", "--set=rivals=on", "--bots", "greedy", "--json",
                    programs=released).wait()
    assert bot.states[0]["info"]["rivals"] and "the sides are rivals" in bot.stderr
    bot = world.bot(server, "--room", "maze", "--set=map=warren", "--bots", "greedy",
                    programs=released).wait(1)
    assert "newer than your Terrarium: each ? is a rock" in bot.stderr

    ana = Player(world, server).join("team", mode=NEW, game="hunt", seats=2, map=HAND_OVER)
    terminal = Terminal(world, released / "terrarium", "join", server.address, "--room", "team",
                        user="ben")
    terminal.wait_for("newer than your Terrarium")
    ana.expect_phase(PLAYING)
    ana.move_any()
    terminal.wait_for("Your move: snake 2 of 3")
    terminal.press("Right")
    ana.expect("diff")
    ana.move_any()
    ana.send("move", 1, 1, ana.step)
    ana.expect("snapshot")
    ana.move_any()
    ana.move_any()
    terminal.wait_for("Your move: snake 2 of 2")
