"""A bot for Hunt and Snake that looks ahead, with the package that `pip install .` builds.

It tries each legal move in several possible futures, lets the built-in greedy strategy play every
seat from there, and takes the move whose futures turn out best.

    terrarium-sim snake --bot 'exec:python3 examples/search_bot.py' --bot greedy --games 10
"""

import json
import sys

from terrarium import Game, Outcome

FUTURES = 4
DEPTH = 16
DISCOUNT = 0.95  # Whatever happens counts for less the later it comes.
ENDINGS = {Outcome.WON: 20, Outcome.DREW: -5, Outcome.LOST: -20}


def play_on(game: Game, me: int, first_move: str) -> float:
    """Plays `game` for a while, and returns how well that went for seat `me`."""
    worth = 0.0
    for depth in range(DEPTH):
        moves = {seat: game.ask("greedy", seat) for seat in game.to_move}
        if depth == 0:
            moves[me] = first_move
        score = game.scores[me]
        game.step(moves)
        outcome = game.outcomes[me]
        worth += DISCOUNT**depth * (game.scores[me] - score + ENDINGS.get(outcome, 0))
        if outcome != Outcome.PLAYING:
            break
    return worth


def choose(game: Game, me: int) -> str:
    def worth(move: str) -> tuple[float, bool]:
        futures = (game.clone(seed=luck) for luck in range(FUTURES))
        return sum(play_on(future, me, move) for future in futures), move == game.ask("greedy", me)

    return max(game.legal(me), key=worth)


for line in sys.stdin:
    state = json.loads(line)
    if not state["result"]:  # With --final-state, the last one needs no answer.
        print(choose(Game.from_state(line), state["you"]), flush=True)
