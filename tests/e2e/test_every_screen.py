import re
from collections import defaultdict
from functools import partial
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests import clubs
from tests.e2e import screens
from tests.e2e.player import PHONE, seat_at
from tests.matches import KNOCKED, room_with, whole_match
from tests.positions import dealt
from tests.wire import stored
from ui.text import languages, translator

MISFITS, TEXTS = (Path(__file__).with_name(name).read_text() for name in ("misfits.js", "texts.js"))
CUT_TEXT, SMALL_PRINT, COVERED = (
    Path(__file__).with_name(name).read_text().partition("export default ")[2]
    for name in ("cut_text.js", "small_print.js", "covered.js")
)
MESSAGE = "Der Server ist nicht erreichbar. Dein Spiel ist sicher und geht weiter, sobald er zurück ist."
CONTRACT = "Same device|Play with a friend|Easy|Medium|Hard|Expert|Reveal my hand|Pass|Discard|Knock|"
CONTRACT += "Next hand|New round|Join"
NAMES = "Gin Rummy|Big Gin|Gins?|Standard|Modern|Oklahoma|Hollywood|Computer|Analyse|English|Deutsch"
NAMES += "|Normal|Maximi…|Clubs|Name|Online|[Ee]spañol|[Ff]rançais"
SAME_IN_ALL = re.compile(
    "|".join(["Gin-Freunde Mönchengladbach", CONTRACT, NAMES, *screens.LONG_NAMES, *clubs.NAMES])
)
GERMAN_TERMS = "Restpunkte", "Angelegt", "Folge", "Geber", "Stapel"
NO_NOTCH = (0, 0, 0, 0)
TIGHTEST = {"size": (320, 568), "settings": {"print": "largest"}}
TRANSLATIONS = sorted(set(languages()) - {"en"})
WCAG_AND_BEST_PRACTICE = {"rules": {"target-size": {"enabled": True}}, "resultTypes": ["violations"]}
COLOURS = WCAG_AND_BEST_PRACTICE | {
    "runOnly": ["color-contrast", "link-in-text-block"]
}  # the markup is the same
# axe cannot judge contrast on a gradient, so it gets the felt's lightest colour. It would also take
# what scrolls beneath a dialog's foot for a covered target.
_AXE = """async (checks) => {
  document.body.style.background = "var(--felt)";
  const feet = document.querySelectorAll(".dialog-foot");
  for (const foot of feet) foot.style.position = "static";
  const { violations } = await axe.run(checks);
  for (const foot of feet) foot.style.position = "";
  return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 200)}`));
}"""
SCREENS = {  # by language: the size, the notch and the settings
    "de": [
        ((320, 568), NO_NOTCH, {}),
        ((320, 568), NO_NOTCH, {"print": "largest"}),
        ((390, 664), NO_NOTCH, {"memory": True}),  # with the address bar out
        ((844, 390), (0, 47, 21, 47), {}),
        ((667, 375), NO_NOTCH, {"print": "largest"}),
        ((1440, 900), NO_NOTCH, {"print": "largest"}),
    ],
    "en": [
        ((320, 568), NO_NOTCH, {"print": "large", "memory": True}),
        ((820, 1180), (24, 0, 20, 0), {}),
        (PHONE, (47, 0, 34, 0), {}),
    ],
}
_SETTLED = """async (settings) => {
  for (const [name, value] of Object.entries({ print: "normal", memory: false, ...settings })) {
    if (ginPreferences.current[name] !== value) ginPreferences.prefer(name, value);
  }
  for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
}"""


def resize(page, size, settings):
    page.set_viewport_size({"width": size[0], "height": size[1]})
    page.evaluate(_SETTLED, settings)


def misfits(page, sizes):
    emulation, found = page.context.new_cdp_session(page), []
    page.wait_for_selector(".shield", state="hidden")
    for (width, height), notch, settings in sizes:
        insets = dict(zip(("top", "right", "bottom", "left"), notch, strict=True))
        emulation.send("Emulation.setSafeAreaInsetsOverride", {"insets": insets})
        resize(page, (width, height), settings)
        problems = page.evaluate(MISFITS, notch) + page.evaluate(CUT_TEXT)
        if settings.get("print") == "largest":
            problems += page.evaluate(SMALL_PRINT) + page.evaluate(COVERED, MESSAGE)
        found += [f"{width}×{height} {settings}: {problem}" for problem in problems]
    emulation.send("Emulation.setSafeAreaInsetsOverride", {"insets": {}})
    emulation.detach()
    return found


def violations(page):
    """At the normal print, since large text may have less contrast."""
    resize(page, PHONE, {})
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    found = []
    for theme, checks in (("dark", COLOURS), ("light", WCAG_AND_BEST_PRACTICE)):
        page.emulate_media(color_scheme=theme)
        page.wait_for_selector(f'html[data-theme="{theme}"]', state="attached")
        found += page.evaluate(_AXE, checks)
    return found


def test_the_check_for_cut_text_finds_an_ellipsis_and_a_broken_word(visit):
    page = visit().page
    page.set_content("""<p style="width: 3em; overflow: hidden; white-space: nowrap">Spieler 1</p>
      <p style="width: 3em; overflow-wrap: anywhere">Restpunkte</p>
      <p style="width: 3em">ein Zug zu viel</p>""")
    assert page.evaluate(CUT_TEXT) == ['"Spieler 1" is cut', '"Restpunkte" is broken']


def test_crossed_offers_and_the_end_of_an_online_match_fit_a_small_phone_in_german(visit, rows):
    first, second = players = [visit(size=(320, 568), locale="de") for _ in range(2)]
    german, small = translator("de"), SCREENS["de"][:1]
    seat_at(rows, KNOCKED, *players)
    for player, name in zip(players, screens.LONG_NAMES, strict=True):
        player.menu(german("This table"), german("Change my name"))
        player.page.locator(".dialog input").fill(name)
        player.page.keyboard.press("Enter")
        player.page.wait_for_selector(".dialog", state="detached")
    first.press("Next hand")
    second.press("New round")
    second.press(german("Yes, start again"))
    second.page.wait_for_selector(".dialog", state="detached")
    expect(first.button(german("Decline"))).to_be_visible()
    for player in players:
        assert misfits(player.page, small) == []
        assert player.page.locator(".notice p").bounding_box()["width"] >= 110
    path, keys = stored(rows, room_with(whole_match()))
    assert misfits(first.hold_seat(path, keys[0]).sit(path).page, small) == []


def test_a_phones_fan_gives_each_card_24_pixels_keeps_its_melds_whole_and_is_the_same_after_a_reload(visit):
    player = visit(by="touch", size=(320, 568))
    player.sit("/computer", dealt("6H 7H 8H 3D 4D 5D AS 3S 4H 5S", "AH 2H 3H KH QH JS 8S 9H TH JH", "4S"))
    before = player.look()["hand"]
    assert " ".join(before) == "6H 7H 8H 3D 4D 5D AS 3S 4H 5S"
    player.play("take")
    expect(player.cards).to_have_count(11)
    places = "(cards) => cards.map((card) => [card.dataset.card, card.offsetWidth, card.style.transform])"
    held = player.cards.evaluate_all(places)
    assert [card for card, _, _ in held] == [*before, "4S"] and min(width for _, width, _ in held) >= 24
    assert player.sit("/computer").cards.evaluate_all(places) == held
    player.play("knock 4H")
    expect(player.page.locator(".near .dead")).to_have_accessible_name("ace of spades, deadwood")


def tour(visit, locales, screens_of, faults_of):
    """Every screen in each language. A text that they all share has not been translated."""
    texts, faults = defaultdict(set), {}
    for locale in locales:
        player = visit(locale=locale, **TIGHTEST)
        for screen in screens_of(player):
            player.page.wait_for_function("!document.querySelector('[class*=\"-enter-\"]')")
            texts[locale] |= set(player.page.evaluate(TEXTS))
            if found := faults_of(player.page, locale):
                faults[locale, screen] = found
        player.idle()
    assert not faults, str(faults)
    shared = set.intersection(*texts.values())
    assert not {text for text in shared if re.search("[a-z]{2}", SAME_IN_ALL.sub("", text))}
    return " ".join(texts["de"])


def at_the_table(page, locale):
    found = misfits(page, SCREENS.get(locale, SCREENS["de"][:2]))
    return found + (violations(page) if locale == "en" else [])


def away_from_the_table(page, locale):
    found = page.evaluate(CUT_TEXT)
    if locale == "de":  # the markup and the colours are the same in every language
        found += page.evaluate(SMALL_PRINT) + page.evaluate(COVERED, MESSAGE)
        found += violations(page) + page.evaluate(CUT_TEXT)
        resize(page, **TIGHTEST)
    return found


def test_every_state_of_the_table_fits_passes_axe_and_is_whole_in_every_language(visit):
    german = tour(visit, languages(), screens.tables, at_the_table)
    assert not [word for word in GERMAN_TERMS if word not in german]


def test_every_screen_around_the_table_passes_axe_and_is_whole_in_every_translation(visit):
    screens_of = partial(screens.around_the_table, friend=visit())
    german = tour(visit, TRANSLATIONS, screens_of, away_from_the_table)
    assert not [word for word in GERMAN_TERMS if word not in german]


def test_every_screen_of_a_club_passes_axe_and_is_whole_in_every_translation(visit, rows):
    assert "Rangliste" in tour(visit, TRANSLATIONS, partial(screens.a_club, rows=rows), away_from_the_table)
