"""The page is served compressed, and stays small."""

import gzip
import http.client

from harness import PATIENCE, ROOT
from web_players import web_server

PAGE = ROOT / "client/web"


def fetch(server, path, encodings):
    connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=PATIENCE)
    connection.request("GET", f"/{path}", headers={"Accept-Encoding": encodings})
    response = connection.getresponse()
    body = response.read()
    connection.close()
    return response.getheader("Content-Encoding"), body


def test_all_the_files_together_are_under_150_kb_as_a_browser_gets_them(world):
    server = web_server(world)
    total = 0
    for file in PAGE.rglob("*"):
        if file.suffix in (".html", ".css", ".js", ".svg"):
            encoding, body = fetch(server, file.relative_to(PAGE), "gzip, deflate")
            assert encoding == "gzip" and gzip.decompress(body) == file.read_bytes()
            total += len(body)
    assert 0 < total < 150_000


def test_a_client_that_does_not_take_gzip_gets_plain_text(world):
    server = web_server(world)
    for encodings in "identity", "br", "gzip;q=0", "gzip ; q=0, br":
        assert fetch(server, "", encodings) == (None, (PAGE / "index.html").read_bytes())
