"""A decision that a player got wrong, as it is kept until they get it right."""

import hashlib
from collections.abc import Iterable
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from gin import Move
from gin.coach import Grade
from gin.coach.puzzles import Puzzle, Theme, best_wrong_move, theme_of
from gin.core.cards import DECK, sequence
from gin.core.deal import Deal
from gin.core.hand import Hand
from gin.core.message import Problem
from gin.core.rules import Seat, parse_rules, rules_text
from gin.core.score_sheet import Game, Standing, at_the_start
from gin.core.view import view_of
from storage.documents.fields import Count, RulesText

LAST_INSTANT = 4_000_000_000_000
Instant = Annotated[int, Field(ge=0, le=LAST_INSTANT)]  # Unix time in milliseconds
_Pair = tuple[Count, Count]
_KEPT_OF_A_HAND = 3


def short_id(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:10]


class Mistake(BaseModel):
    model_config = ConfigDict(frozen=True)

    theme: Theme
    rules: RulesText
    deck: str = Field(max_length=3 * len(DECK))
    dealer: Seat
    moves: str = Field(max_length=4000)  # before the decision, joined with commas
    scores: _Pair
    games: tuple[tuple[_Pair, _Pair], ...] = Field(max_length=3)  # each one's scores and boxes
    played: str = Field(max_length=12)
    missed: Instant = 0  # when it was last answered as a puzzle

    @staticmethod
    def of(puzzle: Puzzle, missed: int = 0) -> "Mistake":
        theme, hand, (scores, games), lure = puzzle
        return Mistake(
            theme=theme,
            rules=rules_text(hand.rules),
            deck=hand.deal.text,
            dealer=hand.dealer,
            moves=",".join(map(str, hand.moves)),
            scores=scores,
            games=tuple(game[:2] for game in games),
            played=str(lure),
            missed=missed,
        )

    @property
    def id(self) -> str:
        return short_id(f"{self.deck} {self.moves}")

    def puzzle(self) -> Puzzle | None:
        """None if it is no position of a running hand."""
        try:
            deck, lure = sequence(self.deck), Move.parse(self.played)
            if len(deck) != len(DECK):
                return None
            hand = Hand.start(parse_rules(self.rules), Deal(deck), self.dealer)
            for move in filter(None, self.moves.split(",")):
                hand = hand.play(Move.parse(move))
        except Problem:
            return None
        puzzle = Puzzle(
            self.theme, hand, Standing(self.scores, tuple(Game(*one) for one in self.games)), lure
        )
        whole = len(self.games) == len(at_the_start(hand.rules).games)
        return puzzle if whole and puzzle.view.allows(lure) and not puzzle.view.winner else None


def errors_in(
    hand: Hand, before: Standing, grades: Iterable[Grade]
) -> tuple[dict[Theme, float], list[Mistake]]:
    """The points that the errors cost by theme, and the costliest of those whose answer is clear."""
    positions, costs, kept = hand.positions(), dict.fromkeys(Theme, 0.0), []
    for one in sorted((one for one in grades if one.is_error), key=lambda one: -one.loss):
        view = view_of(positions[one.step], one.seat, *before)
        theme = theme_of(view, one.best, one.played)
        costs[theme] += one.loss
        if best_wrong_move(view, one.options):
            kept.append(Mistake.of(Puzzle(theme, positions[one.step], before, one.played)))
    return costs, kept[:_KEPT_OF_A_HAND]
