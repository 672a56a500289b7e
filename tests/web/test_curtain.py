"""Two people at one device press whatever it offers. A hand shows only after its own Reveal my hand."""

import random
import re
from collections import Counter

import pytest

import gin
from storage.browser.saves import SAME_DEVICE
from tests.matches import OPENING
from tests.secrecy import cards_named
from tests.wire import Wire, on_the_wire

FOR_BOTH = re.compile(
    "Take back the discard|Who is playing|The same person|The two players|Swap seats|Start again"
)


class Device(Wire):
    """It knows whose Reveal my hand was the last thing to lift the curtain, and checks every update."""

    revealing = lifted_for = None

    def __init__(self, http, url, saves, seen):
        super().__init__(http, url)
        self.saves, self.seen, self.leaks = saves, seen, []

    def _update(self, elements):
        before = self.state
        super()._update(elements)
        state, title = self.state, self.dialog["props"]["aria-label"] if self.dialog else ""
        self.seen[title] += 1
        if state.get("mode") != "play":
            self.lifted_for = None
            if state.get("mode") == "curtain" and cards_named(str(state["near"])):
                self.leaks.append("cards lie under the curtain")
            return
        if before.get("mode") == "curtain" and self.revealing == (state["seat"], state["position"]):
            self.lifted_for, self.revealing = state["seat"], None
        if self.lifted_for != state["seat"]:
            self.leaks.append(f"the hand of seat {state['seat']} shows unasked")
        if FOR_BOTH.match(title):
            self.leaks.append(f"a hand shows behind {title}")

    async def press_anything(self, rng):
        ids, shown = {id(one): id_ for id_, one in self.elements.items()}, self.in_reach().values()
        offered = [one for one in shown if "data-action" in one.get("props", {})]
        offered += [one for one in shown if self.dialog and one.get("events")]
        if not self.dialog and self.state.get("legal") and rng.random() < 0.6:
            action, cards = rng.choice(list(self.state["legal"].items()))
            return await self.act(f"{action} {rng.choice(cards.split())}" if cards else action)
        if not self.dialog and self.state.get("mode") == "curtain" and rng.random() < 0.3:
            return await self.act("menu")
        likely = [one for one in offered if re.match("Take back|Agree|Reveal", one["props"].get("label", ""))]
        chosen = rng.choice(likely if likely and rng.random() < 0.6 else offered)
        if action := chosen["props"].get("data-action"):
            if action == "reveal":
                self.revealing = self.state["seat"], self.state["position"]
            return await self.act(action)
        values = {"q-btn": (), "q-option-group": (1,), "q-toggle": (True,)}
        return await self.emit_to(ids[id(chosen)], *values.get(chosen["tag"], (rng.choice(["Ada", "Ben"]),)))


@pytest.mark.parametrize(
    "rules", [gin.Rules(), gin.Rules(deal="eleven", target=1)], ids=["standard", "eleven"]
)
@on_the_wire
async def test_a_hand_shows_only_after_its_own_reveal(http, own_server, rules):
    server = own_server("--limit", "events=100000")
    rng, seen = random.Random(1), Counter()
    saves = {SAME_DEVICE: gin.dumps(OPENING.new_round(OPENING.hand.deal, rules))}
    for visit in range(20):  # the deals are not seeded, so some runs need longer to meet both questions
        if visit >= 3 and seen["Take back the discard"] and seen["Who is playing?"]:
            return
        device = await Device(http, server.url, saves, seen).open("/same-device")
        await device.until(lambda device=device: device.state)
        for _ in range(70):
            await device.press_anything(rng)
            await device.answered()
            assert device.leaks == []
        await device.close()
    pytest.fail(f"the presses met only {[*seen]}")


@pytest.mark.parametrize("other_looked", [False, True])
@on_the_wire
async def test_a_discard_that_is_taken_back_shows_no_hand_to_the_one_who_agrees(http, server, other_looked):
    page = await Device(http, server.url, {SAME_DEVICE: gin.dumps(OPENING.play("take"))}, Counter()).open(
        "/same-device"
    )
    await page.until(lambda: page.state)
    for action in ["reveal", "discard 5H", *(["reveal"] if other_looked else [])]:
        before = page.state
        await page.act(action)
        await page.until(lambda before=before: page.state != before)
    await page.menu("Take back the discard")
    await page.sees("Does Player 2 agree?")
    assert page.state["mode"] == "curtain"
    await page.press("Agree")
    await page.until(lambda: page.state["seat"] == 1)
    assert (page.state["mode"], page.state["near"]) == ("curtain", {"count": 11})


@on_the_wire
async def test_a_reveal_that_crosses_a_question_for_both_shows_nothing_behind_it(http, server):
    page = await Device(http, server.url, {SAME_DEVICE: gin.dumps(OPENING)}, Counter()).open("/same-device")
    await page.until(lambda: page.state)
    await page.act("name 1")
    for _ in ("before the question comes", "and after"):
        page.revealing = page.state["seat"], page.state["position"]
        await page.act("reveal")
        await page.until(lambda: page.dialog)
        await page.answered()
        assert (page.state["mode"], page.leaks) == ("curtain", [])
