"""Touches whose times the test sets, so that no result depends on how busy the machine is."""

import time

GAPS = (0.5, 0.3, 0.15)  # seconds between the taps of a pair; the longest first, since each extends the guard
_DOWN = 0.04
_SPY = """() => {
  window.reached = [];
  window.spy ??= ({ type, target }) => reached.push(`${type} ${target.outerHTML.slice(0, 200)}`);
  for (const type of ["pointerdown", "click"]) document.addEventListener(type, spy, true);
}"""


def centre(target):
    box = target.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


class Finger:
    def __init__(self, player):
        self._page = player.page
        self._session = player.page.context.new_cdp_session(player.page)
        self._last = None

    def tap(self, point, at=None):
        at = at or time.time() - _DOWN
        for kind, points, when in (("touchStart", [point], at), ("touchEnd", [], at + _DOWN)):
            touches = [{"x": x, "y": y} for x, y in points]
            self._session.send(
                "Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches, "timestamp": when}
            )
        self._last = point, at + _DOWN

    def press(self, target):
        """A deliberate tap, once the target can be hit."""
        target.scroll_into_view_if_needed()
        self._page.wait_for_selector(".shield", state="hidden")
        self._page.wait_for_function("!document.querySelector('[class*=\"-enter-\"]')")
        self.tap(centre(target), at=time.time())  # an earlier time might be one at which the shield was up

    def tap_again(self):
        """The last tap's second half, a little off, at each gap. Gives what reached the page's scripts."""
        (x, y), lifted = self._last
        self._page.wait_for_selector(".shield", state="hidden")  # so that the events' times alone decide
        self._page.evaluate(_SPY)
        for gap in GAPS:
            self.tap((x + 9, y - 7), lifted + gap)
        self._page.evaluate("new Promise(requestAnimationFrame)")
        return self._page.evaluate("window.reached ?? ['another page']")


def drag(player, source, to, cancelled=False, steps=6):
    (x, y), (to_x, to_y) = centre(source), to
    path = [(x + (to_x - x) * step / steps, y + (to_y - y) * step / steps) for step in range(1, steps + 1)]
    if player.by == "mouse":
        player.page.mouse.move(x, y)
        player.page.mouse.down()
        for point in path:
            player.page.mouse.move(*point)
        if cancelled:
            player.page.keyboard.press("Escape")
        player.page.mouse.up()
        return
    finger = player.page.context.new_cdp_session(player.page)
    for kind, points in [("touchStart", [(x, y)]), *(("touchMove", [point]) for point in path)]:
        finger.send(
            "Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y} for x, y in points]}
        )
    finger.send(
        "Input.dispatchTouchEvent", {"type": "touchCancel" if cancelled else "touchEnd", "touchPoints": []}
    )
