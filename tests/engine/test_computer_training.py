"""Expert's array code against the engine, and the training that makes its weights."""

import pickle
import random
from dataclasses import replace

import numpy as np
import pytest

import gin
from gin.computer import baseline
from gin.computer.expert import batch, network
from gin.computer.expert.stakes import scale, terms_of, worth
from gin.computer.expert.values import clues_of
from gin.core.cards import DECK
from gin.core.melds import outs
from gin.core.moves import Action
from gin.core.rules import PRESETS, STANDARD
from tests.positions import dealt, drawn_rules, random_match
from training.__main__ import train
from training.learner import Learner, Lessons, new_network, widened
from training.run import Plan, Run
from training.tables import Tables, endings


def test_the_array_solver_agrees_with_the_plain_one():
    rng = random.Random(1)
    pools = [DECK, *([card for card in DECK if low <= card.rank < low + 5] for low in range(9))]
    hands = [sum(rng.sample(rng.choice(pools), 11)) for _ in range(3000)]
    array = np.array(hands)
    assert batch.meld(array).deadwood.tolist() == [gin.deadwood(hand) for hand in hands]
    best = [min(gin.deadwood_after_discards(hand).values()) for hand in hands]
    assert batch.meld(array, discarding=True).deadwood.tolist() == best
    assert batch.outs(array).tolist() == [outs(hand) for hand in hands]


@pytest.mark.parametrize("seed", range(8))
def test_training_notes_the_clues_and_scores_that_a_view_shows(seed):
    rng, at = random.Random(seed), np.array([0])
    for _ in range(10):
        match = gin.new_match(rng, drawn_rules(seed))
        tables = Tables([match.hand])
        while seat := match.turn:
            view = match.view(seat)
            if view.drawn is None:
                clues = np.array(tables.clues(seat - 1, at))
            assert np.array_equal(clues_of(view), clues)
            assert (tables.discarding[0], tables.taken[0]) == (view.phase == "discard", view.taken or 0)
            move = baseline.move(view, rng)
            if move.card:
                knocks = move.action is Action.KNOCK
                if knocks:
                    foreseen = tables.knock_endings(seat - 1, at, np.array([move.card]))
                    assert np.array_equal(foreseen, endings([match.play(move).hand.result], seat - 1))
                tables.discard(seat - 1, at, np.array([move.card]), np.array([knocks]))
            else:
                (tables.take if move.action is Action.TAKE else tables.refuse)(seat - 1, at)
            match = match.play(tables.hands[0].moves[-1])
        assert not tables.open[0]


def points_worth(points, rules=STANDARD, **changes):
    terms = terms_of(replace(gin.new_match(rules=rules).view(1), **{"doubled": False, **changes}))
    return (worth(terms, np.array(points)) * scale(terms)).tolist()


@pytest.mark.parametrize("rules", PRESETS.values(), ids=PRESETS)
def test_points_count_at_face_value_early(rules):
    assert points_worth([-25, 0, 10, 25], rules) == pytest.approx([-25, 0, 10, 25], abs=1.5)


def test_points_beyond_the_end_of_the_match_count_nothing():
    assert len(set(points_worth([5, 10, 25, 60], scores=(95, 50)))) == 1
    assert points_worth([-90, -1, 0, 1, 90], gin.Rules(target=1)) == [-25, -25, 0, 25, 25]


def test_a_widened_network_answers_as_before():
    rng = np.random.default_rng(1)
    narrow, inputs = new_network((3, 5, 2), rng), rng.normal(size=(9, 4)).astype(np.float32)
    wide = network.activations(widened(narrow, (4, 8, 3), rng), inputs)[-1]
    assert np.allclose(wide[:, :2], network.activations(narrow, inputs[:, :3])[-1], atol=1e-6)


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


def test_training_is_repeatable_across_a_checkpoint_and_writes_weights_of_the_shipped_shape(tmp_path):
    def trained(seed, checkpoint=None):
        train(Plan(2, seed, hands=96), tmp_path / "weights.npz", checkpoint)
        with (tmp_path / "weights.npz").open("rb") as file:
            return network.load(file)

    broken_off = Run(Plan(2, 1, hands=96))
    broken_off.one_round()
    (tmp_path / "checkpoint").write_bytes(pickle.dumps(broken_off))
    whole, resumed, other, shipped = (
        trained(1),
        trained(1, tmp_path / "checkpoint"),
        trained(2),
        network.shipped(),
    )
    for made, kept in zip(whole.reader + whole.judge, shipped.reader + shipped.judge, strict=True):
        assert made.shape == kept.shape and np.isfinite(made).all()
    assert np.array_equal(whole.judge[0], resumed.judge[0]) and not np.array_equal(
        whole.judge[0], other.judge[0]
    )
    with pytest.raises(SystemExit, match="another plan"):
        trained(2, tmp_path / "checkpoint")
