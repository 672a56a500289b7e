import json
import pickle
import random
import re
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest

import gin
from gin.coach import Decision, Grade, Verdict, accuracy, decisions, grade, hint, sum_up
from gin.coach.contrasts import against_taking
from gin.coach.reasons import explain, natural_rival
from gin.computer.expert import Option, preferred
from tests.matches import OPENING
from tests.positions import dealt, house_edge, play, position, random_match, reshuffled
from tests.reasons import Check, messages, template
from ui.table.board_state import laid_out
from ui.text import translator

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
    king, four = (gin.Move.parse(f"discard {card}") for card in ("KS", "4H"))
    reason = str(explain(view, gin.analyse(view), king, four))
    assert reason == (
        "Discard KS rather than 4H: 8 cards to come would then fit a meld, instead of 6; "
        "it leaves 16 deadwood instead of 22."
    )


def test_a_grade_does_not_depend_on_how_the_hidden_cards_turned_out():
    rng = random.Random(1)
    for match in [match for match in random_match(2) if match.turn][5:120:9]:
        seat, move = match.turn, rng.choice(match.view(match.turn).legal_moves)
        hands = [world.play(move).hand for world in (match, reshuffled(match, seat, rng))]
        own = ([one for one in decisions(hand, (0, 0)) if one.view.seat == seat] for hand in hands)
        first, second = (list(map(grade, made[-3:])) for made in own)
        assert hands[0].held[2 - seat] != hands[1].held[2 - seat] and repr(first) == repr(second)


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
    for match in positions[::3] + positions[-30:]:
        view = match.view(match.turn)
        options = gin.analyse(view)
        best = preferred(view, options)
        for rival in {natural_rival(view, options, best), *view.legal_moves[::3]} - {best}:
            reason = explain(view, options, best, rival)
            assert Check(match, best, rival).faults(reason) == [], (str(reason), rival, view)
            checked |= set(map(template, messages(reason)))
    assert len(checked) >= 34


def test_a_discard_from_a_shown_meld_says_so_and_advice_on_knocking_gives_the_chances():
    view = position("3S 3H 3C 7H 7D 7C AS AD 4H 6H 8H", "KS")
    options = gin.analyse(view)
    for card in ("7C", "7D", "3S", "8H", "4H"):
        move = gin.Move.parse(f"discard {card}")
        shown = any(card in group and "loose" not in group for group in laid_out(+view.hand)["groups"])
        reason = str(explain(view, options, move, natural_rival(view, options, move)))
        assert ("though it is in a meld" in reason) == shown and "counts more" not in reason
    early = hint(position("3H 4H 5H 6H 8S 8D 8C AS 2D 4C KH", "QD"))
    late = hint(position("AS 2S 3S 7H 7D 7C 9C TC JC 9D KH", "QD", stock=7))
    assert re.fullmatch(
        r"Knock with KH: it wins \d+% of the time, against \d+% for waiting.*", str(early.reason)
    )
    assert re.search(r"do not knock: .*gin.* \d+% of the time; a knock is undercut \d+%", str(late.reason))


def test_a_card_between_two_that_lie_in_sets_is_not_said_to_fit_no_meld():
    view = position("7S 7H 7D 9S 9H 9D AC 2D 3H 2S", "KC 8S")
    assert "8S melds only with cards that other melds need" in map(
        str, (f.words for f in against_taking(view))
    )


def test_no_reason_says_you_since_a_review_gives_them_for_either_player():
    templates, german = Check(OPENING, gin.Move.parse("take"), None).truths(), translator("de")
    words = " ".join(f"{one} {german(one)}" for one in templates)
    assert len(templates) > 40 and not re.search(r"\b(you|your|du|dir|dich|dein\w*)\b", words, re.IGNORECASE)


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
    options = [Option(take, loss, 0.5, 0, 0), Option(pass_, 0, 0.5, 0, 0)]
    monkeypatch.setattr("gin.coach.review.analyse", lambda view: options)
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
    assert str(hint(play(match, "take").view(1)).reason) == "Knock with KH: it gives gin."


def test_expert_loses_nothing_by_its_own_grades():
    grades = [grade(one) for one in decisions(played(1, ("expert", "expert")).hand, (0, 0))]
    assert {(one.verdict, one.loss) for one in grades} == {(Verdict.BEST, 0)}
    assert accuracy(grades) == 100


def test_a_seats_summary_has_its_points_and_its_own_losses():
    hand = dealt("4S 5S 6S 3H 4H 5H 3D 4D 5D KH", JUNK, "6D", "take", "knock KH").hand
    grades = [Grade(0, seat, None, None, loss, None, None) for seat, loss in [(1, 1.5), (1, 0.0), (2, 4.5)]]
    assert sum_up(hand, grades, 1) == (104, 1.5, 75)
    assert sum_up(hand, grades, 2) == (-104, 4.5, 12.5)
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
        assert "Take 6D: it gives gin." in run.stdout and "Review of hand 2" not in run.stdout
