"""What is kept of the puzzles and the daily deals."""

from datetime import date

import pytest
from pydantic import ValidationError

from gin.coach import daily
from gin.coach.puzzles import Theme
from gin.core.rules import PRESETS
from storage.documents import days, study
from storage.documents.mistakes import LAST_INSTANT, Mistake
from tests.players import moved, player_with
from tests.positions import DATA
from tests.tables import in_a_loop

FROZEN = {
    study.DOCUMENT.key: (DATA / "formats" / "study-1.json").read_text(),
    days.DOCUMENT.key: (DATA / "formats" / "daily-1.json").read_text(),
}
STUDY, DAYS = study.DOCUMENT.read(FROZEN[study.DOCUMENT.key]), days.DOCUMENT.read(FROZEN[days.DOCUMENT.key])


def test_the_frozen_progress_opens_whole():
    assert STUDY.progress(Theme.PILE) == (2, (True, False, True), 1) and STUDY.served == {"pile": 2}
    assert [costs[3] for costs in STUDY.hands.values()] == [485] and str(
        STUDY.due(None).puzzle().lure
    ) == "discard 4S"
    assert STUDY.mistakes[-1].puzzle().view.rules == PRESETS["hollywood"]
    day = daily.Day(date(2027, 1, 2), "d" * 32)
    played = DAYS.days[day.date]
    assert daily.points_of(played.resumed(day.match(1, PRESETS["quick"]))) == played.results[0][0] == 43
    assert DAYS.streak(day.date) == 1


@in_a_loop
async def test_an_import_adds_to_the_progress_and_brings_no_solved_mistake_back():
    own = STUDY.answered(STUDY.due(None).puzzle(), None, True, 1_799_000_000)
    later = days.Days(format=1, days={date(2027, 1, 3): days.Played(rules="standard", results=[(1, 2)] * 3)})
    texts = {study.DOCUMENT.key: study.DOCUMENT.write(own), days.DOCUMENT.key: days.DOCUMENT.write(later)}
    device = await player_with(FROZEN)
    for items in (texts, FROZEN):
        await device.ledger.take(moved(items).belongings)
        assert (
            len((await days.DOCUMENT.update(device)).days) == 3 and await study.DOCUMENT.update(device) == own
        )


@pytest.mark.parametrize(
    "change",
    [
        {"deck": "AS"},
        {"moves": "take,take"},
        {"played": "pass"},
        {"rules": "poker"},
        {"scores": [100, 0]},
        {"games": []},
    ],
)
def test_a_kept_mistake_that_is_no_position_makes_no_puzzle(change):
    assert Mistake(**STUDY.due(None).model_dump() | change).puzzle() is None


def test_a_number_is_refused_as_damage_or_can_be_counted_on_from():
    with pytest.raises(ValidationError):
        study.Study(format=1, answers=[2**52])
    full = study.Study(format=1, answers=[8 * LAST_INSTANT + 7], served=dict.fromkeys(Theme, 10**6))
    answered = full.answered(STUDY.due(None).puzzle(), 10**6, False, 0)
    assert study.DOCUMENT.read(study.DOCUMENT.write(answered)) == answered


def test_the_moves_of_the_day_being_played_are_kept_whatever_later_days_there_are():
    played = days.Played(rules="standard", moves={"a": "pass"})
    later = days.Days(format=1, days={date(2030, 1, day): played for day in (1, 2)})
    assert later.with_day(date(2027, 1, 2), played).days[date(2027, 1, 2)] == played


def test_the_fullest_progress_stays_within_its_limit():
    long = STUDY.mistakes[0].model_copy(update={"rules": "r" * 400, "moves": "m" * 4000})
    full = STUDY
    for number in range(study.MOST_MISTAKES + 5):
        full = full.merged(
            study.Study(format=1, mistakes=[long.model_copy(update={"deck": f"{number:156}"})])
        )
    many = [f"{number:010}" for number in range(study.MOST_ANSWERS)]
    hands = dict.fromkeys(many[: study.MOST_HANDS], (10**6,) * 4)
    full = full.merged(
        study.Study(
            format=1,
            closed=many,
            hands=hands,
            matches=list(hands),
            answers=range(3 * 10**13, 3 * 10**13 + 2000),
        )
    )
    text = study.DOCUMENT.write(full)
    assert (
        len(text) <= study.DOCUMENT.longest and len(study.DOCUMENT.read(text).mistakes) == study.MOST_MISTAKES
    )
