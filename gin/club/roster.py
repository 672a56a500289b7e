"""Reading a list of members as people paste it: from a note, an e-mail or a spreadsheet."""

import csv
import re
from collections.abc import Collection, Iterator, Sequence
from email.utils import getaddresses
from enum import Enum, auto
from typing import NamedTuple

from gin.core.names import MAX_NAME, clean_name, folded

_LONGEST_CELL = 300  # characters that are looked at
_BULLET = re.compile(
    r"^\s*(?:#?\d{1,4}\s*[.):-]?\s+|\d{1,4}[.)](?=\D)|[-–—•*·▪◦]+\s*|(?:To|Cc|Bcc|An|Para|À) ?:)"
)
_CONTACT = re.compile(
    r"""[\s,;:(<\[–-]*(?:\b(?:tel|tél|phone|mobile?|handy|fax|e-?mail)\b\.?:?\s*)?
    (?: [^\s<>(),;]+@[^\s<>(),;]+ | (?:https?://|www\.)\S+ | \+?\(?\d(?:[\s()./-]{0,2}\d){4}
      | (?<!\w)\d+\w?,?\s+[^\W\d]{2} )""",
    re.IGNORECASE | re.VERBOSE,
)  # an e-mail or web address, a telephone number, or a house number before its street
_FIRST = {"first name", "firstname", "first", "given name", "forename", "vorname", "nombre", "prénom"}
_LAST = {"last name", "lastname", "last", "surname", "family name", "nachname", "familienname"}
_LAST |= {"apellido", "apellidos", "nom de famille"}
_WHOLE = {"name", "names", "full name", "member", "members", "player", "players", "namen", "mitglied"}
_WHOLE |= {"mitglieder", "spieler", "nombres", "jugador", "socio", "nom", "noms", "joueur", "membre"}

_PARTICLES = {
    "van",
    "von",
    "de",
    "del",
    "della",
    "di",
    "da",
    "du",
    "le",
    "la",
    "ten",
    "ter",
    "Van",
    "De",
    "Le",
}


class Why(Enum):
    MEMBER = auto()  # already
    TWICE = auto()
    HEADING = auto()
    NO_NAME = auto()
    TOO_LONG = auto()


class LeftOut(NamedTuple):
    text: str
    why: Why


class Roster(NamedTuple):
    names: list[str]
    left_out: list[LeftOut]


def read_roster(text: str, members: Collection[str] = ()) -> Roster:
    """`members` are the names that the club has.

    >>> read_roster("Lee, Ann\\nPark, Bo (01632 960123)").names
    ['Ann Lee', 'Bo Park']
    """
    roster = Roster([], [])
    known = dict.fromkeys(map(folded, members), Why.MEMBER)
    lines = [line for line in text.replace("\ufeff", "").replace("\0", "").splitlines() if line.strip()]
    for found in _people(lines):
        if isinstance(found, LeftOut):
            roster.left_out.append(found._replace(text=clean_name(found.text, 2 * MAX_NAME)))
        elif len(name := clean_name(found, 2 * MAX_NAME)) > MAX_NAME:
            roster.left_out.append(LeftOut(name, Why.TOO_LONG))
        elif folded(name) in known:
            roster.left_out.append(LeftOut(name, known[folded(name)]))
        elif name:
            roster.names.append(name)
            known[folded(name)] = Why.TWICE
    return roster


def has_contact_details(text: str) -> bool:
    return bool(_CONTACT.search(text[:_LONGEST_CELL]))


def _people(lines: list[str]) -> Iterator[str | LeftOut]:
    delimiter = next((one for one in "\t;" if any(one in line for line in lines)), ",")
    rows = [_cells(line, delimiter) for line in lines]
    columns = _name_columns(rows[0]) if rows[1:] else []
    width = len(rows[0]) if rows else 0
    if columns:
        yield LeftOut(", ".join(filter(None, rows.pop(0))), Why.HEADING)
        del lines[0]
    is_a_table = bool(columns) or (delimiter == "\t" and len(lines) > 1)
    has_one_a_line = is_a_table or _has_one_a_line(rows, f"{delimiter} " in "".join(lines))
    for line, row in zip(lines, rows, strict=True):
        filled, named = [cell for cell in row if cell], [cell for cell in row if _name_in(cell)]
        if "<" in line and "@" in line and delimiter != "\t":
            yield from _each(_recipients(line))
        elif len(columns) > 1 or (columns and width > 1):
            yield from _one([row[index] for index in columns if index < len(row)], filled)
        elif not has_one_a_line:
            yield from _each(filled)
        elif named[1:] and not _is_whole(named[0]):
            is_surname_first = delimiter == "," and ", " in line
            yield from _one(named[1::-1] if is_surname_first else named[:2], filled)
        else:
            yield from _one(named[:1], filled)


def _has_one_a_line(rows: Sequence[Sequence[str]], is_spaced: bool) -> bool:
    """As against several names on a line. A program writes no space after a separator, and a person does."""
    names = [[cell for cell in row if _name_in(cell)] for row in rows]
    has_details = any(has_contact_details(cell) and not _name_in(cell) for row in rows for cell in row)
    if len(rows) == 1:
        return has_details and len(names[0]) == 2 and not any(map(_is_whole, names[0]))
    if has_details:
        return True
    if any(row[1:] and all(map(_is_whole, row)) for row in names):
        return False
    return not is_spaced or all(len(row) <= 2 for row in names)


def _is_whole(cell: str) -> bool:
    """A first name and a last, and not a last one such as van der Berg."""
    first, *others = _name_in(cell).split()
    return bool(others) and first not in _PARTICLES


def _cells(line: str, delimiter: str) -> list[str]:
    line = _BULLET.sub("", line) if delimiter != "\t" else line
    return [
        cell.strip()[:_LONGEST_CELL]
        for cell in next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
    ]


def _name_columns(row: Sequence[str]) -> list[int]:
    """If this is a heading. Beside a first name, a column called Name has the last."""
    titles = [folded(cell).strip(" :").replace("_", " ") for cell in row]
    first, last, whole = (
        [index for index, title in enumerate(titles) if title in names][:1]
        for names in (_FIRST, _LAST, _WHOLE)
    )
    return [*(first or whole), *(last or (whole if first else []))]


def _recipients(line: str) -> Iterator[str]:
    for piece in _cells(line, ";") if ";" in line else [line]:
        if piece.count("<") > 1:
            yield from (name or address for name, address in getaddresses([piece.strip(" ,")]))
        else:
            yield piece


def _each(cells: Iterator[str] | Sequence[str]) -> Iterator[str | LeftOut]:
    for cell in filter(None, cells):
        yield from _one([cell], [cell])


def _one(parts: Sequence[str], row: Sequence[str]) -> Iterator[str | LeftOut]:
    """The person whose name has these parts, and whatever else their row has."""
    if name := " ".join(filter(None, map(_name_in, parts))):
        yield name
    rest = [_rest_of(cell) if name and cell in parts else cell for cell in row]
    if left := ", ".join(one for one in rest if one and not (len(one) < 4 and one.strip(".").isdecimal())):
        yield LeftOut(left, Why.NO_NAME)


def _split(cell: str) -> tuple[str, str]:
    """At the first address or number."""
    cell = _BULLET.sub("", cell[:_LONGEST_CELL])
    found = _CONTACT.search(cell)
    return (cell[: found.start()], cell[found.start() :]) if found else (cell, "")


def _name_in(cell: str) -> str:
    """With the first name first. Empty if there is none."""
    last, _, first = _split(cell)[0].strip(" \"',;").partition(",")
    name = f"{first.strip()} {last.strip()}".strip()
    return name if any(map(str.isalpha, name)) else ""


def _rest_of(cell: str) -> str:
    return _split(cell)[1].strip(" ,;:()<>[]–-")
