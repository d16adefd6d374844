"""A small web server with Battlesnake's API, on loopback, that keeps what it is sent."""

import http.server
import json
import threading

STEPS = {"up": (0, 1), "right": (1, 0), "down": (0, -1), "left": (-1, 0)}


def seek_food(request):
    """Plays as a Battlesnake does, with y growing upward."""
    board, head = request["board"], request["you"]["head"]
    taken = [cell for snake in board["snakes"] for cell in snake["body"]]

    def cost(move):
        x, y = head["x"] + STEPS[move][0], head["y"] + STEPS[move][1]
        deadly = {"x": x, "y": y} in taken or not (0 <= x < board["width"]
                                                   and 0 <= y < board["height"])
        return deadly, min((abs(x - f["x"]) + abs(y - f["y"]) for f in board["food"]), default=0)

    return {"move": min(STEPS, key=cost), "shout": f"turn {request['turn']}"}


class Handler(http.server.BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def reply(self, body, status=200, headers=()):
        data = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.send_response(status)
        for header in [("Content-Length", len(data)), *headers]:
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(data)

    def do_GET(self):
        self.server.calls.append((self.path, None))
        self.reply({"apiversion": "1", "color": "#123456", "head": "smile"})

    def do_POST(self):
        assert self.headers["Content-Type"] == "application/json"
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.calls.append((self.path, request))
        answer = self.server.move(request) if "/move" in self.path else b"ok"
        self.reply(*(answer if isinstance(answer, tuple) else [answer]))

    def log_message(self, *arguments):
        pass


class WebBot(http.server.ThreadingHTTPServer):
    """`move` returns the body for /move, or a tuple of the body, a status and headers."""

    def __init__(self, world, move=seek_food):
        super().__init__(("127.0.0.1", 0), Handler)
        self.move, self.calls = move, []
        self.url = f"http://127.0.0.1:{self.server_port}"
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()
        world.closers += [self.server_close, self.shutdown]

    def handle_error(self, request, client_address):
        """A caller that has stopped waiting is no error."""

    def requests(self, path):
        return [request for called, request in self.calls if called == path]
