"""Players' names, as they are stored and shown."""

import unicodedata

MAX_NAME = 20
_JOINERS = "\u200c\u200d"  # Persian spells with the first, and the second holds emoji together


def clean_name(text: object) -> str:
    """One short line, without control characters or marks that turn the text around."""
    if not isinstance(text, str):
        return ""
    line = " ".join(text[: 10 * MAX_NAME].split())
    kept = [c for c in line if c in _JOINERS or unicodedata.category(c) not in ("Cc", "Cf", "Cs")]
    return "".join(kept[:MAX_NAME]).strip(" " + _JOINERS)
