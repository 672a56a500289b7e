"""What a ledger's rows add up to, and when two rows are one match."""

from dataclasses import replace

import pytest

from gin.core.header import Origin
from gin.core.result import OnlineSeat
from gin.players import tallies
from gin.players.career import career_of
from gin.players.finished import ME, FinishedMatch, Kind, Side, filing_of
from gin.players.milestones import Milestone, Reached, reached
from gin.players.people import Naming, People
from gin.players.placing import placed
from tests.matches import KNOCKED, noting, whole_match
from tests.positions import house_match


def against(level="easy", lead=10, gins=0, undercuts=0, **facts):
    sides = Side(ME, "", 150 + lead, 150 + lead, gins, undercuts), Side(level, "", 150, 150)
    return FinishedMatch("a", 0, Kind.COMPUTER, sides, 1 if lead > 0 else 2, hands=8, **facts)


WON, LOST = against(), against(lead=-10)


def in_turn(matches):
    return [match._replace(finished=when) for when, match in enumerate(matches, 1)]


def after(*matches):
    return reached(in_turn(matches))


@pytest.mark.parametrize(
    ("milestone", "short", "last"),
    [
        ("win", [LOST], WON),
        ("gin", [WON], against(lead=-10, gins=1)),
        ("undercut", [WON], against(lead=-10, undercuts=1)),
        *(
            (level, [WON, against(lead=-10, level=level)], against(level=level))
            for level in ("medium", "hard", "expert")
        ),
        ("gins", [against(gins=2)] * 2, against(gins=3)),
        ("runaway", [against(lead=99), against(lead=-120)], against(lead=100)),
        ("streak", [*[WON] * 4, LOST, *[WON] * 4], WON),
        ("precision", [WON._replace(accuracy=89.4)], LOST._replace(accuracy=89.6)),
        (
            "rules",
            [WON, WON, WON._replace(rules="quick"), LOST._replace(rules="modern")],
            WON._replace(rules="modern"),
        ),
        ("regular", [LOST] * 49, LOST),
    ],
)
def test_a_milestone_is_dated_by_the_match_that_reached_it(milestone, short, last):
    assert after(*short)[milestone].when is None
    assert after(*short, last, last)[milestone].when == len(short) + 1


def test_progress_is_the_best_so_far_and_a_very_short_match_counts_for_nothing():
    assert after(WON, WON, WON, LOST, WON)[Milestone.STREAK] == Reached(3, 5, None)
    assert not any(one.most for one in after(against(level="expert", rules='{"target":10}')).values())


def test_online_matches_count_and_imported_ones_do_not():
    online = filing_of(whole_match(), 5, OnlineSeat(1, "friend", "")).match
    imported = filing_of(noting(whole_match(), level="hard", origin=Origin.IMPORTED.value), 5).match
    assert [reached([one])[Milestone.FIRST_WIN].when for one in (online, imported)] == [5, None]
    assert career_of([imported], People()) == career_of([], People())


def test_a_streak_is_the_latest_run_and_below_zero_for_the_computer():
    for matches, streak in (([WON, LOST, WON, WON], 2), ([WON, LOST, LOST, LOST], -3)):
        assert career_of(matches, People()).by_rules[""]["easy"].streak == streak


def test_statistics_keep_rule_sets_apart_and_go_by_the_winner_not_the_points():
    matches = [
        noting(one, level="hard") for one in (whole_match(), house_match("hollywood"), house_match("mixed"))
    ]
    figures = career_of([filing_of(one, 0).match for one in matches], People()).figures
    assert list(figures) == [match.rules for match in reversed(matches)]
    assert [figures[one.rules]["hard"].win_rate for one in matches] == [one.winner == 1 for one in matches]
    assert career_of([LOST._replace(winner=1)], People()).by_rules[""]["easy"].win_rate == 1


def on_one_device(*played):
    """Each is the two names and the winner's seat."""
    people, matches = People(), []
    for first, second, winner in played:
        points = (110, 40) if winner == 1 else (40, 110)
        sides = Side("", first, points[0], points[0], 1), Side("", second, points[1], points[1])
        people, match = people.seating(FinishedMatch(str(len(matches)), 0, Kind.SAME_DEVICE, sides, winner))
        matches.append(match)
    return people, in_turn(matches)


def tally_of(people, matches, *names):
    return tallies.between(tallies.tallies_of(matches, people), *people.persons(names))


def test_a_pair_is_one_whichever_way_round_they_sit_and_however_they_spell():
    people, matches = on_one_device(("Zo\xeb", "Grace", 1), ("grace", "ZOE\u0308", 1), ("Zo\xeb", "Grace", 2))
    found = tally_of(people, matches, "zoe\u0308", "Grace")
    assert found[1:7] == (("Zo\xeb", "Grace"), (1, 2), (190, 260), (2, 1), -2, (0, 1, 0, -1))
    assert tally_of(people, matches, "Grace", "Zo\xeb").wins == (2, 1) and len(people.guests) == 2


def test_whoever_plays_a_guest_without_a_name_is_one_person_in_either_seat_and_can_take_one():
    people, matches = on_one_device(("Ada", "", 1), ("", "Ada", 1), ("", "", 1), ("Ben", "", 2))
    assert tally_of(people, matches, "Ada", "").wins == (1, 1)
    naming = Naming(people.persons(("Ada", "")), 2, "Kurt")
    people = naming.in_people(people)
    matches = [naming.in_match(people, one) for one in matches]
    assert [one.names for one in tallies.tallies_of(matches, people)] == [
        ("Ben", ""),
        ("", ""),
        ("Ada", "Kurt"),
    ]


def test_a_guest_keeps_every_tally_under_a_new_name_and_the_old_one_is_free_for_someone_else():
    people, matches = on_one_device(("Ada", "Grace", 1), ("Alan", "Ada", 1))
    people = Naming(people.persons(("Ada", "Grace")), 1, "Lovelace").in_people(people)
    assert tally_of(people, matches, "Lovelace", "Alan").wins == (0, 1)
    assert tally_of(people.knowing("Ada"), matches, "Ada", "Grace") is None


def test_a_reset_leaves_only_the_later_matches():
    people, matches = on_one_device(("Ada", "Grace", 1), ("Grace", "Ada", 1))
    people = tallies.reset(people.persons(("Grace", "Ada")), matches[0].finished, matches, people)
    assert tally_of(people, matches[:1], "Ada", "Grace") is None
    assert tally_of(people, matches, "Ada", "Grace").wins == (0, 1)


def test_a_reset_on_one_device_leaves_the_matches_that_another_brings():
    people, matches = on_one_device(("Ada", "Grace", 1), ("Grace", "Ada", 1))
    tablet = tallies.reset(people.persons(("Ada", "Grace")), matches[1].finished, matches[1:], people)
    assert tally_of(people.joined(tablet)[0], matches, "Ada", "Grace").wins == (1, 0)


def test_two_guests_stay_two_where_one_has_taken_the_others_name():
    phone = Naming(People().persons(("Mum", "Ben")), 1, "Eve").in_people(People().knowing("Mum", "Ben"))
    tablet = People().knowing("Mum", "Eve")
    joined, ids = phone.joined(tablet)
    assert [joined.name_of(ids[one]) for one in tablet.persons(("Mum", "Eve"))] == ["Mum", "Eve"]
    assert joined.joined(tablet) == (joined, ids)


def test_online_a_friend_is_their_ids_and_namesakes_stay_apart_until_combined():
    matches = in_turn(
        filing_of(noting(whole_match(), names=["Ada", name]), 0, OnlineSeat(1, ids, "")).match
        for name, ids in (("Grace", "a"), ("Grace", "b"), ("G", "b a"), ("G", "c"))
    )
    later, first = found = tallies.tallies_of(matches, People())
    assert (first.names, first.wins, later.wins) == (("Ada", "G"), (3, 0), (1, 0))
    assert tallies.namesake(found, first) == later
    [both] = tallies.tallies_of(matches, tallies.combined(first, later, People()))
    assert (both.persons, both.wins) == ((ME, "a b c"), (4, 0))


def test_a_match_is_filed_once_and_another_with_its_id_beside_it():
    match = filing_of(whole_match(), 5).match
    another = filing_of(KNOCKED.with_header(replace(whole_match().header, resigned=1)), 6).match
    assert placed(match._replace(finished=9), [match]) == (match, match)
    before, beside = placed(another, [match])
    assert before is None and beside.id.startswith(f"{match.id}-")
    assert placed(another, [match, beside]) == (beside, beside)


def test_a_match_that_was_imported_alone_counts_once_it_comes_as_it_was_played():
    played = filing_of(noting(whole_match(), level="hard"), 5).match
    alone = played._replace(imported=True, finished=9)
    assert placed(played, [alone]).after == placed(alone, [played]).after == played
