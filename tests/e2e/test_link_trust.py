"""Keys, secrets and tokens: what a client keeps, and whom it tells. The bot is the client."""

import signal
import stat

from certificates import certificate, fingerprint
from mock_server import TLS_HANDSHAKE, TOKEN, MockServer, Peer
from trust import data_folder, not_loopback, refusal, visit
from wire import WAITING


def test_a_key_is_pinned_on_first_use_and_a_changed_one_is_refused(world, mock):
    first, second = certificate(world, "first"), certificate(world, "second")
    known = data_folder(world) / "known_servers"
    assert f"{fingerprint(first)} is now pinned" in visit(world, mock, shown=first)[0].stderr
    assert "pinned" not in visit(world, mock, shown=first)[0].stderr
    heading, pin = known.read_text().splitlines()
    assert pin == f"{mock.address} {fingerprint(first)}"

    said = refusal(world, mock, second)
    assert "KEY HAS CHANGED" in said and fingerprint(second) in said
    assert f"deleting line 2 of {known}" in said
    assert known.read_text().splitlines() == [heading, pin]

    known.write_text(f"{heading}\nelsewhere:7412 SHA256:abc")
    visit(world, mock, shown=second)
    assert known.read_text().splitlines()[1:] == ["elsewhere:7412 SHA256:abc",
                                                  f"{mock.address} {fingerprint(second)}"]


def test_a_pin_saved_by_another_editor_still_holds(world, mock):
    first, second = certificate(world, "first"), certificate(world, "second")
    data_folder(world).mkdir(parents=True)
    (data_folder(world) / "known_servers").write_bytes(
        f"\ufeff {mock.address} \t{fingerprint(first)} \r\n\r\n".encode())
    assert "pinned" not in visit(world, mock, shown=first)[0].stderr
    assert "deleting line 1" in refusal(world, mock, second)


def test_pins_that_cannot_be_read_are_not_taken_for_none(world, mock):
    (data_folder(world) / "known_servers").mkdir(parents=True)
    assert "cannot check the key" in refusal(world, mock, certificate(world, "first"))


def test_a_key_may_change_only_between_certificates_that_an_authority_vouches_for(world, mock):
    authority = certificate(world, "authority")
    env = {"SSL_CERT_FILE": str(authority.path)}
    old, new = certificate(world, "old", authority), certificate(world, "new", authority)
    homemade = certificate(world, "homemade")
    misnamed = certificate(world, "misnamed", authority, address="127.0.0.2")

    visit(world, mock, shown=old, env=env)
    visit(world, mock, shown=new, env=env)
    pins = (data_folder(world) / "known_servers").read_text().splitlines()[1:]
    assert pins == [f"{mock.address} {fingerprint(new)} certified"]
    assert "KEY HAS CHANGED" in refusal(world, mock, homemade, env=env)
    assert "KEY HAS CHANGED" in refusal(world, mock, misnamed, env=env)

    visit(world, mock, shown=homemade, env=env, user="ben")
    assert "KEY HAS CHANGED" in refusal(world, mock, new, env=env, user="ben")


def test_with_nowhere_to_keep_things_it_is_a_guest_and_the_key_holds_while_it_runs(world, mock):
    blocked = {"XDG_DATA_HOME": str(world.write("file", "")), "XDG_STATE_HOME": "/dev/null"}
    bot = world.bot(mock, "--tls", env=blocked)
    peer = mock.accept(certificate(world, "first")).welcome()
    assert peer.login.secret == b""
    bot.wait_for_output("playing as a guest")
    assert "could not be pinned" in bot.stderr
    peer.close()
    assert mock.accept(certificate(world, "second")).read() is None
    assert "KEY HAS CHANGED" in bot.wait(1).stderr


def test_any_address_but_loopback_gets_tls_and_never_falls_back(world, mock):
    bot = world.start("terrarium-bot", not_loopback(mock))
    peer = Peer(mock.accept_bytes())
    assert peer.socket.recv(1 << 16).startswith(TLS_HANDSHAKE)
    peer.send("greeting", 1, b"first server", False, 60000)
    assert "the encrypted connection failed" in bot.wait(1).stderr
    assert not mock.has_caller()


def test_a_remote_server_cannot_get_a_local_secret_by_claiming_its_id(world, mock):
    _, local = visit(world, mock)
    world.start("terrarium-bot", not_loopback(mock))
    remote = mock.accept(certificate(world, "remote")).greet().login
    assert len(remote.secret) == 16 and remote.secret != local.secret


def test_a_local_secret_follows_the_servers_key_in_a_file_that_only_its_user_can_read(world, mock):
    _, first = visit(world, mock)
    [path] = (data_folder(world) / "secrets").iterdir()
    assert path.read_text() == f"terrarium secret 1\n{first.secret.hex()}\n"
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
    assert stat.S_IMODE(path.parent.stat().st_mode) == 0o700

    assert visit(world, MockServer(world), shown=mock.certificate)[1].secret == first.secret
    assert visit(world, MockServer(world))[1].secret != first.secret, "the id is no proof"
    assert visit(world, mock, "--guest")[1].secret == b""


def test_clients_that_race_to_make_a_secret_agree_on_it(world, mock):
    for _ in range(4):
        world.bot(mock)
    peers = [mock.accept() for _ in range(4)]
    for peer in peers:
        peer.expect("hello")
    for peer in peers:
        peer.send("greeting", 1, b"first server", False, 60000)
    [secret] = {peer.expect("login")[1] for peer in peers}
    assert len(secret) == 16


def test_a_damaged_secret_is_reported_and_left_alone(world, mock):
    visit(world, mock)
    [path] = (data_folder(world) / "secrets").iterdir()
    path.write_text("terrarium secret 2\nabc\n")
    bot, login = visit(world, mock)
    assert login.secret == b"" and f"{path} is damaged" in bot.stderr
    assert path.read_text() == "terrarium secret 2\nabc\n"


def test_the_password_goes_only_to_a_server_that_asks_for_one(world, mock):
    env = {"TERRARIUM_PASSWORD": "sesame"}
    assert visit(world, mock, env=env)[1].password == ""
    world.bot(mock, env=env)
    assert mock.accept().greet(password=True).login.password == "sesame"

    bot = world.bot(mock)
    mock.accept().send("greeting", 1, b"first server", True, 60000)
    assert "TERRARIUM_PASSWORD" in bot.wait(1).stderr


def seated(world, mock, *arguments, token=TOKEN, name=None):
    bot = world.bot(mock, *arguments)
    peer = mock.accept().welcome(name, token).show_room(seats=1, phase=WAITING).sync()
    return bot, peer


def test_a_rerun_after_a_kill_finds_its_own_token_and_a_live_client_keeps_its_own(world, mock):
    first, _ = seated(world, mock, token=b"first")
    second, peer = seated(world, mock, token=b"second", name="greedy-2")
    assert peer.login.token == b""
    second.kill()
    for other_command in [["--room", "den"], ["--name", "ben"], ["--side", "scorpions"]]:
        assert visit(world, mock, *other_command)[1].token == b""

    _, peer = seated(world, mock, token=b"second")
    assert (peer.login.name, peer.login.token) == ("greedy-2", b"second")
    first.kill()
    assert visit(world, mock, "--room", "MAIN")[1].token == b"first"
    for path in (world.home() / ".local/state/terrarium/seats").iterdir():
        assert stat.S_IMODE(path.stat().st_mode) == 0o600


def test_leaving_properly_forgets_the_token(world, mock):
    bot, peer = seated(world, mock)
    bot.send_signal(signal.SIGINT)
    peer.expect("leave")
    peer.close()
    bot.wait()
    assert visit(world, mock)[1].token == b""
