"""Players' names, as they are stored, shown and compared."""

import unicodedata

MAX_NAME = 40
FACES = 12  # that a person can choose from, by number. 0 is none
_JOINERS = "\u200c\u200d"  # Persian spells with the first, and the second holds emoji together
_BLANKS = str.maketrans(
    "\u115f\u1160\u2800\u3164\uffa0\U0001d159", " " * 6
)  # letters and symbols with no ink


def clean_name(text: object, longest: int = MAX_NAME) -> str:
    """One short line, without control characters or marks that turn text around. Empty if nothing shows."""
    if not isinstance(text, str):
        return ""
    line = " ".join(text[: 10 * longest].translate(_BLANKS).split())
    kept = [c for c in line if c in _JOINERS or unicodedata.category(c) not in ("Cc", "Cf", "Cs")]
    name = "".join(kept[:longest]).strip(" " + _JOINERS)
    return name if any(unicodedata.category(c)[0] not in "MZ" and c not in _JOINERS for c in name) else ""


def folded(name: str) -> str:
    """The same for names that differ only in case, in Unicode form or in what does not show.

    >>> folded("ZOË") == folded("zoe\u0308") != folded("Zoe")
    True
    """
    plain = unicodedata.normalize("NFKC", unicodedata.normalize("NFKD", name).casefold())
    return "".join(c for c in plain if unicodedata.category(c) != "Cf" and not "\ufe00" <= c <= "\ufe0f")
