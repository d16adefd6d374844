"""Whole matches in a real browser, at a desktop's size and a phone's."""

import re

import pytest

from browser import DESKTOP, PHONE, PHONE_SIDEWAYS
from harness import wait_until
from screens import FAR_APART, QUICK_WIN, map_option
from terminal import Terminal
from web_players import (arrive, restart, say, steer, wait_for_board, wait_for_panel,
                         wait_for_play, web_server)
from wire import Wire

both_sizes = pytest.mark.parametrize("size", [DESKTOP, PHONE], ids=["desktop", "phone"])

# Left alone, each snake circles its own row. A turn up or down is a crash.
LANES = "############\n.1..........\n############\n..........2.\n############\n"
DUEL = ("--game=snake", "--set=fruit=0", "--set=specials=off", "--set=bricks=0")


def column_of_first_seat(wire):
    return next(piece.x for piece in wire.pieces.values() if piece.seat == 0)


def turn_on_show(page):
    return int(page.wait(lambda: re.search(r"\d+", page.text(".b-progress")), "a turn")[0])


@both_sizes
def test_a_link_and_a_name_lead_to_a_hunt_with_a_terminal_player(world, pages, size):
    server = web_server(world, "--set", map_option(world, QUICK_WIN), "--set=move_clock=0")
    ana = Terminal(world, "terrarium", "join", server.address)
    ana.wait_for("Waiting for 1 more player")
    ben = arrive(pages, server, "ben", "room", "main", size=size)
    wait_for_board(ben)
    ana.wait_for("Your move")
    ana.press("Right")
    ben.wait_for_text("Your move")
    steer(ben, "Right")
    wait_for_panel(ben, "You win!")
    assert "No prey is left." in ben.text(".overlay") and "1 meal" in ben.text(".overlay")
    ana.wait_for("You win!")

    if ben.has_touch:
        ben.click("Chat")
    say(ben, "again?")
    ana.wait_for("again?")
    ben.wait_for_text("Wins: ana ×1 · ben ×1", ".party")
    ben.press("Escape")
    ben.click("Rematch")
    ana.wait_for("ben wants a rematch")
    ana.press("r")
    wait_for_play(ben)


def test_a_desktop_and_a_phone_get_ready_and_fight_a_duel(world, pages):
    server = web_server(world, *DUEL, "--set", map_option(world, LANES), ready_ms=300000)
    ana = arrive(pages, server, "ana", "room", "main")
    wait_for_panel(ana, "Waiting for 1 more player")
    ben = arrive(pages, server, "ben", "room", "main", size=PHONE_SIDEWAYS)
    wait_for_panel(ana, "Ready?")
    ana.press("r")
    wait_for_panel(ben, "✓ ready")
    ben.click("Ready")
    for loser, winner, name in (ben, ana, "ana"), (ana, ben, "ben"):
        wait_for_play(loser)
        wait_for_board(loser)
        # On a loaded machine the link may stall, and the server then drops a move.
        loser.wait(lambda: loser.text(".overlay") or steer(loser, "Up"), "the crash")
        wait_for_panel(winner, "You win!")
        wait_for_panel(loser, f"{name} wins")
        wait_for_panel(loser, "ben hit" if name == "ana" else "ana hit")
        loser.click("Rematch")
        wait_for_panel(winner, "wants another match")
        winner.click("Rematch")
        ben.resize(PHONE)


@both_sizes
def test_a_spectator_sees_life_go_on_with_its_charts(world, pages, size):
    server = web_server(world, "--game=life", "--seed=1")
    page = arrive(pages, server, "ana", "watch", "main", size=size)
    wait_for_board(page)
    page.wait_for_text("watching", ".bar")
    era = turn_on_show(page)
    page.wait(lambda: turn_on_show(page) > era + 2, "later eras")
    page.wait_for("document.querySelector('.b-chart polyline')?.points.length > 2")


@both_sizes
def test_a_reload_and_a_restart_of_the_server_keep_the_seat(world, pages, size):
    server = web_server(world)
    ben = Wire(world, server).login("ben")
    ben.join("den", side="scorpions", map=FAR_APART, move_clock=0)
    ana = arrive(pages, server, "ana", "room", "den", size=size)
    ana.wait_for_text("Your move")
    ben.send("chat", "go on")
    ana.wait_for_text("go on")
    ana.reload()
    ana.wait_for_text("Your move")
    assert ana.evaluate("document.querySelector('.log').textContent") == "ben go on"
    steer(ana, "Right")
    ben.expect("diff", lambda diff: column_of_first_seat(ben) == 1)

    server = restart(world, server, ana)
    wait_for_panel(ana, "Waiting for ben")
    ben = Wire(world, server).login("ben", token=ben.welcome.token).join("den")
    ben.expect_room(lambda room: room.phase == 1)
    assert [player.name for player in ben.room.players] == ["ana", "ben"]
    while ben.prompted_seat == 1:
        ben.move_any()
    ana.wait_for_text("Your move")
    steer(ana, "Right")
    ben.expect("diff", lambda diff: column_of_first_seat(ben) == 2)


def test_the_move_clock_warns_its_player_and_goes_while_the_server_is_down(world, pages):
    server = web_server(world)
    Wire(world, server).login("ben").join("den", side="scorpions", map=FAR_APART, move_clock=10)
    ana = arrive(pages, server, "ana", "room", "den")
    ana.locate(".clock.hurry", is_selector=True)
    ana.expects_refusals = True
    server.stop()
    ana.wait_for_text("Connecting again")
    assert not re.search(r"\d+ s", ana.text(".bar"))


def test_a_tab_that_slept_through_its_heartbeats_gets_its_seat_back(world, pages):
    server = web_server(world, "--set", map_option(world, FAR_APART), "--set=move_clock=0",
                        heartbeat_ms=700)
    ben = Terminal(world, "terrarium", "join", server.address, "--side", "scorpions", user="ben")
    ben.wait_for("Waiting for 1 more player")
    ana = arrive(pages, server, "ana", "room", "main", size=PHONE)
    ana.wait_for_text("Your move")
    ana.call("Debugger.enable")
    ana.call("Debugger.pause")
    server.wait_for_output("ana disconnected")
    ana.call("Debugger.disable")
    wait_until(lambda: server.stderr.count("ana connected") > 1, "a new connection")
    ana.wait(lambda: steer(ana, "Right") or "Your move" in ben.screen(), "her move")


@both_sizes
def test_a_replay_has_a_link_of_its_own_and_can_be_sought(world, pages, size):
    server = web_server(world)
    ben = Wire(world, server).login("ben").join("den", seats=2, map=FAR_APART, seed=1)
    while not ben.result:
        ben.move_any()
    ben.expect_phase(3)

    page = arrive(pages, server, "ana", "replays", size=size)
    page.click_on(".rows a")
    wait_for_board(page)
    page.click("Pause")
    x, y = page.locate("[type=range]", is_selector=True)
    page.click_at(x, y)
    turns = page.evaluate("document.querySelector('[type=range]').ariaValueText")
    turn, last = map(int, re.findall(r"\d+", turns))
    assert 0 < turn < last
    page.wait(lambda: turn_on_show(page) == turn, "the middle of the match")
    assert "no prey is left" not in page.text()

    address = page.evaluate("location.href")
    assert re.search(r"#/replay/\d+$", address)
    friend = pages(f"{address}/9999", size, beside=page)
    friend.wait_for_text("no prey is left")
    wait_until(lambda: turn_on_show(friend) == last, "the end of the match")
