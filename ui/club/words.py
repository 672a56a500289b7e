"""Members and results in words."""

from gin.club.club import Club
from gin.club.event import Event, Form
from gin.club.member import Challenge
from gin.club.result import ClubResult, State
from ui.text import Translator


def name_of(t: Translator, club: Club, number: int) -> str:
    one = club.members.get(number)
    if not (one and one.name):
        return t("A former member")
    return one.name if one.belongs else t("{name} (has left)", name=one.name)


def outcome(t: Translator, club: Club, result: ClubResult) -> str:
    winner, loser = (name_of(t, club, number) for number in result.players)
    if not (result.winners_points or result.losers_points):
        return t("{winner} beat {loser}", winner=winner, loser=loser)
    points = f"{result.winners_points}–\u2060{result.losers_points}"
    return t("{winner} beat {loser}, {points}", winner=winner, loser=loser, points=points)


def marks(t: Translator, club: Club, result: ClubResult) -> list[str]:
    return [
        *_event_named(club, result.fixture.event if result.fixture else 0),
        t("Forfeit") if result.is_forfeit else t("Real cards") if result.entered_by else t("Online"),
        *([t("Friendly match")] if not (result.rated or result.is_forfeit) else []),
        *([t("Corrected by an organiser")] if result.corrected else []),
        *([t("Made void by an organiser")] if result.state is State.VOID else []),
    ]


def _event_named(club: Club, number: int) -> list[str]:
    return [event.terms.name] if (event := club.events.get(number)) and not event.deleted else []


def terms(t: Translator, club: Club, challenge: Challenge) -> list[str]:
    kinds = (
        *([t("Relaxed table")] if challenge.relaxed else []),
        *([t("Friendly match")] if challenge.friendly else []),
    )
    return [*_event_named(club, challenge.event), *kinds]


def challenge_from(t: Translator, club: Club, name: str, challenge: Challenge) -> str:
    return " · ".join([t("{name} challenges you to a match", name=name), *terms(t, club, challenge)])


def about_withdrawing(t: Translator, event: Event) -> str:
    if not event.rounds:
        return t("The entry is taken back.")
    if event.form is Form.LEAGUE:
        return t("The matches that were played still count, and the others are not played.")
    return t("The matches that were played still count. One that is open is lost by forfeit.")
