"""Stepping through a finished hand, with both hands open."""

from gin import Cards, Match
from gin.coach import Grade, decisions
from gin.coach.position import Typed
from gin.core.hand import Hand
from gin.core.message import Message
from gin.core.rules import Seat, other
from gin.core.view import view_of
from ui.analysis.choice import Choice, analysis_address
from ui.analysis.choice_screen import ChoiceScreen, ListedMove
from ui.analysis.move_words import loss_text, name_of_move
from ui.review.commands import commands_for
from ui.review.screen import ChancePlot, Mark, MatchScreen, Part, ReviewScreen
from ui.review.verdict import Account, heading, luck, verdict_on
from ui.table import narration
from ui.table.board.state import BoardState
from ui.table.board_state import laid_out, public_facts, showdown
from ui.table.buttons import buttons_in
from ui.table.commands import KEYS
from ui.table.narration import PlayerNames
from ui.table.screen import Notice, Screen
from ui.text import Translator

_LISTED = 60  # moves or hands at a time; there may be hundreds, and building them would stall other tables


def _stretch(count: int, around: int) -> range:
    start = around // _LISTED * _LISTED if count > _LISTED else 0
    return range(start, min(count, start + _LISTED))


class Review:
    def __init__(self, match: Match, number: int, bottom: Seat) -> None:
        """`match` holds finished hands only. This replays the hand, so it takes a while for a long one."""
        self.match, self.number, self.bottom = match, number, bottom
        self.hand = match.hands[number - 1]
        self.standings = match.standings()
        self.decisions = decisions(self.hand, *self.standings[number - 1])
        self.step = 0
        self.part = Part.HAND
        self.holdings = False  # whether the opponent's probable cards are shown
        self.progress = 0.0
        self.trouble: Message | None = None
        self.grades: dict[int, Grade] | None = None  # by step
        self.accounts: dict[int, Account] = {}  # of the hands that are graded, by number
        self.choice: Choice | None = None  # at this step
        self._seats = (bottom, other(bottom))
        self._positions = self.hand.positions()
        self._choices = {one.step: one.view.seat for one in self.decisions}  # whose each is, by step
        self._choices |= {
            step: event.seat for step, event in enumerate(self.hand.log) if step in self.hand.hinted
        }

    @property
    def place(self) -> str:
        """As the address has it."""
        return f"{self.number}-{self.step}"

    def turn_to(self, part: Part) -> None:
        self.part = part

    def show_holdings(self, shown: bool) -> None:
        self.holdings = shown

    def ask(self, what: str) -> None:
        if self.choice:
            self.choice.ask(what)
            self.part = Part.MOVE

    def go(self, step: int | None, part: Part | None = None) -> None:
        self.part, last = part or self.part, len(self.hand.moves)
        self.step = last if step is None else max(0, min(step, last))
        hand, grade = self._positions[self.step], (self.grades or {}).get(self.step)
        self.choice = (
            Choice(view_of(hand, hand.turn, *self.standings[self.number - 1]), grade) if grade else None
        )

    @property
    def seat_on_screen(self) -> Seat:
        """Whose decision is being looked at; the near player, while none is."""
        looked_at = self.step or self.part is Part.MOVE
        return self._choices.get(self.step, self.bottom) if looked_at else self.bottom

    def question(self, seat: Seat) -> int | None:
        """The step that a friend is asked about: this seat's decision on the screen, or its costliest."""
        own = [step for step, whose in self._choices.items() if whose == seat]
        if self.step in own and (self.step or self.part is Part.MOVE):
            return self.step
        losses = {step: one.loss for step, one in (self.grades or {}).items()}
        return max(own, key=lambda step: losses.get(step, 0), default=None)

    def set_grades(self, grades: list[Grade], lucky: float) -> None:
        self.grades = {grade.step: grade for grade in grades}
        self.accounts[self.number] = Account.of(self.hand, grades, self.bottom, lucky)
        self.go(self.step)

    def screen(self, t: Translator, names: PlayerNames, notice: Notice | None, title: str) -> Screen:
        """The `notice` and the `title` say what the game behind it wants."""
        hand = self._positions[self.step]
        view = view_of(hand, self.bottom, *self.standings[self.number - (not hand.result)])
        theirs = Cards(hand.held[other(hand.turn) - 1])
        choice = self.choice.screen(t, self.holdings, theirs) if self.choice else None
        # Below zero, so that no action from here can pass for one at the running table.
        board = public_facts(view, -self.step - 1, shared=names.you is None) | self._hands(hand)
        news = self._last_move(t, names, hand)
        board |= {"mode": "review", "why": "over", "say": news, "title": title, "place": self.place}
        return Screen(
            board=board | choice.board if choice else board,
            heading=narration.heading(t, names, view),
            status=narration.headline(t, names, hand.result)
            if hand.result
            else self._next_move(t, names.of(hand.turn)),
            news=news,
            chances=choice.summary if choice else "",
            notice=notice,
            bar=(buttons_in(t).menu,),
            commands=(commands_for(len(self.hand.moves)), KEYS, choice.commands if choice else {}),
            panel=self._panel(t, names, choice),
        )

    def _hands(self, hand: Hand) -> BoardState:
        if hand.result:
            return showdown(hand.result, self.bottom)
        near, far = (laid_out(hand.held[seat - 1], hand.taken) for seat in self._seats)
        return {"near": near, "far": far, "drawn": str(hand.drawn or "")}

    def _last_move(self, t: Translator, names: PlayerNames, hand: Hand) -> str:
        if hand.result:
            return narration.arithmetic(t, hand.result).replace("\n", " · ")
        if not hand.log:
            return t("Hand {n}, as dealt", n=self.number)
        return narration.event(t, names, hand.log[-1]._replace(card=hand.drawn or hand.log[-1].card))

    def _next_move(self, t: Translator, name: str) -> str:
        played, choice = self.hand.moves[self.step], self.choice
        if choice and choice.asked != played:
            return t("What if: {move}", move=choice.described(t, choice.asked))
        move = choice.described(t, played) if choice else name_of_move(t, played)
        return t("{name}, next: {move}", name=name, move=move)

    def _panel(self, t: Translator, names: PlayerNames, choice: ChoiceScreen | None) -> ReviewScreen:
        hand, shown = self._positions[self.step], (names.of(self._seats[0]), names.of(self._seats[1]))
        grades, graded = list((self.grades or {}).values()), self.grades is not None
        waiting = not graded or (self.part is Part.MATCH and len(self.accounts) < self.match.number)
        position = None if hand.result else view_of(hand, hand.turn, *self.standings[self.number - 1])
        own = [[one for one in grades if one.seat == seat] for seat in self._seats]
        hints = [sum(self._choices.get(step) == seat for step in self.hand.hinted) for seat in self._seats]
        return ReviewScreen(
            number=self.number,
            hands=self.match.number,
            step=self.step,
            steps=len(self.hand.moves),
            part=self.part,
            progress=self.progress if waiting and not self.trouble else None,
            trouble=t.say(self.trouble) if self.trouble else "",
            plot=self._plot(t, names, grades) if graded else None,
            luck=luck(t, self.accounts[self.number], names, self.bottom) if graded else None,
            verdicts=tuple(verdict_on(t, *one) for one in zip(own, shown, hints, strict=True) if graded),
            choice=choice,
            is_hinted=self.step in self.hand.hinted,
            holdings=self.holdings,
            stock=narration.stock(t, hand),
            analysis=analysis_address(Typed.of(position)) if position else "",
            names=shown,
            moves=self._moves(t) if self.part is Part.LIST else (),
            match=self._match(t, names) if self.part is Part.MATCH else None,
        )

    def _plot(self, t: Translator, names: PlayerNames, grades: list[Grade]) -> ChancePlot:
        """By the near player's own forecasts, since the other's rest on other cards."""
        chances: dict[int, float] = {}
        for one in (one for one in grades if one.seat == self.bottom):
            wins = {option.move: option.win for option in one.options}
            chances |= {one.step: wins[one.best], one.step + 1: wins[one.played]}
        chances[len(self.hand.moves)] = bool(self.hand.result and self.hand.result.winner == self.bottom)
        marks = tuple(Mark(one.step, one.verdict, one.seat != self.bottom) for one in grades if one.is_error)
        points = {0: next(iter(chances.values())), **chances}
        title = t("Chance to win the hand: {name}", name=names.of(self.bottom))
        return ChancePlot(
            t("Your chance to win the hand") if names.you else title, tuple(points.items()), marks
        )

    def _moves(self, t: Translator) -> tuple[ListedMove, ...]:
        found, count = [], len(self.hand.moves)
        for step in _stretch(count, min(self.step, count - 1)):
            move, grade, drawn = (
                self.hand.moves[step],
                (self.grades or {}).get(step),
                self._positions[step + 1].drawn,
            )
            name = name_of_move(t, move)
            if drawn:
                took = self._positions[step + 1].taken
                name = (
                    t("take {card}", card=t.short(drawn)) if took else t("draw {card}", card=t.short(drawn))
                )
            loss = loss_text(t, grade.verdict, grade.loss) if grade else ""
            if step in self.hand.hinted:
                loss = t("Hint")
            look = ("far " if self._positions[step].turn != self.bottom else "") + (
                "ending" if move.card else ""
            )
            found.append(
                ListedMove(f"step {step}", f"{step + 1}. {name}", loss, grade.verdict if grade else "", look)
            )
        return tuple(found)

    def _match(self, t: Translator, names: PlayerNames) -> MatchScreen:
        if len(self.accounts) < self.match.number:
            return MatchScreen("", None, ())
        rows = []
        for index in _stretch(self.match.number, self.number - 1):
            one = self.accounts[index + 1]
            marks = "" if one.accuracy is None else t.percent(one.accuracy / 100)
            rows.append((index + 1, t.points(one.points), marks, str(one.errors)))
        total = Account.total(list(self.accounts.values()))
        return MatchScreen(
            heading(t, names.of(self.bottom), total.accuracy), luck(t, total, names, self.bottom), tuple(rows)
        )
