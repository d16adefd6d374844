#!/usr/bin/python3
"""Times the page's frames in Chromium during a match of eight snakes, and prints a line of JSON for
each round. Usage: board_frames.py ROUNDS SECONDS"""

import json
import sys
import tempfile
from contextlib import ExitStack, closing
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "e2e"))

from bare_board import mount_board, open_idle_page  # noqa: E402
from browser import DESKTOP, PHONE, Browser, Page  # noqa: E402
from harness import World  # noqa: E402

SCREENS = {"desktop": (DESKTOP, 1), "phone": (PHONE, 3)}

# A canvas only notes what it is told to draw. Reading a pixel makes it do the work there and then.
TIME_FRAMES = """async seconds => {
    const request = requestAnimationFrame, pen = document.querySelector("canvas").getContext("2d");
    const times = [];
    window.requestAnimationFrame = draw => request(now => {
        const start = performance.now();
        draw(now);
        pen.getImageData(0, 0, 1, 1);
        times.push(performance.now() - start);
    });
    await new Promise(resolve => setTimeout(resolve, 1000 * seconds));
    window.requestAnimationFrame = request;
    return times.sort((a, b) => a - b);
}"""


def script_seconds(page: Page) -> float:
    """The CPU time of all the page's scripts: its frames, its messages and its panel."""
    metrics = page.call("Performance.getMetrics")["metrics"]
    return float(next(each["value"] for each in metrics if each["name"] == "ScriptDuration"))


def main(rounds: int, seconds: int) -> None:
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="terrarium-"))
        world = stack.enter_context(closing(World(Path(folder))))
        browser = stack.enter_context(closing(Browser()))
        for screen, (size, density) in SCREENS.items():
            with closing(Page(browser, size=size)) as page:
                open_idle_page(page, world.server("--web"))
                page.call("Emulation.setDeviceMetricsOverride", width=size[0], height=size[1],
                          deviceScaleFactor=density, mobile=size[2])
                mount_board(page, "snake", "players=8 fruit=20 respawn=on seconds=3600",
                            bots="greedy")
                page.wait_for("mirror.view.turn > 200")  # The snakes have grown by then.
                page.call("Performance.enable", timeDomain="threadTicks")
                for _ in range(rounds):
                    before = script_seconds(page)
                    times = page.evaluate(f"({TIME_FRAMES})({seconds})")
                    cpu_ms = 1000 * (script_seconds(page) - before) / len(times)
                    print(json.dumps({"screen": screen, "cpu": cpu_ms,
                                      "median": times[len(times) // 2]}))
                assert not page.errors, page.errors


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
