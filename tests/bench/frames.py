"""Frames a second on a phone's screen, with the processor slowed four times: python -m tests.bench.frames

A scene runs from a tap until nothing moves. The baseline is the same table at rest.
"""

import statistics
from collections import defaultdict
from itertools import pairwise

from playwright.sync_api import sync_playwright

from tests.bench.stage import NO_LIMITS, game
from tests.browsers import launch
from tests.e2e.fingers import Finger, centre, drag
from tests.e2e.player import Player
from tests.matches import KNOCKED, OPENING, before_the_last_move, whole_match

ROUNDS, SLOWED = 3, 4
_WORK = """() => {
  const started = performance.now();
  for (let n = 0; n < 2e5; n++) window.text = JSON.stringify([n]);
  return performance.now() - started;
}"""
_RECORD = """() => {
  window.times = [];
  const note = (time) => (times.push(time), requestAnimationFrame(note));
  requestAnimationFrame(note);
}"""


def tap(player, target):
    """Found beforehand, since Playwright's search would take frames of its own."""
    finger, point = Finger(player), centre(target)
    return lambda: finger.tap(point)


def ending(player, move):
    player.select(move.split()[1])
    return tap(player, player.button("Knock"))


def turn(player):
    player.select("AD")
    return tap(player, player.button("Discard"))


def dragging(player):
    card, (x, y) = player.card("AD"), centre(player.card("5H"))
    return lambda: drag(player, card, (x, y), steps=50)


LAST_MOVE = str(whole_match().hand.moves[-1])
SCENES = {  # the match, what starts the scene, and its seconds
    "at rest": (OPENING, lambda player: lambda: None, 1),
    "a deal": (KNOCKED, lambda player: tap(player, player.button("Next hand")), 1.2),
    "a discard and the computer's turn": (OPENING.play("take"), turn, 2),
    "dragging a card": (OPENING.play("take"), dragging, 0.3),
    "a showdown with layoffs": (OPENING.play("take"), lambda player: ending(player, "knock 9C"), 4),
    "a won match, with confetti": (
        before_the_last_move(whole_match()),
        lambda player: ending(player, LAST_MOVE),
        4.5,
    ),
}


def gaps_in(player, match, prepare, seconds):
    page, slowing = player.page, player.page.context.new_cdp_session(player.page)
    start = prepare(player.sit("/computer", match))
    page.wait_for_timeout(1500)
    slowing.send("Emulation.setCPUThrottlingRate", {"rate": SLOWED})
    page.evaluate(_RECORD)
    start()
    page.wait_for_timeout(1000 * seconds)
    times = page.evaluate("times")
    slowing.send("Emulation.setCPUThrottlingRate", {"rate": 1})
    return [later - earlier for earlier, later in pairwise(times)]


def real_slowing(page):
    """Chromium slows a page by interrupting it, and in a virtual machine the interruptions cost extra."""
    slowing, times = page.context.new_cdp_session(page), []
    for rate in (SLOWED, 1):
        slowing.send("Emulation.setCPUThrottlingRate", {"rate": rate})
        times.append(statistics.median(page.evaluate(_WORK) for _ in range(7)))
    return times[0] / times[1]


def main():
    found = defaultdict(list)
    with game(*NO_LIMITS) as (server, _), sync_playwright() as playwright:
        page = launch(playwright).new_page(
            viewport={"width": 390, "height": 844}, has_touch=True, is_mobile=True
        )
        player = Player(page, server.start().url, "touch")
        for _ in range(ROUNDS):
            for name, scene in SCENES.items():
                found[name].append(gaps_in(player, *scene))
        print(f"a script takes {real_slowing(page):.1f} times as long")
    for name, rounds in found.items():
        rate = statistics.median(1000 / statistics.fmean(gaps) for gaps in rounds)
        on_time = statistics.median(sum(gap < 20 for gap in gaps) / len(gaps) for gaps in rounds)
        longest = statistics.median(map(max, rounds))
        print(f"{name}: {rate:.0f} a second, {on_time:.0%} on time, the longest {longest:.0f} ms", flush=True)


if __name__ == "__main__":
    main()
