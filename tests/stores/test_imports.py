import gzip
import json

import pytest

import gin
from storage.browser.bringing import meanings
from storage.browser.preferences import KEY as SETTINGS
from storage.browser.preferences import Preferences
from storage.browser.saves import COMPUTER
from storage.files import WrongFile, read_import, unpack
from tests.matches import KNOCKED, noting
from tests.positions import DATA
from tests.servers import ROOT

BACKUP = (DATA / "formats" / "backup-1.json").read_text()
ITEMS = json.loads(BACKUP)["items"]


@pytest.mark.parametrize("codec", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_backup_reads_in_any_encoding(codec):
    assert read_import(BACKUP.replace("\n", "\r\n").encode(codec)).items == ITEMS


@pytest.mark.parametrize(
    "text", [f"```json\n{BACKUP}\n```", BACKUP + "\x1a", BACKUP.replace("\n ", "\n\xa0")]
)
def test_a_backup_reads_as_chats_and_editors_leave_it(text):
    assert read_import(text.encode()).items == ITEMS


def test_a_record_that_mentions_backups_is_still_a_record():
    for match in (
        noting(KNOCKED, names=["gin-rummy-backup", ""]),
        noting(KNOCKED, x={"gin-rummy-backup": 1}),
    ):
        assert gin.loads(read_import(gin.dumps(match).encode())) == match


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (BACKUP[:-20], "the backup is cut off or damaged at line 9"),
        (BACKUP.replace('backup": 1', 'backup": 2'), "from a newer version"),
        (BACKUP.replace('backup": 1', 'backup": null'), "beginning of the backup is damaged"),
        ('{"gin-rummy-backup": 1, "items": []}', "beginning of the backup is damaged"),
        ('{"gin-rummy-backup": 1, "items": ' + "[" * 100_000, "beginning of the backup is damaged"),
        (json.dumps({"gin-rummy-backup": 1, "items": dict.fromkeys(range(6001))}), "limit of 6000 items"),
        ('{"gin-rummy-data": 1, "matches": [' + "0," * 10_000_001, "larger than the limit of 120 MB"),
    ],
    ids=range(7),
)
def test_a_bad_backup_is_refused_with_its_cause(text, message):
    with pytest.raises(gin.RecordError, match=message):
        read_import(text.encode())


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ((ROOT / "ui" / "static" / "icon-192.png").read_bytes(), "is a picture"),
        (b"\xff\xd8\xff\xe1" + bytes(99), "is a picture"),
        (b"\0\0\0\x18ftypheic" + bytes(99), "is a picture"),
        (b"\0\0\0\x18ftypqt  " + bytes(99), "is a video"),
        (b"PK\x03\x04" + bytes(99), "is a spreadsheet"),
        ((DATA / "formats" / "rooms-0001.db").read_bytes(), "the server's own backup"),
        ("Name;Punkte\r\nJürgen;100\r\n".encode("cp1252"), "does not come from the game"),
        ("Name\tPunkte\r\n".encode("utf-16"), "does not come from the game"),
        (b'{"name": "another program"}', "does not come from the game"),
        (b"", "is empty"),
    ],
    ids=range(10),
)
def test_a_file_of_another_kind_is_named_in_a_players_words(content, words):
    with pytest.raises(WrongFile, match=words):
        read_import(content)


def test_what_unpacks_past_the_limit_is_refused():
    assert unpack(gzip.compress(b"x" * 100), 100) == b"x" * 100
    with pytest.raises(gin.RecordError, match="larger than the limit"):
        unpack(gzip.compress(b"x" * 101), 100)


def test_items_that_the_game_does_not_write_are_left_out():
    text = b'{"gin-rummy-backup": 1, "items": {"other": "", "gin-rummy:x": "\\ud800", "y": 1}}'
    assert read_import(text) == ({}, 3)


def test_of_a_players_data_what_is_damaged_is_counted_and_the_rest_is_read():
    data = json.loads((DATA / "formats" / "data-1.json").read_text())
    first = data["matches"][0]
    wrong = [
        {"id": "../x"},
        {"finished": "NaN"},
        {"sides": []},
        {"record": "\0"},
        {"rules": "\ud800"},
        {"kind": ""},
    ]
    data["matches"] += [None, *(first | change for change in wrong)]
    data["documents"] |= {"gin-rummy:study": "{", "gin-rummy:people": 5}
    belongings, unreadable = read_import(json.dumps(data).encode())
    assert (unreadable, belongings.matches, len(belongings.progress)) == (9, len(data["matches"]) - 7, 2)


@pytest.mark.parametrize("wrong", [{"felt": 5}, {"felt": "pink"}, {"sound": "no"}, {"rules": []}])
def test_a_setting_of_the_wrong_kind_is_refused_in_a_backup_and_ignored_from_a_page(wrong):
    settings = {"format": 1, "pace": "slow"} | wrong
    assert list(meanings({SETTINGS: json.dumps(settings), COMPUTER: ITEMS[COMPUTER]})) == [COMPUTER]
    assert Preferences.read(settings) == Preferences(pace="slow")
