"""A bot for Hunt, Snake and Safari: it takes the free step that ends nearest to food.

    terrarium-sim snake --bot 'exec:python3 examples/bot.py' --bot random --games 20
"""

import json
import sys
from typing import Any

STEPS = {"up": (0, -1), "right": (1, 0), "down": (0, 1), "left": (-1, 0)}
DIETS = {"snake": ("bug", "worm"), "scorpion": ("bug", "ant")}


def choose(state: dict[str, Any]) -> str:
    entities = state["entities"]
    blocked = {(e["x"], e["y"]) for e in entities if e["kind"] == "brick"}
    if state["game"] == "hunt":
        me = next(e for e in entities if e["id"] == state["prompt"]["id"])
        x, y = me["x"], me["y"]
        food = [e for e in entities if e["kind"] in DIETS[me["kind"]]]
    elif state["game"] == "life":
        x, y = state["hunters"][state["you"]]["body"][0]
        food = [e for e in entities if e["kind"] == "animal" and not e["hidden"]]
    else:
        x, y = state["snakes"][state["you"]]["body"][0]
        food = [e for e in entities if e["kind"] == "fruit"]
        blocked |= {(cx, cy) for snake in state["snakes"] for cx, cy in snake["body"]}

    def cost(way: str) -> tuple[bool, int]:
        ahead = x + STEPS[way][0], y + STEPS[way][1]
        to_x, to_y = ahead[0] % state["width"], ahead[1] % state["height"]
        hits_edge = (to_x, to_y) != ahead and not state["info"].get("wrap", True)
        distance = min((abs(e["x"] - to_x) + abs(e["y"] - to_y) for e in food), default=0)
        return hits_edge or (to_x, to_y) in blocked, distance

    legal: list[str] = state["legal"]
    return min(legal, key=cost)


for line in sys.stdin:
    state = json.loads(line)
    if not state["result"]:  # With --final-state, the last one needs no answer.
        print(choose(state), flush=True)
