import re

import pytest
from babel.messages.pofile import read_po

from gin.coach import Rank
from gin.core.cards import card
from gin.core.message import Plural
from scripts.messages import in_source
from ui.text import LANGUAGES, LOCALE, negotiate, translator


def forms(text):
    return (text,) if isinstance(text, str) else tuple(text)


@pytest.mark.parametrize("language", sorted(set(LANGUAGES) - {"en"}))
def test_every_message_is_translated_with_the_same_facts(language):
    with (LOCALE / f"{language}.po").open("rb") as file:
        translated = {forms(m.id): forms(m.string) for m in read_po(file) if m.id and not m.fuzzy}
    assert set(translated) == {forms(m.id) for m in in_source() if m.id}, "run scripts/messages.py"
    for sources, targets in translated.items():
        for source, target in zip(sources, targets, strict=True):
            assert target, source
            assert set(re.findall(r"{\w+}", target)) == set(re.findall(r"{\w+}", source)), source


def test_german_has_plurals_card_names_and_decimal_commas():
    t = translator("de")
    assert [t.say(Plural("{n} hand", "{n} hands", n)) for n in (1, 2)] == ["1 Spiel", "2 Spiele"]
    assert t("{first} against {second}", first=card("7H"), second=Rank(12)) == "Herz-Sieben gegen Könige"
    assert t.number(-2.5) == "−2,5"


@pytest.mark.parametrize(
    ("chosen", "header", "language"),
    [
        (None, "de-AT,de;q=0.9,en;q=0.8", "de"),
        (None, "fr, en;q=0.4, DE;q=0.5", "de"),
        (None, "fr,de;q=0", "en"),
        ("en", "de", "en"),
        ("../x", "de;q=oops", "en"),
    ],
)
def test_the_language_follows_the_switch_and_then_the_browser(chosen, header, language):
    assert negotiate(chosen, header) == language
