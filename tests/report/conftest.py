"""Real browsers behind one small interface: Chromium, and in the slow set Firefox.

Playwright cannot drive a stock Firefox, so that goes through its built-in Marionette.
"""

import os
import shutil
import socket
import time

import pytest

CHROMIUM = os.environ.get("BOARDPROOF_BROWSER") or shutil.which("chromium")
FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
OFFLINE = ["background-networking", "component-update", "sync", "quic", "gpu"]


class Browser:
    def open(self, file, address=""):
        self.go("about:blank")
        self.own = file.as_uri()
        self.go(self.own + address)
        self.settle()
        return self

    def settle(self):
        self.until("() => !document.querySelector('[aria-busy=true]')")

    def until(self, condition):
        for _ in range(1500):
            if self.js(condition):
                return
            time.sleep(0.02)
        pytest.fail(f"never true: {condition}")

    def each(self, selector, expression):
        """The expression of ``e``, for each element that matches."""
        return self.js(f"s => [...document.querySelectorAll(s)].map(e => {expression})", selector)

    def texts(self, selector):
        return self.each(selector, "e.textContent.replace(/\\s+/g, ' ').trim()")

    def text(self, selector):
        return self.texts(selector)[0]

    def focus(self, selector):
        self.js("s => document.querySelector(s).focus()", selector)

    def set(self, selector, field, value):
        self.js(
            """([s, field, value]) => {
                const control = document.querySelector(s);
                control[field] = value;
                control.dispatchEvent(new Event("change", { bubbles: true }));
            }""",
            [selector, field, value],
        )
        self.settle()

    def show_run(self, index, pane=0):
        self.set(f".card:nth-child({pane + 1}) select", "selectedIndex", index)


class Chromium(Browser):
    """Any console error, dialog or network request is a problem."""

    def __init__(self, page):
        self.page, self.seen, self.own = page, [], "about:"
        page.on("console", lambda line: line.type == "error" and self.seen.append(line.text))
        page.on("pageerror", self.seen.append)
        page.on("dialog", self.seen.append)
        page.on(
            "request",
            lambda r: r.url.startswith(("data:", "blob:", self.own)) or self.seen.append(r),
        )
        self.go, self.click, self.js = page.goto, page.click, page.evaluate

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def resize(self, width, height):
        self.page.set_viewport_size({"width": width, "height": height})

    def reload(self):
        self.page.reload()
        self.settle()

    def problems(self):
        found, self.seen[:] = list(self.seen), []
        return found


class Firefox(Browser):
    """An error while a page loads leaves it busy, and any later one is a problem."""

    def __init__(self, marionette):
        self.marionette = marionette

    def go(self, url):
        self.marionette.navigate(url)
        self.js("() => { window.errors = []; window.onerror = text => errors.push(text) }")

    def js(self, function, argument=None):
        script = f"return ({function})(arguments[0])"
        return self.marionette.execute_script(script, [argument], sandbox=None)

    def click(self, selector):
        self.marionette.find_element("css selector", selector).click()

    def press(self, *keys):
        from marionette_driver.keys import Keys

        actions = self.marionette.actions.sequence("key", "keyboard")
        for key in keys:
            codes = [getattr(Keys, n.replace("Arrow", "Arrow_").upper(), n) for n in key.split("+")]
            for code in codes:
                actions.key_down(code)
            for code in reversed(codes):
                actions.key_up(code)
        actions.perform()

    def resize(self, width, height):
        for _ in range(2):
            inner, outer = self.js("() => [innerWidth, innerHeight]"), self.marionette.window_rect
            self.marionette.set_window_rect(
                width=int(outer["width"]) + width - inner[0],
                height=int(outer["height"]) + height - inner[1],
            )

    def reload(self):
        self.marionette.refresh()
        self.settle()

    def problems(self):
        return self.js("() => window.errors ?? []")


def chromium(_):
    if not CHROMIUM:
        pytest.skip("no Chromium was found")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        flags = [f"--disable-{feature}" for feature in OFFLINE]
        yield Chromium(playwright.chromium.launch(executable_path=CHROMIUM, args=flags).new_page())


def firefox(folder):
    if not FIREFOX:
        pytest.skip("no Firefox was found")
    pytest.importorskip("marionette_driver")
    from marionette_driver.marionette import Marionette
    from marionette_driver.wait import Wait

    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    marionette = Marionette(
        bin=FIREFOX,
        port=port,
        headless=True,
        workspace=str(folder),
        gecko_log=str(folder / "gecko.log"),
        prefs={"dom.disable_open_during_load": False, "browser.link.open_newwindow.restriction": 2},
    )
    try:
        marionette.start_session()
        # Only a pop-up window can be as narrow as a phone.
        first = marionette.current_window_handle
        marionette.execute_script("window.open('', '', 'width=390,height=720')", sandbox=None)
        Wait(marionette).until(lambda _: len(marionette.window_handles) > 1)
        marionette.switch_to_window(next(w for w in marionette.window_handles if w != first))
        yield Firefox(marionette)
    finally:
        profile = marionette.instance.profile
        marionette.cleanup()
        profile.cleanup()


@pytest.fixture(
    scope="module",
    params=[pytest.param(one, marks=pytest.mark.slow) for one in (chromium, firefox)],
)
def launched(request, tmp_path_factory):
    yield from request.param(tmp_path_factory.mktemp("browser"))


@pytest.fixture
def browser(launched):
    launched.resize(1280, 720)
    yield launched
    assert not launched.problems()
