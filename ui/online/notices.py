"""What a room adds to its table's screen: who is there, what they wish for, and what a player has missed."""

from collections.abc import Iterator
from typing import NamedTuple

from gin.core.message import Message, Plural
from gin.core.rules import Seat, other
from gin.rooms.clock import Time
from gin.rooms.glance import call_for
from gin.rooms.room import AWAY_MINUTES, Room
from gin.rooms.seat import Reaction
from storage.live.presence import Presence
from ui.online.clocks import faces
from ui.online.commands import Do, Open, Wish
from ui.table import narration
from ui.table.commands import Leave
from ui.table.mode import Mode, NextRules
from ui.table.offers import notices_of
from ui.table.screen import Additions, Button, Notice, Priority
from ui.text import Translator

MODE = Mode(
    is_kept=True, next_rules=NextRules.OFFERED, live=True, sealed=True, secret_deck=True, takes_back=True
)
PHRASES = {
    Reaction.HELLO: Message("Hello!"),
    Reaction.GOOD_LUCK: Message("Good luck!"),
    Reaction.WELL_PLAYED: Message("Well played!"),
    Reaction.THANKS: Message("Thanks!"),
    Reaction.OUCH: Message("Ouch!"),
    Reaction.LUCKY: Message("Lucky you!"),
    Reaction.TOO_EASY: Message("Too easy!"),
    Reaction.BACK_SOON: Message("Back soon"),
}


class Missed(NamedTuple):
    position: int  # it is shown until the table moves on
    words: str


def missed(t: Translator, room: Room, seat: Seat) -> Missed | None:
    """Since the last visit. No result can be missed, since nothing is dealt without this player's consent."""
    table, match = room.table, room.table.match
    names, log, count = (
        narration.player_names(t, match.header, seat),
        match.hand.log,
        table.position - room.seats[seat - 1].seen,
    )
    own = max((step for step, event in enumerate(log) if event.seat == seat), default=-1)
    lines = [t("Hand {n} was dealt.", n=match.number)] if own < 0 and count > len(log) else []
    events = log[max(own + 1, len(log) - count) :] if count > 0 and not match.header.resigned else ()
    if len(events) > 1 and (turn := narration.whole_turn(t, names, events)):
        lines += [*(narration.event(t, names, event) for event in events[:-2]), turn]
    else:
        lines += [narration.event(t, names, event) for event in events]
    return (
        Missed(table.position, t("Since your last visit: {events}", events=" ".join(lines)))
        if lines
        else None
    )


def watching(t: Translator, room: Room, presence: Presence) -> list[str]:
    worth_saying = room.watch and (presence.watchers or not room.club)
    return [t.say(Plural("{n} watcher", "{n} watchers", presence.watchers))] if worth_saying else []


def _at_a_club(t: Translator, room: Room, seat: Seat, presence: Presence, time: Time) -> Iterator[Notice]:
    """A member whose match is over, or whose opponent is not there, is shown a way on."""
    if not room.club:
        return
    friend, name = room.seats[other(seat) - 1], room.names[other(seat) - 1]
    path = f"/club/{room.club}" + (f"?event={room.fixture.event}" if room.fixture else "")
    back = Button("club", t("To the event") if room.fixture else t("To the club"), Leave(path))
    is_missing = other(seat) not in presence.here
    if room.table.match.winner:
        yield Notice(Priority.NEWS, t("The club has the result."), (back,))
    elif friend.has_left:
        yield Notice(Priority.NEWS, t("This match does not count."), (Button("club", back.label, Do.LEAVE),))
    elif room.is_abandoned_by(other(seat), presence.here, time.now):
        claim = Button("claim", t("Claim the win"), Do.CLAIM_THE_WIN, "primary")
        yield Notice(Priority.QUESTION, t("{name} has stayed away. You can wait.", name=name), (claim,))
    elif is_missing and not (room.relaxed or friend.visited_at):
        said = (
            t("{name} has said: later.", name=name)
            if friend.put_off
            else t("{name} has not come yet.", name=name)
        )
        leave = Button("club", t("Leave this table"), Do.LEAVE)
        yield Notice(Priority.NEWS, said, (back if room.fixture else leave,))
    elif is_missing and room.is_at_stake and not (room.relaxed or room.is_timed):
        said = t("If {name} stays away for {n} minutes, you can claim the win.", name=name, n=AWAY_MINUTES)
        yield Notice(Priority.NEWS, said, (back,))


def additions(
    t: Translator, room: Room, seat: Seat, presence: Presence, news: Missed | None, can_push: bool, time: Time
) -> Additions:
    own, friend, position = room.seats[seat - 1], room.seats[other(seat) - 1], room.table.position
    if friend.has_left:
        return Additions(tuple(_at_a_club(t, room, seat, presence, time)), faces=room.faces)
    name, is_here = (
        narration.player_names(t, room.table.match.header, seat).of(other(seat)),
        other(seat) in presence.here,
    )
    notices = notices_of(t, room.wishes, seat, name, Priority.WISH, Wish) if any(room.wishes.offers) else ()
    if room.may_claim(seat, time):
        claim = Button("claim", t("Claim the win"), Do.CLAIM_THE_WIN, "primary")
        notices += (
            Notice(Priority.QUESTION, t("{name} is out of time. You can wait.", name=name), (claim,)),
        )
    elif room.may_claim(other(seat), time):
        notices += (
            Notice(Priority.QUESTION, t("Your time is up. Go on, or {name} may claim the win.", name=name)),
        )
    if of_the_club := tuple(_at_a_club(t, room, seat, presence, time)):
        notices += of_the_club
    elif 0 < position in (own.dealt_again_at, friend.dealt_again_at):
        dealt = t("A seat went to another browser, so this hand was dealt again.")
        notices += (
            Notice(Priority.NEWS, dealt if room.table.match.turn else t("A seat went to another browser.")),
        )
    elif news and news.position == position:
        notices += (Notice(Priority.NEWS, news.words),)
    elif can_push and room.relaxed and not (is_here or own.push or call_for(room, seat)):
        ask = Button("notifications", t("Notify me"), Open.NOTIFICATIONS)
        notices += (Notice(Priority.NEWS, t("{name} can answer at any time.", name=name), (ask,)),)
    terms = [
        *([t("Friendly match")] if room.friendly or (room.club and room.table.match.is_handicapped) else []),
        *watching(t, room, presence),
    ]
    react = Button("react", t("Say something"), Open.REACTIONS, "icon icon-react")
    if room.relaxed:
        terms.insert(0, t("{name} is here", name=name) if is_here else t("{name} is away", name=name))
    elif room.is_timed and not (is_here or room.table.match.winner):
        terms.insert(0, t("{name} is away", name=name))
    added = Additions(notices, (react,), tuple(terms), faces=room.faces)
    return added._replace(clocks=faces(room, time), restarts=not room.is_fixed)
