"""Battlesnake's bots, in the simulator, on a server and in a local game."""

import socket
import threading

import pytest

from harness import PATIENCE, wait_until
from simulator import rows, sim
from terminal import Terminal
from web_bots import WebBot, seek_food

BATTLESNAKE = ("snake", "--preset", "battlesnake")
UNHURRIED = ("--move-time", 10000)


def test_requests_follow_the_api_and_the_board(world):
    ana, ben = WebBot(world), WebBot(world)
    states = sim(world, *BATTLESNAKE, *UNHURRIED, "--turns", 60, "--trace",
                 "--bot", f"ana={ana.url}", "--bot", f"{ben.url}/snakes/ben/?key=1").states
    moves = ana.requests("/move")
    assert [path for path, _ in ana.calls] == ["/", "/start", *["/move"] * len(moves), "/end"]
    assert [path for path, _ in ben.calls[:2]] == ["/snakes/ben/?key=1", "/snakes/ben/start?key=1"]
    assert [move["turn"] for move in moves] == list(range(len(moves)))

    first = moves[0]
    assert first["game"] == {
        "id": ben.calls[1][1]["game"]["id"], "map": "standard", "timeout": 10000,
        "source": "custom",
        "ruleset": {"name": "standard", "version": first["game"]["ruleset"]["version"],
                    "settings": {"foodSpawnChance": 15, "minimumFood": 1, "hazardDamagePerTurn": 14,
                                 "royale": {"shrinkEveryNTurns": 0},
                                 "squad": dict.fromkeys(["allowBodyCollisions", "sharedElimination",
                                                         "sharedHealth", "sharedLength"], False)}}}
    head = first["you"]["head"]
    assert first["you"] == {
        "id": "snake-0", "name": "ana", "health": 100, "body": [head] * 3, "head": head,
        "length": 3, "latency": "0", "shout": "", "squad": "",
        "customizations": {"color": "#123456", "head": "smile", "tail": "default"}}
    assert first["board"]["snakes"][1]["name"] == "ben" and first["board"]["hazards"] == []

    for move in moves:
        state = states[3 * move["turn"]]
        assert move["board"]["food"] == [{"x": e["x"], "y": 10 - e["y"]} for e in state["entities"]]
        for told, real in zip(move["board"]["snakes"], state["snakes"]):
            body = [{"x": x, "y": 10 - y} for x, y in real["body"]]
            assert told["body"] == body + body[-1:] * real["growing"]
            assert (told["length"], told["health"]) == (len(told["body"]), real["health"])
    assert moves[2]["you"]["length"] == 4, "its first food is two steps away"
    heard = ben.requests("/snakes/ben/move?key=1")[3]["board"]["snakes"]
    assert [snake["shout"] for snake in heard] == ["turn 2", "turn 2"]


def test_a_snake_that_is_out_is_told_the_end_and_turning_back_kills(world):
    bot = WebBot(world, lambda request: {"move": ["left", "right"][request["turn"]]})
    run = sim(world, *BATTLESNAKE, *UNHURRIED, "--json", "--turns", 12,
              "--bot", bot.url, "--bot", "greedy", "--bot", "greedy")
    assert run.states[0]["snakes"][0]["death"] == 3 and run.stderr == ""
    end, = bot.requests("/end")
    assert end["turn"] == 4 and end["you"]["id"] == "snake-0" and end["you"]["body"]
    assert [snake["id"] for snake in end["board"]["snakes"]] == ["snake-1", "snake-2"]


@pytest.mark.parametrize("answer, complaint", [
    ((b"", 500), "answered /move with HTTP status 500"),
    (b"<html>\x1b[2J", "answered '<html>?[2J', which is not like"),
    ({"move": 3}, "which is not like"),
    (b" " * 70000, "with over 64 KiB"),
], ids=["status", "html", "number", "flood"])
def test_a_failed_answer_goes_up_at_first_and_never_forfeits(world, answer, complaint):
    run = sim(world, *BATTLESNAKE, *UNHURRIED, "--set", "players=1", "--json",
              "--bot", WebBot(world, lambda request: answer).url)
    assert complaint in run.stderr
    assert run.states[0]["snakes"][0]["heading"] == "up"
    assert run.states[0]["result"]["reason"] == "the snake hit the edge"


def test_a_late_answer_repeats_the_last_move_however_often(world):
    done = threading.Event()
    bot = WebBot(world, lambda request: done.wait(PATIENCE))
    sim(world, "snake", "--set=players=1", "--set=bricks=0", "--turns", 36, "--games", 4,
        "--move-time", 10, "--bot", bot.url, "--csv", "games.csv")
    done.set()
    assert [(row["outcome"], row["timeouts_0"]) for row in rows(world, "games.csv")] == [
        ("stopped", "12")] * 4


def test_only_the_typed_address_is_called(world):
    elsewhere = WebBot(world)
    bot = WebBot(world, lambda request: (b"", 307, [("Location", f"{elsewhere.url}/move")]))
    run = world.run("terrarium-sim", *BATTLESNAKE, *UNHURRIED, "--bot", bot.url,
                    env={"http_proxy": elsewhere.url, "ALL_PROXY": elsewhere.url})
    assert "HTTP status 307" in run.stderr and elsewhere.calls == []


def test_an_address_that_is_wrong_or_not_listening_is_named(world):
    refused = world.run("terrarium-sim", "snake", "--bot", "http://", status=2)
    assert "not an address like http://localhost:8000" in refused.stderr
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        place = f"127.0.0.1:{unused.getsockname()[1]}"
        run = sim(world, *BATTLESNAKE, "--bot", f" HTTP://{place} ", "--bot", "greedy")
    assert f"{place} cannot be reached" in run.stderr


def test_bricks_are_deadly_hazards_and_hunt_gets_its_usual_state(world):
    bot = WebBot(world, lambda request: {"move": request.get("legal", ["up"])[0]})
    sim(world, "snake", *UNHURRIED, "--turns", 1, "--bot", bot.url, "--bot", "greedy")
    request, = bot.requests("/move")
    assert len(request["board"]["hazards"]) == 24
    assert request["game"]["ruleset"]["name"] == "wrapped"
    assert request["game"]["ruleset"]["settings"]["hazardDamagePerTurn"] == 100
    run = sim(world, "hunt", *UNHURRIED, "--turns", 2, "--bot", bot.url, "--bot", "greedy")
    assert run.stderr == "" and bot.requests("/end")[-1]["result"]["outcome"] == "stopped"


def test_on_a_server_it_is_asked_for_every_turn_of_every_match(world):
    def eat_and_then_crash(request):
        return seek_food(request) if request["turn"] < 5 else {"move": "up"}

    bot = WebBot(world, eat_and_then_crash)
    world.bot(world.server(), "--room", "den", "--preset", "battlesnake", "--bots", "greedy",
              "--set", "bot_time=10000", "--exec", bot.url, "--games", 2).wait()
    ends = bot.requests("/end")
    assert len({end["game"]["id"] for end in ends}) == len(bot.requests("/start")) == 2
    assert [move["turn"] for move in bot.requests("/move")] == [
        turn for end in ends for turn in range(end["turn"])]


def test_a_person_can_play_against_it(world):
    bot = WebBot(world)
    Terminal(world, "terrarium", "play", "snake", "--mode", "battlesnake", "--bot", bot.url)
    request = wait_until(lambda: bot.requests("/move"), "the first move")[0]
    assert (request["board"]["width"], request["game"]["timeout"]) == (11, 500)
