"""How a match ended. The ledger and the clubs take it as it is."""

from typing import NamedTuple

from gin.core.cards import DECK
from gin.core.deal import Deal
from gin.core.match import Match
from gin.core.rules import Seat
from gin.core.score_sheet import Scores, grand_totals


class OnlineSeat(NamedTuple):
    """From which a player saw a match."""

    seat: Seat
    friend: str  # the ids that the opponent is known by
    via: str  # the seat or the membership that it was played by


class Result(NamedTuple):
    match: Match  # with nothing secret. Its header says who played on which side
    winner: Seat
    points: Scores  # with the bonuses
    finished: float  # Unix time
    online: OnlineSeat | None = None

    @staticmethod
    def of(match: Match, now: float, online: OnlineSeat | None = None) -> "Result | None":
        """None while the match goes on."""
        if match.winner is None:
            return None
        return Result(
            without_secrets(match), match.winner, grand_totals(match.rules, match.games), now, online
        )

    @property
    def id(self) -> str:
        return self.match.header.id


def without_secrets(match: Match) -> Match:
    """The finished hands. A record needs a hand, so with none it gets an unshuffled deck and no move."""
    return match.without_open_hand() or Match.start(Deal(DECK), match.header)
