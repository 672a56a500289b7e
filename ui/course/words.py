"""What each lesson says before its example."""

from gin.coach.course import FOR_A_PICKUP, PER_OUT, PER_WAY, WORTH_WAITING_FOR, Rule, timing
from gin.coach.lessons import WINS, WINS_WITHOUT
from gin.core.rules import STANDARD, Rules
from ui.shell.help import Figure
from ui.text import Translator


def explanation(t: Translator, rule: Rule) -> list[str | Figure]:
    points_from, knocks_until = timing(STANDARD)
    match rule:
        case Rule.MELD:
            return [
                Figure(
                    t("Take the discard if it makes a meld, or adds to one."),
                    "run 5H 6H +7H",
                    "set QS QD +QC",
                ),
                t("Leave it otherwise, even if it is an ace or makes a pair."),
                t("A card from the stock may be just what you need, and your opponent does not see it."),
            ]
        case Rule.OUTS:
            return [
                Figure(
                    t(
                        "An out is an unseen card that would turn two of your loose cards into a meld. "
                        "These have two:"
                    ),
                    *("loose 8H 9H", "loose +7H +TH"),
                ),
                t("A card is not an out if it lies in the pile, or if your opponent has taken it."),
                t(
                    "Give each loose card {n} points for each of its outs, "
                    "and discard the one with the fewest.",
                    n=PER_OUT,
                ),
            ]
        case Rule.SAFE:
            return [
                Figure(
                    t("A card can be melded in up to six ways: in three runs, and in three sets like these."),
                    *("run 5S 6S +7S", "run 6S +7S 8S", "run +7S 8S 9S", "set +7S 7H 7D"),
                ),
                t("A way is closed if one of its cards is in the pile or in your hand."),
                t(
                    "Add {n} points for each open way, and {m} more if your opponent took a card of one. "
                    "Discard the card with the fewest points.",
                    n=PER_WAY,
                    m=FOR_A_PICKUP,
                ),
            ]
        case Rule.HIGH:
            return [
                t(
                    "At first a high card does little harm, so go by outs and safety. "
                    "Of two equal cards, discard the higher."
                ),
                Figure(
                    t(
                        "From turn {turn} on, take each card's own points off your count for it: "
                        "ten for a king, and two for a two.",
                        turn=points_from,
                    ),
                    *("loose KC", "loose 2D"),
                ),
                t("High cards then go first, unless they have good outs or are dangerous."),
            ]
        case Rule.KNOCK:
            return [
                t(
                    "Knock in your first {turns} turns, while your opponent still has a lot of deadwood. "
                    "Later you may be undercut, so play on for gin.",
                    turns=knocks_until,
                ),
                Figure(
                    t(
                        "Play on early too if {n} or more unseen cards would give you gin, as here.",
                        n=WORTH_WAITING_FOR,
                    ),
                    *("run 3H 4H 5H", "run 8C 9C TC", "set KS KD KH", "loose 2S"),
                ),
            ]


def worth(t: Translator, rule: Rule) -> str:
    return t(
        "In our tests, the five rules won {n} of 100 matches against Hard. Without this one they won {m}.",
        n=WINS,
        m=WINS_WITHOUT[rule],
    )


def differs(rule: Rule, rules: Rules) -> bool:
    """From the lesson, which is for the standard rules."""
    own, usual = timing(rules), timing(STANDARD)
    if rule is Rule.KNOCK:
        return own.knocks_until != usual.knocks_until or rules.knock_limit == 0
    return rule is Rule.HIGH and own.points_from != usual.points_from
