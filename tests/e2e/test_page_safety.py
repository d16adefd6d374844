"""What the page does with other people's text, with passwords, and with its secrets."""

import json

from browser import PHONE
from screens import FAR_APART
from web_players import (arrive, give_name, link, restart, say, wait_for_board, wait_for_panel,
                         web_server)
from wire import Wire

MARKUP = "<img src=x>"

# Notes every message that the page sends, with the id of the server that last greeted it.
EAVESDROPPER = """
window.sent = [];
window.WebSocket = class extends WebSocket {
    constructor(url) {
        super(url);
        this.addEventListener("message", ({data}) =>
            this.serverId ??= [JSON.parse(data)].flat()[0].server_id);
    }
    send(text) {
        sent.push([this.serverId, JSON.parse(text)]);
        super.send(text);
    }
};
"""


def enter_password(page, password):
    page.fill("[type=password]", password)
    page.press("Enter")


def test_names_chat_and_rooms_stay_text(world, pages):
    server = web_server(world)
    room = f"{MARKUP}/#%"
    stranger = Wire(world, server).login(MARKUP).join(room, map=FAR_APART)
    page = arrive(pages, server, "<b>ana</b>")
    page.wait_for_text(room, ".rooms")
    page.wait_for_text(MARKUP, ".people")
    page.click(f"Join: {room}")
    wait_for_board(page)
    stranger.send("chat", "<script>alert(1)</script>")
    page.wait_for_text(f"{MARKUP} <script>alert(1)</script>", ".log")
    say(page, "&amp;")
    page.wait_for_text("<b>ana</b> &amp;", ".log")
    page.reload()
    page.wait_for_text(room, ".bar")
    assert page.evaluate("document.querySelectorAll('[src=x], body script').length") == 0


def test_bad_links_and_names_are_explained(world, pages):
    server = web_server(world)
    page = pages(link(server, "room", "nowhere"), PHONE)
    page.wait_for_text("This connection is not encrypted")
    give_name(page, "cpu-1").wait_for_text("are for the server's bots")
    give_name(page, "ana").wait_for_text("There is no room called nowhere.")
    for path, words in [("replay/x", "No replay"), ("room/%E0%", "no room called %E0%"),
                        ("rankings/chess/x", "Rankings"), ("new/chess", "New room"),
                        ("constructor", "What shall we play?")]:
        page.go(link(server) + path)
        page.wait_for_text(words, "main")
    assert "Not encrypted" in page.text("header")


def test_the_name_is_kept_and_proved_and_a_copy_of_a_tab_takes_over(world, pages):
    server = web_server(world)
    first = arrive(pages, server, "ana")
    first.wait_for_text("ana", ".me")
    storage = json.dumps(first.evaluate("({...sessionStorage})"))
    copy = pages(beside=first)
    copy.call("Page.addScriptToEvaluateOnNewDocument",
              source=f"Object.assign(sessionStorage, {storage})")
    copy.go(link(server))
    first.wait_for_text("You connected again from somewhere else.")
    copy.close()

    arrive(pages, server, "ana").wait_for_text("you are ana-2")
    later = pages(link(server), beside=first)
    later.wait(lambda: later.text(".me") == "ana", "the name")


def test_passwords_are_asked_for_and_no_secret_reaches_the_next_server_at_the_address(world, pages):
    def secrets_by_server():
        secrets = {}
        for server_id, message in page.evaluate("sent"):
            secrets.setdefault(server_id, set()).update(
                message[key] for key in ("secret", "token", "password") if message.get(key))
        return [found for found in secrets.values() if found]

    server = web_server(world, password="first")
    Wire(world, server).login("ben", password="first").join("den", password="sesame")
    page = pages()
    page.call("Page.addScriptToEvaluateOnNewDocument", source=EAVESDROPPER)
    page.go(link(server, "room", "den"))
    give_name(page, "ana").wait_for_text("This server is private")
    enter_password(page, "wrong")
    page.wait_for_text("That is not this server's password.")
    enter_password(page, "first")
    page.wait_for_text("This room is locked")
    enter_password(page, "sesame")
    wait_for_board(page)

    first_data = world.data
    world.data = world.folder / "other"
    server = restart(world, server, page, password="second")
    page.wait_for_text("This server is private")
    Wire(world, server).login("cy", password="second").join("den", password="other")
    enter_password(page, "second")
    page.wait_for_text("This room is locked")
    first, second = secrets_by_server()
    assert {"first", "sesame"} < first and "second" in second and not first & second

    world.data = first_data
    restart(world, server, page, password="first")
    wait_for_panel(page, "Waiting for ben")
    assert not set.intersection(*secrets_by_server())
