"""Many rooms on one server: making, listing, finding and locking them."""

from wire import EXISTING, EXISTS, NEW, PASSWORD, PLAYING, QUICK, WAITING, Wire


def names(rooms):
    return [item[0] for item in rooms.items]


def test_a_joiner_is_told_when_an_open_room_does_not_have_the_options_asked_for(world):
    server = world.server()
    Wire(world, server).login("ana").join("r", width=20, seed=1)
    for name, how in [("ben", dict(width=21)), ("cat", dict(seed=2)), ("dan", dict(wdth=20))]:
        joiner = Wire(world, server).login(name).join("r", watch=True, **how)
        assert "keeps its own options" in joiner.expect("notice").text
    joiner = Wire(world, server).login("eve").join("r", width=20, seed=1)
    joiner.send("ping")
    assert type(joiner.read()).__name__ == "pong"


def test_the_list_is_live_and_empty_rooms_go_away(world):
    server = world.server()
    cat = Wire(world, server).login("cat")
    assert names(cat.ask("rooms", "list_rooms", 0)) == ["main"]
    ana = Wire(world, server).login("ana").join("Den", game="snake", players=3)
    assert cat.expect("rooms").items[1] == ["Den", "snake", WAITING, 3, 2, 0, False, ""]
    ana.close()
    cat.expect("rooms", lambda rooms: names(rooms) == ["main"])


def test_the_list_is_paged(world):
    server = world.server()
    players = [Wire(world, server).login("guest", secret=b"").join(f"r{i}") for i in range(18)]
    first, second = (players[0].ask("rooms", "list_rooms", page) for page in (0, 1))
    assert (first.total, len(first.items)) == (19, 16)
    assert names(second) == ["r15", "r16", "r17"]


def test_a_room_is_found_in_any_letter_case_and_keeps_its_own_options(world):
    server = world.server()
    Wire(world, server).login("ana").join("Den", width=7)
    ben = Wire(world, server).login("ben")
    assert ben.try_join("den", mode=NEW).expect("refused").cause == EXISTS
    assert "playing hunt" in ben.try_join("den", game="snake").expect("refused").text
    assert ben.join(" DEN ", width=9).entered.room == "Den"
    assert ben.snapshot.width == 7


def test_a_refused_join_leaves_you_where_you_were(world):
    ana = Wire(world, world.server()).login("ana").join(seats=2)
    for how, reason in [
        (dict(room="nowhere", mode=EXISTING), "no room called nowhere"),
        (dict(room="nowhere", watch=True), "no room called nowhere"),
        (dict(room="r", game="chess"), "choose from"),
        (dict(room="r", width=0), "width must be"),
        (dict(room="a\x1bb"), "control character"),
        (dict(room="r", map="/etc/passwd"), "no map file or built-in map"),
    ]:
        assert reason in ana.try_join(**how).expect("refused").text
    ana.move_any()


def test_quick_match_pairs_those_who_want_the_same_game(world):
    server = world.server()
    ana, ben, cat, dan = (Wire(world, server).login(name) for name in ("ana", "ben", "cat", "dan"))
    ana.join(mode=QUICK, game="snake")
    ben.join(mode=QUICK, game="snake", players=4)
    cat.join(mode=QUICK, game="snake")
    dan.join(mode=QUICK, game="hunt")
    assert ana.entered.room == cat.entered.room != ben.entered.room
    assert cat.room.phase == PLAYING and dan.entered.room == "main"


def test_a_locked_room_needs_its_password_even_to_watch(world):
    server = world.server(guess_delay_ms=0)
    Wire(world, server).login("ana").join("den", password="open sesame")
    ben = Wire(world, server).login("ben")
    assert ben.ask("rooms", "list_rooms", 0).items[1][6] is True
    assert ben.try_join("den", watch=True).expect("refused").cause == PASSWORD
    assert ben.try_join("den", password="open").expect("refused").cause == PASSWORD
    assert ben.join("den", password="open sesame").seats == 0b10


def test_the_catalog_gives_a_form_and_checks_it(world):
    ana = Wire(world, world.server()).login("ana")
    hunt = ana.ask("game", "list_games")
    defaults = {option[0]: option[4] for option in hunt.options}
    assert (hunt.name, defaults["width"], defaults["move_clock"]) == ("hunt", 12, 30)
    assert hunt.strategies == ["random", "greedy", "expert"]
    assert ana.ask("checked", "check", 1, "life", [["animals", "40"]]) == (1, "")
    assert "500" in ana.ask("checked", "check", 2, "life", [["animals", "501"]]).problem


def test_one_address_cannot_keep_the_server_busy_making_boards(world):
    server = world.server(trust_loopback="off", allow_plain="on", room_cpu_percent=1,
                          messages_per_second=100000)
    ana = Wire(world, server).login("ana")
    for _ in range(10000):  # The quicker the machine, the more it takes.
        ana.send("check", 1, "snake", [["width", "200"], ["height", "200"], ["players", "8"]])
        if type(answer := ana.read()).__name__ == "refused":
            break
    assert "too much work" in answer.text
