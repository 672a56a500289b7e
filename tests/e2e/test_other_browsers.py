"""The main path in the two engines that the other tests do not use. Every iPhone runs WebKit."""

import json

import pytest
from selenium.webdriver import ActionChains
from selenium.webdriver.support.wait import WebDriverWait

import gin
from tests.e2e.other_browsers import start_firefox, start_webkit
from tests.e2e.player import SAME_DEVICE
from tests.matches import OPENING

# A point of the target that a tap would reach, once it has stopped moving. Cards overlap, so try a few.
_REACHABLE = """
const [selector, name] = arguments;
const nameOf = (node) => (node.getAttribute("aria-label") ?? node.textContent).split(",")[0].trim();
const target = [...document.querySelectorAll(selector)].find(
  (node) => node.offsetWidth && (!name || nameOf(node) === name),
);
if (!target || target.disabled || target.getAttribute("aria-disabled") === "true") return null;
if (document.getAnimations().some(({ effect }) => effect.target.matches(".zone .card"))) return null;
const box = target.getBoundingClientRect();
const [before, now] = [target.lastBox, JSON.stringify(box)];
target.lastBox = now;
const points = [0.5, 0.15].map((part) => [box.x + part * box.width, box.y + box.height / 2].map(Math.round));
return before === now && points.find((point) => target.contains(document.elementFromPoint(...point)));
"""
_LEVEL = """
const top = (card) => document.querySelector(`[data-card="${card}"]`).getBoundingClientRect().top;
return Math.abs(top(arguments[0]) - top(arguments[1])) < 30;
"""
_NOTE_ERRORS = """
window.errors = [];
addEventListener("error", (event) => errors.push(event.message));
addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));
addEventListener("securitypolicyviolation", (event) => errors.push(event.violatedDirective));
"""


class Visitor:
    def __init__(self, driver):
        self.driver = driver

    def until(self, script, *arguments):
        waiting = WebDriverWait(self.driver, 30, poll_frequency=0.05)
        return waiting.until(
            lambda driver: driver.execute_script(script, *arguments), f"waited for {arguments}"
        )

    def click(self, selector, name=None):
        actions = ActionChains(self.driver, duration=0)
        actions.w3c_actions.pointer_action.move_to_location(*self.until(_REACHABLE, selector, name)).click()
        actions.perform()

    def press(self, name):
        self.click("button, a", name)

    def holds(self, count, zone="hand"):
        cards = f'[data-zone="{zone}"] [data-card]'
        self.until("return document.querySelectorAll(arguments[0]).length === arguments[1]", cards, count)

    def sees(self, text):
        self.until("return document.body.innerText.includes(arguments[0])", text)

    def turn(self, pile, card, ending):
        self.press("Reveal my hand")
        self.holds(10)
        self.press(pile)
        self.holds(11)
        self.click(f'[data-zone="hand"] [data-card="{card}"]')
        self.press(ending)


@pytest.mark.filterwarnings("ignore:setting remote_server_addr")  # Selenium, about its own WebKit class
@pytest.mark.parametrize("start", [start_firefox, start_webkit], ids=["Firefox", "WebKit"])
def test_a_hand_and_its_review(server, tmp_path, start):
    with start(tmp_path) as driver:
        visitor = Visitor(driver)
        driver.set_window_size(1100, 900)
        driver.get(f"{server.url}/help")
        saves = {SAME_DEVICE: gin.dumps(OPENING), "gin-rummy:settings": json.dumps({"sound": False})}
        driver.execute_script("Object.assign(localStorage, arguments[0])", saves)
        driver.get(f"{server.url}/same-device")
        driver.execute_script(_NOTE_ERRORS)

        visitor.turn("Discard pile", "AD", "Discard")
        visitor.turn("Stock", "KD", "Discard")
        visitor.turn("Stock", "9C", "Knock")
        visitor.sees("Next hand")
        saved = gin.loads(driver.execute_script("return localStorage[arguments[0]]", SAME_DEVICE))
        assert ", ".join(map(str, saved.hand.moves)) == "take, discard AD, draw, discard KD, draw, knock 9C"

        visitor.press("Review")
        visitor.sees("Mistake 1 of")
        visitor.press("The whole hand")
        visitor.sees("Luck of the cards")
        driver.execute_script(
            "document.body.dispatchEvent(new KeyboardEvent('keydown', arguments[0]))",
            {"key": "Home", "bubbles": True},
        )
        visitor.sees("Hand 1, as dealt")
        visitor.holds(10, "opponent")
        visitor.press("Next move")
        visitor.sees("took the king of spades")
        visitor.until(_LEVEL, "KS", "QS")  # the king has flown from the pile into the hand
        visitor.until("return document.querySelector(arguments[0])", ".plot polyline")
        assert driver.execute_script("return errors") == []
