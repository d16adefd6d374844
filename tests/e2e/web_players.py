"""A server with the web page, and players who come to it in a browser."""

import urllib.parse

from browser import DESKTOP

SWIPES = {"Up": (0, -60), "Right": (60, 0), "Down": (0, 60), "Left": (-60, 0)}
BOARD = ".stage canvas"


def web_server(world, *arguments, **options):
    return world.server("--web", *arguments, **options)


def link(server, *parts):
    path = "/".join(urllib.parse.quote(str(part), safe="") for part in parts)
    return f"http://{server.address}/#/{path}"


def give_name(page, name):
    page.fill("[name=name]", name)
    page.click_on("form .primary")
    return page


def arrive(pages, server, name, *parts, size=DESKTOP, **options):
    """Follows a link in a new browser, and gives a name."""
    return give_name(pages(link(server, *parts), size, **options), name)


def steer(page, way):
    """Swipes on a phone, and presses an arrow on a desktop."""
    if page.has_touch:
        page.swipe(BOARD, *SWIPES[way])
    else:
        page.press(f"Arrow{way}")


def wait_for_board(page):
    """Waits until the canvas shows more than a background."""
    page.wait_for(f"""(canvas => canvas?.width > 0 && new Set(new Uint32Array(canvas
        .getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.buffer)).size > 10
    )(document.querySelector("{BOARD}"))""")


def wait_for_panel(page, text):
    page.wait_for_text(text, ".overlay")


def wait_for_play(page):
    page.wait_for("document.querySelector('.overlay')?.childElementCount === 0")
    page.wait_for("/Pause|Undo/.test(document.querySelector('.bar').innerText)")


def say(page, text):
    page.fill("[name=chat]", text)
    page.press("Enter")


def restart(world, server, page, *arguments, **options):
    """Starts another server on the same port, and returns it."""
    page.expects_refusals = True
    server.stop()
    page.wait_for_text("Connecting again")
    return web_server(world, *arguments, port=server.port, **options)
