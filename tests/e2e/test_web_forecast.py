"""The page's predictor against the terminal's: the same messages, keys and times must give the same
probes, stamps and bodies."""

import json

from bare_board import open_idle_page
from harness import BIN
from simulator import sim

# Returns what the page's predictor made of a transcript, and how far ahead each body was.
FOLLOW = """async lines => {
    const {Mirror} = await import("/board/mirror.js"), {Reader} = await import("/board/reader.js");
    const {Predictor} = await import("/board/predict/predictor.js");
    const mirror = new Mirror(), made = [];
    let now = 0, ahead = 0;
    const send = message => made.push([now, "sent", message]);
    const predictor = new Predictor(mirror, send, () => {}, () => now);
    for (const [time, what, value] of lines) {
        now = time;
        if (what === "receive") {
            mirror.apply(value);
            predictor.receive(value);
        } else if (what === "key") {
            predictor.move(0, value);
        } else if (what === "show") {
            const [{heading, body}] = predictor.show(new Reader(mirror));
            made.push([now, "show", heading, ...body.flatMap(({x, y}) => [x, y])]);
            ahead += JSON.stringify(body) !== JSON.stringify(mirror.view.seats[0].body);
        }
    }
    predictor.close();
    return JSON.stringify([made, ahead]);
}"""

CROWDED = "width=12 height=10 players=2 respawn=on seconds=240"

# A game, its settings, and how many kinds of food seat 0 must eat for the match to be a fair test.
MATCHES = [
    (["snake"], f"{CROWDED} bricks=6", 6),
    (["snake"], f"{CROWDED} bricks=0 wrap=off speed=200 hunger=100 shrink=25", 1),
    (["snake", "--preset=battlesnake"], "", 1),
    (["life", "--preset=safari"], "players=2 seconds=30 width=20 height=15 animals=40", 0),
    (["life", "--preset=safari"], "players=2 seconds=30 width=9 height=9 animals=20 wrap=off", 0),
]


def test_both_predictors_stamp_and_show_the_same(world, pages):
    page = open_idle_page(pages(), world.server("--web"))
    for match in MATCHES:
        compare(world, page, *match)


def compare(world, page, game, settings, foods):
    sim(world, *game, *(f"--set={word}" for word in settings.split()), "--record=a.replay")
    lines = world.run(BIN.parent / "tests/predictor_transcript", "a.replay").states
    made, ahead = json.loads(page.evaluate(f"({FOLLOW})({json.dumps(lines)})"))
    assert made == [line for line in lines if line[1] in ("sent", "show")]

    assert ahead > sum(line[1] == "show" for line in lines) / 3
    assert any(line[1] == "sent" and line[2].get("turn") for line in lines)
    diffs = [line[2] for line in lines if line[1] == "receive" and line[2]["type"] == "diff"]
    eaten = {operation[3] for diff in diffs for operation in diff["operations"]
             if isinstance(operation, list) and operation[:3] == [10, 0, 0]}
    assert len(eaten) >= foods
