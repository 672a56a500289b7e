"""How each match of an event stands, and what the event is waiting for."""

from collections.abc import Mapping
from enum import Enum, auto
from typing import NamedTuple

from gin.club.club import Club
from gin.club.event import UNKNOWN, Event, Form, Meeting, PadScore, Pairing, Venue
from gin.club.result import ClubResult, State
from gin.club.standings import has_ended, winners
from gin.core.message import Plural
from storage.live.open_club import TableScore
from ui.club import words
from ui.club.unsettled import Unsettled, versions_of
from ui.text import Translator

_LATEST = 20  # of a league's results
Scores = Mapping[str, TableScore]


class Stage(Enum):
    UNSETTLED = auto()
    STUCK = auto()
    ABSENT = auto()
    PLAYING = auto()
    DONE = auto()


class EventMatch(NamedTuple):
    round: int
    table: int  # its number in the round; 0 in a league
    pairing: Pairing
    names: tuple[str, ...]
    stage: Stage
    score: str = ""
    note: str = ""
    result: ClubResult | None = None
    versions: Unsettled = ()  # while it waits


def matches(
    t: Translator, club: Club, event: Event, scores: Scores, now: float, latest: int | None = _LATEST
) -> list[EventMatch]:
    """Of every round. A league has those that are being played, and its `latest` results."""
    waiting, is_over = event.waiting, event.is_over(now)

    def line(round_: int, number: int, pairing: Pairing) -> EventMatch:
        names = tuple(words.name_of(t, club, one) for one in pairing.players)
        meeting = Meeting.of(round_, pairing.first, pairing.second)
        made = EventMatch(round_, number, pairing, names, Stage.DONE)
        if UNKNOWN in (pairing.first, pairing.second):
            return made._replace(note=t("Waits for an earlier match"))
        if not pairing.second:
            return made._replace(note=t("Bye"))
        if result := event.counted.get(meeting) or waiting.get(meeting):
            return _with_result(t, club, made, result)
        if is_over:
            return made._replace(note=t("Not played"))
        pad = event.pad_of(round_, pairing.first, pairing.second)
        if not (pad or pairing.table or event.terms.venue is Venue.ONLINE):
            return made._replace(stage=Stage.PLAYING)
        return _in_play(t, club, made, pad, scores.get(pairing.table))

    if event.form is not Form.LEAGUE:
        return [
            line(round_, number, one)
            for round_, pairings in enumerate(event.rounds, 1)
            for number, one in enumerate((one for one in pairings if one.first), 1)
        ]
    shown = {meeting: Pairing(*meeting[1:]) for meeting in (*waiting, *(one.meeting for one in event.pads))}
    for room_id, one in scores.items():
        if one.fixture and one.fixture.event == event.number and not one.left:
            shown[Meeting.of(one.fixture.round, *one.members)] = Pairing(
                one.members[0], one.members[1], room_id
            )
    shown = {
        meeting: one for meeting, one in shown.items() if meeting in waiting or event.awaits(*meeting, now)
    }
    played = sorted(event.counted.items(), key=lambda item: -item[1].played_at)[:latest]
    shown |= {meeting: Pairing(*result.players) for meeting, result in played}
    return [line(meeting.round, 0, pairing) for meeting, pairing in shown.items()]


def _with_result(t: Translator, club: Club, line: EventMatch, result: ClubResult) -> EventMatch:
    points, name = (result.winners_points, result.losers_points), words.name_of(t, club, result.winner)
    first, second = points if result.winner == line.pairing.first else points[::-1]
    note = t("{name} wins by forfeit", name=name) if result.is_forfeit else t("{name} won", name=name)
    note = note if result.has_a_winner else t("A draw") if result.is_draw else t("Both are absent")
    line = line._replace(
        score=f"{first}–{second}" if any(points) or result.is_draw else "", note=note, result=result
    )
    if result.state is State.COUNTED:
        return line
    line = line._replace(stage=Stage.UNSETTLED, versions=versions_of(t, club, result))
    if result.state is State.DISPUTED:
        return line._replace(score="", note=t("Disputed"))
    return line._replace(note=f"{note} · {t('Not confirmed yet')}")


def _in_play(
    t: Translator, club: Club, line: EventMatch, pad: PadScore | None, table: TableScore | None
) -> EventMatch:
    def named(members: tuple[int, ...]) -> str:
        return ", ".join(words.name_of(t, club, one) for one in members)

    if pad and (pad.has_begun or not (table and table.has_begun)):
        return line._replace(
            stage=Stage.PLAYING, score=f"{pad.scores[0]}–{pad.scores[1]}", note=t("Real cards")
        )
    if table is None:
        return line._replace(stage=Stage.STUCK, note=t("No result, and no table"))
    if table.left:
        return line._replace(stage=Stage.STUCK, note=t("{name} has left this table", name=named(table.left)))
    if table.absent:
        return line._replace(
            stage=Stage.ABSENT, note=t("Not at the table: {names}", names=named(table.absent))
        )
    return line._replace(stage=Stage.PLAYING, score=f"{table.scores[0]}–{table.scores[1]}", note=t("Playing"))


def status(t: Translator, club: Club, event: Event, now: float) -> str:
    """In one line."""
    if event.is_over(now) and not has_ended(event, now):
        return t.say(
            Plural("{n} result has to be agreed.", "{n} results have to be agreed.", len(event.waiting))
        )
    if event.is_over(now):
        first = [words.name_of(t, club, one) for one in winners(event, now)]
        return t("Finished. First place: {names}", names=", ".join(first)) if first else t("Finished")
    if not event.rounds:
        return t.say(Plural("{n} player has signed up.", "{n} players have signed up.", len(event.entrants)))
    if event.form is Form.LEAGUE:
        active = {*event.active}
        played = sum(one.low in active and one.high in active for one in event.counted)
        total = event.terms.length * len(active) * (len(active) - 1) // 2
        return t("Matches played: {n} of {total}", n=played, total=total)
    if not event.open:
        return t("Round {n} is finished.", n=len(event.rounds))
    waits = Plural("Waiting for {n} match.", "Waiting for {n} matches.", len(event.open))
    return f"{round_name(t, event, event.open[0][0])}. {t.say(waits)}"


def round_name(t: Translator, event: Event, number: int) -> str:
    if event.form is Form.SWISS:
        return t("Round {n} of {total}", n=number, total=event.terms.length)
    return t("The final") if len(event.rounds[number - 1]) == 1 else t("Round {n}", n=number)


def venue_name(t: Translator, venue: Venue) -> str:
    names = {
        Venue.CARDS: t("With real cards"),
        Venue.ONLINE: t("Online"),
        Venue.BOTH: t("Online or with real cards"),
    }
    return names[venue]


def limit_of(t: Translator, event: Event) -> str:
    """Empty if its matches are played out."""
    terms = event.terms
    if terms.hands:
        said = t.say(Plural("A round ends after {n} hand.", "A round ends after {n} hands.", terms.hands))
    else:
        said = t("A round ends after {n} minutes.", n=terms.minutes)
    then = (
        t("The score then stands, and a draw is half a win.")
        if terms.has_draws
        else t("The score then stands. If it is level, play one more hand.")
    )
    return f"{said} {then}" if terms.is_limited else ""


def form_name(t: Translator, form: Form) -> str:
    return {Form.LEAGUE: t("League"), Form.SWISS: t("Swiss"), Form.KNOCKOUT: t("Knockout")}[form]
