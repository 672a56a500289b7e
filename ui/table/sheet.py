"""The score sheet as rows of text: hand by hand, and then the bonuses worked out."""

from typing import NamedTuple

from gin import Match
from gin.core.pad import Pad
from gin.core.rules import SEATS, Rules
from gin.core.score_sheet import Games, Scores, Standing, at_the_start, match_winner, reckon, winner_at
from gin.core.scoring import Outcome, Score
from ui.table.narration import GAME_NUMERALS, PlayerNames, resignation
from ui.text import Translator

_COLUMN = 9  # letters in one of Hollywood's, at 320 px


class Row(NamedTuple):
    title: str
    cells: tuple[str, ...]  # one for each player, or in Hollywood one for each game


class Sheet(NamedTuple):
    columns: tuple[str, ...]
    hands: list[Row]
    sums: list[Row]
    note: str
    legend: str = ""
    opening: tuple[Row, ...] = ()  # before the hands


def score_sheet(t: Translator, names: PlayerNames, match: Match) -> Sheet:
    scores = [hand.result.score for hand in match.finished_hands if hand.result]
    seat, timeout = match.header.resigned, match.header.timeout
    ending = "{}. {}".format(*resignation(t, names, seat, timeout)) if seat else ""
    return sheet_of(t, names, match.rules, scores, match.standings(), ending)


def sheet_of(
    t: Translator,
    names: PlayerNames,
    rules: Rules,
    scores: list[Score],
    standings: list[Standing],
    ending: str = "",
) -> Sheet:
    """`standings` begins with the one before the first hand. `ending` is for a match that was cut short."""
    outcomes = {
        Outcome.KNOCK: t("Knocked"),
        Outcome.GIN: t("Gin"),
        Outcome.BIG_GIN: t("Big Gin"),
        Outcome.UNDERCUT: t("Undercut"),
        Outcome.VOID: t("Void"),
    }
    hands = []
    for number, result in enumerate(scores, 1):
        title = f"{number}. {outcomes[result.outcome]}{' ×2' if result.doubled else ''}"
        if rules.hollywood:
            games = zip(standings[number - 1].games, standings[number].games, strict=True)
            cells = tuple(_both(after.scores) if after != before else "" for before, after in games)
        else:
            cells = tuple(f"+{result.points}" if result.winner == seat else "" for seat in SEATS)
        hands.append(Row(title, cells))
    notes, last = [ending] if ending else [], standings[-1]
    if _has_bonuses(rules) and not (ending or match_winner(rules, *last)):
        notes.append(t("Bonuses are added when a game ends, and do not count towards the target."))
    sums, points = _sums(t, rules, last.games), rules.head_start
    cells = (
        (_both(points),) * len(last.games) if rules.hollywood else tuple(f"+{n}" if n else "" for n in points)
    )
    opening = (Row(t("Head start"), cells),) if any(points) else ()
    if not rules.hollywood:
        return Sheet(names.by_seat, hands, sums, " ".join(notes), opening=opening)
    if any(winners := [winner_at(rules, game.scores) for game in last.games]):
        short = _told_apart(names.by_seat)
        sums.append(Row(t("Winner"), tuple(short[winner - 1] if winner else "" for winner in winners)))
    columns = tuple(t("Game {n}", n=numeral) for numeral in GAME_NUMERALS)
    whose = t(
        "In each game: {first} on the left, {second} on the right.", first=names.of(1), second=names.of(2)
    )
    return Sheet(columns, hands, sums, " ".join(notes), whose, opening)


def _told_apart(names: tuple[str, str]) -> tuple[str, str]:
    """As much of each as fits a column of a phone. If that is the same, the side that the legend gives it."""
    first, second = (name if len(name) <= _COLUMN else f"{name[: _COLUMN - 3].rstrip()}…" for name in names)
    return (first, second) if first != second else ("←", "→")


def _both(scores: Scores) -> str:
    return f"{scores[0]}–{scores[1]}"


def _has_bonuses(rules: Rules) -> bool:
    return bool(rules.box_bonus or rules.game_bonus) or rules.shutout != "none"


def _sums(t: Translator, rules: Rules, games: Games) -> list[Row]:
    def row(title: str, figures: list[Scores | None]) -> Row:
        if rules.hollywood:
            return Row(title, tuple(_both(both) if both else "" for both in figures))
        return Row(title, tuple(map(str, figures[0] or ("", ""))))

    ended = [reckon(rules, game) for game in games]
    rows = [row(t("Hand points") if _has_bonuses(rules) else t("Total"), [game.scores for game in games])]
    if rules.box_bonus:
        rows.append(row(t("Hands won"), [game.boxes for game in games]))
        if rules.gin_boxes or rules.undercut_boxes:
            rows.append(row(t("Further boxes"), [game.further for game in games]))
    if any(ended) and _has_bonuses(rules):
        if rules.box_bonus:
            rows.append(row(t("Boxes, {n} each", n=rules.box_bonus), [one and one.boxes for one in ended]))
        if rules.game_bonus:
            rows.append(row(t("Game bonus"), [one and one.game for one in ended]))
        if rules.shutout != "none":
            rows.append(row(t("Shutout"), [one and one.shutout for one in ended]))
        rows.append(row(t("Total"), [one and one.totals for one in ended]))
    return rows


def pad_sheet(t: Translator, pad: Pad, names: tuple[str, str]) -> Sheet:
    standings = [at_the_start(pad.rules), *(line.after for line in pad.lines)]
    sheet = sheet_of(t, PlayerNames(names, None), pad.rules, [line.score for line in pad.lines], standings)
    for place, entry in enumerate(pad.entries[: len(pad.lines)]):
        if entry.points is not None and entry.outcome is Outcome.KNOCK:  # nobody has said how it was won
            sheet.hands[place] = sheet.hands[place]._replace(title=t("Hand {n}", n=place + 1))
    return sheet
