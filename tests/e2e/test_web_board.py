"""The page's board on its own, in Chromium: its mirror, its controls and its replay player."""

import re

import pytest

from bare_board import IS_DRAWN, mount_board, open_idle_page
from browser import DESKTOP, PHONE, PHONE_SIDEWAYS
from simulator import sim

PIXELS = "document.querySelector('canvas').toDataURL()"
OPEN_FIELD = "players=1 bricks=0 specials=off"


def join(world, pages, game, settings="", size=DESKTOP, seats=1):
    page = open_idle_page(pages(size=size), world.server("--web"))
    mount_board(page, game, settings, seats=seats)
    return page


def moves(page):
    return page.evaluate("sent.filter(({type}) => type === 'move')")


def test_hunt_takes_a_key_a_hint_and_a_walk(world, pages):
    page = join(world, pages, "hunt", "width=30 height=30", seats=2)
    page.wait_for_text("Your move: the snake in column", ".b-spoken")
    page.press("i")
    page.wait_for_text("Hint: go", ".b-prompt")
    way = re.search(r"Hint: go (\w+)", page.text(".b-prompt"))[1]
    page.press(f"Arrow{way.title()}")
    page.wait_for("mirror.step === 1")
    assert moves(page)[0]["direction"] == ["up", "right", "down", "left"].index(way)
    for step in range(2, 6):  # One order for each predator, after which they step on their own.
        page.press("g")
        page.wait_for(f"mirror.step >= {step}")
    page.wait_for("mirror.step > 5")


def test_a_step_that_is_blocked_is_marked_and_not_sent(world, pages):
    page = join(world, pages, "hunt", "level=1", seats=2)
    page.evaluate("""{const {fillText} = CanvasRenderingContext2D.prototype;
        window.written = [];
        CanvasRenderingContext2D.prototype.fillText = function (text, ...place) {
            written.push(text);
            fillText.call(this, text, ...place);
        }}""")
    page.wait(lambda: page.press("ArrowUp") or page.evaluate("written.includes('Blocked')"),
              "the mark")
    assert moves(page) == []


def test_a_tap_steps_the_predator_towards_the_finger(world, pages):
    page = join(world, pages, "hunt", size=PHONE, seats=2)
    x, y, legal = page.evaluate("""(({x, y}) => [x, y, mirror.view.prompt.legal])(
        mirror.view.entities.get(mirror.view.prompt.id))""")
    way = legal.bit_length() - 1
    across, down = [(0, -1), (1, 0), (0, 1), (-1, 0)][way]
    middle = page.locate("canvas", is_selector=True)
    page.click_at(middle[0] + 31 * (x + across - 5.5), middle[1] + 31 * (y + down - 5.5))
    page.wait_for("mirror.step === 1")
    assert moves(page)[0]["direction"] == way


@pytest.mark.parametrize("size, down", [(PHONE_SIDEWAYS, 2), (PHONE, 1)])
def test_a_swipe_goes_the_way_that_it_looks_even_on_a_turned_board(world, pages, size, down):
    page = join(world, pages, "snake", OPEN_FIELD, size)
    # On a busy machine a stand-in may be steering for a moment, and then no move is sent.
    stamped = page.wait(lambda: page.swipe("canvas", 0, 60)
                        or [move for move in moves(page) if move["turn"] > 0], "a stamped move")
    assert stamped[0]["direction"] == down


def test_news_that_happens_again_is_counted_and_not_repeated(world, pages):
    page = join(world, pages, "snake", "width=12 height=10 wrap=off bricks=0 specials=off "
                "respawn=on seconds=240 speed=200", seats=2)
    page.wait_for_text("(×", ".b-news")
    lines = page.evaluate("[...document.querySelectorAll('.b-news p')].map(p => p.textContent)")
    assert len({line.split(" (×")[0] for line in lines}) == len(lines)
    assert all(re.match(r"ana \([12]\) ", line) for line in lines)  # She has both snakes.


def test_keys_that_are_typed_into_a_field_do_not_steer(world, pages):
    page = join(world, pages, "hunt", seats=2)
    page.evaluate("document.body.appendChild(document.createElement('input')).focus()")
    page.press("w", "a", "s", "d", "g")
    assert moves(page) == []
    page.evaluate("document.activeElement.remove()")
    page.press("g")
    assert len(moves(page)) == 1


def test_life_has_charts_a_speed_and_an_animal_to_pick(world, pages):
    page = join(world, pages, "life", "width=8 height=8 animals=60 predators=2 move_energy=0")
    page.wait_for("mirror.view.turn > 2")
    page.evaluate("send({type: 'pause', yes: true})")
    page.wait_for_text("One era", ".b-actions")  # The buttons stay where they are from now on.
    page.click("Slower")
    page.wait_for("mirror.room.interval_ms === 200")
    animals = page.evaluate("[...mirror.view.entities.values()].map(({kind}) => kind)").count(1)
    page.wait_for_text(f"{animals} / ", ".b-chart")
    page.click_on("canvas")
    page.click("Track family")
    page.wait_for_text("descendant", ".b-prompt")


def test_a_pinch_zooms_a_world_and_picks_no_animal(world, pages):
    page = join(world, pages, "life", "width=40 height=40 animals=800 move_energy=0", PHONE)
    page.pinch("canvas", 40, 80, 160)
    page.wait_for_text("Zoom out", ".b-actions")
    assert "Choose an animal" in page.text(".b-details")
    page.pinch("canvas", 200, 100, 20)
    page.wait(lambda: "Zoom out" not in page.text(".b-actions"), "the whole world")


@pytest.fixture
def report(world, pages):
    """Opens the first replay of a tournament from its folder, by the report's own link."""
    def watch(*arguments, size=DESKTOP):
        sim(world, *arguments, "--tournament", "--games=1", "--report=the cup")
        page = pages((world.folder / "the cup/index.html").as_uri(), size)
        page.click_on("summary")
        page.click("Watch")
        page.wait_for("!!document.querySelector('canvas')?.ariaLabel")
        return page
    return watch


def test_a_report_plays_its_replays_from_a_folder_and_names_stay_text(report):
    name = "</script><img>"
    page = report("snake", f"--bot={name}=greedy", "--bot=#%41?=random", "--turns=600")
    assert name in page.text("h1") and name in page.text(".b-cards")
    assert page.evaluate("document.images.length") == 0
    page.wait_for("document.querySelector('input').value > 2")
    page.wait_for(IS_DRAWN)
    page.press("End")
    page.wait(lambda: page.text(".b-result"), "the result")
    page.click("The tournament")
    page.wait_for_text("Standings")


def test_with_less_motion_a_replay_waits_and_a_seek_back_restores_the_picture(report):
    page = report("hunt", "--bot=greedy", "--bot=random", size=PHONE)
    page.call("Emulation.setEmulatedMedia",
              features=[{"name": "prefers-reduced-motion", "value": "reduce"}])
    page.reload()
    page.locate("Play")
    page.wait_for(IS_DRAWN)
    first = page.evaluate(PIXELS)
    page.press("End")
    page.wait(lambda: page.evaluate(PIXELS) != first, "the last frame")
    page.press("Home")
    page.wait(lambda: page.evaluate(PIXELS) == first, "the first frame again")
    page.set_dark(True)
    page.wait(lambda: page.evaluate(PIXELS) != first, "the dark theme")


SEEK = """async (messages, shares) => {
    const {Timeline} = await import("/board/timeline.js");
    const timeline = new Timeline(messages);
    return shares.map(share => {
        timeline.go(Math.floor(share * (timeline.frames.length - 1)));
        const {entities, seats} = timeline.mirror.view;
        return [timeline.index, [...entities.values()].map(({id, x, y}) => [id, x, y]),
                seats.map(({body}) => body.map(({x, y}) => [x, y]))];
    });
}"""


def test_a_seek_in_any_order_shows_what_the_rules_showed(world, pages):
    page = open_idle_page(pages(), world.server("--web"))
    for game, option in [("snake", "--preset=frenzy"), ("hunt", "--set=skittish=1")]:
        sim(world, game, option, "--tournament", "--games=1", "--bot=greedy", "--bot=random",
            f"--report={game}")
        replay = min(world.folder.glob(f"{game}/replays/*.replay"))
        states = sim(world, "states", replay).states
        messages = re.search('"replay">(.*)<', replay.with_suffix(".replay.html").read_text())[1]
        views = page.evaluate(f"({SEEK})({messages}, [.3, 1, .5, 0, .9, .91, .2, 1])")
        for index, entities, bodies in views:
            state = states[index]
            assert entities == [[each["id"], each["x"], each["y"]] for each in state["entities"]]
            assert game == "hunt" or bodies == [snake["body"] for snake in state["snakes"]]
