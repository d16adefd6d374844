"""The web client's board without the page around it."""

import json

# Puts a bare board in place of the page, and joins a room. Tests can read `mirror` and `sent`.
MOUNT = """async join => {
    const {Mirror} = await import("/board/mirror.js");
    const {createBoard} = await import("/board/board.js");
    const holder = document.createElement("div");
    const socket = new WebSocket(`ws://${location.host}/ws`);
    holder.style.cssText = "position: fixed; inset: 0";
    document.body.replaceChildren(holder);
    window.mirror = new Mirror();
    window.sent = [];
    window.send = request => (sent.push(request), socket.send(JSON.stringify(request)));
    const board = createBoard(holder, mirror, send);
    socket.onmessage = ({data}) => [JSON.parse(data)].flat().forEach(message => {
        mirror.apply(message);
        board.receive(message);
    });
    await new Promise(resolve => socket.onopen = resolve);
    send({type: "hello", version: 1});
    send({type: "login", name: "ana", knows_variants: true});
    send(join);
}"""

# How many colours the canvas has, up to a number that only a drawn board reaches.
IS_DRAWN = """(canvas => new Set(new Uint32Array(canvas.getContext("2d")
    .getImageData(0, 0, canvas.width, canvas.height).data.buffer)).size > 50
)(document.querySelector("canvas"))"""


def open_idle_page(page, server):
    """Loads the page with its styles, and keeps its own script from running."""
    page.call("Emulation.setScriptExecutionDisabled", value=True)
    page.go(f"http://{server.address}/")
    page.call("Emulation.setScriptExecutionDisabled", value=False)
    return page


def mount_board(page, game, settings="", **fields):
    """Waits until the match is being played, and has been drawn."""
    pairs = [dict(zip(("key", "value"), word.split("="))) for word in settings.split()]
    request = {"type": "join", "room": "den", "game": game, "settings": pairs, "has_seed": True,
               "seed": "1", **fields}
    page.evaluate(f"({MOUNT})({json.dumps(request)})")
    page.wait_for("mirror.room?.phase === 1 && !!document.querySelector('canvas').ariaLabel")
    page.wait_for(IS_DRAWN)
