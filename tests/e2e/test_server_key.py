"""A server is its key: names, seats and trust follow it from one address to another."""

import re
import shutil

import pytest

from certificates import certificate, fingerprint
from harness import BIN, wait_until
from mock_server import MockServer
from screens import FAR_APART, answer, map_option, open_entry
from terminal import Terminal
from trust import data_folder, not_loopback, refusal, visit
from wire import NAME, PLAYING, Wire

SECRET = "terrarium secret 1\n" + "ab" * 16 + "\n"


def play(world, address, name, status=0, programs=BIN, **options):
    """A bot that is given a name is refused unless it can prove it."""
    bot = world.start(programs / "terrarium-bot", address, "--name", name, "--room", "den",
                      "--bots", "greedy", "--json", **options).wait(status)
    assert status or (bot.states[0]["players"][0]["name"] == name and "guest" not in bot.stderr)
    return bot


def moved(world, server, **options):
    """The same server at another address."""
    server.stop()
    with_old_port_taken = MockServer(world, server.port)
    server = world.server(**options)
    with_old_port_taken.listener.close()
    return server


def test_a_name_and_the_trust_in_a_key_follow_it_to_a_new_address_and_to_loopback(world):
    server = world.server()
    assert "first visit" in play(world, not_loopback(server), "cat").stderr
    server = moved(world, server)
    assert play(world, not_loopback(server), "cat").stderr == ""
    play(world, server.address, "cat")
    assert "belongs to someone else" in play(world, server.address, "cat", 1, user="ben").stderr


def test_a_guests_seat_follows_the_key(world):
    server = world.server("--set", map_option(world, FAR_APART))
    ben = Wire(world, server).login("ben").join(side="snakes")
    first = world.start("terrarium-bot", not_loopback(server), "--guest")
    ben.expect_phase(PLAYING)
    wait_until(lambda: any(path.stat().st_size for path in world.home().glob("**/seats/*")), "it")
    first.kill()
    ben.expect_room(lambda room: not room.players[1].connected)
    world.bot(server, "--guest")
    assert ben.expect_room(lambda room: room.players[1].connected).players[1].name == "greedy"


def test_every_name_that_the_release_had_on_one_server_is_carried_over(world, released):
    server = world.server(programs=released)
    play(world, not_loopback(server), "cat", programs=released)
    play(world, server.address, "kit", programs=released)
    server = moved(world, server, programs=released)
    play(world, not_loopback(server), "cat", 1, programs=released)
    play(world, not_loopback(server), "tom", programs=released)
    files = {path: path.read_bytes() for path in (data_folder(world) / "secrets").iterdir()}
    assert len(files) == 3

    server = moved(world, server)
    play(world, server.address, "kit")
    for name in ["tom", "cat", "kit", "new"]:
        assert play(world, not_loopback(server), name).stderr == ""
    assert {path: path.read_bytes() for path in files} == files

    for name in ["rob", "greedy"]:
        Wire(world, server).login(name, secret=b"x" * 16).close()
    assert "belongs to someone else" in play(world, server.address, "rob", 1).stderr
    world.bot(server).wait_for_output("greedy-2 is playing")


def test_the_releases_secret_goes_only_to_the_key_that_was_pinned_for_it(world, released):
    mock, impostor = MockServer(world), certificate(world, "impostor")

    def secret_sent(address, shown, programs=BIN):
        bot = world.start(programs / "terrarium-bot", address)
        peer = mock.accept(shown)
        peer.expect("hello")
        peer.send("greeting", 1, b"first server", False, 60000)
        secret = peer.expect("login")[1]
        bot.kill()
        return secret

    old = secret_sent(not_loopback(mock), mock.certificate, released)
    invitation = f"terrarium://{not_loopback(mock)}/#{fingerprint(impostor)}"
    assert secret_sent(invitation, impostor) != old
    assert secret_sent(not_loopback(mock), impostor) != old, "though its pin is now there"
    assert secret_sent(mock.address, mock.certificate) == old


def test_only_the_first_key_on_loopback_to_give_an_id_gets_the_secret_of_that_id(world):
    path = data_folder(world) / "secrets" / f"local-{b'first server'.hex()}"
    path.parent.mkdir(parents=True)
    path.write_text(SECRET)
    remote, real, impostor = (MockServer(world) for _ in range(3))
    world.start("terrarium-bot", not_loopback(remote))
    assert remote.accept().greet().login.secret.hex() not in SECRET
    assert visit(world, real)[1].secret.hex() in SECRET
    assert visit(world, impostor)[1].secret.hex() not in SECRET


def test_the_users_own_server_keeps_their_names_at_any_address_and_under_a_new_key(world, released):
    world.data = data_folder(world)
    server = world.server(programs=released)
    play(world, server.address, "cat", programs=released)
    server = moved(world, server)
    play(world, not_loopback(server), "cat")
    for path in (world.data / "secrets").glob("local-*"):
        path.unlink()
    (world.data / "identity.pem").unlink()
    play(world, moved(world, server).address, "cat")


def test_each_secret_is_tried_once_before_the_name_is_numbered(world):
    mock = MockServer(world)
    first = visit(world, mock)[1].secret
    [path] = (data_folder(world) / "secrets").iterdir()
    path.write_text(path.read_text() + SECRET)
    bot = world.bot(mock)
    logins = []
    for _ in range(3):
        peer = mock.accept().greet()
        logins.append((peer.login.secret, peer.login.exact))
        peer.send("goodbye", NAME, "no")
    assert logins == [(first, True), (b"\xab" * 16, True), (first, False)]
    bot.wait(1)


def test_a_renewed_certificate_keeps_the_name_and_the_seat(world):
    mock, authority = MockServer(world), certificate(world, "authority")
    old, new = certificate(world, "old", authority), certificate(world, "new", authority)
    world.bot(mock, "--tls", env={"SSL_CERT_FILE": str(authority.path)})
    first = mock.accept(old).welcome(token=b"mine").show_room(seats=1).sync()
    first.close()
    login = mock.accept(new).greet().login
    assert (login.secret, login.token) == (first.login.secret, b"mine")


def test_two_known_servers_may_swap_addresses_but_get_no_password_that_way(world):
    here, there = MockServer(world), MockServer(world)
    visit(world, here, shown=here.certificate)
    secret = visit(world, there, shown=there.certificate)[1].secret
    password = {"TERRARIUM_PASSWORD": "sesame"}
    assert "KEY HAS CHANGED" in refusal(world, here, there.certificate, env=password)
    assert "KEY HAS CHANGED" in refusal(world, here, there.certificate, "--room-password=knock")
    player = Terminal(world, "terrarium", "join", here.address, "--tls", "--room-password=knock")
    assert here.accept(there.certificate).read() is None
    player.wait_for("KEY HAS CHANGED")
    bot, login = visit(world, here, shown=there.certificate)
    assert login.secret == secret and "another one that you know" in bot.stderr


def test_a_name_is_taken_to_another_computer_from_the_menu(world):
    server = world.server()
    address = not_loopback(server)
    desktop = Terminal(world, "terrarium", "lobby", address, user="cat")
    desktop.wait_for("you are cat")
    desktop.press("q")
    desktop = Terminal(world, "terrarium", user="cat")
    open_entry(desktop, "Names")
    assert address in desktop.wait_for("Your names")
    open_entry(desktop, "cat")
    code = re.search(r"terrarium-name-[0-9a-f\n]+", desktop.wait_for("Keep it as you would"))[0]

    stranger = Terminal(world, "terrarium", "lobby", address, "--name", "Cat", user="ben")
    stranger.wait_for("belongs to someone else")
    laptop = Terminal(world, "terrarium", user="laptop")
    open_entry(laptop, "Names")
    open_entry(laptop, "Bring a name")
    answer(laptop, "paste its", code.strip().replace("\n", "")[:-2])
    laptop.wait_for("missing or mistyped")
    laptop.press("C-u")
    laptop.type(f"\033[200~{code.upper()}\033[201~\n")
    laptop.wait_for("Play as cat")
    laptop.press("y", "q")
    open_entry(laptop, "Settings")
    laptop.wait_for(re.compile(r"Name +cat"))
    laptop = Terminal(world, "terrarium", user="laptop")
    open_entry(laptop, "Join")
    laptop.wait_for(f"Address: {address}")
    laptop.press("Enter")
    assert re.search(r"you are cat *\n", laptop.wait_for("you are"))


@pytest.mark.parametrize("pinned", [True, False])
def test_a_secret_that_was_copied_as_the_release_advised_is_still_used(world, released, pinned):
    server = world.server()
    play(world, not_loopback(server), "cat", programs=released)
    copy = world.home("laptop") / ".local/share/terrarium"
    shutil.copytree(data_folder(world), copy)
    if not pinned:
        (copy / "known_servers").unlink()
    play(world, not_loopback(server), "cat", user="laptop")


def test_a_player_who_is_given_another_name_is_told_why(world):
    server = world.server()
    Wire(world, server).login("ana", secret=b"x" * 16).close()
    terminal = Terminal(world, "terrarium", "lobby", server.address)
    assert "Names" in terminal.wait_for("You are ana-2, since ana is taken")
