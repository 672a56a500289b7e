"""The screen of a game in progress, from one seat's view or a watcher's."""

from gin import View
from gin.core.cards import SPELLING
from gin.core.consent import NO_OFFERS
from gin.core.legality import Phase
from gin.core.moves import BIG_GIN
from gin.core.rules import other
from ui.table import narration
from ui.table.board.state import BoardState
from ui.table.board_state import controls, laid_out, public_facts
from ui.table.buttons import buttons_in
from ui.table.commands import KEYS, MOVES, Act, CloseGreeting, board_wording
from ui.table.ending import Scene, end_of_hand, resigned
from ui.table.facts import TableFacts
from ui.table.offers import notices_of
from ui.table.screen import Button, Notice, Priority, Screen

_PAUSED: BoardState = {"legal": {}, "reasons": {}, "why": "paused"}


def play_screen(view: View, facts: TableFacts) -> Screen:
    t, pause, added, buttons = facts.t, facts.pause, facts.additions, buttons_in(facts.t)
    if view.resigned:
        scene = resigned(view, view.resigned, facts)
    else:
        scene = end_of_hand(view, view.result, facts) if view.result else _in_play(view, facts)
    notices, plays = sorted(_notices(view, facts), key=lambda notice: notice.priority), bool(view.hand)
    outranked = [notice.text for notice in notices[1:] if notice.priority is Priority.OFFER]
    replaced = {button.action for button in added.buttons}
    offered = (*added.buttons, *(one for one in scene.buttons if one.action not in replaced)) if plays else ()
    if deserted := pause and pause.for_good:
        offered = tuple(button for button in offered if button in (buttons.scores, buttons.review))
    restarts = plays and added.restarts and not (deserted or view.winner or facts.one_hand)
    return Screen(
        board=_common(view, facts) | scene.board | (_PAUSED if pause else {}),
        heading=narration.heading(t, facts.names, view, added.terms),
        ending=scene.ending,
        status=narration.paused(t, facts.names, pause)
        if pause
        else t.say(facts.advice)
        if facts.advice
        else scene.status,
        news=outranked[0] if outranked else "" if facts.advice and view.turn else scene.news,
        notice=notices[0] if notices else None,
        bar=(*([buttons.restart] if restarts else []), buttons.menu),
        buttons=offered,
        clocks=added.clocks if facts.names.left == 1 else added.clocks[::-1],
        commands=(MOVES if plays else {}, KEYS, added.commands),
    )


def _common(view: View, facts: TableFacts) -> BoardState:
    board = public_facts(view, facts.position, shared=facts.names.you is None)
    board["event"] = "ended" if view.turn is None else "moved" if view.log else "dealt"
    board["hand"] = facts.position - len(view.log)  # the position of its deal
    if facts.seal and not view.resigned:
        board["seal"] = facts.seal
        if facts.proof:
            board["proof"] = facts.proof
    if facts.marked:
        board["marked"] = board_wording(facts.marked)
    if not view.hand:
        board["owners"] = {"near": facts.names.of(view.seat), "far": facts.names.of(other(view.seat))}
    return board


def _notices(view: View, facts: TableFacts) -> list[Notice]:
    t, found = facts.t, [*facts.additions.notices]
    if facts.warning:
        found.append(Notice(Priority.TROUBLE, t.say(facts.warning)))
    if facts.greeting:
        afresh = buttons_in(t).restart._replace(label=t("Start afresh"), look="")
        close = Button("close the greeting", t("Got it"), CloseGreeting(), "icon icon-close quiet")
        found.append(Notice(Priority.GREETING, t.say(facts.greeting), (afresh, close)))
    if facts.consent is not NO_OFFERS and not facts.pause:
        found += notices_of(
            t, facts.consent, view.seat, facts.names.of(other(view.seat)), Priority.OFFER, Act
        )
    return found


def _latest(view: View, facts: TableFacts) -> tuple[str, str]:
    """The last move for a screen reader, and the last turn for the eye."""
    t, names, drawn = facts.t, facts.names, None if facts.curtained else view.drawn
    if view.log:
        said = narration.event(t, names, view.log[-1]._replace(card=drawn) if drawn else view.log[-1])
        return said, narration.whole_turn(t, names, view.log) or said
    dealer = t("You deal.") if view.dealer == names.you else t("{name} deals.", name=names.of(view.dealer))
    upcard = t("The upcard is the {card}.", card=view.upcard) if view.upcard else t("There is no upcard.")
    return (f"{dealer} {upcard}",) * 2


def _in_play(view: View, facts: TableFacts) -> Scene:
    t, names, mine, buttons = facts.t, facts.names, view.turn == view.seat, buttons_in(facts.t)
    size, discarding, (said, news) = view.rules.hand_size, view.phase is Phase.DISCARD, _latest(view, facts)
    board: BoardState = {"mode": "play", "say": said, "far": {"count": size + (discarding and not mine)}}
    if facts.curtained:
        board |= {"mode": "curtain", "near": {"count": len(view.hand)}, "why": "curtain"}
        name = names.of(view.seat)
        if facts.face_to_face:
            return Scene(board, t("{name}'s turn: no peeking", name=name), news, (buttons.reveal,))
        return Scene(board, t("{name}'s turn: pass the device", name=name), news, (buttons.reveal,))
    if not view.hand:  # a watcher's
        board |= {"why": "watching", "near": {"count": size + (discarding and mine)}}
        return Scene(board, t("{name} is playing…", name=names.of(view.turn or view.seat)), news)
    board["near"] = laid_out(+view.hand, view.taken, view.allows(BIG_GIN))
    board |= controls(view, board["near"]) if mine else {"why": "wait"}
    if known := view.known:
        board["far"]["known"] = str(known)
    if view.drawn:
        board["drawn"] = SPELLING[view.drawn]
        board["kept"] = laid_out(+view.hand ^ view.drawn)["groups"]
    if mine and names.you:
        board["title"] = t("Your turn")
    legal = board.get("legal", {})
    offered = (
        *([buttons.hint] if facts.hints else []),
        *([buttons.passing] if "pass" in legal else []),
        *(buttons.discard, buttons.knock),
        *([buttons.big_gin] if "big-gin" in legal else []),
    )
    return Scene(board, narration.prompt(t, names, view, board["near"]["deadwood"]), news, offered)
