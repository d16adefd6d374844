"""The environments under Gymnasium's own checks and wrappers."""

import numpy as np
import pytest

import terrarium

gymnasium = pytest.importorskip(
    "gymnasium", reason="Gymnasium is not installed; with micromamba, scripts/test installs it")
pytestmark = pytest.mark.filterwarnings("error")

IDS = ["terrarium/Snake-v0", "terrarium/Hunt-v0"]


@pytest.mark.parametrize("settings", [{}, {"window": 7, "opponents": {0: "random"}, "width": 10}])
@pytest.mark.parametrize("name", IDS)
def test_the_registered_environments_pass_check_env(name, settings):
    from gymnasium.utils.env_checker import check_env
    check_env(gymnasium.make(name, **settings).unwrapped)


@pytest.mark.parametrize("name", IDS)
def test_the_vector_environment_agrees_with_gymnasiums_own_for_a_first_episode(name):
    ours, theirs = (gymnasium.make_vec(name, 3, mode, window=5, max_steps=40)
                    for mode in ("vector_entry_point", "sync"))
    assert isinstance(ours, terrarium.VectorEnv) and ours.action_space == theirs.action_space
    assert ours.observation_space == theirs.observation_space
    assert ours.metadata["autoreset_mode"] == theirs.metadata["autoreset_mode"]
    assert np.array_equal(ours.reset(seed=4)[0], theirs.reset(seed=4)[0])
    ours.action_space.seed(1)
    playing = np.ones(3, bool)
    while playing.any():
        actions = ours.action_space.sample()
        (*results, info), (*expected, expected_info) = ours.step(actions), theirs.step(actions)
        assert results[0] in ours.observation_space and info.keys() == expected_info.keys()
        for result, other in [*zip(results, expected),
                              *((info[key], expected_info[key]) for key in info)]:
            assert np.array_equal(result[playing], other[playing])
        playing &= ~(results[2] | results[3])
    ours.close()
    theirs.close()


@pytest.mark.parametrize("mode", ["vector_entry_point", "sync"])
def test_make_vec_takes_the_arguments_that_gymnasium_has_for_any_environment(mode):
    env = gymnasium.make_vec(IDS[0], 2, mode, render_mode="ansi", max_episode_steps=2)
    env.reset(seed=4)
    assert env.render() == tuple(terrarium.Game(seed=seed).picture() for seed in (4, 5))
    assert [list(env.step([1, 1])[3]) for _ in range(2)] == [[False, False], [True, True]]
    assert env.np_random_seed in (4, (4, 5))
    env.close()


def test_vector_wrappers_count_its_episodes():
    wrappers = gymnasium.wrappers.vector
    env = terrarium.vector_env("snake", 4, opponents=None, max_steps=5, fruit=0, bricks=0,
                               rewards=terrarium.Rewards(step=1))
    env = wrappers.RecordEpisodeStatistics(wrappers.FlattenObservation(env))
    env = wrappers.DictInfoToList(env)
    env.reset(seed=1)
    infos = [info for _ in range(11) for info in env.step(np.ones(4, int))[4]]
    assert [(info["episode"]["l"], info["episode"]["r"])
            for info in infos if "episode" in info] == [(5, 5)] * 8
    env.close()


def test_a_mask_can_be_sampled_and_an_ended_episode_needs_a_reset(world):
    env = gymnasium.make("terrarium/Hunt-v0").unwrapped
    _, info = env.reset(seed=1)
    while info["outcome"] is terrarium.Outcome.PLAYING:
        assert np.array_equal(env.action_masks(), info["action_mask"])
        action = env.action_space.sample(info["action_mask"])
        assert terrarium.MOVES[action] in env.game().legal(0)
        *_, info = env.step(action)
    env.save_replay(world.folder / "a.replay")
    world.run("terrarium-sim", "verify", "a.replay")
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)
    with pytest.raises(ValueError, match="parallel_env"):
        gymnasium.make("terrarium/Snake-v0", opponents=None)


def test_each_parallel_agent_has_spaces_of_its_own_that_stay_the_same():
    env = terrarium.parallel_env("snake", players=3, window=5)
    observations, _ = env.reset(seed=1)
    assert env.action_space("seat_0") is not env.action_space("seat_1")
    assert env.state() in env.state_space
    for agent in env.agents:
        assert env.observation_space(agent) is env.observation_space(agent)
        assert observations[agent] in env.observation_space(agent)


def test_a_vector_environment_outlives_a_discarded_wrapper():
    env = terrarium.vector_env("snake", 2)
    for _ in range(2):
        wrapper = gymnasium.wrappers.vector.RecordEpisodeStatistics(env)
        observations, _ = wrapper.reset(seed=0)
    assert len(observations) == 2
