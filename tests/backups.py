"""What earlier versions kept in a browser, and its backups, as large as the tests need them."""

import base64
import hashlib
import json
import random
import struct
from functools import cache

import gin
from gin.coach.habits import Habit
from gin.computer import LEVELS
from gin.core.rules import STANDARD, other, rules_text
from gin.core.score_sheet import grand_totals
from gin.core.scoring import GINS, Outcome
from storage.documents import grades
from storage.documents.grades import Example, Graded
from tests.matches import noting, whole_match
from tests.positions import house_match, random_match

HISTORY, TOTALS, TALLIES = (f"gin-rummy:{name}" for name in ("history:", "totals", "tallies"))
_SEEDS = (0, 7, 11)  # matches of a usual length, with entries of about 5,000 characters


def _feats(match, seat):
    won = [hand.result.outcome for hand in match.hands if hand.result and hand.result.winner == seat]
    return sum(map(won.count, GINS)), won.count(Outcome.UNDERCUT)


def filed(match, kind, level="", when=0):
    """The key and the text of its history entry."""
    match = match.with_header(match.header.against(level, match.header.seat))
    header, (gins, undercuts) = match.header, _feats(match, match.header.seat)
    entry = {"format": 1, "finished": when, "kind": kind, "level": level, "seat": header.seat}
    entry |= {"names": header.names, "scores": match.scores, "hands": len(match.finished_hands)}
    entry |= {
        "gins": gins,
        "undercuts": undercuts,
        "accuracy": None,
        "graded": False,
        "helped": header.helped,
    }
    if kind == "same-device":
        entry["others"] = _feats(match, other(header.seat))
    if match.rules != STANDARD:
        entry |= {"rules": rules_text(match.rules), "totals": grand_totals(match.rules, match.games)}
    if match.rules != STANDARD or header.resigned:
        entry["winner"] = match.winner
    return HISTORY + header.id, json.dumps(entry | {"record": gin.dumps(match)})


@cache
def _usual(seed):
    *_, match = random_match(seed)
    return match


def finished_matches(count, first=0, kind="imported", level="", **changes):
    """History entries by key, the oldest first. `first` is its time, and keeps two such sets apart."""
    matches = (noting(_usual(_SEEDS[n % len(_SEEDS)]), id=f"{n:020x}") for n in range(first, first + count))
    entries = (filed(match, kind, level, n) for n, match in enumerate(matches, first))
    return {key: json.dumps(json.loads(text) | changes) for key, text in entries}


def tallied(match_id, finished, points, gins=(0, 0), second_won=False, head_start=0):
    mark = hashlib.sha256(match_id.encode()).digest()[:4]
    return struct.pack(">4sIHHBBb", mark, finished, *points, *gins, 2 * head_start + second_won)


def tally(names, matches, **further):
    return {"names": names, "matches": base64.b64encode(b"".join(matches)).decode(), **further}


def tallies(*pairs):
    return {TALLIES: json.dumps({"format": 1, "pairs": pairs})}


@cache
def keen_players_browser():
    """200 matches in the history, 5,000 totals and 40 tallies. Ada is its player."""
    rng, items, totals, start = random.Random(32), {}, {}, 1_700_000_000
    for n in range(5000):
        scores, rules = (rng.randrange(100), rng.randrange(100, 150))[:: rng.choice((1, -1))], n % 7 == 0
        line = [start + 600 * n, rng.choice(LEVELS), scores[0] - scores[1], rng.randrange(4, 14)]
        line += [rng.randrange(4) * (n > 900), rng.randrange(2) * (n > 50), rng.uniform(50, 80 + n / 400)]
        further = ["hollywood", rng.random() < 0.5, n % 3 == 0, 0] if rules else []
        totals[f"{rng.getrandbits(80):020x}:{scores[0]}:{scores[1]}"] = line + further
    pairs = [
        {"names": ["Ada" if n % 4 else f"Guest {n + 1}", f"Friend {n}" if n % 2 else f"Guest {n}"]}
        for n in range(40)
    ]
    played = [[] for _ in pairs]
    for n in range(800):
        points = (rng.randrange(100), rng.randrange(100, 150))[:: rng.choice((1, -1))]
        gins = rng.randrange(3), rng.randrange(3)
        played[n % 40].append(
            tallied(f"old {n}", start + 900 * (n // 80), points, gins, points[1] > points[0])
        )
    pool = [*map(_usual, _SEEDS), whole_match(), house_match("quick"), house_match("hollywood")]
    for n in range(200):
        when, place, seat = start + 4_000_000 + 60 * n, rng.randrange(40), rng.choice((1, 2))
        order, kind = (
            1 if seat == 1 else -1,
            "computer" if n % 2 else "online" if place % 2 else "same-device",
        )
        names = ["", ""] if kind == "computer" else pairs[place]["names"][::order]
        match = noting(
            rng.choice(pool), id=f"{n:020x}", names=names, seat=1 if kind == "same-device" else seat
        )
        items |= [filed(match, kind, rng.choice(LEVELS) if kind == "computer" else "", when)]
        if kind != "computer":
            points, gins = grand_totals(match.rules, match.games), [_feats(match, one)[0] for one in (1, 2)]
            played[place].append(
                tallied(match.header.id, when, points[::order], gins[::order], match.winner != seat)
            )
    for n, pair in enumerate(pairs):
        pair |= tally(pair["names"], played[n], since=start + 1800 if n % 5 == 0 else 0)
        pair |= {"online": True, "friends": [f"{n:016x}"]} if n % 2 else {}
    return items | {TOTALS: json.dumps({"format": 1, "matches": totals})} | tallies(*pairs)


def career():
    """Graded history entries: one match against every level, which only Expert won."""
    entries = [
        filed(noting(whole_match(), seat=1 + (level == "expert"), id=f"{n:020x}"), "computer", level)[1]
        for n, level in enumerate(LEVELS, 1_790_000_000)
    ]
    return {
        f"{HISTORY}{n:020x}": json.dumps(json.loads(one) | {"finished": n, "graded": True, "accuracy": 70})
        for n, one in enumerate(entries, 1_790_000_000)
    }


def backup(items, codec="utf-8"):
    return json.dumps({"gin-rummy-backup": 1, "items": items}, indent=1).encode(codec)


def graded(finished, losses, name=None, luck=0, habit=Habit.FEEDS):
    """A match whose hands lost these points, all through one habit."""
    hands = [(10 * luck, 10 * loss, *(10 * loss * (one is habit) for one in Habit)) for loss in losses]
    return Graded(finished, name, "", tuple(hands), (Example(habit, 1, 1, 10 * max(losses), "discard KS"),))


def graded_career():
    """The grades of `career`, with enough hands for every part of My game."""
    matches = {
        f"{key[-20:]}:{json.loads(text)['seat']}": graded(86_400 * n, [12 - 3 * n, 14 - 3 * n] * 10)
        for n, (key, text) in enumerate(career().items())
    }
    return grades.DOCUMENT.write(matches | {"other:1": graded(0, [1], name="Ada")})
