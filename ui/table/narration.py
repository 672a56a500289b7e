"""What happened at the table and what to do now, as sentences for one viewer."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from gin import View
from gin.core.hand import Event, Hand
from gin.core.header import Header, Player
from gin.core.legality import Phase
from gin.core.moves import Action
from gin.core.rules import Seat, other
from gin.core.scoring import Outcome, Result
from ui.text import Translator, short_name


class PlayerNames(NamedTuple):
    by_seat: tuple[str, str]
    you: Seat | None  # None where two people share the screen, so both go by name
    level: str = ""  # the computer's, as its button names it

    def of(self, seat: Seat) -> str:
        return self.by_seat[seat - 1]


@lru_cache(maxsize=1024)
def _named(t: Translator, players: tuple[Player, Player], you: Seat | None) -> PlayerNames:
    def name(seat: Seat) -> str:
        unnamed = t("You") if seat == you else t("Player {seat}", seat=seat)
        return t("Computer") if players[seat - 1].level else players[seat - 1].name or unnamed

    return PlayerNames((name(1), name(2)), you, (players[0].level or players[1].level).title())


def player_names(t: Translator, header: Header, you: Seat | None) -> PlayerNames:
    return _named(t, header.players, you)


def plates(names: PlayerNames, view: View) -> tuple[str, str, str, str]:
    """Name and score, near and then far."""
    near, far = view.seat, other(view.seat)
    return names.of(near), str(view.scores[near - 1]), names.level or names.of(far), str(view.scores[far - 1])


def event(t: Translator, names: PlayerNames, happened: Event) -> str:
    seat, action, card = happened
    if seat == names.you:
        match action:
            case Action.PASS:
                return t("You passed.")
            case Action.TAKE:
                return t("You took the {card}.", card=card)
            case Action.DRAW:
                return t("You drew the {card}.", card=card) if card else t("You drew from the stock.")
            case Action.DISCARD:
                return t("You discarded the {card}.", card=card)
            case Action.KNOCK:
                return t("You knocked with the {card}.", card=card)
    name = names.of(seat)
    match action:
        case Action.PASS:
            return t("{name} passed.", name=name)
        case Action.TAKE:
            return t("{name} took the {card}.", name=name, card=card)
        case Action.DRAW if card:
            return t("{name} drew the {card}.", name=name, card=card)
        case Action.DRAW:
            return t("{name} drew from the stock.", name=name)
        case Action.DISCARD:
            return t("{name} discarded the {card}.", name=name, card=card)
        case Action.KNOCK:
            return t("{name} knocked with the {card}.", name=name, card=card)


def whole_turn(t: Translator, names: PlayerNames, log: Sequence[Event]) -> str | None:
    """The turn that another player has just finished, in one sentence."""
    if len(log) < 2 or log[-1].action is not Action.DISCARD or log[-1].seat == names.you:
        return None
    picked, discarded = log[-2:]
    facts = {"name": names.of(discarded.seat), "card": discarded.card}
    if picked.action is Action.TAKE:
        return t("{name} took the {taken} and discarded the {card}.", taken=picked.card, **facts)
    return t("{name} drew from the stock and discarded the {card}.", **facts)


def prompt(t: Translator, names: PlayerNames, view: View) -> str:
    if view.turn and view.turn != view.seat:
        return t("{name} is playing…", name=names.of(view.turn))
    match view.phase:
        case Phase.OFFER:
            task = t("take the upcard or pass")
        case Phase.FORCED_DRAW:
            task = t("draw from the stock")
        case Phase.DRAW:
            task = t("draw or take the discard")
        case _:
            task = t("select a card to discard")
    if names.you:
        return t("Your turn: {task}", task=task)
    return f"{names.of(view.seat)}: {task}"


def headline(t: Translator, names: PlayerNames, result: Result) -> str:
    if result.winner is None:
        return t("The hand is void")
    you, points, name = result.winner == names.you, result.points, names.of(result.winner)
    if result.outcome is Outcome.GIN:
        return t("Gin! You score {n}", n=points) if you else t("Gin! {name} scores {n}", name=name, n=points)
    if result.outcome is Outcome.UNDERCUT:
        if you:
            return t("Undercut! You score {n}", n=points)
        return t("Undercut! {name} scores {n}", name=name, n=points)
    return (
        t("You knock and score {n}", n=points)
        if you
        else t("{name} knocks and scores {n}", name=name, n=points)
    )


def arithmetic(t: Translator, result: Result) -> str:
    """The sum behind the points, and on a second line the layoffs."""
    if result.winner is None:
        return t("Nobody knocked in time. No points, and the same player deals again.")
    low, high = sorted(spread.deadwood for spread in result.spreads)
    if result.outcome is Outcome.GIN:
        line = t("{bonus} for gin + {high} deadwood = {n}", bonus=result.bonus, high=high, n=result.points)
    elif result.outcome is Outcome.UNDERCUT:
        facts = {"bonus": result.bonus, "high": high, "low": low, "n": result.points}
        line = t("{bonus} for the undercut + ({high} − {low}) = {n}", **facts)
    else:
        line = t("Deadwood {high} − {low} = {n}", high=high, low=low, n=result.points)
    laid = " ".join(short_name(layoff.card) for layoff in result.layoffs)
    return f"{line}\n{t('Laid off: {cards}', cards=laid)}" if laid else line


def stock(t: Translator, hand: Hand) -> str:
    """For a hand that has ended, when all of it is open."""
    return t(
        "The stock, from the top: {cards}", cards=" ".join(map(short_name, hand.deal.deck[-hand.stock :]))
    )


def victory(t: Translator, names: PlayerNames, winner: Seat, scores: tuple[int, int]) -> str:
    facts = {"high": max(scores), "low": min(scores)}
    if winner == names.you:
        return t("You win the match, {high} to {low}!", **facts)
    return t("{name} wins the match, {high} to {low}", name=names.of(winner), **facts)
