"""Decisions with a clear answer: their themes, how they are found, and the check that the answer holds."""

from collections.abc import Sequence
from enum import StrEnum
from random import Random
from statistics import fmean, stdev
from typing import NamedTuple

from gin.coach.contrasts import after_taking, for_the_discard, upcard_melds
from gin.coach.reasons import natural_rival
from gin.computer import choose
from gin.computer.certain import certain_move
from gin.computer.expert import Option, analyse, preferred, values_by_playing
from gin.core.hand import Hand
from gin.core.legality import Phase, discards
from gin.core.match import new_match
from gin.core.melds import deadwood
from gin.core.moves import TAKE, Action, Move
from gin.core.rules import Rules
from gin.core.score_sheet import Standing, at_the_start
from gin.core.view import View, view_of

RIGHT_WITHIN = 0.25  # points of the best move
WRONG_FROM = 2.0  # and no move lies between the two
_OBVIOUS_FROM = 12.0
_TEMPTING = 4  # points of deadwood that an upcard saves without melding
DEALS_AT_ONCE, FEWEST_DEALS, MOST_DEALS = 32, 96, 288  # that a puzzle is played out on
_SURE = 2.0  # standard errors


class Theme(StrEnum):
    PILE = "pile"
    DISCARD = "discard"
    SAFETY = "safety"
    KNOCK = "knock"


class Puzzle(NamedTuple):
    theme: Theme
    hand: Hand  # with the player to move
    standing: Standing
    lure: Move  # the wrong move that was made, or the best of the wrong ones

    @property
    def view(self) -> View:
        return view_of(self.hand, self.hand.turn, *self.standing)


def themes_under(rules: Rules) -> list[Theme]:
    return [theme for theme in Theme if theme is not Theme.KNOCK or rules.knock_limit != 0]


def theme_of(view: View, best: Move, rival: Move) -> Theme:
    if view.phase is not Phase.DISCARD:
        return Theme.PILE
    if Action.KNOCK in (best.action, rival.action) or not (best.card and rival.card):
        return Theme.KNOCK
    facts = for_the_discard(view, best.card, rival.card)
    return Theme.SAFETY if facts and facts[0].is_safety else Theme.DISCARD


def right_moves(options: Sequence[Option]) -> list[Move]:
    return [one.move for one in options if options[0].value - one.value <= RIGHT_WITHIN]


def best_wrong_move(view: View, options: Sequence[Option]) -> Option | None:
    """None unless it loses by a clear margin, and Expert makes the best move."""
    wrong = options[len(right_moves(options)) :]
    clear = wrong and options[0].value - wrong[0].value >= WRONG_FROM
    return wrong[0] if clear and preferred(view, options) == options[0].move else None


def find(rules: Rules, theme: Theme, seed: str, acting: bool | None) -> Puzzle | None:
    """A puzzle from one hand of Hard against itself, if it has one. Its answer has yet to be checked.

    `acting` asks for one whose answer is to take or to knock, or for the opposite.
    """
    rng, found = Random(seed), []
    match = new_match(rng, rules)
    while seat := match.turn:
        view = match.view(seat)
        found += [match.hand] if _may_puzzle(view, theme) else []
        match = match.play(choose(view, "hard", rng))
    for hand in rng.sample(found, len(found)):
        view = view_of(hand, hand.turn, *at_the_start(rules))
        options = analyse(view)
        best, wrong = options[0], best_wrong_move(view, options)
        if wrong and best.value - wrong.value < _OBVIOUS_FROM and _fits(view, options, theme, acting):
            return Puzzle(theme, hand, at_the_start(rules), wrong.move)
    return None


def _may_puzzle(view: View, theme: Theme) -> bool:
    if certain_move(view):
        return False
    if view.phase is not Phase.DISCARD:
        saved = deadwood(view.hand) - min(after_taking(view).values())
        return theme is Theme.PILE and (upcard_melds(view) or saved >= _TEMPTING)
    if view.may_knock(min(discards(view.hand, view.taken).values())):
        return theme is Theme.KNOCK
    return theme is Theme.DISCARD or (theme is Theme.SAFETY and bool(view.known))


def _fits(view: View, options: Sequence[Option], theme: Theme, acting: bool | None) -> bool:
    best, right = options[0].move, right_moves(options)
    rival = natural_rival(view, options, best)
    if rival is None or rival in right or theme_of(view, best, rival) is not theme:
        return False
    if theme in (Theme.PILE, Theme.KNOCK):
        acts = {move == TAKE or move.action is Action.KNOCK for move in right}
        return len(acts) == 1 and acting in (None, *acts)
    after = discards(view.hand, view.taken)  # going by deadwood alone must not be enough
    return any(after[one.move.card] == min(after.values()) for one in options[len(right) :] if one.move.card)


class Margins(NamedTuple):
    """What the best move has gained on each deal so far, over each wrong move that is checked."""

    gains: tuple[tuple[float, ...], ...] = ()
    holds: bool | None = None  # None until it is known


def play_further(puzzle: Puzzle, so_far: Margins) -> Margins:
    """One short piece of the check. It ends once the best move is surely ahead, or unlikely to be."""
    view, done = puzzle.view, len(so_far.gains[0]) if so_far.gains else 0
    options = analyse(view)
    wrong = best_wrong_move(view, options)
    if wrong is None or puzzle.lure in right_moves(options):
        return Margins(holds=False)
    rivals = list(dict.fromkeys([wrong.move, puzzle.lure]))
    best, *others = values_by_playing(view, [options[0].move, *rivals], DEALS_AT_ONCE, seed=done)
    gains = tuple(
        (*earlier, *(first - second for first, second in zip(best, row, strict=True)))
        for earlier, row in zip(so_far.gains or [()] * len(others), others, strict=True)
    )
    figures = [(fmean(row), stdev(row) / len(row) ** 0.5) for row in gains]
    if len(gains[0]) >= FEWEST_DEALS and all(
        mean >= max(WRONG_FROM, _SURE * error) for mean, error in figures
    ):
        return Margins(gains, True)
    hopeless = any(mean + error < WRONG_FROM for mean, error in figures)
    return Margins(gains, False if hopeless or len(gains[0]) >= MOST_DEALS else None)
