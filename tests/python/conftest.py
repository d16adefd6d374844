"""These tests import whichever `terrarium` their Python finds. `scripts/test python` runs them."""

import sys
import tempfile
from pathlib import Path

import pytest

sys.path.append(str(Path(__file__).resolve().parents[1] / "e2e"))


@pytest.fixture
def world():
    from harness import World
    with tempfile.TemporaryDirectory(prefix="terrarium-") as folder:
        world = World(Path(folder))
        yield world
        world.close()
