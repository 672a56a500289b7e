"""The seal of a deal, under a knock card and across a discard that is taken back."""

from playwright.sync_api import expect

import gin
from gin.core.deal import Deal
from gin.core.header import Header
from tests.matches import OPENING

SALT = "ab" * 16


def sealed(rules):
    return gin.Match.start(Deal(OPENING.hand.deal.deck, SALT), Header("1" * 20, rules))


def test_the_seal_holds_after_a_discard_is_taken_back_and_covers_the_knock_card(visit):
    player = visit(by="touch").sit("/computer/easy", sealed(gin.Rules(deal="eleven", spades_double=True)))
    player.sees("Knock card K♣")
    player.play("discard 5H")
    player.called_on()
    player.menu("Take back my discard", "Yes, take it back")
    player.sees("With help")
    player.page.reload()
    player.play("knock 9C")
    expect(player.page.get_by_role("img", name="Deal checked")).to_be_visible()
