"""The course's rules, as a name and as one sentence."""

from gin.coach.course import WORTH_WAITING_FOR, Rule, timing
from gin.core.message import Message
from gin.core.rules import Rules

TITLES = {
    Rule.MELD: Message("Take only for a meld"),
    Rule.OUTS: Message("Count your outs"),
    Rule.SAFE: Message("Throw safe cards"),
    Rule.HIGH: Message("Let high cards go in time"),
    Rule.KNOCK: Message("Knock early, or wait for gin"),
}


def rules_under(rules: Rules) -> dict[Rule, Message]:
    """Where only gin ends a hand, there is none for knocking."""
    points_from, knocks_until = timing(rules)
    said = {
        Rule.MELD: Message("Take a discard only if it goes straight into a meld."),
        Rule.OUTS: Message("Keep the loose cards that the most unseen cards would turn into a meld."),
        Rule.SAFE: Message("Throw the card that your opponent has the fewest ways to meld."),
        Rule.HIGH: Message("From turn {turn} on, a loose card's points count against it.", turn=points_from),
        Rule.KNOCK: Message(
            "Knock only in your first {turns} turns, and only if fewer than {n} cards would give you gin.",
            turns=knocks_until,
            n=WORTH_WAITING_FOR,
        ),
    }
    return {rule: words for rule, words in said.items() if rule is not Rule.KNOCK or rules.knock_limit != 0}
