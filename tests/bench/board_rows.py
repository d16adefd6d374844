"""What drawing the board costs a browser."""

import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, closing
from pathlib import Path

from contenders import BenchError
from rows import Line, Plan, Target, line

sys.path.append(str(Path(__file__).resolve().parents[1] / "e2e"))
from bare_board import mount_board, open_idle_page  # noqa: E402
from browser import CHROMIUM, DESKTOP, PHONE, Browser, Page  # noqa: E402
from harness import World  # noqa: E402

SCREENS = {"desktop": (DESKTOP, 1), "phone": (PHONE, 3)}
ROUND_SECONDS = 2

# Draws 60 frames for each second, catching up on any that a busy machine drops, and returns their
# number. A canvas only notes what it is told to draw, so a pixel is read to make it do the work.
DRAW_FRAMES = """seconds => new Promise(resolve => {
    const request = requestAnimationFrame, start = performance.now();
    const pens = [...document.querySelectorAll("canvas")].map(canvas => canvas.getContext("2d"));
    let frames = 0;
    window.requestAnimationFrame = draw => {
        window.requestAnimationFrame = () => 1;
        return request(function catchUp() {
            const due = Math.min((performance.now() - start) * 0.06, 60 * seconds);
            for (; frames < due; frames++) {
                draw();
                pens.forEach(pen => pen.getImageData(0, 0, 1, 1));
            }
            if (frames < 60 * seconds) return request(catchUp);
            window.requestAnimationFrame = request;
            draw();
            resolve(frames);
        });
    };
})"""


def script_seconds(page: Page) -> float:
    """The CPU time of all the page's scripts: its frames, its messages and its panel."""
    metrics = page.call("Performance.getMetrics")["metrics"]
    return float(next(each["value"] for each in metrics if each["name"] == "ScriptDuration"))


def cpu_ms_a_frame(page: Page) -> float:
    before = script_seconds(page)
    frames: int = page.evaluate(f"({DRAW_FRAMES})({ROUND_SECONDS})")
    return 1000 * (script_seconds(page) - before) / frames


def board(plan: Plan) -> Iterator[Line]:
    """The web page's frames with eight snakes, in Chromium with no GPU"""
    if not CHROMIUM:
        raise BenchError("the board row needs Chromium")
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
                rounds = [cpu_ms_a_frame(page) for _ in range(plan.rounds)]
                assert not page.errors, page.errors
            yield line(f"CPU ms a frame, {screen}", rounds, Target(most=4))
