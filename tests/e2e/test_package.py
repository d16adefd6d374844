"""The Debian packages and `cmake --install`, used from where they put things.

The packages go into a root of their own, or with TERRARIUM_TEST_INSTALLS, as root, onto this
machine, from which they are then purged.
"""

import os
import re
import shutil
import stat
import subprocess
from pathlib import Path

import pytest

from harness import BIN, ROOT, Server
from releases import PROGRAMS
from screens import children, client_pid
from terminal import Terminal
from web_wire import Http, Socket

BUILD = BIN.parent

pytestmark = pytest.mark.skipif(BUILD.name in ("sanitizers", "coverage"),
                                reason="only optimised builds are packaged")


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout + done.stderr


def choose_root(world):
    """Where the packages go, and the dpkg command that puts them there."""
    if os.environ.get("TERRARIUM_TEST_INSTALLS") and os.geteuid() == 0:
        return Path("/"), ["dpkg"]
    root = world.folder / "root"
    (root / "var/lib/dpkg/updates").mkdir(parents=True)
    return root, ["dpkg", f"--root={root}", "--log=/dev/null", "--force-not-root,depends,bad-path",
                  "--force-script-chrootless"]


def play_from(world, programs, config):
    def start(program, *arguments, **options):
        return world.start(programs / program, *arguments, env={"PATH": f"{programs}:/usr/bin"},
                           **options)

    server = start("terrarium-server", "--config", config, "--listen", "127.0.0.1:0",
                   "--set", "map=crossing", "--web", kind=Server).wait_until_listening()
    assert Http(world, server).get().body == (ROOT / "client/web/index.html").read_bytes()
    Socket(world, server).login("visitor")
    bots = [start("terrarium-bot", server.address, "--tls", "--json") for _ in range(2)]
    assert [bot.wait().states[-1]["status"] for bot in bots] == ["over"] * 2
    server.stop()
    assert start("terrarium-sim", "snake", "--set", "map=pillars", "--turns", 9,
                 "--json").wait().states[-1]["turn"] == 9

    terminal = Terminal(world, "terrarium", "play", "hunt", "--set", "map=first",
                        PATH=f"{programs}:/usr/bin")
    terminal.wait_for("Your move")
    [own_server] = children(client_pid(terminal))
    assert Path(f"/proc/{own_server}/exe").resolve() == programs.resolve() / "terrarium-server"

    for program in PROGRAMS:  # Assertions name their sources; nothing else may lead back here.
        paths = re.findall(re.escape(bytes(ROOT)) + b"[^\0]*", (programs / program).read_bytes())
        assert all(path.endswith((b".c", b".h")) for path in paths)


@pytest.fixture(scope="module")
def packages(tmp_path_factory):
    folder = tmp_path_factory.mktemp("packages")
    run("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", folder)
    [client], [server] = (list(folder.glob(f"{name}_*.deb")) for name in PROGRAMS[:2])
    return client, server


@pytest.mark.skipif(not shutil.which("lintian"), reason="needs lintian")
def test_lintian_accepts_the_packages(packages):
    """Lintian's other checks change from version to version, so they cannot fail a user's tests."""
    checks = ("fields/mail-address,fields/section,fields/description,games,documentation/manual,"
              "debian/changelog,maintainer-scripts/systemctl")
    run("lintian", "--allow-root", "--fail-on", "error,warning", "--check-part", checks, *packages)


def test_the_packages_install_play_keep_a_hosts_changes_and_go(world, packages):
    client, server = packages
    client_needs, server_needs = (run("dpkg-deb", "-f", deb, "Depends") for deb in (client, server))
    assert "terrarium-server (=" in client_needs and "libncursesw" in client_needs
    assert "libqrencode" in client_needs and not re.search("curses|tinfo|qrencode", server_needs)
    for library in ["libsqlite3", "libcurl", "libhttp-parser", "libwslay"]:
        assert library in server_needs

    root, dpkg = choose_root(world)
    config = root / "etc/terrarium/server.conf"
    try:
        run(*dpkg, "--install", server, client)
        assert stat.S_IMODE(config.stat().st_mode) == 0o600
        config.write_text(changed := config.read_text().replace("#rooms = ", "rooms = 1"))
        run(*dpkg, "--install", server)
        assert config.read_text() == changed
        play_from(world, root / "usr/bin", config)
    finally:
        run(*dpkg, "--purge", *PROGRAMS[:2])
    assert not config.parent.exists() and not list(root.glob("usr/bin/terrarium*"))


def test_the_changelog_starts_with_this_version():
    version = run(BIN / "terrarium", "--version").split()[1]
    assert (ROOT / "packaging/changelog").read_text().startswith(f"terrarium ({version})")


def test_an_installation_has_its_manuals_and_completions(world):
    prefix = world.folder / "prefix"
    run("cmake", "--install", BUILD, "--prefix", prefix)
    for path in ["lib/systemd/system/terrarium-server.service", "share/terrarium/sshd-guests.conf",
                 "share/doc/terrarium-server/docs/hosting.md",
                 "share/doc/terrarium-server/examples/bot.py"]:
        assert (prefix / path).is_file()

    def complete(*words):
        script = '. "$0"; COMP_CWORD=$(($# - 1)); _terrarium "$1" "${@: -1}" "${@: -2:1}"'
        return run("bash", "-c", script + '; echo "${COMPREPLY[@]}"',
                   prefix / "share/bash-completion/completions" / words[0], *words,
                   env={"PATH": f"{prefix}/bin:/usr/bin:/bin"}).split()

    for program in PROGRAMS:
        usage = run(prefix / "bin" / program, "--help")
        manual = run("groff", "-man", "-ww", "-Tascii", "-P-cbou", "-rHY=0", "-rLL=300n",
                     prefix / f"share/man/man6/{program}.6")
        assert "warning" not in manual.replace("info, warning", "")
        missing = set(re.findall(r"[\w=-]+", usage)) - set(re.findall(r"[\w=-]+", manual))
        assert missing <= {"Usage", "Examples", "or"}
        assert set(complete(program, "--")) == set(re.findall(r"^  (--[\w-]+)", usage, re.M))
    for words, offered in [
        (["terrarium", "j"], ["join"]), (["terrarium", "play", "s"], ["safari", "snake"]),
        (["terrarium-sim", ""], ["verify", "states", "hunt", "snake", "life"]),
        (["terrarium-server", "a"], ["admin"]), (["terrarium-server", "admin", "dr"], ["drain"]),
        (["terrarium-server", "--option", "hand"], ["handshake_ms="]),
        (["terrarium-bot", "--set", "wi"], ["width="]),
        (["terrarium", "--set", "move_c"], ["move_clock="]),
        (["terrarium-bot", "--set", "fi"], ["first_to="]), (["terrarium-sim", "--set", "fi"], []),
    ]:
        assert complete(*words) == offered
