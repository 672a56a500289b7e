import random
from contextlib import suppress
from functools import partial

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gin.club import membership, seating, tables
from gin.club.change import Change
from gin.club.club import NotAllowed
from gin.club.ladder import ladder, last_matches, record_of
from gin.club.member import Role
from gin.club.ratings import NEW, RANKED_FROM, line_of, ratings_of, with_result
from gin.club.result import State
from gin.core.consent import Matter, Offer
from gin.core.names import folded
from gin.core.table import Refusal
from gin.rooms.seat import Loss
from tests.clubs import ADA, BEN, CYRUS, DORA, NOW, OLGA, club_of, key, won

EVERYONE = range(1, 8)


@st.composite
def histories(draw):
    pairs = st.lists(st.sampled_from(EVERYONE), min_size=2, max_size=2, unique=True)
    facts = st.tuples(
        pairs, st.integers(1, 9), st.sampled_from([1, 50, 100, 500]), st.booleans(), st.sampled_from(State)
    )
    return [
        won(
            number,
            *pair,
            NOW + day,
            target,
            rated=rated or number % 2,
            state=state if number % 3 == 0 else State.COUNTED,
        )
        for number, (pair, day, target, rated, state) in enumerate(draw(st.lists(facts, max_size=40)))
    ]


@given(histories(), st.randoms())
def test_ratings_follow_from_the_dates_whatever_the_order_of_entry(results, rng):
    expected, ratings, entered = ratings_of(results), {}, []
    for result in rng.sample(results, len(results)):
        entered.append(result)
        ratings = ratings_of(entered) if (after := with_result(ratings, result)) is None else after
    assert (
        ratings == expected == ratings_of(one for one in results if one.rated and one.state is State.COUNTED)
    )
    for member, rating in ratings.items():
        assert line_of(member, results)[-1][1] == rating.value


@given(histories(), st.permutations(EVERYONE))
def test_a_win_raises_a_rating_a_longer_match_counts_more_and_nobody_else_is_touched(results, order):
    (winner, loser, *others), before = order, ratings_of(results)
    short, long = (ratings_of([*results, won(99, winner, loser, target=target)]) for target in (50, 100))
    assert before.get(winner, NEW).value < short[winner].value < long[winner].value
    assert before.get(loser, NEW).value > short[loser].value > long[loser].value
    assert all(long.get(other) == before.get(other) for other in others)


def test_the_ladder_ranks_only_those_with_enough_matches_and_equal_ratings_share_a_place():
    results = [
        won(2 * n + k, *pair)
        for n in range(RANKED_FROM)
        for k, pair in enumerate([(ADA, BEN), (CYRUS, DORA)])
    ]
    rows = ladder(club_of(6), ratings_of([*results, won(30, OLGA, 6, target=5000)]), {}, NOW)
    places = [(1, "Ada"), (1, "Cyrus"), (3, "Ben"), (3, "Dora"), (0, "Olga"), (0, "Emil")]
    assert [(row.place, row.name) for row in rows] == places and rows[4].rating > rows[0].rating


def test_a_member_with_no_match_in_a_year_keeps_their_rating_and_leaves_the_ranking_until_they_play():
    results, later = [won(n, ADA, BEN) for n in range(RANKED_FROM)], NOW + 366 * 24 * 3600
    friendly, forfeit = won(8, BEN, CYRUS, later, rated=False), won(9, ADA, CYRUS, later, 0, rated=False)
    rows = ladder(club_of(3), ratings_of(results), last_matches([*results, friendly, forfeit]), later)
    assert [(row.place, row.name, row.is_resting) for row in rows[:2]] == [
        (1, "Ben", False),
        (0, "Ada", True),
    ]
    assert rows[1].rating == ladder(club_of(3), ratings_of(results), last_matches(results), NOW)[0].rating


def test_removing_a_member_renews_an_open_invitation_and_leaving_does_not():
    club = club_of()
    assert membership.left(club, key(ADA), ADA).invitation == club.invitation
    assert membership.left(club, key(OLGA), ADA).invitation not in ("", club.invitation)
    assert not membership.left(membership.with_invitation(club, key(OLGA), ""), key(OLGA), ADA).invitation


def test_whoever_says_that_they_are_a_member_is_one_only_once_an_organiser_confirms_it():
    club = membership.claimed(plain := club_of(), "new", ADA, plain.invitation)
    assert not club.holder("new") and club.member(key(ADA))
    with pytest.raises(Refusal, match="Someone else says"):
        membership.claimed(club, "other", ADA, club.invitation)
    assert membership.claim_answered(club, key(OLGA), ADA, "other", True) is club
    declined = membership.claim_answered(club, key(OLGA), ADA, "new", False)
    assert not membership.claim_answered(declined, key(OLGA), ADA, "new", True).holder("new")
    confirmed = membership.claim_answered(club, key(OLGA), ADA, "new", True)
    assert confirmed.member("new").number == ADA and len(confirmed.members) == 4 and not confirmed.claimed


def test_a_record_counts_friendly_matches_and_no_void_one():
    results = [
        won(1, ADA, BEN),
        won(2, BEN, ADA, rated=False),
        won(3, ADA, CYRUS),
        won(4, CYRUS, ADA, state=State.VOID),
    ]
    assert record_of(ADA, results) == {BEN: (1, 1), CYRUS: (1, 0)}


@pytest.mark.parametrize("name", ["ZOË", "zoe\u0308", "Ｚｏë", "Zo\u200dë", "  Zoë "])
def test_a_name_is_taken_whatever_its_case_or_form(name):
    club = membership.joined(club_of(), "one", "Zoë", None)
    with pytest.raises(Refusal, match="already has a member"):
        membership.joined(club, "two", name, None)
    assert membership.added(club, key(OLGA), [name, "", "Yan", "yan\r"]).present[-2:][0].name == "Zoë"


def test_joining_takes_the_current_invitation_and_twice_makes_one_member():
    club = club_of()
    once = membership.joined(club, "new", "Zoe", club.invitation)
    assert membership.joined(once, "new", "Zoe", club.invitation) is once
    for token, tried in (("f" * 32, club.invitation), ("", club.invitation), ("", ""), ("f" * 32, "é")):
        with pytest.raises(NotAllowed, match="no longer works"):
            membership.joined(membership.with_invitation(club, key(OLGA), token), "new", "Zoe", tried)


def test_someone_who_left_comes_back_as_themselves_and_someone_removed_does_not():
    club = membership.left(membership.left(club_of(), key(ADA), ADA), key(OLGA), BEN)
    assert membership.joined(club, key(ADA), "Ada", club.invitation).member(key(ADA)).number == ADA
    with pytest.raises(NotAllowed, match="removed"):
        membership.joined(club, key(BEN), "Ben", club.invitation)
    assert membership.unnamed(club, key(BEN), BEN).members[BEN].name == ""


def test_a_full_club_refuses_at_once():
    club = club_of(membership.MOST_MEMBERS - 1)
    with pytest.raises(Refusal, match="members at most"):
        membership.added(club, key(OLGA), ["One", "Two"])


def test_the_queue_seats_me_with_whoever_has_looked_longest_is_here_and_plays_with_me():
    club = seating.refusing(club_of(6), key(BEN), 6, True)
    for number in (ADA, BEN, CYRUS, DORA):
        club = seating.looking(club, key(number), (), NOW + number).club
    change = seating.looking(club, key(6), {BEN, 6}, NOW + 9)
    assert not change.tables
    [table] = seating.looking(club, key(6), {CYRUS, 6}, NOW + 9).tables
    assert table.names == ("Cyrus", "Emil")
    assert seating.matched(club, EVERYONE, NOW + 9).tables[0].names == ("Ada", "Ben")
    assert not seating.matched(club, EVERYONE, NOW + 3600).tables


def test_a_refused_challenger_sees_what_anyone_would():
    plain = club_of()
    refusing = seating.refusing(plain, key(BEN), ADA, True)
    sent = [
        seating.challenged(club, key(ADA), BEN, False, False, EVERYONE, NOW).club
        for club in (plain, refusing)
    ]
    assert sent[0].members[ADA] == sent[1].members[ADA]
    assert [len(seating.to_answer(club, club.members[BEN], NOW)) for club in sent] == [1, 0]


def test_a_challenge_is_accepted_as_shown_and_only_while_it_is_open():
    club = seating.challenged(club_of(), key(ADA), BEN, False, True, EVERYONE, NOW).club
    accept = partial(seating.accepted, key=key(BEN), by=ADA, terms=(False, True, 0), here=EVERYONE, now=NOW)
    assert accept(club).tables[0].friendly
    assert seating.challenged(club, key(BEN), ADA, False, True, EVERYONE, NOW).tables, "crossed ones meet"
    for closed in (
        partial(accept, club, now=NOW + 60 * seating.CHALLENGE_MINUTES),
        partial(accept, club, terms=(False, False, 0)),
        partial(accept, club, here={BEN}),
        partial(accept, accept(club).club),
        partial(accept, seating.declined(club, key(BEN), ADA)),
        partial(accept, seating.withdrawn(club, key(ADA), BEN)),
        partial(accept, membership.left(club, key(ADA), ADA)),
    ):
        with pytest.raises(Refusal):
            closed()


@pytest.mark.parametrize("seed", range(30))
def test_whatever_members_do_the_club_stays_sound(seed):
    rng, club, now, waiting = random.Random(seed), club_of(7), NOW, {}
    for step in range(150):
        own, other = (rng.choice([*club.members.values()]) for _ in range(2))
        now, flag, here = now + rng.choice([1, 5, 200]), rng.random() < 0.5, set(rng.sample(EVERYONE, 5))
        name = rng.choice(["ada", "BEN", "Zoë", "zoe\u0308", ""])
        command, *facts = rng.choice(
            [
                *[(seating.looking, here, now)] * 3,
                *[(seating.challenged, other.number, flag, False, here, now)] * 3,
                *[(seating.accepted, other.number, (flag, False, 0), here, now)] * 3,
                (seating.seated_by_organiser, other.number, rng.choice(EVERYONE), flag, now),
                (seating.arrived, own.called_to),
                (seating.refusing, other.number, flag),
                (membership.joined, name, None),
                (membership.renamed, other.number, name),
                (membership.with_role, other.number, flag),
                (membership.renewed, other.number, f"{step:064}"),
                (membership.left, other.number),
                (membership.unnamed, other.number),
            ]
        )
        with suppress(Refusal):
            made = command(club, own.key_hash, *facts)
            club, opened, *_ = made if isinstance(made, Change) else Change(made)
            for room in opened:
                first, second = pair = [club.members[seat.member] for seat in room.seats]
                assert first.belongs and second.belongs and first is not second
                assert command is seating.seated_by_organiser or first.plays_with(second)
                assert command is not seating.looking or {first.number, second.number} <= here
                for one in pair if not room.relaxed else ():
                    assert waiting.get(one.number, 0) <= now, "seated at two new tables"
                    waiting[one.number] = one.called_until
        waiting = {number: until for number, until in waiting.items() if club.members[number].called_to}
        names = [folded(one.name) for one in club.present]
        assert all(names) and len(set(names)) == len(names)
        assert any(one.organises for one in club.present)
        assert len({one.key_hash for one in club.members.values()}) == len(club.members)


def table_after(change):
    club = club_of()
    room = tables.new_table(club, club.members[ADA], club.members[BEN], NOW, False, False)
    return room, tables.following(room, club.members[ADA], change(club).members[ADA])


@pytest.mark.parametrize(("by", "loss"), [(ADA, Loss.MOVED), (OLGA, Loss.GIVEN)])
def test_a_link_that_an_organiser_renews_has_the_hand_dealt_again(by, loss):
    before, after = table_after(lambda club: membership.renewed(club, key(by), ADA, "f" * 64))
    assert (after.seat_of("f" * 64), after.seat_of(key(ADA)), after.loss_of(key(ADA))) == (1, None, loss)
    assert (after.table.match.hand.deal != before.table.match.hand.deal) == (by == OLGA)


def test_a_table_follows_its_members():
    assert table_after(lambda club: membership.left(club, key(OLGA), ADA))[1].seats[0].has_left
    assert table_after(lambda club: membership.renamed(club, key(ADA), ADA, "Adah"))[1].names[0] == "Adah"
    before, after = table_after(lambda club: membership.watchable(club, key(ADA), False))
    assert before.watch and not after.watch


def test_a_match_is_friendly_only_once_both_agree():
    room, _ = table_after(lambda club: club)
    room = room.wished(key(ADA), Offer(Matter.FRIENDLY))
    assert not room.friendly and room.wished(key(BEN), Offer(Matter.FRIENDLY)).friendly


def test_the_last_organiser_cannot_go():
    for going in (membership.left, partial(membership.with_role, organises=False)):
        with pytest.raises(Refusal, match="needs an organiser"):
            going(club_of(), key(OLGA), OLGA)
    club = membership.with_role(club_of(), key(OLGA), ADA, True)
    assert membership.left(club, key(OLGA), OLGA).members[OLGA].role is Role.LEFT


def test_ratings_follow_the_formula_of_fibs():
    """Worked by hand: 20 × √5 × ½ = 22.36, then 19.8 × √5 × 0.52875 = 23.41."""
    ratings = ratings_of([won(1, ADA, BEN), won(2, BEN, ADA)])
    assert ratings[ADA].value == pytest.approx(1500 + 22.36 - 23.41, abs=0.01)
