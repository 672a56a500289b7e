"""Members and results in words."""

from gin.club.club import Club
from gin.club.event import Event, Form
from gin.club.member import Challenge, Member
from gin.club.result import ClubResult, Reason, State
from gin.club.running import has_played_less_than_half
from ui.text import Translator


def name_of(t: Translator, club: Club, number: int) -> str:
    one = club.members[club.successor(number)] if number in club.members else None
    if not (one and one.name):
        return t("A former member")
    if one.is_guest:
        return t("{name} (guest)", name=one.name)
    return one.name if one.belongs else t("{name} (has left)", name=one.name)


def wins(count: float) -> str:
    """
    >>> wins(2.5), wins(0.5), wins(3.0)
    ('2½', '½', '3')
    """
    return f"{int(count) or ''}½" if count % 1 else str(int(count))


def margin(points: int) -> str:
    return f"{points:+}".replace("-", "−") if points else "0"


def against(t: Translator, club: Club, first: int, second: int) -> str:
    return t("{first} against {second}", first=name_of(t, club, first), second=name_of(t, club, second))


def reason(t: Translator, why: Reason) -> str:
    reasons = {
        Reason.RESIGNED: t("By resignation"),
        Reason.TIME: t("On time"),
        Reason.BONUSES: t("The bonuses changed the totals"),
    }
    return reasons.get(why, "")


def news(t: Translator, club: Club, result: ClubResult) -> str:
    """Empty once there is nothing to tell."""
    if result.state is State.DISPUTED:
        return t("A result is disputed: {match}", match=against(t, club, *result.players))
    return (
        t("An entry was withdrawn: {result}", result=outcome(t, club, result))
        if result.state is State.WITHDRAWN
        else ""
    )


def claim(t: Translator, name: str) -> str:
    return t("Someone has opened the invitation, and says that they are {name}.", name=name)


def about_the_claim(t: Translator, one: Member) -> str:
    """For whoever has made it."""
    if one.claim_is_declined:
        return t("An organiser has not confirmed that you are {name}.", name=one.name)
    return t("Waiting for an organiser to confirm that you are {name}.", name=one.name)


def outcome(t: Translator, club: Club, result: ClubResult) -> str:
    winner, loser = (name_of(t, club, number) for number in result.players)
    if result.is_draw:
        return t(
            "{first} and {second} drew, {points}",
            first=winner,
            second=loser,
            points=f"{result.winners_points}–\u2060{result.losers_points}",
        )
    if not result.has_a_winner:
        return t("{first} and {second} were both absent", first=winner, second=loser)
    if not any(result.points):
        return t("{winner} beat {loser}", winner=winner, loser=loser)
    points = f"{result.winners_points}–\u2060{result.losers_points}"
    return t("{winner} beat {loser}, {points}", winner=winner, loser=loser, points=points)


def marks(t: Translator, club: Club, result: ClubResult) -> list[str]:
    return [
        *_event_named(club, result.fixture.event if result.fixture else 0),
        t("Forfeit") if result.is_forfeit else t("Real cards") if result.entered_by else t("Online"),
        *filter(None, [reason(t, result.reason)]),
        *([t("Not rated: a head start or hints")] if result.handicapped and not result.is_forfeit else []),
        *([t("Friendly match")] if not (result.rated or result.is_forfeit or result.handicapped) else []),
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


def about_withdrawing(t: Translator, event: Event, member: int) -> str:
    if not event.rounds:
        return t("The entry is taken back.")
    if has_played_less_than_half(event, member):
        return t(
            "Fewer than half of the matches were played, so they leave the standings. "
            "They stay on the ladder."
        )
    if event.form is Form.LEAGUE:
        return t("The matches that were played still count, and the others are not played.")
    return t("The matches that were played still count. One that is open is lost by forfeit.")
