"""The list of members: pasting it, saying that one is on it, merging two, and downloading it."""

import csv
import io

import openpyxl
import pytest

from gin.club import membership
from gin.club.ladder import ladder
from storage.db.club_rows import ClubRows
from tests.clubs import (
    ADA,
    BEN,
    NOW,
    OLGA,
    MemberWire,
    all_results,
    as_member,
    club_of,
    key,
    stored_club,
    won,
)
from tests.wire import on_the_wire
from ui.club import spreadsheets
from ui.club.sheet_files import csv_file, workbook
from ui.text import translator

NAMES = ["Zoë Müller", "=1+1", "+A1", "-2", "@SUM(A1)", 'a;=1,"=2', "＝3", "{=A1}", "007", "mailto:x"]


@on_the_wire
async def test_a_pasted_list_is_shown_back_and_can_be_changed_before_it_is_saved(http, server, rows):
    olga = await as_member(http, server.url, club := stored_club(rows), OLGA)
    await olga.tap("Organise", "Add members by name")
    await olga.type("Names, one on each line", "Zoë\t01632 960123\r\n\r\n ada \r\nYan\t\nZOË")
    await olga.tap("Check the list")
    await olga.sees("2 new names were found")
    assert all(map(olga.shows, ("01632 960123", "a member already", "in the list twice")))
    assert ClubRows(rows).load(club.id) == club
    await olga.type("Names to add", "Zoë Ray\nYan")
    await olga.tap("Add them")
    await olga.until(lambda: olga.notices == ["2 members were added."])
    assert [one.name for one in ClubRows(rows).load(club.id).present[4:]] == ["Zoë Ray", "Yan"]


@pytest.mark.parametrize("answer", ["Yes, that is Ada", "No"])
@on_the_wire
async def test_a_member_without_a_device_is_asked_whether_that_is_them(http, server, rows, answer):
    club = stored_club(rows)
    ada = await MemberWire(http, server.url).open(f"/join/{club.invitation}")
    await ada.type("Your name", "ADA")
    await ada.tap("Join", "Yes, that is me")
    await ada.sees("Waiting for an organiser to confirm")
    await (ada := await ada.go(f"/club/{club.id}")).sees("Waiting for an organiser to confirm")
    assert "Ben" not in ada.heard
    await (await as_member(http, server.url, club, OLGA, "/help")).tap(answer)
    await ada.sees("has not confirmed" if answer == "No" else "Ladder")
    assert len(ClubRows(rows).load(club.id).members) == 4


@on_the_wire
async def test_a_merged_member_has_the_device_of_one_and_the_name_and_results_of_the_other(
    http, server, rows
):
    club = stored_club(rows, results=[won(1, ADA, BEN)])
    ada = await MemberWire(http, server.url).open(f"/join/{club.invitation}")
    await ada.type("Your name", "Ada L")
    await ada.tap("Join")
    await ada.until(lambda: ada.opened)
    olga = await as_member(http, server.url, club, OLGA, f"/club/{club.id}?member={ADA}")
    await olga.tap("Merge with another member")
    await olga.choose("The same person as", 5)
    await olga.tap("Continue", "Yes, merge them")
    await olga.until(lambda: olga.opened)
    await (ada := await ada.go(ada.opened)).sees("Ada beat Ben")
    assert not ada.shows("Ada L") and all_results(rows, club)[0].winner == 5


def sheets(language):
    t, club = translator(language), membership.added(club_of(1), key(OLGA), NAMES)
    results = [won(number, number, OLGA) for number in range(2, len(NAMES) + 2)]
    ranked = ladder(club, {}, {}, NOW)
    return (
        spreadsheets.members(t, club),
        spreadsheets.results(t, club, results),
        spreadsheets.standings(t, ranked),
    )


@pytest.mark.parametrize("language", ["en", "de", "es", "fr"])
def test_in_a_workbook_names_stay_text_and_figures_are_numbers(language):
    book = openpyxl.load_workbook(io.BytesIO(workbook(sheets(language))))
    for sheet in book:
        assert {*NAMES} <= {cell.value for cell in sheet["B"] if cell.data_type == "s" and not cell.hyperlink}
    when, _, _, *figures = (cell.value for cell in book.worksheets[1][2][:7])
    assert (when.year, figures) == (2026, [100, 50, 100, 1])


@pytest.mark.parametrize("separator", ",;")
def test_csv_files_keep_accents_and_hold_no_formula(separator):
    for file in (csv_file(sheet, separator) for sheet in sheets("en")):
        assert file.startswith(b"\xef\xbb\xbf")
        for either in ",;":
            cells = [cell for row in csv.reader(io.StringIO(file.decode()), delimiter=either) for cell in row]
            assert not [cell for cell in cells if cell.lstrip('" ').startswith(tuple("=+-@＝"))]
            assert ("Zoë Müller" in cells) == (either == separator)
