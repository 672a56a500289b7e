"""What earlier versions kept in a browser reads the same in the ledger."""

import json
from itertools import chain

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import gin
from gin.core.rules import STANDARD
from gin.players.career import Statistics
from gin.players.finished import ME, Kind
from gin.rooms.tokens import public_id
from storage.documents import days, grades, study
from tests.backups import (
    HISTORY,
    TALLIES,
    TOTALS,
    filed,
    finished_matches,
    keen_players_browser,
    tallied,
    tallies,
    tally,
)
from tests.matches import OPENING, noting, whole_match
from tests.players import moved, new_device, player_with
from tests.positions import DATA
from tests.tables import in_a_loop
from ui.my_game.reports import reports_of

FORMATS = DATA / "formats"
FROZEN = {
    f"gin-rummy:{name}": (FORMATS / f"{name}-1.json").read_text()
    for name in ("totals", "tallies", "person", "study", "daily", "grades")
}
[(MATCH, ENTRY)] = finished_matches(1, kind="computer", level="hard").items()


def altered(text, **changes):
    return json.dumps(json.loads(text) | changes)


async def figures_of(device, name):
    """In the form of keen-player.json."""
    ledger = device.ledger
    career, reports = (
        await ledger.career(),
        reports_of(await ledger.matches(), await ledger.people(), {}, name),
    )
    found = {
        "statistics": list(career.by_rules.items()),
        "tallies": sorted(
            [one.names, one.wins, one.points, one.gins, one.streak, one.leads] for one in career.tallies
        ),
        "milestones": {
            one.name: one.milestones for one in reports.people if one.name in ("", "Guest 2", "Guest 8")
        },
    }
    return json.loads(json.dumps(found))


@in_a_loop
async def test_a_keen_players_figures_are_those_that_5d64249_showed_however_often_they_move(rooms):
    """keen-player.json is what that release made of the same browser."""
    expected = json.loads((FORMATS / "keen-player.json").read_text())
    own = expected["milestones"][""]
    own["medium"] = min(
        own["medium"], own["hard"], own["expert"]
    )  # a win now counts for the easier levels too
    belongings, read = moved(keen_players_browser())
    device = new_device(rooms)
    await device.ledger.take(belongings._replace(batches=belongings.batches[::2]))  # as if interrupted
    assert len(read) == 202 and 0 < await device.ledger.take(belongings) < 6000
    assert await device.ledger.count() == belongings.matches == 6000
    for _ in range(2):  # the second time from the sums that were kept
        assert await figures_of(device, "Ada") == expected


@in_a_loop
async def test_the_frozen_samples_open_whole():
    items = FROZEN | json.loads((FORMATS / "backup-1.json").read_text())["items"]
    device = await player_with(items)
    career = await device.ledger.career()
    online, local = career.tallies
    assert local[1:6] == (("Ada", "Grace"), (1, 2), (190, 260), (3, 0), -2)
    assert (online.persons, int(online.latest)) == ((ME, "0123456789abcdef"), 1798000003)
    assert public_id("7" * 32) in device.player.known_as.split()
    assert 71.5 in [one.accuracy for one in await device.ledger.matches()]
    for document in (study.DOCUMENT, days.DOCUMENT, grades.DOCUMENT):
        assert await document.update(device) == document.read(FROZEN[document.key])
    [kept] = [key.removeprefix(HISTORY) for key in items if key.startswith(HISTORY)]
    assert (await device.ledger.replay(kept))[1].hands == gin.loads(
        json.loads(items[HISTORY + kept])["record"]
    ).hands
    only_totals = await (await player_with({TOTALS: FROZEN[TOTALS]})).ledger.career()
    assert only_totals.figures[STANDARD]["hard"] == Statistics(2, 1, -1, -1.0, 1, 3)


@pytest.mark.parametrize(
    ("key", "text"),
    [
        (MATCH, ENTRY[:-9]),
        (MATCH, ENTRY.replace("draw", "pass")),
        (MATCH, altered(ENTRY, record=gin.dumps(OPENING))),
        (MATCH, altered(ENTRY, finished="soon")),
        (MATCH, altered(ENTRY, format=2)),
        (TALLIES, '{"format":1,"pairs":[{"names":["",""],"matches":"AAAA"}]}'),
        ("gin-rummy:room:" + "a" * 32, '{"format": 1, "key": "11"}'),
        *((key, text) for key in FROZEN for text in ("{", "[]", '{"format": 2}')),
    ],
    ids=lambda value: value[10:18],
)
def test_what_cannot_be_read_is_not_moved_and_stops_nothing_else(key, text):
    other = finished_matches(1, first=7)
    assert moved(other | {key: text}).read == list(other)


def shapes_of(number, shape):
    """One match on one device, or against the computer: in the history, or after it has left that."""
    match = noting(whole_match(), id=f"{number:020x}", names=["Ada", "Ben"][:: 1 if number % 4 else -1])
    if number % 2:
        line = {f"{match.header.id}:116:94": [number, "hard", 22, 13, 1, 0, None]}
        return dict([filed(match, "computer", "hard", number)]) if shape else {}, {} if shape else line, []
    points = (116, 94) if number % 4 else (94, 116)
    entry = dict([filed(match, "same-device", when=number)]) if shape else {}
    return entry, {}, [tallied(match.header.id, number, points, second_won=not number % 4)]


@given(st.lists(st.dictionaries(st.integers(1, 8), st.booleans(), min_size=1), min_size=1, max_size=3))
@settings(max_examples=15)
@in_a_loop
async def test_any_series_of_overlapping_backups_counts_each_match_once_and_keeps_every_record(backups):
    device = new_device()
    for backup in backups:
        entries, lines, played = zip(*(shapes_of(*one) for one in sorted(backup.items())), strict=True)
        items = {key: text for entry in entries for key, text in entry.items()}
        items[TOTALS] = json.dumps(
            {"format": 1, "matches": {k: v for line in lines for k, v in line.items()}}
        )
        await device.ledger.take(moved(items | tallies(tally(["Ada", "Ben"], chain(*played)))).belongings)
    numbers, matches = sorted({n for backup in backups for n in backup}), await device.ledger.matches()
    assert [int(one.finished) for one in matches] == numbers
    assert [one.has_cards for one in matches] == [any(backup.get(n) for backup in backups) for n in numbers]
    wins = sum(n % 4 == 2 for n in numbers), sum(n % 4 == 0 for n in numbers)
    found = (await device.ledger.career()).tallies
    assert [dict(zip(one.names, one.wins, strict=True)) for one in found] == (
        [{"Ada": wins[0], "Ben": wins[1]}] if any(wins) else []
    )


@in_a_loop
async def test_a_match_that_was_resigned_in_its_first_hand_loses_its_deck_and_gets_its_side():
    match = noting(OPENING, resigned=2)
    key, entry = filed(match, "online", when=5)
    counted = tally(["", ""], [tallied(match.header.id, 5, (0, 0), second_won=True)], online=True)
    device = await player_with({key: entry} | tallies(counted))
    finished, record, _ = await device.ledger.one(match.header.id)
    assert (finished.kind, finished.seat, finished.is_win) == (Kind.ONLINE, 2, False)
    assert OPENING.hand.deal.text in entry and OPENING.hand.deal.text not in record
