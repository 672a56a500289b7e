"""The screen of one step of a hand under review, with the plot, the list and the split of luck."""

from gin import Cards
from gin.coach import Grade
from gin.core.hand import Hand
from gin.core.rules import Seat, other
from gin.core.view import view_of
from ui.analysis.choice_screen import ChoiceScreen, ListedMove
from ui.analysis.move_words import loss_text, name_of_move
from ui.review.commands import commands_for
from ui.review.retry import chosen
from ui.review.review import Review
from ui.review.screen import ChancePlot, Mark, MatchScreen, Part, WholeHand
from ui.review.verdict import Account, heading, luck, verdict_on
from ui.table import narration
from ui.table.board.state import BoardState
from ui.table.board_state import laid_out, public_facts, showdown
from ui.table.narration import PlayerNames
from ui.table.screen import Screen
from ui.text import Translator

_LISTED = 60  # moves or hands at a time; there may be hundreds, and building them would stall other tables


def _stretch(count: int, around: int) -> range:
    start = around // _LISTED * _LISTED if count > _LISTED else 0
    return range(start, min(count, start + _LISTED))


def step_screen(review: Review, t: Translator, names: PlayerNames) -> Screen:
    hand, bottom = review.positions[review.step], review.bottom
    view = view_of(hand, bottom, *review.standings[review.number - (not hand.result)])
    theirs = Cards(hand.held[other(hand.turn) - 1])
    choice = review.choice.screen(t, review.holdings, theirs) if review.choice else None
    news = _last_move(review, t, names, hand)
    board = public_facts(view, position_of(review), shared=names.you is None) | _hands(hand, bottom)
    board |= {"mode": "review", "why": "over", "say": news}
    return Screen(
        board=board | choice.board if choice else board,
        status=narration.headline(t, names, hand.result) if hand.result else _next_move(review, t, names),
        news=news,
        chances=choice.summary if choice else "",
        commands=(commands_for(len(review.hand.moves)), choice.commands if choice else {})
        if review.part
        else (),
        panel=_panel(review, review.part, t, names, choice) if review.part else None,
    )


def position_of(review: Review) -> int:
    """Below zero, so that no action from here can pass for one at the running table."""
    return -review.step - 1


def _hands(hand: Hand, bottom: Seat) -> BoardState:
    if hand.result:
        return showdown(hand.result, bottom)
    near, far = (laid_out(hand.held[seat - 1], hand.taken) for seat in (bottom, other(bottom)))
    return {"near": near, "far": far, "drawn": str(hand.drawn or "")}


def _last_move(review: Review, t: Translator, names: PlayerNames, hand: Hand) -> str:
    if hand.result:
        return narration.arithmetic(t, hand.result).replace("\n", " · ")
    if not hand.log:
        return t("Hand {n}, as dealt", n=review.number)
    return narration.event(t, names, hand.log[-1]._replace(card=hand.drawn or hand.log[-1].card))


def _next_move(review: Review, t: Translator, names: PlayerNames) -> str:
    played, choice = review.hand.moves[review.step], review.choice
    if choice and choice.asked != played:
        return t("What if: {move}", move=choice.described(t, choice.asked))
    move = choice.described(t, played) if choice else name_of_move(t, played)
    return chosen(t, names, review.positions[review.step].turn, move)


def _panel(
    review: Review, part: Part, t: Translator, names: PlayerNames, choice: ChoiceScreen | None
) -> WholeHand:
    seats, grades = (review.bottom, other(review.bottom)), list((review.grades or {}).values())
    graded, shown = review.grades is not None, (names.of(seats[0]), names.of(seats[1]))
    own = [[one for one in grades if one.seat == seat] for seat in seats]
    hints = [sum(review.choosers.get(step) == seat for step in review.hand.hinted) for seat in seats]
    return WholeHand(
        step=review.step,
        steps=len(review.hand.moves),
        part=part,
        plot=_plot(review, t, names, grades) if graded else None,
        luck=luck(t, review.accounts[review.number], names, review.bottom) if graded else None,
        verdicts=tuple(verdict_on(t, *one) for one in zip(own, shown, hints, strict=True) if graded),
        choice=choice,
        is_hinted=review.step in review.hand.hinted,
        holdings=review.holdings,
        stock=narration.stock(t, review.positions[review.step]),
        names=shown,
        moves=_moves(review, t) if part is Part.LIST else (),
        match=_match(review, t, names) if part is Part.MATCH else None,
    )


def _plot(review: Review, t: Translator, names: PlayerNames, grades: list[Grade]) -> ChancePlot:
    """By the near player's own forecasts, since the other's rest on other cards."""
    chances: dict[int, float] = {}
    for one in (one for one in grades if one.seat == review.bottom):
        wins = {option.move: option.win for option in one.options}
        chances |= {one.step: wins[one.best], one.step + 1: wins[one.played]}
    chances[len(review.hand.moves)] = bool(review.hand.result and review.hand.result.winner == review.bottom)
    marks = tuple(Mark(one.step, one.verdict, one.seat != review.bottom) for one in grades if one.is_error)
    points = {0: next(iter(chances.values())), **chances}
    title = t("Chance to win the hand: {name}", name=names.of(review.bottom))
    return ChancePlot(t("Your chance to win the hand") if names.you else title, tuple(points.items()), marks)


def _moves(review: Review, t: Translator) -> tuple[ListedMove, ...]:
    found, count = [], len(review.hand.moves)
    for step in _stretch(count, min(review.step, count - 1)):
        move, grade, drawn = (
            review.hand.moves[step],
            (review.grades or {}).get(step),
            review.positions[step + 1].drawn,
        )
        name = name_of_move(t, move)
        if drawn:
            took = review.positions[step + 1].taken
            name = t("take {card}", card=t.short(drawn)) if took else t("draw {card}", card=t.short(drawn))
        loss = loss_text(t, grade.verdict, grade.loss) if grade else ""
        if step in review.hand.hinted:
            loss = t("Hint")
        look = ("far " if review.positions[step].turn != review.bottom else "") + (
            "ending" if move.card else ""
        )
        found.append(
            ListedMove(f"step {step}", f"{step + 1}. {name}", loss, grade.verdict if grade else "", look)
        )
    return tuple(found)


def _match(review: Review, t: Translator, names: PlayerNames) -> MatchScreen:
    if len(review.accounts) < review.match.number:
        return MatchScreen("", None, ())
    rows = []
    for index in _stretch(review.match.number, review.number - 1):
        one = review.accounts[index + 1]
        marks = "" if one.accuracy is None else t.percent(one.accuracy / 100)
        rows.append((index + 1, t.points(one.points), marks, str(one.errors)))
    total = Account.total(list(review.accounts.values()))
    return MatchScreen(
        heading(t, names.of(review.bottom), total.accuracy), luck(t, total, names, review.bottom), tuple(rows)
    )
