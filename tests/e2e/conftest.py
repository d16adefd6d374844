"""The fixtures that every end-to-end test can ask for."""

import shutil
import tempfile
import time
from pathlib import Path

import pytest

import releases
from browser import CHROMIUM, Browser, Page
from harness import World
from mock_server import MockServer
from records import DAY


@pytest.fixture
def world():
    # pytest's tmp_path is not used, because its names are too long for the path of a Unix socket.
    folder = Path(tempfile.mkdtemp(prefix="terrarium-"))
    world = World(folder)
    try:
        yield world
        world.close()
    finally:
        shutil.rmtree(folder, ignore_errors=True)


@pytest.fixture
def one_day():
    """For a test of the daily hunt, which must stay within one day: near midnight it waits."""
    left = DAY - time.time() % DAY
    if left < 120:
        time.sleep(left + 1)


@pytest.fixture
def mock(world):
    return MockServer(world)


@pytest.fixture(scope="session", params=releases.RELEASES)
def released(request):
    """The folder that holds an earlier release's programs."""
    commit = releases.RELEASES[request.param]
    if not releases.in_history(commit):
        pytest.skip(f"release {request.param} (commit {commit:.7}) is not in this copy's history")
    return releases.programs_of(commit)


@pytest.fixture(scope="session")
def browser():
    if not CHROMIUM:
        pytest.skip("chromium is not on the PATH")
    browser = Browser()
    yield browser
    browser.close()


@pytest.fixture
def pages(browser, world):
    """Opens a Page. It depends on `world` so that the pages close before their servers do."""
    opened = []

    def open_page(*arguments, **options):
        opened.append(Page(browser, *arguments, **options))
        return opened[-1]

    yield open_page
    for page in reversed(opened):
        page.close()
    assert [error for page in opened for error in page.errors] == []
