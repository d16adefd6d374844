"""One round of a measurement of the Python package: library_speed.py search|batches SECONDS.

It prints its figures on one line. library_rows.py runs it on the library that it has just built.
"""

import itertools
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np

import terrarium

BOARD: dict[str, Any] = {"width": 11, "height": 11, "wrap": False, "specials": False, "bricks": 0}
AGENTS = 2048
TURNS_OF_ACTIONS = 251


def search(seconds: float) -> list[float]:
    """Clones each position of a greedy duel, and steps the clone by each pair of legal moves."""
    game = terrarium.Game("snake", seed=1, **BOARD)
    branches = []
    while not game.over:
        position = game.clone()
        branches += [(position, moves) for moves in itertools.product(game.legal(0), game.legal(1))]
        game.step([game.ask("greedy", 0), game.ask("greedy", 1)])
    count, started = 0, time.process_time()
    while time.process_time() - started < seconds:
        for position, moves in branches:
            position.clone().step(moves)
        count += len(branches)
    return [count / (time.process_time() - started)]


class RandomPlayer:
    def __init__(self, seed: int) -> None:
        self.env = terrarium.vector_env("snake", AGENTS, opponents=None, players=4, window=11,
                                        **BOARD)
        self.out = self.env.empty_arrays()
        self.actions = np.random.default_rng(seed).integers(4, size=(TURNS_OF_ACTIONS, AGENTS),
                                                            dtype=np.uint8)
        self.env.reset(seed=seed * AGENTS, out=self.out)

    def play(self, seconds: float) -> int:
        """Returns the number of moves made, in which resets and dead snakes have no part."""
        masks = self.out.action_masks.view(np.uint32)
        moves, deadline = 0, time.monotonic() + seconds
        for actions in itertools.cycle(self.actions):
            moves += np.count_nonzero(masks)
            self.env.step(actions, self.out)
            if time.monotonic() > deadline:
                break
        return moves


def batches(seconds: float) -> list[float]:
    """Agent-steps per CPU-second, and then per second on one thread and on two."""
    players = [RandomPlayer(seed) for seed in range(2)]
    cpu, started = time.process_time(), time.monotonic()
    moves = players[0].play(seconds)
    alone = [moves / (time.process_time() - cpu), moves / (time.monotonic() - started)]
    started = time.monotonic()
    with ThreadPoolExecutor(len(players)) as threads:
        moves = sum(threads.map(RandomPlayer.play, players, itertools.repeat(seconds)))
    return [*alone, moves / (time.monotonic() - started)]


if __name__ == "__main__":
    measure = search if sys.argv[1] == "search" else batches
    print(*measure(float(sys.argv[2])))
