"""The tests' own machinery works however the tests were started, and on a loaded machine."""

import subprocess
import sys

import releases
from harness import BIN, PATIENCE, ROOT
from screens import choose
from terminal import Terminal


def test_a_server_is_stopped_even_if_the_tests_ignore_signals(world):
    script = ("import harness, pathlib, sys; world = harness.World(pathlib.Path(sys.argv[1])); "
              "world.server(); world.close()")
    subprocess.run(["sh", "-c", 'trap "" INT HUP TERM; exec "$@"', "sh", sys.executable, "-c",
                    script, world.folder], cwd=ROOT / "tests/e2e", check=True, timeout=3 * PATIENCE,
                   env=world.env(TERRARIUM_BIN=str(BIN)))


def test_a_release_is_found_in_a_repository_that_another_user_owns(released, monkeypatch):
    monkeypatch.setenv("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1")  # Git's own tests use this switch.
    assert releases.in_history(released.name)
    assert not releases.in_history("1" * 40)


class Recording(Terminal):
    """Shows each frame once, in order, and then stays on the last."""

    draws_slowly = False

    def __init__(self, *frames):
        self.frames = list(frames)
        self.pressed = []

    def press(self, *keys):
        self.pressed += keys

    def screen(self, colours=False):
        return self.frames.pop(0) if len(self.frames) > 1 else self.frames[0]


def test_a_menu_is_followed_through_frames_that_have_no_marker_yet():
    def menu(first, second):
        return f"│ {first} One │\n│ {second} Two │\n│ Bots: ◂ normal ▸ │\n"

    unmarked, on_one, on_two = menu(" ", " "), menu("▸", " "), menu(" ", "▸")
    terminal = Recording(unmarked, unmarked, on_one, on_one, unmarked, on_two)
    choose(terminal, "Two")
    assert terminal.pressed == ["Down"] and terminal.frames == [on_two]
