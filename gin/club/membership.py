"""Starting a club and running it: who joins, who organises, whose link is renewed, and who goes."""

import hmac
from collections.abc import Iterable, Mapping
from dataclasses import replace

from gin.club.club import MARK, Club, NotAllowed
from gin.club.member import Member, Role
from gin.club.roster import has_contact_details
from gin.core.names import MAX_NAME, clean_name, folded
from gin.core.rules import Rules
from gin.core.table import Refusal
from gin.rooms.clock import Speed
from gin.rooms.links import just_used
from gin.rooms.tokens import new_key, new_secret

MOST_MEMBERS = 2000
MOST_EVER = 20_000  # with the former ones
_FORMER_LINKS = 8


def started(club_id: str, name: str, rules: Rules, organiser: str, key: str) -> Club:
    club = Club(club_id, _club_name(name), rules, new_secret(), {})
    return club.with_members(Member(1, _free_name(club, organiser), key, Role.ORGANISER))


def joined(club: Club, key: str, name: str, invitation: str | None) -> Club:
    """A public club asks for no `invitation`. Whoever has left comes back to their results."""
    known = club.holder(key)
    if known and known.belongs:
        return club
    _check_invitation(club, key, invitation)
    _check_room(club, 1)
    if known and known.role is Role.MERGED:
        club = _with_key(club, known, new_key())
    elif known:
        return club.noting(known.number, name=_free_name(club, name), role=Role.MEMBER)
    return club.with_members(Member(len(club.members) + 1, _free_name(club, name), key))


def named(club: Club, name: str) -> Member | None:
    wanted = folded(clean_name(name))
    return next((one for one in club.present if folded(one.name) == wanted), None)


def claimed(club: Club, key: str, number: int, invitation: str | None) -> Club:
    """Someone says that they are a member who has no device. An organiser has to confirm it."""
    _check_invitation(club, key, invitation)
    one = club.belonging(number)
    if club.holder(key):
        raise Refusal("You have been a member under another name. Ask an organiser for your personal link.")
    if one.claim not in ("", key) and not one.claim_is_declined:
        raise Refusal("Someone else says that they are {name}. Please ask an organiser.", name=one.name)
    return unclaimed(club, key).noting(number, claim=key, claim_is_declined=False)


def unclaimed(club: Club, key: str) -> Club:
    one = club.claimed_by(key)
    return club.noting(one.number, claim="", claim_is_declined=False) if one else club


def claim_answered(club: Club, key: str, number: int, claim: str, agrees: bool) -> Club:
    """`claim` is the one that the organiser was shown."""
    club.organiser(key)
    if (one := club.belonging(number)).claim != claim or one.claim_is_declined:
        return club
    return _with_link(club, number, claim, False) if agrees else club.noting(number, claim_is_declined=True)


def _check_invitation(club: Club, key: str, invitation: str | None) -> None:
    if (known := club.holder(key)) and known.role is Role.REMOVED:
        raise NotAllowed("An organiser has removed you from this club.")
    if not (invitation is None or invites(club, invitation)):
        raise NotAllowed("This invitation no longer works. Ask an organiser for a new one.")


def invites(club: Club, token: str) -> bool:
    return bool(club.invitation) and hmac.compare_digest(club.invitation.encode(), token.encode())


def new_names(club: Club, lines: Iterable[str]) -> list[str]:
    """Without empty lines, and without the names that the club or an earlier line has."""
    taken = {folded(one.name): "" for one in club.regulars}
    for name in filter(None, map(_whole_name, lines)):
        if has_contact_details(name):
            raise Refusal("Please take the address or the number out of this name: {name}", name=name)
        taken.setdefault(folded(name), name)
    return [name for name in taken.values() if name]


def added(club: Club, key: str, lines: Iterable[str]) -> Club:
    """Nobody has their links until an organiser renews them. A guest of such a name becomes a member."""
    club.organiser(key)
    _check_room(club, len(names := new_names(club, lines)))
    guests = {folded(one.name): replace(one, role=Role.MEMBER) for one in club.present if one.is_guest}
    numbered = enumerate((name for name in names if folded(name) not in guests), len(club.members) + 1)
    new = [Member(number, name, new_key()) for number, name in numbered]
    new += filter(None, (guests.get(folded(name)) for name in names))
    return club.with_members(*new) if new else club


def with_guest(club: Club, key: str, name: str) -> Club:
    club.organiser(key)
    if named(club, name):
        return club
    _check_room(club, 1)
    return club.with_members(Member(len(club.members) + 1, _free_name(club, name), new_key(), Role.GUEST))


def with_cards(club: Club, key: str, links: Mapping[int, str]) -> Club:
    """A new personal link for each of these, by its hash. Their devices stay, and count as having used it."""
    club.organiser(key)
    return club.with_members(
        *(
            replace(club.belonging(number), used_link=link, link_by_another=True)
            for number, link in links.items()
        )
    )


def with_invitation(club: Club, key: str, token: str) -> Club:
    """An empty token closes it."""
    club.organiser(key)
    return replace(club, invitation=token)


def under(club: Club, key: str, rules: Rules) -> Club:
    club.organiser(key)
    return replace(club, rules=rules)


def timed(club: Club, key: str, speed: Speed | None) -> Club:
    club.organiser(key)
    return replace(club, speed=speed)


def called(club: Club, key: str, name: str) -> Club:
    club.organiser(key)
    return replace(club, name=_club_name(name))


def renamed(club: Club, key: str, number: int, name: str) -> Club:
    _self_or_organiser(club, key, number)
    return club.noting(club.belonging(number).number, name=_free_name(club, name, number))


def with_role(club: Club, key: str, number: int, organises: bool) -> Club:
    club.organiser(key)
    role = Role.ORGANISER if organises else Role.MEMBER
    return _still_organised(club.noting(club.belonging(number).number, role=role))


def renewed(club: Club, key: str, number: int, link: str) -> Club:
    """An organiser can take a former member back in this way."""
    if (holder := club.holder(link)) and holder.number == number:
        return club
    return _with_link(club, number, link, _self_or_organiser(club, key, number).number != number)


def taken(club: Club, link: str, key: str, lost: str = "") -> Club:
    """A link that another has seen is held by one player, who gets a key that nobody else has had.

    `lost` is the key of a holder whose device is said to be lost.
    """
    if not ((one := club.linked(link)) and one.link_by_another):
        raise dead_link()
    if one.key_hash == key:
        return club
    if one.used_link and one.key_hash != lost:
        raise just_used()
    return _with_key(club, one, key).noting(
        one.number, used_link=link, claim="", push="" if lost else one.push
    )


def released(club: Club, key: str) -> Club:
    """Its holder gives such a link up, so that it works for the next who uses it."""
    if not ((one := club.holder(key)) and one.used_link):
        return club
    return _with_link(club, one.number, one.used_link, by_another=True)


def dead_link() -> Refusal:
    return Refusal("This personal link no longer works. Ask an organiser for a new one.")


def with_organisers_link(club: Club, name: str, link: str) -> Club:
    """By the operator, for the member of that name or a new one."""
    if found := named(club, name):
        return _with_link(club, found.number, link, by_another=True).noting(found.number, role=Role.ORGANISER)
    number, name = len(club.members) + 1, _free_name(club, name)
    return club.with_members(Member(number, name, link, Role.ORGANISER, link_by_another=True))


def left(club: Club, key: str, number: int) -> Club:
    """Another's going is a removal, which renews the invitation."""
    role = Role.LEFT if _self_or_organiser(club, key, number).number == number else Role.REMOVED
    one = club.belonging(number)
    if role is Role.REMOVED and club.invitation:
        club = replace(club, invitation=new_secret())
    return _still_organised(club.with_members(Member(number, one.name, one.key_hash, role, one.former)))


def unnamed(club: Club, key: str, number: int) -> Club:
    """A former member's results stay, without the name."""
    if club.holder(key) is not club.known(number):
        club.organiser(key)
    if club.members[number].belongs:
        raise Refusal("Only a former member's name can be taken off the results.")
    return club.noting(number, name="")


def watchable(club: Club, key: str, allowed: bool) -> Club:
    return club.noting(club.member(key).number, watchable=allowed)


def _with_link(club: Club, number: int, key: str, by_another: bool) -> Club:
    one = club.known(number)
    if one.role is Role.MERGED:
        raise Refusal("That member is no longer in the club.")
    if one.is_guest:
        club = club.noting(number, role=Role.MEMBER)
    if not one.belongs:
        _check_room(club, 1)
        club = club.noting(number, name=_free_name(club, one.name), role=Role.MEMBER)
    return _with_key(club, one, key).noting(
        number, link_by_another=by_another, used_link="", push="", claim=""
    )


def _with_key(club: Club, one: Member, key: str) -> Club:
    former = " ".join([*one.former.split(), one.key_hash[:MARK]][-_FORMER_LINKS:])
    return club.noting(one.number, key_hash=key, former=former)


def _self_or_organiser(club: Club, key: str, number: int) -> Member:
    return own if (own := club.member(key)).number == number else club.organiser(key)


def _still_organised(club: Club) -> Club:
    if not any(one.organises for one in club.present):
        raise Refusal("A club needs an organiser. First make another member one, or delete the club.")
    return club


def _check_room(club: Club, more: int) -> None:
    if len(club.present) + more > MOST_MEMBERS or len(club.members) + more > MOST_EVER:
        raise Refusal("A club can have {n} members at most.", n=MOST_MEMBERS)


def _club_name(text: str) -> str:
    if not (name := _whole_name(text)):
        raise Refusal("Please give the club a name.")
    return name


def _whole_name(text: str) -> str:
    if len(name := clean_name(text, MAX_NAME + 2)) > MAX_NAME:
        raise Refusal("A name can have {n} characters. This one is longer: {name}…", n=MAX_NAME, name=name)
    return name


def _free_name(club: Club, text: str, own: int = 0) -> str:
    if not (name := _whole_name(text)):
        raise Refusal("Please give a name.")
    if (one := named(club, name)) and one.number != own:
        raise Refusal(
            "The club already has a member called {name}. Add a letter to tell you apart. "
            "If that member is you, ask an organiser for your personal link.",
            name=name,
        )
    return name
