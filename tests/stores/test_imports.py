import json

import pytest

import gin
from storage import history
from storage.imports import MAX_FILE_BYTES, read_import
from tests.matches import KNOCKED, whole_match
from tests.positions import DATA

BACKUP = (DATA / "formats" / "backup-1.json").read_text()


@pytest.mark.parametrize("codec", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_backup_reads_in_any_encoding(codec):
    assert read_import(BACKUP.replace("\n", "\r\n").encode(codec)).items == json.loads(BACKUP)["items"]


def test_a_damaged_save_in_a_backup_replaces_nothing_and_is_kept():
    backup = read_import(b'{"gin-rummy-backup": 1, "items": {"gin-rummy:computer": "{"}}')
    assert (backup.items, backup.set_aside) == ({"gin-rummy:computer:set-aside:imported": "{"}, True)


def test_a_record_that_mentions_backups_is_still_a_record():
    match = KNOCKED.noting(names=["gin-rummy-backup", ""])
    assert read_import(gin.dumps(match).encode()) == match


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (BACKUP[:-20], "line .*, column .*: the backup is damaged"),
        (BACKUP.replace('backup": 1', 'backup": 2'), "from a newer version"),
        (BACKUP.replace('backup": 1', 'backup": null'), "must be the number 1"),
        ('{"gin-rummy-backup": 1, "items": []}', '"items" must be an object'),
        (
            '{"gin-rummy-backup": 1, "items": {"other-site": ""}}',
            "'other-site' is not one that the game writes",
        ),
        ('{"gin-rummy-backup": 1, "items": {"gin-rummy:x": "\\ud800"}}', "is not one that the game writes"),
        ('{"gin-rummy-backup": 1, "items": ' + "[" * 100_000, "nested more than"),
        (" " * (MAX_FILE_BYTES + 1), "larger than the limit of 12 MB"),
    ],
    ids=range(8),
)
def test_a_bad_backup_is_refused_with_its_cause(text, message):
    with pytest.raises(gin.RecordError, match=message):
        read_import(text.encode())


def test_statistics_count_only_matches_against_that_level():
    def entry(kind, seat, level, when):
        made = history.Entry.read(history.entry_of(whole_match(), kind, seat, level, when))
        return made.model_copy(update={"accuracy": when})

    entries = [
        entry("computer", 1, "hard", 90),
        entry("computer", 2, "hard", 80),
        entry("imported", 1, "hard", 70),
    ]
    assert history.statistics(entries, "hard") == history.Statistics(2, 0.5, 0.0, 1, 5, (80, 90))
    assert history.statistics(entries, "easy") is None
