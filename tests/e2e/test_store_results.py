"""What a finished match leaves behind: a replay, and a place in the rankings."""

import pytest

from harness import wait_until
from records import (DAY, FEWEST_TURNS, HIGH_SCORES, RATINGS, STREAKS, Player, change_database,
                     query, verify)
from wire import OVER, PLAYING


def standings(world):
    return query(world, "SELECT name, played, won FROM standings ORDER BY name")


def test_bots_matches_are_listed_replayed_and_ranked(world):
    server = world.server()
    bots = [world.bot(server, "--name", name, "--games", 8, "--json", user=name)
            for name in ["bob", "cat"]]
    states = [bot.wait().states for bot in bots][0]
    ana = Player(world, server)
    replays = ana.replays()[::-1]
    assert [replay.turn for replay in replays] == [state["turn"] for state in states]
    for replay, state in zip(replays, states):
        assert (replay.name, replay.game) == ("main", "hunt")
        assert sorted(replay.players.split(", ")) == ["bob", "cat"]
        assert state["result"]["reason"] in replay.result
    verify(world, ana.fetch(replays[-1]))

    wins = [state["turn"] for state in states if state["result"]["outcome"] == "won"]
    runs = "".join(state["result"]["outcome"][0] for state in states).split("l")
    assert ana.table("hunt", FEWEST_TURNS) == [
        (name, True, min(wins), 0, 8, len(wins)) for name in ["bob", "cat"]]
    assert ana.table("hunt", STREAKS)[0][2:4] == (len(max(runs, key=len)), len(runs[-1]))


def test_a_long_replay_comes_in_pieces_and_a_loaded_match_has_one_too(world):
    ana = Player(world, world.server()).start("life", width=100, height=100, animals=3000,
                                              delay=10000, move_energy=0)
    ana.load(ana.save("crowd")).advance(15)
    ana.leave()
    replay = wait_until(lambda: [r for r in ana.replays() if r.turn >= 15], "the replay")[0]
    file = ana.fetch(replay)
    assert len(file) > 256 * 1024
    verify(world, file)


def test_replays_are_pruned_by_age_and_size_but_saves_and_rankings_are_not(world):
    server = world.server()
    ana = Player(world, server)
    for room in ["old", "new"]:
        ana.start("hunt", room=room, seats=2).save(room)
        ana.play_out()
    new, old = ana.replays()
    server.stop()
    change_database(world, f"""UPDATE replays SET time = time - {3 * DAY} WHERE name = 'old';
                               UPDATE uptime SET seconds = {3 * DAY};
                               UPDATE saves SET time = 0""")

    ana = Player(world, world.server(replay_days=2))
    wait_until(lambda: ana.replays() == [new], "the old replay's pruning")
    assert "no such replay" in ana.refusal("get_replay", old.id, 0).text
    ana = Player(world, world.server(replay_megabytes=0))
    wait_until(lambda: ana.replays() == [], "the pruning of every replay")
    assert len(ana.saves()) == 2 and standings(world)[0][:2] == ("ana", 2)


def test_only_a_standard_match_from_its_own_start_counts(world):
    ana = Player(world, world.server())
    for how in [dict(width=13), dict(seed=1), dict(map="crossing")]:
        assert not ana.start("hunt", seats=2, **how).room.ranked
        ana.play_out()

    ana.start("hunt", seats=2, seed=1)
    save = ana.save("start")
    ana.play_out()
    assert not ana.load(save).room.ranked
    ana.play_out()
    assert len(ana.replays()) == 5 and standings(world) == []

    ana.start("hunt", seats=2, width=12).save("ranked")
    ana.play_out()
    assert not ana.load(ana.saves()[0]).play_out().ranked
    assert [row[:2] for row in standings(world)] == [("ana", 1)]


def test_a_match_branched_from_a_replay_does_not_count(world):
    ana = Player(world, world.server()).start("hunt", seats=2, seed=3)
    ana.play_out()
    file = world.write("match.replay", ana.fetch(ana.replays()[0]))
    ana = Player(world, world.server("--branch", file, "--step", 6)).join(seats=2)
    assert not ana.play_out().ranked and standings(world) == []


@pytest.mark.parametrize("way_out", [("leave",), ("vote", True), ("stand",), ("hint", True)])
def test_leaving_restarting_or_taking_a_hint_loses_a_ranked_hunt(world, way_out):
    ana = Player(world, world.server()).start("hunt", seats=2)
    ana.advance(2)
    ana.send(*way_out)
    assert wait_until(lambda: standings(world), "the loss") == [("ana", 1, 0)]


def test_someone_who_left_two_seats_is_listed_once(world):
    ana = Player(world, world.server()).start("hunt", seats=2)
    ana.advance(2)
    ana.leave()
    assert ana.ask("replays", "list_replays", 0).items[0][5] == "ana"


def test_the_first_to_leave_a_duel_loses_it_and_the_result_shows_the_change_in_rating(world):
    server = world.server()
    ana = Player(world, server).start("snake", room="duel")
    ben = Player(world, server, "ben").join("duel")
    assert ana.expect_phase(PLAYING).ranked
    ben.expect("diff")
    ben.leave()
    ana.send("stand")
    players = ana.expect_phase(OVER).players
    assert [(p.rating, p.rating_change) for p in players] == [(1662, 162), (1338, -162)]
    assert [row[:4] for row in ana.table("snake", RATINGS)] == [
        ("ana", False, 1662, 290), ("ben", False, 1338, 290)]


def test_single_snake_is_ranked_by_score_but_leaving_sets_no_record(world):
    ana = Player(world, world.server()).start("snake", players=1)
    assert ana.room.ranked
    ana.advance(2)
    ana.leave()
    assert wait_until(lambda: standings(world), "the result") == [("ana", 1, 0)]
    assert ana.table("snake", HIGH_SCORES) == ana.table("snake", RATINGS) == []
