"""The helpers that drive a terminal, on frames that only a loaded machine shows by itself."""

from screens import choose
from terminal import Terminal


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
