"""A save in the browser beside the one from a file that would replace it, and which is further on."""

from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from nicegui import html

from gin import Match, RecordError
from storage.browser.saves import COMPUTER, SAME_DEVICE
from storage.replays import replayed
from storage.shelf import Shelf
from ui.text import Translator


class Rivals(NamedTuple):
    key: str
    own: Match
    imported: Match


async def rival_saves(storage: Shelf, replacing: Mapping[str, str]) -> list[Rivals]:
    found = []
    for key in (COMPUTER, SAME_DEVICE):
        if text := replacing.get(key):
            with suppress(RecordError):  # a save that cannot be read is set aside, and not lost
                if own := await (await storage.read(key)).match():
                    found.append(Rivals(key, own, await replayed(text)))
    return found


def show_rivals(t: Translator, rivals: list[Rivals]) -> None:
    for key, own, imported in rivals:
        with html.div().classes("rules-summary"):
            html.h3(t("Computer") if key == COMPUTER else t("Same device"))
            html.p(t("In this browser: {progress}", progress=_in_words(t, own)))
            html.p(t("In the file: {progress}", progress=_in_words(t, imported)))
            html.b(_verdict(t, own, imported))


def _progress(match: Match) -> tuple[int, int]:
    return match.number, len(match.hand.moves)


def _in_words(t: Translator, match: Match) -> str:
    seat, (number, moves) = match.header.seat, _progress(match)
    first, second = match.scores if seat == 1 else match.scores[::-1]
    return t("{first}–{second}, hand {n}, move {move}", first=first, second=second, n=number, move=moves + 1)


def _verdict(t: Translator, own: Match, imported: Match) -> str:
    if _progress(own) == _progress(imported):
        verdict = t("Both are equally far on.")
    elif _progress(own) > _progress(imported):
        verdict = t("The one in this browser is further on.")
    else:
        verdict = t("The one in the file is further on.")
    return verdict if own.header.id == imported.header.id else f"{t('They are different matches.')} {verdict}"
