"""The programs of earlier releases, built from this repository's history.

To guard a new release, add its version and commit to RELEASES. Running this file builds them all.
Given a version, it prints the folder of an optimised build of that one, for the benchmarks.
"""

import fcntl
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from harness import ROOT

RELEASES = {
    "1.0.0": "8763cd611310acc1169fb163c502ba1fb809deb5",
}

PROGRAMS = ["terrarium", "terrarium-server", "terrarium-bot", "terrarium-sim"]
CACHE = ROOT / "build" / "releases"

# Git refuses a repository that another user owns, as is usual in a container, and the release would
# then seem to be absent. Whoever runs this repository's tests already trusts it.
GIT: list[str | Path] = ["git", "-c", f"safe.directory={ROOT}", "-C", ROOT]

# Release 1.0.0 cannot be configured with msgpack-c 6.0.1, whose include path is relative.
DROP_RELATIVE_INCLUDES = """
list(FILTER msgpack_INCLUDE_DIRS INCLUDE REGEX "^/")
set_property(TARGET PkgConfig::msgpack PROPERTY INTERFACE_INCLUDE_DIRECTORIES
             ${msgpack_INCLUDE_DIRS})
"""


def run(*command: str | Path) -> None:
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode != 0:
        raise RuntimeError(f"{command} failed:\n{done.stdout[-4000:]}{done.stderr[-4000:]}")


def in_history(commit: str) -> bool:
    """False in a shallow clone, in an unpacked archive, and on a machine without git."""
    return bool(shutil.which("git")) and subprocess.run(
        [*GIT, "cat-file", "-e", commit], capture_output=True).returncode == 0


def build(commit: str, scratch: Path, optimised: bool) -> Path:
    """Builds without -Werror, since today's compiler may warn where the release's did not."""
    run(*GIT, "archive", "--output", scratch / "source.tar", commit)
    run("tar", "-C", scratch, "-xf", scratch / "source.tar")
    with open(scratch / "cmake" / "Dependencies.cmake", "a") as dependencies:
        dependencies.write(DROP_RELATIVE_INCLUDES)
    flags = (["-DCMAKE_BUILD_TYPE=Release"] if optimised else
             ["-DCMAKE_BUILD_TYPE=None", "-DCMAKE_C_FLAGS=-Og"])
    run("cmake", "-S", scratch, "-B", scratch / "build", "-G", "Ninja", *flags)
    run("cmake", "--build", scratch / "build", "--target", *PROGRAMS)
    return scratch / "build" / "bin"


def programs_of(commit: str, optimised: bool = False) -> Path:
    """Returns the folder of that commit's programs, and builds them if they are not cached.

    The folder appears by a rename, so an interrupted build is never taken for a finished one. The
    lock makes parallel callers wait for one build.
    """
    CACHE.mkdir(parents=True, exist_ok=True)
    programs = CACHE / (f"{commit}-optimised" if optimised else commit)
    with open(CACHE / "lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not programs.exists():
            with tempfile.TemporaryDirectory(dir=CACHE) as scratch:
                build(commit, Path(scratch), optimised).rename(programs)
    return programs


if __name__ == "__main__" and len(sys.argv) > 1:
    print(programs_of(RELEASES[sys.argv[1]], optimised=True))
elif __name__ == "__main__":
    for version, commit in RELEASES.items():
        if in_history(commit):
            print(f"release {version}: {programs_of(commit)}")
        else:
            print(f"release {version} is not in this copy's history, so its tests are skipped")
