import json
import pickle
import random
import subprocess
import sys
from functools import cache
from itertools import combinations
from pathlib import Path

import pytest

import gin
from gin.coach import Decision, Grade, Verdict, accuracy, decisions, grade, hint, sum_up
from gin.coach.reasons import explain
from gin.core.cards import DECK
from gin.core.melds import arrange
from gin.core.message import Message
from gin.core.scoring import score_knock
from tests.positions import dealt, house_edge, play, random_match, reshuffled

JUNK = "2C 4C 6C 8C TC QC 9D JD KD QH"


@cache
def played(seed, levels=("easy", "hard")):
    """A match whose first hand is over."""
    rng = random.Random(seed)
    match = gin.new_match(rng)
    while seat := match.turn:
        match = match.play(gin.choose(match.view(seat), levels[seat - 1], rng))
    return match


def graded(match, move):
    return grade(Decision(0, match.view(match.turn), gin.Move.parse(move)))


def test_a_hint_names_the_card_and_the_facts():
    moves = ["pass", "pass", "draw", "discard KC", "draw", "discard KD", "draw"]
    view = dealt("AS 2S 3S 7H 7D 7S KS 4H 4D 3D", JUNK, "9S KC 5C 5H", *moves).view(1)
    advice = hint(view)
    assert str(advice.move) == "discard KS"
    assert str(advice.reason) == "Discard the KS: two kings are gone, and it fits no run."


def test_a_grade_does_not_depend_on_how_the_hidden_cards_turned_out():
    rng = random.Random(1)
    for match in [match for match in random_match(2) if match.turn][5:120:9]:
        seat, move = match.turn, rng.choice(match.view(match.turn).legal_moves)
        hands = [world.play(move).hand for world in (match, reshuffled(match, seat, rng))]
        first, second = ([grade(one) for one in decisions(h, (0, 0)) if one.view.seat == seat] for h in hands)
        assert hands[0].held[2 - seat] != hands[1].held[2 - seat] and repr(first) == repr(second)


def clauses(message):
    nested = [fact for fact in message.facts.values() if isinstance(fact, Message)]
    return [clause for fact in nested for clause in clauses(fact)] if nested else [message]


def melds_with(card, cards):
    near = [one for one in cards if one != card and (one.rank == card.rank or one.suit == card.suit)]
    return [pair for pair in combinations(near, 2) if gin.deadwood(card + sum(pair)) == 0]


def least(hand, kept=None):
    return min(gin.deadwood(hand ^ card) for card in gin.Cards(hand) if card != kept)


@cache
def some_hand_undercuts(view):
    """Finds ten cards that the opponent could hold, and with which the best knock is an undercut."""
    card = min((one for one in view.hand if one != view.taken), key=lambda one: gin.deadwood(view.hand ^ one))
    shown, known, pile = +view.hand ^ card, +view.known, sum(view.pile) | card
    rng, unseen = random.Random(1), list(view.unseen)

    def left(hidden):
        return score_knock(view.rules, 1, (shown, known + sum(hidden)), pile).spreads[1].deadwood

    for _ in range(300):  # downhill from a random hand, one card at a time
        hidden = set(rng.sample(unseen, 10 - known.bit_count()))
        while (now := left(hidden)) > gin.deadwood(shown):
            swaps = (hidden - {out} | {new} for out in hidden for new in unseen if new not in hidden)
            if not (hidden := next((swap for swap in swaps if left(swap) < now), None)):
                break
        else:
            return True
    return False


def truths(match, move, facts):
    """For each clause, a check of its own that it holds."""
    view = match.view(match.turn)
    card = move.card or view.upcard
    hand, rest = list(view.hand), gin.Cards(view.hand & ~card)
    named, count = facts.get("card"), facts.get("n")

    def gone(number):
        return facts["rank"] == card.rank and sum(one.rank == card.rank for one in view.pile) == number

    def gin_cards():
        return sum(least(rest | one) == 0 for one in view.unseen)

    def runs():
        pairs = melds_with(card, [*hand, *view.unseen])
        return [pair for pair in pairs if pair[0].suit == card.suit and sum(pair) & view.hand]

    def loose():
        return gin.Cards(view.hand - sum(arrange(view.hand)))

    def thrown(seat):
        return (seat, "discard", named) in view.log

    return {
        "it gives you gin": lambda: (gin.deadwood(rest) if move.card else least(rest | card, card)) == 0,
        "it fits a meld": lambda: melds_with(card, hand),
        "your deadwood can drop from {before} to {after}": lambda: (
            facts["before"] == gin.deadwood(view.hand) > facts["after"] == least(rest | card, card)
        ),
        "both players passed the upcard": lambda: [event.action for event in view.log] == ["pass", "pass"],
        "the {card} makes no meld with your cards": lambda: named == card and not melds_with(card, hand),
        "the {card} would not lower your deadwood": lambda: least(rest | card, card) >= gin.deadwood(rest),
        "you have already thrown the {card} once": lambda: thrown(view.seat),
        "it wins the match whatever your opponent holds": lambda: match.play(move).winner == view.seat,
        "your deadwood is only {left}": lambda: facts["left"] == gin.deadwood(rest),
        "it leaves you {left} deadwood": lambda: facts["left"] == gin.deadwood(rest),
        "the hand is void otherwise": lambda: match.play(f"discard {card}").hand.result.outcome == "void",
        "no single draw would give you gin": lambda: gin_cards() == 0,
        "{n} unseen card would give you gin": lambda: gin_cards() == count,
        "a knock with {left} could be undercut": lambda: (
            0 < facts["left"] == least(view.hand, view.taken) and some_hand_undercuts(view)
        ),
        "none of your loose cards counts more": lambda: card.value == max(one.value for one in loose()),
        "{n} unseen card melds with the rest": lambda: (
            count == sum(bool(melds_with(one, rest)) for one in view.unseen)
        ),
        "it lets you knock with {left}, and the hand is void otherwise": lambda: (
            facts["left"] == least(rest | card, card) and match.play("pass").hand.result.outcome == "void"
        ),
        "you would have to knock with {left}": lambda: (
            facts["left"] == least(rest | card, card)
            and {one.action for one in match.play("take").view(view.seat).legal_moves} == {"knock"}
        ),
        "the {card} would not let you knock": lambda: least(rest | card, card) > view.knock_limit,
        "whoever takes the fiftieth card must knock": lambda: (
            {one.action for one in view.legal_moves} == {"knock"}
        ),
        "this is your last turn": lambda: match.play(f"discard {card}").hand.phase == "last offer",
        "two {rank} are gone": lambda: gone(2),
        "three {rank} are gone": lambda: gone(3),
        "it fits no run": lambda: not runs(),
        "it has no partner in your hand": lambda: (
            not any(sum(pair) & rest for pair in melds_with(card, DECK))
        ),
        "your opponent cannot meld it": lambda: not melds_with(card, [*view.known, *view.unseen]),
        "the {card} would meld with your opponent's pickups": lambda: (
            named in rest and melds_with(named, view.known)
        ),
        "your opponent threw the {card}": lambda: thrown(3 - view.seat) and named.rank == card.rank,
    }


JUDGEMENTS = {
    "it promises more than an unknown card",
    "an unknown card promises more than the {card}",
    "waiting gives your opponent time to catch up",
}


def test_every_fact_in_a_reason_is_true():
    positions = [match for seed in range(3) for match in random_match(seed) if match.turn]
    for seed in range(12):
        hands = played(seed, ("hard", "hard")).hand.positions()[:-1]
        positions += [gin.Match(played(seed).header, (), hand, (95, 0), ()) for hand in hands]
    for seed in range(6):  # to the fiftieth card, with hands that are low by then
        match = gin.new_match(random.Random(seed), gin.Rules(fiftieth_card=True))
        while match.turn:
            positions += [match] * (match.hand.stock == 2)
            move = gin.choose(view := match.view(match.turn), "medium", random.Random(seed))
            waits = move.card and move.action == "knock" and not (view.taken and view.last_turn)
            match = match.play(f"discard {move.card}" if waits else move)
    positions.append(house_edge("take the fiftieth card without a knock in reach", 1))
    checked = set()
    for match in positions:
        view = match.view(match.turn)
        for move in view.legal_moves:
            for clause in clauses(explain(view, move)):
                template = getattr(clause, "forms", [clause.template])[0]
                if template not in JUDGEMENTS:
                    assert truths(match, move, clause.facts)[template](), (str(clause), move, view)
                    checked.add(template)
    assert len(checked) >= 25


def test_forced_moves_are_not_decisions():
    match = dealt("AS 2S 3S 7H 7D 7S KS 4H 4D 3D", JUNK, "9S KC", "pass", "pass", "draw", "discard KC")
    made = decisions(match.hand, (30, 40))
    assert [(one.step, one.view.seat, str(one.move)) for one in made] == [
        (0, 1, "pass"),
        (1, 2, "pass"),
        (3, 1, "discard KC"),
    ]
    assert made[2].view.scores == (30, 40) and len(made[2].view.hand) == 11


@pytest.mark.parametrize(
    ("loss", "verdict"), [(0, "close"), (1.9, "close"), (2, "mistake"), (5.9, "mistake"), (6, "blunder")]
)
def test_a_loss_of_two_points_is_a_mistake_and_one_of_six_a_blunder(monkeypatch, loss, verdict):
    match = dealt("AS 2S 3S 7H 7D 7S KS 4H 4D 3D", JUNK, "9S")
    take, pass_ = match.view(1).legal_moves
    monkeypatch.setattr("gin.coach.review.move_values", lambda view: {take: loss, pass_: 0})
    assert (graded(match, "pass").verdict, graded(match, "pass").is_error) == (verdict, loss >= 2)


def test_breaking_a_meld_is_a_blunder_and_a_twin_of_the_best_card_is_close():
    match = dealt("AS 2S 3S 7H 7D 4H 4D 3D KS QD", "2C 4C 6C 8C TC QC 9D JH KH QH", "7C", "take")
    broken = graded(match, "discard 7H")
    assert broken.verdict is Verdict.BLUNDER and str(broken.best) in ("discard KS", "discard QD")
    assert str(broken.best.card) in str(broken.reason)
    assert {graded(match, f"discard {card}").verdict for card in ("KS", "QD")} == {"best", "close"}


def test_a_gin_is_the_best_move_and_to_leave_it_is_an_error():
    match = dealt("4S 5S 6S 3H 4H 5H 3D 4D 5D KH", JUNK, "6D")
    assert graded(match, "pass").verdict is Verdict.BLUNDER
    assert str(hint(play(match, "take").view(1)).reason) == "Knock with the KH: it gives you gin."


def test_expert_loses_nothing_by_its_own_grades():
    grades = [grade(one) for one in decisions(played(1, ("expert", "expert")).hand, (0, 0))]
    assert {(one.verdict, one.loss) for one in grades} == {(Verdict.BEST, 0)}
    assert accuracy(grades) == 100


def test_play_is_the_opponents_losses_less_ones_own_and_the_rest_is_the_cards():
    hand = dealt("4S 5S 6S 3H 4H 5H 3D 4D 5D KH", JUNK, "6D", "take", "knock KH").hand
    grades = [Grade(0, seat, None, None, loss, None, None) for seat, loss in [(1, 1.5), (1, 0.0), (2, 4.5)]]
    assert sum_up(hand, grades, 1) == (104, 3, 101, 75)
    assert sum_up(hand, grades, 2) == (-104, -3, -101, 12.5)
    assert sum_up(hand, grades[:2], 2).accuracy is None


def test_decisions_and_grades_survive_the_trip_to_a_worker():
    for decision in decisions(played(1).hand, (0, 0)):
        returned = pickle.loads(pickle.dumps(grade(pickle.loads(pickle.dumps(decision)))))
        assert repr(returned) == repr(grade(decision))


@pytest.mark.parametrize("as_json", [False, True])
def test_replay_prints_the_review_of_finished_hands_without_the_web_server(as_json):
    match = dealt("4S 5S 6S 3H 4H 5H 3D 4D 5D KH", "AC 2C 3C 9C 9H 9D JD QD KD 7H", "6D 2D", "pass", "pass")
    record = gin.dumps(play(match, "draw", "knock KH").next_hand(random.Random(1)).play("pass"))
    command = [sys.executable, "-X", "importtime", "app.py", "replay", "-", "--review", *["--json"] * as_json]
    run = subprocess.run(command, input=record, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert run.returncode == 0 and "numpy" in run.stderr and "nicegui" not in run.stderr
    if as_json:
        (review,) = json.loads(run.stdout)["review"]
        assert [one["move"] for one in review["decisions"]] == [1, 2, 4]
        assert review["decisions"][0]["best"] == "take"
        assert [player["points"] for player in review["players"]] == [32, -32]
    else:
        assert "Move 1, Player 1: pass was a blunder" in run.stdout
        assert "Take the 6D: it gives you gin." in run.stdout and "Review of hand 2" not in run.stdout
