"""The scene at the end of a hand or of a match."""

from typing import NamedTuple

from gin import View
from gin.core.rules import Seat, other
from gin.core.scoring import HandResult, Outcome
from ui.table import narration
from ui.table.board import state
from ui.table.board.state import BoardState
from ui.table.board_state import showdown, sides_for
from ui.table.buttons import buttons_in
from ui.table.facts import TableFacts
from ui.table.screen import Button, Ending

_KINDS: dict[Outcome, state.EndingKind] = {
    Outcome.KNOCK: "knock",
    Outcome.GIN: "gin",
    Outcome.BIG_GIN: "gin",
    Outcome.UNDERCUT: "undercut",
    Outcome.VOID: "void",
}
_OVER: BoardState = {"mode": "over", "why": "over", "pile": ""}


class Scene(NamedTuple):
    """The part of a screen that follows from how the hand stands."""

    board: BoardState
    status: str
    news: str = ""
    buttons: tuple[Button, ...] = ()
    ending: Ending = Ending()


def _played_out(
    view: View, facts: TableFacts, winner: Seat | None, result: HandResult | None = None
) -> state.Ending:
    """`winner` is the match's, if it is over."""
    side, lucky, before = sides_for(view.seat), winner or (result and result.winner), facts.past.before
    scorer = result.winner if result else None
    return {
        "kind": _KINDS[result.outcome] if result and not winner else "match",
        "fortune": "" if not lucky else "good" if facts.names.you in (None, lucky) else "bad",
        "knocker": side[result.knocker if result else None],
        "call": narration.call(facts.t, facts.names, result) if result else "",
        "scorer": side[scorer],
        "points": result.points if result else 0,
        "before": narration.progress(view.rules, before, scorer) if scorer and before else 0,
    }


def end_of_hand(view: View, result: HandResult, facts: TableFacts) -> Scene:
    t, names, winner = facts.t, facts.names, None if facts.one_hand else view.winner
    headline, detail = narration.headline(t, names, result), narration.arithmetic(t, result)
    owners = names.of(view.seat), names.of(other(view.seat))
    board = _OVER | showdown(result, view.seat, owners)
    board["ending"] = _played_out(view, facts, winner, result)
    board["say"] = narration.event(t, names, view.log[-1])  # the board reads the result from its panel
    if winner:
        detail = "\n".join([*narration.final_totals(t, winner, view), headline, detail])
        return _end_of_match(board, narration.victory(t, names, winner, view), detail, facts)
    buttons, before = buttons_in(t), facts.past.before
    return Scene(
        board,
        board["say"] if result.knocker else "",
        " · ".join(narration.games_ended(t, names, view, before.games if before else ())),
        (buttons.next_hand, *([buttons.review] if facts.reviewable else [])),
        Ending(headline, detail),
    )


def resigned(view: View, seat: Seat, facts: TableFacts) -> Scene:
    """The hand in play stays secret, from whoever comes to the seat later too."""
    covered: state.HandState = {"count": view.rules.hand_size}
    board = _OVER | BoardState(near=covered, far=covered, ending=_played_out(view, facts, other(seat)))
    return _end_of_match(board, *narration.resignation(facts.t, facts.names, seat, facts.past.timeout), facts)


def _end_of_match(board: BoardState, headline: str, detail: str, facts: TableFacts) -> Scene:
    t, names, results, buttons = facts.t, facts.names, facts.past.results, buttons_in(facts.t)
    return Scene(
        board,
        "",
        narration.tally(t, names, *facts.run) if facts.run else "",
        (
            buttons.rematch,
            *([buttons.other_rules] if facts.chooses else []),
            buttons.scores,
            *([buttons.review] if facts.reviewable else []),
        ),
        Ending(headline, detail, narration.summary(t, names, results) if results else ""),
    )
