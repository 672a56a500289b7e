"""Practice, the position editor, puzzles, the daily deals and a shared hand, from page to page."""

import json
import re

import gin
from storage.browser.saves import COMPUTER
from storage.documents import course, days, study
from tests.matches import OPENING, noting, thrown_gin, whole_match
from tests.players import document_of, write_document
from tests.positions import DATA
from tests.wire import on_the_wire, opened


@on_the_wire
async def test_play_from_here_with_the_other_side_leaves_the_match_alone_and_leads_back(http, server):
    saved = gin.dumps(noting(whole_match(), level="hard"))
    page = await opened(http, server.url, "/computer?review=2-5", {COMPUTER: saved})
    await page.tap("Play it again")
    await page.type("With the other player's cards", True)
    await page.tap("From this move")
    await (await page.follow()).until(lambda: page.state.get("legal"))
    before = page.hand
    assert whole_match().rewound(2, 5).view(2).hand in gin.cards(" ".join(before))
    await page.play(page.sensible_move())
    await (await page.go()).tap("Undo")
    await page.until(lambda: page.hand == before)
    await page.tap("Go back")
    await (await page.follow()).until(lambda: page.state.get("place") == "2-5")
    assert page.saves[COMPUTER] == saved


@on_the_wire
async def test_the_editor_asks_for_the_first_upcard_where_the_rules_depend_on_it(http, server):
    address = "/analysis?hand=3S+4S+6S+AH+2H+TH+TD+JD+QD+KD+TC&pile=JS+QH+TS+KC+9S&rules=oklahoma"
    page = await opened(http, server.url, address)
    await page.sees("This takes the jack of spades for the first upcard")
    await page.tap(
        "Change the position", "seven of diamonds", "Just taken (?)", "six of spades, Your hand", "Analyse"
    )
    await page.sees("Knock with 7 or less")
    assert (page.query["upcard"], page.query["taken"]) == ("7D", "6S") and "6S" not in page.state["badges"]


@on_the_wire
async def test_puzzles_begin_with_an_own_mistake_and_go_on_under_the_chosen_rules(http, server, rows):
    saves, chosen = (
        {COMPUTER: gin.dumps(noting(thrown_gin(), level="hard"))},
        {"rules": {"knock_limit": "upcard"}},
    )
    page = await opened(http, server.url, "/", saves, preferences=chosen)
    await page.tap("Menu", "Course and puzzles")
    await (await page.follow()).tap("Puzzles")
    await page.sees("From your games: Knock or wait?")
    await page.play("knock KC")
    await page.sees("Knock with K♣: it gives gin.")
    assert len(document_of(rows, page, study.DOCUMENT).closed) == 1
    await (await page.go("/puzzles?theme=draw")).until(lambda: page.state.get("legal"), 120)
    hand = page.hand
    assert page.shows("Knock with") or page.shows("Gin only")
    await (await page.go()).until(lambda: page.state.get("legal"))
    assert page.hand == hand


@on_the_wire
async def test_the_daily_deals_are_the_same_for_everyone_and_end_with_a_line_to_share(http, server, rows):
    page, other = [await opened(http, server.url, path) for path in ("/daily", "/daily?deal=3&by=expert")]
    for one in (page, other):
        await one.until(lambda one=one: one.state.get("legal"), 120)
    dealt = page.hand
    await other.until(lambda: other.query["deal"] == "1")
    assert other.hand == dealt
    while page.state["mode"] != "over":
        await page.play(page.sensible_move())
        await page.until(lambda: page.state.get("legal") or page.state["mode"] == "over")
    await page.sees("With your cards Expert made")
    await page.tap("Next hand")
    await (await page.follow()).sees("Daily deal 2 of 3")
    await page.go("/help")
    stored = json.loads(days.DOCUMENT.write(document_of(rows, page, days.DOCUMENT)))
    [day] = stored["days"].values()
    day["results"] += [[3, 3], [-5, 20]]
    write_document(rows, page, days.DOCUMENT.key, json.dumps(stored))
    line = await (await page.go("/daily")).link()
    assert re.fullmatch(r"Gin Rummy [\d-]+ [▲●▼]●▼ \S+ against Expert's \S+ · Streak: 1 day\n\S+/daily", line)
    await (await page.go("/daily?deal=1&by=expert&review=1-0")).sees("Expert: accuracy 100%")
    assert page.hand == dealt
    await page.act("close")
    await (await page.follow()).sees("Streak: 1 day")


@on_the_wire
async def test_a_shared_hand_is_asked_played_and_reloaded_without_touching_a_save(http, server):
    page = await opened(http, server.url, "/computer?review=1-0", {COMPUTER: gin.dumps(thrown_gin())})
    await page.sees("Luck of the cards")
    await page.tap("Share")
    link, saved = await page.link(), {COMPUTER: gin.dumps(OPENING)}
    friend = await opened(http, server.url, link, saved)
    await friend.tap("What would you do here?")
    await friend.play("knock KC")
    await friend.sees("The player chose: discard 4♠")
    await (await friend.go(link)).tap("Play the same cards")
    await friend.play("take")
    await friend.until(lambda: friend.query.get("moves") == "1")
    await (await friend.go()).play("knock KC")
    await friend.sees("with these cards")
    await friend.tap("See the original")
    await (await friend.follow()).tap("Play it again", "From the deal")
    await (await friend.follow()).sees("Practice: not counted")
    assert friend.saves == saved


@on_the_wire
async def test_today_follows_the_course_and_a_first_visit_has_none(http, server, rows):
    page = await opened(http, server.url, "/")
    await page.settled()
    assert not page.shows("Today")
    await (await page.go("/course/memory")).tap("Start")
    places = {}
    for turn in (1, 2):
        await page.sees(f"Turn {turn} of 2")
        own, theirs = pictured(page)
        places |= {
            own: "Your opponent took it" if page.shows("takes it") else "In the pile",
            theirs: "In the pile",
        }
        await page.tap("Continue")
    for question in range(1, 6):
        await page.sees(f"Question {question} of 5")
        await page.tap(places.get(pictured(page)[0], "Not seen yet"))
    await page.sees("5 of 5 right")
    await page.settled()
    assert document_of(rows, page, course.DOCUMENT).remembered == 2
    await (await page.go("/")).sees("Take only for a meld")
    write_document(rows, page, course.DOCUMENT.key, (DATA / "formats" / "course-1.json").read_text())
    await (await page.go()).sees("Throw safe cards")


def pictured(page):
    return [one["props"]["data-groups"] for one in page.elements.values() if one["tag"] == "gin-cards"]


@on_the_wire
async def test_a_lesson_says_what_changes_under_the_chosen_rules(http, server):
    for rules, words in (
        ({"gin_bonus": 20, "undercut_bonus": 10}, "first 9 turns"),
        ({"knock_limit": 0}, "only gin"),
    ):
        await (await opened(http, server.url, "/course/knock?step=9", preferences={"rules": rules})).sees(
            words
        )
