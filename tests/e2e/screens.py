"""Reading and driving the client's screens, on top of terminal.Terminal."""

import re
from pathlib import Path

from harness import wait_until
from terminal import PROMPT, Terminal

# Two steps to the right win: the snake eats the worm, and the scorpion the ant.
QUICK_WIN = "S.w\n...\nC.a\n"

# Nothing comes near anything for several turns. The first snake is in the corner.
FAR_APART = "S" + "." * 10 + "w\n" + ("." * 12 + "\n") * 2 + "C" + "." * 10 + "a\n"

# With these options, nothing is on the board of Snake but the snakes.
QUIET = ("--set=fruit=0", "--set=specials=off", "--set=bricks=0")

KINDS = {"S": "snake", "C": "scorpion", "b": "bug", "a": "ant", "w": "worm"}


def map_option(world, text):
    return f"map={world.write('map.txt', text)}"


def write_settings(world, text):
    path = world.home() / ".config/terrarium/settings.ini"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


def hunt_board(screen):
    """Each creature's kind by (x, y), and the cell of the prompted one."""
    top = re.search(r"^ *[╭+]", screen, re.M)
    left = len(top[0]) - 1
    lines = screen[top.start():].split("\n")[1:]
    rows = []
    while lines[0][left:left + 1] in ("│", "|"):
        rows.append(re.split("[│|]", lines.pop(0))[1])
    rows = [row for row in rows if row.strip()]
    pitch = 4 if len(rows[0]) % 4 == 1 and not rows[0][1::4].strip(" [") else 3
    creatures, prompted = {}, None
    for y, row in enumerate(rows):
        for column, letter in enumerate(row):
            if letter in KINDS:
                creatures[column // pitch, y] = KINDS[letter]
                prompted = (column // pitch, y) if row[column - 1] == "[" else prompted
    return creatures, prompted


def choose(terminal, label):
    """Moves down a menu to the row that starts with `label`."""
    def selected(screen):
        return re.search(r"[│ ] ▸ +(.*)", screen)[1]

    screen = terminal.wait_for(lambda screen: label in screen and selected(screen))
    passed = set()
    while not (row := selected(screen)).startswith(label):
        assert row not in passed, f"no row starts with {label!r} on this screen:\n{screen}"
        passed.add(row)
        terminal.press("Down")
        screen = terminal.wait_for(lambda screen: selected(screen) != row)


def open_entry(terminal, label):
    choose(terminal, label)
    terminal.press("Enter")


def children(pid):
    return [int(child) for child in Path(f"/proc/{pid}/task/{pid}/children").read_text().split()]


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rsplit(") ", 1)[1][0] != "Z"
    except (FileNotFoundError, ProcessLookupError):
        return False


def pane(terminal, field):
    return terminal.tmux("display-message", "-p", f"#{{{field}}}").strip()


def client_pid(terminal):
    [pid] = children(pane(terminal, "pane_pid"))
    return pid


def wait_for_shell(terminal):
    terminal.wait_for(lambda screen: screen.rstrip().endswith(PROMPT)
                      and not children(pane(terminal, "pane_pid")))


def exit_status(terminal):
    """Waits for the client to end."""
    wait_for_shell(terminal)
    terminal.type("echo status $?.\n")
    return int(re.findall(r"status (\d+)\.", terminal.wait_for(re.compile(r"status \d+\.")))[-1])


def play_hunt(world, *arguments, board=FAR_APART, **options):
    """Starts a local Hunt on that map, and waits for the first prompt."""
    terminal = Terminal(world, "terrarium", "play", "hunt", "--set", map_option(world, board),
                        *arguments, **options)
    terminal.wait_for("Your move")
    return terminal


def lobby(world, server, *arguments, **options):
    terminal = Terminal(world, "terrarium", "lobby", server.address, *arguments, **options)
    terminal.wait_for(re.compile("(?s)▸ main.*r replays"))
    return terminal


def paused_replay(world, path, **options):
    """Opens a replay at its start. A step back pauses it, whether or not it has ended."""
    terminal = Terminal(world, "terrarium", "replay", path, **options)
    terminal.wait_for("↑↓ speed")
    terminal.press("Left", "Home")
    terminal.wait_for(re.compile(r" [01] of \d+ +░+ paused"))
    return terminal


def two_players(world, server, *arguments):
    """Ana has the snakes and the first move, and Ben the scorpions."""
    ana = Terminal(world, "terrarium", "join", server.address, *arguments)
    ana.wait_for("Waiting for 1 more player")
    ben = Terminal(world, "terrarium", "join", server.address, user="ben")
    ben.wait_for("Waiting for ana")
    ana.wait_for("Your move")
    return ana, ben


def wait_until_ended(pids):
    wait_until(lambda: not any(map(is_running, pids)), f"the end of processes {pids}")


def mouse(terminal, action, x, y, button=0):
    """Sends a "press", "drag" or "release" at a column and row counted from 0."""
    code = button + 32 * (action == "drag")
    terminal.type(f"\033[<{code};{x + 1};{y + 1}{'m' if action == 'release' else 'M'}")


def answer(terminal, question, text):
    terminal.wait_for(question)
    terminal.type(text)
    terminal.press("Enter")


def assert_terminal_restored(terminal):
    wait_for_shell(terminal)
    modes = [pane(terminal, mode) for mode in ("alternate_on", "mouse_any_flag", "cursor_flag")]
    assert modes == ["0", "0", "1"]
    assert exit_status(terminal) == 0
