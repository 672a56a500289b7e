"""My game, a shared hand and Look deeper, on a real server."""

import json
import re

import gin
from gin.coach.habits import Habit
from gin.coach.strength import LEVEL_POINTS, Strength
from gin.core.hand_link import link_text, read_link
from gin.players.finished import ME, filing_of
from gin.players.people import Naming, People
from storage.browser.saves import COMPUTER
from storage.db import documents
from storage.documents import grades
from tests.backups import filed, graded
from tests.clubs import ADA, BEN, CYRUS, as_member, club_of, stored_club, stored_table
from tests.matches import KNOCKED, OPENING, noting, thrown_gin
from tests.players import document_of, ledger_of, looking
from tests.positions import DATA
from tests.tables import EN
from tests.wire import Wire, on_the_wire, opened
from ui.my_game.findings import findings_of
from ui.my_game.reports import reports_of
from ui.my_game.strength import in_words, next_step

KEY = grades.DOCUMENT.key


def test_the_words_claim_no_order_that_the_figure_cannot_show():
    hard = LEVEL_POINTS["hard"]
    figures = [(-0.5, 1), (hard / 2, 1), (hard, 2.5), (hard + 1, 1.5), (-40, 5), (-3.7, 3.9)]
    assert [in_words(EN, Strength(*one, 200)) for one in figures] == [
        "About as strong as Expert",
        "Stronger than Hard, not yet Expert",
        "About as strong as Medium or Hard",
        "About as strong as Hard",
        "Not yet as strong as Easy",
        "About as strong as Hard or Expert",
    ]


def test_findings_follow_the_latest_hands_and_link_only_to_matches_that_are_there():
    old = {f"a{n}:1": graded(n, [14, 16] * 5, luck=2) for n in range(40)}
    new = {f"b{n}:1": graded(40 + n, [1, 3] * 5, luck=-1, habit=Habit.KNOCKS_LATE) for n in range(30)}
    found = findings_of(old | new, {"b29"})
    assert (found.hands, found.luck, found.trend, found.strength.hands) == (700, 500, 1, 300)
    first, *others = found.habits
    assert (first.habit, first.cost, first.trend) == (Habit.KNOCKS_LATE, 2, -1)
    assert [one.path for one in first.examples] == ["/history/b29"]
    assert {one.habit: one.trend for one in others if one.trend} == {Habit.FEEDS: 1}
    dates, points = zip(*((when, one.points) for when, one in found.line), strict=True)
    assert list(dates) == sorted(dates) and dates[-1] == 69 and points[0] < -14 and points[-1] > -3


def test_the_headline_follows_an_improvement_and_its_next_step_is_the_costliest_habits_lesson():
    weak = {f"a{n}:1": graded(n, [3, 11] * 5) for n in range(10)}
    strong = {f"b{n}:1": graded(10 + n, [0]) for n in range(47)}
    before, after = findings_of(weak, ()), findings_of(weak | strong, ())
    assert [(in_words(EN, one.strength), next_step(EN, one, one.strength)[1]) for one in (before, after)] == [
        ("About as strong as Medium or Hard", "/course/safe"),
        ("About as strong as Expert", "/computer/expert"),
    ]


def test_on_one_device_each_person_has_their_own_game():
    people, match = People().seating(filing_of(noting(KNOCKED, id="b" * 20, names=["Ada", "Benny"]), 0).match)
    people = Naming(match.persons, 2, "Ben").in_people(people)
    names = {"a:1": None, f"{match.id}:1": "ADA", f"{match.id}:2": "Benny", "c:1": "ben", "c:2": ""}
    found = reports_of([match], people, {key: graded(0, [1], name) for key, name in names.items()}, "Ada")
    assert [(one.person, one.name, one.findings.hands) for one in found.people] == [
        (ME, "", 2),
        (match.persons[1], "Ben", 2),
        ("2", "", 1),
    ]


def test_grades_keep_the_latest_within_their_room_and_a_backup_adds_to_them():
    many = {f"{n:020x}-{n:012x}:1": graded(1_800_000_000 + n, [99] * 8, "N" * 20, -99) for n in range(1600)}
    kept = grades.merged(many, {})
    assert list(kept) == list(many)[100:] and len(grades.DOCUMENT.write(kept)) < grades.DOCUMENT.longest
    frozen = (DATA / "formats" / "grades-1.json").read_text()
    own = grades.DOCUMENT.write({"own:1": graded(1, [5])})
    both = grades.merged(*map(grades.DOCUMENT.read, (own, frozen)))
    assert len(both) == 4 and json.loads(grades.DOCUMENT.write(grades.DOCUMENT.read(frozen))) == json.loads(
        frozen
    )


@on_the_wire
async def test_matches_are_graded_once_and_imported_ones_never(http, server, rows):
    played = [(thrown_gin(), "computer", "hard"), (noting(KNOCKED, names=["Ada", "Ben"]), "same-device", "")]
    saves = dict(filed(*one) for one in [*played, (noting(KNOCKED, id="f" * 20), "imported", "")])
    page = await opened(http, server.url, "/my-game", saves)
    await page.sees("Too few hands to tell: 1 of the 30")
    kept = document_of(rows, page, grades.DOCUMENT)
    assert sorted(one.name or "" for one in kept.values()) == ["", "Ada", "Ben"]
    (own,) = (one for one in kept.values() if one.name is None)
    assert (Habit.KNOCKS_LATE, 1, 1) in [one[:3] for one in own.examples] and own.hands[0][0] > 0
    assert [one.accuracy < 100 for one in ledger_of(rows, page) if one.level] == [True]
    await page.settled()
    before = looking(rows, page, documents.revision)
    again = await opened(http, server.url, "/my-game?who=Ben", page.saves)
    await again.sees("Milestones")
    await again.settled()
    assert looking(rows, page, documents.revision) == before


@on_the_wire
async def test_a_clubs_match_counts_once_on_any_device_of_its_players(http, server, rows):
    club = stored_club(rows, club_of(4))
    path = f"/room/{stored_table(rows, club, ADA, BEN, OPENING).id}"
    ada, ben = [await as_member(http, server.url, club, one, path) for one in (ADA, BEN)]
    for move, step in (("take", 0), ("knock 9C", 1)):
        await ada.until(lambda step=step: ada.state.get("legal") and ada.state["step"] == step)
        await ada.act(move)
    await ben.until(lambda: ben.state.get("mode") == "over")
    await ben.menu("Resign", "Yes, resign")
    await ada.sees("Matches won")
    elsewhere, other = [await as_member(http, server.url, club, one, "/my-game") for one in (ADA, CYRUS)]
    for page in (await ada.go("/my-game"), elsewhere):
        await page.sees("1 of the 30")
        await page.settled()
        assert len(document_of(rows, page, grades.DOCUMENT)) == 1
    await other.sees("0 of the 30")


@on_the_wire
async def test_damaged_grades_stay_in_the_browser_and_are_worked_out_again(http, server):
    page = await opened(http, server.url, "/my-game", dict([filed(KNOCKED, "online"), (KEY, "{")]))
    await page.sees("1 of the 30")
    assert page.saves == {KEY: "{"} and "damaged or from a newer version" in page.notices[-1]


@on_the_wire
async def test_a_review_shares_its_costliest_decision_and_names_only_when_asked(http, server):
    match = noting(thrown_gin(), level="hard", names=["<Ada>", ""])
    page = await opened(http, server.url, "/computer?review=1-0", {COMPUTER: gin.dumps(match)})
    await page.sees("Luck of the cards")
    await page.press("Share")
    await page.until(lambda: page.find("Link to this hand"))

    def link():
        return page.elements[page.find("Link to this hand")]["props"]["value"]

    shared = read_link(link().rpartition("/")[2])
    assert (shared.step, shared.match.header.names) == (1, ("", ""))
    unnamed = link()
    assert "Ada" not in await (await http.get(unnamed)).text()
    await page.type("With the players' names", True)
    await page.until(lambda: link() != unnamed)
    html = await (await http.get(link())).text()
    assert '"og:title" content="Gin Rummy: A hand that &lt;Ada&gt; played"' in html and "<Ada>" not in html
    assert '"og:description" content="You are dealt 4♠ 5♠ 6♠' in html


class Listening(Wire):
    heard = ""

    def hear(self, text):
        self.heard += text


@on_the_wire
async def test_the_question_shows_nothing_that_the_player_did_not_know_and_stores_nothing(http, server):
    match = thrown_gin()
    path = f"/hand/{link_text(match, 1, 1, 1)}"
    page = await Listening(http, server.url).open(f"{path}?do=answer")
    await page.until(lambda: page.state.get("legal"))
    hidden = "|".join(map(str, match.rewound(1, 1).view(1).unseen))
    assert not re.findall(rf"\b({hidden})\b", page.heard) and "chose" not in page.heard
    await page.act("knock KC")
    await page.sees("The player chose: discard 4♠ (blunder")
    for query, words in (
        ("do=review&review=1-0", "Luck of the cards"),
        ("do=play&moves=1", "Practice"),
        ("do=play&moves=zz", "Practice"),
    ):
        other = await opened(http, server.url, f"{path}?{query}")
        await other.sees(words)
        await other.settled()
        assert not (other.saves or other.failures)
    assert not page.saves
    assert "cut off or has been changed" in await (await http.get(server.url + path[:-9])).text()


@on_the_wire
async def test_looking_deeper_can_be_stopped_and_ends_with_its_position(http, server):
    page = await opened(http, server.url, "/computer?review=1-1", {COMPUTER: gin.dumps(thrown_gin())})
    await page.sees("Luck of the cards")
    await page.tap("Analyse")
    await page.sees("it gives gin")
    for _ in range(2):
        await page.press("Look deeper")
    await page.sees("over 128 ways")
    assert page.shows("±") and page.shows("Played out") and not page.offers("Look deeper")
    await page.press("Stop")
    await page.until(lambda: page.offers("Look deeper"))
    await page.settled()
    await page.press("Look deeper")
    await page.press("Change the position")
    await page.until(lambda: not page.shows("Played out"))
    await page.settled()
    assert not (page.offers("Stop") or page.shows("Played out") or page.failures)
