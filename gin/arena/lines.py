"""A view as the line of JSON that a bot in any language reads. docs/arena.md is its manual."""

from collections.abc import Sequence
from dataclasses import asdict

from gin.core.cards import DECK, SPELLING, spelled
from gin.core.json_text import compact
from gin.core.view import View

_TEXT: dict[int | None, str | None] = {None: None, **{card: SPELLING[card] for card in DECK}}


def result_of(view: View) -> dict[str, object]:
    """Of a hand that has ended."""
    result = view.result
    assert result
    laid = [[one.card for one in result.layoffs if seat != result.knocker] for seat in (1, 2)]
    held = [sum(one.melds) + one.loose + sum(off) for one, off in zip(result.spreads, laid, strict=True)]
    return {
        "seat": view.seat,
        "outcome": result.outcome,
        "knocker": result.knocker,
        "winner": result.winner,
        "points": result.points,
        "hands": [spelled(cards) for cards in held],
        "deadwood": [one.deadwood for one in result.spreads],
        "scores": view.scores,
        "match_winner": view.winner,
    }


def line_of(view: View, results: Sequence[object] = (), last: bool = False) -> bytes:
    fields = {
        "hand": spelled(view.hand),
        "legal_moves": [move.text for move in view.legal_moves],
        "phase": view.phase,
        "seat": view.seat,
        "dealer": view.dealer,
        "scores": view.scores,
        "knock_limit": view.knock_limit,
        "knock_card": _TEXT[view.knock_card],
        "doubled": view.doubled,
        "upcard": _TEXT[view.upcard],
        "pile": [_TEXT[card] for card in view.pile],
        "stock": view.stock,
        "drawn": _TEXT[view.drawn],
        "taken": _TEXT[view.taken],
        "known": spelled(view.known),
        "unseen": spelled(view.unseen),
        "log": [(seat, action, _TEXT[card]) for seat, action, card in view.log],
        "results": results,
        "last": last,
        "rules": asdict(view.rules),
    }
    return f"{compact(fields)}\n".encode()
