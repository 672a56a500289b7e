"""Which rule of the course speaks for a move, and the count by which it does."""

from gin.coach.course import Rule, counts, moves_by, timing, turn_of
from gin.coach.figures import Clue, Corner
from gin.coach.prospects import for_a_meld, for_gin, giving_gin, out_of_reach, prospects, taken_by_them
from gin.core.cards import Card, Cards
from gin.core.legality import Phase, discards
from gin.core.melds import arrange
from gin.core.message import Message, Plural
from gin.core.moves import TAKE, Action, Move
from gin.core.view import View


def rule_behind(view: View, best: Move, rival: Move) -> Rule | None:
    """None unless the course too prefers the best move to its rival."""
    if view.last_turn or best == rival:
        return None
    if view.phase is not Phase.DISCARD:
        return Rule.MELD if best in moves_by(view) else None
    if Action.KNOCK in (best.action, rival.action):
        return Rule.KNOCK if rival.action is not best.action is moves_by(view)[0].action else None
    found = counts(view)
    if not (best.card in found and rival.card in found):
        return None
    thrown, kept = found[best.card].by_rule(), found[rival.card].by_rule()
    leads = {rule: kept[rule] - thrown[rule] for rule in kept}
    return max(leads, key=leads.__getitem__) if sum(leads.values()) > 0 else None


def counted(view: View, rule: Rule, best: Move, rival: Move) -> Message:
    """For two moves that have this rule behind them."""
    if rule is Rule.MELD:
        return _pickup(view, best == TAKE)
    if rule is Rule.KNOCK:
        return _knock(view, best.action is Action.KNOCK)
    assert best.card and rival.card
    return _discard(view, rule, best.card, rival.card)


def _pickup(view: View, takes: bool) -> Message:
    card = Corner(view.pile[-1])
    if takes:
        meld = Cards(next(one for one in arrange(+view.hand | card) if one & card))
        return Message("Take {card}: it goes into a meld.", card=card, clue=Clue(Message("The meld"), meld))
    clue = for_a_meld(prospects(view, +view.hand).melding)
    return Message("Leave {card}: it goes into no meld.", card=card, clue=clue)


def _knock(view: View, knocks: bool) -> Message:
    after, turn = discards(view.hand, view.taken), turn_of(view)
    outs = giving_gin(view, +view.hand ^ min(after, key=after.__getitem__))
    if turn > timing(view.rules).knocks_until:
        return Message("Play on: by turn {turn} your opponent may well undercut you.", turn=turn)
    if not knocks:
        return Message("Play on: {n} cards would give you gin.", n=len(outs), clue=for_gin(outs))
    if not outs:
        return Message("Knock: it is early, and no card would give you gin.")
    return Plural(
        "Knock: it is early, and only {n} card would give you gin.",
        "Knock: it is early, and only {n} cards would give you gin.",
        len(outs),
        clue=for_gin(outs),
    )


def _discard(view: View, rule: Rule, card: Card, rival: Card) -> Message:
    thrown, kept = (counts(view)[one] for one in (card, rival))
    names = {"card": Corner(card), "rival": Corner(rival)}
    if rule is Rule.HIGH:
        return Message(
            "Discard {card}: by turn {turn} points count, and it has {n} where {rival} has {m}.",
            turn=turn_of(view),
            n=card.value,
            m=rival.value,
            **names,
        )
    if rule is Rule.OUTS:
        return Plural(
            "Discard {card}: it has {n} out, and {rival} has {m}.",
            "Discard {card}: it has {n} outs, and {rival} has {m}.",
            len(thrown.outs),
            m=len(kept.outs),
            own=Clue(Message("The outs of {card}", card=Corner(card)), thrown.outs),
            clue=Clue(Message("The outs of {card}", card=Corner(rival)), kept.outs),
            **names,
        )
    if kept.pickups and not thrown.pickups:
        return Message(
            "Discard {card}, and keep {rival}: it goes with what your opponent took.",
            clue=taken_by_them(kept.pickups),
            **names,
        )
    return Plural(
        "Discard {card}: your opponent has {n} way to meld it, and {m} for {rival}.",
        "Discard {card}: your opponent has {n} ways to meld it, and {m} for {rival}.",
        thrown.ways,
        m=kept.ways,
        clue=out_of_reach(view, card),
        **names,
    )
