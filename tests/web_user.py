"""Work the editor's page as a setter would, with a mouse and a keyboard."""

import re

from playwright.sync_api import expect

expect.set_options(timeout=30_000)
_ON_SCREEN = """([y, x]) => {
    const point = new DOMPoint(x * 40, y * 40).matrixTransform(board.getScreenCTM());
    return [point.x, point.y];
}"""


class Setter:
    def __init__(self, page):
        self.page, self.faults = page, []
        page.on("pageerror", lambda error: self.faults.append(error))
        page.on("console", lambda note: "Security" in note.text and self.faults.append(note.text))

    def visit(self, address):
        self.page.goto(address)
        self.sees("#how", "Click a cell")

    def _at(self, place):
        """`place` is "RC" for the middle of a cell, or (row, column) with fractions."""
        r, c = map(int, place) if isinstance(place, str) else place
        return self.page.evaluate(_ON_SCREEN, [r + 0.5, c + 0.5])

    def click(self, place):
        self.page.mouse.click(*self._at(place))

    def drag(self, places, shift=False):
        first, *rest = map(self._at, places.split())
        self.page.mouse.move(*first)
        if shift:
            self.page.keyboard.down("Shift")
        self.page.mouse.down()
        for point in rest:
            self.page.mouse.move(*point, steps=2)
        self.page.mouse.up()
        if shift:
            self.page.keyboard.up("Shift")

    def press(self, keys):
        for key in keys.split():
            self.page.keyboard.press(key)

    def tool(self, name):
        self.page.click(f'[data-tool="{name}"]')

    def button(self, name, within="body"):
        self.page.locator(within).get_by_role("button", name=name, exact=True).first.click()

    def fill(self, selector, text):
        self.page.fill(selector, text)
        self.press("Enter")

    def sees(self, selector, text):
        expect(self.page.locator(selector)).to_contain_text(text)

    def verdict(self, status):
        """Wait until all is worked out."""
        expect(self.page.locator("#verdict")).to_have_class(status)

    def texts(self, selector):
        return self.page.locator(selector).all_text_contents()

    def save(self):
        self.press("Control+s")
        expect(self.page.locator("#file")).not_to_contain_text(re.compile("unsaved"))
        self.sees("#notice", "Saved")
        self.page.click("#notice")

    def download(self, name):
        with self.page.expect_download() as started:
            self.button(name, "dialog[open]")
        return started.value.path()
