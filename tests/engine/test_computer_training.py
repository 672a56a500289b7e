"""Expert's array code against the engine, and the training that makes its weights."""

import random

import numpy as np
import pytest

import gin
from gin.computer import baseline
from gin.computer.expert import batch, network
from gin.computer.expert.stakes import worth
from gin.computer.expert.values import clues_of
from gin.core.cards import DECK
from gin.core.melds import outs
from gin.core.moves import Action
from tests.positions import dealt, random_match
from training import __main__ as training
from training.equity import equity_table
from training.learner import Learner, Lessons, new_network
from training.tables import Tables


def test_the_array_solver_agrees_with_the_plain_one():
    rng = random.Random(1)
    pools = [DECK, *([card for card in DECK if low <= card.rank < low + 5] for low in range(9))]
    hands = [sum(rng.sample(rng.choice(pools), 11)) for _ in range(3000)]
    array = np.array(hands)
    assert batch.meld(array).deadwood.tolist() == [gin.deadwood(hand) for hand in hands]
    best = [min(gin.deadwood_after_discards(hand).values()) for hand in hands]
    assert batch.meld(array, discarding=True).deadwood.tolist() == best
    assert batch.outs(array).tolist() == [outs(hand) for hand in hands]


def test_training_notes_the_clues_and_scores_that_a_view_shows():
    rng, at = random.Random(2), np.array([0])
    for _ in range(80):
        match = gin.new_match(rng)
        tables = Tables(np.array([[DECK.index(card) for card in match.hand.deal.deck]]))
        while seat := match.turn:
            view = match.view(seat)
            if view.phase != "discard":
                clues = np.array(tables.clues(seat - 1, at))
            assert np.array_equal(clues_of(view), clues)
            move = baseline.move(view, rng)
            if move.card:
                knocks = move.action is Action.KNOCK
                if knocks:
                    foreseen = tables.knock_points(seat - 1, at, np.array([move.card]))
                tables.discard(seat - 1, at, np.array([move.card]), np.array([knocks]))
            else:
                (tables.take if move.action is Action.TAKE else tables.refuse)(seat - 1, at)
            match = match.play(move)
        result = match.hand.result
        points = result.points if result.winner == 1 else -result.points
        assert (tables.points.tolist(), tables.open.tolist()) == ([points], [False])
        assert not result.knocker or foreseen.tolist() == [points if result.knocker == 1 else -points]


def test_points_count_at_face_value_early_and_not_beyond_the_end_of_the_match():
    equity, points = network.shipped().equity, np.array([-25, 10, 25, 60])
    assert np.allclose(equity, equity_table())
    assert worth(equity, np.array(0), np.array(0), points)[:3] == pytest.approx(points[:3], abs=1)
    assert len(set(worth(equity, np.array(95), np.array(50), points)[1:])) == 1


def test_every_legal_move_has_a_finite_value_and_expert_plays_the_best():
    for match in [match for match in random_match(3) if match.turn][:150]:
        view = match.view(match.turn)
        values = gin.move_values(view)
        assert set(values) == set(view.legal_moves)
        assert all(-150 < value < 150 for value in values.values())
        if view.phase == "discard":
            assert values[gin.choose(view, "expert")] == max(values.values())


def test_expert_tells_no_suit_from_another():
    def values(suits):
        def spell(text):
            return text.translate(str.maketrans("SHDC", suits))

        cards = ("AS 2S 3S 7H 7D 9S KS JH 5H 3D", "2C 4C 6C 8C TC QC 9D JD KD QH", "KC AH")
        match = dealt(*map(spell, cards), "pass", "take", spell("discard 2C"), "draw")
        return sorted(gin.move_values(match.view(1)).values())

    assert values("DSCH") == pytest.approx(values("SHDC"), abs=0.01)


def test_gradient_descent_fits_a_curve_and_ignores_missing_targets():
    rng = np.random.default_rng(1)
    inputs = rng.normal(size=(2048, 2)).astype(np.float32)
    curve = np.abs(inputs[:, :1]) - inputs[:, 1:]
    learner = Learner(new_network((2, 16, 16, 1), rng), lambda outputs: outputs)
    learner.study(Lessons(inputs, np.where(rng.random(curve.shape) < 0.5, curve, np.nan)), 150, 0.01, rng)
    assert np.abs(network.activations(learner.network, inputs)[-1] - curve).mean() < 0.05


def test_training_is_repeatable_and_writes_weights_of_the_shipped_shape(tmp_path, monkeypatch):
    monkeypatch.setattr(training, "HANDS", 48)
    runs = []
    for seed in (1, 1, 2):
        training.train(1, seed, tmp_path / "weights.npz")
        with (tmp_path / "weights.npz").open("rb") as file:
            runs.append(network.load(file))
    shipped = network.shipped()
    for made, kept in zip(runs[0].reader + runs[0].judge, shipped.reader + shipped.judge, strict=True):
        assert made.shape == kept.shape and np.isfinite(made).all()
    assert np.array_equal(runs[0].judge[0], runs[1].judge[0])
    assert not np.array_equal(runs[0].judge[0], runs[2].judge[0])
