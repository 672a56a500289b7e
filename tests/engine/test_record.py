import json
import pickle
import random
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

import gin
from gin.core.json_text import MAX_CHARACTERS
from gin.core.record import load_stored, summary
from storage.files import read_import
from tests.matches import KNOCKED, OPENING, noting
from tests.positions import DATA

CLEAN = gin.dumps(KNOCKED)
DECK = KNOCKED.hand.deal.text


def with_suits(symbols):
    deck = " ".join(card[0].replace("T", "10") + symbols["SHDC".index(card[1])] for card in DECK.split())
    return CLEAN.replace(DECK, deck).replace("9C", "9" + symbols[3])


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + CLEAN,
        *(
            CLEAN.encode(codec)
            for codec in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
        ),
        json.dumps(json.loads(CLEAN), indent=2).replace("\n", "\r\n") + "\r\n\x1a",
        f"```json\n{CLEAN}\n```\n",
        CLEAN.replace(":1", ":1.0"),
        CLEAN.replace(":1", ':"1"'),
        CLEAN.lower(),
        CLEAN.upper(),
        CLEAN.replace(" ", "  \t").replace('"take"', '" take "'),
        CLEAN.replace(" ", "\xa0").replace(":", ":\xa0"),
        CLEAN.replace(DECK, DECK.replace(" ", ", ")),
        CLEAN.replace(DECK, DECK.replace(" ", "\n", 5)),
        with_suits("SHDC"),
        with_suits("♠♥♦♣"),
        with_suits("♤♡♢♧").encode("utf-16"),
        with_suits([symbol + "\ufe0f" for symbol in "♠♥♦♣"]),
    ],
    ids=range(21),
)
def test_a_record_as_people_save_it_reads_like_a_clean_one(saved):
    assert gin.loads(saved) == KNOCKED


@pytest.mark.parametrize(("name", "encoding"), [("Jörg", "cp1252"), ("Łukasz", "cp1250")])
def test_a_file_in_an_old_windows_encoding_is_refused_since_its_names_could_be_misread(name, encoding):
    saved = CLEAN.replace("{", f'{{"names":["{name}",""],', 1)
    assert gin.loads(saved.encode()).header.names == (name, "")
    for read in (gin.loads, read_import):
        with pytest.raises(gin.RecordError, match="is not text; save the file as UTF-8"):
            read(saved.encode(encoding))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "the record is empty"),
        (CLEAN[:-9], "line 1, column .*: the record is cut off"),
        (CLEAN.replace('"', "“"), "line 1, column 2: JSON needs straight double quotes"),
        (CLEAN.replace('9C"]', '9C",]'), "remove the comma before the bracket"),
        (CLEAN + "\n" + CLEAN, "line 2, column 1: .* is not valid JSON"),
        ("[]", 'expected an object with "format" and "hands"'),
        (CLEAN.replace(":1", ":true"), '"format" must be the number 1'),
        (CLEAN.replace(":1", ":3"), "format 3, from a newer version"),
        (CLEAN.replace(":1", ":NaN"), "'NaN' is not a number"),
        (CLEAN.replace(":1", ":" + "9" * 5000), "is not a number"),
        (CLEAN.replace(":1", ':1,"Format":1'), "the key 'format' appears twice"),
        ('{"format":1,"hands":[]}', "at least one hand"),
        (CLEAN.replace("5H 6H", "5H 5H"), "^hand 1: in the deck, 5H appears twice"),
        (CLEAN.replace("5H 6H", "5H 6X"), "^hand 1: in the deck, '6X' is not a card"),
        (CLEAN.replace("5H 6H", "5H"), "^hand 1: the deck lacks 6H"),
        (CLEAN.replace('"deck"', '"salt":"x","deck"'), '^hand 1: "salt" must be'),
        (CLEAN.replace('"take"', "7"), "^hand 1, move 1: a move must be text"),
        (CLEAN.replace("knock 9C", "knock 9X"), "^hand 1, move 2: '9X' is not a card"),
        (CLEAN.replace("knock 9C", "knock 2S"), "^hand 1, move 2: a knock needs 10 or less, not 14"),
        (
            json.dumps({"format": 1, "hands": [{"deck": DECK, "moves": []}] * 2}),
            "^hand 2: the hand before it",
        ),
        (CLEAN.encode("utf-16")[:-1], "byte .* is not text"),
        (CLEAN + " " * MAX_CHARACTERS, "larger than the limit of 200000"),
        ("[" * 100_000, "nested more than 12 levels"),
        ("[" * 13 + "]" * 13, "nested more than 12 levels"),
        (None, "a record is text"),
    ],
    ids=range(25),
)
def test_a_bad_record_is_refused_with_its_place_and_cause(text, message):
    with pytest.raises(gin.RecordError, match=message) as refusal:
        gin.loads(text)
    assert str(pickle.loads(pickle.dumps(refusal.value))) == str(refusal.value)


def test_further_keys_are_kept():
    record = json.loads(CLEAN) | {"level": "hard", "club": {"name": "\ud800é"}}
    record["hands"][0]["comment"] = "nice"
    assert json.loads(gin.dumps(gin.loads(json.dumps(record)))) == record


def test_no_record_is_written_that_could_not_be_read():
    with pytest.raises(gin.RecordError, match="larger than the limit"):
        gin.dumps(noting(KNOCKED, pad="x" * MAX_CHARACTERS))


def test_the_frozen_record_of_format_1_opens_whole():
    text = (DATA / "formats" / "record-1.json").read_text()
    match = gin.loads(text)
    assert summary(match)["hands"][0] == {"dealer": 2, "outcome": "knock", "winner": 1, "points": 64}
    assert (match.turn, match.header.names, len(match.hand.deal.seal)) == (1, ("Ada", "Grace"), 64)
    assert json.loads(gin.dumps(match)) == json.loads(text)


def reads_or_is_refused(source):
    with suppress(gin.RecordError):
        match = gin.loads(source)
        assert gin.loads(gin.dumps(match)) == match


ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text() | st.sampled_from([1, DECK, "take"]),
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(["deck", "moves", "salt", "x"]), inner),
    max_leaves=8,
)


@given(st.binary() | st.text())
def test_noise_raises_only_record_errors(noise):
    reads_or_is_refused(noise)


@given(st.sampled_from(["format", "hands", "deck", "moves", "salt", "level"]), ANY_JSON)
def test_any_value_in_any_field_raises_only_record_errors(key, value):
    record = json.loads(CLEAN)
    (record["hands"][0] if key in ("deck", "moves", "salt") else record)[key] = value
    reads_or_is_refused(json.dumps(record))


def test_damaged_bytes_raise_only_record_errors():
    rng = random.Random(1)
    for _ in range(5000):
        data = bytearray(CLEAN.encode(rng.choice(["utf-8", "utf-8-sig", "utf-16"])))
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(data))
            data[at : at + rng.randint(0, 3)] = rng.choice(
                [rng.randbytes(rng.randint(0, 2)), b"{", b"\\u", b'"', b"1e999"]
            )
        reads_or_is_refused(bytes(data))


@pytest.mark.parametrize("rules", [{"target": 50}, "oklahoma", "ours"])
def test_format_1_with_other_rules_is_refused_unless_a_release_has_stored_it(rules):
    record = json.loads(gin.dumps(KNOCKED)) | {" Rules": rules}
    with pytest.raises(gin.RecordError, match='format 1 cannot have "rules"; write "format": 2'):
        gin.loads(json.dumps(record))
    for kept in (load_stored(json.dumps(record)), gin.loads(json.dumps(record | {"origin": "imported"}))):
        assert (kept.rules, kept.hands) == (gin.Rules(), KNOCKED.hands)
        assert json.loads(gin.dumps(gin.loads(gin.dumps(kept))))["ignored_rules"] == rules
    assert gin.loads(json.dumps(record | {" Rules": {"target": 100}})).hands == KNOCKED.hands


def test_a_hint_is_kept_with_its_hand_and_goes_with_a_later_move_that_is_taken_back():
    match = OPENING.after_a_hint().play("take").play("discard AD").after_a_hint().play("draw")
    assert (
        json.loads(gin.dumps(match))["hands"][0]["hinted"] == [0, 2] and gin.loads(gin.dumps(match)) == match
    )
    assert match.rewound(1, 1).hand.hinted == (0,)
    odd = json.loads(gin.dumps(OPENING))
    odd["hands"][0]["hinted"] = "often"
    assert json.loads(gin.dumps(gin.loads(json.dumps(odd)))) == odd


def test_the_frozen_record_with_a_hint_opens_whole():
    text = (DATA / "formats" / "record-1-hinted.json").read_text()
    match = gin.loads(text)
    assert (match.hand.hinted, match.scores, gin.dumps(match)) == ((0,), (64, 0), text.strip())
