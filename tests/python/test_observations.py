"""Observations agree with a slow drawing of the JSON state, made as the manual describes it."""

import numpy as np
import pytest

from terrarium import Game, HuntCell, SnakeCell, vector_env


def draw_snake(state, seat):
    board = np.zeros((state["height"], state["width"]), np.uint8)
    info = state["info"]
    if info.get("shrink"):
        board[:] = SnakeCell.UNSAFE
        board[info["safe_y"]:, info["safe_x"]:][:info["safe_height"], :info["safe_width"]] = 0
    for item in state["entities"]:
        board[item["y"], item["x"]] = SnakeCell[item["kind"].replace("brick", "wall").upper()]
    me = state["snakes"][seat]
    living = [snake for snake in state["snakes"] if snake["alive"]]

    def length(snake):
        return len(snake["body"]) + snake["growing"] if snake["alive"] else 0

    living.sort(key=lambda snake: snake is me)
    staying = [cell for snake in living for cell in snake["body"][:length(snake) - 1]]
    for snake in living:
        whose = "OWN" if snake is me else "RIVAL"
        for x, y in snake["body"]:
            board[y, x] = SnakeCell[f"{whose}_{'BODY' if [x, y] in staying else 'TAIL'}"]
    for snake in living:
        x, y = snake["body"][0]
        whose = "OWN" if snake is me else "SHORTER" if length(snake) < length(me) else "RIVAL"
        board[y, x] = SnakeCell[f"{whose}_HEAD"]
    return board, me["body"][0] if me["alive"] else None


def draw_hunt(state, seat):
    board = np.zeros((state["height"], state["width"]), np.uint8)
    own, other, herd, other_herd = [("snake", "scorpion", "worm", "ant"),
                                    ("scorpion", "snake", "ant", "worm")][seat % 2]
    codes = {own: HuntCell.OWN_SIDE, other: HuntCell.OTHER_SIDE, herd: HuntCell.OWN_HERD,
             other_herd: HuntCell.OTHER_HERD, "bug": HuntCell.BUG, "rock": HuntCell.WALL}
    for piece in state["entities"]:
        board[piece["y"], piece["x"]] = codes[piece["kind"]]
    mine = [piece for piece in state["entities"] if piece.get("seat") == seat]
    if not mine:
        return board, None
    me = next((piece for piece in mine if piece["id"] == state["prompt"]["id"]), mine[0])
    board[me["y"], me["x"]] = HuntCell.SELF
    return board, (me["x"], me["y"])


def cut(board, centre, window, wraps):
    if centre is None:
        return np.zeros((window, window), np.uint8)
    margin = window // 2
    padded = np.pad(board, margin, "wrap") if wraps else np.pad(board, margin, constant_values=1)
    return padded[centre[1]:, centre[0]:][:window, :window]


@pytest.mark.parametrize("name, options", [
    ("snake", {"width": 14, "height": 9, "players": 3}),
    ("snake", {"preset": "battlesnake", "players": 4, "shrink": 9}),
    ("hunt", {"map": "warren"}), ("hunt", {"preset": "rivals", "players": 3})])
def test_every_seat_sees_the_board_as_the_state_describes_it(name, options):
    game = Game(name, seed=2, **options)
    draw = draw_snake if name == "snake" else draw_hunt
    while not game.over and game.turn < 400:
        state = game.state()
        for seat in range(game.seats):
            board, centre = draw(state, seat)
            assert np.array_equal(game.observe(seat), board)
            for window in (3, 11, 33):
                assert np.array_equal(game.observe(seat, window),
                                      cut(board, centre, window, state["info"].get("wrap")))
        game.step({seat: game.ask("greedy", seat) for seat in game.to_move})
    assert game.turn > 5 and max(game.scores) > 2


def test_snakes_that_cross_look_the_same_in_a_batch_and_hide_each_others_tails():
    env = vector_env("snake", 32, opponents=None, players=4, respawn=True, width=8, height=8,
                     bricks=0)
    env.reset(seed=1)
    covered_tails = 0
    for actions in np.random.default_rng(0).integers(4, size=(60, 32)):
        for match, observations in enumerate(env.step(actions)[0].reshape(8, 4, 8, 8)):
            state = env.game(4 * match).state()
            for seat, observation in enumerate(observations):
                assert np.array_equal(observation, draw_snake(state, seat)[0])
            bodies = [snake["body"] for snake in state["snakes"] if snake["alive"]]
            covered_tails += sum(body[-1] in other[1:-1]
                                 for body in bodies for other in bodies if other is not body)
    assert covered_tails > 10
