"""A match in a room: seats, moves, pauses, votes, clocks and bots."""

import pytest

from wire import DOWN, LEFT, LIMIT, OVER, PAUSED, PLAYING, RIGHT, STALE, UP, WAITING, Wire, frame

# The snake wins by stepping right; until then nobody else can move.
ONE_MOVE = "S.b\n"
CORNERED = "S.........\nC.........\n..........\n.......aaw\n"


def pair(world, server, **how):
    ana = Wire(world, server).login("ana").join(**how)
    ben = Wire(world, server).login("ben").join(how.get("room", ""))
    ana.expect_phase(PLAYING)
    return ana, ben


def test_seats_go_in_order_and_latecomers_are_told_that_they_watch(world):
    server = world.server()
    ana = Wire(world, server).login("ana").join()
    assert (ana.seats, ana.room.phase) == (0b01, WAITING)
    ben = Wire(world, server).login("ben").join()
    assert (ben.seats, ben.room.phase) == (0b10, PLAYING)
    cat = Wire(world, server).login("cat").try_join()
    assert "watching" in cat.expect("notice").text
    assert cat.expect("seated").seats == 0
    assert [player.name for player in ana.expect_room(lambda r: r.watchers == 1).players] == [
        "ana", "ben"]


def test_a_side_can_be_asked_for(world):
    server = world.server()
    assert Wire(world, server).login("ana").join(side="Scorpions").seats == 0b10
    ben = Wire(world, server).login("ben")
    refusal = ben.try_join(side="ants").expect("refused")
    assert refusal.text == "there is no side 'ants'; choose from snakes, scorpions"
    assert "you have the snakes" in ben.try_join(side="scorpions").expect("notice").text


def test_a_wrong_move_is_refused_with_its_reason_and_changes_nothing(world):
    server = world.server()
    ana, ben = pair(world, server, room="r", map=CORNERED)
    cat = Wire(world, server).login("cat").join("r")
    for who, move, reason in [
        (cat, (0, RIGHT, 0), "watching"),
        (ben, (0, RIGHT, 0), "not your seat"),
        (ben, (1, RIGHT, 0), "snakes' move"),
        (ana, (0, RIGHT, 1), "current prompt"),
        (ana, (0, UP, 0), "off the board"),
        (ana, (0, DOWN, 0), "in the way"),
    ]:
        assert reason in who.ask("refused", "move", *move).text
    assert Wire(world, server).login("dan").join("r").snapshot == ana.snapshot
    ana.send("move", 0, RIGHT, 0)
    assert ana.expect("diff") == ben.expect("diff") == cat.expect("diff")


def test_a_partner_sees_a_quick_run_of_moves_even_if_it_stops_half_way(world):
    ana, ben = pair(world, world.server(), room="r", move_clock=0, map="S....\nS....\nS...w\n")
    ana.socket.sendall(frame(4, 0, RIGHT, 0) + frame(4, 0, RIGHT, 1))
    assert [ben.expect("diff").step for _ in range(2)] == [1, 2]


def test_a_move_before_the_start_is_refused(world):
    ana = Wire(world, world.server()).login("ana").join()
    assert "not started" in ana.ask("refused", "move", 0, LEFT, 0).text


def test_a_rematch_needs_both_and_the_tally_is_kept(world):
    ana, ben = pair(world, world.server(), room="r", map=ONE_MOVE)
    ana.move_any()
    assert [player.wins for player in ben.expect_phase(OVER).players] == [1, 1]
    ana.send("vote", True)
    assert ben.expect_room(lambda room: room.players[0].voted).phase == OVER
    ben.send("vote", True)
    assert ben.expect_phase(PLAYING).match == 2
    assert ben.expect("snapshot").step == 0
    assert [player.wins for player in ben.room.players] == [1, 1]


def test_a_restart_needs_both(world):
    ana, ben = pair(world, world.server("--seed", 1))  # Both snakes can move on this board.
    ana.move_any()
    ana.send("vote", True)
    ben.expect_room(lambda room: room.players[0].voted)
    ana.move_any()
    assert ana.room.match == 1
    ben.send("vote", True)
    ana.expect_room(lambda room: room.match == 2 and room.phase == PLAYING)


def test_the_standing_room_resets_when_emptied(world):
    server = world.server("--seed", 5)
    ana = Wire(world, server).login("ana").join(seats=2)
    first = ana.snapshot
    ana.move_any()
    ana.ask("left", "leave")
    assert ana.join().snapshot == first
    assert ana.room.phase == WAITING


def test_spectators_see_a_deserted_match_stop_and_a_newcomer_starts_afresh(world):
    server = world.server()
    cat = Wire(world, server).login("cat").join(watch=True)
    ana = Wire(world, server).login("ana").join(seats=2)
    ana.send("leave")
    cat.expect_phase(OVER)
    assert cat.result[2] == "every player left"
    assert Wire(world, server).login("ben").join().room.phase == WAITING


def test_starting_alone_or_with_a_bot_while_waiting(world):
    server = world.server()
    ana = Wire(world, server).login("ana").join("a")
    assert ana.ask("seated", "sit", -1).seats == 0b11
    ana.expect_phase(PLAYING)

    ben = Wire(world, server).login("ben").join("b", side="scorpions")
    assert "choose from" in ben.ask("refused", "add_bot", -1, "clever").text
    ben.send("add_bot", -1, "greedy")
    bot = ben.expect_phase(PLAYING).players[0]
    assert (bot.name, bot.bot) == ("cpu-greedy", True)
    ben.expect("diff", lambda _: ben.prompted_seat == 1)


def test_a_bot_plays_a_left_seat_until_a_spectator_takes_it(world):
    server = world.server()
    ana, ben = pair(world, server)
    cat = Wire(world, server).login("cat").join(watch=True)
    assert "not free" in cat.ask("refused", "sit", 0).text
    ana.send("leave")
    seat = cat.expect_room(lambda room: room.players[0].open).players[0]
    assert seat.stand_in
    cat.expect("diff", lambda _: cat.prompted_seat == 1)
    assert cat.ask("seated", "sit", -1).seats == 0b01
    assert not ben.expect_room(lambda room: room.players[0].name == "cat").players[0].stand_in


def test_when_the_clock_runs_out_a_bot_moves_and_the_late_answer_does_not_count(world):
    ana, ben = pair(world, world.server(), room="r", move_clock=1)
    assert ana.room.move_clock_ms == 1000
    assert "ana ran out of time" in ben.expect("notice").text
    ben.expect("diff")
    assert ana.ask("refused", "move", 0, RIGHT, 0).cause == STALE


def test_one_person_has_no_clock(world):
    server = world.server()
    assert Wire(world, server).login("ana").join("a", seats=2).room.move_clock_ms == 0
    assert Wire(world, server).login("ben").join("b", bots="greedy").room.move_clock_ms == 0


def test_a_silent_bot_does_not_hold_a_person(world):
    server = world.server()
    Wire(world, server).login("mute", bot=True).join("r", move_clock=1)
    ana = Wire(world, server).login("ana").join("r")
    assert "mute ran out of time" in ana.expect("notice").text


def test_a_pause_stops_moves_and_either_player_may_end_it(world):
    ana, ben = pair(world, world.server())
    ana.send("pause", True)
    assert ben.expect_phase(PAUSED).paused_by == 0
    assert "paused" in ana.ask("refused", "move", 0, RIGHT, 0).text
    ben.send("pause", False)
    ana.expect_phase(PLAYING)
    ana.move_any()


def test_pauses_end_by_themselves_and_run_out(world):
    ana, ben = pair(world, world.server(pause_ms=50, pauses_per_match=2))
    for _ in range(2):
        ana.send("pause", True)
        ana.expect_phase(PAUSED)
        ana.expect_phase(PLAYING)
    assert ana.ask("refused", "pause", True).cause == LIMIT


def test_one_person_may_pause_without_limit(world):
    ana = Wire(world, world.server(pauses_per_match=0)).login("ana").join(seats=2)
    ana.send("pause", True)
    assert ana.expect_phase(PAUSED).wait_ms == 0


def test_a_hint_is_a_legal_move_and_after_a_warning_gives_up_the_askers_match(world):
    ana, ben = pair(world, world.server())
    assert ana.room.ranked
    assert "your move" in ben.ask("refused", "hint").text
    assert "as a loss" in ana.ask("refused", "hint").text
    hint = ana.ask("hinted", "hint", True)
    assert hint.step == 0 and ana.legal >> hint.direction & 1
    assert ben.expect_room(lambda room: room.exempt_seats == 0b01).ranked


def test_chat_reaches_everyone_as_harmless_text(world):
    server = world.server()
    ana, ben = pair(world, server)
    cat = Wire(world, server).login("cat").join()
    cat.send("chat", " 你好 \x1b[2J\x07 ")
    assert ana.expect("said") == ben.expect("said") == ("cat", "你好 ?[2J?", -1)


@pytest.mark.parametrize("resumed", [False, True])
def test_real_time_play_follows_a_countdown(world, resumed):
    ana = Wire(world, world.server(countdown_ms=100)).login("ana")
    ana.join("r", game="snake", players=1)
    if resumed:
        ana.send("pause", True)
        ana.expect_phase(PAUSED)
        ana.send("pause", False)
        ana.expect_phase(PLAYING)
    assert ana.room.counting_down
    ana.expect("diff")
    assert not ana.room.counting_down


def test_a_world_is_its_creators_to_control(world):
    server = world.server()
    ana = Wire(world, server).login("ana").join("r", game="life", delay=10000)
    cat = Wire(world, server).login("cat").join("r")
    for request in [("pause", True), ("command", "step", 1), ("command", "interval", 5),
                    ("vote", True)]:
        assert "watching" in cat.ask("refused", *request).text
    ana.send("command", "step", 3)
    cat.expect("diff", lambda diff: [0, 3] in diff.operations)
    assert cat.room.phase == PAUSED
    ana.send("command", "interval", 5)
    cat.expect_room(lambda room: room.interval_ms == 5)
    ana.send("vote", True)
    cat.expect_room(lambda room: room.match == 2)


def test_a_fast_world_sends_many_eras_a_frame_and_a_late_joiner_gets_them_all(world):
    server = world.server()
    ana = Wire(world, server).login("ana").join("r", game="life", delay=0, seed=1)

    def eras(message):
        return [op[1] for op in message.operations if isinstance(op, list) and op[0] == 11]
    newest = eras(ana.expect("diff", lambda diff: len(eras(diff)) > 1))[-1]
    history = eras(Wire(world, server).login("cat").join("r").snapshot)
    assert history == list(range(len(history))) and len(history) > newest
