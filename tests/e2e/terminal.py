"""The real client in a real terminal: a shell in tmux, on a socket of its own."""

import re
import shlex
import subprocess
import time

from harness import wait_until

PROMPT = "shell$"


class Terminal:
    """Types `command` into a fresh shell. `env` overrides variables such as TERM and LANG."""

    def __init__(self, world, *command, user="ana", size=(80, 24), **env):
        self.socket = world.folder / f"tmux-{len(world.closers)}"
        self.env = world.env(user)
        self.draws_slowly = env.get("TERM") == "vt100"  # ncurses pauses for its padding.
        shell = {"PS1": f"{PROMPT} ", "HISTFILE": "/dev/null", "TERM": "tmux-256color", **env}
        self.tmux("-u", "-f", "/dev/null", "new-session", "-d", "-x", size[0], "-y", size[1],
                  "-c", world.folder, "env", *(f"{key}={value}" for key, value in shell.items()),
                  "bash", "--norc", "--noprofile", ";", "set", "status", "off", ";",
                  "set", "-s", "escape-time", "0")
        world.closers.append(self.close)
        self.resize(*size)
        self.wait_for(PROMPT)
        if command:
            self.run(*command)

    def tmux(self, *arguments, check=True):
        return subprocess.run(["tmux", "-S", self.socket, *map(str, arguments)], env=self.env,
                              check=check, capture_output=True, text=True).stdout

    def close(self):
        self.tmux("kill-server", check=False)

    def run(self, *command):
        self.type(shlex.join(map(str, command)))
        self.press("Enter")

    def press(self, *keys):
        """Keys by their tmux names: Up, Enter, Escape, C-c, q."""
        self.tmux("send-keys", *keys)

    def type(self, text):
        self.tmux("send-keys", "-l", "--", text)

    def resize(self, columns, rows):
        self.tmux("resize-window", "-x", columns, "-y", rows)

    def screen(self, colours=False):
        return self.tmux("capture-pane", "-p", *(["-e"] if colours else []))

    def wait_for(self, wanted):
        """Waits for a text, a compiled pattern, or a test of the screen; returns that screen.

        If `wanted` raises IndexError or TypeError, as it may on a half-drawn frame, it looks again.
        """
        last_error = ""

        def showing():
            nonlocal last_error
            screen = self.screen()
            if isinstance(wanted, re.Pattern):
                return wanted.search(screen) and screen
            try:
                return (wanted(screen) if callable(wanted) else wanted in screen) and screen
            except (IndexError, TypeError) as error:
                last_error = f", which last raised {error!r},"
                return None
        first = wait_until(showing,
                           lambda: f"{wanted!r}{last_error} on this screen:\n{self.screen()}")
        if self.draws_slowly:
            self.let_settle()
        return showing() or first  # The first sight may be of a frame that is only half drawn.

    def let_settle(self):
        """Gives a frame that is being drawn time to finish, but not a moving game for ever."""
        for _ in range(5):
            before = self.screen()
            time.sleep(0.1)
            if self.screen() == before:
                return

    def wait_until_gone(self, text):
        return self.wait_for(lambda screen: text not in screen)
