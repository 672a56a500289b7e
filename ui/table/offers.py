"""What two players have yet to agree on, as a notice whose answers name what they are about."""

from collections.abc import Callable

from gin.core.consent import DECLINED, HINTS, NEXT_HAND, Consent, Decline, Matter, Offer, Stance, Withdraw
from gin.core.rules import Seat, other
from gin.rooms.clock import WISHED
from ui.table.commands import Command, Show
from ui.table.screen import Button, Notice, Priority
from ui.text import Translator, clock_words
from ui.text.rule_words import name_of


def notices_of(
    t: Translator,
    consent: Consent,
    seat: Seat,
    name: str,
    priority: Priority,
    command: Callable[[Stance], Command],
) -> tuple[Notice, ...]:
    """At most one. `name` is the friend's, and `command` makes the one that takes a stance."""
    mine, theirs = consent.of(seat), consent.of(other(seat))

    def answer(verb: str, label: str, offer: Offer, stance: Stance, look: str = "") -> Button:
        return Button(f"{verb} {offer.matter}", label, command(stance), look, outlasts_a_break=True)

    def withdraw(offer: Offer) -> Button:
        label = {DECLINED: t("Got it"), NEXT_HAND: t("Not yet")}.get(offer) or t("Cancel my offer")
        return answer("withdraw", label, offer, Withdraw(offer))

    if mine == DECLINED or theirs in (None, DECLINED):
        return (Notice(priority, _waiting(t, mine, name), (withdraw(mine),)),) if mine else ()
    assert theirs
    agree = answer("agree", t("Agree"), theirs, theirs, "primary")
    if theirs == NEXT_HAND and mine:
        return (
            Notice(
                priority, t("{name} would rather play the next hand.", name=name), (agree, withdraw(mine))
            ),
        )
    if theirs == NEXT_HAND:
        return (Notice(priority, t("{name} is ready for the next hand.", name=name), (agree,)),)
    if theirs.rules:
        agree = Button("proposal", t("Read them"), Show.PROPOSAL, "primary")
    answers = agree, answer("decline", t("Decline"), theirs, Decline(theirs))
    urgent = theirs.matter in (Matter.NEW_ROUND, Matter.TAKE_BACK)
    return (Notice(Priority.QUESTION if urgent else priority, _asking(t, theirs, name, seat), answers),)


def _asking(t: Translator, offer: Offer, name: str, seat: Seat) -> str:
    if hints := HINTS.get(offer.matter):
        return {
            (True, True): t("{name} suggests hints for both of you.", name=name),
            (True, False): t("{name} suggests that you get hints.", name=name),
            (False, True): t("{name} would like to get hints.", name=name),
            (False, False): t("{name} suggests playing without hints.", name=name),
        }[hints.are_for(seat), hints.are_for(other(seat))]
    match offer:
        case Offer(Matter.TAKE_BACK):
            return t("{name} would like to take that discard back.", name=name)
        case Offer(Matter.RELAXED):
            return t("{name} suggests a relaxed table: each moves at any time.", name=name)
        case Offer(Matter.STANDARD):
            return t("{name} suggests playing only while you are both here.", name=name)
        case Offer(Matter.FRIENDLY):
            return t("{name} suggests a friendly match, which changes no rating.", name=name)
        case Offer(Matter.RATED):
            return t("{name} suggests playing for the ladder.", name=name)
        case Offer(Matter.NO_CLOCK):
            return t("{name} suggests playing without a clock.", name=name)
        case Offer(matter) if speed := WISHED.get(matter):
            return t("{name} suggests a clock: {terms}.", name=name, terms=clock_words.terms(speed))
        case Offer(Matter.WATCHERS):
            return t("{name} would like to let others watch. They see no hand until it ends.", name=name)
    if offer.rules:
        return t(
            "{name} offers a new round under other rules: {rules}.", name=name, rules=name_of(offer.rules)
        )
    return t("{name} wants a new round.", name=name)


def _waiting(t: Translator, offer: Offer, name: str) -> str:
    match offer.matter:
        case Matter.DECLINED:
            return t("{name} declined.", name=name)
        case Matter.NEXT_HAND:
            return t("The next hand is dealt when {name} is ready.", name=name)
        case Matter.NEW_ROUND:
            return t("You offered a new round. Waiting for {name}.", name=name)
    return t("Waiting for {name} to agree.", name=name)
