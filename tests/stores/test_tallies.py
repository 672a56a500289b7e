import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import gin
from gin.core.rules import PRESETS
from gin.core.table import Refusal
from gin.rooms import links as seat_links
from gin.rooms.room import Room, RoomTerms
from gin.rooms.tokens import digest, new_secret
from storage.browser import history, merge, player_id, tallies, totals
from storage.browser.items import Kind
from storage.browser.tallies import Pair
from storage.browser.tally import outline
from storage.browser.totals import figures_of
from storage.store import StoreError
from tests.backups import plan
from tests.matches import filed, whole_match
from tests.positions import DATA, house_match
from tests.tables import Keys, in_a_loop

ADA_GRACE = Pair(("Ada", "Grace"))


def result(number, second_won=False):
    points = (40, 110) if second_won else (110, 40)
    return outline(str(number), points, number)._replace(first_gins=1, second_won=second_won)


def tallied(*matches, start=()):
    for pair, match in matches:
        start = tallies.counted(start, pair, match)
    return start


def sums(known, pair):
    return tallies.sums_of(known, pair)


def test_a_pair_is_one_whichever_way_round_they_sit_and_however_they_spell():
    turned = Pair(("grace", "ADA"))
    known = tallied(
        (ADA_GRACE, result(1)), (turned, result(2)), (ADA_GRACE, result(3, True)), (turned, result(2))
    )
    assert sums(known, ADA_GRACE) == ((1, 2), (190, 260), (2, 1), -2, (0, 1, 0, -1))
    assert sums(known, turned).wins == (2, 1) and len(known) == 1


def test_a_rename_keeps_each_of_the_persons_tallies_and_an_older_backup_adds_nothing():
    before = tallied((ADA_GRACE, result(1)), (Pair(("Alan", "Ada")), result(2)), (Pair(("", "")), result(3)))
    after = tallies.renamed(tallies.renamed(before, ADA_GRACE, 0, "Lovelace"), Pair(("", "")), 1, "Kurt")
    assert [one.names for one in after] == [("Lovelace", "Grace"), ("Alan", "Lovelace"), ("", "Kurt")]
    assert tallies.merged(after, before) == after
    further = tallied((ADA_GRACE, result(4, True)), start=before)
    assert sums(tallies.merged(after, further), Pair(("Lovelace", "Grace"))).wins == (1, 1)


def test_online_a_friend_is_their_id_and_namesakes_stay_apart_until_combined():
    by_name, grace, renamed = (
        Pair(("Ada", name), True, id_) for name, id_ in (("Grace", ""), ("Grace", "a"), ("G", "a"))
    )
    known = tallied((by_name, result(1)), (grace, result(2)), (renamed, result(3)), (ADA_GRACE, result(4)))
    assert [(one.names, one.sums().wins) for one in known] == [
        (("Ada", "G"), (3, 0)),
        (("Ada", "Grace"), (1, 0)),
    ]
    known = tallied((Pair(("Ada", "G"), True, "b"), result(5, True)), start=known)
    assert tallies.namesake(known, known[0]) == known[2] and tallies.namesake(known, known[1]) is None
    both, _ = tallies.combined(known, known[0], known[2])
    assert (both.friends, both.sums().wins) == (("a", "b"), (3, 1))


@settings(max_examples=60)
@given(
    st.lists(
        st.tuples(st.sampled_from(["AB", "BA", "AC"]), st.booleans(), st.sets(st.booleans(), min_size=1)),
        max_size=12,
    )
)
def test_merging_counts_every_match_once_in_either_order(matches):
    numbered = [(Pair(tuple(names)), result(n, won), where) for n, (names, won, where) in enumerate(matches)]
    here, there = (tallied(*[one[:2] for one in numbered if side in one[2]]) for side in (True, False))
    whole = tallied(*[one[:2] for one in numbered])
    for merged in (tallies.merged(here, there), tallies.merged(there, here)):
        assert len(merged) == len(whole) and tallies.merged(merged, there) == merged
        assert all(sums(merged, Pair(one.names)) == one.sums() for one in whole)


def test_ten_years_of_three_matches_an_evening_take_twenty_characters_each():
    tally = tallies.of_one(ADA_GRACE, result(0)).holding(result(n) for n in range(10_950))
    text = tallies.write((tally,))
    assert len(text) < 20 * 10_950 + 100 and tallies.read(text)[0].sums().streak == 10_950


def test_the_frozen_tallies_and_person_open_whole():
    local, online = tallies.read((DATA / "formats" / "tallies-1.json").read_text())
    assert (local.names, local.sums()[:4]) == (("Ada", "Grace"), ((1, 2), (190, 260), (3, 0), -2))
    assert (online.friends, online.played[0].finished) == (("0123456789abcdef",), 1798000003)
    assert (
        player_id.PlayerId.model_validate_json((DATA / "formats" / "person-1.json").read_text()).id
        == "7" * 32
    )


@pytest.mark.parametrize(
    "text", ["{", '{"format":2,"pairs":[]}', '{"format":1,"pairs":[{"names":["",""],"matches":"AAAA"}]}']
)
@in_a_loop
async def test_unreadable_tallies_are_left_alone_and_a_backup_repairs_only_damaged_ones(text):
    keys, good = Keys(), tallies.write(tallied((ADA_GRACE, result(1))))
    keys.texts[tallies.KEY] = text
    with pytest.raises(StoreError, match="damaged or from a newer"):
        await tallies.update(keys, lambda known: tallied((ADA_GRACE, result(2)), start=known))
    changes = plan({tallies.KEY: good}, keys.texts).harmless
    assert keys.texts == {tallies.KEY: text}
    assert list(changes.texts.values()) == ([] if '"format":2' in text else [good, text])
    assert bool(changes.unmerged) == (not changes.texts)


def test_an_import_adds_to_the_tallies_and_never_replaces_them_or_the_person():
    own, other = (tallies.write(tallied((ADA_GRACE, result(1)), (ADA_GRACE, result(n)))) for n in (2, 3))
    me, them = (json.dumps({"format": 1, "id": digit * 32}) for digit in "12")
    planned = plan({tallies.KEY: other, player_id.KEY: them}, {tallies.KEY: own, player_id.KEY: me})
    assert planned == merge.Plan(planned.harmless, None, 0) and planned.harmless.added == {Kind.TALLIES: 1}
    assert sums(tallies.read(planned.harmless.texts.pop(tallies.KEY)), ADA_GRACE).wins == (3, 0)
    assert planned.harmless.texts == {}


@in_a_loop
async def test_a_person_stays_the_same_in_each_room_and_moves_with_their_seat():
    phone, laptop = Keys(), Keys()
    own = await player_id.own_id(phone, "")
    room = Room.open(new_secret(), digest("1"), "").joined(digest("2"), "").introduced(digest("2"), own)
    room = seat_links.offered(room, "2", False, 0)
    moved = seat_links.used(room, seat_links.link(room, "2", False).token, digest("3"), 0)
    assert (
        await player_id.own_id(laptop, moved.seats[1].player_id) == await player_id.own_id(phone, "") == own
    )
    assert moved.player_ids == room.player_ids and room.player_ids[1] not in own


def test_a_guest_joins_only_under_the_rules_that_they_read_and_those_then_stay():
    room = Room.open(new_secret(), digest("1"), "Ada", PRESETS["quick"]).under(
        digest("1"), PRESETS["straight"]
    )
    with pytest.raises(Refusal, match="rules have just changed"):
        room.joined(digest("2"), "", RoomTerms(PRESETS["quick"]))
    with pytest.raises(Refusal, match="rules have just changed"):
        room.joined(digest("2"), "", RoomTerms(PRESETS["straight"], relaxed=True))
    room = room.joined(digest("2"), "", RoomTerms(PRESETS["straight"]))
    with pytest.raises(Refusal, match="keeps its rules"):
        room.under(digest("1"), PRESETS["quick"])
    assert room.names == ("Ada", "")


def test_statistics_keep_rule_sets_apart_and_go_by_the_winner_not_the_points():
    matches = (whole_match(), house_match("hollywood"), house_match("mixed"))
    texts = dict(filed(match, "computer", "hard", when) for when, match in enumerate(matches))
    entries = {key: history.Entry.read(text) for key, text in texts.items()}
    assert all(history.checked(text)[0] == text for text in texts.values())
    pruned = totals.read(totals.write(totals.lines_of(entries)))
    for lines in (totals.lifetime(entries, {}), totals.lifetime({}, pruned)):
        figures = figures_of(lines)
        assert list(figures) == [match.rules for match in reversed(matches)]
        assert [figures[one.rules]["hard"].win_rate for one in matches] == [
            one.winner == 1 for one in matches
        ]
    fewer_points = totals.Line(0, "hard", -30, 9, 0, 0, None, "hollywood", True)
    assert figures_of([fewer_points])[gin.Rules.preset("hollywood")]["hard"].win_rate == 1
