"""Kinds of player for the benchmarks of strength and habits, and many matches played side by side."""

import math
import random
from functools import partial

import gin
from gin.coach.course import ALL, Rule, book
from gin.coach.habits import Habit
from gin.computer import baseline, hard, medium
from gin.computer.certain import certain_move
from gin.computer.expert import analyse_all, preferred
from gin.computer.turn import refusal, would_circle
from gin.core.legality import discards
from gin.core.melds import loose
from gin.core.moves import DISCARDS, TAKE, Action

TABLES = 60


def plain(choose):
    return lambda views, rng: [certain_move(view) or choose(view, rng) for view in views]


def level(name):
    return plain(lambda view, rng: gin.choose(view, name, rng))


def expert_but(deviate, rate=1):
    """`deviate` gives another move, or None."""

    def move(view, options, rng):
        other = not certain_move(view) and rng.random() < rate and deviate(view, options, rng)
        is_sound = other and view.allows(other) and not (other == TAKE and would_circle(view))
        return other if is_sound else preferred(view, options)

    return lambda views, rng: [move(*pair, rng) for pair in zip(views, analyse_all(views), strict=True)]


def best(options, action):
    return next((one.move for one in options if one.move.action is action), None)


def loose_discards(view, options):
    return [
        one.move for one in options if one.move.action is Action.DISCARD and one.move.card & loose(view.hand)
    ]


def feeding(view, options, _rng):
    """Without regard to danger: the highest loose card beside one that the opponent has taken."""
    known = list(view.known)
    near = [
        move
        for move in loose_discards(view, options)
        if any(
            one.rank == move.card.rank or (one.suit == move.card.suit and abs(one.rank - move.card.rank) == 1)
            for one in known
        )
    ]
    return options[0].move.action is Action.DISCARD and max(
        near, key=lambda move: move.card.value, default=None
    )


def holding(view, options, _rng):
    first = options[0].move
    lower = (move for move in loose_discards(view, options) if move.card.value < 7)
    return first.action is Action.DISCARD and first.card.value >= 9 and next(lower, None)


# Written without the coach's way of naming them, as a player would describe each.
PLANTED = {
    Habit.KNOCKS_EARLY: lambda view, options, rng: best(options, Action.KNOCK),
    Habit.KNOCKS_LATE: lambda view, options, rng: best(options, Action.DISCARD),
    Habit.TAKES_READILY: lambda view, options, rng: (
        not view.drawn and view.upcard and view.upcard.value <= 4 and TAKE
    ),
    Habit.TAKES_SELDOM: lambda view, options, rng: options[0].move == TAKE and refusal(view),
    Habit.FEEDS: feeding,
    Habit.HOLDS_HIGH: holding,
}


def unsure(_view, options, rng):
    return rng.choices(options, [math.exp((one.value - options[0].value) / 0.7) for one in options])[0].move


def careless(view, rng):
    move, cards = hard.move(view, rng), list(gin.Cards(loose(view.hand) & ~(view.taken or 0)))
    return (
        DISCARDS[rng.choice(cards)]
        if move.action is Action.DISCARD and cards and rng.random() < 0.15
        else move
    )


def patient(view, rng):
    """Medium, but it knocks only with 3 or less."""
    move = medium.move(view, rng)
    waits = move.action is Action.KNOCK and min(discards(view.hand, view.taken).values()) > 3
    return DISCARDS[move.card] if waits and view.allows(DISCARDS[move.card]) else move


FITTED = {
    "expert": expert_but(None, 0),
    "hard": level("hard"),
    "medium": level("medium"),
    "easy": level("easy"),
    "expert, knocking at once": expert_but(PLANTED[Habit.KNOCKS_EARLY]),
}
FOR_THE_MARGIN = {
    "baseline": plain(baseline.move),
    "expert, unsure": expert_but(unsure),
    "hard, careless": plain(careless),
    "medium, patient": plain(patient),
    "expert, holding high cards": expert_but(holding, 0.5),
    "book, with the outs alone": plain(partial(book, rules={Rule.OUTS})),
}
UNSEEN = {
    "book": plain(book),
    "book, counting no outs": plain(partial(book, rules=ALL - {Rule.OUTS})),
    "book, knocking at once": plain(partial(book, rules=ALL - {Rule.KNOCK})),
    "book, taking low cards and blind to danger": plain(partial(book, rules=ALL - {Rule.MELD, Rule.SAFE})),
    "book, counting nothing but points": plain(partial(book, rules={Rule.MELD, Rule.HIGH})),
    "book, never counting points": plain(partial(book, rules=ALL - {Rule.HIGH})),
}
KINDS = FITTED | FOR_THE_MARGIN | UNSEEN


def hands_of(player, opponent, count, seed, rules=gin.Rules()):  # noqa: B008
    """So many hands of whole matches, each with the standing before it and the player's seat."""
    rng, found = random.Random(seed), []
    tables = [
        (gin.new_match(rng, rules), 1 + number % 2) for number in range(min(TABLES, max(2, count // 20)))
    ]
    while tables:
        for side, is_own in ((player, True), (opponent, False)):
            places = [
                at for at, (match, seat) in enumerate(tables) if match.turn and (match.turn == seat) == is_own
            ]
            views = [tables[at][0].view(tables[at][0].turn) for at in places]
            for at, move in zip(places, side(views, rng), strict=True):
                tables[at] = tables[at][0].play(move), tables[at][1]
        going = []
        for match, seat in tables:
            if match.winner:
                found += [
                    (hand, before, seat) for hand, before in zip(match.hands, match.standings(), strict=False)
                ]
                going += [(gin.new_match(rng, rules), seat)] * (
                    len(found) + 3 * len(tables) < count or (len(found) < count and not going)
                )
            else:
                going.append((match if match.turn else match.next_hand(rng), seat))
        tables = going
    return found


def points_of(hand, seat):
    return hand.result.points if hand.result.winner == seat else -hand.result.points
