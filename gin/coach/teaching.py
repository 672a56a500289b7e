"""Which rule of the course speaks for a move, and the count by which it does."""

from collections.abc import Collection

from gin.coach.course import ALL, Rule, counts, moves_by, timing, turn_of
from gin.coach.figures import Clue, Corner
from gin.coach.prospects import for_a_meld, for_gin, giving_gin, out_of_reach, prospects, taken_by_them
from gin.core.cards import Card, Cards
from gin.core.legality import Phase, discards
from gin.core.melds import arrange
from gin.core.message import Message, Plural
from gin.core.moves import TAKE, Action, Move
from gin.core.view import View


def rule_behind(view: View, best: Move, rival: Move) -> Rule | None:
    """None unless the course too makes the best move, and prefers it to its rival."""
    if view.last_turn or best == rival:
        return None
    advised = moves_by(view)
    if Action.KNOCK in (best.action, rival.action):
        agrees = rival.action is not best.action is advised[0].action
        return Rule.KNOCK if agrees and view.knock_limit else None
    if best not in advised:
        return None
    return separating(view, best, rival) if view.phase is Phase.DISCARD else Rule.MELD


def separating(view: View, best: Move, rival: Move, rules: Collection[Rule] = ALL) -> Rule | None:
    """Of two loose cards' discards, the rule that speaks most for the best, if these rules prefer it."""
    found = counts(view)
    if not (best.card in found and rival.card in found):
        return None
    thrown, kept = found[best.card].by_rule(), found[rival.card].by_rule()
    leads = {rule: kept[rule] - thrown[rule] for rule in kept if rule in rules}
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
            "Discard {card}: points count by now, and it has {n} where {rival} has {m}.",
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
    return Message(
        "Discard {card}: it is safer. Open ways to meld it: {n}, against {m} for {rival}.",
        n=thrown.ways,
        m=kept.ways,
        clue=out_of_reach(view, card),
        **names,
    )
