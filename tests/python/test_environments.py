"""vector_env and parallel_env, as far as they work with NumPy alone."""

import copy
import sys
import threading
import time

import numpy as np
import pytest

from harness import PATIENCE
from terrarium import MOVES, Game, Outcome, Rewards, SnakeCell, parallel_env, vector_env

UP, RIGHT, DOWN, LEFT = range(4)
SMALL = {"width": 11, "height": 11, "wrap": False, "bricks": 0}
LANES = {"map": "1....\n2....\n3....\n", "players": 3, "wrap": False, "fruit": 0}
PAY = Rewards(point=1000, step=0.5, win=100, loss=-10, draw=1)


def random_run(env, seed, steps=60):
    rng = np.random.default_rng(0)
    results = [env.reset(seed=seed)[0]]
    for _ in range(steps):
        results += env.step(rng.integers(4, size=env.num_envs))[:4]
    return results


@pytest.mark.parametrize("name, options", [("snake", {}), ("snake", {"preset": "frenzy", **SMALL}),
                                           ("hunt", {"preset": "rivals"})])
def test_an_agent_that_copies_greedy_plays_the_simulators_match(world, name, options):
    env = vector_env(name, 2, opponents="greedy", rewards=PAY, **options)
    game = Game(name, seed=8, **options)
    observations, info = env.reset(seed=7)
    earned, steps, done = 0, 0, False
    while not done:
        while 0 not in game.to_move:
            game.step({1: game.ask("greedy", 1)})
        assert np.array_equal(observations[1], game.observe(0))
        assert [MOVES[i] for i in np.flatnonzero(info["action_mask"][1])] == list(game.legal(0))
        moves = {seat: game.ask("greedy", seat) for seat in game.to_move}
        game.step(moves)
        observations, rewards, terminated, _, info = env.step([UP, MOVES.index(moves[0])])
        earned, steps, done = earned + float(rewards[1]), steps + 1, terminated[1]

    game = env.game(1)
    ending = {Outcome.WON: 100, Outcome.LOST: -10, Outcome.DREW: 1}[game.outcomes[0]]
    assert (info["outcome"][1], info["score"][1]) == (game.outcomes[0], game.scores[0])
    assert earned == 1000 * game.scores[0] + steps / 2 + ending
    flags = [f"--{'preset' if key == 'preset' else f'set={key}'}={value}"
             for key, value in options.items()]
    [state] = world.run("terrarium-sim", name, "--seed", 8, "--json", *flags).states
    assert game.state() | {"players": None} == state | {"players": None}


def test_a_seed_decides_every_episode_that_follows():
    first, again, other = (random_run(vector_env("snake", 4, **SMALL), seed) for seed in (1, 1, 9))
    assert all(map(np.array_equal, first, again)) and not np.array_equal(first[-4], other[-4])
    assert sum(terminated.sum() for terminated in first[3::4]) > 8

    envs = [vector_env("hunt", 2), vector_env("hunt", 2)]
    seeded = [envs[0].reset(seed=5)[0], envs[1].reset(seed=[5, 6])[0]]
    unseeded = [env.reset()[0] for env in envs]
    assert np.array_equal(*seeded) and np.array_equal(*unseeded)
    assert not np.array_equal(seeded[0], unseeded[0])


def test_agents_of_one_match_end_together_and_begin_again_on_the_next_step():
    env = vector_env("snake", 3, opponents=None, window=3, rewards=PAY, **LANES)
    first, _ = env.reset(seed=1)
    observations, rewards, terminated, _, info = env.step([UP, RIGHT, RIGHT])
    assert list(rewards) == [-9.5, 0.5, 0.5] and not terminated.any()
    assert not observations[0].any() and not info["action_mask"][0].any()
    _, rewards, terminated, truncated, info = env.step([UP, RIGHT, DOWN])
    assert list(rewards) == [0, 100.5, -9.5] and terminated.all() and not truncated.any()
    assert list(info["outcome"]) == [Outcome.LOST, Outcome.WON, Outcome.LOST]
    observations, rewards, terminated, _, info = env.step([UP, UP, UP])
    assert np.array_equal(observations, first) and info["action_mask"].all()
    assert not rewards.any() and not terminated.any()


def test_the_limit_on_steps_truncates_the_agents_that_are_still_in():
    env = vector_env("snake", 3, opponents=None, max_steps=2, **LANES)
    env.reset()
    env.step([UP, RIGHT, RIGHT])
    _, rewards, terminated, truncated, _ = env.step([UP, RIGHT, RIGHT])
    assert list(terminated) == [True, False, False] and list(truncated) == [False, True, True]
    assert not rewards.any()


def test_an_episode_ends_when_its_only_agent_is_out():
    env = vector_env("snake", opponents={0: "greedy", 2: "hard"}, **LANES)
    env.reset()
    _, rewards, terminated, truncated, _ = env.step([LEFT])
    assert (env.seats, rewards[0], terminated[0], truncated[0]) == ((1,), -1, True, False)


def test_a_snake_that_is_out_is_paid_for_winning_on_score_when_the_time_is_up():
    """Seat 0 eats and hits a brick. Its rivals last, and on some seeds find no fruit."""
    lanes = "1.########\n##########\n2.........\n##########\n3.........\n"
    env = vector_env("snake", players=3, seconds=1, fruit=1, wrap=False, rewards=PAY, map=lanes)
    earned = {}
    for seed in range(600):
        if env.reset(seed=seed)[0][0, 0, 1] == SnakeCell.FRUIT:
            env.step([RIGHT])
            _, rewards, terminated, _, info = env.step([RIGHT])
            assert terminated[0] and env.game().state()["result"]["outcome"] != "stopped"
            earned[Outcome(info["outcome"][0])] = rewards[0]
    assert earned[Outcome.WON] == 100.5


def test_an_illegal_action_gets_the_default_move():
    env = vector_env("snake", 3, opponents=None, **LANES)
    env.reset()
    env.step([RIGHT] * 3)
    env.step([LEFT] * 3)
    assert [snake["body"][0][0] for snake in env.game().state()["snakes"]] == [2, 2, 2]


def test_a_reset_mask_leaves_the_other_matches_alone():
    env = vector_env("snake", 2)
    first, _ = env.reset(seed=1)
    stepped = env.step([UP, UP])[0]
    observations, _ = env.reset(seed=1, options={"reset_mask": np.array([False, True])})
    assert np.array_equal(observations, [stepped[0], first[1]])


def test_a_step_writes_into_the_callers_arrays():
    expected = random_run(vector_env("snake", 4, window=5), 1, steps=3)[1::4]
    env, rng = vector_env("snake", 4, window=5), np.random.default_rng(0)
    rollout = np.zeros((3, 4, 5, 5), np.uint8)
    env.reset(seed=1)
    for place in rollout:
        out = env.empty_arrays()._replace(observations=place)
        assert env.step(rng.integers(4, size=4), out)[0] is place
    assert np.array_equal(rollout, expected)


def test_another_thread_runs_in_the_middle_of_a_step():
    env = vector_env("snake", 200, window=1)
    out, seen = env.empty_arrays(), threading.Event()
    env.reset(seed=1)

    def keep_stepping():
        while not seen.is_set():
            out.observations[:] = 255
            env.step(np.zeros(200, int), out)

    thread = threading.Thread(target=keep_stepping)
    thread.start()
    deadline = time.monotonic() + PATIENCE
    try:
        while not ((cells := out.observations.tobytes())[0] != 255 and cells[-1] == 255):
            assert time.monotonic() < deadline
            time.sleep(0)
    finally:
        seen.set()
        thread.join()


def test_threads_that_share_an_environment_and_close_it_do_not_crash():
    env = vector_env("snake", 64, opponents="random", **SMALL)
    env.reset(seed=1)
    endings = []

    def step_until_closed():
        try:
            while True:
                env.step(np.zeros(64, int))
        except RuntimeError as error:
            endings.append(str(error))

    threads = [threading.Thread(target=step_until_closed) for _ in range(2)]
    for thread in threads:
        thread.start()
    for _ in range(20):
        env.reset()
    env._batch.close()
    for thread in threads:
        thread.join()
    assert endings == ["the environment is closed"] * 2


@pytest.mark.parametrize("name, options", [
    ("snake", {"players": 3, "opponents": ["greedy"], **SMALL}),
    ("snake", {"preset": "frenzy", "max_steps": 70}),
    ("hunt", {"opponents": {0: "random"}, "starve": 4})])
def test_a_replay_of_any_episode_verifies_and_ends_as_the_episode_did(world, name, options):
    def last_state(previous):
        env.save_replay(world.folder / "a.replay", 3, previous)
        world.run("terrarium-sim", "verify", "a.replay")
        return world.run("terrarium-sim", "states", "a.replay").states[-1] | {"players": None}

    env, rng = vector_env(name, 4, **options), np.random.default_rng(1)
    env.reset(seed=1)
    for _ in range(2):
        while not np.any([ended[3] for ended in env.step(rng.integers(4, size=4))[2:4]]):
            pass
        ending = env.game(3).state() | {"players": None}
        assert last_state(previous=False) == ending
    env.step([UP] * 4)
    assert last_state(previous=True) == ending
    assert last_state(previous=False)["entities"] == env.game(3).state()["entities"]


def test_parallel_agents_leave_as_they_go_out(world):
    env = parallel_env("snake", rewards=PAY, render_mode="ansi", **LANES)
    observations, infos = env.reset(seed=1, options={"anything": 1})
    assert env.agents == env.possible_agents == ["seat_0", "seat_1", "seat_2"] == list(infos)
    assert np.array_equal(observations["seat_0"], env.state())
    assert env.render() == "@ . . . .\nX . . . .\nX . . . ."
    _, rewards, terminations, _, infos = env.step({"seat_0": UP, "seat_1": RIGHT, "seat_2": RIGHT})
    assert terminations == {"seat_0": True, "seat_1": False, "seat_2": False}
    assert rewards["seat_0"] == -9.5 and env.agents == ["seat_1", "seat_2"]
    assert list(infos["seat_1"]["action_mask"]) == [1, 1, 1, 0]
    _, rewards, terminations, truncations, infos = env.step({"seat_1": RIGHT, "seat_2": DOWN})
    assert rewards == {"seat_1": 100.5, "seat_2": -9.5}
    assert infos["seat_1"]["outcome"] is Outcome.WON
    assert all(terminations.values()) and not any(truncations.values()) and env.num_agents == 0
    env.save_replay(world.folder / "a.replay")
    world.run("terrarium-sim", "verify", "a.replay")
    with pytest.raises(RuntimeError, match="call reset first"):
        env.step({})


def test_in_hunt_only_the_prompted_agent_needs_an_action():
    env = parallel_env("hunt")
    _, infos = env.reset(seed=1)
    while env.agents:
        [agent] = [agent for agent, info in infos.items() if info["action_mask"].any()]
        _, rewards, _, _, infos = env.step({agent: MOVES.index(env.game().ask("greedy"))})
    assert env.game().turn == 30 and min(rewards.values()) >= 1


def started(make=vector_env, *arguments, **options):
    env = make("snake", *arguments, **options)
    env.reset(seed=1)
    return env


def step_into(**arrays):
    env = started(vector_env, 2, window=3)
    env.step([0, 0], env.empty_arrays()._replace(**arrays))


@pytest.mark.parametrize("call, error, words", [
    (lambda: vector_env("snake", 0), ValueError, "1 to 65536 matches"),
    (lambda: vector_env("snake", 2**31 - 1), ValueError, "1 to 65536 matches"),
    (lambda: vector_env("snake", 2**32 + 1), ValueError, "num_envs cannot be"),
    (lambda: vector_env("snake", 9999, width=200, height=200), ValueError, "1 to 1677 matches"),
    (lambda: vector_env("snake", 3, opponents=None), ValueError, "a multiple"),
    (lambda: vector_env(opponents="clever"), ValueError, "no strategy 'clever'"),
    (lambda: vector_env(opponents=["easy", "easy"]), ValueError, "need players=3"),
    (lambda: vector_env(opponents={0: "easy", 1: "easy"}), ValueError, "take every seat"),
    (lambda: vector_env(opponents={2: "easy"}), ValueError, "seat cannot be 2"),
    (lambda: vector_env(opponents=3), TypeError, "opponents must be"),
    (lambda: vector_env(window=10), ValueError, "odd number"),
    (lambda: vector_env(max_steps=0), ValueError, "max_steps is from 1"),
    (lambda: vector_env(rewards=Rewards(win=float("nan"))), ValueError, "finite"),
    (lambda: vector_env(rewards={"win": 1}), TypeError, "terrarium.Rewards"),
    (lambda: vector_env(seed=1), TypeError, "seed in reset"),
    (lambda: vector_env().step([0]), ValueError, "call reset first"),
    (lambda: vector_env().game(), ValueError, "call reset first"),
    (lambda: vector_env().reset(seed=[1, 2]), ValueError, "as many seeds"),
    (lambda: started().reset(seed=[1, 2], options={"reset_mask": [True]}), ValueError, "as many"),
    (lambda: vector_env().reset(seed=-1), ValueError, "a seed cannot be -1"),
    (lambda: started().step([256]), ValueError, "not 256"),
    (lambda: started().step([-1]), ValueError, "not -1"),
    (lambda: started().step([0.0]), TypeError, "whole numbers"),
    (lambda: started().step([0, 0]), ValueError, "shape"),
    (lambda: started().game(1), ValueError, "index cannot be 1"),
    (lambda: started().save_replay("unwritten", previous=True), ValueError, "no episode before"),
    (lambda: started().step([0], out=np.zeros(9)), TypeError, "terrarium.Arrays"),
    (lambda: step_into(rewards=np.zeros(1, np.float32)), ValueError, "out.rewards"),
    (lambda: step_into(scores=np.zeros(2, np.int32)), ValueError, "out.scores"),
    (lambda: step_into(scores=np.zeros(4, np.int64)[::2]), ValueError, "out.scores"),
    (lambda: step_into(outcomes=np.frombuffer(b"ab", np.uint8)), ValueError, "out.outcomes"),
    (lambda: copy.deepcopy(vector_env()), TypeError, "cannot be copied"),
    (lambda: parallel_env(render_mode="human"), ValueError, "'ansi'"),
    (lambda: started(parallel_env).step({"seat_0": 0}), ValueError, "seat_1 has a move to make"),
    (lambda: started(parallel_env).step({"ana": 0}), ValueError, "no agent 'ana'"),
    (lambda: started(parallel_env).step({"seat_0": 4}), ValueError, "an action cannot be 4"),
    (lambda: started(parallel_env).step([0, 0]), TypeError, "a dict from agents"),
])
def test_a_bad_argument_raises_and_says_why(call, error, words):
    with pytest.raises(error, match=words):
        call()


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
def test_the_package_needs_no_gymnasium_and_none_of_the_servers_libraries(world):
    script = world.write("bare.py", """
import sys
sys.modules["gymnasium"] = None
import numpy, secrets
before = set(open("/proc/self/maps").read().split())
import terrarium
print(terrarium.vector_env("snake", 2, window=3).reset()[0].shape)
print(*set(open("/proc/self/maps").read().split()) - before)
""")
    output = world.run(sys.executable, script, env={"PYTHONPATH": ":".join(sys.path)}).stdout
    assert output.startswith("(2, 3, 3)") and "libterrarium" in output
    assert not any(name in output for name in ("ncurses", "libuv.", "sqlite", "libssl", "curl"))
