"""An evening among friends, with real clients in 80x24 terminals."""

import re

from screens import QUICK_WIN, answer, choose, exit_status, open_entry, wait_for_shell
from terminal import Terminal
from wire import Wire

LINE = re.compile(r"terrarium://(\S+?)/party#\S{20}")


def host(terminal):
    """Hosts from the menu on any free port. Returns the line to send, and its address."""
    terminal.run("terrarium")
    open_entry(terminal, "Host")
    choose(terminal, "Port")
    terminal.type("0\n")
    found = LINE.search(terminal.wait_for(LINE))
    return found[0], found[1]


def fill_in(terminal, **values):
    for option, value in values.items():
        choose(terminal, option)
        terminal.type(str(value))
    terminal.press("Enter")


def change_game(owner, key, **values):
    owner.press("c")
    owner.wait_for("Which game?")
    owner.press(key)
    owner.wait_for("this room's next game")
    fill_in(owner, **values)


def win_the_hunt(snakes, scorpions):
    for player in (snakes, scorpions):
        player.wait_for("Your move")
        player.press("Right")
    for player in (snakes, scorpions):
        player.wait_for("You win")


def test_from_come_and_play_to_same_time_tomorrow(world):
    world.write("quick.txt", QUICK_WIN)
    ana, ben, cy = (Terminal(world, user=name) for name in ("ana", "ben", "cy"))
    line, first_address = host(ana)
    change_game(ana, "h", map="./quick.txt")
    ana.wait_for("ana chose Hunt")

    # Ben has the line. Cy has only the address, and is told where the others are and invited.
    ben.run("terrarium", "join", line)
    ana.wait_for("Your move")
    cy.run("terrarium", "join", first_address)
    cy.wait_for("Elsewhere: ana, ben in party")
    ana.press("y")
    ana.wait_for(re.compile(r"▸ +cy +in main"))
    ana.press("Enter", "Escape")
    cy.wait_for("ana invites you")
    cy.press("y")
    cy.wait_for("decline")
    cy.press("y")
    cy.wait_for("#1 in the queue")
    cy.type("tgood luck\n")
    ana.wait_for("cy: good luck")
    win_the_hunt(ana, ben)
    cy.wait_for("Next: cy in for ben")

    # Snake for two, in which Cy, who has waited, plays at once.
    change_game(ana, "s", players=2, wrap="off", first_to=3)
    ben.wait_for("#1 in the queue")
    ben.press("t")
    ben.wait_for("cy: good luck")
    ben.press("Escape")
    for player in (ana, cy):
        player.wait_for("Ready?")
        player.press("r")
    for player in (ana, cy):  # Nobody steers, so both reach a wall.
        player.wait_for("r next match")
    leaving = re.search(r"Next: ben in for (\w+)", ben.wait_for("Next: ben in for"))[1]
    {"ana": cy, "cy": ana}[leaving].press("r")
    ben.wait_for(re.compile(r"ben \(you\) +not ready"))
    {"ana": ana, "cy": cy}[leaving].wait_for("#1 in the queue")

    # A Hunt for all three is saved, and everyone goes to bed.
    change_game(ana, "h", players=3)
    for player in (ben, cy):
        player.wait_for(re.compile(r"(?s)Hunt.*\(you\) +not ready"))
        player.press("r")
    ana.wait_for(re.compile("Your move|Waiting for (ben|cy)"))
    ana.press("v")
    answer(ana, "under the name", "tomorrow")
    ana.wait_for("Saved")
    for player in (ben, cy, ana):
        player.press("q")
        player.wait_for("Lobby")
        player.press("q")
    ana.wait_for("Leaving stops the server")
    ana.press("y")
    ana.wait_for("Who may join")
    ana.press("C-c")
    assert [exit_status(player) for player in (ana, ben, cy)] == [0, 0, 0]

    # The same server is now at another address. It is not the save's owner who loads it.
    line, address = host(ana)
    address = address.replace("127.0.0.1", "localhost")
    ben.run("terrarium", "lobby", address)
    ben.wait_for("you are ben\n")
    ben.press("s")
    ben.wait_for("saved by ana")
    ben.press("Enter")
    ben.wait_for(re.compile("Waiting for (ana and cy|cy and ana)"))
    cy.run("terrarium", "join", address)
    for player in (ana, cy):
        player.wait_for("INVITATION")
        player.press("y")
        player.wait_for(re.compile("ben invites you to go on with your saved.*decline"))
        player.press("y")
    for player in (ana, ben, cy):
        screen = player.wait_for(lambda now: "saved hunt" in now and "paused" not in now)
        assert "-2" not in screen and "bot for now" not in screen


def test_a_group_in_main_moves_to_a_room_of_its_own(world):
    server = world.server("--set", f"map={world.write('quick.txt', QUICK_WIN)}")
    ana = Terminal(world, "terrarium", "join", server.address)
    ana.wait_for("Waiting for 1 more player")
    ben = Terminal(world, "terrarium", "join", server.address, user="ben")
    win_the_hunt(ana, ben)
    ben.press("c")
    ben.wait_for("This room keeps its game")
    ben.press("y")
    ben.wait_for("Which game?")
    ben.press("s")
    ben.wait_for("a new room")
    ben.press("Enter")
    ana.wait_for("INVITATION")
    ana.press("y")
    ana.wait_for(re.compile("ben invites you to Snake.*decline"))
    ana.press("y")
    ben.wait_for("2: ana")


def test_the_owner_ends_a_match_to_change_game_and_a_released_client_comes_along(world, released):
    server = world.server()
    ana = Terminal(world, "terrarium", "join", server.address, "--room", "den", "--guest")
    ana.wait_for("Waiting for 1 more player")
    ben = Terminal(world, released / "terrarium", "join", server.address, "--room", "den",
                   "--guest", user="ben")
    ana.wait_for("Your move")
    ana.press("c")
    ana.wait_for("End this match")
    ana.press("y")
    ben.wait_for("ana asks for a restart")
    ben.press("r")
    ana.wait_for("Which game?")
    ana.press("s")
    ana.wait_for("this room's next game")
    ana.press("Enter")
    ben.wait_for(re.compile(r"(?s)Snake +den.*2: ben"))


def test_a_locked_room_that_changed_game_is_entered_again_after_a_restart(world):
    server = world.server()
    ana = Terminal(world, "terrarium", "join", server.address, "--room", "den", "--game", "hunt",
                   "--side", "scorpions", "--room-password", "knock")
    ana.wait_for("Waiting for 1 more player")
    change_game(ana, "s")
    ana.wait_for("ana chose Snake")
    server.stop()
    ana.wait_for("Reconnecting")
    server = world.server(port=server.port)
    lobby = Terminal(world, "terrarium", "lobby", server.address, user="ben")
    lobby.wait_for(re.compile(r"den +Snake +1 of 2 +0 +waiting, locked"))


def test_someone_in_the_queue_is_in_it_again_after_a_restart(world):
    server = world.server()
    ben = Wire(world, server).login("ben").join(seats=2)
    ana = Terminal(world, "terrarium", "join", server.address)
    ana.wait_for("#1 in the queue")
    ben.move_any()
    server.stop()
    ana.wait_for("Reconnecting")
    world.server(port=server.port)
    ana.wait_for(lambda now: "#1 in the queue" in now and "paused" in now)


def test_chat_can_be_read_back_in_a_match_that_has_no_room_for_it(world):
    server = world.server("--game", "snake", chat_per_minute=1000)
    ben = Wire(world, server).login("ben").join()
    ana = Terminal(world, "terrarium", "watch", server.address)
    ana.wait_for("you are watching")
    for number in range(1, 7):
        ben.send("chat", f"line {number} " + "of a long story " * 15)
    ana.wait_for("line 6")
    ana.press("t")
    assert "line 1" not in ana.wait_for("read back")
    ana.press("PageUp", "PageUp")
    ana.wait_for("ben: line 1")


def test_the_form_offers_the_map_that_was_just_drawn(world):
    world.write("mine.txt", QUICK_WIN)
    terminal = Terminal(world, "terrarium", "edit", "mine.txt", "--game", "hunt")
    terminal.wait_for("mine.txt")
    terminal.press("v")
    terminal.wait_for("Saved mine.txt")
    terminal.press("q")
    wait_for_shell(terminal)
    terminal.run("terrarium", "lobby", world.server().address)
    terminal.wait_for("▸ main")
    terminal.press("n", "h")
    choose(terminal, "map")
    terminal.press("Right")
    terminal.wait_for("./mine.txt")
    terminal.press("Enter")
    terminal.wait_for("Waiting for 1 more player")
    terminal.press("c")
    terminal.wait_for("as it is now")
    terminal.press("Enter")
    terminal.wait_for(re.compile(r"(?s)next game.*\./mine\.txt"))
