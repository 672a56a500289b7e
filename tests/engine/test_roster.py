import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gin.club import membership
from gin.club.roster import Why, read_roster
from gin.core.table import Refusal
from tests.clubs import OLGA, club_of, key
from tests.positions import cases

BOTH = ["Ann Lee", "Bo Park"]


@pytest.mark.parametrize("case", cases("rosters"), ids=lambda case: case["name"])
def test_a_worked_list_gives_its_members(case):
    assert read_roster(case["pasted"]).names == case["members"]
    assert [one.name for one in membership.added(club_of(1), key(OLGA), case["members"]).present[1:]] == case[
        "members"
    ]


@pytest.mark.parametrize(
    "pasted",
    [
        "Ann Lee 01632 960123\nBo Park (tel. +44 1632 960-124)",
        "Ann Lee, 12 High Street, Leeds\nBo Park, 3a Mill Lane, York",
        "Ann Lee\t12 High Street\tLeeds\nBo Park\t\tYork",
        "1\tAnn\tLee\t5 March 1950\n2\tBo\tPark\t",
        "Nr;Name;Vorname;Ort\n1;Lee;Ann;Ulm\n2;Park;Bo;Bonn",
        "Name,Town\nAnn Lee,Leeds\nBo Park,York",
        "Members:\nLee, Ann\nPark, Bo",
        '"Lee, Ann",01632 960123\n"Park, Bo",',
        "Lee, Ann, 01632 960123\nPark, Bo, bo@example.org",
        "Lee, Ann <ann@example.org>; Park, Bo <bo@example.org>",
        '"Lee, Ann" <ann@example.org>, "Park, Bo" <bo@example.org>, cy@example.org',
        "To: Ann Lee <ann@example.org>,\nBo Park <bo@example.org>",
        "Ann Lee - ann@example.org\nBo Park – www.example.org",
        "Ann Lee,\nBo Park,",
        "Ann Lee, 12 High Street, Leeds\nBo Park, 3 Mill Lane, York",
        "Ann Lee 555–1234\nBo Park",
        "Ann Lee, Bo Park <bo@example.org>",
        "Ann Lee <ann@example.org>, Bo Park",
        "Mrs\tAnn\tLee\nMr.\tBo\tPark",
        "Tuesday Club 2026\nName\tPhone\nAnn Lee\t01632 960123\nBo Park",
        "1. Ann Lee, 2. Bo Park",
        "Ann Lee\tBo Park",
        "\ufeffAnn Lee\r\rBo\u00a0Park\0",
    ],
)
def test_no_address_and_no_number_becomes_part_of_a_name(pasted):
    assert read_roster(pasted).names == BOTH


@pytest.mark.parametrize(
    ("pasted", "names"),
    [
        ("Ann, Bo, Cy\nDi, Ed", ["Ann", "Bo", "Cy", "Di", "Ed"]),
        ("Ann Lee\nBo Park; Cy Diaz\nDi Fox, Ed Ho", ["Ann Lee", "Bo Park", "Cy Diaz", "Di Fox", "Ed Ho"]),
        ("García López, María\nPérez Ruiz, José Luis", ["María García López", "José Luis Pérez Ruiz"]),
        ("Mary Ann\tLee\t01632 960123\nMary Ann\tPark\t", ["Mary Ann Lee", "Mary Ann Park"]),
        ("Anna\tHauptstraße 5\t030 123456\nBo\tAm Markt 1\t", ["Anna", "Bo"]),
        ("Ann,Bo,Cy", ["Ann", "Bo", "Cy"]),
        ("van der Berg, Ann\nPark, Mary Jo", ["Ann van der Berg", "Mary Jo Park"]),
        ("John 2\nO'Neil\n李明", ["John 2", "O'Neil", "李明"]),
    ],
)
def test_other_lists_give_their_names(pasted, names):
    assert read_roster(pasted).names == names


def test_what_is_left_out_is_named_with_its_cause():
    pasted = f"Name\tPhone\nAda\t\nZoë\t01632 960123\nZOE\u0308\t\n{'x' * 41}\t"
    assert read_roster(pasted, ["ada"]) == (
        ["Zoë"],
        [
            ("Name, Phone", Why.HEADING),
            ("Ada", Why.MEMBER),
            ("01632 960123", Why.NO_NAME),
            ("ZOE\u0308", Why.TWICE),
            ("x" * 41, Why.TOO_LONG),
        ],
    )


PIECES = [
    "Ann",
    "Lee",
    " ",
    ",",
    ", ",
    ";",
    "\t",
    "\n",
    '"',
    "<",
    ">",
    "a@example.org",
    "01632 960123",
    "1. ",
    "Name",
]


@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_whatever_is_pasted_gives_names_that_a_club_takes(pasted):
    names = read_roster(pasted).names
    assert not [name for name in names if re.search(r"a@example|960123", name)]
    assert len(membership.added(club_of(1), key(OLGA), names).present) == 1 + len(names)


def test_a_number_that_is_typed_back_in_is_refused():
    with pytest.raises(Refusal, match="take the address or the number out"):
        membership.added(club_of(), key(OLGA), ["Ann Lee 01632 960123"])
