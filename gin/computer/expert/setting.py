"""What the judge is asked about: ten cards, and all that the player knows besides."""

from typing import NamedTuple

from gin.computer.expert.batch import Floats, Ints
from gin.computer.expert.beliefs import Beliefs
from gin.computer.expert.sight import Sight
from gin.computer.expert.stakes import Situation

NO_CARD = -1


class Setting(NamedTuple):
    """What a player knows besides their cards, with an entry for each table."""

    beliefs: Beliefs
    unseen: Ints
    known: Ints
    shown: Ints
    stock: Ints
    offers: Ints
    taken: Ints
    terms: Situation
    stakes: Floats


def setting_of(sight: Sight, beliefs: Beliefs) -> Setting:
    facts = sight.unseen, sight.known, sight.shown, sight.stock, sight.offers, sight.taken
    return Setting(beliefs, *facts, sight.terms, sight.stakes)


class Options(NamedTuple):
    """Ten-card hands to be valued, each either after a discard or about to leave the upcard lying."""

    table: Ints
    hand: Ints
    discard: Ints  # a card's index, or NO_CARD
