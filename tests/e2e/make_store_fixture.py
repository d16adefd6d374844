"""Makes the database that a new format version adds to tests/fixtures. Old ones are never remade.

    /usr/bin/python3 tests/e2e/make_store_fixture.py tests/fixtures/store-N
"""

import shutil
import sys
import tempfile
from pathlib import Path

from harness import World, wait_until
from records import GAMES, Player, query, wait_until_stored
from wire import LEFT, OVER, RIGHT


def fill_with_newer_modes(world, server):
    cat = Player(world, server, "cat").start("hunt", room="level", seats=2, level=3)
    cat.send("move", 0, LEFT, 0)
    cat.send("move", 1, RIGHT, 1)
    cat.expect_phase(OVER)
    cat.leave()
    cat.start("hunt", room="rivals", seats=4, seed=5, map="warren", rivals="on", skittish=0.5,
              players=4).advance(6)
    cat.save("rivals")
    cat.leave()
    cat.start("snake", room="party", players=1, hunger=500, shrink=25, respawn="on").advance(6)
    cat.save("party")
    cat.leave()
    cat.start("hunt", room="pair")
    dee = Player(world, server, "dee").join("pair")
    cat.save("with dee")
    dee.leave()
    cat.leave()


def fill(world):
    server = world.server()
    ana = Player(world, server)
    for game in GAMES:
        ana.start_endless(game, room=game).advance(6)
        ana.save(f"my {game}")
        ana.leave()

    ana.start("snake", room="duel")
    ben = Player(world, server, "ben").join("duel")
    ben.expect("diff")
    ben.leave()
    ana.leave()
    world.bot(server, "--name", "bob", "--room", "bots", "--bots", "greedy", "--games", 3).wait()
    wait_until(lambda: len(ana.replays()) == len(GAMES) + 4, "every replay")
    fill_with_newer_modes(world, server)

    # A clean stop writes a checkpoint; the kill leaves moves after it, in the journal.
    ana.start_endless("hunt", room="den").advance(10)
    server.stop()
    server = world.server()
    ana = Player(world, server).join("den")
    wait_until_stored(world, [ana.move_any() for _ in range(10)][-1])
    server.kill()
    query(world, f"VACUUM INTO '{world.folder}/fixture.db'")


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    folder.mkdir()
    with tempfile.TemporaryDirectory() as scratch:
        world = World(Path(scratch))
        try:
            fill(world)
        finally:
            world.close()
        shutil.copy(world.folder / "fixture.db", folder / "terrarium.db")
