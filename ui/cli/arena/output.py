"""A contest's figures as text, and as JSON."""

from collections.abc import Sequence

from tabulate import tabulate

from gin.arena.figures import ContestReport, Totals, report_of
from gin.core.rules import STANDARD, differences, rules_text
from ui.cli.arena.afterwards import findings_of
from ui.cli.arena.contest import Contest
from ui.text.habit_words import HABITS


def as_data(contest: Contest, totals: Sequence[Totals]) -> dict[str, object]:
    figures, players = report_of(contest.names, totals), []
    for place, (player, own) in enumerate(zip(figures.players, totals, strict=True)):
        players.append(data := player._asdict())
        if contest.is_round_robin:
            wins = [None if other == place else own.wins_against[other] for other in range(len(totals))]
            data |= {"forfeits": own.side.forfeits, "wins_against": wins}
        if contest.graded:
            found = findings_of(own.side.notes)
            data |= {"strength": found and found.strength._asdict(), "habits": found.habits if found else {}}
    rules = {"rules": differences(contest.rules)} if contest.rules != STANDARD else {}
    return {"seed": contest.seed, **rules, **figures._asdict(), "players": players}


def as_text(contest: Contest, totals: Sequence[Totals]) -> str:
    figures = report_of(contest.names, totals)
    lines = [
        f"{figures.matches} matches, seed {contest.seed}: {figures.hands} hands, {figures.void_rate:.1%} void"
    ]
    if contest.rules != STANDARD:
        lines.append(f"Rules: {rules_text(contest.rules)}")
    head, *rows = _standings(contest, figures, totals) if contest.is_round_robin else _side_by_side(figures)
    lines.append(tabulate(rows, head, "plain", disable_numparse=True, stralign="right", colalign=["left"]))
    for name, own in zip(contest.names, totals, strict=True):
        if found := findings_of(own.side.notes):
            points, margin, _ = found.strength
            lines += ["", f"{name}: strength {points:+.1f} ± {margin:.1f} points a hand against Expert"]
            lines += [f"  {HABITS[habit]}: {cost:.1f} points a hand" for habit, cost in found.habits.items()]
    return "\n".join(lines)


def _side_by_side(figures: ContestReport) -> list[list[str]]:
    labels = ["", "Matches won", "Win rate", "95% interval", "Points per hand"]
    labels += ["Hands won by knock", "Hands won by gin", "Hands won by undercut", "Time per move"]
    columns = [
        (
            player.name,
            str(player.wins),
            f"{player.win_rate:.1%}",
            "{:.1%} to {:.1%}".format(*player.interval),
            f"{player.points_per_hand:.2f}",
            *(f"{rate:.1%}" for rate in (player.knock_rate, player.gin_rate, player.undercut_rate)),
            f"{player.ms_per_move:.3f} ms",
        )
        for player in figures.players
    ]
    return [list(row) for row in zip(labels, *columns, strict=True)]


def _standings(contest: Contest, figures: ContestReport, totals: Sequence[Totals]) -> list[list[str]]:
    """The best first. The last columns have the win rate against the player with that number."""
    order = sorted(range(len(totals)), key=lambda place: -figures.players[place].wins)
    head = ["Player", "Won", "Win rate", "95% interval", "Points a hand", "ms a move", "Forfeits"]
    rows = [[*head, *(f"v {rank}" for rank in range(1, len(order) + 1))]]
    for rank, place in enumerate(order, 1):
        player, own = figures.players[place], totals[place]
        rows.append(
            [
                f"{rank}. {player.name}",
                str(player.wins),
                f"{player.win_rate:.1%}",
                "{:.1%} to {:.1%}".format(*player.interval),
                f"{player.points_per_hand:.2f}",
                f"{player.ms_per_move:.3f}",
                str(own.side.forfeits),
                *("" if one == place else f"{own.wins_against[one] / contest.matches:.0%}" for one in order),
            ]
        )
    return rows
