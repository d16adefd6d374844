"""Who may fetch the page and open its socket, and behind which limits."""

import os
import re
import shutil
import socket
import time
from pathlib import Path
from types import SimpleNamespace

import pytest

from certificates import openssl
from harness import ROOT, admin, wait_until
from web_wire import Http, Socket
from wire import LIMIT, OVER, SILENT, Wire

NAME = "play.example.org"
STRANGER, ANOTHER = "203.0.113.7", "203.0.113.8"  # Only ever named in headers.


def certificate_for_name(world):
    certificate, key = world.folder / "chain.pem", world.folder / "key.pem"
    openssl("req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes",
            "-subj", "/CN=test", "-addext", f"subjectAltName=DNS:*.example.net,DNS:{NAME}",
            "-out", certificate, "-keyout", key)
    return certificate, key


def test_only_the_servers_own_page_may_open_the_socket(world):
    server = world.server("--web")
    own = f"http://{server.address}"
    for origin in [None, "", "null", "http://evil.example", f"https://{server.address}",
                   "http://127.0.0.1", f"http://127.0.0.1:{server.port ^ 1}", f"{own}.evil.example",
                   f"{own}@evil.example", f"http://localhost:{server.port}",
                   f"{own}\r\nOrigin: {own}"]:
        assert Http(world, server).upgrade(Origin=origin).status == 403, origin
    assert Http(world, server).upgrade(Origin=own.upper() + " ").status == 101
    for header in ["Upgrade", "Connection", "Sec_WebSocket_Key", "Sec_WebSocket_Version"]:
        assert Http(world, server).upgrade(**{header: None}).status == 426


def test_a_name_that_another_site_could_point_here_is_refused(world):
    server = world.server("--web", web_url=f"HTTPS://{NAME}/")
    server.wait_for_output(f"web page:  https://{NAME}/\n")
    for status, hosts in [
        (421, ["evil.example", "127.0.0.1.evil.example:80", "localhost.evil.example",
               f"x.{NAME}", "evil.example.", "a.8.b.d.0.1.0.0.2.ip6.arpa"]),
        (400, ["a; script-src *", "localhost\r\nHost: localhost", "localhost:99999", "[::1"]),
        (101, ["localhost:7412", "[::1]:7412", "192.168.1.5", "den.local", "Den", NAME]),
    ]:
        for host in hosts:
            assert Http(world, server, host=host).upgrade().status == status, host
    assert Http(world, server, host="evil.example").get().status == 421
    assert Http(world, server).get(Host=None).status == 400


def test_a_browser_on_loopback_has_an_addresss_limits_and_a_terminal_has_none(world):
    server = world.server("--web", connections_per_address=2, rooms_per_address=1, metrics_port=0)
    terminals = [Wire(world, server).login(f"t{i}").join(f"room{i}") for i in range(3)]
    assert Http(world, server).get().headers["Connection"] == "close"
    world.closers.pop()()
    wait_until(lambda: server.metrics()["terrarium_connections"] == len(terminals), "the close")
    Socket(world, server).login("ana").join(room="one")
    assert Socket(world, server).login("ben").ask("refused", "join", room="two")["cause"] == LIMIT
    assert "the limit is 2" in Socket(world, server).expect("goodbye")["text"]
    page = Http(world, server).get()
    assert page.status == 503 and b"the limit is 2" in page.body
    Wire(world, server).login("cat").join("three")


def test_requests_have_limits_of_size_and_time(world):
    server = world.server("--web")
    assert Http(world, server).get(Cookie="a" * 16000).status == 200
    assert Http(world, server).get(Cookie="a" * 16384).status == 431
    assert Http(world, server).get(method="POST").status == 405
    assert Http(world, server).get(Content_Length=5).status == 405
    assert Http(world, server).get(Transfer_Encoding="chunked").status == 405
    assert Http(world, server).request(b"GET / NONSENSE\r\n\r\n").status == 400
    eager = Http(world, server)
    eager.socket.sendall(eager.head(method="HEAD") * 101)
    assert eager.file.read().count(b"HTTP/1.1 200") == 100
    server.stop()

    server = world.server("--web", handshake_ms=1500)
    slow = Http(world, server)
    slow.socket.sendall(b"GET / HTTP/1.1\r\nHost: loc")
    idle, mute = Http(world, server).get(), Socket(world, server)
    assert slow.response().status == 408 and idle.file.read() == b""
    assert mute.expect("goodbye")["cause"] == SILENT


def test_a_browsers_spare_connection_is_closed_without_a_word(world):
    """A browser would take a goodbye that waits there for the answer to its next request."""
    spare = Http(world, world.server("--web", handshake_ms=200))
    assert spare.file.read() == b""


def check_held_to_a_hundredth_of_a_core(server, ask):
    def loop_seconds():
        fields = Path(f"/proc/{server.pid}/task/{server.pid}/stat").read_text().split()
        return (int(fields[13]) + int(fields[14])) / os.sysconf("SC_CLK_TCK")

    burst_seconds, allowance_for_other_work = 4, 3
    started, before = time.monotonic(), loop_seconds()
    while time.monotonic() < started + 1:
        ask()
    share = (burst_seconds + time.monotonic() - started) / 100
    assert loop_seconds() - before < allowance_for_other_work * share


def test_reading_json_is_held_to_an_addresss_share_of_the_cpu(world):
    server = world.server("--web", room_cpu_percent=1, messages_per_second=100000)
    ana = Socket(world, server).login("ana")
    padded = ana.framed("ping", padding="a" * 60000)
    check_held_to_a_hundredth_of_a_core(
        server, lambda: (ana.socket.sendall(padded), ana.expect("pong")))


def test_turning_a_replay_into_json_is_held_to_an_addresss_share_of_the_cpu(world):
    server = world.server("--web")
    ben = Socket(world, server).login("ben").join(
        {"width": 100, "height": 100, "bugs": 2000, "worms": 2000},
        room="den", game="hunt", has_seed=True, seed=5, seats=2)
    ben.ask("diff", "move", seat=0, direction=0)
    ben.send("end_match", yes=True)
    ben.expect("room", lambda room: room["phase"] == OVER)
    server.stop()
    server = world.server("--web", room_cpu_percent=1, messages_per_second=100000)
    ana = Socket(world, server).login("ana")
    number = ana.ask("replays", "list_replays")["items"][0]["id"]
    check_held_to_a_hundredth_of_a_core(
        server, lambda: ana.ask("replay_piece", "get_replay", id=number))


def test_plain_http_is_for_private_addresses_unless_the_host_allows_more(world):
    def status_from(address, **headers):
        page = Http(world, server).get(X_Forwarded_For=address, **headers).status
        opened = Http(world, server).upgrade(X_Forwarded_For=address, **headers).status
        return page if page == opened else (page, opened)

    server = world.server("--web", web_proxy="127.0.0.1")
    for address in ["10.1.2.3", "192.168.1.9", "fd00::1", "::1", f"{STRANGER}, 10.1.2.3"]:
        assert status_from(address) == (200, 101)
    for address in [STRANGER, "2001:db8::1", f"10.1.2.3, {STRANGER}", f"::ffff:{STRANGER}"]:
        assert status_from(address) == 403
    assert status_from("unknown") == 400
    assert status_from(STRANGER, X_Forwarded_Proto="https",
                       Origin=f"https://{server.address}") == (200, 101)
    Socket(world, server, {"X_Forwarded_For": STRANGER}, source="127.0.0.2").login("ana")
    assert "127.0.0.2" in admin(world, "players")  # Only the proxy is believed.
    server.stop()
    server = world.server("--web", web_proxy="127.0.0.1", allow_plain="on")
    assert status_from(STRANGER) == (200, 101)


def test_with_a_certificate_the_page_is_https_under_its_names(world):
    certificate, key = certificate_for_name(world)
    server = world.server("--web", certificate=certificate, key=key, web_proxy="127.0.0.1")
    host = f"{NAME}:{server.port}"
    server.wait_for_output(f"web page:  https://{host}/\n")
    assert Http(world, server, tls=certificate, host=host).get().status == 200
    assert Http(world, server, tls=certificate, host="eu.example.net").get().status == 200
    assert Http(world, server, tls=True, host="evil.example").get().status == 421
    Socket(world, server, tls=certificate, host=host).login("ana")
    plain = Http(world, server, host=host).get(X_Forwarded_For=STRANGER)
    assert (plain.status, plain.headers["Location"]) == (307, f"https://{host}/")


def test_mistakes_in_the_configuration_are_explained(world):
    for option, cause in [("web_url=example.org", "must look like https://"),
                          ("web_url=https://example.org/game", "no path"),
                          ("web_proxy=on", "IP address")]:
        assert cause in world.run("terrarium-server", "--option", option, status=2).stderr


@pytest.mark.skipif(not shutil.which("nginx", path="/usr/sbin"), reason="nginx is not installed")
def test_the_manuals_reverse_proxy_works_and_keeps_the_limits_for_each_address(world):
    manual = (ROOT / "docs/web.md").read_text().partition("## Behind a reverse proxy")[2]
    settings, site = (re.search(rf"(?s)```{kind}\n(.*?)```", manual)[1]
                      for kind in ["ini", "nginx"])
    server = world.server("--config", world.write("server.conf", settings),
                          connections_per_address=2)
    certificate, key = certificate_for_name(world)
    with socket.socket() as spare:
        spare.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        spare.bind(("127.0.0.1", 0))  # While it is bound, nobody else is given this port.
        proxy = SimpleNamespace(port=spare.getsockname()[1])
        site = site.replace("listen 443", f"listen 127.0.0.1:{proxy.port}")
        site = site.replace("127.0.0.1:7412", server.address)
        site = re.sub(r"/etc/\S+/privkey.pem", str(key), site)
        site = re.sub(r"/etc/\S+/fullchain.pem", str(certificate), site)
        folders = "".join(f"{kind}_temp_path {world.folder}/nginx;"
                          for kind in ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"])
        config = world.write("nginx.conf", f"""daemon off; master_process off;
            pid {world.folder}/pid; events {{}} http {{ access_log off; {folders} {site} }}""")
        nginx = world.start("/usr/sbin/nginx", "-e", "stderr", "-c", config)
        wait_until((world.folder / "pid").exists, nginx.describe)

    def visit(source, kind=Socket, **how):
        return kind(world, proxy, tls=certificate, host=NAME, source=source, **how)

    assert visit("127.0.0.4", Http).get().body == (ROOT / "client/web/index.html").read_bytes()
    assert visit("127.0.0.4", Http).upgrade(Origin="https://evil.example").status == 403
    visit("127.0.0.2").login("ana").join(room="den")
    visit("127.0.0.2", headers={"X_Forwarded_For": ANOTHER}).login("ben")
    assert "the limit is 2" in visit("127.0.0.2").expect("goodbye")["text"]
    visit("127.0.0.3").login("cat").join(room="den")
    players = admin(world, "players")
    assert re.search(r"127\.0\.0\.3 .*yes", players) and ANOTHER not in players
    admin(world, "ban", "127.0.0.3")
    dan = visit("127.0.0.3")
    dan.socket.sendall(dan.framed("hello", version=1) + dan.framed("login", name="dan"))
    assert "banned" in dan.expect("goodbye")["text"]
