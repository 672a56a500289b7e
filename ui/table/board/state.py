"""The type of the board's state. `python -m scripts.board_type` writes state.d.ts from it for the scripts."""

from typing import Literal, TypedDict

Side = Literal["near", "far", ""]
Event = Literal["dealt", "moved", "ended"]
EndingKind = Literal["knock", "gin", "undercut", "void", "match"]


class HandState(TypedDict, total=False):
    count: int  # of a hand that lies face down
    known: str  # the cards in it that the viewer saw picked up
    groups: list[str]  # of a hand that lies face up: each meld and then the deadwood, as "run AS 2S 3S"
    deadwood: int
    after: dict[str, int]  # the deadwood without each of eleven cards
    counts: dict[str, int]  # at a showdown: what each loose card counts
    owner: str  # at a showdown


class Badge(TypedDict):
    """A figure on a card or a pile."""

    text: str
    look: str  # its classes: a verdict or "chance", and "knock" or "asked"
    words: str  # for screen readers


class Ending(TypedDict):
    """How a hand or a match has ended, for the page to play out."""

    kind: EndingKind
    fortune: Literal["good", "bad", ""]  # the viewer's. With no viewer at the table, any win is good
    knocker: Side
    call: str  # the knocker's
    scorer: Side
    points: int
    before: int  # how many percent of the target the scorer had


class BoardState(TypedDict, total=False):
    """Empty while there is no table. Several cards in one text are separated by spaces."""

    mode: Literal["play", "curtain", "over", "review"]
    position: int
    event: Event  # what led to this position. A review has none
    hand: int  # the same for as long as one hand goes on
    step: int  # how many moves the hand has had
    seat: int
    shared: bool  # two people take turns at this screen
    turn: Side
    dealer: Side
    stock: int
    pile: str
    knockCard: str  # the deck's last, where both see it
    near: HandState
    far: HandState
    owners: dict[str, str]  # whose each side's hand is, if neither is the viewer's
    drawn: str
    kept: list[str]  # the near hand's groups before that draw, which hold still through the turn
    last: str  # the side that moved last, and its action
    laid: list[str]
    legal: dict[str, str]  # each action that is possible, with its cards if it takes one
    best: str  # the card to knock with that leaves the least deadwood
    gin: str  # the cards with which a knock is gin
    reasons: dict[str, str]  # for an unavailable move, or else its action: a key of the page's words
    why: str  # the same for every other move
    limit: int  # of a knock, for those words
    badges: dict[str, list[Badge]]  # by card, "stock" or "pile". Those of moves can be asked about
    marked: str  # the move to highlight
    seal: str
    proof: str
    say: str  # for screen readers
    title: str
    place: str  # of a review, for the address. It comes with its screen, so Back never finds one alone
    covers: bool  # a table lies under that review, and Back leads to it
    ending: Ending
