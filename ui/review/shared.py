"""A hand that a friend has sent. All of it is in the address, and nothing of it is saved."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from html import escape

from nicegui import html, ui

from gin import Cards, Match, RecordError
from gin.computer import LEVELS
from gin.core.hand_link import SharedHand, played_on, read_link, spelled
from gin.core.message import Message
from gin.core.rules import STANDARD, Seat, other
from gin.core.table import Table
from storage.store import MemoryStore
from ui.review.question import QuestionPage
from ui.server import assets
from ui.shell.sharing import own_address
from ui.shell.tab import Tab
from ui.shell.widgets import described, link_button, page_frame, small_print, subtitled
from ui.table.commands import Leave, Undo
from ui.table.mode import Mode
from ui.table.page import TablePage
from ui.table.screen import Additions, Button, Notice, Priority
from ui.text.rule_words import name_of


def shared_hand(tab: Tab) -> None:
    t, text = tab.t, tab.path["text"]
    try:
        shared = read_link(text)
    except RecordError as error:
        with page_frame(tab, t("A shared hand"), "narrow"), html.div().classes("panel"):
            html.p(t.say(error.message), role="alert")
            link_button(t("Start page"), "/", "primary")
        return
    header, home = shared.match.header, "/hand/" + "".join(filter(str.isalnum, text))
    names = [header.names[seat - 1] for seat in (header.seat, other(header.seat))]
    player, opponent = names[0] or t("The player"), names[1] or t("Opponent")
    _add_preview(tab, shared, names[0])
    match tab.query.get("do"):
        case "answer":
            QuestionPage(tab, shared, home, player)
        case "play":
            _play(tab, shared, home, player)
        case "review":
            named = header.named(*((player, opponent) if header.seat == 1 else (opponent, player)))
            page, mode = TablePage(tab, home), Mode(after_review=home, practice_at=partial(_play_at, home))
            _open(page, MemoryStore(Table(shared.match.with_header(named))), mode)
        case _:
            _offer_the_ways(tab, shared, home, names[0])


def _title(tab: Tab, name: str) -> str:
    return tab.t("A hand that {name} played", name=name) if name else tab.t("A shared hand")


def _dealt(shared: SharedHand) -> Cards:
    return shared.match.rewound(1, 0).view(shared.match.header.seat).hand


def _add_preview(tab: Tab, shared: SharedHand, name: str) -> None:
    """It gives nothing away."""
    cards = " ".join(map(tab.t.short, _dealt(shared)))
    facts = {
        "title": f"Gin Rummy: {_title(tab, name)}",
        "description": tab.t("You are dealt {cards}. What would you do?", cards=cards),
        "image": f"{own_address(tab).url}{assets.ROOT}/icon-512.png",
        "type": "website",
    }
    tags = [f'<meta property="og:{key}" content="{escape(value)}">' for key, value in facts.items()]
    ui.add_head_html("".join(['<meta name="robots" content="noindex">', *tags]))


def _offer_the_ways(tab: Tab, shared: SharedHand, home: str, name: str) -> None:
    t, rules = tab.t, shared.match.rules
    ways = {
        "answer": (t("What would you do here?"), t("One decision, with only what the player knew")),
        "play": (t("Play the same cards"), t("Against the computer")),
        "review&review=1-0": (t("Step through the hand"), t("With all cards open, and the coach")),
    }
    with page_frame(tab, _title(tab, name), "narrow"):
        cards = ui.element("gin-cards").classes("dealt")
        described(cards, data_groups=f"loose {_dealt(shared)}", aria_hidden="true")
        with html.div().classes("panel"):
            if rules != STANDARD:
                html.p(t("Rules: {name}", name=name_of(rules))).classes("reason")
            for way, (words, about) in ways.items():
                subtitled(
                    link_button(words, f"{home}?do={way}", "mode" + (" primary" if way == "answer" else "")),
                    about,
                )
            small_print(t("Your saved matches and your statistics stay as they are."))


def _play_at(home: str, match: Match, seat: Seat) -> str:
    return f"{home}?do=play&seat={seat}&moves={spelled(match.hand.moves)}"


def _play(tab: Tab, shared: SharedHand, home: str, player: str) -> None:
    t, own, result = tab.t, shared.match.header.seat, shared.match.hand.result
    seat: Seat = other(own) if tab.query.get("seat") == str(other(own)) else own
    header = shared.match.header.named("", "").against(
        shared.level if shared.level in LEVELS else "hard", seat
    )
    match = shared.match.rewound(1, 0).with_header(header)
    with suppress(RecordError):
        match = played_on(match, tab.query.get("moves", ""))
    store = tab.own(MemoryStore(Table(match)))
    store.watch(lambda: tab.set_query(moves=spelled(store.table.match.hand.moves)))
    answers = Button("undo", t("Undo"), Undo()), Button("leave", t("Go back"), Leave(home))
    playing = Additions((Notice(Priority.NEWS, t("Practice: not counted"), answers),))
    onwards = Button(
        "next hand", t("See the original"), Leave(f"{home}?do=review&review=1-0"), "primary wide"
    )
    points = t.points(0 if not result else result.points if result.winner == own else -result.points)
    mode = Mode(
        hints=True,
        one_hand=True,
        ending=Message("{name} made {points} with these cards.", name=player, points=points),
        practice_from=home,
        practice_at=partial(_play_at, home),
        additions=lambda now: playing if now.turn else playing._replace(buttons=(onwards,)),
    )
    _open(TablePage(tab, home), store, mode if seat == own else replace(mode, ending=None))


def _open(page: TablePage, store: MemoryStore, mode: Mode) -> None:
    async def start() -> None:
        page.open(store, mode)

    page.tab.when_ready(start)
