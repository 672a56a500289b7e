from pathlib import Path

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from gin.core.cards import card
from tests import clubs
from tests.e2e import screens
from tests.e2e.player import PHONE, seat_at
from tests.e2e.swapping import swapped, untranslated
from tests.matches import KNOCKED, room_with, whole_match
from tests.positions import dealt
from tests.wire import stored
from ui.text import languages, translator

MISFITS, TEXTS = (Path(__file__).with_name(name).read_text() for name in ("misfits.js", "texts.js"))
CUT_TEXT, SMALL_PRINT, COVERED, SWAP = (
    Path(__file__).with_name(name).read_text().partition("export default ")[2]
    for name in ("cut_text.js", "small_print.js", "covered.js", "swap.js")
)
MESSAGE = "Der Server ist nicht erreichbar. Dein Spiel ist sicher und geht weiter, sobald er zurück ist."
CONTRACT = (
    "Same device, Play with a friend, Easy, Medium, Hard, Expert, Reveal my hand, Pass, Discard, Knock, "
    "Next hand, New round, Join"
)
NAMES = "Gin Rummy, Gin-Freunde Mönchengladbach, English, Deutsch, Español, Français, Maximi, II, III, --host"
MONTHS = "Jan Feb März Apr Mai Juni Juli Aug Sept Okt Nov Dez Mo Di Mi Do Fr Sa So"  # and the days
NO_MESSAGE = untranslated(
    " ".join([CONTRACT, NAMES, "Linux Chrome", MONTHS, *screens.LONG_NAMES, *clubs.NAMES])
)
NO_NOTCH = (0, 0, 0, 0)
TIGHTEST = {"size": (320, 568), "settings": {"print": "largest"}}
OTHERS = sorted(set(languages()) - {"de"})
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
SCREENS = [  # the size, the notch and the settings
    ((320, 568), NO_NOTCH, {"print": "large", "memory": True}),
    ((320, 568), NO_NOTCH, {}),
    ((390, 664), (47, 0, 34, 0), {"memory": True}),
    ((844, 390), (0, 47, 21, 47), {}),
    ((667, 375), NO_NOTCH, {"print": "largest"}),
    ((820, 1180), (24, 0, 20, 0), {}),
    ((1440, 900), NO_NOTCH, {"print": "largest"}),
    ((320, 568), NO_NOTCH, {"print": "largest"}),
]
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
    german, small = translator("de"), SCREENS[1:2]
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


def tour(player, screens, at_a_table=False):
    """In German, on the tightest screen. The other languages are swapped in, and all must have each text."""
    page, faults = player.page, {}
    for screen in screens:
        page.wait_for_function("!document.querySelector('[class*=\"-enter-\"]')")
        found, texts = violations(page), set(page.evaluate(TEXTS))
        if at_a_table:
            found += misfits(page, SCREENS)
        else:
            found += page.evaluate(CUT_TEXT)
            resize(page, **TIGHTEST)
            found += page.evaluate(CUT_TEXT) + page.evaluate(SMALL_PRINT) + page.evaluate(COVERED, MESSAGE)
        found += [f"{one!r} is no message" for one in texts if untranslated(one) - NO_MESSAGE]
        for language in OTHERS:
            page.evaluate(SWAP, {text: swapped(text, language) for text in texts})
            problems = page.evaluate(CUT_TEXT) + (page.evaluate(MISFITS, NO_NOTCH) if at_a_table else [])
            found += [f"{language}: {problem}" for problem in problems]
        page.evaluate(SWAP, {})
        if found:
            faults[screen] = found
    assert not faults, str(faults)


def test_a_text_is_swapped_with_its_facts_and_one_that_is_no_message_is_found():
    said = translator("de")("{name} took the {card}.", name="Ada", card=card("KS"))
    assert swapped(f"{said} · Typed by hand", "en") == "Ada took the king of spades. · Typed by hand"
    assert untranslated(f"{said} · Typed by hand") == {"ada", "typed", "by"}


def test_every_state_of_the_table_fits_passes_axe_and_is_whole_in_every_language(visit):
    player = visit(locale="de", **TIGHTEST)
    tour(player, screens.tables(player), at_a_table=True)


def test_every_screen_around_the_table_passes_axe_and_is_whole_in_every_language(visit):
    player = visit(locale="de", **TIGHTEST)
    tour(player, screens.around_the_table(player, friend=visit()))


def test_every_screen_of_a_club_passes_axe_and_is_whole_in_every_language(visit, rows):
    player = visit(locale="de", **TIGHTEST)
    tour(player, screens.a_club(player, rows))
