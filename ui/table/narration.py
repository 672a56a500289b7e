"""What happened at the table and what to do now, as sentences for one viewer."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from gin import View
from gin.core.hand import Event, Hand
from gin.core.header import Header, Player
from gin.core.legality import Phase, must_knock
from gin.core.message import Plural
from gin.core.moves import BIG_GIN, TAKE, Action
from gin.core.rules import STANDARD, Rules, Seat, other
from gin.core.score_sheet import Games, Scores, Standing, games_won, grand_totals, winner_at
from gin.core.scoring import GINS, HandResult, Outcome
from storage.store import Pause
from ui.table.board.state import Side
from ui.table.screen import Heading, Plate
from ui.text import Translator, isolated
from ui.text.contract import level_name

GAME_NUMERALS = ("I", "II", "III")
_LONG_NAME = 28  # characters
_FIFTIETH_IN_SIGHT = 2  # draws before the last discard


class PlayerNames(NamedTuple):
    by_seat: tuple[str, str]
    you: Seat | None  # None where two people share the screen, so both go by name
    faces: tuple[str, str] = ("", "")  # by seat: the level that plays there, or the number of a person's

    def of(self, seat: Seat) -> str:
        return self.by_seat[seat - 1]

    def showing(self, chosen: tuple[int, int]) -> "PlayerNames":
        """With the faces that people have chosen."""
        first, second = (level or str(own or "") for level, own in zip(self.faces, chosen, strict=True))
        return self._replace(faces=(first, second))

    @property
    def left(self) -> Seat:
        """Whose score is shown first. Two people on one device each keep their side."""
        return self.you or 1

    @property
    def as_shown(self) -> tuple[str, str]:
        return self.of(self.left), self.of(other(self.left))


def _for_the_table(*names: str) -> Sequence[str]:
    """A long name loses its end, which would crowd the cards out, unless that tells the two apart.

    >>> _for_the_table("Maximiliane Wolfgang von Hohenberg", "Ada")
    ['Maximiliane Wolfgang von…', 'Ada']
    >>> _for_the_table("Christopher Alexander John Reed", "Christopher Alexander John Ross")
    ('Christopher Alexander John Reed', 'Christopher Alexander John Ross')
    """
    short = [name if len(name) <= _LONG_NAME else name[: _LONG_NAME - 4].rstrip() + "…" for name in names]
    return names if short[0] == short[1] else short


@lru_cache(maxsize=1024)
def _named(t: Translator, players: tuple[Player, Player], you: Seat | None) -> PlayerNames:
    shown = _for_the_table(players[0].name, players[1].name)

    def name(seat: Seat) -> str:
        unnamed = t("You") if seat == you else t("Player {seat}", seat=seat)
        level = players[seat - 1].level
        return t.say(level_name(level)) if level else isolated(shown[seat - 1]) or unnamed

    return PlayerNames((name(1), name(2)), you, (players[0].level, players[1].level))


def player_names(t: Translator, header: Header, you: Seat | None) -> PlayerNames:
    return _named(t, header.players, you)


def progress(rules: Rules, standing: Standing, seat: Seat) -> int:
    """In percent of the target. Of Hollywood's games it is that of the first open one."""
    games = [game.scores for game in standing.games] if rules.hollywood else [standing.scores]
    scores = next((one for one in games if not winner_at(rules, one)), games[-1])
    return min(100, 100 * scores[seat - 1] // rules.target)


def _plate(names: PlayerNames, view: View, seat: Seat) -> Plate:
    share = progress(view.rules, Standing(view.scores, view.games), seat)
    side: Side = "near" if seat == view.seat else "far"
    return Plate(
        names.of(seat), view.scores[seat - 1], side, names.faces[seat - 1], seat == view.dealer, share
    )


def heading(t: Translator, names: PlayerNames, view: View, further: Sequence[str] = ()) -> Heading:
    """The names, the scores, and what the rules make of this hand."""
    rules, left = view.rules, names.left
    plates = _plate(names, view, left), _plate(names, view, other(left))
    games, stakes = view.games if len(view.games) > 1 else (), []
    if view.knock_card:
        stakes.append(t("Knock card {card}", card=t.short(view.knock_card)))
    if rules.knock_limit != STANDARD.knock_limit:
        limit = view.knock_limit
        stakes.append(t("Knock with {limit} or less", limit=limit) if limit else t("Gin only"))
    if view.doubled:
        stakes.append(t("Double points"))
    if rules.fiftieth_card and view.turn and view.stock <= rules.dead_stock + _FIFTIETH_IN_SIGHT:
        stakes.append(t("The last discard may be taken"))
    terms = _terms(t, rules.target, games, left, bool(names.you))
    return Heading(
        plates,
        " · ".join([terms, *([t("Head start")] if any(rules.head_start) else []), *further]),
        " · ".join(stakes),
    )


@lru_cache(maxsize=1024)
def _terms(t: Translator, target: int, games: Games, left: Seat, is_own: bool) -> str:
    """A tick stands by a game's winner. A player who has lost it gets a cross."""
    terms = [t("To {target}", target=target)]
    for numeral, (scores, *_) in zip(GAME_NUMERALS, games, strict=False):
        first, second = scores[left - 1], scores[other(left) - 1]
        before = "✓\xa0" if first >= target else "✗\xa0" if second >= target and is_own else ""
        after = "\xa0✓" if second >= target and not is_own else ""
        terms.append(f"{numeral}\xa0{before}{first}–\u2060{second}{after}")
    return " · ".join(terms)


def paused(t: Translator, names: PlayerNames, pause: Pause) -> str:
    name = names.of(pause.seat)
    return (
        t("{name} has left this table", name=name)
        if pause.for_good
        else t("Paused: {name} is not connected", name=name)
    )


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
            case Action.KNOCK if card is None:
                return t("You declared Big Gin.")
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
        case Action.KNOCK if card is None:
            return t("{name} declared Big Gin.", name=name)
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


def prompt(t: Translator, names: PlayerNames, view: View, least: int) -> str:
    """`least` is the deadwood that the best discard leaves."""
    if view.turn and view.turn != view.seat:
        return t("{name} is playing…", name=names.of(view.turn))
    match view.phase:
        case Phase.OFFER:
            task = t("take the upcard or pass")
        case Phase.FORCED_DRAW:
            task = t("draw from the stock")
        case Phase.DRAW:
            task = t("draw or take the discard")
        case Phase.LAST_OFFER if view.allows(TAKE):
            task = t("take the last discard and knock, or pass")
        case Phase.LAST_OFFER:
            task = t("the last discard gives you no knock, so pass")
        case _ if view.allows(BIG_GIN):
            task = t("all eleven cards meld, for Big Gin")
        case _ if must_knock(view):
            task = t("select a card to knock with")
        case _ if view.may_knock(least) and least == 0:
            task = t("you have gin, so press Knock")
        case _ if view.may_knock(least):
            task = t("you can knock, or discard and play on")
        case _:
            task = t("select a card to discard")
    if names.you:
        return t("Your turn: {task}", task=task)
    return f"{names.of(view.seat)}: {task}"


def call(t: Translator, names: PlayerNames, result: HandResult) -> str:
    """What is heard at the table, before any card is shown."""
    if result.knocker is None:
        return ""
    is_own, name = result.knocker == names.you, names.of(result.knocker)
    if result.outcome in GINS:
        return t("Gin!") if is_own else t("{name} has gin!", name=name)
    return t("You knock") if is_own else t("{name} knocks!", name=name)


def headline(t: Translator, names: PlayerNames, result: HandResult) -> str:
    if result.winner is None:
        return t("The hand is void")
    you, points, name = result.winner == names.you, result.points, names.of(result.winner)
    if result.outcome is Outcome.BIG_GIN:
        return (
            t("Big Gin! You score {n}", n=points)
            if you
            else t("Big Gin! {name} scores {n}", name=name, n=points)
        )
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


def arithmetic(t: Translator, result: HandResult) -> str:
    """The sum behind the points, and on a second line the layoffs."""
    if result.winner is None:
        return t("Nobody knocked in time. No points, and the same player deals again.")
    low, high = sorted(spread.deadwood for spread in result.spreads)
    facts = {"bonus": result.bonus, "high": high, "low": low, "n": result.bonus + high - low}
    if result.outcome is Outcome.BIG_GIN:
        line = t("{bonus} for Big Gin + {high} deadwood = {n}", **facts)
    elif result.outcome is Outcome.GIN:
        line = t("{bonus} for gin + {high} deadwood = {n}", **facts)
    elif result.outcome is Outcome.UNDERCUT:
        line = t("{bonus} for the undercut + ({high} − {low}) = {n}", **facts)
    elif result.bonus:
        line = t("{bonus} for the knock + ({high} − {low}) = {n}", **facts)
    else:
        line = t("Deadwood {high} − {low} = {n}", **facts)
    if result.doubled:
        line = t("{sum}, doubled to {n}", sum=line, n=result.points)
    laid = " ".join(t.short(layoff.card) for layoff in result.layoffs)
    return f"{line}\n{t('Laid off: {cards}', cards=laid)}" if laid else line


def stock(t: Translator, hand: Hand) -> str:
    """For a hand that has ended, when all of it is open."""
    return t("The stock, from the top: {cards}", cards=" ".join(map(t.short, hand.deal.deck[-hand.stock :])))


def victory(t: Translator, names: PlayerNames, winner: Seat, view: View) -> str:
    counted = games_won(view.rules, view.games) if view.rules.hollywood else view.scores
    facts = {"high": max(counted), "low": min(counted), "name": names.of(winner)}
    if view.rules.hollywood and winner == names.you:
        return t("You win the match, {high} games to {low}!", **facts)
    if view.rules.hollywood:
        return t("{name} wins the match, {high} games to {low}", **facts)
    if winner == names.you:
        return t("You win the match, {high} to {low}!", **facts)
    return t("{name} wins the match, {high} to {low}", **facts)


def resignation(t: Translator, names: PlayerNames, seat: Seat, timeout: bool) -> tuple[str, str]:
    """A headline, and a sentence."""
    winner, name = other(seat), names.of(seat)
    if timeout:
        headline = t("You ran out of time") if seat == names.you else t("{name} ran out of time", name=name)
    else:
        headline = t("You resigned") if seat == names.you else t("{name} resigned", name=name)
    return (
        headline,
        t("You win the match.")
        if winner == names.you
        else t("{name} wins the match.", name=names.of(winner)),
    )


def final_totals(t: Translator, winner: Seat, view: View) -> list[str]:
    """A line if the totals are more than the scores."""
    totals = grand_totals(view.rules, view.games)
    line = t("In all: {first} to {second}", first=totals[winner - 1], second=totals[other(winner) - 1])
    return [line] if view.games and totals != view.scores else []


def games_ended(t: Translator, names: PlayerNames, view: View, before: Games) -> list[str]:
    """A line for each of Hollywood's games that this hand has ended."""
    return [
        t("You win game {n}", n=number)
        if winner == names.you
        else t("{name} wins game {n}", name=names.of(winner), n=number)
        for number, old, new in zip(GAME_NUMERALS, before, view.games, strict=False)
        if old != new and (winner := winner_at(view.rules, new.scores))
    ]


def summary(t: Translator, names: PlayerNames, results: Sequence[HandResult]) -> str:
    """Of a match, with the left plate's figure first."""

    def count(*outcomes: Outcome) -> str:
        won = [one.winner for one in results if one.outcome in outcomes]
        return t("{first}–\u2060{second}", first=won.count(names.left), second=won.count(other(names.left)))

    figures = {"hands": count(*Outcome), "gins": count(*GINS), "undercuts": count(Outcome.UNDERCUT)}
    return t("Hands\xa0{hands} · Gins\xa0{gins} · Undercuts\xa0{undercuts}", **figures)


def streak(t: Translator, names: tuple[str, str], run: int) -> str:
    """A run below zero is the second person's."""
    return t.say(
        Plural("Streak: {name}, {n} win", "Streak: {name}, {n} wins in a row", abs(run), name=names[run < 0])
    )


def tally(t: Translator, names: PlayerNames, wins: Scores, run: int, level: str = "") -> str:
    """Between two people, or else against a level."""
    facts = {"first": wins[0], "second": wins[1], "level": level_name(level)}
    words = (
        t("Matches against {level}: {first}–{second}", **facts)
        if level
        else t("Matches won: {first}–{second}", **facts)
    )
    return f"{words}\n{streak(t, names.as_shown, run)}" if abs(run) > 1 else words
