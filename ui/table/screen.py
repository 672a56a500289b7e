"""A view as plain data for the page: labels, buttons, and the board's cards and previews."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from gin import Move, View, deadwood_after_discards
from gin.core.cards import SPELLING, spelled
from gin.core.hand import Phase
from gin.core.match import winner_at
from gin.core.melds import is_run
from gin.core.moves import Action
from gin.core.rules import HAND_SIZE, KNOCK_LIMIT, Seat, other
from gin.core.scoring import Outcome, Result, Spread, spread
from gin.core.table import Offer, Offers
from ui.table import narration
from ui.table.narration import PlayerNames
from ui.text import Translator

Json = dict[str, Any]
_ACTIONS = {
    Phase.OFFER: "take pass",
    Phase.FORCED_DRAW: "draw",
    Phase.DRAW: "draw take",
    Phase.DISCARD: "discard",
}
_PLAYING = frozenset({"discard", "knock", "restart"})


@dataclass(slots=True)
class TableFacts:
    """What a tab knows besides its view. None of it depends on a hidden card, but for the seal's hash."""

    t: Translator
    cast: PlayerNames
    position: int = 0
    level: str = ""  # the computer's, as its button names it
    curtained: bool = False
    away: Seat | None = None
    offers: Offers = (None, None)
    hints: bool = False
    advice: str = ""
    marked: Move | None = None
    seal: str | None = None
    proof: str | None = None  # salt and deck, once the hand is over
    warning: str = ""


@dataclass(slots=True)
class Screen:
    board: Json = field(default_factory=dict)
    buttons: frozenset[str] = frozenset()
    plates: tuple[str, str, str, str] = ("", "", "", "")  # name and score, near and then far
    status: str = ""
    news: str = ""
    headline: str = ""
    detail: str = ""
    notice: str = ""  # a standing offer, or trouble with saving
    answers: tuple[str, ...] = ()  # the actions that answer the offer


def screen(view: View, scene: TableFacts) -> Screen:
    made = Screen(board_of(view, scene), plates=plates(view, scene))
    if view.result:
        _end_of_hand(made, view, view.result, scene)
    else:
        _in_play(made, view, scene)
    if scene.away:
        made.status = scene.t("Paused: {name} is not connected", name=scene.cast.name(scene.away))
        made.board |= {"can": "", "why": "paused"}
    elif any(scene.offers):
        made.notice, made.answers = _offer(view.seat, scene)
    made.notice = scene.warning or made.notice
    return made


def plates(view: View, scene: TableFacts) -> tuple[str, str, str, str]:
    near, far = view.seat, other(view.seat)
    far_name = scene.level or scene.cast.name(far)
    return scene.cast.name(near), str(view.scores[near - 1]), far_name, str(view.scores[far - 1])


def groups(melds: tuple[int, ...], loose: int) -> list[str]:
    """Each meld and then the deadwood, as its kind and its cards: "run AS 2S 3S"."""
    found = [" ".join(["run" if is_run(meld) else "set", *spelled(meld)]) for meld in melds]
    return [*found, " ".join(["loose", *spelled(loose)])] if loose else found


@lru_cache(maxsize=4096)  # a hand is shown three times before it changes; callers must not alter the result
def laid_out(hand: int, keep: int | None = None) -> Json:
    """A hand in its melds. Eleven cards show the melds of the best ten, and what each discard leaves."""
    if hand.bit_count() == HAND_SIZE:
        shown = spread(hand)
        return {"groups": groups(shown.melds, shown.loose), "deadwood": shown.deadwood}
    after = deadwood_after_discards(hand)
    best = min((card for card in after if card != keep), key=after.__getitem__)
    shown = spread(hand ^ best)
    return {
        "groups": groups(shown.melds, shown.loose | best),
        "deadwood": shown.deadwood,
        "after": {SPELLING[card]: left for card, left in after.items()},
    }


def board_of(view: View, scene: TableFacts) -> Json:
    """The piles and the public facts; the callers add the hands."""
    side = {view.seat: "near", other(view.seat): "far", None: ""}
    board: Json = {
        "position": scene.position,
        "step": len(view.log),
        "seat": view.seat,
        "turn": side[view.turn],
        "dealer": side[view.dealer],
        "stock": view.stock,
        "pile": " ".join([SPELLING[card] for card in view.pile]),
    }
    if view.log:
        board["last"] = f"{side[view.log[-1].seat]} {view.log[-1].action}"
    if scene.seal:
        board["seal"] = scene.seal
    if scene.marked:
        board["marked"] = str(scene.marked)
    return board


def _in_play(made: Screen, view: View, scene: TableFacts) -> None:
    t, cast, board, mine = scene.t, scene.cast, made.board, view.turn == view.seat
    drawn = None if scene.curtained else view.drawn
    if view.log:
        last = view.log[-1]
        board["say"] = narration.event(t, cast, last._replace(card=drawn) if drawn else last)
        made.news = narration.whole_turn(t, cast, view.log) or board["say"]
    else:
        dealer = (
            t("You deal.") if view.dealer == cast.you else t("{name} deals.", name=cast.name(view.dealer))
        )
        made.news = board["say"] = f"{dealer} {t('The upcard is the {card}.', card=view.upcard)}"
    board["far"] = {"count": HAND_SIZE + (not mine and view.phase is Phase.DISCARD)}
    if scene.curtained:
        board |= {"mode": "curtain", "near": {"count": len(view.hand)}, "can": "", "why": "curtain"}
        made.status = t("{name}'s turn: pass the device", name=cast.name(view.seat))
        made.buttons = frozenset({"reveal", "restart"})
        return
    board |= {"mode": "play", "near": laid_out(view.hand, view.taken)}
    board |= {"can": _ACTIONS[view.phase], "why": view.phase.value} if mine else {"can": "", "why": "wait"}
    if known := view.known:
        board["far"]["known"] = str(known)
    if drawn:
        board |= {"drawn": SPELLING[drawn], "keep": bool(view.taken), "knock": KNOCK_LIMIT}
    if mine and cast.you:
        board["title"] = t("Your turn")
    made.status = narration.prompt(t, cast, view)
    if scene.advice:
        made.status, made.news = scene.advice, ""
    made.buttons = _PLAYING | {"hint"} if scene.hints else _PLAYING
    if mine and view.phase is Phase.OFFER:
        made.buttons |= {Action.PASS.value}


def spreads(result: Result, seat: Seat) -> Json:
    """Both hands as they were laid down, with the layoffs on the knocker's melds."""

    def shown(laid: Spread) -> Json:
        melds = tuple(
            meld + sum(card for card, onto in result.layoffs if onto == meld) for meld in laid.melds
        )
        return {"groups": groups(melds, laid.loose), "deadwood": laid.deadwood}

    return {
        "near": shown(result.spreads[seat - 1]),
        "far": shown(result.spreads[other(seat) - 1]),
        "laid": [SPELLING[layoff.card] for layoff in result.layoffs],
    }


def _end_of_hand(made: Screen, view: View, result: Result, scene: TableFacts) -> None:
    t, cast, board = scene.t, scene.cast, made.board
    made.headline, made.detail = narration.headline(t, cast, result), narration.arithmetic(t, result)
    board |= {"mode": "over", "can": "", "why": "over", "pile": "", **spreads(result, view.seat)}
    board["say"] = narration.event(t, cast, view.log[-1])  # the board reads the result from its panel
    if scene.proof:
        board["proof"] = scene.proof
    won_here = cast.you in (None, result.winner)
    if winner := winner_at(view.scores):
        made.detail = f"{made.headline}\n{made.detail}"
        made.headline = narration.victory(t, cast, winner, view.scores)
        board["cheer"] = "match" if won_here else ""
        made.status, made.buttons = t("The match is over"), frozenset({"rematch", "review", "scores"})
    else:
        board["cheer"] = "gin" if result.outcome is Outcome.GIN and won_here else ""
        made.status, made.buttons = t("Go on when you are ready"), frozenset({"next", "review", "restart"})
    made.status = scene.advice or made.status


def _offer(seat: Seat, scene: TableFacts) -> tuple[str, tuple[str, ...]]:
    t, name = scene.t, scene.cast.name(other(seat))
    mine, theirs = scene.offers[seat - 1], scene.offers[other(seat) - 1]
    withdraw = (Offer.WITHDRAW,) if mine in (Offer.NEXT_HAND, Offer.NEW_ROUND) else ()
    if theirs is Offer.NEW_ROUND:
        return t("{name} wants a new round, from 0–0.", name=name), ("agree", Offer.DECLINE, *withdraw)
    if theirs is Offer.NEXT_HAND:
        return t("{name} is ready for the next hand.", name=name), (Offer.DECLINE, *withdraw)
    if withdraw:
        return t("Waiting for {name} to agree.", name=name), withdraw
    return (t("{name} declined.", name=name) if theirs is Offer.DECLINE else ""), ()
