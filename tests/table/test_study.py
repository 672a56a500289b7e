"""The puzzles, the daily deals and the position's form, with no server."""

import json
from contextlib import nullcontext
from datetime import UTC, date, datetime, timedelta
from functools import cache

import pytest

import gin
from gin.coach import daily
from gin.coach.position import PositionError, Typed
from gin.coach.puzzles import Margins, Theme, find, play_further, right_moves
from gin.core.cards import card
from gin.core.rules import PRESETS, STANDARD
from gin.core.table import Refusal, Stale
from gin.players.finished import filing_of
from storage.browser.saves import COMPUTER
from storage.documents import days, study
from tests.matches import OPENING, noting, thrown_gin
from tests.secrecy import cards_named, may_know
from tests.tables import Keys, Seat, in_a_loop, play_out, sensible_move
from ui.server.workers import Busy
from ui.study.drill import Asking, Drill, Searching
from ui.study.editing import for_editing, tapped
from ui.study.puzzle_book import PuzzleBook
from ui.table.commands import Act
from ui.table.mode import Mode
from ui.text import translator

DAY = daily.Day(date(2027, 1, 2), "secret")


class Workers:
    """In this process. It plays nothing out: `holds` is the outcome."""

    holds, busy, _find = True, False, staticmethod(cache(find))

    def place_in(self, queue):
        if self.busy:
            raise Busy("Try again")
        return nullcontext()

    async def run(self, priority, work, *arguments):
        return Margins(holds=self.holds) if work is play_further else self._find(*arguments)


async def drilling(keys, theme=None, workers=None, rules=STANDARD):
    page = Seat.without_a_table(keys)
    page.choose(rules)
    drill = Drill(
        translator("en"), page, PuzzleBook(workers or Workers()), theme, page.dispatcher, page.screens.append
    )
    await drill.go_on(0)
    return drill, page


async def answer(drill, page, right):
    puzzle = drill.state.puzzle
    await page.dispatcher.run(
        Act(right_moves(gin.analyse(puzzle.view))[0] if right else puzzle.lure, position=drill.position)
    )
    await drill.go_on(drill.position)
    return puzzle


def with_a_blunder():
    keys = Keys()
    keys.texts[COMPUTER] = gin.dumps(noting(thrown_gin(), level="hard"))
    return keys


@in_a_loop
async def test_an_own_mistake_comes_first_and_returns_until_it_is_got_right():
    keys = with_a_blunder()
    drill, page = await drilling(keys, Theme.KNOCK)
    assert page.notice == "From your games: Knock or wait?" and "badges" not in page.board
    own = await answer(drill, page, right=False)
    assert "✗ Not quite. This one will come back." in [screen.news for screen in page.screens]
    others = [await answer(drill, page, right=True) for _ in range(3)]
    assert own.hand.moves not in [one.hand.moves for one in others]
    drill, page = await drilling(keys, Theme.KNOCK)  # as after a reload
    assert page.notice == "Once more: Knock or wait?" and drill.state.puzzle.view == own.view
    await answer(drill, page, right=True)
    assert drill.study.progress(Theme.KNOCK)[:2] == (4, (False, True, True, True, True))
    assert (
        "discard 4S" not in [one.played for one in drill.study.mistakes]
        and max(costs[3] for costs in drill.study.hands.values()) > 100
    )


@in_a_loop
async def test_the_history_is_searched_once_and_a_mistake_that_does_not_hold_is_dropped():
    keys, workers = Keys(), Workers()
    await keys.device().ledger.file(filing_of(noting(thrown_gin(), level="hard"), 1))
    drill, _ = await drilling(keys)
    assert drill.state.number is None

    async def fails(puzzle, progress):
        return False

    page = Seat.without_a_table(keys)
    book = PuzzleBook(workers)
    book.holds = fails
    drill = Drill(translator("en"), page, book, None, page.dispatcher, page.screens.append)
    await drill.go_on(0)
    assert (
        drill.state.number == 0
        and drill.study.closed
        and not drill.study.mistakes
        and (await study.DOCUMENT.update(keys.device())).matches
    )


@in_a_loop
async def test_a_puzzle_survives_a_reload_shows_no_hidden_card_and_takes_one_legal_answer():
    keys = Keys()
    (drill, page), (again, _) = await drilling(keys, Theme.PILE), await drilling(keys, Theme.PILE)
    puzzle, position = drill.state.puzzle, drill.position
    assert again.state.puzzle == puzzle
    assert cards_named(json.dumps(page.board, ensure_ascii=False)) <= may_know(puzzle.hand, puzzle.hand.turn)
    with pytest.raises(gin.IllegalMove):
        await page.dispatcher.run(Act(gin.Move.parse("knock"), position=position))
    await drill.go_on(position)
    for _ in range(2):
        await page.dispatcher.run(Act(puzzle.lure, position=position))
    assert (
        len(drill.study.answers) == 1
        and page.screen.panel.reason
        and set(page.board["badges"]) == {"pile", "stock"}
    )
    position = drill.position
    for _ in range(2):
        await drill.go_on(position)
    assert drill.state.number == 1


@in_a_loop
async def test_trouble_is_named_and_damaged_progress_is_left_alone():
    keys, workers = Keys(), Workers()
    workers.busy = await keys.device().swap(study.DOCUMENT.key, 0, 0, '{"format": 2}')
    drill, page = await drilling(keys, Theme.PILE, workers=workers)
    assert isinstance(drill.state, Searching) and page.screen.status == "Try again"
    workers.busy = False
    await drill.go_on(drill.position)
    await answer(drill, page, right=True)
    assert isinstance(drill.state, Asking) and drill.state.number == 1
    assert len(page.complaints) == 1 and (await page.device.read(study.DOCUMENT.key)).text == '{"format": 2}'
    _, page = await drilling(Keys(), Theme.KNOCK, rules=PRESETS["straight"])
    assert "only gin ends a hand" in page.screen.status


async def at_the_daily(keys, number=1, day=DAY, rules=STANDARD, now=lambda: datetime(2027, 1, 2, tzinfo=UTC)):
    store = days.DailyStore(keys.device(), day.date, number, day.match(number, rules), 7, now)
    await store.load()
    return await Seat(store, Mode(one_hand=True), keys=keys).settle()


@in_a_loop
async def test_a_daily_deal_goes_on_after_a_reload_in_one_tab_at_a_time_and_counts_once():
    keys = Keys()
    first, second = await at_the_daily(keys), await at_the_daily(keys)
    await first.do(sensible_move(first.board))
    with pytest.raises(Stale):
        await second.do("take" if first.match.hand.moves[0].action == "pass" else "pass")
    assert second.match == first.match == (await at_the_daily(keys)).match
    assert DAY.deal(1).text not in (await first.device.read(days.DOCUMENT.key)).text
    await play_out(first, hand_only=True)
    assert first.buttons == {"next hand", "review"} and (await at_the_daily(keys)).match == first.match
    assert (await days.DOCUMENT.update(first.device)).days[DAY.date].results == (
        (daily.points_of(first.match), 7),
    )


@in_a_loop
async def test_a_daily_deal_can_be_played_without_cookies_and_says_so():
    keys = Keys()
    keys.cookies = {}
    player = await at_the_daily(keys, 2, rules=PRESETS["eleven"])
    await play_out(player, hand_only=True)
    assert "blocks cookies" in player.notice and not player.device.player.id


def test_a_streak_counts_complete_days_up_to_today_or_yesterday():
    whole, part = (days.Played(rules="standard", results=[(1, 2)] * count) for count in (3, 2))
    results = days.Days(
        format=1,
        days={DAY.date - timedelta(ago): one for ago, one in enumerate([part, whole, whole, part, whole])},
    )
    assert [results.streak(DAY.date + timedelta(later)) for later in (-1, 0, 1)] == [2, 2, 0]


def test_a_day_that_was_begun_can_be_finished_just_after_midnight_and_no_other_can_be_asked_for():
    begun = days.Days(format=1, days={DAY.date: days.Played(rules="standard")})
    soon, late = (datetime(2027, 1, 3, hour, 30, tzinfo=UTC) for hour in (1, 2))
    assert begun.to_play(soon, "2027-01-02") == DAY.date
    others = (
        begun.to_play(late, "2027-01-02"),
        begun.to_play(soon, "2027-01-04"),
        days.Days(format=1).to_play(soon, "2027-01-02"),
    )
    assert set(others) == {date(2027, 1, 3)}


def test_a_tapped_card_moves_to_the_chosen_place_or_back_into_the_pack():
    typed = tapped(Typed("10h k♠ oops", "7C"), card("TH"), "pile")
    assert typed[:3] == ("KS oops", "7C TH", "")
    assert tapped(typed, card("7C"), "pile").pile == "TH"
    with pytest.raises(Refusal, match="hand is full"):
        tapped(Typed.of(OPENING.play("take").view(1)), card("AS"), "hand")
    assert (
        for_editing(Typed.of(OPENING.view(1))).stock == ""
        and for_editing(Typed.of(OPENING.view(1))._replace(stock="9")).stock == "9"
    )


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"stock": "many"}, "stock as a number, not 'many'"),
        ({"stock": "9" * 5000}, "stock as a number"),
        ({"score": "40"}, "two numbers"),
        ({"rules": "poker"}, "in the rules"),
        ({"rules": '{"target": 0}'}, "in the rules"),
        ({"pile": "KS " * 500}, "more text than 52 cards"),
    ],
)
def test_a_bad_field_is_named(changes, cause):
    with pytest.raises(PositionError, match=cause):
        Typed.of(OPENING.view(1))._replace(**changes).position()
