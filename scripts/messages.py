"""Brings ui/text/locale/*.po up to date with the source. New messages are left empty, for a translator.

With a language's code, such as `pl`, it also starts an empty catalogue for that language.
"""

import ast
import sys
from functools import cache
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po, write_po

ROOT = Path(__file__).parent.parent
LOCALE = ROOT / "ui" / "text" / "locale"
_ERRORS = (
    *("Busy", "CardError", "IllegalMove", "NewerRecord", "NotAllowed", "RecordError", "Refusal", "Stale"),
    *("Full", "PositionError", "RulesError", "StoreError", "WrongFile"),
)
_TEMPLATES = {**dict.fromkeys(("t", "_t", "Message", *_ERRORS), 1), "Plural": 2}  # how many a call takes


@cache
def in_source() -> Catalog:
    """Read from the syntax tree, because Babel's own extractor misses calls inside calls and f-strings."""
    found = Catalog()
    for path in sorted(
        path for package in ("gin", "storage", "ui") for path in (ROOT / package).rglob("*.py")
    ):
        calls = [node for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.Call)]
        for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
            taken = call.args[: _TEMPLATES.get(ast.unparse(call.func).rpartition(".")[2], 0)]
            if forms := tuple(str(node.value) for node in taken if isinstance(node, ast.Constant)):
                found.add(forms if len(forms) > 1 else forms[0])
    return found


def main(codes: list[str], folder: Path = LOCALE) -> None:
    """Babel knows each language's plural forms."""
    catalogues = {folder / f"{code}.po": Catalog(code, header_comment="", fuzzy=False) for code in codes}
    for path in folder.glob("*.po"):
        with path.open("rb") as file:
            catalogues[path] = read_po(file)
    for path, catalogue in catalogues.items():
        catalogue.update(in_source(), no_fuzzy_matching=True, update_creation_date=False)
        for message in catalogue:
            if message.pluralizable and not any(message.string or ()):
                message.string = ("",) * catalogue.num_plurals
        with path.open("wb") as file:
            write_po(file, catalogue, width=110, no_location=True, ignore_obsolete=True)


if __name__ == "__main__":
    main(sys.argv[1:])
