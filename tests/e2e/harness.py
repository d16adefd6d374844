"""Starts and stops the real programs for a test, each user with a temporary home directory."""

import contextlib
import ctypes
import http.client
import json
import os
import re
import shlex
import signal
import subprocess
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BIN = Path(os.environ.get("TERRARIUM_BIN", ROOT / "build" / "bin")).resolve()
FIXTURES = ROOT / "tests" / "fixtures"

# The command that runs the example bot.
EXAMPLE_BOT = f"python3 {shlex.quote(str(ROOT / 'examples/bot.py'))}"

PR_CAPBSET_DROP, CAP_DAC_OVERRIDE = 24, 1

# Only a failing test waits this long, so it can be generous to a loaded machine.
PATIENCE = 30

# Under nohup or in a shell's background, this process starts with some signals ignored. The
# programs would inherit that and honour it, so tests could not stop them. A handler that does
# nothing has the same effect here, and is not inherited.
for inherited in (signal.SIGHUP, signal.SIGINT, signal.SIGQUIT, signal.SIGTERM, signal.SIGTSTP):
    if signal.getsignal(inherited) == signal.SIG_IGN:
        signal.signal(inherited, lambda number, frame: None)


def wait_until(condition, what, timeout=PATIENCE):
    """Polls until `condition` returns something true, and returns that.

    `what` describes the wait if it times out. It may be a function that returns the text.
    """
    deadline = time.monotonic() + timeout
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up on {what() if callable(what) else what}"
        time.sleep(0.02)
    return result


def json_lines(text):
    """Parses each complete line of a trace."""
    return [json.loads(line) for line in text.split("\n")[:-1]]


def obey_permissions():
    """A `preexec_fn` that makes even a program started by root respect the modes of files."""
    if os.geteuid() == 0:
        assert ctypes.CDLL(None).prctl(PR_CAPBSET_DROP, CAP_DAC_OVERRIDE, 0, 0, 0) == 0


class Process:
    """A running program whose output goes to files, so that it never blocks on a pipe."""

    def __init__(self, command, folder, env, **popen):
        folder.mkdir()
        self.command = command
        self.stdout_path, self.stderr_path = folder / "stdout", folder / "stderr"
        popen.setdefault("stdin", subprocess.DEVNULL)
        with open(self.stdout_path, "wb") as out, open(self.stderr_path, "wb") as err:
            self.popen = subprocess.Popen(command, stdout=out, stderr=err, env=env, **popen)
        self.pid = self.popen.pid

    @property
    def stdout(self):
        return self.stdout_path.read_text(errors="replace")

    @property
    def stderr(self):
        return self.stderr_path.read_text(errors="replace")

    @property
    def states(self):
        return json_lines(self.stdout)

    @property
    def running(self):
        return self.popen.poll() is None

    def describe(self):
        return f"{self.command}\nstdout: {self.stdout[-2000:]}\nstderr: {self.stderr[-4000:]}"

    def exit_status(self, timeout=PATIENCE):
        """Waits for the program to end."""
        wait_until(lambda: not self.running, lambda: f"the end of {self.describe()}", timeout)
        return self.popen.returncode

    def wait(self, status=0, timeout=PATIENCE):
        actual = self.exit_status(timeout)
        assert actual == status, f"status {actual}: {self.describe()}"
        return self

    def wait_for_output(self, text):
        wait_until(lambda: text in self.stdout + self.stderr,
                   lambda: f"{text!r} from {self.describe()}")

    def send_signal(self, number):
        self.popen.send_signal(number)

    def kill(self):
        self.popen.kill()
        self.popen.wait()


class Server(Process):
    def wait_until_listening(self):
        wait_until(lambda: "\n" in self.stdout or not self.running, self.describe)
        first_line = self.stdout.split("\n")[0]
        assert first_line.startswith("listening on "), self.describe()
        self.address = first_line.removeprefix("listening on ")
        self.port = int(self.address.rsplit(":", 1)[1])
        return self

    def metrics(self):
        """Each metric's value by its name. The server needs the option `metrics_port=0`."""
        port = wait_until(lambda: re.search(r"metrics on \S+:(\d+)\n", self.stdout), self.describe)
        connection = http.client.HTTPConnection("127.0.0.1", int(port[1]), timeout=PATIENCE)
        with contextlib.closing(connection):
            connection.request("GET", "/metrics")
            lines = connection.getresponse().read().decode().splitlines()
        return {line.split()[0]: float(line.split()[1]) for line in lines if line[0] != "#"}

    def stop(self):
        """Shuts the server down cleanly, which under the sanitizers also checks for leaks."""
        self.send_signal(signal.SIGCONT)
        self.send_signal(signal.SIGINT)
        self.wait()


class World:
    """Starts programs for one test and ends them after it.

    Every program runs in `folder`. `user` picks a home directory, so programs with the same user
    share secrets, settings and local saves.
    """

    def __init__(self, folder):
        self.folder = folder
        self.data = folder / "data"
        self.processes = []
        self.closers = []

    def home(self, user="ana"):
        home = self.folder / "homes" / user
        home.mkdir(parents=True, exist_ok=True)
        return home

    def env(self, user="ana", **extra):
        sanitizer_log = f"log_path={self.folder}/sanitizer"
        return {
            "PATH": f"{BIN}:/usr/bin:/bin", "HOME": str(self.home(user)), "USER": user,
            "LANG": "C.UTF-8", "ASAN_OPTIONS": sanitizer_log,
            "UBSAN_OPTIONS": f"{sanitizer_log}:print_stacktrace=1", **extra,
        }

    def start(self, program, *arguments, user="ana", env=None, kind=Process, **popen):
        folder = self.folder / f"{len(self.processes)}-{Path(program).name}"
        command = [str(BIN / program), *map(str, arguments)]
        process = kind(command, folder, self.env(user, **(env or {})), cwd=self.folder, **popen)
        self.processes.append(process)
        return process

    def run(self, program, *arguments, status=0, timeout=PATIENCE, **options):
        return self.start(program, *arguments, **options).wait(status, timeout)

    def server(self, *arguments, port=0, env=None, programs=BIN, **config):
        """`config` overrides the server's options. Waits that tests do not need are turned off."""
        # A test's client answers a ping only while it reads, which on a slow machine can be seldom.
        config = {"countdown_ms": 0, "bot_delay_ms": 0, "heartbeat_ms": 300000, **config}
        if programs == BIN:
            config.setdefault("ready_ms", 0)
        overrides = [f"--option={key}={value}" for key, value in config.items()]
        return self.start(programs / "terrarium-server", "--listen", f"127.0.0.1:{port}",
                          "--data", self.data, *overrides, *arguments, env=env,
                          kind=Server).wait_until_listening()

    def bot(self, server, *arguments, programs=BIN, **options):
        return self.start(programs / "terrarium-bot", server.address, *arguments, **options)

    def write(self, name, text):
        path = self.folder / name
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    def close(self):
        try:
            for close in reversed(self.closers):
                close()
            for process in self.processes:
                if isinstance(process, Server) and process.running:
                    process.stop()
        finally:
            for process in self.processes:
                process.kill()
        reports = [path.read_text() for path in self.folder.glob("sanitizer.*")]
        # The leak checker says this, and nothing more, of a program killed above as it was exiting.
        findings = [line for report in reports for line in report.splitlines()
                    if "Unable to get registers from thread" not in line]
        assert not findings, "\n".join(findings)


def admin(world, *words, status=0):
    """Runs a command of the admin console. Returns its output, or its error if it is to fail."""
    result = world.run("terrarium-server", "--data", world.data, "admin", *words, status=status)
    return result.stderr if status else result.stdout
