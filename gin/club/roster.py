"""Reading a list of members as people paste it: from a note, an e-mail or a spreadsheet."""

import csv
import re
from collections.abc import Collection, Iterator, Sequence
from email.utils import getaddresses
from enum import Enum, auto
from itertools import takewhile
from typing import NamedTuple

from gin.core.names import MAX_NAME, clean_name, folded

_LONGEST_CELL = 300  # characters that are looked at
_BULLET = re.compile(
    r"^\s*(?:#?\d{1,4}\s*[.):-]?\s+|\d{1,4}[.)](?=\D)|[-–—•*·▪◦]+\s*|(?:To|Cc|Bcc|An|Para|À) ?:)"
)
_NUMBERING = re.compile(r"^\s*(?:\d{1,4}[.)]\s*(?=\D)|[-–—•*·▪◦]+\s*)")  # as that, within a line
_CONTACT = re.compile(
    r"""[\s,;:(<\[–-]*(?:\b(?:tel|tél|phone|mobile?|handy|fax|e-?mail)\b\.?:?\s*)?
    (?: [^\s<>(),;]+@[^\s<>(),;]+ | (?:https?://|www\.)\S+ | \+?\(?\d(?:[\s()./‐-―-]{0,3}\d){4}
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
_TITLES = {"mr", "mrs", "ms", "miss", "dr", "herr", "frau", "sr", "sra", "mme", "m"}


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
    delimiter = max("\t;,", key=lambda one: sum(one in line for line in lines) * (1 if one == "," else 2))
    rows = [_cells(line, delimiter if delimiter in line or ";" not in line else ";") for line in lines]
    heading = next(
        (index for index, row in enumerate(rows[:-1][:3]) if _name_columns(row) and (row[1:] or not index)),
        -1,
    )
    columns = _name_columns(rows[heading]) if heading >= 0 and rows[heading][1:] else []
    for row in rows[: heading + 1]:
        yield LeftOut(", ".join(filter(None, row)), Why.HEADING)
    lines, rows = lines[heading + 1 :], rows[heading + 1 :]
    names = [_names_among(row) for row in rows]
    is_spaced = any(f"{delimiter} " in line for line in lines)
    has_one_a_line = (delimiter == "\t" and len(rows) > 1) or _has_one_a_line(rows, names, is_spaced)
    is_surname_first = delimiter == "," and is_spaced
    is_split = _is_split(
        [row for row in names if row[1:]], is_surname_first and all(len(row) <= 2 for row in rows)
    )
    for line, row, named in zip(lines, rows, names, strict=True):
        filled = [cell for cell in row if cell]
        if "<" in line and "@" in line and delimiter != "\t":
            yield from _each(_recipients(line))
        elif columns:
            yield from _one([row[index] for index in columns if index < len(row)], filled)
        elif not has_one_a_line or delimiter not in line:
            yield from _each(_cells(line, ",") if len(row) == 1 and _has_whole_names(line) else filled)
        else:
            parts = named[: 2 if is_split else 1]
            yield from _one(parts[::-1] if is_surname_first else parts, filled)


def _names_among(row: Sequence[str]) -> list[str]:
    """After the first name, a cell with a figure is a street."""
    cells = [cell for cell in row if _name_in(cell) and folded(cell).rstrip(".") not in _TITLES]
    return [*cells[:1], *takewhile(lambda cell: not any(map(str.isdigit, _name_in(cell))), cells[1:])]


def _has_one_a_line(rows: Sequence[Sequence[str]], names: Sequence[Sequence[str]], is_spaced: bool) -> bool:
    """As against several names on a line. A program writes no space after a separator, and a person does."""
    has_details = any(has_contact_details(cell) and not _name_in(cell) for row in rows for cell in row)
    if len(rows) == 1:
        return has_details and len(names[0]) == 2 and not any(map(_is_whole, names[0]))
    if has_details:
        return True
    if all(_is_whole(cell) for row in names for cell in row):
        return False
    return not is_spaced or all(len(row) <= 2 for row in names)


def _is_split(names: Sequence[Sequence[str]], has_only_names: bool) -> bool:
    """Whether a name takes two cells, and the second is not a town."""
    firsts = [row[0] for row in names]
    return has_only_names or len({*firsts}) < len(firsts) or not all(map(_is_whole, firsts))


def _has_whole_names(line: str) -> bool:
    return all(_is_whole(cell) for cell in _cells(line, ",") if _name_in(cell))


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
    """Some may have no address, and a program may write `Lee, Ann <…>` without quotes."""
    for piece in _cells(line, ";") if ";" in line else [_BULLET.sub("", line)]:
        cells = _cells(piece, ",")
        if all("<" in cell for cell in cells):
            yield from (name or address for name, address in getaddresses([piece]))
        elif len(cells) == 2 and _name_in(cells[0]) and "<" not in cells[0] and not _is_whole(cells[0]):
            yield piece
        else:
            yield from cells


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
    cell = _NUMBERING.sub("", cell[:_LONGEST_CELL])
    found = _CONTACT.search(cell)
    return (cell[: found.start()], cell[found.start() :]) if found else (cell, "")


def _name_in(cell: str) -> str:
    """With the first name first. Empty if there is none."""
    last, _, first = _split(cell)[0].strip(" \"',;").partition(",")
    name = f"{first.strip()} {last.strip()}".strip()
    return name if any(map(str.isalpha, name)) else ""


def _rest_of(cell: str) -> str:
    return _split(cell)[1].strip(" ,;:()<>[]–-")
