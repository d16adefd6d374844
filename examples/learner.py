"""Learns Snake with NumPy and the package that `pip install .` builds, and then plays it.

    python3 examples/learner.py train weights.npy
    terrarium-bot --exec 'python3 examples/learner.py play weights.npy'

The method is Q-learning with a linear model. Each cell of a window round the head votes on the
worth of each move, with a weight that depends on what the cell holds.
"""

import argparse
import json
import sys

import numpy as np
from numpy.typing import NDArray

import terrarium

WINDOW = 7
CELLS, KINDS, MOVES = WINDOW * WINDOW, len(terrarium.SnakeCell), len(terrarium.MOVES)
ENVIRONMENTS = 256
DISCOUNT = 0.9
LEARNING_RATE = 0.002
EXPLORATION = 0.1

# A row for each kind of thing on each cell, and a column for each move.
Weights = NDArray[np.float32]


def features(observations: NDArray[np.uint8]) -> NDArray[np.intp]:
    """For each observation, the rows of the weights that vote."""
    return np.arange(CELLS) * KINDS + observations.reshape(-1, CELLS)


def values(weights: Weights, rows: NDArray[np.intp], masks: NDArray[np.int8]) -> Weights:
    """The worth of each move. An illegal one is worth far less than a crash."""
    return np.where(masks, weights.take(rows.T, axis=0).sum(axis=0), np.float32(-100))


def train(steps: int) -> Weights:
    rng = np.random.default_rng(0)
    weights = np.zeros((CELLS * KINDS, MOVES), np.float32)
    # The rival's mistakes are no merit of the learner's, so only eating and crashing are rewarded.
    env = terrarium.vector_env("snake", ENVIRONMENTS, opponents="random", window=WINDOW, fruit=10,
                               rewards=terrarium.Rewards(point=0.2, win=0, loss=-1, draw=-1))
    everyone = np.arange(ENVIRONMENTS)
    observations, info = env.reset(seed=0)
    rows, masks = features(observations), info["action_mask"]
    for _ in range(steps):
        worth = values(weights, rows, masks)
        explores = rng.random(ENVIRONMENTS) < EXPLORATION
        actions = np.where(explores[:, None], rng.random(worth.shape) * masks, worth).argmax(axis=1)
        had_move = masks.any(axis=1)  # The step after an episode's end only begins the next one.

        observations, rewards, terminated, truncated, info = env.step(actions)
        next_rows, masks = features(observations), info["action_mask"]
        future = np.where(terminated, 0, values(weights, next_rows, masks).max(axis=1))
        errors = (rewards + DISCOUNT * future - worth[everyone, actions]) * (had_move & ~truncated)
        changes = np.bincount((rows * MOVES + actions[:, None]).ravel(), errors.repeat(CELLS),
                              weights.size)
        weights += LEARNING_RATE / ENVIRONMENTS**0.5 * changes.reshape(weights.shape)
        rows = next_rows
    return weights


def count_wins(weights: Weights, opponent: str, games: int) -> int:
    """Plays standard duels, on seeds that were not trained on."""
    env = terrarium.vector_env("snake", games, opponents=opponent, window=WINDOW)
    observations, info = env.reset(seed=1_000_000)
    outcomes = info["outcome"]
    while not outcomes.all():
        actions = values(weights, features(observations), info["action_mask"]).argmax(axis=1)
        observations, _, _, _, info = env.step(actions)
        outcomes = np.where(outcomes, outcomes, info["outcome"])
    return int(np.count_nonzero(outcomes == terrarium.Outcome.WON))


def play(weights: Weights) -> None:
    for line in sys.stdin:
        state = json.loads(line)
        if state["result"]:  # With --final-state, the last one needs no answer.
            continue
        observation = terrarium.Game.from_state(line).observe(state["you"], WINDOW)
        mask = np.array([move in state["legal"] for move in terrarium.MOVES], np.int8)
        print(terrarium.MOVES[values(weights, features(observation), mask).argmax()], flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("command", choices=["train", "play"])
    parser.add_argument("weights", help="the file that `train` writes and `play` reads")
    parser.add_argument("--steps", type=int, default=10_000, help="how long to train")
    arguments = parser.parse_args()
    if arguments.command == "play":
        play(np.load(arguments.weights))
        return
    weights = train(arguments.steps)
    with open(arguments.weights, "wb") as file:
        np.save(file, weights)
    print(f"won {count_wins(weights, 'random', 200)} of 200 duels against random")


if __name__ == "__main__":
    main()
