"""How the results of hands add up: the scores, the games with their bonuses, and the winner."""

from typing import NamedTuple

from gin.core.rules import SEATS, Rules, Seat, other
from gin.core.scoring import GINS, Outcome

Scores = tuple[int, int]  # by seat
_HOLLYWOOD_GAMES = 3


class Game(NamedTuple):
    scores: Scores = (0, 0)  # hand points
    boxes: Scores = (0, 0)  # hands won
    further: Scores = (0, 0)  # boxes for gins and undercuts


Games = tuple[Game, ...]


class Standing(NamedTuple):
    scores: Scores  # each hand counted once
    games: Games


class Reckoning(NamedTuple):
    """What a finished game adds to each player's hand points, and the sums."""

    boxes: Scores
    game: Scores
    shutout: Scores
    totals: Scores


def at_the_start(rules: Rules) -> Standing:
    return Standing(
        rules.head_start, (Game(rules.head_start),) * (_HOLLYWOOD_GAMES if rules.hollywood else 1)
    )


def _plus(scores: Scores, seat: Seat, points: int) -> Scores:
    return (scores[0] + points, scores[1]) if seat == 1 else (scores[0], scores[1] + points)


def credited(
    rules: Rules, before: Standing, seat: Seat | None, points: int, outcome: Outcome = Outcome.KNOCK
) -> Standing:
    """A won hand goes into each open game that its winner is in already, and into the first other one."""
    if seat is None:
        return before
    games, may_open = [], True
    further = (
        rules.gin_boxes if outcome in GINS else (rules.undercut_boxes if outcome is Outcome.UNDERCUT else 0)
    )
    for game in before.games:
        entered = game.boxes[seat - 1] > 0
        if winner_at(rules, game.scores) or not (entered or may_open):
            games.append(game)
        else:
            games.append(Game(*map(_plus, game, [seat] * 3, (points, 1, further))))
            may_open = may_open and entered
    return Standing(_plus(before.scores, seat, points), tuple(games))


def winner_at(rules: Rules, scores: Scores) -> Seat | None:
    """Of one game."""
    return 1 if scores[0] >= rules.target else 2 if scores[1] >= rules.target else None


def games_won(rules: Rules, games: Games) -> Scores:
    winners = [winner_at(rules, game.scores) for game in games]
    return winners.count(1), winners.count(2)


def match_winner(rules: Rules, scores: Scores, games: Games) -> Seat | None:
    if not rules.hollywood:
        return winner_at(rules, scores)
    first, second = games_won(rules, games)
    return None if first + second < _HOLLYWOOD_GAMES else 1 if first > second else 2


def points_to_win(rules: Rules, standing: Standing, seat: Seat) -> int | None:
    """The least that one hand must bring this seat to win the match; None if no single hand can."""
    counted = [game.scores for game in standing.games] if rules.hollywood else [standing.scores]
    needed = max((rules.target - one[seat - 1] for one in counted if not winner_at(rules, one)), default=0)
    return needed if match_winner(rules, *credited(rules, standing, seat, needed)) == seat else None


def reckon(rules: Rules, game: Game) -> Reckoning | None:
    """None while the game is open."""
    winner = winner_at(rules, game.scores)
    if winner is None:
        return None
    boxes = (
        rules.box_bonus * (game.boxes[0] + game.further[0]),
        rules.box_bonus * (game.boxes[1] + game.further[1]),
    )
    points = game.scores[winner - 1]
    doubled = {
        "none": 0,
        "game_bonus": rules.game_bonus,
        "points": points,
        "total": points + boxes[winner - 1] + rules.game_bonus,
    }[rules.shutout]
    bonus = _plus((0, 0), winner, rules.game_bonus)
    shutout = _plus((0, 0), winner, 0 if game.boxes[other(winner) - 1] else doubled)
    first, second = map(sum, zip(game.scores, boxes, bonus, shutout, strict=True))
    return Reckoning(boxes, bonus, shutout, (first, second))


def grand_totals(rules: Rules, games: Games) -> Scores:
    """Over all games, with the bonuses of those that are finished."""
    sums = [found.totals if (found := reckon(rules, game)) else game.scores for game in games]
    first, second = (sum(one[seat - 1] for one in sums) for seat in SEATS)
    return first, second
