"""Files and folders as users have them: maps with mistakes, and a home that cannot be written."""

import pytest

from certificates import certificate, fingerprint
from harness import Server, obey_permissions
from mock_server import MockServer
from screens import write_settings
from trust import data_folder, refusal, visit


@pytest.mark.parametrize("program", ["terrarium-sim hunt", "terrarium-server --listen :0",
                                     "terrarium-bot {server} --room den --game hunt"])
@pytest.mark.parametrize("text, message", [
    ("w . S\n. b C\n", "line 1, column 2: a space is not a map symbol; write the cells side by"),
    ("w.S\n.\u00a0C\n", "line 2, column 2: a space is not a map symbol"),
    ("w\tS\n", "line 1, column 2: a tab is not a map symbol"),
    ("w.S\r.C\r", "line 2, column 3: this row is 2 cells wide"),
    ("w·S\n", "line 1, column 2: '·' is not a map symbol"),
    ("", "line 1, column 1: the map has no rows"),
    ("#c\nw.S\n", "line 1, column 2: 'c' is not a map symbol; use '.' for floor or one of SCbaw# "
                  "(a comment starts with ';')"),
    ("{\\rtf1 S.b}", "line 1, column 1: '{' is not a map symbol"),
    ("w...S\n .b. \n", "line 2, column 5: this row is 3 cells wide but the first is 5; spaces are"),
])
def test_a_misshapen_map_is_refused_by_name(world, program, text, message):
    world.write("mine.txt", text)
    command = program.format(server="{" in program and world.server().address).split()
    error = world.run(*command, "--set", "map=mine.txt", status=2).stderr
    assert f"mine.txt: {message}" in error


@pytest.mark.parametrize("text, message", [("w.X\n", "'X' is not a map symbol"),
                                           ("S.C\n", "the map has no prey")])
def test_a_map_that_the_game_refuses_is_named_too(world, text, message):
    world.write("mine.txt", text)
    error = world.run("terrarium-server", "--listen", ":0", "--set", "map=mine.txt",
                      status=2).stderr
    assert "mine.txt: line 1" in error and message in error


@pytest.mark.parametrize("text, warning", [
    ("name = ana#1", "line 1: ; and # start a comment; to keep one, put the value in double"),
    ("name = Ana #1", "line 1: ; and # start a comment"),
    ("chat = #\npause = #", "line 2: ; and # start a comment"),
    ("theme = dark\nTheme = light", "line 2: this replaces the theme set on an earlier line"),
    ("[keys] my own", "line 1: the text after the [section] is ignored"),
    (f"name = ana ; {'x' * 9000}", None),
], ids=["name", "spaced name", "lone marks", "repeated", "heading", "long line"])
def test_doubtful_settings_are_pointed_out_but_do_not_stop_the_client(world, text, warning):
    settings = write_settings(world, text)
    error = world.run("terrarium", status=1).stderr
    assert "this needs a terminal" in error, "the next step after reading the settings"
    assert f"warning: {settings}, {warning}" in error if warning else "warning" not in error


def test_a_read_only_home_is_the_cause_that_a_client_gives(world):
    world.home().chmod(0o500)
    bot, _ = visit(world, MockServer(world), shown=certificate(world, "server"),
                   preexec_fn=obey_permissions)
    assert bot.stderr.count(f"cannot create {world.home()}/.local: Permission denied") == 2


def test_a_read_only_home_is_the_cause_that_a_server_gives(world):
    world.home().chmod(0o500)
    server = world.start("terrarium-server", "--listen", "127.0.0.1:0", kind=Server,
                         preexec_fn=obey_permissions).wait_until_listening()
    server.stop()
    assert f"cannot create {world.home()}/.local: Permission denied" in server.stderr
    assert "No such file" not in server.stderr


@pytest.mark.parametrize("line", ["# mine\r{server} {key}\r", "\ufeff{server}\u00a0{key} # lab\r\n",
                                  "\n\t{server}\t{key}"])
def test_an_edited_list_of_known_servers_keeps_its_pins(world, line):
    mock, real = MockServer(world), certificate(world, "real")
    data_folder(world).mkdir(parents=True)
    text = line.format(server=mock.address, key=fingerprint(real))
    (data_folder(world) / "known_servers").write_bytes(text.encode())
    assert "first visit" not in visit(world, mock, shown=real)[0].stderr
    assert "KEY HAS CHANGED" in refusal(world, mock, certificate(world, "impostor"))


def test_a_secret_survives_being_copied_through_an_editor(world):
    mock = MockServer(world)
    _, first = visit(world, mock)
    path, = (data_folder(world) / "secrets").iterdir()
    path.write_bytes(("\ufeff\r" + path.read_text().upper().replace("\n", "\u00a0\r\r")).encode())
    assert visit(world, mock)[1].secret == first.secret


def test_a_flag_is_not_taken_as_the_value_of_another(world):
    error = world.run("terrarium-sim", "hunt", "--csv", "--json", status=2).stderr
    assert "--csv needs a value before --json" in error and not (world.folder / "--json").exists()
    world.run("terrarium-sim", "hunt", "--csv=--json")
    assert (world.folder / "--json").exists()
