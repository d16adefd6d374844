"""Drives a real, headless Chromium through its DevTools pipe, as a player would use it.

The fixture `browser` is one Chromium for all tests, and `pages` opens pages in it. A test fails if
one of its pages logs an error.
"""

import base64
import contextlib
import itertools
import json
import os
import queue
import shutil
import subprocess
import tempfile
import threading
import time

from harness import PATIENCE, wait_until

# The shell is Chromium without its windows and toolbars, which take most of the time in a test.
CHROMIUM = shutil.which("chromium-headless-shell") or shutil.which("chromium")

# The width, the height, and whether it is a touch screen.
DESKTOP = (1280, 800, False)
PHONE = (390, 760, True)
PHONE_SIDEWAYS = (800, 360, True)

KEY_CODES = {"Backspace": 8, "Tab": 9, "Enter": 13, "Escape": 27, " ": 32, "End": 35, "Home": 36,
             "ArrowLeft": 37, "ArrowUp": 38, "ArrowRight": 39, "ArrowDown": 40}

# Finds the middle of a visible control by its words or its label, or of any element by a selector.
LOCATE = """(what, isSelector) => {
    const scope = isSelector ? document : document.querySelector("dialog[open]") ?? document;
    const words = element => element.getAttribute("aria-label") ?? element.innerText.trim();
    const shown = [...scope.querySelectorAll(isSelector ? what : "a, button, summary, label")]
        .filter(element => element.checkVisibility() && !element.disabled);
    const found = isSelector ? shown[0] : shown.find(element => words(element) === what)
        ?? shown.find(element => words(element).split("\\n")[0] === what);
    if (!found) return null;
    found.scrollIntoView({block: "center"});
    const box = found.getBoundingClientRect();
    const middle = [box.x + box.width / 2, box.y + box.height / 2];
    return found.contains(document.elementFromPoint(...middle)) || isSelector ? middle : null;
}"""


class Navigated(Exception):
    """A page followed a link while it was being asked something."""


class Browser:
    def __init__(self):
        self.profile = tempfile.mkdtemp(prefix="terrarium-chromium-")
        flags = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run",
                 "--disable-background-networking", "--disable-component-update", "--disable-sync",
                 "--disable-dev-shm-usage", "--no-proxy-server", "--remote-debugging-pipe",
                 f"--user-data-dir={self.profile}"]
        if os.geteuid() == 0:
            flags.append("--no-sandbox")  # Chromium does not start as root with its sandbox.
        # Chromium reads commands from descriptor 3, and answers on 4.
        self.process = subprocess.Popen(
            ["sh", "-c", 'exec "$0" "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1', CHROMIUM, *flags],
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0)
        self.ids = itertools.count(1)
        self.answers = {}
        self.listeners = {}
        threading.Thread(target=self.read, daemon=True).start()

    def read(self):
        pending = b""
        while data := self.process.stdout.read(1 << 20):
            *whole, pending = (pending + data).split(b"\0")
            for message in map(json.loads, whole):
                if "id" in message:
                    self.answers.pop(message["id"]).put(message)
                elif listener := self.listeners.get(message.get("sessionId")):
                    listener(message["method"], message["params"])

    def call(self, method, session=None, **params):
        command = {"id": next(self.ids), "method": method, "params": params}
        if session:
            command["sessionId"] = session
        answer = self.answers[command["id"]] = queue.SimpleQueue()
        self.process.stdin.write(json.dumps(command).encode() + b"\0")
        message = answer.get(timeout=2 * PATIENCE)
        if "navigated" in message.get("error", {}).get("message", ""):
            raise Navigated(method)
        assert "error" not in message, f"{method}: {message['error']}"
        return message["result"]

    def close(self):
        self.process.stdin.close()
        self.process.wait(PATIENCE)
        shutil.rmtree(self.profile, ignore_errors=True)


class Page:
    """One tab. It has storage of its own, unless it is opened `beside` another."""

    def __init__(self, browser, url=None, size=DESKTOP, dark=False, beside=None):
        self.browser = browser
        self.owns_context = beside is None
        self.context = (beside.context if beside
                        else browser.call("Target.createBrowserContext")["browserContextId"])
        self.target = browser.call("Target.createTarget", url="about:blank", newWindow=True,
                                   browserContextId=self.context)["targetId"]
        self.session = browser.call("Target.attachToTarget", targetId=self.target,
                                    flatten=True)["sessionId"]
        self.errors = []
        self.loads = 0
        # Chromium itself logs each try to reach a server that is down, and no page can stop it.
        self.expects_refusals = False
        browser.listeners[self.session] = self.note
        for domain in ("Page", "Runtime", "Log"):
            self.call(f"{domain}.enable")
        self.call("Emulation.setFocusEmulationEnabled", enabled=True)
        self.resize(size)
        self.set_dark(dark)
        if url:
            self.go(url)

    def note(self, event, details):
        if event == "Page.loadEventFired":
            self.loads += 1
        elif event == "Runtime.exceptionThrown":
            thrown = details["exceptionDetails"]
            self.errors.append(thrown.get("exception", {}).get("description", thrown["text"]))
        elif event == "Runtime.consoleAPICalled" and details["type"] in ("error", "assert"):
            self.errors.append(str(details["args"]))
        elif event == "Log.entryAdded" and details["entry"]["level"] == "error":
            text = details["entry"]["text"]
            if not (self.expects_refusals and text.startswith("WebSocket connection to")):
                self.errors.append(f"{text} {details['entry'].get('url', '')}")

    def call(self, method, **params):
        return self.browser.call(method, self.session, **params)

    def resize(self, size):
        width, height, self.has_touch = size
        self.call("Emulation.setDeviceMetricsOverride", width=width, height=height,
                  deviceScaleFactor=1, mobile=self.has_touch)
        self.call("Emulation.setTouchEmulationEnabled", enabled=self.has_touch)

    def set_dark(self, dark):
        self.call("Emulation.setEmulatedMedia", features=[
            {"name": "prefers-color-scheme", "value": "dark" if dark else "light"}])

    def go(self, url):
        loads = self.loads
        if "loaderId" in self.call("Page.navigate", url=url):  # Not if only the fragment changed.
            wait_until(lambda: self.loads > loads, f"loading {url}")

    def reload(self):
        loads = self.loads
        self.call("Page.reload")
        wait_until(lambda: self.loads > loads, "reloading")

    def evaluate(self, expression):
        """The value of a JavaScript expression, which is awaited if it is a promise."""
        answer = self.call("Runtime.evaluate", expression=expression, returnByValue=True,
                           awaitPromise=True)
        assert "exceptionDetails" not in answer, answer["exceptionDetails"]
        return answer["result"].get("value")

    def text(self, selector="body"):
        return self.evaluate(f"document.querySelector({json.dumps(selector)})?.innerText ?? ''")

    def wait(self, condition, what):
        def holds():
            with contextlib.suppress(Navigated):
                return condition()

        return wait_until(holds, lambda: f"{what}\nerrors: {self.errors}\n{self.text()}")

    def wait_for(self, expression):
        return self.wait(lambda: self.evaluate(expression), expression)

    def wait_for_text(self, text, selector="body"):
        self.wait(lambda: text in self.text(selector), f"{text!r} in {selector}")

    def locate(self, what, is_selector=False):
        search = f"({LOCATE})({json.dumps(what)}, {json.dumps(is_selector)})"
        return self.wait(lambda: self.evaluate(search), f"finding {what!r}")

    def click(self, words):
        """Clicks or taps the link, button or label with these words."""
        self.click_at(*self.locate(words))

    def click_on(self, selector):
        self.click_at(*self.locate(selector, is_selector=True))

    def click_at(self, x, y):
        if self.has_touch:
            self.touch((x, y))
            return
        for kind in ("mousePressed", "mouseReleased"):
            self.call("Input.dispatchMouseEvent", type=kind, x=x, y=y, button="left", clickCount=1)

    def touch(self, *points):
        """Puts a finger down at the first point, and lifts it at the last."""
        for index, (x, y) in enumerate(points):
            self.call("Input.dispatchTouchEvent", type="touchMove" if index else "touchStart",
                      touchPoints=[{"x": x, "y": y}])
        if len(points) > 1:
            time.sleep(0.1)  # A finger that lifts while moving flings, and that eats the next tap.
        self.call("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])

    def pinch(self, selector, *gaps):
        """Puts two fingers on an element, and moves them to each of these distances apart."""
        x, y = self.locate(selector, is_selector=True)
        for index, gap in enumerate(gaps):
            self.call("Input.dispatchTouchEvent", type="touchMove" if index else "touchStart",
                      touchPoints=[{"x": x + side * gap / 2, "y": y} for side in (-1, 1)])
        self.call("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])

    def swipe(self, selector, dx, dy):
        x, y = self.locate(selector, is_selector=True)
        self.touch(*[(x + dx * part / 2, y + dy * part / 2) for part in range(3)])

    def press(self, *keys):
        """Keys are named as in KeyboardEvent.key."""
        for key in keys:
            text = "\r" if key == "Enter" else key if len(key) == 1 else ""
            code = "Space" if key == " " else f"Key{key.upper()}" if len(key) == 1 else key
            event = {"key": key, "code": code,
                     "windowsVirtualKeyCode": KEY_CODES.get(key) or ord(key[0].upper())}
            self.call("Input.dispatchKeyEvent", type="keyDown", text=text, **event)
            self.call("Input.dispatchKeyEvent", type="keyUp", **event)

    def fill(self, selector, text):
        """Types over whatever a field holds."""
        self.locate(selector, is_selector=True)
        self.evaluate(f"(field => (field.focus(), field.select()))"
                      f"(document.querySelector({json.dumps(selector)}))")
        self.call("Input.insertText", text=text)

    def screenshot(self, path):
        with open(path, "wb") as file:
            file.write(base64.b64decode(self.call("Page.captureScreenshot")["data"]))

    def close(self):
        if self.browser.listeners.pop(self.session, None) is None:
            return
        if self.owns_context:
            self.browser.call("Target.disposeBrowserContext", browserContextId=self.context)
        else:
            self.browser.call("Target.closeTarget", targetId=self.target)
