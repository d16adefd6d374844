"""Databases that earlier versions wrote (see make_store_fixture.py) stay usable."""

import math
import shutil
import time

import pytest

from harness import FIXTURES
from records import FEWEST_TURNS, GAMES, RATINGS, Player, query
from wire import NAME, Wire

SET_TURN = 0


@pytest.fixture(params=["store-1", "store-5", "store-6"])
def server(world, request):
    shutil.copytree(FIXTURES / request.param, world.data)
    return world.server(replay_days=0)


def turn_shown(player):
    return next(op[1] for op in player.snapshot.operations
                if isinstance(op, list) and op[0] == SET_TURN)


def test_its_names_and_rankings_stand(world, server):
    stranger = Wire(world, server).try_login("ANA", secret=b"x" * 16, exact=True)
    assert stranger.expect("goodbye").cause == NAME
    ana = Player(world, server, exact=True)
    ratings = ana.table("snake", RATINGS)
    assert [row._replace(extra=None) for row in ratings] == [("ana", False, 1662, None, 1, 0),
                                                             ("ben", False, 1338, None, 1, 0)]
    # The deviation was 290.3 when the fixture was made, and has grown each day since.
    [(played_at,)] = query(world, "SELECT DISTINCT time FROM standings WHERE game = 'snake'")
    days = max(time.time() - played_at, 0) // 86400
    deviation = min(math.sqrt(290.3 ** 2 + days * (173.7178 * 0.06) ** 2), 350)
    assert [row.extra for row in ratings] == pytest.approx([deviation] * 2, abs=1)
    assert [(row.name, row.bot, row.played) for row in ana.table("hunt", FEWEST_TURNS)] == [
        ("bob", True, 3), ("cpu-greedy", True, 3)]


def test_its_saves_and_its_live_match_play_on(world, server):
    ana = Player(world, server)
    assert ana.welcome.room == "den"
    assert ana.join("den").seats == 0b11 and turn_shown(ana) == 6
    ana.move_any()

    saves = ana.saves()[::-1]
    assert [save.name for save in saves] == [f"my {game}" for game in GAMES]
    for save in saves:
        assert ana.load(save).seats and turn_shown(ana) == save.turn
        ana.advance(2)


@pytest.mark.parametrize("server", ["store-5"], indirect=True)
def test_its_stars_stand_and_its_saves_of_newer_modes_play_on(world, server):
    cat = Player(world, server, "cat")
    levels = cat.ask("levels", "list_levels", "hunt").items
    assert [(title, stars) for title, _, _, stars, _ in levels if stars] == [("The diagonal", 3)]
    saves = cat.saves()
    assert [save.name for save in saves] == ["party", "rivals"]
    for save in saves:
        assert cat.load(save).seats and turn_shown(cat) == save.turn
        cat.advance(2)


@pytest.mark.parametrize("server", ["store-6"], indirect=True)
def test_a_partner_can_load_its_shared_save(world, server):
    dee = Player(world, server, "dee")
    [save] = dee.saves()
    assert save.name == "with dee" and dee.load(save).seats == 0b10


def test_its_replays_can_be_fetched_and_played_on_from(world, server):
    ana = Player(world, server)
    replays = {replay.name: replay for replay in ana.replays()}
    for game in GAMES:
        file = world.write(f"{game}.replay", ana.fetch(replays[game]))
        branch = world.server("--branch", file, "--step", 6, replay_days=0)
        ben = Player(world, branch, "ben").join(watch=True)
        assert ben.entered.schema[0] == game and 1 < turn_shown(ben) <= replays[game].turn + 1
