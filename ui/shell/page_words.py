"""The words that the page's scripts need. Facts in braces are filled in there."""

import json
from functools import cache

from gin.core.cards import DECK
from gin.core.legality import Obstacle, Phase
from ui.text import Translator


@cache
def page_words(t: Translator) -> str:
    words = {
        "language": t.language.replace("_", "-"),
        "cards": [t.card_names[card] for card in DECK],
        "run": t("in a run"),
        "set": t("in a set"),
        "dead": t("deadwood"),
        "laid": t("laid off"),
        "drawn": t("just drawn"),
        "marked": t("suggested"),
        "yourHand": t("Your hand"),
        "theirHand": t("Opponent's hand"),
        "faceDown": t("{n} cards, face down"),
        "stock": t("Stock, {n} cards"),
        "pile": t("Discard pile, {card}"),
        "emptyPile": t("Discard pile, empty"),
        "discards": t("Discards so far"),
        "dealer": t("Dealer"),
        "deadwood": t("Deadwood {n}"),
        "deadwoodBest": t("Deadwood {n} at best"),
        "deadwoodAfter": t("Deadwood {n} without it"),
        "gin": t("Gin!"),
        "ginReady": t("Gin! Knock to score the bonus"),
        "knockAgain": t("Press Knock again to knock with this card"),
        "bigGinReady": t("Big Gin! No discard is needed"),
        "sort": t("Sort: {order}"),
        "orders": {"melds": t("melds"), "suit": t("suit"), "rank": t("rank"), "own": t("my own")},
        "moveLeft": t("Move the card left"),
        "moveRight": t("Move the card right"),
        "why": {
            "select": t("Select a card first"),
            Obstacle.JUST_TAKEN: t("You just took this card, so it stays this turn"),
            Obstacle.TOO_MUCH_DEADWOOD: t("Knock needs {limit} or less; you have {n}"),
            "gin only": t("Only gin ends this hand; you have {n} deadwood"),
            Obstacle.NO_KNOCK_IN_REACH: t("The last discard can be taken only for a knock"),
            Obstacle.MUST_KNOCK: t("You took the last discard, so you must knock"),
            Obstacle.NOT_ALL_MELDED: t("Big Gin needs all eleven cards in melds"),
            Phase.LAST_OFFER: t("No more cards are drawn: take the last discard or pass"),
            "wait": t("It is not your turn."),
            "paused": t("The game is paused until both players are here."),
            "watching": t("You are only watching."),
            "curtain": t("Press Reveal my hand first"),
            Phase.OVER: t("The hand is over"),
            Phase.OFFER: t("Take the upcard or pass first"),
            Phase.FORCED_DRAW: t("Both players passed, so draw from the stock"),
            Phase.DRAW: t("Draw a card first"),
            Phase.DISCARD: t("You have drawn; now select a card to discard"),
        },
        "sealGood": t("Deal checked: the deck did not change"),
        "sealLate": t("Deal checked, from when this browser joined the hand"),
        "sealUnseen": t("Deal not checked: this browser did not see its seal"),
        "sealBad": t("Deal check FAILED: the deck does not match its seal"),
        "offline": t(
            "The server cannot be reached. Your game is safe, and it goes on when the server is back."
        ),
        "offlineWaiting": t(
            "The server cannot be reached. Your move is waiting, and is made when it is back."
        ),
        "offlineTimed": t("The server cannot be reached. If it is your connection, your clock runs on."),
        "offlinePage": t("The server cannot be reached. This page opens by itself when it is back."),
        "failed": t("Something went wrong. What was saved is safe, so reload to go on."),
        "reload": t("Reload"),
        "startPage": t("Start page"),
        "waiting": t("Your move is waiting for the server."),
        "tooFast": t("Too many actions at once. Wait a moment and try again."),
        "copied": t("Link copied"),
        "textCopied": t("Copied"),
        "copyFailed": t("It is selected; copy it from there"),
    }
    return json.dumps(words, ensure_ascii=False, separators=(",", ":"))
