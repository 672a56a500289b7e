import re

import pytest
from babel.messages.pofile import read_po, write_po

from gin.coach.figures import Percent
from gin.core.cards import card
from gin.core.message import Plural
from scripts.messages import in_source, main
from ui.text import LOCALE, languages, negotiate, translator

SAME_AS_IN_ENGLISH = {
    "de": ("Big Gin", "Clubs", "Computer", "Gin!", "Modern", "Name", "Normal", "Standard"),
    "es": ("Normal", "Total"),
    "fr": (
        "Clubs",
        "Expert",
        "Invitation",
        "Menu",
        "Notifications",
        "Points",
        "Standard",
        "Table",
        "Table {n}",
        "Total",
    ),
}


def forms(text):
    return (text,) if isinstance(text, str) else tuple(text)


def facts(text):
    return set(re.findall(r"{\w+}", text))


def faults_of(path):
    """The messages that lack a form, or whose forms have other facts than the English."""
    with path.open("rb") as file:
        catalogue = read_po(file)
    assert {m.id for m in catalogue if m.id} == {m.id for m in in_source() if m.id}, "run scripts/messages.py"
    return [
        m.id
        for m in catalogue
        if m.id
        if m.fuzzy
        or len(forms(m.string)) != (catalogue.num_plurals if m.pluralizable else 1)
        or not all(one and facts(one) in map(facts, forms(m.id)) for one in forms(m.string))
    ]


@pytest.mark.parametrize("language", sorted(set(languages()) - {"en"}))
def test_every_message_is_translated_with_the_same_facts(language):
    assert faults_of(LOCALE / f"{language}.po") == []


@pytest.mark.parametrize("language", SAME_AS_IN_ENGLISH)
def test_no_message_is_left_in_english(language):
    with (LOCALE / f"{language}.po").open("rb") as file:
        same = {text for m in read_po(file) if m.id for text in set(forms(m.id)) & set(forms(m.string))}
    worded = {text for text in same if re.search("[a-z]{2}", re.sub(r"{\w+}", "", text))}
    assert worded <= {"Gin", "Gins", "Oklahoma", "Hollywood", *SAME_AS_IN_ENGLISH[language]}


def test_french_counts_none_as_one_and_spanish_does_not():
    none = Plural("{n} hand", "{n} hands", 0)
    assert [translator(code).say(none) for code in ("fr", "es")] == ["0 manche", "0 manos"]


def test_german_has_plurals_card_names_and_decimal_commas():
    t = translator("de")
    assert [t.say(Plural("{n} hand", "{n} hands", n)) for n in (1, 2)] == ["1 Spiel", "2 Spiele"]
    assert t("{first} against {second}", first=card("7H"), second=Percent(7)) == "Herz-Sieben gegen 7\xa0%"
    assert [t.number(-1234.5), t.signed(-0.04), t.signed(7, decimals=0), t.percent(0.5)] == [
        "−1.234,5",
        "+0,0",
        "+7",
        "50\xa0%",
    ]


def test_a_name_that_runs_from_right_to_left_is_set_apart_once():
    t = translator("en")
    inner = t("{name} passed.", name="דנה")
    assert inner == "\u2068דנה\u2069 passed." and t("{name} passed.", name="Zoë") == "Zoë passed."
    assert t("Since your last visit: {events}", events=inner) == f"Since your last visit: {inner}"


def test_a_further_language_starts_empty_and_needs_only_its_catalogue(tmp_path, monkeypatch):
    main(["pl"], tmp_path)
    with (path := tmp_path / "pl.po").open("rb") as file:
        catalogue = read_po(file)
    assert not any(any(forms(m.string)) for m in catalogue if m.id) and len(faults_of(path)) == len(catalogue)
    for message in (m for m in catalogue if m.id):
        message.string = (*message.id, message.id[1]) if message.pluralizable else message.id
    catalogue["{n} hand"].string = "{n} rozdanie", "{n} rozdania", "{n} rozdań"
    with path.open("wb") as file:
        write_po(file, catalogue)
    assert faults_of(path) == []
    monkeypatch.setattr("ui.text.LOCALE", tmp_path)
    monkeypatch.setattr("ui.text.languages", languages.__wrapped__)
    t = translator(negotiate(None, "pl-PL,en;q=0.5"))
    assert [t.say(Plural("{n} hand", "{n} hands", n)) for n in (1, 3, 5)] == [
        "1 rozdanie",
        "3 rozdania",
        "5 rozdań",
    ]
    assert (t.number(2.5), languages.__wrapped__()) == ("2,5", {"en": "English", "pl": "polski"})


@pytest.mark.parametrize(
    ("chosen", "header", "language"),
    [
        (None, "de-AT,de;q=0.9,en;q=0.8", "de"),
        (None, "it, en;q=0.4, DE;q=0.5", "de"),
        (None, "it,de;q=0", "en"),
        (None, "es-419,fr;q=0.5", "es"),
        ("en", "de", "en"),
        ("../x", "de;q=oops", "en"),
    ],
)
def test_the_language_follows_the_switch_and_then_the_browser(chosen, header, language):
    assert negotiate(chosen, header) == language
