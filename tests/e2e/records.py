"""A player who uses what the server keeps, and a direct look at its database."""

import contextlib
import sqlite3
from collections import defaultdict, namedtuple

import msgpack

from harness import wait_until
from wire import NEW, OVER, PAUSED, PLAYING, Wire

Record = namedtuple("Record", "id name game time turn players result")
Row = namedtuple("Row", "name bot value extra played won")
RATINGS, HIGH_SCORES, FEWEST_TURNS, STREAKS = range(4)
GAMES = ["hunt", "snake", "life"]
DAY = 24 * 60 * 60
SNAPSHOT, DIFF, SHOWN = 58, 59, 107
MAGIC = b"terrarium replay\n"

# Matches that run for as long as a test needs, with one person in every seat.
ENDLESS = {
    "hunt": dict(seats=2, starve=10000, prey_breed=30, bugs=20),
    "snake": dict(players=1, bricks=0, fruit=12, specials="off"),
    "life": dict(delay=10000, move_energy=1),
}


class Player(Wire):
    def __init__(self, world, server, name="ana", **how):
        super().__init__(world, server)
        self.notices = []
        self.login(name, **how)

    def read(self):
        message = super().read()
        if type(message).__name__ == "notice":
            self.notices.append(message.text)
        return message

    def expect_notice(self, text):
        if not any(text in notice for notice in self.notices):
            self.expect("notice", lambda notice: text in notice.text)

    def refusal(self, request, *fields):
        self.send(request, *fields)
        return self.expect("refused")

    def start(self, game, room="", **how):
        self.game = game
        self.join(room, mode=NEW, game=game, **how)
        return self

    def start_endless(self, game, room="", **how):
        return self.start(game, room, **ENDLESS[game], **how)

    def load(self, save):
        self.game = save.game
        self.entered = self.ask("entered", "load", save.id)
        self.snapshot = self.expect("snapshot")
        return self

    def advance(self, steps):
        """Moves the match on in a way that depends only on its state, and returns the diffs."""
        diffs = []
        for _ in range(steps):
            if self.game == "hunt":
                diffs.append(self.move_any())
                continue
            if self.game == "life":
                self.send("command", "step", 1, 0)
            diffs.append(self.expect("diff"))
        return diffs

    def pause(self, yes=True):
        self.send("pause", yes)
        self.expect_phase(PAUSED if yes else PLAYING)

    def play_out(self):
        """Finishes a Hunt in which this player has both seats."""
        while not self.result:
            self.move_any()
        return self.expect_phase(OVER)

    def leave(self):
        self.ask("left", "leave")
        self.room = None

    def save(self, name, overwrite=False):
        assert self.ask("saved", "save", name, overwrite).name == name
        return self.saves()[0]

    def _all(self, kind):
        items = []
        for page in range(1 << 20):
            listing = self.ask(kind, f"list_{kind}", page)
            items += [Record(*item) for item in listing.items]
            if len(items) >= listing.total:
                return items

    def saves(self):
        return self._all("saves")

    def replays(self):
        return self._all("replays")

    def fetch(self, replay):
        data = b""
        while len(data) < (piece := self.ask("replay_piece", "get_replay", replay.id,
                                             len(data))).total:
            data += piece.data
        return data

    def table(self, game, table):
        return [Row(*row) for row in self.ask("rankings", "list_rankings", game, table, 0).items]


def query(world, sql):
    uri = f"file:{world.data}/terrarium.db?mode=ro"
    with contextlib.closing(sqlite3.connect(uri, uri=True, timeout=30)) as database:
        return database.execute(sql).fetchall()


def change_database(world, script):
    with contextlib.closing(sqlite3.connect(world.data / "terrarium.db", timeout=30)) as database:
        database.executescript(script)


def frames_in(log):
    """Each frame of a log or a replay, or of a run of whole frames from one."""
    unpacker = msgpack.Unpacker(max_buffer_size=1 << 28)
    unpacker.feed(log.removeprefix(MAGIC))
    return [value for value in unpacker if isinstance(value, list)]


def wait_until_stored(world, diff, of_world=False):
    """A world's log holds no diffs, but counts them."""
    def is_stored():
        logs = defaultdict(list)
        for match, data in query(world, "SELECT match_id, data FROM journal WHERE match_id"):
            logs[match] += frames_in(data)
        if of_world:
            return any(sum(frame[1] for frame in log if frame[0] == SHOWN) >= diff.step
                       for log in logs.values())
        return any([DIFF, *diff] in log for log in logs.values())
    wait_until(is_stored, f"step {diff.step} reaching the database")


def operations(diffs):
    return [diff.operations for diff in diffs]


def verify(world, replay):
    world.run("terrarium-sim", "verify", world.write("verified.replay", replay))
