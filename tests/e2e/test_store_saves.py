"""Saving, loading, and whose names, seats and saves are whose."""

import hashlib

import pytest

from records import GAMES, Player, operations
from wire import EXISTS, LIMIT, NAME, PAUSED, PLAYING, Wire, secret_of

WRONG = b"someone else's secret"


@pytest.mark.parametrize("game", GAMES)
def test_a_loaded_match_goes_on_exactly_as_the_original(world, game):
    server = world.server(countdown_ms=1)
    ana = Player(world, server).start_endless(game)
    ana.advance(9 if game == "hunt" else 3)
    ana.pause()
    save = ana.save("before lunch")
    assert (save.game, save.players, save.result) == (game, "ana", "") and save.turn > 1
    board = Player(world, server, "ben").join(ana.entered.room, watch=True).snapshot
    if game != "life":
        ana.pause(False)
    steps = 40 if game == "hunt" else 5
    original = operations(ana.advance(steps))
    ana.leave()
    server.stop()

    ana = Player(world, world.server(countdown_ms=1)).load(save)
    assert ana.snapshot.operations == board.operations
    assert not ana.room.ranked
    assert operations(ana.advance(steps)) == original


def test_seats_go_back_to_their_players_and_to_nobody_else(world):
    server = world.server()
    ben = Player(world, server, "ben").join()
    ana = Player(world, server).join()
    save = ana.save("ours")
    ana.leave()
    ben.leave()

    ana.load(save)
    assert ana.seats == 0b10 and ana.room.phase == PAUSED
    assert [(p.name, p.connected) for p in ana.room.players] == [("ben", False), ("ana", True)]
    stranger = Player(world, server, "eve").join(ana.entered.room)
    assert stranger.seats == 0
    stranger.refusal("sit", 0)
    assert ben.join(ana.entered.room).seats == 0b01
    ana.expect_phase(PLAYING)


def test_a_servers_bot_is_in_its_seat_again(world):
    ana = Player(world, world.server()).start("hunt", bots="greedy")
    ana.load(ana.save("with a bot"))
    partner = ana.expect_phase(PLAYING).players[1]
    assert partner.bot and partner.connected and "greedy" in partner.name


def test_saves_are_overwritten_only_on_request_and_limited_in_number(world):
    ana = Player(world, world.server(saves_per_player=2)).start_endless("hunt")
    first = ana.save("one")
    ana.advance(8)
    assert ana.refusal("save", "ONE", False).cause == EXISTS
    assert ana.saves() == [first]
    assert ana.save("ONE", overwrite=True).turn > first.turn
    second = ana.save("two")
    assert ana.refusal("save", "three", False).cause == LIMIT
    assert ana.ask("saves", "delete_save", second.id).total == 1
    assert "no such save" in ana.refusal("load", second.id).text
    ana.save("three")


def test_a_save_needs_a_fit_name_and_a_match_in_play(world):
    ana = Player(world, world.server()).join()
    assert "being played" in ana.refusal("save", "early", False).text
    ana.start_endless("hunt")
    for name in ["", "x" * 60, "a\x1b[2Jb"]:
        assert "name" in ana.refusal("save", name, False).text
    assert ana.ask("saved", "save", "  it's 100% ", False).name == "it's 100%"


def test_nobody_else_can_see_load_or_delete_a_save(world):
    server = world.server()
    ana = Player(world, server).start_endless("hunt")
    save = ana.save("mine")
    impostor = Player(world, server, "ANA", secret=WRONG)
    assert impostor.welcome.name != "ANA" and impostor.saves() == []
    for request in ["load", "delete_save"]:
        assert "no such save" in impostor.refusal(request, save.id).text
    assert ana.saves() == [save]


def test_a_claimed_name_is_refused_to_others_in_any_letter_case(world):
    server = world.server()
    Player(world, server, "Zoë")
    server.kill()
    server = world.server()
    for name, secret in [("Zoë", WRONG), ("ZOË", WRONG), ("zoe\u0308", WRONG), ("zoë", b"")]:
        goodbye = Wire(world, server).try_login(name, secret=secret, exact=True).expect("goodbye")
        assert goodbye.cause == NAME and "belongs to someone else" in goodbye.text
    owner = Player(world, server, "ZOË", secret=secret_of("Zoë"), exact=True)
    assert not owner.welcome.guest


def test_a_dropped_players_seat_is_not_given_to_a_namesake(world):
    server = world.server()
    ben = Player(world, server, "ben").join()
    Player(world, server).join().close()
    ben.expect_room(lambda room: room.players[1].name and not room.players[1].connected)
    assert Player(world, server, secret=WRONG).join().seats == 0
    assert Player(world, server).join().seats == 0b10


def test_a_guest_plays_unranked_keeps_no_saves_and_claims_nothing(world):
    server = world.server()
    guest = Player(world, server, secret=b"").start("hunt", seats=2)
    assert guest.welcome.guest and not guest.room.ranked
    assert "guest" in guest.refusal("save", "mine", False).text
    server.stop()
    assert not Player(world, world.server(), secret=WRONG, exact=True).welcome.guest


def test_only_hashes_of_secrets_reach_the_disk(world):
    server = world.server(log_level="debug")
    ana = Player(world, server).start_endless("hunt", password="open sesame")
    ana.save("mine")
    server.kill()
    kept = b"".join(path.read_bytes() for path in world.data.glob("terrarium.db*"))
    assert hashlib.sha256(secret_of("ana")).digest() in kept
    for secret in [secret_of("ana"), ana.welcome.token, b"open sesame"]:
        assert secret not in kept + server.stderr_path.read_bytes()
