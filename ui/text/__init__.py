"""Choosing the language, and putting messages, numbers and cards into its words.

A language is a catalogue in ui/text/locale, and Babel knows its name, its numbers and its plurals.
"""

import gettext
import io
import unicodedata
from collections.abc import Mapping
from contextlib import suppress
from datetime import date, datetime, time
from functools import cache
from pathlib import Path
from typing import Protocol

from babel import Locale, dates, negotiate_locale, numbers
from babel.messages import mofile, pofile

from gin import Card
from gin.coach.figures import Corner, Percent, Tenths
from gin.core.cards import DECK, RANKS
from gin.core.message import Message, Plural

_SOURCE = "en"
LANGUAGE_COOKIE, COURTS_COOKIE = "gin-language", "gin-courts"
ENGLISH_COURTS = "J Q K"
LOCALE = Path(__file__).parent / "locale"
SUIT_SYMBOLS = "♠♥♦♣"

_RANKS = (
    *(Message("ace"), Message("two"), Message("three"), Message("four"), Message("five"), Message("six")),
    *(Message("seven"), Message("eight"), Message("nine"), Message("ten")),
    *(Message("jack"), Message("queen"), Message("king")),
)
_SUITS = (Message("spades"), Message("hearts"), Message("diamonds"), Message("clubs"))


class Translator:
    """Call it with a literal English template and its facts; `say` takes a ready message."""

    def __init__(self, language: str, english_courts: bool) -> None:
        self.language = language
        self._locale = Locale.parse(language)
        self._catalogue = _catalogue(language)
        t = self
        self.own_courts = t("J Q K")  # the letters of the jack, the queen and the king
        self.courts = ENGLISH_COURTS if english_courts else self.own_courts
        self._ranks = [*RANKS[:9], "10", *self.courts.split()]
        self.card_names = {
            card: t("{rank} of {suit}", rank=_RANKS[card.rank], suit=_SUITS[card.suit]) for card in DECK
        }

    def __call__(self, template: str, /, **facts: object) -> str:
        return self.say(Message(template, **facts)) if facts else self._catalogue.gettext(template)

    def say(self, message: Message) -> str:
        return message.render(self._template, self._spell)

    def short(self, card: Card) -> str:
        """As on the card's corner: 10♥."""
        return self._ranks[card.rank] + SUIT_SYMBOLS[card.suit]

    def number(self, value: float, decimals: int = 1) -> str:
        pattern = "#,##0" + (f".{'0' * decimals}" if decimals else "")
        return numbers.format_decimal(value, pattern, self._locale).replace("-", "−")

    def signed(self, value: float, decimals: int = 1) -> str:
        return ("−" if round(value, decimals) < 0 else "+") + self.number(abs(value), decimals)

    def points(self, points: int) -> str:
        """Won or lost, and so with a sign unless there are none."""
        return self.signed(points, decimals=0) if points else "0"

    def day(self, day: date, skeleton: str = "yMMMEd") -> str:
        """With the weekday and the year, unless the `skeleton` of CLDR says otherwise."""
        return dates.format_skeleton(skeleton, datetime.combine(day, time()), locale=self._locale)

    def chance(self, chance: float) -> str:
        return self.percent(Percent.of(chance) / 100)

    def percent(self, share: float) -> str:
        return numbers.format_percent(share, locale=self._locale)

    def _template(self, message: Message) -> str:
        if isinstance(message, Plural):
            return self._catalogue.ngettext(*message.forms)
        return self._catalogue.gettext(message.template)

    def _spell(self, fact: object) -> object:
        if isinstance(fact, str):
            return isolated(fact)
        if isinstance(fact, Card):
            return self.short(fact) if isinstance(fact, Corner) else self.card_names[fact]
        if isinstance(fact, Tenths):
            return self.number(fact / 10)
        return self.percent(fact / 100) if isinstance(fact, Percent) else fact


def isolated(text: str) -> str:
    """A name that runs from right to left would turn the words and figures beside it around too."""
    if text.isascii() or "\u2068" in text:
        return text
    turns = any(unicodedata.bidirectional(letter) in ("R", "AL", "AN") for letter in text)
    return f"\u2068{text}\u2069" if turns else text


def as_a_sentence(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the other letters alone."""
    return text[:1].upper() + text[1:]


@cache
def languages() -> dict[str, str]:
    """Each language's code, and its own name for itself."""
    codes = [_SOURCE, *sorted(path.stem for path in LOCALE.glob("*.po"))]
    return {code: Locale.parse(code).display_name or code for code in codes}


@cache
def _catalogue(language: str) -> gettext.NullTranslations:
    if language == _SOURCE:
        return gettext.NullTranslations()
    # Compiled on first use, so that no generated file can fall behind its source.
    compiled = io.BytesIO()
    with (LOCALE / f"{language}.po").open("rb") as source:
        mofile.write_mo(compiled, pofile.read_po(source))
    compiled.seek(0)
    return gettext.GNUTranslations(compiled)


_translators = cache(Translator)


def translator(language: str, english_courts: bool = False) -> Translator:
    return _translators(language, english_courts)


def negotiate(chosen: str | None, accept_language: str) -> str:
    """The player's own choice, else the browser's most preferred language that the game has."""
    if chosen in languages():
        return chosen
    weights = {}
    for wish in accept_language[:500].lower().split(","):
        tag, _, weight = wish.replace(" ", "").replace("-", "_").partition(";q=")
        with suppress(ValueError):
            weights[tag] = float(weight or 1)
    wished = sorted((tag for tag in weights if weights[tag] > 0), key=lambda tag: -weights[tag])
    codes = {code.lower(): code for code in languages()}
    return codes.get((negotiate_locale(wished, codes) or "").lower(), _SOURCE)


class _Request(Protocol):
    @property
    def cookies(self) -> Mapping[str, str]: ...

    @property
    def headers(self) -> Mapping[str, str]: ...


def translator_for(request: _Request) -> Translator:
    language = negotiate(request.cookies.get(LANGUAGE_COOKIE), request.headers.get("accept-language", ""))
    return translator(language, request.cookies.get(COURTS_COOKIE) == "english")
