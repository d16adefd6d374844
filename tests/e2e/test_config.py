"""The server's configuration file, and its log."""

import re

import pytest

from harness import ROOT, Server
from wire import PASSWORD, Wire

CLEAN = """\
# A server for friends.
[server]
listen = 127.0.0.1:0
password = "open ; sesame # 1"
heartbeat_ms = 20000

[game]
game = snake
width = 30
"""
AS_TYPED = ("\ufeff; A server for friends.\r\n\r\n[ Server ]\r\n\tListen=127.0.0.1:0 ; any port\r\n"
            '  PASSWORD : "open ; sesame # 1" # the "usual"\r\n    Heartbeat-ms = 20000  # slow\r\n'
            f"# {'long ' * 100}\r\n[ GAME ]\r\nWidth = 30\r\ngame = Snake")


def start(world, text, *flags, env=None):
    return world.start("terrarium-server", *flags, "--config", world.write("server.conf", text),
                       kind=Server, env=env).wait_until_listening()


@pytest.mark.parametrize("text", [CLEAN, AS_TYPED, CLEAN.replace("\n", "\r"),
                                  CLEAN.replace(" = ", "\u00a0=\u00a0").replace("\n", "\u00a0\n")],
                         ids=["clean", "as typed", "CR", "no-break spaces"])
def test_the_file_sets_the_server_and_its_standing_room(world, text):
    ana = Wire(world, start(world, text)).login("ana", password="open ; sesame # 1").join()
    assert ana.greeting.heartbeat_ms == 20000
    assert (ana.entered.schema[0], ana.snapshot.width) == ("snake", 30)


@pytest.mark.parametrize("written, password", [
    ("#1", "#1"), ("; not a comment", "; not a comment"), ("a#b;c # comment", "a#b;c"),
    ("it's \"so\"", "it's \"so\""), ("'single'", "'single'"), ('""inner""', '"inner"'),
    ('" padded "', " padded "), ("a=b:c", "a=b:c"), ("\u00a0a\u00a0#b\u00a0", "a\u00a0#b"),
    ("x" * 256, "x" * 256)])
def test_a_password_may_hold_any_character(world, written, password):
    server = start(world, f"listen = :0\nguess_delay_ms = 0\npassword = {written}\n")
    assert Wire(world, server).try_login("ben", password="x").expect("goodbye").cause == PASSWORD
    Wire(world, server).login("ana", password=password)


@pytest.mark.parametrize("length", [198, 199, 200, 250])
def test_a_long_line_does_not_swallow_the_next(world, length):
    line = "data = ".ljust(length, "d")
    server = start(world, f"listen = :0\nguess_delay_ms = 0\n{line}\npassword = open sesame\n")
    assert Wire(world, server).try_login("ben").expect("goodbye").cause == PASSWORD
    assert (world.folder / line.removeprefix("data = ")).is_dir()


def test_a_password_that_may_be_a_mistake_is_pointed_out(world):
    server = start(world, "listen = :0\npassword = open\u00a0sesame\npassword =\n")
    assert "line 2: the password holds a no-break space" in server.stderr
    assert "line 3: this removes the password set on an earlier line" in server.stderr


@pytest.mark.parametrize("line, warning", [
    ("password = hunter2 #b", "the password ends at the # or ;"),
    ("password = # hunter2", "all that follows the = is the password"),
    ("data = $HOME/x", "$ is taken as it is"), ('password = "#hunter2$" # quoted', None)])
def test_a_value_that_may_not_mean_what_it_seems_is_pointed_out(world, line, warning):
    log = start(world, f"listen = :0\n{line}\n").stderr
    assert f"line 2: {warning}" in log if warning else "warning" not in log
    assert "hunter2" not in log


def test_a_repeated_key_takes_its_last_value_and_is_pointed_out(world):
    server = start(world, "listen = :0\nheartbeat_ms = 500\n[more]\nHeartbeat-ms = 20000\n"
                          "rooms_per_address = 5\nrooms = 9\n[game]\nwidth = 9\nwidth = 30\n")
    ana = Wire(world, server).login("ana").join()
    assert (ana.greeting.heartbeat_ms, ana.snapshot.width) == (20000, 30)
    assert re.findall(r"warning: .*server.conf, (.*)", server.stderr) == [
        "line 4: this replaces the heartbeat_ms set on an earlier line",
        "line 9: this replaces the width set on an earlier line"]


def test_text_after_a_heading_is_read_or_pointed_out(world):
    server = start(world, "[server] note: the basics\nlisten = :0\n[limits] ==== few ====\n"
                          "guess_delay_ms = 0\n[door] password = open sesame\n[game] ; last\n")
    assert Wire(world, server).try_login("ben").expect("goodbye").cause == PASSWORD
    Wire(world, server).login("ana", password="open sesame")
    assert re.findall(r"line (\d): the text after the .section. is", server.stderr) == ["1", "3"]


def test_a_line_may_be_as_long_as_the_file(world):
    server = start(world, f"listen = :0\nheartbeat_ms = 20000{' ' * 500000}; {'x' * 500000}\n")
    assert Wire(world, server).login("ana").greeting.heartbeat_ms == 20000


def test_a_tilde_alone_is_the_home(world):
    start(world, "listen = :0\ndata = ~").stop()
    assert (world.home() / "identity.pem").exists()


def test_a_tilde_is_the_home_unless_a_folder_has_that_name(world):
    start(world, "listen = :0\ndata = ~/games").stop()
    assert (world.home() / "games/identity.pem").exists()
    (world.folder / "~").mkdir()
    start(world, "listen = :0\ndata = ~/games").stop()
    assert (world.folder / "~/games/identity.pem").exists()


def test_flags_and_the_environment_override_the_file(world):
    server = start(world, CLEAN, "--option", "heartbeat_ms=30000", "--option", "guess_delay_ms=0",
                   "--set", "height=9", env={"TERRARIUM_PASSWORD": "newer"})
    ana = Wire(world, server).login("ana", password="newer").join()
    assert (ana.greeting.heartbeat_ms, ana.snapshot.width, ana.snapshot.height) == (30000, 30, 9)
    old = Wire(world, server).try_login("ben", password="open ; sesame # 1")
    assert old.expect("goodbye").cause == PASSWORD


def test_another_game_does_not_inherit_the_files_options(world):
    server = start(world, CLEAN, "--game", "hunt", "--option", "password=")
    assert Wire(world, server).login("ana").join().snapshot.width == 12


def test_a_safari_takes_the_room_options_that_life_does_not(world):
    server = start(world, "[game]\ngame = life\nbot_time = 100\nplayers = 2\n", "--set=first_to=3",
                   "--listen=127.0.0.1:0", "--data", world.data)
    assert len(Wire(world, server).login("ana").try_join().expect("room").players) == 2


def test_a_flag_can_make_the_safari_that_the_files_options_are_for(world):
    text = "[game]\ngame = life\nbot_time = 100\n"
    server = start(world, text, "--set=players=2", "--listen=127.0.0.1:0", "--data", world.data)
    assert len(Wire(world, server).login("ana").try_join().expect("room").players) == 2
    world.write("bad.conf", text.replace("100", "soon"))
    for flags, message in [([], "there is no option 'bot_time'"),
                           (["--set=players=2"], "bot_time must be a whole number")]:
        error = world.run("terrarium-server", "--config", "bad.conf", *flags, status=2).stderr
        assert f"bad.conf, line 3: {message}" in error


def test_a_mistake_names_the_file_the_line_and_what_would_be_right(world):
    for text, message in [
        ("\nconections = 5", "line 2: there is no key 'conections'; the nearest is 'connections'"),
        ("rooms = many", "line 1: rooms must be a whole number from 1 to 1000000"),
        ("allow_plain = maybe", "line 1: allow_plain must be on or off"),
        ("[game]\nwidht = 9\n\n", "line 2: there is no option 'widht'; the nearest is 'width'"),
        ("#\r\n#\r\npassword hunter2\nrooms = x", "line 3: expected KEY = VALUE"),
        ("rooms = 5\n\vrooms", "line 2: expected KEY = VALUE"),
        ("password hunter2=x", "line 1: expected KEY = VALUE"),
        ('password = "hunter2', "line 1: the value's closing quote is missing"),
        (f"password = {'hunter2' * 40}", "line 1: the password can be at most 256 bytes"),
        (f"password = {'hunter2' * 1200}", "line 1: the password can be at most 256 bytes"),
        ("[server] pasword = hunter2", "line 1: there is no key 'pasword'"),
        ("[server\npassword = hunter2", "line 1: the section's closing ] is missing"),
        ("password\u00a0hunter2=x", "line 1: expected KEY = VALUE"),
        ("[game]\npassword=hunter2", "line 2: password is the server's key, so it belongs outside"),
        ("[gaem]\nwidth=5", "line 2: width is a game's option, so it belongs under [game]"),
        ("= hunter2", "line 1: expected KEY = VALUE"),
        ("[game]\nwidth = 9\nwidth = x", "line 3: width must be a whole number"),
    ]:
        world.write("bad.conf", text)
        error = world.run("terrarium-server", "--config", "bad.conf", status=2).stderr
        assert f"bad.conf, {message}" in error and "hunter2" not in error


def test_a_file_that_cannot_be_read_is_not_taken_for_an_empty_one(world):
    wide = world.write("wide.conf", CLEAN.encode("utf-16"))
    for path, message in [("none.conf", "No such file"), (".", "directory"), (wide, "UTF-8")]:
        assert message in world.run("terrarium-server", "--config", path, status=2).stderr


def test_the_example_works_with_its_defaults_uncommented(world):
    example = (ROOT / "packaging" / "server.conf").read_text()
    text = re.sub(r"^#(?!certificate|key|admin_socket)(?=\w)", "", example, flags=re.M)
    server = start(world, text, "--listen", "127.0.0.1:0", "--data", world.data)
    Wire(world, server).login("ana").join()


def test_the_log_has_times_and_levels(world):
    for level, shown in [("info", {"info"}), ("DEBUG", {"info", "debug"}), ("warning", set())]:
        server = world.server(log_level=level)
        stranger = Wire(world, server)
        stranger.ask("greeting", "hello", 1)
        Wire(world, server).login("ana")
        server.stop()
        lines = [re.fullmatch(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ (\w+): .+", line)
                 for line in server.stderr.splitlines()]
        assert {line[1] for line in lines} == shown
