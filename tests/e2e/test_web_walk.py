"""A predator that walks on its own takes the same steps in the page as in the terminal."""

import json

from bare_board import open_idle_page
from harness import BIN
from simulator import sim

WALK = """async messages => {
    const {Mirror} = await import("/board/mirror.js"), {Reader} = await import("/board/reader.js");
    const {walk} = await import("/board/hunt/walk.js");
    const mirror = new Mirror();
    return messages.map(message => {
        mirror.apply(message);
        const {view} = mirror;
        if (!view?.prompt.legal || view.result.outcome) return [];
        const {way, kind} = walk(new Reader(mirror), view.entities.get(view.prompt.id));
        return [way, kind];
    });
}"""

# The worm is walled in, so the snake has food that it cannot reach.
ROCKY = "S...#..a\n.##.#.#.\n.#..b.#.\n###.#...\nw#C.#.#b\n"


def test_both_clients_walk_the_same_way(world, pages):
    page = open_idle_page(pages(), world.server("--web"))
    kinds = set()
    for setting in "rivals=off", "rivals=on", "skittish=1", f"map={world.write('map', ROCKY)}":
        sim(world, "hunt", f"--set={setting}", "--seed=1", "--turns=40", "--record=a.replay")
        lines = world.run(BIN.parent / "tests/walk_transcript", "a.replay").states
        messages, steps = [line[0] for line in lines], [line[1:] for line in lines]
        assert page.evaluate(f"({WALK})({json.dumps(messages)})") == steps, setting
        kinds |= {step[1] for step in steps if step}
    assert kinds == {"choice", "plain", "idle"}
