"""The numbers by which the judge network sees ten cards. None of them tells one suit from another."""

import numpy as np

from gin.computer.expert import batch
from gin.computer.expert.batch import VALUES, Floats, Ints, count, planes
from gin.computer.expert.beliefs import DEADWOOD_STEPS, FINER_STEPS, LOOSE_STEPS, Beliefs
from gin.computer.expert.outs import Outs
from gin.computer.expert.setting import NO_CARD, Options, Setting

_OWN_DEADWOOD = np.array([0, 1, 2, 3, 4, 6, 8, 10, 15])[:, None]
_OWN_LOOSE = np.arange(1, 7)[:, None]
_STOCK = np.array([2, 3, 4, 5, 6, 8, 12, 16, 20, 24, 28])[:, None]
_ROOM = np.array([-12, -8, -5, -3, -1, 0, 3])[:, None]  # from the deadwood up to the knock limit
_COARSE = len(DEADWOOD_STEPS) + len(LOOSE_STEPS)  # the first of the reader's answers on progress
_FIRST_STAKES = 8


def _interpolation() -> Floats:
    """For each deadwood, the weights of the reader's answers in the chance that the opponent has no more."""
    steps = np.array([*DEADWOOD_STEPS, *[-1] * len(LOOSE_STEPS), *FINER_STEPS])
    order = np.argsort(steps)[len(LOOSE_STEPS) :]
    columns = [np.interp(np.arange(105), steps[order], order == answer) for answer in range(len(steps))]
    return np.array(columns, dtype=np.float32).T


_AT_MOST = _interpolation()


def judge_inputs(setting: Setting, options: Options, melded: batch.Melded) -> Floats:
    """A row for each option. The parts are built a row for each feature, which NumPy does much faster."""
    table, hand, discard = options
    beliefs = setting.beliefs
    in_stock = planes(setting.unseen) * (1 - beliefs.held)
    # Scaled so that an ordinary live card counts about 1.
    drawn = in_stock * (25 / (in_stock.sum(axis=1, keepdims=True) + 1e-6))
    discarding = discard != NO_CARD
    wanted = beliefs.wanted[table, discard] * discarding
    outs = Outs(setting, drawn, options, melded)
    parts = [
        *_by_rank(drawn + 0.5 * beliefs.spare, beliefs.wanted, table, hand, melded.loose),
        *outs.by_result(),
        _surroundings(setting).take(table, axis=1),
        melded.deadwood <= _OWN_DEADWOOD,
        count(melded.loose) <= _OWN_LOOSE,
        np.stack(
            [
                melded.deadwood / 25 - 1,
                count(melded.loose) / 3 - 1,
                count(setting.shown[table] & hand) / 2,
                ~discarding,
                setting.offers[table] * ~discarding,
                VALUES[discard] * discarding / 10,
                3 * wanted,
                wanted * VALUES[discard] / 3,
                10 * beliefs.fatal[table, discard] * discarding,
            ]
        ),
        *outs.for_a_knock(),
        *_towards_a_knock(setting, drawn, table, melded),
        *outs.by_the_pile(),
        *outs.second_steps(),
        _dangers(beliefs, options, melded.loose),
        2 * beliefs.habits.T.take(table, axis=1),
    ]
    return np.concatenate(parts, dtype=np.float32).T


def _surroundings(setting: Setting) -> Floats:
    stock = setting.stock
    totals = np.stack([stock / 15 - 1, stock % 2, count(setting.known) / 3])
    parts = [
        stock <= _STOCK,
        totals,
        2 * setting.beliefs.progress.T[:_COARSE],
        setting.stakes.T[:_FIRST_STAKES],
    ]
    return np.concatenate(parts, dtype=np.float32)


def _towards_a_knock(setting: Setting, drawn: Floats, table: Ints, melded: batch.Melded) -> list[np.ndarray]:
    """How near a knock is, what a low card from the stock would do for it, and how it would fare."""
    progress, room = setting.beliefs.progress, setting.terms.limit[table] - melded.deadwood
    by_table = np.concatenate([2 * progress.T[_COARSE:], setting.stakes.T[_FIRST_STAKES:]])
    highest = batch.highest(melded.loose)
    up_to = drawn @ (VALUES[:, None] <= np.arange(11)).astype(np.float32)  # the live cards, by their most
    saved = np.cumsum(up_to, axis=1) - up_to  # what those below a value would save on it
    risks = [(_AT_MOST[melded.deadwood + laid] * progress[table]).sum(axis=1) for laid in (0, 4)]
    swap = [highest / 5 - 1, up_to[table, np.clip(room + highest, 0, 10)] / 12, saved[table, highest] / 50]
    return [by_table.take(table, axis=1), room >= _ROOM, np.stack([*swap, 2 * risks[0], 2 * risks[1]])]


def _grid(by_card: np.ndarray) -> Floats:
    """Rows of 52 as an array by suit, rank and row."""
    return np.ascontiguousarray(by_card.T, dtype=np.float32).reshape(4, 13, -1)


def _neighbours(grid: Floats) -> tuple[Floats, Floats, Floats, Floats]:
    """The entries two ranks below, one below, one above and two above."""
    padded = np.zeros((4, 17, grid.shape[2]), dtype=np.float32)
    padded[:, 2:15] = grid
    return padded[:, :13], padded[:, 1:14], padded[:, 3:16], padded[:, 4:]


def _by_rank(coming: Floats, wanted: Floats, table: Ints, hand: Ints, loose: Ints) -> list[Floats]:
    """For each rank: the loose cards, how near they are to melds, and whether the opponent wants them."""
    supply = _grid(coming)
    low, under, over, high = _neighbours(supply)
    others = supply.sum(axis=0) - supply
    two_away = under * (low + over) + over * high + (others**2 - (supply**2).sum(axis=0) + supply**2) / 2
    two_away, supply = two_away.take(table, axis=2), supply.take(table, axis=2)
    low, under, over, high = _neighbours(supply)

    mine = _grid(planes(loose))
    my_low, my_under, my_over, my_high = _neighbours(mine)
    counts, rank_supply = mine.sum(axis=0), supply.sum(axis=0)
    one_away = my_under * (low + over) + my_over * (high + under) + my_low * under + my_high * over
    one_away += (counts >= 2) * rank_supply
    hopeless = np.exp(-one_away - 0.3 * two_away)
    aspects = (0.4 * one_away, 0.25 * two_away, 2 * hopeless, 3 * _grid(wanted).take(table, axis=2))
    return [
        counts,
        rank_supply / 2 - 1,
        _grid(planes(hand ^ loose)).sum(axis=0) / 2,
        *(np.einsum("srn,srn->rn", mine, aspect) for aspect in aspects),
    ]


def _dangers(beliefs: Beliefs, options: Options, loose: Ints) -> np.ndarray:
    """Of this discard, and of those that are still to come."""
    table, _, discard = options
    rows, cards = batch.pairs(loose)
    places, safest = (table[rows], cards), np.ones(len(table), dtype=np.float32)
    np.minimum.at(safest, rows, beliefs.wanted[places])
    later = [np.bincount(rows, one[places], len(table)) for one in (beliefs.completing, beliefs.fatal)]
    return np.stack(
        [
            4 * beliefs.completing[table, discard] * (discard != NO_CARD),
            2 * later[0],
            4 * later[1],
            3 * safest,
        ]
    )
