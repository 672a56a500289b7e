import contextlib
import itertools
import json
import pickle
import random
import statistics
from dataclasses import replace

import numpy as np
import pytest
from pydantic import TypeAdapter

import gin
from gin.arena.playing import BUILT_IN, built_in
from gin.coach import decisions, grade, hint
from gin.computer.certain import surely_wins
from gin.computer.expert import network
from gin.computer.expert.sampling import sampled_hands
from gin.core.cards import Cards
from gin.core.deal import Deal
from gin.core.header import Header
from gin.core.moves import _BY_TEXT, BIG_GIN
from gin.core.pad import Pad, PadHand
from gin.core.record import continuation, summary
from gin.core.rules import PRESETS, SETTINGS, STANDARD, changed, lacks_for, parse_rules, rules_text
from gin.core.score_sheet import Game, Standing, at_the_start, credited, match_winner, points_to_win, reckon
from storage.documents.fields import RulesText
from tests.matches import GIN_READY, OPENING
from tests.positions import DATA, cases, drawn_rules, house_edge, random_match, reshuffled


@pytest.mark.parametrize("case", cases("house-matches"), ids=lambda case: case["preset"])
def test_worked_matches(case):
    match = gin.loads(json.dumps(case["record"]))
    assert summary(match) == case["expected"]
    assert case["preset"] == "mixed" or match.rules == gin.Rules.preset(case["preset"])
    assert json.loads(gin.dumps(match)) == case["record"]


@pytest.mark.parametrize("case", cases("further-rules"))
def test_worked_matches_under_the_further_rules(case):
    match = gin.loads(json.dumps(case["record"]))
    assert summary(match) == case["expected"] and gin.loads(gin.dumps(match)) == match
    pad = Pad("", match.rules)
    for hand in match.finished_hands:
        deciding, knocker, spreads = (
            hand.knock_card or hand.deal.deck[20],
            hand.result.knocker,
            hand.result.spreads,
        )
        counts = (spreads[knocker - 1].deadwood, spreads[2 - knocker].deadwood) if knocker else (0, 0)
        pad = pad.added(
            PadHand(knocker, *counts, hand.result.outcome == "big gin", deciding.value, deciding.suit == 0), 0
        )
    assert pad.standing == (match.scores, match.games)


def test_a_head_start_is_a_list_or_a_tuple_and_the_longest_rules_fit_the_history():
    assert hash(gin.Rules(head_start=[20, 0])) == hash(gin.Rules(head_start=(20, 0)))
    longest = {
        key: max({*numbers[-1:], *choices} - {getattr(STANDARD, key)}, key=lambda value: len(str(value)))
        for key, (numbers, choices) in SETTINGS.items()
    }
    TypeAdapter(RulesText).validate_python(rules_text(gin.Rules(**longest, head_start=(499, 499))))


def test_the_knock_card_is_seen_by_both_sets_the_stakes_and_is_never_sampled():
    rules = gin.Rules(deal="eleven", knock_limit="upcard", spades_double=True)
    deck = OPENING.hand.deal.deck
    last = gin.cards("4S")
    deal = Deal((*(one for one in deck if one != last), *last))
    match = gin.Match.start(deal, Header("", rules))
    for view in (match.view(1), match.view(2), match.public_view()):
        assert (str(view.knock_card), view.knock_limit, view.doubled) == ("4S", 4, True)
        assert not view.unseen & last
    assert view.knock_card not in gin.opponent_holds(match.view(1))
    for hand in sampled_hands(network.shipped(), match.view(1), 20, np.random.default_rng(0)):
        assert (len(hand.deal.deck), hand.knock_limit, hand.doubled) == (hand.stock, 4, True)
        assert not hand.held[1] & last


@pytest.mark.parametrize("level", ["hard", "expert"])
def test_a_knock_bonus_makes_the_levels_knock_more(level):
    views = (match.view(match.turn) for seed in range(3) for match in random_match(seed) if match.turn)
    able = [view for view in views if any(move.action == "knock" for move in view.legal_moves)]
    usual, paid = (
        sum(
            gin.choose(replace(view, rules=gin.Rules(knock_bonus=n)), level).action == "knock"
            for view in able
        )
        for n in (0, 25)
    )
    assert paid > usual + len(able) / 10


def test_expert_fears_no_tie_that_the_knocker_wins_and_counts_the_bonus_in_a_sure_win():
    view = OPENING.play("take").view(1)
    risks = [
        next(
            one.undercut
            for one in gin.analyse(replace(view, rules=gin.Rules(tie=tie)))
            if one.move.action == "knock"
        )
        for tie in ("undercut", "knocker")
    ]
    assert risks[0] > risks[1]
    log = tuple(
        view.log[0]._replace(seat=2, card=card) for card in gin.cards("KD QC JD 9S 7S TC 5C 4D 8D QH")
    )
    known, shown = replace(view, log=log), +view.hand ^ gin.cards("9C")
    wins = [surely_wins(replace(known, rules=gin.Rules(knock_bonus=n)), shown, 1) for n in (0, 50)]
    assert wins == [False, True]


@pytest.mark.parametrize(
    ("settings", "named"),
    [
        ({"goal": 5}, "goal"),
        ({"hand_size": 7}, "hand_size"),
        ({"cls": 7}, "cls"),
        *[({"target": value}, "target") for value in (0, 501, True, "100", 100.0, None, [100])],
        ({"big_gin_bonus": False}, "big_gin_bonus"),
        ({"knock_limit": 11}, "knock_limit"),
        ({"knock_limit": "ten"}, "knock_limit"),
        ({"hollywood": 1}, "hollywood"),
        ({"shutout": None}, "shutout"),
        ({"ace_gin_only": True}, "ace_gin_only"),
        ({"knock_bonus": 101}, "knock_bonus"),
        ({"tie": "defender"}, "tie"),
        ({"gin_boxes": 5}, "gin_boxes"),
        *[
            ({"head_start": value}, "head_start")
            for value in (5, "12", [5], [0, 100], [-1, 0], [True, 0], [0] * 3)
        ],
    ],
)
def test_a_setting_that_cannot_be_is_refused_by_its_key(settings, named):
    with pytest.raises(ValueError, match=named):
        gin.Rules(**settings)
    record = json.loads(gin.dumps(OPENING)) | {"format": 2, "rules": settings}
    with pytest.raises(gin.RecordError, match=f"^in the rules, .*{named}"):
        gin.loads(json.dumps(record))


def test_presets_and_wrong_arguments():
    assert gin.Rules.preset("standard") == gin.Rules() and len(PRESETS) == 8
    with pytest.raises(ValueError, match=r"texas.*oklahoma"):
        gin.Rules.preset("texas")
    with pytest.raises(TypeError, match=r"gin\.Rules"):
        gin.new_match(rules="oklahoma")


def test_only_house_rules_make_format_2_and_format_1_keeps_rules_without_applying_them():
    record = json.loads(gin.dumps(gin.new_match(random.Random(1), rules=gin.Rules())))
    assert record["format"] == 1 and "rules" not in record
    assert json.loads(gin.dumps(gin.loads(json.dumps(record | {"format": 2, "rules": {}})))) == record
    typed = record | {"format": "2", " Rules": {"Knock_Limit ": "UPCARD"}}
    assert gin.loads(json.dumps(typed)).rules == gin.Rules(knock_limit="upcard")


def test_the_frozen_format_2_record_opens_whole():
    match = gin.loads((DATA / "formats" / "record-2.json").read_bytes())
    assert (match.rules, match.header.names) == (replace(PRESETS["hollywood"], target=120), ("Ada", "Grace"))
    assert json.loads(gin.dumps(match)) == json.loads((DATA / "formats" / "record-2.json").read_text())


@pytest.mark.parametrize(
    ("shutout", "total"), [("none", 260), ("game_bonus", 360), ("points", 370), ("total", 520)]
)
def test_a_shutout(shutout, total):
    rules = gin.Rules(box_bonus=25, game_bonus=100, shutout=shutout)
    assert reckon(rules, Game((110, 0), (2, 0))).totals == (total, 0)
    assert reckon(rules, Game((110, 0), (2, 1))).totals == (260, 25), "a hand won for 0 points prevents it"


def test_hollywood_enters_each_win_in_one_more_game():
    rules = PRESETS["hollywood"]
    standing = at_the_start(rules)
    for points in (25, 18, 36):
        standing = credited(rules, standing, 1, points)
    assert [game.scores for game in standing.games] == [(79, 0), (54, 0), (36, 0)]
    assert (points_to_win(rules, standing, 1), points_to_win(rules, standing, 2)) == (64, None)


@pytest.mark.parametrize("seed", range(40))
def test_the_points_to_win_are_the_least_that_win(seed):
    rng, rules = random.Random(seed), drawn_rules(seed)
    standing = at_the_start(rules)
    while not match_winner(rules, *standing):
        winning = (
            p for p in range(rules.target + 1) if match_winner(rules, *credited(rules, standing, 1, p)) == 1
        )
        assert points_to_win(rules, standing, 1) == next(winning, None)
        standing = credited(rules, standing, rng.choice((1, 2)), rng.randrange(rules.target // 2 + 2))


def test_a_knock_that_wins_a_game_but_not_hollywoods_match_is_no_sure_win():
    view = replace(OPENING.play("take").view(1), scores=(99, 0), rules=PRESETS["hollywood"])
    shown = +view.hand ^ gin.cards("9C")
    junk = replace(
        view,
        log=tuple(
            e._replace(seat=2, card=c) for e in view.log for c in gin.cards("KD QC JD 9S 7S TC 5C 4D 8D QH")
        ),
    )
    assert surely_wins(
        replace(junk, games=(Game((100, 0), (3, 0)),) * 2 + (Game((99, 0), (2, 0)),)), shown, 1
    )
    assert not surely_wins(replace(junk, games=(Game((99, 0), (1, 0)), Game(), Game())), shown, 1)


@pytest.mark.parametrize("seed", range(60))
def test_any_rules_survive_their_text_and_no_offered_change_contradicts_them(seed):
    rules = drawn_rules(seed)
    assert parse_rules(rules_text(rules)) == pickle.loads(pickle.dumps(rules)) == rules
    rules = replace(rules, head_start=(0, 0))
    for key, (numbers, choices) in SETTINGS.items():
        for value in (*numbers[:1], *choices):
            if value and lacks_for(rules, key):
                with pytest.raises(ValueError, match=key):
                    replace(rules, **{key: value})
            else:
                assert getattr(changed(rules, key, value), key) == value


@pytest.mark.parametrize("seed", range(30))
def test_under_drawn_rules_cards_moves_records_and_secrets_hold(seed):
    rules, rng, before = drawn_rules(seed), random.Random(seed), None
    for step, match in enumerate(itertools.islice(random_match(seed, rules), 200)):
        hand = match.hand
        places = [*Cards(hand.held[0]), *Cards(hand.held[1]), *hand.pile, *hand.deal.deck[-hand.stock :]]
        assert len(places) == len(set(places)) == 52
        if step % 20 == 0 or hand.phase in ("last offer", "over"):
            assert gin.loads(text := gin.dumps(match)) == match
            if before:
                cut, tail = continuation(before, match)
                assert gin.dumps(before)[:-cut] + tail == text
            playable = set()
            for move in _BY_TEXT.values():
                with contextlib.suppress(gin.IllegalMove):
                    playable.add(match.play(move) and move)
            assert {*match.view(1).legal_moves, *match.view(2).legal_moves} == playable
            if match.turn:
                assert reshuffled(match, match.turn, rng).view(match.turn) == match.view(match.turn)
        before = match
    assert Standing(match.scores, match.games) == match.standings()[-1]


@pytest.mark.parametrize("seed", range(16))
def test_under_drawn_rules_every_level_and_the_coach_play_legally(seed):
    rng = random.Random(seed)
    match = gin.new_match(rng, replace(drawn_rules(seed), target=500))
    for name in BUILT_IN:
        while match.turn:
            match = match.play(built_in(name).bot(match.view(match.turn), rng))
        if name == "hard":
            made = decisions(match.hand, *match.standings()[-2])
            for decision in made[:2] + made[2:-2:7] + made[-2:]:  # the rules differ most at a hand's two ends
                assert set(gin.move_values(decision.view)) == set(decision.view.legal_moves)
                assert grade(decision).best in decision.view.legal_moves
        match = gin.new_match(rng, match.rules) if match.winner else match.next_hand(rng)


@pytest.mark.parametrize("level", BUILT_IN[:4])
@pytest.mark.parametrize(
    ("case", "back", "expected"),
    [
        ("Big Gin from the stock", 1, "knock"),
        ("Big Gin as dealt", 1, "knock"),
        ("take the fiftieth card and knock", 2, "take"),
        ("take the fiftieth card and knock", 1, "knock KS"),
        ("take the fiftieth card without a knock in reach", 1, "pass"),
    ],
)
def test_every_level_and_the_hint_see_what_the_rules_offer(level, case, back, expected):
    match = house_edge(case, back)
    view = match.view(match.turn)
    assert str(gin.choose(view, level)) == str(hint(view).move) == expected
    assert set(gin.move_values(view)) == set(view.legal_moves)


@pytest.mark.parametrize("level", ["hard", "expert"])
def test_a_gin_that_pays_no_bonus_is_waited_for_less(level):
    def knocks(rules):
        views = (match.view(match.turn) for seed in range(3) for match in random_match(seed) if match.turn)
        able = [view for view in views if any(move.action == "knock" for move in view.legal_moves)]
        return statistics.fmean(
            gin.choose(replace(view, rules=rules), level).action == "knock" for view in able
        )

    without = knocks(gin.Rules(gin_bonus=0, undercut_bonus=0))
    assert without > knocks(STANDARD) + 0.1 and (without > 0.9 or level == "expert")


def test_plain_gin_is_chosen_where_it_pays_more_than_big_gin():
    view = house_edge("Big Gin from the stock", 1).view(1)
    stingy = replace(view, rules=gin.Rules(big_gin_bonus=5))
    move, values = gin.choose(stingy, "expert"), gin.move_values(stingy)
    assert gin.deadwood(view.hand - move.card) == 0 and values[move] > values[BIG_GIN]


@pytest.mark.parametrize("rules", [gin.Rules(fiftieth_card=True), gin.Rules(deal="eleven")], ids=repr)
def test_the_200th_discard_is_the_last_and_is_never_offered(rules):
    match = gin.new_match(random.Random(1), rules)
    while match.turn:
        moves = match.view(match.turn).legal_moves
        match = match.play("take" if gin.Move.parse("take") in moves else moves[0])
    assert sum(move.action == "discard" for move in match.hand.moves) == 200


def test_a_knock_alone_says_that_the_standard_rules_have_no_big_gin():
    with pytest.raises(gin.IllegalMove, match="no Big Gin"):
        GIN_READY.play("knock")
