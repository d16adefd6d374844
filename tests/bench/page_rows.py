"""The row about the web page: how large it is, and how soon it shows the board."""

import sys
from pathlib import Path

from contenders import LOOPBACK, BenchError, Load, Terrarium
from rows import Line, Plan, Target, line

sys.path.append(str(Path(__file__).resolve().parents[1] / "e2e"))
from browser import CHROMIUM, PHONE, Browser, Page  # noqa: E402

# This runs before the page does. It gives the browser a name, as on a second visit, and notes the
# first frame after something has been drawn on a canvas.
STOPWATCH = """
localStorage.setItem("terrarium.name", "bench" + Math.floor(Math.random() * 1e6));
window.boardAt = new Promise(resolve => {
    const { fill } = CanvasRenderingContext2D.prototype;
    CanvasRenderingContext2D.prototype.fill = function (...path) {
        if (this.canvas.isConnected) requestAnimationFrame(() => resolve(performance.now()));
        fill.apply(this, path);
    };
});
"""
SIZES = """["encodedBodySize", "decodedBodySize"].map(size => ["navigation", "resource"]
    .flatMap(type => performance.getEntriesByType(type))
    .filter((file, index, files) => files.findIndex(({name}) => name === file.name) === index)
    .reduce((sum, file) => sum + file[size], 0))"""
HOME_LINK = {"offline": False, "latency": 30, "downloadThroughput": 20e6 / 8,
             "uploadThroughput": 5e6 / 8}


class WithPage(Terrarium):
    def server_command(self, home: str, load: Load) -> list[object]:
        return [*super().server_command(home, load), "--web"]


def visit(browser: Browser, is_distant: bool) -> tuple[float, float, float]:
    """Returns the ms to the board with an empty cache, and the KB as served and unpacked."""
    with WithPage().started(Load(1, 1)) as server:
        tab = Page(browser, size=PHONE)
        tab.call("Page.addScriptToEvaluateOnNewDocument", source=STOPWATCH)
        if is_distant:
            tab.call("Network.enable")
            tab.call("Network.emulateNetworkConditions", **HOME_LINK)
        tab.go(f"http://{LOOPBACK}:{server.port}/#/room/main")
        board_ms = tab.evaluate("boardAt")
        tab.evaluate("location.hash = '#/'")  # The lobby has the last few pictures.
        tab.wait_for("document.querySelector('.games') && "
                     "[...document.images].every(image => image.complete)")
        served, unpacked = tab.evaluate(SIZES)
        tab.close()
    return board_ms, served / 1000, unpacked / 1000


def page(plan: Plan) -> list[Line]:
    """The web page in Chromium: its size, and the time from a link to the board"""
    if not CHROMIUM:
        raise BenchError("the page row needs Chromium")
    browser = Browser()
    try:
        visit(browser, False)  # Chromium is still starting.
        near, served, unpacked = zip(*(visit(browser, False) for _ in range(plan.rounds)))
        far = [visit(browser, True)[0] for _ in range(plan.rounds)]
    finally:
        browser.close()
    return [line("KB as served", served, Target(most=150)),
            line("KB unpacked", unpacked),
            line("ms from the link to the board", near, Target(most=1000)),
            line("the same at 20 Mbit/s and 30 ms", far, Target(most=1000))]
