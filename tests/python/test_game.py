"""terrarium.Game plays as the simulator does, and can be made from what a bot is told."""

import copy
import json
import pickle
import random

import pytest

from terrarium import MOVES, Game, Outcome

DUEL = {"width": 11, "height": 11, "wrap": False, "specials": False, "bricks": 0}
MATCHES = [("snake", {}), ("snake", {"preset": "battlesnake", "players": 4}),
           ("snake", {"preset": "royale", "players": 3}),
           ("snake", {"respawn": True, "seconds": 40}),
           ("hunt", {}), ("hunt", {"preset": "rivals", "players": 4}),
           ("hunt", {"map": "warren", "skittish": 0.57})]


def flags(options):
    return [f"--preset={value}" if key == "preset" else f"--set={key}={value}"
            for key, value in options.items()]


def moves_of(game, strategy="greedy"):
    return {seat: game.ask(strategy, seat) for seat in game.to_move}


def nameless(state):
    return state | {"players": [player | {"name": ""} for player in state["players"]]}


@pytest.mark.parametrize("strategy", ["random", "greedy"])
@pytest.mark.parametrize("name, options", MATCHES)
def test_a_seed_plays_the_match_that_the_simulator_plays(world, name, options, strategy):
    arguments = [name, "--seed", 5, "--bot", strategy, *flags(options)]
    [untraced] = world.run("terrarium-sim", *arguments, "--json").states
    traced = world.run("terrarium-sim", *arguments, "--trace").states[-1]
    game = Game(name, seed=5, **options)
    while not game.over:
        game.step(moves_of(game, strategy))
    assert nameless(game.state()) == nameless(untraced) == nameless(traced)


@pytest.mark.parametrize("name, options", MATCHES)
def test_every_state_of_a_trace_makes_a_game_that_shows_the_same(world, name, options):
    trace = world.run("terrarium-sim", name, "--trace", "--turns", 400, *flags(options)).states
    for state in trace[::3] + trace[-1:]:
        assert nameless(Game.from_state(state).state()) == nameless(state)


def test_a_state_tells_when_each_snake_steps_after_its_pace_has_changed(world):
    trace = world.run("terrarium-sim", "snake", "--trace", "--seed", 1).states
    out_of_step = 0
    for now, state in enumerate(trace[:-6]):
        snakes = state["snakes"]
        for seat, snake in enumerate(snakes):
            bodies = [later["snakes"][seat]["body"] for later in trace[now:now + 6]]
            assert [body != bodies[0] for body in bodies].index(True) == snake["steps_in"]
        if (snakes[0]["steps_in"] != snakes[1]["steps_in"]
                and not any(snake["fast"] or snake["slow"] for snake in snakes)):
            out_of_step += 1
            game = Game.from_state(state, seed=1)
            game.step(moves_of(game))
            soonest = min(snakes, key=lambda snake: snake["steps_in"])
            assert game.turn == state["turn"] + soonest["steps_in"]
            assert game.over or game.to_move == (soonest["seat"],)
    assert out_of_step > 0


def test_a_state_tells_which_predators_have_eaten_this_turn():
    game = Game("hunt", seed=1, starve=1, map="S.b....b\n........\nC.......\n")
    game.step("right")
    assert [piece["fed"] for piece in game.state()["entities"] if "seat" in piece] == [True, False]
    again = Game.from_state(game.state(1))
    again.step("right")
    assert [piece["kind"] for piece in again.state()["entities"] if "seat" in piece] == ["snake"]


def test_a_state_may_be_a_line_as_typed_or_saved_or_from_the_first_release():
    state = Game("snake", seed=1).state(0)
    old = state | {"snakes": [{key: value for key, value in snake.items()
                               if key not in ("steps_in", "health", "starved", "returns_in")}
                              for snake in state["snakes"]]}
    line = json.dumps(state)
    for form in [line, line.encode(), f"\ufeff {line}\r\n", json.dumps(state, indent=2), old,
                 state | {"from_a_later_version": [1]}]:
        assert Game.from_state(form).state(0) == state


@pytest.mark.parametrize("name", ["snake", "hunt"])
def test_a_clone_has_the_same_luck_unless_it_is_given_a_seed(name):
    def ending(game):
        while not game.over:
            game.step(moves_of(game))
        return game.state()

    game = Game(name, seed=3, width=11, height=11)
    first = game.state()
    same = [ending(each) for each in (game.clone(), copy.copy(game), copy.deepcopy(game))]
    other = [ending(game.clone(seed=9)) for _ in range(2)]
    assert game.state() == first
    assert same == [ending(game)] * 3 and other[0] == other[1] != same[0]


def test_moves_may_be_a_list_a_dict_names_or_numbers():
    states = []
    for moves in [["up", "down"], (0, 2), {1: "down", 0: 0}]:
        game = Game("snake", seed=1, **DUEL)
        assert game.legal(0) == MOVES
        game.step(moves)
        assert game.legal(0) == ("up", "right", "left")
        states.append(game.state())
    assert states == states[:1] * 3


def test_a_snake_that_is_out_has_lost_while_the_others_play_on():
    game = Game("snake", seed=1, fruit=0, wrap=False, map="1....\n2....\n3....\n", players=3)
    game.step(["up", "right", "right"])
    assert (game.over, game.to_move, game.legal(0)) == (False, (1, 2), ())
    assert game.outcomes == (Outcome.LOST, Outcome.PLAYING, Outcome.PLAYING)
    draw = game.clone()
    draw.step({1: "down", 2: "up"})
    assert draw.outcomes == (Outcome.LOST, Outcome.DREW, Outcome.DREW)
    game.step({2: "down"})
    assert game.over and game.outcomes == (Outcome.LOST, Outcome.WON, Outcome.LOST)


def test_a_step_returns_even_if_no_snake_can_ever_come_back():
    game = Game("snake", seed=1, players=1, respawn=True, fruit=50, wrap=False, map="1.\n..\n")
    game.step("up")
    assert game.outcomes == (Outcome.STOPPED,)


def test_a_map_may_be_a_path(tmp_path):
    (tmp_path / "tiny.txt").write_bytes(b"\xef\xbb\xbf1..\r\n..2\r\n")
    game = Game("snake", map=tmp_path / "tiny.txt", fruit=0)
    assert game.picture() == "@ . .\n. . X"


@pytest.mark.parametrize("call, error, words", [
    (lambda: Game("snek"), ValueError, "choose from hunt, snake"),
    (lambda: Game("life"), ValueError, "does not play Life"),
    (lambda: Game(3), TypeError, "a game must be a string"),
    (lambda: Game("snake\0x"), ValueError, "NUL"),
    (lambda: Game(widht=9), ValueError, "the nearest is 'width'"),
    (lambda: Game(width=2**40), ValueError, "width"),
    (lambda: Game(preset="nope"), ValueError, "no preset 'nope'"),
    (lambda: Game(map="1#\n##\n", players=1), ValueError, "walled in"),
    (lambda: Game(seed=-1), ValueError, "a seed cannot be -1"),
    (lambda: Game(seed=2**64), ValueError, "a seed cannot be"),
    (lambda: Game(seed=1.5), TypeError, "a seed must be a whole number"),
    (lambda: Game().step("up"), ValueError, "give a list or a dict"),
    (lambda: Game().step(["north"]), ValueError, "not 'north'"),
    (lambda: Game().step([4]), ValueError, "not 4"),
    (lambda: Game().step(["up"] * 300), ValueError, "no seat 299"),
    (lambda: Game().step({-1: "up"}), ValueError, "a seat cannot be -1"),
    (lambda: Game("hunt", seed=1).step(), ValueError, "seat 0 must move"),
    (lambda: Game("hunt", seed=1).step({1: "up"}), ValueError, "seat 1 has no move to make"),
    (lambda: Game("hunt", seed=1).ask("greedy", 1), ValueError, "seat 1 has no move to make"),
    (lambda: Game().ask("clever", 0), ValueError, "no strategy 'clever'"),
    (lambda: Game().legal(), ValueError, "say which seat"),
    (lambda: Game().legal(2), ValueError, "no seat 2"),
    (lambda: Game().observe(0, 4), ValueError, "odd number"),
    (lambda: Game().observe(0, 2**30 + 1), ValueError, "odd number"),
    (lambda: Game.from_state("{"), ValueError, "not JSON: line 1"),
    (lambda: Game.from_state("[" * 100_000), ValueError, "not JSON"),
    (lambda: Game.from_state(" " * 2**24), ValueError, "at most 10 MiB"),
    (lambda: Game.from_state([]), ValueError, "a JSON object"),
    (lambda: Game.from_state({"game": "snake"}), ValueError, "'width' must be a whole number"),
    (lambda: pickle.dumps(Game()), TypeError, "cannot be pickled"),
    (lambda: Game.__new__(Game).step(), AttributeError, "_handle"),
])
def test_a_bad_argument_raises_and_says_why(call, error, words):
    with pytest.raises(error, match=words):
        call()


def places_in(value):
    """Every list or dict inside `value`, with each of its keys."""
    for key in range(len(value)) if isinstance(value, list) else value:
        yield value, key
        if isinstance(value[key], (list, dict)):
            yield from places_in(value[key])


@pytest.mark.parametrize("name, options", MATCHES)
def test_a_damaged_state_is_refused_or_can_be_played(name, options):
    rng = random.Random(1)
    game = Game(name, seed=1, **options)
    for _ in range(5):
        game.step(moves_of(game))
    line, refused = json.dumps(game.state()), 0
    for _ in range(300):
        state = json.loads(line)
        for container, key in rng.sample(list(places_in(state)), 2):
            container[key] = rng.choice([0, 1, 2, 3, 7, -1, 199, 2**31 - 1, 2**52, True, False,
                                         None, [], {}, "up", "rock", 0.5])
        try:
            damaged = Game.from_state(state, seed=1)
        except ValueError:
            refused += 1
            continue
        for _ in range(5):
            if not damaged.over:
                damaged.observe(0, 5)
                damaged.step(moves_of(damaged))
    assert 0 < refused < 300
