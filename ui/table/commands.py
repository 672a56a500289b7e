"""What a player can tell the controller, and what the controller can ask of the page in return."""

from dataclasses import dataclass

from gin import Move
from gin.core.moves import BIG_GIN
from gin.core.rules import Rules
from gin.core.table import Offer
from ui.table.screen import Part


@dataclass(frozen=True, slots=True)
class Act:
    """A move or an offer. It carries the position that was on the screen, so that a late one is refused."""

    position: int
    action: Move | Offer


@dataclass(frozen=True, slots=True)
class AskForNewRound:
    position: int


@dataclass(frozen=True, slots=True)
class ConfirmNewRound:
    """It names the match, not the position, since play may go on behind the question."""

    match_id: str
    rules: Rules


@dataclass(frozen=True, slots=True)
class Reveal:
    position: int


@dataclass(frozen=True, slots=True)
class Undo:
    position: int


@dataclass(frozen=True, slots=True)
class GoBack:
    """To where a practice table came from."""


@dataclass(frozen=True, slots=True)
class NextLevel:
    """After a match won against the computer."""


@dataclass(frozen=True, slots=True)
class AskForHint:
    pass


@dataclass(frozen=True, slots=True)
class OpenReview:
    number: int | None = None  # None for the last finished hand
    step: int = 0


@dataclass(frozen=True, slots=True)
class GoToStep:
    step: int | None  # None for the end
    part: Part | None = None  # of the panel, to turn to


@dataclass(frozen=True, slots=True)
class StepBy:
    steps: int


@dataclass(frozen=True, slots=True)
class Ask:
    """About another move than the one played."""

    what: str  # the move, or where the board shows it


@dataclass(frozen=True, slots=True)
class ShowPart:
    part: Part


@dataclass(frozen=True, slots=True)
class ShowHoldings:
    shown: bool


@dataclass(frozen=True, slots=True)
class GradeAgain:
    pass


@dataclass(frozen=True, slots=True)
class CloseReview:
    pass


ReviewCommand = GoToStep | StepBy | Ask | ShowPart | ShowHoldings | GradeAgain
Command = (
    Act
    | AskForNewRound
    | ConfirmNewRound
    | Reveal
    | Undo
    | GoBack
    | NextLevel
    | AskForHint
    | OpenReview
    | CloseReview
    | ReviewCommand
)


@dataclass(frozen=True, slots=True)
class Confirm:
    """Ask the player whether to give up the match, and if so, send the command."""

    command: ConfirmNewRound


@dataclass(frozen=True, slots=True)
class Leave:
    path: str


@dataclass(frozen=True, slots=True)
class ReadProposal:
    """Show the other rules that the friend has offered."""


Request = Confirm | Leave | ReadProposal
BIG_GIN_ACTION = "big-gin"  # to the board, a knock always takes a card

_PLAIN: dict[str, Command] = {
    "hint": AskForHint(),
    "review": OpenReview(),
    "back": StepBy(-1),
    "forward": StepBy(1),
    "first": GoToStep(0),
    "last": GoToStep(None),
    "close": CloseReview(),
    "leave": GoBack(),
    "onwards": NextLevel(),
    **{f"show {part}": ShowPart(part) for part in Part},
}
_NAMED: dict[str, Move | Offer] = {
    **{offer.value: offer for offer in Offer},
    "agree": Offer.NEW_ROUND,
    "deal": Offer.NEXT_HAND,
    "not ready": Offer.WITHDRAW,
    "dismiss": Offer.WITHDRAW,  # which also clears the other's refusal
    BIG_GIN_ACTION: BIG_GIN,
}


def board_wording(move: Move) -> str:
    return BIG_GIN_ACTION if move.text == BIG_GIN.text else move.text


def read_command(position: int, text: str) -> Command:
    """From the board's wording. Raises IllegalMove for anything unknown."""
    match text.partition(" "):
        case "new", _, "round":
            return AskForNewRound(position)
        case "reveal", "", "":
            return Reveal(position)
        case "undo", "", "":
            return Undo(position)
        case "ask", _, what:
            return Ask(what)
        case "step" | "mark" as kind, _, step if step.isdecimal():
            return GoToStep(int(step), Part.MOVE if kind == "mark" else None)
    return _PLAIN.get(text) or Act(position, _NAMED.get(text) or Move.parse(text))
