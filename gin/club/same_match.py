"""When two entries are of one match. Nobody enters a match twice, but each of its players may enter it."""

from gin.club.club import Club
from gin.club.event import Form, meeting_of
from gin.club.result import ClubResult, State

_SAME_DAY = 18 * 3600  # seconds. An evening's match may be entered as yesterday's the next morning


def has_the_same_score(first: ClubResult, second: ClubResult) -> bool:
    """An entry without points fits any."""
    outcomes = [(one.winner if one.has_a_winner else 0, one.is_forfeit) for one in (first, second)]
    fits = first.points == second.points or not (any(first.points) and any(second.points))
    return outcomes[0] == outcomes[1] and fits


def agree(first: ClubResult, second: ClubResult) -> bool:
    return has_the_same_score(first, second) and first.rated == second.rated


def entries_of(club: Club, result: ClubResult) -> list[ClubResult]:
    """That one, and the others of its match."""
    others = (one for one in club.recent.values() if one.same_as == result.id)
    return [result, *(one for one in others if one.state is not State.WITHDRAWN)]


def earlier_entry(club: Club, entry: ClubResult) -> ClubResult | None:
    """One that waits or counts, and is of the same match as far as anyone can tell."""
    that_day = [
        one
        for one in club.recent.values()
        if {*one.players} == {*entry.players}
        and (one.waits or one.state is State.COUNTED)
        and abs(one.played_at - entry.played_at) < _SAME_DAY
        and _may_be_one_pairing(club, one, entry)
    ]

    def own_entries(result: ClubResult) -> list[ClubResult]:
        return [one for one in entries_of(club, result) if one.entered_by == entry.entered_by]

    def is_a_further_match(result: ClubResult) -> bool:
        """Whoever enters a score twice in the same way has played two such matches."""
        own = own_entries(result)
        return any(_is_identical(one, entry) and _way(one) == _way(entry) for one in own)

    by_others = [one for one in that_day if not own_entries(one)]
    alike = [one for one in by_others if has_the_same_score(one, entry) and not one.is_forfeit]
    event = club.events[entry.fixture.event] if entry.fixture else None
    likeliest_first = (
        *(one for one in that_day if _is_identical(one, entry) and not is_a_further_match(one)),
        *(one for one in alike if one.waits),
        event.entry_for(meeting_of(entry)) if event else None,
        *(one for one in alike if not entry.fixture and one.agreed_by != entry.entered_by),
        *(one for one in by_others if one.waits and not one.same_as and _may_contradict(one, entry)),
    )
    return next(filter(None, likeliest_first), None)


def _way(entry: ClubResult) -> tuple[bool, bool]:
    return entry.is_from_a_pad, entry.fixture is None


def _may_contradict(first: ClubResult, second: ClubResult) -> bool:
    """Each player may enter an event's match in another place. Two that are meant for meetings are two."""
    if first.fixture and second.fixture:
        return False
    is_by_a_player = second.entered_by in second.players and first.rated == second.rated
    return is_by_a_player or not (first.fixture or second.fixture)


def _is_identical(first: ClubResult, second: ClubResult) -> bool:
    return any(first.points) and first.points == second.points and has_the_same_score(first, second)


def _may_be_one_pairing(club: Club, first: ClubResult, second: ClubResult) -> bool:
    if not (first.fixture and second.fixture) or first.fixture == second.fixture:
        return True
    is_a_league = club.events[first.fixture.event].form is Form.LEAGUE
    return is_a_league and first.fixture.event == second.fixture.event
