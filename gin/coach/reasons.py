"""A sentence that sets a move against the one that a player would naturally make, or did make."""

from collections.abc import Sequence
from typing import NamedTuple

from gin.coach.contrasts import Fact, after_taking, against_taking, for_taking, for_the_discard
from gin.coach.figures import Corner, Percent, Tenths
from gin.coach.prospects import for_gin, giving_gin
from gin.computer.certain import certain_move, surely_wins
from gin.computer.expert import Option, analyse, preferred
from gin.computer.turn import refusal
from gin.core.cards import Card
from gin.core.layout import as_shown
from gin.core.legality import Phase, discards, must_knock
from gin.core.melds import deadwood
from gin.core.message import Message, Plural
from gin.core.moves import BIG_GIN, DISCARDS, KNOCKS, TAKE, Action, Move
from gin.core.view import View

_AS_GOOD = 0.5  # points
_SECOND_FACT = 0.3  # of the first one's weight, below which it is not worth the words
_EITHER = Message("it is a close call, and either will do")


class Advice(NamedTuple):
    move: Move
    reason: Message


def hint(view: View) -> Advice:
    """Expert's move, why, and whether another is about as good.

    Raises IllegalMove unless it is the turn of the view's seat.
    """
    options = analyse(view)
    move = preferred(view, options)
    reason = set_against(view, options, move, move)
    others = [one.value for one in options if one.move != move]
    is_close = others and options[0].value - others[0] < _AS_GOOD and not certain_move(view)
    if is_close and reason.facts.get("why") is not _EITHER:
        reason = Message("{reason} It is close, though.", reason=reason)
    return Advice(move, reason)


def set_against(view: View, options: Sequence[Option], best: Move, played: Move) -> Message:
    """Why the best move is better than the one played, or if that is the same, than the natural one."""
    return explain(view, options, best, natural_rival(view, options, best) if played == best else played)


def natural_rival(view: View, options: Sequence[Option], move: Move) -> Move | None:
    """What a player who goes by deadwood would do in place of this move. They knock as soon as they may."""
    if view.phase is not Phase.DISCARD:
        return next((one.move for one in options if one.move != move), None)
    if move.action is Action.KNOCK:
        return next((one.move for one in options if one.move.action is Action.DISCARD), None)
    after = discards(view.hand, view.taken)
    least = min(after.values())
    if view.may_knock(least):
        return next(
            one.move for one in options if one.move in KNOCKS.values() and after[_card(one.move)] == least
        )
    # If the move itself is the natural one, the next will do: of those, the first that differs in some fact.
    card = _card(move)
    rivals = sorted((one for one in after if one != card), key=after.__getitem__)
    natural = rivals if after[card] == least else [one for one in rivals if after[one] == least]
    return DISCARDS[next((one for one in natural if for_the_discard(view, card, one)), natural[0])]


def _card(move: Move) -> Card:
    assert move.card
    return move.card


def explain(view: View, options: Sequence[Option], move: Move, rival: Move | None) -> Message:
    """`rival` is None where there is no choice, or for a knock where there is no playing on."""
    by_move = {one.move: one for one in options}
    ours, theirs = by_move[move], by_move[rival or move]
    if move == BIG_GIN:
        return Message("Declare Big Gin: all eleven cards meld.")
    if move == TAKE:
        return Message("Take {card}: {why}.", card=Corner(view.pile[-1]), why=_for_taking(view, ours, theirs))
    if move == refusal(view):
        why = _against_taking(view, ours, theirs)
        return (
            Message("Pass: {why}.", why=why)
            if move.action is Action.PASS
            else Message("Draw from the stock: {why}.", why=why)
        )
    card = _card(move)
    if move.action is Action.KNOCK:
        return Message("Knock with {card}: {why}.", card=Corner(card), why=_for_knocking(view, ours, theirs))
    if theirs.move.action is Action.KNOCK:
        advice = Message("Discard {card} and do not knock", card=Corner(card))
        why = _against_knocking(view, ours, theirs)
    else:
        advice = Message(
            "Discard {card} rather than {rival}", card=Corner(card), rival=Corner(_card(theirs.move))
        )
        why = _joined(for_the_discard(view, card, _card(theirs.move)), ours, theirs)
    if card in as_shown(+view.hand, view.taken).loose:
        return Message("{advice}: {why}.", advice=advice, why=why)
    return Message("{advice}, though it is in a meld: {why}.", advice=advice, why=why)


def _both(first: Message, second: Message) -> Message:
    return Message("{first}; {second}", first=first, second=second)


def _joined(facts: list[Fact], ours: Option, theirs: Option) -> Message:
    """The two most telling facts, or failing any, the coach's estimate."""
    if len(facts) > 1 and facts[1].weight >= _SECOND_FACT * facts[0].weight:
        return _both(facts[0].words, facts[1].words)
    if facts:
        return facts[0].words
    if (n := Percent.of(ours.win)) > (m := Percent.of(theirs.win)):
        return Message("the chance to win the hand is then {n} instead of {m}", n=n, m=m)
    if (gain := ours.value - theirs.value) < _AS_GOOD:
        return _EITHER
    return Message("on average it scores about {n} points more", n=Tenths(round(10 * gain)))


def _for_taking(view: View, ours: Option, theirs: Option) -> Message:
    left = min(after_taking(view).values())
    if left == 0:
        return Message("it gives gin")
    if view.last_turn:
        words = Message("a knock with {left} wins {n} of the time", left=left, n=Percent.of(ours.win))
        return _both(words, Message("the hand is void otherwise"))
    return _joined(for_taking(view), ours, theirs)


def _against_taking(view: View, ours: Option, theirs: Option) -> Message:
    if view.phase is Phase.FORCED_DRAW:
        return Message("both players passed the upcard")
    if not view.allows(TAKE):
        return Message("{card} would allow no knock", card=Corner(view.pile[-1]))
    if view.last_turn:
        return Message(
            "taking it forces a knock, which is undercut {n} of the time", n=Percent.of(theirs.undercut)
        )
    return _joined(against_taking(view), ours, theirs)


def _for_knocking(view: View, ours: Option, theirs: Option) -> Message:
    kept = +view.hand ^ _card(ours.move)
    left, wins, waiting = deadwood(kept), Percent.of(ours.win), Percent.of(theirs.win)
    if left == 0:
        return Message("it gives gin")
    if surely_wins(view, kept, left):
        return Message("it wins the match whatever the opponent holds")
    chance = Message("it wins {n} of the time", n=wins)
    if theirs.move.action is Action.KNOCK and left < (more := deadwood(+view.hand ^ _card(theirs.move))):
        return _both(Message("it leaves {n} deadwood instead of {m}", n=left, m=more), chance)
    if must_knock(view):
        return _both(chance, Message("whoever takes the fiftieth card must knock"))
    if theirs.move.action is Action.KNOCK:
        return _joined([], ours, theirs)
    if view.last_turn:
        void = Message("the hand is void otherwise")
        return _both(chance, Message("there is no further turn") if view.rules.fiftieth_card else void)
    chance = Message("it wins {n} of the time, against {m} for waiting", n=wins, m=waiting)
    if n := len(outs := giving_gin(view, +view.hand ^ _card(theirs.move))):
        few = Plural("only {n} card would give gin", "only {n} cards would give gin", n, clue=for_gin(outs))
        return chance if wins > waiting else _both(chance, few)
    return _both(chance, Message("no card would give gin next turn"))


def _against_knocking(view: View, ours: Option, theirs: Option) -> Message:
    risk = Message("a knock is undercut {n} of the time", n=Percent.of(theirs.undercut))
    if view.last_turn:
        return risk
    chance = Percent.of(ours.gin)
    if n := len(outs := giving_gin(view, +view.hand ^ _card(ours.move))):
        gin: Message = Plural(
            "{n} card would give gin, and waiting gets it {chance} of the time",
            "{n} cards would give gin, and waiting gets it {chance} of the time",
            n,
            chance=chance,
            clue=for_gin(outs),
        )
    else:
        gin = Message("waiting brings gin {chance} of the time", chance=chance)
    return _both(gin, risk)
