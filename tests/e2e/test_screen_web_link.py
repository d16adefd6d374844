"""The terminal client's link for browsers, and its QR code as a camera would see it."""

import re
import subprocess
from types import SimpleNamespace

import pytest

from certificates import certificate
from screens import choose, open_entry
from terminal import Terminal
from web_wire import Http, Socket

LINK = re.compile(r"https?://\S+")
PIXELS = 4  # To half a cell.


def scan(world, terminal):
    """Paints the screen's blocks and backgrounds as a dark terminal would, and decodes them."""
    rows, ink, paper, is_reversed = [], 255, 0, False
    for line in terminal.tmux("capture-pane", "-p", "-e", "-N").splitlines():
        halves = [[], []]
        for codes, character in re.findall(r"\x1b\[([\d;]*)m|(.)", line):
            for code in re.findall(r"[34]8;5;\d+|\d+", codes):
                shade = 0 if code in ["38;5;16", "30", "49"] else 255
                if code == "0":
                    ink, paper, is_reversed = 255, 0, False
                elif code in ["7", "27"]:
                    is_reversed = code == "7"
                elif len(code) > 1:
                    ink, paper = (shade, paper) if code[0] == "3" else (ink, shade)
            for half, inked in zip(halves, ["▀█", "▄█"] if character else []):
                half += [ink if (character in inked) != is_reversed else paper] * PIXELS
        rows += [bytes(half) for half in halves for _ in range(PIXELS)]
    width = max(map(len, rows))
    picture = world.write("screen.pgm", f"P5 {width} {len(rows)} 255\n".encode()
                          + b"".join(row.ljust(width, b"\0") for row in rows))
    return subprocess.run(["zbarimg", "--quiet", "--raw", "--nodbus", picture],
                          capture_output=True, text=True).stdout.strip()


def link_on(host):
    return LINK.search(host.wait_for(re.compile(r"(?s)/#/room/party.*Enter go on")))[0]


def host_for_browsers(world, address):
    host = Terminal(world, "terrarium")
    open_entry(host, "Host")
    choose(host, "Browsers")
    host.press("Right")
    choose(host, "Port")
    host.type("0")
    choose(host, "Address to send")
    host.type(f"{address}\n")
    return host, link_on(host)


def host_as_last_time(world, **terminal):
    """This finds its way by keys that are the same in any character set."""
    folder = world.home() / ".local/state/terrarium"
    folder.mkdir(parents=True)
    (folder / "host").write_text("web on\nport 0\n")
    host = Terminal(world, "terrarium", **terminal)
    entries = host.wait_for("Quit").partition("Play Hunt")[2].partition("Host ")[0]
    host.press(*["Down"] * entries.count("\n"), "Enter")
    host.wait_for("may join by a link")
    host.press("Enter")
    return host, link_on(host)


@pytest.mark.parametrize("address, scheme", [
    ("192.168.100.200", "http"), ("a-long-name-for-one-home.dynamic-addresses.example", "https")])
def test_the_code_holds_the_link_and_gives_way_when_a_browser_joins(world, address, scheme):
    host, link = host_for_browsers(world, address)
    port = int(re.fullmatch(rf"{scheme}://{address}:(\d+)/#/room/party", link)[1])
    host.wait_for(lambda screen: scan(world, host) == link)
    host.press("Enter")
    assert link in host.wait_for("add a bot")
    host.press("y", "c")
    host.wait_for(lambda screen: scan(world, host) == link)
    Socket(world, SimpleNamespace(port=port), tls=scheme == "https",
           host=f"{address}:{port}").login("ben").join(room="party")
    host.wait_until_gone("its QR code")


@pytest.mark.parametrize("terminal", [{"NO_COLOR": "1"}, {"TERM": "screen"}])
def test_it_can_be_read_with_few_colours_or_none(world, terminal):
    host, link = host_as_last_time(world, **terminal)
    host.wait_for(lambda screen: scan(world, host) == link)


def test_in_ascii_it_needs_a_larger_window_and_says_so(world):
    host, link = host_as_last_time(world, LANG="C")
    host.wait_for("Make the window larger")
    host.resize(120, 42)
    host.wait_for(lambda screen: scan(world, host) == link)


@pytest.mark.parametrize("web_url", ["", "https://play.example.org"])
def test_a_player_on_a_server_with_the_page_can_invite_a_browser(world, web_url):
    server = world.server("--web", web_url=web_url)
    ana = Terminal(world, "terrarium", "join", server.address, "--room", "den")
    link = f"{web_url or 'http://' + server.address}/#/room/den"
    screen = ana.wait_for("add a bot")
    assert link in screen
    assert f"Only this machine can {'use the line' if web_url else 'reach it'}." in screen
    ana.press("y", "c")
    screen = ana.wait_for(lambda screen: scan(world, ana) == link)
    assert ("Only this machine" in screen) == (not web_url)


@pytest.mark.parametrize("certified, host", [("elsewhere", "127.0.0.1"), ("127.1", "127.1")])
def test_the_link_has_a_name_only_if_the_server_answers_to_it(world, certified, host):
    """127.1 leads to loopback, but both programs take it for a name in the public DNS."""
    made = certificate(world, certified)
    server = world.server("--web", certificate=made.path, key=made.key)
    ana = Terminal(world, "terrarium", "join", f"127.1:{server.port}")
    scheme, address = re.search(r"(https?)://(\S+)/#/room/main", ana.wait_for("add a bot")).groups()
    assert Http(world, server, tls=scheme == "https", host=address).get().status == 200
    assert address == f"{host}:{server.port}"


@pytest.mark.parametrize("serves, flags", [([], []), (["--web"], ["--restricted"])])
def test_there_is_no_link_without_the_page_or_for_a_guest_over_ssh(world, serves, flags):
    ana = Terminal(world, "terrarium", "lobby", world.server(*serves).address, *flags)
    assert "QR code" not in ana.wait_for("rankings")
