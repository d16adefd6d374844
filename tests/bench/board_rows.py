"""What drawing the board costs a browser."""

import json
import shutil
import sys
from collections.abc import Iterator

from contenders import BenchError
from library_rows import HERE, output_of
from rows import Line, Plan, Target, line

ROUND_SECONDS = 2


def board(plan: Plan) -> Iterator[Line]:
    """The web page's frames with eight snakes, in Chromium with no GPU"""
    if not shutil.which("chromium"):
        raise BenchError("the board row needs chromium")
    text = output_of(sys.executable, "-B", HERE / "board_frames.py", str(plan.rounds),
                     str(ROUND_SECONDS))
    rounds = [json.loads(each) for each in text.splitlines()]
    for screen in ("desktop", "phone"):
        results = [each for each in rounds if each["screen"] == screen]
        yield line(f"CPU ms a frame, {screen}", (each["cpu"] for each in results), Target(most=4))
