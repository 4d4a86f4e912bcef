"""Chromium and Firefox, worked by real input events through the same few calls."""

import shutil
import time
from contextlib import contextmanager

import pytest

_ON_SCREEN = """const frame = document.querySelector("#board > svg > g:last-child, svg#board");
    return arguments[0].map(([y, x]) => {
        const point = new DOMPoint(x * 40, y * 40).matrixTransform(frame.getScreenCTM());
        return [Math.round(point.x), Math.round(point.y)];
    });"""


class Browser:
    def stroke(self, *places, by="mouse", hold=0):
        """A place is (row, column), where whole numbers are the middle of a cell."""
        points = self.run(_ON_SCREEN, [(r + 0.5, c + 0.5) for r, c in places])
        self._stroke(points, by, hold)

    def push(self, selector):
        middle = """const it = document.querySelector(arguments[0]);
            it.scrollIntoView({block: "nearest"});
            const box = it.getBoundingClientRect();
            return [box.x + box.width / 2, box.y + box.height / 2]"""
        self._stroke([list(map(round, self.run(middle, selector)))], "mouse", 0)
        self.run("scrollTo(0, 0)")

    def texts(self, selector):
        found = "return [...document.querySelectorAll(arguments[0])].map((x) => x.textContent)"
        return self.run(found, selector)

    def sees(self, selector, text=""):
        late = time.monotonic() + 30
        while not any(text in found for found in self.texts(selector)):
            assert time.monotonic() < late, (selector, text, self.texts(selector))
            time.sleep(0.02)


class Chromium(Browser):
    def __init__(self, page):
        self.page, self.visit = page, page.goto
        self._session = page.context.new_cdp_session(page)

    def run(self, script, *arguments):
        return self.page.evaluate(f"(all) => (function () {{ {script} }})(...all)", arguments)

    def keys(self, keys):
        for key in keys.split():
            self.page.keyboard.press(key)

    def _touch(self, kind, *points):
        touches = [{"x": x, "y": y} for x, y in points]
        self._session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})

    def _stroke(self, points, by, hold):
        if by == "touch":
            self._touch("touchStart", points[0])
            time.sleep(hold)
            for point in points[1:]:
                self._touch("touchMove", point)
            self._touch("touchEnd")
            return
        mouse, button = self.page.mouse, "right" if by == "right button" else "left"
        mouse.move(*points[0])
        mouse.down(button=button)
        for point in points[1:]:
            mouse.move(*point)
        mouse.up(button=button)


class Firefox(Browser):
    def __init__(self, client):
        self._client, self.visit = client, client.navigate

    def run(self, script, *arguments):
        return self._client.execute_script(script, script_args=arguments, sandbox=None)

    def keys(self, keys):
        from marionette_driver.keys import Keys

        actions = self._client.actions.sequence("key", "keyboard")
        for chord in keys.split():
            names = [x.replace("Arrow", "ARROW_").upper() if x[1:] else x for x in chord.split("+")]
            codes = [getattr(Keys, name) if name[1:] else name for name in names]
            for code in codes:
                actions.key_down(code)
            for code in reversed(codes):
                actions.key_up(code)
        actions.perform()

    def _stroke(self, points, by, hold):
        sort, button = "touch" if by == "touch" else "mouse", 2 if by == "right button" else 0
        actions = self._client.actions.sequence("pointer", sort, {"pointerType": sort})
        actions.pointer_move(*points[0], duration=0).pointer_down(button).pause(int(hold * 1000))
        for point in points[1:]:
            actions.pointer_move(*point, duration=0)
        actions.pointer_up(button).perform()


@contextmanager
def opened(name, folder):
    if not (path := shutil.which(name)):
        pytest.skip(f"{name} is not installed")
    if name == "chromium":
        from playwright.sync_api import sync_playwright

        with sync_playwright() as playwright:
            browser, size = playwright.chromium.launch(executable_path=path), (1100, 760)
            viewport = dict(zip(("width", "height"), size))
            yield Chromium(browser.new_context(viewport=viewport, has_touch=True).new_page())
        return
    from marionette_driver.marionette import Marionette

    prefs = {"dom.w3c_touch_events.enabled": 1, "network.proxy.type": 0}
    client = Marionette(
        bin=path, headless=True, workspace=str(folder), prefs=prefs, gecko_log=str(folder)
    )
    try:
        client.start_session()
        yield Firefox(client)
    finally:
        client.cleanup()
