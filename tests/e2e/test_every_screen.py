import json
import re
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe

from gin.core.table import Offer, Table
from storage.db.database import connect, sqlite_url
from storage.db.rows import RoomRows
from storage.holder import Holder
from storage.room import SEATING, Room
from storage.tokens import digest, new_secret
from tests.e2e import screens
from tests.matches import KNOCKED, OPENING, noting, whole_match
from tests.positions import dealt

MISFITS, TEXTS = (Path(__file__).with_name(name).read_text() for name in ("misfits.js", "texts.js"))
CONTRACT = "Same device|Play with a friend|Easy|Medium|Hard|Expert|Reveal my hand|Pass|Discard|Knock|"
CONTRACT += "Next hand|New round|Join"
NAMES = "Gin Rummy|Big Gin|Gins?|Standard|Modern|Oklahoma|Hollywood|Computer|Analyse|English|Deutsch"
SAME_IN_BOTH = re.compile("|".join([CONTRACT, NAMES, *screens.LONG_NAMES]))
NO_NOTCH = (0, 0, 0, 0)
WCAG_AND_BEST_PRACTICE = {"rules": {"target-size": {"enabled": True}}, "resultTypes": ["violations"]}
# What another theme and language can change; the markup is the same.
COLOURS_AND_SIZES = WCAG_AND_BEST_PRACTICE | {
    "runOnly": ["color-contrast", "link-in-text-block", "target-size"]
}


@pytest.mark.parametrize(
    ("size", "notch", "locale", "settings"),
    [
        ((320, 568), NO_NOTCH, "de", {}),
        ((320, 568), NO_NOTCH, "en", {"largePrint": True, "memory": True}),
        ((390, 844), (47, 0, 34, 0), "en", {}),
        ((390, 664), NO_NOTCH, "de", {"memory": True}),  # with the address bar out
        ((844, 390), (0, 47, 21, 47), "de", {}),
        ((820, 1180), (24, 0, 20, 0), "en", {}),
        ((1440, 900), NO_NOTCH, "de", {"largePrint": True}),
    ],
    ids=str,
)
def test_the_whole_table_fits_and_is_readable(visit, size, notch, locale, settings):
    player = visit(size=size, locale=locale, settings=settings)
    insets = dict(zip(("top", "right", "bottom", "left"), notch, strict=True))
    player.page.context.new_cdp_session(player.page).send(
        "Emulation.setSafeAreaInsetsOverride", {"insets": insets}
    )
    found = {}
    for screen in screens.tables(player):
        player.page.evaluate(
            "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
        )
        player.page.wait_for_selector(".shield", state="hidden")
        found[screen] = player.page.evaluate(MISFITS, notch)
    assert not any(found.values()), str(found)


def test_crossed_offers_and_the_end_of_an_online_match_fit_a_small_phone_in_german(visit, server):
    rooms, keys = RoomRows(connect(sqlite_url(server.data / "rooms.db"))), ("1" * 32, "2" * 32)
    table = Table(noting(KNOCKED, names=screens.LONG_NAMES), SEATING, 5, (Offer.NEXT_HAND, Offer.NEW_ROUND))
    ended = Table(whole_match(), SEATING, 5)
    player = visit(size=(320, 568), locale="de").open("/help")
    for shown, key in ((table, keys[0]), (table, keys[1]), (ended, keys[0])):
        rooms.create(
            room := Room(new_secret(), shown, tuple(Holder(digest(one)) for one in keys), relaxed=True)
        )
        player.store(f"gin-rummy:room:{room.id}", json.dumps({"format": 1, "key": key}))
        player.sit(f"/room/{room.id}").page.wait_for_selector(".shield", state="hidden")
        assert player.page.evaluate(MISFITS, NO_NOTCH) == []
        assert shown is ended or player.page.locator(".notice p").bounding_box()["width"] >= 110
    rooms.engine.dispose()


@pytest.mark.parametrize("height", [844, 664])
def test_each_of_eleven_cards_has_44_pixels_to_tap_on_a_phone(visit, height):
    player = visit(by="touch", size=(390, height))
    seven_in_a_row = dealt("AS 2S 3S 7H 7D 7C 7S JD QD KD", "AH 2H 3H 4H 5H 6H 8H 9H TH JH", "5C", "take")
    for position in (OPENING.play("take"), seven_in_a_row):
        player.sit("/computer/easy", position)
        widths = player.cards.evaluate_all("""(cards) => cards.map((card) => {
          const box = card.getBoundingClientRect();
          const xs = Array.from({ length: Math.ceil(box.width) }, (_, x) => box.left + x + 0.5);
          return xs.filter((x) => document.elementFromPoint(x, box.top + box.height / 2) === card).length;
        })""")
        assert len(widths) == 11 and min(widths) >= 44


def test_axe_finds_nothing_in_either_theme_and_german_leaves_nothing_in_english(visit):
    texts, violations = {}, {}
    for locale, theme, checks in (("en", "light", WCAG_AND_BEST_PRACTICE), ("de", "dark", COLOURS_AND_SIZES)):
        player = visit(locale=locale, color_scheme=theme)
        texts[locale] = set()
        for screen in screens.everything(player, visit()):
            player.page.wait_for_function("!document.querySelector('[class*=\"-enter-\"]')")
            # axe cannot judge contrast on a gradient, so give it the felt's lightest colour.
            player.page.evaluate("document.body.style.background = 'var(--felt)'")
            for violation in Axe().run(player.page, options=checks).response["violations"]:
                violations[theme, screen, violation["id"]] = [
                    node["html"][:200] for node in violation["nodes"]
                ]
            texts[locale] |= set(player.page.evaluate(TEXTS))
    assert not violations, str(violations)
    untranslated = {
        text for text in texts["en"] & texts["de"] if re.search("[a-z]{2}", SAME_IN_BOTH.sub("", text))
    }
    assert not untranslated, untranslated
    assert all(
        word in " ".join(texts["de"])
        for word in ("Klopfen", "Restpunkte", "Anlegen", "Folge", "Geber", "Stapel")
    )
