"""Adds the missing logs to tests/fixtures/compact-logs, as a server stores them.

Old ones are never remade. When Life gains an option or a command, add a world here that uses it.

    /usr/bin/python3 tests/e2e/make_compact_log_fixtures.py
"""

import tempfile
from pathlib import Path

from harness import FIXTURES, World, wait_until
from records import Player, query

FOLDER = FIXTURES / "compact-logs"
ERAS = 300

WORLDS = {
    "default": {},
    "walled": dict(wrap="off", max_energy=90, jungle_ratio=0.3, jungle_plants=4),
    "magic": dict(animals=30, plant_energy=6, move_energy=1, start_energy=80, magic="on"),
    "twins": dict(twin="on", width=18, height=13, animals=25, plant_energy=40),
    "crowded": dict(width=60, height=50, animals=600, jungle_plants=20, steppe_plants=10),
    "loaded": {},
    "savanna": dict(width=30, height=20, animals=80, predators=6, steppe_plants=6, mutation=0.2,
                    vigilance="on"),
    "edited": dict(twin="on", steppe_plants=4),
}
SQUARE = 200050030  # Two cells each way from (30, 5).
EDITS = dict(plant=SQUARE, add_animals=SQUARE, clear=SQUARE + 3, add_predators=SQUARE, refuge=0,
             vigilance=1, mutation=500000, jungle_plants=3, steppe_plants=6, plant_energy=40,
             move_energy=1, predator_sight=3, predator_rest=6, predator_move_energy=2,
             meal_energy=25)


def record(world, name):
    ana = Player(world, world.server()).start("life", seed=1, delay=10000, **WORLDS[name])
    ana.send("command", "track", 3, 0)
    ana.advance(5)
    if name == "loaded":
        ana.load(ana.save(name))
    if name == "twins":
        ana.send("command", "hold", 1, 0)
        ana.advance(3)
        ana.send("command", "hold", 1, 0)
    for command, value in EDITS.items() if name == "edited" else []:
        ana.send("command", command, value, 0)
    for _ in range(ERAS // 10):
        if not ana.result:
            step = ana.step
            ana.send("command", "step", 10, 0)
            ana.expect("diff", lambda diff, step=step: diff.step > step)
    ana.leave()
    wait_until(lambda: len(ana.replays()) == 1 + (name == "loaded"), "the replay")
    [(log,)] = query(world, "SELECT ending FROM replays WHERE compact ORDER BY turn DESC LIMIT 1")
    return log


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for name in WORLDS:
        path = FOLDER / f"life-{name}.log"
        if path.exists():
            continue
        with tempfile.TemporaryDirectory() as scratch:
            world = World(Path(scratch))
            try:
                path.write_bytes(record(world, name))
            finally:
                world.close()
