"""The servers under measurement and their load drivers, each a process on loopback.

Every server starts by printing `listening on HOST:PORT`. Every driver says `measuring` on stderr
once its clients are in, and prints one line of JSON before they leave. The server's CPU time is
read at those two moments, so connecting and disconnecting are not counted.
"""

import ctypes
import json
import os
import signal
import subprocess
import tempfile
import threading
import time
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

BUILD = Path(__file__).resolve().parents[2] / "build"
COLYSEUS = BUILD / "colyseus"
SERVER_LOG = BUILD / "bench-server.log"
LIFETIME_SECONDS = 300
LAST_LOOK_SECONDS = 0.25

# No countdown, so that Snake rooms never rest. All else is the default, the store included.
SERVER_OPTIONS = {"metrics_port": 0, "countdown_ms": 0}


class BenchError(Exception):
    pass


class Process:
    def __init__(self, popen: "subprocess.Popen[str]") -> None:
        self.popen = popen
        self.said: list[str] = []

    def read_until(self, text: str, stream: IO[str] | None) -> str:
        """Returns the first line that holds `text`."""
        assert stream
        for line in stream:
            if text in line:
                return line.strip()
            self.said.append(line)
        _, rest = self.popen.communicate()
        raise BenchError(f"{self.popen.args!r} ended early; the server's log is {SERVER_LOG}\n"
                         f"{''.join(self.said)}{rest or ''}")

    def wait_until_measuring(self) -> None:
        self.read_until("measuring", self.popen.stderr)

    def report(self) -> dict[str, Any]:
        report: dict[str, Any] = json.loads(self.read_until("{", self.popen.stdout))
        return report

    def interrupt(self) -> None:
        self.popen.send_signal(signal.SIGINT)

    def cpu_seconds(self) -> float:
        """User and system time of all its threads."""
        clock = ctypes.c_int()
        if ctypes.CDLL(None).clock_getcpuclockid(self.popen.pid, ctypes.byref(clock)) != 0:
            raise BenchError(f"{self.popen.args!r} has ended")
        return time.clock_gettime(clock.value)

    def resident_bytes(self) -> int:
        pages = Path(f"/proc/{self.popen.pid}/statm").read_text().split()[1]
        return int(pages) * os.sysconf("SC_PAGE_SIZE")


@contextmanager
def running(home: str, *command: object,
            stderr: int | IO[str] = subprocess.PIPE) -> Iterator[Process]:
    env = {"PATH": os.environ["PATH"], "HOME": home, "NODE_ENV": "production"}
    with subprocess.Popen([str(word) for word in command], env=env, text=True, stderr=stderr,
                          stdin=subprocess.DEVNULL, stdout=subprocess.PIPE) as popen:
        watchdog = threading.Timer(LIFETIME_SECONDS, popen.kill)
        watchdog.start()
        try:
            yield Process(popen)
        finally:
            watchdog.cancel()
            popen.kill()


@dataclass
class Load:
    clients: int
    seconds: int
    pace: int = 0  # Moves a second in each room; 0 is flat out.
    flags: tuple[str, ...] = ()  # For terrarium-bot.


@dataclass
class Result:
    report: dict[str, Any]
    cpu_seconds: float
    grown_bytes: int  # Of the server's resident memory, from before the first client came.
    rates: dict[str, float]  # How much each of the server's metrics rose in a second.

    @property
    def moves_per_cpu_second(self) -> float:
        return float(self.report["moves"] / self.cpu_seconds)

    @property
    def p99_ms(self) -> float:
        return float(self.report["latency_ms"]["p99"])


class Server:
    """One contender, freshly started. Subclasses say how to run it and how to load it."""

    def __init__(self, process: Process, home: str) -> None:
        self.process, self.home = process, home
        self.address = self.announced("listening on ")
        self.port = self.address.rpartition(":")[2]
        self.idle_bytes = process.resident_bytes()

    @staticmethod
    def command(home: str) -> list[object]:
        raise NotImplementedError

    def load_command(self, load: Load) -> list[object]:
        raise NotImplementedError

    def metrics(self) -> dict[str, float]:
        return {}

    def announced(self, prefix: str) -> str:
        return self.process.read_until(prefix, self.process.popen.stdout).removeprefix(prefix)

    @classmethod
    @contextmanager
    def started(cls) -> Iterator["Server"]:
        # Under the build tree, because /tmp is often not on a disk.
        with tempfile.TemporaryDirectory(dir=BUILD) as home, open(SERVER_LOG, "w") as log:
            with running(home, *cls.command(home), stderr=log) as process:
                yield cls(process, home)

    @contextmanager
    def loaded(self, load: Load) -> Iterator[Process]:
        with running(self.home, *self.load_command(load)) as driver:
            driver.wait_until_measuring()
            yield driver

    def measure(self, load: Load) -> Result:
        with self.loaded(load) as driver:
            cpu_before = self.process.cpu_seconds()
            before, began = self.metrics(), time.monotonic()
            # Just short of the end, since clients that leave stop their matches.
            time.sleep(load.seconds - LAST_LOOK_SECONDS)
            after, window = self.metrics(), time.monotonic() - began
            grown = self.process.resident_bytes() - self.idle_bytes
            report = driver.report()
            cpu = self.process.cpu_seconds() - cpu_before
        rates = {name: (value - before.get(name, 0)) / window for name, value in after.items()}
        if report["moves"] == 0:
            raise BenchError(f"no move was made in {load}: {report}")
        return Result(report, cpu, grown, rates)

    @classmethod
    def run(cls, load: Load) -> Result:
        with cls.started() as server:
            return server.measure(load)


class Terrarium(Server):
    def __init__(self, process: Process, home: str) -> None:
        super().__init__(process, home)
        self.metrics_address = self.announced("metrics on ")

    @staticmethod
    def command(home: str) -> list[object]:
        options = [f"--option={key}={value}" for key, value in SERVER_OPTIONS.items()]
        return [BUILD / "bin/terrarium-server", "--listen=127.0.0.1:0", f"--data={home}", *options]

    def load_command(self, load: Load) -> list[object]:
        return [BUILD / "bin/terrarium-bot", self.address, "--json", f"--clients={load.clients}",
                f"--seconds={load.seconds}", *([f"--pace={load.pace}"] if load.pace else []),
                *load.flags]

    def metrics(self) -> dict[str, float]:
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(f"http://{self.metrics_address}/metrics") as page:
            lines = page.read().decode().splitlines()
        samples = (line.rpartition(" ") for line in lines if line and not line.startswith("#"))
        return {name: float(value) for name, _, value in samples}


class Relay(Server):
    @staticmethod
    def command(home: str) -> list[object]:
        return [BUILD / "tests/relay"]

    def load_command(self, load: Load) -> list[object]:
        return [BUILD / "tests/relay_load", self.port, load.clients, load.seconds, load.pace]


class Colyseus(Server):
    @staticmethod
    def command(home: str) -> list[object]:
        return ["node", COLYSEUS / "server.js"]

    def load_command(self, load: Load) -> list[object]:
        return ["node", COLYSEUS / "load.js", self.port, load.clients, load.seconds]
