import json
import random
from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

import gin
from gin.core.header import Header, Origin, Player
from gin.core.record import continuation
from gin.core.rules import Rules
from tests.matches import KNOCKED
from tests.positions import DATA, random_match

FROZEN = json.loads((DATA / "formats" / "backup-1.json").read_text())["items"]


def header_of(**fields):
    return gin.loads(json.dumps(json.loads(gin.dumps(KNOCKED)) | fields)).header


def test_a_record_without_an_id_gets_the_one_that_old_histories_filed_it_under():
    [(key, entry)] = [item for item in FROZEN.items() if ":history:" in item[0]]
    record = json.loads(entry)["record"]
    assert key == "gin-rummy:history:" + gin.loads(record).header.id
    assert gin.dumps(gin.loads(record)) == record


def test_old_records_say_who_sits_where():
    players = {key: gin.loads(FROZEN[f"gin-rummy:{key}"]).header.players for key in ("again", "same-device")}
    assert players == {
        "again": (Player(level="hard"), Player()),
        "same-device": (Player("Ada"), Player("Grace")),
    }


def test_an_old_note_of_the_easiest_level_counts_only_for_the_match_that_it_names():
    assert header_of(easiest=["easy", f"gin-rummy:history:{KNOCKED.header.id}"]).easiest == "easy"
    assert header_of(easiest=["easy", f"gin-rummy:history:{'0' * 20}"]).easiest == ""


def test_the_frozen_record_with_a_header_opens_whole():
    text = (DATA / "formats" / "record-1-header.json").read_text()
    players = (Player("Ada", "expert"), Player("Grace"))
    assert gin.loads(text).header == Header("5e" * 10, Rules(), players, 2, Origin.IMPORTED, "easy")
    assert json.loads(gin.dumps(gin.loads(text))) == json.loads(text)


def test_a_new_match_has_an_id_of_its_own_which_a_seed_repeats():
    ids = [gin.new_match(rng).header.id for rng in (None, None, random.Random(1), random.Random(1))]
    assert len(set(ids)) == 3 and ids[2] == ids[3]


ODD = st.sampled_from(
    [None, 1, 2, 2.0, True, "", " Hard", "hard", "imported", "ab" * 10, ["A\n", 7], ["easy", "x"], {}]
)
FIELDS = st.dictionaries(st.sampled_from(["id", "origin", "names", "level", "seat", "easiest", "club"]), ODD)


@given(FIELDS)
def test_whatever_a_record_says_is_written_back_as_it_was(fields):
    record = json.loads(gin.dumps(KNOCKED)) | fields
    written = json.loads(gin.dumps(gin.loads(json.dumps(record))))
    assert json.dumps(written, sort_keys=True) == json.dumps(record, sort_keys=True)


@given(FIELDS, st.sampled_from(["", "easy"]), st.sampled_from([1, 2]), st.sampled_from(Origin))
def test_a_change_of_the_header_wins_over_what_was_kept(fields, level, seat, origin):
    changed = replace(header_of(**fields).against(level, seat).named("Ada", ""), origin=origin, easiest=level)
    read = gin.loads(gin.dumps(KNOCKED.with_header(changed))).header
    assert replace(read, kept="") == replace(changed, kept="")


def test_a_record_grows_by_the_continuation_of_each_move_and_deal():
    first, *later = random_match(7)
    text = gin.dumps(first)
    for before, after in zip([first, *later], later, strict=False):
        cut, tail = continuation(before, after)
        text = text[:-cut] + tail
    assert text == gin.dumps(later[-1])
    for other in (first, later[1], later[0].with_header(first.header.against("easy"))):
        assert continuation(first, other) is None
