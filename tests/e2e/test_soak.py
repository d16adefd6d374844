"""The soak benchmark, briefly: long enough for every kind of visit, and for the sanitizers."""

import subprocess
import sys

from harness import BIN, ROOT


def test_bots_that_come_drop_and_stall_leave_nothing_behind(world):
    done = subprocess.run([sys.executable, ROOT / "tests" / "bench" / "soak.py", "--seconds=4",
                           "--leaks-only", f"--programs={BIN}"], env=world.env(),
                          capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
